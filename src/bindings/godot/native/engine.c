#include "engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SCRIPT_ARGUMENTS = 8 };

Engine godot;

bool engine_find_functions(GDExtensionInterfaceGetProcAddress find) {
    bool has_all = true;
#define FIND(type, name)                                                  \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    has_all &= godot.name != NULL;
    ENGINE_FUNCTIONS(FIND)
    return has_all;
}

/* The hash stands for a signature, which later releases of Godot keep. */
static GDExtensionMethodBindPtr find_method(const char *owner, const char *name, int64_t hash) {
    Handle names[] = {new_name(owner), new_name(name)};
    GDExtensionMethodBindPtr method = godot.classdb_get_method_bind(&names[0], &names[1], hash);
    free_name(names[0]);
    free_name(names[1]);
    return method;
}

void engine_open(void) {
    for (int kind = KIND(BOOL); kind < KIND(VARIANT_MAX); kind++) {
        godot.wrap[kind] = godot.get_variant_from_type_constructor(kind);
        godot.peek[kind] = godot.variant_get_ptr_internal_getter(kind);
    }
#define MAKE_NAME(name) godot.names.name = new_name(#name)
    CALLED_NAMES(MAKE_NAME);
    godot.get_transform[0] = find_method("CanvasItem", "get_global_transform", 3814499831);
    godot.set_transform[0] = find_method("Node2D", "set_global_transform", 2761652528);
    godot.get_transform[1] = find_method("Node3D", "get_global_transform", 3229777777);
    godot.set_transform[1] = find_method("Node3D", "set_global_transform", 2952846383);
    godot.has_connections = find_method("Object", "has_connections", 2619796661);
    godot.notification = find_method("Object", "notification", 4023243586);
}

void engine_close(void) {
#define FREE_NAME(name) free_name(godot.names.name)
    CALLED_NAMES(FREE_NAME);
}

void release(void *block) {
    if (block) godot.mem_free(block);
}

void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    (void)old_size;
    if (new_size) return godot.mem_realloc(block, new_size);
    release(block);
    return NULL;
}

void report_error(const char *format, ...) {
    char message[1024] = "deem: ";
    size_t length = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + length, sizeof message - length, format, arguments);
    va_end(arguments);
    godot.print_error(message, "deem", "res://addons/deem", 0, false);
}

Handle new_name(const char *text) {
    Handle name;
    godot.string_name_new_with_utf8_chars(&name, text);
    return name;
}

void free_name(Handle name) {
    godot.variant_get_ptr_destructor(KIND(STRING_NAME))(&name);
}

static void free_string(Handle string) {
    godot.variant_get_ptr_destructor(KIND(STRING))(&string);
}

static Variant wrap(GDExtensionVariantType kind, const void *value) {
    Variant variant;
    godot.wrap[kind](&variant, (void *)value);
    return variant;
}

static void *peek(const Variant *variant) {
    return godot.peek[kind_of(variant)]((Variant *)variant);
}

Variant of_bool(bool value) {
    return wrap(KIND(BOOL), &value);
}

Variant of_int(int64_t value) {
    return wrap(KIND(INT), &value);
}

Variant of_float(double value) {
    return wrap(KIND(FLOAT), &value);
}

Variant of_vector(const float vector[3]) {
    return wrap(KIND(VECTOR3), vector);
}

Variant of_text(const char *text) {
    Handle string;
    godot.string_new_with_utf8_chars(&string, text ? text : "");
    Variant variant = wrap(KIND(STRING), &string);
    free_string(string);
    return variant;
}

Variant of_name(const char *text) {
    Handle name = new_name(text ? text : "");
    Variant variant = wrap(KIND(STRING_NAME), &name);
    free_name(name);
    return variant;
}

Variant of_object(uint64_t id) {
    GDExtensionObjectPtr object = godot.object_get_instance_from_id(id);
    return object ? wrap(KIND(OBJECT), &object) : NOTHING;
}

Variant of_bytes(const void *bytes, size_t length) {
    Variant array = empty(KIND(PACKED_BYTE_ARRAY));
    Variant size = of_int((int64_t)length);
    drop(call_builtin(&array, &godot.names.resize, &size));
    if (length && size_of(&array) == length)
        memcpy(godot.packed_byte_array_operator_index(peek(&array), 0), bytes, length);
    return array;
}

Variant empty(GDExtensionVariantType kind) {
    Variant variant;
    GDExtensionCallError error;
    godot.variant_construct(kind, &variant, NULL, 0, &error);
    return variant;
}

Variant copy_of(const Variant *variant) {
    Variant copy;
    godot.variant_new_copy(&copy, variant);
    return copy;
}

void drop(Variant variant) {
    godot.variant_destroy(&variant);
}

GDExtensionVariantType kind_of(const Variant *variant) {
    return godot.variant_get_type(variant);
}

int64_t int_of(const Variant *variant) {
    if (kind_of(variant) == KIND(BOOL)) return *(bool *)peek(variant);
    return kind_of(variant) == KIND(INT) ? *(int64_t *)peek(variant) : 0;
}

double float_of(const Variant *variant) {
    return kind_of(variant) == KIND(FLOAT) ? *(double *)peek(variant) : (double)int_of(variant);
}

bool vector_of(const Variant *variant, float vector[3]) {
    bool is_flat = kind_of(variant) == KIND(VECTOR2);
    if (!is_flat && kind_of(variant) != KIND(VECTOR3)) return false;
    vector[2] = 0;
    memcpy(vector, peek(variant), (is_flat ? 2 : 3) * sizeof *vector);
    return true;
}

char *text_of(const Variant *variant) {
    Handle string = {0};
    godot.variant_stringify(variant, &string);
    GDExtensionInt length = godot.string_to_utf8_chars(&string, NULL, 0);
    char *text = allocate(NULL, NULL, 0, (size_t)length + 1);
    if (text) text[godot.string_to_utf8_chars(&string, text, length)] = '\0';
    free_string(string);
    return text;
}

size_t size_of(const Variant *container) {
    Variant size = call_builtin(container, &godot.names.size, NULL);
    return (size_t)int_of(&size);
}

const Variant *item_of(const Variant *array, size_t index) {
    return godot.array_operator_index_const(peek(array), (GDExtensionInt)index);
}

const void *bytes_of(const Variant *bytes) {
    if (!size_of(bytes)) return "";
    return godot.packed_byte_array_operator_index_const(peek(bytes), 0);
}

void put(Variant *dictionary, Variant key, Variant value) {
    GDExtensionBool is_valid;
    godot.variant_set(dictionary, &key, &value, &is_valid);
    drop(key);
    drop(value);
}

Variant of_fields(const Field *fields, size_t count) {
    Variant dictionary = empty(KIND(DICTIONARY));
    for (size_t i = 0; i < count; i++) put(&dictionary, of_text(fields[i].key), fields[i].value);
    return dictionary;
}

void push(Variant *array, Variant value) {
    drop(call_builtin(array, &godot.names.push_back, &value));
    drop(value);
}

Variant call_builtin(const Variant *self, const Handle *name, const Variant *argument) {
    Variant result;
    GDExtensionCallError error;
    GDExtensionConstVariantPtr given = argument;
    godot.variant_call((Variant *)self, name, &given, argument != NULL, &result, &error);
    return result;
}

Variant call_script(uint64_t id, const Handle *name, Variant *arguments, size_t count) {
    GDExtensionConstVariantPtr given[MOST_SCRIPT_ARGUMENTS];
    for (size_t i = 0; i < count; i++) given[i] = &arguments[i];
    GDExtensionObjectPtr object = godot.object_get_instance_from_id(id);
    Variant result = NOTHING;
    GDExtensionCallError error;
    if (object) {
        godot.object_call_script_method(object, name, given, (GDExtensionInt)count, &result,
                                        &error);
    }
    for (size_t i = 0; i < count; i++) drop(arguments[i]);
    return result;
}
