/* Keyed variables as the game reads and writes them, in a world and from its callbacks. */
#include "support/ledger.h"
#include "world/stage.h"

#define STORE                                                        \
    "tables: {items: {rows: [log, plank, bread, nail]}}\n"           \
    "variables:\n"                                                   \
    "  stock: {type: int, per: items, min: 0, max: 9}\n"             \
    "  threat: {type: float, per: entity, default: 1}\n"             \
    "  price: {type: float, per: items, shared: true, step: 0.25}\n" \
    "  seen: {type: string, per: items}\n"                           \
    "  spot: {type: vec3, per: entity}\n"                            \
    "  n: int\n"

static deem_value get_at(const deem_world *world, deem_entity entity, const char *variable,
                         const deem_value *key) {
    deem_value value;
    ASSERT_OK(deem_world_get_keyed(world, entity, NAME(variable), key, &value));
    return value;
}

static void set_at(deem_world *world, deem_entity entity, const char *variable,
                   const deem_value *key, const deem_value *value) {
    ASSERT_OK(deem_world_set_keyed(world, entity, NAME(variable), key, value));
}

static void assert_refused(const deem_world *world, deem_status status, deem_status expected,
                           const char *error) {
    ck_assert_int_eq(status, expected);
    ck_assert_str_eq(deem_world_error(world), error);
}

TEST(a_key_is_written_like_a_variable) {
    deem_world *world = world_of(STORE);
    deem_entity ana = spawn(world, NULL), bo = spawn(world, NULL);
    set_at(world, ana, "stock", ROW("plank"), INT(50));
    ck_assert_int_eq(get_at(world, ana, "stock", TEXT("plank")).integer, 9);
    ck_assert_int_eq(get_at(world, ana, "stock", &(deem_value){DEEM_ENUM, .text = "plank"}).integer,
                     9);
    ck_assert_int_eq(get_at(world, ana, "stock", ROW("log")).integer, 0);
    ck_assert_int_eq(get_at(world, ana, "stock", ROW("none")).integer, 0);
    ck_assert_int_eq(get_at(world, bo, "stock", ROW("plank")).integer, 0);

    set_at(world, ana, "threat", ENTITY(bo), INT(3));
    ck_assert_float_eq(get_at(world, ana, "threat", ENTITY(bo)).number, 3);
    ck_assert_float_eq(get_at(world, ana, "threat", ENTITY(DEEM_NONE)).number, 1);
    set_at(world, bo, "price", TEXT("log"), FLOAT(1.3f));
    ck_assert_float_eq(get_at(world, DEEM_NONE, "price", ROW("log")).number, 1.25f);
    set_at(world, ana, "seen", ROW("log"), TEXT("by the mill"));
    ck_assert_str_eq(get_at(world, ana, "seen", ROW("log")).text, "by the mill");
    set_at(world, ana, "spot", ENTITY(bo), &(deem_value){DEEM_VEC3, .vector = {1, 2, 3}});
    ck_assert_float_eq(get_at(world, ana, "spot", ENTITY(bo)).vector[2], 3);
    deem_world_destroy(world);
}

TEST(keys_are_listed_in_order_without_defaults_or_the_despawned) {
    deem_world *world = world_of(STORE);
    deem_entity gone = spawn(world, NULL), ana = spawn(world, NULL), bo = spawn(world, NULL);
    set_at(world, ana, "stock", ROW("nail"), INT(1));
    set_at(world, ana, "stock", ROW("plank"), INT(1));
    set_at(world, ana, "stock", ROW("log"), INT(1));
    set_at(world, ana, "stock", ROW("plank"), INT(0));
    deem_value keys[3] = {0};
    uint32_t count;
    ASSERT_OK(deem_world_list_keys(world, ana, NAME("stock"), NULL, 0, &count));
    ck_assert_uint_eq(count, 2);
    ASSERT_OK(deem_world_list_keys(world, ana, NAME("stock"), keys, 1, &count));
    ck_assert(count == 2 && keys[0].name == NAME("log") && !keys[1].type && !keys[1].integer);
    ASSERT_OK(deem_world_list_keys(world, ana, NAME("stock"), keys, 3, &count));
    ck_assert_str_eq(keys[1].text, "nail");

    set_at(world, ana, "threat", ENTITY(gone), INT(2));
    ASSERT_OK(deem_world_despawn(world, gone));
    ASSERT_OK(deem_world_list_keys(world, ana, NAME("threat"), keys, 3, &count));
    ck_assert_uint_eq(count, 0);
    run_ticks(world, 2, 1);
    deem_entity young = spawn(world, NULL);
    set_at(world, ana, "threat", ENTITY(young), INT(2));
    set_at(world, ana, "threat", ENTITY(bo), INT(0));
    ASSERT_OK(deem_world_list_keys(world, ana, NAME("threat"), keys, 3, &count));
    ck_assert(count == 2 && keys[0].entity == bo && keys[1].entity == young);
    deem_world_destroy(world);
}

TEST(a_variable_is_never_taken_with_or_without_a_key_by_mistake) {
    deem_world *world = world_of(STORE);
    deem_entity ana = spawn(world, NULL);
    uint64_t hash = deem_world_hash(world);
    const char *needs_key = "`stock` has `per: items`, so it needs a key";
    int32_t item = 7;
    deem_column *column = SIZED(deem_column, .type = DEEM_INT, .variable = NAME("stock"),
                                .entities = &ana, .count = 1, .data = &item);
    deem_value value;
    uint32_t count;
    assert_refused(world, deem_world_set(world, ana, NAME("stock"), INT(1)), DEEM_ERROR_KEYED,
                   needs_key);
    assert_refused(world, deem_world_get(world, ana, NAME("stock"), &value), DEEM_ERROR_KEYED,
                   deem_status_text(DEEM_ERROR_KEYED));
    assert_refused(world, deem_world_write(world, column), DEEM_ERROR_KEYED, needs_key);
    assert_refused(world, deem_world_read(world, column), DEEM_ERROR_KEYED,
                   deem_status_text(DEEM_ERROR_KEYED));
    assert_refused(world, deem_world_set_keyed(world, ana, NAME("n"), ROW("log"), INT(1)),
                   DEEM_ERROR_KEYED, "`n` has no `per`, so it takes no key");
    ck_assert_int_eq(deem_world_get_keyed(world, ana, NAME("n"), ROW("log"), &value),
                     DEEM_ERROR_KEYED);
    ck_assert_int_eq(deem_world_list_keys(world, ana, NAME("n"), NULL, 0, &count),
                     DEEM_ERROR_KEYED);
    ck_assert(item == 7 && deem_world_hash(world) == hash);
    deem_world_destroy(world);
}

TEST(a_bad_key_is_refused_with_its_cause) {
    deem_world *world = world_of(STORE);
    deem_entity ana = spawn(world, NULL), gone = spawn(world, NULL);
    ASSERT_OK(deem_world_despawn(world, gone));
    uint64_t hash = deem_world_hash(world);
    const struct {
        const char *variable;
        const deem_value *key;
        deem_status read, written;
        const char *error;
    } cases[] = {
        {"stock", TEXT("lug"), DEEM_ERROR_UNKNOWN_NAME, DEEM_ERROR_UNKNOWN_NAME,
         "`items` has no row `lug`"},
        {"stock", ROW("lug"), DEEM_ERROR_UNKNOWN_NAME, DEEM_ERROR_UNKNOWN_NAME,
         "`items` has no such row"},
        {"stock", TEXT(NULL), DEEM_ERROR_UNKNOWN_NAME, DEEM_ERROR_UNKNOWN_NAME,
         "`items` has no such row"},
        {"stock", ROW("none"), DEEM_OK, DEEM_ERROR_REFUSED, "`stock` cannot be written for `none`"},
        {"stock", INT(1), DEEM_ERROR_TYPE, DEEM_ERROR_TYPE,
         "a key of `stock` is a row, not an int"},
        {"stock", NULL, DEEM_ERROR_ARGUMENT, DEEM_ERROR_ARGUMENT,
         "an argument is null, out of range or lacks its size"},
        {"threat", TEXT("ana"), DEEM_ERROR_TYPE, DEEM_ERROR_TYPE,
         "a key of `threat` is an entity, not a string"},
        {"threat", ENTITY(gone), DEEM_ERROR_STALE, DEEM_ERROR_STALE,
         "the key of `threat` is not in this world"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        deem_name name = NAME(cases[i].variable);
        deem_value value;
        ck_assert_int_eq(deem_world_get_keyed(world, ana, name, cases[i].key, &value),
                         cases[i].read);
        assert_refused(world, deem_world_set_keyed(world, ana, name, cases[i].key, INT(2)),
                       cases[i].written, cases[i].error);
    }
    assert_refused(world, deem_world_set_keyed(world, ana, NAME("threat"), ENTITY(ana), FLOAT(NAN)),
                   DEEM_ERROR_REFUSED, "a value of `threat` must be finite");
    ck_assert_int_eq(deem_world_set_keyed(world, gone, NAME("stock"), ROW("log"), INT(1)),
                     DEEM_ERROR_STALE);
    ck_assert_int_eq(deem_world_set_keyed(NULL, ana, NAME("stock"), ROW("log"), INT(1)),
                     DEEM_ERROR_ARGUMENT);
    ck_assert_int_eq(deem_world_list_keys(world, ana, NAME("stock"), NULL, 1, &(uint32_t){0}),
                     DEEM_ERROR_ARGUMENT);
    ck_assert(deem_world_hash(world) == hash);
    deem_world_destroy(world);
}

TEST(a_written_key_wakes_its_owner_and_outdates_shared_loops) {
    deem_world *world = world_of("tables: {items: {rows: [log]}}\n"
                                 "variables: {stock: {type: int, per: items}, alarm: {type: int, "
                                 "per: items, wakes: true}, total: int}\n"
                                 "entities: {shed: {tags: [store]}, ana: {agent: ant}}\n"
                                 "actions:\n  rest: {priority: 0.1, do: {wait: 1000}}\n"
                                 "  tally:\n    requires: alarm(log) > 0\n    do: {wait: 0.15}\n"
                                 "    effects:\n      - total = sum(s.stock(log) for s in "
                                 "tagged(store))\n      - alarm(log) = 0\n"
                                 "agents: {ant: {actions: [rest, tally], think_every: 1000}}");
    deem_entity ana = named(world, "ana");
    for (int logs = 1; logs <= 3; logs++) {
        run_ticks(world, 3, 0.1);
        ck_assert_str_eq(action_of(world, ana), "rest");
        set_at(world, named(world, "shed"), "stock", ROW("log"), INT(logs));
        set_at(world, ana, "alarm", ROW("log"), INT(1));
        run_ticks(world, 3, 0.1);
        ck_assert_int_eq(get(world, ana, "total").integer, logs);
    }
    deem_world_destroy(world);
}

TEST(a_key_that_memory_is_refused_for_stays_as_it_was) {
    Ledger ledger = {0};
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = &ledger),
        &registry));
    deem_world *world = world_with(registry, STORE);
    deem_entity crowd[400];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) crowd[i] = spawn(world, NULL);
    ledger.refused_request = ledger.requests + 1;
    ledger.stays_refusing = true;
    set_at(world, crowd[0], "threat", ENTITY(crowd[1]), INT(1));
    ck_assert_uint_eq(ledger.refusals, 0);

    uint32_t written = 0, count;
    deem_status status = DEEM_OK;
    while (written < COUNT_OF(crowd) &&
           !(status = deem_world_set_keyed(world, crowd[0], NAME("threat"), ENTITY(crowd[written]),
                                           INT(5))))
        written++;
    assert_refused(world, status, DEEM_ERROR_MEMORY, "the allocator refused memory");
    ASSERT_OK(deem_world_list_keys(world, crowd[0], NAME("threat"), NULL, 0, &count));
    ck_assert_uint_eq(count, written);
    ledger.refused_request = 0;
    set_at(world, crowd[0], "threat", ENTITY(crowd[written]), INT(5));
    run_ticks(world, 1, 1);
    deem_world_destroy(world);
    ck_assert_uint_eq(ledger.bytes, 0);
}

/* The agent's values of the variable named by `user`, as digits in the order of their keys. */
static void digits(const deem_call *call, deem_value *result) {
    deem_name variable = NAME(call->user);
    deem_value keys[4], first, value;
    uint32_t count;
    ASSERT_OK(deem_call_list_keys(call, call->agent, variable, &first, 1, &count));
    ASSERT_OK(deem_call_list_keys(call, call->agent, variable, keys, 4, &count));
    ck_assert(!count || (first.name == keys[0].name && first.entity == keys[0].entity));
    for (uint32_t i = 0; i < count; i++) {
        ASSERT_OK(deem_call_get_keyed(call, call->agent, variable, &keys[i], &value));
        ck_assert_int_ne(value.integer, 0);
        result->integer = 10 * result->integer + value.integer;
    }
    ck_assert_int_eq(deem_call_get(call, call->agent, variable, &value), DEEM_ERROR_KEYED);
}

static const char *const imagined[] = {
    "tables: {t: {rows: [a, b, c, d]}}\nvariables: {v: {type: int, per: t}, n: int}\n"
    "entities: {ana: {agent: ant}}\n",
    "variables: {v: {type: int, per: entity}, n: int}\n"
    "entities: {a: {}, ana: {agent: ant}, b: {}, c: {}, d: {}}\n",
};

static deem_world *world_of_digits(int kind, uint32_t read_count, const char *rest) {
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_method(
        registry, SIZED(deem_method_desc, .name = "digits", .returns = DEEM_INT, .call = digits,
                        .reads = (const char *[]){"v"}, .read_count = read_count, .user = "v")));
    char yaml[1024];
    Writer writer = deem_writer(yaml, sizeof yaml);
    deem_write_format(&writer, "%s%s", imagined[kind], rest);
    deem_world *world = world_with(registry, yaml);
    deem_entity ana = named(world, "ana");
    set_at(world, ana, "v", kind ? ENTITY(named(world, "b")) : ROW("b"), INT(2));
    set_at(world, ana, "v", kind ? ENTITY(named(world, "c")) : ROW("c"), INT(3));
    return world;
}

static deem_plan plan_of(deem_world *world) {
    deem_search *search;
    deem_plan plan = {sizeof plan};
    ASSERT_OK(deem_search_create(world, &search));
    ASSERT_OK(deem_search_start(
        search, SIZED(deem_search_desc, .agent = named(world, "ana"), .goal = NAME("sort"))));
    ASSERT_OK(deem_search_advance(search, 0, NULL));
    ASSERT_OK(deem_search_get_plan(search, &plan));
    deem_search_destroy(search);
    return plan;
}

TEST_LOOP(a_method_sees_the_imagined_keys_of_what_it_reads, 4) {
    bool has_reads = _i / 2;
    deem_world *world =
        world_of_digits(_i % 2, has_reads,
                        "actions: {last: {effects: v(d) = 4}, first: {effects: v(a) = 1}, drop: "
                        "{effects: v(b) = 0}}\n"
                        "goals: {sort: {conditions: digits() == 134}}\n"
                        "agents: {ant: {actions: [last, first, drop], goals: sort}}");
    deem_plan plan = plan_of(world);
    ck_assert_uint_eq(plan.outcome, has_reads ? DEEM_PLAN_FOUND : DEEM_PLAN_IMPOSSIBLE);
    ck_assert_uint_eq(plan.step_count, has_reads ? 3 : 0);
    deem_world_destroy(world);
}

TEST_LOOP(a_method_sees_the_keys_of_the_effects_before_it, 2) {
    deem_world *world = world_of_digits(
        _i, 1,
        "actions: {all: {effects: [v(d) = 4, v(a) = 1, v(b) = 0, n = digits()]}}\n"
        "goals: {sort: {conditions: n == 134}}\nagents: {ant: {actions: all, goals: sort}}");
    ck_assert_uint_eq(plan_of(world).step_count, 1);
    run_ticks(world, 3, 0.1);
    ck_assert_int_eq(get(world, named(world, "ana"), "n").integer, 134);
    deem_world_destroy(world);
}

static deem_progress give(const deem_call *call) {
    ASSERT_OK(
        deem_world_set_keyed(call->world, call->agent, NAME("stock"), &call->args[0], INT(4)));
    ASSERT_OK(deem_world_set_keyed(call->world, call->agent, NAME("stock"), ROW("nail"), INT(5)));
    return DEEM_SUCCEEDED;
}

static void meddle(const deem_call *call, deem_value *result) {
    result->integer =
        deem_world_set_keyed(call->world, call->agent, NAME("stock"), ROW("log"), INT(1));
}

TEST(a_handler_may_write_keys_and_a_method_may_not) {
    deem_registry *registry = new_registry();
    ASSERT_OK(deem_registry_add_handler(registry, SIZED(deem_handler_desc, .name = "give",
                                                        .params = &(deem_type){DEEM_STRING},
                                                        .param_count = 1, .start = give)));
    ASSERT_OK(deem_registry_add_method(
        registry, SIZED(deem_method_desc, .name = "meddle", .returns = DEEM_INT, .call = meddle)));
    deem_world *world = world_with(
        registry, STORE "agents: {ant: {actions: go}}\n"
                        "actions: {go: {do: {call: give(items.bread)}, effects: n = meddle()}}");
    deem_entity ana = spawn(world, "ant");
    run_ticks(world, 1, 0.1);
    ck_assert_int_eq(get_at(world, ana, "stock", ROW("bread")).integer, 4);
    ck_assert_int_eq(get_at(world, ana, "stock", ROW("nail")).integer, 5);
    ck_assert_int_eq(get(world, ana, "n").integer, DEEM_ERROR_BUSY);
    deem_world_destroy(world);
}
