/* From a name to where it is defined and used. */
#include <stdlib.h>

#include "base/hash.h"
#include "document/characters.h"
#include "lsp/about.h"
#include "lsp/request.h"

/* Picking a quoted name from a list of symbols leaves the cursor before its quote. */
const Symbol *deem_request_symbol(const Request *request) {
    const Symbols *symbols = &request->load->symbols;
    Place at = deem_source_place(request->file, (Span){request->offset, request->offset});
    const Symbol *symbol = deem_symbol_at(symbols, at.file, at.line, at.column);
    if (symbol || !is_one_of(request->file->text[request->offset], "\"'")) return symbol;
    return deem_symbol_at(symbols, at.file, at.line, at.column + 1);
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

static void join_parameters(uint32_t *leaders, const Map *by_owner, uint32_t a, uint32_t b) {
    const uint32_t first = map_get(by_owner, a);
    const uint32_t second = map_get(by_owner, b);
    if (first != NO_INDEX && second != NO_INDEX)
        leaders[leader_of(leaders, first)] = leader_of(leaders, second);
}

static void join_group(uint32_t *leaders, const Map *by_owner, const Option *group) {
    EACH (const GroupEntry, entry, group->options)
        join_parameters(leaders, by_owner, group->definition, entry->definition);
}

/* A group gives its options the parameters that have the names of its own. */
static void join_by_groups(const Request *request, uint32_t *leaders, Occurrences alike) {
    const Model *model = request->load->model;
    Map by_owner = {0};
    for (uint32_t i = 0; i < alike.count; i++) {
        if (alike.items[i]->kind == SYMBOL_PARAMETER)
            deem_map_put(request->arena, &by_owner, alike.items[i]->owner, i);
    }
    if (!model || !by_owner.count) return;
    EACH (const Option, option, model->options) join_group(leaders, &by_owner, option);
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities)
            join_group(leaders, &by_owner, ability->option);
    }
}

/* One place may stand for several things, as a parameter in a shared consideration does. That ties
 * those things together, and all their other places with them. */
Occurrences deem_occurrences(const Request *request, const Symbol *symbol) {
    Arena *arena = request->arena;
    Occurrences alike = {0};
    uint32_t own = 0;
    EACH (const Symbol, other, request->load->symbols) {
        if (other == symbol) own = alike.count;
        if (other->name == symbol->name) ARENA_PUSH(arena, alike, other);
    }
    uint32_t *leaders = ARENA_RAW(arena, uint32_t, alike.count);
    for (uint32_t i = 0; i < alike.count; i++) leaders[i] = i;
    join_by(arena, leaders, alike, meaning_key);
    join_by(arena, leaders, alike, place_key);
    join_by_groups(request, leaders, alike);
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
        /* Each place that names a channel both defines and uses it. */
        bool is_wanted = (*other)->role == ROLE_DEFINITION ? of_definitions : of_uses;
        if (!is_wanted && symbol->kind != SYMBOL_CHANNEL) continue;
        ARENA_PUSH(request->arena, places, deem_location_json(request, (*other)->place));
    }
    /* One such as `asker` is defined by the key that brings it. */
    Parameter given;
    if (!of_uses && !places.count && deem_parameter_of(request->load->model, symbol, &given) &&
        given.label.place.line)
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
    /* Any file may tie two of them together. */
    request->needs_whole = symbol->kind == SYMBOL_PARAMETER;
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
