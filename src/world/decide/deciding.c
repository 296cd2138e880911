/* The phase in which agents decide: who is due, and what comes of their picks. */
#include "base/order.h"
#include "state/domain.h"
#include "world/core/api.h"
#include "world/core/meters.h"
#include "world/core/timers.h"
#include "world/core/workers.h"
#include "world/decide/decide.h"
#include "world/intent/intent.h"

/* Under a budget, an agent with news goes ahead of those that have waited up to this many ticks
 * longer. So news comes first, and yet nobody waits for ever. */
enum { HEAD_START_OF_NEWS = 256 };

typedef struct Thinkers {
    const Slot *agents; /* of one type */
    uint32_t count;
    Picks picks;
} Thinkers;

typedef struct Thinking {
    Slots *due;                 /* one list for each agent type */
    ARRAY(Thinkers) batches[2]; /* by whether other threads may have them */
} Thinking;

static void note_thought(World *world, const AgentType *type, Slot slot) {
    State *state = &world->state;
    double every = think_period(&state->view, type, slot);
    double now = state->view.time;
    if (!(state->think_flags[slot] & HAS_THOUGHT)) {
        const Agent *agent = agent_of(world, slot);
        state->think_at[brain_of(&state->view, slot)] =
            now + every / agent->detail * deem_stagger(agent->ordinal);
    } else if (every > 0 && is_due(state->think_at[brain_of(&state->view, slot)], now)) {
        double period = every / agent_of(world, slot)->detail;
        state->think_at[brain_of(&state->view, slot)] =
            next_beat(state->think_at[brain_of(&state->view, slot)], period, now);
    }
    /* Thinking in every tick has no period to stretch, so whole ticks are skipped. */
    if (every <= 0 && (state->think_flags[slot] & IS_DISTANT)) {
        double dt = world->tick_end - world->tick_start;
        state->think_at[brain_of(&state->view, slot)] = now + dt / agent_of(world, slot)->detail;
    }
    state->think_flags[slot] = (state->think_flags[slot] & IS_DISTANT) | HAS_THOUGHT;
    if (has_cooldowns(&state->view, slot)) deem_prune_cooldowns(world, slot);
    if (type->tables->is_social) deem_prune_plan_costs(world, slot);
}

static Slots find_due(const State *state, Slots members, Arena *arena) {
    Slots due = {ARENA_RAW(arena, Slot, members.count)};
    const uint8_t *think_flags = state->think_flags;
    const double *think_at = state->think_at;
    const double now = state->view.time;
    EACH (const Slot, slot, members) {
        unsigned bits = think_flags[*slot];
        due.items[due.count] = *slot;
        due.count += ((bits & IS_WOKEN) | is_due(think_at[brain_of(&state->view, *slot)], now)) &
                     !(bits & IS_DORMANT);
    }
    return due;
}

static Ranked urgency_of(const State *state, Slot slot) {
    uint64_t waited = (uint32_t)state->stats.ticks - state->thought_in[slot];
    if (state->think_flags[slot] & IS_WOKEN) waited += HEAD_START_OF_NEWS;
    return (Ranked){UINT64_MAX - waited, slot};
}

static void hold_to_budget(World *world, Slots *due, uint32_t total, Arena *scratch) {
    State *state = &world->state;
    uint32_t type_count = state->model->agents.count;
    Ranked *ranks = ARENA_RAW(scratch, Ranked, total);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type_count; i++) {
        EACH (const Slot, slot, due[i]) ranks[count++] = urgency_of(state, *slot);
    }
    uint32_t served = MIN(total, world->decision_budget);
    if (served < total) deem_select_lowest(ranks, total, served);
    uint64_t *is_served = ARENA_NEW(scratch, uint64_t, words_for(state->view.slot_count));
    for (uint32_t i = 0; i < served; i++) {
        bit_set(is_served, ranks[i].item);
        state->thought_in[ranks[i].item] = (uint32_t)state->stats.ticks;
    }
    for (uint32_t i = 0; i < type_count; i++) {
        uint32_t kept = 0;
        EACH (const Slot, slot, due[i]) {
            if (bit_get(is_served, *slot)) due[i].items[kept++] = *slot;
        }
        due[i].count = kept;
    }
    state->stats.deferred += total - served;
}

static void form_batches(const Model *model, Thinking *thinking, Arena *arena) {
    for (uint32_t i = 0; i < model->agents.count; i++) {
        Slots due = thinking->due[i];
        bool may_share = model->agents.items[i].tables->is_thread_safe;
        for (uint32_t at = 0; at < due.count; at += MAX_LANES) {
            Thinkers batch = {due.items + at, MIN(due.count - at, MAX_LANES)};
            ARENA_PUSH(arena, thinking->batches[may_share], batch);
        }
    }
}

static void gather_due(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Thinking *thinking = context;
    World *world = worker->world;
    State *state = &world->state;
    const Model *model = state->model;
    thinking->due = ARENA_NEW(&worker->results, Slots, model->agents.count);
    uint32_t total = 0;
    for (uint32_t i = 0; i < model->agents.count; i++) {
        thinking->due[i] = find_due(state, state->members[i], &worker->results);
        total += thinking->due[i].count;
    }
    if (world->decision_budget) hold_to_budget(world, thinking->due, total, &worker->scratch);
    form_batches(model, thinking, &worker->results);
    for (uint32_t i = 0; i < model->agents.count; i++)
        state->stats.decisions += thinking->due[i].count;
}

static void gather_rethinkers(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    Thinking *thinking = context;
    const World *world = worker->world;
    thinking->due = ARENA_NEW(&worker->results, Slots, world->state.model->agents.count);
    EACH (const Slot, slot, world->rethinkers) {
        ARENA_PUSH(&worker->results, thinking->due[type_index_of(&world->state.view, *slot)],
                   *slot);
    }
    form_batches(world->state.model, thinking, &worker->results);
}

static void decide_again(Worker *worker, void *context, uint32_t index) {
    Thinkers *batch = (Thinkers *)context + index;
    double began = timing_start(worker->world);
    deem_decide(&worker->decider, batch->agents, batch->count, &batch->picks, &worker->results);
    timing_stop(worker, METER_DECIDE, type_index_of(&worker->world->state.view, batch->agents[0]),
                began, batch->count);
}

static void decide_first(Worker *worker, void *context, uint32_t index) {
    const Thinkers *batch = (const Thinkers *)context + index;
    World *world = worker->world;
    const View *view = &world->state.view;
    const AgentType *type = type_of(view, batch->agents[0]);
    const uint8_t *think_flags = world->state.think_flags;
    const bool has_upkeep =
        type->think_every > 0 || type->varied.think_every || type->tables->is_social;
    for (uint32_t i = 0; i < batch->count; i++) {
        Slot slot = batch->agents[i];
        if (has_upkeep || think_flags[slot] != HAS_THOUGHT || has_cooldowns(view, slot)) {
            note_thought(world, type, slot);
        }
    }
    decide_again(worker, context, index);
}

static void think(World *world, WorkerFn *gather, WorkerFn *decide) {
    Thinking thinking = {0};
    deem_forget_results(world);
    if (!deem_run_on_tick_thread(world, gather, &thinking)) return;
    for (int may_share = 0; may_share < 2; may_share++) {
        deem_parallel_for(world, decide, thinking.batches[may_share].items,
                          thinking.batches[may_share].count, may_share);
    }
    /* By agent type, so that the queue for searches does not depend on how methods are registered.
     */
    uint32_t next[2] = {0, 0};
    for (uint32_t i = 0; i < world->state.model->agents.count; i++) {
        bool may_share = world->state.model->agents.items[i].tables->is_thread_safe;
        for (uint32_t at = 0; at < thinking.due[i].count; at += MAX_LANES) {
            const Thinkers *batch = &thinking.batches[may_share].items[next[may_share]++];
            NOTIFY_OBSERVERS(world, decided, batch->agents, batch->count, batch->picks);
            EACH (const Pick, pick, batch->picks) deem_follow_pick(world, pick);
        }
    }
    deem_log_scoring_faults(world);
}

void deem_think_all(World *world) {
    think(world, gather_due, decide_first);
}

void deem_think_again(World *world) {
    if (world->rethinkers.count) think(world, gather_rethinkers, decide_again);
    world->rethinkers.count = 0;
}

static void log_faults_of(World *world, ScoringFaults *faults) {
    const Model *model = world->state.model;
    for (uint32_t i = 0; i < model->considerations.count; i++) {
        const Consideration *consideration = &model->considerations.items[i];
        if (!faults->nan_inputs[i]) continue;
        deem_warn(world, consideration->input.place, faults->nan_inputs[i],
                  "the input of `%s` is NaN, so it scores 0", consideration->label.text);
    }
    for (uint32_t i = 0; i < model->options.count; i++) {
        const Label *label = &model->options.items[i].label;
        if (!faults->too_many[i]) continue;
        deem_warn(world, label->place, faults->too_many[i],
                  "`%s` is left out: it has more than %d parameter combinations", label->text,
                  MAX_COMBINATIONS);
    }
    if (faults->unmatched) {
        deem_warn_of_evaluation(world, &(Scope){.warnings = WARN_PATTERN_LIMIT},
                                faults->unmatched->place);
    }
    faults->unmatched = NULL;
    faults->has_news = false;
}

void deem_log_scoring_faults(World *world) {
    for (uint32_t i = 0; i < world->worker_count; i++) {
        ScoringFaults *faults = &world->workers[i].decider.faults;
        if (faults->has_news) log_faults_of(world, faults);
    }
}
