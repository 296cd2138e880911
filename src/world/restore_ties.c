/* Reads duties, lessons, quotes and maps, and keeps those that the model still has a place for. */
#include "model/lessons.h"
#include "world/restorer.h"
#include "world/society.h"

/* False unless they are what `option` takes. */
static bool get_arguments(Restorer *restorer, const Option *option, Value *arguments) {
    Reader *reader = &restorer->reader;
    uint32_t count = get_below(reader, MAX_PARAMETERS + 1);
    bool do_fit = option && option->parameters.count == count;
    for (uint32_t i = 0; i < count; i++) {
        SavedType type = deem_get_type(reader);
        arguments[i] = get_value(reader, type.type);
        do_fit = do_fit && option->parameters.items[i].type == type.type &&
                 deem_restore_value(restorer, type, option->parameters.items[i].enumeration,
                                    &arguments[i]);
    }
    return do_fit;
}

static bool is_waited_for(const Duty *duty, const Agent *agent, const Option *action) {
    if (duty->is_parked) return duty->role == NO_INDEX;
    if (!action || duty->step >= action->steps.count ||
        agent->steps[duty->step].phase != PHASE_RUNNING)
        return false;
    const Step *step = &action->steps.items[duty->step];
    if (step->kind == STEP_REQUEST)
        return duty->role == NO_INDEX && action->request->action == duty->option;
    return duty->role < step->roles.count && step->roles.items[duty->role].order == duty->option;
}

static bool get_duty(Restorer *restorer, Duty *duty) {
    Reader *reader = &restorer->reader;
    deem_name name = get_long(reader);
    uint32_t bits = get(reader);
    *duty = (Duty){
        .option = model_find(reader->model, bits & SAVED_OF_GOAL ? NAME_GOAL : NAME_ACTION, name),
        .standing = (uint8_t)bits,
        .is_parked = bits & SAVED_PARKED,
        .is_favour = bits & SAVED_FAVOUR};
    require(reader, duty->standing < STANDING_COUNT, "a request is in no known state");
    if (duty->is_parked) duty->asking = get_long(reader);
    duty->helper = restored_entity(restorer, get(reader));
    duty->step = get(reader);
    duty->role = get(reader);
    duty->patience = get_float(reader);
    duty->answer_by = get_double(reader);
    duty->done_by = get_double(reader);
    if (reader->has_edits) review_anew(duty);
    const Option *option =
        duty->option == NO_INDEX ? NULL : &reader->model->options.items[duty->option];
    bool do_fit = get_arguments(restorer, option, duty->arguments);
    /* An agent that comes alone has left its helpers behind, and asks anew. */
    return option && do_fit && option->is_on_request && !restorer->is_lone;
}

static bool is_kept_alike(const Reader *reader, const Learning *learning, const Lesson *lesson) {
    if (lesson->target) return learning->is_per_target;
    /* Unless there was an edit, it is a lesson on the target `none`. */
    return !learning->is_per_target || !reader->has_edits ||
           subject_parameter(&reader->model->options.items[lesson->action]) == NO_INDEX;
}

/* With null `lessons` they are passed over. */
static void get_lessons(Restorer *restorer, const AgentType *type, bool is_by_type,
                        Lessons *lessons) {
    Reader *reader = &restorer->reader;
    for (uint32_t left = get_count(reader); left; left--) {
        Lesson lesson = {model_find(reader->model, NAME_ACTION, get_long(reader))};
        uint32_t target = get(reader);
        lesson.target = restored_entity(restorer, target);
        lesson.factor = get_float(reader);
        lesson.at = get_double(reader) + restorer->time_shift;
        require(reader, isfinite(lesson.factor) && isfinite(lesson.at), "a lesson is not a number");
        const Learning *learning = lessons ? deem_learning_of(type, lesson.action) : NULL;
        if (learning && learning->is_by_type == is_by_type && !lesson.target == !target &&
            is_kept_alike(reader, learning, &lesson))
            afford(restorer, ARRAY_PUSH(&restorer->state->small, *lessons, lesson));
    }
}

void deem_restore_ties(Restorer *restorer, const SavedAgentType *saved, Agent *agent,
                       const Option *action) {
    Reader *reader = &restorer->reader;
    const Allocator *small = &restorer->state->small;
    Ties *ties = agent ? agent->memory.ties : NULL;
    for (uint32_t left = get_count(reader); left; left--) {
        Duty duty;
        if (get_duty(restorer, &duty) && ties && is_waited_for(&duty, agent, action))
            afford(restorer, ARRAY_PUSH(small, ties->duties, duty));
    }
    get_lessons(restorer, ties ? &reader->model->agents.items[saved->index] : NULL, false,
                ties ? &ties->lessons : NULL);
    for (uint32_t left = get_count(reader); left; left--) {
        Quote quote = {saved->abilities.items[get_below(reader, saved->abilities.count)].index};
        quote.cost = get_float(reader);
        quote.arguments = get_long(reader);
        quote.until = get_double(reader);
        /* After an edit, or in another world, plans cost something else. */
        if (ties && quote.ability != NO_INDEX && !reader->has_edits && !restorer->is_lone)
            afford(restorer, ARRAY_PUSH(small, ties->quotes, quote));
    }
    float cost_left = get_float(reader);
    if (ties) ties->cost_left = cost_left;
}

/* A map whose cells have moved takes what the old ones held there. */
static void get_map(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    State *state = restorer->state;
    uint32_t index = model_find(reader->model, NAME_MAP, get_long(reader));
    MapShape saved = {get(reader)};
    saved.rows = get(reader);
    saved.west = get_float(reader);
    saved.south = get_float(reader);
    saved.cell = get_float(reader);
    MapClock clock = {get_double(reader)};
    clock.due_at = get_double(reader);
    uint64_t count = (uint64_t)saved.columns * saved.rows;
    require(reader,
            count && count <= MAX_MAP_CELLS && count <= (uint64_t)(reader->end - reader->next) &&
                isfinite(clock.updated_at),
            "a map has no sound size or time");
    const uint32_t *words = reader->next;
    reader->next += count;
    if (index == NO_INDEX) return;
    const MapShape *shape = &reader->model->maps.items[index].shape;
    float *cells = state->view.influences[index];
    if (same_shape(shape, &saved)) {
        memcpy(cells, words, (size_t)count * sizeof *cells);
    } else {
        const float *old = arena_copy(reader->arena, words, (size_t)count, sizeof *old);
        for (uint32_t i = 0; i < cell_count(shape); i++) {
            Vec3 middle = {cell_middle(shape, shape->west, i % shape->columns), 0,
                           cell_middle(shape, shape->south, i / shape->columns)};
            cells[i] = deem_influence_at(&saved, old, middle);
        }
    }
    state->map_clocks[index] =
        (MapClock){clock.updated_at, reader->has_edits ? -INFINITY : clock.due_at};
}

void deem_restore_commons(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    State *state = restorer->state;
    for (const SavedAgentType *saved; (saved = deem_get_agent_type(reader)) != NULL;) {
        bool is_kept = saved->index != NO_INDEX;
        get_lessons(restorer, is_kept ? &reader->model->agents.items[saved->index] : NULL, true,
                    is_kept ? &state->view.lessons[saved->index] : NULL);
    }
    for (uint32_t left = get_count(reader); left; left--) get_map(restorer);
    EACH (const Slot, agent, state->agents) {
        if (ties_of(&state->view, *agent))
            afford(restorer, deem_link_duties(state, &restorer->world->allocator, *agent));
    }
}
