/* What assignments do to stored values. */
#include "model/operations.h"
#include "state/evaluate.h"
#include "state/sets.h"

static double combine(Assignment assignment, double old, double operand) {
    switch (assignment) {
    case ASSIGN_ADD: return old + operand;
    case ASSIGN_SUBTRACT: return old - operand;
    case ASSIGN_MULTIPLY: return old * operand;
    case ASSIGN_DIVIDE: return old / operand;
    case ASSIGN_REMAINDER: return fmod(old, operand);
    default: return operand;
    }
}

static Assigned store_whole(const Variable *variable, double whole, Value *stored) {
    if (!isfinite(whole)) return REFUSED;
    int32_t cut = cut_to_int(whole);
    *stored = int_value(MAX(MIN(cut, variable->high.i), variable->low.i));
    return stored->i == trunc(whole) ? ASSIGNED : ASSIGNED_CLAMPED;
}

/* Worked in steps, so that a cent added to a fortune is not lost to a float's precision. */
static Assigned assign_stepped(const Variable *variable, Assignment assignment, double operand,
                               Value *stored) {
    bool is_factor = assignment == ASSIGN_MULTIPLY || assignment == ASSIGN_DIVIDE;
    double steps = is_factor ? operand : operand / variable->step;
    if (!is_factor && fabs(steps - round(steps)) < 1e-3) steps = round(steps);
    return store_whole(variable, round(combine(assignment, stored->i, steps)), stored);
}

static Assigned assign_int(const Variable *variable, Assignment assignment, double operand,
                           bool is_float, Value *stored) {
    double result = combine(assignment, stored->i, operand);
    /* Rounded as `v = v * 0.7` would be, wherever a float can hold the result's whole part. */
    if (is_float && fabs(result) < 0x1p23) result = (float)result;
    return store_whole(variable, result, stored);
}

static Assigned assign_float(const Variable *variable, Assignment assignment, double operand,
                             Value *stored) {
    double exact = combine(assignment, stored->f, (float)operand);
    if (!(fabs(exact) < 0x1.ffffffp127)) return REFUSED;
    float result = (float)exact;
    /* Adding 0 turns -0 into 0, so that equal values are equal words. */
    *stored = float_value(MAX(MIN(result, variable->high.f), variable->low.f) + 0.0f);
    return stored->f == result ? ASSIGNED : ASSIGNED_CLAMPED;
}

static Assigned assign_vec3(Assignment assignment, Value operand, deem_type operand_type,
                            Value *stored) {
    Value result;
    for (int i = 0; i < 3; i++) {
        Cell old = {.u = stored->words[i]};
        Cell other = {.u = operand.words[operand_type == DEEM_VEC3 ? i : 0]};
        double exact = combine(assignment, old.f, other.f);
        if (!(fabs(exact) < 0x1.ffffffp127)) return REFUSED;
        result.words[i] = float_value((float)exact + 0.0f).u;
    }
    *stored = result;
    return ASSIGNED;
}

Assigned deem_assignment(const Variable *variable, Assignment assignment, Value operand,
                         deem_type operand_type, const Strings *strings, Value *stored) {
    if (variable->type == DEEM_VEC3) return assign_vec3(assignment, operand, operand_type, stored);
    if (variable->type == DEEM_INT || variable->type == DEEM_FLOAT) {
        bool is_float = operand_type == DEEM_FLOAT;
        double number = is_float ? (double)operand.f : (double)operand.i;
        if (variable->step) return assign_stepped(variable, assignment, number, stored);
        if (variable->type == DEEM_FLOAT) return assign_float(variable, assignment, number, stored);
        return assign_int(variable, assignment, number, is_float, stored);
    }
    /* The empty string is every string's default, so it fits any pattern. */
    if (variable->pattern && operand.u) {
        const char *text = string_text(strings, operand.u);
        Match match = deem_pattern_match(variable->pattern, text, strlen(text));
        if (match != MATCH_YES) return match == MATCH_NO ? REFUSED : REFUSED_AT_PATTERN_LIMIT;
    }
    *stored = operand;
    return ASSIGNED;
}

static bool would_carry_itself(const Scope *scope, Slot child, Slot parent) {
    while (parent && parent != child) parent = deem_read_stored(scope, VARIABLE_PARENT, parent).u;
    return parent == child;
}

static bool draft_effect(Scope *scope, const Effect *effect, Slot subject) {
    const Model *model = scope->view->model;
    const Variable *variable = &model->variables.items[effect->variable];
    scope->has_faulted = false;
    Slot owner = effect->owner ? deem_evaluate(scope, effect->owner).u : subject;
    if (variable->is_shared) {
        owner = 0;
    } else if (!owner) {
        return false;
    }
    uint32_t key = effect->key ? deem_evaluate(scope, effect->key).u : 0;
    if (effect->key && !key) return false;
    Value operand = deem_evaluate(scope, effect->value);
    Value stored = deem_read_stored_at(scope, effect->variable, owner, key);
    if (scope->has_faulted) return false;
    Assigned assigned =
        deem_assignment(variable, effect->assignment, operand,
                        model_node(model, effect->value)->type, scope->view->strings, &stored);
    if (assigned == ASSIGNED_CLAMPED) scope->warnings |= WARN_CLAMPED;
    if (assigned == REFUSED_AT_PATTERN_LIMIT) scope->warnings |= WARN_PATTERN_LIMIT;
    if (assigned >= REFUSED ||
        (effect->variable == VARIABLE_PARENT && would_carry_itself(scope, owner, stored.u))) {
        return false;
    }
    return deem_draft_write(scope->draft, (Write){effect->variable, owner, stored, key});
}

/* Who passes is settled before the first write. */
static bool draft_for_each(Scope *scope, const Effect *effect, Slot subject) {
    Draft *draft = scope->draft;
    draft->passed.count = 0;
    SetIterator cursor;
    for (deem_set_open(&cursor, scope, effect->set);
         (scope->members[0] = deem_set_next(&cursor));) {
        if (effect->filter && !deem_evaluate(scope, effect->filter).i) continue;
        draft->lacks_memory |= !ARRAY_PUSH(draft->allocator, draft->passed, scope->members[0]);
    }
    if (scope->has_faulted || draft->lacks_memory) return false;
    EACH (const uint32_t, member, draft->passed) {
        scope->members[0] = *member;
        if (!draft_effect(scope, effect, subject)) return false;
    }
    return true;
}

static NEVER_INLINE bool draft_conditional(Scope *scope, const Effect *effect, Slot subject) {
    scope->has_faulted = false;
    if (effect->set) return draft_for_each(scope, effect, subject);
    bool passes = deem_evaluate(scope, effect->filter).i;
    return !scope->has_faulted && (!passes || draft_effect(scope, effect, subject));
}

const Effect *deem_draft_effects(Scope *scope, Effects effects, Slot subject) {
    EACH (const Effect, effect, effects) {
        if (!(is_conditional(effect) ? draft_conditional : draft_effect)(scope, effect, subject))
            return effect;
    }
    return NULL;
}
