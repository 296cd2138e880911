#include "cli/console.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/threads.h"
#include "cli/system.h"
#include "document/diagnostics.h"

#define SECONDS_BEFORE_PROGRESS 0.5
#define SECONDS_BETWEEN_PROGRESS 0.1

static const char *const ink_codes[] = {
    [INK_BOLD] = "1",       [INK_DIM] = "2",   [INK_GOOD] = "32", [INK_BAD] = "1;31",
    [INK_WARNING] = "1;33", [INK_NAME] = "36", [INK_GOAL] = "35",
};

Console deem_console(FILE *file, Arena *arena, Progress *progress) {
    const char *no_colour = getenv("NO_COLOR");
    bool is_terminal = deem_system_is_terminal(file);
    return (Console){file, arena, is_terminal, is_terminal && !(no_colour && *no_colour), progress};
}

static void wipe(Progress *progress) {
    if (!progress->is_shown) return;
    progress->is_shown = false;
    (void)fputs("\r\033[K", progress->console->file);
}

void deem_say_raw(const Console *console, const char *text) {
    if (console->is_terminal) wipe(console->progress);
    (void)fputs(text, console->file);
}

static void say_line(const Console *console, Ink ink, const char *text, size_t length) {
    /* No byte grows to more than four. */
    size_t capacity = length * 4 + 16;
    Writer writer = deem_writer(ARENA_RAW(console->arena, char, capacity), capacity);
    bool is_inked = console->has_colour && ink != INK_PLAIN && length;
    if (is_inked) deem_write_format(&writer, "\033[%sm", ink_codes[ink]);
    deem_write_harmless(&writer, text, length);
    if (is_inked) deem_write(&writer, "\033[0m");
    if (text[length]) deem_write(&writer, "\n");
    deem_say_raw(console, writer.buffer);
}

void deem_say(const Console *console, Ink ink, const char *format, ...) {
    ArenaMark mark = arena_mark(console->arena);
    va_list arguments;
    va_start(arguments, format);
    const char *text = deem_arena_vformat(console->arena, format, arguments);
    va_end(arguments);
    while (*text) {
        size_t length = strcspn(text, "\n");
        say_line(console, ink, text, length);
        text += length + (text[length] != '\0');
    }
    arena_rewind(console->arena, mark);
}

uint32_t deem_text_width(const char *text) {
    Writer nowhere = deem_writer(NULL, 0);
    return deem_write_harmless(&nowhere, text, strlen(text));
}

bool deem_progress_is_due(const Progress *progress) {
    return progress->console->is_terminal && deem_clock() >= progress->due_at;
}

void deem_progress_show(Progress *progress, const char *format, ...) {
    char line[72];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    deem_say(progress->console, INK_DIM, "%s", line);
    progress->is_shown = true;
    progress->due_at = deem_clock() + SECONDS_BETWEEN_PROGRESS;
}

void deem_progress_restart(Progress *progress) {
    wipe(progress);
    progress->due_at = deem_clock() + SECONDS_BEFORE_PROGRESS;
}
