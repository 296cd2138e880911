#include "cli/setup.h"

#include "base/number.h"
#include "document/characters.h"
#include "host/testing/test.h"
#include "host/testing/test_world.h"
#include "host/text/variable_text.h"

ExitCode deem_setup_failure(Session *session, ExitCode code) {
    deem_complain(session, "%s", session->inspector.error);
    return code;
}

bool deem_setup_scenario(Session *session, Test *test) {
    const char *name = session_flag(session, FLAG_SCENARIO)->text;
    if (!name || session_flag(session, FLAG_LOAD)->is_given) return true;
    test->scenario = model_find(session->model, NAME_SCENARIO, deem_name_of(name));
    if (test->scenario != NO_INDEX) return true;
    deem_complain_of_name(session, "the project", "scenario", name,
                          NAMES_IN(&session->arena, session->model->scenarios));
    return false;
}

bool deem_setup_profile(Session *session, Test *test) {
    const char *name = session_flag(session, FLAG_PROFILE)->text;
    if (!name) return true;
    uint32_t index = model_find(session->model, NAME_PROFILE, deem_name_of(name));
    if (index == NO_INDEX && strcmp(name, "none") != 0) {
        deem_complain_of_name(session, "the project", "profile", name,
                              NAMES_IN(&session->arena, session->model->profiles));
        return false;
    }
    if (!test->says_profile) test->profile = index == NO_INDEX ? 0 : index + 1;
    test->says_profile = true;
    return true;
}

bool deem_setup_level(Session *session, Test *test) {
    const char *name = session_flag(session, FLAG_LEVEL)->text;
    if (!name) return true;
    const uint32_t level = model_find(session->model, NAME_LEVEL, deem_name_of(name)) + 1;
    if (!test->level) test->level = level;
    if (level) return true;
    deem_complain_of_name(session, "the project", "level", name,
                          NAMES_IN(&session->arena, session->model->levels));
    return false;
}

static const Spawn *find_spawn(Spawns spawns, uint32_t name) {
    EACH (const Spawn, spawn, spawns) {
        if (name != NO_INDEX && spawn->name == name) return spawn;
    }
    return NULL;
}

static void add_agent_names(Session *session, Spawns spawns, Texts *names) {
    EACH (const Spawn, spawn, spawns) {
        if (spawn->name == NO_INDEX || spawn->agent == NO_INDEX) continue;
        ARENA_PUSH(&session->arena, *names, session->model->entity_names.items[spawn->name].text);
    }
}

static void complain_of_agent(Session *session, const char *text, Spawns spawned) {
    const Model *model = session->model;
    uint32_t name = model_find(model, NAME_ENTITY, deem_name_of(text));
    EACH (const Scenario, scenario, model->scenarios) {
        EACH (const ScenarioEvent, event, scenario->events) {
            if (!find_spawn(event->spawns, name)) continue;
            deem_complain(session, "`%s` is not in this world as it begins", text);
            deem_advise(session, "an event of the scenario `%s` spawns it", scenario->label.text);
            return;
        }
        if (!find_spawn(scenario->spawns, name)) continue;
        deem_complain(session, "`%s` is not in this world", text);
        deem_advise(session, "`--scenario %s` spawns it", scenario->label.text);
        return;
    }
    Texts names = NAMES_IN(&session->arena, model->agents);
    add_agent_names(session, model->entities, &names);
    add_agent_names(session, spawned, &names);
    deem_complain_of_name(session, "the project", "agent", text, names);
}

/* Such as `guard#12`, which means something only once the world is there. */
static bool is_label(const char *text) {
    return strchr(text, '#') != NULL;
}

/* The world that is asked is not the one that the scenario begins with. */
static bool asks_later(const Session *session) {
    return session_flag(session, FLAG_AGENT)->is_given &&
           (session_flag(session, FLAG_LOAD)->is_given ||
            session_flag(session, FLAG_AT_TIME)->number > 0);
}

static bool find_labelled_agent(Session *session) {
    Inspector *inspector = &session->inspector;
    const char *text = session_flag(session, FLAG_AGENT)->text;
    if (!text || deem_world_has(inspector->world, inspector->agent) ||
        !(is_label(text) || asks_later(session)))
        return true;
    inspector->agent = deem_entity_labelled(inspector, text);
    if (deem_inspector_agent_type(inspector)) return true;
    if (inspector->agent) {
        deem_complain(session, "`%s` is a plain entity, not an agent", text);
        return false;
    }
    const View *view = inspector_view(inspector);
    Texts labels = {0};
    EACH (const Slot, slot, view->entities) {
        if (!living(view, *slot) || type_index_of(view, *slot) == NO_INDEX) continue;
        ARENA_PUSH(&session->arena, labels, deem_entity_text(inspector, handle_of(view, *slot)));
    }
    deem_complain_of_name(session,
                          asks_later(session) ? "the world, by then," : "the world, as it begins,",
                          "agent", text, labels);
    return false;
}

static bool choose_agent(Session *session, Test *test) {
    const Model *model = session->model;
    const char *text = session_flag(session, FLAG_AGENT)->text;
    if (!text || is_label(text) || asks_later(session)) return true;
    Spawns spawned = {0};
    if (test->scenario != NO_INDEX) spawned = model->scenarios.items[test->scenario].spawns;
    uint32_t name = model_find(model, NAME_ENTITY, deem_name_of(text));
    const Spawn *spawn = find_spawn(model->entities, name);
    if (!spawn) spawn = find_spawn(spawned, name);
    if (spawn && spawn->agent != NO_INDEX) {
        test->agent_name = name;
        return true;
    }
    test->agent_type = model_find(model, NAME_AGENT, deem_name_of(text));
    if (test->agent_type != NO_INDEX) return true;
    if (spawn) {
        deem_complain(session, "`%s` is a plain entity, not an agent", text);
    } else {
        complain_of_agent(session, text, spawned);
    }
    return false;
}

/* One `name=value` of --set or --method. */
typedef struct Setting {
    const Flag *flag;
    const char *text;
    const char *name, *value;
    const char *key; /* null unless one is given */
} Setting;

static bool refuse(Session *session, const Setting *setting, const char *reason) {
    deem_complain(session, "--%s %s: %s", setting->flag->name, setting->text, reason);
    return false;
}

static bool split_setting(Session *session, FlagId flag, const char *text, Setting *setting) {
    *setting = (Setting){&deem_flags[flag], text};
    size_t length = strcspn(text, "=");
    if (!text[length]) {
        return refuse(session, setting,
                      deem_arena_format(&session->arena, "write %s", setting->flag->placeholder));
    }
    setting->value = text + length + 1 + strspn(text + length + 1, " ");
    while (length && is_blank(text[length - 1])) length--;
    setting->name = deem_arena_text(&session->arena, text, length);
    return true;
}

/* Takes `(key)` off the end of the setting's name. */
static bool find_key(Session *session, Setting *setting) {
    Mention mention;
    if (!deem_mention_parse(&session->arena, setting->name, &mention) ||
        (mention.has_arguments && mention.arguments.count != 1) || strchr(mention.name, '['))
        return refuse(session, setting, "write one key in round brackets, as VARIABLE(KEY)=VALUE");
    setting->name = mention.name;
    if (mention.has_arguments) setting->key = mention.arguments.items[0];
    return true;
}

/* Takes `entity.` off the front of the setting's name. */
static bool find_owner(Session *session, Setting *setting, deem_entity *owner) {
    const char *dot = strchr(setting->name, '.');
    *owner = session->inspector.agent;
    if (!dot) return true;
    const char *text =
        deem_arena_text(&session->arena, setting->name, (size_t)(dot - setting->name));
    deem_value value;
    if (!deem_value_parse(&session->inspector, text, DEEM_ENTITY, 0, &value)) {
        return refuse(session, setting, session->inspector.error);
    }
    *owner = value.entity;
    setting->name = dot + 1;
    return true;
}

static bool is_among(Texts names, const char *name) {
    EACH (const char *, other, names) {
        if (!strcmp(*other, name)) return true;
    }
    return false;
}

static void complain_of_variable(Session *session, const Setting *setting) {
    const Model *model = session->model;
    if (is_among(NAMES_IN(&session->arena, model->constants), setting->name)) {
        refuse(session, setting, "this is a constant, which is fixed when the project loads");
        deem_advise(session, "give --const, edit it under `constants`, or change it in a profile "
                             "and give --profile");
    } else if (is_among(NAMES_IN(&session->arena, model->expressions), setting->name)) {
        refuse(session, setting, "this is a named expression, which is worked out and not stored");
        deem_advise(session, "set the variables that it reads");
    } else if (model_find(model, NAME_TABLE, deem_name_of(setting->name)) != NO_INDEX) {
        refuse(session, setting, "this is a table, which is fixed when the project loads");
    } else if (model_find(model, NAME_METHOD, deem_name_of(setting->name)) != NO_INDEX) {
        refuse(session, setting, "this is a method, not a variable");
        deem_advise(session, "write `--method %s=%s`", setting->name, setting->value);
    } else {
        deem_complain_of_name(session, "the project", "variable", setting->name,
                              NAMES_IN(&session->arena, model->variables));
    }
}

static void caution_if_rounded(Session *session, const Setting *setting, const Variable *variable,
                               deem_value held) {
    deem_value given;
    if (!variable->step ||
        !deem_setting_parse(&session->inspector, setting->value, variable, &given) ||
        !variable_rounds(variable, given.number))
        return;
    deem_caution(session, "--set %s: `%s` moves in steps of %s, so it is %s", setting->text,
                 setting->name, deem_double_text(variable->step).text,
                 deem_float_text(held.number).text);
}

static bool set_variable(Session *session, const char *text, bool is_first_world) {
    Inspector *inspector = &session->inspector;
    Setting setting;
    deem_entity owner;
    if (!split_setting(session, FLAG_SET, text, &setting)) return false;
    if (!find_key(session, &setting) || !find_owner(session, &setting, &owner)) return false;
    deem_name name = deem_name_of(setting.name);
    uint32_t index = model_find(session->model, NAME_VARIABLE, name);
    if (index == NO_INDEX) {
        complain_of_variable(session, &setting);
        return false;
    }
    const Variable *variable = &session->model->variables.items[index];
    if (owner == DEEM_NONE && !variable->is_shared) {
        return refuse(session, &setting, "say whose variable it is, as ENTITY.VARIABLE=VALUE");
    }
    deem_value held;
    if (!deem_variable_set(inspector, variable, owner, setting.key, setting.value, &held))
        return refuse(session, &setting, inspector->error);
    if (is_first_world) caution_if_rounded(session, &setting, variable, held);
    return true;
}

static bool override_method(Session *session, const char *text) {
    Inspector *inspector = &session->inspector;
    Setting setting;
    if (!split_setting(session, FLAG_METHOD, text, &setting)) return false;
    deem_name name = deem_name_of(setting.name);
    uint32_t index = model_find(session->model, NAME_METHOD, name);
    if (index == NO_INDEX) {
        deem_complain_of_name(session, "the project", "method", setting.name,
                              NAMES_IN(&session->arena, session->model->methods));
        return false;
    }
    const Method *method = &session->model->methods.items[index];
    deem_value value;
    return (deem_value_parse(inspector, setting.value, method->returns, method->enumeration,
                             &value) &&
            deem_inspector_check(inspector, deem_world_override(inspector->world, name, &value))) ||
           refuse(session, &setting, inspector->error);
}

bool deem_setup_methods(Session *session) {
    bool is_set = true;
    EACH (const char *, text, session_flag(session, FLAG_METHOD)->texts) {
        is_set &= override_method(session, *text);
    }
    return is_set;
}

static bool restore_world(Session *session, const Test *test) {
    Inspector *inspector = &session->inspector;
    const char *path = session_flag(session, FLAG_LOAD)->text;
    if (!path) return true;
    deem_name profile =
        test->profile ? session->model->profiles.items[test->profile - 1].label.name : 0;
    deem_name level = test->level ? session->model->levels.items[test->level - 1].label.name : 0;
    if (deem_inspector_check(inspector, deem_world_restore_file(inspector->world, path)) &&
        (!level ||
         deem_inspector_check(inspector, deem_world_set_level(inspector->world, level))) &&
        (!test->says_profile ||
         deem_inspector_check(inspector,
                              deem_world_set_profile(inspector->world, DEEM_NONE, profile))))
        return true;
    deem_complain(session, "--load %s: %s", path, inspector->error);
    return false;
}

/* A type is spawned before the play, so that it has a past too. */
static bool play_until_asked(Session *session) {
    Inspector *inspector = &session->inspector;
    if (!asks_later(session)) return true;
    const char *text = session_flag(session, FLAG_AGENT)->text;
    Test newcomer = blank_test();
    newcomer.agent_type = model_find(session->model, NAME_AGENT, deem_name_of(text));
    inspector->agent = deem_entity_labelled(inspector, text);
    if (!deem_inspector_agent_type(inspector) &&
        !deem_inspector_check(
            inspector, deem_world_start_test(inspector->world, &newcomer, &inspector->agent)))
        return false;
    /* The look plays the events that are due, which would otherwise undo a --set. */
    return deem_test_world_play(inspector, session_flag(session, FLAG_AT_TIME)->number) &&
           deem_inspector_check(inspector, deem_world_look(inspector->world));
}

bool deem_range_read(Session *session, FlagId flag, const char *text, Range *range) {
    Setting setting;
    *range = (Range){text};
    if (!strchr(text, '=')) return true;
    if (!split_setting(session, flag, text, &setting)) return false;
    const char *colon = strchr(setting.value, ':');
    if (!colon || colon == setting.value || !colon[1])
        return refuse(session, &setting,
                      deem_arena_format(&session->arena, "write %s", setting.flag->placeholder));
    *range =
        (Range){setting.name,
                deem_arena_text(&session->arena, setting.value, (size_t)(colon - setting.value)),
                colon + 1};
    return true;
}

ExitCode deem_setup_world(Session *session, const uint64_t *seed) {
    bool is_first = !session->inspector.world;
    deem_test_world_close(&session->inspector);
    Test test = blank_test();
    test.has_seed = seed != NULL;
    test.seed = seed ? *seed : 0;
    if (!deem_setup_scenario(session, &test) || !deem_setup_profile(session, &test) ||
        !deem_setup_level(session, &test) || !choose_agent(session, &test))
        return EXIT_USAGE;

    if (deem_test_obstacle(session->model, &test)) {
        deem_complain(session,
                      "this `deem` was built without deem-navigation, so it runs no level");
        deem_advise(session, "install Recast, and build it with `-Dnavigation=enabled`");
        return EXIT_USAGE;
    }
    session->inspector = (Inspector){&session->arena, session->model};
    deem_world_desc desc = {
        .planning_budget = (uint32_t)session_flag(session, FLAG_PLANNING_BUDGET)->whole,
        .decision_budget = (uint32_t)session_flag(session, FLAG_DECISION_BUDGET)->whole,
        .threads = (uint32_t)session_flag(session, FLAG_THREADS)->whole,
        .thinking_budget = session_flag(session, FLAG_THINKING_BUDGET)->whole,
        .planner_memory = session_flag(session, FLAG_PLANNER_MEMORY)->whole << 20,
    };
    if (!deem_test_world_open(&session->inspector, &test, desc)) {
        return deem_setup_failure(session, EXIT_FINDINGS);
    }
    if (!restore_world(session, &test)) return EXIT_USAGE;
    if (!play_until_asked(session)) return deem_setup_failure(session, EXIT_FINDINGS);
    if (!find_labelled_agent(session)) return EXIT_USAGE;
    EACH (const char *, text, session_flag(session, FLAG_SET)->texts) {
        if (!set_variable(session, *text, is_first)) return EXIT_USAGE;
    }
    return deem_setup_methods(session) ? EXIT_OK : EXIT_USAGE;
}

ExitCode deem_setup(Session *session) {
    ExitCode code = deem_session_open(session, session->arguments.operands.items[0]);
    const FlagValue *seed = session_flag(session, FLAG_SEED);
    return code ? code : deem_setup_world(session, seed->is_given ? &seed->whole : NULL);
}

ExitCode deem_setup_moment(Session *session) {
    Inspector *inspector = &session->inspector;
    ExitCode code = deem_setup(session);
    if (code) return code;
    bool is_ready = deem_inspector_check(inspector, deem_world_look(inspector->world)) &&
                    deem_inspector_agent_type(inspector);
    return is_ready ? EXIT_OK : deem_setup_failure(session, EXIT_FINDINGS);
}

const char *deem_setup_agent_text(Session *session) {
    const char *written = session_flag(session, FLAG_AGENT)->text;
    const char *type = deem_inspector_agent_type(&session->inspector)->label.text;
    if (!strcmp(written, type)) return type;
    return deem_arena_format(&session->arena, "%s (%s)", written, type);
}
