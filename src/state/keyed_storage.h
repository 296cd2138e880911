/* Where keyed variables live. Each owner has a short list of the keys that were written, in the
 * order in which loops visit them: rows as they are written, and entities by creation. */
#ifndef DEEM_STATE_KEYED_STORAGE_H
#define DEEM_STATE_KEYED_STORAGE_H

#include "state/variable_storage.h"

/* Each entry is a key, the words of a value and, if the variable has a `rate`, a remainder. */
typedef struct KeyedValues {
    uint32_t count, room;
    Cell cells[];
} KeyedValues;

/* One owner's keys of one variable. */
typedef struct Keyed {
    const VariableStorage *storage;
    const Variable *variable;
    const uint64_t *births; /* null for rows */
    Slot owner;
} Keyed;

/* A shared variable ignores `owner`. */
static inline Keyed storage_keyed(const VariableStorage *storage, const Variable *variable,
                                  const uint64_t *births, Slot owner) {
    return (Keyed){storage, variable, variable->key_type == DEEM_ENTITY ? births : NULL,
                   variable->is_shared ? 0 : owner};
}

/* It may be written only once the page has been given room. */
static inline KeyedValues **keyed_values(const Keyed *keyed) {
    const VariableStorage *storage = keyed->storage;
    return (KeyedValues **)block_page(block_of(storage, keyed->owner), keyed->variable) +
           storage->rows[keyed->owner] % BLOCK_ROWS;
}

static inline uint64_t key_order(const Keyed *keyed, uint32_t key) {
    return keyed->births ? keyed->births[key] : key;
}

static inline uint32_t keyed_entry_size(const Variable *variable) {
    return 1 + word_count_of(variable->type) + (variable->rate.expr != NO_EXPR);
}

static inline size_t keyed_block_size(const Variable *variable, size_t room) {
    return sizeof(KeyedValues) + room * keyed_entry_size(variable) * sizeof(Cell);
}

/* Entries may hold the default, for the sake of their remainders, and keys that were despawned. */
static inline uint32_t keyed_count(const Keyed *keyed) {
    return *keyed_values(keyed) ? (*keyed_values(keyed))->count : 0;
}

static inline Cell *keyed_entry(const Keyed *keyed, uint32_t index) {
    return (*keyed_values(keyed))->cells + (size_t)index * keyed_entry_size(keyed->variable);
}

static inline Value entry_value(const Keyed *keyed, const Cell *entry) {
    if (word_count_of(keyed->variable->type) == 1) return word_value(entry[1].u);
    return (Value){{entry[1].u, entry[2].u, entry[3].u}};
}

/* Only of a variable that has a `rate`. */
static inline Cell *entry_remainder(Cell *entry) {
    return entry + 2;
}

static inline Value keyed_default(const Keyed *keyed) {
    return storage_get(keyed->storage, keyed->variable, 0);
}

/* The index of the first entry whose key's order is at least this. */
uint32_t deem_keyed_place(const Keyed *keyed, uint64_t order);

/* As it is stored. */
Value deem_keyed_get(const Keyed *keyed, uint32_t key);

/* A key's entry, which is added with the default if need be. Null if there is no memory. It lasts
 * until an entry is next added or dropped. */
Cell *deem_keyed_entry_for(const Keyed *keyed, uint32_t key);

/* Drops the entry if that leaves nothing to hold. */
void deem_keyed_put(const Keyed *keyed, Cell *entry, Value stored);

/* Makes `none` of values that are not alive, and drops keys that are not. */
void deem_keyed_drop_despawned(const Keyed *keyed, const uint8_t *is_alive);

void deem_keyed_clear(const VariableStorage *storage, const Variable *variable, Slot owner);

#endif
