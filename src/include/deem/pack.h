/* Packing: a whole project as one file, which every later release loads without a parser. Give it
 * to deem_model_load as the `path`, or as the only source. */
#ifndef DEEM_PACK_H
#define DEEM_PACK_H

#include <deem/common.h>
#include <deem/model.h>
#include <deem/saving.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The `flags` of deem_project_pack. */
enum {
    /* Leaves out paths, lines, columns, each `doc`, tests and the linter's settings. */
    DEEM_PACK_STRIP = 1
};

/* Loads a project as deem_model_load does and, if it has no errors, hands `write` the packed file
 * whole. The file holds nothing of the registry, and is bound anew by each load. The same project
 * gives the same bytes on every machine. */
DEEM_API deem_status deem_project_pack(const deem_registry *registry, const deem_load_desc *desc,
                                       uint32_t flags, deem_write_fn *write, void *user,
                                       deem_diagnostics **diagnostics);

#ifdef __cplusplus
}
#endif

#endif
