#include <deem/deem.h>

deem_plugin_fn deem_plugin_register;

deem_status deem_plugin_register(deem_registry *registry) {
    return deem_registry_add_method(registry, NULL);
}
