#include "model/fingerprint.h"

#include "base/bits.h"
#include "base/hash.h"

static uint64_t add_words(uint64_t hash, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) hash = hash_add(hash, words[i]);
    return hash;
}

#define ADD(hash, ...)                               \
    add_words(hash, (const uint64_t[]){__VA_ARGS__}, \
              sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static uint64_t number(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return isnan(x) ? UINT64_MAX : bits;
}

static uint64_t value_print(const Model *model, deem_type type, uint32_t enumeration, Value value) {
    if (type == DEEM_STRING) return deem_name_of(model->strings.items[value.u]);
    if (type == DEEM_ENUM) return model->enumerations.items[enumeration].values.items[value.u].name;
    return ADD(0, value.words[0], value.words[1], value.words[2]);
}

static uint64_t tag_print(const Model *model, uint32_t tag) {
    return ADD(deem_name_of(model->tags.items[tag].label.text),
               model->tags.items[tag].pattern != NULL);
}

static uint64_t curve_print(const Curve *curve) {
    uint64_t hash = ADD(curve->shape, number(curve->slope), number(curve->exponent),
                        number(curve->x_shift), number(curve->y_shift));
    EACH (const CurveKey, key, curve->keys) {
        hash = ADD(hash, number(key->time), number(key->value), number(key->in_slope),
                   number(key->out_slope), number(key->in_weight), number(key->out_weight));
    }
    return hash;
}

/* Of the table alone, so that what names it outlasts a change to its rows. */
static uint64_t table_name(const Model *model, uint32_t enumeration) {
    return model->tables.items[model->enumerations.items[enumeration].table].label.name;
}

static uint64_t subject_print(const Model *model, const Node *node) {
    switch (subject_of_operation(node->op)) {
    case SUBJECT_RECODING: return 0;
    case SUBJECT_ENTITY: return model->entity_names.items[node->subject].name;
    case SUBJECT_VARIABLE: return model->variables.items[node->subject].label.name;
    case SUBJECT_TAG: return tag_print(model, node->subject);
    case SUBJECT_SENSOR: return model->sensors.items[node->subject].label.name;
    case SUBJECT_MAP: return model->maps.items[node->subject].label.name;
    case SUBJECT_OPTION: return model->options.items[node->subject].label.name;
    case SUBJECT_METHOD: return model->methods.items[node->subject].label.name;
    case SUBJECT_TABLE: return model->tables.items[node->subject].label.name;
    case SUBJECT_COLUMN: return model->columns.items[node->subject].declared.label.name;
    case SUBJECT_CURVE: return curve_print(model->called_curves.items[node->subject]);
    default: return node->subject;
    }
}

static void print_nodes(const Fingerprints *prints) {
    const Model *model = prints->model;
    uint64_t *nodes = prints->nodes;
    for (uint32_t i = 1; i < model->nodes.count; i++) {
        const Node *node = model_node(model, i);
        const Expr *operands = node->operands;
        nodes[i] = node->op == OP_CONSTANT
                       ? ADD(0, node->type,
                             value_print(model, node->type, node->enumeration, node->constant))
                       : ADD(node->op, node->type, subject_print(model, node), nodes[operands[0]],
                             nodes[operands[1]], nodes[operands[2]]);
    }
}

static uint64_t add_exprs(const Fingerprints *prints, uint64_t hash, Indexes exprs) {
    EACH (const Expr, expr, exprs) hash = hash_add(hash, prints->nodes[*expr]);
    return hash_add(hash, exprs.count);
}

static uint64_t add_tags(const Model *model, uint64_t hash, Indexes tags) {
    EACH (const uint32_t, tag, tags) hash = hash_add(hash, tag_print(model, *tag));
    return hash_add(hash, tags.count);
}

static uint64_t add_conditions(const Fingerprints *prints, uint64_t hash, Conditions conditions) {
    EACH (const Formula, condition, conditions)
        hash = hash_add(hash, prints->nodes[condition->expr]);
    return hash_add(hash, conditions.count);
}

/* The name of a table's entry, or 0 if it is left out. */
#define NAME_AT(table, index) ((index) == NO_INDEX ? 0 : (table).items[index].label.name)

static uint64_t add_effects(const Fingerprints *prints, uint64_t hash, Effects effects) {
    EACH (const Effect, effect, effects) {
        hash = ADD(hash, NAME_AT(prints->model->variables, effect->variable), effect->assignment,
                   prints->nodes[effect->owner], prints->nodes[effect->value]);
        if (effect->key || is_conditional(effect))
            hash = ADD(hash, prints->nodes[effect->key], prints->nodes[effect->set],
                       prints->nodes[effect->filter]);
    }
    return hash_add(hash, effects.count);
}

static uint64_t profile_name(const Model *model, uint32_t profile) {
    return profile ? model->profiles.items[profile - 1].label.name : 0;
}

static uint64_t add_sensor_names(const Model *model, uint64_t hash, Indexes sensors) {
    EACH (const uint32_t, sensor, sensors) hash = hash_add(hash, NAME_AT(model->sensors, *sensor));
    return hash_add(hash, sensors.count);
}

static uint64_t add_spawns(const Fingerprints *prints, uint64_t hash, Spawns spawns) {
    const Model *model = prints->model;
    EACH (const Spawn, spawn, spawns) {
        hash = ADD(hash, spawn->name == NO_INDEX ? 0 : model->entity_names.items[spawn->name].name,
                   NAME_AT(model->agents, spawn->agent), prints->nodes[spawn->position],
                   prints->nodes[spawn->count], prints->nodes[spawn->spread],
                   profile_name(model, spawn->profile));
        if (spawn->says_profile && !spawn->profile) hash = hash_add(hash, deem_name_of("none"));
        hash = add_effects(prints, add_tags(model, hash, spawn->tags), spawn->state);
        hash = add_effects(prints, hash, (Effects){&spawn->into, spawn->into.variable != NO_INDEX});
    }
    return hash_add(hash, spawns.count);
}

static uint64_t handler_print(const Handler *handler) {
    uint64_t hash = ADD(handler->label.name, handler->is_bound, handler->state_size,
                        handler->start || handler->update);
    EACH (const deem_type, type, handler->params) hash = hash_add(hash, *type);
    return hash;
}

static uint64_t add_parameter(const Fingerprints *prints, uint64_t hash,
                              const Parameter *parameter) {
    if (!parameter) return hash;
    const Model *model = prints->model;
    hash = ADD(hash, parameter->label.name, parameter->type, parameter->domain, parameter->nearest,
               parameter->claims);
    if (parameter->capacity) hash = hash_add(hash, prints->nodes[parameter->capacity]);
    if (parameter->is_whole_table) return hash_add(hash, table_name(model, parameter->enumeration));
    switch (parameter->domain) {
    case DOMAIN_VALUES: return add_exprs(prints, hash, parameter->values);
    case DOMAIN_SET: return hash_add(hash, prints->nodes[parameter->set]);
    case DOMAIN_RANGE: return ADD(hash, (uint32_t)parameter->low, (uint32_t)parameter->high);
    case DOMAIN_WANTED: return ADD(hash, NAME_AT(model->variables, parameter->wanted));
    case DOMAIN_ENTITIES:
        return ADD(add_tags(model, hash, parameter->tags),
                   NAME_AT(model->sensors, parameter->sensor), parameter->is_sensed);
    default:
        return ADD(hash, prints->nodes[parameter->around], prints->nodes[parameter->radius],
                   prints->nodes[parameter->spacing]);
    }
}

static uint64_t add_role(const Fingerprints *prints, uint64_t hash, const SquadRole *role) {
    hash = ADD(hash, role->label.name, NAME_AT(prints->model->options, role->order),
               prints->nodes[role->prefer], role->count, role->most, role->supports,
               prints->nodes[role->timeout], prints->nodes[role->patience]);
    hash = add_tags(prints->model, add_exprs(prints, hash, role->arguments), role->tags);
    return add_conditions(prints, hash, role->where);
}

static uint64_t add_channels(const Model *model, uint64_t hash, Channels channels) {
    uint64_t names = 0;
    for (; channels; channels &= channels - 1)
        names += scramble(model->channels.items[lowest_bit(channels)].name);
    return hash_add(hash, names);
}

static uint64_t add_nesting(const Fingerprints *prints, uint64_t hash, const Step *step) {
    switch (step->kind) {
    case STEP_RUN: return hash_add(hash, NAME_AT(prints->model->options, step->callee));
    case STEP_BECOME: return hash_add(hash, NAME_AT(prints->model->agents, step->callee));
    case STEP_REPEAT: return ADD(hash, prints->nodes[step->set], prints->nodes[step->filter]);
    case STEP_LOCKED:
        return step->yields_to == NEVER_YIELDS ? hash : hash_add(hash, (uint64_t)step->yields_to);
    default: return step->follows ? hash_add(hash, 1) : hash;
    }
}

uint64_t deem_shape_print(const Fingerprints *prints, const Option *option) {
    const Model *model = prints->model;
    uint64_t hash = ADD(option->is_on_request, option->parameters.count, option->steps.count);
    EACH (const Parameter, parameter, option->parameters)
        hash = add_parameter(prints, hash, parameter);
    if (option->has_lookahead || option->is_once)
        hash = ADD(hash, option->has_lookahead, option->is_once);
    if (option->channels != MAIN_CHANNEL) hash = add_channels(model, hash, option->channels);
    if (option->request) {
        hash =
            ADD(hash, NAME_AT(model->options, option->request->action),
                prints->nodes[option->request->timeout], prints->nodes[option->request->patience]);
    }
    EACH (const Step, step, option->steps) {
        hash = ADD(hash, step->kind, step->end, prints->nodes[step->subject],
                   prints->nodes[step->amount], prints->nodes[step->speed], step->signal.name);
        hash = add_exprs(prints,
                         add_spawns(prints, add_effects(prints, hash, step->effects), step->spawns),
                         step->arguments);
        EACH (const SquadRole, role, step->roles) hash = add_role(prints, hash, role);
        if (step->conditions.count || step->kind == STEP_CHECK)
            hash = add_conditions(prints, hash, step->conditions);
        hash = add_nesting(prints, hash, step);
        if (step->kind == STEP_CALL)
            hash = hash_add(hash, handler_print(&model->handlers.items[step->handler]));
    }
    return hash;
}

static uint64_t consideration_print(const Fingerprints *prints,
                                    const Consideration *consideration) {
    uint64_t hash =
        ADD(prints->nodes[consideration->input.expr], curve_print(consideration->curve));
    return consideration->has_bookends
               ? ADD(hash, number(consideration->low), number(consideration->high))
               : hash;
}

static uint64_t add_learning(const Model *model, uint64_t hash, const Learning *learning) {
    if (!learning) return hash;
    return ADD(add_sensor_names(model, hash, learning->sensors), number(learning->on_failure),
               number(learning->on_success), number(learning->min), number(learning->max),
               number(learning->half_life), learning->is_by_type, learning->is_per_target,
               number(learning->trust));
}

static uint64_t option_print(const Fingerprints *prints, const Option *option) {
    uint64_t hash =
        ADD(deem_shape_print(prints, option), option->label.name,
            prints->nodes[option->priority.expr], prints->nodes[option->cooldown.expr],
            prints->nodes[option->cost.expr], (uint32_t)option->tier, number(option->inertia),
            option->rescores, number(option->retry_after), option->use, option->is_of_object);
    hash = add_learning(prints->model, add_tags(prints->model, hash, option->offered_to),
                        option->learning);
    hash = add_parameter(prints, hash, option->pass_on);
    if (option->resume || option->replan_every || option->replans_each_step)
        hash = ADD(hash, number(option->resume), number(option->replan_every),
                   option->replans_each_step);
    EACH (const GroupEntry, entry, option->options) {
        hash = ADD(hash, option->select, option->top_n,
                   entry->overridden ? option_print(prints, entry->overridden)
                                     : NAME_AT(prints->model->options, entry->definition));
    }
    if (option->cooldown_per) hash = hash_add(hash, option->cooldown_per);
    hash = add_conditions(
        prints,
        add_conditions(prints, add_conditions(prints, hash, option->requires), option->whiles),
        option->conditions);
    hash = add_effects(
        prints, add_effects(prints, add_effects(prints, hash, option->effects), option->expects),
        option->finally);
    EACH (const uint32_t, index, option->considerations) {
        hash = hash_add(hash,
                        consideration_print(prints, &prints->model->considerations.items[*index]));
    }
    return hash;
}

static uint64_t variable_print(const Fingerprints *prints, const Variable *variable) {
    const Model *model = prints->model;
    uint64_t hash =
        ADD(variable->type,
            value_print(model, variable->type, variable->enumeration, variable->initial),
            prints->nodes[variable->initial_entity], number(variable->min), number(variable->max),
            number(variable->step), prints->nodes[variable->rate.expr], variable->is_shared,
            variable->pattern ? deem_name_of(deem_pattern_source(variable->pattern)) : 0);
    if (variable->wakes || variable->key_type)
        hash = ADD(hash, variable->wakes, variable->key_type);
    if (variable->key_type == DEEM_ENUM)
        hash = hash_add(hash, table_name(model, variable->key_enumeration));
    if (variable->type != DEEM_ENUM) return hash;
    if (is_row_type(model, variable->type, variable->enumeration))
        return hash_add(hash, table_name(model, variable->enumeration));
    EACH (const Label, value, model->enumerations.items[variable->enumeration].values)
        hash = hash_add(hash, value->name);
    return hash;
}

static uint64_t add_column(const Fingerprints *prints, uint64_t hash, const TableColumn *column,
                           uint32_t rows) {
    const Model *model = prints->model;
    const Variable *declared = &column->declared;
    hash = ADD(hash, declared->label.name, variable_print(prints, declared));
    for (uint32_t row = 0; declared->key_type && row <= rows; row++) {
        EACH (const uint32_t, key, column_keys(column, row))
            hash = ADD(hash, row,
                       value_print(model, DEEM_ENUM, declared->key_enumeration, word_value(*key)));
    }
    for (uint32_t i = 0; i < (declared->key_type ? column->starts[rows + 1] : rows + 1); i++) {
        Value value = column->values[i];
        hash =
            hash_add(hash, declared->type == DEEM_ENTITY && value.u
                               ? model->entity_names.items[value.u - 1].name
                               : value_print(model, declared->type, declared->enumeration, value));
    }
    return hash;
}

static uint64_t table_print(const Fingerprints *prints, const DataTable *table) {
    const Model *model = prints->model;
    uint64_t hash = 0;
    EACH (const Label, row, model->enumerations.items[table->enumeration].values)
        hash = hash_add(hash, row->name);
    for (uint32_t i = 0; i < table->column_count; i++) {
        hash = add_column(prints, hash, &model->columns.items[table->columns_from + i],
                          row_count(model, table->enumeration));
    }
    return hash;
}

static uint64_t method_print(const Model *model, const Method *method) {
    uint64_t hash = ADD(method->returns,
                        value_print(model, method->returns, method->enumeration, method->fallback));
    EACH (const deem_type, type, method->params) hash = hash_add(hash, *type);
    EACH (const uint32_t, variable, method->reads)
        hash = hash_add(hash, NAME_AT(model->variables, *variable));
    return hash;
}

static uint64_t level_print(const Fingerprints *prints, const GameLevel *level) {
    uint64_t hash = hash_add(level->digest, number(level->desc.eye_height));
    EACH (const Wall, wall, level->walls) {
        EACH (const Formula, condition, wall->whiles)
            hash = hash_add(hash, prints->nodes[condition->expr]);
    }
    return hash;
}

static uint64_t sensor_print(const Fingerprints *prints, const Sensor *sensor) {
    uint64_t hash =
        ADD(sensor->label.name, sensor->is_manual, number(sensor->radius), number(sensor->box.x),
            number(sensor->box.y), number(sensor->box.z), number(sensor->fov),
            number(sensor->remember), number(sensor->every), sensor->max,
            prints->nodes[sensor->varied.radius], prints->nodes[sensor->varied.fov],
            prints->nodes[sensor->varied.remember], prints->nodes[sensor->varied.every]);
    if (sensor->has_fog) hash = hash_add(hash, 1);
    if (sensor->is_occluded) hash = hash_add(hash, 2);
    EACH (const Label, signal, sensor->signals) hash = hash_add(hash, signal->name);
    return add_conditions(prints, add_tags(prints->model, hash, sensor->tags), sensor->where);
}

static uint64_t agent_print(const Fingerprints *prints, const AgentType *type) {
    const Model *model = prints->model;
    const PlannerSettings *planner = &type->planner;
    uint64_t heuristic =
        planner->heuristic < HEURISTIC_REGISTERED
            ? planner->heuristic
            : NAME_AT(model->heuristics, planner->heuristic - HEURISTIC_REGISTERED);
    uint64_t hash =
        ADD(number(type->speed), type->default_ability, type->select, type->top_n, type->combine,
            number(type->inertia), number(type->think_every), planner->direction, heuristic,
            number(planner->weight), planner->max_steps, planner->max_nodes,
            profile_name(model, type->profile), type->own_sensor_count,
            prints->nodes[type->varied.speed], prints->nodes[type->varied.think_every]);
    /* Released snapshots hold fingerprints without it. */
    if (planner->quality != DEEM_QUALITY_CHEAPEST) hash = hash_add(hash, planner->quality);
    hash = add_sensor_names(model, add_parameter(prints, hash, type->members), type->shares);
    hash = add_effects(prints, add_tags(model, hash, type->tags), type->state);
    EACH (const uint32_t, sensor, type->sensors)
        hash = hash_add(hash, sensor_print(prints, &model->sensors.items[*sensor]));
    EACH (const Ability, ability, type->abilities)
        hash =
            ADD(hash, option_print(prints, ability->option), ability->competes, ability->is_step);
    return hash;
}

static uint64_t map_print(const Fingerprints *prints, const InfluenceMap *map) {
    const MapShape *shape = &map->shape;
    uint64_t hash =
        ADD(shape->columns, shape->rows, number(shape->west), number(shape->south),
            number(shape->cell), map->blend, number(map->half_life), number(map->every));
    EACH (const MapSource, source, map->sources) {
        hash =
            ADD(add_conditions(prints, add_tags(prints->model, hash, source->tags), source->where),
                prints->nodes[source->strength.expr], prints->nodes[source->radius.expr],
                curve_print(source->falloff));
    }
    EACH (const MapLayer, layer, map->layers)
        hash = ADD(hash, NAME_AT(prints->model->maps, layer->map), number(layer->weight));
    return hash;
}

static uint64_t scenario_print(const Fingerprints *prints, const Scenario *scenario) {
    uint64_t hash = add_spawns(
        prints,
        add_effects(prints, ADD(scenario->seed, profile_name(prints->model, scenario->profile)),
                    scenario->state),
        scenario->spawns);
    EACH (const ScenarioEvent, event, scenario->events) {
        hash = add_effects(prints,
                           add_spawns(prints, hash_add(hash, number(event->at)), event->spawns),
                           event->effects);
        EACH (const Stimulus, stimulus, event->stimuli) {
            hash = ADD(hash, prints->nodes[stimulus->agent],
                       NAME_AT(prints->model->sensors, stimulus->sensor),
                       prints->nodes[stimulus->target]);
        }
        hash = add_exprs(prints, hash, event->despawns);
    }
    return hash;
}

Fingerprints deem_fingerprints_make(const Model *model, Arena *arena) {
    Fingerprints all = {model, ARENA_NEW(arena, uint64_t, (size_t)model->nodes.count + 1),
                        ARENA_RAW(arena, uint64_t, model->agents.count)};
    Fingerprints *prints = &all;
    print_nodes(prints);
    for (uint32_t i = 0; i < model->agents.count; i++)
        all.agents[i] = agent_print(prints, &model->agents.items[i]);
    /* Any agent may read any table. */
    EACH (const DataTable, table, model->tables) {
        DefinitionPrint definition = {SECTION_OF_TABLES, table->label.text,
                                      table_print(prints, table)};
        ARENA_PUSH(arena, all.definitions, definition);
        for (uint32_t i = 0; i < model->agents.count; i++)
            all.agents[i] += scramble(definition.print ^ table->label.name);
    }
#define LIST(section, T, table, print) \
    EACH (const T, it, table)          \
    ARENA_PUSH(arena, all.definitions, (DefinitionPrint){section, it->label.text, print})
    LIST(SECTION_OF_CONSTANTS, Constant, model->constants,
         ADD(all.nodes[it->value], all.nodes[it->varied]));
    LIST(SECTION_OF_VARIABLES, Variable, model->variables, variable_print(prints, it));
    LIST(SECTION_OF_METHODS, Method, model->methods, method_print(model, it));
    LIST(SECTION_OF_HANDLERS, Handler, model->handlers, ADD(handler_print(it), number(it->takes)));
    LIST(SECTION_OF_CURVES, NamedCurve, model->curves, curve_print(it->curve));
    /* A named consideration has an entry for each way that it is used; the first stands for all. */
    Map listed = {0};
    EACH (const Consideration, it, model->considerations) {
        if (!it->label.name || map_get(&listed, it->label.name) != NO_INDEX) continue;
        deem_map_put(arena, &listed, it->label.name, 0);
        ARENA_PUSH(arena, all.definitions,
                   (DefinitionPrint){SECTION_OF_CONSIDERATIONS, it->label.text,
                                     consideration_print(prints, it)});
    }
    LIST(SECTION_OF_SENSORS, Sensor, model->sensors, sensor_print(prints, it));
    LIST(SECTION_OF_LEVELS, GameLevel, model->levels, level_print(prints, it));
    LIST(SECTION_OF_STATES, NamedState, model->states, add_effects(prints, 0, it->effects));
    EACH (const Spawn, it, model->entities) {
        ARENA_PUSH(arena, all.definitions,
                   (DefinitionPrint){SECTION_OF_ENTITIES, model->entity_names.items[it->name].text,
                                     add_spawns(prints, 0, (Spawns){it, 1})});
    }
    LIST(it->is_goal ? SECTION_OF_GOALS : SECTION_OF_ACTIONS, Option, model->options,
         option_print(prints, it));
    LIST(SECTION_OF_AGENTS, AgentType, model->agents,
         model->tables.count ? agent_print(prints, it) : all.agents[it - model->agents.items]);
    LIST(SECTION_OF_SCENARIOS, Scenario, model->scenarios, scenario_print(prints, it));
    /* What a profile says shows in the constants and options that it changes. */
    LIST(SECTION_OF_PROFILES, Profile, model->profiles, 0);
    LIST(SECTION_OF_MAPS, InfluenceMap, model->maps, map_print(prints, it));
    LIST(SECTION_OF_EXPRESSIONS, NamedExpression, model->expressions, deem_name_of(it->text));
    return all;
}

const char *deem_section_text(PrintSection section) {
    static const char *const texts[SECTIONS_WITH_PRINTS] = {
        "constants", "variables", "methods",  "handlers", "curves",      "considerations",
        "sensors",   "states",    "entities", "actions",  "goals",       "agents",
        "scenarios", "profiles",  "maps",     "tables",   "expressions", "levels"};
    return section < SECTIONS_WITH_PRINTS ? texts[section] : "";
}
