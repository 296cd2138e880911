/* Writes that have been worked out, but not yet stored. */
#include "base/hash.h"
#include "state/evaluate.h"

enum { SCANNED_WRITES = 32 };

static bool is_write_to(const Write *write, uint32_t variable, Slot owner, uint32_t key) {
    return write->variable == variable && write->owner == owner && write->key == key;
}

/* Writes whose hashes collide take the keys that follow. */
static uint64_t index_key(const Draft *draft, uint32_t variable, Slot owner, uint32_t key) {
    uint64_t hash = hash_add((uint64_t)variable << 32 | owner, key);
    for (uint32_t at; (at = map_get(&draft->index, hash)) != NO_INDEX; hash++) {
        if (is_write_to(&draft->items[at], variable, owner, key)) break;
    }
    return hash;
}

Write *deem_draft_find(const Draft *draft, uint32_t variable, Slot owner, uint32_t key) {
    for (uint32_t i = 0; i < MIN(draft->count, SCANNED_WRITES); i++) {
        if (is_write_to(&draft->items[i], variable, owner, key)) return &draft->items[i];
    }
    if (draft->count <= SCANNED_WRITES) return NULL;
    uint32_t at = map_get(&draft->index, index_key(draft, variable, owner, key));
    return at == NO_INDEX ? NULL : &draft->items[at];
}

bool deem_draft_write(Draft *draft, Write write) {
    Write *earlier = deem_draft_find(draft, write.variable, write.owner, write.key);
    if (!earlier) return deem_draft_append(draft, write);
    const Overwritten old = {(uint32_t)(earlier - draft->items), earlier->stored};
    if (draft->keeps_history && !ARRAY_PUSH(draft->allocator, draft->history, old)) {
        draft->lacks_memory = true;
        return false;
    }
    *earlier = write;
    return true;
}

bool deem_draft_append(Draft *draft, Write write) {
    bool is_indexed = draft->count >= SCANNED_WRITES;
    if ((is_indexed &&
         !(deem_map_reserve(draft->allocator, &draft->index, draft->index.count + 1) &&
           deem_map_reserve(draft->allocator, &draft->variables, draft->variables.count + 1))) ||
        !ARRAY_PUSH(draft->allocator, *draft, write)) {
        draft->lacks_memory = true;
        return false;
    }
    if (!is_indexed) return true;
    deem_map_set(&draft->index, index_key(draft, write.variable, write.owner, write.key),
                 draft->count - 1);
    deem_map_set(&draft->variables, write.variable, 0);
    return true;
}

bool deem_draft_has_variable(const Draft *draft, uint32_t variable) {
    if (!draft) return false;
    for (uint32_t i = 0; i < MIN(draft->count, SCANNED_WRITES); i++) {
        if (draft->items[i].variable == variable) return true;
    }
    return draft->count > SCANNED_WRITES && map_get(&draft->variables, variable) != NO_INDEX;
}

void deem_draft_rewind(Draft *draft, uint32_t count, uint32_t history_count) {
    for (uint32_t at = draft->history.count; at-- > history_count;)
        draft->items[draft->history.items[at].write].stored = draft->history.items[at].stored;
    draft->history.count = history_count;
    for (uint32_t at = draft->count; at-- > MAX(count, SCANNED_WRITES);) {
        const Write *write = &draft->items[at];
        deem_map_remove(&draft->index, index_key(draft, write->variable, write->owner, write->key));
    }
    draft->count = count;
}

void deem_draft_clear(Draft *draft) {
    if (draft->index.count) {
        deem_map_clear(&draft->index);
        deem_map_clear(&draft->variables);
    }
    draft->count = 0;
    draft->lacks_memory = false;
}

void deem_draft_free(Draft *draft) {
    ARRAY_FREE(draft->allocator, *draft);
    ARRAY_FREE(draft->allocator, draft->passed);
    ARRAY_FREE(draft->allocator, draft->history);
    deem_map_free(draft->allocator, &draft->index);
    deem_map_free(draft->allocator, &draft->variables);
}
