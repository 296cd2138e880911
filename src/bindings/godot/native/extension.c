/* Registers _DeemCore with Godot, and checks the arguments of its functions. */
#include <string.h>

#include "core.h"

enum { MOST_ARGUMENTS = 6, USAGE_DEFAULT = 6, USAGE_NIL_IS_VARIANT = 1 << 17 };

static GDExtensionClassLibraryPtr library;
static Handle class_name, base_name;

static const Function *const tables[] = {project_functions,  call_functions, world_functions,
                                         variable_functions, mind_functions, body_functions,
                                         event_functions,    tool_functions, NULL};

/* In a signature, `v` is any Variant and `-` is no result. */
static GDExtensionVariantType kind_for(char letter) {
    static const GDExtensionVariantType kinds[128] = {
        ['a'] = KIND(ARRAY),  ['b'] = KIND(BOOL),    ['d'] = KIND(DICTIONARY),
        ['f'] = KIND(FLOAT),  ['i'] = KIND(INT),     ['o'] = KIND(OBJECT),
        ['s'] = KIND(STRING), ['p'] = KIND(VECTOR3), ['y'] = KIND(PACKED_BYTE_ARRAY)};
    return kinds[(size_t)letter];
}

static bool fits(char letter, GDExtensionVariantType kind) {
    return letter == 'v' || kind == kind_for(letter) || (letter == 'f' && kind == KIND(INT)) ||
           (letter == 's' && kind == KIND(STRING_NAME)) || (letter == 'o' && kind == KIND(NIL));
}

static GDExtensionCallError check(const char *letters, const GDExtensionConstVariantPtr *given,
                                  int32_t count) {
    int32_t wanted = (int32_t)strlen(letters);
    if (count < wanted)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, wanted};
    if (count > wanted)
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, wanted};
    for (int32_t i = 0; i < count; i++) {
        if (fits(letters[i], kind_of(given[i]))) continue;
        return (GDExtensionCallError){GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i,
                                      (int32_t)kind_for(letters[i])};
    }
    return (GDExtensionCallError){GDEXTENSION_CALL_OK};
}

static Argument read_argument(char letter, const Variant *given) {
    Argument argument = {given, int_of(given), float_of(given)};
    if (letter == 's') argument.text = text_of(given);
    if (letter == 'o' && kind_of(given) == KIND(OBJECT))
        argument.integer = (int64_t)godot.variant_get_object_instance_id(given);
    return argument;
}

static void dispatch(void *user, GDExtensionClassInstancePtr instance,
                     const GDExtensionConstVariantPtr *given, GDExtensionInt count,
                     GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const Function *function = user;
    const char *letters = function->signature + 2;
    *error = check(letters, given, (int32_t)count);
    if (error->error) return;
    Argument args[MOST_ARGUMENTS];
    for (int i = 0; i < count; i++) args[i] = read_argument(letters[i], given[i]);
    Core *core = instance;
    core->depth++;
    *(Variant *)result = function->call(core, args);
    /* A script may free the world's node from inside a tick. */
    if (core->depth == 1 && core->is_closing) close_core(core);
    core->depth--;
    for (int i = 0; i < count; i++) release(args[i].text);
}

static void register_function(const Function *function) {
    Handle name = new_name(function->name);
    Handle argument = new_name("argument");
    Handle blank = {0};
    const char *signature = function->signature;
    GDExtensionPropertyInfo types[2 + MOST_ARGUMENTS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; signature[i]; i++) {
        uint32_t usage = USAGE_DEFAULT | (signature[i] == 'v' ? USAGE_NIL_IS_VARIANT : 0);
        types[i] =
            (GDExtensionPropertyInfo){kind_for(signature[i]), &argument, &blank, 0, &blank, usage};
    }
    /* Godot calls a function with variable arguments in only one way, so one dispatcher serves. */
    GDExtensionClassMethodInfo info = {.name = &name,
                                       .method_userdata = (void *)function,
                                       .call_func = dispatch,
                                       .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                                                       GDEXTENSION_METHOD_FLAG_VARARG,
                                       .has_return_value = signature[0] != '-',
                                       .return_value_info = types,
                                       .argument_count = (uint32_t)strlen(signature) - 2,
                                       .arguments_info = types + 2,
                                       .arguments_metadata = metadata};
    godot.classdb_register_extension_class_method(library, &class_name, &info);
    free_name(name);
    free_name(argument);
}

static GDExtensionObjectPtr create_core(void *user, GDExtensionBool should_notify) {
    Core *core = allocate(user, NULL, 0, sizeof *core);
    if (!core) return NULL;
    *core = (Core){0};
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&base_name);
    godot.object_set_instance(object, &class_name, core);
    const int64_t postinitialize = 0;
    const bool is_reversed = false;
    const void *arguments[] = {&postinitialize, &is_reversed};
    if (should_notify)
        godot.object_method_bind_ptrcall(godot.notification, object, arguments, NULL);
    return object;
}

static void free_core(void *user, GDExtensionClassInstancePtr instance) {
    (void)user;
    close_core(instance);
    release(instance);
}

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    engine_open();
    open_events();
    class_name = new_name("_DeemCore");
    base_name = new_name("RefCounted");
    GDExtensionClassCreationInfo5 info = {
        .is_exposed = true, .create_instance_func = create_core, .free_instance_func = free_core};
    godot.classdb_register_extension_class5(library, &class_name, &base_name, &info);
    for (const Function *const *table = tables; *table; table++) {
        for (const Function *function = *table; function->name; function++)
            register_function(function);
    }
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    godot.classdb_unregister_extension_class(library, &class_name);
    free_name(class_name);
    free_name(base_name);
    close_events();
    engine_close();
}

__attribute__((visibility("default"))) GDExtensionBool
deem_godot_start(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr given,
                 GDExtensionInitialization *initialization);

GDExtensionBool deem_godot_start(GDExtensionInterfaceGetProcAddress find,
                                 GDExtensionClassLibraryPtr given,
                                 GDExtensionInitialization *initialization) {
    library = given;
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return engine_find_functions(find);
}
