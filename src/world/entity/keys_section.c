/* Keyed variables in a snapshot. Values carry over by the names of the variable and of the row. */
#include "world/entity/entities.h"
#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

/* In place of a first key: so many owners have no entries. */
#define SKIPS_OWNERS 0x80000000u

static void put_type(Saver *saver, deem_type type, uint32_t enumeration) {
    put(saver, type);
    put(saver, type == DEEM_ENUM ? enumeration : 0);
}

static bool is_saved(const View *view, const Keyed *keyed, const Cell *entry) {
    return (!keyed->births || view->is_alive[entry->u]) &&
           (keyed->variable->type != DEEM_ENTITY || !is_gone(view, entry[1].u));
}

static bool has_saved_entry(const View *view, const Keyed *keyed) {
    for (uint32_t i = 0; i < keyed_count(keyed); i++) {
        if (is_saved(view, keyed, keyed_entry(keyed, i))) return true;
    }
    return false;
}

/* Each entry is a key, a value and a remainder. The key 0 ends them. */
static void put_entries(Saver *saver, const Keyed *keyed) {
    const Variable *variable = keyed->variable;
    for (uint32_t i = 0; i < keyed_count(keyed); i++) {
        Cell *entry = keyed_entry(keyed, i);
        Value value = entry_value(keyed, entry);
        if (!is_saved(saver->view, keyed, entry)) continue;
        put_value(saver, variable->key_type, word_value(entry->u));
        put_value(saver, variable->type, value);
        if (variable->rate.expr) put(saver, entry_remainder(entry)->u);
    }
    put(saver, 0);
}

static void put_owners(Saver *saver, const Variable *variable, Slots owners) {
    uint32_t skipped = 0;
    EACH (const Slot, owner, owners) {
        if (!*owner && !variable->is_shared) continue;
        Keyed keyed = view_keyed(saver->view, variable, *owner);
        if (saver->arena && !variable->is_shared && !has_saved_entry(saver->view, &keyed)) {
            skipped++;
            continue;
        }
        if (skipped) put(saver, SKIPS_OWNERS | skipped);
        skipped = 0;
        put_entries(saver, &keyed);
    }
    if (skipped) put(saver, SKIPS_OWNERS | skipped);
}

static void save_keys(Saver *saver) {
    const View *view = saver->view;
    Slot nobody = 0;
    EACH (const uint32_t, index, view->model->keyed_variables) {
        const Variable *variable = &view->model->variables.items[*index];
        if (variable->is_shared && saver->references) continue;
        if (saver->arena) {
            put_text(saver, variable->label.text);
            put_type(saver, variable->type, variable->enumeration);
            put(saver, variable->is_shared);
            put(saver, variable->rate.expr != NO_EXPR);
            put_double(saver, variable->step);
            put_type(saver, variable->key_type, variable->key_enumeration);
        }
        put_owners(saver, variable, variable->is_shared ? (Slots){&nobody, 1} : saver->slots);
    }
}

typedef struct SavedKeys {
    SavedVariable saved;
    SavedType key_type;
    const Variable *variable; /* null if the values have nowhere to go */
    ValueFates fates;
} SavedKeys;

static void restore_entry(Restorer *restorer, SavedKeys *keys, Slots owners, Value key, Value value,
                          Cell remainder) {
    const View *view = &restorer->state->view;
    const Variable *variable = keys->variable;
    bool has_key =
        variable && deem_restore_value(restorer, keys->key_type, variable->key_enumeration, &key);
    if (variable && variable->key_type == DEEM_ENTITY && !(has_key && view->is_alive[key.u]))
        return;
    deem_change_kind fate = keys->saved.index == NO_INDEX ? DEEM_CHANGE_DROPPED
                            : !variable                   ? DEEM_CHANGE_RESET
                                                          : DEEM_CHANGE_ROW_GONE;
    has_key = has_key && key.u;
    if (has_key) fate = deem_restore_stored(restorer, &keys->saved, variable, &value);
    keys->fates.counts[fate]++;
    if (!has_key || fate == DEEM_CHANGE_RESET) return;
    bool keeps_remainder = variable->rate.expr && keys->saved.type.type == variable->type &&
                           keys->saved.step == variable->step && isfinite(remainder.f);
    EACH (const Slot, owner, owners) {
        Keyed keyed = view_keyed(view, variable, *owner);
        Cell *entry = deem_keyed_entry_for(&keyed, key.u);
        check_memory(restorer, entry);
        if (keeps_remainder) *entry_remainder(entry) = remainder;
        deem_keyed_put(&keyed, entry, value);
    }
}

static void restore_entries(Restorer *restorer, SavedKeys *keys, Slots owners) {
    Reader *reader = &restorer->reader;
    for (uint32_t key; (key = get(reader)) != 0;) {
        Value value = get_value(reader, keys->saved.type.type);
        Cell remainder = {.u = keys->saved.has_remainder ? get(reader) : 0};
        restore_entry(restorer, keys, owners, word_value(key), value, remainder);
    }
}

static void restore_owners(Restorer *restorer, SavedKeys *keys) {
    Reader *reader = &restorer->reader;
    for (uint32_t at = 0; at < restorer->slots.count;) {
        if (reader->next == reader->end || *reader->next < SKIPS_OWNERS) {
            restore_entries(restorer, keys, (Slots){&restorer->slots.items[at++], 1});
            continue;
        }
        const uint32_t skipped = get(reader) - SKIPS_OWNERS;
        require(reader, skipped <= restorer->slots.count - at, "it has keys for too many entities");
        at += skipped;
    }
}

static void restore_variable(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    SavedKeys keys = {deem_get_variable(reader)};
    keys.key_type = deem_get_type(reader);
    require(reader, keys.key_type.type == DEEM_ENUM || keys.key_type.type == DEEM_ENTITY,
            "a key is of no known type");
    const Variable *variable =
        keys.saved.index == NO_INDEX ? NULL : &reader->model->variables.items[keys.saved.index];
    /* What was shared goes to everyone. Of what was everyone's own, no one value can be shared. */
    if (variable && variable->key_type == keys.key_type.type &&
        (keys.saved.is_shared || !variable->is_shared))
        keys.variable = variable;
    Slot nobody = 0;
    if (keys.saved.is_shared) {
        restore_entries(restorer, &keys,
                        variable && variable->is_shared ? (Slots){&nobody, 1} : restorer->slots);
    } else {
        restore_owners(restorer, &keys);
    }
    deem_note_fates(reader, &keys.saved, &keys.fates);
}

static void restore_keys(Restorer *restorer) {
    while (restorer->reader.next < restorer->reader.end) restore_variable(restorer);
}

const SectionCode deem_keys_section = {"KEYS", .save = save_keys, .restore = restore_keys};
