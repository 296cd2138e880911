/* Registers a heuristic, and nothing that a project might need. */
#include <deem/deem.h>

static float guess(const deem_call *call, deem_name goal) {
    (void)call;
    (void)goal;
    return 1;
}

deem_plugin_fn deem_plugin_register;

deem_status deem_plugin_register(deem_registry *registry) {
    deem_heuristic_desc desc = {.size = sizeof desc, .name = "guess", .estimate = guess};
    return deem_registry_add_heuristic(registry, &desc);
}
