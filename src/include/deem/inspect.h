/* Introspection: what is in a model, and what an agent has in mind. For an agent's scores, see
 * decision.h. */
#ifndef DEEM_INSPECT_H
#define DEEM_INSPECT_H

#include <deem/common.h>
#include <deem/search.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a definition defines. Later releases may add kinds. */
typedef uint32_t deem_definition_kind;
enum {
    DEEM_DEFINITION_AGENT = 1,
    DEEM_DEFINITION_VARIABLE = 2, /* the built-in ones too */
    DEEM_DEFINITION_ACTION = 3,
    DEEM_DEFINITION_GOAL = 4,
    DEEM_DEFINITION_SENSOR = 5,
    DEEM_DEFINITION_METHOD = 6,
    DEEM_DEFINITION_HANDLER = 7,
    DEEM_DEFINITION_TABLE = 8,
    DEEM_DEFINITION_SCENARIO = 9,
    DEEM_DEFINITION_PROFILE = 10,
    DEEM_DEFINITION_LEVEL = 11,
    DEEM_DEFINITION_MAP = 12
};

/* One named thing of a model. Any thread may read a model, and the texts that it gives last as long
 * as it does. A reload may move a definition, so keep its name and not its index. */
typedef struct deem_definition {
    uint32_t size;
    deem_definition_kind kind;
    deem_name name;
    const char *text; /* `name`, spelled out */
    const char *doc;
    const char *file; /* empty, with a line of 0, where no place is known */
    uint32_t line;
    uint32_t column;
    uint32_t parameter_count; /* of an action, a goal, a method or a handler */
    uint32_t column_count;    /* of a table */
    deem_type type;           /* a variable's, or what a method is registered to return */
    uint32_t is_bound;        /* 1 for a method or handler that the registry had */
    deem_name base;           /* the agent type that this one extends, or 0 */
} deem_definition;

/* The number of definitions of a kind; 0 for a null model or an unknown kind. */
DEEM_API uint32_t deem_model_definition_count(const deem_model *model, deem_definition_kind kind);

/* Reads one definition. */
DEEM_API deem_status deem_model_get_definition(const deem_model *model, deem_definition_kind kind,
                                               uint32_t index, deem_definition *definition);

/* Reads the index of a definition. DEEM_ERROR_UNKNOWN_NAME if the model has none of that name. */
DEEM_API deem_status deem_model_find_definition(const deem_model *model, deem_definition_kind kind,
                                                deem_name name, uint32_t *index);

/* Fills `indexes` with up to `capacity` of the actions, goals or sensors that an agent type has, in
 * its own order. `count` receives how many there are. What it has only inside a group or through
 * `run` is among them. */
DEEM_API deem_status deem_model_list_agent_definitions(const deem_model *model, deem_name type,
                                                       deem_definition_kind kind, uint32_t *indexes,
                                                       uint32_t capacity, uint32_t *count);

/* The `flags` of a deem_variable. */
enum {
    DEEM_VARIABLE_SHARED = 1,
    DEEM_VARIABLE_EXTERNAL = 2,
    DEEM_VARIABLE_HAS_MIN = 4, /* these two serve where -ffast-math hides an infinity */
    DEEM_VARIABLE_HAS_MAX = 8
};

/* What a variable, or a table's column, can hold. */
typedef struct deem_variable {
    uint32_t size;
    uint32_t flags; /* DEEM_VARIABLE_* */
    deem_name name;
    const char *text; /* `name`, spelled out */
    const char *doc;
    deem_type type;
    uint32_t enumeration; /* of a DEEM_ENUM, for deem_model_get_enum_value; else 0 */
    deem_name table;      /* whose rows it holds, or 0 */
    deem_value initial;   /* its `default`; none for an entity */
    double min;           /* these two are infinite where they are not given */
    double max;
    double step;         /* 0 unless it is a stepped float */
    deem_type key_type;  /* with `per`: DEEM_ENUM for a table's rows, or DEEM_ENTITY; else 0 */
    deem_name key_table; /* that table, or 0 */
} deem_variable;

/* Reads the variable that has this index among the definitions. */
DEEM_API deem_status deem_model_get_variable(const deem_model *model, uint32_t index,
                                             deem_variable *variable);

/* Reads one column of the table that has the index `table_index` among the definitions. */
DEEM_API deem_status deem_model_get_column(const deem_model *model, uint32_t table_index,
                                           uint32_t index, deem_variable *column);

/* One parameter. Those of methods and handlers have no names, and take a row as a DEEM_STRING. */
typedef struct deem_parameter {
    uint32_t size;
    deem_type type;
    deem_name name;
    const char *text;     /* `name`, spelled out */
    deem_name table;      /* whose rows it takes, or 0 */
    uint32_t enumeration; /* of a DEEM_ENUM, for deem_model_get_enum_value; else 0 */
    const char *doc;
} deem_parameter;

/* Reads one parameter of an action, a goal, a method or a handler. */
DEEM_API deem_status deem_model_get_parameter(const deem_model *model, deem_definition_kind kind,
                                              uint32_t definition_index, uint32_t index,
                                              deem_parameter *parameter);

/* The number of values of an enumeration; 0 if there is no such enumeration. */
DEEM_API uint32_t deem_model_enum_value_count(const deem_model *model, uint32_t enumeration);

/* Reads one of them, as a DEEM_ENUM. They are in the order written; a table's begin with `none`. */
DEEM_API deem_status deem_model_get_enum_value(const deem_model *model, uint32_t enumeration,
                                               uint32_t index, deem_value *value);

/* What an entity is. Its texts last until the world is next changed. */
typedef struct deem_entity_info {
    uint32_t size;
    uint32_t is_agent;
    deem_name type;        /* its agent type, also while the model lacks that; or 0 */
    const char *type_text; /* `type`, spelled out */
    const char *name_text; /* its own name, or empty */
    uint32_t tag_count;
    uint32_t reserved;
} deem_entity_info;

/* Reads what an entity is. */
DEEM_API deem_status deem_world_get_entity_info(const deem_world *world, deem_entity entity,
                                                deem_entity_info *info);

/* Reads one of an entity's tags, as a DEEM_STRING. */
DEEM_API deem_status deem_world_get_tag(const deem_world *world, deem_entity entity, uint32_t index,
                                        deem_value *tag);

/* What one agent was doing and sensing at one moment. It never changes, so several threads may read
 * it, and what it gives lasts as long as it does. */
typedef struct deem_inspection deem_inspection;

/* A running goal or action. */
typedef struct deem_frame {
    uint32_t size;
    uint32_t is_goal;
    deem_name name;
    const char *text; /* `name`, spelled out */
    const deem_value *args;
    uint32_t arg_count;
    uint32_t depth;       /* it runs inside the last frame of smaller depth */
    const char *channels; /* those that it was picked for, such as "main, arms"; or empty */
    uint32_t step;        /* of a goal: the place of the running action in its plan, from 0 */
    uint32_t step_count;  /* the plan's length */
    uint32_t is_leaving;  /* it has ended, and waits for the steps of an `on_exit` */
    uint32_t reserved;
} deem_frame;

/* An entity that a sensor holds. */
typedef struct deem_percept {
    uint32_t size;
    uint32_t is_sensed; /* 0 if it is only remembered */
    deem_name sensor;
    const char *sensor_text;
    deem_entity entity;
    uint64_t entity_id; /* the game's own */
    double age;         /* seconds since it was lost */
    float position[3];  /* where it was last sensed */
    uint32_t reserved;
} deem_percept;

/* Copies an agent's stack, plans and senses. The caller owns the result, which outlives changes to
 * the world. */
DEEM_API deem_status deem_world_inspect(const deem_world *world, deem_entity agent,
                                        deem_inspection **inspection);

/* Frees an inspection; null is ignored. */
DEEM_API void deem_inspection_destroy(deem_inspection *inspection);

/* The number of running goals and actions, on all channels; 0 for null. */
DEEM_API uint32_t deem_inspection_frame_count(const deem_inspection *inspection);

/* Reads one frame. Each is followed by those that run inside it. */
DEEM_API deem_status deem_inspection_get_frame(const deem_inspection *inspection, uint32_t index,
                                               deem_frame *frame);

/* Reads one step of a goal's plan. Those that are done come first. */
DEEM_API deem_status deem_inspection_get_step(const deem_inspection *inspection,
                                              uint32_t frame_index, uint32_t index,
                                              deem_plan_step *step);

/* The number of entities that the agent's sensors hold, each counted once a sensor; 0 for null. */
DEEM_API uint32_t deem_inspection_percept_count(const deem_inspection *inspection);

/* Reads one percept. They are in the order of the agent's sensors, oldest entity first. */
DEEM_API deem_status deem_inspection_get_percept(const deem_inspection *inspection, uint32_t index,
                                                 deem_percept *percept);

#ifdef __cplusplus
}
#endif

#endif
