/* The `lint:` sections, which merge across files like the others. */
#include "loader/sections/definitions.h"

/* Sets the place of a setting, unless another file has given it. */
static bool claim(Loader *loader, const Tree *key, Place *place) {
    if (place->line) {
        deem_report_twice(loader, name_in(key), *place);
        return false;
    }
    *place = key->place;
    return true;
}

static Rule read_rule(Loader *loader, const Tree *key) {
    Rule rule = deem_rule_named(key->text);
    if (rule == RULE_COUNT) {
        Name name = name_in(key);
        Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                                   "unknown rule `%s`", key->text);
        Suggestion suggestion = deem_suggestion(loader, found, name);
        for (Rule other = 0; other < RULE_COUNT; other++) {
            deem_suggest(&suggestion, deem_rule_info(other)->name);
        }
        if (!deem_help_nearest(&suggestion)) HELP(loader, found, "`deem explain` lists the rules");
    } else if (!rule_is_optional(rule)) {
        Diagnostic *found = REPORT(loader, RULE_MISPLACED, key->place,
                                   "`%s` stops a load, so it has no level to set", key->text);
        HELP(loader, found, "remove it: only warnings and notes have levels");
        return RULE_COUNT;
    }
    return rule;
}

static void read_levels(Loader *loader, const Fields *fields) {
    Entries entries =
        deem_entries(loader, fields->values[LINT_RULES], "rules, each with a colon and its level");
    EACH (const TreeEntry, entry, entries) {
        Rule rule = read_rule(loader, &entry->key);
        Key key = *field_key(fields, LINT_RULES);
        key.name = entry->key.text;
        double level;
        if (!deem_scalar_read(loader, &key, &entry->value, &level) || rule == RULE_COUNT) continue;
        if (claim(loader, &entry->key, &loader->lint->levels[rule].place)) {
            loader->lint->levels[rule].severity = (deem_severity)level;
        }
    }
}

static void read_naming(Loader *loader, const Fields *section) {
    Fields fields;
    deem_fields_read(loader, &deem_naming_keys, section->values[LINT_NAMING], section->place,
                     &fields);
    for (SymbolKind kind = 0; kind < SYMBOL_KIND_COUNT; kind++) {
        uint32_t key = FIRST_NAMING_KEY + kind;
        const Pattern *pattern = deem_pattern_read(loader, fields.values[key]);
        if (pattern && claim(loader, fields.keys[key], &loader->lint->naming[kind].place)) {
            loader->lint->naming[kind].pattern = pattern;
        }
    }
}

void deem_load_lint_settings(Loader *loader) {
    const Extract *extract = loader->extract;
    uint32_t count = extract ? extract->lint_files.count : loader->project->files.count;
    for (uint32_t i = 0; i < count; i++) {
        const SourceFile *file =
            &loader->project->files.items[extract ? extract->lint_files.items[i] : i];
        const TreeEntry *section = deem_tree_find(file->root, deem_file_keys.keys[FILE_LINT].name);
        if (!section) continue;
        Fields fields;
        deem_fields_read(loader, &deem_lint_keys, &section->value, section->key.place, &fields);
        read_levels(loader, &fields);
        if (deem_has_patterns()) read_naming(loader, &fields);
    }
}
