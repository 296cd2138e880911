/* The phase in which agents decide: who is due, and what comes of their picks. */
#include "base/order.h"
#include "state/domain.h"
#include "world/core/api.h"
#include "world/core/meters.h"
#include "world/core/timers.h"
#include "world/core/workers.h"
#include "world/decide/decide.h"
#include "world/intent/intent.h"

/* What each operation on vectors costs beyond its lanes, counted in those. */
enum { LANES_OF_OVERHEAD = 96 };

/* One batch. */
typedef struct Thinkers {
    Slots agents; /* of one type, or type by type of one family */
    Picks picks;
    uint32_t followed; /* of the picks */
} Thinkers;

/* The agents of one type in one batch. */
typedef struct Share {
    const Slot *agents;
    uint32_t count, batch;
    bool may_share;
} Share;

typedef struct Thinking {
    Slots *due;                 /* one list for each agent type */
    ARRAY(Thinkers) batches[2]; /* by whether other threads may have them */
    ARRAY(Share) shares;        /* in the order of their types */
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
        /* Most have full detail, and need not be visited for it. */
        double period =
            state->think_flags[slot] & IS_DISTANT ? every / agent_of(world, slot)->detail : every;
        state->think_at[brain_of(&state->view, slot)] =
            next_beat(state->think_at[brain_of(&state->view, slot)], period, now);
    }
    /* Thinking in every tick has no period to stretch, so whole ticks are skipped. */
    if (every <= 0 && (state->think_flags[slot] & IS_DISTANT)) {
        double dt = world->tick_end - world->tick_start;
        state->think_at[brain_of(&state->view, slot)] = now + dt / agent_of(world, slot)->detail;
    }
    state->think_flags[slot] =
        (state->think_flags[slot] & (IS_DISTANT | HAS_LOST_CLAIM)) | HAS_THOUGHT;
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

/* What fills no batch of its own is worth sharing if the family's options cost less than each
 * type's would. */
static bool is_worth_sharing(const Model *model, const Family *family, const Slots *due) {
    uint64_t apart = 0, lanes = 0;
    EACH (const uint32_t, type, family->types) {
        const uint32_t left = due[*type].count % MAX_LANES;
        const uint64_t options = model->agents.items[*type].tables->selector.competitors.count;
        if (!left || left > MAX_LANES / 2) continue;
        apart += options * (LANES_OF_OVERHEAD + left + LANE_BLOCK / 2);
        lanes += left;
    }
    return family->type->tables->selector.competitors.count *
               ((lanes / MAX_LANES + 1) * LANES_OF_OVERHEAD + lanes * 5 / 4 + LANE_BLOCK) <
           apart;
}

/* `open` is the family's latest batch, or NO_INDEX. */
static void add_to_family(Thinking *thinking, Share *share, uint32_t *open, Arena *arena) {
    if (*open == NO_INDEX ||
        thinking->batches[share->may_share].items[*open].agents.count + share->count > MAX_LANES) {
        *open = thinking->batches[share->may_share].count;
        ARENA_PUSH(arena, thinking->batches[share->may_share],
                   (Thinkers){{ARENA_RAW(arena, Slot, MAX_LANES)}});
    }
    Slots *agents = &thinking->batches[share->may_share].items[share->batch = *open].agents;
    memcpy(agents->items + agents->count, share->agents, share->count * sizeof(Slot));
    agents->count += share->count;
}

static void form_batches(const Model *model, Thinking *thinking, Arena *arena) {
    const uint32_t unknown = NO_INDEX - 1, apart = NO_INDEX - 2;
    /* For each family, under its first type. */
    uint32_t *open = ARENA_RAW(arena, uint32_t, model->agents.count);
    for (uint32_t i = 0; i < model->agents.count; i++) {
        const Slots due = thinking->due[i];
        const AgentTables *tables = model->agents.items[i].tables;
        open[i] = unknown;
        for (uint32_t at = 0; at < due.count; at += MAX_LANES) {
            Share share = {due.items + at, MIN(due.count - at, MAX_LANES),
                           thinking->batches[tables->is_thread_safe].count, tables->is_thread_safe};
            uint32_t *own = tables->family && share.count <= MAX_LANES / 2
                                ? &open[tables->family->types.items[0]]
                                : NULL;
            if (own && *own == unknown)
                *own = is_worth_sharing(model, tables->family, thinking->due) ? NO_INDEX : apart;
            if (own && *own != apart) {
                add_to_family(thinking, &share, own, arena);
            } else {
                ARENA_PUSH(arena, thinking->batches[share.may_share],
                           (Thinkers){{due.items + at, share.count}});
            }
            ARENA_PUSH(arena, thinking->shares, share);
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
    world->decisions_left = world->decision_budget;
    world->thinking_left = world->thinking_budget;
    if (world->decision_budget || world->thinking_budget)
        deem_hold_to_budget(world, thinking->due, total, &worker->scratch);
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
    const World *world = worker->world;
    const View *view = &world->state.view;
    void *zone = enter_zone(world, "decide", type_of(view, batch->agents.items[0])->label.text);
    const double began = timing_start(world);
    deem_decide(&worker->decider, batch->agents.items, batch->agents.count, &batch->picks,
                &worker->results);
    const double each = world->is_timing ? (deem_clock() - began) / batch->agents.count : 0;
    for (uint32_t i = 0; world->is_timing && i < batch->agents.count; i++)
        add_to_meter(worker, METER_DECIDE, type_index_of(view, batch->agents.items[i]), each, 1);
    leave_zone(world, zone);
}

static void decide_first(Worker *worker, void *context, uint32_t index) {
    const Thinkers *batch = (const Thinkers *)context + index;
    World *world = worker->world;
    const View *view = &world->state.view;
    const uint8_t *think_flags = world->state.think_flags;
    const AgentType *type = type_of(view, batch->agents.items[0]);
    const bool is_mixed = type != type_of(view, batch->agents.items[batch->agents.count - 1]);
    const bool has_upkeep =
        is_mixed || type->think_every > 0 || type->varied.think_every || type->tables->is_social;
    EACH (const Slot, slot, batch->agents) {
        if (has_upkeep || think_flags[*slot] != HAS_THOUGHT || has_cooldowns(view, *slot))
            note_thought(world, is_mixed ? type_of(view, *slot) : type, *slot);
    }
    decide_again(worker, context, index);
}

static void follow_picks(World *world, Thinkers *batch, const Share *share) {
    enum { AHEAD = 6 };
    const View *view = &world->state.view;
    const uint32_t type = type_index_of(view, share->agents[0]);
    Picks picks = {0};
    for (; batch->followed < batch->picks.count; batch->followed++) {
        Pick *pick = &batch->picks.items[batch->followed];
        if (type_index_of(view, pick->agent) != type) break;
        if (!picks.count++) picks.items = pick;
    }
    NOTIFY_OBSERVERS(world, decided, share->agents, share->count, picks);
    for (uint32_t i = 0; picks.count && i < picks.count + AHEAD; i++) {
        if (i < picks.count) prefetch_agent(view, picks.items[i].agent);
        if (i >= AHEAD / 2 && i - AHEAD / 2 < picks.count)
            prefetch_tracks(view, picks.items[i - AHEAD / 2].agent);
        if (i >= AHEAD) deem_follow_pick(world, &picks.items[i - AHEAD]);
    }
}

static void think(World *world, WorkerFn *gather, WorkerFn *decide) {
    Thinking thinking = {0};
    deem_forget_results(world);
    if (!deem_run_on_tick_thread(world, gather, &thinking)) return;
    for (int may_share = 0; may_share < 2; may_share++) {
        deem_parallel_for(world, decide, thinking.batches[may_share].items,
                          thinking.batches[may_share].count, may_share);
    }
    /* By type, so that the queue for searches does not depend on how batches are formed. */
    EACH (const Share, share, thinking.shares)
        follow_picks(world, &thinking.batches[share->may_share].items[share->batch], share);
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
