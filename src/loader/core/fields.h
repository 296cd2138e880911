/* Reads trees through the key tables. Every function here takes a null tree for one that was left
 * out, and is silent about that and about a broken one. */
#ifndef DEEM_LOADER_CORE_FIELDS_H
#define DEEM_LOADER_CORE_FIELDS_H

#include "loader/core/names.h"
#include "loader/keys/keys.h"

typedef SLICE(Tree) Items;
typedef SLICE(TreeEntry) Entries;

/* A mapping's values by their keys' positions in a table. */
struct Fields {
    const KeyTable *table;
    Place place;        /* where to say that a key is missing */
    bool is_incomplete; /* an error may have hidden a key */
    bool has_lost_keys; /* and one that no message names */
    const Tree *keys[MOST_KEYS], *values[MOST_KEYS];
};

static inline bool is_broken(const Tree *tree) {
    return tree && tree->kind == TREE_BROKEN;
}

static inline bool is_readable(const Tree *tree) {
    return tree && tree->kind != TREE_BROKEN;
}

static inline bool is_for_linter(const TreeEntry *entry) {
    return *entry->key.text == '$' && tree_is(&entry->key, deem_ignore_key.name);
}

static inline const Key *field_key(const Fields *fields, uint32_t index) {
    return &fields->table->keys[index];
}

/* A list's items, or anything else as a list of one. */
Items deem_items(Loader *loader, const Tree *tree);

/* The same for conditions and effects, where `[x >= 1,5]` can only be a decimal comma. */
Items deem_statements(Loader *loader, const Tree *tree);

/* A mapping's entries. Anything else has none, and is reported as not being `wanted`. */
Entries deem_entries(Loader *loader, const Tree *tree, const char *wanted);

/* The same where their order matters, so that they may also be a list of mappings. */
Entries deem_ordered_entries(Loader *loader, const Tree *tree, const char *wanted);

/* False if an error may have hidden one of those. */
bool deem_has_all_entries(const Tree *tree);

/* Notes for the linter that the order of a mapping's keys matters, if it is a JSON object. */
void deem_note_ordered(Loader *loader, const Tree *mapping);

/* "expected `wanted`, but found ...". */
Diagnostic *deem_report_shape(Loader *loader, const Tree *tree, const char *wanted);

/* Whether it is a scalar with a value; reports it if not. */
bool deem_expect_scalar(Loader *loader, const Tree *tree, const char *wanted);

/* Whether it is a list of `count` items; reports it under `rule` if not. */
bool deem_expect_items(Loader *loader, const Tree *tree, uint32_t count, Rule rule,
                       const char *form, Items *items);

/* The same for the three numbers of a vec3, or two if z is up. */
bool deem_expect_coordinates(Loader *loader, const Tree *tree, const char *form, Items *items);

/* Reports an empty list. */
Items deem_some_items(Loader *loader, const Fields *fields, uint32_t index);

/* Reports unknown keys and keys without values. An empty tree is a mapping without keys. */
void deem_fields_read_some(Loader *loader, const KeyTable *table, const Tree *tree, Place place,
                           Fields *fields);

/* The same, and reports the required keys that are missing. */
void deem_fields_read(Loader *loader, const KeyTable *table, const Tree *tree, Place place,
                      Fields *fields);

static inline void definition_fields(Loader *loader, const KeyTable *table,
                                     const Definition *definition, Fields *fields) {
    deem_fields_read(loader, table, definition->value, definition->label.place, fields);
}

/* NO_INDEX if the table has no such key. */
uint32_t deem_key_position(const KeyTable *table, const char *text);

/* Hides the names of the definitions that a tree may hold. */
void deem_hide_keys(Loader *loader, const Tree *tree);

/* The position of a key. An unknown one is reported; it gives the likeliest, or NO_INDEX. */
uint32_t deem_key_find(Loader *loader, const Fields *so_far, const TreeEntry *entry,
                       bool *is_known);

/* Reports that `what` is missing, unless an error may have hidden it. */
Diagnostic *deem_report_missing(Loader *loader, const Fields *fields, const char *what);

/* If the key is given, reports that it `reason`, and forgets it. Null if it says nothing. */
Diagnostic *deem_refuse_key(Loader *loader, Fields *fields, uint32_t index, const char *reason);

/* Reads a number, an int, a bool or a word, as `key` has it. Only success sets `number`. */
bool deem_scalar_read(Loader *loader, const Key *key, const Tree *tree, double *number);

/* Reports a number that `key` does not allow. `profile` is the one that gives it, or null. */
bool deem_check_bounds_in(Loader *loader, const Key *key, double number, Place place,
                          const char *profile);

static inline bool deem_check_bounds(Loader *loader, const Key *key, double number, Place place) {
    return deem_check_bounds_in(loader, key, number, place, NULL);
}

/* Whether the whole text is a number. `.inf` and `Infinity` are. */
bool deem_text_is_number(const char *text, size_t length, double *number);

/* Whether the whole text is true, yes or on, or false, no or off, in any letter case. */
bool deem_text_is_bool(const char *text, size_t length, bool *truth);

/* The number that someone wrote to get this float: 0.1 for the float nearest to it. */
double deem_as_written(float number);

/* Null if the scalar is none of these words. */
const Word *deem_word_find(const Word *words, const Tree *scalar);

static inline double field_or(Loader *loader, const Fields *fields, uint32_t index,
                              double otherwise) {
    if (!fields->values[index]) return otherwise;
    deem_scalar_read(loader, field_key(fields, index), fields->values[index], &otherwise);
    return otherwise;
}

/* The value, or else the table's default. */
static inline double field_value(Loader *loader, const Fields *fields, uint32_t index) {
    return field_or(loader, fields, index, field_key(fields, index)->fallback);
}

/* The index of the `kind` that a scalar names, or NO_INDEX. */
uint32_t deem_reference(Loader *loader, SymbolKind kind, const Tree *tree);

/* `inherited`, and then each thing that the key's list names, once. */
Indexes deem_field_references(Loader *loader, const Fields *fields, uint32_t index,
                              Indexes inherited);

/* Null if it is left out or malformed. */
const Pattern *deem_pattern_read(Loader *loader, const Tree *tree);

#endif
