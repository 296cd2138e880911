#include "state/keyed_storage.h"

enum { FIRST_ROOM = 2, SCANNED_KEYS = 8 };

uint32_t deem_keyed_place(const Keyed *keyed, uint64_t order) {
    uint32_t low = 0;
    for (uint32_t high = keyed_count(keyed); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (key_order(keyed, keyed_entry(keyed, middle)->u) < order) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Value deem_keyed_get(const Keyed *keyed, uint32_t key) {
    uint32_t end = keyed_count(keyed);
    uint32_t at = 0;
    if (end > SCANNED_KEYS) {
        at = deem_keyed_place(keyed, key_order(keyed, key));
        end = MIN(end, at + 1);
    }
    for (; at < end; at++) {
        const Cell *entry = keyed_entry(keyed, at);
        if (entry->u == key) return entry_value(keyed, entry);
    }
    return keyed_default(keyed);
}

static bool make_room(const Keyed *keyed) {
    KeyedValues *old = *keyed_values(keyed);
    if (old && old->count < old->room) return true;
    if (!storage_make_room(keyed->storage, keyed->variable, keyed->owner)) return false;
    uint32_t room = old ? 2 * old->room : FIRST_ROOM;
    const Allocator *allocator = &keyed->storage->allocator;
    KeyedValues *larger = deem_allocate(allocator, keyed_block_size(keyed->variable, room));
    if (!larger) return false;
    if (old) {
        memcpy(larger, old, keyed_block_size(keyed->variable, old->count));
        deem_free(allocator, old, keyed_block_size(keyed->variable, old->room));
    }
    larger->room = room;
    *keyed_values(keyed) = larger;
    return true;
}

static void write_value(const Keyed *keyed, Cell *entry, Value stored) {
    if (keyed->variable->type == DEEM_ENTITY) note_held(keyed->storage, keyed->variable, stored.u);
    memcpy(entry + 1, stored.words, word_count_of(keyed->variable->type) * sizeof(Cell));
}

Cell *deem_keyed_entry_for(const Keyed *keyed, uint32_t key) {
    uint32_t at = deem_keyed_place(keyed, key_order(keyed, key));
    if (at < keyed_count(keyed) && keyed_entry(keyed, at)->u == key) return keyed_entry(keyed, at);
    if (!make_room(keyed)) return NULL;
    size_t size = keyed_entry_size(keyed->variable) * sizeof(Cell);
    Cell *entry = keyed_entry(keyed, at);
    memmove((char *)entry + size, entry, ((*keyed_values(keyed))->count++ - at) * size);
    memset(entry, 0, size);
    entry->u = key;
    if (keyed->births) note_held(keyed->storage, keyed->variable, key);
    write_value(keyed, entry, keyed_default(keyed));
    return entry;
}

static bool holds_nothing(const Keyed *keyed, Cell *entry) {
    return same_value(entry_value(keyed, entry), keyed_default(keyed)) &&
           (!keyed->variable->rate.expr || entry_remainder(entry)->f == 0);
}

void deem_keyed_put(const Keyed *keyed, Cell *entry, Value stored) {
    write_value(keyed, entry, stored);
    if (!holds_nothing(keyed, entry)) return;
    const Cell *last = keyed_entry(keyed, --(*keyed_values(keyed))->count);
    memmove(entry, entry + keyed_entry_size(keyed->variable),
            (size_t)(last - entry) * sizeof(Cell));
}

void deem_keyed_drop_despawned(const Keyed *keyed, const uint8_t *is_alive) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < keyed_count(keyed); i++) {
        Cell *entry = keyed_entry(keyed, i);
        if (keyed->variable->type == DEEM_ENTITY && !is_alive[entry[1].u]) entry[1].u = 0;
        if ((keyed->births && !is_alive[entry->u]) || holds_nothing(keyed, entry)) continue;
        memmove(keyed_entry(keyed, kept++), entry,
                keyed_entry_size(keyed->variable) * sizeof(Cell));
    }
    if (*keyed_values(keyed)) (*keyed_values(keyed))->count = kept;
}

void deem_keyed_clear(const VariableStorage *storage, const Variable *variable, Slot owner) {
    if (variable->is_shared && owner) return;
    const Keyed keyed = storage_keyed(storage, variable, NULL, owner);
    KeyedValues **values = keyed_values(&keyed);
    if (!*values) return;
    deem_free(&storage->allocator, *values, keyed_block_size(variable, (*values)->room));
    *values = NULL;
}
