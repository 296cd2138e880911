/* A reload ends what cannot go on while the old model still says how, and then restores a snapshot
 * of the world under the new one. */
#include "base/attempt.h"
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/intent/intent.h"
#include "world/save/save.h"
#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

typedef struct Reload {
    World *world;
    Model *model;
    Arena arena;
    deem_status status;
} Reload;

static bool survives(const SavedAgentType *saved, const AgentType *type, const Track *track,
                     uint32_t ability, RunningAs role) {
    const Track *parent = track->nesting->parent;
    return deem_survives_reload(&saved->abilities.items[ability], type, role) &&
           (role != AS_INNER ||
            deem_has_place_for(type,
                               parent ? saved->abilities.items[parent->action].index : NO_INDEX,
                               track->nesting->step, saved->abilities.items[ability].index));
}

static void end_on_track(World *world, const SavedAgentType *saved, const AgentType *type,
                         Track *track) {
    const RunningAs own = role_of(track, track->is_commanded);
    const bool has_goal =
        track->running != NO_INDEX && saved->abilities.items[track->running].is_goal;
    const bool loses_goal = has_goal && !survives(saved, type, track, track->running, own);
    const RunningAs role = track->is_in_default_action ? AS_DEFAULT_ACTION
                           : has_goal                  ? AS_STEP
                                                       : own;
    const bool loses_action =
        track->action != NO_INDEX &&
        (!survives(saved, type, track, track->action, role) || (role == AS_STEP && loses_goal));
    deem_end_by_reload(world, track, loses_action ? DEEM_REASON_RELOADED : 0,
                       loses_goal ? DEEM_REASON_RELOADED : 0);
    if (loses_action && role == AS_STEP && !loses_goal) deem_drop_plan(world, track);
}

/* An action that ends takes those within it along, so those are not come to. */
static void end_what_cannot_go_on(World *world, const Reader *schema, Slot slot) {
    const SavedAgentType *saved = &schema->types.items[type_index_of(&world->state.view, slot)];
    if (!saved->is_edited) return;
    const AgentType *type =
        saved->index == NO_INDEX ? NULL : &schema->model->agents.items[saved->index];
    EACH_TRACK (Track, track, agent_of(world, slot)) end_on_track(world, saved, type, track);
}

static void reload(void *context) {
    Reload *job = context;
    World *world = job->world;
    const View *view = &world->state.view;
    Saver saver = {world, view, &job->arena,
                   .prints = deem_fingerprints_make(view->model, &job->arena)};
    deem_put_schema(&saver);
    Words words = saver.words;
    Reader schema = {words.items, words.items + words.count, NULL, &job->arena, job->model};
    deem_read_schema(&schema);
    /* A handler that is stopped may spawn, which moves the list. */
    for (uint32_t i = 0; i < world->state.agents.count; i++) {
        Slot slot = world->state.agents.items[i];
        if (agent_of(world, slot)) end_what_cannot_go_on(world, &schema, slot);
    }
    deem_run_deferred_despawns(world);
    if (world->failure != DEEM_OK) return;
    arena_reset(&job->arena);
    job->status = deem_restore_world(world, job->model, deem_save_sections(world, 0, &job->arena),
                                     true, &job->arena);
}

deem_status deem_world_reload(deem_world *world, deem_model *model) {
    ApiCall api_call;
    deem_status status = model ? deem_enter(world, FROM_GAME_ONLY, &api_call)
                               : deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    if (status != DEEM_OK) return status;
    jmp_buf escape;
    Reload job = {world, model, {world->allocator, &escape}};
    deem_check_memory(world, deem_attempt(&job.arena, reload, &job));
    deem_arena_free(&job.arena);
    return deem_leave(world, &api_call, job.status);
}

static bool has_events(const EventLog *log) {
    return log->early.count || log->late.count;
}

void deem_release_unused_models(World *world) {
    /* Events point into the model that told them, so it is kept only if it told any. */
    uint32_t details = world->next_events.early.count;
    bool is_heard = details != world->events_at_retirement ||
                    (world->retired.count == world->retired_before_tick + 1 &&
                     (details || has_events(&world->events)));
    world->events_at_retirement = details;
    if (!is_heard) deem_model_release(world->retired.items[--world->retired.count]);
}

uint32_t deem_world_change_count(const deem_world *world) {
    return world ? world->state.changes.count : 0;
}

deem_status deem_world_get_change(const deem_world *world, uint32_t index, deem_change *change) {
    bool is_read = index < deem_world_change_count(world) &&
                   deem_sized_write(change, &world->state.changes.items[index], sizeof *change);
    return deem_plain_status(world, is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}
