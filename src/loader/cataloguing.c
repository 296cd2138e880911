/* Makes the catalog of a load. */
#include "base/hash.h"
#include "loader/core/fields.h"
#include "loader/extract.h"

/* The first few that hold an enum value tell as much about it as all would. */
enum { MOST_HOLDERS = 3, ITEMS_BETWEEN_PAUSES = 512 };

typedef struct Cataloguer {
    Arena *arena;
    Catalog *catalog;
    const LoadMeter *meter;
    uint32_t items;
} Cataloguer;

static void pace(Cataloguer *maker) {
    if (++maker->items % ITEMS_BETWEEN_PAUSES == 0) meter_pause(maker->meter, maker->arena);
}

static void add_meaning(Cataloguer *maker, deem_name word, uint32_t entry) {
    Catalog *catalog = maker->catalog;
    Meaning meaning = {entry, map_get(&catalog->first_meaning, word)};
    deem_map_put(maker->arena, &catalog->first_meaning, word, catalog->meanings.count);
    ARENA_PUSH(maker->arena, catalog->meanings, meaning);
}

static void add_entry(Cataloguer *maker, CatalogEntry entry) {
    Catalog *catalog = maker->catalog;
    const Tree *key = &entry.written->key;
    pace(maker);
    if (entry.kind == SYMBOL_PROFILE)
        ARENA_PUSH(maker->arena, catalog->profiles, catalog->entries.count);
    add_meaning(maker, name_of(key->text, key->length), catalog->entries.count);
    ARENA_PUSH(maker->arena, catalog->entries, entry);
    ARENA_PUSH(maker->arena, catalog->names[entry.kind],
               (CatalogName){deem_sketch(key->text), key->text, entry.file});
}

static void add_file(Cataloguer *maker, const SourceFile *file) {
    Catalog *catalog = maker->catalog;
    catalog->bytes += file->length;
    if (file->hides) ARENA_PUSH(maker->arena, catalog->hiding_files, file->index);
    if (file->root->kind != TREE_MAPPING) return;
    EACH (const TreeEntry, section, file->root->mapping) {
        uint32_t kind = deem_key_position(&deem_file_keys, section->key.text);
        if (kind == FILE_LINT) ARENA_PUSH(maker->arena, catalog->lint_files, file->index);
        if (kind >= SECTION_COUNT || section->value.kind != TREE_MAPPING) continue;
        EACH (const TreeEntry, entry, section->value.mapping) {
            if (!tree_is(&entry->key, deem_ignore_key.name))
                add_entry(maker, (CatalogEntry){entry, (SymbolKind)kind, file->index});
        }
    }
}

/* The last one to start before a place, or NO_INDEX. Where aliases or several documents put the
 * entries out of order it may be another of the file, which costs an extract only its accuracy. */
static uint32_t entry_at(const Catalog *catalog, Place place) {
    if (!place.line) return NO_INDEX;
    uint32_t first = catalog->first_entries[place.file];
    uint32_t low = first;
    for (uint32_t high = catalog->first_entries[place.file + 1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        Place start = catalog->entries.items[middle].written->key.place;
        if (start.line < place.line || (start.line == place.line && start.column <= place.column)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > first ? low - 1 : NO_INDEX;
}

static void add_part(Cataloguer *maker, deem_name word, uint32_t entry) {
    const Catalog *catalog = maker->catalog;
    uint32_t holders = 0;
    pace(maker);
    for (uint32_t at = map_get(&catalog->first_meaning, word); at != NO_INDEX;
         at = catalog->meanings.items[at].next) {
        if (++holders > MOST_HOLDERS) return;
    }
    if (entry != NO_INDEX) add_meaning(maker, word, entry);
}

static void add_enumeration(Cataloguer *maker, const Enumeration *enumeration) {
    uint32_t entry = entry_at(maker->catalog, enumeration->values.items->place);
    for (uint32_t i = enumeration->is_of_table; i < enumeration->values.count; i++)
        add_part(maker, enumeration->values.items[i].name, entry);
}

static uint64_t parameters_key(const Catalog *catalog, uint32_t entry) {
    const Tree *option = &catalog->entries.items[entry].written->value;
    const TreeEntry *params = deem_tree_find(option, deem_action_keys.keys[OPTION_PARAMS].name);
    uint64_t key = deem_tree_find(option, deem_action_keys.keys[OPTION_TARGET].name) != NULL;
    if (!params || params->value.kind != TREE_MAPPING) return key;
    EACH (const TreeEntry, parameter, params->value.mapping)
        key = hash_add(key, name_of(parameter->key.text, parameter->key.length));
    return key;
}

static void add_user(const Catalog *catalog, CatalogEntry *used, Place place) {
    if (used->user_count == (used->kind == SYMBOL_CONSIDERATION ? MOST_USERS : 1)) return;
    uint32_t user = entry_at(catalog, place);
    if (user == NO_INDEX) return;
    for (uint32_t i = 0; i < used->user_count; i++) {
        if (parameters_key(catalog, used->users[i]) == parameters_key(catalog, user)) return;
    }
    used->users[used->user_count++] = user;
}

static void add_symbol(Cataloguer *maker, const Symbol *symbol) {
    Catalog *catalog = maker->catalog;
    pace(maker);
    if (symbol->kind == SYMBOL_SIGNAL || symbol->kind == SYMBOL_CHANNEL)
        ARENA_PUSH(maker->arena, catalog->mentions, *symbol);
    if (symbol->role == ROLE_DEFINITION) {
        if (symbol->kind == SYMBOL_SPAWNED && symbol->owner == NO_INDEX)
            add_part(maker, symbol->name, entry_at(catalog, symbol->place));
        if (symbol->kind == SYMBOL_PARAMETER)
            deem_map_put(maker->arena, &catalog->parameter_names, symbol->name, 0);
        return;
    }
    if (symbol->kind >= SECTION_COUNT) return;
    const CatalogEntry *used = deem_catalog_find(catalog, symbol->kind, symbol->name);
    if (used && used->file != symbol->place.file)
        add_user(catalog, &catalog->entries.items[used - catalog->entries.items], symbol->place);
}

Catalog *deem_catalog_make(Arena *arena, const Load *load, const LoadMeter *meter) {
    Catalog *catalog = ARENA_NEW(arena, Catalog, 1);
    Cataloguer maker = {arena, catalog, meter};
    uint32_t count = load->project.files.count;
    catalog->project = load->project;
    catalog->project.files.items = catalog->files =
        arena_copy(arena, load->project.files.items, count, sizeof(SourceFile));
    catalog->first_entries = ARENA_NEW(arena, uint32_t, (size_t)count + 1);
    EACH (const SourceFile, file, load->project.files) {
        add_file(&maker, file);
        catalog->first_entries[file->index + 1] = catalog->entries.count;
    }
    EACH (Diagnostic *const, finding, load->diagnostics->findings) {
        if (is_load_error(*finding))
            ARENA_PUSH(arena, catalog->broken_files, (*finding)->at.place.file);
    }
    if (load->diagnostics->tally.omitted && catalog->broken_files.count)
        ARENA_PUSH(arena, catalog->broken_files, NO_INDEX);
    EACH (const Enumeration, each, load->model->enumerations) add_enumeration(&maker, each);
    EACH (const Symbol, symbol, load->symbols) add_symbol(&maker, symbol);
    return catalog;
}
