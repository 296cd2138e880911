/* A copy of what an agent runs and senses, as the game reads it. */
#include "state/format.h"
#include "world/core/api.h"
#include "world/core/events.h"

typedef struct KeptFrame {
    deem_frame frame;
    const deem_plan_step *steps;
} KeptFrame;

struct deem_inspection {
    Arena arena;
    Model *model; /* holds the names */
    ARRAY(KeptFrame) frames;
    ARRAY(deem_percept) percepts;
};

static KeptFrame *add_frame(deem_inspection *inspection, const View *view, const Option *option,
                            const Value *arguments, uint32_t depth) {
    deem_value args[MAX_PARAMETERS];
    deem_export_arguments(view, option, arguments, args);
    const uint32_t count = option->parameters.count;
    const KeptFrame kept = {{sizeof kept.frame, option->is_goal, option->label.name,
                             option->label.text, deem_keep_values(&inspection->arena, args, count),
                             count, depth, ""}};
    ARENA_PUSH(&inspection->arena, inspection->frames, kept);
    return &inspection->frames.items[inspection->frames.count - 1];
}

static void add_tracks(deem_inspection *inspection, const View *view, const AgentType *type,
                       const Track *first, uint32_t depth) {
    EACH_SIBLING (const Track, track, first) {
        const Option *option = track->running == NO_INDEX ? NULL : option_at(type, track->running);
        const char *channels = option && !track->nesting->is_called ? option->channels_text : "";
        const bool has_goal = option && option->is_goal;
        if (has_goal) {
            KeptFrame *goal = add_frame(inspection, view, option, track->arguments, depth);
            const GoalState *state = track->goal_state;
            goal->frame.channels = channels;
            goal->frame.step = state->step;
            goal->frame.step_count = state->plan.length;
            goal->steps = deem_keep_plan(view, &inspection->arena, track->slot, &state->plan);
        }
        if (track->action == NO_INDEX) continue;
        KeptFrame *action = add_frame(inspection, view, option_at(type, track->action),
                                      track->action_arguments, depth + has_goal);
        if (!has_goal) action->frame.channels = channels;
        action->frame.is_leaving = track->nesting->ending != 0;
        add_tracks(inspection, view, type, track->nesting->children, depth + has_goal + 1);
    }
}

static void add_percepts(deem_inspection *inspection, const View *view, Slot agent,
                         uint32_t index) {
    const Label *sensor = &view->model->sensors.items[index].label;
    EACH (const Percept, held, view_sense(view, agent, index)->held) {
        if (!living(view, held->entity)) continue;
        const bool is_sensed = isinf(held->lost_at);
        const deem_percept percept = {sizeof percept,
                                      is_sensed,
                                      sensor->name,
                                      sensor->text,
                                      handle_of(view, held->entity),
                                      view->ids[held->entity],
                                      is_sensed ? 0 : view->time - held->lost_at,
                                      {held->position.x, held->position.y, held->position.z}};
        ARENA_PUSH(&inspection->arena, inspection->percepts, percept);
    }
}

static NEVER_INLINE void add_all(deem_inspection *inspection, const View *view, Slot agent) {
    const AgentType *type = type_of(view, agent);
    add_tracks(inspection, view, type, &agent_in(view, agent)->track, 0);
    EACH (const uint32_t, sensor, type->sensors) add_percepts(inspection, view, agent, *sensor);
}

static bool fill(deem_inspection *inspection, const View *view, Slot agent) {
    jmp_buf escape;
    inspection->arena.escape = &escape;
    if (ARENA_FAILED(escape)) {
        inspection->arena.escape = NULL;
        return false;
    }
    add_all(inspection, view, agent);
    inspection->arena.escape = NULL;
    return true;
}

static deem_status inspect(const World *world, deem_entity agent, deem_inspection **made) {
    const Slot slot = slot_of(&world->state.view, agent);
    if (!agent_of(world, slot)) return slot ? DEEM_ERROR_NOT_AGENT : DEEM_ERROR_STALE;
    deem_inspection *inspection = deem_allocate(&world->allocator, sizeof *inspection);
    if (!inspection) return DEEM_ERROR_MEMORY;
    *inspection = (deem_inspection){{world->allocator}, deem_model_retain(world->state.model)};
    if (!fill(inspection, &world->state.view, slot)) {
        deem_inspection_destroy(inspection);
        return DEEM_ERROR_MEMORY;
    }
    *made = inspection;
    return DEEM_OK;
}

deem_status deem_world_inspect(const deem_world *world, deem_entity agent,
                               deem_inspection **inspection) {
    if (inspection) *inspection = NULL;
    return deem_plain_status(world, world && inspection ? inspect(world, agent, inspection)
                                                        : DEEM_ERROR_ARGUMENT);
}

void deem_inspection_destroy(deem_inspection *inspection) {
    if (!inspection) return;
    Allocator allocator = inspection->arena.allocator;
    deem_arena_free(&inspection->arena);
    deem_model_release(inspection->model);
    deem_free(&allocator, inspection, sizeof *inspection);
}

uint32_t deem_inspection_frame_count(const deem_inspection *inspection) {
    return inspection ? inspection->frames.count : 0;
}

deem_status deem_inspection_get_frame(const deem_inspection *inspection, uint32_t index,
                                      deem_frame *frame) {
    bool is_read = index < deem_inspection_frame_count(inspection) &&
                   deem_sized_write(frame, &inspection->frames.items[index].frame, sizeof *frame);
    return is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT;
}

deem_status deem_inspection_get_step(const deem_inspection *inspection, uint32_t frame_index,
                                     uint32_t index, deem_plan_step *step) {
    if (frame_index >= deem_inspection_frame_count(inspection)) return DEEM_ERROR_ARGUMENT;
    const KeptFrame *kept = &inspection->frames.items[frame_index];
    bool is_read =
        index < kept->frame.step_count && deem_sized_write(step, &kept->steps[index], sizeof *step);
    return is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT;
}

uint32_t deem_inspection_percept_count(const deem_inspection *inspection) {
    return inspection ? inspection->percepts.count : 0;
}

deem_status deem_inspection_get_percept(const deem_inspection *inspection, uint32_t index,
                                        deem_percept *percept) {
    bool is_read = index < deem_inspection_percept_count(inspection) &&
                   deem_sized_write(percept, &inspection->percepts.items[index], sizeof *percept);
    return is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT;
}
