/* A planner's insides. */
#ifndef DEEM_PLANNER_SEARCH_SEARCH_H
#define DEEM_PLANNER_SEARCH_SEARCH_H

#include "planner/ground/sequence.h"
#include "planner/heuristic/heuristics.h"
#include "planner/search/space.h"

enum { KEPT_TASKS = 8 };

typedef struct KeptTask {
    Arena arena;
    Task task;
    Heuristics heuristics;
    bool is_kept;
    uint64_t used_at;
} KeptTask;

typedef enum Limit {
    LIMIT_NONE,
    LIMIT_NODES,
    LIMIT_STEPS,     /* the plan that was found has too many */
    LIMIT_ANY_STEPS, /* so would any other */
    LIMIT_COMBINATIONS,
    LIMIT_MEMORY
} Limit;

typedef enum PlanningMethod {
    BY_SEARCH,
    BY_COUNTING,
    BY_GREEDY,
    BY_ANNEALING,
    PLANNING_METHODS
} PlanningMethod;

typedef struct Portfolio {
    PlanningMethod method; /* whose turn it is */
    bool is_over[PLANNING_METHODS];
    bool is_last_turn; /* the search's, after all the others are over */
    uint64_t turn, turn_ends_at;
    Sequence best;
    double bound; /* for the task, whose window may leave out cheaper plans */
    struct Counting *counting;
    struct Greedy *greedy;
    struct Annealing *annealing;
} Portfolio;

/* What the search does next. */
typedef enum Activity { GO_FORWARD, GO_BACKWARD, MAKE_TABLES, CHOOSE_WAY } Activity;

/* Room for the successors of one state. */
typedef struct Successors {
    uint32_t *moves;
    float *costs;
    uint64_t *hashes, *states;
} Successors;

typedef enum RequestStage {
    STAGE_BINDING,
    STAGE_TRIAL,    /* searching, until it is clear whether the task's window will do */
    STAGE_WIDENING, /* it will not */
    STAGE_SEARCH
} RequestStage;

/* What memory is counted from, beside the sizes of things as they are. */
typedef struct MemoryCount {
    uint64_t need; /* as of the last count; it never falls */
    uint64_t count_at;
    uint64_t tables;       /* bytes of those that are made or begun */
    uint64_t table_making; /* the most that making one has taken */
    uint64_t table_uses;   /* the same, for the cases of its rules */
    uint64_t backward;     /* the most that such a search has taken */
    uint64_t backward_setups;
} MemoryCount;

/* How one request stands. All that it points to is in the request's arena. */
typedef struct Progress {
    KeptTask *kept;
    RequestStage stage;
    uint32_t next_window;
    TaskMaker *maker;      /* while binding */
    uint64_t binding_paid; /* in nodes, of the task's work */
    uint64_t trial_ends_at;
    MemoryCount memory;
    Value *start_values; /* one for each field */
    uint64_t *start;
    Portfolio portfolio;
    Successors successors;
    Activity activity;
    uint64_t effort;
    uint32_t asked_node, asked_moves; /* how far the ways of the next expansion are known */
    uint64_t review_at; /* the count of expansions at which to think about better estimates */
    uint64_t trial_at;  /* and about the other direction */
    bool has_reviewed, has_rules;
    uint32_t reviews;
    uint32_t tables_made; /* of the level that is being made */
    uint64_t table_paid;  /* in nodes, of the next */
    uint64_t rules_paid;
    RuleMaker *rule_maker;
    TableMaker *table_maker;
    const Level *level; /* the one in use, or null */
    bool has_searched;  /* forward, so the space is this request's */
    bool is_full;       /* that space is at its limit */
    double full_at;     /* the whole estimate of the node that filled it */
    bool has_gone_back; /* with all the nodes that a search may have */
    uint32_t tried_at;  /* how many nodes it had at the last trial of going backward */
    struct Reach *reach;
    struct Regression *regression;
    Limit limit;
    double length; /* of a plan that was too long */
    WhyLines why;
    Indexes path; /* the operators of the plan */
} Progress;

struct Planner {
    const View *view;
    Allocator allocator; /* the game's; the arenas have one that keeps `held` */
    size_t held;
    jmp_buf escape;
    Arena arena;   /* emptied when a request begins */
    Arena scratch; /* holds nothing from one piece of work to the next */
    ARRAY(ExprMemo) memos;
    uint32_t stamp;
    uint64_t request_count, swept_at;
    KeptTask kept[KEPT_TASKS];
    Space forward, backward, greedy;

    PlanRequest request;
    const Option *goal;
    Facts facts;
    Evaluator evaluator;
    Progress progress;
    PlanResult result;
};

/* Runs `work`, and drops the request if memory runs out. */
deem_status deem_planner_attempt(Planner *planner, void (*work)(Planner *planner, void *context),
                                 void *context);

/* Ends the request with the plan that these operators make. `costs` has one for each. If it
 * `is_proved`, the task has no cheaper one. */
void deem_finish_with_plan(Planner *planner, Indexes path, const float *costs, bool is_proved);

/* Takes note that no plan of the task costs less. */
void deem_raise_bound(Planner *planner, double bound);

static inline void finish_without_plan(Planner *planner, Limit limit) {
    planner->result.outcome = limit ? DEEM_PLAN_LIMIT : DEEM_PLAN_IMPOSSIBLE;
    planner->progress.limit = limit;
    if (!limit) planner->result.bound = INFINITY;
}

/* Other work waits while the scratch arena may hold something that is half made. */
static inline bool is_half_way(const Progress *progress) {
    return progress->table_paid || (progress->rules_paid && !progress->has_rules);
}

static inline bool promises_cheapest(const PlannerSettings *settings) {
    return settings->heuristic <= HEURISTIC_NONE && settings->weight <= 1;
}

/* portfolio.c */
void deem_portfolio_begin(Planner *planner);
void deem_portfolio_advance(Planner *planner, uint64_t until_effort);

/* Ends the request for want of memory, with a plan if it has one that will do. */
void deem_portfolio_give_up(Planner *planner);

/* memory.c: brings `need` up to date, if it is time to. False once that is past the limit. */
bool deem_count_memory(Planner *planner);

/* The bytes that the request may still take. */
uint64_t deem_memory_left(Planner *planner);

/* Gives a space that is about to begin most of that. */
void deem_allot_memory(Planner *planner, Space *space);

/* window_trial.c: the second moves on to another stage once the trial has told enough. */
void deem_begin_window_trial(Planner *planner);
void deem_judge_window(Planner *planner);

/* strategy.c: which way to search, and when to work out better estimates. */
void deem_strategy_begin(Planner *planner);
void deem_strategy_advance(Planner *planner, uint64_t until_effort);

/* True, with the request ended, if even the most hopeful view of the actions misses the goal. */
bool deem_is_proved_impossible(Planner *planner);

typedef enum Stop { STOP_PAUSED, STOP_FOUND, STOP_EXHAUSTED, STOP_FULL } Stop;

/* forward.c */
void deem_forward_begin(Planner *planner, uint32_t max_nodes);
Stop deem_forward_run(Planner *planner, uint64_t until_effort, uint64_t until_expanded);

/* No plan costs less, going by the states that are still open. */
double deem_forward_bound(const Planner *planner);

/* Orders the queue by the estimate that is now in use. */
void deem_forward_requeue(Planner *planner);

/* Makes sure that the forward space has states near the start, to explain with. */
void deem_forward_explore(Planner *planner);

/* rough_estimates.c: those that promise only a valid plan. */
float deem_rough_estimate(Planner *planner, const uint64_t *state);

/* backward.c */
uint64_t deem_backward_bytes(const Planner *planner);
void deem_backward_begin(Planner *planner, uint32_t max_nodes);
Stop deem_backward_run(Planner *planner, uint64_t until_effort);

#endif
