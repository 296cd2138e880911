/* An index of where names are defined and used, for the linter and the editor. */
#ifndef DEEM_LOADER_KEYS_SYMBOLS_H
#define DEEM_LOADER_KEYS_SYMBOLS_H

#include "base/memory.h"
#include "base/place.h"

typedef enum SymbolKind {
    /* One for each section of a file. */
    SYMBOL_CONSTANT,
    SYMBOL_VARIABLE,
    SYMBOL_METHOD,
    SYMBOL_HANDLER,
    SYMBOL_CURVE,
    SYMBOL_CONSIDERATION,
    SYMBOL_SENSOR,
    SYMBOL_STATE,
    SYMBOL_ENTITY,
    SYMBOL_ACTION,
    SYMBOL_GOAL,
    SYMBOL_AGENT,
    SYMBOL_MAP,
    SYMBOL_PROFILE,
    SYMBOL_TABLE,
    SYMBOL_EXPRESSION,
    SYMBOL_LEVEL,
    SYMBOL_SCENARIO,
    SYMBOL_TEST,

    SYMBOL_TAG,        /* defined wherever an entity is given it */
    SYMBOL_SIGNAL,     /* defined by each `emit` */
    SYMBOL_ENUM_VALUE, /* owned by an enumeration */
    SYMBOL_PARAMETER,  /* owned by an option's `definition` */
    SYMBOL_SPAWNED,    /* owned by a scenario, or by a test, counted on from the scenarios;
                          NO_INDEX owns the names that steps give */
    SYMBOL_ROLE,       /* owned by an action's `definition`; nothing refers to one */

    SYMBOL_COLUMN,  /* owned by a table, whose rows are the values of its enumeration */
    SYMBOL_LOCAL,   /* of a loop or a named expression; owned by a digest of where it is defined */
    SYMBOL_CHANNEL, /* each use defines it */
    SYMBOL_KIND_COUNT,
    SECTION_COUNT = SYMBOL_TEST + 1
} SymbolKind;

typedef enum Role { ROLE_DEFINITION, ROLE_REFERENCE, ROLE_WRITE } Role;

/* One written name. Two stand for the same thing if `kind`, `name` and `owner` agree. A place is
 * listed once for each thing it stands for, so a parameter in a named consideration is listed for
 * every option that uses it. What no file defines, such as `position`, has only references. */
typedef struct Symbol {
    SymbolKind kind;
    Role role;
    const char *text;
    deem_name name;
    uint32_t owner; /* 0 for the kinds that have none */
    Place place;
} Symbol;

typedef ARRAY(Symbol) Symbols;
typedef ARRAY(Place) Places;

/* A kind as messages call it, such as "enum value". */
const char *deem_symbol_noun(SymbolKind kind);

static inline bool same_symbol(const Symbol *a, const Symbol *b) {
    return a->kind == b->kind && a->name == b->name && a->owner == b->owner;
}

/* The first that is written at this point or ends just before it, or null. */
const Symbol *deem_symbol_at(const Symbols *symbols, uint32_t file, uint32_t line, uint32_t column);

/* The first definition of what a symbol stands for, or null. */
const Symbol *deem_symbol_definition(const Symbols *symbols, const Symbol *symbol);

#endif
