#include "loader/expr/compiler.h"
#include "loader/expr/curve_names.h"

struct FunctionCall {
    const Function *function;
    Name name;
    const Syntax *first; /* argument; their count has been checked */
    Want hint;
};

static const Want any_number = {DEEM_FLOAT, .is_any_number = true};
static const Want a_float = {DEEM_FLOAT};
static const Want an_entity = {DEEM_ENTITY};
static const Want a_vec3 = {DEEM_VEC3};

/* `op` is OP_MIN or OP_MAX. */
static Expr emit_extreme(Loader *loader, Op op, Expr a, Expr b) {
    if (!deem_unify(loader, &a, &b)) return NO_EXPR;
    if (expr_type(loader, a) != DEEM_FLOAT) return emit_binary(loader, op, DEEM_INT, a, b);
    return emit_binary(loader, op == OP_MIN ? OP_FLOAT_MIN : OP_FLOAT_MAX, DEEM_FLOAT, a, b);
}

static Expr compile_extreme(Compiler *compiler, const FunctionCall *call) {
    Expr result = compile_as(compiler, call->first, any_number);
    for (const Syntax *next = call->first->next; next; next = next->next) {
        Expr other = compile_as(compiler, next, any_number);
        result = emit_extreme(compiler->loader, call->function->op, result, other);
    }
    return result;
}

static Expr compile_clamp(Compiler *compiler, const FunctionCall *call) {
    Expr value = compile_as(compiler, call->first, any_number);
    Expr low = compile_as(compiler, call->first->next, any_number);
    Expr high = compile_as(compiler, call->first->next->next, any_number);
    Expr raised = emit_extreme(compiler->loader, OP_MAX, value, low);
    return emit_extreme(compiler->loader, OP_MIN, raised, high);
}

static Expr compile_abs(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    Expr value = compile_as(compiler, call->first, any_number);
    if (expr_type(loader, value) != DEEM_FLOAT) return emit_unary(loader, OP_ABS, DEEM_INT, value);
    return emit_unary(loader, OP_FLOAT_ABS, DEEM_FLOAT, value);
}

/* Every argument is wanted alike. */
static Expr compile_plain(Compiler *compiler, const FunctionCall *call, Want want,
                          deem_type result) {
    Node node = {(uint8_t)call->function->op, (uint8_t)result};
    uint32_t count = 0;
    for (const Syntax *at = call->first; at; at = at->next) {
        node.operands[count++] = compile_as(compiler, at, want);
    }
    return deem_emit(compiler->loader, node, count);
}

static Expr compile_of_floats(Compiler *compiler, const FunctionCall *call) {
    return compile_plain(compiler, call, a_float, DEEM_FLOAT);
}

static Expr compile_vec3(Compiler *compiler, const FunctionCall *call) {
    Node node = {OP_VEC3, DEEM_VEC3};
    uint32_t count = 0;
    for (const Syntax *at = call->first; at; at = at->next)
        node.operands[count++] = compile_as(compiler, at, a_float);
    if (count == 2) node.operands[2] = float_constant(compiler->loader, 0);
    return deem_emit(compiler->loader, node, 3);
}

static Expr compile_of_vectors(Compiler *compiler, const FunctionCall *call) {
    deem_type result = call->function->op == OP_NORMALIZE ? DEEM_VEC3 : DEEM_FLOAT;
    return compile_plain(compiler, call, a_vec3, result);
}

static Expr compile_choose(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    Expr test = compile_as(compiler, call->first, (Want){DEEM_BOOL, .is_condition = true});
    Operand pair[2];
    deem_compile_pair(compiler, call->first->next, call->hint, pair);
    Expr a = pair[0].expr;
    Expr b = pair[1].expr;
    if (!deem_unify(loader, &a, &b)) {
        deem_report_unlike(compiler, pair[0], pair[1], "choose between");
        return NO_EXPR;
    }
    Want type = want_like(loader, expr_type(loader, a) == DEEM_BOOL ? b : a);
    Node node = {OP_CHOOSE, (uint8_t)type.type, .enumeration = type.enumeration,
                 .operands = {test, a, b}};
    return deem_emit(loader, node, 3);
}

static Expr compile_random(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    Expr low = compile_as(compiler, call->first, any_number);
    Expr high = compile_as(compiler, call->first->next, any_number);
    if (!compiler->context->may_draw) {
        Diagnostic *found = REPORT(loader, RULE_MISPLACED, deem_name_place(loader, call->name),
                                   "`random` works only in steps and spawns");
        HELP(loader, found, "draw it into a variable with a `set` step, and read that here");
        return NO_EXPR;
    }
    if (call->hint.type == DEEM_INT && expr_type(loader, low) != DEEM_FLOAT &&
        expr_type(loader, high) != DEEM_FLOAT) {
        return emit_binary(loader, OP_RANDOM, DEEM_INT, low, high);
    }
    low = deem_to_float(loader, low);
    return emit_binary(loader, OP_RANDOM, DEEM_FLOAT, low, deem_to_float(loader, high));
}

static Expr compile_point(Compiler *compiler, const Syntax *syntax) {
    Loader *loader = compiler->loader;
    Expr place = compile_as(compiler, syntax, (Want){.is_place = true});
    return deem_through_fog(loader, compiler->context, place, deem_to_point(loader, place));
}

static Expr compile_distance(Compiler *compiler, const FunctionCall *call) {
    Expr from = compile_point(compiler, call->first);
    Expr to = compile_point(compiler, call->first->next);
    return emit_binary(compiler->loader, OP_DISTANCE, DEEM_FLOAT, from, to);
}

/* A wall's `while` is read before the options, and is itself a part of `visible`. */
static bool check_not_of_wall(Compiler *compiler, Name name) {
    Loader *loader = compiler->loader;
    if (!loader->is_reading_walls) return true;
    Diagnostic *found = REPORT(loader, RULE_MISPLACED, deem_name_place(loader, name),
                               "a wall's `while` cannot use `%.*s`", NAME_TEXT(name));
    HELP(loader, found, "let it read shared variables, and those of `entities`");
    return false;
}

static Expr compile_span(Compiler *compiler, const FunctionCall *call) {
    const Op op = call->function->op;
    Node node = {(uint8_t)op, op == OP_VISIBLE ? DEEM_BOOL : DEEM_FLOAT};
    node.operands[0] = compile_point(compiler, call->first);
    node.operands[1] = compile_point(compiler, call->first->next);
    node.operands[2] = compiler->loader->model->door_words;
    return check_not_of_wall(compiler, call->name) ? deem_emit(compiler->loader, node, 2) : NO_EXPR;
}

bool deem_name_argument(Compiler *compiler, const Syntax *syntax, SymbolKind kind, Name *name) {
    uint32_t quote = syntax->kind == SYNTAX_STRING;
    *name = name_at_span(compiler, (Span){syntax->span.start + quote, syntax->span.end - quote});
    if (quote || syntax->kind == SYNTAX_NAME) return true;
    Loader *loader = compiler->loader;
    const char *noun = deem_symbol_noun(kind);
    Diagnostic *found = REPORT(loader, RULE_TYPE_MISMATCH, deem_name_place(loader, *name),
                               "expected the name of %s %s", deem_article(noun), noun);
    HELP(loader, found, "write the name alone: it cannot be computed");
    return false;
}

/* NO_INDEX after a report. */
static uint32_t resolve_argument(Compiler *compiler, const Syntax *syntax, SymbolKind kind) {
    Name name;
    return deem_name_argument(compiler, syntax, kind, &name)
               ? deem_resolve(compiler->loader, kind, name)
               : NO_INDEX;
}

static Expr compile_sense(Compiler *compiler, const FunctionCall *call) {
    Op op = call->function->op;
    uint32_t sensor = resolve_argument(compiler, call->first, SYMBOL_SENSOR);
    Expr entity = compile_as(compiler, call->first->next, an_entity);
    Expr read =
        deem_emit_about(compiler, call->name, op, op == OP_AGE ? a_float : a_vec3, sensor, entity);
    return entity ? read : NO_EXPR;
}

static Expr compile_loop(Compiler *compiler, const FunctionCall *call) {
    return deem_compile_loop(compiler, call->function->loop, call->name, call->first);
}

static Expr compile_count(Compiler *compiler, const FunctionCall *call) {
    Name name = name_at_span(compiler, call->first->span);
    if (call->first->kind == SYNTAX_CALL ||
        deem_lookup(compiler->loader, SYMBOL_TABLE, name) != NO_INDEX)
        return compile_loop(compiler, call);
    uint32_t sensor = resolve_argument(compiler, call->first, SYMBOL_SENSOR);
    return deem_emit_about(compiler, call->name, OP_COUNT, (Want){DEEM_INT}, sensor, NO_EXPR);
}

static Expr compile_curve(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    Name name;
    const Curve *curve = deem_name_argument(compiler, call->first, SYMBOL_CURVE, &name)
                             ? deem_named_curve(loader, name)
                             : NULL;
    Expr x = compile_as(compiler, call->first->next, a_float);
    if (!curve || !x) return NO_EXPR;
    uint32_t index = map_get(&loader->called_curve_index, name.handle);
    if (index == NO_INDEX) {
        index = loader->model->called_curves.count;
        deem_map_put(loader->arena, &loader->called_curve_index, name.handle, index);
        ARENA_PUSH(loader->kept, loader->model->called_curves, curve);
    }
    return emit_subject(loader, OP_CURVE, a_float, index, x);
}

static Expr compile_noise(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    const Context *context = compiler->context;
    Expr seconds = compile_as(compiler, call->first, a_float);
    Node period = loader_node(loader, seconds);
    if (seconds && period.op == OP_CONSTANT && !(period.constant.f > 0)) {
        Diagnostic *found =
            REPORT(loader, RULE_OUT_OF_RANGE, span_place(compiler, call->first->span),
                   "the period of `noise` must be above 0");
        HELP(loader, found, "write for how many seconds it stays the same");
        return NO_EXPR;
    }
    if (context->is_unattached)
        return seconds ? emit_subject(loader, OP_TIME, a_float, 0, NO_EXPR) : NO_EXPR;
    if (!context->is_score) {
        Diagnostic *found = REPORT(loader, RULE_MISPLACED, deem_name_place(loader, call->name),
                                   "`noise` works only in scores");
        HELP(loader, found, "use it in `considerations` or `priority`; a step may use `random`");
        return NO_EXPR;
    }
    Expr arguments[MAX_PARAMETERS];
    uint32_t count = 0;
    EACH (const Parameter, parameter, context->option->parameters) {
        arguments[count] = emit_subject(
            loader, OP_PARAMETER, want_of(parameter->type, parameter->enumeration), count, NO_EXPR);
        count++;
    }
    Node node = {OP_NOISE, DEEM_FLOAT, .subject = context->option->definition,
                 .operands = {seconds, deem_chain_arguments(loader, arguments, count),
                              context->self == loader->self ? NO_EXPR : context->self}};
    return deem_emit(loader, node, 1);
}

static Expr compile_has_tag(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    Expr entity = compile_as(compiler, call->first, an_entity);
    Name name;
    if (!deem_name_argument(compiler, call->first->next, SYMBOL_TAG, &name)) return NO_EXPR;
    uint32_t tag = deem_tag(loader, ROLE_REFERENCE, name);
    return entity ? emit_subject(loader, OP_HAS_TAG, (Want){DEEM_BOOL}, tag, entity) : NO_EXPR;
}

static uint32_t resolve_option(Compiler *compiler, const Syntax *syntax) {
    Loader *loader = compiler->loader;
    Name name;
    if (!deem_name_argument(compiler, syntax, SYMBOL_ACTION, &name)) return NO_INDEX;
    SymbolKind kind = deem_option_kind(loader, name);
    return option_index(loader, kind, deem_resolve(loader, kind, name));
}

static Expr compile_since(Compiler *compiler, const FunctionCall *call) {
    uint32_t option = resolve_option(compiler, call->first);
    return option == NO_INDEX
               ? NO_EXPR
               : deem_emit_about(compiler, call->name, OP_SINCE, a_float, option, NO_EXPR);
}

static Expr compile_doing(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    const Syntax *what = call->first->next;
    Expr agent = compile_as(compiler, call->first, an_entity);
    uint32_t index = resolve_option(compiler, what->kind == SYNTAX_CALL ? what->first : what);
    if (index == NO_INDEX || !check_not_of_wall(compiler, call->name)) return NO_EXPR;
    Node node = {OP_DOING, DEEM_BOOL, .subject = index, .operands = {agent}};
    if (what->kind != SYNTAX_CALL) return deem_emit(loader, node, 1);
    const Option *option = &loader->options[index];
    if (definition_of(loader, option)->progress != PROGRESS_READ) {
        Diagnostic *found =
            REPORT(loader, RULE_MISPLACED, span_place(compiler, what->span),
                   "a domain cannot ask for the arguments of `%s`, which is defined later",
                   option->label.text);
        HELP(loader, found, "ask for them in `requires`");
        return NO_EXPR;
    }
    Expr arguments[MAX_PARAMETERS];
    if (definition_of(loader, option)->is_broken ||
        !deem_compile_arguments(compiler, what, &option->label, option->parameters.items,
                                option->parameters.count, arguments))
        return NO_EXPR;
    node.operands[1] = deem_chain_arguments(loader, arguments, option->parameters.count);
    return deem_emit(loader, node, 1);
}

static Expr compile_influence(Compiler *compiler, const FunctionCall *call) {
    uint32_t map = resolve_argument(compiler, call->first, SYMBOL_MAP);
    Expr point = compile_point(compiler, call->first->next);
    return point ? emit_subject(compiler->loader, OP_INFLUENCE, a_float, map, point) : NO_EXPR;
}

static Expr compile_learned(Compiler *compiler, const FunctionCall *call) {
    uint32_t action = resolve_argument(compiler, call->first, SYMBOL_ACTION);
    const Syntax *given = call->first->next;
    Expr target = given ? compile_as(compiler, given, an_entity) : NO_EXPR;
    Expr factor = deem_emit_about(compiler, call->name, OP_LEARNED, a_float, action, target);
    return given && !target ? NO_EXPR : factor;
}

static Expr compile_plan_cost(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    const Context *context = compiler->context;
    if (context->may_weigh_cost || context->is_unattached)
        return emit_subject(loader, OP_PLAN_COST, a_float, 0, NO_EXPR);
    Diagnostic *found =
        REPORT(loader, RULE_MISPLACED, deem_name_place(loader, call->name),
               "`plan_cost` works only in the score of a goal, or of an action on request");
    if (context->borrower) RELATE(loader, found, context->borrower->place, "it is used here");
    HELP(loader, found, "use it in a goal's `considerations` or `priority`");
    return NO_EXPR;
}

/* An action's arguments are not yet known when a goal is chosen, so they have no start. */
static Expr compile_start(Compiler *compiler, const FunctionCall *call) {
    Loader *loader = compiler->loader;
    const Option *option = compiler->context->option;
    Expr value = deem_compile_syntax(compiler, call->first, call->hint);
    Node node = loader_node(loader, value);
    uint32_t depth = compiler->context->loop_depth;
    if (depth && node.parameters >= loop_bit(depth - 1)) {
        Diagnostic *found = REPORT(loader, RULE_MISPLACED, deem_name_place(loader, call->name),
                                   "`start` cannot keep a value for each member of a loop");
        HELP(loader, found, "put the whole loop inside `start`");
        return NO_EXPR;
    }
    if (node.op == OP_CONSTANT || (node.parameters && !(option && option->is_goal))) return value;
    return emit_subject(loader, OP_START, want_like(loader, value), 0, value);
}

const Function deem_functions[] = {
    {"min", "min(a, b)", "The lowest of two or more numbers, or of a loop.", 2, NO_INDEX,
     compile_extreme, OP_MIN, OP_LOWEST},
    {"max", "max(a, b)", "The highest of two or more numbers, or of a loop.", 2, NO_INDEX,
     compile_extreme, OP_MAX, OP_HIGHEST},
    {"abs", "abs(x)", "x without its sign.", 1, 1, compile_abs, OP_ABS},
    {"clamp", "clamp(x, low, high)", "x, kept from low to high.", 3, 3, compile_clamp, OP_MIN},
    {"floor", "floor(x)", "x rounded down.", 1, 1, compile_of_floats, OP_FLOOR},
    {"ceil", "ceil(x)", "x rounded up.", 1, 1, compile_of_floats, OP_CEIL},
    {"round", "round(x)", "x rounded, with halves away from zero.", 1, 1, compile_of_floats,
     OP_ROUND},
    {"sqrt", "sqrt(x)", "The square root of x.", 1, 1, compile_of_floats, OP_SQRT},
    {"choose", "choose(test, a, b)", "a if the test holds, and else b.", 3, 3, compile_choose,
     OP_CHOOSE},
    {"random", "random(low, high)", "A random number; only in steps and spawns.", 2, 2,
     compile_random, OP_RANDOM},
    {"distance", "distance(a, b)", "Between entities or points; infinite for `none`.", 2, 2,
     compile_distance, OP_DISTANCE},
    {"vec3", "vec3(x, y, z)", "A point or a direction. With `up: z`, z may be left out.", 3, 3,
     compile_vec3, OP_VEC3},
    {"dot", "dot(a, b)", "The dot product of two vec3s.", 2, 2, compile_of_vectors, OP_DOT},
    {"length", "length(v)", "The length of a vec3.", 1, 1, compile_of_vectors, OP_LENGTH},
    {"normalize", "normalize(v)", "The vec3 of length 1 that points as v does.", 1, 1,
     compile_of_vectors, OP_NORMALIZE},
    {"count", "count(sensor)",
     "How many entities the sensor holds, or how many members a set or a loop has.", 1, 1,
     compile_count, OP_COUNT, OP_COUNT},
    {"age", "age(sensor, entity)", "Seconds since it was sensed; infinite if it is not held.", 2, 2,
     compile_sense, OP_AGE},
    {"last_position", "last_position(sensor, entity)", "Where it was last sensed.", 2, 2,
     compile_sense, OP_LAST_POSITION},
    {"has_tag", "has_tag(entity, tag)", "Whether the entity has the tag.", 2, 2, compile_has_tag,
     OP_HAS_TAG},
    {"time", "time()", "Seconds since the world began.", 0, 0, compile_of_floats, OP_TIME},
    {"since", "since(action)", "Seconds since the action last ended; infinite if it never has.", 1,
     1, compile_since, OP_SINCE},
    {"doing", "doing(agent, action)",
     "Whether the agent runs that action or goal, with any arguments or with those given.", 2, 2,
     compile_doing, OP_DOING},
    {"start", "start(x)", "What x was when the goal was chosen.", 1, 1, compile_start, OP_START},
    {"influence", "influence(map, place)", "The map's value at an entity or a point; 0 outside it.",
     2, 2, compile_influence, OP_INFLUENCE},
    {"learned", "learned(action)",
     "The factor learned for its cost; a second argument is the target.", 1, 2, compile_learned,
     OP_LEARNED},
    {"plan_cost", "plan_cost()", "What the goal's plan costs; 0 until it has been planned.", 0, 0,
     compile_plan_cost, OP_PLAN_COST},
    {"pow", "pow(x, power)", "x to that power.", 2, 2, compile_of_floats, OP_POWER, .yields = true},
    {"exp", "exp(x)", "e to the power of x.", 1, 1, compile_of_floats, OP_EXPONENTIAL,
     .yields = true},
    {"ln", "ln(x)", "The natural logarithm of x.", 1, 1, compile_of_floats, OP_LOGARITHM,
     .yields = true},
    {"sin", "sin(degrees)", "The sine of an angle.", 1, 1, compile_of_floats, OP_SINE,
     .yields = true},
    {"cos", "cos(degrees)", "The cosine of an angle.", 1, 1, compile_of_floats, OP_COSINE,
     .yields = true},
    {"curve", "curve(name, x)", "A curve or a preset at x, not clamped.", 2, 2, compile_curve,
     OP_CURVE, .yields = true},
    {"noise", "noise(seconds)", "From 0 to 1, for this agent, option and period; only in scores.",
     1, 1, compile_noise, OP_NOISE, .yields = true},
    {"visible", "visible(a, b)", "Whether no wall or mesh lies between two entities or points.", 2,
     2, compile_span, OP_VISIBLE, .yields = true},
    {"path_length", "path_length(a, b)",
     "The length of the way on foot; infinite if there is none.", 2, 2, compile_span,
     OP_PATH_LENGTH, .yields = true},
    {"sum", "sum(x for e in set)", "The total; 0 of nothing.", 1, 1, compile_loop, OP_SUM, OP_SUM,
     true},
    {"mean", "mean(x for e in set)", "The average; 0 of nothing.", 1, 1, compile_loop, OP_MEAN,
     OP_MEAN, true},
    {"any", "any(test for e in set)", "Whether it holds for some member.", 1, 1, compile_loop,
     OP_ANY, OP_ANY, true},
    {"all", "all(test for e in set)", "Whether it holds for every member.", 1, 1, compile_loop,
     OP_ALL, OP_ALL, true},
    {"best", "best(x for e in set)", "The first member for which x is highest, or `none`.", 1, 1,
     compile_loop, OP_BEST, OP_BEST, true},
    {"nearest", "nearest(set)",
     "The nearest member of a set or a loop, other than the agent, or `none`.", 1, 1, compile_loop,
     OP_NEAREST, OP_NEAREST, true},
    {NULL},
};

const Function *deem_function_named(const char *text, size_t length) {
    for (const Function *function = deem_functions; function->name; function++) {
        if (!strncmp(function->name, text, length) && !function->name[length]) return function;
    }
    return NULL;
}

bool deem_is_function(const Loader *loader, Name name) {
    return deem_function_named(name.text, name.length) ||
           deem_lookup(loader, SYMBOL_METHOD, name) != NO_INDEX;
}

static void report_unknown_function(Compiler *compiler, Name name) {
    Loader *loader = compiler->loader;
    if (may_be_hidden(loader, SYMBOL_METHOD, name) ||
        may_be_hidden(loader, SYMBOL_VARIABLE, name) ||
        may_be_hidden(loader, SYMBOL_EXPRESSION, name))
        return;
    Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                               "unknown function `%.*s`", NAME_TEXT(name));
    fold_uses(found, name, SYMBOL_METHOD);
    if (deem_help_with_map(loader, found, name)) return;
    if (name_is(name, "tagged") || name_is(name, "keys") || name_is(name, "members")) {
        HELP(loader, found, "it is a set, which stands after `in`, or in `count` or `nearest`");
        return;
    }
    Suggestion suggestion = deem_suggestion(loader, found, name);
    deem_suggest_section(&suggestion, SYMBOL_METHOD);
    deem_suggest_section(&suggestion, SYMBOL_EXPRESSION);
    EACH (const Variable, variable, loader->model->variables) {
        if (!deem_suggestion_is_wanted(&suggestion)) break;
        if (variable->key_type) deem_suggest(&suggestion, variable->label.text);
    }
    for (const Function *function = deem_functions; function->name; function++) {
        deem_suggest(&suggestion, function->name);
    }
    if (deem_help_nearest(&suggestion) || deem_help_other_kind(&suggestion)) return;
    HELP(loader, found, "if it is one of the game's, declare it under `methods`");
}

/* A keyed variable or a named expression. While variables are unread, any might have keys. */
static bool compile_own_call(Compiler *compiler, const Syntax *syntax, Want hint, Expr *expr) {
    Loader *loader = compiler->loader;
    Name name = callee_of(compiler, syntax);
    uint32_t named = deem_lookup(loader, SYMBOL_EXPRESSION, name);
    uint32_t variable = deem_lookup(loader, SYMBOL_VARIABLE, name);
    const Variable *read = variable < loader->model->variables.count
                               ? &loader->model->variables.items[variable]
                               : NULL;
    bool is_keyed =
        variable != NO_INDEX && ((read && read->key_type) || !deem_is_function(loader, name));
    if (named == NO_INDEX && !is_keyed) return false;
    deem_note(loader, is_keyed ? SYMBOL_VARIABLE : SYMBOL_EXPRESSION, ROLE_REFERENCE, 0, name);
    *expr = is_keyed ? deem_compile_read(compiler, syntax, variable, NO_EXPR)
                     : deem_expand_named(compiler, syntax, named, NO_EXPR, hint);
    deem_keep_written(compiler, syntax->span, *expr, named);
    return true;
}

Expr deem_compile_call(Compiler *compiler, const Syntax *syntax, Want hint) {
    Name name = callee_of(compiler, syntax);
    const Function *function = deem_function_named(name.text, name.length);
    uint32_t count = argument_count(syntax);
    bool is_of_loop = count && syntax->first->next->kind == SYNTAX_FOR;
    Expr expr;
    if (function && function->yields &&
        deem_lookup(compiler->loader, SYMBOL_METHOD, name) != NO_INDEX && !is_of_loop)
        function = NULL;
    if ((!function || (function->yields && !is_of_loop)) &&
        compile_own_call(compiler, syntax, hint, &expr))
        return expr;
    is_of_loop = is_of_loop && function && function->loop;
    const bool lacks_z =
        function && function->op == OP_VEC3 && count == 2 && may_leave_out_z(compiler->loader);
    if (is_of_loop || lacks_z ||
        (function && count >= function->least && count <= function->most)) {
        if ((is_of_loop || !is_pure_operation(function->op)) &&
            !deem_check_not_fixed(compiler, name))
            return NO_EXPR;
        expr = (is_of_loop ? compile_loop : function->compile)(
            compiler, &(FunctionCall){function, name, syntax->first->next, hint});
        return is_loop(loader_node(compiler->loader, expr).op)
                   ? deem_keep_written(compiler, syntax->span, expr, NO_INDEX)
                   : expr;
    }
    if (deem_lookup(compiler->loader, SYMBOL_METHOD, name) != NO_INDEX) {
        if (!deem_check_not_fixed(compiler, name)) return NO_EXPR;
        return deem_compile_method_call(compiler, syntax);
    }
    if (function) {
        deem_report_argument_count(compiler, syntax, function->least, function->usage);
    } else {
        report_unknown_function(compiler, name);
        deem_check_arguments(compiler, syntax);
    }
    return NO_EXPR;
}
