#include "host/text/decision_text.h"

#include "host/text/blame_text.h"
#include "state/call.h"

static const struct {
    const char *word, *text;
} drops[] = {
    [DEEM_DROP_COOLDOWN] = {"cooldown", "it is cooling down"},
    [DEEM_DROP_RETRY] = {"retry", "it waits to be tried again"},
    [DEEM_DROP_RESTING] = {"resting", "it has only just ended"},
    [DEEM_DROP_REQUIRES] = {"requires", "a condition is false"},
    [DEEM_DROP_MET] = {"met", "it is already met"},
    [DEEM_DROP_ZERO] = {"zero", "it scores 0"},
    [DEEM_DROP_NO_ARGUMENTS] = {"no_arguments", "a parameter has no value to take"},
    [DEEM_DROP_TOO_MANY] = {"too_many", "it has too many parameter combinations"},
    [DEEM_DROP_UNASKED] = {"unasked", "nobody asks for it"},
    [DEEM_DROP_SET_ASIDE] = {"set_aside", "its helper needs a favour first"},
    [DEEM_DROP_BEING_HELPED] = {"being_helped", "the agent is being helped itself"},
    [DEEM_DROP_NO_OPTIONS] = {"no_options", "none of its options could start or go on"},
};

static Choice read_choice(const Inspector *inspector, uint32_t index) {
    Choice choice = {.index = index, .option = {.size = sizeof choice.option}};
    deem_option *option = &choice.option;
    deem_decision_get_option(inspector->decision, index, option);
    choice.call = deem_call_text(inspector, option->text, option->args, option->arg_count);

    uint32_t count = option->consideration_count;
    deem_consideration *considerations = ARENA_NEW(inspector->arena, deem_consideration, count);
    for (uint32_t i = 0; i < count; i++) {
        considerations[i].size = sizeof *considerations;
        deem_decision_get_consideration(inspector->decision, index, i, &considerations[i]);
    }
    choice.considerations.items = considerations;
    choice.considerations.count = count;
    return choice;
}

void deem_choices_add(Arena *arena, Choices *choices, Choice choice) {
    /* A trace may hold any depth. */
    uint32_t depth = MIN(choice.option.depth, MAX_GROUP_DEPTH);
    const Choice *group = choices->all.count ? &choices->all.items[choices->all.count - 1] : NULL;
    while (group && group->option.depth >= depth) group = group_of(choices, group);
    choice.group = group ? group->index + 1 : 0;
    choice.option.depth = group ? group->option.depth + 1 : 0;
    choice.is_taken = choice.option.is_picked && (!group || group->is_taken);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a list with a count has items.
    ARENA_PUSH(arena, choices->all, choice);
}

/* A group may have its own copy of an option. */
static const Ability *ability_in_group(const Choices *choices, const Choice *choice) {
    const Choice *group = group_of(choices, choice);
    if (!group) return NULL;
    EACH (const Competitor, competitor,
          deem_choice_ability(choices, group)->selector->competitors) {
        const Ability *ability = &choices->type->abilities.items[competitor->ability];
        if (ability->option->label.name == choice->option.name) return ability;
    }
    return NULL;
}

bool deem_inspector_decide(Inspector *inspector, Choices *choices) {
    *choices = (Choices){.type = deem_inspector_agent_type(inspector)};
    if (!choices->type) return false;
    deem_decision_destroy(inspector->decision);
    inspector->decision = NULL;
    deem_status status =
        deem_world_decide(inspector->world, inspector->agent, &inspector->decision);
    if (!deem_inspector_check(inspector, status)) return false;

    uint32_t count = deem_decision_option_count(inspector->decision);
    ARENA_RESERVE(inspector->arena, choices->all, count);
    for (uint32_t i = 0; i < count; i++) {
        deem_choices_add(inspector->arena, choices, read_choice(inspector, i));
        Choice *choice = &choices->all.items[i];
        choice->ability = ability_in_group(choices, choice);
        choice->ability = deem_choice_ability(choices, choice);
        Texts names = deem_channel_names(inspector->arena, inspector->model,
                                         choice->ability->option->channels);
        choice->channels = deem_channels_text(inspector->arena, names);
    }
    int32_t pick = deem_decision_pick(inspector->decision);
    if (pick >= 0) choices->pick = &choices->all.items[pick];
    return true;
}

const Choice *deem_innermost_pick(const Choices *choices) {
    const Choice *pick = choices->pick;
    EACH (const Choice, choice, choices->all) {
        if (choice->is_taken && choice->group && group_of(choices, choice) == pick &&
            (deem_choice_ability(choices, choice)->option->channels & MAIN_CHANNEL))
            pick = choice;
    }
    return pick;
}

Texts deem_pick_paths(Arena *arena, const Choices *choices) {
    Texts paths = {0};
    const Choice *last = NULL;
    EACH (const Choice, choice, choices->all) {
        if (!choice->is_taken) continue;
        if (last && group_of(choices, choice) == last) paths.count--;
        const char *path = choice->call.text;
        for (const Choice *group = choice; (group = group_of(choices, group));)
            path = deem_arena_format(arena, "%s > %s", group->call.text, path);
        ARENA_PUSH(arena, paths, path);
        last = choice;
    }
    return paths;
}

bool deem_is_scored(const AgentType *type, uint32_t ability) {
    EACH (const Ability, group, type->abilities) {
        if (!group->selector) continue;
        EACH (const Competitor, competitor, group->selector->competitors) {
            if (competitor->ability == ability) return true;
        }
    }
    return type->abilities.items[ability].competes;
}

Texts deem_channel_names(Arena *arena, const Model *model, Channels channels) {
    Texts names = {0};
    if (channels & MAIN_CHANNEL) ARENA_PUSH(arena, names, "main");
    for (uint32_t i = 1; i < model->channels.count; i++) {
        if (channels >> i & 1) ARENA_PUSH(arena, names, model->channels.items[i].text);
    }
    return names;
}

const char *deem_channels_text(Arena *arena, Texts names) {
    if (!names.count) return "on no channel";
    if (names.count == 1 && !strcmp(names.items[0], "main")) return "";
    return deem_arena_format(arena, "on %s", deem_join(arena, names, ", "));
}

const Ability *deem_choice_ability(const Choices *choices, const Choice *choice) {
    if (choice->ability || !choices->type) return choice->ability;
    uint32_t index = deem_ability_find(choices->type, choice->option.name, choice->option.is_goal);
    return &choices->type->abilities.items[index];
}

bool deem_choice_is_goal(const Choices *choices, const Choice *choice) {
    const Ability *ability = deem_choice_ability(choices, choice);
    return choice->option.is_goal && !(ability && ability->option->is_action_goal);
}

const char *deem_drop_word(deem_drop drop) {
    return drops[drop].word;
}

static void import_arguments(const Inspector *inspector, const Option *option,
                             const deem_option *traced, Value *arguments) {
    for (uint32_t i = 0; i < traced->arg_count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        deem_value_import(inspector_view(inspector), parameter->type, parameter->enumeration,
                          &traced->args[i], &arguments[i]);
    }
}

const char *deem_priority_profile(const Inspector *inspector, const Choices *choices,
                                  const Choice *choice) {
    const Model *model = inspector->model;
    if (!model->profiles.count || isnan(choice->option.priority)) return NULL;
    const Option *option = deem_choice_ability(choices, choice)->option;
    Value arguments[MAX_PARAMETERS] = {0};
    import_arguments(inspector, option, &choice->option, arguments);
    Scope scope = inspector_scope(inspector, arguments);
    const Write without[] = {{model->own_profile, scope.self}, {model->world_profile}};
    Write writes[COUNT_OF(without)];
    scope.draft = &(Draft){writes, 0, COUNT_OF(writes)};
    /* Its own profile goes before the world's, so it is taken away first. */
    float priority = NAN;
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        uint32_t profile = deem_read_stored(&scope, without[i].variable, without[i].owner).u;
        if (!profile) continue;
        if (isnan(priority)) priority = deem_evaluate_float(&scope, option->priority.expr);
        deem_draft_write(scope.draft, without[i]);
        const float plain = deem_evaluate_float(&scope, option->priority.expr);
        if (plain < priority || plain > priority)
            return model->profiles.items[profile - 1].label.text;
    }
    return NULL;
}

Readouts deem_choice_readouts(const Inspector *inspector, const Choices *choices,
                              const Choice *choice) {
    const deem_option *traced = &choice->option;
    if (!(inspector->model->written_parts.count || inspector_view(inspector)->level) ||
        (traced->dropped && traced->dropped != DEEM_DROP_ZERO))
        return (Readouts){0};
    const Option *option = deem_choice_ability(choices, choice)->option;
    if (traced->arg_count != option->parameters.count) return (Readouts){0};
    Value arguments[MAX_PARAMETERS] = {0};
    import_arguments(inspector, option, traced, arguments);
    return deem_score_readouts(inspector, option, traced->consideration_count, arguments);
}

static const char *zero_text(const Inspector *inspector, const Choices *choices,
                             const Choice *choice) {
    bool is_priority = !strcmp(choice->option.detail, "priority");
    const char *profile = is_priority ? deem_priority_profile(inspector, choices, choice) : NULL;
    if (!profile) return deem_arena_format(inspector->arena, "%s scores 0", choice->option.detail);
    return deem_arena_format(inspector->arena, "the profile `%s` makes its priority %s", profile,
                             deem_number_brief(inspector->arena, choice->option.priority));
}

static const char *false_condition(const Inspector *inspector, Conditions conditions,
                                   const char *verb, const char *text, const Value *arguments) {
    EACH (const Formula, condition, conditions) {
        if (strcmp(condition->text, text) != 0) continue;
        return deem_arena_format(inspector->arena, "%s %s%s", verb, text,
                                 deem_readings(inspector, condition, arguments));
    }
    return NULL;
}

/* Null if what is false is in neither `requires` nor a group's `while`, but one of its effects. */
static const char *false_requirement(const Inspector *inspector, const Option *option,
                                     const deem_option *traced) {
    Value arguments[MAX_PARAMETERS] = {0};
    import_arguments(inspector, option, traced, arguments);
    const char *text =
        false_condition(inspector, option->requires, "requires", traced->detail, arguments);
    return text ? text
                : false_condition(inspector, option->whiles, "runs only while", traced->detail,
                                  arguments);
}

/* Whether there are entities with a parameter's tags, and none of them has one of the sensor's. */
static bool overlooks(const View *view, const Sensor *sensor, Indexes tags) {
    bool is_any_there = false;
    Slots rarest = view_rarest(view, tags);
    EACH (const Slot, slot, rarest) {
        if (!view_has_tags(view, *slot, tags)) continue;
        is_any_there = true;
        EACH (const uint32_t, tag, sensor->tags) {
            if (view_has_tag(view, *slot, *tag)) return false;
        }
    }
    return is_any_there;
}

static const char *tags_text(const Inspector *inspector, Indexes tags, const char *joint) {
    Texts texts = {0};
    EACH (const uint32_t, tag, tags) {
        const char *text = inspector->model->tags.items[*tag].label.text;
        ARENA_PUSH(inspector->arena, texts, deem_arena_format(inspector->arena, "`%s`", text));
    }
    return deem_join(inspector->arena, texts, joint);
}

/* Null unless a parameter asks a sensor for tags that it does not notice. */
static const char *unsensed_text(const Inspector *inspector, const Option *option) {
    EACH (const Parameter, parameter, option->parameters) {
        if (parameter->domain != DOMAIN_ENTITIES || parameter->sensor == NO_INDEX) continue;
        const Sensor *sensor = &inspector->model->sensors.items[parameter->sensor];
        if (!parameter->tags.count || !sensor->tags.count || sensor->is_manual ||
            !overlooks(inspector_view(inspector), sensor, parameter->tags))
            continue;
        return deem_arena_format(
            inspector->arena,
            "nothing fits `%s`: `%s` notices only %s, and nothing tagged %s is one",
            parameter->label.text, sensor->label.text, tags_text(inspector, sensor->tags, " or "),
            tags_text(inspector, parameter->tags, " and "));
    }
    return NULL;
}

/* Null unless a wall hides something that a parameter could be. */
static const char *hidden_text(const Inspector *inspector, const AgentType *type,
                               const Option *option) {
    const Slot agent = slot_of(inspector_view(inspector), inspector->agent);
    EACH (const Parameter, parameter, option->parameters) {
        const Node *set = model_node(inspector->model, parameter->set);
        const bool is_of_entities = parameter->domain == DOMAIN_ENTITIES;
        EACH (const uint32_t, sensor, type->sensors) {
            if (is_of_entities ? parameter->sensor != *sensor && !parameter->is_sensed
                               : set->op != OP_SENSED || set->subject != *sensor)
                continue;
            const char *text = deem_hidden_text(inspector, agent, *sensor, 0, parameter->tags);
            if (text)
                return deem_arena_format(inspector->arena, "nothing fits `%s`: %s",
                                         parameter->label.text, text);
        }
    }
    return NULL;
}

const char *deem_drop_text(const Inspector *inspector, const Choices *choices,
                           const Choice *choice) {
    if (choice->why) return choice->why;
    const deem_option *traced = &choice->option;
    const Option *option = deem_choice_ability(choices, choice)->option;
    if (traced->dropped == DEEM_DROP_REQUIRES && *traced->detail) {
        const char *text = false_requirement(inspector, option, traced);
        return text ? text : deem_arena_format(inspector->arena, "cannot do %s", traced->detail);
    }
    if (traced->dropped == DEEM_DROP_ZERO && *traced->detail)
        return zero_text(inspector, choices, choice);
    const char *unsensed =
        traced->dropped == DEEM_DROP_NO_ARGUMENTS ? unsensed_text(inspector, option) : NULL;
    if (traced->dropped == DEEM_DROP_NO_ARGUMENTS && !unsensed && choices->type)
        unsensed = hidden_text(inspector, choices->type, option);
    if (unsensed) return unsensed;
    if (traced->dropped == DEEM_DROP_NO_ARGUMENTS && option->request) {
        return deem_arena_format(
            inspector->arena, "nobody offers `%s` to it%s",
            inspector->model->options.items[option->request->action].label.text,
            option->parameters.count > 1 ? ", or a parameter has no value to take" : "");
    }
    if (traced->dropped == DEEM_DROP_NO_ARGUMENTS && option->parameters.count == 1) {
        return deem_arena_format(inspector->arena, "nothing fits `%s`",
                                 option->parameters.items[0].label.text);
    }
    return drops[traced->dropped].text;
}
