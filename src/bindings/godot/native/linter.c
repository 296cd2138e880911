/* The one file here that reaches below the public API, which has no linter. */
#include "linter.h"

#include "lint/lint.h"

deem_status deem_godot_lint(const deem_registry *registry, const deem_load_desc *desc,
                            deem_diagnostics **diagnostics) {
    Load load;
    deem_status status = deem_load_open(registry, desc, &load);
    bool had_memory = deem_lint(&load) == DEEM_OK;
    *diagnostics = had_memory ? load.diagnostics : NULL;
    if (had_memory) load.diagnostics = NULL;
    deem_load_close(&load);
    return had_memory ? status : DEEM_ERROR_MEMORY;
}
