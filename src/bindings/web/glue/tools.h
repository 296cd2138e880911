/* The linter and designers' tests, which the public API leaves to the `deem` command. */
#ifndef DEEM_BINDINGS_WEB_GLUE_TOOLS_H
#define DEEM_BINDINGS_WEB_GLUE_TOOLS_H

#include <deem/deem.h>

/* Gives its status and its diagnostics as deem_model_load does. */
DEEM_API deem_status deem_web_lint(const deem_registry *registry, const deem_load_desc *desc,
                                   deem_diagnostics **diagnostics);

/* A test's name, or why it failed. */
typedef struct deem_web_remark {
    const char *text;
    const char *file;
    uint32_t line;
    uint32_t column;
} deem_web_remark;

typedef void deem_web_remark_fn(void *user, const deem_web_remark *remark);

DEEM_API uint32_t deem_web_test_count(const deem_model *model);
DEEM_API deem_status deem_web_get_test(const deem_model *model, uint32_t index,
                                       deem_web_remark *test);

/* The test has passed if `tell` hears of no failure. */
DEEM_API deem_status deem_web_run_test(deem_model *model, uint32_t index, deem_web_remark_fn *tell,
                                       void *user);

#endif
