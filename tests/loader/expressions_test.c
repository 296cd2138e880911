/* What expressions mean: their values where they fold, and else the code that they become. */
#include <stdio.h>

#include "base/number.h"
#include "loader/loading.h"

static const struct {
    const char *text;
    deem_type type;
    double number;
} folded[] = {
    {"1 + 2 * 3", DEEM_INT, 7},
    {"(1 + 2) * 3", DEEM_INT, 9},
    {"10 - 3 - 2", DEEM_INT, 5},
    {"7 / 2", DEEM_FLOAT, 3.5},
    {"-7 % 3", DEEM_INT, -1},
    {"7.5 % 2", DEEM_FLOAT, 1.5},
    {"2 - -later", DEEM_INT, 6},
    {"-2147483648", DEEM_INT, INT32_MIN},
    {"2147483647 + 1", DEEM_INT, INT32_MAX},
    {"4294967296", DEEM_FLOAT, 4294967296.0},
    {"true + true", DEEM_INT, 2},
    {"Yes", DEEM_BOOL, 1},
    {"not 1 > 2 and 2 >= 2", DEEM_BOOL, 1},
    {"true or true and false", DEEM_BOOL, 1},
    {"1 == 1.0", DEEM_BOOL, 1},
    {"1 < 1.5", DEEM_BOOL, 1},
    {"1.5 <= 1", DEEM_BOOL, 0},
    {"true == 2", DEEM_BOOL, 0},
    {"true < 0.5", DEEM_BOOL, 0},
    {"min(3, 1, 2)", DEEM_INT, 1},
    {"max(1, 2.5)", DEEM_FLOAT, 2.5},
    {"clamp(9, 0, 2.5)", DEEM_FLOAT, 2.5},
    {"abs(-3)", DEEM_INT, 3},
    {"floor(-1.5)", DEEM_FLOAT, -2},
    {"ceil(1.25)", DEEM_FLOAT, 2},
    {"round(-2.5)", DEEM_FLOAT, -3},
    {"sqrt(16)", DEEM_FLOAT, 4},
    {"choose(false, true, 2)", DEEM_INT, 2},
    {"choose(true, 1, 2.5)", DEEM_FLOAT, 1},
    {"distance(vec3(0, 3, 0), corner)", DEEM_FLOAT, 5},
    {"(2 * corner - vec3(1, 0, 0)).x", DEEM_FLOAT, 7},
    {"dot(-corner / 2, normalize(corner))", DEEM_FLOAT, -2},
    {"corner != vec3(4, 0, 0)", DEEM_BOOL, 0},
    {"-.inf", DEEM_FLOAT, -INFINITY},
};

TEST_LOOP(constants_fold_to_their_values, COUNT_OF(folded)) {
    char yaml[256];
    (void)snprintf(yaml, sizeof yaml, "constants:\n  c: %s\n  later: 4\n  corner: [later, 0, 0]",
                   folded[_i].text);
    Model *model = load_text(yaml);
    const Node *node = model_node(model, model->constants.items[0].value);
    double number = node->type == DEEM_FLOAT ? (double)node->constant.f : node->constant.i;
    ck_assert_msg(node->op == OP_CONSTANT && node->type == folded[_i].type &&
                      number == folded[_i].number,
                  "%s", folded[_i].text);
    deem_model_release(model);
}

static const char *const op_names[OP_COUNT_OF_OPS] = {
    [OP_CHOOSE] = "choose",
    [OP_TO_FLOAT] = "float",
    [OP_EQUAL] = "==",
    [OP_LESS] = "<",
    [OP_ADD] = "+",
    [OP_FLOAT_EQUAL] = "==f",
    [OP_FLOAT_LESS] = "<f",
    [OP_FLOAT_LESS_EQUAL] = "<=f",
    [OP_FLOAT_MULTIPLY] = "*f",
    [OP_GAP] = "gap",
    [OP_DISTANCE] = "distance",
    [OP_RECODE] = "recode",
    [OP_STRING_ORDER] = "order",
    [OP_SELF] = "self",
    [OP_PARAMETER] = "parameter",
    [OP_NAMED_ENTITY] = "entity",
    [OP_LOCATE] = "locate",
    [OP_START] = "start",
    [OP_RANDOM] = "random",
    [OP_METHOD] = "method",
    [OP_ARGUMENT] = "argument",
};

static void write_constant(Writer *writer, const Model *model, const Node *node) {
    Value value = node->constant;
    if (node->type == DEEM_FLOAT) {
        deem_write_format(writer, "%sf", deem_float_text(value.f).text);
    } else if (node->type == DEEM_ENUM) {
        Labels values = model->enumerations.items[node->enumeration].values;
        deem_write_format(writer, ":%s", values.items[value.u].text);
    } else if (node->type == DEEM_STRING) {
        deem_write_format(writer, "'%s'", model->strings.items[value.u]);
    } else {
        deem_write_format(writer, "%d", value.i);
    }
}

/* As `op(operand operand)`, with the agent's own variables by their names alone. */
static void write_code(Writer *writer, const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    bool is_variable = node->op == OP_VARIABLE || node->op == OP_SHARED;
    if (node->op == OP_CONSTANT) {
        write_constant(writer, model, node);
        return;
    }
    const char *name =
        is_variable ? model->variables.items[node->subject].label.text : op_names[node->op];
    deem_write(writer, name ? name : "?");
    if (is_variable && model_node(model, node->operands[0])->op == OP_SELF) return;
    for (uint32_t i = 0; i < operand_count(node); i++) {
        deem_write(writer, i ? " " : "(");
        write_code(writer, model, node->operands[i]);
    }
    if (operand_count(node)) deem_write(writer, ")");
}

static const struct {
    const char *effect, *code;
} compiled[] = {
    {"armed = ammo > 3", "<(3 ammo)"},
    {"armed = ammo > 2.5", "<f(2.5f float(ammo))"},
    {"armed = money >= 1", "<=f(gap(1f money 0.01f) 0f)"},
    {"armed = money * 2 == ammo", "==f(gap(*f(money 2f) float(ammo) 0.01f) 0f)"},
    {"armed = mood == tired", "==(mood :tired)"},
    {"armed = tired == mood", "==(:tired mood)"},
    {"armed = tired", "tired"},
    {"armed = good < target.mood", "<(:good mood(parameter))"},
    {"armed = mood == \"good\"", "==(mood :good)"},
    {"armed = weapon == none", "==(weapon :none)"},
    {"armed = none == at", "==(0 at)"},
    {"armed = mood == range", "==(recode(mood) range)"},
    {"armed = mood == weapon", "==(recode(mood) recode(weapon))"},
    {"armed = choose(armed, good, tired) == mood", "==(choose(armed :good :tired) mood)"},
    {"armed = title < \"b\"", "<(order(title 'b') 0)"},
    {"armed = target.alarm", "alarm"},
    {"armed = yes", "1"},
    {"at = on", "on"},
    {"at = at.on.at", "at(on(at))"},
    {"range = mood", "recode(mood)"},
    {"mood = choose(armed, tired, good)", "choose(armed :tired :good)"},
    {"title = mood", "recode(mood)"},
    {"title = \"a\\\"b\"", "'a\"b'"},
    {"ammo = 2.5", "2.5f"},
    {"ammo = random(1, 6)", "random(1 6)"},
    {"ammo += 1 + random(1, 6)", "+(1 random(1 6))"},
    {"ammo = random(0, 1) * 10", "*f(random(0f 1f) 10f)"},
    {"ammo *= random(1, 2)", "random(1f 2f)"},
    {"money = random(1, 6)", "random(1f 6f)"},
    {"ammo = start(ammo)", "start(ammo)"},
    {"ammo = start(target.ammo)", "ammo(parameter)"},
    {"money = distance(woods, position)", "distance(locate(entity) position)"},
    {"money = risk(1, mood)", "method(argument(1f argument(recode(mood))) parameter)"},
    {"position *= 2", "2f"},
};

TEST_LOOP(expressions_compile_to_typed_code, COUNT_OF(compiled)) {
    char yaml[1024];
    (void)snprintf(
        yaml, sizeof yaml,
        "variables:\n"
        "  {armed: bool, tired: bool, ammo: int, at: entity, on: entity, title: string,\n"
        "   money: {type: float, step: 0.01}, alarm: {type: bool, shared: true},\n"
        "   mood: {type: enum, values: [good, tired]},\n"
        "   range: {type: enum, values: [bad, tired, good]},\n"
        "   weapon: {type: enum, values: [none, good]}}\n"
        "methods: {risk: {params: [float, string], returns: float}}\n"
        "entities: {woods: {}}\n"
        "actions:\n  a:\n    target: {}\n    do:\n      - set: %s",
        compiled[_i].effect);
    Model *model = load_text(yaml);
    char code[256];
    Writer writer = deem_writer(code, sizeof code);
    write_code(&writer, model, model->options.items[0].steps.items[1].effects.items[0].value);
    ck_assert_str_eq(code, compiled[_i].code);
    deem_model_release(model);
}

TEST(a_recoding_goes_by_name) {
    Model *model = load_text("variables:\n"
                             "  few: {type: enum, values: [a, b]}\n"
                             "  many: {type: enum, values: [c, b, a]}\n"
                             "actions: {copy: {effects: many = few}}");
    const Node *node = model_node(model, model->options.items[0].effects.items[0].value);
    ck_assert_uint_eq(node->enumeration, variable_named(model, "many")->enumeration);
    ck_assert_uint_eq(model->recodings.items[node->subject], 2);
    ck_assert_uint_eq(model->recodings.items[node->subject + 1], 1);
    deem_model_release(model);
}

TEST(a_goal_keeps_the_start_of_its_parameters) {
    Model *model =
        load_text("variables: {hp: int}\n"
                  "goals: {hurt: {target: {}, conditions: target.hp < start(target.hp)}}");
    const Node *less = model_node(model, model->options.items[0].conditions.items[0].expr);
    ck_assert_int_eq(model_node(model, less->operands[1])->op, OP_START);
    deem_model_release(model);
}
