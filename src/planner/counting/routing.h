/* Turns an order of work that skips modes into a plan, by putting in the walks and other switches.
 *
 * A tour does all that it can at a stop, and goes on to the nearest stop that has work. At each
 * stop a few of the next nearest are tried as well, each with the rest of its tour. */
#ifndef DEEM_PLANNER_COUNTING_ROUTING_H
#define DEEM_PLANNER_COUNTING_ROUTING_H

#include "base/heap.h"
#include "planner/counting/ordering.h"

typedef struct Tour {
    uint64_t *state;
    Sequence steps;
    uint32_t *left;          /* for each column that has work */
    double work_left;        /* what that costs at the least */
    ARRAY(uint32_t) witness; /* in a careful tour: the columns that are left, in a sound order */
} Tour;

/* A state that switches lead to from a stop. */
typedef struct Waypoint {
    double cost;
    uint32_t parent, op;
    float step_cost;
    uint32_t state; /* its place among the router's */
} Waypoint;

/* Zeroed, with the first five set, is ready for deem_router_begin. */
typedef struct Router {
    const Program *program;
    const uint64_t *start;
    uint32_t max_steps;
    Arena *arena;
    const uint8_t *is_banned; /* for each operator */

    ARRAY(uint32_t) switches; /* the operators that change a mode */
    uint8_t *is_switch;       /* for each operator */
    ARRAY(uint32_t) columns;  /* that have work, from products to raw materials */
    const Sequence *work;
    /* Doing all that can be done may fill a bag with the wrong things. Then work is brought forward
     * only where the rest stays possible. */
    bool is_careful;

    Tour settled, trial;
    bool is_trying;
    uint32_t choice, best_choice; /* of the next stop after the settled ones: 0 is the nearest */
    uint64_t choose_until;        /* the effort at which the best tour so far has to do */
    uint32_t excess_length;       /* the length of a tour that was too long */
    double ceiling;               /* a first tour that costs more is not worth improving */
    Sequence best;

    ARRAY(Waypoint) waypoints;
    ARRAY(uint64_t) states;
    ARRAY(uint32_t) ready;
    Heap open;
    Map seen;
    uint64_t *spare; /* room for three states */
    float *
        *costs; /* for each operator: by the code of the field that its cost reads; 0 if unknown */
    uint32_t *stamps, stamp;
    uint64_t effort;
} Router;

static inline const Task *router_task(const Router *router) {
    return router->program->numeric->evaluator->task;
}

/* `work` must not change until the routing ends. */
void deem_router_begin(Router *router, const Sequence *work, double ceiling);

/* Goes one stop further. False once it has ended, with `best` at an infinite cost if it failed. */
bool deem_router_advance(Router *router);

/* stops.c: does all that can be done where the tour stands. */
void deem_tour_work(Router *router, Tour *tour);

/* Goes to the stop that has `choice` nearer ones. False if there is none. */
bool deem_tour_travel(Router *router, Tour *tour, uint32_t choice);

#endif
