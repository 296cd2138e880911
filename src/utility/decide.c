#include "utility/batch.h"

/* A batch has either hardly a pick, or one for nearly every agent. */
enum { FEW_PICKS = 16 };

enum { FEW_COOLDOWNS = 16 };

static Entry keep_entry(const Batch *batch, Slot agent, Arena *arena, Entry entry) {
    uint32_t count = option_at(type_of(batch->view, agent), entry.ability)->parameters.count;
    entry.arguments = arena_copy(arena, entry.arguments, count, sizeof(Value));
    return entry;
}

/* Its entries last until the machine's argument is next bound. */
static Scorer scorer_for(Batch *batch, uint32_t lane) {
    LaneMachine *machine = batch->machine;
    deem_lanes_bind(machine, machine->zeros);
    return (Scorer){batch->view,
                    machine->meters,
                    &batch->decider->faults,
                    &machine->argument_arena,
                    agent_at(batch, lane),
                    .sweeper = &batch->decider->sweeper};
}

void deem_batch_score_alone(Batch *batch, uint32_t lane, uint32_t ability) {
    const Standings *best = &batch->standings;
    Scorer scorer = scorer_for(batch, lane);
    ability == NO_INDEX ? deem_score_running(&scorer) : deem_score_ability(&scorer, ability);
    if (ability == NO_INDEX || ability == best->running[lane].u) best->running[lane].u = NO_INDEX;

    const Entry *winner = NULL;
    EACH (const Entry, entry, scorer.entries) {
        if (batch->pools && batch->pools->size++ <= MAX_POOLED)
            ARENA_PUSH(batch->arena, batch->pools->entries[lane],
                       keep_entry(batch, scorer.agent, batch->arena, *entry));
        if (entry->score > best->score[lane].f ||
            (entry->score == best->score[lane].f && entry->ability < best->ability[lane].u)) {
            winner = entry;
            best->score[lane].f = entry->score;
            best->ability[lane].u = entry->ability;
        }
    }
    if (!winner) return;
    if (!batch->lone_best) {
        batch->lone_best = ARENA_NEW(batch->arena, const Entry *, batch->machine->count);
    }
    Entry kept = keep_entry(batch, scorer.agent, batch->arena, *winner);
    batch->lone_best[lane] = arena_copy(batch->arena, &kept, 1, sizeof kept);
}

/* An agent that has tried thousands of targets would otherwise compare each with all. */
static bool index_retry(Batch *batch, uint32_t lane, uint32_t ability, const Cooldown *cooldown) {
    if (memory_of(batch->view, agent_at(batch, lane))->cooldowns.count <= FEW_COOLDOWNS ||
        cooldown->reason == DEEM_DROP_COOLDOWN || cooldown->arguments > UINT32_MAX ||
        !batch->type->abilities.items[ability].option->parameters.count)
        return false;
    deem_map_put(batch->arena, &batch->retries,
                 retry_key(ability, lane, (uint32_t)cooldown->arguments), 0);
    return true;
}

static void sort_cooldowns(Batch *batch, const Cell *brains) {
    const View *view = batch->view;
    batch->cooldowns = ARENA_NEW(batch->arena, const LaneCooldown *, batch->type->abilities.count);
    LaneSet cooling = {{0}};
    for (uint32_t lane = 0; lane < batch->machine->count; lane++)
        cooling.words[lane / 64] |= (uint64_t)view->has_cooldowns[brains[lane].u] << lane % 64;
    EACH_LANE (lane, cooling) {
        EACH (const Cooldown, cooldown, memory_of(view, agent_at(batch, lane))->cooldowns) {
            if (!cooldown_holds(cooldown, view->time)) continue;
            /* Vectors know of neither a rest within a group, nor a plain group's own wait. */
            if (batch->type->tables->scoring == SCORED_AS_TREE &&
                (cooldown->reason == DEEM_DROP_RESTING ||
                 batch->type->abilities.items[cooldown->ability].has_plain_copy))
                bit_set(batch->alone->words, lane);
            const uint32_t *kindred = batch->family ? type_at(batch, lane)->tables->kindred : NULL;
            const uint32_t ability = kindred ? kindred[cooldown->ability] : cooldown->ability;
            if (ability == NO_INDEX) continue;
            LaneCooldown link = {batch->cooldowns[ability], cooldown, lane};
            if (index_retry(batch, lane, ability, cooldown)) link.cooldown = NULL;
            if (!link.cooldown && link.next && !link.next->cooldown && link.next->lane == lane)
                continue;
            batch->cooldowns[ability] = arena_copy(batch->arena, &link, 1, sizeof link);
        }
    }
}

static Cell *filled_lanes(const Batch *batch, int byte) {
    uint32_t count = batch->machine->padded;
    return memset(lanes_room(batch->arena, count), byte, count * sizeof(Cell));
}

/* The tier in which a branch competes among the batch's options. */
static int32_t tier_of(const Batch *batch, uint32_t lane, uint32_t branch) {
    const Branch *branches = batch->type->tables->branches.items;
    if (batch->type->tables->scoring == SCORED_FLAT)
        return option_at(type_at(batch, lane), branch)->tier;
    while (branches[branch].parent != batch->group) branch = branches[branch].parent;
    return branches[branch].tier;
}

/* A running option competes even when its domain no longer offers its argument. */
static void score_strays(Batch *batch, int32_t tier) {
    LaneMachine *machine = batch->machine;
    const Cell *running = batch->standings.running;
    Lanes is_unscored =
        deem_lanes_operate(machine, batch->arena, OP_LESS_EQUAL, machine->zeros, varying(running));
    LaneSet unscored = deem_lanes_where(machine, is_unscored, &batch->open);
    EACH_LANE (lane, unscored) {
        if (tier_of(batch, lane, running[lane].u) != tier) continue;
        if (batch->type->tables->scoring == SCORED_FLAT) {
            deem_batch_score_alone(batch, lane, NO_INDEX);
        } else {
            bit_set(batch->alone->words, lane);
        }
    }
}

static void close_decided_lanes(Batch *batch) {
    LaneMachine *machine = batch->machine;
    const Standings *best = &batch->standings;
    const LaneSet was_open = batch->open;
    Lanes has_none =
        deem_lanes_operate(machine, batch->arena, OP_LESS, varying(best->ability), machine->zeros);
    batch->is_open = deem_lanes_operate(machine, batch->arena, OP_AND, batch->is_open, has_none);
    batch->open = deem_lanes_where(machine, batch->is_open, &was_open);
    LaneSet closed = lanes_without(was_open, &batch->open);
    EACH_LANE (lane, closed) best->running[lane].u = NO_INDEX;
}

void deem_batch_score_tiers(Batch *batch, Passes passes, Cell *running) {
    batch->standings.score = filled_lanes(batch, 0);
    batch->standings.ability = filled_lanes(batch, 0xff);
    batch->standings.argument = filled_lanes(batch, 0);
    batch->standings.running = running;
    bool may_stray = false;
    for (uint32_t i = 0; i < passes.count && !lane_set_is_empty(&batch->open); i++) {
        const Pass *pass = &passes.items[i];
        deem_batch_score_pass(batch, pass);
        may_stray |= pass->parameter || batch->type->tables->scoring == SCORED_FLAT;
        bool is_last = i + 1 == passes.count;
        if (!is_last && pass[1].tier == pass->tier) continue;
        if (may_stray) score_strays(batch, pass->tier);
        may_stray = false;
        if (!is_last) close_decided_lanes(batch);
    }
}

static void push_pick(const Batch *batch, Pick pick, Picks *picks, Arena *arena) {
    if (picks->count == FEW_PICKS) ARENA_RESERVE(arena, *picks, batch->machine->count);
    ARENA_PUSH(arena, *picks, pick);
}

static void decide_alone(Batch *batch, uint32_t lane, Picks *picks, Arena *arena) {
    Scorer scorer = scorer_for(batch, lane);
    deem_score_all(&scorer);
    Pick pick;
    if (deem_reach_decisions(&scorer, arena, &pick)) push_pick(batch, pick, picks, arena);
}

/* A choice for each group on the way to a branch, the outermost first. */
static Pick pick_branch(const Batch *batch, Pick pick, Arena *arena) {
    const Branch *branches = batch->type->tables->branches.items;
    const Value *argument = arena_copy(arena, pick.entry.arguments, 1, sizeof(Value));
    pick.entry = (Entry){pick.entry.ability, argument, pick.entry.score};
    for (uint32_t at = pick.entry.ability; at != NO_INDEX; at = branches[at].parent) {
        pick.entry.ability = branches[at].ability;
        Selected choice = {pick.entry.ability, pick.entry.score, argument, pick.decision};
        Decision decision = {{arena_copy(arena, &choice, 1, sizeof choice), 1}};
        pick.decision = arena_copy(arena, &decision, 1, sizeof decision);
    }
    return pick;
}

static void add_pick(const Batch *batch, Pick pick, Picks *picks, Arena *arena) {
    if (pick.entry.is_running && !pick.draw &&
        !batch->view->is_waiting[brain_of(batch->view, pick.agent)]) {
        return;
    }
    if (pick.entry.ability != NO_INDEX && batch->type->tables->scoring == SCORED_AS_TREE) {
        pick = pick_branch(batch, pick, arena);
    } else if (pick.entry.ability != NO_INDEX) {
        pick.entry = keep_entry(batch, pick.agent, arena, pick.entry);
    }
    if (pick.draw) {
        Selection *kept = arena_copy(arena, pick.draw, 1, sizeof *kept);
        ARENA_KEEP(arena, kept->pool, pick.draw->pool);
        pick.draw = kept;
    }
    push_pick(batch, pick, picks, arena);
}

static void pick_best(Batch *batch, Lanes running, Picks *picks, Arena *arena) {
    const Standings *best = &batch->standings;
    for (uint32_t lane = 0; lane < batch->machine->count; lane++) {
        if (bit_get(batch->alone->words, lane)) {
            decide_alone(batch, lane, picks, arena);
            continue;
        }
        uint32_t ability = best->ability[lane].u;
        bool is_running = ability == running.cells[lane].u && ability != NO_INDEX &&
                          best->argument[lane].u == lane_at(best->running_argument, lane).u;
        const Entry *lone = batch->lone_best ? batch->lone_best[lane] : NULL;
        if (is_running && !lone &&
            !batch->view->is_waiting[brain_of(batch->view, agent_at(batch, lane))])
            continue;
        Value argument = word_value(best->argument[lane].u);
        Entry entry = {ability, &argument, best->score[lane].f, is_running};
        if (lone && lone->ability == ability) entry = *lone;
        add_pick(batch, (Pick){agent_at(batch, lane), entry}, picks, arena);
    }
}

static void pick_at_random(Batch *batch, Picks *picks, Arena *arena) {
    const LaneSet settled = deem_batch_settled_lanes(batch);
    const LaneSet unsettled = lanes_without(batch->machine->all, &settled);
    EACH_LANE (lane, unsettled) {
        if (bit_get(batch->alone->words, lane)) {
            decide_alone(batch, lane, picks, arena);
            continue;
        }
        Scorer scorer = scorer_for(batch, lane);
        if (batch->pools->size > MAX_POOLED) {
            deem_score_all(&scorer);
        } else {
            scorer.entries = deem_batch_pool_of(batch, lane, scorer.arena);
        }
        Selection selection = deem_select(&scorer, memory_of(batch->view, scorer.agent)->random);
        Pick pick = {scorer.agent, {NO_INDEX}, selection.has_drawn ? &selection : NULL};
        if (selection.entry < scorer.entries.count)
            pick.entry = scorer.entries.items[selection.entry];
        add_pick(batch, pick, picks, arena);
    }
}

/* Takes the lanes out of the batch whose agents run more than vectors know of. */
static void set_irregular_aside(Batch *batch, Lanes running) {
    LaneMachine *machine = batch->machine;
    Lanes irregular = deem_lanes_uniform(batch->arena, RUNS_IRREGULARLY);
    batch->is_open = deem_lanes_operate(machine, batch->arena, OP_NOT_EQUAL, running, irregular);
    batch->open = deem_lanes_where(machine, batch->is_open, &machine->all);
    *batch->alone = lanes_without(machine->all, &batch->open);
    if (lane_set_is_empty(batch->alone)) batch->is_open = machine->ones;
}

static void join_family(Batch *batch, const Family *family) {
    uint32_t *places = ARENA_NEW(batch->arena, uint32_t, batch->machine->padded);
    batch->family = family;
    for (uint32_t lane = 0; lane < batch->machine->count; lane++)
        places[lane] = type_at(batch, lane)->tables->place_in_family;
    batch->places = places;
}

void deem_decide(Decider *decider, const Slot *agents, uint32_t count, Picks *picks, Arena *arena) {
    LaneMachine *machine = &decider->machine;
    const View *view = machine->view;
    const AgentType *type = type_of(view, agents[0]);
    const Family *family = type == type_of(view, agents[count - 1]) ? NULL : type->tables->family;
    if (family) type = family->type;
    const AgentTables *tables = type->tables;
    for (uint32_t i = 0;
         (family || tables->is_nested || tables->scoring != SCORED_FLAT) && i < count; i++) {
        if (view->running[brain_of(view, agents[i])].u == RUNNING_IS_STALE)
            deem_publish_running(view, agents[i]);
    }
    deem_lanes_begin(machine, agents, count);
    LaneSet alone;
    Batch batch = {decider,         machine,          view, type, &machine->batch_arena,
                   .alone = &alone, .group = NO_INDEX};
    Pools pools = {0};
    if (draws_at_random(type->select)) {
        pools.entries = ARENA_NEW(batch.arena, Entries, count);
        batch.pools = &pools;
    }
    if (family) join_family(&batch, family);
    const Cell *brains =
        deem_lanes_of_brains(machine, (const Cell *)view->brains, machine->selves.cells).cells;
    Lanes running = deem_lanes_of_brains(machine, view->running, brains);
    set_irregular_aside(&batch, running);
    sort_cooldowns(&batch, brains);
    batch.standings.running_argument =
        deem_lanes_of_brains(machine, view->running_argument, brains);
    batch.standings.starting_score = deem_lanes_of_brains(machine, view->starting_score, brains);
    deem_batch_score_tiers(&batch, tables->passes,
                           memcpy(lanes_room(batch.arena, machine->padded), running.cells,
                                  machine->padded * sizeof(Cell)));
    batch.pools ? pick_at_random(&batch, picks, arena) : pick_best(&batch, running, picks, arena);
}
