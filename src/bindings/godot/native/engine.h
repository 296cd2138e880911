/* The little of Godot that the glue needs. A function that takes a Variant by value consumes it. */
#ifndef DEEM_GODOT_ENGINE_H
#define DEEM_GODOT_ENGINE_H

#include <gdextension_interface.h>
#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define KIND(name) GDEXTENSION_VARIANT_TYPE_##name

/* These have the sizes of a build with single precision. A zeroed Variant is null. */
typedef struct Variant {
    uint64_t opaque[3];
} Variant;

typedef struct Handle { /* a String or a StringName */
    void *opaque;
} Handle;

#define NOTHING ((Variant){{0}})

#define ENGINE_FUNCTIONS(X)                                                         \
    X(ArrayOperatorIndexConst, array_operator_index_const)                          \
    X(ClassdbConstructObject2, classdb_construct_object2)                           \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)            \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)          \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)             \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                \
    X(MemFree, mem_free)                                                            \
    X(MemRealloc, mem_realloc)                                                      \
    X(ObjectCallScriptMethod, object_call_script_method)                            \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                         \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                          \
    X(ObjectSetInstance, object_set_instance)                                       \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)               \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)    \
    X(PrintError, print_error)                                                      \
    X(PrintWarning, print_warning)                                                  \
    X(StringNameNewWithUtf8Chars, string_name_new_with_utf8_chars)                  \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                           \
    X(StringToUtf8Chars, string_to_utf8_chars)                                      \
    X(VariantCall, variant_call)                                                    \
    X(VariantConstruct, variant_construct)                                          \
    X(VariantDestroy, variant_destroy)                                              \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                   \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                          \
    X(VariantGetType, variant_get_type)                                             \
    X(VariantNewCopy, variant_new_copy)                                             \
    X(VariantSet, variant_set)                                                      \
    X(VariantStringify, variant_stringify)

/* The functions that are called by name, of Godot's and of the addon's scripts. */
#define CALLED_NAMES(X)   \
    X(call);              \
    X(size);              \
    X(resize);            \
    X(push_back);         \
    X(is_class);          \
    X(handle_of);         \
    X(on_method);         \
    X(on_start);          \
    X(on_update);         \
    X(on_stop);           \
    X(_deem_step);        \
    X(_deem_halt);        \
    X(_deem_sees);        \
    X(_deem_path_length); \
    X(_deem_ground)

#define AS_FUNCTION(type, name) GDExtensionInterface##type name;
#define AS_NAME(name) Handle name

typedef struct Engine {
    ENGINE_FUNCTIONS(AS_FUNCTION)
    struct {
        CALLED_NAMES(AS_NAME);
    } names;
    /* The first of each pair is for 2D, and the second for 3D. */
    GDExtensionMethodBindPtr get_transform[2], set_transform[2];
    GDExtensionMethodBindPtr has_connections, notification;
    GDExtensionVariantFromTypeConstructorFunc wrap[KIND(VARIANT_MAX)];
    GDExtensionVariantGetInternalPtrFunc peek[KIND(VARIANT_MAX)];
} Engine;

extern Engine godot;

/* False if this Godot lacks a function. */
bool engine_find_functions(GDExtensionInterfaceGetProcAddress find);
void engine_open(void);
void engine_close(void);

/* Through Godot, so that its memory monitor counts deem. It is a deem_allocate_fn. */
void *allocate(void *user, void *block, size_t old_size, size_t new_size);
void release(void *block);

void report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));

Handle new_name(const char *text);
void free_name(Handle name);

Variant of_bool(bool value);
Variant of_int(int64_t value);
Variant of_float(double value);
Variant of_vector(const float vector[3]);
Variant of_text(const char *text);
Variant of_name(const char *text);
Variant of_object(uint64_t id); /* null if it was freed */
Variant of_bytes(const void *bytes, size_t length);
Variant empty(GDExtensionVariantType kind);
Variant copy_of(const Variant *variant);
void drop(Variant variant);

GDExtensionVariantType kind_of(const Variant *variant);
int64_t int_of(const Variant *variant);  /* of a bool or an int; else 0 */
double float_of(const Variant *variant); /* of those or a float; else 0 */
bool vector_of(const Variant *variant, float vector[3]);
char *text_of(const Variant *variant); /* to be released */
size_t size_of(const Variant *container);
const Variant *item_of(const Variant *array, size_t index);
const void *bytes_of(const Variant *bytes);

typedef struct Field {
    const char *key;
    Variant value;
} Field;

Variant of_fields(const Field *fields, size_t count);
void put(Variant *dictionary, Variant key, Variant value);
void push(Variant *array, Variant value);

#define LISTED(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)
#define DICTIONARY(...) of_fields(LISTED(Field, __VA_ARGS__))

/* Calls a built-in function with at most one argument. */
Variant call_builtin(const Variant *self, const Handle *name, const Variant *argument);

/* Calls a function of an object's script, and consumes the arguments. Null if it was freed. */
Variant call_script(uint64_t id, const Handle *name, Variant *arguments, size_t count);

#define CALL_SCRIPT(id, name, ...) call_script(id, &godot.names.name, LISTED(Variant, __VA_ARGS__))

#endif
