/* Runs the examples of every page. A `yaml` block is saved under the path in its first line, and
 * a `csv` block under the path after that word. The commands of a `console` block must print what
 * it shows, and a `c` or `cpp` block must be in an example. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "cli/shell.h"

/* `...` in the pattern stands for any text. */
static bool fits(const char *pattern, const char *text) {
    for (; strncmp(pattern, "...", 3) != 0; pattern++, text++) {
        if (*pattern != *text || !*text) return *pattern == *text;
    }
    for (;; text++) {
        if (fits(pattern + 3, text)) return true;
        if (!*text) return false;
    }
}

/* Ends `text` at the first `separator` and returns what follows that, or null. */
static char *cut(char *text, const char *separator) {
    char *at = strstr(text, separator);
    if (!at) return NULL;
    *at = '\0';
    return at + strlen(separator);
}

static void run_commands(const char *page, char *block) {
    ck_assert_msg(!strncmp(block, "$ ", 2), "%s: a console block must begin with a command", page);
    for (char *command = block + 2, *next; command; command = next) {
        next = cut(command, "\n$ ");
        const char *expected = cut(command, "\n");
        const char *printed = shell("printf %%s \"$( (%s) 2>&1)\"", command).out;
        if (!levels_if_built() && strstr(printed, "deem-navigation")) continue;
        ck_assert_msg(fits(expected ? expected : "", printed), "%s: `%s` now prints:\n%.3000s",
                      page, command, printed);
    }
}

static void save_definitions(const char *page, const char *block) {
    ck_assert_msg(!strncmp(block, "# ", 2), "%s: a yaml block must begin with its path", page);
    char path[256];
    (void)snprintf(path, sizeof path, "%s", block + 2);
    cut(path, "\n");
    put_file(path, block);
}

/* Returns how many blocks it checked. */
static int check_page(const char *page) {
    const char *examples = output_of(0, "cat '" SOURCE_ROOT "'/examples/*.c*");
    int count = 0;
    for (char *language = cut(file_text(page), "\n```"); language; count++) {
        char *block = cut(language, "\n");
        char *rest = block ? cut(block, "\n```") : NULL;
        ck_assert_msg(rest, "%s: a block is not closed", page);
        if (!strcmp(language, "console")) run_commands(page, block);
        if (!strcmp(language, "yaml")) save_definitions(page, block);
        if (!strncmp(language, "csv ", 4)) put_file(language + 4, block);
        if (!strcmp(language, "c") || !strcmp(language, "cpp")) {
            ck_assert_msg(strstr(examples, block), "%s: no example has:\n%s", page, block);
        }
        language = cut(rest, "\n```");
    }
    return count;
}

SHELL_TEST(every_example_does_what_its_page_shows) {
    output_of(0, "ls '" SOURCE_ROOT "'/README.md '" SOURCE_ROOT "'/docs/*.md >pages");
    int blocks = 0;
    for (char *page = file_text("pages"), *next; (next = cut(page, "\n")); page = next) {
        blocks += check_page(page);
    }
    ck_assert_int_gt(blocks, 20);
}

SHELL_TEST(the_reference_page_is_what_the_command_prints) {
    output_of(0, "deem reference | diff - '" SOURCE_ROOT "/docs/reference.md'");
}

SHELL_TEST(every_source_file_that_a_page_names_is_there) {
    const char *missing =
        output_of(0, "cd '" SOURCE_ROOT
                     "' && grep -ohE '(src|tests)/[a-z0-9_/]+(\\.[a-z]+)+' README.md docs/*.md | "
                     "while read -r file; do [ -e $file ] || echo $file; done");
    ck_assert_str_eq(missing, "");
}

SHELL_TEST(every_command_has_a_working_example_in_its_help) {
    output_of(0, "deem --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p' >commands");
    int count = 0;
    for (char *name = file_text("commands"), *next; (next = cut(name, "\n")); name = next) {
        /* It runs until it is interrupted, so its own tests try it. */
        if (!strcmp(name, "studio")) continue;
        Outcome outcome = shell("deem %s --help | tail -n 1 | sh", name);
        const bool has_skipped = !levels_if_built() && strstr(outcome.err, "is skipped");
        ck_assert_msg(outcome.code == 0 && (!*outcome.err || has_skipped), "%s: %s", name,
                      outcome.err);
        count++;
    }
    ck_assert_int_ge(count, 6);
}

TEST(three_dots_match_any_text) {
    ck_assert(fits("a ... d", "a b\nc d"));
    ck_assert(!fits("a ... d", "a b d e"));
    ck_assert(!fits("a", "a b"));
}
