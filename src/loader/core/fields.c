/* Matches a mapping's keys against a table. */
#include "loader/core/fields.h"

#include "base/utf8.h"
#include "document/characters.h"

/* A key that is further than this from any, and is right one level down, belongs there. */
enum { MOST_SLIPS = 2 };

static const Tree broken = {.text = ""};

uint32_t deem_key_position(const KeyTable *table, const char *text) {
    for (uint32_t i = 0; i < table->count; i++) {
        const char *name = table->keys[i].name;
        if (*name == *text && !strcmp(name, text)) return i;
    }
    return NO_INDEX;
}

/* Such as `within` beside `move_to`, where it belongs inside. A key that is written goes first. */
static const Key *owner_of_key(const Fields *fields, const char *text) {
    const Key *first = NULL;
    for (uint32_t i = 0; fields->table != &deem_file_keys && i < fields->table->count; i++) {
        const Key *key = field_key(fields, i);
        if (!key->table || key->arity != ARITY_ONE ||
            deem_key_position(key->table, text) == NO_INDEX)
            continue;
        if (fields->values[i]) return key;
        if (!first) first = key;
    }
    return first;
}

/* Such as a constant's name beside a profile's `constants`, or a step beside `do`. */
static const Key *holder_of_name(const Loader *loader, const KeyTable *table, Name name) {
    for (uint32_t i = 0; table != &deem_file_keys && i < table->count; i++) {
        const Key *key = &table->keys[i];
        bool is_step = table == &deem_action_keys && i == ACTION_DO &&
                       deem_key_position(key->table, name.text) != NO_INDEX;
        bool is_by_name = key->arity == ARITY_MAP && key->key_form == FORM_NAME &&
                          (int)key->symbol < SECTION_COUNT;
        if (is_step || (is_by_name && deem_lookup(loader, key->symbol, name) != NO_INDEX))
            return key;
    }
    return NULL;
}

void deem_hide_keys(Loader *loader, const Tree *tree) {
    if (tree->kind != TREE_MAPPING) return;
    Entries entries = deem_entries(loader, tree, "");
    EACH (const TreeEntry, entry, entries) deem_hide_name(loader, name_in(&entry->key));
}

/* As the `b` of `{tags: a, b}`. */
static bool lacks_colon(const Loader *loader, const TreeEntry *entry) {
    const char *text = loader->project->files.items[entry->key.place.file].text;
    const char *after = text + entry->key.span.end;
    return tree_is_missing(&entry->value) && is_one_of(after[strspn(after, " \t")], ",}");
}

uint32_t deem_key_find(Loader *loader, const Fields *so_far, const TreeEntry *entry,
                       bool *is_known) {
    const KeyTable *table = so_far->table;
    uint32_t index = deem_key_position(table, entry->key.text);
    *is_known = index != NO_INDEX;
    if (*is_known) return index;

    Name name = name_in(&entry->key);
    Diagnostic *found = REPORT(loader, RULE_UNKNOWN_KEY, deem_name_place(loader, name),
                               "%s has no key `%.*s`", table->phrase, NAME_TEXT(name));
    Suggestion suggestion = deem_suggestion(loader, found, name);
    if (loader->diagnostics->tally.omitted) return NO_INDEX;
    for (uint32_t i = 0; i < table->count; i++) deem_suggest(&suggestion, table->keys[i].name);
    const Key *owner = owner_of_key(so_far, entry->key.text);
    if (!owner) owner = holder_of_name(loader, table, name);
    if ((!owner || suggestion.nearest.distance <= MOST_SLIPS) && deem_help_nearest(&suggestion))
        return deem_key_position(table, suggestion.nearest.best);
    /* It may be a definition that is indented wrongly, or hold some. */
    if (table == &deem_file_keys || entry->value.kind != TREE_SCALAR || !entry->value.length)
        deem_hide_name(loader, name);
    deem_hide_keys(loader, &entry->value);
    if (owner) {
        HELP(loader, found, "it belongs inside `%s`", owner->name);
    } else if (lacks_colon(loader, entry)) {
        HELP(loader, found,
             "inside `{ }` a comma ends a value: put a list in `[ ]` and text in quotes, or write "
             "`key: value`");
    } else {
        deem_help_listing(&suggestion, "write");
    }
    return NO_INDEX;
}

static bool lacks_value(const Key *key, const Tree *value) {
    return tree_is_missing(value) || (value->style == STYLE_JSON_NULL && key->form != FORM_VALUE);
}

/* A key without a value explains the keys after it that should have been indented below it. */
static bool is_explained(const Fields *fields, const TreeEntry *entry) {
    if (deem_key_position(fields->table, entry->key.text) != NO_INDEX) return false;
    const Key *owner = owner_of_key(fields, entry->key.text);
    return owner && fields->values[owner - fields->table->keys] == &broken;
}

static void read_entry(Loader *loader, const TreeEntry *entry, Fields *fields) {
    if (is_for_linter(entry) || (fields->is_incomplete && is_explained(fields, entry))) return;
    bool is_known;
    uint32_t index = deem_key_find(loader, fields, entry, &is_known);
    const Tree *value = is_known ? &entry->value : &broken;
    fields->is_incomplete |= !is_known;
    if (index == NO_INDEX || (!is_known && fields->values[index])) return;
    if (index == KEY_DOC) {
        if (value->kind != TREE_SCALAR) deem_report_shape(loader, value, "text");
        return;
    }
    if (lacks_value(field_key(fields, index), value)) {
        bool is_json = value->style == STYLE_JSON_NULL;
        Diagnostic *found = REPORT(loader, RULE_MISSING_VALUE, entry->key.place, "`%s` %s",
                                   entry->key.text, is_json ? "may not be `null`" : "has no value");
        HELP(loader, found, "%s, or remove the key",
             is_json ? "give it a value" : "write one after the colon or indented below it");
        value = &broken;
        fields->is_incomplete = true;
    }
    fields->keys[index] = &entry->key;
    fields->values[index] = value;
}

static bool read_short_form(const Tree *tree, Fields *fields) {
    for (uint32_t i = 0; i < fields->table->count; i++) {
        if (!(field_key(fields, i)->flags & KEY_SHORT)) continue;
        fields->keys[i] = fields->values[i] = tree;
        return true;
    }
    return false;
}

static void report_no_mapping(Loader *loader, const KeyTable *table, const Tree *tree) {
    char wanted[64];
    Writer writer = deem_writer(wanted, sizeof wanted);
    deem_write_format(&writer, "the keys of %s", table->phrase);
    Diagnostic *found = deem_report_shape(loader, tree, wanted);
    if (tree->kind != TREE_SCALAR) return;
    Suggestion suggestion = deem_suggestion(loader, found, name_in(tree));
    for (uint32_t i = KEY_DOC + 1; i < table->count; i++) {
        deem_suggest(&suggestion, table->keys[i].name);
    }
    deem_help_listing(&suggestion, "write `key: value`, where the key is");
}

void deem_fields_read_some(Loader *loader, const KeyTable *table, const Tree *tree, Place place,
                           Fields *fields) {
    bool has_lost_keys = tree && (is_broken(tree) || tree->incomplete);
    *fields = (Fields){table, place, has_lost_keys, has_lost_keys};
    if (!is_readable(tree) || deem_tree_is_null(tree)) return;
    if (tree->kind == TREE_MAPPING) {
        Entries entries = deem_entries(loader, tree, "");
        EACH (const TreeEntry, entry, entries) read_entry(loader, entry, fields);
    } else if (!read_short_form(tree, fields)) {
        report_no_mapping(loader, table, tree);
        fields->is_incomplete = true;
    }
}

Diagnostic *deem_report_missing(Loader *loader, const Fields *fields, const char *what) {
    if (fields->is_incomplete) return NULL;
    return REPORT(loader, RULE_MISSING_KEY, fields->place, "%s needs %s", fields->table->phrase,
                  what);
}

void deem_fields_read(Loader *loader, const KeyTable *table, const Tree *tree, Place place,
                      Fields *fields) {
    deem_fields_read_some(loader, table, tree, place, fields);
    for (uint32_t i = 0; i < table->count; i++) {
        const Key *key = &table->keys[i];
        if (!(key->flags & KEY_REQUIRED) || fields->values[i]) continue;
        const char *what = deem_arena_format(loader->arena, "`%s`", key->name);
        HELP(loader, deem_report_missing(loader, fields, what), "add %s. %s", what, key->help);
    }
}

Diagnostic *deem_refuse_key(Loader *loader, Fields *fields, uint32_t index, const char *reason) {
    Diagnostic *found = NULL;
    if (is_readable(fields->values[index])) {
        found = REPORT(loader, RULE_CONFLICTING_KEYS, fields->keys[index]->place, "`%s` %s",
                       field_key(fields, index)->name, reason);
        HELP(loader, found, "remove it, or change the keys beside it");
    }
    fields->values[index] = NULL;
    return found;
}

uint32_t deem_reference(Loader *loader, SymbolKind kind, const Tree *tree) {
    if (!deem_expect_scalar(loader, tree, "a name")) return NO_INDEX;
    return deem_resolve(loader, kind, name_in(tree));
}

static uint32_t listed_thing(Loader *loader, const Key *key, const Tree *item) {
    if (key->symbol != SYMBOL_TAG) return deem_reference(loader, key->symbol, item);
    if (!deem_expect_scalar(loader, item, "a tag")) return NO_INDEX;
    Role role = key->form == FORM_NEW_NAME ? ROLE_DEFINITION : ROLE_REFERENCE;
    return deem_tag(loader, role, name_in(item));
}

Indexes deem_field_references(Loader *loader, const Fields *fields, uint32_t index,
                              Indexes inherited) {
    Items items = deem_items(loader, fields->values[index]);
    if (!items.count) return inherited;
    deem_spend(loader, (uint64_t)inherited.count * sizeof(uint32_t), fields->place);
    uint32_t most = inherited.count + items.count;
    uint32_t *indexes = ARENA_RAW(loader->kept, uint32_t, most);
    uint32_t count = 0;
    ArenaMark mark = arena_mark(&loader->scratch);
    Map seen = {0};
    for (uint32_t i = 0; i < most; i++) {
        uint32_t thing = i < inherited.count ? inherited.items[i]
                                             : listed_thing(loader, field_key(fields, index),
                                                            &items.items[i - inherited.count]);
        if (thing == NO_INDEX || map_get(&seen, thing) != NO_INDEX) continue;
        deem_map_put(&loader->scratch, &seen, thing, 0);
        indexes[count++] = thing;
    }
    arena_rewind(&loader->scratch, mark);
    return (Indexes){indexes, count};
}

const Pattern *deem_pattern_read(Loader *loader, const Tree *tree) {
    if (!is_readable(tree)) return NULL;
    if (tree->kind != TREE_SCALAR) {
        HELP(loader, deem_report_shape(loader, tree, "a pattern"), "put it in single quotes");
        return NULL;
    }
    if (!deem_has_patterns()) {
        HELP(loader,
             REPORT(loader, RULE_NOT_BUILT_IN, tree->place,
                    "this build of deem cannot match patterns"),
             "compile deem with DEEM_WITH_PATTERNS, or do without `pattern` and `match`");
        return NULL;
    }

    PatternError error;
    const Pattern *pattern = deem_pattern_compile(loader->kept, tree->text, &error);
    if (pattern) {
        /* A short pattern can compile to many times its size. */
        deem_spend(loader, deem_pattern_size(pattern), tree->place);
        return pattern;
    }
    uint32_t at = (uint32_t)MIN(error.offset, tree->length);
    if (at == tree->length && at) at--;
    while (at && utf8_continues(tree->text[at])) at--;
    Place place = project_inner_place(loader->project, tree, at, utf8_size(tree->text[at]));
    Diagnostic *found =
        REPORT(loader, RULE_BAD_PATTERN, place, "this pattern is malformed: %s", error.message);
    HELP(loader, found, "write `.*` for any text, and `\\` before a sign that is meant as it is");
    return NULL;
}
