/* Acting on threads. The turns that touch nothing of any other are taken first, each thread in a
 * shadow of the world. The rest follow in order, with the events and moves of the first between
 * theirs. */
#include "world/act/turns.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/meters.h"
#include "world/core/workers.h"
#include "world/entity/entities.h"

enum { TURNS_A_TASK = 64, FEWEST_WHOLE_TURNS = 128, TICKS_BEFORE_RETRY = 15, AHEAD = 4 };

typedef struct Sharing {
    World *world;
    Turns turns;
    World *shadows; /* one for each worker */
    Atomic lock;    /* on the state's small allocator */
} Sharing;

static void *allocate_in_turn(void *user, void *block, size_t old_size, size_t new_size) {
    Sharing *sharing = user;
    const Allocator *small = &sharing->world->state.small;
    while (atomic_swap(&sharing->lock, 1)) deem_thread_yield();
    block = small->allocate(small->user, block, old_size, new_size);
    atomic_swap(&sharing->lock, 0);
    return block;
}

/* A request that closes in one turn gives its asker and its helper theirs. A helper that waits to
 * start something gets one even for a request that was made in the same tick. */
static bool may_become_due(const View *view, uint32_t brain) {
    if (!view->memories[brain] || !view->model->agents.items[view->types[brain]].tables->is_social)
        return false;
    const Agent *agent = (const Agent *)view->memories[brain];
    const Social *social = agent->memory.social;
    return social->requests.count || social->askers.count || agent->track.pending != NO_INDEX;
}

static void list_turns(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Sharing *sharing = context;
    const World *world = sharing->world;
    const State *state = &world->state;
    uint32_t due_count = 0, whole_count = 0;
    for (uint32_t brain = 1; brain < state->brain_count; brain++) {
        const bool is_to_act = is_due(state->act_at[brain], world->tick_end);
        due_count += is_to_act;
        whole_count += is_to_act & !state->cruises[brain].speed;
    }
    /* Sorting a turn costs about as much as cruising does. */
    if (whole_count < FEWEST_WHOLE_TURNS || whole_count < due_count / 8) return;
    ARENA_RESERVE(&worker->results, sharing->turns, due_count);
    EACH (const Slot, slot, state->agents) {
        const uint32_t brain = brain_of(&state->view, *slot);
        const bool is_to_act = is_due(state->act_at[brain], world->tick_end);
        if (is_to_act ? state->view.memories[brain] != NULL : may_become_due(&state->view, brain))
            ARENA_PUSH(&worker->results, sharing->turns,
                       (Turn){.agent = *slot, .is_due = is_to_act});
    }
}

static Turns task_of(const Sharing *sharing, uint32_t index) {
    const uint32_t first = index * TURNS_A_TASK;
    return (Turns){sharing->turns.items + first, MIN(sharing->turns.count - first, TURNS_A_TASK)};
}

static void prefetch_turn(const World *world, Turns turns, uint32_t at) {
    const View *view = &world->state.view;
    for (uint32_t stage = 0; stage < 2; stage++) {
        const uint32_t later = at + (stage ? AHEAD : 2 * AHEAD);
        if (later >= turns.count) continue;
        const Slot agent = turns.items[later].agent;
        if (!world->state.cruises[brain_of(view, agent)].speed)
            stage ? prefetch_tracks(view, agent) : prefetch_agent(view, agent);
    }
}

static void survey_some(Worker *worker, void *context, uint32_t index) {
    const Turns turns = task_of(context, index);
    for (uint32_t i = 0; i < turns.count; i++) {
        prefetch_turn(worker->world, turns, i);
        deem_survey_turn(worker->world, &turns.items[i]);
    }
}

/* All that a turn changes in the world itself, and not in its tables, is a shadow's own. */
static void cast_shadow(Sharing *sharing, World *shadow, Worker *worker) {
    *shadow = *sharing->world;
    shadow->is_shadow = true;
    shadow->workers = worker;
    shadow->worker_count = 1;
    shadow->failure = DEEM_OK;
    shadow->state.stats.actions = 0;
    shadow->state.small = (Allocator){allocate_in_turn, sharing};
    shadow->state.view.quadtrees = NULL;
    shadow->state.view.loop_cache = NULL;
    shadow->events = worker->events;
    arena_reset(&shadow->events.arena);
    shadow->events.early.count = shadow->events.late.count = 0;
    shadow->draft = worker->draft;
    shadow->draft.allocator = &shadow->allocator;
}

static void prepare_shadows(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Sharing *sharing = context;
    const World *world = sharing->world;
    const uint32_t count = deem_sort_turns(world, sharing->turns, &worker->scratch);
    if (count < sharing->turns.count / 3) return;
    sharing->shadows = ARENA_RAW(&worker->results, World, world->worker_count);
    for (uint32_t i = 0; i < world->worker_count; i++)
        cast_shadow(sharing, &sharing->shadows[i], &world->workers[i]);
}

static bool may_move(const Turn *turn) {
    return turn->footprint.near_writes & variable_bit(VARIABLE_POSITION);
}

static void take_aside(World *shadow, Turn *turn) {
    const View *view = &shadow->state.view;
    const Vec3 before = position_of(view, turn->agent);
    turn->firsts[0] = shadow->events.early.count;
    turn->firsts[1] = shadow->events.late.count;
    deem_take_turn(shadow, turn->agent);
    turn->ends[0] = shadow->events.early.count;
    turn->ends[1] = shadow->events.late.count;
    if (!may_move(turn)) return;
    turn->position = position_of(view, turn->agent);
    view->variables.positions[turn->agent] = before;
}

static void take_some(Worker *worker, void *context, uint32_t index) {
    const Sharing *sharing = context;
    const Turns turns = task_of(sharing, index);
    const uint8_t number = (uint8_t)(worker - sharing->world->workers);
    World *shadow = worker->world = &sharing->shadows[number];
    void *zone = enter_zone(shadow, "act", "");
    for (uint32_t i = 0; i < turns.count; i++) {
        Turn *turn = &turns.items[i];
        prefetch_turn(shadow, turns, i);
        if (!turn->is_shared) continue;
        turn->worker = number;
        take_aside(shadow, turn);
    }
    leave_zone(shadow, zone);
    worker->world = sharing->world;
}

static void take_over(World *world, const World *shadow) {
    world->state.stats.actions += shadow->state.stats.actions;
    deem_check_memory(world, shadow->failure == DEEM_OK);
    shadow->workers->events = shadow->events;
    shadow->workers->draft = shadow->draft;
}

static void tell_of(World *world, const Turn *turn) {
    const EventLog *log = &world->workers[turn->worker].events;
    for (int is_late = 0; is_late < 2; is_late++) {
        for (uint32_t at = turn->firsts[is_late]; at < turn->ends[is_late]; at++)
            deem_adopt_event(world, &(is_late ? log->late : log->early).items[at], is_late);
    }
    if (may_move(turn)) deem_store_position(world, turn->agent, turn->position);
}

bool deem_share_turns(World *world) {
    /* The game's functions and the tools may read anything, and expect to be called in order. */
    if (world->worker_count == 1 || world->observers || world->keeps_clamps ||
        world->state.view.level || world->space.game.move || world->space.game.place ||
        world->space.game.cancel || (world->lone_ticks && world->lone_ticks--))
        return false;
    Sharing sharing = {world};
    deem_forget_results(world);
    if (!deem_run_on_tick_thread(world, list_turns, &sharing) || !sharing.turns.count) return false;
    const uint32_t tasks = (sharing.turns.count + TURNS_A_TASK - 1) / TURNS_A_TASK;
    deem_parallel_for(world, survey_some, &sharing, tasks, true);
    if (!deem_run_on_tick_thread(world, prepare_shadows, &sharing) || !sharing.shadows) {
        world->lone_ticks = TICKS_BEFORE_RETRY;
        return false;
    }
    deem_parallel_for(world, take_some, &sharing, tasks, true);
    for (uint32_t i = 0; i < world->worker_count; i++) take_over(world, &sharing.shadows[i]);
    outdate_all_loops(&world->state.view);
    const State *state = &world->state;
    EACH (const Turn, turn, sharing.turns) {
        world->shared_turns += turn->is_shared;
        if (turn->is_shared) {
            tell_of(world, turn);
        } else if (is_due(state->act_at[brain_of(&state->view, turn->agent)], world->tick_end)) {
            deem_take_turn(world, turn->agent);
        }
    }
    return true;
}
