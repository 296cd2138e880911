/* Names that nothing uses, that look misspelt, or that break the project's conventions. */
#include "base/hash.h"
#include "document/characters.h"
#include "document/nearest.h"
#include "lint/linter.h"
#include "loader/expr/functions.h"

/* A pattern may use up its match limit on each name, so only a few get to. */
enum { MOST_SLOW_MATCHES = 2000, MOST_WORDS_COMPARED = 1000000 };

static void report_unchecked(Linter *linter, const Symbol *symbol) {
    Diagnostic *found = deem_lint_report(linter, RULE_NAMING, symbol->place,
                                         "`%s` cannot be checked against its convention: %s",
                                         symbol->text, PATTERN_LIMIT_TEXT);
    RELATE(linter, found, linter->load->lint.naming[symbol->kind].place,
           "the convention is set here");
    HELP(linter, found, PATTERN_LIMIT_HELP);
}

/* After errors, an enumeration may be missing. */
static const char *noun_of(const Model *model, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_LOCAL) return "local name";
    bool is_row = symbol->kind == SYMBOL_ENUM_VALUE && symbol->owner < model->enumerations.count &&
                  is_row_type(model, DEEM_ENUM, symbol->owner);
    return is_row ? "row" : deem_symbol_noun(symbol->kind);
}

void deem_lint_naming(Linter *linter) {
    uint32_t slow_matches = 0;
    Map seen = {0};
    EACH (const Symbol, symbol, linter->load->symbols) {
        const Pattern *pattern = linter->load->lint.naming[symbol->kind].pattern;
        if (!pattern || symbol->role != ROLE_DEFINITION) continue;
        if (symbol->kind == SYMBOL_PARAMETER && !strcmp(symbol->text, "target")) continue;
        if (symbol->kind == SYMBOL_TAG || symbol->kind == SYMBOL_SIGNAL ||
            symbol->kind == SYMBOL_CHANNEL) {
            if (map_get(&seen, hash_add(symbol->name, symbol->kind)) != NO_INDEX) continue;
            deem_map_put(&linter->arena, &seen, hash_add(symbol->name, symbol->kind), 0);
        }
        size_t length = strlen(symbol->text);
        if (deem_pattern_matches_quickly(pattern, symbol->text, length)) continue;
        if (slow_matches++ == MOST_SLOW_MATCHES) {
            deem_lint_stop_short(linter, symbol->place, "the names from here on were not checked");
            return;
        }
        Match match = deem_pattern_match(pattern, symbol->text, length);
        if (match == MATCH_GAVE_UP) report_unchecked(linter, symbol);
        if (match != MATCH_NO) continue;
        Diagnostic *found = deem_lint_report(linter, RULE_NAMING, symbol->place,
                                             "the %s `%s` breaks the project's naming convention",
                                             noun_of(linter->model, symbol), symbol->text);
        RELATE(linter, found, linter->load->lint.naming[symbol->kind].place,
               "the convention is set here");
        HELP(linter, found, "rename it to match `%s`", deem_pattern_source(pattern));
    }
}

static void report_unused(Linter *linter, SymbolKind kind, const char *name, Place place) {
    bool is_option = kind == SYMBOL_ACTION || kind == SYMBOL_GOAL;
    const char *noun = kind == SYMBOL_LOCAL ? "name" : deem_symbol_noun(kind);
    Diagnostic *found = deem_lint_report(linter, RULE_UNUSED, place, "%s the %s `%s`",
                                         is_option ? "no agent has" : "nothing uses", noun, name);
    if (is_option || kind == SYMBOL_SENSOR) {
        HELP(linter, found, "list it under an agent's `%ss`, or remove it", noun);
    } else if (kind == SYMBOL_MAP) {
        HELP(linter, found,
             "read it with `influence(%s, place)`, or write `$ignore: unused` in it if only the "
             "game samples it",
             name);
    } else if (kind == SYMBOL_LOCAL) {
        HELP(linter, found, "use it, or call it `_%s` if it is not needed", name);
    } else {
        HELP(linter, found, "use it, or remove it");
    }
}

/* An object's action, and one that an agent asks for in vain, have rules of their own. */
static void check_options(Linter *linter) {
    EACH (const Option, option, linter->model->options) {
        const Usage *usage = &linter->usages[option->definition];
        if (usage->is_listed || usage->is_needed || option->is_of_object) continue;
        report_unused(linter, option->is_goal ? SYMBOL_GOAL : SYMBOL_ACTION, option->label.text,
                      option->label.place);
    }
}

static bool needs_use(SymbolKind kind) {
    return kind == SYMBOL_CONSTANT || kind == SYMBOL_VARIABLE || kind == SYMBOL_MAP ||
           kind == SYMBOL_TABLE || kind == SYMBOL_EXPRESSION || kind == SYMBOL_COLUMN ||
           kind == SYMBOL_LOCAL || (kind >= SYMBOL_CURVE && kind <= SYMBOL_STATE);
}

static uint64_t use_key(SymbolKind kind, deem_name name, uint32_t owner, Role role) {
    return hash_add(hash_add(name, kind), (uint64_t)owner << 32 | role);
}

static bool is_used(const Map *uses, const Symbol *symbol, Role role) {
    return map_get(uses, use_key(symbol->kind, symbol->name, symbol->owner, role)) != NO_INDEX;
}

/* The columns of a table that nothing uses go without saying. */
static bool may_go_unused(const Model *model, const Map *uses, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_LOCAL) return *symbol->text == '_';
    return symbol->kind == SYMBOL_COLUMN &&
           !is_used(uses,
                    &(Symbol){SYMBOL_TABLE, .name = model->tables.items[symbol->owner].label.name},
                    ROLE_REFERENCE);
}

static void check_keyed(Linter *linter, const Map *uses, const Symbol *symbol) {
    const Model *model = linter->model;
    const Variable *variable =
        &model->variables.items[model_find(model, NAME_VARIABLE, symbol->name)];
    if (!variable->key_type || variable->is_external) return;
    if (!is_used(uses, symbol, ROLE_WRITE) && !variable->rate.expr) {
        HELP(linter,
             deem_lint_report(linter, RULE_UNUSED, symbol->place,
                              "nothing writes `%s`, so every key keeps the default", symbol->text),
             "write it in an effect or a state, or mark it `external: true` if the game does");
    } else if (!is_used(uses, symbol, ROLE_REFERENCE) && !variable->wakes) {
        HELP(linter,
             deem_lint_report(linter, RULE_UNUSED, symbol->place,
                              "`%s` is written, but nothing reads it", symbol->text),
             "use it, or write `$ignore: unused` in it if only the game reads it");
    }
}

static void check_references(Linter *linter) {
    Map uses = {0};
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->role == ROLE_DEFINITION || !needs_use(symbol->kind)) continue;
        deem_map_put(&linter->arena, &uses,
                     use_key(symbol->kind, symbol->name, symbol->owner, symbol->role), 0);
    }
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->role != ROLE_DEFINITION || !needs_use(symbol->kind)) continue;
        bool is_variable = symbol->kind == SYMBOL_VARIABLE;
        if (is_used(&uses, symbol, ROLE_REFERENCE) ||
            (is_variable && is_used(&uses, symbol, ROLE_WRITE))) {
            if (is_variable) check_keyed(linter, &uses, symbol);
        } else if (!may_go_unused(linter->model, &uses, symbol)) {
            report_unused(linter, symbol->kind, symbol->text, symbol->place);
        }
    }
}

/* `team_a` and `team_b` are two tags, not one and a slip. */
static bool are_of_a_series(const char *a, const char *b) {
    size_t length = strlen(a);
    return length == strlen(b) && !memcmp(a, b, length - 1) && length > 1 &&
           (a[length - 2] == '_' || is_ascii_digit(a[length - 1]));
}

/* The tags that are given, or the signals that are emitted. */
typedef struct Vocabulary {
    SymbolKind kind;
    Map given;
    ARRAY(const char *) names;
    uint64_t compared;
} Vocabulary;

static Vocabulary vocabulary_of(Linter *linter, SymbolKind kind) {
    Vocabulary words = {kind};
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->kind != kind || symbol->role != ROLE_DEFINITION) continue;
        if (map_get(&words.given, symbol->name) != NO_INDEX) continue;
        deem_map_put(&linter->arena, &words.given, symbol->name, 0);
        ARENA_PUSH(&linter->arena, words.names, symbol->text);
    }
    return words;
}

static bool is_ungiven(const Vocabulary *words, const Symbol *symbol) {
    return symbol->kind == words->kind && map_get(&words->given, symbol->name) == NO_INDEX;
}

static Nearest nearest_word(Vocabulary *words, const char *text) {
    Nearest nearest = deem_nearest_start(text, strlen(text));
    if ((words->compared += words->names.count) > MOST_WORDS_COMPARED) return nearest;
    EACH (const char *, name, words->names) deem_nearest_offer(&nearest, *name);
    return nearest;
}

static void check_signals(Linter *linter) {
    Vocabulary signals = vocabulary_of(linter, SYMBOL_SIGNAL);
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (!is_ungiven(&signals, symbol)) continue;
        Diagnostic *found = deem_lint_report(linter, RULE_SILENT_SIGNAL, symbol->place,
                                             "nothing emits `%s`", symbol->text);
        Nearest nearest = nearest_word(&signals, symbol->text);
        if (nearest.best) {
            HELP(linter, found, "did you mean `%s`?", nearest.best);
        } else {
            HELP(linter, found, "give an action the step `emit: %s`", symbol->text);
        }
    }
}

static void check_tags(Linter *linter) {
    Vocabulary tags = vocabulary_of(linter, SYMBOL_TAG);
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (!is_ungiven(&tags, symbol)) continue;
        Nearest nearest = nearest_word(&tags, symbol->text);
        if (!nearest.best || nearest.distance > (strlen(symbol->text) > 3) ||
            are_of_a_series(symbol->text, nearest.best))
            continue;
        deem_map_put(&linter->arena, &linter->misspelt_tags, symbol->name, 0);
        Diagnostic *found = deem_lint_report(linter, RULE_SIMILAR_TAG, symbol->place,
                                             "nothing in the project is tagged `%s`", symbol->text);
        HELP(linter, found, "did you mean `%s`?", nearest.best);
    }
}

static void report_shadow(Linter *linter, const Label *label, const char *hidden) {
    if (!label->place.line) return;
    HELP(linter,
         deem_lint_report(linter, RULE_SHADOWED_NAME, label->place,
                          "this hides the %s `%s` in every file of the project", hidden,
                          label->text),
         "give it another name");
}

/* A game that answers for sight and ways itself may well have methods of those names. */
static void check_hides_function(Linter *linter, const Label *label) {
    const Function *function = deem_function_named(label->text, strlen(label->text));
    if (function && (linter->model->levels.count || !asks_of_space(function->op)))
        report_shadow(linter, label, "function");
}

static void check_shadows(Linter *linter) {
    EACH (const NamedCurve, curve, linter->model->curves) {
        for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
            if (!strcmp(preset->name, curve->label.text))
                report_shadow(linter, &curve->label, "preset");
        }
    }
    for (const Function *function = deem_functions; function->name; function++) {
        uint32_t method = model_find(linter->model, NAME_METHOD, deem_name_of(function->name));
        if (method != NO_INDEX)
            check_hides_function(linter, &linter->model->methods.items[method].label);
    }
    EACH (const NamedExpression, named, linter->model->expressions)
        check_hides_function(linter, &named->label);
    EACH (const Variable, variable, linter->model->variables) {
        if (variable->key_type) check_hides_function(linter, &variable->label);
    }
}

void deem_lint_usage(Linter *linter) {
    check_shadows(linter);
    check_options(linter);
    check_references(linter);
    check_tags(linter);
    check_signals(linter);
}
