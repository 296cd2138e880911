/* Steps that a lookahead skips, though they would change the way that it finds. */
#include "lint/agents.h"
#include "model/visit.h"

/* A bit for each of 64 variables in a row. */
typedef uint64_t Variables;

typedef struct Flow {
    Variables writes; /* in fact */
    Variables reads;  /* when it is rehearsed */
    Variables later;  /* what a rehearsal reads after it */
    bool is_rehearsed;
} Flow;

typedef struct Survey {
    Review *review;
    Linter *linter;
    uint32_t first_variable;
    Flow *flows; /* for each ability */
    Variables read_by_plans;
    Variables found;
    ARRAY(uint32_t) children; /* of the steps that are being followed */
    bool has_changed;
} Survey;

static Variables bit_of(const Survey *survey, uint32_t variable) {
    const uint32_t bit = variable - survey->first_variable;
    return bit < 64 ? (Variables)1 << bit : 0;
}

static void add_to(Survey *survey, Variables *set, Variables more) {
    survey->has_changed |= (more & ~*set) != 0;
    *set |= more;
}

static void note_read(void *context, Expr expr) {
    Survey *survey = context;
    const Node *node = model_node(survey->linter->model, expr);
    budget_spend(&survey->linter->budget, 1);
    if (reads_variable(node)) survey->found |= bit_of(survey, node->subject);
}

static void note_reads(void *context, Expr expr) {
    deem_visit_nodes(((Survey *)context)->linter->model, expr, TRAIT_READS_WORLD, note_read,
                     context);
}

static Variables read_by(Survey *survey, Conditions conditions) {
    survey->found = 0;
    EACH (const Formula, line, conditions) note_reads(survey, line->expr);
    return survey->found;
}

static Variables written_by(const Survey *survey, Effects effects) {
    Variables written = 0;
    budget_spend(&survey->linter->budget, 1 + effects.count);
    EACH (const Effect, effect, effects) written |= bit_of(survey, effect->variable);
    return written;
}

/* Without those of its children. */
static Variables writes_of_step(const Survey *survey, const Ability *ability, const Step *step) {
    Variables written = written_by(survey, step->effects);
    if (step->kind == STEP_RUN)
        written |= survey->flows[callee_of(survey->review->type, step)].writes;
    if (step->kind != STEP_OPTIONS) return written;
    budget_spend(&survey->linter->budget, ability->selector->competitors.count);
    EACH (const Competitor, inner, ability->selector->competitors)
        written |= survey->flows[inner->ability].writes;
    return written;
}

static Variables writes_of(Survey *survey, const Ability *ability) {
    const Option *option = ability->option;
    Variables written = written_by(survey, option->effects) | written_by(survey, option->expects) |
                        written_by(survey, option->finally) | read_by(survey, option->conditions);
    EACH (const Step, step, option->steps) written |= writes_of_step(survey, ability, step);
    return written;
}

static void check_writes(const Survey *survey, const Ability *ability, Place place,
                         Variables missed) {
    missed &= ~(written_by(survey, ability->option->effects) |
                written_by(survey, ability->option->expects));
    if (!missed) return;
    uint32_t variable = survey->first_variable;
    while (!(missed & bit_of(survey, variable))) variable++;
    Linter *linter = survey->linter;
    const char *name = linter->model->variables.items[variable].label.text;
    deem_fault(
        survey->review, ability,
        (Fault){RULE_UNREHEARSED_STEP,
                PHRASE(linter, "changes `%s` where a lookahead does not see it", name),
                PHRASE(linter, "say what becomes of `%s` under `expects`", name),
                {{place, PHRASE(linter, "a rehearsal skips this, and then reads `%s`", name)}}});
}

/* Finds a condition without which a skipped step fails, or null. */
static const Step *find_condition(const Survey *survey, const Option *option, uint32_t index) {
    const Step *step = &option->steps.items[index];
    const AgentType *type = survey->review->type;
    if (step->kind == STEP_CHECK) return step;
    if (step->kind == STEP_RUN) {
        const Conditions needed = type->abilities.items[callee_of(type, step)].option->requires;
        return needed.count ? step : NULL;
    }
    if (step->kind == STEP_FIRST_OF || step->kind == STEP_REPEAT) return NULL;
    EACH_CHILD_STEP (child, option, index) {
        const Step *found = find_condition(survey, option, child);
        if (found) return found;
        /* What comes after some time may well be meant for that moment only. */
        if (step->kind != STEP_TOGETHER && step->kind != STEP_RACE) break;
    }
    return NULL;
}

static void check_skipped(const Survey *survey, const Ability *ability, uint32_t index,
                          Variables later) {
    const Step *steps = ability->option->steps.items;
    for (const Step *step = &steps[index]; step < &steps[steps[index].end]; step++)
        check_writes(survey, ability, step->place, writes_of_step(survey, ability, step) & later);
    if (steps[index].kind != STEP_TOGETHER && steps[index].kind != STEP_RACE) return;
    const Step *condition = find_condition(survey, ability->option, index);
    if (!condition) return;
    deem_fault(survey->review, ability,
               (Fault){RULE_UNREHEARSED_STEP,
                       "has a condition that a lookahead does not see",
                       "put the condition in `requires`, or in a `check` before this step",
                       {{condition->place, "a rehearsal takes this to succeed"}}});
}

/* These return what the rehearsal reads within. `later` is what it reads afterwards. */
static Variables follow_step(Survey *survey, const Ability *ability, uint32_t index,
                             Variables later);

static Variables enter(Survey *survey, uint32_t ability, Variables later) {
    Flow *flow = &survey->flows[ability];
    budget_spend(&survey->linter->budget, 1);
    survey->has_changed |= !flow->is_rehearsed;
    flow->is_rehearsed = true;
    add_to(survey, &flow->later, later);
    return flow->reads;
}

static Variables follow_children(Survey *survey, const Ability *ability, uint32_t index,
                                 Variables later) {
    const bool is_in_order = ability->option->steps.items[index].kind != STEP_FIRST_OF;
    const uint32_t outer = survey->children.count;
    EACH_CHILD_STEP (child, ability->option, index)
        ARENA_PUSH(&survey->linter->arena, survey->children, child);
    Variables reads = 0;
    while (survey->children.count > outer) {
        const uint32_t child = survey->children.items[--survey->children.count];
        reads |= follow_step(survey, ability, child, is_in_order ? later | reads : later);
    }
    return reads;
}

static Variables follow_step(Survey *survey, const Ability *ability, uint32_t index,
                             Variables later) {
    const Step *step = &ability->option->steps.items[index];
    budget_spend(&survey->linter->budget, 1);
    if (!step->is_rehearsed) {
        check_skipped(survey, ability, index, later);
        return 0;
    }
    survey->found = 0;
    if (step->kind != STEP_SET) deem_visit_step(step, note_reads, survey);
    Variables reads = survey->found;
    if (step->kind == STEP_RUN)
        return reads | enter(survey, callee_of(survey->review->type, step), later);
    if (step->kind == STEP_OPTIONS) {
        EACH (const Competitor, inner, ability->selector->competitors)
            reads |= enter(survey, inner->ability, later);
    }
    reads |= follow_children(survey, ability, index, later);
    /* The next pass comes later too. */
    if (step->kind == STEP_REPEAT && (reads & ~later))
        follow_children(survey, ability, index, later | reads);
    return reads;
}

static void follow_ability(Survey *survey, const Ability *ability, Flow *flow) {
    const Option *option = ability->option;
    const Variables whiles = read_by(survey, option->whiles);
    Variables reads = whiles | read_by(survey, option->requires);
    if (option->is_goal) reads |= read_by(survey, option->conditions) | survey->read_by_plans;
    if (option->steps.count) reads |= follow_step(survey, ability, 0, flow->later | whiles);
    add_to(survey, &flow->reads, reads);
    if (option->exit_step) check_skipped(survey, ability, option->exit_step, flow->later);
    EACH (const Effect, effect, option->finally) {
        const Variables missed = bit_of(survey, effect->variable) & flow->later;
        check_writes(survey, ability, effect->place, missed);
    }
}

/* Inner abilities stand last, so they are looked at first. */
static void survey_variables(Survey *survey) {
    const AgentType *type = survey->review->type;
    survey->read_by_plans = 0;
    EACH (const Ability, ability, type->abilities) {
        survey->flows[ability_index(type, ability)] =
            (Flow){.is_rehearsed = ability->option->has_lookahead};
        if (ability->is_step) survey->read_by_plans |= read_by(survey, ability->option->requires);
    }
    do {
        survey->has_changed = false;
        for (uint32_t i = type->abilities.count; i--;) {
            Flow *flow = &survey->flows[i];
            add_to(survey, &flow->writes, writes_of(survey, &type->abilities.items[i]));
            if (flow->is_rehearsed) follow_ability(survey, &type->abilities.items[i], flow);
        }
    } while (survey->has_changed);
}

void deem_review_rehearsals(Review *review) {
    Linter *linter = review->linter;
    if (!review->type->tables->has_lookahead) return;
    Survey survey = {review, linter,
                     .flows = ARENA_RAW(&linter->arena, Flow, review->type->abilities.count)};
    for (; survey.first_variable < linter->model->variables.count; survey.first_variable += 64)
        survey_variables(&survey);
}
