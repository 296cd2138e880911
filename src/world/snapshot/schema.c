#include "world/snapshot/schema.h"

#include "world/snapshot/saver.h"

char *deem_get_bytes(Reader *reader, uint32_t *length) {
    *length = get_below(reader, 4 * (uint64_t)(reader->end - reader->next));
    char *bytes = ARENA_RAW(reader->arena, char, (size_t)*length + 1);
    uint32_t word = 0;
    for (uint32_t i = 0; i < *length; i++, word >>= 8) {
        if (i % 4 == 0) word = get(reader);
        bytes[i] = (char)(word & 0xff);
    }
    bytes[*length] = '\0';
    return bytes;
}

const char *deem_get_text(Reader *reader) {
    uint32_t length;
    return deem_get_bytes(reader, &length);
}

static Names get_names(Reader *reader) {
    uint32_t count = get_count(reader);
    const char **names = ARENA_RAW(reader->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) names[i] = deem_get_text(reader);
    return (Names){names, count};
}

SavedType deem_get_type(Reader *reader) {
    SavedType type = {get(reader)};
    require(reader, deem_type_info(type.type), "a type is unknown");
    type.enumeration = get_below(reader, type.type == DEEM_ENUM ? reader->enumerations.count : 1);
    return type;
}

static const char *describe_reset(const Reader *reader, const deem_change *change) {
    const Model *model = reader->model;
    uint32_t variable = model_find(model, NAME_VARIABLE, deem_name_of(change->name));
    bool is_one = change->count == 1;
    if (!is_profile_variable(model, variable)) {
        return deem_arena_format(reader->arena, "%u %s of `%s` no longer %s, and took its default",
                                 change->count, is_one ? "value" : "values", change->name,
                                 is_one ? "fits" : "fit");
    }
    if (variable == model->world_profile) return "the world's profile is gone, so it has none";
    return deem_arena_format(reader->arena, "the profile of %u %s is gone, so %s none",
                             change->count, is_one ? "entity" : "entities",
                             is_one ? "it has" : "they have");
}

static const char *describe_values(Arena *arena, const deem_change *change, const char *fate) {
    bool is_one = change->count == 1;
    return deem_arena_format(arena, "%u %s of `%s` %s %s", change->count,
                             is_one ? "value" : "values", change->name, is_one ? "is" : "are",
                             fate);
}

static const char *describe(const Reader *reader, const deem_change *change) {
    Arena *arena = reader->arena;
    const char *plural = change->count == 1 ? "" : "s";
    switch (change->kind) {
    case DEEM_CHANGE_RESET: return describe_reset(reader, change);
    case DEEM_CHANGE_DROPPED:
        return describe_values(arena, change, "dropped, as the variable is gone");
    case DEEM_CHANGE_CLAMPED:
        return describe_values(arena, change, "clamped to its `min` or `max`");
    case DEEM_CHANGE_ROUNDED:
        return describe_values(arena, change, "rounded to fit its type or `step`");
    case DEEM_CHANGE_ROW_GONE:
        return describe_values(arena, change, "dropped with a row that is gone");
    case DEEM_CHANGE_DORMANT:
        return deem_arena_format(
            arena, "the agent type `%s` is gone, which leaves %u agent%s idle until it returns",
            change->name, change->count, plural);
    case DEEM_CHANGE_REVIVED:
        return deem_arena_format(arena, "the agent type `%s` is back, for %u agent%s", change->name,
                                 change->count, plural);
    default:
        return deem_arena_format(arena, "%s: `%s` %s", change->section, change->name,
                                 change->kind == DEEM_CHANGE_ADDED     ? "is new"
                                 : change->kind == DEEM_CHANGE_REMOVED ? "is gone"
                                                                       : "has changed");
    }
}

void deem_note_change(Reader *reader, deem_change_kind kind, PrintSection section, const char *name,
                      uint32_t count) {
    bool is_loss = count && kind != DEEM_CHANGE_REVIVED;
    deem_change change = {0,
                          kind,
                          is_loss ? DEEM_SEVERITY_WARNING : DEEM_SEVERITY_NOTE,
                          count,
                          deem_section_text(section),
                          name};
    change.message = describe(reader, &change);
    ARENA_PUSH(reader->arena, reader->changes, change);
}

static uint64_t definition_key(PrintSection section, const char *name) {
    return hash_add(deem_name_of(name), section);
}

/* Returns the keys of those that were edited. */
static Map compare_definitions(Reader *reader) {
    Map present = {0};
    Map edited = {0};
    uint32_t present_count = reader->prints.definitions.count;
    for (uint32_t i = 0; i < present_count; i++) {
        const DefinitionPrint *definition = &reader->prints.definitions.items[i];
        deem_map_put(reader->arena, &present, definition_key(definition->section, definition->name),
                     i);
    }
    uint8_t *was_saved = ARENA_NEW(reader->arena, uint8_t, present_count);
    for (uint32_t left = get_count(reader); left; left--) {
        PrintSection section = get_below(reader, SECTIONS_WITH_PRINTS);
        const char *name = deem_get_text(reader);
        uint64_t print = get_long(reader);
        uint32_t index = map_get(&present, definition_key(section, name));
        if (index != NO_INDEX) was_saved[index] = true;
        if (index != NO_INDEX && reader->prints.definitions.items[index].print == print) continue;
        deem_note_change(reader, index == NO_INDEX ? DEEM_CHANGE_REMOVED : DEEM_CHANGE_EDITED,
                         section, name, 0);
        deem_map_put(reader->arena, &edited, definition_key(section, name), 0);
    }
    for (uint32_t i = 0; i < present_count; i++) {
        const DefinitionPrint *definition = &reader->prints.definitions.items[i];
        if (!was_saved[i])
            deem_note_change(reader, DEEM_CHANGE_ADDED, definition->section, definition->name, 0);
    }
    reader->has_edits = reader->changes.count > 0;
    return edited;
}

SavedVariable deem_get_variable(Reader *reader) {
    SavedVariable saved = {deem_get_text(reader)};
    saved.type = deem_get_type(reader);
    saved.is_shared = get(reader);
    saved.has_remainder = get(reader);
    saved.step = get_double(reader);
    saved.index = model_find(reader->model, NAME_VARIABLE, deem_name_of(saved.name));
    return saved;
}

static void read_variables(Reader *reader) {
    uint32_t count = get_count(reader);
    SavedVariable *variables = ARENA_RAW(reader->arena, SavedVariable, count);
    for (uint32_t i = 0; i < count; i++) variables[i] = deem_get_variable(reader);
    reader->variables.items = variables;
    reader->variables.count = count;
}

static uint32_t find_by_path(const AgentType *type, const char *path, bool is_goal) {
    if (!strchr(path, '/')) return deem_ability_find(type, deem_name_of(path), is_goal);
    EACH (const Ability, ability, type->abilities) {
        if (ability->path && !strcmp(ability->path, path) && ability->option->is_goal == is_goal)
            return (uint32_t)(ability - type->abilities.items);
    }
    return deem_ability_find(type, deem_name_of(strrchr(path, '/') + 1), is_goal);
}

static SavedAbility read_ability(Reader *reader, const AgentType *type, const Map *edited) {
    SavedAbility saved = {deem_get_text(reader)};
    saved.is_goal = get(reader);
    uint64_t shape = get_long(reader);
    saved.index = type ? find_by_path(type, saved.name, saved.is_goal) : NO_INDEX;
    if (strchr(saved.name, '/')) saved.name = strrchr(saved.name, '/') + 1;
    const Option *option = saved.index == NO_INDEX ? NULL : option_at(type, saved.index);
    saved.parameters.count = get_below(reader, MAX_PARAMETERS + 1);
    SavedType *parameters = ARENA_RAW(reader->arena, SavedType, saved.parameters.count);
    saved.parameters.items = parameters;
    saved.takes_same = option && option->parameters.count == saved.parameters.count;
    for (uint32_t i = 0; i < saved.parameters.count; i++) {
        parameters[i] = deem_get_type(reader);
        saved.takes_same =
            saved.takes_same && option->parameters.items[i].type == parameters[i].type;
    }
    saved.has_same_shape = saved.takes_same && deem_shape_print(&reader->prints, option) == shape;
    saved.is_edited =
        map_get(edited, definition_key(saved.is_goal ? SECTION_OF_GOALS : SECTION_OF_ACTIONS,
                                       saved.name)) != NO_INDEX;
    return saved;
}

static SavedAgentType read_agent_type(Reader *reader, const Map *edited) {
    const Model *model = reader->model;
    SavedAgentType saved = {deem_get_text(reader)};
    saved.index = model_find(model, NAME_AGENT, deem_name_of(saved.name));
    const AgentType *type = saved.index == NO_INDEX ? NULL : &model->agents.items[saved.index];
    uint64_t print = get_long(reader);
    saved.is_edited = !type || print != reader->prints.agents[saved.index];
    saved.tags = get_names(reader);

    Names sensors = get_names(reader);
    uint32_t *places = ARENA_RAW(reader->arena, uint32_t, sensors.count);
    for (uint32_t i = 0; i < sensors.count; i++) {
        uint32_t sensor = model_find(model, NAME_SENSOR, deem_name_of(sensors.items[i]));
        places[i] = NO_INDEX;
        for (uint32_t at = 0; type && at < type->sensors.count; at++) {
            if (type->sensors.items[at] == sensor) places[i] = at;
        }
    }
    saved.sensors = (Indexes){places, sensors.count};

    saved.abilities.count = get_count(reader);
    SavedAbility *abilities = ARENA_RAW(reader->arena, SavedAbility, saved.abilities.count);
    for (uint32_t i = 0; i < saved.abilities.count; i++)
        abilities[i] = read_ability(reader, type, edited);
    saved.abilities.items = abilities;
    return saved;
}

void deem_read_schema(Reader *reader) {
    reader->prints = deem_fingerprints_make(reader->model, reader->arena);
    Map edited = compare_definitions(reader);
    uint32_t count = get_count(reader);
    Names *enumerations = ARENA_RAW(reader->arena, Names, count);
    for (uint32_t i = 0; i < count; i++) enumerations[i] = get_names(reader);
    reader->enumerations.items = enumerations;
    reader->enumerations.count = count;
    read_variables(reader);
    count = get_count(reader);
    SavedAgentType *types = ARENA_RAW(reader->arena, SavedAgentType, count);
    for (uint32_t i = 0; i < count; i++) types[i] = read_agent_type(reader, &edited);
    reader->types.items = types;
    reader->types.count = count;
    reader->texts = get_names(reader);
}

bool deem_survives_reload(const SavedAbility *saved, const AgentType *type, RunningAs role) {
    if (!saved->has_same_shape) return false;
    if (role == AS_DEFAULT_ACTION) return saved->index == type->default_ability;
    return role != AS_OPTION || type->abilities.items[saved->index].competes;
}

bool deem_has_place_for(const AgentType *type, uint32_t parent, uint32_t step, uint32_t ability) {
    if (parent == NO_INDEX) return true;
    const Ability *outer = &type->abilities.items[parent];
    if (step >= outer->option->steps.count) return false;
    const Step *caller = &outer->option->steps.items[step];
    if (caller->kind == STEP_RUN) return map_get(&type->tables->callees, caller->callee) == ability;
    for (uint32_t i = 0; caller->kind == STEP_OPTIONS && i < outer->selector->competitors.count;
         i++) {
        if (outer->selector->competitors.items[i].ability == ability) return true;
    }
    return false;
}

static void put_agent_type(Saver *saver, const AgentType *type) {
    const Model *model = saver->view->model;
    put_text(saver, type->label.text);
    put_long(saver, saver->prints.agents[type - model->agents.items]);
    put(saver, type->tags.count);
    EACH (const uint32_t, tag, type->tags) put_text(saver, model->tags.items[*tag].label.text);
    put(saver, type->sensors.count);
    EACH (const uint32_t, sensor, type->sensors)
        put_text(saver, model->sensors.items[*sensor].label.text);
    put(saver, type->abilities.count);
    EACH (const Ability, ability, type->abilities) {
        put_text(saver, ability->path ? ability->path : ability->option->label.text);
        put(saver, ability->option->is_goal);
        put_long(saver, deem_shape_print(&saver->prints, ability->option));
        put(saver, ability->option->parameters.count);
        EACH (const Parameter, parameter, ability->option->parameters) {
            put(saver, parameter->type);
            put(saver, parameter->type == DEEM_ENUM ? parameter->enumeration : 0);
        }
    }
}

void deem_put_schema(Saver *saver) {
    const Model *model = saver->view->model;
    put(saver, saver->prints.definitions.count);
    EACH (const DefinitionPrint, definition, saver->prints.definitions) {
        put(saver, definition->section);
        put_text(saver, definition->name);
        put_long(saver, definition->print);
    }
    put(saver, model->enumerations.count);
    EACH (const Enumeration, enumeration, model->enumerations) {
        put(saver, enumeration->values.count);
        EACH (const Label, value, enumeration->values) put_text(saver, value->text);
    }
    put(saver, model->variables.count - model->keyed_variables.count);
    EACH (const Variable, variable, model->variables) {
        if (variable->key_type) continue;
        put_text(saver, variable->label.text);
        put(saver, variable->type);
        put(saver, variable->type == DEEM_ENUM ? variable->enumeration : 0);
        put(saver, variable->is_shared);
        put(saver, variable->rate.expr != NO_EXPR);
        put_double(saver, variable->step);
    }
    put(saver, model->agents.count);
    EACH (const AgentType, type, model->agents) put_agent_type(saver, type);
    const Strings *strings = saver->view->strings;
    put(saver, strings->texts.count);
    for (uint32_t i = 0; i < strings->texts.count; i++) put_text(saver, string_text(strings, i));
}

Indexes deem_get_list(Reader *reader) {
    uint32_t count = get_count(reader);
    reader->next += count;
    return (Indexes){reader->next - count, count};
}

const SavedAgentType *deem_get_agent_type(Reader *reader) {
    uint32_t index = get(reader);
    require(reader, index == NO_INDEX || index < reader->types.count, "an agent type is unknown");
    return index == NO_INDEX ? NULL : &reader->types.items[index];
}
