/* Evaluates loops. One that is the same for every agent is kept until what it reads changes. */
#ifndef DEEM_STATE_LOOPS_H
#define DEEM_STATE_LOOPS_H

#include "state/evaluate.h"

/* Threads that only read the world may fill it in. Whoever finds another at that works the loop out
 * too, and does not wait. */
typedef struct LoopResult {
    Atomic claims, is_ready;
    Value value;
    bool has_faulted;
} LoopResult;

typedef struct LoopCache {
    bool is_time_moving; /* as it is while agents act */
    LoopResult results[];
} LoopCache;

Value deem_evaluate_loop(Scope *scope, Expr expr);

/* What a loop gives for no members. */
Value deem_empty_loop_value(const Node *loop);

/* The operation that joins the values of two members. Not for OP_BEST and OP_NEAREST. */
Op deem_loop_joint(const Node *loop);

/* These are for whoever writes the world. */
static inline void outdate_loop(const View *view, uint32_t loop) {
    if (!view->loop_cache) return;
    LoopResult *result = &view->loop_cache->results[loop];
    result->claims.value = result->is_ready.value = 0;
}

static inline void outdate_loops_on(const View *view, const Variable *variable) {
    EACH (const LoopReader, reader, variable->shared_loops) outdate_loop(view, reader->loop);
}

static inline void outdate_loops_on_owner(const View *view, const Variable *variable, Slot owner) {
    EACH (const LoopReader, reader, variable->shared_loops) {
        if (reader->tag == NO_INDEX || view_has_tag(view, owner, reader->tag))
            outdate_loop(view, reader->loop);
    }
}

static inline void outdate_loops_with(const View *view, LoopInput input) {
    for (uint32_t i = 0; view->loop_cache && i < view->model->shared_loops.count; i++) {
        if (view->model->shared_loops.items[i].inputs >> input & 1) outdate_loop(view, i);
    }
}

/* It has come or gone, or has these tags before or after a change. */
static inline void outdate_loops_over(const View *view, Slot entity) {
    for (uint32_t i = 0; i < view->model->shared_loops.count; i++) {
        const uint32_t tag = view->model->shared_loops.items[i].tag;
        if (tag == NO_INDEX || view_has_tag(view, entity, tag)) outdate_loop(view, i);
    }
}

static inline void outdate_all_loops(const View *view) {
    for (uint32_t i = 0; i < view->model->shared_loops.count; i++) outdate_loop(view, i);
}

#endif
