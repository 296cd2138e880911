#include "loader/keys/catalog.h"

#include "base/hash.h"

const CatalogEntry *deem_catalog_find(const Catalog *catalog, SymbolKind kind, deem_name name) {
    const CatalogEntry *first = NULL;
    /* The latest meaning comes first. */
    for (uint32_t at = map_get(&catalog->first_meaning, name); at != NO_INDEX;
         at = catalog->meanings.items[at].next) {
        const CatalogEntry *entry = &catalog->entries.items[catalog->meanings.items[at].entry];
        const Tree *key = &entry->written->key;
        if (entry->kind == kind && name_of(key->text, key->length) == name) first = entry;
    }
    return first;
}
