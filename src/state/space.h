/* Sight and ways: the game's answers, or those of the world's level, or those of an empty plain. */
#ifndef DEEM_STATE_SPACE_H
#define DEEM_STATE_SPACE_H

#include <deem/world.h>

#include "base/os/atomic.h"
#include "state/evaluate.h"

enum { REMEMBERED_WAYS = 4096 };

typedef struct KnownLength {
    Vec3 from, to;
    uint64_t doors; /* a digest of them and of the level; 0 if the entry is free */
    float length;
    uint32_t work;
} KnownLength;

/* What one thread at a time asks with. */
typedef struct Asker {
    Atomic is_taken;
    LevelScratch *scratch;
    KnownLength *lengths; /* REMEMBERED_WAYS of them, once it has needed any */
} Asker;

/* It outlasts reloads. What it remembers changes no answer, and no work that is counted. */
typedef struct Surroundings {
    deem_navigation game;
    Allocator allocator;
    const struct deem_levels *table; /* that the scratches are of */
    Asker *askers;
    uint32_t asker_count;
    Atomic lacks_memory;
    uint64_t *nodes; /* unless null, what expressions ask of ways is added; for one thread only */
} Surroundings;

/* Else `visible` is always true, and `path_length` is `distance`. */
static inline bool has_walls(const View *view) {
    return view->level || view->space->game.visible || view->space->game.path_length;
}

void deem_free_askers(Surroundings *space);

static inline Point3 point3_of(Vec3 point) {
    return (Point3){point.x, point.y, point.z};
}

static inline Vec3 vec3_of(Point3 point) {
    return (Vec3){point.x + 0.0f, point.y + 0.0f, point.z + 0.0f};
}

/* Questions to the view's level, which it must have. */
typedef struct LevelCall {
    const struct deem_levels *table;
    LevelQuery query;
    Asker *asker;
} LevelCall;

/* False if there is no memory; else deem_end_level_call must follow. */
bool deem_begin_level_call(const View *view, const Doors *doors, LevelCall *call);
void deem_end_level_call(const View *view, LevelCall *call);

/* A level's work as nodes of the planning budget. */
static inline uint32_t nodes_of_work(uint64_t work) {
    return (uint32_t)MIN(work / 8 + 1, UINT32_MAX);
}

/* What a way is taken to count for, before it is known or if the game finds it. */
enum { NODES_OF_WAY = 32 };

/* How often `path_length` is written in an expression. */
uint32_t deem_count_ways(const Model *model, Expr expr);

/* Every how many ticks each of so many ways can be found, for a quarter of a planning budget. */
static inline uint64_t period_of_ways(uint64_t count, uint32_t budget) {
    return 4 * count * NODES_OF_WAY / budget + 1;
}

/* Sets the bits that one of the model's `door_words` stands for. They must be clear. */
void deem_unpack_doors(Doors *doors, uint32_t word_index, uint32_t word);

/* As the scope sees them. The result is `room`, unless the view's own will do. */
const Doors *deem_doors_for(Scope *scope, Doors *room);

typedef struct SpaceQuestion {
    Slot agent, target;
    Vec3 from, to;
    const Doors *doors;
} SpaceQuestion;

bool deem_is_visible(const View *view, const SpaceQuestion *span);

/* Adds what that counts for to `nodes`, whether or not it was remembered. */
float deem_path_length(const View *view, const SpaceQuestion *span, uint32_t *nodes);

/* An OP_VISIBLE or an OP_PATH_LENGTH. */
Value deem_evaluate_span(Scope *scope, const Node *node);

/* False if it cannot be stood on; else it is given the ground's height. */
bool deem_put_on_ground(const View *view, Slot agent, Vec3 *point);

/* The same for a point that was picked around a centre, where the ground may slope away. */
bool deem_put_around(const View *view, Slot agent, Vec3 centre, Vec3 *point);

/* What is in the way of a view or a way, such as "the wall from (1, 2) to (1, 5)", or null if
 * nothing in a level is. `wall` may be null, and is given the wall or null. */
const char *deem_blame(const View *view, const SpaceQuestion *span, bool is_for_sight,
                       const Wall **wall);

#endif
