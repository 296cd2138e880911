/* _DeemCore, the one native class: a project, its world, and the nodes that stand for its
 * entities. Only the addon's own scripts use it. */
#ifndef DEEM_GODOT_CORE_H
#define DEEM_GODOT_CORE_H

#include <deem/deem.h>
#include <deem/studio.h>
#include <deem/watch.h>

#include "engine.h"

enum { MOST_PARAMETERS = 16 };

/* The `flags` of a Link, as internal/session.gd has them. */
enum {
    LINK_TURNS = 1,
    LINK_FACES_PLUS_Z = 2,
    LINK_IS_STEERED = 4, /* its script carries out its moves */
    LINK_NAVIGATES = 8,
    LINK_CASTS_RAYS = 16,
    LINK_IS_AGENT = 32 /* its node has an agent's signals */
};

typedef struct Pose {
    float position[3], forward[3];
} Pose;

/* An entity's nodes. Its id in the world is the link's index plus one. */
typedef struct Link {
    deem_entity entity;  /* DEEM_NONE if the link is free */
    uint64_t node, body; /* instance ids; the body's is 0 while it is out of the tree */
    uint32_t flags;
    uint32_t dimensions; /* 0 for a body without a place */
    uint32_t next_free;
    uint64_t heard_in;   /* the last listing in which a script heard of it */
    float transform[12]; /* the body's, and the entity's pose, when the two last agreed */
    Pose pose;
} Link;

/* A declared method or handler, which the scripts carry out. */
typedef struct Binding {
    struct Binding *next;
    struct Core *core;
    deem_definition_kind kind;
    deem_name name;
    Variant text;
    struct Signature {
        deem_type returns, params[MOST_PARAMETERS];
        uint32_t count;
    } signature;
    bool is_registered; /* in the present registry; older models may call it all the same */
    bool has_complained;
} Binding;

typedef struct Core {
    uint64_t host;  /* the instance id of internal/calls.gd, which is called back */
    uint32_t depth; /* of the calls into this that are under way */
    bool is_closing;
    deem_registry *registry;
    Binding *bindings;
    deem_model *model;
    deem_world *world;
    deem_watcher *watcher;
    deem_studio *studio;
    const deem_call *method_call; /* the one under way, whose reads may be imagined */
    char *returned_text;          /* a method's result must outlast its call */
    Link *links;
    deem_entity *entities; /* room to read the poses of all links at once */
    Pose *poses;
    uint32_t link_count, link_room, first_free;
    uint64_t listings; /* of signals, so far */
    char error[1024];  /* why the game was last refused, which the glue's own calls leave alone */
} Core;

typedef struct Argument {
    const Variant *variant;
    int64_t integer;
    double number;
    char *text;
} Argument;

/* A signature is a letter for the result, a colon, and one for each argument: see extension.c. */
typedef struct Function {
    const char *name, *signature;
    Variant (*call)(Core *core, const Argument *args);
} Function;

/* Each ends with a null name. */
extern const Function project_functions[], call_functions[], world_functions[],
    variable_functions[], mind_functions[], body_functions[], event_functions[], tool_functions[];

/* project.c */
const deem_model *model_of(const Core *core);
Variant of_findings(deem_status status, deem_diagnostics *diagnostics); /* and frees them */
deem_status keep_bytes(void *variant, const void *bytes, size_t length);
void close_core(Core *core);

/* calls.c */
deem_status bind_declarations(Core *core, const deem_model *model);
void free_bindings(Core *core);

/* values.c */
Variant of_value(const Core *core, const deem_value *value);
Variant of_values(const Core *core, const deem_value *values, uint32_t count);

/* DEEM_ERROR_TYPE if it cannot be a `type`. Release the value's text afterwards. */
deem_status to_value(const Core *core, const Variant *variant, deem_type type, deem_value *value);

/* What to_value wanted in place of a Variant that it refused. */
const char *wanted_text(deem_type type, const Variant *refused);

/* Reports an error, and keeps it as the last. */
void refuse(Core *core, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Reports a failure, and gives Godot's Error for the status. */
Variant of_status(Core *core, deem_status status);

/* bodies.c */
Link *find_link(const Core *core, deem_entity entity, uint64_t id);
Link *link_of(const Core *core, deem_entity entity);
Variant of_entity(const Core *core, deem_entity entity);
void read_body(Core *core, Link *link);
void catch_up(Core *core, deem_entity entity);
void read_bodies(Core *core);
void move_bodies(Core *core);

/* ways.c */
deem_navigation navigation_for(Core *core);

/* events.c */
void open_events(void);
void close_events(void);

/* tools.c */
void close_studio(Core *core);

#endif
