#include "document/project/sheet_paths.h"

#include "document/characters.h"
#include "document/project/project.h"

#define SEPARATORS "/\\"

bool deem_path_is_sheet(const char *path) {
    return deem_path_ends_in(path, ".csv") || deem_path_ends_in(path, ".tsv");
}

bool deem_path_is_mesh(const char *path) {
    return deem_path_ends_in(path, ".obj");
}

bool deem_path_is_data(const char *path) {
    return deem_path_is_sheet(path) || deem_path_is_mesh(path);
}

bool deem_may_name_sheets(FileBytes bytes) {
    /* UTF-16 has zero bytes. */
    return bytes.length && (strlen(bytes.data) < bytes.length || strstr(bytes.data, "tables") ||
                            strstr(bytes.data, "levels"));
}

/* The bytes of `path` before its last name, which may follow either kind of separator. */
static size_t folder_length(const char *path, size_t length) {
    while (length && !is_one_of(path[length - 1], SEPARATORS)) length--;
    return length;
}

size_t deem_root_length(const char *root, const char *path) {
    size_t length = strlen(root);
    if (strncmp(path, root, length) != 0) return 0;
    return path[length] ? length + strspn(path + length, SEPARATORS) : folder_length(path, length);
}

const char *deem_path_inside(Arena *arena, const char *root, const char *path, const char *from) {
    if (is_one_of(*from, SEPARATORS) || strchr(from, ':')) return NULL;
    size_t floor = deem_root_length(root, path);
    size_t length = folder_length(path, strlen(path));
    char *resolved = ARENA_NEW(arena, char, length + strlen(from) + 2);
    memcpy(resolved, path, length);
    for (size_t size; *from; from += size + strspn(from + size, SEPARATORS)) {
        size = strcspn(from, SEPARATORS);
        if (spells(from, size, "..")) {
            if (length <= floor) return NULL;
            length = folder_length(resolved, length - 1);
            if (resolved[length] == '.') return NULL;
        } else if (!spells(from, size, ".")) {
            memcpy(resolved + length, from, size);
            length += size;
            resolved[length++] = '/';
        }
    }
    resolved[length ? length - 1 : 0] = '\0';
    return resolved;
}

static bool has_hidden_name(const char *from) {
    for (size_t size; *from; from += size + strspn(from + size, SEPARATORS)) {
        size = strcspn(from, SEPARATORS);
        if (*from == '.' && !spells(from, size, ".") && !spells(from, size, "..")) return true;
    }
    return false;
}

/* A key that names a file. */
typedef struct Naming {
    const char *section, *key;
    bool (*fits)(const char *path);
    const char *misfit, *misfit_help, *outside_help;
} Naming;

static const Naming namings[] = {
    {"tables", "from", deem_path_is_sheet, "its name does not end in .csv or .tsv",
     "save the spreadsheet as CSV, and name that file",
     "keep the sheet among the definitions, and write the way to it from this file"},
    {"levels", "mesh", deem_path_is_mesh, "its name does not end in .obj",
     "export the mesh as Wavefront OBJ, and name that file",
     "keep the mesh among the definitions, and write the way to it from this file"},
};

static SheetUse use_of(Arena *arena, const char *root, const char *path, const Tree *from,
                       const Naming *naming) {
    SheetUse use = {from, .file = NO_INDEX};
    if (!naming->fits(from->text)) {
        use.problem = naming->misfit;
        use.help = naming->misfit_help;
    } else if (has_hidden_name(from->text)) {
        use.problem = "names that start with a dot are no part of a project";
        use.help = "rename it, or its folder";
    } else {
        use.path = deem_path_inside(arena, root, path, from->text);
        use.problem = use.path ? NULL : "it lies outside the project's folder";
        use.help = naming->outside_help;
    }
    return use;
}

void deem_find_sheet_uses(Arena *arena, const char *root, const char *path, const Tree *tree,
                          SheetUses *uses) {
    for (const Naming *naming = namings; naming < namings + COUNT_OF(namings); naming++) {
        const TreeEntry *section = deem_tree_find(tree, naming->section);
        if (!section || section->value.kind != TREE_MAPPING) continue;
        EACH (const TreeEntry, definition, section->value.mapping) {
            const TreeEntry *from = deem_tree_find(&definition->value, naming->key);
            if (!from || from->value.kind != TREE_SCALAR) continue;
            SheetUse use = use_of(arena, root, path, &from->value, naming);
            ARENA_PUSH(arena, *uses, use);
        }
    }
}
