/* A track is one line of an agent's behaviour: the option that runs, the one that waits to take its
 * place, and the action that is under way. Every agent has its main track. Options on other
 * channels have tracks beside it, and what an action runs or a group has picked has a track within
 * that one. */
#ifndef DEEM_STATE_TRACK_H
#define DEEM_STATE_TRACK_H

#include "model/tables.h"
#include "state/evaluate.h"

typedef enum Phase { PHASE_WAITING, PHASE_RUNNING, PHASE_SUCCEEDED, PHASE_FAILED } Phase;

/* How far one step of the running action has come. */
typedef struct StepState {
    union {
        double until;    /* a wait or an unbound handler; when a repeat's pass began */
        uint64_t ticket; /* a polled handler */
        struct {
            float within, speed;
        } move;
    };
    Value goal;    /* of a move: a point or an entity; the passes that a repeat has left */
    uint8_t phase; /* a Phase */
    uint8_t
        outcome; /* of a polled handler, a race that waits for exits, or a group's last option */
    bool is_restored; /* a move that the game has to be told of anew */
} StepState;

/* True if a step's `goal` is an entity. */
static inline bool follows_entity(const Model *model, const Step *step) {
    return step->kind == STEP_MOVE_TO && model_node(model, step->subject)->type == DEEM_ENTITY;
}

/* For each step in turn: a head with its ability and its cost, and then its arguments. */
typedef struct Plan {
    ARRAY(Value) words;
    uint32_t length;
    float cost;
} Plan;

/* The long searches of an agent that have failed, with none for the same goal succeeding since. */
typedef struct Setbacks {
    uint32_t goals; /* a bit for each, by its ability modulo 32 */
    uint32_t work;  /* of the last */
    uint32_t count;
} Setbacks;

/* What only an agent with goals or a lookahead needs. */
typedef struct GoalState {
    Plan plan;        /* empty while the running goal needs a new one */
    uint32_t step;    /* the running step's number, or the next one's */
    uint32_t step_at; /* where that step is among the plan's words */
    Plan proposal;    /* found for the awaited goal, and not yet adopted */
    Captures captures, pending_captures;
    uint64_t queue_number; /* its place in the queue for a search, or 0 */
    Setbacks setbacks;     /* only on the main track */
} GoalState;

/* The choices that a lookahead has found, in the order in which they come up. Each is a head with
 * the action, its step and what that takes: a branch, or an ability and then its arguments. */
typedef ARRAY(Value) Script;

typedef struct Rehearsal {
    Script script; /* of the running action */
    uint32_t script_at;
    bool has_script; /* without one, choices are made as they come up */

    /* For the action that waits. */
    bool is_ready, is_at_limit;
    Script proposal;
    ARRAY(uint32_t) path; /* the alternative at each choice, where its search has broken off */
    uint64_t nodes, seed;
} Rehearsal;

/* A member that a repeat has yet to finish with. */
typedef struct LoopItem {
    uint32_t step, member;
} LoopItem;

typedef struct Track Track;

/* What only an agent with nested behaviour needs. */
typedef struct Nesting {
    Track *parent, *children, *next;
    uint32_t
        step; /* the parent's that it serves; NO_INDEX while it waits for the parent to start */
    uint32_t rank; /* among the picks of one decision */
    uint16_t depth;
    uint16_t id;            /* tells its requests from those of other tracks */
    uint16_t unsensed[2];   /* fogged arguments that were never held: its action's, its goal's */
    bool is_called;         /* by `run` or a script, and not picked */
    bool inherits_script;   /* from its parent */
    bool is_exiting;        /* its action takes the steps of `on_exit` */
    uint8_t ending;         /* why its action ends, while it waits for exits */
    uint8_t outcome;        /* why its option ended, for the parent to read */
    uint32_t ending_detail; /* a string */
    uint32_t move_number;   /* rises with each move that begins; 0 if it has none under way */
    uint64_t moved_in;      /* 1 more than the tick in which it last moved the agent */
    double exit_by, replan_at;
    double parked_at;           /* if it only keeps an interrupted action's place */
    ARRAY(uint32_t) pool;       /* of its group, like an agent's */
    ARRAY(LoopItem) loop_items; /* the next of each repeat last */
    Rehearsal *rehearsal;
} Nesting;

/* `pending` for a track that has no option left, and so is to stop the running one. */
#define PENDING_STOP (NO_INDEX - 1)

struct Track {
    Slot slot;
    uint32_t running; /* these three are abilities, or NO_INDEX */
    uint32_t pending; /* picked, but not yet started */
    uint32_t action;  /* the running option itself, a step of its plan, or the default action */
    Value *arguments, *pending_arguments, *action_arguments;
    StepState *steps; /* followed by the states of the handlers */
    GoalState *goal_state;
    Nesting *nesting; /* deem_no_nesting, which can only be read, unless its type is nested */
    float starting_score, pending_score;
    uint32_t began_in;             /* the tick in which the running option began, cut to 32 bits */
    uint32_t default_action_since; /* the same for the default action */
    uint16_t spared;               /* the action's arguments that it despawned itself, a bit each */
    uint16_t spared_by_goal;
    bool is_in_default_action; /* its action is the default one, and serves no option */
    bool is_commanded, is_pending_commanded; /* by the game */
    bool has_nesting;
};

enum { MAX_TRACKS = 4096 /* of one agent */ };

extern const Nesting deem_no_nesting;

/* The address would not tell, as the studio's library has a deem_no_nesting of its own. */
static inline bool has_nesting(const Track *track) {
    return track->has_nesting;
}

/* The bytes that a track needs beyond its struct. */
size_t deem_track_room(const AgentType *type);

/* Makes an idle track of zeroed memory. */
void deem_track_begin(Track *track, const AgentType *type, Slot slot, char *room);

/* Frees what it has grown, and the tracks within it. */
void deem_track_end(const Allocator *allocator, const AgentType *type, Track *track);

/* The same for one that has a block of its own. Null if there is no memory. */
Track *deem_track_create(const Allocator *allocator, const AgentType *type, Slot slot);
void deem_track_destroy(const Allocator *allocator, const AgentType *type, Track *track);

/* The one after it in preorder, or null. */
static inline Track *next_track(const Track *track) {
    if (track->nesting->children) return track->nesting->children;
    while (track && !track->nesting->next) track = track->nesting->parent;
    return track ? track->nesting->next : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised.
#define EACH_SIBLING(T, each, first) for (T *each = (first); each; each = each->nesting->next)
// NOLINTEND(bugprone-macro-parentheses)

/* The first within it that serves this step, or null. */
static inline Track *track_of_step(const Track *track, uint32_t step) {
    EACH_SIBLING (Track, child, track->nesting->children) {
        if (child->nesting->step == step) return child;
    }
    return NULL;
}

static inline bool is_idle(const Track *track) {
    return track->running == NO_INDEX && track->pending == NO_INDEX && track->action == NO_INDEX;
}

/* Its option is an action that only waits for its exits. */
static inline bool is_leaving(const Track *track) {
    return track->nesting->ending && track->running == track->action &&
           !track->is_in_default_action;
}

static inline const Captures *captures_of(const Track *track) {
    return track->goal_state ? &track->goal_state->captures : NULL;
}

static inline const Option *option_at(const AgentType *type, uint32_t ability) {
    return type->abilities.items[ability].option;
}

static inline void copy_arguments(const Option *option, Value *to, const Value *from) {
    for (uint32_t i = 0; i < option->parameters.count; i++) to[i] = from[i];
}

/* A group that has come to its options, and picks among them whenever the agent thinks. */
static inline bool is_deciding(const AgentType *type, const Track *track) {
    if (track->action == NO_INDEX) return false;
    const Option *action = option_at(type, track->action);
    return is_group(action) && !action->is_once &&
           track->steps[options_step(action)].phase == PHASE_RUNNING;
}

/* With every step still waiting. */
static inline void set_action(Track *track, const AgentType *type, uint32_t ability,
                              const Value *arguments) {
    const Option *action = option_at(type, ability);
    track->action = ability;
    copy_arguments(action, track->action_arguments, arguments);
    memset(track->steps, 0, action->steps.count * sizeof *track->steps);
}

static inline Slot first_entity(const Option *option, const Value *arguments) {
    uint32_t index = subject_parameter(option);
    return index == NO_INDEX ? 0 : arguments[index].u;
}

static inline void note_arguments(const View *view, Slot agent, const Option *option,
                                  const Value *arguments) {
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        if (option->parameters.items[i].type == DEEM_ENTITY)
            note_reference(view, agent, arguments[i].u);
    }
}

static inline Value plan_step_head(uint32_t ability, float cost) {
    return (Value){{ability, float_value(cost).u, 0}};
}

static inline float plan_step_cost(const Value *head) {
    return head->v.y;
}

static inline void clear_plan(GoalState *goal_state) {
    goal_state->plan.words.count = goal_state->plan.length = goal_state->step =
        goal_state->step_at = 0;
}

/* Visits a plan's steps from the word `from` on, each as a pointer to its head. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised.
#define EACH_PLAN_STEP(step, type, plan, from)                                           \
    for (Value *step = (from) < (plan).words.count ? (plan).words.items + (from) : NULL; \
         (step) && (step) < (plan).words.items + (plan).words.count;                     \
         (step) += 1 + option_at(type, (step)->u)->parameters.count)
// NOLINTEND(bugprone-macro-parentheses)

static inline float plan_cost_left(const AgentType *type, const GoalState *goal_state) {
    float cost = 0;
    EACH_PLAN_STEP (step, type, goal_state->plan, goal_state->step_at) cost += plan_step_cost(step);
    return cost;
}

static inline Value script_head(uint32_t action, uint32_t step, uint32_t taken) {
    return (Value){{action, step, taken}};
}

/* The option that a choice takes, or null if it takes a branch. */
static inline const Option *scripted_option(const AgentType *type, const Value *head) {
    return option_at(type, head->u)->steps.items[head->words[1]].kind == STEP_OPTIONS
               ? option_at(type, head->words[2])
               : NULL;
}

/* The words of one choice. */
static inline uint32_t script_stride(const AgentType *type, const Value *head) {
    const Option *option = scripted_option(type, head);
    return 1 + (option ? option->parameters.count : 0);
}

#endif
