/* Names that nothing uses, that look misspelt, or that break the project's conventions. */
#include "base/hash.h"
#include "document/characters.h"
#include "document/nearest.h"
#include "lint/linter.h"

/* A pattern may use up its match limit on each name, so only a few get to. */
enum { MOST_SLOW_MATCHES = 2000, MOST_TAGS_COMPARED = 1000000 };

void deem_lint_naming(Linter *linter) {
    uint32_t slow_matches = 0;
    Map seen = {0};
    EACH (const Symbol, symbol, linter->load->symbols) {
        const Pattern *pattern = linter->load->lint.naming[symbol->kind].pattern;
        if (!pattern || symbol->role != ROLE_DEFINITION) continue;
        if (symbol->kind == SYMBOL_PARAMETER && !strcmp(symbol->text, "target")) continue;
        if (symbol->kind == SYMBOL_TAG || symbol->kind == SYMBOL_SIGNAL) {
            if (map_get(&seen, hash_add(symbol->name, symbol->kind)) != NO_INDEX) continue;
            deem_map_put(&linter->arena, &seen, hash_add(symbol->name, symbol->kind), 0);
        }
        size_t length = strlen(symbol->text);
        if (deem_pattern_matches_quickly(pattern, symbol->text, length)) continue;
        if (slow_matches++ == MOST_SLOW_MATCHES) {
            deem_lint_stop_short(linter, symbol->place, "the names from here on were not checked");
            return;
        }
        if (deem_pattern_matches(pattern, symbol->text, length)) continue;
        Diagnostic *found = deem_lint_report(linter, RULE_NAMING, symbol->place,
                                             "the %s `%s` breaks the project's naming convention",
                                             deem_symbol_noun(symbol->kind), symbol->text);
        RELATE(linter, found, linter->load->lint.naming[symbol->kind].place,
               "the convention is set here");
        HELP(linter, found, "rename it to match `%s`", deem_pattern_source(pattern));
    }
}

static void report_unused(Linter *linter, SymbolKind kind, const char *name, Place place) {
    bool is_option = kind == SYMBOL_ACTION || kind == SYMBOL_GOAL;
    const char *noun = deem_symbol_noun(kind);
    Diagnostic *found = deem_lint_report(linter, RULE_UNUSED, place, "%s the %s `%s`",
                                         is_option ? "no agent has" : "nothing uses", noun, name);
    if (is_option || kind == SYMBOL_SENSOR) {
        HELP(linter, found, "list it under an agent's `%ss`, or remove it", noun);
    } else {
        HELP(linter, found, "use it, or remove it");
    }
}

static void check_options(Linter *linter) {
    bool *is_listed = ARENA_NEW(&linter->arena, bool, linter->model->options.count);
    EACH (const Variant, variant, linter->variants) {
        is_listed[variant->option->definition] |= variant->is_listed;
    }
    EACH (const Option, option, linter->model->options) {
        if (is_listed[option->definition]) continue;
        report_unused(linter, option->is_goal ? SYMBOL_GOAL : SYMBOL_ACTION, option->label.text,
                      option->label.place);
    }
}

static bool needs_use(SymbolKind kind) {
    return kind == SYMBOL_CONSTANT || kind == SYMBOL_VARIABLE || kind == SYMBOL_MAP ||
           (kind >= SYMBOL_CURVE && kind <= SYMBOL_STATE);
}

static void check_references(Linter *linter) {
    Map used = {0};
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->role == ROLE_DEFINITION || !needs_use(symbol->kind)) continue;
        deem_map_put(&linter->arena, &used, hash_add(symbol->name, symbol->kind), 0);
    }
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->role != ROLE_DEFINITION || !needs_use(symbol->kind)) continue;
        if (map_get(&used, hash_add(symbol->name, symbol->kind)) != NO_INDEX) continue;
        report_unused(linter, symbol->kind, symbol->text, symbol->place);
    }
}

/* `team_a` and `team_b` are two tags, not one and a slip. */
static bool are_of_a_series(const char *a, const char *b) {
    size_t length = strlen(a);
    return length == strlen(b) && !memcmp(a, b, length - 1) && length > 1 &&
           (a[length - 2] == '_' || is_ascii_digit(a[length - 1]));
}

static void check_tags(Linter *linter) {
    Map given = {0};
    ARRAY(const char *) names = {0};
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->kind != SYMBOL_TAG || symbol->role != ROLE_DEFINITION) continue;
        if (map_get(&given, symbol->name) != NO_INDEX) continue;
        deem_map_put(&linter->arena, &given, symbol->name, 0);
        ARENA_PUSH(&linter->arena, names, symbol->text);
    }
    uint64_t compared = 0;
    EACH (const Symbol, symbol, linter->load->symbols) {
        if (symbol->kind != SYMBOL_TAG || map_get(&given, symbol->name) != NO_INDEX) continue;
        if ((compared += names.count) > MOST_TAGS_COMPARED) return;
        size_t length = strlen(symbol->text);
        Nearest nearest = deem_nearest_start(symbol->text, length);
        EACH (const char *, name, names) deem_nearest_offer(&nearest, *name);
        if (!nearest.best || nearest.distance > (length > 3) ||
            are_of_a_series(symbol->text, nearest.best))
            continue;
        Diagnostic *found = deem_lint_report(linter, RULE_SIMILAR_TAG, symbol->place,
                                             "nothing in the project is tagged `%s`", symbol->text);
        HELP(linter, found, "did you mean `%s`?", nearest.best);
    }
}

void deem_lint_usage(Linter *linter) {
    check_options(linter);
    check_references(linter);
    check_tags(linter);
}
