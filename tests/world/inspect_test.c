/* What a game can ask of a model and of an agent, and what events tell without a second query. */
#include "world/stage.h"

static const char CAMP[] =
    "tables:\n"
    "  item: {columns: {weight: {type: float, default: 2}}, rows: [log, nail]}\n"
    "variables:\n"
    "  health: {doc: Hit points., type: float, default: 7.5, min: 0, max: 10, step: 0.5}\n"
    "  mood: {type: enum, values: [calm, angry], default: angry}\n"
    "  stock: {type: int, per: item, shared: true}\n"
    "  motto: {type: string, default: onward}\n"
    "  wood: {type: int, min: 0, max: 5}\n"
    "  is_warm: bool\n"
    "methods: {price: {returns: float, params: [item]}}\n"
    "handlers: {wave: {params: [int, entity]}}\n"
    "sensors: {eyes: {tags: tree, radius: 5, remember: 10, every: 0.1}}\n"
    "actions:\n"
    "  swing: {do: [wait: 1]}\n"
    "  chop: {params: {target: {tag: tree}}, effects: [wood += 1], do: [run: swing]}\n"
    "  light: {requires: [wood >= 1], effects: [is_warm = true]}\n"
    "  hum: {channels: [voice, face], params: {song: item}, do: [wait: 100]}\n"
    "  call_out:\n"
    "    params: {target: {tag: tree}}\n"
    "    do:\n"
    "      - emit: shout\n"
    "      - spawn: {agent: idler, name: help, tags: [kin, young], position: [4, 0, 4],\n"
    "                state: {forward: [1, 0, 0]}}\n"
    "      - wait: 100\n"
    "goals: {warm_up: {conditions: [is_warm]}}\n"
    "agents:\n"
    "  camper: {sensors: [eyes], actions: [chop, light, hum], goals: [warm_up]}\n"
    "  crier: {actions: [call_out]}\n"
    "  idler: {}\n"
    "  scout: {extends: camper}\n"
    "entities: {oak: {tags: tree, position: [3, 0, 0]}}\n";

static uint32_t index_of(const deem_model *model, deem_definition_kind kind, const char *name) {
    uint32_t index;
    ASSERT_OK(deem_model_find_definition(model, kind, NAME(name), &index));
    return index;
}

static deem_definition definition_of(const deem_model *model, deem_definition_kind kind,
                                     const char *name) {
    deem_definition found = {sizeof found};
    ASSERT_OK(deem_model_get_definition(model, kind, index_of(model, kind, name), &found));
    ck_assert_str_eq(found.text, name);
    return found;
}

static deem_variable variable_of(const deem_model *model, const char *name) {
    deem_variable found = {sizeof found};
    ASSERT_OK(
        deem_model_get_variable(model, index_of(model, DEEM_DEFINITION_VARIABLE, name), &found));
    return found;
}

static deem_parameter parameter_of(const deem_model *model, deem_definition_kind kind,
                                   const char *name, uint32_t index) {
    deem_parameter found = {sizeof found};
    ASSERT_OK(deem_model_get_parameter(model, kind, index_of(model, kind, name), index, &found));
    return found;
}

TEST(a_model_lists_its_definitions) {
    deem_model *model = load_text(CAMP);
    ck_assert_uint_eq(deem_model_definition_count(model, DEEM_DEFINITION_AGENT), 4);
    ck_assert_uint_eq(deem_model_definition_count(model, DEEM_DEFINITION_ACTION), 5);
    ck_assert_uint_eq(deem_model_definition_count(model, DEEM_DEFINITION_GOAL), 1);
    ck_assert_uint_eq(deem_model_definition_count(model, 99), 0);
    ck_assert_uint_eq(index_of(model, DEEM_DEFINITION_GOAL, "warm_up"), 0);
    ck_assert_uint_eq(definition_of(model, DEEM_DEFINITION_GOAL, "warm_up").line, 25);
    ck_assert_uint_eq(definition_of(model, DEEM_DEFINITION_AGENT, "scout").base, NAME("camper"));
    ck_assert_str_eq(definition_of(model, DEEM_DEFINITION_VARIABLE, "health").doc, "Hit points.");
    ck_assert_str_eq(definition_of(model, DEEM_DEFINITION_VARIABLE, "position").file, "");
    const deem_definition price = definition_of(model, DEEM_DEFINITION_METHOD, "price");
    ck_assert(price.type == DEEM_FLOAT && price.parameter_count == 1 && !price.is_bound);
    ck_assert_int_eq(
        deem_model_find_definition(model, DEEM_DEFINITION_GOAL, NAME("chop"), &(uint32_t){0}),
        DEEM_ERROR_UNKNOWN_NAME);
    ck_assert_int_eq(
        deem_model_get_definition(model, DEEM_DEFINITION_ACTION, 5, SIZED(deem_definition)),
        DEEM_ERROR_ARGUMENT);
    deem_model_release(model);
}

TEST(an_agent_type_lists_what_it_has) {
    deem_model *model = load_text(CAMP);
    uint32_t found[3], count;
    ASSERT_OK(deem_model_list_agent_definitions(model, NAME("scout"), DEEM_DEFINITION_ACTION, found,
                                                3, &count));
    ck_assert_uint_eq(count, 4);
    ck_assert_uint_eq(found[0], index_of(model, DEEM_DEFINITION_ACTION, "chop"));
    ck_assert_uint_eq(found[2], index_of(model, DEEM_DEFINITION_ACTION, "hum"));
    ASSERT_OK(deem_model_list_agent_definitions(model, NAME("scout"), DEEM_DEFINITION_GOAL, found,
                                                3, &count));
    ck_assert(count == 1 && found[0] == 0);
    ASSERT_OK(deem_model_list_agent_definitions(model, NAME("crier"), DEEM_DEFINITION_SENSOR, NULL,
                                                0, &count));
    ck_assert_uint_eq(count, 0);
    deem_model_release(model);
}

TEST(variables_columns_and_parameters_tell_what_they_hold) {
    deem_model *model = load_text(CAMP);
    const deem_variable health = variable_of(model, "health"), mood = variable_of(model, "mood");
    ck_assert(health.initial.number == 7.5f && health.min == 0 && health.max == 10 &&
              health.step == 0.5);
    ck_assert_uint_eq(health.flags, DEEM_VARIABLE_HAS_MIN | DEEM_VARIABLE_HAS_MAX);
    ck_assert(!health.enumeration && !deem_model_enum_value_count(model, 0));
    ck_assert_str_eq(mood.initial.text, "angry");
    ck_assert_uint_eq(deem_model_enum_value_count(model, mood.enumeration), 2);
    deem_value value;
    ASSERT_OK(deem_model_get_enum_value(model, mood.enumeration, 0, &value));
    ck_assert_str_eq(value.text, "calm");
    ck_assert_str_eq(variable_of(model, "motto").initial.text, "onward");
    const deem_variable stock = variable_of(model, "stock");
    ck_assert(stock.flags == DEEM_VARIABLE_SHARED && stock.key_table == NAME("item") &&
              !stock.table);

    deem_variable column = {sizeof column};
    ASSERT_OK(deem_model_get_column(model, 0, 0, &column));
    ck_assert(column.name == NAME("weight") && column.initial.number == 2);
    ck_assert_int_eq(deem_model_get_column(model, 0, 1, &column), DEEM_ERROR_ARGUMENT);

    const deem_parameter song = parameter_of(model, DEEM_DEFINITION_ACTION, "hum", 0);
    ck_assert(song.name == NAME("song") && song.type == DEEM_ENUM && song.table == NAME("item"));
    const deem_parameter priced = parameter_of(model, DEEM_DEFINITION_METHOD, "price", 0);
    ck_assert(priced.type == DEEM_STRING && priced.table == NAME("item"));
    ck_assert_uint_eq(parameter_of(model, DEEM_DEFINITION_HANDLER, "wave", 1).type, DEEM_ENTITY);
    ck_assert_int_eq(
        deem_model_get_parameter(model, DEEM_DEFINITION_SENSOR, 0, 0, SIZED(deem_parameter)),
        DEEM_ERROR_ARGUMENT);
    deem_model_release(model);
}

static deem_frame frame_named(const deem_inspection *inspection, const char *name,
                              uint32_t *index) {
    deem_frame frame = {sizeof frame};
    for (*index = 0; deem_inspection_get_frame(inspection, *index, &frame) == DEEM_OK; ++*index) {
        if (frame.name == NAME(name)) return frame;
    }
    ck_abort_msg("`%s` does not run", name);
    return frame;
}

TEST(an_inspection_has_the_stack_the_plan_and_the_senses_and_outlives_its_world) {
    deem_world *world = world_of(CAMP);
    const deem_entity camper = spawn(world, "camper"), oak = named(world, "oak");
    run_ticks(world, 3, 0.1);
    set(world, oak, "position", &(deem_value){DEEM_VEC3, .vector = {50, 0, 0}});
    run_ticks(world, 4, 0.1);
    deem_inspection *inspection;
    ck_assert_int_eq(deem_world_inspect(world, oak, &inspection), DEEM_ERROR_NOT_AGENT);
    ASSERT_OK(deem_world_inspect(world, camper, &inspection));
    deem_world_destroy(world);

    ck_assert_uint_eq(deem_inspection_frame_count(inspection), 4);
    uint32_t at, goal_at;
    const deem_frame goal = frame_named(inspection, "warm_up", &goal_at);
    ck_assert(goal.is_goal && goal.depth == 0 && goal.step == 0 && goal.step_count == 2);
    ck_assert_str_eq(goal.channels, "main");
    const deem_frame chop = frame_named(inspection, "chop", &at);
    ck_assert(at == goal_at + 1 && chop.depth == 1 && chop.args[0].entity == oak);
    ck_assert_uint_eq(frame_named(inspection, "swing", &at).depth, 2);
    ck_assert_str_eq(frame_named(inspection, "hum", &at).channels, "voice, face");
    deem_plan_step step = {sizeof step};
    ASSERT_OK(deem_inspection_get_step(inspection, goal_at, 1, &step));
    ck_assert_str_eq(step.text, "light");
    ck_assert_int_eq(deem_inspection_get_step(inspection, at, 0, &step), DEEM_ERROR_ARGUMENT);

    ck_assert_uint_eq(deem_inspection_percept_count(inspection), 1);
    deem_percept percept = {sizeof percept};
    ASSERT_OK(deem_inspection_get_percept(inspection, 0, &percept));
    ck_assert(percept.entity == oak && !percept.is_sensed && percept.position[0] == 3);
    ck_assert(percept.age > 0.2 && percept.age < 0.5);
    ck_assert_str_eq(percept.sensor_text, "eyes");
    deem_inspection_destroy(inspection);
}

TEST(events_tell_who_what_and_where) {
    deem_world *world = world_of(CAMP);
    run_ticks(world, 1, 0.1);
    deem_event event = only_event(world, DEEM_EVENT_SPAWN);
    ck_assert(!event.type && event.position[0] == 3 && event.tag_count == 1 && !event.spawner);
    ck_assert_str_eq(event.entity_name, "oak");
    deem_entity crier;
    ASSERT_OK(deem_world_spawn(
        world, SIZED(deem_spawn_desc, .agent = "crier", .position = {0, 0, 9}, .id = 5), &crier));
    run_ticks(world, 1, 0.1);
    ck_assert_float_eq(event_at(world, 0).position[2], 9);
    event = only_event(world, DEEM_EVENT_EMIT);
    ck_assert(event.target == named(world, "oak") && event.type == NAME("crier"));
    ck_assert(event.position[2] == 9 && event.target_position[0] == 3);
    event = event_at(world, deem_world_event_count(world) - 1);
    ck_assert(event.kind == DEEM_EVENT_SPAWN && event.spawner == crier && event.position[0] == 4);
    ck_assert_str_eq(event.type_text, "idler");
    ck_assert(event.spawner_id == 5 && event.forward[0] == 1);

    deem_entity_info info = {sizeof info};
    ASSERT_OK(deem_world_get_entity_info(world, event.entity, &info));
    ck_assert(info.is_agent && info.type == NAME("idler") && info.tag_count == event.tag_count);
    deem_value tag;
    for (uint32_t i = 0; i < info.tag_count; i++) {
        ASSERT_OK(deem_world_get_tag(world, event.entity, i, &tag));
        ck_assert_str_eq(tag.text, event.tags[i]);
    }
    ASSERT_OK(deem_world_despawn(world, event.entity));
    run_ticks(world, 1, 0.1);
    event = only_event(world, DEEM_EVENT_DESPAWN);
    ck_assert(event.type == NAME("idler") && event.position[2] == 4 && event.tag_count >= 2);
    ck_assert_str_eq(event.entity_name, "help");
    deem_world_destroy(world);
}

static const char ARCHER[] =
    "actions:\n"
    "  loose: {params: {target: entity}, do: [emit: 'twang(2, target)', call: beam()]}\n"
    "  aim: {channels: [arms, head], target: {tag: foe}, do: [run: loose(target)]}\n"
    "  stand: {do: [wait: 100]}\n"
    "agents: {archer: {actions: [aim, stand]}}\n";

static void note_target_id(const deem_call *call, deem_reason reason) {
    (void)reason;
    *(uint64_t *)call->user = call->target_id;
}

TEST(events_name_their_action_its_channels_and_the_ids_of_the_despawned) {
    uint64_t released = 0;
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(NULL, &registry));
    ASSERT_OK(
        deem_registry_add_handler(registry, SIZED(deem_handler_desc, .name = "beam",
                                                  .stop = note_target_id, .user = &released)));
    deem_world *world = world_from(load_text_with(registry, ARCHER), NULL);
    deem_registry_destroy(registry);
    deem_entity orc;
    ASSERT_OK(deem_world_spawn(world, SIZED(deem_spawn_desc, .id = 7), &orc));
    ASSERT_OK(deem_world_set_tag(world, orc, "foe", 1));
    spawn(world, "archer");
    run_ticks(world, 1, 0.1);
    const deem_event twang = only_event(world, DEEM_EVENT_EMIT);
    ck_assert(twang.action == NAME("loose") && twang.parent == NAME("aim"));
    ck_assert(twang.arg_count == 2 && twang.arg_ids[0] == 0 && twang.arg_ids[1] == 7);
    ck_assert_str_eq(only_event(world, DEEM_EVENT_CALL).action_text, "loose");
    for (int tick = 0; tick < 2; tick++) {
        for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
            const deem_event event = event_at(world, i);
            ck_assert_str_eq(event.channels, !event.name                   ? ""
                                             : event.name == NAME("stand") ? "main"
                                                                           : "arms, head");
        }
        if (tick) break;
        ASSERT_OK(deem_world_despawn(world, orc));
        run_ticks(world, 1, 0.1);
    }
    const deem_event cancel = only_event(world, DEEM_EVENT_CANCEL);
    ck_assert(cancel.target == orc && cancel.target_id == 7 && released == 7);
    deem_world_destroy(world);
}

TEST(an_enum_takes_its_value_as_text_too) {
    deem_world *world = world_of(CAMP);
    const deem_entity oak = named(world, "oak");
    ASSERT_OK(deem_world_set(world, oak, NAME("mood"), TEXT("calm")));
    ck_assert_str_eq(get(world, oak, "mood").text, "calm");
    ck_assert_int_eq(deem_world_set(world, oak, NAME("mood"), TEXT("clam")),
                     DEEM_ERROR_UNKNOWN_NAME);
    deem_world_destroy(world);
}

static deem_status refuse_bytes(void *user, const void *bytes, size_t length) {
    (void)user, (void)bytes, (void)length;
    return DEEM_ERROR_FILE;
}

static void plant_message(deem_world *world) {
    deem_world_spawn(world, SIZED(deem_spawn_desc, .agent = "planted"), NULL);
    ck_assert_ptr_nonnull(strstr(deem_world_error(world), "planted"));
}

#define ASSERT_OWN_MESSAGE(call) \
    (plant_message(world), (void)assert_own_message(world, call, #call))

static bool assert_own_message(const deem_world *world, deem_status status, const char *call) {
    const char *message = deem_world_error(world);
    ck_assert_msg(status && *message && !strstr(message, "planted"), "%s: `%s`", call, message);
    return true;
}

static void read_badly(const deem_call *call, deem_value *result) {
    assert_own_message(call->world, deem_call_get(call, call->agent, NAME("nope"), result), "get");
    *(bool *)call->user = true;
}

TEST(a_failed_call_leaves_its_own_message) {
    bool was_called = false;
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_method(registry, SIZED(deem_method_desc, .name = "luck",
                                                       .returns = DEEM_FLOAT, .call = read_badly,
                                                       .user = &was_called)));
    deem_world *world =
        world_with(registry, "actions: {idle: {priority: luck()}}\nagents: {a: {actions: [idle]}}");
    const deem_entity agent = spawn(world, "a"), gone = 77;
    deem_value value;
    deem_recorder *recorder;
    deem_search *search;
    ASSERT_OK(deem_recorder_create(world, NULL, &recorder));
    ASSERT_OK(deem_search_create(world, &search));
    ASSERT_OWN_MESSAGE(deem_world_get(world, agent, NAME("nope"), &value));
    ck_assert_str_eq(deem_world_error(world), deem_status_text(DEEM_ERROR_UNKNOWN_NAME));
    ASSERT_OWN_MESSAGE(deem_world_set(world, agent, NAME("position"), NULL));
    ASSERT_OWN_MESSAGE(deem_world_get_id(world, gone, &(uint64_t){0}));
    ASSERT_OWN_MESSAGE(deem_world_get_tag(world, agent, 9, &value));
    ASSERT_OWN_MESSAGE(deem_world_get_event(world, 99, SIZED(deem_event)));
    ASSERT_OWN_MESSAGE(deem_world_get_activity(world, gone, SIZED(deem_activity)));
    ASSERT_OWN_MESSAGE(deem_world_inspect(world, agent, NULL));
    ASSERT_OWN_MESSAGE(deem_world_decide(world, agent, NULL));
    ASSERT_OWN_MESSAGE(deem_world_read(world, NULL));
    ASSERT_OWN_MESSAGE(deem_world_write(world, NULL));
    ASSERT_OWN_MESSAGE(deem_world_tick(world, -1));
    ASSERT_OWN_MESSAGE(deem_world_reload(world, NULL));
    ASSERT_OWN_MESSAGE(deem_world_save(world, refuse_bytes, NULL));
    ASSERT_OWN_MESSAGE(deem_world_restore(world, NULL, 4));
    ASSERT_OWN_MESSAGE(deem_world_despawn(world, gone));
    ASSERT_OWN_MESSAGE(deem_world_set_level(world, NAME("nope")));
    ASSERT_OWN_MESSAGE(deem_world_start_scenario(world, NAME("nope")));
    ASSERT_OWN_MESSAGE(deem_world_command(world, agent, NAME("nope"), NULL, 0));
    ASSERT_OWN_MESSAGE(deem_world_sample_map(world, NAME("nope"), value.vector, &value.number));
    ASSERT_OWN_MESSAGE(deem_search_start(search, NULL));
    ASSERT_OWN_MESSAGE(deem_search_get_step(search, 0, SIZED(deem_plan_step)));
    ASSERT_OWN_MESSAGE(deem_recorder_create(world, NULL, NULL));
    ASSERT_OWN_MESSAGE(deem_recorder_choose_name(recorder, 0, 1));
    ASSERT_OWN_MESSAGE(deem_recorder_save(recorder, refuse_bytes, NULL));
    plant_message(world);
    run_ticks(world, 1, 0.1);
    ck_assert(was_called);
    deem_search_destroy(search);
    ASSERT_OK(deem_recorder_destroy(recorder));
    deem_world_destroy(world);
}
