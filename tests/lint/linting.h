/* Lints for the linter's tests. */
#ifndef DEEM_TESTS_LINTING_H
#define DEEM_TESTS_LINTING_H

#include "lint/lint.h"
#include "support/test.h"

/* A project, and the rules of its findings in order, with a space between them. */
typedef struct Linted {
    const char *rules;
    const char *yaml;
    const char *says; /* part of the rendered findings, or null */
} Linted;

void lint_text(const char *path, const char *text, Load *load);

/* These last until their next call. */
const char *rules_of(const Load *load);
const char *rendered(const Load *load);

/* `prelude` is a second file. */
void assert_linted(const char *prelude, Linted linted);

#endif
