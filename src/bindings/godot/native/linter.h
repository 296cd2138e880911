/* The linter's one entry, which only the addon's library of tools exports. */
#ifndef DEEM_GODOT_LINTER_H
#define DEEM_GODOT_LINTER_H

#include <deem/model.h>

/* As deem_model_load, but it gives no model, and the linter's findings too. */
typedef deem_status LintFunction(const deem_registry *registry, const deem_load_desc *desc,
                                 deem_diagnostics **diagnostics);

__attribute__((visibility("default"))) LintFunction deem_godot_lint;

#endif
