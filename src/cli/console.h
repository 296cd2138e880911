/* Text for people: colours, and the progress line. */
#ifndef DEEM_CLI_CONSOLE_H
#define DEEM_CLI_CONSOLE_H

#include <stdio.h>

#include "base/arena.h"

typedef enum Ink {
    INK_PLAIN,
    INK_BOLD,
    INK_DIM,
    INK_GOOD,
    INK_BAD,
    INK_WARNING,
    INK_NAME,
    INK_GOAL
} Ink;

typedef struct Console {
    FILE *file;
    Arena *arena; /* for scratch */
    bool is_terminal, has_colour;
    struct Progress *progress; /* wiped before anything is written */
} Console;

/* One line on a terminal that tells of long work. It appears only once the work has proved long. */
typedef struct Progress {
    const Console *console;
    double due_at;
    bool is_shown;
} Progress;

Console deem_console(FILE *file, Arena *arena, Progress *progress);

/* Characters that would upset a terminal are replaced, except for line ends. Floats must not go
 * through this, as printf follows the locale: see base/number.h. */
void deem_say(const Console *console, Ink ink, const char *format, ...) PRINTF_LIKE(3, 4);

/* Writes as it is. */
void deem_say_raw(const Console *console, const char *text);

/* The cells of a terminal that deem_say fills with this text. */
uint32_t deem_text_width(const char *text);

/* Whether it is time for deem_progress_show. */
bool deem_progress_is_due(const Progress *progress);
void deem_progress_show(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);
void deem_progress_restart(Progress *progress);

#endif
