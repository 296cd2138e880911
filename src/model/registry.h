/* The registry's contents, for the loader to bind. */
#ifndef DEEM_MODEL_REGISTRY_H
#define DEEM_MODEL_REGISTRY_H

#include <deem/registry.h>

#include "base/map.h"

typedef struct Log {
    deem_log_fn *write;
    void *user;
} Log;

/* The descs are the registry's own copies, with `doc` never null. The maps go from a name. */
struct deem_registry {
    Arena arena;
    Log log;
    const struct deem_levels *levels;
    ARRAY(deem_method_desc) methods;
    ARRAY(deem_handler_desc) handlers;
    ARRAY(deem_heuristic_desc) heuristics;
    Map method_index, handler_index, heuristic_index;
};

#endif
