/* Explains a condition that is out of reach: who would have met it, and what stops them. */
#include "model/visit.h"
#include "planner/sorter.h"
#include "planner/why.h"

enum { MAX_DEPTH = 24, MAX_HELPERS = 4, MAX_FIELDS = 4 };

typedef ARRAY(uint32_t) Numbers;

typedef struct Collector {
    Explainer *explainer;
    Numbers found;
} Collector;

static void collect(Collector *collector, uint32_t number) {
    EACH (const uint32_t, known, collector->found) {
        if (*known == number) return;
    }
    if (collector->found.count < MAX_FIELDS)
        ARENA_PUSH(collector->explainer->arena, collector->found, number);
}

static void collect_field(void *context, const Node *leaf) {
    if (leaf->op == OP_FIELD) collect(context, leaf->subject);
}

Indexes deem_why_fields(Explainer *explainer, Term term) {
    const Terms *terms = &explainer->task->terms;
    Collector collector = {explainer};
    if (term_field(terms, term) < SEVERAL_FIELDS) {
        collect(&collector, term_field(terms, term));
    } else {
        arena_reset(&explainer->planner->scratch);
        uint64_t *seen =
            ARENA_NEW(&explainer->planner->scratch, uint64_t, words_for(terms->nodes.count));
        deem_term_visit_leaves(terms, term, seen, collect_field, &collector);
    }
    return (Indexes){collector.found.items, collector.found.count};
}

static void collect_variable(void *context, Expr expr) {
    Collector *collector = context;
    const Node *node = model_node(collector->explainer->task->view->model, expr);
    if (node->op == OP_VARIABLE || node->op == OP_SHARED) collect(collector, node->subject);
    if (node->op == OP_LOCATE) collect(collector, VARIABLE_POSITION);
}

bool deem_why_may_help(Explainer *explainer, const Clause *clause, Term condition) {
    Terms *terms = &explainer->task->terms;
    Arena *scratch = &explainer->planner->scratch;
    arena_reset(scratch);
    Rewriter rewriter = {terms, {clause->effects.items, clause->effects.count}, scratch};
    Term after = deem_term_rewrite(&rewriter, condition);
    if (after == condition || after == TERM_FALSE || after == TERM_FAULT) return false;
    /* Of a number that has to rise, spending some is no help. */
    Sorter sorter = {explainer->task, scratch, scratch};
    Operator sorted;
    if (!sort_clause(&sorter, &(Clause){.demands = {&(Demand){condition}, 1}}, &sorted) ||
        sorted.tests.count != 1 || sorted.checks.count) {
        return true;
    }
    const FieldTest *test = sorted.tests.items;
    EACH (const Replacement, effect, clause->effects) {
        double amount;
        if (effect->field == test->field &&
            deem_change_amount(explainer->task, &(Change){effect->field, .term = effect->term},
                               &amount)) {
            return amount > 0 ? test->low > 0
                              : test->high < explainer->task->fields.items[test->field].last;
        }
    }
    return true;
}

static bool are_reachable(Explainer *explainer, const Demand *demands, uint32_t count) {
    Arena *scratch = &explainer->planner->scratch;
    arena_reset(scratch);
    Sorter sorter = {explainer->task, scratch, scratch};
    Operator sorted;
    return sort_clause(&sorter, &(Clause){.demands = {demands, count}}, &sorted) &&
           deem_reach_allows(explainer->reach, &sorted);
}

static void explain_condition(Explainer *explainer, uint32_t depth, Term term, Expr expr);

static const char *bar_text(deem_drop reason) {
    return reason == DEEM_DROP_COOLDOWN ? "is cooling down"
                                        : "failed a moment ago and is waiting to retry";
}

static void explain_omission(Explainer *explainer, uint32_t depth, uint32_t ability) {
    const Omission *omission = &explainer->task->omissions[ability];
    const char *name = deem_words_for_call(explainer->task, ability, omission->arguments,
                                           omission->bound, explainer->arena);
    switch (omission->reason) {
    case DEEM_DROP_REQUIRES:
        deem_why_add(explainer, depth, omission->place,
                     "`%s` could help, but it needs `%s`, which is false", name, omission->text);
        explain_condition(explainer, depth + 1, TERM_FALSE, omission->expr);
        break;
    case DEEM_DROP_NO_ARGUMENTS:
        deem_why_add(explainer, depth, omission->place,
                     "`%s` could help, but there is nothing for its `%s` to be", name,
                     omission->text);
        break;
    case DEEM_DROP_ZERO:
        deem_why_add(explainer, depth, omission->place,
                     "`%s` could help, but `%s` is refused: it is not finite, is a negative cost "
                     "or writes through `none`",
                     name, omission->text);
        break;
    default:
        deem_why_add(explainer, depth, omission->place, "`%s` could help, but it %s", name,
                     bar_text(omission->reason));
        break;
    }
}

/* False if nothing stops it. */
static bool explain_clause(Explainer *explainer, uint32_t depth, const Clause *clause) {
    const Option *action = explainer->task->type->abilities.items[clause->ability].option;
    if (are_reachable(explainer, clause->demands.items, clause->demands.count)) return false;
    const char *name = deem_words_for_clause(explainer->task, clause, explainer->arena);
    EACH (const Demand, demand, clause->demands) {
        if (are_reachable(explainer, demand, 1)) continue;
        if (!demand->formula) {
            deem_why_add(explainer, depth, action->label.place,
                         "`%s` could help, but one of its effects is always refused", name);
            return true;
        }
        deem_why_add(explainer, depth, demand->formula->place, "`%s` could help, but it needs `%s`",
                     name, demand->formula->text);
        explain_condition(explainer, depth + 1, demand->term, demand->formula->expr);
        return true;
    }
    deem_why_add(explainer, depth, action->label.place,
                 "`%s` could help, but its conditions cannot hold at once", name);
    return true;
}

static bool writes_any(const Option *action, Numbers variables) {
    const Effects lists[] = {action->effects, action->expects};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const Effect, effect, lists[i]) {
            EACH (const uint32_t, variable, variables) {
                if (effect->variable == *variable) return true;
            }
        }
    }
    return false;
}

static void tell_span(Explainer *explainer, uint32_t depth, uint32_t index) {
    const Task *task = explainer->task;
    const Field *field = &task->fields.items[index];
    const Span *span = &explainer->reach->spans[index];
    const Variable *variable = field_variable(task, field);
    if (field->coding == CODING_VEC3) return;
    const char *name = deem_words_for_field(task, field, explainer->arena);
    const char *low =
        deem_words_for_value(task, field, field_value(field, span->low), explainer->arena);
    const char *high =
        deem_words_for_value(task, field, field_value(field, span->high), explainer->arena);
    bool is_number = field->coding != CODING_LISTED &&
                     (variable->type == DEEM_INT || variable->type == DEEM_FLOAT);
    if (span->low == span->high) {
        deem_why_add(explainer, depth, variable->label.place, "so `%s` stays %s", name, low);
    } else if (!is_number) {
        deem_why_add(explainer, depth, variable->label.place,
                     "no action gives `%s` a value that would do", name);
    } else if (span->high == field->last && isinf(variable->max)) {
        deem_why_add(explainer, depth, variable->label.place, "`%s` never goes below %s", name,
                     low);
    } else if (span->low == 0 && isinf(variable->min)) {
        deem_why_add(explainer, depth, variable->label.place, "`%s` never goes above %s", name,
                     high);
    } else {
        deem_why_add(explainer, depth, variable->label.place, "`%s` stays between %s and %s", name,
                     low, high);
    }
}

static void tell_nobody_changes(Explainer *explainer, uint32_t depth, uint32_t index) {
    const Task *task = explainer->task;
    const Variable *variable = &task->view->model->variables.items[index];
    Numbers only = {&index, 1};
    EACH (const Ability, ability, task->type->abilities) {
        if (!writes_any(ability->option, only)) continue;
        if (ability->is_step) {
            deem_why_add(explainer, depth, variable->label.place,
                         "no action changes `%s` in a way that would do", variable->label.text);
            return;
        }
    }
    EACH (const Option, action, task->view->model->options) {
        if (!writes_any(action, only)) continue;
        bool is_own = deem_ability_find(task->type, action->label.name, false) != NO_INDEX;
        deem_why_add(explainer, depth, action->label.place,
                     is_own ? "`%s` changes `%s`, but `%s` does not plan with it: that takes `use: "
                              "step` or `use: both`"
                            : "`%s` changes `%s`, but it is not among the actions of `%s`",
                     action->label.text, variable->label.text, task->type->label.text);
        return;
    }
    deem_why_add(explainer, depth, variable->label.place, "no action changes `%s`%s",
                 variable->label.text,
                 variable->rate.expr     ? ", and a search does not wait for its `rate`"
                 : variable->is_external ? "; only the game does"
                                         : "");
}

/* Tells of the actions that could have helped. Returns how many there are. */
static uint32_t explain_helpers(Explainer *explainer, uint32_t depth, Term term, Numbers variables,
                                bool *is_any_free) {
    const Task *task = explainer->task;
    uint8_t *is_told = ARENA_NEW(explainer->arena, uint8_t, task->type->abilities.count);
    uint32_t count = 0;
    EACH (const Clause, clause, task->clauses) {
        if (is_told[clause->ability] || count == MAX_HELPERS ||
            !deem_why_may_help(explainer, clause, term))
            continue;
        is_told[clause->ability] = true;
        bool is_stopped = explain_clause(explainer, depth, clause);
        *is_any_free |= !is_stopped;
        count += is_stopped;
    }
    for (uint32_t i = 0; i < task->type->abilities.count && count < MAX_HELPERS; i++) {
        if (is_told[i] || !task->omissions[i].reason ||
            !writes_any(task->type->abilities.items[i].option, variables))
            continue;
        explain_omission(explainer, depth, i);
        count++;
    }
    return count;
}

static void explain_condition(Explainer *explainer, uint32_t depth, Term term, Expr expr) {
    uint64_t key = (uint64_t)term << 32 | expr;
    if (depth > MAX_DEPTH || explainer->planner->progress.why.count > MAX_WHY_LINES) return;
    if (map_get(&explainer->visited, key) != NO_INDEX) {
        deem_why_add(explainer, depth, (Place){0}, "which is out of reach, as above");
        return;
    }
    deem_map_put(explainer->arena, &explainer->visited, key, 0);
    Collector variables = {explainer};
    deem_visit_nodes(explainer->task->view->model, expr, TRAIT_READS_WORLD, collect_variable,
                     &variables);
    bool is_any_free = false;
    uint32_t helpers = explain_helpers(explainer, depth, term, variables.found, &is_any_free);
    if (is_any_free) {
        Indexes fields = deem_why_fields(explainer, term);
        EACH (const uint32_t, field, fields) tell_span(explainer, depth, *field);
    } else if (!helpers) {
        EACH (const uint32_t, variable, variables.found)
            tell_nobody_changes(explainer, depth, *variable);
        if (!variables.found.count)
            deem_why_add(explainer, depth, (Place){0},
                         "it depends on nothing that an action changes");
    }
}

bool deem_why_unreachable(Explainer *explainer) {
    const Task *task = explainer->task;
    explainer->reach = deem_reach_make(task, task->all, explainer->planner->progress.start_values,
                                       explainer->arena);
    bool has_any = false;
    EACH (const Demand, demand, task->goal_clause.demands) {
        if (are_reachable(explainer, demand, 1)) continue;
        has_any = true;
        deem_why_add(explainer, 0, demand->formula->place, "`%s` cannot be met",
                     demand->formula->text);
        explain_condition(explainer, 1, demand->term, demand->formula->expr);
    }
    return has_any;
}
