/* Agent types, with `extends`, `without` and overrides applied. */
#include "loader/sections/definitions.h"

/* The abilities are gathered in the loader's list, where a dropped one has no option. */
typedef struct AgentDraft {
    Loader *loader;
    Fields fields;
    AgentType type;
    bool has_broken_base;
    const Option *default_action; /* as it is if the agent does not list it */
    Place default_place;
} AgentDraft;

/* Each type's tables are derived anew from its options and sensors, though far faster than those
 * were read. */
static void spend_on_part(Loader *loader, const Definition *part, Place place) {
    deem_spend(loader, sizeof(Ability) / 4 + part->work / 64, place);
}

static Ability *listed_ability(const Loader *loader, uint32_t option) {
    uint32_t successor = option == NO_INDEX ? 0 : loader->ability_of[option];
    return successor ? &loader->abilities.items[successor - 1] : NULL;
}

static void add_ability(Loader *loader, const Option *option, Place place, Place cause) {
    spend_on_part(loader, definition_of(loader, option), cause);
    /* The type's index of writers has an entry for each. */
    deem_spend(loader, 4 * ((uint64_t)option->effects.count + option->expects.count), cause);
    ARENA_PUSH(loader->arena, loader->abilities, (Ability){option, .place = place});
    loader->ability_of[option->definition] = loader->abilities.count;
}

/* False while the base has yet to be read. */
static bool inherit(AgentDraft *draft) {
    Loader *loader = draft->loader;
    const Tree *tree = draft->fields.values[AGENT_EXTENDS];
    if (!tree) return true;
    uint32_t index = deem_reference(loader, SYMBOL_AGENT, tree);
    if (index == NO_INDEX || !deem_await(loader, SYMBOL_AGENT, index, name_in(tree))) {
        draft->has_broken_base = true;
        return index == NO_INDEX ||
               definition_at(loader, SYMBOL_AGENT, index)->progress == PROGRESS_WAITING;
    }
    const AgentType *base = &loader->model->agents.items[index];
    draft->type = *base;
    draft->type.base = index;
    draft->type.sensors.count = base->own_sensor_count;
    draft->has_broken_base = definition_at(loader, SYMBOL_AGENT, index)->is_broken;
    EACH (const Ability, ability, base->abilities) {
        const Option *option = ability->option;
        bool is_listed =
            ability->competes || ability->is_step || option->is_on_request || must_be_given(option);
        if (!is_listed || option->is_action_goal || ability->is_offered || ability->is_inner)
            continue;
        add_ability(loader, ability->option, ability->place, tree->place);
    }
    if (base->default_ability != NO_INDEX) {
        const Ability *ability = &base->abilities.items[base->default_ability];
        draft->default_action = &loader->options[ability->option->definition];
        draft->default_place = ability->place;
    }
    return true;
}

static bool has_index(Indexes list, uint32_t wanted) {
    EACH (const uint32_t, index, list) {
        if (*index == wanted) return true;
    }
    return false;
}

/* The list may be the base's too, so it is copied. */
static void append(Loader *loader, Indexes *list, uint32_t index) {
    if (has_index(*list, index)) return;
    uint32_t *longer = ARENA_RAW(loader->kept, uint32_t, list->count + 1);
    for (uint32_t i = 0; i < list->count; i++) longer[i] = list->items[i];
    longer[list->count] = index;
    *list = (Indexes){longer, list->count + 1};
}

static bool drop_option(AgentDraft *draft, SymbolKind kind, Name name) {
    Loader *loader = draft->loader;
    uint32_t option = option_index(loader, kind, deem_lookup(loader, kind, name));
    Ability *ability = listed_ability(loader, option);
    bool is_default = draft->default_action && draft->default_action->definition == option;
    bool is_of_object = option != NO_INDEX && loader->options[option].is_of_object;
    if (is_of_object) deem_spend(loader, draft->type.refused.count, name.scalar->place);
    if (is_of_object) append(loader, &draft->type.refused, option);
    if (!ability && !is_default && !is_of_object) return false;
    deem_note(loader, kind, ROLE_REFERENCE, 0, name);
    if (is_default) draft->default_action = NULL;
    if (ability) ability->option = NULL;
    loader->ability_of[option] = 0;
    return true;
}

static bool drop_sensor(AgentDraft *draft, Name name) {
    Loader *loader = draft->loader;
    uint32_t dropped = deem_lookup(loader, SYMBOL_SENSOR, name);
    if (dropped == NO_INDEX) return false;
    Indexes before = draft->type.sensors;
    deem_spend(loader, before.count, name.scalar->place);
    uint32_t *sensors = ARENA_RAW(loader->kept, uint32_t, before.count);
    uint32_t count = 0;
    EACH (const uint32_t, sensor, before) {
        if (*sensor != dropped) sensors[count++] = *sensor;
    }
    draft->type.sensors = (Indexes){sensors, count};
    if (count < before.count) deem_note(loader, SYMBOL_SENSOR, ROLE_REFERENCE, 0, name);
    return count < before.count;
}

static void report_not_inherited(const AgentDraft *draft, Name name) {
    Loader *loader = draft->loader;
    Diagnostic *found =
        REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
               "this agent inherits no action, goal or sensor `%.*s`", NAME_TEXT(name));
    Suggestion suggestion = deem_suggestion(loader, found, name);
    if (deem_suggestion_is_wanted(&suggestion)) {
        EACH (const Ability, ability, loader->abilities) {
            if (ability->option) deem_suggest(&suggestion, ability->option->label.text);
        }
        EACH (const uint32_t, action, loader->object_actions) {
            if (!listed_ability(loader, *action))
                deem_suggest(&suggestion, loader->options[*action].label.text);
        }
        EACH (const uint32_t, sensor, draft->type.sensors) {
            deem_suggest(&suggestion, loader->model->sensors.items[*sensor].label.text);
        }
    }
    if (deem_help_nearest(&suggestion) || deem_help_listing(&suggestion, "remove it, or write"))
        return;
    HELP(loader, found, "`without` drops what `extends` brings: remove it");
}

static void drop_inherited(AgentDraft *draft) {
    Items items = deem_items(draft->loader, draft->fields.values[AGENT_WITHOUT]);
    EACH (const Tree, item, items) {
        if (!deem_expect_scalar(draft->loader, item, "a name")) continue;
        Name name = name_in(item);
        bool is_dropped = drop_option(draft, SYMBOL_ACTION, name);
        is_dropped |= drop_option(draft, SYMBOL_GOAL, name);
        is_dropped |= drop_sensor(draft, name);
        if (is_dropped || draft->has_broken_base) continue;
        if (!may_be_hidden(draft->loader, SYMBOL_ACTION, name)) report_not_inherited(draft, name);
    }
}

/* `entry` is null unless the agent overrides keys. */
static void list_option(Loader *loader, SymbolKind kind, const Tree *name, const TreeEntry *entry) {
    uint32_t index = option_index(loader, kind, deem_reference(loader, kind, name));
    if (index == NO_INDEX) return;
    const Option *option = &loader->options[index];
    if (entry && !deem_tree_is_null(&entry->value))
        option = deem_option_override(loader, index, entry);
    Ability *ability = listed_ability(loader, index);
    if (!ability) {
        add_ability(loader, option, name->place, name->place);
        ability = listed_ability(loader, index);
    } else if (ability->competes) {
        deem_report_twice(loader, name_in(name), ability->place);
    }
    /* Until the roles are given, `competes` marks what this agent lists itself. */
    *ability = (Ability){option, .competes = true, .place = name->place};
}

static void list_options(AgentDraft *draft, uint32_t index) {
    Loader *loader = draft->loader;
    const Key *key = field_key(&draft->fields, index);
    Items items = deem_items(loader, draft->fields.values[index]);
    EACH (const Tree, item, items) {
        if (item->kind != TREE_MAPPING) {
            list_option(loader, key->symbol, item, NULL);
            continue;
        }
        Entries entries = deem_entries(loader, item, "");
        EACH (const TreeEntry, entry, entries) {
            if (!deem_is_stray_key(loader, key, entry))
                list_option(loader, key->symbol, &entry->key, entry);
        }
    }
}

static void read_default_action(AgentDraft *draft) {
    Loader *loader = draft->loader;
    const Tree *tree = draft->fields.values[AGENT_DEFAULT_ACTION];
    if (!tree) return;
    if (tree_is(tree, "none")) {
        draft->default_action = NULL;
        return;
    }
    uint32_t index = deem_reference(loader, SYMBOL_ACTION, tree);
    if (index == NO_INDEX) return;
    draft->default_action = &loader->options[index];
    draft->default_place = tree->place;
}

static bool is_offered_to(const AgentType *type, const Option *action) {
    const Parameter *object = action->parameters.items;
    bool can_know = object->sensor != NO_INDEX ? has_index(type->sensors, object->sensor)
                                               : !object->is_sensed || type->sensors.count;
    /* A squad has no body to use things with. */
    bool is_meant = !type->members || action->offered_to.count;
    EACH (const uint32_t, tag, action->offered_to) is_meant &= has_index(type->tags, *tag);
    return can_know && is_meant && !has_index(type->refused, action->definition);
}

static void add_object_actions(AgentDraft *draft) {
    Loader *loader = draft->loader;
    const AgentType *type = &draft->type;
    EACH (const uint32_t, index, loader->object_actions) {
        const Option *action = &loader->options[*index];
        deem_spend(loader,
                   1 + type->refused.count + type->sensors.count +
                       (uint64_t)type->tags.count * action->offered_to.count,
                   draft->fields.place);
        if (listed_ability(loader, *index) || !is_offered_to(type, action)) continue;
        add_ability(loader, action, action->parameters.items->label.place, draft->fields.place);
        listed_ability(loader, *index)->is_offered = true;
    }
}

static Ability with_role(Ability ability, bool has_goals) {
    const Option *option = ability.option;
    Use use = option->is_goal ? USE_OPTION : option->use;
    bool is_meant_to_compete = option->considerations.count || is_group(option) ||
                               option->gives_channels || option->has_lookahead;
    if (use == USE_DEFAULT) use = is_meant_to_compete || !has_goals ? USE_OPTION : USE_STEP;
    /* These get their arguments from another: an action goal, or whoever runs them. */
    bool has_no_role = option->is_on_request ? !option->is_goal : must_be_given(option);
    ability.competes = use != USE_STEP && !has_no_role;
    ability.is_step = use != USE_OPTION && !has_no_role;
    return ability;
}

static void settle_default(AgentDraft *draft) {
    Loader *loader = draft->loader;
    AgentType *type = &draft->type;
    type->default_ability = NO_INDEX;
    if (!draft->default_action) return;
    uint32_t index = deem_ability_find(type, draft->default_action->label.name, false);
    if (index == NO_INDEX) {
        index = type->abilities.count++;
        type->abilities.items[index] =
            (Ability){draft->default_action, .place = draft->default_place};
    }
    const Option *option = type->abilities.items[index].option;
    spend_on_part(loader, definition_of(loader, option), draft->default_place);
    if (option->has_lookahead) {
        HELP(loader,
             REPORT(loader, RULE_MISPLACED, draft->default_place,
                    "`%s` has `lookahead`, for which a default action cannot wait",
                    option->label.text),
             "name an action that runs it");
        return;
    }
    if (!option->parameters.count) {
        type->default_ability = index;
        return;
    }
    Diagnostic *found =
        REPORT(loader, RULE_MISPLACED, draft->default_place,
               "`%s` has parameters, which a default action is not given", option->label.text);
    HELP(loader, found, "list it under `actions` with a low `priority`, or name one without any");
}

/* Moves the loader's list into the type: actions first, then goals, then action goals. */
static void settle_abilities(AgentDraft *draft) {
    Loader *loader = draft->loader;
    AgentType *type = &draft->type;
    bool has_goals = false;
    uint32_t action_goals = 0;
    EACH (const Ability, ability, loader->abilities) {
        has_goals = has_goals || (ability->option && deem_holds_goal(loader, ability->option));
        action_goals += ability->option && ability->option->is_on_request;
    }
    type->abilities.count = 0;
    type->abilities.room = loader->abilities.count + action_goals + 1;
    type->abilities.items = deem_keep_large(loader, type->abilities.room, sizeof(Ability));
    for (int are_goals = false; are_goals <= true; are_goals++) {
        EACH (const Ability, ability, loader->abilities) {
            if (!ability->option || ability->option->is_goal != are_goals) continue;
            loader->ability_of[ability->option->definition] = 0;
            type->abilities.items[type->abilities.count++] = with_role(*ability, has_goals);
        }
    }
    for (uint32_t i = 0, listed = type->abilities.count; i < listed; i++) {
        const Ability *action = &type->abilities.items[i];
        if (!action->option->is_on_request || action->option->is_goal) continue;
        type->abilities.items[type->abilities.count++] = (Ability){
            deem_action_goal_for(loader, action->option), .competes = true, .place = action->place};
    }
    loader->abilities.count = 0;
    settle_default(draft);
    deem_add_inner_abilities(loader, type);
}

/* A key that is left out keeps the base's value, or without a base takes its default. */
static double setting(const AgentDraft *draft, const Fields *fields, uint32_t key,
                      double inherited) {
    if (draft->type.base == NO_INDEX) return field_value(draft->loader, fields, key);
    return field_or(draft->loader, fields, key, inherited);
}

static void read_planner(AgentDraft *draft) {
    Fields fields;
    deem_fields_read(draft->loader, &deem_planner_keys, draft->fields.values[AGENT_PLANNER],
                     draft->fields.place, &fields);
    PlannerSettings *planner = &draft->type.planner;
    planner->quality = (deem_quality)setting(draft, &fields, PLANNER_QUALITY, planner->quality);
    planner->direction =
        (deem_direction)setting(draft, &fields, PLANNER_SEARCH, planner->direction);
    planner->heuristic =
        deem_heuristic_read(draft->loader, fields.values[PLANNER_HEURISTIC], planner->heuristic);
    planner->weight = (float)setting(draft, &fields, PLANNER_WEIGHT, planner->weight);
    planner->max_steps = (uint32_t)setting(draft, &fields, PLANNER_MAX_STEPS, planner->max_steps);
    planner->max_nodes = (uint32_t)setting(draft, &fields, PLANNER_MAX_NODES, planner->max_nodes);
}

static double varied_setting(const AgentDraft *draft, uint32_t key, double inherited,
                             Expr *varied) {
    const Fields *fields = &draft->fields;
    return setting_or(draft->loader, fields, key,
                      draft->type.base == NO_INDEX ? field_key(fields, key)->fallback : inherited,
                      varied);
}

static void read_squad(AgentDraft *draft) {
    Loader *loader = draft->loader;
    Fields *fields = &draft->fields;
    AgentType *type = &draft->type;
    if (fields->values[AGENT_MEMBERS]) {
        Parameter members = deem_given_parameter("members", "", fields->keys[AGENT_MEMBERS]->place);
        deem_entity_domain_read(loader, fields->values[AGENT_MEMBERS], CHOOSES_GROUP, &members);
        type->members = arena_copy(loader->kept, &members, 1, sizeof members);
        if (members.sensor != NO_INDEX) append(loader, &type->sensors, members.sensor);
    } else if (!type->members && !draft->has_broken_base && !fields->is_incomplete) {
        deem_refuse_key(loader, fields, AGENT_SHARES, "is only for a squad, which has `members`");
    }
    type->shares = deem_field_references(loader, fields, AGENT_SHARES, type->shares);
    type->own_sensor_count = type->sensors.count;
    EACH (const uint32_t, sensor, type->shares) {
        deem_spend(loader, type->sensors.count, fields->place);
        append(loader, &type->sensors, *sensor);
    }
}

static void read_settings(AgentDraft *draft) {
    Loader *loader = draft->loader;
    const Fields *fields = &draft->fields;
    AgentType *type = &draft->type;
    Context context = {.has_self = true, .may_draw = true};
    type->tags = deem_field_references(loader, fields, AGENT_TAGS, type->tags);
    type->sensors = deem_field_references(loader, fields, AGENT_SENSORS, type->sensors);
    type->state = deem_state_read(loader, &context, fields->values[AGENT_STATE], type->state);
    type->speed = (float)varied_setting(draft, AGENT_SPEED, type->speed, &type->varied.speed);
    type->profile = deem_profile_read(loader, fields->values[AGENT_PROFILE], type->profile);
    type->select = (Select)setting(draft, fields, AGENT_SELECT, type->select);
    type->top_n = (uint32_t)setting(draft, fields, AGENT_TOP_N, type->top_n);
    type->combine = (Combine)setting(draft, fields, AGENT_COMBINE, type->combine);
    type->inertia = (float)setting(draft, fields, AGENT_INERTIA, type->inertia);
    type->think_every =
        varied_setting(draft, AGENT_THINK_EVERY, type->think_every, &type->varied.think_every);
    read_planner(draft);
    read_squad(draft);
    EACH (const uint32_t, sensor, type->sensors) {
        spend_on_part(loader, definition_at(loader, SYMBOL_SENSOR, *sensor), fields->place);
    }
}

static void read_agent(Loader *loader, uint32_t index) {
    Definition *definition = definition_at(loader, SYMBOL_AGENT, index);
    AgentDraft draft = {loader, .type = {.base = NO_INDEX}};
    uint32_t errors = diagnostics_errors(loader->diagnostics);
    definition_fields(loader, &deem_agent_keys, definition, &draft.fields);
    if (!inherit(&draft)) return;
    draft.type.label = definition->label;
    drop_inherited(&draft);
    list_options(&draft, AGENT_ACTIONS);
    list_options(&draft, AGENT_GOALS);
    deem_read_group_overrides(loader);
    read_default_action(&draft);
    read_settings(&draft);
    add_object_actions(&draft);
    settle_abilities(&draft);
    loader->model->agents.items[index] = draft.type;
    draft.fields.is_incomplete |= is_broken(draft.fields.values[AGENT_ACTIONS]) ||
                                  is_broken(draft.fields.values[AGENT_GOALS]);
    definition->is_broken = draft.has_broken_base || draft.fields.is_incomplete ||
                            loader->project->incomplete ||
                            diagnostics_errors(loader->diagnostics) != errors;
}

void deem_load_agents(Loader *loader) {
    Model *model = loader->model;
    loader->ability_of = ARENA_NEW(loader->arena, uint32_t, model->options.count);
    model->agents.count = model->agents.room = definition_count(loader, SYMBOL_AGENT);
    model->agents.items = ARENA_NEW(loader->kept, AgentType, model->agents.count);
    deem_read_in_order(loader, SYMBOL_AGENT, read_agent);
}
