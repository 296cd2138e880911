/* Walks the members of a set in order, without allocating. */
#ifndef DEEM_STATE_SETS_H
#define DEEM_STATE_SETS_H

#include "base/order.h"
#include "model/loops.h"
#include "state/evaluate.h"
#include "state/neighbours.h"

enum { BALL_ROOM = 64 };

typedef struct SetIterator SetIterator;

struct SetIterator {
    uint32_t (*next)(SetIterator *cursor);
    const Scope *scope;
    uint32_t at, count;
    const uint32_t *items; /* rows or slots */
    const Percept *percepts;
    uint32_t variable; /* of keys; the tag of a ball */
    Slot owner;        /* of keys; a squad */
    uint64_t last;     /* the order of the member before */
    Ranked farthest;   /* of a squad's members */
    uint32_t batch_count;
    Vec3 centre; /* of a ball */
    float radius;
    Neighbour found[BALL_ROOM];
};

void deem_set_open(SetIterator *cursor, Scope *scope, Expr set);

/* With this as the value of its set_owner. */
void deem_set_open_of(SetIterator *cursor, const Scope *scope, const Node *set, uint32_t owner);

/* The entities with a tag that lie within a ball. */
void deem_set_open_ball(SetIterator *cursor, const Scope *scope, uint32_t tag, Vec3 centre,
                        float radius);

/* False if the scope imagines entities elsewhere than the quadtrees have them. */
static inline bool sees_true_positions(const Scope *scope) {
    return !deem_draft_has_variable(scope->draft, VARIABLE_POSITION);
}

/* The keys of one owner's variable that differ from its default. */
void deem_set_open_keys(SetIterator *cursor, const Scope *scope, uint32_t variable, Slot owner);

/* A row or a slot; 0 at the end. */
static inline uint32_t deem_set_next(SetIterator *cursor) {
    return cursor->next(cursor);
}

#endif
