/* What definitions become in the model. */
#include "loader/loading.h"

static float constant_in(const Model *model, Formula formula) {
    return model_node(model, formula.expr)->constant.f;
}

/* Each as its name and then c if it competes, s if it is a step. */
static void assert_abilities(const AgentType *type, const char *expected) {
    char text[256];
    Writer writer = deem_writer(text, sizeof text);
    EACH (const Ability, ability, type->abilities) {
        deem_write_format(&writer, "%s%s:%s%s", writer.length ? " " : "",
                          ability->option->label.text, ability->competes ? "c" : "",
                          ability->is_step ? "s" : "");
    }
    ck_assert_str_eq(text, expected);
}

static const char *const cases[] = {"hanoi",   "planning", "running",
                                    "scoring", "shooter",  "village"};

TEST_LOOP(the_reference_projects_load, COUNT_OF(cases)) {
    char path[64];
    Writer writer = deem_writer(path, sizeof path);
    deem_write_format(&writer, "tests/cases/%s.yaml", cases[_i]);
    Model *model = load_path(path);
    ck_assert_uint_gt(model->tests.count, 1);
    deem_model_release(model);
}

TEST(no_sources_give_an_empty_model) {
    deem_load_desc desc = {sizeof desc, .sources = &(deem_source){0}};
    Model *model;
    ASSERT_OK(deem_model_load(NULL, &desc, &model, NULL));
    ck_assert_uint_eq(model->variables.count, BUILT_IN_VARIABLES);
    ck_assert(variable_named(model, "forward")->initial.v.z == 1);
    ck_assert_uint_eq(model->options.count + model->agents.count, 0);
    ck_assert_str_eq(model->strings.items[0], "");
    deem_model_release(model);
}

TEST(wrong_arguments_get_a_status) {
    Model *model;
    deem_diagnostics *diagnostics;
    deem_load_desc desc = {sizeof desc, .path = SOURCE_ROOT "/no such folder"};
    ck_assert_int_eq(deem_model_load(NULL, &desc, NULL, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_model_load(NULL, NULL, &model, NULL), DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_model_load(NULL, &(deem_load_desc){0}, &model, NULL),
                     DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_model_load(NULL, &desc, &model, &diagnostics), DEEM_ERROR_FILE);
    ck_assert_ptr_null(model);
    ck_assert_uint_eq(deem_diagnostics_count(diagnostics), 1);
    deem_diagnostics_destroy(diagnostics);
}

TEST(sections_merge_across_yaml_and_json) {
    const char yaml[] = "deem: 1\nsensors:\nagents: {g: {actions: walk}}\nactions:\n  idle:";
    const char json[] = "{\"variables\": {\"at\": {\"type\": \"entity\", \"default\": null}},"
                        " \"actions\": {\"walk\": {\"cost\": \"2\", \"rescore\": false}}}";
    const deem_source sources[] = {{"a.yaml", yaml, strlen(yaml)}, {"b.json", json, strlen(json)}};
    deem_load_desc desc = {sizeof desc, .sources = sources, .source_count = 2};
    Model *model;
    ASSERT_OK(deem_model_load(NULL, &desc, &model, NULL));
    const Option *walk = agent_named(model, "g")->abilities.items[0].option;
    ck_assert_str_eq(model->files.items[walk->label.place.file], "b.json");
    ck_assert(constant_in(model, walk->cost) == 2 && !walk->rescores);
    ck_assert_uint_eq(model->options.count, 2);
    deem_model_release(model);
}

TEST(a_value_is_read_as_the_type_that_its_place_expects) {
    Model *model = load_text("constants: {cent: 0.01}\n"
                             "entities: {home: {}}\n"
                             "variables:\n"
                             "  answer: {type: enum, values: [yes, no], default: no}\n"
                             "  on: {type: bool, default: On, doc: A switch.}\n"
                             "  title: {type: string, default: 12 monkeys}\n"
                             "  level: {type: int, min: 1.5}\n"
                             "  money: {type: float, step: cent, default: '3', max: 0.1 * 50}\n"
                             "  at: {type: entity, default: home}\n"
                             "  aim: {type: vec3, default: [1, 2, cent]}");
    ck_assert_int_eq(variable_named(model, "answer")->initial.i, 1);
    ck_assert_int_eq(variable_named(model, "on")->initial.i, 1);
    ck_assert_str_eq(variable_named(model, "on")->label.doc, "A switch.");
    ck_assert_str_eq(model->strings.items[variable_named(model, "title")->initial.u], "12 monkeys");
    ck_assert_int_eq(variable_named(model, "level")->initial.i, 2);
    const Variable *money = variable_named(model, "money");
    ck_assert(money->step == 0.01 && money->initial.f == 3 && money->high.i == 500);
    ck_assert_int_eq(model_node(model, variable_named(model, "at")->initial_entity)->op,
                     OP_NAMED_ENTITY);
    ck_assert(variable_named(model, "aim")->initial.v.z == 0.01f);
    deem_model_release(model);
}

TEST(a_definition_may_have_the_name_of_a_section) {
    Model *model = load_text("variables: {goals: int, agents: {type: int}}\n"
                             "states: {tests: {goals: 1}}");
    ck_assert_uint_eq(model->states.items[0].effects.items[0].variable, BUILT_IN_VARIABLES);
    deem_model_release(model);
}

TEST(defaults_are_those_of_the_format) {
    Model *model = load_text("sensors: {s: {}}\nactions: {a: {}}\nagents: {g: {}}");
    const Sensor *sensor = model->sensors.items;
    ck_assert(isinf(sensor->radius) && isinf(sensor->box.y) && sensor->fov == 360);
    ck_assert(sensor->every == 0.1 && sensor->remember == 0 && sensor->max == 64);
    const Option *action = model->options.items;
    ck_assert(constant_in(model, action->priority) == 1 && constant_in(model, action->cost) == 1);
    ck_assert(action->cooldown.expr && constant_in(model, action->cooldown) == 0);
    ck_assert(action->rescores && isnan(action->inertia) && action->retry_after == 1);
    ck_assert(action->target == NO_INDEX && !action->steps.count);
    const AgentType *type = model->agents.items;
    ck_assert(type->speed == 1 && type->inertia == 0.1f && type->think_every == 0.25);
    ck_assert(type->top_n == 3 && type->default_ability == NO_INDEX && type->base == NO_INDEX);
    ck_assert(type->planner.max_steps == 500 && type->planner.max_nodes == 200000);
    ck_assert_uint_eq(type->planner.quality, DEEM_QUALITY_CHEAPEST);
    deem_model_release(model);
}

TEST(a_quality_is_inherited_until_it_is_replaced) {
    Model *model = load_text("agents:\n"
                             "  hasty: {planner: {quality: good}}\n"
                             "  child: {extends: hasty, planner: {max_steps: 9}}\n"
                             "  thrifty: {extends: child, planner: {quality: cheapest}}\n");
    ck_assert_uint_eq(agent_named(model, "child")->planner.quality, DEEM_QUALITY_GOOD);
    ck_assert_uint_eq(agent_named(model, "thrifty")->planner.quality, DEEM_QUALITY_CHEAPEST);
    deem_model_release(model);
}

TEST(an_agent_appends_drops_and_overrides) {
    Model *model = load_text(
        "variables: {hp: int}\n"
        "sensors: {eyes: {}, ears: {}, nose: {}}\n"
        "actions: {a: {}, b: {cost: 7}, c: {considerations: {input: 1}}, d: {use: both}, idle: "
        "{}}\n"
        "goals: {win: {conditions: hp > 0}}\n"
        "agents:\n"
        "  child:\n"
        "    {extends: base, without: [a, eyes], sensors: [nose, ears], state: {hp: 2}, goals: "
        "win,\n"
        "     actions: [d, {b: {priority: 3}}], planner: {weight: 2}, tags: [y, x]}\n"
        "  base:\n"
        "    {actions: [a, b, c], default_action: idle, sensors: [eyes, ears], state: {hp: 1},\n"
        "     speed: 4, planner: {max_steps: 9}, tags: x}\n"
        "  restless: {extends: child, without: [idle, win]}");
    const AgentType *child = agent_named(model, "child");
    assert_abilities(agent_named(model, "base"), "a:c b:c c:c idle:");
    assert_abilities(child, "b:s c:c d:cs win:c idle:");
    assert_abilities(agent_named(model, "restless"), "b:c c:c d:cs");
    ck_assert_uint_eq(child->default_ability, 4);
    const Option *own = child->abilities.items[0].option;
    ck_assert(constant_in(model, own->priority) == 3 && constant_in(model, own->cost) == 7);
    ck_assert(constant_in(model, action_named(model, "b")->priority) == 1);
    ck_assert_uint_eq(own->definition, action_named(model, "b")->definition);
    ck_assert(child->sensors.count == 2 && child->sensors.items[0] == 1 && child->tags.count == 2);
    ck_assert(child->speed == 4 && child->planner.max_steps == 9 && child->planner.weight == 2);
    ck_assert_uint_eq(child->state.count, 2);
    ck_assert_str_eq(child->state.items[1].text, "hp = 2");
    deem_model_release(model);
}

TEST(overridden_parameters_recompile_the_rest) {
    Model *model = load_text("actions: {a: {params: {n: {range: [1, 2]}}, cost: n}}\n"
                             "agents: {g: {actions: {a: {target: {tag: x}}}}}");
    const Option *own = model->agents.items[0].abilities.items[0].option;
    ck_assert(own->parameters.count == 2 && own->target == 0);
    ck_assert_uint_eq(model_node(model, own->cost.expr)->parameters, 2);
    ck_assert_uint_eq(model_node(model, model->options.items[0].cost.expr)->parameters, 1);
    deem_model_release(model);
}

TEST(options_that_agree_share_a_consideration) {
    Model *model = load_text("variables: {hp: int}\n"
                             "considerations: {weak: {input: target.hp}, spare: {input: n}}\n"
                             "actions:\n"
                             "  a: {target: {tag: x}, considerations: weak}\n"
                             "  b: {target: {tag: y}, considerations: weak}\n"
                             "  c: {params: {n: {values: 1}, target: {}}, considerations: weak}");
    const Option *options = model->options.items;
    ck_assert_uint_eq(options[0].considerations.items[0], options[1].considerations.items[0]);
    ck_assert_uint_ne(options[0].considerations.items[0], options[2].considerations.items[0]);
    ck_assert_uint_eq(model->considerations.count, 2);
    deem_model_release(model);
}

TEST(listed_values_give_a_parameter_its_type) {
    Model *model = load_text("variables: {mood: {type: enum, values: [good, tired, cross]}}\n"
                             "entities: {home: {}}\n"
                             "actions:\n  a:\n    params:\n"
                             "      n: {values: [1, -2]}\n"
                             "      x: {values: [1, 2.5]}\n"
                             "      b: {values: [true, false]}\n"
                             "      e: {values: [home, none], claim: true}\n"
                             "      m: {values: [cross, good]}\n"
                             "      side: {values: [left, right]}\n"
                             "      line: {values: [hello there, bye]}\n"
                             "      v: {values: [[0, 0, 1]]}\n"
                             "      w: {wanted: mood}\n"
                             "      t: {tag: [p, q], match: 'rod_.*', nearest: 2}");
    static const deem_type types[] = {DEEM_INT,  DEEM_FLOAT,  DEEM_BOOL, DEEM_ENTITY, DEEM_ENUM,
                                      DEEM_ENUM, DEEM_STRING, DEEM_VEC3, DEEM_ENUM,   DEEM_ENTITY};
    const Parameter *parameters = model->options.items[0].parameters.items;
    for (size_t i = 0; i < COUNT_OF(types); i++) ck_assert_uint_eq(parameters[i].type, types[i]);
    ck_assert(model_node(model, parameters[1].values.items[0])->constant.f == 1);
    ck_assert_uint_eq(parameters[4].enumeration, variable_named(model, "mood")->enumeration);
    ck_assert_int_eq(model_node(model, parameters[4].values.items[0])->constant.i, 2);
    ck_assert_uint_ne(parameters[5].enumeration, parameters[4].enumeration);
    ck_assert(parameters[9].tags.count == 3 && parameters[9].nearest == 2);
    ck_assert_ptr_nonnull(model->tags.items[parameters[9].tags.items[0]].pattern);
    deem_model_release(model);
}

TEST(steps_form_a_tree_in_preorder) {
    Model *model = load_text("variables: {pet: entity}\n"
                             "actions:\n  a:\n    do:\n"
                             "      - race: [{wait: .inf}, {locked: {move_to: [1, 0, 2]}}]\n"
                             "      - spawn: {into: pet, position: self}\n"
                             "      - emit: done");
    static const StepKind kinds[] = {STEP_SEQUENCE, STEP_RACE,  STEP_WAIT, STEP_LOCKED,
                                     STEP_MOVE_TO,  STEP_SPAWN, STEP_EMIT};
    static const uint32_t ends[] = {7, 5, 3, 5, 5, 6, 7};
    const Step *steps = model->options.items[0].steps.items;
    ck_assert_uint_eq(model->options.items[0].steps.count, COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        ck_assert(steps[i].kind == kinds[i] && steps[i].end == ends[i]);
    }
    ck_assert(model_node(model, steps[4].amount)->constant.f == 0.5f && !steps[4].speed);
    const Spawn *spawn = steps[5].spawns.items;
    ck_assert_uint_eq(spawn->into.variable, BUILT_IN_VARIABLES);
    ck_assert_uint_eq(model_node(model, spawn->position)->type, DEEM_VEC3);
    ck_assert_str_eq(steps[6].signal.text, "done");
    deem_model_release(model);
}

TEST(entities_go_by_name_and_events_by_time) {
    Model *model = load_text("entities: {b: {state: {parent: a}}, a: {}}\n"
                             "sensors: {ears: {manual: true}}\n"
                             "scenarios:\n  s:\n    seed: 18446744073709551615\n    events:\n"
                             "      - {at: 10, despawn: late}\n"
                             "      - {at: 2, spawn: {name: late}}\n"
                             "      - {at: 2, sense: {sensor: ears, target: late}}");
    ck_assert_str_eq(model->entity_names.items[model->entities.items[0].name].text, "a");
    const Scenario *scenario = model->scenarios.items;
    ck_assert(scenario->has_seed && scenario->seed == UINT64_MAX);
    const ScenarioEvent *events = scenario->events.items;
    ck_assert(events[0].spawns.count == 1 && events[1].stimuli.count == 1 && events[2].at == 10);
    ck_assert_uint_eq(model_node(model, events[2].despawns.items[0])->subject,
                      events[0].spawns.items[0].name);
    deem_model_release(model);
}

TEST(a_test_spells_arguments_as_the_tools_do) {
    Model *model =
        load_text("actions: {say: {params: {x: {values: 0.5}, s: {values: a b}, e: {}}}}\n"
                  "agents: {g: {actions: say}}\n"
                  "tests:\n  any title, really:\n    spawn: {name: ana, agent: g}\n    agent: ana\n"
                  "    run: 2\n    expect:\n      did:\n"
                  "        - say( 0.50, \"a, b\", g#2 )\n"
                  "        - say");
    const Test *test = model->tests.items;
    ck_assert(test->runs && test->agent_type == NO_INDEX && test->scenario == NO_INDEX);
    ck_assert_str_eq(model->entity_names.items[test->agent_name].text, "ana");
    const Mention *did = test->expect.did.items;
    ck_assert_str_eq(did[0].name, "say");
    ck_assert_str_eq(did[0].arguments.items[0], "0.5");
    ck_assert_str_eq(did[0].arguments.items[1], "a, b");
    ck_assert_str_eq(did[0].arguments.items[2], "g#2");
    ck_assert(!did[1].has_arguments && !test->expect.picks.place.line);
    deem_model_release(model);
}
