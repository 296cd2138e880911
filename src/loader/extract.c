/* Any word of a definition may be a name, so all that is called so is picked. That takes in more
 * than is needed, but no key and no form of expression can be forgotten. */
#include "loader/extract.h"

#include <stdlib.h>

#include "base/hash.h"
#include "document/characters.h"
#include "loader/core/fields.h"

/* An extract of up to this size is always worth its time. */
enum { SMALL_BYTES = 256 << 10 };

/* A longer agent or scenario may name most of the project. */
enum { BRIEF_BYTES = 2048 };

/* Where only the name and the parameters of a definition count, what it does is left out. That
 * keeps a chain of calls or spawns from bringing in the whole project. */
typedef enum Need { NEED_NOTHING, NEED_OUTLINE, NEED_ALL } Need;

typedef struct Wanted {
    uint32_t entry;
    Need need;
} Wanted;

typedef struct Picker {
    Arena *arena;
    const Catalog *catalog;
    const Project *project;
    Extract *extract;
    Map pick_index; /* from an entry */
    Map needs;      /* the same */
    Map words;      /* the names that the changed files define */
    ARRAY(Wanted) queue;
    bool has_tests;    /* a changed file has, and they may ask about all that an agent can do */
    SymbolKind reader; /* the kind of definition that is being followed */
    bool is_changed;   /* and whether it stands in a changed file, */
    bool is_brief;
    bool is_in_list; /* and the word is an item by itself, so no key of it is overridden */
} Picker;

static bool is_brief(const TreeEntry *written) {
    return written->value.span.end - written->value.span.start <= BRIEF_BYTES;
}

static Need need_of(const Picker *picker, const CatalogEntry *entry) {
    SymbolKind reader = picker->reader;
    bool is_scene = reader == SYMBOL_SCENARIO || reader == SYMBOL_TEST;
    bool is_only_named = reader == SYMBOL_AGENT ? picker->is_in_list
                                                : reader == SYMBOL_ACTION && !picker->is_changed;
    switch (entry->kind) {
    case SYMBOL_PROFILE: return NEED_NOTHING; /* see pick_profiles */
    case SYMBOL_AGENT:
        if (reader == SYMBOL_AGENT) return NEED_ALL;
        return picker->has_tests && picker->is_brief && is_brief(entry->written) ? NEED_ALL
                                                                                 : NEED_OUTLINE;
    case SYMBOL_ACTION:
    case SYMBOL_GOAL: return is_only_named && !picker->has_tests ? NEED_OUTLINE : NEED_ALL;
    case SYMBOL_SCENARIO:
    case SYMBOL_TEST: return is_scene || picker->is_changed ? NEED_ALL : NEED_NOTHING;
    default: return NEED_ALL;
    }
}

static void want(Picker *picker, uint32_t entry, Need need) {
    uint32_t known = map_get(&picker->needs, entry);
    if (!need || (known != NO_INDEX && known >= need) ||
        is_in_focus(picker->project, picker->catalog->entries.items[entry].file))
        return;
    deem_map_put(picker->arena, &picker->needs, entry, need);
    ARENA_PUSH(picker->arena, picker->queue, (Wanted){entry, need});
}

static void follow_word(Picker *picker, deem_name word) {
    const Catalog *catalog = picker->catalog;
    for (uint32_t at = map_get(&catalog->first_meaning, word); at != NO_INDEX;
         at = catalog->meanings.items[at].next) {
        uint32_t entry = catalog->meanings.items[at].entry;
        want(picker, entry, need_of(picker, &catalog->entries.items[entry]));
    }
}

static void follow_text(Picker *picker, const char *text) {
    for (const char *end = text; *end; text = end) {
        while (*text && !is_word_byte(*text)) text++;
        for (end = text; is_word_byte(*end);) end++;
        if (end > text && !is_ascii_digit(*text))
            follow_word(picker, name_of(text, (size_t)(end - text)));
    }
}

static void follow(Picker *picker, const Tree *tree) {
    if (tree->kind == TREE_SCALAR) follow_text(picker, tree->text);
    if (tree->kind == TREE_LIST) {
        EACH (const Tree, item, tree->list) {
            picker->is_in_list = true;
            follow(picker, item);
        }
    }
    if (tree->kind != TREE_MAPPING) return;
    EACH (const TreeEntry, entry, tree->mapping) {
        if (tree_is(&entry->key, "doc") && entry->value.kind == TREE_SCALAR) continue;
        picker->is_in_list = false;
        follow_text(picker, entry->key.text);
        follow(picker, &entry->value);
    }
}

static void follow_sheet(Picker *picker, const Tree *table) {
    const TreeEntry *from = deem_tree_find(table, "from");
    if (!from) return;
    EACH (const SheetUse, use, picker->project->sheets) {
        if (use->from != &from->value || use->file == NO_INDEX) continue;
        const SourceFile *sheet = &picker->project->files.items[use->file];
        picker->extract->bytes += sheet->length;
        if (sheet->root->kind != TREE_BROKEN) follow_text(picker, sheet->text);
    }
}

static bool is_of_signature(const TreeEntry *entry) {
    uint32_t key = deem_key_position(&deem_action_keys, entry->key.text);
    return key == OPTION_PARAMS || key == OPTION_TARGET || key == OPTION_ON_REQUEST ||
           key == ACTION_OFFERED_BY || key == ACTION_REQUEST || tree_is(&entry->key, "doc") ||
           tree_is(&entry->key, deem_goal_keys.keys[GOAL_CONDITIONS].name);
}

/* A copy without the entries of its mapping, but with room for them. */
static TreeEntry *emptied(Arena *arena, const TreeEntry *written, TreeEntry **room) {
    TreeEntry *copy = arena_copy(arena, written, 1, sizeof *written);
    copy->value.mapping.items = *room = ARENA_RAW(arena, TreeEntry, written->value.mapping.count);
    copy->value.mapping.count = 0;
    return copy;
}

static const TreeEntry *outline_of(Picker *picker, const CatalogEntry *entry) {
    if (entry->written->value.kind != TREE_MAPPING) return entry->written;
    TreeEntry *kept;
    TreeEntry *outline = emptied(picker->arena, entry->written, &kept);
    EACH (const TreeEntry, part, entry->written->value.mapping) {
        if (entry->kind != SYMBOL_AGENT ? is_of_signature(part) : tree_is(&part->key, "doc"))
            kept[outline->value.mapping.count++] = *part;
    }
    /* So that no test is blamed for what it seems to lack. */
    outline->value.incomplete |= entry->kind == SYMBOL_AGENT;
    return outline;
}

static void set_pick(Picker *picker, uint32_t index, const TreeEntry *written) {
    const CatalogEntry *entry = &picker->catalog->entries.items[index];
    Extract *extract = picker->extract;
    if (map_get(&picker->pick_index, index) == NO_INDEX) {
        deem_map_put(picker->arena, &picker->pick_index, index, extract->picks.count);
        ARENA_PUSH(picker->arena, extract->picks, (Pick){entry->file, index, entry->kind});
    }
    extract->picks.items[map_get(&picker->pick_index, index)].written = written;
    picker->reader = entry->kind;
    picker->is_changed = false;
    picker->is_brief = is_brief(written);
    follow(picker, &written->value);
}

static bool is_too_large(const Picker *picker) {
    return picker->extract->bytes > MAX(SMALL_BYTES, picker->catalog->bytes / 2);
}

static void pick_wanted(Picker *picker) {
    while (picker->queue.count && !is_too_large(picker)) {
        Wanted wanted = picker->queue.items[--picker->queue.count];
        if (wanted.need != map_get(&picker->needs, wanted.entry)) continue;
        const CatalogEntry *entry = &picker->catalog->entries.items[wanted.entry];
        Span span = wanted.need == NEED_ALL ? entry->written->value.span : entry->written->key.span;
        picker->extract->bytes += span.end - span.start;
        set_pick(picker, wanted.entry,
                 wanted.need == NEED_ALL ? entry->written : outline_of(picker, entry));
        if (entry->kind == SYMBOL_TABLE) follow_sheet(picker, &entry->written->value);
    }
}

static bool is_defined(const Picker *picker, const Tree *name) {
    const Catalog *catalog = picker->catalog;
    deem_name word = name_of(name->text, name->length);
    if (map_get(&picker->words, word) != NO_INDEX) return true;
    for (uint32_t at = map_get(&catalog->first_meaning, word); at != NO_INDEX;
         at = catalog->meanings.items[at].next) {
        uint32_t entry = catalog->meanings.items[at].entry;
        if (map_get(&picker->needs, entry) != NO_INDEX &&
            tree_is(&catalog->entries.items[entry].written->key, name->text))
            return true;
    }
    return false;
}

/* With only its changes to what is loaded. */
static const TreeEntry *narrowed_profile(Picker *picker, const TreeEntry *written) {
    if (written->value.kind != TREE_MAPPING) return written;
    TreeEntry *lists;
    TreeEntry *profile = emptied(picker->arena, written, &lists);
    EACH (const TreeEntry, list, written->value.mapping) {
        TreeEntry *narrowed = &lists[profile->value.mapping.count++];
        *narrowed = *list;
        if (list->value.kind != TREE_MAPPING) continue;
        ARRAY(TreeEntry) kept = {0};
        EACH (const TreeEntry, change, list->value.mapping) {
            if (is_defined(picker, &change->key)) ARENA_PUSH(picker->arena, kept, *change);
        }
        narrowed->value.mapping.items = kept.items;
        narrowed->value.mapping.count = kept.count;
    }
    return profile;
}

/* No definition names the profiles that change it. What they change it to may need more. */
static void pick_profiles(Picker *picker) {
    do {
        pick_wanted(picker);
        EACH (const uint32_t, index, picker->catalog->profiles) {
            const CatalogEntry *entry = &picker->catalog->entries.items[*index];
            if (!is_in_focus(picker->project, entry->file))
                set_pick(picker, *index, narrowed_profile(picker, entry->written));
        }
    } while (picker->queue.count && !is_too_large(picker));
}

static void follow_definition(Picker *picker, const TreeEntry *written) {
    deem_name name = name_of(written->key.text, written->key.length);
    deem_map_put(picker->arena, &picker->words, name, 0);
    picker->is_brief = is_brief(written);
    picker->is_in_list = false;
    follow_word(picker, name);
    follow(picker, &written->value);
    if (picker->reader == SYMBOL_TABLE) follow_sheet(picker, &written->value);
    /* These are compiled where they are used. */
    if (picker->reader != SYMBOL_CONSIDERATION && picker->reader != SYMBOL_EXPRESSION) return;
    const CatalogEntry *before = deem_catalog_find(picker->catalog, picker->reader, name);
    for (uint32_t i = 0; before && i < before->user_count; i++) {
        if (picker->catalog->entries.items[before->users[i]].kind != SYMBOL_PROFILE)
            want(picker, before->users[i], NEED_ALL);
    }
}

static void follow_file(Picker *picker, const SourceFile *file) {
    Extract *extract = picker->extract;
    ARENA_PUSH(picker->arena, extract->picks, (Pick){file->index});
    extract->bytes += file->length;
    if (file->root->kind != TREE_MAPPING) return;
    picker->is_changed = true;
    EACH (const TreeEntry, section, file->root->mapping) {
        uint32_t kind = deem_key_position(&deem_file_keys, section->key.text);
        if (kind == FILE_LINT) ARENA_PUSH(picker->arena, extract->lint_files, file->index);
        if (kind >= SECTION_COUNT || section->value.kind != TREE_MAPPING) continue;
        picker->reader = (SymbolKind)kind;
        EACH (const TreeEntry, entry, section->value.mapping) follow_definition(picker, entry);
    }
}

/* False if a changed file names a sheet that the project has not read. */
static bool find_sheets(Arena *arena, const Changes *changes, Project *project) {
    const SheetUses *loaded = &changes->catalog->project.sheets;
    SheetUses uses = {0};
    EACH (const ChangedFile, changed, changes->files) {
        const SourceFile *file = &project->files.items[changed->index];
        deem_find_sheet_uses(arena, changes->root, file->path, file->root, &uses);
    }
    if (!uses.count) return true;
    EACH (SheetUse, use, uses) {
        const SheetUse *same = use->path ? NULL : use;
        EACH (const SheetUse, old, *loaded) {
            if (!same && old->path && !strcmp(old->path, use->path)) same = old;
        }
        if (!same) return false;
        *use = (SheetUse){use->from, use->path, same->file, same->problem, same->help};
    }
    EACH (const SheetUse, old, *loaded) ARENA_PUSH(arena, uses, *old);
    project->sheets = uses;
    return true;
}

static bool parse_changes(Load *load, const Changes *changes) {
    Catalog *catalog = changes->catalog;
    Project *project = &load->project;
    uint32_t *focus = ARENA_RAW(&load->arena, uint32_t, changes->files.count);
    *project = catalog->project;
    project->focus.items = focus;
    project->incomplete = false;
    EACH (const ChangedFile, changed, changes->files) {
        SourceFile *file = &catalog->files[changed->index];
        if (changed->bytes.length > MAX(SMALL_BYTES, catalog->bytes / 2) ||
            !deem_file_reread(&load->arena, changed->bytes, load->diagnostics, file))
            return false;
        focus[project->focus.count++] = changed->index;
        project->incomplete |= file->hides;
    }
    EACH (const uint32_t, file, catalog->hiding_files)
        project->incomplete |= !is_in_focus(project, *file);
    /* What was reported there is not again, and leaves a model unfit to be finished or analysed. */
    load->diagnostics->tally.reported[DEEM_SEVERITY_ERROR] += is_broken_elsewhere(catalog, project);
    return find_sheets(&load->arena, changes, project);
}

static int compare_picks(const void *left, const void *right) {
    const Pick *a = left;
    const Pick *b = right;
    if (a->file != b->file) return a->file < b->file ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static int compare_indexes(const void *left, const void *right) {
    const uint32_t *a = left;
    const uint32_t *b = right;
    return (*a > *b) - (*a < *b);
}

bool deem_extract_make(Load *load, const Changes *changes, Extract *extract) {
    if (!parse_changes(load, changes)) return false;
    const Project *project = &load->project;
    *extract = (Extract){changes->catalog};
    Picker picker = {&load->arena, changes->catalog, project, extract};
    for (uint32_t i = 0; i < project->focus.count; i++) {
        picker.has_tests |= deem_tree_find(project_checked(project, i)->root,
                                           deem_file_keys.keys[SYMBOL_TEST].name) != NULL;
    }
    for (uint32_t i = 0; i < project->focus.count; i++)
        follow_file(&picker, project_checked(project, i));
    pick_profiles(&picker);
    qsort(extract->picks.items, extract->picks.count, sizeof(Pick), compare_picks);
    EACH (const uint32_t, file, changes->catalog->lint_files) {
        if (!is_in_focus(project, *file)) ARENA_PUSH(&load->arena, extract->lint_files, *file);
    }
    if (extract->lint_files.count)
        qsort(extract->lint_files.items, extract->lint_files.count, sizeof(uint32_t),
              compare_indexes);
    return !is_too_large(&picker);
}
