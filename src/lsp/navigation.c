/* From a name to where it is defined and used, and lists of what is defined. */
#include <stdlib.h>

#include "base/hash.h"
#include "document/characters.h"
#include "loader/keys.h"
#include "lsp/about.h"
#include "lsp/request.h"

enum { MOST_FOUND = 1000 };

const Symbol *deem_request_symbol(const Request *request) {
    Place at = deem_source_place(request->file, (Span){request->offset, request->offset});
    return deem_symbol_at(&request->analysis->load.symbols, at.file, at.line, at.column);
}

static uint64_t meaning_key(const Symbol *symbol) {
    return (uint64_t)symbol->kind << 32 | symbol->owner;
}

static uint64_t place_key(const Symbol *symbol) {
    Place place = symbol->place;
    return hash_add(place.file, (uint64_t)place.line << 32 | place.column);
}

/* Of those at one place, a definition comes first. */
static int compare_symbols(const void *left, const void *right) {
    const Symbol *a = *(const Symbol *const *)left;
    const Symbol *b = *(const Symbol *const *)right;
    if (a->place.file != b->place.file) return a->place.file < b->place.file ? -1 : 1;
    if (a->place.line != b->place.line) return a->place.line < b->place.line ? -1 : 1;
    if (a->place.column != b->place.column) return a->place.column < b->place.column ? -1 : 1;
    return (int)a->role - (int)b->role;
}

static void put_in_order(Occurrences *found) {
    if (found->count) qsort(found->items, found->count, ITEM_SIZE(*found), compare_symbols);
    uint32_t kept = 0;
    EACH (const Symbol *, symbol, *found) {
        if (!kept || place_key(found->items[kept - 1]) != place_key(*symbol)) {
            found->items[kept++] = *symbol;
        }
    }
    found->count = kept;
}

static uint32_t leader_of(uint32_t *leaders, uint32_t index) {
    while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
    return index;
}

static void join_by(Arena *arena, uint32_t *leaders, Occurrences alike,
                    uint64_t (*key_of)(const Symbol *)) {
    Map first = {0};
    for (uint32_t i = 0; i < alike.count; i++) {
        uint32_t other = map_get(&first, key_of(alike.items[i]));
        if (other == NO_INDEX) {
            deem_map_put(arena, &first, key_of(alike.items[i]), i);
        } else {
            leaders[leader_of(leaders, i)] = leader_of(leaders, other);
        }
    }
}

/* One place may stand for several things, as a parameter in a shared consideration does. That ties
 * those things together, and all their other places with them. */
Occurrences deem_occurrences(const Request *request, const Symbol *symbol) {
    Arena *arena = request->arena;
    Occurrences alike = {0};
    uint32_t own = 0;
    EACH (const Symbol, other, request->analysis->load.symbols) {
        if (other == symbol) own = alike.count;
        if (other->name == symbol->name) ARENA_PUSH(arena, alike, other);
    }
    uint32_t *leaders = ARENA_RAW(arena, uint32_t, alike.count);
    for (uint32_t i = 0; i < alike.count; i++) leaders[i] = i;
    join_by(arena, leaders, alike, meaning_key);
    join_by(arena, leaders, alike, place_key);
    Occurrences found = {0};
    for (uint32_t i = 0; i < alike.count; i++) {
        if (leader_of(leaders, i) == leader_of(leaders, own))
            ARENA_PUSH(arena, found, alike.items[i]);
    }
    put_in_order(&found);
    return found;
}

static const char *locations(const Request *request, bool of_definitions, bool of_uses) {
    const Symbol *symbol = deem_request_symbol(request);
    if (!symbol) return NULL;
    Occurrences found = deem_occurrences(request, symbol);
    Texts places = {0};
    EACH (const Symbol *, other, found) {
        if (!((*other)->role == ROLE_DEFINITION ? of_definitions : of_uses)) continue;
        ARENA_PUSH(request->arena, places, deem_location_json(request, (*other)->place));
    }
    /* One such as `asker` is defined by the key that brings it. */
    Parameter given;
    if (!of_uses && !places.count &&
        deem_parameter_of(request->analysis->load.model, symbol, &given) && given.label.place.line)
        ARENA_PUSH(request->arena, places, deem_location_json(request, given.label.place));
    return deem_array(request->arena, places);
}

const char *deem_answer_definition(Request *request) {
    return locations(request, true, false);
}

const char *deem_answer_references(Request *request) {
    return locations(request, deem_message_is_true(request->params, "context.includeDeclaration"),
                     true);
}

static const char *name_range(const Request *request, const Symbol *symbol) {
    return deem_range_json(request, symbol->place.file, request_span(request, symbol->place));
}

const char *deem_answer_highlights(Request *request) {
    static const char *const kinds[] = {
        [ROLE_DEFINITION] = "1", [ROLE_REFERENCE] = "2", [ROLE_WRITE] = "3"};
    const Symbol *symbol = deem_request_symbol(request);
    if (!symbol) return NULL;
    Occurrences found = deem_occurrences(request, symbol);
    Texts marks = {0};
    EACH (const Symbol *, other, found) {
        if ((*other)->place.file != request->file->index) continue;
        ARENA_PUSH(request->arena, marks,
                   OBJECT(request->arena, {"range", name_range(request, *other)},
                          {"kind", kinds[(*other)->role]}));
    }
    return deem_array(request->arena, marks);
}

/* The protocol's SymbolKind, which picks an icon. */
static const char *icon_of(SymbolKind kind) {
    switch (kind) {
    case SYMBOL_CONSTANT: return "14";
    case SYMBOL_VARIABLE: return "13";
    case SYMBOL_METHOD:
    case SYMBOL_HANDLER: return "6";
    case SYMBOL_ACTION:
    case SYMBOL_GOAL: return "12";
    case SYMBOL_AGENT: return "5";
    default: return "19";
    }
}

static const char *entry_json(const Request *request, const Symbol *symbol) {
    Arena *arena = request->arena;
    return OBJECT(arena, {"name", deem_quoted(arena, symbol->text)},
                  {"kind", icon_of(symbol->kind)},
                  {"location", deem_location_json(request, symbol->place)},
                  {"containerName", deem_quoted(arena, deem_file_keys.keys[symbol->kind].name)});
}

static bool is_section_entry(const Symbol *symbol) {
    return symbol->role == ROLE_DEFINITION && symbol->kind < SECTION_COUNT && *symbol->text;
}

/* An entry that an alias brought here has its value somewhere else. */
static const char *branch_json(const Request *request, const TreeEntry *entry, const char *icon,
                               const char *children) {
    Arena *arena = request->arena;
    Span name = entry->key.span;
    Span whole = {name.start,
                  entry->value.aliased ? name.end : MAX(name.end, entry->value.span.end)};
    return OBJECT(arena, {"name", deem_quoted(arena, entry->key.text)}, {"kind", icon},
                  {"range", deem_range_json(request, request->file->index, whole)},
                  {"selectionRange", deem_range_json(request, request->file->index, name)},
                  {"children", children});
}

static Texts outline_tree(const Request *request) {
    Arena *arena = request->arena;
    Texts sections = {0};
    for (SymbolKind kind = 0; kind < SECTION_COUNT; kind++) {
        const TreeEntry *section =
            deem_tree_find(request->file->root, deem_file_keys.keys[kind].name);
        if (!section || section->value.kind != TREE_MAPPING) continue;
        Texts children = {0};
        EACH (const TreeEntry, entry, section->value.mapping) {
            if (!entry->key.length) continue;
            ARENA_PUSH(arena, children, branch_json(request, entry, icon_of(kind), NULL));
        }
        ARENA_PUSH(arena, sections,
                   branch_json(request, section, "3", deem_array(arena, children)));
    }
    return sections;
}

const char *deem_answer_outline(Request *request) {
    if (request->talents.has_symbol_tree) return deem_array(request->arena, outline_tree(request));
    Texts entries = {0};
    EACH (const Symbol, symbol, request->analysis->load.symbols) {
        if (!is_section_entry(symbol) || symbol->place.file != request->file->index) continue;
        ARENA_PUSH(request->arena, entries, entry_json(request, symbol));
    }
    return deem_array(request->arena, entries);
}

static int folded(char c) {
    return is_ascii_letter(c) ? c | 0x20 : c;
}

static bool has_in_order(const char *text, const char *letters) {
    for (; *text && *letters; text++) letters += folded(*text) == folded(*letters);
    return !*letters;
}

const char *deem_answer_search(Request *request) {
    const char *query = deem_message_text(request->params, "query");
    Texts entries = {0};
    EACH (Analysis *, analysis, request->workspace->analyses) {
        request->analysis = *analysis;
        EACH (const Symbol, symbol, (*analysis)->load.symbols) {
            if (!is_section_entry(symbol) || entries.count == MOST_FOUND) continue;
            if (query && !has_in_order(symbol->text, query)) continue;
            ARENA_PUSH(request->arena, entries, entry_json(request, symbol));
        }
    }
    return deem_array(request->arena, entries);
}
