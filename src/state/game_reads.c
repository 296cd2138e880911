/* The game's reads of variables, as they are or as a plan imagines them. */
#include "state/call.h"

static bool is_imagined(const PlannedState *planned, uint32_t variable) {
    if (!planned) return false;
    if (!planned->variables) return true;
    EACH (const uint32_t, listed, *planned->variables) {
        if (*listed == variable) return true;
    }
    return false;
}

Value deem_planned_stored(const View *view, const PlannedState *planned, uint32_t variable,
                          Slot owner, uint32_t key) {
    Value stored;
    if (is_imagined(planned, variable) &&
        planned->read(planned->context, variable, owner, key, &stored))
        return stored;
    return view_stored_at(view, &view->model->variables.items[variable], owner, key);
}

/* One owner's variable. */
typedef struct Holding {
    const Variable *variable;
    uint32_t index;
    Slot owner;
} Holding;

static ALWAYS_INLINE deem_status find_holding(const View *view, deem_entity entity, deem_name name,
                                              bool is_keyed, Holding *held) {
    uint32_t index = model_find(view->model, NAME_VARIABLE, name);
    if (index == NO_INDEX) return DEEM_ERROR_UNKNOWN_NAME;
    const Variable *variable = &view->model->variables.items[index];
    if ((variable->key_type != 0) != is_keyed) return DEEM_ERROR_KEYED;
    Slot owner = slot_of(view, entity);
    if (!owner && !(variable->is_shared && entity == DEEM_NONE)) return DEEM_ERROR_STALE;
    *held = (Holding){variable, index, variable->is_shared ? 0 : owner};
    return DEEM_OK;
}

deem_status deem_view_get(const View *view, const PlannedState *planned, deem_entity entity,
                          deem_name name, const deem_value *key, deem_value *value) {
    Holding held;
    if (!value) return DEEM_ERROR_ARGUMENT;
    deem_status status = find_holding(view, entity, name, key != NULL, &held);
    if (status != DEEM_OK) return status;
    const Variable *variable = held.variable;
    Value at = word_value(0);
    if (key)
        status = deem_value_import(view, variable->key_type, variable->key_enumeration, key, &at);
    if (status != DEEM_OK) return status;
    Value stored = deem_planned_stored(view, planned, held.index, held.owner, at.u);
    *value = deem_value_export(view, variable->type, variable->enumeration,
                               decode_stored(variable, stored));
    return DEEM_OK;
}

/* While keys are gathered, the game's array has them as they are stored, in `integer`. */
typedef struct KeyList {
    const View *view;
    const PlannedState *planned;
    Holding held;
    Keyed keyed;
    deem_value *keys;
    uint32_t capacity, count;
} KeyList;

static void add_key(KeyList *list, uint32_t key) {
    const Keyed *keyed = &list->keyed;
    if (keyed->births && is_gone(list->view, key)) return;
    Value stored =
        deem_planned_stored(list->view, list->planned, list->held.index, list->held.owner, key);
    if (same_value(stored, keyed_default(keyed))) return;
    uint32_t at = MIN(list->count, list->capacity);
    list->count++;
    for (; at && key_order(keyed, (uint32_t)list->keys[at - 1].integer) > key_order(keyed, key);
         at--) {
        if (at < list->capacity) list->keys[at].integer = list->keys[at - 1].integer;
    }
    if (at < list->capacity) list->keys[at].integer = (int32_t)key;
}

static bool has_entry(const Keyed *keyed, uint32_t key) {
    uint32_t at = deem_keyed_place(keyed, key_order(keyed, key));
    return at < keyed_count(keyed) && keyed_entry(keyed, at)->u == key;
}

static void add_imagined_keys(KeyList *list) {
    const PlannedState *planned = list->planned;
    uint32_t at = 0;
    for (uint32_t key;
         (key = planned->next_key(planned->context, list->held.index, list->held.owner, &at));) {
        if (!has_entry(&list->keyed, key)) add_key(list, key);
    }
}

deem_status deem_view_list_keys(const View *view, const PlannedState *planned, deem_entity entity,
                                deem_name name, deem_value *keys, uint32_t capacity,
                                uint32_t *count) {
    Holding held;
    if (!count || (capacity && !keys)) return DEEM_ERROR_ARGUMENT;
    deem_status status = find_holding(view, entity, name, true, &held);
    if (status != DEEM_OK) return status;
    const Variable *variable = held.variable;
    KeyList list = {view, planned, held, view_keyed(view, variable, held.owner), keys, capacity};
    for (uint32_t i = 0; i < keyed_count(&list.keyed); i++)
        add_key(&list, keyed_entry(&list.keyed, i)->u);
    if (is_imagined(planned, held.index)) add_imagined_keys(&list);
    for (uint32_t i = 0; i < MIN(list.count, capacity); i++) {
        keys[i] = deem_value_export(view, variable->key_type, variable->key_enumeration,
                                    int_value(keys[i].integer));
    }
    *count = list.count;
    return DEEM_OK;
}
