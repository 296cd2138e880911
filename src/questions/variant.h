/* A project's files in memory, with some values changed. */
#ifndef DEEM_QUESTIONS_VARIANT_H
#define DEEM_QUESTIONS_VARIANT_H

#include "document/rewrite/rewrite.h"
#include "loader/load.h"

typedef struct Variant {
    const Project *project; /* as it was before any change */
    const deem_registry *registry;
    uint32_t flags;             /* of its loads; at first, unbound functions are allowed */
    ARRAY(deem_source) sources; /* its files in their order, and then any that are added */
} Variant;

/* A value of one file. */
typedef struct Address {
    const SourceFile *file; /* null if there is no such value */
    TreePath path;
    const Tree *tree; /* null if it is not written yet */
} Address;

Variant deem_variant_of(Arena *arena, const Project *project, const deem_registry *registry);

/* Returns null, or why the file cannot be changed so. */
const char *deem_variant_edit(Arena *arena, Variant *variant, const Address *address,
                              RewriteKind kind, const char *json);

/* Writes in a constant's value, given as `name=value`. Returns null, or why not; `is_known` tells
 * whether the project has that constant. */
const char *deem_variant_set_constant(Arena *arena, Variant *variant, const char *setting,
                                      bool *is_known);

/* Adds a file of definitions in JSON. */
void deem_variant_add(Arena *arena, Variant *variant, const char *name, const char *json);

/* As deem_load_open. */
deem_status deem_variant_load(const Variant *variant, Load *load);

/* For one of many loads, which its project outlives. It parses only the files that are changed, and
 * takes over the levels of `spent`, which may be null and will not run again. */
deem_status deem_variant_load_after(const Variant *variant, Model *spent, Load *load);

/* The first error of a load that has failed. */
const char *deem_load_error(Arena *arena, const Load *load);

Address deem_address_of_definition(Arena *arena, const Project *project, const char *section,
                                   const char *name);

/* What a profile gives a constant. */
Address deem_address_in_profile(Arena *arena, const Project *project, const char *profile,
                                const char *constant);

/* The value that is written at a place. */
Address deem_address_at(Arena *arena, const Project *project, Place place);

/* One step further in, where there may be nothing yet. */
Address deem_address_within(Arena *arena, Address outer, PathStep step);

#endif
