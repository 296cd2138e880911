/* The insides of a rehearsal, which is a search in depth. A frame never changes what an earlier
 * choice has seen of it, so going back to that choice only takes back the state and the lists. */
#ifndef DEEM_WORLD_PLAN_REHEARSER_H
#define DEEM_WORLD_PLAN_REHEARSER_H

#include "model/rehearsal_code.h"
#include "world/core/workers.h"
#include "world/plan/rehearsal.h"

/* An action that was not compiled into its caller, or one pass of a `repeat`. */
typedef struct Frame {
    struct Frame *caller;
    const Instruction *return_to;
    uint32_t ability; /* NO_INDEX for a pass */
    uint32_t depth;
    uint64_t state; /* a digest of the one that an action began in, if it may recur */
    uint32_t passes_left;
    const uint32_t *members; /* that a `for` has left */
    Value locals[];
} Frame;

typedef struct ChoicePoint {
    const Instruction *choice;
    const Instruction *alternative; /* the one that was taken last */
    Frame *frame;
    ArenaMark mark;
    uint32_t write_count, history_count, action_count, call_count;
    uint32_t taken;       /* how many alternatives have been */
    uint32_t order_count; /* of DO_SCORED_OPTIONS: the entries that are left */
    const uint32_t *order;
    const Entry *entries;
    const Entry *entry; /* the one that was taken */
} ChoicePoint;

typedef struct Rehearser {
    Worker *worker;
    const RehearsalRequest *request;
    const View *view;
    const AgentType *type;
    const RehearsalCode *code;
    Arena *scratch, *kept;
    Draft draft;
    Frame *frame;
    ARRAY(PlannedStep) actions; /* those that ran no other */
    ARRAY(ChoicePoint) points;
    uint32_t call_count;
    Indexes replayed; /* what is left of the request's path */
    uint64_t nodes, nodes_replayed;
    bool has_cooldowns, is_at_limit;
    WhyLines why;
    uint32_t dead_ends;
    uint32_t awaited_goal; /* these three are as in Rehearsed */
    uint64_t awaited_call, recalled_work;
} Rehearser;

static inline Scope imagined_scope(Rehearser *rehearser, const Value *arguments) {
    return (Scope){rehearser->view,     rehearser->request->plan.agent,
                   arguments,           .draft = &rehearser->draft,
                   .is_planning = true, .meters = meters_of(rehearser->worker)};
}

static inline Scorer imagined_scorer(Rehearser *rehearser) {
    Scorer scorer = scorer_of(rehearser->worker, rehearser->request->plan.agent);
    scorer.draft = &rehearser->draft;
    scorer.is_tracing = rehearser->request->explains;
    return scorer;
}

/* Those of the instruction's action. */
static inline Value *arguments_at(const Rehearser *rehearser, const Instruction *instruction) {
    return rehearser->frame->locals + instruction->arguments;
}

static inline const Instruction *instruction_at(const Rehearser *rehearser, uint32_t at) {
    return &rehearser->code->instructions.items[at];
}

/* rehearsal_steps.c: false and null stand for a dead end. An instruction is the one to go on at. */
bool deem_reach_limit(Rehearser *rehearser, Place place, const char *limit, uint32_t value);
bool deem_may_start(Rehearser *rehearser, const Instruction *start, const Value *arguments);
bool deem_imagine_effects(Rehearser *rehearser, Effects effects, const Value *arguments);
bool deem_has_imagined_option(Rehearser *rehearser, const Instruction *group);
bool deem_imagine_arguments(Rehearser *rehearser, const Instruction *run);
const Instruction *deem_imagine_call(Rehearser *rehearser, const Instruction *call,
                                     const Value *arguments, const Instruction *return_to);
const Instruction *deem_imagine_repeat(Rehearser *rehearser, const Instruction *repeat);
const Instruction *deem_imagine_next_pass(Rehearser *rehearser, const Instruction *repeat);

static inline bool list_action(Rehearser *rehearser, uint32_t ability, float cost,
                               const Value *arguments) {
    const uint32_t most = rehearser->request->plan.settings.max_steps;
    if (rehearser->actions.count == most)
        return deem_reach_limit(rehearser, rehearser->type->label.place, "`max_steps`", most);
    ARENA_PUSH(rehearser->kept, rehearser->actions,
               (PlannedStep){ability, cost >= 0 && cost < INFINITY ? cost : 0, arguments});
    return true;
}

/* rehearsal_why.c: these note a dead end, if the request asks to know, and return false. */
bool deem_dead_end(Rehearser *rehearser, Place place, const char *format, ...) PRINTF_LIKE(3, 4);

bool deem_dead_end_at(Rehearser *rehearser, uint32_t ability, const Value *arguments, Place place,
                      const char *verdict, const char *subject);

/* For the options that a scorer has dropped while it traced. */
void deem_note_dropped(Rehearser *rehearser, const Scorer *scorer);

/* For a goal, with the planner's reasons. */
void deem_note_no_plan(Rehearser *rehearser, uint32_t goal, const Value *arguments);

#endif
