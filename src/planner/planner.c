/* A planner's life, and the beginning and end of a request. */
#include "planner/ground/window.h"
#include "planner/search/search.h"

/* The facts of a request that has begun anew with a wider window start with LONG_ANSWER, this, the
 * window and the two halves of the effort so far. No answer starts that way. */
enum { WIDENED = 2, WORDS_OF_WIDENING = 5 };

static void *allocate_and_count(void *user, void *block, size_t old_size, size_t new_size) {
    Planner *planner = user;
    void *moved = NULL;
    if (new_size) {
        moved = deem_reallocate(&planner->allocator, block, old_size, new_size);
        if (!moved) return NULL;
    } else {
        deem_free(&planner->allocator, block, old_size);
    }
    planner->held = planner->held - old_size + new_size;
    return moved;
}

Planner *deem_planner_create(const View *view, const Allocator *allocator) {
    Planner *planner = deem_allocate(allocator, sizeof *planner);
    if (!planner) return NULL;
    planner->view = view;
    planner->allocator = *allocator;
    planner->held = sizeof *planner;
    planner->arena = planner->scratch = (Arena){{allocate_and_count, planner}, &planner->escape};
    for (int i = 0; i < KEPT_TASKS; i++) planner->kept[i].arena = planner->arena;
    planner->forward.arena = planner->backward.arena = planner->greedy.arena = &planner->arena;
    return planner;
}

size_t deem_planner_held(const Planner *planner) {
    return planner->held;
}

void deem_planner_free_workspace(Planner *planner) {
    deem_planner_cancel(planner);
    deem_space_free(&planner->forward);
    deem_space_free(&planner->backward);
    deem_space_free(&planner->greedy);
    for (int i = 0; i < KEPT_TASKS; i++) {
        if (!planner->kept[i].is_kept) deem_arena_free(&planner->kept[i].arena);
    }
    deem_arena_free(&planner->scratch);
    deem_arena_free(&planner->arena);
}

void deem_planner_free_tasks(Planner *planner, bool spares_recent) {
    for (KeptTask *kept = planner->kept; kept < planner->kept + KEPT_TASKS; kept++)
        kept->is_kept &= spares_recent && kept->used_at > planner->swept_at;
    planner->swept_at = planner->request_count;
    deem_planner_free_workspace(planner);
    if (!spares_recent) ARRAY_FREE(&planner->arena.allocator, planner->memos);
}

void deem_planner_destroy(Planner *planner) {
    if (!planner) return;
    deem_planner_free_tasks(planner, false);
    const Allocator allocator = planner->allocator;
    deem_free(&allocator, planner, sizeof *planner);
}

static bool answers_alike(Facts *facts, const Task *task) {
    EACH (const Guard, guard, task->guards) {
        Answer answer = deem_facts_ask(facts, guard->question, NULL);
        if (!same_value(answer.value, guard->answer.value) ||
            answer.has_faulted != guard->answer.has_faulted) {
            return false;
        }
    }
    return true;
}

static void begin_task(Planner *planner, KeptTask *kept, const Task *outline) {
    uint32_t node_count = planner->view->model->nodes.count;
    if (!ARRAY_RESERVE(&planner->arena.allocator, planner->memos, node_count))
        deem_arena_fail(&planner->arena);
    if (planner->memos.count < node_count || planner->stamp > UINT32_MAX / 2) {
        memset(planner->memos.items, 0, node_count * sizeof(ExprMemo));
        planner->memos.count = node_count;
        planner->stamp = 0;
    }
    arena_reset(&kept->arena);
    arena_reset(&planner->scratch);
    kept->task = *outline;
    kept->heuristics = (Heuristics){0};
    kept->is_kept = false;
    const PlanRequest *request = &planner->request;
    planner->progress.stage = STAGE_BINDING;
    planner->progress.maker = deem_task_begin(
        &kept->task,
        &(TaskContext){&planner->facts, &kept->arena, &planner->scratch, planner->memos.items,
                       &planner->stamp, request->memory, request->reads_in_steps});
}

/* One that is kept, or else one that has been begun. */
static KeptTask *find_task(Planner *planner, uint32_t window) {
    const PlanRequest *request = &planner->request;
    const AgentType *type = type_of(planner->view, request->agent);
    bool keeps_all_fields = request->settings.heuristic >= HEURISTIC_REGISTERED;
    const uint32_t first_fact = planner->facts.next;
    KeptTask *spare = planner->kept;
    for (KeptTask *kept = planner->kept; kept < planner->kept + KEPT_TASKS; kept++) {
        const Task *task = &kept->task;
        planner->facts.next = first_fact;
        /* What a dropped request has left half made would pile up. */
        kept->is_kept &= kept->heuristics.has_rules || !kept->heuristics.has_begun_rules;
        if (kept->is_kept && task->type == type && task->goal_ability == request->goal &&
            task->keeps_all_fields == keeps_all_fields && answers_alike(&planner->facts, task)) {
            return kept;
        }
        if (spare->is_kept && (!kept->is_kept || kept->used_at < spare->used_at)) spare = kept;
    }
    planner->facts.next = first_fact;
    begin_task(planner, spare,
               &(Task){planner->view, type, request->goal, keeps_all_fields,
                       keeps_all_fields ? 0 : window,
                       request->settings.quality == DEEM_QUALITY_GOOD});
    return spare;
}

static void read_start(Planner *planner) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    Value *values = progress->start_values = ARENA_RAW(&planner->arena, Value, task->fields.count);
    uint64_t *start = progress->start = ARENA_RAW(&planner->arena, uint64_t, task->words);
    start[0] = 0;
    for (uint32_t i = 1; i < task->words; i++) start[i] = 0;
    ARENA_RESERVE(&planner->arena, planner->facts.words,
                  (size_t)planner->facts.words.count + task->fields.count);
    EACH (const Field, field, task->fields) {
        *values = field->coding == CODING_LISTED
                      ? field->values.items[0]
                      : facts_stored(&planner->facts, start_question(field));
        if (field->is_kept) put_value(field, start, *values);
        values++;
    }
}

static bool is_met_already(Planner *planner) {
    const Task *task = &planner->progress.kept->task;
    EACH (const Demand, demand, task->goal_clause.demands) {
        Question question = {ASK_VALUE, demand->formula->expr};
        Answer answer = deem_facts_ask(&planner->facts, question, task->goal_clause.arguments);
        if (!answer.value.i || answer.has_faulted) return false;
    }
    return true;
}

static void set_out(Planner *planner) {
    Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    const uint64_t paid = progress->binding_paid;
    progress->effort += (MAX(task->work, paid + (paid > 0)) - paid) * EFFORT_OF_NODE;
    progress->stage = STAGE_SEARCH;
    progress->memory.count_at = 0;
    planner->evaluator = (Evaluator){task, &planner->facts, &planner->arena};
    if (task->too_big == NO_INDEX) {
        read_start(planner);
        deem_portfolio_begin(planner);
        if (task->left_out) deem_begin_window_trial(planner);
    } else if (is_met_already(planner)) {
        deem_finish_with_plan(planner, (Indexes){0}, NULL, true);
    } else {
        finish_without_plan(planner, task->is_past_memory ? LIMIT_MEMORY : LIMIT_COMBINATIONS);
    }
}

/* Each piece counts for something, so that an amount of work tells where a request stands. */
static void bind_a_while(Planner *planner) {
    Progress *progress = &planner->progress;
    KeptTask *kept = progress->kept;
    if (deem_task_make(progress->maker)) {
        kept->is_kept = kept->task.is_reusable;
        set_out(planner);
        return;
    }
    const uint64_t paid = MAX(progress->maker->work, progress->binding_paid + 1);
    progress->effort += (paid - progress->binding_paid) * EFFORT_OF_NODE;
    progress->binding_paid = paid;
    progress->memory.count_at = 0;
}

static void begin_facts(Planner *planner) {
    arena_reset(&planner->arena);
    planner->facts =
        (Facts){planner->view, &planner->request, &planner->arena, &planner->progress.effort};
    ARENA_RESERVE(&planner->arena, planner->facts.words, 64);
}

/* What a narrower window has read and searched is of no more use, even to a restore. */
static void start_over(Planner *planner, uint32_t window, uint64_t effort) {
    deem_space_free(&planner->forward);
    deem_space_free(&planner->backward);
    deem_space_free(&planner->greedy);
    deem_arena_free(&planner->arena);
    deem_arena_free(&planner->scratch);
    begin_facts(planner);
    const uint32_t head[WORDS_OF_WIDENING] = {LONG_ANSWER, WIDENED, window, (uint32_t)effort,
                                              (uint32_t)(effort >> 32)};
    memcpy(planner->facts.words.items, head, sizeof head);
    planner->facts.next = planner->facts.words.count = WORDS_OF_WIDENING;
}

static void widen(Planner *planner) {
    KeptTask *kept = planner->progress.kept;
    const Task *task = &kept->task;
    const uint32_t window = planner->progress.next_window;
    const uint64_t effort = planner->progress.effort;
    if (planner->request.reads_in_steps) start_over(planner, window, effort);
    planner->progress = (Progress){kept, .effort = effort};
    begin_task(
        planner, kept,
        &(Task){task->view, task->type, task->goal_ability, false, window, task->takes_any_window});
    bind_a_while(planner);
}

/* Returns the window that they were read for. */
static uint32_t restore_facts(Planner *planner, Indexes words) {
    Facts *facts = &planner->facts;
    ARENA_KEEP(&planner->arena, facts->words, words);
    facts->restored = facts->words.room = words.count;
    deem_planner_forget(planner);
    if (words.count < WORDS_OF_WIDENING || words.items[0] != LONG_ANSWER ||
        words.items[1] != WIDENED)
        return FIRST_WINDOW;
    facts->next = WORDS_OF_WIDENING;
    planner->progress.effort = words.items[3] | (uint64_t)(words.items[4] & 0xffff) << 32;
    return words.items[2];
}

static void end_piece(Planner *planner) {
    const Progress *progress = &planner->progress;
    if (planner->result.outcome == DEEM_PLAN_SEARCHING && !deem_count_memory(planner) &&
        (progress->stage == STAGE_TRIAL || progress->stage == STAGE_SEARCH))
        deem_portfolio_give_up(planner);
    planner->result.work = progress->effort / EFFORT_OF_NODE;
}

static void search_a_while(Planner *planner, uint64_t until) {
    Progress *progress = &planner->progress;
    const bool is_on_trial = progress->stage == STAGE_TRIAL;
    if (is_on_trial) until = MIN(until, progress->trial_ends_at);
    deem_portfolio_advance(planner, MIN(until, progress->memory.count_at));
    if (is_on_trial) deem_judge_window(planner);
    /* What has no plan within a window may have one beyond it. */
    if (planner->result.outcome == DEEM_PLAN_IMPOSSIBLE && progress->kept->task.left_out) {
        planner->result.bound = 0;
        finish_without_plan(planner, LIMIT_NODES);
    }
}

static void do_piece(Planner *planner, uint64_t until) {
    switch (planner->progress.stage) {
    case STAGE_BINDING: bind_a_while(planner); break;
    case STAGE_WIDENING: widen(planner); break;
    default: search_a_while(planner, until); break;
    }
    end_piece(planner);
}

static void begin(Planner *planner, void *context) {
    const PlanRequest *request = context;
    Progress *progress = &planner->progress;
    planner->request = *request;
    planner->goal = type_of(planner->view, request->agent)->abilities.items[request->goal].option;
    *progress = (Progress){0};
    planner->result = (PlanResult){DEEM_PLAN_SEARCHING, DEEM_DIRECTION_FORWARD};
    begin_facts(planner);
    if (!request->arguments) {
        finish_without_plan(planner, LIMIT_NONE);
        return;
    }
    progress->kept =
        find_task(planner, request->facts ? restore_facts(planner, *request->facts) : FIRST_WINDOW);
    progress->kept->used_at = ++planner->request_count;
    progress->maker ? bind_a_while(planner) : set_out(planner);
    end_piece(planner);
    /* Else a wider window must see the world as it is now. */
    while (!request->reads_in_steps && planner->result.outcome == DEEM_PLAN_SEARCHING &&
           progress->stage != STAGE_SEARCH)
        do_piece(planner, UINT64_MAX);
}

deem_status deem_planner_start(Planner *planner, const PlanRequest *request) {
    return deem_planner_attempt(planner, begin, (void *)request);
}

/* Reach and the programs of counting are each made in one pass over the operators. Where those are
 * bound to entities, most have a row of their own in such a program. */
static uint64_t longest_piece(const Task *task) {
    return (uint64_t)task->operators.count * (task->is_reusable ? 1 : MIN(task->words / 2 + 1, 8));
}

PlanNeeds deem_planner_needs(const Planner *planner) {
    const Progress *progress = &planner->progress;
    if (planner->result.outcome != DEEM_PLAN_SEARCHING) return (PlanNeeds){progress->memory.need};
    return (PlanNeeds){progress->memory.need, progress->stage == STAGE_BINDING
                                                  ? progress->maker->next_piece
                                                  : longest_piece(&progress->kept->task)};
}

bool deem_planner_is_sealed(const Planner *planner) {
    return planner->result.outcome == DEEM_PLAN_SEARCHING &&
           planner->progress.stage == STAGE_SEARCH && !planner->progress.kept->task.calls_methods;
}

typedef struct Stride {
    uint64_t work;
    PlanNeeds most;
} Stride;

static void advance(Planner *planner, void *context) {
    const Stride *stride = context;
    const uint64_t until = stride->work < UINT64_MAX >> 8
                               ? (planner->result.work + stride->work) * EFFORT_OF_NODE
                               : UINT64_MAX;
    while (planner->result.outcome == DEEM_PLAN_SEARCHING && planner->progress.effort < until) {
        const PlanNeeds needs = deem_planner_needs(planner);
        if (needs.memory > stride->most.memory || needs.work > stride->most.work) break;
        do_piece(planner, until);
    }
}

deem_status deem_planner_step_within(Planner *planner, uint64_t work, PlanNeeds most) {
    if (planner->result.outcome != DEEM_PLAN_SEARCHING) return DEEM_OK;
    return deem_planner_attempt(planner, advance, &(Stride){work, most});
}

deem_status deem_planner_step(Planner *planner, uint64_t work) {
    return deem_planner_step_within(planner, work, (PlanNeeds){UINT64_MAX, UINT64_MAX});
}

void deem_planner_set_meters(Planner *planner, const Meters *meters) {
    planner->request.meters = meters;
}

const PlanResult *deem_planner_result(const Planner *planner) {
    return &planner->result;
}

void deem_planner_end_recall(Planner *planner) {
    planner->facts.words.count = planner->facts.next;
    planner->facts.restored = 0;
    planner->request.facts = NULL;
    planner->request.texts = (Indexes){0};
}

Indexes deem_planner_facts(const Planner *planner) {
    return (Indexes){planner->facts.words.items, planner->facts.words.count};
}
