/* Explains a condition that is out of reach: who would have met it, and what stops them. */
#include "model/tables.h"
#include "planner/explain/why.h"
#include "planner/ground/classify.h"

/* Past FULL_DEPTH only one action is followed, and only the last few lines of that are told. */
enum { FULL_DEPTH = 12, MAX_DEPTH = 300, LAST_LINES = 3, MAX_HELPERS = 4, MAX_COMPARED = 64 };

bool deem_why_may_help(Explainer *explainer, const Clause *clause, Term condition) {
    Terms *terms = &explainer->task->terms;
    Arena *scratch = &explainer->planner->scratch;
    arena_reset(scratch);
    Rewriter rewriter = {terms, {clause->effects.items, clause->effects.count}, scratch};
    Term after = deem_term_rewrite(&rewriter, condition);
    if (after == condition || after == TERM_FALSE || after == TERM_FAULT) return false;
    /* Of a number that has to rise, spending some is no help. */
    Classifier classifier = {explainer->task, scratch, scratch};
    Operator classified;
    if (!classify_clause(&classifier, &(Clause){.demands = {&(Demand){condition}, 1}},
                         &classified) ||
        classified.tests.count != 1 || classified.checks.count) {
        return true;
    }
    const FieldTest *test = classified.tests.items;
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

bool deem_why_may_hold(Explainer *explainer, const Demand *demands, uint32_t count) {
    Arena *scratch = &explainer->planner->scratch;
    arena_reset(scratch);
    Classifier classifier = {explainer->task, scratch, scratch};
    Operator classified;
    return classify_clause(&classifier, &(Clause){.demands = {demands, count}}, &classified) &&
           deem_reach_allows(explainer->reach, &classified);
}

void deem_why_conflict(Explainer *explainer, uint32_t depth, const Clause *clause) {
    for (uint32_t i = 1; i < MIN(clause->demands.count, MAX_COMPARED); i++) {
        for (uint32_t j = 0; j < i; j++) {
            const Demand pair[] = {clause->demands.items[j], clause->demands.items[i]};
            if (!pair[0].formula || !pair[1].formula || deem_why_may_hold(explainer, pair, 2))
                continue;
            deem_why_add(explainer, depth, pair[1].formula->place, "`%s` rules out `%s`",
                         pair[0].formula->text, pair[1].formula->text);
            return;
        }
    }
}

static void explain_condition(Explainer *explainer, uint32_t depth, Lack lack);

/* Null unless the agent lacks a tag that the asked action is `offered_to`. */
static const char *unoffered_text(Explainer *explainer, const Option *asked) {
    const View *view = explainer->task->view;
    EACH (const uint32_t, tag, asked->offered_to) {
        if (view_has_tags(view, explainer->planner->request.agent, (Indexes){tag, 1})) continue;
        return deem_arena_format(explainer->arena,
                                 ": `%s` is offered only to agents with the tag `%s`",
                                 asked->label.text, view->model->tags.items[*tag].label.text);
    }
    return NULL;
}

static const char *entities_text(Explainer *explainer, const Parameter *parameter) {
    Arena *arena = explainer->arena;
    const Model *model = explainer->task->view->model;
    const char *text =
        deem_arena_format(arena, ": no %s %s", parameter->claims ? "unclaimed" : "other",
                          parameter->is_helper ? "agent" : "entity");
    const char *link = "";
    if (parameter->is_helper) {
        const Option *asked = &model->options.items[parameter->offer];
        const char *refusal = unoffered_text(explainer, asked);
        if (refusal) return refusal;
        text = deem_arena_format(arena, "%s offers `%s`", text, asked->label.text);
        link = " and";
    }
    EACH (const uint32_t, index, parameter->tags) {
        const Tag *tag = &model->tags.items[*index];
        text = deem_arena_format(arena, "%s%s %s `%s`", text, link,
                                 tag->pattern ? "matches" : "has the tag", tag->label.text);
        link = " and";
    }
    if (parameter->sensor != NO_INDEX) {
        return deem_arena_format(arena, "%s%s is held by `%s`", text, link,
                                 model->sensors.items[parameter->sensor].label.text);
    }
    if (parameter->is_sensed) return deem_arena_format(arena, "%s%s is sensed", text, link);
    return deem_arena_format(arena, "%s%s", text, *link ? "" : " exists");
}

static const char *domain_text(Explainer *explainer, const Option *action, const char *name) {
    const Model *model = explainer->task->view->model;
    EACH (const Parameter, parameter, action->parameters) {
        if (strcmp(parameter->label.text, name) != 0) continue;
        if (parameter->domain == DOMAIN_WANTED) {
            return deem_arena_format(explainer->arena, ": nothing needs `%s` to equal a constant",
                                     model->variables.items[parameter->wanted].label.text);
        }
        if (parameter->domain == DOMAIN_ENTITIES) return entities_text(explainer, parameter);
    }
    return "";
}

static const char *bar_text(deem_drop reason) {
    return reason == DEEM_DROP_COOLDOWN ? "is cooling down"
                                        : "failed a moment ago and is waiting to retry";
}

static bool is_fixed(Explainer *explainer, Lack lack);

/* Sets the arguments with which an action would write what a condition asks for. Returns a bit for
 * each. */
static unsigned aim(const Task *task, Effects effects, Term condition, Subjects subjects,
                    Value *arguments) {
    const Node *asked = term_node(&task->terms, condition);
    EACH (const Effect, effect, effects) {
        const Node *owner = model_node(task->view->model, effect->owner);
        const Node *value = model_node(task->view->model, effect->value);
        const Node *key = model_node(task->view->model, effect->key);
        EACH (const Subject, subject, subjects) {
            if (subject->variable != effect->variable || !is_settled(*subject)) continue;
            unsigned aimed = 0;
            if (owner->op == OP_PARAMETER && subject->owner != OWN_SLOT) {
                arguments[owner->subject] = word_value(subject->owner);
                aimed |= owner->parameters;
            }
            if (key->op == OP_PARAMETER) {
                arguments[key->subject] = word_value(subject->key);
                aimed |= key->parameters;
            }
            for (int i = 0; i < 2 && asked->op == OP_EQUAL && value->op == OP_PARAMETER; i++) {
                if (effect->assignment != ASSIGN_SET ||
                    !term_is_constant(&task->terms, asked->operands[i]) ||
                    term_node(&task->terms, asked->operands[1 - i])->op != OP_FIELD)
                    continue;
                arguments[value->subject] = term_node(&task->terms, asked->operands[i])->constant;
                aimed |= value->parameters;
            }
            if (aimed) return aimed;
        }
    }
    return 0;
}

/* The choice of arguments that was noted as left out may have nothing to do with this condition. If
 * the condition settles some arguments, this tells what rules those out. */
static bool explain_aimed(Explainer *explainer, uint32_t depth, uint32_t ability, Term condition,
                          Subjects subjects) {
    const Task *task = explainer->task;
    const Option *action = task->type->abilities.items[ability].option;
    Value *arguments = ARENA_NEW(explainer->arena, Value, action->parameters.count);
    unsigned aimed = aim(task, action->effects, condition, subjects, arguments);
    if (!aimed) aimed = aim(task, action->expects, condition, subjects, arguments);
    EACH (const Formula, line, action->requires) {
        const Lack lack = {TERM_FALSE, line->expr, arguments};
        unsigned named = model_node(task->view->model, line->expr)->parameters;
        if (!named || (named & ~aimed) || !is_fixed(explainer, lack) ||
            !deem_why_is_false_now(explainer, lack))
            continue;
        deem_why_add(explainer, depth, line->place, "`%s` could help, but it needs `%s`",
                     deem_words_for_some(task, ability, arguments, aimed, explainer->arena),
                     line->text);
        explain_condition(explainer, depth + 1, lack);
        return true;
    }
    return false;
}

static void explain_omission(Explainer *explainer, uint32_t depth, const Omission *omission) {
    const uint32_t ability = omission->ability;
    const char *name = deem_words_for_call(explainer->task, ability, omission->arguments,
                                           omission->bound, explainer->arena);
    switch (omission->reason) {
    case DEEM_DROP_REQUIRES:
        deem_why_add(explainer, depth, omission->place, "`%s` could help, but it needs `%s`", name,
                     omission->text);
        explain_condition(explainer, depth + 1,
                          (Lack){TERM_FALSE, omission->expr, omission->arguments});
        break;
    case DEEM_DROP_NO_ARGUMENTS:
        deem_why_add(explainer, depth, omission->place, "`%s` could help, but it has no `%s`%s",
                     name, omission->text,
                     domain_text(explainer, explainer->task->type->abilities.items[ability].option,
                                 omission->text));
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
    if (deem_why_may_hold(explainer, clause->demands.items, clause->demands.count)) return false;
    const char *name = deem_words_for_clause(explainer->task, clause, explainer->arena);
    EACH (const Demand, demand, clause->demands) {
        if (deem_why_may_hold(explainer, demand, 1)) continue;
        if (!demand->formula) {
            deem_why_add(explainer, depth, action->label.place,
                         "`%s` could help, but one of its effects is always refused", name);
            return true;
        }
        deem_why_add(explainer, depth, demand->formula->place, "`%s` could help, but it needs `%s`",
                     name, demand->formula->text);
        explain_condition(explainer, depth + 1,
                          (Lack){demand->term, demand->formula->expr, clause->arguments});
        return true;
    }
    deem_why_add(explainer, depth, action->label.place,
                 "`%s` could help, but its conditions cannot hold at once", name);
    deem_why_conflict(explainer, depth + 1, clause);
    return true;
}

/* The row that tells one use of an action such as `craft(recipe)` from another, or 0. */
static uint32_t row_of(const Task *task, uint32_t ability, const Value *arguments, uint32_t bound) {
    uint32_t parameter =
        deem_row_parameter(task->view->model, task->type->abilities.items[ability].option);
    return parameter < bound ? arguments[parameter].u : 0;
}

static bool is_among_writers(const Task *task, uint32_t id, uint32_t ability, uint32_t row) {
    const VariableWriters *writers = writers_of(&task->type->tables->writers, id);
    for (uint32_t i = 0; writers && i < writers->writes.count; i++) {
        const StepWrite *write = &writers->writes.items[i];
        if (write->ability == ability && (!row || write->row == row)) return true;
    }
    return false;
}

static bool writes_any(const Task *task, uint32_t ability, uint32_t row, Subjects subjects) {
    EACH (const Subject, subject, subjects) {
        const Variable *variable = &task->view->model->variables.items[subject->variable];
        bool is_row = variable->key_type == DEEM_ENUM && subject->key != SOME_SLOT;
        if (is_row
                ? is_among_writers(task, subject->variable, ability, row) ||
                      is_among_writers(task, key_id(variable, subject->key), ability, row)
                : deem_why_writes(task->type->abilities.items[ability].option, subject->variable))
            return true;
    }
    return false;
}

/* Tells of the actions that could have helped, but are stopped. False if that leaves something to
 * say: there are none, or others can be taken and yet do not get there. */
static bool explain_helpers(Explainer *explainer, uint32_t depth, Term term, Subjects subjects) {
    const Task *task = explainer->task;
    const uint32_t most = depth < FULL_DEPTH ? MAX_HELPERS : 1;
    Map told = {0};
    bool is_any_free = false;
    EACH (const Clause, clause, task->clauses) {
        if (told.count == most) break;
        const uint64_t use = (uint64_t)clause->ability << 32 |
                             row_of(task, clause->ability, clause->arguments, MAX_PARAMETERS);
        if (map_get(&told, use) != NO_INDEX || !deem_why_may_help(explainer, clause, term))
            continue;
        if (explain_clause(explainer, depth, clause)) {
            deem_map_put(explainer->arena, &told, use, 0);
        } else {
            is_any_free = true;
        }
    }
    EACH (const Omission, omission, task->omissions) {
        if (told.count == most) break;
        const uint32_t ability = omission->ability;
        const uint32_t row = row_of(task, ability, omission->arguments, omission->bound);
        const uint64_t use = (uint64_t)ability << 32 | row;
        if (map_get(&told, use) != NO_INDEX || !writes_any(task, ability, row, subjects)) continue;
        if (!explain_aimed(explainer, depth, ability, term, subjects))
            explain_omission(explainer, depth, omission);
        deem_map_put(explainer->arena, &told, use, 0);
    }
    return told.count && !is_any_free;
}

static bool is_fixed(Explainer *explainer, Lack lack) {
    const Subjects subjects = deem_why_subjects(explainer, lack);
    EACH (const Subject, subject, subjects) {
        if (subject->field != NO_INDEX || !is_settled(*subject)) return false;
    }
    return true;
}

static bool is_out_of_reach(Explainer *explainer, Lack lack) {
    return is_fixed(explainer, lack) && deem_why_is_false_now(explainer, lack);
}

/* The part of an `and` or an `all` that is false for good, or else the whole. */
static Lack false_part(Explainer *explainer, Lack whole) {
    const Node *node = model_node(explainer->task->view->model, whole.expr);
    Lack part = whole;
    for (int i = 0; i < 2 && node->op == OP_AND; i++) {
        part.expr = node->operands[i];
        part = false_part(explainer, part);
        if (is_out_of_reach(explainer, part)) return part;
        part = whole;
    }
    if (node->op != OP_ALL) return whole;
    part.expr = node->operands[0];
    const Indexes members = deem_why_members(explainer, part);
    EACH (const uint32_t, member, members) {
        part = whole;
        part.members[node->subject] = *member;
        part.expr = node->operands[2];
        if (deem_why_is_false_now(explainer, part)) continue;
        part.expr = node->operands[1];
        if (!deem_why_is_false_now(explainer, part)) continue;
        part = false_part(explainer, part);
        if (is_out_of_reach(explainer, part)) return part;
    }
    return whole;
}

/* Of `a and b`, only the side that is out of reach needs explaining. */
static Lack narrow(Explainer *explainer, Lack lack) {
    const Node node = *term_node(&explainer->task->terms, lack.term);
    for (int i = 0; i < 2 && node.op == OP_AND; i++) {
        if (!deem_why_may_hold(explainer, &(Demand){node.operands[i]}, 1))
            return narrow(explainer, (Lack){node.operands[i]});
    }
    return lack.term == TERM_FALSE ? false_part(explainer, lack) : lack;
}

static bool has_method(const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    if (!(node->traits & TRAIT_CALLS_METHOD)) return false;
    bool has_one = node->op == OP_METHOD;
    for (uint32_t i = 0; i < operand_count(node) && !has_one; i++)
        has_one = has_method(model, node->operands[i]);
    return has_one;
}

static void tell_fixed_input(Explainer *explainer, uint32_t depth, Lack lack) {
    const Model *model = explainer->task->view->model;
    const bool calls_method = has_method(model, lack.expr);
    deem_why_add(explainer, depth, (Place){0}, "that is false, and %s",
                 calls_method
                     ? "a method changes in a plan only through the variables in its `reads`"
                     : "depends on nothing that an action changes");
}

static void shorten(Explainer *explainer, uint32_t first) {
    WhyLines *lines = &explainer->planner->progress.why;
    if (lines->count <= first + LAST_LINES + 1) return;
    const WhyLine *tail = &lines->items[lines->count - LAST_LINES];
    uint32_t top = tail->depth;
    for (uint32_t i = 0; i < LAST_LINES; i++) top = MIN(top, tail[i].depth);
    if (top <= FULL_DEPTH + 1) return;
    lines->count = first;
    deem_why_add(explainer, FULL_DEPTH, (Place){0},
                 "and so on through %u more actions, down to:", top - FULL_DEPTH);
    for (uint32_t i = 0; i < LAST_LINES; i++) {
        lines->items[lines->count] = tail[i];
        lines->items[lines->count++].depth -= top - FULL_DEPTH - 1;
    }
}

static void explain_condition(Explainer *explainer, uint32_t depth, Lack lack) {
    const uint32_t first = explainer->planner->progress.why.count;
    lack = narrow(explainer, lack);
    /* All that is simply false has one term, so there the expression and its subjects tell apart.
     */
    const Subjects subjects = deem_why_subjects(explainer, lack);
    uint64_t key = hash_add(lack.term, lack.term == TERM_FALSE ? lack.expr : 0);
    EACH (const Subject, subject, subjects)
        key = hash_add(hash_add(key, subject->owner), subject->key);
    const uint32_t is_open = map_get(&explainer->visited, key);
    if (is_open != NO_INDEX) {
        deem_why_add(explainer, depth, (Place){0}, "%s",
                     is_open ? "that closes a circle: each of these waits for another"
                             : "that is out of reach, as above");
        return;
    }
    if (depth > MAX_DEPTH || (depth <= FULL_DEPTH && first > MAX_WHY_LINES)) {
        deem_why_add(explainer, depth, (Place){0}, "that is out of reach too");
        return;
    }
    deem_map_put(explainer->arena, &explainer->visited, key, 1);
    if (!explain_helpers(explainer, depth, lack.term, subjects)) {
        EACH (const Subject, subject, subjects) deem_why_stuck(explainer, depth, lack, *subject);
        if (!subjects.count) tell_fixed_input(explainer, depth, lack);
    }
    deem_map_put(explainer->arena, &explainer->visited, key, 0);
    if (depth == FULL_DEPTH) shorten(explainer, first);
}

bool deem_why_unreachable(Explainer *explainer) {
    const Task *task = explainer->task;
    explainer->reach = deem_reach_make(task, task->all, explainer->planner->progress.start_values,
                                       explainer->arena);
    const WhyLines *lines = &explainer->planner->progress.why;
    EACH (const Demand, demand, task->goal_clause.demands) {
        if (lines->count > MAX_WHY_LINES || deem_why_may_hold(explainer, demand, 1)) continue;
        deem_why_add(explainer, 0, demand->formula->place, "`%s` cannot be met",
                     demand->formula->text);
        explain_condition(explainer, 1,
                          (Lack){demand->term, demand->formula->expr, task->goal_clause.arguments});
    }
    return lines->count;
}
