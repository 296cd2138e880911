/* An entity's variables, or the shared ones. */
#include "host/text/variable_text.h"
#include "studio/scene.h"
#include "studio/wire.h"
#include "world/sense/percepts.h"

/* The page asks for these several times a second. */
enum { MOST_LISTED = 200 };

/* None for a table that is too long to choose from. */
static Texts names_of(const Inspector *inspector, deem_type type, uint32_t enumeration) {
    if (type != DEEM_ENUM) return (Texts){0};
    const Enumeration *listed = &inspector->model->enumerations.items[enumeration];
    if (listed->is_of_table && listed->values.count > MOST_LISTED) return (Texts){0};
    return NAMES_IN(inspector->arena, listed->values);
}

/* Null unless it has keys. */
static const char *wire_keys(const Inspector *inspector, const Variable *variable, Slot owner) {
    if (!variable->key_type) return NULL;
    Arena *arena = inspector->arena;
    KeyValues values = deem_key_values(inspector, variable, owner);
    Texts set = {0};
    for (uint32_t i = 0; i < MIN(values.count, MOST_LISTED); i++) {
        const KeyValue *held = &values.items[i];
        ARENA_PUSH(arena, set,
                   OBJECT(arena,
                          {"key", deem_quoted(arena, deem_value_text(inspector, &held->key))},
                          {"value", deem_quoted(arena, deem_value_text(inspector, &held->value))}));
    }
    Texts rows = names_of(inspector, variable->key_type, variable->key_enumeration);
    return OBJECT(arena, {"per", deem_wire_per(arena, inspector->model, variable)},
                  {"rows", deem_wire_texts(arena, rows)}, {"set", deem_array(arena, set)},
                  {"omitted", deem_numeral(arena, values.count - set.count)});
}

static const char *wire_variable(const Inspector *inspector, const Variable *variable,
                                 deem_entity owner) {
    Arena *arena = inspector->arena;
    Slot slot = slot_of(inspector_view(inspector), owner);
    deem_value value = deem_key_value(inspector, variable, slot, 0).value;
    Texts values = names_of(inspector, variable->type, variable->enumeration);
    return OBJECT(arena, {"name", deem_quoted(arena, variable->label.text)},
                  {"doc", deem_quoted(arena, variable->label.doc)},
                  {"type", deem_quoted(arena, deem_type_text(variable->type))},
                  {"value", deem_quoted(arena, deem_value_text(inspector, &value))},
                  {"min", deem_wire_double(arena, variable->min)},
                  {"max", deem_wire_double(arena, variable->max)},
                  {"values", deem_wire_texts(arena, values)},
                  {"keys", wire_keys(inspector, variable, slot)});
}

static const char *wire_sensors(const Inspector *inspector, Slot slot) {
    const View *view = inspector_view(inspector);
    Texts sensors = {0};
    const AgentType *type =
        slot && type_index_of(view, slot) != NO_INDEX ? type_of(view, slot) : NULL;
    for (uint32_t i = 0; type && i < type->own_sensor_count; i++) {
        Sensor varied;
        const Sensor *sensor = sensor_for(view, slot, type->sensors.items[i], &varied);
        ARENA_PUSH(inspector->arena, sensors,
                   deem_wire_sensor(inspector->arena, sensor, inspector->model->is_z_up));
    }
    return deem_array(inspector->arena, sensors);
}

bool deem_serve_entity(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    const Inspector *inspector = &studio->inspector;
    deem_entity entity = DEEM_NONE;
    if (!deem_request_entity(request, &entity) || !deem_require_owner(studio, request, entity)) {
        return false;
    }
    Texts variables = {0};
    EACH (const Variable, variable, inspector->model->variables) {
        if (variable->is_shared != !entity) continue;
        ARENA_PUSH(arena, variables, wire_variable(inspector, variable, entity));
    }
    const View *view = inspector_view(inspector);
    Slot slot = slot_of(view, entity);
    Kind kind = slot ? deem_kind_of(arena, view, slot) : (Kind){0};
    return deem_reply_json(
        request,
        OBJECT(
            arena, {"id", deem_wire_id(arena, entity)},
            {"label", deem_quoted(arena, entity ? deem_entity_text(inspector, entity) : "shared")},
            {"type", deem_wire_text(arena, kind.type)}, {"tags", deem_wire_texts(arena, kind.tags)},
            {"profile", deem_wire_profile(inspector, entity)},
            {"sensors", wire_sensors(inspector, slot)},
            {"variables", deem_array(arena, variables)}));
}
