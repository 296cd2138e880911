/* Packing a project that loads, with or without what only its designers need. */
#include <deem/pack.h>

#include "base/attempt.h"
#include "base/hash.h"
#include "document/packed/pack.h"
#include "loader/core/fields.h"
#include "loader/load.h"

typedef struct Packing {
    Load *load;
    bool strips;
    const char **names;
    Map doc_names;   /* the places where `doc` is a name, and no note */
    Map sheet_files; /* by the address of the value that names each */
    Map idle_tests;  /* by their addresses */
    FileBytes bytes;
} Packing;

static uint64_t key_of_place(Place place) {
    return hash_add(hash_add(place.file, place.line), place.column);
}

static bool is_note(const Packing *packing, const TreeEntry *entry) {
    if (!tree_is(&entry->key, "doc") || entry->value.kind != TREE_SCALAR) return false;
    /* A name's place lies inside the quotes of its key. */
    Place inner = project_inner_place(&packing->load->project, &entry->key, 0, entry->key.length);
    return map_get(&packing->doc_names, key_of_place(inner)) == NO_INDEX;
}

/* Even in a test, `since` gives an action a clock, which is part of every world and of its hash. */
static bool asks_since(const Tree *tree) {
    if (tree->kind == TREE_SCALAR) {
        const char *word = strstr(tree->text, "since");
        return word && strchr(word, '(');
    }
    for (uint32_t i = 0; i < tree_part_count(tree); i++) {
        if (asks_since(tree_part(tree, i))) return true;
    }
    return false;
}

static void find_idle_tests(Packing *packing, const SourceFile *file) {
    const TreeEntry *tests = deem_tree_find(file->root, deem_file_keys.keys[SYMBOL_TEST].name);
    if (!tests || tests->value.kind != TREE_MAPPING) return;
    EACH (const TreeEntry, test, tests->value.mapping) {
        if (!asks_since(&test->value))
            deem_map_put(&packing->load->arena, &packing->idle_tests, (uintptr_t)test, 0);
    }
}

/* Exporters write the paths of their own files into comments and `mtllib`. */
static void strip_mesh(Arena *arena, SourceFile *mesh) {
    Writer kept = deem_growing_writer(arena);
    for (const char *line = mesh->text; *line;) {
        const size_t length = strcspn(line, "\n");
        const char *word = line + strspn(line, " \t");
        if (*word != '#' && strncmp(word, "mtllib", strlen("mtllib")) != 0)
            deem_write_bytes(&kept, line, length);
        if (line[length]) deem_write(&kept, "\n");
        line += length + (line[length] != '\0');
    }
    mesh->saved = kept.buffer;
    mesh->saved_length = kept.length;
}

static PackEdit strip_entry(void *user, const TreeEntry *entry, uint32_t depth) {
    const Packing *packing = user;
    if (depth == 1) {
        const uint32_t key = deem_key_position(&deem_file_keys, entry->key.text);
        if (key == SYMBOL_TEST) return (PackEdit){!asks_since(&entry->value)};
        return (PackEdit){key == FILE_LINT || key == FILE_SCHEMA};
    }
    if (is_for_linter(entry) || map_get(&packing->idle_tests, (uintptr_t)entry) != NO_INDEX)
        return (PackEdit){.is_left_out = true};
    const uint32_t sheet = map_get(&packing->sheet_files, (uintptr_t)&entry->value);
    if (sheet != NO_INDEX) return (PackEdit){.text = packing->names[sheet]};
    return (PackEdit){.text = is_note(packing, entry) ? "" : NULL};
}

static const char *packed_name(const Packing *packing, const SourceFile *file) {
    Arena *arena = &packing->load->arena;
    const Project *project = &packing->load->project;
    if (packing->strips) {
        /* Of one width, so that they sort as the files did. A sheet is read by its ending. */
        return deem_arena_format(arena, "%04u%s", (unsigned)file->index,
                                 file->is_sheet ? strrchr(file->path, '.') : "");
    }
    /* The first file tells the folder also where the project is that one file. */
    const size_t skipped =
        *project->root ? deem_root_length(project->root, project->files.items->path) : 0;
    char *name = deem_arena_format(arena, "%s", file->path + skipped);
    for (char *at = name; (at = strchr(at, '\\'));) *at = '/';
    /* Sources in memory may lie above their folder, and no path in a packed file may. */
    for (char *at = name; (at = strstr(at, "../")); at++) {
        if (at == name || at[-1] == '/') at[0] = at[1] = '_';
    }
    return name;
}

static void pack_loaded(void *context) {
    Packing *packing = context;
    Arena *arena = &packing->load->arena;
    const Project *project = &packing->load->project;
    packing->names = ARENA_NEW(arena, const char *, project->files.count);
    SourceFile *files =
        arena_copy(arena, project->files.items, project->files.count, sizeof *files);
    EACH (const SourceFile, file, project->files) {
        packing->names[file->index] = packed_name(packing, file);
        if (!packing->strips) continue;
        find_idle_tests(packing, file);
        if (file->is_sheet && deem_path_is_mesh(file->path)) strip_mesh(arena, &files[file->index]);
    }
    EACH (const Symbol, symbol, packing->load->symbols) {
        if (!strcmp(symbol->text, "doc"))
            deem_map_put(arena, &packing->doc_names, key_of_place(symbol->place), 0);
    }
    EACH (const SheetUse, use, project->sheets)
        deem_map_put(arena, &packing->sheet_files, (uintptr_t)use->from, use->file);
    const PackOrder order = {{files, project->files.count},
                             packing->names,
                             packing->strips,
                             project->stripped_bytes,
                             packing->strips ? strip_entry : NULL,
                             packing};
    packing->bytes = deem_pack_files(arena, &order);
}

/* A file that would not load is never written: it may be too large, or need what was stripped. */
static deem_status check_packed(const deem_registry *registry, uint32_t flags, FileBytes bytes,
                                deem_diagnostics **findings) {
    const deem_source source = {"packed", bytes.data, bytes.length};
    const deem_load_desc desc = {sizeof desc, flags, .sources = &source, .source_count = 1};
    deem_model *model;
    deem_diagnostics *own;
    const deem_status status = deem_model_load(registry, &desc, &model, &own);
    deem_model_release(model);
    deem_diagnostics_destroy(status == DEEM_OK ? own : *findings);
    if (status != DEEM_OK) *findings = own;
    return status;
}

deem_status deem_load_pack(Load *load, const deem_registry *registry, uint32_t load_flags,
                           uint32_t flags, FileBytes *bytes) {
    Packing packing = {load, (flags & DEEM_PACK_STRIP) || load->project.is_stripped};
    jmp_buf escape = {0};
    load->arena.escape = &escape;
    const bool had_memory = deem_attempt(&load->arena, pack_loaded, &packing);
    load->arena.escape = NULL;
    *bytes = packing.bytes;
    return had_memory ? check_packed(registry, load_flags, packing.bytes, &load->diagnostics)
                      : DEEM_ERROR_MEMORY;
}

deem_status deem_project_pack(const deem_registry *registry, const deem_load_desc *desc,
                              uint32_t flags, deem_write_fn *write, void *user,
                              deem_diagnostics **diagnostics) {
    if (diagnostics) *diagnostics = NULL;
    if (!write) return DEEM_ERROR_ARGUMENT;
    Load load;
    FileBytes bytes;
    deem_status status = deem_load_open(registry, desc, &load);
    if (status == DEEM_OK) status = deem_load_pack(&load, registry, desc->flags, flags, &bytes);
    if (status == DEEM_OK) status = write(user, bytes.data, bytes.length);
    if (diagnostics) {
        *diagnostics = load.diagnostics;
        load.diagnostics = NULL;
    }
    deem_load_close(&load);
    return status;
}
