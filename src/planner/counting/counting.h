/* Planning by counting: works out how often each action must run, puts that in order, and adds the
 * walks. It gives plans and a bound on their cost, and where the two meet, a proof. */
#ifndef DEEM_PLANNER_COUNTING_COUNTING_H
#define DEEM_PLANNER_COUNTING_COUNTING_H

#include "planner/counting/routing.h"
#include "planner/counting/tree.h"

/* Each pass has a program of its own. */
typedef enum Pass {
    PASS_WITHOUT_MODES,
    PASS_WITHOUT_FREE_MODES, /* for when a switch needs something that has to be made */
    PASS_WHOLE,
    PASS_ENDLESS, /* to tell a task without any plan from one without a short plan */
    PASS_COUNT
} Pass;

typedef enum CountingStage { TO_TRANSLATE, TO_PROGRAM, TO_SOLVE, TO_ROUTE, TO_BAN } CountingStage;

/* The steps of a plan that are done at one place, and what it costs to get there and away. */
typedef struct Visit {
    uint32_t first, end;
    double travel;
} Visit;

/* A field that runs out, and how many others of its variable do. */
typedef struct Shortage {
    uint32_t field, others;
} Shortage;

/* Zeroed, with the first nine set, is ready for deem_counting_advance. */
typedef struct Counting {
    Evaluator *evaluator;
    Reach *reach;
    const uint64_t *start;
    Arena *arena, *scratch;
    uint32_t max_steps, max_branches;
    bool wants_proof;
    Sequence *best; /* which it replaces with any cheaper plan */

    double bound;         /* no plan within `max_steps` costs less */
    double excess_cost;   /* longer plans may cost as little as this */
    double excess_length; /* about how long one of those is, or 0 if none was met */
    bool is_impossible, has_routed, was_careful;
    ARRAY(Shortage) shortages; /* that make it impossible, if they are known */
    uint64_t effort, branches;
    uint64_t earlier_bytes;  /* of all but the present program's tree */
    uint64_t got_further_at; /* the effort at which the bound or the best plan last changed */

    Pass pass;
    CountingStage stage;
    Numbers numbers;
    Modes modes;
    ModeKind ignored; /* in the last pass */
    NumericTask numeric;
    Program program;
    Tree tree;
    uint64_t solving_since; /* the effort at which the tree was last begun */
    Router router;

    /* Counts know nothing of walking, so they are worked out again without each place in turn. */
    uint8_t *is_banned;
    ARRAY(uint32_t) on_trial; /* the operators that are banned for the present trial */
    Sequence route;           /* the best of this pass */
    double route_work;        /* what that costs without its walks */
    ARRAY(Visit) visits;      /* of that route, those that are yet to be tried */
    Map tried;
    uint32_t trials;
    uint64_t trial_effort;
} Counting;

/* Does a short piece of work. False once there is no more. */
bool deem_counting_advance(Counting *counting);

/* At least what it has taken of its arena. */
uint64_t deem_counting_bytes(const Counting *counting);

/* True if it has work in order, and is making a plan of it or bettering that. */
static inline bool counting_is_close(const Counting *counting) {
    return counting->pass < PASS_WHOLE && counting->stage >= TO_SOLVE &&
           (counting->has_routed || !isinf(counting->tree.best.cost));
}

/* True if other ways to plan are unlikely to better the best by much: it is near the bound, or what
 * it costs beyond its counts is only the walking, which the router knows more about. That is not so
 * where a switch has needs of its own, or a full bag forces trips among a few actions. */
bool deem_counting_is_trusted(const Counting *counting);

/* shortages.c: for a tree that has just ended without any solution. */
void deem_shortages_find(Counting *counting);

/* bans.c: takes up the router's best if it is better, and else lifts the last ban. */
void deem_bans_judge(Counting *counting);

/* Bans another visit's work, and returns what a solution may cost then. Negative at the end. */
double deem_bans_try_next(Counting *counting);

#endif
