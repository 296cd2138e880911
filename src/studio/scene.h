/* What a frame shows, whether it comes from a live world or from a trace. */
#ifndef DEEM_STUDIO_SCENE_H
#define DEEM_STUDIO_SCENE_H

#include "host/text/floor_plan.h"
#include "studio/studio.h"

enum { FIGURE_LIMIT = 2000, MATCH_LIMIT = 200 };

typedef struct Kind {
    const char *type; /* null for a plain entity */
    Texts tags;
} Kind;

typedef struct Figure {
    deem_entity entity, target;
    const char *label;  /* null in a live world, which is asked only if need be */
    const char *action; /* null for none */
    deem_name action_name;
    uint32_t kind;
    Vec3 position, forward; /* these and `destination` are as `from_above` gives them */
    bool is_moving;
    Vec3 destination;
    const struct TraceValue *senses; /* in a trace: its occluded sensors that vary */
} Figure;

typedef struct Scene {
    Arena *arena;
    double time;
    uint32_t total;
    Area bounds;
    ARRAY(Figure) figures;
    ARRAY(Kind) kinds;
    Map kind_indexes;
    const char *level;             /* in a trace, or null */
    const struct TraceValue *open; /* then the list of its open doors, or null if not known */
} Scene;

Kind deem_kind_of(Arena *arena, const View *view, Slot slot);

/* `chosen` and its target are shown wherever they are. */
Scene deem_scene_of_world(const Inspector *inspector, Area shown, deem_entity chosen);

const char *deem_lower_case(Arena *arena, const char *text);

/* Whether a text in lower case is in a word, in any case of letters. */
bool deem_mentions(const char *word, const char *text);

/* Of the whole world: the one with this label, and then those that have the text in their label,
 * type, action or a tag, in any case of letters. `total` counts them all. */
Scene deem_scene_of_search(const Inspector *inspector, const char *text);

/* The last that was recorded up to `time`, or else the first. */
Scene deem_scene_of_trace(Arena *arena, const Trace *trace, double time, bool is_z_up);

#endif
