/* Who thinks in a tick whose budget does not reach for all that are due. */
#include "base/order.h"
#include "state/domain.h"
#include "state/space.h"
#include "world/intent/intent.h"

/* Under a budget, an agent with news goes ahead of those that have waited up to this many ticks
 * longer. So news comes first, and yet nobody waits for ever. */
enum { HEAD_START_OF_NEWS = 256 };

/* What a domain counts for whose size shows only by collecting it. */
enum { USUAL_DOMAIN = 16 };

static Ranked urgency_of(const State *state, Slot slot) {
    uint64_t waited = (uint32_t)state->stats.ticks - state->thought_in[slot];
    if (state->think_flags[slot] & IS_WOKEN) waited += HEAD_START_OF_NEWS;
    return (Ranked){UINT64_MAX - waited, slot};
}

static uint64_t domain_size(const State *state, Slot agent, const Parameter *parameter) {
    const View *view = &state->view;
    uint64_t size = USUAL_DOMAIN;
    if (parameter->domain == DOMAIN_VALUES) size = parameter->values.count;
    if (parameter->domain == DOMAIN_RANGE)
        size = (uint64_t)MAX((int64_t)parameter->high - parameter->low + 1, 0);
    if (parameter->domain == DOMAIN_ASKER || parameter->domain == DOMAIN_GIVEN) size = 1;
    if (domain_is_sensed(parameter)) {
        const Indexes sensors = type_of(view, agent)->sensors;
        size = 0;
        for (uint32_t i = 0; i < sensors.count; i++) {
            if (parameter->sensor == NO_INDEX || parameter->sensor == sensors.items[i])
                size += memory_of(view, agent)->senses[i].held.count;
        }
    } else if (parameter->domain == DOMAIN_ENTITIES) {
        size = state->stats.entities;
        EACH (const uint32_t, tag, parameter->tags)
            size = MIN(size, view->tagged[*tag].count - state->hole_counts[*tag]);
    }
    return parameter->nearest ? MIN(size, parameter->nearest) : size;
}

/* Each option counts once for itself and once for each consideration, with each choice of
 * arguments. It stops at `most`. */
static uint64_t work_of(const State *state, Slot agent, const Selector *selector, uint64_t most) {
    const AgentType *type = type_of(&state->view, agent);
    uint64_t work = 0;
    for (uint32_t at = 0; at < selector->competitors.count && work < most; at++) {
        const Competitor *competitor = &selector->competitors.items[at];
        const Ability *ability = &type->abilities.items[competitor->ability];
        const Option *option = ability->option;
        uint64_t combinations = 1;
        for (uint32_t i = 0; i < option->parameters.count && !option->is_on_request; i++) {
            if (competitor->given[i] != NOT_GIVEN) continue;
            combinations *= domain_size(state, agent, &option->parameters.items[i]);
            combinations = MIN(combinations, MAX_COMBINATIONS);
        }
        const uint64_t inner = ability->selector && combinations
                                   ? work_of(state, agent, ability->selector, most - work)
                                   : 0;
        const uint64_t of_spans = has_walls(&state->view) ? ability->work_of_spans : 0;
        work += MAX(combinations * (ability->work_of_scoring + of_spans + inner), 1);
    }
    return MAX(MIN(work, most), 1);
}

bool deem_spend_on_thinking(World *world, Slot agent) {
    if (world->decision_budget && !world->decisions_left) return false;
    if (world->thinking_budget) {
        const State *state = &world->state;
        const uint64_t work = work_of(state, agent, &type_of(&state->view, agent)->tables->selector,
                                      world->thinking_budget);
        if (work > world->thinking_left) return false;
        world->thinking_left -= (uint32_t)work;
    }
    world->decisions_left--;
    return true;
}

void deem_hold_to_budget(World *world, Slots *due, uint32_t total, Arena *scratch) {
    State *state = &world->state;
    const uint32_t type_count = state->model->agents.count;
    Ranked *ranks = ARENA_RAW(scratch, Ranked, total);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type_count; i++) {
        EACH (const Slot, slot, due[i]) ranks[count++] = urgency_of(state, *slot);
    }
    uint64_t *is_served = ARENA_NEW(scratch, uint64_t, words_for(state->view.slot_count));
    /* The most urgent are put in order only as they are needed, as few may be. */
    uint32_t served = 0;
    for (uint32_t sorted = 0; served < total; served++) {
        if (served == sorted) {
            const uint32_t more =
                world->thinking_budget ? MAX(sorted, 256) : world->decision_budget + 1;
            const uint32_t wanted = MIN(total - sorted, MAX(more, 1));
            deem_select_lowest(ranks + sorted, total - sorted, wanted);
            if (world->thinking_budget || sorted + wanted > world->decision_budget)
                deem_sort_ranked(ranks + sorted, wanted);
            sorted += wanted;
        }
        if (!deem_spend_on_thinking(world, ranks[served].item)) break;
        bit_set(is_served, ranks[served].item);
        state->thought_in[ranks[served].item] = (uint32_t)state->stats.ticks;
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
