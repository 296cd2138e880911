#define _XOPEN_SOURCE 700

#include "cli/shell.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/files.h"

static Arena texts;

void shell_enter(void) {
    scratch_folder_enter();
    unsetenv("NO_COLOR");
    setenv("TERM", "xterm", 1);
    setenv("PATH", deem_arena_format(&texts, "%s:%s", BUILD_ROOT, getenv("PATH")), 1);
    /* A sanitizer's finding must not pass for the exit code of a failed test or plan. */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1:exitcode=99", 1);
    output_of(0,
              "cp -R '" SOURCE_ROOT "/defs' '" SOURCE_ROOT
              "/examples' . && mkdir -p build/examples && "
              "ln -s '" BUILD_ROOT "/deem' build/ && "
              "ln -s '" BUILD_ROOT "/examples/shooter' '" BUILD_ROOT "/examples/fog.so' "
              "'" BUILD_ROOT "/examples/frame_budget' '" BUILD_ROOT "/examples/shooter_cpp' "
              "'" BUILD_ROOT "/examples/porter' '" BUILD_ROOT "/examples/walker' build/examples/");
}

void shell_leave(void) {
    scratch_folder_leave();
    deem_arena_free(&texts);
    texts = (Arena){0};
}

char *file_text(const char *path) {
    FileBytes bytes;
    FileError error = deem_file_read(&texts, path, 64 << 20, &bytes);
    ck_assert_msg(error == FILE_OK, "%s: %s", path, deem_file_error_text(error));
    return bytes.data;
}

Outcome shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = deem_arena_vformat(&texts, format, arguments);
    va_end(arguments);
    int status = system(deem_arena_format(&texts, "(%s) >.out 2>.err", command));
    Outcome outcome = {WEXITSTATUS(status), file_text(".out"), file_text(".err")};
    ck_assert_msg(WIFEXITED(status) && outcome.code <= 2, "`%s` broke down: %.3000s", command,
                  outcome.err);
    return outcome;
}

const char *output_of(int code, const char *command) {
    Outcome outcome = shell("%s", command);
    ck_assert_msg(outcome.code == code, "`%s` exited with %d: %.1500s%.1500s", command,
                  outcome.code, outcome.out, outcome.err);
    return outcome.out;
}

static const cJSON *member(const cJSON *parent, const char *key) {
    if (!cJSON_IsArray(parent)) return cJSON_GetObjectItemCaseSensitive(parent, key);
    int index = (int)strtol(key, NULL, 10);
    return cJSON_GetArrayItem(parent, index < 0 ? cJSON_GetArraySize(parent) + index : index);
}

const char *json_at(const char *document, const char *path) {
    cJSON *root = cJSON_ParseWithOpts(document, NULL, 1);
    ck_assert_msg(root, "not JSON: %.3000s", document);
    const cJSON *node = root;
    const char *key = strtok(deem_arena_text(&texts, path, strlen(path)), ".");
    for (; key && *key != '#'; key = strtok(NULL, ".")) node = member(node, key);
    ck_assert_msg(node, "no %s in %.3000s", path, document);
    char *printed = cJSON_PrintUnformatted(node);
    const char *text = key ? deem_arena_format(&texts, "%d", cJSON_GetArraySize(node))
                           : deem_arena_text(&texts, printed, strlen(printed));
    cJSON_free(printed);
    cJSON_Delete(root);
    return text;
}

const char *json_lines(const char *lines) {
    char *array = deem_arena_format(&texts, "[%s", lines);
    for (char *at = array; *at; at++) {
        if (*at == '\n') *at = at[1] ? ',' : ']';
    }
    return array;
}

void assert_has(const char *file, int line, const char *text, const char *part, int expected) {
    ck_assert_msg((strstr(text, part) != NULL) == expected, "%s:%d: expected %s`%s` in:\n%.3000s",
                  file, line, expected ? "" : "no ", part, text);
}
