#include "host/text/variable_text.h"

#include "state/call.h"
#include "state/sets.h"

KeyValue deem_key_value(const Inspector *inspector, const Variable *variable, Slot owner,
                        uint32_t key) {
    const View *view = inspector_view(inspector);
    Value held = decode_stored(variable, view_stored_at(view, variable, owner, key));
    KeyValue found = {
        key, .value = deem_value_export(view, variable->type, variable->enumeration, held)};
    if (variable->key_type) {
        found.key =
            deem_value_export(view, variable->key_type, variable->key_enumeration, word_value(key));
    }
    return found;
}

static uint32_t index_of(const Inspector *inspector, const Variable *variable) {
    return (uint32_t)(variable - inspector_view(inspector)->model->variables.items);
}

KeyValues deem_key_values(const Inspector *inspector, const Variable *variable, Slot owner) {
    KeyValues values = {0};
    if (!variable->key_type) return values;
    const Scope scope = {inspector_view(inspector)};
    SetIterator cursor;
    deem_set_open_keys(&cursor, &scope, index_of(inspector, variable),
                       variable->is_shared ? 0 : owner);
    for (uint32_t key; (key = deem_set_next(&cursor));)
        ARENA_PUSH(inspector->arena, values, deem_key_value(inspector, variable, owner, key));
    return values;
}

const char *deem_key_text(const Inspector *inspector, const char *variable, const deem_value *key) {
    if (!key->type) return variable;
    return deem_arena_format(inspector->arena, "%s(%s)", variable, deem_value_text(inspector, key));
}

static bool parse_key(Inspector *inspector, const Variable *variable, const char *text,
                      deem_value *key) {
    const char *name = variable->label.text;
    if (!variable->key_type)
        return !text || deem_inspector_fail(inspector, "`%s` has no keys", name);
    if (!text) {
        return deem_inspector_fail(inspector,
                                   "`%s` has a value for each key, so name one: `%s(%s)`", name,
                                   name, variable->key_type == DEEM_ENUM ? "ROW" : "ENTITY");
    }
    return deem_value_parse(inspector, text, variable->key_type, variable->key_enumeration, key);
}

bool deem_variable_set(Inspector *inspector, const Variable *variable, deem_entity owner,
                       const char *key, const char *value, deem_value *held) {
    deem_value at, given;
    if (!parse_key(inspector, variable, key, &at) ||
        !deem_setting_parse(inspector, value, variable, &given))
        return false;
    deem_world *world = inspector->world;
    deem_name name = variable->label.name;
    deem_status status = key ? deem_world_set_keyed(world, owner, name, &at, &given)
                             : deem_world_set(world, owner, name, &given);
    if (status == DEEM_OK) {
        status = key ? deem_world_get_keyed(world, owner, name, &at, held)
                     : deem_world_get(world, owner, name, held);
    }
    return deem_inspector_check(inspector, status);
}
