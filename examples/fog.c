/* A plugin lets the deem command use the game's own functions in place of the declared defaults:
 *
 *     deem decide defs/shooter --scenario field --agent sam --plugin build/examples/fog.so
 */
#include <deem/deem.h>

#define FOG_DISTANCE 10.0f

static void line_of_sight(const deem_call *call, deem_value *result) {
    deem_value from;
    deem_value to;
    if (deem_call_get(call, call->agent, deem_name_of("position"), &from) ||
        deem_call_get(call, call->target, deem_name_of("position"), &to)) {
        return;
    }
    float x = to.vector[0] - from.vector[0];
    float z = to.vector[2] - from.vector[2];
    result->integer = x * x + z * z < FOG_DISTANCE * FOG_DISTANCE;
}

static deem_progress fire(const deem_call *call) {
    (void)call;
    return DEEM_SUCCEEDED;
}

#ifdef _WIN32
__declspec(dllexport)
#endif
    deem_plugin_fn deem_plugin_register;

deem_status deem_plugin_register(deem_registry *registry) {
    deem_method_desc method = {.size = sizeof method,
                               .name = "line_of_sight",
                               .returns = DEEM_BOOL,
                               .call = line_of_sight};
    deem_handler_desc handler = {.size = sizeof handler, .name = "fire", .start = fire};
    deem_status status = deem_registry_add_method(registry, &method);
    return status ? status : deem_registry_add_handler(registry, &handler);
}
