/* Builds a world's state from a snapshot, aside, and swaps it in. */
#include "base/attempt.h"
#include "world/calls.h"
#include "world/conduct.h"
#include "world/entities.h"
#include "world/phases.h"
#include "world/restorer.h"
#include "world/workers.h"

/* How long overdue a scenario's event may be, after an edit, and still be played. */
#define LATE_EVENT_SECONDS 0.25

typedef struct SavedSeat {
    Slot agent;
    uint32_t began_in, revision;
    uint64_t work;
    Indexes facts;
} SavedSeat;

typedef struct WorldRestorer {
    Restorer base;
    State state;
    Model *model;
    uint8_t *is_listed; /* for each slot */
    Indexes *tags;      /* for each slot, as saved */
    uint32_t *dormant;  /* for each saved agent type */
    uint32_t *revived;  /* for each of the model's */
    ARRAY(SavedSeat) seats;
    Slots queue;
} WorldRestorer;

static void get_counts(WorldRestorer *restorer) {
    Reader *reader = &restorer->base.reader;
    State *state = &restorer->state;
    deem_stats *stats = &state->stats;
    state->view.time = get_double(reader);
    require(reader, state->view.time >= 0 && state->view.time <= MAX_TIME,
            "its time is out of range");
    uint64_t *const counts[] = {&state->seed,        &state->random.state, &state->birth_count,
                                &state->agent_count, &state->ticket_count, &stats->ticks,
                                &stats->looks,       &stats->decisions,    &stats->deferred,
                                &stats->searches,    &stats->nodes,        &stats->actions};
    for (size_t i = 0; i < COUNT_OF(counts); i++) *counts[i] = get_long(reader);
}

static void get_slots(WorldRestorer *restorer) {
    Reader *reader = &restorer->base.reader;
    State *state = &restorer->state;
    const Allocator *allocator = &restorer->base.world->allocator;
    Indexes generations = deem_get_list(reader);
    require(reader, generations.count > 0 && generations.count <= MAX_ENTITIES,
            "it has too many entities");
    afford(&restorer->base,
           deem_state_reserve(state, allocator,
                              MAX(generations.count, restorer->base.world->capacity)) &&
               ARRAY_RESERVE(allocator, state->fallen, generations.count) &&
               ARRAY_RESERVE(allocator, state->view.entities, generations.count));
    deem_state_clear_slots(state, 1, generations.count);
    state->view.slot_count = generations.count;
    memcpy(state->view.generations, generations.items, generations.count * sizeof(uint32_t));
    state->view.generations[0] = 0;
    restorer->is_listed = ARENA_NEW(reader->arena, uint8_t, generations.count);
    restorer->is_listed[0] = true;
    restorer->tags = ARENA_RAW(reader->arena, Indexes, generations.count);
}

static void list_slot(WorldRestorer *restorer, Slots *list, Slot slot) {
    require(&restorer->base.reader,
            slot < restorer->state.view.slot_count && !restorer->is_listed[slot],
            "an entity is there twice");
    restorer->is_listed[slot] = true;
    afford(&restorer->base, ARRAY_PUSH(&restorer->base.world->allocator, *list, slot));
}

/* Returns its tags. */
static Indexes get_entity(Restorer *restorer, Slot slot) {
    State *state = restorer->state;
    Reader *reader = &restorer->reader;
    state->view.ids[slot] = get_long(reader);
    state->view.names[slot] = deem_restored_text(restorer, get(reader));
    state->view.type_names[slot] = deem_restored_text(restorer, get(reader));
    state->alertness[slot] = (uint8_t)get(reader);
    state->thought_in[slot] = get(reader);
    return deem_get_list(reader);
}

static void get_entities(WorldRestorer *restorer) {
    Restorer *base = &restorer->base;
    State *state = &restorer->state;
    View *view = &state->view;
    Indexes vacant = deem_get_list(&base->reader);
    EACH (const Slot, slot, vacant) list_slot(restorer, &state->vacant, *slot);
    Slots *const lists[] = {&state->fallen, &state->buried, &view->entities};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        uint64_t last_birth = 0;
        for (uint32_t left = get_count(&base->reader); left; left--) {
            Slot slot = get_below(&base->reader, view->slot_count);
            /* The dead stay among the entities until the next tick. */
            bool is_mourned = lists[i] == &view->entities && slot && restorer->is_listed[slot] &&
                              view->births[slot] && !view->is_alive[slot];
            if (is_mourned) restorer->is_listed[slot] = false;
            list_slot(restorer, lists[i], slot);
            view->births[slot] = get_long(&base->reader);
            restorer->tags[slot] = get_entity(base, slot);
            view->is_alive[slot] = lists[i] == &view->entities && !is_mourned;
            if (lists[i] == &view->entities) {
                require(&base->reader,
                        view->births[slot] > last_birth && view->births[slot] <= state->birth_count,
                        "its entities are out of order");
                last_birth = view->births[slot];
            }
            if (!view->is_alive[slot])
                view->tag_set_of[slot] =
                    deem_restored_tag_set(base, slot, restorer->tags[slot], (Names){0}, NULL);
        }
    }
    view->has_dead = get(&base->reader);
    EACH (const Slot, slot, view->entities) {
        view->has_dead |= !view->is_alive[*slot];
        state->stats.entities += view->is_alive[*slot];
        if (!view->is_alive[*slot] || !view->names[*slot]) continue;
        require(&base->reader,
                map_get(&state->by_name,
                        deem_name_of(string_text(view->strings, view->names[*slot]))) == NO_INDEX,
                "two entities have one name");
        afford(base, deem_map_reserve(&base->world->allocator, &state->by_name,
                                      state->by_name.count + 1));
        deem_announce_name(state, *slot);
    }
    EACH (const Variable, variable, view->model->variables) {
        if (!variable->initial_entity || variable->is_shared) continue;
        EACH (const Slot, slot, view->entities)
            variable_cells(view, variable)[*slot] = variable_cells(view, variable)[0];
    }
}

static void link_children(WorldRestorer *restorer) {
    State *state = &restorer->state;
    const View *view = &state->view;
    Cell *parents = view_column(view, COLUMN_PARENT);
    /* Each entity is marked with the first one from which it was reached, so that a cycle shows. */
    Slot *reached_from = ARENA_NEW(restorer->base.reader.arena, Slot, view->slot_count);
    EACH (const Slot, slot, view->entities)
        parents[*slot].u = view->is_alive[*slot] ? living(view, parents[*slot].u) : 0;
    EACH (const Slot, slot, view->entities) {
        Slot at = *slot;
        for (; at && !reached_from[at]; at = parents[at].u) reached_from[at] = *slot;
        require(&restorer->base.reader, !at || reached_from[at] != *slot,
                "an entity carries itself");
        deem_link_child(state, *slot);
    }
}

static Agent *make_brain(Restorer *restorer, Slot slot, uint32_t type) {
    State *state = restorer->state;
    const Allocator *allocator = &restorer->world->allocator;
    Agent *agent = deem_agent_create(&state->small, &state->model->agents.items[type]);
    afford(restorer,
           agent && ARRAY_RESERVE(allocator, state->agents, state->agents.count + 1) &&
               ARRAY_RESERVE(allocator, state->members[type], state->members[type].count + 1));
    deem_enlist(state, slot, type, agent);
    return agent;
}

static void revive(WorldRestorer *restorer, Slot slot) {
    State *state = &restorer->state;
    uint32_t type =
        model_find(state->model, NAME_AGENT,
                   deem_name_of(string_text(state->view.strings, state->view.type_names[slot])));
    uint8_t bits = state->alertness[slot] &= WAS_PASSIVE | AWAITS_STATE;
    if (type == NO_INDEX) return;
    make_brain(&restorer->base, slot, type);
    deem_rouse(state, slot, bits & WAS_PASSIVE);
    restorer->revived[type]++;
    if (bits & AWAITS_STATE)
        ARENA_PUSH(restorer->base.reader.arena, restorer->base.mends,
                   (Mend){slot, .needs_state = true});
}

static bool same_list(Indexes a, Indexes b) {
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

static void get_agents(WorldRestorer *restorer) {
    Restorer *base = &restorer->base;
    Reader *reader = &base->reader;
    State *state = &restorer->state;
    const View *view = &state->view;
    restorer->dormant = ARENA_NEW(reader->arena, uint32_t, reader->types.count);
    restorer->revived = ARENA_NEW(reader->arena, uint32_t, state->model->agents.count);
    const SavedAgentType *last_type = NULL;
    Slot last = 0;
    EACH (const Slot, slot, view->entities) {
        const SavedAgentType *saved = deem_get_agent_type(reader);
        require(reader, !saved || view->is_alive[*slot], "a dead entity has a brain");
        if (!view->is_alive[*slot]) continue;
        if (saved) {
            require(reader,
                    !strcmp(saved->name, string_text(view->strings, view->type_names[*slot])),
                    "an agent has two types");
            deem_restore_mind(base, saved, *slot,
                              saved->index == NO_INDEX ? NULL
                                                       : make_brain(base, *slot, saved->index));
            restorer->dormant[saved - reader->types.items] += saved->index == NO_INDEX;
        } else {
            revive(restorer, *slot);
        }
        /* Entities come in runs of one kind. */
        bool is_like_last = last && saved == last_type && view->types[*slot] == view->types[last] &&
                            !view->names[*slot] && !view->names[last] &&
                            same_list(restorer->tags[*slot], restorer->tags[last]);
        uint32_t set =
            is_like_last
                ? view->tag_set_of[last]
                : deem_restored_tag_set(base, *slot, restorer->tags[*slot],
                                        saved ? saved->tags : (Names){0},
                                        view->memories[*slot] ? type_of(view, *slot) : NULL);
        afford(base, !set || deem_retag(state, &base->world->allocator, *slot, set));
        last = *slot;
        last_type = saved;
    }
    for (uint32_t i = 0; i < reader->types.count; i++) {
        if (restorer->dormant[i])
            deem_note_change(reader, DEEM_CHANGE_DORMANT, SECTION_OF_AGENTS,
                             reader->types.items[i].name, restorer->dormant[i]);
    }
    for (uint32_t i = 0; i < state->model->agents.count; i++) {
        if (restorer->revived[i])
            deem_note_change(reader, DEEM_CHANGE_REVIVED, SECTION_OF_AGENTS,
                             state->model->agents.items[i].label.text, restorer->revived[i]);
    }
}

static void get_playbacks(WorldRestorer *restorer) {
    Reader *reader = &restorer->base.reader;
    State *state = &restorer->state;
    for (uint32_t left = get_count(reader); left; left--) {
        uint32_t length;
        Playback playback = {
            model_find(state->model, NAME_SCENARIO, deem_name_of(deem_get_bytes(reader, &length)))};
        playback.began = get_double(reader);
        playback.played_to = get_double(reader);
        if (playback.scenario == NO_INDEX) continue;
        /* An event that an edit has put in the past stays there. */
        EACH (const ScenarioEvent, event, state->model->scenarios.items[playback.scenario].events) {
            bool is_missed = reader->has_edits &&
                             playback.began + event->at + LATE_EVENT_SECONDS < state->view.time;
            if (is_missed) playback.played_to = MAX(playback.played_to, event->at);
            playback.next_event += event->at <= playback.played_to;
        }
        afford(&restorer->base,
               ARRAY_PUSH(&restorer->base.world->allocator, state->playbacks, playback));
    }
}

static void get_searches(WorldRestorer *restorer) {
    Reader *reader = &restorer->base.reader;
    uint32_t slot_count = restorer->state.view.slot_count;
    restorer->state.next_seat = get(reader) % SEARCH_SEATS;
    for (uint32_t left = get_count(reader); left; left--) {
        SavedSeat seat = {get_below(reader, slot_count)};
        if (seat.agent) {
            seat.began_in = get(reader);
            seat.work = get_long(reader);
            seat.revision = get(reader);
            seat.facts = deem_get_list(reader);
        }
        ARENA_PUSH(reader->arena, restorer->seats, seat);
        for (uint32_t i = 0; seat.agent && !restorer->base.is_reload && i < reader->texts.count;
             i++)
            deem_restored_text(&restorer->base, i);
    }
    for (Slot slot; (slot = get_below(reader, slot_count)) != 0;)
        ARENA_PUSH(reader->arena, restorer->queue, slot);
}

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
        if (method->returns == DEEM_STRING)
            override.value.u =
                deem_strings_intern(view->strings, string_text(old->strings, override.value.u));
        afford(&restorer->base, method->returns != DEEM_STRING || override.value.u != NO_INDEX);
        view->overrides[index] = override;
    }
}

static void build_state(void *context) {
    WorldRestorer *restorer = context;
    Restorer *base = &restorer->base;
    World *world = base->world;
    afford(base, deem_state_begin(&restorer->state, world, restorer->model, 0));
    deem_begin_restoring(base);
    get_counts(restorer);
    get_slots(restorer);
    get_entities(restorer);
    deem_restore_variables(base, restorer->state.view.entities, true);
    link_children(restorer);
    get_agents(restorer);
    get_playbacks(restorer);
    get_searches(restorer);
    deem_restore_commons(base);
    require(&base->reader, base->reader.next == base->reader.end, "it goes on past its end");
    keep_changes(restorer);
    keep_overrides(restorer);
    afford(base, ARRAY_RESERVE(&world->allocator, world->retired, world->retired.count + 1) &&
                     deem_workers_fit(world, restorer->model));
}

static bool wants_search(const World *world, Slot slot) {
    const Agent *agent = agent_of(world, slot);
    return agent && agent->memory.awaited < AWAIT_NOTHING &&
           option_at(type_of(&world->state.view, slot), agent->memory.awaited)->is_goal &&
           !agent->pursuit->turn && !agent->pursuit->proposal.length;
}

/* A search goes on where it was by being run again from what it had read. */
static void resume_search(WorldRestorer *restorer, Seat *seat, const SavedSeat *saved) {
    World *world = restorer->base.world;
    if (!deem_seat_agent(world, seat, saved->agent)) return;
    world->state.queue.count--;
    PlanRequest request = deem_request_of(world, saved->agent);
    request.facts = &saved->facts;
    request.texts = (Indexes){restorer->base.texts, restorer->base.reader.texts.count};
    if (!deem_afford(world, deem_planner_start(seat->planner, &request) == DEEM_OK)) return;
    uint64_t done = deem_planner_result(seat->planner)->work;
    if (!deem_afford(world, done >= saved->work ||
                                deem_planner_step(seat->planner, saved->work - done) == DEEM_OK))
        return;
    *seat = (Seat){.planner = seat->planner,
                   .agent = saved->agent,
                   .began_in = saved->began_in,
                   .has_begun = true,
                   .work = saved->work};
}

static void resume_searches(WorldRestorer *restorer) {
    World *world = restorer->base.world;
    bool can_resume = !restorer->base.is_reload && !restorer->base.reader.has_edits &&
                      restorer->seats.count == SEARCH_SEATS;
    for (uint32_t i = 0; i < restorer->seats.count; i++) {
        const SavedSeat *saved = &restorer->seats.items[i];
        if (!wants_search(world, saved->agent) || !deem_queue_for_search(world, saved->agent))
            continue;
        if (can_resume && saved->revision == PLANNER_REVISION)
            resume_search(restorer, &world->seats[i], saved);
    }
    EACH (const Slot, slot, restorer->queue) {
        if (wants_search(world, *slot)) deem_queue_for_search(world, *slot);
    }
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
    for (Seat *seat = world->seats; seat < world->seats + SEARCH_SEATS; seat++) {
        *seat = (Seat){seat->planner};
        if (seat->planner) deem_planner_forget(seat->planner);
    }
    for (deem_search *search = world->searches; search; search = search->next) {
        deem_planner_cancel(search->planner);
        deem_planner_forget(search->planner);
    }
    deem_release_unheard_models(world);
    resume_searches(restorer);
    EACH (const Mend, mend, restorer->base.mends) deem_mend_agent(world, mend);
    deem_log_changes(world, world->state.changes.items, world->state.changes.count);
    spawn_new_entities(world, restorer->base.reader.arena);
}

deem_status deem_restore_world(World *world, Model *model, Indexes body, bool is_reload,
                               Arena *arena) {
    WorldRestorer restorer = {{{body.items, body.items + body.count, NULL, arena, model}, world},
                              .model = model};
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
    deem_afford(world, deem_attempt(arena, swap_in, &restorer));
    TELL_OBSERVERS(world, noticed, is_reload ? MILESTONE_RELOAD : MILESTONE_RESTORE);
    return DEEM_OK;
}
