#include "loader/core/names.h"

#include "loader/syntax/lexer.h"

static bool is_verbatim(const Loader *loader, const Tree *scalar, uint32_t quotes) {
    const char *written =
        loader->project->files.items[scalar->place.file].text + scalar->span.start;
    return !memcmp(written + quotes, scalar->text, scalar->length);
}

Place deem_name_place(Loader *loader, Name name) {
    const Tree *scalar = name.scalar;
    uint32_t start = (uint32_t)(name.text - scalar->text);
    uint32_t written = scalar->span.end - scalar->span.start;
    uint32_t quotes = scalar->style == STYLE_PLAIN ? 0 : 1;
    Place place = scalar->place;
    /* Most scalars are ASCII on one line, without escapes. */
    if (scalar->length && place.length == written && written == scalar->length + 2 * quotes &&
        is_verbatim(loader, scalar, quotes)) {
        return (Place){place.file, place.line, place.column + quotes + start, name.length};
    }
    loader->spent += scalar->length / 32;
    return project_inner_place(loader->project, scalar, start, name.length);
}

void deem_hide_name(Loader *loader, Name name) {
    deem_map_put(loader->arena, &loader->hidden_names, name.handle, 0);
}

const char *deem_article(const char *noun) {
    return is_one_of(noun[0], "aeiou") ? "an" : "a";
}

static bool is_unicode_identifier(Loader *loader, Name name) {
    /* Only PCRE2 knows the letters of all scripts, and the tools that pack a project have it. */
    if (!deem_has_patterns()) return true;
    if (!loader->name_pattern) {
        PatternError error;
        loader->name_pattern =
            deem_pattern_compile(loader->arena, "[\\p{XID_Start}_]\\p{XID_Continue}*+", &error);
    }
    /* PCRE2 knows these two properties since 10.40. */
    if (!loader->name_pattern) {
        PatternError error;
        loader->name_pattern = deem_pattern_compile(
            loader->arena, "[\\pL\\p{Nl}_][\\pL\\p{Nl}\\p{Nd}\\p{Mn}\\p{Mc}\\p{Pc}]*+", &error);
    }
    return loader->name_pattern &&
           deem_pattern_matches(loader->name_pattern, name.text, name.length);
}

bool deem_is_identifier(Loader *loader, Name name) {
    for (uint32_t i = 0; i < name.length; i++) {
        char c = name.text[i];
        if (c & 0x80) return is_unicode_identifier(loader, name);
        if (!is_ascii_name_start(c) && !(i && is_ascii_digit(c))) return false;
    }
    return name.length != 0;
}

/* An enum value is looked up before the words for values, so it may be one of those. */
static bool is_reserved(SymbolKind kind, Name name) {
    if (kind == SYMBOL_SIGNAL || kind == SYMBOL_SCENARIO) return false;
    if (name_is(name, "and") || name_is(name, "or") || name_is(name, "not")) return true;
    if (kind == SYMBOL_ACTION || kind == SYMBOL_GOAL || kind == SYMBOL_PROFILE)
        return name_is(name, "none");
    bool is_value = kind == SYMBOL_CONSTANT || kind == SYMBOL_VARIABLE || kind == SYMBOL_ENTITY ||
                    kind == SYMBOL_PARAMETER || kind == SYMBOL_SPAWNED || kind == SYMBOL_LOCAL ||
                    kind == SYMBOL_TABLE || kind == SYMBOL_EXPRESSION;
    return is_value && (name_is(name, "true") || name_is(name, "false") || name_is(name, "none") ||
                        name_is(name, "self"));
}

/* In an expression, `max-health` reads as two names. */
static void hide_words(Loader *loader, Name name) {
    uint32_t offset = (uint32_t)(name.text - name.scalar->text);
    for (uint32_t start = 0, end = 0; end <= name.length; end++) {
        if (end < name.length && is_word_byte(name.text[end])) continue;
        deem_hide_name(loader, name_within(name.scalar, offset + start, end - start));
        start = end + 1;
    }
    /* Its uses may have it right, as `max_health`. */
    char *joined = deem_arena_text(loader->arena, name.text, name.length);
    for (char *c = joined; *c; c++) {
        if (!is_word_byte(*c)) *c = '_';
    }
    deem_hide_name(loader, (Name){.handle = name_of(joined, name.length)});
}

bool deem_check_name(Loader *loader, SymbolKind kind, Name name) {
    bool is_identifier = deem_is_identifier(loader, name);
    if (is_identifier && !is_reserved(kind, name)) return true;
    hide_words(loader, name);
    const char *noun = deem_symbol_noun(kind);
    Diagnostic *found =
        REPORT(loader, RULE_BAD_NAME, deem_name_place(loader, name), "`%.*s` cannot name %s %s",
               NAME_TEXT(name), deem_article(noun), noun);
    HELP(loader, found, "%s",
         is_identifier ? "the word has a meaning of its own: choose another"
                       : "use letters, digits and `_`, and do not start with a digit");
    return false;
}

bool deem_check_name_is_free(Loader *loader, Name name) {
    static const SymbolKind kinds[] = {SYMBOL_CONSTANT, SYMBOL_VARIABLE, SYMBOL_ENTITY,
                                       SYMBOL_TABLE, SYMBOL_EXPRESSION};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint32_t index = deem_lookup(loader, kinds[i], name);
        if (index == NO_INDEX) continue;
        const Definition *other = definition_at(loader, kinds[i], index);
        const char *noun = other->value ? deem_symbol_noun(kinds[i]) : "built-in variable";
        Diagnostic *found =
            REPORT(loader, RULE_DUPLICATE_KEY, deem_name_place(loader, name),
                   "`%.*s` is already %s %s", NAME_TEXT(name), deem_article(noun), noun);
        if (other->value) RELATE(loader, found, other->label.place, "it is defined here");
        HELP(loader, found,
             "variables, constants, entities, tables and named expressions share their names: "
             "choose another");
        return false;
    }
    return true;
}

void deem_report_twice(Loader *loader, Name name, Place first) {
    Diagnostic *found = REPORT(loader, RULE_DUPLICATE_KEY, deem_name_place(loader, name),
                               "`%.*s` is given twice", NAME_TEXT(name));
    RELATE(loader, found, first, "first here");
    HELP(loader, found, "remove or rename one of them");
}

Label deem_label(Loader *loader, Name name) {
    bool is_whole = name.length == name.scalar->length;
    return (Label){deem_arena_text(loader->kept, name.text, name.length), name.handle, "",
                   is_whole ? name.scalar->place : deem_name_place(loader, name)};
}

static size_t home_of(const SymbolSet *set, const Symbol *symbol) {
    Place place = symbol->place;
    uint64_t key = hash_add(symbol->name, (uint64_t)symbol->owner << 32 | place.file);
    return (size_t)hash_add(key, (uint64_t)place.line << 32 | place.column) & (set->room - 1);
}

/* That of a symbol which stands for the same at the same place, or the free one where it would go.
 */
static uint32_t *slot_of(const Loader *loader, const Symbol *symbol) {
    const SymbolSet *set = &loader->symbols_seen;
    size_t at = home_of(set, symbol);
    for (; set->slots[at]; at = (at + 1) & (set->room - 1)) {
        const Symbol *other = &loader->symbols->items[set->slots[at] - 1];
        if (same_symbol(other, symbol) && other->place.column == symbol->place.column &&
            other->place.line == symbol->place.line && other->place.file == symbol->place.file)
            break;
    }
    return &set->slots[at];
}

static void widen_symbol_set(Loader *loader) {
    enum { LEAST_ROOM = 512, SYMBOLS_BETWEEN_PAUSES = 4096 };
    SymbolSet *set = &loader->symbols_seen;
    const Allocator *allocator = &loader->scratch.allocator;
    size_t room = MAX(set->room * 2, LEAST_ROOM);
    deem_free(allocator, set->slots, set->room * sizeof *set->slots);
    *set = (SymbolSet){deem_allocate(allocator, room * sizeof *set->slots), room};
    if (!set->slots) deem_arena_fail(loader->arena);
    for (uint32_t i = 0; i < loader->symbols->count; i++) {
        if (i % SYMBOLS_BETWEEN_PAUSES == 0) meter_pause(loader->meter, loader->arena);
        size_t at = home_of(set, &loader->symbols->items[i]);
        while (set->slots[at]) at = (at + 1) & (room - 1);
        set->slots[at] = i + 1;
    }
}

/* A name is mostly used soon after its last use. */
static const char *symbol_text(Loader *loader, Name name) {
    const char **recent = &loader->recent_names[name.handle % RECENT_NAMES];
    if (!*recent || !name_is(name, *recent))
        *recent = deem_arena_text(loader->shown, name.text, name.length);
    return *recent;
}

void deem_note(Loader *loader, SymbolKind kind, Role role, uint32_t owner, Name name) {
    if (!loader->symbols) return;
    /* The values of the two profile variables are the profiles themselves. */
    if (kind == SYMBOL_ENUM_VALUE && is_enum_of_profiles(loader, owner)) {
        if (name_is(name, "none")) return;
        kind = SYMBOL_PROFILE;
        owner = 0;
    }
    Symbol symbol = {kind, role, NULL, name.handle, owner, deem_name_place(loader, name)};
    Symbols *symbols = loader->symbols;
    if (symbols->count >= loader->symbols_seen.room / 2) widen_symbol_set(loader);
    uint32_t *slot = slot_of(loader, &symbol);
    if (*slot) return;
    symbol.text = symbol_text(loader, name);
    GROW_GENTLY(loader->shown, *symbols, symbols->count + 1);
    symbols->items[symbols->count++] = symbol;
    *slot = symbols->count;
}

uint32_t deem_lookup(const Loader *loader, SymbolKind kind, Name name) {
    return map_get(&loader->sections[kind].by_name, name.handle);
}

uint32_t deem_resolve(Loader *loader, SymbolKind kind, Name name) {
    uint32_t index = deem_lookup(loader, kind, name);
    if (index != NO_INDEX) {
        deem_note(loader, kind, ROLE_REFERENCE, 0, name);
    } else if (!may_be_hidden(loader, kind, name)) {
        Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                                   "unknown %s `%.*s`", deem_symbol_noun(kind), NAME_TEXT(name));
        fold_uses(found, name, kind);
        Suggestion suggestion = deem_suggestion(loader, found, name);
        deem_suggest_section(&suggestion, kind);
        deem_help_unknown(&suggestion, kind);
    }
    return index;
}

SymbolKind deem_option_kind(const Loader *loader, Name name) {
    bool is_goal = deem_lookup(loader, SYMBOL_ACTION, name) == NO_INDEX &&
                   deem_lookup(loader, SYMBOL_GOAL, name) != NO_INDEX;
    return is_goal ? SYMBOL_GOAL : SYMBOL_ACTION;
}

uint32_t deem_resolve_option(Loader *loader, SymbolKind preferred, Role role, Name name) {
    SymbolKind other = preferred == SYMBOL_GOAL ? SYMBOL_ACTION : SYMBOL_GOAL;
    SymbolKind kind = deem_lookup(loader, preferred, name) == NO_INDEX ? other : preferred;
    uint32_t index = deem_lookup(loader, kind, name);
    if (index != NO_INDEX) {
        deem_note(loader, kind, role, 0, name);
    } else if (!may_be_hidden(loader, preferred, name) && !may_be_hidden(loader, other, name)) {
        Diagnostic *found = REPORT(loader, RULE_UNKNOWN_NAME, deem_name_place(loader, name),
                                   "unknown action or goal `%.*s`", NAME_TEXT(name));
        fold_uses(found, name, preferred);
        Suggestion suggestion = deem_suggestion(loader, found, name);
        deem_suggest_section(&suggestion, preferred);
        deem_suggest_section(&suggestion, other);
        deem_help_unknown(&suggestion, preferred);
    }
    return option_index(loader, kind, index);
}

uint32_t deem_tag(Loader *loader, Role role, Name name) {
    if (!deem_check_name(loader, SYMBOL_TAG, name)) return NO_INDEX;
    deem_note(loader, SYMBOL_TAG, role, 0, name);
    uint32_t index = map_get(&loader->tag_index, name.handle);
    if (index != NO_INDEX) return index;
    deem_map_put(loader->arena, &loader->tag_index, name.handle, loader->tags.count);
    ARENA_PUSH(loader->arena, loader->tags, (Tag){deem_label(loader, name)});
    return loader->tags.count - 1;
}
