/* The linter: finds what loads but will misbehave. It needs no world. */
#ifndef DEEM_LINT_LINT_H
#define DEEM_LINT_LINT_H

#include "loader/load.h"

/* Adds the analyses' findings, with their fixes, to an opened load's diagnostics, applies the
 * project's `lint:` section and suppressions, and leaves the list finished. Call it once, whatever
 * status the load had: after errors, only the analyses that they cannot mislead are run.
 *
 * Gives DEEM_OK, or DEEM_ERROR_MEMORY, after which the load is fit only to be closed. */
deem_status deem_lint(Load *load);

#endif
