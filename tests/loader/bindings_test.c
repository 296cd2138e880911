/* Definitions against what the game has registered. */
#include "loader/loading.h"

static void answer(const deem_call *call, deem_value *result) {
    result->number = (float)call->arg_count;
}

static float estimate(const deem_call *call, deem_name goal) {
    return (float)(call->arg_count + goal);
}

static deem_registry *game(void) {
    static const deem_type entity[] = {DEEM_ENTITY};
    static const char *const reads[] = {"armed"};
    deem_registry *registry;
    ASSERT_OK(deem_registry_create(NULL, &registry));
    deem_method_desc method = {sizeof method, 0,     "danger_at", "How risky.", DEEM_FLOAT, 1,
                               entity,        reads, 1,           answer};
    ASSERT_OK(deem_registry_add_method(registry, &method));
    method = (deem_method_desc){sizeof method, DEEM_METHOD_IGNORES_TARGET, "daylight",
                                .returns = DEEM_FLOAT, .call = answer};
    ASSERT_OK(deem_registry_add_method(registry, &method));
    deem_handler_desc handler = {sizeof handler, 12, "greet", NULL, entity, 1};
    ASSERT_OK(deem_registry_add_handler(registry, &handler));
    deem_heuristic_desc heuristic = {sizeof heuristic, 0, "as_the_crow_flies", estimate};
    ASSERT_OK(deem_registry_add_heuristic(registry, &heuristic));
    return registry;
}

TEST(declarations_are_optional_and_the_model_outlives_the_registry) {
    deem_registry *registry = game();
    Load load;
    ASSERT_OK(open_text(registry, 0,
                        "variables: {armed: bool}\n"
                        "methods: {never_used: bool}\n"
                        "actions:\n  a:\n    target: {}\n    cost: danger_at(self)\n"
                        "    priority: daylight()\n    do: {call: greet(target)}\n"
                        "agents: {g: {planner: {heuristic: as_the_crow_flies}}}",
                        &load));
    deem_registry_destroy(registry);
    const Model *model = load.model;
    const Node *danger = model_node(model, model->options.items[0].cost.expr);
    const Method *method = &model->methods.items[danger->subject];
    ck_assert(method->call == answer && method->params.items[0] == DEEM_ENTITY);
    ck_assert_str_eq(method->label.doc, "How risky.");
    ck_assert_uint_eq(method->reads.items[0], BUILT_IN_VARIABLES);
    ck_assert_int_eq(model_node(model, danger->operands[1])->op, OP_PARAMETER);
    ck_assert_uint_eq(model_node(model, model->options.items[0].priority.expr)->operands[1],
                      NO_EXPR);
    ck_assert(model->handlers.items[0].is_bound && model->handlers.items[0].state_size == 12);
    uint32_t heuristic = model->agents.items[0].planner.heuristic - HEURISTIC_REGISTERED;
    ck_assert(model->heuristics.items[heuristic].estimate == estimate);
    deem_load_close(&load);
}

TEST(a_tool_runs_on_declarations_alone) {
    Model *model = load_text("methods: {luck: {returns: float, default: 1}}\n"
                             "handlers: {wave: {takes: 0.5}}\n"
                             "actions: {a: {considerations: {method: luck}, do: {call: wave}}}\n"
                             "agents: {g: {planner: {heuristic: only_in_the_game}}}");
    ck_assert(!model->methods.items[0].call && model->methods.items[0].fallback.f == 1);
    ck_assert(!model->handlers.items[0].is_bound && model->handlers.items[0].takes == 0.5);
    ck_assert(model->heuristics.count == 1 && !model->heuristics.items[0].estimate);
    deem_model_release(model);
}

#define ARMED "variables: {armed: bool}\n"

static const Mistaken mistakes[] = {
    {"unknown-name", "considerations: {c: {method: ⟦day_light⟧}}", "`daylight`"},
    {"unbound",
     "methods: {dayligth: float}\nactions: {a: {priority: ⟦dayligth⟧(), cost: dayligth()}}",
     "`daylight`"},
    {"unbound", "handlers: {wave: {}}\nactions: {a: {do: {call: ⟦wave⟧}}}", "add_handler"},
    {"registry-mismatch", "methods: {daylight: ⟦bool⟧}\nactions: {a: {requires: daylight()}}",
     "`float`"},
    {"registry-mismatch", "handlers: {greet: {params: ⟦[int]⟧}}", "greet(entity)"},
    {"registry-mismatch", "methods: {⟦danger_at⟧: float}", "danger_at(entity)"},
    {"registry-mismatch",
     ARMED "methods: {danger_at: {returns: float, params: entity, reads: ⟦position⟧}}", "[armed]"},
    {"registry-mismatch", "actions: {a: {cost: ⟦danger_at⟧(self)}}", "`variables`"},
    {"type-mismatch", ARMED "actions: {a: {cost: danger_at(⟦3⟧)}}", "entity"},
    {"unknown-name", "agents: {g: {planner: {heuristic: ⟦best⟧}}}", "`as_the_crow_flies`"},
};

TEST_LOOP(what_the_game_lacks_or_has_otherwise_is_an_error, COUNT_OF(mistakes)) {
    deem_registry *registry = game();
    assert_mistake(registry, 0, "", mistakes[_i]);
    deem_registry_destroy(registry);
}
