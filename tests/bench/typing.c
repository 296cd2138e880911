/* Keystrokes in `deem lsp` as an editor sees them, among many files against among five. */
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench/fixture.h"
#include "bench/rows.h"

enum { FEW_FILES = 5, MANY_FILES = 500, KEYSTROKES = 21 };

/* So that a keystroke among many files meets the server at work on the whole project. */
enum { PAUSE_NANOSECONDS = 30000000 };

/* The first file. All others depend on it, and each on one before it. */
static const char core[] = "constants:\n"
                           "  FULL: 100\n"
                           "variables:\n"
                           "  health: {type: float, min: 0, max: FULL, external: true}\n"
                           "considerations:\n"
                           "  healthy: {input: health, bookends: [0, FULL]}\n"
                           "agents:\n"
                           "  person: {speed: 2}\n";

/* What is typed into an expression below a file's text. A number after it makes each differ. */
typedef struct Typing {
    bool is_in_core;
    const char *line;
    const char *question; /* asked at once, in the line's first name; may be null */
    const char *answer;   /* part of it, or of the findings */
} Typing;

typedef struct Editor {
    const Typing *typing;
    Text folder, text, path;
    uint32_t file_count, version;
    pid_t server;
    FILE *to, *from;
} Editor;

static Text text_of(uint32_t index) {
    Text text = {0};
    if (!index) {
        text_add(&text, "%s", core);
        return text;
    }
    char own[24];
    char other[48];
    (void)snprintf(own, sizeof own, "_%u", index);
    (void)snprintf(other, sizeof other, "target.coins_%u", (index + 1) / 2);
    text = text_of_file(BENCH_FILE("module.yaml"));
    text_replace(&text, "target.coins_N", other);
    text_replace(&text, "[hungry_N]", "[hungry_N, healthy]");
    text_replace(&text, "max: 100", "max: FULL");
    text_add(&text, "    extends: person\n");
    text_replace(&text, "_N", own);
    return text;
}

static Text path_of(const Editor *editor, uint32_t index) {
    Text path = {0};
    text_add(&path, "%s/%04u.yaml", editor->folder.bytes, index);
    return path;
}

static void save(const Editor *editor, uint32_t index) {
    Text path = path_of(editor, index), text = text_of(index);
    FILE *file = fopen(path.bytes, "w");
    if (!file || fputs(text.bytes, file) < 0 || fclose(file)) die("cannot write %s", path.bytes);
    free(path.bytes);
    free(text.bytes);
}

static void start_server(Editor *editor) {
    int input[2];
    int output[2];
    if (pipe(input) || pipe(output) || (editor->server = fork()) < 0) die("cannot start a server");
    if (!editor->server) {
        (void)dup2(input[0], STDIN_FILENO);
        (void)dup2(output[1], STDOUT_FILENO);
        (void)close(input[1]);
        (void)close(output[0]);
        (void)execl(DEEM_COMMAND, DEEM_COMMAND, "lsp", (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    (void)close(input[0]);
    (void)close(output[1]);
    editor->to = fdopen(input[1], "w");
    editor->from = fdopen(output[0], "r");
    if (!editor->to || !editor->from) die("cannot reach the server");
}

static void post(const Editor *editor, Text *message) {
    (void)fprintf(editor->to, "Content-Length: %zu\r\n\r\n%s", message->length, message->bytes);
    message->length = 0;
}

/* Reads up to the first message that has `mark`, which must have `answer` too. */
static void await(const Editor *editor, const char *mark, const char *answer) {
    (void)fflush(editor->to);
    for (bool has_come = false; !has_come;) {
        char header[64];
        char blank[4];
        if (!fgets(header, sizeof header, editor->from) ||
            !fgets(blank, sizeof blank, editor->from))
            die("the server has ended");
        size_t length = strtoul(header + strlen("Content-Length:"), NULL, 10);
        char *message = resize(NULL, length + 1);
        message[fread(message, 1, length, editor->from)] = '\0';
        has_come = strstr(message, mark) != NULL;
        if (has_come && !strstr(message, answer)) die("`%s` is not in %s", answer, message);
        free(message);
    }
}

static void request(const Editor *editor, const char *method, const char *params) {
    Text message = {0};
    text_add(&message, "{\"id\":0,\"method\":\"%s\",\"params\":{%s}}", method, params);
    post(editor, &message);
    await(editor, "\"id\":0", "result");
    free(message.bytes);
}

static Editor open_editor(const Typing *typing, uint32_t file_count) {
    Editor editor = {typing, .file_count = file_count};
    const char *temporary = getenv("TMPDIR");
    text_add(&editor.folder, "%s/deem-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(editor.folder.bytes)) die("cannot make %s", editor.folder.bytes);
    for (uint32_t i = 0; i < file_count; i++) save(&editor, i);
    uint32_t edited = typing->is_in_core ? 0 : file_count - 1;
    editor.path = path_of(&editor, edited);
    editor.text = text_of(edited);
    text_replace(&editor.text, "\n", "\\n");
    start_server(&editor);
    request(&editor, "initialize", "");
    Text message = {0};
    text_add(&message,
             "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":"
             "{\"uri\":\"file://%s\",\"version\":0,\"text\":\"%s\"}}}",
             editor.path.bytes, editor.text.bytes);
    post(&editor, &message);
    free(message.bytes);
    request(&editor, "workspace/symbol", "\"query\":\"?\"");
    return editor;
}

static void close_editor(Editor *editor) {
    request(editor, "shutdown", "");
    Text message = {0};
    text_add(&message, "{\"method\":\"exit\"}");
    post(editor, &message);
    (void)fclose(editor->to);
    (void)waitpid(editor->server, NULL, 0);
    (void)fclose(editor->from);
    for (uint32_t i = 0; i < editor->file_count; i++) {
        Text path = path_of(editor, i);
        (void)remove(path.bytes);
        free(path.bytes);
    }
    (void)rmdir(editor->folder.bytes);
    Text texts[] = {message, editor->folder, editor->text, editor->path};
    for (size_t i = 0; i < COUNT_OF(texts); i++) free(texts[i].bytes);
}

static double time_keystroke(void *user) {
    static const char lead[] = "expressions: {typed: ";
    Editor *editor = user;
    const Typing *typing = editor->typing;
    uint32_t version = ++editor->version, line = 0;
    for (const char *at = editor->text.bytes; (at = strstr(at, "\\n")); at++) line++;
    Text message = {0}, mark = {0};
    (void)nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
    double begun = now();
    text_add(&message,
             "{\"method\":\"textDocument/didChange\",\"params\":{\"textDocument\":{\"uri\":"
             "\"file://%s\",\"version\":%u},\"contentChanges\":[{\"text\":\"%s%s%s %u}\"}]}}",
             editor->path.bytes, version, editor->text.bytes, lead, typing->line, version);
    post(editor, &message);
    text_add(&mark, "\"%s\":%u,", typing->question ? "id" : "version", version);
    if (typing->question) {
        text_add(&message,
                 "{\"id\":%u,\"method\":\"textDocument/%s\",\"params\":{\"textDocument\":{\"uri\":"
                 "\"file://%s\"},\"position\":{\"line\":%u,\"character\":%zu}}}",
                 version, typing->question, editor->path.bytes, line, strlen(lead) + 1);
        post(editor, &message);
    }
    await(editor, mark.bytes, typing->answer);
    double seconds = now() - begun;
    free(message.bytes);
    free(mark.bytes);
    return seconds;
}

static Result compare_typing(Typing typing, uint32_t file_count) {
    Editor many = open_editor(&typing, file_count), few = open_editor(&typing, FEW_FILES);
    Result result =
        compare((Trial){time_keystroke, &many}, (Trial){time_keystroke, &few}, KEYSTROKES);
    close_editor(&few);
    close_editor(&many);
    return result;
}

Result measure_keystroke(void) {
    return compare_typing((Typing){false, "hunger_1 +", NULL, "nothing uses"}, MANY_FILES);
}

Result measure_keystroke_among_more(void) {
    return compare_typing((Typing){false, "hunger_1 +", NULL, "nothing uses"}, 10 * MANY_FILES);
}

Result measure_keystroke_in_core(void) {
    return compare_typing((Typing){true, "health +", NULL, "nothing uses"}, MANY_FILES);
}

Result measure_keystroke_with_slip(void) {
    return compare_typing((Typing){false, "hungr_2 +", NULL, "mean `hunger_2`"}, MANY_FILES);
}

Result measure_keystroke_and_hover(void) {
    return compare_typing((Typing){false, "hunger_1 +", "hover", "float variable"}, MANY_FILES);
}

Result measure_keystroke_and_completion(void) {
    return compare_typing((Typing){false, "h +", "completion", "hunger_2"}, MANY_FILES);
}
