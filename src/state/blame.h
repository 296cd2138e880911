/* What in a level blocks a view or a way, for explanations. */
#ifndef DEEM_STATE_BLAME_H
#define DEEM_STATE_BLAME_H

#include "state/evaluate.h"

struct SpaceQuestion;

typedef struct Blame {
    const char *text; /* such as "the wall `gate`"; null if nothing in a level is in the way */
    Place place;
    bool is_of_sight;
} Blame;

const char *deem_blocker_text(const GameLevel *level, uint32_t blocker);

Blame deem_blame_between(const View *view, const struct SpaceQuestion *span, bool is_of_sight);

/* For an OP_VISIBLE or an OP_PATH_LENGTH. It calls none of the game's functions. */
Blame deem_blame_span(Scope *scope, const Node *node);

/* For the first of those in an expression that is blocked. */
Blame deem_blame_within(Scope *scope, Expr expr);

#endif
