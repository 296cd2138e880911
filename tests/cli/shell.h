/* Runs the built command as a person would, in a scratch folder. */
#ifndef DEEM_TESTS_SHELL_H
#define DEEM_TESTS_SHELL_H

#include "support/project.h"
#include "support/scratch_folder.h"
#include "support/test.h"

/* Enters a scratch folder that looks like a built checkout, with `deem` on the PATH. */
void shell_enter(void);

/* Leaves it, and frees every text that the functions below gave. */
void shell_leave(void);

#define SHELL_TEST_LOOP(name, repeats) \
    static void name##_steps(int _i);  \
    TEST_LOOP(name, repeats) {         \
        shell_enter();                 \
        name##_steps(_i);              \
        shell_leave();                 \
    }                                  \
    static void name##_steps(int _i __attribute__((unused)))

#define SHELL_TEST(name) SHELL_TEST_LOOP(name, 1)

/* These are left out of a build without deem-navigation. */
#define LEVEL_TEST_LOOP(name, repeats) SHELL_TEST_LOOP(name, levels_if_built() ? (repeats) : 0)
#define LEVEL_TEST(name) LEVEL_TEST_LOOP(name, 1)

/* Defines a shell function that waits until the file `log` has some text in it. */
#define AWAIT_IN_LOG "await() { until grep -qs \"$1\" log; do sleep 0.05; done; }\n"

typedef struct Outcome {
    int code;
    const char *out, *err;
} Outcome;

Outcome shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The standard output of a command that must exit with `code`. */
const char *output_of(int code, const char *command);

char *file_text(const char *path);

/* The part of a JSON document at a path such as "options.0.name", as compact JSON. A path may end
 * in "#" for the number of items. */
const char *json_at(const char *document, const char *path);

/* Lines of JSON as one array. */
const char *json_lines(const char *lines);

void assert_has(const char *file, int line, const char *text, const char *part, int expected);
#define ASSERT_HAS(text, part) assert_has(__FILE__, __LINE__, text, part, 1)
#define ASSERT_LACKS(text, part) assert_has(__FILE__, __LINE__, text, part, 0)
#define ASSERT_JSON(document, path, expected) ck_assert_str_eq(json_at(document, path), expected)

#endif
