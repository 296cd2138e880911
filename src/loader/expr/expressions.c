/* From the trees that hold expressions and values to their code. */
#include "base/number.h"
#include "loader/expr/compiler.h"

enum { WORK_PER_COMPILED_BYTE = 8, WORK_OF_A_SLOW_MATCH = 16384 };

/* Such as `name == "Table #3"`, where the quote that is left open closes in the comment. */
static bool report_if_cut_by_comment(Loader *loader, const Tree *scalar, const char *error) {
    const SourceFile *file = &loader->project->files.items[scalar->place.file];
    uint32_t sign = scalar->span.end + (uint32_t)strspn(file->text + scalar->span.end, " \t");
    const char *comment = file->text + sign;
    if (scalar->style != STYLE_PLAIN || (*error != '"' && *error != '\'') ||
        strchr(error + 1, *error) || *comment != '#' ||
        !memchr(comment, *error, strcspn(comment, "\r\n")))
        return false;
    Diagnostic *found =
        REPORT(loader, RULE_YAML_TRAP, deem_source_place(file, (Span){sign, sign + 1}),
               "YAML takes this `#` for the start of a comment, so the text ends before it");
    HELP(loader, found, "put the whole expression in %s quotes",
         *error == '"' ? "single" : "double");
    return true;
}

const Syntax *deem_parse(Compiler *compiler, uint32_t length, Grammar grammar) {
    Loader *loader = compiler->loader;
    const Tree *scalar = compiler->scalar;
    deem_spend(loader, (uint64_t)length * WORK_PER_COMPILED_BYTE, scalar->place);
    const char *text = scalar->text + compiler->offset;
    if (text[length]) text = deem_arena_text(&loader->scratch, text, length);
    SyntaxError error;
    const Syntax *syntax = deem_syntax_parse(&loader->scratch, text, length, grammar, &error);
    if (syntax) return syntax;
    if (!error.is_limit && report_if_cut_by_comment(loader, scalar, text + error.span.start))
        return NULL;
    Diagnostic *found = REPORT(loader, error.is_limit ? RULE_LIMIT : RULE_SYNTAX,
                               span_place(compiler, error.span), "%s", error.mistake.message);
    HELP(loader, found, "%s", error.mistake.help);
    if (error.is_limit) deem_loader_stop(loader);
    /* A quote might end the YAML or JSON string that it lands in. */
    const char *fix = error.mistake.fix;
    if (fix && (scalar->style == STYLE_PLAIN || *fix != '"')) deem_fix_with(loader, found, fix);
    return NULL;
}

static Expr compile_text(Compiler *compiler, uint32_t length, Want want) {
    Loader *loader = compiler->loader;
    const char *text = compiler->scalar->text + compiler->offset;
    double number;
    if (is_one_of(*text, "+-.I") && deem_text_is_number(text, length, &number) && isinf(number) &&
        deem_lookup(loader, SYMBOL_CONSTANT, name_at_span(compiler, (Span){0, length})) ==
            NO_INDEX) {
        return deem_coerce(compiler, (Operand){float_constant(loader, number), {0, length}}, want);
    }
    ArenaMark mark = arena_mark(&loader->scratch);
    const Syntax *syntax = deem_parse(compiler, length, GRAMMAR_EXPRESSION);
    Expr expr = syntax ? compile_as(compiler, syntax, want) : NO_EXPR;
    arena_rewind(&loader->scratch, mark);
    return expr;
}

static Expr compile_vector(Loader *loader, const Context *context, const Tree *list) {
    Items items;
    if (!deem_expect_coordinates(loader, list, "[x, y, z]", &items)) return NO_EXPR;
    Node node = {OP_VEC3, DEEM_VEC3};
    for (uint32_t i = 0; i < 3; i++) {
        node.operands[i] = i < items.count
                               ? deem_compile(loader, context, &items.items[i], (Want){DEEM_FLOAT})
                               : float_constant(loader, 0);
    }
    return deem_emit(loader, node, 3);
}

/* Such as `armed: true`, as other planners write their conditions. */
static void help_with_mapping(Loader *loader, Diagnostic *found, const Tree *tree) {
    if (tree->kind != TREE_MAPPING || !tree->mapping.count) return;
    const TreeEntry *entry = tree->mapping.items;
    if (entry->value.kind != TREE_SCALAR) return;
    HELP(loader, found, "write a condition such as `%s == %s`", entry->key.text, entry->value.text);
}

Expr deem_compile(Loader *loader, const Context *context, const Tree *tree, Want want) {
    if (!is_readable(tree) || (want.is_broken && tree->kind != TREE_SCALAR)) return NO_EXPR;
    if (tree->kind == TREE_LIST && (!want.type || want.type == DEEM_VEC3)) {
        return compile_vector(loader, context, tree);
    }
    if (tree->kind == TREE_SCALAR && !tree_is_missing(tree)) {
        return compile_text(&(Compiler){loader, context, tree}, tree->length, want);
    }
    Diagnostic *found =
        deem_report_shape(loader, tree, want.is_condition ? "a condition" : "a value");
    if (want.is_condition) help_with_mapping(loader, found, tree);
    return NO_EXPR;
}

/* Where text is wanted it stands for itself, unless it plainly is something that gives text. */
static bool is_text_expression(const Loader *loader, const Context *context, const Tree *scalar) {
    if (tree_is_in_sheet(scalar)) return false;
    Token first = deem_token_at(scalar->text, scalar->length, 0);
    bool is_whole = first.span.end == scalar->length;
    if (first.kind != TOKEN_NAME) return first.kind == TOKEN_STRING && is_whole;
    Name name = name_within(scalar, first.span.start, first.span.end - first.span.start);
    bool is_parameter = deem_parameter_find(context, name) != NO_INDEX;
    if (!is_whole) {
        return scalar->text[first.span.end] == '.' && (is_parameter || name_is(name, "self"));
    }
    uint32_t constant = deem_lookup(loader, SYMBOL_CONSTANT, name);
    return is_parameter || (constant != NO_INDEX &&
                            expr_type(loader, loader->constants[constant].value) == DEEM_STRING);
}

Expr deem_compile_value(Loader *loader, const Context *context, const Tree *tree, Want want) {
    if (!tree || tree->kind != TREE_SCALAR || tree_is_missing(tree)) {
        return deem_compile(loader, context, tree, want);
    }
    if (want.is_broken) return NO_EXPR;
    bool truth;
    if (want.type == DEEM_BOOL && deem_text_is_bool(tree->text, tree->length, &truth) &&
        deem_lookup(loader, SYMBOL_CONSTANT, name_in(tree)) == NO_INDEX) {
        return code_constant(&loader->code, DEEM_BOOL, int_value(truth));
    }
    if (want.type == DEEM_ENTITY && (deem_tree_is_null(tree) || tree_is(tree, "null"))) {
        return code_constant(&loader->code, DEEM_ENTITY, word_value(0));
    }
    if (want.type == DEEM_STRING && !is_text_expression(loader, context, tree)) {
        uint32_t text = deem_intern(loader, tree->text, tree->length);
        return code_constant(&loader->code, DEEM_STRING, word_value(text));
    }
    double number;
    if (want.type == DEEM_INT && deem_text_is_number(tree->text, tree->length, &number) &&
        number != floor(number)) {
        deem_report_shape(loader, tree, "a whole number");
        return NO_EXPR;
    }
    return deem_compile(loader, context, tree, want);
}

static Expr check_fixed(Loader *loader, Expr expr, Place place, bool may_be_entity) {
    Node node = loader_node(loader, expr);
    if (node.op == OP_CONSTANT || (node.op == OP_NAMED_ENTITY && may_be_entity)) return expr;
    Diagnostic *found =
        REPORT(loader, RULE_MISPLACED, place, "this has no value when the project loads");
    HELP(loader, found, "this is a fixed setting: write the value itself, or a constant");
    return NO_EXPR;
}

static Context fixed_within(const Context *context) {
    Context fixed = *context;
    fixed.is_fixed = true;
    return fixed;
}

Expr deem_compile_fixed(Loader *loader, const Context *context, const Tree *tree, Want want) {
    Context fixed = fixed_within(context);
    Expr expr = deem_compile_value(loader, &fixed, tree, want);
    return expr ? check_fixed(loader, expr, tree->place, true) : NO_EXPR;
}

Expr deem_compile_part(Loader *loader, const Context *context, Name part, Want want) {
    Context fixed = fixed_within(context);
    Compiler compiler = {loader, &fixed, part.scalar, (uint32_t)(part.text - part.scalar->text)};
    Expr expr = compile_text(&compiler, part.length, want);
    return check_fixed(loader, expr, deem_name_place(loader, part), true);
}

Expr deem_compile_constant(Loader *loader, const Tree *tree, Want want) {
    Expr expr = deem_compile_value(loader, &(Context){.is_fixed = true}, tree, want);
    return expr ? check_fixed(loader, expr, tree->place, false) : NO_EXPR;
}

Expr deem_substitute(Loader *loader, Expr expr, const Expr from[2], const Expr to[2]) {
    if (expr == from[0] || expr == from[1]) return to[expr != from[0]];
    Node node = loader_node(loader, expr);
    uint32_t count = operand_count(&node);
    for (uint32_t i = 0; i < count; i++)
        node.operands[i] = deem_substitute(loader, node.operands[i], from, to);
    return count ? deem_code_add(&loader->code, node) : expr;
}

Expr deem_to_point(Loader *loader, Expr place) {
    return expr_type(loader, place) == DEEM_ENTITY ? emit_unary(loader, OP_LOCATE, DEEM_VEC3, place)
                                                   : place;
}

Expr deem_through_fog(Loader *loader, const Context *context, Expr entity, Expr position) {
    const Node node = loader_node(loader, entity);
    if (node.op != OP_PARAMETER || !context->option ||
        !(context->option->fogged >> node.subject & 1))
        return position;
    const uint32_t sensor = context->option->parameters.items[node.subject].sensor;
    Expr age = emit_subject(loader, OP_AGE, (Want){DEEM_FLOAT}, sensor, entity);
    Expr is_remembered = emit_binary(
        loader, OP_AND, DEEM_BOOL,
        emit_binary(loader, OP_FLOAT_LESS, DEEM_BOOL, float_constant(loader, 0), age),
        emit_binary(loader, OP_FLOAT_LESS, DEEM_BOOL, age, float_constant(loader, INFINITY)));
    Expr last = emit_subject(loader, OP_LAST_POSITION, (Want){DEEM_VEC3}, sensor, entity);
    return deem_emit(loader,
                     (Node){OP_CHOOSE, DEEM_VEC3, .operands = {is_remembered, last, position}}, 3);
}

static double number_in(Node constant) {
    return constant.type == DEEM_FLOAT ? (double)constant.constant.f : constant.constant.i;
}

Expr deem_compile_field(Loader *loader, const Context *context, const Fields *fields,
                        uint32_t index) {
    const Key *key = field_key(fields, index);
    const Tree *tree = fields->values[index];
    if (!tree) {
        bool is_defaulted = (key->flags & KEY_HAS_DEFAULT) && key->type == DEEM_FLOAT;
        return is_defaulted ? float_constant(loader, key->fallback) : NO_EXPR;
    }
    Want want = {key->type, .is_place = key->form == FORM_PLACE};
    loader->has_met_varied = false;
    Expr expr = key->type == DEEM_INT ? deem_compile_value(loader, context, tree, want)
                                      : deem_compile(loader, context, tree, want);
    Node node = loader_node(loader, expr);
    if (!expr || !key->bounds) return expr;
    if (node.op != OP_CONSTANT) {
        bool fits = !loader->has_met_varied ||
                    deem_check_bounds_in_profiles(loader, key, expr, tree->place);
        return fits ? expr : NO_EXPR;
    }
    double number = number_in(node);
    /* Only a message needs the number as it was written, which is slow to find. */
    if (node.type == DEEM_FLOAT && number < key->low) number = deem_as_written(node.constant.f);
    return deem_check_bounds(loader, key, number, tree->place) ? expr : NO_EXPR;
}

Formula deem_compile_formula(Loader *loader, const Context *context, const Fields *fields,
                             uint32_t index) {
    const Tree *tree = fields->values[index];
    Expr expr = deem_compile_field(loader, context, fields, index);
    if (tree) return (Formula){expr, deem_keep_text(loader, tree), tree->place};
    if (!expr) return (Formula){NO_EXPR, ""};
    double fallback = field_key(fields, index)->fallback;
    /* The defaults of formulas are all 0 or 1. */
    return (Formula){expr, fallback ? "1" : "0"};
}

Conditions deem_compile_conditions(Loader *loader, const Context *context, const Tree *tree) {
    Items items = deem_statements(loader, tree);
    Formula *lines = ARENA_RAW(loader->kept, Formula, items.count);
    uint32_t count = 0;
    EACH (const Tree, item, items) {
        Expr expr = deem_compile(loader, context, item, (Want){DEEM_BOOL, .is_condition = true});
        if (expr) lines[count++] = (Formula){expr, deem_keep_text(loader, item), item->place};
    }
    return (Conditions){lines, count};
}

static bool check_matches(Loader *loader, const Variable *variable, uint32_t string,
                          const Tree *tree) {
    const char *text = loader->strings.items[string];
    size_t length = strlen(text);
    if (!variable->pattern || !length) return true;
    if (deem_pattern_matches_quickly(variable->pattern, text, length)) return true;
    deem_spend(loader, WORK_OF_A_SLOW_MATCH, tree->place);
    Match match = deem_pattern_match(variable->pattern, text, length);
    if (match == MATCH_YES) return true;
    if (match == MATCH_GAVE_UP) {
        Diagnostic *found = REPORT(loader, RULE_BAD_PATTERN, tree->place,
                                   "this cannot be checked against the pattern of `%s`: %s",
                                   variable->label.text, PATTERN_LIMIT_TEXT);
        RELATE(loader, found, variable->label.place, "its pattern is `%s`",
               deem_pattern_source(variable->pattern));
        HELP(loader, found, PATTERN_LIMIT_HELP);
        return false;
    }
    Diagnostic *found = REPORT(loader, RULE_OUT_OF_RANGE, tree->place, "`%s` cannot be \"%s\"",
                               variable->label.text, text);
    HELP(loader, found, "it must match `%s`", deem_pattern_source(variable->pattern));
    return false;
}

static bool check_range(Loader *loader, const Variable *variable, Node value, const Tree *tree) {
    double step = variable->type == DEEM_INT ? 1 : variable->step;
    double low = step ? fmax(variable->min, INT32_MIN * step) : variable->min;
    double high = step ? fmin(variable->max, INT32_MAX * step) : variable->max;
    double number = number_in(value);
    bool is_rounded = value.type == DEEM_FLOAT && variable->type == DEEM_FLOAT;
    bool is_too_low = number < (is_rounded ? (double)(float)low : low);
    bool is_too_high = number > (is_rounded ? (double)(float)high : high);
    if (isfinite(number) && !is_too_low && !is_too_high) return true;
    Diagnostic *found = REPORT(loader, RULE_OUT_OF_RANGE, tree->place, "`%s` cannot be %s",
                               variable->label.text, tree->text);
    if (is_too_low || is_too_high) {
        HELP(loader, found, "it must be at %s %s", is_too_low ? "least" : "most",
             deem_double_text(is_too_low ? low : high).text);
    } else {
        HELP(loader, found, "it must be finite");
    }
    return false;
}

bool deem_check_fits(Loader *loader, const Variable *variable, Expr value, const Tree *tree) {
    Node node = loader_node(loader, value);
    if (!value || node.op != OP_CONSTANT) return value != NO_EXPR;
    if (variable->type == DEEM_STRING)
        return check_matches(loader, variable, node.constant.u, tree);
    if (variable->type == DEEM_INT || variable->type == DEEM_FLOAT) {
        return check_range(loader, variable, node, tree);
    }
    if (variable->type != DEEM_VEC3 || vec3_is_finite(node.constant.v)) return true;
    Diagnostic *found =
        REPORT(loader, RULE_OUT_OF_RANGE, tree->place,
               "`%s` cannot hold a number that is not finite", variable->label.text);
    HELP(loader, found, "write three finite numbers");
    return false;
}
