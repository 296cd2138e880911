#include "document/project/sheet_paths.h"

#include "document/characters.h"
#include "document/project/project.h"

#define SEPARATORS "/\\"

bool deem_path_is_sheet(const char *path) {
    return deem_path_ends_in(path, ".csv") || deem_path_ends_in(path, ".tsv");
}

bool deem_may_name_sheets(FileBytes bytes) {
    /* UTF-16 has zero bytes. */
    return bytes.length && (strlen(bytes.data) < bytes.length || strstr(bytes.data, "tables"));
}

/* The bytes of `path` before its last name, which may follow either kind of separator. */
static size_t folder_length(const char *path, size_t length) {
    while (length && !is_one_of(path[length - 1], SEPARATORS)) length--;
    return length;
}

/* How much of a file's path leads to the project's folder. */
static size_t root_length(const char *root, const char *path) {
    size_t length = strlen(root);
    if (strncmp(path, root, length) != 0) return 0;
    return path[length] ? length + strspn(path + length, SEPARATORS) : folder_length(path, length);
}

const char *deem_path_inside(Arena *arena, const char *root, const char *path, const char *from) {
    if (is_one_of(*from, SEPARATORS) || strchr(from, ':')) return NULL;
    size_t floor = root_length(root, path);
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

static SheetUse use_of(Arena *arena, const char *root, const char *path, const Tree *from) {
    SheetUse use = {from, .file = NO_INDEX};
    if (!deem_path_is_sheet(from->text)) {
        use.problem = "its name does not end in .csv or .tsv";
        use.help = "save the spreadsheet as CSV, and name that file";
    } else if (has_hidden_name(from->text)) {
        use.problem = "names that start with a dot are no part of a project";
        use.help = "rename it, or its folder";
    } else {
        use.path = deem_path_inside(arena, root, path, from->text);
        use.problem = use.path ? NULL : "it lies outside the project's folder";
        use.help = "keep the sheet among the definitions, and write the way to it from this file";
    }
    return use;
}

void deem_find_sheet_uses(Arena *arena, const char *root, const char *path, const Tree *tree,
                          SheetUses *uses) {
    const TreeEntry *tables = deem_tree_find(tree, "tables");
    if (!tables || tables->value.kind != TREE_MAPPING) return;
    EACH (const TreeEntry, table, tables->value.mapping) {
        const TreeEntry *from = deem_tree_find(&table->value, "from");
        if (!from || from->value.kind != TREE_SCALAR) continue;
        SheetUse use = use_of(arena, root, path, &from->value);
        ARENA_PUSH(arena, *uses, use);
    }
}
