/* Builds a world's state from a snapshot, aside, and swaps it in. */
#include "base/attempt.h"
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/core/workers.h"
#include "world/entity/entities.h"
#include "world/plan/plan.h"
#include "world/save/save.h"
#include "world/social/requests.h"

typedef struct WorldRestorer {
    Restorer base;
    State state;
    Model *model;
    SnapshotSections sections;
} WorldRestorer;

static void keep_changes(WorldRestorer *restorer) {
    State *state = &restorer->state;
    Arena *arena = &state->tables;
    arena->escape = restorer->base.reader.arena->escape;
    EACH (deem_change, change, restorer->base.reader.changes) {
        change->name = deem_arena_text(arena, change->name, strlen(change->name));
        change->message = deem_arena_text(arena, change->message, strlen(change->message));
    }
    ARENA_KEEP(arena, state->changes, restorer->base.reader.changes);
}

/* What a tool has a method return outlasts a reload, where the method still takes it. */
static void keep_overrides(WorldRestorer *restorer) {
    const View *old = &restorer->base.world->state.view;
    const View *view = &restorer->state.view;
    for (uint32_t i = 0; i < old->model->methods.count; i++) {
        const Method *method = &old->model->methods.items[i];
        Override override = old->overrides[i];
        uint32_t index = model_find(view->model, NAME_METHOD, method->label.name);
        if (!override.is_set || index == NO_INDEX ||
            view->model->methods.items[index].returns != method->returns)
            continue;
        if (method->returns == DEEM_ENTITY && !restorer->base.is_reload) continue;
        if (method->returns == DEEM_ENUM) {
            deem_name row = deem_lasting_key(old, DEEM_ENUM, method->enumeration, override.value);
            override.value.u =
                deem_enum_find(view->model, view->model->methods.items[index].enumeration, row);
            if (override.value.u == NO_INDEX) override.value.u = 0;
        }
        if (method->returns == DEEM_STRING)
            override.value.u =
                deem_strings_intern(view->strings, string_text(old->strings, override.value.u));
        check_memory(&restorer->base,
                     method->returns != DEEM_STRING || override.value.u != NO_INDEX);
        view->overrides[index] = override;
    }
}

static void build_state(void *context) {
    WorldRestorer *restorer = context;
    Restorer *base = &restorer->base;
    World *world = base->world;
    check_memory(base, deem_state_begin(&restorer->state, world, restorer->model, 0));
    deem_restore_sections(base, restorer->sections);
    EACH (const Slot, agent, restorer->state.agents) {
        if (social_of(&restorer->state.view, *agent))
            check_memory(base, deem_link_requests(&restorer->state, &world->allocator, *agent));
    }
    check_memory(base, !restorer->state.recycler->has_refused);
    keep_changes(restorer);
    keep_overrides(restorer);
    check_memory(base, ARRAY_RESERVE(&world->allocator, world->retired, world->retired.count + 1) &&
                           deem_workers_fit(world, restorer->model));
}

static void spawn_new_entities(World *world, Arena *arena) {
    const State *state = &world->state;
    ARRAY(Spawn) fresh = {0};
    Map added = {0};
    EACH (const deem_change, change, state->changes) {
        if (change->kind == DEEM_CHANGE_ADDED &&
            change->section == deem_section_text(SECTION_OF_ENTITIES))
            deem_map_put(arena, &added, deem_name_of(change->name), 0);
    }
    EACH (const Spawn, spawn, state->model->entities) {
        deem_name name = state->model->entity_names.items[spawn->name].name;
        if (map_get(&added, name) != NO_INDEX && !state->view.named[spawn->name])
            ARENA_PUSH(arena, fresh, *spawn);
    }
    deem_spawn_all(world, &(Spawns){fresh.items, fresh.count}, 1, NULL);
}

static void swap_in(void *context) {
    WorldRestorer *restorer = context;
    World *world = restorer->base.world;
    world->retired.items[world->retired.count++] = deem_model_retain(world->state.model);
    deem_state_free(&world->state, &world->allocator);
    world->state = restorer->state;
    world->tick_start = world->tick_end = world->state.view.time;
    world->warned.count = 0;
    memset(world->phases, 0, sizeof world->phases);
    memset(world->worst_phases, 0, sizeof world->worst_phases);
    for (SearchSlot *search_slot = world->search_slots;
         search_slot < world->search_slots + SEARCH_SLOTS; search_slot++) {
        search_slot->agent = 0;
        search_slot->is_untidy = true;
        if (search_slot->planner) deem_planner_forget(search_slot->planner);
    }
    for (deem_search *search = world->searches; search; search = search->next) {
        deem_drop_search(search);
        deem_planner_forget(search->planner);
    }
    deem_release_unused_models(world);
    deem_resume_searches(&restorer->base);
    EACH (const Fixup, fixup, restorer->base.fixups) deem_fix_up_agent(world, fixup);
    deem_run_deferred_despawns(world);
    deem_log_changes(world, world->state.changes.items, world->state.changes.count);
    spawn_new_entities(world, restorer->base.reader.arena);
}

deem_status deem_restore_world(World *world, Model *model, SnapshotSections sections,
                               bool is_reload, Arena *arena) {
    WorldRestorer restorer = {
        {{.arena = arena, .model = model}, world}, .model = model, .sections = sections};
    restorer.base.is_reload = is_reload;
    restorer.base.state = &restorer.state;
    if (!deem_attempt(arena, build_state, &restorer)) {
        deem_state_free(&restorer.state, &world->allocator);
        return deem_refuse_snapshot(world, &restorer.base.reader);
    }
    if (!is_reload) {
        /* The workers' tables fit the model already, as it is the same. */
        deem_stop_all_steps(world, DEEM_REASON_RELOADED);
        world->next_events.early.count = 0;
    }
    deem_check_memory(world, deem_attempt(arena, swap_in, &restorer));
    NOTIFY_OBSERVERS(world, noticed, is_reload ? MILESTONE_RELOAD : MILESTONE_RESTORE);
    return DEEM_OK;
}
