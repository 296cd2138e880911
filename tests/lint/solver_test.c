/* The solver against trying every value: what it rules out must never happen. */
#include "base/random.h"
#include "lint/linting.h"
#include "model/operations.h"

static const char variables[] = "lint: {rules: {unused: off}}\n"
                                "variables:\n"
                                "  a: {type: int, min: -2, max: 3}\n"
                                "  b: {type: int, min: 0, max: 2}\n"
                                "  c: bool\n"
                                "  f: {type: float, min: -1, max: 1}\n"
                                "  s: {type: float, step: 0.1, min: 0, max: 0.4}\n"
                                "actions:\n  act:\n    requires:\n";

enum { STATE_COUNT = 6 * 3 * 2 * 5 * 5 };

#define ONE_OF(random, list) (list)[random_below(random, COUNT_OF(list))]

/* In a form, N stands for a number and B for a bool. */
static void write_some(Writer *writer, Random *random, char kind, uint32_t depth) {
    static const char *const leaves[] = {"a", "a", "b", "f", "s", "0", "1", "2", "0.3", "-0.5"};
    static const char *const numbers[] = {"(N + N)",   "(N - N)",   "(N * N)",  "(N / 2)",
                                          "(N % 2)",   "(-N)",      "abs(N)",   "floor(N)",
                                          "min(N, N)", "max(N, N)", "round(N)", "choose(B, N, N)"};
    static const char *const bools[] = {"N < N",  "N <= N",    "N == N",   "N != N",  "N > N",
                                        "N >= N", "(B and B)", "(B or B)", "(not B)", "c"};
    const char *form = ONE_OF(random, leaves);
    if (kind == 'B') form = bools[random_below(random, depth ? COUNT_OF(bools) : 6)];
    if (kind == 'N' && depth && !random_below(random, 3)) form = ONE_OF(random, numbers);
    for (; *form; form++) {
        if (*form == 'N' || *form == 'B') {
            write_some(writer, random, *form, depth ? depth - 1 : 0);
        } else {
            deem_write_bytes(writer, form, 1);
        }
    }
}

static Value value_of(const Model *model, Expr expr, int state) {
    const Node *node = model_node(model, expr);
    if (node->op == OP_CONSTANT) return node->constant;
    if (node->op == OP_VARIABLE) {
        const Value values[] = {int_value(state % 6 - 2), int_value(state / 6 % 3),
                                int_value(state / 18 % 2),
                                float_value((float)(state / 36 % 5) / 2 - 1),
                                float_value((float)((int)(state / 180) * 0.1))};
        return values[node->subject - BUILT_IN_VARIABLES];
    }
    bool has_faulted = false;
    return apply_operation(node, value_of(model, node->operands[0], state),
                           value_of(model, node->operands[1], state),
                           value_of(model, node->operands[2], state), &has_faulted);
}

static int states_that_meet(const Model *model, const Formula *lines, uint32_t count) {
    int met = 0;
    for (int state = 0; state < STATE_COUNT; state++) {
        uint32_t held = 0;
        while (held < count && value_of(model, lines[held].expr, state).i) held++;
        met += held == count;
    }
    return met;
}

TEST_ROUNDS(no_verdict_has_a_counterexample, 20) {
    Random random = {(uint64_t)_i};
    int verdicts = 0;
    for (int round = 0; round < 150; round++) {
        char yaml[4000];
        Writer writer = deem_writer(yaml, sizeof yaml);
        deem_write(&writer, variables);
        for (int line = 0; line < 3; line++) {
            deem_write(&writer, "    - ");
            write_some(&writer, &random, 'B', 3);
            deem_write(&writer, "\n");
        }
        Load load;
        lint_text("random.yaml", yaml, &load);
        ck_assert_msg(!diagnostics_errors(load.diagnostics), "%s", rendered(&load));
        Conditions lines = load.model->options.items->requires;
        EACH (Diagnostic *const, found, load.diagnostics->findings) {
            uint32_t line = (*found)->at.place.line - lines.items->place.line;
            bool is_right = (*found)->rule == RULE_ALWAYS_TRUE
                                ? states_that_meet(load.model, &lines.items[line], 1) == STATE_COUNT
                                : !states_that_meet(load.model, lines.items, line + 1);
            ck_assert_msg(is_right, "%s\n%s", yaml, rendered(&load));
            verdicts++;
        }
        deem_load_close(&load);
    }
    ck_assert_int_gt(verdicts, 50);
}
