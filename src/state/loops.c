#include "state/loops.h"

#include "model/loops.h"
#include "model/operations.h"
#include "model/populations.h"
#include "state/sets.h"

Value deem_empty_loop_value(const Node *loop) {
    bool is_float = loop->type == DEEM_FLOAT;
    switch ((Op)loop->op) {
    case OP_LOWEST: return is_float ? float_value(INFINITY) : int_value(INT32_MAX);
    case OP_HIGHEST: return is_float ? float_value(-INFINITY) : int_value(INT32_MIN);
    default: return int_value(loop->op == OP_ALL);
    }
}

Op deem_loop_joint(const Node *loop) {
    bool is_float = loop->type == DEEM_FLOAT;
    switch ((Op)loop->op) {
    case OP_LOWEST: return is_float ? OP_FLOAT_MIN : OP_MIN;
    case OP_HIGHEST: return is_float ? OP_FLOAT_MAX : OP_MAX;
    case OP_ANY: return OP_OR;
    case OP_ALL: return OP_AND;
    default: return loop->type == DEEM_VEC3 ? OP_VEC3_ADD : is_float ? OP_FLOAT_ADD : OP_ADD;
    }
}

/* Makes the next member that passes the loop's own; 0 at the end. */
static uint32_t next_passing(Scope *scope, const Node *loop, SetIterator *cursor) {
    for (uint32_t member; (member = deem_set_next(cursor));) {
        scope->members[loop->subject] = member;
        if (!loop->operands[2] || deem_evaluate(scope, loop->operands[2]).i) return member;
    }
    return 0;
}

static Value join_all(Scope *scope, const Node *loop, SetIterator *cursor) {
    const Node joint = {(uint8_t)deem_loop_joint(loop)};
    Value result = deem_empty_loop_value(loop);
    int32_t count = 0;
    for (; next_passing(scope, loop, cursor); count++) {
        Value value = deem_evaluate(scope, loop->operands[1]);
        result = apply_operation(&joint, result, value, value, &scope->has_faulted);
        if (loop->type == DEEM_BOOL && result.i == (loop->op == OP_ANY)) break;
    }
    if (loop->op != OP_MEAN || !count) return result;
    return loop->type == DEEM_VEC3 ? vec3_value(vec3_scale(result.v, 1 / (float)count))
                                   : float_value(result.f / (float)count);
}

/* A member whose value is NaN never wins. */
static uint32_t find_best(Scope *scope, const Node *loop, SetIterator *cursor) {
    bool is_float = model_node(scope->view->model, loop->operands[1])->type == DEEM_FLOAT;
    uint32_t best = 0;
    double highest = 0;
    for (uint32_t member; (member = next_passing(scope, loop, cursor));) {
        Value value = deem_evaluate(scope, loop->operands[1]);
        double number = is_float ? (double)value.f : value.i;
        if (loop->op == OP_NEAREST) number = -number;
        if (best ? !(number > highest) : isnan(number)) continue;
        best = member;
        highest = number;
    }
    return best;
}

typedef struct Filter {
    Scope *scope;
    const Node *loop;
} Filter;

static bool passes_filter(const NearSearch *search, const Neighbour *neighbour, float square) {
    (void)square;
    const Filter *filter = search->context;
    filter->scope->members[filter->loop->subject] = neighbour->slot;
    return deem_evaluate(filter->scope, filter->loop->operands[2]).i;
}

/* False if it has to look at every member after all. */
static bool search_outward(Scope *scope, const Node *loop, Value *nearest) {
    const Model *model = scope->view->model;
    if (!searches_outward(model, loop) || !sees_true_positions(scope)) return false;
    const uint32_t population =
        deem_population_of(model, (Indexes){&model_node(model, loop->operands[0])->subject, 1});
    Neighbour found = {0};
    NearSearch search = {deem_evaluate(scope, model_node(model, loop->operands[1])->operands[0]).v,
                         INFINITY,
                         BY_DISTANCE,
                         loop->operands[2] ? passes_filter : NULL,
                         &(Filter){scope, loop},
                         &found,
                         1};
    if (!vec3_is_finite(search.centre)) return false;
    deem_search_population(scope->view, population, &search);
    *nearest = word_value(found.slot);
    return true;
}

static NEVER_INLINE Value run_loop(Scope *scope, const Node *loop) {
    /* A named expression's argument may be a loop of the same depth as one around its use. */
    uint32_t outer = scope->members[loop->subject];
    SetIterator cursor;
    Value result;
    if (!search_outward(scope, loop, &result)) {
        deem_set_open(&cursor, scope, loop->operands[0]);
        bool picks = loop->op == OP_BEST || loop->op == OP_NEAREST;
        result =
            picks ? word_value(find_best(scope, loop, &cursor)) : join_all(scope, loop, &cursor);
    }
    scope->members[loop->subject] = outer;
    return result;
}

/* Whether the draft may have written the variable on an entity where the loop reads it. */
static bool is_drafted_for(const Scope *scope, uint32_t loop, uint32_t variable) {
    enum { MOST_LOOKED_AT = 32 };
    const Draft *draft = scope->draft;
    if (!deem_draft_has_variable(draft, variable)) return false;
    const LoopReader *reader = scope->view->model->variables.items[variable].shared_loops.items;
    while (reader->loop != loop) reader++;
    if (reader->tag == NO_INDEX || draft->count > MOST_LOOKED_AT) return true;
    EACH (const Write, write, *draft) {
        if (write->variable == variable && view_has_tag(scope->view, write->owner, reader->tag))
            return true;
    }
    return false;
}

static bool sees_the_world(const Scope *scope, uint32_t index) {
    const SharedLoop *loop = &scope->view->model->shared_loops.items[index];
    EACH (const uint32_t, variable, loop->variables) {
        if (is_drafted_for(scope, index, *variable)) return false;
    }
    return !(loop->inputs >> INPUT_TIME & 1) || !scope->view->loop_cache->is_time_moving;
}

Value deem_evaluate_loop(Scope *scope, Expr expr) {
    const View *view = scope->view;
    const Node *loop = model_node(view->model, expr);
    uint32_t index = loop->parameters ? NO_INDEX : map_get(&view->model->shared_loop_index, expr);
    if (index == NO_INDEX || !view->loop_cache || !sees_the_world(scope, index))
        return run_loop(scope, loop);
    LoopResult *result = &view->loop_cache->results[index];
    if (!atomic_get(&result->is_ready)) {
        if (atomic_swap(&result->claims, 1)) return run_loop(scope, loop);
        bool had_faulted = scope->has_faulted;
        scope->has_faulted = false;
        result->value = run_loop(scope, loop);
        result->has_faulted = scope->has_faulted;
        scope->has_faulted = had_faulted;
        atomic_swap(&result->is_ready, 1);
    }
    scope->has_faulted |= result->has_faulted;
    return result->value;
}
