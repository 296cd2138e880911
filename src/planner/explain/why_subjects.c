/* The end of a chain: the variables that a condition reads, and why they stay short of it. */
#include "model/visit.h"
#include "planner/explain/why.h"
#include "state/sets.h"

enum { MAX_SUBJECTS = 4, MAX_VALUES_TOLD = 6 };

typedef struct Collector {
    Explainer *explainer;
    const Lack *lack;
    Subjects found;
} Collector;

static void collect(Collector *collector, Subject subject) {
    EACH (const Subject, known, collector->found) {
        if (known->variable == subject.variable &&
            (known->owner == subject.owner || subject.owner == SOME_SLOT) &&
            (known->key == subject.key || subject.key == SOME_SLOT)) {
            return;
        }
    }
    if (collector->found.count < MAX_SUBJECTS)
        ARENA_PUSH(collector->explainer->arena, collector->found, subject);
}

static void collect_field(void *context, const Node *leaf) {
    Collector *collector = context;
    if (leaf->op != OP_FIELD) return;
    const Field *field = &collector->explainer->task->fields.items[leaf->subject];
    collect(collector, (Subject){field->variable, field->owner, leaf->subject, field->key});
}

static Scope scope_of(const Explainer *explainer, const Lack *lack) {
    Scope scope = {explainer->task->view, explainer->planner->request.agent, lack->arguments};
    memcpy(scope.members, lack->members, sizeof scope.members);
    return scope;
}

/* Whether the world can be asked, without calling a method. */
static bool can_evaluate(const Explainer *explainer, Expr expr) {
    const View *view = explainer->task->view;
    Slot agent = explainer->planner->request.agent;
    return view->is_alive[agent] && expr && type_index_of(view, agent) != NO_INDEX &&
           type_of(view, agent) == explainer->task->type &&
           !(model_node(view->model, expr)->traits & TRAIT_CALLS_METHOD);
}

/* The entity or row that an expression is in every state, or SOME_SLOT. */
static uint32_t settled_value(const Collector *collector, Expr expr) {
    const Node *node = model_node(collector->explainer->task->view->model, expr);
    bool is_settled = node->op == OP_SELF || node->op == OP_NAMED_ENTITY ||
                      !(node->traits & (TRAIT_READS_WORLD | TRAIT_CALLS_METHOD));
    for (uint32_t depth = 0; depth < MAX_LOOP_DEPTH; depth++)
        is_settled &= collector->lack->members[depth] || !(node->parameters & loop_bit(depth));
    Scope scope = scope_of(collector->explainer, collector->lack);
    uint32_t value = is_settled ? deem_evaluate(&scope, expr).u : 0;
    return value ? value : SOME_SLOT;
}

static void collect_read(void *context, Expr expr) {
    Collector *collector = context;
    const Task *task = collector->explainer->task;
    const Node *node = model_node(task->view->model, expr);
    if (node->op != OP_LOCATE && subject_of_operation(node->op) != SUBJECT_VARIABLE) return;
    Subject subject = {node->op == OP_LOCATE ? VARIABLE_POSITION : node->subject, 0, NO_INDEX};
    if (node->operands[0]) subject.owner = settled_value(collector, node->operands[0]);
    if (subject.owner == collector->explainer->planner->request.agent) subject.owner = OWN_SLOT;
    if (node->op == OP_KEYED) subject.key = settled_value(collector, node->operands[1]);
    if (node->op == OP_KEYS) subject.key = SOME_SLOT;
    if (is_settled(subject))
        subject.field = find_field(task, subject.variable, subject.owner, subject.key);
    collect(collector, subject);
}

Subjects deem_why_subjects(Explainer *explainer, Lack lack) {
    const Task *task = explainer->task;
    Collector collector = {explainer, &lack};
    Arena *scratch = &explainer->planner->scratch;
    arena_reset(scratch);
    uint64_t *seen = ARENA_NEW(scratch, uint64_t, words_for(task->terms.nodes.count));
    deem_term_visit_leaves(&task->terms, lack.term, seen, collect_field, &collector);
    if (lack.expr)
        deem_visit_nodes(task->view->model, lack.expr, TRAIT_READS_WORLD, collect_read, &collector);
    return collector.found;
}

bool deem_why_writes(const Option *action, uint32_t variable) {
    const Effects lists[] = {action->effects, action->expects};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        EACH (const Effect, effect, lists[i]) {
            if (effect->variable == variable) return true;
        }
    }
    return false;
}

bool deem_why_is_false_now(const Explainer *explainer, Lack lack) {
    Scope scope = scope_of(explainer, &lack);
    return can_evaluate(explainer, lack.expr) && !deem_evaluate_bool(&scope, lack.expr);
}

Indexes deem_why_members(const Explainer *explainer, Lack set) {
    if (!can_evaluate(explainer, set.expr)) return (Indexes){0};
    Scope scope = scope_of(explainer, &set);
    SetIterator cursor;
    deem_set_open(&cursor, &scope, set.expr);
    ARRAY(uint32_t) members = {0};
    for (uint32_t member; (member = deem_set_next(&cursor));)
        ARENA_PUSH(explainer->arena, members, member);
    return (Indexes){members.items, members.count};
}

/* "`money` is 3", or null if that is not known. */
static const char *standing_of(const Explainer *explainer, Lack lack, Subject subject) {
    const Task *task = explainer->task;
    const Field named = {subject.variable, subject.owner, .key = subject.key};
    Value value;
    if (subject.field != NO_INDEX) {
        value = explainer->planner->progress.start_values[subject.field];
    } else if (is_settled(subject) && deem_why_is_false_now(explainer, lack)) {
        /* The search kept no copy of what no action writes. The world's value is told in its place,
         * but not if the world has moved on so far that the condition holds. */
        Slot owner = subject.owner == OWN_SLOT ? explainer->planner->request.agent : subject.owner;
        value = view_stored_at(task->view, field_variable(task, &named), owner, subject.key);
    } else {
        return NULL;
    }
    return deem_arena_format(explainer->arena, "`%s` is %s",
                             deem_words_for_field(task, &named, explainer->arena),
                             deem_words_for_value(task, &named, value, explainer->arena));
}

static const char *code_text(const Explainer *explainer, const Field *field, uint32_t code) {
    return deem_words_for_value(explainer->task, field, field_value(field, code), explainer->arena);
}

static bool holds_at(Explainer *explainer, Term term, const Field *field, uint32_t code) {
    if (term_field(&explainer->task->terms, term) >= SEVERAL_FIELDS ||
        (term_node(&explainer->task->terms, term)->traits & TRAIT_CALLS_METHOD)) {
        return false;
    }
    evaluator_suppose(&explainer->planner->evaluator, field_value(field, code));
    return evaluator_holds(&explainer->planner->evaluator, term);
}

/* With the values that only skipped actions lead to. */
static Span whole_span(const Field *field, Span span) {
    if (field->skipped_ways & WAY_DOWN) span.low = 0;
    if (field->skipped_ways & WAY_UP) span.high = field->last;
    return span;
}

static const char *bounds_text(Explainer *explainer, Term term, uint32_t index) {
    const Field *field = &explainer->task->fields.items[index];
    const Variable *variable = field_variable(explainer->task, field);
    const Span span = whole_span(field, explainer->reach->spans[index]);
    const uint32_t start = start_code(field, explainer->planner->progress.start_values[index]);
    const bool wants_more = holds_at(explainer, term, field, field->last);
    const bool wants_less = holds_at(explainer, term, field, 0);
    const bool is_topped = span.high == field->last, is_floored = span.low == 0;
    const char *low = code_text(explainer, field, span.low);
    const char *high = code_text(explainer, field, span.high);
    if (wants_more && span.high == start) return "no action raises it";
    if (wants_less && span.low == start) return "no action lowers it";
    if (wants_more) return deem_arena_format(explainer->arena, "it never goes above %s", high);
    if (wants_less) return deem_arena_format(explainer->arena, "it never goes below %s", low);
    return deem_arena_format(
        explainer->arena, "it stays between %s%s and %s%s",
        is_floored && isfinite(variable->min) && span.low != start ? "its `min` of " : "", low,
        is_topped && isfinite(variable->max) ? "its `max` of " : "", high);
}

static const char *values_text(Explainer *explainer, uint32_t index) {
    const Field *field = &explainer->task->fields.items[index];
    const Span *span = &explainer->reach->spans[index];
    const uint32_t start = start_code(field, explainer->planner->progress.start_values[index]);
    const char *told = "", *last = NULL;
    uint32_t count = 0;
    for (uint32_t code = span->low; code <= span->high; code++) {
        if (code == start || (span->set && !bit_get(span->set, code))) continue;
        if (++count > MAX_VALUES_TOLD) return "no action gives it a value that would do";
        if (last)
            told = deem_arena_format(explainer->arena, "%s%s%s", told, *told ? ", " : "", last);
        last = code_text(explainer, field, code);
    }
    if (!last) return "no action that can be taken makes it anything else";
    return deem_arena_format(explainer->arena, "actions can only make it %s%s%s", told,
                             *told ? " or " : "", last);
}

static const char *reach_text(Explainer *explainer, Term term, uint32_t index) {
    const Field *field = &explainer->task->fields.items[index];
    deem_type type = field_variable(explainer->task, field)->type;
    if (field->coding == CODING_VEC3) return "no action gives it a value that would do";
    bool is_number = field->coding != CODING_LISTED && (type == DEEM_INT || type == DEEM_FLOAT);
    return is_number ? bounds_text(explainer, term, index) : values_text(explainer, index);
}

/* An action that writes the variable, unless the planner has one of its own that does. */
static const Option *find_unused_writer(const Task *task, uint32_t variable) {
    EACH (const Ability, ability, task->type->abilities) {
        if (ability->is_step && deem_why_writes(ability->option, variable)) return NULL;
    }
    EACH (const Option, action, task->view->model->options) {
        if (deem_why_writes(action, variable)) return action;
    }
    return NULL;
}

static bool writes_unplanned(const Option *action, uint32_t variable) {
    EACH (const Step, step, action->steps) {
        if (deem_why_writes(&(Option){.effects = step->effects}, variable)) return true;
    }
    return deem_why_writes(&(Option){.effects = action->finally}, variable);
}

/* What a designer may have counted on to change a variable, though the planner does not. */
static void tell_near_miss(Explainer *explainer, uint32_t depth, uint32_t index) {
    const Task *task = explainer->task;
    const Variable *variable = &task->view->model->variables.items[index];
    const Option *unused = find_unused_writer(task, index);
    if (unused) {
        bool is_own = deem_ability_find(task->type, unused->label.name, false) != NO_INDEX;
        deem_why_add(explainer, depth, unused->label.place,
                     is_own ? "`%s` would, but `%s` plans with it only if it has `use: step` or "
                              "`use: both`"
                            : "`%s` would, but it is not among the actions of `%s`",
                     unused->label.text, task->type->label.text);
    }
    EACH (const Ability, ability, task->type->abilities) {
        if (!writes_unplanned(ability->option, index) || deem_why_writes(ability->option, index))
            continue;
        deem_why_add(explainer, depth, ability->option->label.place,
                     "`%s` sets it in `do` or `finally`, which the planner does not read: say so "
                     "under `expects`",
                     ability->option->label.text);
        break;
    }
    if (variable->rate.expr)
        deem_why_add(explainer, depth, variable->rate.place,
                     "a search does not wait for its `rate`");
}

void deem_why_stuck(Explainer *explainer, uint32_t depth, Lack lack, Subject subject) {
    const Variable *variable = &explainer->task->view->model->variables.items[subject.variable];
    const char *standing = standing_of(explainer, lack, subject);
    if (!standing) {
        deem_why_add(explainer, depth, variable->label.place, "no action changes that `%s`",
                     variable->label.text);
    } else {
        deem_why_add(explainer, depth, variable->label.place, "%s, and %s", standing,
                     subject.field != NO_INDEX ? reach_text(explainer, lack.term, subject.field)
                     : variable->is_external   ? "only the game changes it"
                                               : "no action changes it");
    }
    tell_near_miss(explainer, depth + 1, subject.variable);
}
