/* A rewrite works out the tree that is wanted, edits the text towards it, and reads the result
 * back. Only a text that gives that very tree is handed out. */
#include <stdlib.h>

#include "base/attempt.h"
#include "document/rewrite/rewriter.h"

/* A short form is spelled out in one round, keys are added in the next and removed in a third, so
 * that no two edits meet. What is nested may take its turn after that. */
enum { MOST_ROUNDS = 6 };

typedef struct Parse {
    Arena *arena;
    deem_source source;
    deem_diagnostics *diagnostics;
    const SourceFile *file; /* null if it has an error */
    const char *error;
    Rule rule;
} Parse;

static void read_source(void *context) {
    Parse *parse = context;
    deem_load_desc desc = {.size = sizeof desc, .sources = &parse->source, .source_count = 1};
    Project project;
    deem_status status = deem_project_read(parse->arena, &desc, parse->diagnostics, &project);
    EACH (Diagnostic *const, finding, parse->diagnostics->findings) {
        if ((*finding)->severity != DEEM_SEVERITY_ERROR) continue;
        parse->rule = (*finding)->rule;
        parse->error = deem_arena_format(parse->arena, "line %u: %s",
                                         (unsigned)(*finding)->at.place.line, (*finding)->message);
        return;
    }
    parse->error = deem_status_text(status);
    if (status == DEEM_OK) parse->file = project.files.items;
}

static Parse parse_bytes(Arena *arena, const char *name, FileBytes bytes) {
    Parse parse = {arena, {name, bytes.data, bytes.length}};
    parse.diagnostics = deem_diagnostics_create(&arena->allocator, arena->escape);
    bool had_memory = parse.diagnostics && deem_attempt(arena, read_source, &parse);
    deem_diagnostics_destroy(parse.diagnostics);
    if (!had_memory) deem_arena_fail(arena);
    return parse;
}

const Tree *deem_parse_value(Arena *arena, const char *json) {
    char *text = deem_arena_format(arena, "[%s]", json);
    const SourceFile *file = parse_bytes(arena, "value.json", (FileBytes){text, strlen(text)}).file;
    bool is_one = file && file->root->kind == TREE_LIST && file->root->list.count == 1;
    return is_one ? file->root->list.items : NULL;
}

const Tree *deem_parse_file(Arena *arena, const char *name, FileBytes bytes) {
    const SourceFile *file = parse_bytes(arena, name, bytes).file;
    return file ? file->root : NULL;
}

/* Those that begin at one place keep their order, which `file` holds: it has no other use here. */
static int compare_edits(const void *left, const void *right) {
    const Edit *a = left;
    const Edit *b = right;
    if (a->span.start != b->span.start) return a->span.start < b->span.start ? -1 : 1;
    return (a->file > b->file) - (a->file < b->file);
}

static FileBytes edited_bytes(Rewriter *rewriter) {
    Edits edits = rewriter->edits;
    for (uint32_t i = 0; i < edits.count; i++) edits.items[i].file = i;
    if (edits.count) qsort(edits.items, edits.count, sizeof(Edit), compare_edits);
    return deem_source_splice(rewriter->arena, rewriter->file, edits);
}

/* Whether it is as wanted, but for what aliases and merge keys bring in. */
static bool is_same_but_aliases(const Tree *got, const Tree *wanted) {
    if (got->aliased || deem_same_tree(got, wanted)) return true;
    if (got->kind != wanted->kind || got->kind == TREE_SCALAR) return false;
    if (got->kind == TREE_LIST) {
        bool is_same = got->list.count == wanted->list.count;
        for (uint32_t i = 0; is_same && i < got->list.count; i++) {
            is_same = is_same_but_aliases(tree_part(got, i), tree_part(wanted, i));
        }
        return is_same;
    }
    EACH (const TreeEntry, entry, got->mapping) {
        const TreeEntry *other = deem_tree_find(wanted, entry->key.text);
        if (other ? !is_same_but_aliases(&entry->value, &other->value) : !entry->key.aliased) {
            return false;
        }
    }
    EACH (const TreeEntry, entry, wanted->mapping) {
        if (!entry->key.aliased && !deem_tree_find(got, entry->key.text)) return false;
    }
    return true;
}

static const char *const is_shared =
    "it has an anchor that an alias uses, so the change would reach other definitions too; give it "
    "a name to share it, or write it out where it is used";

static const char *approach(Rewriter rewriter, const Rewrite *rewrite, const Tree *value,
                            FileBytes *after) {
    const Tree *const goal = deem_wanted_tree(&rewriter, rewrite, value);
    const Tree *wanted = goal;
    if (!goal) return rewriter.refusal;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        rewriter.edits = (Edits){0};
        deem_find_edits(&rewriter, wanted);
        if (rewriter.refusal) return rewriter.refusal;
        *after = edited_bytes(&rewriter);
        Parse result = parse_bytes(rewriter.arena, rewriter.file->path, *after);
        if (!result.file && result.rule == RULE_UNKNOWN_NAME) return is_shared;
        if (!result.file) {
            return deem_arena_format(rewriter.arena, "the file would get an error, in %s",
                                     result.error);
        }
        const Tree *got = result.file->root;
        rewriter.file = result.file;
        rewriter.text = result.file->text;
        /* Aliases are to follow their anchor, so the next round leaves them as they have become. */
        if (rewrite->reaches_aliases) wanted = deem_wanted_tree(&rewriter, rewrite, value);
        if (!wanted) break;
        if (deem_same_tree(got, wanted) && is_same_but_aliases(got, goal)) return NULL;
        if (!rewriter.is_unfinished) {
            if (is_same_but_aliases(got, goal)) return is_shared;
            break;
        }
        rewriter.is_unfinished = false;
    }
    return "the file's layout or encoding does not allow this change without others; make it in an "
           "editor";
}

const char *deem_rewrite(Arena *arena, const char *name, FileBytes before, const Rewrite *rewrite,
                         FileBytes *after) {
    *after = (FileBytes){0};
    if (!rewrite->path.count || rewrite->path.count > NESTING_LIMIT) {
        return "the path leads to no value";
    }
    const Tree *value = deem_parse_value(arena, rewrite->json);
    if (!value) return "the new value is not one value in JSON";
    Parse old = parse_bytes(arena, name, before);
    if (!old.file) return deem_arena_format(arena, "the file has an error, in %s", old.error);

    Rewriter rewriter = {arena, old.file, old.file->text, .target_depth = rewrite->path.count};
    rewriter.target_depth += rewrite->kind == REWRITE_APPEND;
    rewriter.unit = deem_indentation_unit(&rewriter);
    FileBytes bytes;
    const char *refusal = approach(rewriter, rewrite, value, &bytes);
    /* A last value such as `|+` would swallow what came after it. */
    rewriter.adds_first = true;
    if (refusal && approach(rewriter, rewrite, value, &bytes)) return refusal;
    *after = bytes;
    return NULL;
}

FileBytes deem_source_bytes(Arena *arena, const SourceFile *file) {
    return (FileBytes){deem_arena_text(arena, file->saved, file->saved_length), file->saved_length};
}

/* Whether the nearest thing above a path that exists is a file, and no folder. */
static bool lies_in_file(Arena *arena, const char *path) {
    for (size_t length = strlen(path); length--;) {
        FileInfo info;
        if (is_path_separator(path[length]) &&
            !deem_file_info(deem_arena_text(arena, path, length), &info))
            return info.is_ordinary;
    }
    return false;
}

SaveOutcome deem_rewrite_save(Arena *arena, const char *path, FileBytes expected, FileBytes bytes,
                              const char **remark) {
    FileBytes found;
    FileError failure = deem_file_read(arena, path, expected.length, &found);
    if (failure && lies_in_file(arena, path)) {
        *remark = deem_arena_format(arena, "cannot write `%s`, as it lies in a packed file", path);
        return SAVE_FAILED;
    }
    if (failure == FILE_MISSING || failure == FILE_TOO_LARGE ||
        (!failure && !is_same_bytes(found, expected))) {
        *remark =
            deem_arena_format(arena, "`%s` has changed on disk, so it is left as it is", path);
        return SAVE_CHANGED_MEANWHILE;
    }
    if (!failure) failure = deem_file_replace(path, bytes.data, bytes.length, remark);
    if (!failure) return SAVE_DONE;
    *remark =
        deem_arena_format(arena, "cannot write `%s`: %s", path, deem_file_error_text(failure));
    return SAVE_FAILED;
}
