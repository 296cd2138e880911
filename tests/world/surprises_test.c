/* What a world must not do silently, or get wrong at the edge of its numbers. */
#include "model/pattern.h"
#include "world/stage.h"

static void count_calls(const deem_call *call, deem_value *result) {
    deem_entity about = call->arg_count ? call->args[0].entity : call->target;
    ck_assert(deem_world_has(call->world, about));
    ++*(int *)call->user;
    result->integer = 1;
}

#define STALK(keys)                                                                     \
    "variables: {seen: bool}\nagents: {cat: {actions: stalk}}\nactions: {stalk: {" keys \
    "}}\nentities: {tom: {agent: cat}, rat: {tags: prey}}"

static const char *const stalkers[] = {
    STALK("target: {tag: prey}, while: sees(), considerations: {method: sees}, "
          "do: {locked: {wait: 2}}"),
    STALK("target: {tag: prey}, while: sees(), finally: seen = sees(), do: {wait: 2}"),
    STALK("params: {foe: {tag: prey}}, considerations: {input: smells(foe)}, "
          "finally: seen = smells(foe), do: {locked: {wait: 2}}"),
};

TEST_LOOP(a_method_is_not_asked_about_what_is_gone, COUNT_OF(stalkers)) {
    static const deem_type an_entity = DEEM_ENTITY;
    int calls = 0;
    deem_registry *registry = new_registry();
    deem_method_desc *method = SIZED(deem_method_desc, .name = "sees", .returns = DEEM_BOOL,
                                     .call = count_calls, .user = &calls);
    ASSERT_OK(deem_registry_add_method(registry, method));
    method->name = "smells";
    method->params = &an_entity;
    method->param_count = 1;
    ASSERT_OK(deem_registry_add_method(registry, method));
    deem_world *world = world_with(registry, stalkers[_i]);
    run_ticks(world, 4, 0.25);
    int earlier = calls;
    ck_assert_int_gt(earlier, 0);
    ASSERT_OK(deem_world_despawn(world, named(world, "rat")));
    run_ticks(world, 8, 0.25);
    ck_assert_int_eq(calls, earlier);
    deem_world_destroy(world);
}

static const float far_places[] = {0, 3000, 40000, -65530, 1e6f};

TEST_LOOP(a_walk_keeps_its_pace_far_from_the_origin, COUNT_OF(far_places)) {
    deem_world *world = world_of("variables: {spot: vec3, done: bool}\n"
                                 "actions: {go: {requires: not done, do: {move_to: spot}, "
                                 "effects: done = true}}\n"
                                 "agents: {snail: {speed: 0.1, actions: go}}");
    deem_entity snail = spawn(world, "snail");
    float far = far_places[_i];
    set(world, snail, "position", &(deem_value){DEEM_VEC3, .vector = {far, 0, far}});
    set(world, snail, "spot", &(deem_value){DEEM_VEC3, .vector = {far - 8, 0, far + 6}});
    run_ticks(world, 2500, 0.02);
    deem_value position = get(world, snail, "position");
    ck_assert_float_eq_tol(position.vector[0] - far, -4, 0.2);
    ck_assert_float_eq_tol(position.vector[2] - far, 3, 0.2);
    run_ticks(world, 2500, 0.02);
    ck_assert(get(world, snail, "done").integer);
    deem_world_destroy(world);
}

#define ASSERT_FAILS(call, text)                         \
    do {                                                 \
        ck_assert_int_ne(call, DEEM_OK);                 \
        ck_assert_str_eq(deem_world_error(world), text); \
    } while (0)

TEST(the_error_is_about_the_last_call_that_failed) {
    deem_world *world = world_of("variables: {bread: int}\nentities: {store: {}}");
    deem_entity both[] = {named(world, "store"), 12345};
    const char *no_dragon = "there is no agent type `dragon`";
    deem_spawn_desc *dragon = SIZED(deem_spawn_desc, .agent = "dragon");
    deem_value value;
    ASSERT_FAILS(deem_world_spawn(world, dragon, NULL), no_dragon);
    run_ticks(world, 1, 1);
    ck_assert_str_eq(deem_world_error(world), no_dragon);
    ASSERT_FAILS(deem_world_get(world, both[0], NAME("cake"), &value),
                 deem_status_text(DEEM_ERROR_UNKNOWN_NAME));
    ASSERT_FAILS(deem_world_spawn(world, dragon, NULL), no_dragon);
    ASSERT_FAILS(deem_world_set(world, both[0], NAME("bread"), NULL),
                 deem_status_text(DEEM_ERROR_ARGUMENT));
    ASSERT_FAILS(deem_world_set(world, both[0], NAME("bread"), TEXT("two")),
                 "`bread` takes a value of type int, not string");
    ASSERT_FAILS(deem_world_get_event(world, 99, SIZED(deem_event, .kind = 0)),
                 deem_status_text(DEEM_ERROR_ARGUMENT));

    int32_t amounts[] = {1, 2};
    deem_column *column = SIZED(deem_column, DEEM_FLOAT, NAME("bread"), both, 2, amounts);
    ASSERT_FAILS(deem_world_write(world, column), "`bread` takes a value of type int, not float");
    column->type = DEEM_INT;
    ASSERT_FAILS(deem_world_write(world, column),
                 "item 1 of `bread` is skipped: the entity is not in this world");
    ASSERT_FAILS(deem_world_read(world, column), deem_status_text(DEEM_ERROR_STALE));
    deem_world_destroy(world);
}

TEST(a_long_text_is_matched_or_the_limit_is_named) {
    deem_world *world = world_of("variables:\n  route: {type: string, pattern: '(a|b)*'}\n"
                                 "  echo: {type: string, pattern: '(a|b)*\\1!'}\n"
                                 "entities: {sign: {}}");
    deem_entity sign = named(world, "sign");
    char text[4002] = "";
    for (size_t i = 0; i < 4000; i++) text[i] = "ab"[i % 2];
    set(world, sign, "route", TEXT(text));
    text[4000] = 'c';
    ASSERT_FAILS(deem_world_set(world, sign, NAME("route"), TEXT(text)),
                 "a value of `route` must match its pattern");
    text[4000] = '!';
    ASSERT_FAILS(deem_world_set(world, sign, NAME("echo"), TEXT(text)),
                 "`echo` refuses the text, as " PATTERN_LIMIT_TEXT ": " PATTERN_LIMIT_HELP);
    deem_world_destroy(world);
}
