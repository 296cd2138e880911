/* Explains a bare name that means nothing where it stands. */
#include "loader/core/enumerations.h"
#include "loader/expr/compiler.h"

static bool names_profile_variable(Name name) {
    return name_is(name, "profile") || name_is(name, "world_profile");
}

static bool may_hide_profiles(const Loader *loader) {
    return loader->sections[SYMBOL_PROFILE].is_incomplete || loader->hidden_names.count;
}

static bool is_excused(const Compiler *compiler, Name name, Want hint) {
    const Loader *loader = compiler->loader;
    return hint.is_broken || compiler->context->is_incomplete ||
           (names_profile_variable(name) && may_hide_profiles(loader)) ||
           may_be_hidden(loader, SYMBOL_VARIABLE, name) ||
           may_be_hidden(loader, SYMBOL_CONSTANT, name) ||
           may_be_hidden(loader, SYMBOL_EXPRESSION, name) ||
           may_be_hidden(loader, SYMBOL_TABLE, name) ||
           /* Where it is used, a value of that enum may be expected. */
           (compiler->context->is_unattached && compiler->context->expansions &&
            map_get(&loader->first_holder, name.handle) != NO_INDEX) ||
           may_be_hidden(loader, SYMBOL_ENTITY, name);
}

static bool is_given_parameter(Name name) {
    return name_is(name, "asker") || name_is(name, "helper") || name_is(name, "member");
}

static bool is_some_parameter(const Loader *loader, Name name) {
    return name_is(name, "target") || is_given_parameter(name) ||
           map_get(&loader->parameter_names, name.handle) != NO_INDEX ||
           (loader->extract &&
            map_get(&loader->extract->catalog->parameter_names, name.handle) != NO_INDEX);
}

static const char *help_for_given_parameter(const Option *option, Name name) {
    if (name_is(name, "member"))
        return "only a role has a `member`, in its `where`, `prefer` and `order`";
    if (name_is(name, "helper")) {
        return option->is_on_request ? "the helper is `self` here"
                                     : "only an action with a `request` has a `helper`";
    }
    if (option->is_goal) return "a goal has no `asker`: let the order pass `self` as an argument";
    return option->request ? "the asker is `self` here, and the other agent is `helper`"
                           : "only an action with `on_request: true` has an `asker`";
}

static void help_add_parameter(Loader *loader, Diagnostic *found, const Option *option, Name name) {
    if (is_given_parameter(name)) {
        HELP(loader, found, "%s", help_for_given_parameter(option, name));
        return;
    }
    if (option->request) option = &loader->options[option->request->action];
    if (name_is(name, "target")) {
        HELP(loader, found, "give `%s` one, such as `target: {tag: enemy}`", option->label.text);
    } else {
        HELP(loader, found, "add `%.*s` to the `params` of `%s`", NAME_TEXT(name),
             option->label.text);
    }
}

/* The consideration may suit its other users, so the mistake lies with this one. */
static void report_borrower(Loader *loader, const Context *context, Name name) {
    Diagnostic *found =
        REPORT(loader, RULE_UNKNOWN_NAME, context->borrower->place,
               "`%s` needs a parameter `%.*s`, which `%s` does not have", context->borrower->text,
               NAME_TEXT(name), context->option->label.text);
    RELATE(loader, found, deem_name_place(loader, name), "it is used here");
    help_add_parameter(loader, found, context->option, name);
}

static void suggest_values(Suggestion *suggestion, const Context *context) {
    for (const Local *local = context->locals; local; local = local->outer)
        deem_suggest(suggestion, local->label.text);
    deem_suggest_section(suggestion, SYMBOL_EXPRESSION);
    if (context->option && !context->expansions) {
        EACH (const Parameter, parameter, context->option->parameters) {
            deem_suggest(suggestion, parameter->label.text);
        }
    }
    if (!context->is_fixed) deem_suggest_section(suggestion, SYMBOL_VARIABLE);
    deem_suggest_section(suggestion, SYMBOL_CONSTANT);
    deem_suggest_section(suggestion, SYMBOL_ENTITY);
    deem_suggest_spawned(suggestion, context);
    static const char *const words[] = {"true", "false", "none", "self"};
    for (size_t i = 0; i < COUNT_OF(words); i++) deem_suggest(suggestion, words[i]);
}

static bool is_callable(const Loader *loader, Name name) {
    for (const Function *function = deem_functions; function->name; function++) {
        if (name_is(name, function->name) && !function->least) return true;
    }
    return deem_lookup(loader, SYMBOL_METHOD, name) != NO_INDEX;
}

bool deem_help_with_map(Loader *loader, Diagnostic *found, Name name) {
    if (deem_lookup(loader, SYMBOL_MAP, name) == NO_INDEX) return false;
    HELP(loader, found, "it is a map: write `influence(%.*s, self)`, or name another place",
         NAME_TEXT(name));
    return true;
}

/* Help for a name that is right in itself, but not here. */
static bool help_misplaced(const Compiler *compiler, Diagnostic *found, Name name, Want hint) {
    Loader *loader = compiler->loader;
    const Option *option = compiler->context->option;
    bool is_in_option = option && option->definition != NO_INDEX;
    uint32_t holder = map_get(&loader->first_holder, name.handle);
    const DataTable *table =
        holder == NO_INDEX ? NULL
                           : table_of(loader, DEEM_ENUM, loader->holders.items[holder].enumeration);
    if (compiler->context->expansions && is_some_parameter(loader, name)) {
        HELP(loader, found, "a named expression sees only its own `params`: add `%.*s` to them",
             NAME_TEXT(name));
    } else if (deem_lookup(loader, SYMBOL_TABLE, name) != NO_INDEX) {
        HELP(loader, found,
             "it is a table: write `%.*s.` and one of its rows, or go through it with a loop",
             NAME_TEXT(name));
    } else if (table) {
        HELP(loader, found, "it is a row: write `%s.%.*s`", table->label.text, NAME_TEXT(name));
    } else if (is_in_option && (name_is(name, "target") || is_given_parameter(name))) {
        help_add_parameter(loader, found, option, name);
    } else if (compiler->context->is_in_domain && is_some_parameter(loader, name)) {
        HELP(loader, found, "a domain can name only the parameters before it");
    } else if (!option && compiler->context->has_self && name_is(name, "target")) {
        HELP(loader, found, "there is no target here: the entity in question is `self`");
    } else if (names_profile_variable(name)) {
        HELP(loader, found, "only a project with `profiles` has this variable");
    } else if (is_callable(loader, name)) {
        HELP(loader, found, "call it with parentheses: `%.*s()`", NAME_TEXT(name));
    } else if (deem_lookup(loader, SYMBOL_SENSOR, name) != NO_INDEX) {
        HELP(loader, found, "it is a sensor: write `count(%.*s)`", NAME_TEXT(name));
    } else if (map_get(&loader->first_holder, name.handle) != NO_INDEX) {
        HELP(loader, found,
             "an enum value stands only where it is compared with, or assigned to, "
             "a variable of its enum");
    } else if (name_is(name, "null") || name_is(name, "nil")) {
        bool takes_none = !hint.type || hint.type == DEEM_ENTITY;
        HELP(loader, found, "%s", takes_none ? "write `none`" : "write a value, or remove it");
    } else {
        return deem_help_with_map(loader, found, name);
    }
    return true;
}

static const char *last_advice(const Context *context, Want hint, bool is_json) {
    if (hint.type == DEEM_STRING) {
        return is_json ? "if it is meant as text, put it in single quotes"
                       : "if it is meant as text, put it in double quotes";
    }
    if (hint.type == DEEM_BOOL && !hint.is_condition) return "write `true` or `false`";
    if (hint.type == DEEM_ENTITY || hint.is_place) return "define it under `entities`";
    return context->is_fixed ? "define it under `constants`"
                             : "define it under `variables` or `constants`";
}

void deem_report_unknown_name(Compiler *compiler, Name name, Want hint) {
    Loader *loader = compiler->loader;
    const Context *context = compiler->context;
    if (is_excused(compiler, name, hint)) return;
    if (!context->expansions && is_some_parameter(loader, name) &&
        (context->is_unattached || context->borrower)) {
        if (context->borrower) report_borrower(loader, context, name);
        return;
    }
    if (hint.type == DEEM_ENUM) {
        deem_report_unknown_value(loader, name, hint.enumeration);
        return;
    }
    Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                               "unknown name `%.*s`", NAME_TEXT(name));
    bool is_local = context->option && is_some_parameter(loader, name);
    fold_uses(found, name, is_local ? context->option->label.name : SYMBOL_VARIABLE);
    if (!found || help_misplaced(compiler, found, name, hint)) return;
    Suggestion suggestion = deem_suggestion(loader, found, name);
    suggest_values(&suggestion, context);
    if (deem_help_nearest(&suggestion) || deem_help_other_kind(&suggestion)) return;
    bool is_json = loader->project->files.items[found->at.place.file].is_json;
    HELP(loader, found, "%s", last_advice(context, hint, is_json));
}
