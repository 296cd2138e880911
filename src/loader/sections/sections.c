/* Merges the sections of all files, and orders the definitions that need each other. */
#include "loader/sections/definitions.h"

static void add_definition(Loader *loader, SymbolKind kind, Label label, const Tree *value) {
    Section *section = &loader->sections[kind];
    deem_map_put(loader->arena, &section->by_name, label.name, section->definitions.count);
    ARENA_PUSH(loader->arena, section->definitions, (Definition){label, value});
}

static const char *keep(Loader *loader, const char *text) {
    return deem_arena_text(loader->kept, text, strlen(text));
}

/* What is built in or registered, unless a file has declared it. */
static void add_given(Loader *loader, SymbolKind kind, const char *text, const char *doc) {
    deem_name name = deem_name_of(text);
    uint32_t index = map_get(&loader->sections[kind].by_name, name);
    if (index == NO_INDEX) {
        add_definition(loader, kind, (Label){keep(loader, text), name, keep(loader, doc)}, NULL);
    } else if (!*definition_at(loader, kind, index)->label.doc) {
        definition_at(loader, kind, index)->label.doc = keep(loader, doc);
    }
}

static void define(Loader *loader, SymbolKind kind, const TreeEntry *entry) {
    Name name = name_in(&entry->key);
    loader->meter->place = entry->key.place;
    uint32_t earlier = deem_lookup(loader, kind, name);
    if (earlier != NO_INDEX && definition_at(loader, kind, earlier)->value) {
        deem_report_twice(loader, name, definition_at(loader, kind, earlier)->label.place);
        return;
    }
    bool is_value = kind == SYMBOL_CONSTANT || kind == SYMBOL_VARIABLE || kind == SYMBOL_ENTITY ||
                    kind == SYMBOL_TABLE || kind == SYMBOL_EXPRESSION;
    if (is_value && !deem_check_name_is_free(loader, name) && earlier != NO_INDEX) return;
    /* A value called `self` or `none` would spoil every use of that word. */
    if (kind != SYMBOL_TEST && !deem_check_name(loader, kind, name) && is_value) return;
    Label label = deem_label(loader, name);
    const TreeEntry *doc = deem_tree_find(&entry->value, "doc");
    if (doc) label.doc = deem_keep_text(loader, &doc->value);
    add_definition(loader, kind, label, &entry->value);
    deem_note(loader, kind, ROLE_DEFINITION, 0, name);
}

/* A section's name that is indented reads as a definition in the section before. That has no
 * value, with the definitions as its siblings, or has a mapping that no such definition could. */
static bool is_stray_section(SymbolKind kind, const TreeEntry *entry, bool has_next) {
    const Tree *value = &entry->value;

    uint32_t section = deem_key_position(&deem_file_keys, entry->key.text);
    /* Projects had definitions of these names before there were such sections. */
    if (section >= SECTION_COUNT || section == SYMBOL_TABLE || section == SYMBOL_EXPRESSION ||
        section == SYMBOL_LEVEL)
        return false;
    if (tree_is_missing(value)) return has_next;
    if (value->kind != TREE_MAPPING || !value->mapping.count) return false;
    const KeyTable *table = deem_file_keys.keys[kind].table;
    EACH (const TreeEntry, inner, value->mapping) {
        if (table && deem_key_position(table, inner->key.text) != NO_INDEX) return false;
        if (kind == SYMBOL_STATE && inner->value.kind != TREE_MAPPING) return false;
    }
    return true;
}

static void report_stray_section(Loader *loader, SymbolKind kind, const TreeEntry *entry) {
    Diagnostic *found =
        REPORT(loader, RULE_UNKNOWN_KEY, entry->key.place, "the section `%s` stands inside `%s`",
               entry->key.text, deem_file_keys.keys[kind].name);
    HELP(loader, found, "start it at the left margin, with its definitions indented below it");
    deem_hide_keys(loader, &entry->value);
}

/* A key that is indented too little reads as a definition, with a value that none could have. */
static bool is_stray_key(const KeyTable *table, const TreeEntry *entry) {
    uint32_t index = table ? deem_key_position(table, entry->key.text) : NO_INDEX;
    if (index == NO_INDEX || !is_readable(&entry->value) || deem_tree_is_null(&entry->value))
        return false;
    for (uint32_t i = 0; i < table->count; i++) {
        if (table->keys[i].flags & KEY_SHORT) return false;
    }
    if (entry->value.kind != TREE_MAPPING) return true;
    const KeyTable *inner = table->keys[index].table;
    const char *first = entry->value.mapping.count ? entry->value.mapping.items->key.text : NULL;
    return inner && first && deem_key_position(table, first) == NO_INDEX &&
           deem_key_position(inner, first) != NO_INDEX;
}

/* The definition before has lost the key, and maybe more that need no message of their own. */
static void report_stray_key(Loader *loader, SymbolKind kind, const TreeEntry *entry) {
    Definition *owner = definition_at(loader, kind, definition_count(loader, kind) - 1);
    if (is_broken(owner->value) || owner->value->incomplete) return;
    Tree *value = arena_copy(loader->arena, owner->value, 1, sizeof *value);
    if (value->kind != TREE_MAPPING) *value = (Tree){.place = value->place, .text = ""};
    value->incomplete = true;
    owner->value = value;
    Diagnostic *found = REPORT(loader, RULE_UNKNOWN_KEY, entry->key.place,
                               "`%s` stands beside the %s that it should be inside",
                               entry->key.text, deem_symbol_noun(kind));
    HELP(loader, found, "indent it further than `%s`", owner->label.text);
}

static void collect_section(Loader *loader, SymbolKind kind, const Tree *tree) {
    if (deem_tree_is_null(tree)) return;
    loader->sections[kind].is_incomplete |= tree->kind != TREE_MAPPING;
    Entries entries = deem_entries(loader, tree, "names, each with a colon and its definition");
    Section *section = &loader->sections[kind];
    ARENA_RESERVE(loader->arena, section->definitions, section->definitions.count + entries.count);
    uint32_t earlier = section->definitions.count;
    bool has_ended = false;
    EACH (const TreeEntry, entry, entries) {
        if (is_for_linter(entry)) continue;
        if (has_ended) {
            deem_hide_name(loader, name_in(&entry->key));
        } else if (is_stray_section(kind, entry, entry + 1 < entries.items + entries.count)) {
            report_stray_section(loader, kind, entry);
            has_ended = tree_is_missing(&entry->value);
        } else if (section->definitions.count > earlier &&
                   is_stray_key(deem_file_keys.keys[kind].table, entry)) {
            report_stray_key(loader, kind, entry);
        } else {
            define(loader, kind, entry);
        }
    }
}

static void doubt_all_sections(Loader *loader) {
    for (SymbolKind kind = 0; kind < SECTION_COUNT; kind++) {
        loader->sections[kind].is_incomplete = true;
    }
}

static void check_version(Loader *loader, const Tree *tree) {
    double version;
    if (!deem_expect_scalar(loader, tree, "the version of the format")) return;
    if (deem_text_is_number(tree->text, tree->length, &version)) {
        deem_check_bounds(loader, &deem_file_keys.keys[FILE_VERSION], version, tree->place);
    } else {
        deem_report_shape(loader, tree, "`1`");
    }
}

/* After a section with nothing in it, an unknown key is most likely one of its definitions. */
static bool is_stray_definition(const TreeEntry *entry) {
    Nearest nearest = deem_nearest_start(entry->key.text, entry->key.length);
    for (uint32_t i = 0; i < deem_file_keys.count; i++)
        deem_nearest_offer(&nearest, deem_file_keys.keys[i].name);
    return !nearest.best && !is_for_linter(entry);
}

/* Returns the last of the entries after `section` that belong in it. */
static const TreeEntry *pass_stray_definitions(Loader *loader, const TreeEntry *section,
                                               const TreeEntry *end) {
    const TreeEntry *last = section;
    while (last + 1 < end && is_stray_definition(last + 1))
        deem_hide_name(loader, name_in(&(++last)->key));
    if (last == section) return last;
    Diagnostic *found =
        REPORT(loader, RULE_UNKNOWN_KEY, section[1].key.place,
               "`%s` stands beside the section that it should be inside", section[1].key.text);
    HELP(loader, found, "indent the definitions further than `%s`", section->key.text);
    return last;
}

static void collect_file(Loader *loader, const Tree *root) {
    Entries entries = deem_entries(loader, root, "sections such as `actions:`");
    EACH (const TreeEntry, entry, entries) {
        if (is_for_linter(entry)) continue;
        bool is_known;
        uint32_t index = deem_key_find(loader, &(Fields){&deem_file_keys}, entry, &is_known);
        if (index < SECTION_COUNT && is_known && tree_is_missing(&entry->value)) {
            entry = pass_stray_definitions(loader, entry, entries.items + entries.count);
        } else if (index < SECTION_COUNT && is_known) {
            collect_section(loader, (SymbolKind)index, &entry->value);
        } else if (!is_known) {
            deem_hide_keys(loader, &entry->value);
        } else if (index == FILE_VERSION) {
            check_version(loader, &entry->value);
        }
    }
}

/* So that no section leaves outgrown copies behind. */
static void reserve_sections(Loader *loader) {
    enum { GIVEN = 5 };
    uint32_t counts[SECTION_COUNT] = {0};
    EACH (const SourceFile, file, loader->project->files) {
        if (file->root->kind != TREE_MAPPING) continue;
        EACH (const TreeEntry, entry, file->root->mapping) {
            uint32_t kind = deem_key_position(&deem_file_keys, entry->key.text);
            if (kind < SECTION_COUNT && entry->value.kind == TREE_MAPPING)
                counts[kind] += entry->value.mapping.count;
        }
    }
    for (SymbolKind kind = 0; kind < SECTION_COUNT; kind++) {
        Section *section = &loader->sections[kind];
        if (!counts[kind]) continue;
        ARENA_RESERVE(loader->arena, section->definitions, counts[kind] + GIVEN);
        deem_map_expect(loader->arena, &section->by_name, counts[kind] + GIVEN);
    }
}

static void collect_files(Loader *loader) {
    if (!loader->extract) {
        reserve_sections(loader);
        EACH (const SourceFile, file, loader->project->files) collect_file(loader, file->root);
        return;
    }
    EACH (const Pick, pick, loader->extract->picks) {
        if (pick->written) {
            define(loader, pick->kind, pick->written);
        } else {
            collect_file(loader, loader->project->files.items[pick->file].root);
        }
    }
}

static uint32_t add_profile_variable(Loader *loader, const char *text, const char *doc) {
    static const SymbolKind kinds[] = {SYMBOL_CONSTANT, SYMBOL_VARIABLE, SYMBOL_ENTITY,
                                       SYMBOL_TABLE, SYMBOL_EXPRESSION};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint32_t taken = map_get(&loader->sections[kinds[i]].by_name, deem_name_of(text));
        if (taken == NO_INDEX) continue;
        Diagnostic *found =
            REPORT(loader, RULE_DUPLICATE_KEY, definition_at(loader, kinds[i], taken)->label.place,
                   "`%s` is a built-in variable in a project that has `profiles`", text);
        HELP(loader, found, "choose another name");
        return NO_INDEX;
    }
    add_given(loader, SYMBOL_VARIABLE, text, doc);
    return definition_count(loader, SYMBOL_VARIABLE) - 1;
}

static void add_profile_variables(Loader *loader) {
    loader->model->own_profile =
        add_profile_variable(loader, "profile", "Its own profile, which goes before the world's.");
    loader->model->world_profile =
        add_profile_variable(loader, "world_profile", "The profile of the whole world.");
}

void deem_collect_sections(Loader *loader) {
    if (loader->project->incomplete) doubt_all_sections(loader);
    add_given(loader, SYMBOL_VARIABLE, "position",
              loader->model->is_z_up ? "Where it is; z is up." : "Where it is; y is up.");
    add_given(loader, SYMBOL_VARIABLE, "forward", "The way that it faces.");
    add_given(loader, SYMBOL_VARIABLE, "parent", "The entity that carries it along.");
    collect_files(loader);

    if (definition_count(loader, SYMBOL_PROFILE)) add_profile_variables(loader);

    EACH (const Definition, entity, loader->sections[SYMBOL_ENTITY].definitions) {
        deem_map_put(loader->arena, &loader->entity_name_index, entity->label.name,
                     loader->entity_names.count);
        ARENA_PUSH(loader->arena, loader->entity_names, entity->label);
    }
    if (!loader->registry) return;
    EACH (const deem_method_desc, method, loader->registry->methods) {
        add_given(loader, SYMBOL_METHOD, method->name, method->doc);
    }
    EACH (const deem_handler_desc, handler, loader->registry->handlers) {
        add_given(loader, SYMBOL_HANDLER, handler->name, handler->doc);
    }
}
