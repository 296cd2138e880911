/* Lists of what is defined: a file's outline, and the search by name. */
#include "base/hash.h"
#include "document/characters.h"
#include "loader/keys/keys.h"
#include "lsp/about.h"
#include "lsp/request.h"

enum { MOST_FOUND = 1000 };

/* The sections' entries in a project, by where their names are. */
typedef struct Entries {
    ARRAY(const TreeEntry *) list;
    Map index;
} Entries;

/* The protocol's SymbolKind, which picks an icon. */
static const char *icon_of(const Request *request, SymbolKind kind) {
    switch (kind) {
    case SYMBOL_CONSTANT: return "14";
    case SYMBOL_VARIABLE: return "13";
    case SYMBOL_METHOD:
    case SYMBOL_HANDLER: return "6";
    case SYMBOL_ACTION:
    case SYMBOL_EXPRESSION:
    case SYMBOL_GOAL: return "12";
    case SYMBOL_AGENT: return "5";
    case SYMBOL_TABLE: return "10";
    case SYMBOL_COLUMN: return "8";
    case SYMBOL_ENUM_VALUE: return request->talents.has_all_symbol_icons ? "22" : "14";
    default: return request->talents.has_all_symbol_icons ? "19" : "7";
    }
}

/* From an entry's name to the end of its value, or of the alias that stands for that. */
static Span definition_span(const SourceFile *file, const TreeEntry *entry) {
    Span span = entry->key.span;
    if (entry->value.span.end > span.end) return (Span){span.start, entry->value.span.end};
    const char *alias = file->text + span.end + strspn(file->text + span.end, ": \t\r\n");
    if (*alias == '*') span.end = (uint32_t)(alias + strcspn(alias, " \t\r\n,]}") - file->text);
    return span;
}

static const TreeEntry *section_of(const SourceFile *file, SymbolKind kind) {
    const TreeEntry *section = deem_tree_find(file->root, deem_file_keys.keys[kind].name);
    return section && section->value.kind == TREE_MAPPING ? section : NULL;
}

static uint64_t entry_key(SymbolKind kind, Place place, deem_name name) {
    return hash_add(hash_add(name, kind), (uint64_t)place.file << 32 | place.line);
}

static void add_entries(Arena *arena, Entries *entries, const SourceFile *file) {
    for (SymbolKind kind = 0; kind < SECTION_COUNT; kind++) {
        const TreeEntry *section = section_of(file, kind);
        if (!section) continue;
        EACH (const TreeEntry, entry, section->value.mapping) {
            uint64_t key = entry_key(kind, entry->key.place, deem_name_of(entry->key.text));
            deem_map_put(arena, &entries->index, key, entries->list.count);
            ARENA_PUSH(arena, entries->list, entry);
        }
    }
}

static const char *entry_json(const Request *request, const Entries *entries,
                              const Symbol *symbol) {
    Arena *arena = request->arena;
    const SourceFile *file = request_file(request, symbol->place.file);
    uint32_t index = map_get(&entries->index, entry_key(symbol->kind, symbol->place, symbol->name));
    Span span = index < entries->list.count ? definition_span(file, entries->list.items[index])
                                            : request_span(request, symbol->place);
    const DataTable *table = deem_table_of_symbol(request->load->model, symbol);
    const char *container = table ? table->label.text : deem_file_keys.keys[symbol->kind].name;
    return OBJECT(arena, {"name", deem_quoted(arena, symbol->text)},
                  {"kind", icon_of(request, symbol->kind)},
                  {"location", deem_span_location_json(request, file->index, span)},
                  {"containerName", deem_quoted(arena, container)});
}

/* The entries of sections, and the columns and rows of tables. */
static bool is_listed(const Request *request, const Symbol *symbol) {
    return symbol->role == ROLE_DEFINITION && *symbol->text &&
           (symbol->kind < SECTION_COUNT || deem_table_of_symbol(request->load->model, symbol));
}

typedef struct Branch {
    const char *name, *icon;
    Span whole, selected;
    const char *children;
} Branch;

static const char *branch_json(const Request *request, Branch branch) {
    Arena *arena = request->arena;
    uint32_t file = request->file->index;
    return OBJECT(arena, {"name", deem_quoted(arena, branch.name)}, {"kind", branch.icon},
                  {"range", deem_range_json(request, file, branch.whole)},
                  {"selectionRange", deem_range_json(request, file, branch.selected)},
                  {"children", branch.children});
}

/* The columns and rows that are written within a span of the file. `table` is null for any. */
static Texts table_branches(const Request *request, const char *table, Span within) {
    Texts parts = {0};
    EACH (const Symbol, symbol, request->load->symbols) {
        if (symbol->role != ROLE_DEFINITION || symbol->place.file != request->file->index) continue;
        const DataTable *owner = deem_table_of_symbol(request->load->model, symbol);
        if (!owner || (table && strcmp(owner->label.text, table) != 0)) continue;
        Span span = request_span(request, symbol->place);
        if (span.start < within.start || span.end > within.end) continue;
        Branch part = {symbol->text, icon_of(request, symbol->kind), span, span};
        ARENA_PUSH(request->arena, parts, branch_json(request, part));
    }
    return parts;
}

/* A child must lie within its parent. So one that an alias brings from earlier lines stands at the
 * section's name, and a section that goes on in a later document reaches to there. */
static const char *section_json(const Request *request, const TreeEntry *section, SymbolKind kind) {
    Branch parent = {section->key.text, "3", definition_span(request->file, section),
                     section->key.span};
    Texts children = {0};
    EACH (const TreeEntry, entry, section->value.mapping) {
        if (!entry->key.text[strspn(entry->key.text, " \t\r\n")]) continue;
        Branch child = {entry->key.text, icon_of(request, kind),
                        definition_span(request->file, entry), entry->key.span};
        if (child.whole.start < parent.whole.start) child.whole = child.selected = parent.selected;
        if (kind == SYMBOL_TABLE)
            child.children =
                deem_array(request->arena, table_branches(request, child.name, child.whole));
        parent.whole.end = MAX(parent.whole.end, child.whole.end);
        ARENA_PUSH(request->arena, children, branch_json(request, child));
    }
    parent.children = deem_array(request->arena, children);
    return branch_json(request, parent);
}

static Texts outline_tree(const Request *request) {
    if (request->file->is_sheet)
        return table_branches(request, NULL, (Span){0, request->file->length});
    Texts sections = {0};
    for (SymbolKind kind = 0; kind < SECTION_COUNT; kind++) {
        const TreeEntry *section = section_of(request->file, kind);
        if (section) ARENA_PUSH(request->arena, sections, section_json(request, section, kind));
    }
    return sections;
}

const char *deem_answer_outline(Request *request) {
    if (request->talents.has_symbol_tree) return deem_array(request->arena, outline_tree(request));
    Entries entries = {0};
    add_entries(request->arena, &entries, request->file);
    Texts found = {0};
    EACH (const Symbol, symbol, request->load->symbols) {
        if (!is_listed(request, symbol) || symbol->place.file != request->file->index) continue;
        ARENA_PUSH(request->arena, found, entry_json(request, &entries, symbol));
    }
    return deem_array(request->arena, found);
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
    Texts found = {0};
    EACH (Analysis *, analysis, request->workspace->analyses) {
        request->analysis = *analysis;
        request->load = &(*analysis)->load;
        Entries entries = {0};
        EACH (const SourceFile, file, (*analysis)->load.project.files) {
            if (!file->is_sheet) add_entries(request->arena, &entries, file);
        }
        EACH (const Symbol, symbol, (*analysis)->load.symbols) {
            if (!is_listed(request, symbol) || found.count == MOST_FOUND) continue;
            if (query && !has_in_order(symbol->text, query)) continue;
            ARENA_PUSH(request->arena, found, entry_json(request, &entries, symbol));
        }
    }
    return deem_array(request->arena, found);
}
