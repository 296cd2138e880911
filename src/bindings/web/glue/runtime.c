#include "bindings/web/glue/runtime.h"

#include "loader/load.h"
#include "world/core/world.h"

deem_status deem_web_load_declarations(const deem_load_desc *desc, deem_model **model) {
    Load load;
    deem_status status = deem_load_open(NULL, desc, &load);
    *model = load.model;
    load.model = NULL;
    deem_load_close(&load);
    return status;
}

uint32_t deem_web_is_busy(const deem_world *world) {
    return world && world->is_busy;
}
