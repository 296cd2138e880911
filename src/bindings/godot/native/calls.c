/* Binds the declared methods and handlers to the scripts. */
#include <deem/navigation.h>
#include <string.h>

#include "core.h"

/* What `on_update` gives for a call that it does not know, as after a restore. */
enum { CALL_IS_UNKNOWN = -1 };

static bool has_body(const Core *core, deem_entity entity) {
    const Link *link = link_of(core, entity);
    return !entity || (link && link->body);
}

/* An entity that was spawned in this tick has no node yet, and one that left the tree has none. */
static bool has_all_bodies(const Core *core, const deem_call *call) {
    for (uint32_t i = 0; i < call->arg_count; i++) {
        if (call->args[i].type == DEEM_ENTITY && !has_body(core, call->args[i].entity))
            return false;
    }
    return call->agent && has_body(core, call->agent) && has_body(core, call->target);
}

static Variant pass_on(const deem_call *call, const Handle *function) {
    const Binding *binding = call->user;
    const Core *core = binding->core;
    if (!has_all_bodies(core, call)) return NOTHING;
    Variant arguments[] = {copy_of(&binding->text), of_object(link_of(core, call->agent)->node),
                           of_entity(core, call->target),
                           of_values(core, call->args, call->arg_count)};
    return call_script(core->host, function, arguments, COUNT_OF(arguments));
}

static void complain_of_result(Binding *binding, const Variant *answer) {
    if (binding->has_complained) return;
    binding->has_complained = true;
    char *name = text_of(&binding->text);
    char *given = text_of(answer);
    report_error("the method `%s` must return %s at once, but it returned %s", name,
                 wanted_text(binding->signature.returns, answer),
                 kind_of(answer) == KIND(NIL) ? "nothing" : given);
    release(name);
    release(given);
}

/* The script gives the result in an array, or else has reported why there is none. */
static void call_method(const deem_call *call, deem_value *result) {
    Binding *binding = call->user;
    Core *core = binding->core;
    core->method_call = call;
    Variant answer = pass_on(call, &godot.names.on_method);
    core->method_call = NULL;
    deem_value value = {0};
    if (kind_of(&answer) == KIND(ARRAY) && size_of(&answer)) {
        const Variant *returned = item_of(&answer, 0);
        if (to_value(core, returned, result->type, &value)) {
            complain_of_result(binding, returned);
        } else {
            *result = value;
        }
    }
    release(core->returned_text);
    core->returned_text = (char *)value.text;
    drop(answer);
}

/* The script only takes note here, and runs the game's code after the tick. The state is the call's
 * number, or 0 until the script has taken the call. */
static deem_progress update_handler(const deem_call *call) {
    const Core *core = ((Binding *)call->user)->core;
    int64_t *number = call->state;
    if (*number) {
        Variant answer = CALL_SCRIPT(core->host, on_update, of_int(*number), of_float(call->dt));
        if (int_of(&answer) != CALL_IS_UNKNOWN) return (deem_progress)int_of(&answer);
    }
    Variant answer = pass_on(call, &godot.names.on_start);
    *number = int_of(&answer);
    return DEEM_RUNNING;
}

static void stop_handler(const deem_call *call, deem_reason reason) {
    const Core *core = ((Binding *)call->user)->core;
    drop(CALL_SCRIPT(core->host, on_stop, of_int(*(int64_t *)call->state), of_int(reason)));
}

static void pass_on_log(void *user, deem_severity severity, const char *message) {
    (void)user;
    (severity == DEEM_SEVERITY_ERROR ? godot.print_error : godot.print_warning)(
        message, "deem", "res://addons/deem", 0, false);
}

static struct Signature signature_of(const deem_model *model, const deem_definition *declared,
                                     uint32_t index) {
    struct Signature signature = {declared->type, .count = declared->parameter_count};
    deem_parameter parameter = {.size = sizeof parameter};
    for (uint32_t i = 0; i < signature.count && i < MOST_PARAMETERS; i++) {
        deem_model_get_parameter(model, declared->kind, index, i, &parameter);
        signature.params[i] = parameter.type;
    }
    return signature;
}

static deem_status add_to_registry(deem_registry *registry, Binding *binding, const char *name) {
    const struct Signature *signature = &binding->signature;
    deem_method_desc method = {.size = sizeof method,
                               .name = name,
                               .returns = signature->returns,
                               .param_count = signature->count,
                               .params = signature->params,
                               .call = call_method,
                               .user = binding};
    if (binding->kind == DEEM_DEFINITION_METHOD) return deem_registry_add_method(registry, &method);
    deem_handler_desc handler = {.size = sizeof handler,
                                 .state_size = sizeof(int64_t),
                                 .name = name,
                                 .params = signature->params,
                                 .param_count = signature->count,
                                 .update = update_handler,
                                 .stop = stop_handler,
                                 .user = binding};
    return deem_registry_add_handler(registry, &handler);
}

/* DEEM_ERROR_DUPLICATE if it is registered with another signature. */
static deem_status bind_one(Core *core, const deem_definition *declared,
                            struct Signature signature) {
    for (const Binding *old = core->bindings; old; old = old->next) {
        if (!old->is_registered || old->kind != declared->kind || old->name != declared->name)
            continue;
        return memcmp(&old->signature, &signature, sizeof signature) ? DEEM_ERROR_DUPLICATE
                                                                     : DEEM_OK;
    }
    Binding *binding = allocate(NULL, NULL, 0, sizeof *binding);
    if (!binding) return DEEM_ERROR_MEMORY;
    *binding = (Binding){core->bindings,          core,     declared->kind, declared->name,
                         of_name(declared->text), signature};
    core->bindings = binding;
    deem_status status = add_to_registry(core->registry, binding, declared->text);
    binding->is_registered = !status;
    return status;
}

static deem_status bind_all(Core *core, const deem_model *model) {
    deem_registry_desc desc = {.size = sizeof desc,
                               .allocate = allocate,
                               .log = pass_on_log,
                               .levels = deem_navigation_levels()};
    deem_status status = core->registry ? DEEM_OK : deem_registry_create(&desc, &core->registry);
    const deem_definition_kind kinds[] = {DEEM_DEFINITION_METHOD, DEEM_DEFINITION_HANDLER};
    deem_definition declared = {.size = sizeof declared};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (uint32_t i = 0; !status && !deem_model_get_definition(model, kinds[k], i, &declared);
             i++) {
            status = bind_one(core, &declared, signature_of(model, &declared, i));
        }
    }
    return status;
}

/* The studio holds on to the registry, so that is replaced only when a signature has changed. */
deem_status bind_declarations(Core *core, const deem_model *model) {
    deem_status status = bind_all(core, model);
    if (status != DEEM_ERROR_DUPLICATE) return status;
    close_studio(core);
    deem_registry_destroy(core->registry);
    core->registry = NULL;
    for (Binding *old = core->bindings; old; old = old->next) old->is_registered = false;
    return bind_all(core, model);
}

void free_bindings(Core *core) {
    while (core->bindings) {
        Binding *binding = core->bindings;
        core->bindings = binding->next;
        drop(binding->text);
        release(binding);
    }
}

/* (callable, arguments): gives an array with the result, or an empty one if the arguments do not
 * fit. GDScript's own ways to call tell neither that, nor the state of a function that awaits. */
static Variant invoke(Core *core, const Argument *args) {
    (void)core;
    Variant results = empty(KIND(ARRAY));
    GDExtensionConstVariantPtr given[MOST_PARAMETERS + 2];
    size_t count = size_of(args[1].variant);
    if (count > COUNT_OF(given)) return results;
    for (size_t i = 0; i < count; i++) given[i] = item_of(args[1].variant, i);
    Variant result;
    GDExtensionCallError error;
    godot.variant_call((Variant *)args[0].variant, &godot.names.call, given, (GDExtensionInt)count,
                       &result, &error);
    if (!error.error) push(&results, result);
    return results;
}

const Function call_functions[] = {
    {"invoke", "a:va", invoke},
    {NULL},
};
