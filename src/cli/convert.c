/* Definition files from YAML to JSON and back. */
#include "cli/output.h"
#include "document/characters.h"
#include "document/rewrite/emit.h"
#include "document/skim.h"
#include "loader/keys/ordered_lists.h"

static void add_in_order(Arena *arena, Comments *comments, Comment comment) {
    ARENA_PUSH(arena, *comments, comment);
    Comment *place = &comments->items[comments->count - 1];
    for (; place > comments->items && place[-1].subject > comment.subject; place--)
        *place = place[-1];
    *place = comment;
}

/* Adds each line of the comment that opens at `at`, and gives its end. One that ends a line is
 * about the first key there, which begins at `key`; that is NO_INDEX if the line has none. */
static uint32_t read_comment(Arena *arena, const SourceFile *file, uint32_t at, uint32_t key,
                             Comments *comments) {
    const char *text = file->text + at;
    const char *close = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : NULL;
    const char *end = close ? close : text + strcspn(text, "\r\n");
    const char *before = text;
    while (before > file->text && is_blank(before[-1])) before--;
    bool ends_line = before > file->text && !is_line_end(before[-1]);
    bool is_last = !close || is_line_end(close[2 + strspn(close + 2, " \t")]);
    uint32_t subject = is_last ? MIN(key, at) : at;
    const char *line = text + (*text == '#' ? 1 : 2);
    do {
        size_t length = MIN(strcspn(line, "\r\n"), (size_t)(end - line));
        const char *first = line, *last = line + length;
        while (first < last && is_blank(*first)) first++;
        while (first < last && is_blank(last[-1])) last--;
        if (first < last || !close) {
            const char *words = deem_arena_text(arena, first, (size_t)(last - first));
            add_in_order(arena, comments,
                         (Comment){at, ends_line ? subject : at, words, ends_line});
        }
        ends_line = false;
        line += length + 1;
    } while (line < end);
    return (uint32_t)(end - file->text) + (close ? 2 : 0);
}

/* A comment opens with a `#`, or in JSON with a `/`, between scalars. */
static Comments comments_of(Arena *arena, const SourceFile *file) {
    Comments comments = {0};
    Skim skim = {file->text, file->length, file->is_json, .quotes_span_lines = !file->is_json};
    uint32_t key = NO_INDEX;
    for (uint32_t at = 0;; at = MAX(at, skim.at)) {
        bool has_next = deem_skim_next(&skim);
        while (at < (has_next ? skim.scalar.start : file->length)) {
            bool opens = file->text[at] == '#' || (file->is_json && file->text[at] == '/');
            uint32_t end = opens ? read_comment(arena, file, at, key, &comments) : at + 1;
            if (memchr(file->text + at, '\n', end - at)) key = NO_INDEX;
            at = end;
        }
        if (!has_next) return comments;
        if (skim.is_key) key = MIN(key, skim.scalar.start);
    }
}

static const char *converted(Session *session, const SourceFile *file, bool to_json) {
    Comments comments = comments_of(&session->arena, file);
    /* A comment may be about an anchor or a whole line, so such YAML keeps its layout too. */
    if (comments.count && !to_json && !file->is_json) return file->text;
    Writer writer = deem_growing_writer(&session->arena);
    if (!to_json) {
        deem_emit_commented_yaml(&writer, file->root, comments);
        return writer.buffer;
    }
    if (comments.count) {
        deem_caution(session, "the comments of `%s` are left out; `doc:` keys would be kept",
                     file->path);
    }
    Tree ordered = deem_with_ordered_lists(&session->arena, file->root);
    deem_emit_json(&writer, &ordered);
    return writer.buffer;
}

static const char *path_in_output(Session *session, const SourceFile *file, bool to_json) {
    const char *inner = file->path + strlen(session->arguments.operands.items[0]);
    inner += is_path_separator(*inner);
    if (file->is_sheet) {
        return deem_arena_format(&session->arena, "%s/%s", session_flag(session, FLAG_OUTPUT)->text,
                                 inner);
    }
    const char *dot = strrchr(inner, '.');
    return deem_arena_format(
        &session->arena, "%s/%.*s.%s", session_flag(session, FLAG_OUTPUT)->text,
        (int)(dot ? (size_t)(dot - inner) : strlen(inner)), inner, to_json ? "json" : "yaml");
}

static ExitCode convert_folder(Session *session, const Project *project, bool to_json) {
    Map sources = {0};
    EACH (const SourceFile, file, project->files) {
        const char *path = path_in_output(session, file, to_json);
        uint32_t earlier = map_get(&sources, deem_name_of(path));
        if (earlier != NO_INDEX) {
            deem_complain(session, "`%s` and `%s` would both become `%s`",
                          project->files.items[earlier].path, file->path, path);
            return EXIT_USAGE;
        }
        deem_map_put(&session->arena, &sources, deem_name_of(path), file->index);
    }
    EACH (const SourceFile, file, project->files) {
        const char *path = path_in_output(session, file, to_json);
        ExitCode code = file->is_sheet
                            ? deem_save_bytes(session, path,
                                              (FileBytes){(char *)file->saved, file->saved_length})
                            : deem_save(session, path, converted(session, file, to_json));
        if (code) return EXIT_USAGE;
    }
    return EXIT_OK;
}

/* `path` need not exist yet. */
static bool lies_within(Arena *arena, const char *path, const FileInfo *folder) {
    FileInfo info;
    for (size_t length = strlen(path); deem_file_info(path, &info);) {
        if (!length) return false;
        do length--;
        while (length && !is_path_separator(path[length - 1]));
        path = length ? deem_arena_format(arena, "%.*s", (int)length, path) : ".";
    }
    while (info.identity != folder->identity) {
        uint64_t below = info.identity;
        path = deem_arena_format(arena, "%s/..", path);
        if (deem_file_info(path, &info) || info.identity == below) return false;
    }
    return true;
}

/* Converting over or into a project would lose its comments, or define everything twice. */
static bool is_output_free(Session *session, const FileInfo *input) {
    const char *path = session_flag(session, FLAG_OUTPUT)->text;
    if (!path || !lies_within(&session->arena, path, input)) return true;
    deem_complain(session, "--output must differ from what is converted, and lie outside it");
    return false;
}

static bool are_flags_good(Session *session, const FileInfo *input) {
    const char *language = session_flag(session, FLAG_TO)->text;
    const char *output = session_flag(session, FLAG_OUTPUT)->text;
    if (language && strcmp(language, "json") != 0 && strcmp(language, "yaml") != 0) {
        deem_complain(session, "--to takes `json` or `yaml`, not `%s`", language);
        return false;
    }
    if (input->is_folder && (!language || !output || !*output)) {
        deem_complain(session, "a folder needs --to LANGUAGE and --output FOLDER");
        return false;
    }
    return is_output_free(session, input);
}

static bool wants_json(const Session *session, const SourceFile *first) {
    const char *language = session_flag(session, FLAG_TO)->text;
    const char *output = session_flag(session, FLAG_OUTPUT)->text;
    if (language) return !strcmp(language, "json");
    bool is_told = output && deem_path_is_definition(output);
    return is_told ? deem_path_ends_in(output, ".json") : !first->is_json;
}

/* A folder's sheets are copied as they are. */
static void mention_sheets(Session *session, const Project *project, bool is_folder) {
    const char *output = session_flag(session, FLAG_OUTPUT)->text;
    EACH (const SheetUse, use, project->sheets) {
        if (is_folder && use->problem) {
            deem_caution(session, "`%s` is not copied: %s", use->from->text, use->problem);
        } else if (!is_folder && output) {
            deem_caution(session, "`%s` is not copied, and must be found from the folder of `%s`",
                         use->from->text, output);
        }
    }
}

ExitCode deem_command_convert(Session *session) {
    deem_load_desc desc = {.size = sizeof desc, .path = session->arguments.operands.items[0]};
    FileInfo input = {0};
    if (!deem_file_info(desc.path, &input) && !are_flags_good(session, &input)) return EXIT_USAGE;
    Project project;
    deem_status status = deem_session_parse(session, &desc, &project);
    deem_session_print_diagnostics(session, &session->err);
    if (status) return status == DEEM_ERROR_DEFINITIONS ? EXIT_FINDINGS : EXIT_USAGE;
    input.is_folder |= project.is_packed;
    if (project.is_packed && !are_flags_good(session, &input)) return EXIT_USAGE;
    bool to_json = wants_json(session, project.files.items);
    mention_sheets(session, &project, input.is_folder);
    if (input.is_folder) return convert_folder(session, &project, to_json);
    return deem_deliver(session, converted(session, project.files.items, to_json));
}
