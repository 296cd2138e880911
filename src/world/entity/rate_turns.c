/* Has owners take turns with a `rate` that asks for ways. */
#include "world/entity/rates.h"

static uint64_t keys_of(const View *view, const Variable *variable, Slot owner) {
    if (!variable->key_type) return 1;
    if (variable->key_type != DEEM_ENTITY) return row_count(view->model, variable->key_enumeration);
    const Keyed keyed = view_keyed(view, variable, owner);
    const uint32_t sensors = memory_of(view, owner) ? type_of(view, owner)->sensors.count : 0;
    uint64_t sensed = 0;
    for (uint32_t i = 0; i < sensors; i++) {
        EACH (const Percept, percept, memory_of(view, owner)->senses[i].held)
            sensed += view->is_alive[percept->entity];
    }
    uint64_t set = 0;
    for (uint32_t i = 0; i < keyed_count(&keyed); i++) {
        const Cell *entry = keyed_entry(&keyed, i);
        set += view->is_alive[entry->u] &&
               !same_value(entry_value(&keyed, entry), keyed_default(&keyed));
    }
    return MAX(sensed, set);
}

/* Only agents are counted, as most rates leave scenery alone. */
uint32_t deem_rate_period(const World *world, const Variable *variable) {
    const View *view = &world->state.view;
    const uint32_t ways = has_walls(view) ? deem_count_ways(view->model, variable->rate.expr) : 0;
    if (!ways || variable->is_shared) return 1;
    uint64_t count = 0;
    EACH (const Slot, agent, world->state.agents) {
        if (view->is_alive[*agent]) count += keys_of(view, variable, *agent);
    }
    return (uint32_t)MIN(period_of_ways(count * ways, world->planning_budget), UINT32_MAX);
}
