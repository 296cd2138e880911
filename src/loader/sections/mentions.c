/* Options as tests write them, such as `shoot(orc)`. */
#include "base/number.h"
#include "loader/core/enumerations.h"
#include "loader/expr/compiler.h"
#include "loader/sections/definitions.h"
#include "loader/syntax/list_item.h"

static Name trimmed(const Tree *scalar, uint32_t start, uint32_t end) {
    while (start < end && is_white(scalar->text[start])) start++;
    while (start < end && is_white(scalar->text[end - 1])) end--;
    return name_within(scalar, start, end - start);
}

/* Counts all, and keeps as many as fit. */
static uint32_t split_arguments(const Tree *scalar, Span inner, Name arguments[MAX_PARAMETERS]) {
    if (!trimmed(scalar, inner.start, inner.end).length) return 0;
    uint32_t count = 0;
    for (uint32_t start = inner.start; start <= inner.end; count++) {
        uint32_t end = start + (uint32_t)list_item_length(scalar->text + start, inner.end - start);
        if (count < MAX_PARAMETERS) arguments[count] = trimmed(scalar, start, end);
        start = end + 1;
    }
    return count;
}

static const char *spell_vector(Loader *loader, Vec3 v) {
    return deem_arena_format(loader->kept, "[%s, %s, %s]", deem_float_text(v.x).text,
                             deem_float_text(v.y).text, deem_float_text(v.z).text);
}

static const char *spell_fixed(Loader *loader, Expr expr) {
    Node node = loader_node(loader, expr);
    Value value = node.constant;
    if (node.op == OP_NAMED_ENTITY) return loader->entity_names.items[node.subject].text;
    switch (node.type) {
    case DEEM_BOOL: return value.i ? "true" : "false";
    case DEEM_INT: return deem_arena_format(loader->kept, "%ld", (long)value.i);
    case DEEM_FLOAT: return deem_arena_format(loader->kept, "%s", deem_float_text(value.f).text);
    case DEEM_ENUM: return enum_values(loader, node.enumeration).items[value.u].text;
    case DEEM_STRING: return loader->strings.items[value.u];
    case DEEM_VEC3: return spell_vector(loader, value.v);
    default: return "none";
    }
}

/* What the tools print but no expression can say: bare text, `guard#12` and `[1, 0, 2]`. */
static bool is_taken_as_written(const Parameter *parameter, Name argument) {
    if (parameter->type == DEEM_STRING)
        return !argument.length || !is_one_of(*argument.text, "\"'");
    if (parameter->type == DEEM_ENTITY) return memchr(argument.text, '#', argument.length) != NULL;
    return !parameter->type || (parameter->type == DEEM_VEC3 && *argument.text == '[');
}

static const char *read_argument(Loader *loader, const Subject *subject, const Parameter *parameter,
                                 Name argument) {
    if (is_taken_as_written(parameter, argument)) {
        const char *comma = memchr(argument.text, ',', argument.length);
        const char *last = argument.text + argument.length - 1;
        if (parameter->type == DEEM_VEC3 && loader->model->is_z_up && comma && *last == ']' &&
            !memchr(comma + 1, ',', (size_t)(last - comma)))
            return deem_arena_format(loader->kept, "%.*s, 0]", (int)argument.length - 1,
                                     argument.text);
        return deem_arena_text(loader->kept, argument.text, argument.length);
    }
    Want want = want_of(parameter->type, parameter->enumeration);
    /* An int parameter is never 1.5, so that must not be cut to 1. */
    want.is_any_number = parameter->type == DEEM_INT;
    return spell_fixed(loader, deem_compile_part(loader, &subject->context, argument, want));
}

static bool is_wildcard(Loader *loader, const Subject *subject, const Parameter *parameter,
                        Name argument) {
    if (!name_is(argument, "_")) return false;
    if (parameter->type == DEEM_ENTITY) {
        return deem_lookup(loader, SYMBOL_ENTITY, argument) == NO_INDEX &&
               !deem_spawned_find(loader, &subject->context, argument);
    }
    if (parameter->type != DEEM_ENUM) return true;
    Labels values = enum_values(loader, parameter->enumeration);
    deem_spend(loader, values.count / 16, argument.scalar->place);
    EACH (const Label, value, values) {
        if (value->name == argument.handle) return false;
    }
    return true;
}

static void read_arguments(Loader *loader, const Subject *subject, const Option *option,
                           const Tree *scalar, Span inner, Mention *mention) {
    Name arguments[MAX_PARAMETERS];
    uint32_t count = split_arguments(scalar, inner, arguments);
    if (count != option->parameters.count) {
        Diagnostic *found =
            REPORT(loader, RULE_TYPE_MISMATCH, scalar->place,
                   "`%s` has %u parameter%s, but is given %u", option->label.text,
                   option->parameters.count, option->parameters.count == 1 ? "" : "s", count);
        HELP(loader, found, "give a value for each, or write `%s` alone to match any",
             option->label.text);
        return;
    }
    const char **spelled = ARENA_RAW(loader->kept, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        const Parameter *parameter = &option->parameters.items[i];
        bool is_any = is_wildcard(loader, subject, parameter, arguments[i]);
        mention->wildcards |= (uint32_t)is_any << i;
        spelled[i] = is_any ? "_" : read_argument(loader, subject, parameter, arguments[i]);
    }
    mention->has_arguments = true;
    mention->arguments.items = spelled;
    mention->arguments.count = count;
}

static void report_not_the_agents(Loader *loader, const AgentType *type, const char *noun,
                                  Name name) {
    Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                               "`%s` has no %s `%.*s`", type->label.text, noun, NAME_TEXT(name));
    RELATE(loader, found, type->label.place, "the agent is defined here");
    HELP(loader, found, "add it to the agent's `%ss`", noun);
}

static bool looks_ahead(const Loader *loader, const Subject *subject, uint32_t action, Name name) {
    const AgentType *type = subject->type;
    uint32_t ability = type ? deem_ability_find(type, name.handle, false) : NO_INDEX;
    return ability == NO_INDEX ? loader->options[action].has_lookahead
                               : type->abilities.items[ability].option->has_lookahead;
}

/* The option as the test's agent has it, if it does. */
static const Option *resolve_option(Loader *loader, const Subject *subject, Name name,
                                    unsigned allowed) {
    SymbolKind kind = allowed & MENTION_ACTION ? SYMBOL_ACTION : SYMBOL_GOAL;
    if ((allowed & MENTION_ACTION) && (allowed & MENTION_GOAL)) {
        kind = deem_option_kind(loader, name);
    }
    /* An action on request is planned for like a goal, and so is one with `lookahead`. */
    uint32_t action = deem_lookup(loader, SYMBOL_ACTION, name);
    if (action != NO_INDEX &&
        (loader->options[action].is_on_request || looks_ahead(loader, subject, action, name)))
        kind = SYMBOL_ACTION;
    uint32_t index = option_index(loader, kind, deem_resolve(loader, kind, name));
    if (index == NO_INDEX) return NULL;
    const AgentType *type = subject->type;
    if (!type) return &loader->options[index];
    deem_spend(loader, type->abilities.count / 16, name.scalar->place);
    uint32_t ability = deem_ability_find(type, name.handle, kind == SYMBOL_GOAL);
    if (ability != NO_INDEX) return type->abilities.items[ability].option;
    if (allowed == MENTION_GOAL) report_not_the_agents(loader, type, deem_symbol_noun(kind), name);
    return &loader->options[index];
}

/* Returns the name, which is all that it reads. */
static Name begin_mention(Loader *loader, const Tree *tree, Mention *mention) {
    mention->text = deem_keep_text(loader, tree);
    mention->place = tree->place;
    Name name = trimmed(tree, 0, (uint32_t)strcspn(tree->text, "("));
    mention->name = deem_arena_text(loader->kept, name.text, name.length);
    return name;
}

/* False if it has no parentheses, or after reporting that they are not closed. */
static bool find_arguments(Loader *loader, const Tree *tree, const char *name, Span *inner) {
    uint32_t open = (uint32_t)strcspn(tree->text, "(");
    if (open == tree->length) return false;
    Name rest = trimmed(tree, open, tree->length);
    *inner = (Span){open + 1, open + rest.length - 1};
    if (rest.text[rest.length - 1] == ')') return true;
    Diagnostic *found =
        REPORT(loader, RULE_SYNTAX, deem_name_place(loader, name_within(tree, open, 1)),
               "this `(` is not closed at the end");
    HELP(loader, found, "write `%s(a, b)`", name);
    return false;
}

Mention deem_mention_read(Loader *loader, const Subject *subject, const Tree *tree,
                          unsigned allowed) {
    Mention mention = {"", ""};
    if (!deem_expect_scalar(loader, tree, "an action or a goal")) return mention;
    Name name = begin_mention(loader, tree, &mention);
    if ((allowed & MENTION_NONE) && tree_is(tree, "none")) return mention;
    const Option *option = resolve_option(loader, subject, name, allowed);
    Span inner;
    if (option && !definition_of(loader, option)->is_broken &&
        find_arguments(loader, tree, option->label.text, &inner))
        read_arguments(loader, subject, option, tree, inner, &mention);
    /* With nothing but `_`, it says no more than its name. */
    if (mention.wildcards && mention.wildcards == (1u << mention.arguments.count) - 1)
        return (Mention){mention.text, mention.name, .place = mention.place};
    return mention;
}

/* A signal is not declared, so its parameters have a type only where all that emit it agree. */
static void infer_parameters(Loader *loader, Name signal, Parameter *parameters, uint32_t count) {
    bool is_first = true;
    for (uint32_t index = 0; index < definition_count(loader, SYMBOL_ACTION); index++) {
        Steps steps = loader->options[index].steps;
        deem_spend(loader, 1 + steps.count / 16, signal.scalar->place);
        EACH (const Step, step, steps) {
            if (step->signal.name != signal.handle || step->arguments.count != count) continue;
            for (uint32_t i = 0; i < count; i++) {
                Node node = loader_node(loader, step->arguments.items[i]);
                bool agrees = is_first || (parameters[i].type == node.type &&
                                           parameters[i].enumeration == node.enumeration);
                parameters[i].type = agrees ? node.type : 0;
                parameters[i].enumeration = node.enumeration;
            }
            is_first = false;
        }
    }
}

Mention deem_signal_mention_read(Loader *loader, const Subject *subject, const Tree *tree) {
    Mention mention = {"", ""};
    if (!deem_expect_scalar(loader, tree, "a signal")) return mention;
    Name name = begin_mention(loader, tree, &mention);
    Span inner;
    if (!find_arguments(loader, tree, mention.name, &inner)) return mention;
    Name arguments[MAX_PARAMETERS];
    Parameter parameters[MAX_PARAMETERS] = {0};
    uint32_t count = split_arguments(tree, inner, arguments);
    Option signal = {{.text = mention.name},
                     .parameters = {parameters, MIN(count, MAX_PARAMETERS)}};
    infer_parameters(loader, name, parameters, signal.parameters.count);
    read_arguments(loader, subject, &signal, tree, inner, &mention);
    return mention;
}
