/* The loader's tables of keys as a page of Markdown. */
#include "base/number.h"
#include "cli/session.h"
#include "loader/keys/key_tables.h"

static const char *bounds_text(Arena *arena, const Key *key) {
    NumberText low = deem_double_text(key->low);
    switch (key->bounds) {
    case BOUNDS_AT_LEAST: return deem_arena_format(arena, ", at least %s", low.text);
    case BOUNDS_ABOVE: return deem_arena_format(arena, ", above %s", low.text);
    case BOUNDS_BETWEEN:
        return deem_arena_format(arena, ", %s to %s", low.text, deem_double_text(key->high).text);
    default: return "";
    }
}

static const char *words_text(Arena *arena, const Key *key) {
    Texts words = {0};
    for (const Word *word = key->words; word->text; word++) {
        ARENA_PUSH(arena, words, deem_arena_format(arena, "`%s`", word->text));
    }
    return deem_join(arena, words, ", ");
}

static const char *form_text(Arena *arena, const Key *key) {
    switch (key->form) {
    case FORM_BOOL: return "bool";
    case FORM_INT: return "int";
    case FORM_NUMBER:
        if (!(key->flags & KEY_OR_WORD)) return "number";
        return deem_arena_format(arena, "%s or a number", words_text(arena, key));
    case FORM_TEXT: return "text";
    case FORM_PATTERN: return "regular expression";
    case FORM_WORD: return words_text(arena, key);
    case FORM_NAME:
    case FORM_NEW_NAME: return "name";
    case FORM_EXPRESSION:
        if (!key->type) return "expression";
        return deem_arena_format(arena, "%s expression", deem_type_text(key->type));
    case FORM_PLACE: return "entity or vec3 expression";
    case FORM_EFFECT: return "effect";
    case FORM_SET: return "set";
    case FORM_LOOP: return "`name in set`, or `name in set if condition`";
    case FORM_ROWS: return "names, or by name: values by column; or a list of those";
    case FORM_STATE: return "state";
    case FORM_CALL:
    case FORM_MENTION: return "`name` or `name(arguments)`";
    case FORM_MAPPING:
        return deem_arena_format(arena, "[%s](#%s)%s", key->table->name, key->table->name,
                                 key->flags & KEY_OR_NAME ? " or its name" : "");
    default: return "value";
    }
}

static const char *value_text(Arena *arena, const Key *key) {
    const char *form = form_text(arena, key);
    const KeyTable *other = deem_other_keys(key);
    if (other) return deem_arena_format(arena, "%s or [%s](#%s)", form, other->name, other->name);
    if (key->flags & KEY_OR_TYPE) {
        return deem_arena_format(arena, "%s, a table's name or a type (%s)", form,
                                 words_text(arena, &(Key){.words = deem_parameter_types}));
    }
    if (!(key->flags & KEY_OR_TABLE)) return form;
    return deem_arena_format(arena, "%s%sa table's name", form, *form ? " or " : "");
}

static void print_key(const Console *out, const Key *key) {
    static const char *const arities[] = {
        [ARITY_ONE] = "",          [ARITY_LIST] = "list: ",
        [ARITY_PAIR] = "two: ",    [ARITY_TRIPLE] = "three: ",
        [ARITY_MAP] = "by name: ", [ARITY_ENTRIES] = "names, or by name: "};
    bool is_ordered_map = key->flags & KEY_ORDERED && key->arity == ARITY_MAP;
    deem_say(out, INK_PLAIN, "| `%s` | %s%s%s%s | %s | %s |\n", key->name,
             is_ordered_map ? "by name, or a list of those: " : arities[key->arity],
             key->flags & KEY_OF_PAIRS ? arities[ARITY_PAIR] : "", value_text(out->arena, key),
             bounds_text(out->arena, key), deem_key_default(out->arena, key), key->help);
}

static void print_words(const Console *out, const Key *key) {
    if (!key->words || !key->words->text || key->arity != ARITY_ONE) return;
    deem_say(out, INK_PLAIN, "\n| `%s` | meaning |\n|---|---|\n", key->name);
    for (const Word *word = key->words; word->text; word++) {
        deem_say(out, INK_PLAIN, "| `%s` | %s |\n", word->text, word->help);
    }
}

static void print_table(const Console *out, const KeyTable *table) {
    deem_say(out, INK_PLAIN, "\n## %s\n\nThe keys of %s.", table->name, table->phrase);
    if (table->is_choice) deem_say(out, INK_PLAIN, " It has exactly one.");
    if (table->is_tuple) deem_say(out, INK_PLAIN, " A list may give the values in this order.");
    const Key *end = table->keys + table->count;
    for (const Key *key = table->keys; key < end; key++) {
        if (!(key->flags & KEY_SHORT)) continue;
        deem_say(out, INK_PLAIN, " The value of `%s` may stand for the whole.", key->name);
    }
    deem_say(out, INK_PLAIN, "\n\n| key | value | default | meaning |\n|---|---|---|---|\n");
    for (const Key *key = table->keys; key < end; key++) {
        if (strcmp(key->name, "doc") != 0) print_key(out, key);
    }
    for (const Key *key = table->keys; key < end; key++) print_words(out, key);
}

ExitCode deem_command_reference(Session *session) {
    const Console *out = &session->out;
    deem_say(out, INK_PLAIN,
             "# Every key\n\n"
             "`deem reference` prints this page from the tables that the loader reads with.\n"
             "[The definition format](format.md) explains how the keys work together.\n\n"
             "Every mapping below a section may also carry `doc`, a note for people. Where a list\n"
             "is expected, one item alone is a list of one. In a state or a row, a variable or\n"
             "column with `per` takes its values by key, as in `stock: {log: 3}`.\n");
    KeyTables tables = deem_key_tables(&session->arena);
    EACH (const KeyTable *, table, tables) print_table(out, *table);

    deem_say(out, INK_PLAIN, "\n## Curve presets\n\n| name | shape |\n|---|---|\n");
    for (const CurvePreset *preset = deem_curve_presets; preset->name; preset++) {
        deem_say(out, INK_PLAIN, "| `%s` | %s |\n", preset->name, preset->help);
    }
    return EXIT_OK;
}
