/* Keeps a batch's scores for a random selection. Mostly an agent's pool is the one that it last
 * drew from, which shows without listing it. */
#include "utility/batch.h"

void deem_batch_pool(Batch *batch, const Option *option, Entrant *entrant) {
    LaneMachine *machine = batch->machine;
    const uint32_t count = machine->padded;
    const Lanes running = varying(batch->standings.running);
    Arena *scratch = &machine->argument_arena;
    const Lanes was_running =
        deem_lanes_operate(machine, scratch, OP_EQUAL, running, entrant->ability);
    /* A lane that is closed may start nothing, and runs nothing that is still to be scored. */
    Cell *scores = entrant->final_score = lanes_room(batch->arena, count);
    machine->kernels->rank(&batch->standings, entrant, count);
    const Lanes is_scored =
        deem_lanes_operate(machine, scratch, OP_AND, was_running,
                           deem_lanes_operate(machine, scratch, OP_LESS, running, machine->zeros));
    PooledScores pooled = {option, entrant->ability, entrant->argument, scores};
    const LaneSet positive = lanes_in_both(
        machine->kernels->contenders(varying(scores), 1, machine->zeros, count), &batch->open);
    if (lane_set_is_empty(&positive)) return;
    pooled.running = deem_lanes_where(machine, is_scored, &positive);
    pooled.argument.cells = arena_copy(batch->arena, entrant->argument.cells,
                                       entrant->argument.reach ? count : LANE_BLOCK, sizeof(Cell));
    ARENA_PUSH(batch->arena, batch->pools->scored, pooled);
    batch->pools->size += count;
}

/* The keys of the options in each lane's pool, added up as is_unchanged in select.c does. */
typedef struct Tally {
    uint32_t counts[MAX_LANES], sums[MAX_LANES];
} Tally;

static void add_keys(Tally *restrict tally, const PooledScores *pooled, uint32_t count) {
    const Cell *scores = pooled->scores;
    const uint32_t key = pool_key(pooled->option, &(Value){.u = pooled->argument.cells->u});
    for (uint32_t lane = 0; lane < count; lane++) tally->counts[lane] += scores[lane].i > 0;
    for (uint32_t lane = 0; !pooled->argument.reach && lane < count; lane++)
        tally->sums[lane] += scores[lane].i > 0 ? key : 0;
    for (uint32_t lane = 0; pooled->argument.reach && lane < count; lane++) {
        const Value argument = word_value(pooled->argument.cells[lane].u);
        tally->sums[lane] += scores[lane].i > 0 ? pool_key(pooled->option, &argument) : 0;
    }
}

LaneSet deem_batch_settled_lanes(const Batch *batch) {
    Tally tally = {{0}};
    LaneSet running = {{0}}, settled = {{0}};
    if (batch->pools->size > MAX_POOLED) return settled;
    EACH (const PooledScores, pooled, batch->pools->scored) {
        add_keys(&tally, pooled, batch->machine->padded);
        for (size_t i = 0; i < COUNT_OF(running.words); i++)
            running.words[i] |= pooled->running.words[i];
    }
    EACH_LANE (lane, running) PREFETCH(&memory_of(batch->view, agent_at(batch, lane))->pool);
    EACH_LANE (lane, running) PREFETCH(memory_of(batch->view, agent_at(batch, lane))->pool.items);
    EACH_LANE (lane, running) {
        const uint32_t brain = brain_of(batch->view, agent_at(batch, lane));
        const Memory *memory = batch->view->memories[brain];
        const AgentType *type = type_at(batch, lane);
        const bool is_top = type->select == SELECT_TOP_N || type->select == SELECT_WEIGHTED_TOP_N;
        if (batch->view->is_waiting[brain] || batch->pools->entries[lane].count ||
            memory->pool.count != tally.counts[lane] ||
            (is_top && tally.counts[lane] > type->top_n))
            continue;
        uint32_t sum = 0;
        for (uint32_t i = 0; i < memory->pool.count; i++) sum += memory->pool.items[i];
        if (sum == tally.sums[lane]) bit_set(settled.words, lane);
    }
    return settled;
}

Entries deem_batch_pool_of(const Batch *batch, uint32_t lane, Arena *arena) {
    const Pools *pools = batch->pools;
    const Entries alone = pools->entries[lane];
    Entries entries = {ARENA_RAW(arena, Entry, (size_t)pools->scored.count + alone.count)};
    Value *arguments = ARENA_RAW(arena, Value, pools->scored.count);
    EACH (const PooledScores, pooled, pools->scored) {
        const uint32_t ability = lane_at(pooled->ability, lane).u;
        arguments[entries.count] = word_value(lane_at(pooled->argument, lane).u);
        entries.items[entries.count] =
            (Entry){ability, &arguments[entries.count], pooled->scores[lane].f,
                    bit_get(pooled->running.words, lane), ability};
        entries.count += pooled->scores[lane].i > 0;
    }
    EACH (const Entry, entry, alone) entries.items[entries.count++] = *entry;
    entries.room = entries.count;
    return entries;
}
