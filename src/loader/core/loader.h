/* The state of one load. Private to this layer.
 *
 * One mistake gives one message. So what was reported goes on as a broken tree, NO_EXPR, NO_INDEX
 * or type 0, and whoever meets one of those says nothing more. */
#ifndef DEEM_LOADER_CORE_LOADER_H
#define DEEM_LOADER_CORE_LOADER_H

#include "document/project/project.h"
#include "document/sheet/sheet.h"
#include "loader/keys/catalog.h"
#include "loader/keys/lint_settings.h"
#include "model/model.h"

#define REPORT(loader, ...) deem_report((loader)->diagnostics, __VA_ARGS__)
#define HELP(loader, ...) deem_report_help((loader)->diagnostics, __VA_ARGS__)
#define RELATE(loader, ...) deem_report_related((loader)->diagnostics, __VA_ARGS__)

typedef enum Progress { PROGRESS_UNREAD, PROGRESS_WAITING, PROGRESS_READ } Progress;

/* An entry of a section. It has the same index there as in the model's table. */
typedef struct Definition {
    Label label;
    const Tree *value; /* null for what is built in, or only registered */
    Progress progress;
    Place cycle;   /* the use that leads back to it, if any */
    uint64_t work; /* that it took to read, for an option or a sensor */
    bool is_used;
    bool is_broken; /* an error hid something that its users rely on */
} Definition;

typedef struct Section {
    ARRAY(Definition) definitions;
    Map by_name;
    bool is_incomplete; /* an error hid some, so a name that seems unknown may not be */
} Section;

/* A name that a spawn gives. */
typedef struct Spawned {
    uint32_t owner; /* as SYMBOL_SPAWNED has it */
    uint32_t name;  /* an index into `entity_names` */
    uint32_t agent;
    bool is_agent, is_later;
    Place place;
} Spawned;

/* One of the enumerations that have a certain value. */
typedef struct Holder {
    uint32_t enumeration, next;
} Holder;

/* A `rate`, which must wait until all that it may name is read. */
typedef struct Rate {
    Variable *variable;
    const Tree *tree;
} Rate;

typedef struct ConsiderationDraft ConsiderationDraft;
typedef struct TableDraft TableDraft;

/* What one profile puts in place of a constant's value or an option's priority. */
typedef struct Variation {
    const struct Variation *next;
    uint32_t profile; /* as its variables hold it */
    const Tree *tree;
} Variation;

typedef struct Fields Fields;
typedef struct PackedFields PackedFields;

/* A hash table of positions among the symbols, each plus 1. It has no arena. */
typedef struct SymbolSet {
    uint32_t *slots;
    size_t room;
} SymbolSet;

enum { RECENT_NAMES = 256 };

typedef struct Loader {
    Arena *arena;  /* freed once the model is filled in */
    Arena *shown;  /* for what tools read afterwards: the symbols and the like */
    Arena *kept;   /* the model's */
    Arena scratch; /* rewound after each expression */
    const Project *project;
    const Extract *extract; /* null if all of the project is loaded */
    LoadMeter *meter;
    const deem_registry *registry;
    deem_diagnostics *diagnostics;
    Model *model;
    LintSettings *lint;
    bool allows_unbound;

    uint64_t spent, allowance; /* see deem_spend */
    uint64_t next_look;        /* at those two and the meter */
    uint64_t names_compared;
    bool is_past_limit;
    struct {
        char *next;
        size_t left, count;
    } large; /* see deem_keep_large */

    Symbols *symbols; /* null unless the index is wanted */
    SymbolSet symbols_seen;
    const char *recent_names[RECENT_NAMES]; /* texts of symbols, by their hashes */
    Places *ordered_objects;                /* the same */
    const Pattern *name_pattern;

    Section sections[SECTION_COUNT];
    ARRAY(uint32_t) pending; /* see deem_read_in_order */

    /* The model's tables that have an entry for each definition. */
    Constant *constants;
    Method *methods;
    Handler *handlers;
    NamedCurve *curves;
    NamedState *states;
    Option *options;
    InfluenceMap *maps;
    Scenario *scenarios;
    DataTable *tables;
    NamedExpression *expressions;

    /* Those that grow until deem_loader_publish. */
    CodeBuilder code;
    Map code_index; /* the memory of its `by_hash`, once that is large */
    ARRAY(const char *) strings;
    ARRAY(uint32_t) recodings;
    ARRAY(Enumeration) enumerations;
    ARRAY(Heuristic) heuristics;
    ARRAY(Tag) tags;
    ARRAY(Consideration) considerations;
    ARRAY(Label) entity_names;
    Map string_index, recoding_index, enumeration_index, heuristic_index, tag_index, match_index,
        consideration_index, entity_name_index;

    Expr self;
    Expr *own_reads;    /* for each variable, the agent's own, once that has been compiled */
    Map enum_positions; /* from an enumeration and a name */
    ARRAY(Holder) holders;
    Map first_holder;
    ARRAY(Spawned) spawned;
    Map spawned_index; /* from an owner and a name */
    ARRAY(Rate) rates;
    Map parameter_names;
    Map hidden_names; /* see deem_hide_name */
    const Curve **presets;
    ConsiderationDraft *consideration_drafts;
    TableDraft *table_drafts;
    Indexes *table_rows; /* for each table, its rows as constants, once a domain has needed them */
    ARRAY(Sheet) sheets;
    Map loose_row_positions; /* see deem_sheet_key */
    bool has_read_columns;
    Map column_index; /* from a table and a name */
    Map written_index, called_curve_index;
    const Tree **expression_texts; /* null where one is broken */
    PackedFields *option_fields;

    ARRAY(uint32_t) constant_order, map_order; /* each after those that it needs */
    const Variation **priority_variations;     /* a list for each option */
    Expr own_profile, world_profile;           /* the reads of those two variables */
    bool takes_plain_constants; /* a fixed setting is being read that can follow the profiles */
    bool has_met_varied;        /* a constant that they change was named since this was cleared */
    bool is_up_unknown;         /* an error may have hidden `up` */
    bool is_reading_walls, is_level_broken;
    uint64_t map_cells;
    ARRAY(Expr) doors; /* each different `while` of a wall */
    Map door_index;
    Model *spent_models[2];         /* see LoadAids */
    ARRAY(uint32_t) object_actions; /* the options that smart objects offer */

    ARRAY(Step) steps; /* of the action that is being read */
    ARRAY(Label) channels;
    ARRAY(struct GroupOverride) group_overrides; /* those that are still to be read */
    ARRAY(Ability) abilities;
    uint32_t *ability_of; /* for each option, 1 more than its place in `abilities` */
} Loader;

/* What a fresh model has in the tables that grow. */
void deem_loader_begin(Loader *loader);

/* Hands those tables to the model. */
void deem_loader_publish(Loader *loader);

/* Frees what only the loader needed, however the load went. */
void deem_loader_end(Loader *loader);

/* Ends the load after an error of RULE_LIMIT. */
_Noreturn void deem_loader_stop(Loader *loader);

/* Counts work, in about the time that a byte of text takes. Aliases, `extends` and named parts
 * multiply what is written, so this stops a small project that would take without end. */
void deem_spend(Loader *loader, uint64_t work, Place place);

/* Room in the model for one of many arrays that may be large. Taken one by one, they could leave
 * half of the arena's blocks empty. */
void *deem_keep_large(Loader *loader, size_t count, size_t item_size);

/* A copy of a scalar's text in the model. */
const char *deem_keep_text(Loader *loader, const Tree *scalar);

/* The index of a text among the model's strings. */
uint32_t deem_intern(Loader *loader, const char *text, size_t length);

static inline Node loader_node(const Loader *loader, Expr expr) {
    return loader->code.nodes.items[expr];
}

static inline deem_type expr_type(const Loader *loader, Expr expr) {
    return loader->code.nodes.items[expr].type;
}

static inline bool is_enum_of_profiles(const Loader *loader, uint32_t enumeration) {
    return loader->own_profile &&
           enumeration == loader_node(loader, loader->own_profile).enumeration;
}

/* The table whose rows are these values, or null. */
static inline const DataTable *table_of(const Loader *loader, deem_type type,
                                        uint32_t enumeration) {
    const Enumeration *values = type == DEEM_ENUM ? &loader->enumerations.items[enumeration] : NULL;
    return values && values->is_of_table ? &loader->tables[values->table] : NULL;
}

static inline bool may_leave_out_z(const Loader *loader) {
    return loader->model->is_z_up || loader->is_up_unknown;
}

static inline Expr float_constant(Loader *loader, double number) {
    return code_constant(&loader->code, DEEM_FLOAT, float_value((float)number));
}

static inline Definition *definition_at(const Loader *loader, SymbolKind kind, uint32_t index) {
    return &loader->sections[kind].definitions.items[index];
}

static inline uint32_t definition_count(const Loader *loader, SymbolKind kind) {
    return loader->sections[kind].definitions.count;
}

/* Where an action or a goal stands in `options`. */
static inline uint32_t option_index(const Loader *loader, SymbolKind kind, uint32_t index) {
    bool is_after_actions = kind == SYMBOL_GOAL && index != NO_INDEX;
    return is_after_actions ? definition_count(loader, SYMBOL_ACTION) + index : index;
}

static inline Definition *definition_of(const Loader *loader, const Option *option) {
    SymbolKind kind = option->is_goal && !option->is_action_goal ? SYMBOL_GOAL : SYMBOL_ACTION;
    return definition_at(loader, kind, option->definition - option_index(loader, kind, 0));
}

_Noreturn void deem_stop_at_parameter(Loader *loader, Place place);

#endif
