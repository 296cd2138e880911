#include "loader/keys/symbols.h"

const char *deem_symbol_noun(SymbolKind kind) {
    static const char *const nouns[SYMBOL_KIND_COUNT] = {
        [SYMBOL_CONSTANT] = "constant",
        [SYMBOL_VARIABLE] = "variable",
        [SYMBOL_METHOD] = "method",
        [SYMBOL_HANDLER] = "handler",
        [SYMBOL_CURVE] = "curve",
        [SYMBOL_CONSIDERATION] = "consideration",
        [SYMBOL_SENSOR] = "sensor",
        [SYMBOL_STATE] = "state",
        [SYMBOL_ENTITY] = "entity",
        [SYMBOL_ACTION] = "action",
        [SYMBOL_GOAL] = "goal",
        [SYMBOL_AGENT] = "agent",
        [SYMBOL_MAP] = "map",
        [SYMBOL_PROFILE] = "profile",
        [SYMBOL_TABLE] = "table",
        [SYMBOL_EXPRESSION] = "named expression",
        [SYMBOL_COLUMN] = "column",
        [SYMBOL_CHANNEL] = "channel",
        [SYMBOL_LOCAL] = "parameter",
        [SYMBOL_LEVEL] = "level",
        [SYMBOL_SCENARIO] = "scenario",
        [SYMBOL_TEST] = "test",
        [SYMBOL_TAG] = "tag",
        [SYMBOL_SIGNAL] = "signal",
        [SYMBOL_ENUM_VALUE] = "enum value",
        [SYMBOL_PARAMETER] = "parameter",
        [SYMBOL_SPAWNED] = "spawned entity",
        [SYMBOL_ROLE] = "role",
    };
    return nouns[kind];
}

const Symbol *deem_symbol_at(const Symbols *symbols, uint32_t file, uint32_t line,
                             uint32_t column) {
    EACH (const Symbol, symbol, *symbols) {
        Place place = symbol->place;
        if (place.file != file || place.line != line) continue;
        if (place.column <= column && column <= place.column + place.length) return symbol;
    }
    return NULL;
}

const Symbol *deem_symbol_definition(const Symbols *symbols, const Symbol *symbol) {
    EACH (const Symbol, other, *symbols) {
        if (other->role == ROLE_DEFINITION && same_symbol(other, symbol)) return other;
    }
    return NULL;
}
