#include "state/evaluate.h"

#include "base/hash.h"
#include "model/constant_value.h"
#include "model/operations.h"
#include "state/agent.h"
#include "state/call.h"
#include "state/lessons.h"
#include "state/loops.h"
#include "state/space.h"

Value deem_read_stored(const Scope *scope, uint32_t variable, Slot owner) {
    const Write *write = scope->draft ? deem_draft_find(scope->draft, variable, owner, 0) : NULL;
    if (write) return write->stored;
    return view_stored(scope->view, &scope->view->model->variables.items[variable], owner);
}

Value deem_read_stored_at(const Scope *scope, uint32_t variable, Slot owner, uint32_t key) {
    const Write *write = scope->draft ? deem_draft_find(scope->draft, variable, owner, key) : NULL;
    if (write) return write->stored;
    return view_stored_at(scope->view, &scope->view->model->variables.items[variable], owner, key);
}

static NEVER_INLINE Value read_key(Scope *scope, const Node *node) {
    Slot owner = deem_evaluate(scope, node->operands[0]).u;
    uint32_t key = deem_evaluate(scope, node->operands[1]).u;
    return decode_stored(&scope->view->model->variables.items[node->subject],
                         deem_read_stored_at(scope, node->subject, owner, key));
}

static Value read_variable(const Scope *scope, uint32_t variable, Slot owner) {
    return decode_stored(&scope->view->model->variables.items[variable],
                         deem_read_stored(scope, variable, owner));
}

static int32_t count_held(const View *view, Slot agent, uint32_t sensor) {
    const Sense *sense = view_sense(view, agent, sensor);
    if (!sense) return 0;
    if (!view->has_dead) return (int32_t)sense->held.count;
    int32_t count = 0;
    EACH (const Percept, percept, sense->held) count += view->is_alive[percept->entity];
    return count;
}

static float seconds_since(const View *view, Slot agent, uint32_t definition) {
    if (type_index_of(view, agent) == NO_INDEX) return INFINITY;
    const AgentType *type = type_of(view, agent);
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        if (type->abilities.items[i].option->definition != definition) continue;
        return (float)MAX(
            view->time - memory_of(view, agent)->ended_at[type->abilities.items[i].clock], 0);
    }
    return INFINITY;
}

/* `given` is the first OP_ARGUMENT, if it asks for certain ones. */
static bool has_arguments(Scope *scope, const Option *option, const Value *arguments, Expr given) {
    for (uint32_t i = 0; given; i++) {
        const Node *link = model_node(scope->view->model, given);
        if (i == option->parameters.count ||
            !same_value(deem_evaluate(scope, link->operands[0]), arguments[i]))
            return false;
        given = link->operands[1];
    }
    return true;
}

static bool is_call_of(Scope *scope, const Node *node, const AgentType *type, uint32_t ability,
                       const Value *arguments) {
    const Option *option = ability == NO_INDEX ? NULL : option_at(type, ability);
    return option && option->definition == node->subject &&
           has_arguments(scope, option, arguments, node->operands[1]);
}

static bool is_doing(Scope *scope, const Node *node, Slot slot) {
    const Agent *agent = agent_in(scope->view, slot);
    if (!agent) return false;
    const AgentType *type = type_of(scope->view, slot);
    EACH_TRACK (const Track, track, agent) {
        if (is_call_of(scope, node, type, track->running, track->arguments) ||
            is_call_of(scope, node, type, track->action, track->action_arguments))
            return true;
    }
    return false;
}

static NEVER_INLINE Value noise(Scope *scope, const Node *node) {
    const View *view = scope->view;
    float seconds = deem_evaluate(scope, node->operands[0]).f;
    if (!(seconds > 0)) return float_value(NAN);
    double period = floor((view->time + TIME_TOLERANCE) / seconds);
    uint64_t hash = hash_add(view->seed, view->births[agent_in_question(scope, node)]);
    hash = hash_add(hash, view->model->options.items[node->subject].label.name);
    for (Expr link = node->operands[1]; link; link = model_node(view->model, link)->operands[1]) {
        Expr argument = model_node(view->model, link)->operands[0];
        const Node *type = model_node(view->model, argument);
        hash = hash_add(hash, deem_lasting_key(view, type->type, type->enumeration,
                                               deem_evaluate(scope, argument)));
    }
    Random random = random_stream(hash, (uint64_t)MIN(period, 0x1p63));
    return float_value(random_unit(&random));
}

static Value value_at_start(Scope *scope, Expr expr, const Node *node) {
    if (scope->captures) {
        EACH (const Capture, capture, *scope->captures) {
            if (capture->node != expr) continue;
            bool is_lost = node->type == DEEM_ENTITY && is_gone(scope->view, capture->value.u);
            return is_lost ? word_value(0) : capture->value;
        }
    }
    /* Nothing was captured, so the start is now: before any imagined step. */
    Draft *draft = scope->draft;
    if (scope->is_planning) scope->draft = NULL;
    Value value = deem_evaluate(scope, node->operands[0]);
    scope->draft = draft;
    return value;
}

static Value draw(Scope *scope, const Node *node) {
    Value low = deem_evaluate(scope, node->operands[0]);
    Value high = deem_evaluate(scope, node->operands[1]);
    if (!scope->random) return low;
    if (node->type == DEEM_FLOAT) {
        return float_value(low.f + (high.f - low.f) * random_unit(scope->random));
    }
    int64_t least = MIN(low.i, high.i);
    uint64_t span = (uint64_t)(MAX(low.i, high.i) - least) + 1;
    return int_value((int32_t)(least + (int64_t)((random_next(scope->random) >> 32) * span >> 32)));
}

static bool read_draft(const void *context, uint32_t variable, Slot owner, uint32_t key,
                       Value *stored) {
    const Write *write = deem_draft_find(context, variable, owner, key);
    if (write) *stored = write->stored;
    return write != NULL;
}

static uint32_t next_drafted_key(const void *context, uint32_t variable, Slot owner, uint32_t *at) {
    const Draft *draft = context;
    while (*at < draft->count) {
        const Write *write = &draft->items[(*at)++];
        if (write->variable == variable && write->owner == owner) return write->key;
    }
    return 0;
}

/* A parameter keeps its entity here even if that is gone, so that the call can tell. */
static Value method_operand(Scope *scope, Expr expr) {
    const Node *node = model_node(scope->view->model, expr);
    if (node->op != OP_PARAMETER) return deem_evaluate(scope, expr);
    Value argument = scope->arguments[node->subject];
    if (node->type == DEEM_ENTITY && is_gone(scope->view, argument.u))
        scope->warnings |= WARN_TARGET_GONE;
    return argument;
}

static NEVER_INLINE Value call_method(Scope *scope, const Node *node) {
    const Model *model = scope->view->model;
    Value arguments[MAX_PARAMETERS];
    uint32_t count = 0;
    for (Expr link = node->operands[0]; link; link = model_node(model, link)->operands[1]) {
        arguments[count++] = method_operand(scope, model_node(model, link)->operands[0]);
    }
    Slot target = method_operand(scope, node->operands[1]).u;
    Slot agent = agent_in_question(scope, node);
    if (scope->has_faulted) return int_value(0);
    if (!agent && node->operands[2]) return model->methods.items[node->subject].fallback;
    PlannedState draft = {read_draft, next_drafted_key, scope->draft,
                          scope->is_planning ? &model->methods.items[node->subject].reads : NULL};
    MethodCall call = {scope->view, node->subject, scope->draft ? &draft : NULL, scope->meters};
    return deem_call_method(&call, agent, target, arguments);
}

Value deem_evaluate_about(Scope *scope, const Node *node, Slot entity, Slot agent) {
    if (node->op == OP_COUNT) return int_value(count_held(scope->view, agent, node->subject));
    if (node->op == OP_SINCE) return float_value(seconds_since(scope->view, agent, node->subject));
    if (node->op == OP_NAMED_AT) return word_value(named_at(scope->view, entity));
    if (node->op == OP_HAS_TAG) return int_value(view_has_tag(scope->view, entity, node->subject));
    if (node->op == OP_DOING) return int_value(is_doing(scope, node, entity));
    if (node->op == OP_LEARNED)
        return float_value(deem_learned_factor(scope->view, agent, node->subject, entity));
    const Percept *percept = view_percept(scope->view, agent, node->subject, entity);
    if (node->op == OP_LAST_POSITION) {
        if (!percept) scope->warnings |= WARN_NOT_HELD;
        return percept ? vec3_value(percept->position) : word_value(0);
    }
    return float_value(percept ? (float)MAX(scope->view->time - percept->lost_at, 0) : INFINITY);
}

int32_t deem_compare_strings(const Strings *strings, uint32_t a, uint32_t b) {
    /* UTF-8 bytes sort as their code points do. */
    int order = strcmp(string_text(strings, a), string_text(strings, b));
    return (order > 0) - (order < 0);
}

static Value compare_strings(Scope *scope, const Node *node) {
    uint32_t a = deem_evaluate(scope, node->operands[0]).u;
    uint32_t b = deem_evaluate(scope, node->operands[1]).u;
    return int_value(deem_compare_strings(scope->view->strings, a, b));
}

static NEVER_INLINE Value evaluate_look_up(Scope *scope, const Node *node) {
    Value first = deem_evaluate(scope, node->operands[0]);
    return look_up(scope->view->model, node, first, deem_evaluate(scope, node->operands[1]));
}

static NEVER_INLINE Value evaluate_about(Scope *scope, const Node *node) {
    Slot entity = node->operands[0] ? deem_evaluate(scope, node->operands[0]).u : 0;
    return deem_evaluate_about(scope, node, entity, agent_in_question(scope, node));
}

static NEVER_INLINE Value evaluate_on_words(Scope *scope, const Node *node) {
    const Expr *operands = node->operands;
    Cell a = {deem_evaluate(scope, operands[0]).i};
    Cell b = {operands[1] ? deem_evaluate(scope, operands[1]).i : 0};
    Cell c = {operands[2] ? deem_evaluate(scope, operands[2]).i : 0};
    return word_value(apply_to_words(node->op, a, b, c, &scope->has_faulted).u);
}

static NEVER_INLINE Value evaluate_operation(Scope *scope, const Node *node) {
    const Expr *operands = node->operands;
    Value a = deem_evaluate(scope, operands[0]);
    Value b = operands[1] ? deem_evaluate(scope, operands[1]) : word_value(0);
    Value c = operands[2] ? deem_evaluate(scope, operands[2]) : word_value(0);
    return apply_operation(node, a, b, c, &scope->has_faulted);
}

Value deem_evaluate(Scope *scope, Expr expr) {
    const View *view = scope->view;
    const Node *node = model_node(view->model, expr);
    const Expr *operands = node->operands;
    switch ((Op)node->op) {
    case OP_CONSTANT: return node->constant;
    case OP_AND:
        return int_value(deem_evaluate(scope, operands[0]).i &&
                         deem_evaluate(scope, operands[1]).i);
    case OP_OR:
        return int_value(deem_evaluate(scope, operands[0]).i ||
                         deem_evaluate(scope, operands[1]).i);
    case OP_CHOOSE:
        return deem_evaluate(scope, operands[deem_evaluate(scope, operands[0]).i ? 1 : 2]);
    case OP_RECODE:
    case OP_COLUMN:
    case OP_CURVE: return evaluate_look_up(scope, node);
    case OP_STRING_ORDER: return compare_strings(scope, node);
    case OP_SELF: return word_value(scope->self);
    case OP_PARAMETER: {
        Value argument = scope->arguments[node->subject];
        return node->type == DEEM_ENTITY ? word_value(living(view, argument.u)) : argument;
    }
    case OP_NAMED_ENTITY: return word_value(view->named[node->subject]);
    case OP_VARIABLE:
        return read_variable(scope, node->subject, deem_evaluate(scope, operands[0]).u);
    case OP_SHARED: return read_variable(scope, node->subject, 0);
    case OP_LOCATE: {
        Slot entity = deem_evaluate(scope, operands[0]).u;
        return entity ? deem_read_stored(scope, VARIABLE_POSITION, entity) : NOWHERE;
    }
    case OP_KEYED: return read_key(scope, node);
    case OP_MEMBER: return word_value(scope->members[node->subject]);
    case OP_COUNT:
    case OP_SINCE:
    case OP_NAMED_AT:
    case OP_HAS_TAG:
    case OP_DOING:
    case OP_LEARNED:
    case OP_AGE:
    case OP_LAST_POSITION: return evaluate_about(scope, node);
    case OP_TIME: return float_value((float)view->time);
    case OP_NOISE: return noise(scope, node);
    case OP_START: return value_at_start(scope, expr, node);
    case OP_RANDOM: return draw(scope, node);
    case OP_METHOD: return call_method(scope, node);
    case OP_INFLUENCE:
        return float_value(
            view_influence(view, node->subject, deem_evaluate(scope, operands[0]).v));

    case OP_VISIBLE:
    case OP_PATH_LENGTH: return deem_evaluate_span(scope, node);
    case OP_PLAN_COST: return float_value(scope->plan_cost);
    default:
        if (is_word_operation(node->op)) return evaluate_on_words(scope, node);
        return is_loop(node->op) ? deem_evaluate_loop(scope, expr)
                                 : evaluate_operation(scope, node);
    }
}

float deem_evaluate_float(Scope *scope, Expr expr) {
    scope->has_faulted = false;
    float value = deem_evaluate(scope, expr).f;
    return scope->has_faulted ? NAN : value;
}

bool deem_evaluate_bool(Scope *scope, Expr expr) {
    scope->has_faulted = false;
    return deem_evaluate(scope, expr).i && !scope->has_faulted;
}

const Formula *deem_first_false(Scope *scope, Conditions conditions) {
    EACH (const Formula, condition, conditions) {
        if (!deem_evaluate_bool(scope, condition->expr)) return condition;
    }
    return NULL;
}
