/* Lists of entities in order of creation. One that leaves a long list leaves a hole, so that the
 * rest need not move. */
#include "world/entity/entities.h"

/* A list that is shorter has none, and a longer one up to this share of its length. */
enum { SHORTEST_WITH_HOLES = 1024, ITEMS_A_HOLE = 64 };

uint32_t deem_place_by_birth(const View *view, const Slots *list, Slot slot) {
    uint32_t low = 0;
    uint32_t high = list->count;
    const Slot last = high ? list->items[high - 1] : 0;
    if (last && view->births[last] < view->births[slot]) return high;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        uint32_t at = middle;
        while (at < high && !list->items[at]) at++;
        if (at < high && list->items[at] == slot) return at;
        if (at < high && view->births[list->items[at]] < view->births[slot]) {
            low = at + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Slots *list_of(State *state, uint32_t tag) {
    return tag == NO_INDEX ? &state->view.entities : &state->view.tagged[tag];
}

static uint32_t *holes_in(State *state, uint32_t tag) {
    return &state->hole_counts[MIN(tag, state->model->tags.count)];
}

void deem_close_holes(State *state, uint32_t tag) {
    Slots *list = list_of(state, tag);
    uint32_t kept = 0;
    EACH (const Slot, slot, *list) {
        list->items[kept] = *slot;
        kept += *slot != 0;
    }
    list->count = kept;
    *holes_in(state, tag) = 0;
}

void deem_enlist(State *state, uint32_t tag, Slot slot) {
    Slots *list = list_of(state, tag);
    const uint32_t at = deem_place_by_birth(&state->view, list, slot);
    /* One whose tag comes and goes finds the hole that it left. */
    if (at < list->count && !list->items[at]) {
        --*holes_in(state, tag);
    } else {
        memmove(list->items + at + 1, list->items + at, (list->count++ - at) * sizeof(Slot));
    }
    list->items[at] = slot;
}

void deem_unlist(State *state, uint32_t tag, Slot slot) {
    Slots *list = list_of(state, tag);
    const uint32_t at = deem_place_by_birth(&state->view, list, slot);
    if (at == list->count || list->items[at] != slot) return;
    if (list->count < SHORTEST_WITH_HOLES && !*holes_in(state, tag)) {
        memmove(list->items + at, list->items + at + 1, (--list->count - at) * sizeof(Slot));
        return;
    }
    list->items[at] = 0;
    if (++*holes_in(state, tag) > list->count / ITEMS_A_HOLE) deem_close_holes(state, tag);
}

void deem_drop_dead(const View *view, Slots *list) {
    uint32_t kept = 0;
    EACH (const Slot, slot, *list) {
        list->items[kept] = *slot;
        kept += view->is_alive[*slot];
    }
    list->count = kept;
}
