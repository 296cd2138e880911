/* Evaluates expressions for many entities at once. Each node is computed on demand and only once:
 * once for all lanes if it does not depend on the agent, and once for all arguments if it does not
 * depend on the argument. */
#ifndef DEEM_UTILITY_LANES_H
#define DEEM_UTILITY_LANES_H

#include "state/evaluate.h"
#include "utility/kernels.h"

/* A value in each lane. Only a vec3 uses more than the first part. */
typedef struct LaneValue {
    Lanes parts[3];
} LaneValue;

typedef struct Memo {
    uint64_t stamp;
    LaneValue value;
    LaneSet *done; /* null if every lane is */
} Memo;

enum { MAX_SEGMENTS = 16 };

/* Where the variables of some lanes' entities are. */
typedef struct Rows {
    const Cell *rows;
    const Cell *offsets; /* within their blocks; null if they follow each other, or are scattered */
    uint32_t segment_count; /* of lanes that lie in one block; 0 if they are scattered */
    uint16_t ends[MAX_SEGMENTS];
} Rows;

/* One thread's means of evaluating. Zeroed, with `view`, `kernels`, the arenas' allocator and
 * escape, and the memos set, is ready for deem_lanes_begin. */
typedef struct LaneMachine {
    const View *view;
    const Kernels *kernels;
    const Meters *meters;
    Memo *memos; /* one for each node of the model */
    Arena batch_arena, argument_arena;
    uint64_t clock, batch_stamp, argument_stamp;

    uint32_t count, padded;       /* lanes in use, and that rounded up to whole blocks */
    Rows own_rows, argument_rows; /* worked out when they are first needed */
    Lanes selves, argument;
    Lanes further_arguments[MAX_PARAMETERS - 1]; /* only in a sweep */
    uint16_t varying_parameters;                 /* a bit for each whose lanes differ */
    LaneSet all;
    Lanes zeros, ones; /* false and true */
} LaneMachine;

/* Takes up to MAX_LANES entities, and forgets all that was computed. */
void deem_lanes_begin(LaneMachine *machine, const Slot *slots, uint32_t count);

/* The same for one entity in all lanes. */
void deem_lanes_begin_sweep(LaneMachine *machine, Slot slot);

/* Sets every parameter for so many lanes, and forgets what depended on them. */
void deem_lanes_bind_all(LaneMachine *machine, const Lanes *arguments, uint32_t parameter_count,
                         uint32_t count);

/* Sets parameter 0, and forgets what depended on it. */
void deem_lanes_bind(LaneMachine *machine, Lanes argument);

/* A bool or a float, with a fault giving false or NaN. Methods are called for the `needed` lanes
 * only, and where there is one the other lanes mean nothing. */
Lanes deem_lanes_evaluate(LaneMachine *machine, Expr expr, const LaneSet *needed);

/* The lanes for which an expression with a method has been worked out, or null. */
const LaneSet *deem_lanes_known(const LaneMachine *machine, Expr expr);

/* One of the view's columns for each brain, for each lane's own. */
Lanes deem_lanes_of_brains(LaneMachine *machine, const Cell *column, const Cell *brains);

Lanes deem_lanes_uniform(Arena *arena, uint32_t word);

/* An operation of one word that has a kernel. */
Lanes deem_lanes_operate(LaneMachine *machine, Arena *arena, Op op, Lanes a, Lanes b);

/* Those of `among` whose bool is true. */
LaneSet deem_lanes_where(const LaneMachine *machine, Lanes bools, const LaneSet *among);

/* Room for one word a lane, on a cache line's edge. */
static inline Cell *lanes_room(Arena *arena, uint32_t count) {
    char *block = arena_take(arena, count + LANE_BLOCK, sizeof(Cell));
    return (Cell *)(block + (-(uintptr_t)block & 63));
}

static inline Arena *lanes_arena(LaneMachine *machine, Expr expr) {
    return model_node(machine->view->model, expr)->parameters ? &machine->argument_arena
                                                              : &machine->batch_arena;
}

static inline uint64_t lanes_stamp(const LaneMachine *machine, Expr expr) {
    return model_node(machine->view->model, expr)->parameters ? machine->argument_stamp
                                                              : machine->batch_stamp;
}

static inline bool lane_set_is_empty(const LaneSet *set) {
    uint64_t any = 0;
    for (size_t i = 0; i < COUNT_OF(set->words); i++) any |= set->words[i];
    return !any;
}

static inline bool lane_set_covers(const LaneSet *set, const LaneSet *part) {
    uint64_t missing = 0;
    for (size_t i = 0; set && i < COUNT_OF(set->words); i++)
        missing |= part->words[i] & ~set->words[i];
    return set && !missing;
}

static inline LaneSet lanes_in_both(LaneSet a, const LaneSet *b) {
    for (size_t i = 0; i < COUNT_OF(a.words); i++) a.words[i] &= b->words[i];
    return a;
}

static inline LaneSet lanes_without(LaneSet a, const LaneSet *b) {
    for (size_t i = 0; i < COUNT_OF(a.words); i++) a.words[i] &= ~b->words[i];
    return a;
}

#define EACH_LANE(lane, set)                                                             \
    for (uint32_t lane##_word = 0, lane; lane##_word < MAX_LANES / 64; lane##_word++)    \
        for (uint64_t lane##_left = (set).words[lane##_word];                            \
             lane##_left && ((lane) = lane##_word * 64 + lowest_bit(lane##_left), true); \
             lane##_left &= lane##_left - 1)

#endif
