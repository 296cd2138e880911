/* Statuses, names, values and the hooks that every part of the library shares. */
#ifndef DEEM_COMMON_H
#define DEEM_COMMON_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(DEEM_BUILDING)
#define DEEM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define DEEM_API __attribute__((visibility("default")))
#else
#define DEEM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The game's functions, by name: see registry.h. */
typedef struct deem_registry deem_registry;

/* Loaded definitions: see model.h. It never changes, so worlds on several threads may share it. */
typedef struct deem_model deem_model;

/* Entities, their variables, and time: see world.h. */
typedef struct deem_world deem_world;

/* The library's version, such as "1.2.0". Static text; any thread. */
DEEM_API const char *deem_version(void);

/* How a call went. Later releases may add errors. */
typedef int32_t deem_status;
enum {
    DEEM_OK = 0,
    DEEM_ERROR_ARGUMENT = 1,     /* a null pointer, an unset `size` or a number out of range */
    DEEM_ERROR_MEMORY = 2,       /* the allocator refused */
    DEEM_ERROR_FILE = 3,         /* a path cannot be read or written */
    DEEM_ERROR_DEFINITIONS = 4,  /* the definitions have errors: see the diagnostics */
    DEEM_ERROR_UNKNOWN_NAME = 5, /* the model has nothing of that name, or no longer has */
    DEEM_ERROR_DUPLICATE = 6,    /* the name is taken */
    DEEM_ERROR_STALE = 7,        /* the entity was despawned, or the ticket is over */
    DEEM_ERROR_TYPE = 8,         /* a value of another type was needed */
    DEEM_ERROR_REFUSED = 9,      /* a variable cannot hold the value, or a port cannot be had */
    DEEM_ERROR_NOT_AGENT = 10,   /* the entity has no brain */
    DEEM_ERROR_BUSY = 11,        /* not allowed from inside this callback */
    DEEM_ERROR_SNAPSHOT = 12,    /* the snapshot is cut, altered or from a later release */
    DEEM_ERROR_KEYED = 13        /* a variable or column with `per` needs a key; others take none */
};

/* One sentence on a status. Static text; any thread. */
DEEM_API const char *deem_status_text(deem_status status);

/* A handle to whatever the definitions call by some name: a variable, an action, a tag, an enum
 * value. It depends on the text alone, so it holds across reloads, worlds and processes. */
typedef uint64_t deem_name;

/* The handle of a name; 0 for null or empty text. Any thread. */
DEEM_API deem_name deem_name_of(const char *text);

/* An entity of one world. It carries a generation, so a despawned one is detected. */
typedef uint64_t deem_entity;
#define DEEM_NONE ((deem_entity)0)

/* The type of a variable, a parameter or a result. */
typedef uint32_t deem_type;
enum {
    DEEM_BOOL = 1,
    DEEM_INT = 2,
    DEEM_FLOAT = 3,
    DEEM_ENUM = 4,
    DEEM_ENTITY = 5,
    DEEM_STRING = 6,
    DEEM_VEC3 = 7
};

/* A value of any type; `type` tells which field counts. Text that the library puts here is
 * borrowed. A variable's or a call's lasts until the world is next changed.
 *
 * A table's row is a DEEM_ENUM with the row's name, or "none". Where the library wants a DEEM_ENUM,
 * it also takes a DEEM_STRING, which is how methods and handlers are given a row. */
typedef struct deem_value {
    deem_type type;
    int32_t integer;    /* DEEM_INT; DEEM_BOOL, where any value but 0 is true */
    float number;       /* DEEM_FLOAT */
    float vector[3];    /* DEEM_VEC3 */
    deem_entity entity; /* DEEM_ENTITY */
    deem_name name;     /* DEEM_ENUM */
    const char *text;   /* DEEM_STRING; also DEEM_ENUM, where it is read if `name` is 0 */
} deem_value;

/* How much a diagnostic, a change or a log message matters. */
typedef uint32_t deem_severity;
enum { DEEM_SEVERITY_NOTE = 1, DEEM_SEVERITY_WARNING = 2, DEEM_SEVERITY_ERROR = 3 };

/* Allocates when `block` is null, frees when `new_size` is 0, and resizes otherwise. Blocks must
 * be aligned as malloc's are. Returns null, keeping `block`, when there is no memory. Must be
 * thread-safe if the library is used from several threads. */
typedef void *deem_allocate_fn(void *user, void *block, size_t old_size, size_t new_size);

/* Receives what goes wrong while a world runs, on the thread that ticks it. */
typedef void deem_log_fn(void *user, deem_severity severity, const char *message);

#ifdef __cplusplus
}
#endif

#endif
