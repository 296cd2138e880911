/* Keyed variables that have a `rate`. */
#include "base/order.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/entity/rates.h"

typedef struct KeyRate {
    Slot owner;
    uint32_t key;
    float rate;
    bool stops_at_default; /* as an entity does that the owner does not sense */
} KeyRate;

typedef ARRAY(KeyRate) KeyRates;

static bool is_below(const Variable *variable, Value a, Value b) {
    return variable->type == DEEM_INT || variable->step ? a.i < b.i : a.f < b.f;
}

static void apply_rate_to_key(World *world, const RateJob *job, const KeyRate *move) {
    const Variable *variable = job->variable;
    Keyed keyed = view_keyed(&world->state.view, variable, move->owner);
    Cell *entry = deem_keyed_entry_for(&keyed, move->key);
    if (!deem_check_memory(world, entry)) return;
    const Value before = entry_value(&keyed, entry), unset = keyed_default(&keyed);
    Cell value = {.u = before.u};
    deem_apply_rate_to_cells(&deem_kernels_scalar, job, &value, entry_remainder(entry),
                             (Lanes){&(Cell){.f = move->rate}}, 1);
    Value after = word_value(value.u);
    if (move->stops_at_default &&
        (is_below(variable, before, unset) ? !is_below(variable, after, unset)
                                           : !is_below(variable, unset, after))) {
        after = unset;
        entry_remainder(entry)->f = 0;
    }
    if (variable->wakes && after.u != before.u) deem_wake_readers(world, variable, move->owner);
    deem_keyed_put(&keyed, entry, after);
}

typedef ARRAY(Ranked) KeyList;

/* The entities that differ from the default, and those that the owner senses, by creation. */
static void list_entity_keys(const View *view, const Keyed *keyed, Slot owner, KeyList *keys,
                             Arena *arena) {
    for (uint32_t i = 0; i < keyed_count(keyed); i++) {
        const Cell *entry = keyed_entry(keyed, i);
        if (!same_value(entry_value(keyed, entry), keyed_default(keyed)))
            ARENA_PUSH(arena, *keys, (Ranked){view->births[entry->u], entry->u});
    }
    uint32_t sensors = memory_of(view, owner) ? type_of(view, owner)->sensors.count : 0;
    for (uint32_t i = 0; i < sensors; i++) {
        EACH (const Percept, percept, memory_of(view, owner)->senses[i].held)
            ARENA_PUSH(arena, *keys, (Ranked){view->births[percept->entity], percept->entity});
    }
    deem_sort_ranked(keys->items, keys->count);
}

static void list_key_rates(Worker *worker, const Variable *variable, Slot owner, KeyList *keys,
                           KeyRates *moves) {
    Scope scope = scope_of(worker->world, owner, NULL);
    const View *view = scope.view;
    Keyed keyed = view_keyed(view, variable, owner);
    keys->count = 0;
    if (variable->key_type == DEEM_ENTITY) {
        list_entity_keys(view, &keyed, owner, keys, &worker->scratch);
    } else {
        for (uint32_t row = 1; row <= row_count(view->model, variable->key_enumeration); row++)
            ARENA_PUSH(&worker->scratch, *keys, (Ranked){row, row});
    }
    for (uint32_t i = 0; i < keys->count; i++) {
        uint32_t key = scope.members[0] = keys->items[i].item;
        if ((i && key == keys->items[i - 1].item) || (keyed.births && !view->is_alive[key]))
            continue;
        /* One that is both set and sensed is listed twice. */
        bool is_unsensed =
            keyed.births && !(i + 1 < keys->count && keys->items[i + 1].item == key) &&
            !same_value(view_stored_at(view, variable, owner, key), keyed_default(&keyed));
        KeyRate move = {owner, key, deem_evaluate_float(&scope, variable->rate.expr), is_unsensed};
        if (move.rate != 0) ARENA_PUSH(&worker->scratch, *moves, move);
    }
}

/* Only those have keys to move who have some, or sense some, or for whom rows begin to. */
static bool has_keys_to_move(const World *world, const Variable *variable, const Block *block) {
    const View *view = &world->state.view;
    if (!block->count || owns_page(&view->variables, block, variable)) return block->count;
    if (variable->key_type == DEEM_ENTITY && !block->has_agents) return false;
    BlockRate rate = {0};
    deem_find_block_rate(world, variable, block, &rate);
    return !rate.is_idle;
}

/* No key moves until every rate that may read it is worked out. */
void deem_apply_keyed_rate(Worker *worker, void *context, uint32_t unused) {
    (void)unused;
    const RateJob *job = context;
    const Variable *variable = job->variable;
    const View *view = &worker->world->state.view;
    KeyList keys = {0};
    KeyRates moves = {0};
    if (variable->is_shared) list_key_rates(worker, variable, 0, &keys, &moves);
    EACH (const Block, block, view->variables.blocks) {
        if (variable->is_shared || !has_keys_to_move(worker->world, variable, block)) continue;
        for (const Slot *owner = block->slots; owner < block->slots + BLOCK_ROWS; owner++) {
            if (view->is_alive[*owner]) list_key_rates(worker, variable, *owner, &keys, &moves);
            if (variable->rate_reads_others) continue;
            EACH (const KeyRate, move, moves) apply_rate_to_key(worker->world, job, move);
            moves.count = 0;
        }
    }
    EACH (const KeyRate, move, moves) apply_rate_to_key(worker->world, job, move);
}
