#include <math.h>

#include "world/stage.h"

static const char yaml[] =
    "variables:\n"
    "  ammo: {type: int, max: 30}\n"
    "  money: {type: float, step: 0.25}\n"
    "  mood: {type: enum, values: [good, tired]}\n"
    "  word: string\n"
    "  pal: entity\n"
    "  alarm: {type: bool, shared: true}\n"
    "sensors: {hearing: {manual: true}, unused: {manual: true}}\n"
    "actions: {greet: {target: {tag: friend}, do: [{emit: hello}, {wait: 9}]}}\n"
    "agents: {guard: {tags: [armed], state: {ammo: 3}, sensors: [hearing], actions: [greet]}}\n"
    "entities: {well: {}, ana: {agent: guard}}\n"
    "scenarios: {visit: {spawn: [{count: 3}, {name: orc}]}}\n";

TEST(a_spawn_has_its_name_tags_place_id_and_state) {
    deem_world *world = world_of(yaml);
    const char *const tags[] = {"friend", "unheard_of"};
    deem_entity bo;
    deem_spawn_desc desc = {sizeof desc, 0, "guard", "bo", tags, 2, {1, 2, 3}, 77};
    ASSERT_OK(deem_world_spawn(world, &desc, &bo));
    uint64_t id;
    ASSERT_OK(deem_world_get_id(world, bo, &id));
    ck_assert(id == 77 && named(world, "bo") == bo && get(world, bo, "ammo").integer == 3);
    ck_assert_float_eq(get(world, bo, "position").vector[2], 3);
    deem_entity listed[3] = {0};
    ck_assert_uint_eq(deem_world_list(world, 0, listed, 2), 3);
    ck_assert(listed[0] == named(world, "ana") && listed[1] == named(world, "well") && !listed[2]);
    ck_assert_uint_eq(deem_world_list(world, NAME("armed"), NULL, 0), 2);
    ck_assert_uint_eq(deem_world_list(world, NAME("unheard_of"), NULL, 0), 1);
    ck_assert_uint_eq(deem_world_list(world, NAME("nobody_has_it"), NULL, 0), 0);
    deem_world_destroy(world);
}

TEST(a_faulty_spawn_is_refused_and_adds_nothing) {
    static const char *const empty_tag[] = {""};
    static const struct {
        deem_spawn_desc desc;
        deem_status status;
    } cases[] = {
        {{0}, DEEM_ERROR_ARGUMENT},
        {{sizeof(deem_spawn_desc), .agent = "gaurd"}, DEEM_ERROR_UNKNOWN_NAME},
        {{sizeof(deem_spawn_desc), .name = "ana"}, DEEM_ERROR_DUPLICATE},
        {{sizeof(deem_spawn_desc), .position = {NAN}}, DEEM_ERROR_REFUSED},
        {{sizeof(deem_spawn_desc), .tag_count = 1}, DEEM_ERROR_ARGUMENT},
        {{sizeof(deem_spawn_desc), .tags = empty_tag, .tag_count = 1}, DEEM_ERROR_ARGUMENT}};
    deem_world *world = world_of(yaml);
    uint64_t hash = deem_world_hash(world);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        deem_entity entity = 1;
        ck_assert_int_eq(deem_world_spawn(world, &cases[i].desc, &entity), cases[i].status);
        ck_assert(entity == DEEM_NONE && *deem_world_error(world));
    }
    ck_assert_uint_eq(deem_world_hash(world), hash);
    deem_world_destroy(world);
}

TEST(a_scenario_whose_name_is_taken_spawns_nothing) {
    deem_world *world = world_of(yaml);
    ASSERT_OK(deem_world_start_scenario(world, NAME("visit")));
    ck_assert_int_eq(deem_world_start_scenario(world, NAME("visit")), DEEM_ERROR_DUPLICATE);
    ck_assert_uint_eq(stats_of(world).entities, 6);
    deem_world_destroy(world);
}

TEST(a_tag_from_the_game_makes_a_target) {
    deem_world *world = world_of(yaml);
    deem_entity ana = named(world, "ana");
    deem_entity well = named(world, "well");
    ASSERT_OK(deem_world_set_tag(world, well, "friend", 1));
    ASSERT_OK(deem_world_set_tag(world, well, "friend", 1));
    run_ticks(world, 1, 0.25);
    deem_event emit = only_event(world, DEEM_EVENT_EMIT);
    ck_assert(emit.entity == ana && emit.target == well && emit.name == NAME("hello") &&
              !*emit.detail);
    deem_activity activity = {sizeof activity};
    ASSERT_OK(deem_world_get_activity(world, ana, &activity));
    ck_assert(activity.action == NAME("greet") && activity.target == well && !activity.goal);
    ASSERT_OK(deem_world_set_tag(world, well, "friend", 0));
    ck_assert_uint_eq(deem_world_list(world, NAME("friend"), NULL, 0), 0);
    deem_world_destroy(world);
}

TEST(a_label_is_cut_like_snprintf_and_outlasts_its_entity_by_a_tick) {
    deem_world *world = world_of(yaml);
    deem_entity guard = spawn(world, "guard");
    ASSERT_OK(deem_world_despawn(world, guard));
    run_ticks(world, 1, 0.25);
    char label[6];
    ck_assert_uint_eq(
        deem_world_label(world, only_event(world, DEEM_EVENT_DESPAWN).entity, label, sizeof label),
        strlen("guard#3"));
    ck_assert_str_eq(label, "guard");
    deem_world_destroy(world);
}

static void assert_all_are(deem_status expected, const deem_status *statuses, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ck_assert_msg(statuses[i] == expected, "call %zu gave %d", i, statuses[i]);
    }
}

#define ASSERT_ALL(expected, ...)                               \
    do {                                                        \
        const deem_status statuses[] = {__VA_ARGS__};           \
        assert_all_are(expected, statuses, COUNT_OF(statuses)); \
    } while (0)

static void assert_calls_on_an_agent_give(deem_status expected, deem_world *world,
                                          deem_entity entity) {
    deem_decision *decision;
    Snapshot snapshot;
    ASSERT_ALL(expected, deem_world_wake(world, entity), deem_world_set_detail(world, entity, 1),
               deem_world_sense(world, entity, NAME("hearing"), entity),
               deem_world_get_activity(world, entity, SIZED(deem_activity, .step = 0)),
               deem_world_decide(world, entity, &decision),
               deem_world_save_agent(world, entity, keep_snapshot, &snapshot));
}

static void assert_calls_on_an_entity_give(deem_status expected, deem_world *world,
                                           deem_entity entity) {
    deem_value value;
    uint64_t id;
    ASSERT_ALL(expected, deem_world_get(world, entity, NAME("ammo"), &value),
               deem_world_set(world, entity, NAME("ammo"), INT(1)),
               deem_world_get_id(world, entity, &id), deem_world_set_id(world, entity, 1),
               deem_world_set_tag(world, entity, "friend", 1), deem_world_despawn(world, entity));
    assert_calls_on_an_agent_give(expected, world, entity);
    ck_assert(!deem_world_has(world, entity));
}

TEST(a_stale_or_invented_entity_is_refused) {
    deem_world *world = world_of(yaml);
    deem_entity gone = spawn(world, "guard");
    ASSERT_OK(deem_world_despawn(world, gone));
    assert_calls_on_an_entity_give(DEEM_ERROR_STALE, world, gone);
    run_ticks(world, 3, 0.25);
    spawn(world, "guard");
    const deem_entity strays[] = {gone, DEEM_NONE, 1, UINT64_MAX, gone + 1000};
    for (size_t i = 0; i < COUNT_OF(strays); i++)
        assert_calls_on_an_entity_give(DEEM_ERROR_STALE, world, strays[i]);
    deem_entity ana = named(world, "ana");
    ASSERT_ALL(DEEM_ERROR_STALE, deem_world_set(world, ana, NAME("pal"), ENTITY(gone)),
               deem_world_sense(world, ana, NAME("hearing"), gone));
    assert_calls_on_an_agent_give(DEEM_ERROR_NOT_AGENT, world, named(world, "well"));
    deem_world_destroy(world);
}

TEST(a_null_world_is_refused) {
    assert_calls_on_an_entity_give(DEEM_ERROR_ARGUMENT, NULL, 1);
    deem_search *search;
    Snapshot snapshot;
    ASSERT_ALL(DEEM_ERROR_ARGUMENT, deem_world_tick(NULL, 1), deem_world_start_scenario(NULL, 1),
               deem_world_spawn(NULL, SIZED(deem_spawn_desc, .id = 0), NULL),
               deem_world_read(NULL, SIZED(deem_column, .count = 0)),
               deem_world_write(NULL, SIZED(deem_column, .count = 0)),
               deem_world_complete(NULL, 1, DEEM_FAILED),
               deem_world_get_event(NULL, 0, SIZED(deem_event, .entity_id = 0)),
               deem_world_get_event_step(NULL, 0, 0, SIZED(deem_plan_step, .cost = 0)),
               deem_world_get_stats(NULL, SIZED(deem_stats, .ticks = 0)),
               deem_world_set_timing(NULL, 1),
               deem_world_get_timing(NULL, 0, SIZED(deem_timing, .count = 0)),
               deem_search_create(NULL, &search),
               deem_world_get_change(NULL, 0, SIZED(deem_change, .count = 0)),
               deem_world_save(NULL, keep_snapshot, &snapshot), deem_world_restore(NULL, "x", 1),
               deem_world_restore_agent(NULL, "x", 1, NULL), deem_world_save_file(NULL, "x"),
               deem_world_restore_file(NULL, "x"));
    ck_assert(!deem_world_time(NULL) && !deem_world_hash(NULL) && !deem_world_find(NULL, 1) &&
              !deem_world_list(NULL, 0, NULL, 0) && !deem_world_label(NULL, 1, NULL, 0) &&
              !deem_world_event_count(NULL) && !deem_world_timing_count(NULL) &&
              !deem_world_change_count(NULL) && !*deem_world_error(NULL));
    deem_world_destroy(NULL);
}

TEST(null_pointers_and_unset_sizes_are_refused) {
    deem_world *world = world_of(yaml);
    deem_entity ana = named(world, "ana");
    run_ticks(world, 1, 0.25);
    ASSERT_ALL(DEEM_ERROR_ARGUMENT, deem_world_get(world, ana, NAME("ammo"), NULL),
               deem_world_set(world, ana, NAME("ammo"), NULL), deem_world_get_id(world, ana, NULL),
               deem_world_set_tag(world, ana, NULL, 1), deem_world_read(world, NULL),
               deem_world_write(world, NULL), deem_world_get_activity(world, ana, NULL),
               deem_world_get_activity(world, ana, &(deem_activity){0}),
               deem_world_get_event(world, 0, NULL),
               deem_world_get_event(world, 0, &(deem_event){0}),
               deem_world_get_event(world, 99, SIZED(deem_event, .entity_id = 0)),
               deem_world_get_event_step(world, 0, 0, SIZED(deem_plan_step, .cost = 0)),
               deem_world_get_stats(world, NULL), deem_world_decide(world, ana, NULL),
               deem_search_create(world, NULL), deem_world_reload(world, NULL),
               deem_world_save(world, NULL, NULL), deem_world_save_agent(world, ana, NULL, NULL),
               deem_world_restore(world, NULL, 9), deem_world_restore_agent(world, NULL, 9, NULL),
               deem_world_save_file(world, NULL), deem_world_restore_file(world, NULL),
               deem_world_set_detail(world, ana, NAN), deem_world_set_detail(world, ana, 1.5f));
    ck_assert_uint_eq(deem_world_list(world, 0, NULL, 9), 2);
    deem_world_destroy(world);
}

TEST(a_faulty_description_makes_no_world) {
    deem_model *model = load_text(yaml);
    deem_world *world;
    ASSERT_ALL(DEEM_ERROR_ARGUMENT, deem_world_create(NULL, NULL, &world),
               deem_world_create(model, NULL, NULL),
               deem_world_create(model, &(deem_world_desc){0}, &world),
               deem_world_create(model, SIZED(deem_world_desc, .threads = UINT32_MAX), &world),
               deem_world_create(model, SIZED(deem_world_desc, .capacity = UINT32_MAX), &world),
               deem_world_create(
                   model, SIZED(deem_world_desc, .jobs = SIZED(deem_jobs, .user = NULL)), &world),
               deem_world_create(model, SIZED(deem_world_desc, .navigation = &(deem_navigation){0}),
                                 &world));
    ck_assert_ptr_null(world);
    deem_model_release(model);
}

TEST(wrong_names_and_types_are_refused) {
    deem_world *world = world_of(yaml);
    deem_entity ana = named(world, "ana");
    deem_value value;
    ASSERT_ALL(
        DEEM_ERROR_UNKNOWN_NAME, deem_world_get(world, ana, NAME("amo"), &value),
        deem_world_get(world, ana, 0, &value), deem_world_set(world, ana, NAME("amo"), INT(1)),
        deem_world_sense(world, ana, NAME("smell"), ana),
        deem_world_sense(world, ana, NAME("unused"), ana), deem_world_start_scenario(world, 0));
    ASSERT_ALL(DEEM_ERROR_TYPE, deem_world_set(world, ana, NAME("ammo"), FLOAT(1)),
               deem_world_set(world, ana, NAME("pal"), TEXT("well")),
               deem_world_set(world, ana, NAME("word"), &(deem_value){0}));
    set(world, ana, "money", INT(2));
    ck_assert_float_eq(get(world, ana, "money").number, 2);
    set(world, ana, "alarm", BOOL(-5));
    ck_assert_int_eq(get(world, DEEM_NONE, "alarm").integer, 1);
    deem_world_destroy(world);
}

TEST(an_older_and_shorter_struct_is_filled_no_further) {
    deem_world *world = world_of(yaml);
    run_ticks(world, 1, 0.25);
    deem_event event = {offsetof(deem_event, detail)};
    ASSERT_OK(deem_world_get_event(world, 0, &event));
    ck_assert(event.kind == DEEM_EVENT_SPAWN && !event.detail &&
              event.size == offsetof(deem_event, detail));
    deem_world_destroy(world);
}

typedef struct Row {
    float money;
    float position[3];
    int32_t ammo;
    deem_name mood;
    const char *word;
    deem_entity pal;
} Row;

enum { ROWS = 3 };

static deem_status copy_rows(deem_world *world, const deem_entity *entities, Row *rows,
                             bool writes) {
    static const struct {
        const char *name;
        deem_type type;
        size_t offset;
    } fields[] = {{"money", DEEM_FLOAT, offsetof(Row, money)},
                  {"position", DEEM_VEC3, offsetof(Row, position)},
                  {"ammo", DEEM_INT, offsetof(Row, ammo)},
                  {"mood", DEEM_ENUM, offsetof(Row, mood)},
                  {"word", DEEM_STRING, offsetof(Row, word)},
                  {"pal", DEEM_ENTITY, offsetof(Row, pal)}};
    deem_status worst = DEEM_OK;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        deem_column column = {sizeof column, fields[i].type, NAME(fields[i].name),
                              entities,      ROWS,           (char *)rows + fields[i].offset,
                              sizeof *rows};
        deem_status status =
            writes ? deem_world_write(world, &column) : deem_world_read(world, &column);
        worst = MAX(worst, status);
    }
    return worst;
}

TEST(columns_are_written_and_read_with_a_stride_around_a_stale_entity) {
    deem_world *world = world_of(yaml);
    deem_entity entities[ROWS] = {spawn(world, NULL), spawn(world, NULL), spawn(world, "guard")};
    ASSERT_OK(deem_world_despawn(world, entities[1]));
    Row rows[ROWS];
    for (int i = 0; i < ROWS; i++)
        rows[i] = (Row){1.3f, {1, 2, (float)i}, 20 * i, NAME("tired"), "hi", entities[0]};
    ck_assert_int_eq(copy_rows(world, entities, rows, true), DEEM_ERROR_STALE);
    Row read[ROWS] = {[1] = {.ammo = -1}};
    ck_assert_int_eq(copy_rows(world, entities, read, false), DEEM_ERROR_STALE);
    ck_assert(read[1].ammo == -1 && read[2].ammo == 30 && read[2].money == 1.25f &&
              read[2].position[2] == 2);
    ck_assert(read[2].mood == NAME("tired") && read[2].pal == entities[0]);
    ck_assert_str_eq(read[2].word, "hi");
    deem_world_destroy(world);
}

TEST(a_packed_column_skips_what_is_refused) {
    deem_world *world = world_of(yaml);
    deem_entity entities[] = {spawn(world, NULL), spawn(world, NULL)};
    float money[] = {NAN, 4};
    deem_column column = {sizeof column, DEEM_FLOAT, NAME("money"), entities, 2, money};
    ck_assert_int_eq(deem_world_write(world, &column), DEEM_ERROR_REFUSED);
    ASSERT_OK(deem_world_read(world, &column));
    ck_assert(money[0] == 0 && money[1] == 4);
    column.stride = 2;
    ck_assert_int_eq(deem_world_read(world, &column), DEEM_ERROR_ARGUMENT);
    column.type = DEEM_INT;
    ck_assert_int_eq(deem_world_write(world, &column), DEEM_ERROR_TYPE);
    deem_world_destroy(world);
}

TEST(a_sleeper_does_not_follow_whoever_takes_the_slot_of_the_dead) {
    deem_world *world = world_of("variables: {friend: entity}\n"
                                 "actions: {follow: {do: {move_to: friend}}}\n"
                                 "agents: {dog: {speed: 1, actions: [follow]}, post: {}}\n");
    const deem_entity dog = spawn(world, "dog"), master = spawn(world, "post");
    const deem_value far = {.type = DEEM_VEC3, .vector = {50, 0, 0}};
    set(world, master, "position", &far);
    set(world, dog, "friend", &(deem_value){.type = DEEM_ENTITY, .entity = master});
    run_ticks(world, 4, 0.25);
    ASSERT_OK(deem_world_set_detail(world, dog, 0));
    ASSERT_OK(deem_world_despawn(world, master));
    run_ticks(world, 4, 0.25);
    set(world, spawn(world, "post"), "position", &far);
    const float before = get(world, dog, "position").vector[0];
    ck_assert_float_gt(before, 0);
    ASSERT_OK(deem_world_set_detail(world, dog, 1));
    run_ticks(world, 4, 0.25);
    ck_assert_float_eq(get(world, dog, "position").vector[0], before);
    deem_world_destroy(world);
}
