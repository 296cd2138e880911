#include "planner/ground/facts.h"
#include "state/sets.h"
#include "state/space.h"

static void record(Facts *facts, Answer answer) {
    ARENA_RESERVE(facts->arena, facts->words, (size_t)facts->words.count + 5);
    uint32_t *next = facts->words.items + facts->words.count;
    const uint32_t *words = answer.value.words;
    if (answer.has_faulted || words[0] == LONG_ANSWER || words[1] || words[2]) {
        const uint32_t whole[] = {LONG_ANSWER, answer.has_faulted, words[0], words[1], words[2]};
        memcpy(next, whole, sizeof whole);
        facts->words.count += COUNT_OF(whole);
    } else {
        *next = words[0];
        facts->words.count++;
    }
    facts->next = facts->words.count;
}

/* Only forged words can run out. What stands in for them is kept, so that the next save agrees. */
static uint32_t next_word(Facts *facts) {
    if (facts->next == facts->words.count) ARENA_PUSH(facts->arena, facts->words, 0);
    return facts->words.items[facts->next++];
}

/* A snapshot may have been tampered with, so what it says must be something the world could. */
static Value made_safe(const View *view, deem_type type, uint32_t enumeration, Value value) {
    uint32_t limit = type == DEEM_BOOL     ? 2
                     : type == DEEM_ENTITY ? view->slot_count
                     : type == DEEM_STRING ? view->strings->texts.count
                     : type == DEEM_ENUM ? view->model->enumerations.items[enumeration].values.count
                                         : 0;
    return limit ? word_value(value.u < limit ? value.u : 0) : value;
}

static Answer recall(Facts *facts, deem_type type, uint32_t enumeration) {
    bool is_restored = facts->next < facts->restored;
    Answer answer = {word_value(next_word(facts))};
    if (answer.value.u == LONG_ANSWER) {
        answer.has_faulted = next_word(facts);
        for (int i = 0; i < 3; i++) answer.value.words[i] = next_word(facts);
    }
    if (!is_restored) return answer;
    Indexes texts = facts->request->texts;
    if (type == DEEM_STRING)
        answer.value.u = answer.value.u < texts.count ? texts.items[answer.value.u] : 0;
    answer.value = made_safe(facts->view, type, enumeration, answer.value);
    if (type == DEEM_STRING && !answer.has_faulted)
        facts->words.items[facts->next - 1] = answer.value.u;
    return answer;
}

static Scope scope_for(const Facts *facts, const Value *arguments) {
    const PlanRequest *request = facts->request;
    Scope scope = {facts->view,       request->agent,          arguments,
                   request->captures, .draft = request->draft, .meters = request->meters};
    memcpy(scope.members, facts->members, sizeof scope.members);
    return scope;
}

static const AgentType *planning_type(const Facts *facts) {
    return type_of(facts->view, facts->request->agent);
}

static bool has_cooling_step(const Facts *facts) {
    const View *view = facts->view;
    if (!has_cooldowns(view, facts->request->agent)) return false;
    EACH (const Cooldown, cooldown, memory_of(view, facts->request->agent)->cooldowns) {
        if (cooldown_holds(cooldown, view->time) && cooldown->reason != DEEM_DROP_RESTING &&
            planning_type(facts)->abilities.items[cooldown->ability].is_step) {
            return true;
        }
    }
    return false;
}

static Value keep_result(Facts *facts, uint64_t key, Value result) {
    deem_map_put(facts->arena, &facts->call_index, key, facts->call_results.count);
    ARENA_PUSH(facts->arena, facts->call_results, result);
    return result;
}

Value deem_call_once(Facts *facts, uint32_t method, Slot agent, Slot target,
                     const Value *arguments) {
    uint32_t count = facts->view->model->methods.items[method].params.count;
    uint64_t key =
        hash_add(hash_add((uint64_t)agent << 32 | method, target), arguments_key(arguments, count));
    uint32_t index = map_get(&facts->call_index, key);
    if (index != NO_INDEX) return facts->call_results.items[index];
    MethodCall call = {facts->view, method, NULL, facts->request->meters};
    return keep_result(facts, key,
                       agent ? deem_call_method(&call, agent, target, arguments)
                             : facts->view->model->methods.items[method].fallback);
}

Value deem_facts_influence(Facts *facts, uint32_t map, Value point) {
    uint64_t key = hash_add(~(uint64_t)map, arguments_key(&point, 1));
    uint32_t index = map_get(&facts->call_index, key);
    if (index != NO_INDEX) return facts->call_results.items[index];
    return keep_result(facts, key,
                       deem_facts_ask(facts, (Question){ASK_INFLUENCE, map}, &point).value);
}

static SpaceQuestion span_of(Slot agent, Question question, const Value *operands, Doors *doors) {
    *doors = (Doors){{0}};
    for (uint32_t i = 0; i < question.key; i++) deem_unpack_doors(doors, i, operands[2 + i].u);
    return (SpaceQuestion){agent, 0, operands[0].v, operands[1].v, doors};
}

static Value ask_of_space(const Facts *facts, Question question, const Value *operands) {
    Doors doors;
    const SpaceQuestion span = span_of(facts->request->agent, question, operands, &doors);
    if (question.subject == OP_VISIBLE) return int_value(deem_is_visible(facts->view, &span));
    uint32_t nodes = 0;
    const float length = deem_path_length(facts->view, &span, &nodes);
    return (Value){{float_value(length).u, nodes}};
}

Value deem_facts_space(Facts *facts, Op op, const Value *operands, uint32_t count) {
    const uint64_t key = hash_add(~((uint64_t)op << 32), arguments_key(operands, count));
    const uint32_t index = map_get(&facts->call_index, key);
    if (index != NO_INDEX) return facts->call_results.items[index];
    const Value answer =
        deem_facts_ask(facts, (Question){ASK_SPACE, op, .key = count - 2}, operands).value;
    *facts->effort += (uint64_t)EFFORT_OF_NODE * (op == OP_VISIBLE ? 2 : answer.words[1]);
    return keep_result(facts, key, word_value(op == OP_VISIBLE ? answer.u != 0 : answer.u));
}

static Slot agent_asked_about(const Facts *facts, Question question) {
    return model_node(facts->view->model, question.subject)->operands[2] ? question.key
                                                                         : facts->request->agent;
}

static Value find_out(Facts *facts, Question question, Scope *scope) {
    const View *view = facts->view;
    Slot owner = question.owner == OWN_SLOT ? scope->self : question.owner;
    switch (question.kind) {
    case ASK_AGENT: return word_value(scope->self);
    case ASK_ARGUMENT: return facts->request->arguments[question.subject];
    case ASK_COOLDOWNS: return int_value(has_cooling_step(facts));
    case ASK_STORED: return deem_read_stored_at(scope, question.subject, owner, question.key);
    case ASK_VALUE: return deem_evaluate(scope, question.subject);
    case ASK_ABOUT:
        return deem_evaluate_about(scope, model_node(view->model, question.subject), owner,
                                   agent_asked_about(facts, question));
    case ASK_INFLUENCE:
        return float_value(view_influence(view, question.subject, scope->arguments->v));
    case ASK_SPACE: return ask_of_space(facts, question, scope->arguments);
    case ASK_METHOD:
        return deem_call_once(facts, model_node(view->model, question.subject)->subject,
                              agent_asked_about(facts, question), owner, scope->arguments);
    default:
        return word_value(
            view_cooldown(view, scope->self, question.subject, scope->arguments, IGNORES_RESTING));
    }
}

static Answer recall_answer(Facts *facts, Question question) {
    const Model *model = facts->view->model;
    switch (question.kind) {
    case ASK_AGENT: return recall(facts, DEEM_ENTITY, 0);
    case ASK_COOLDOWNS:
    case ASK_COOLING_DOWN: return recall(facts, DEEM_INT, 0);
    case ASK_SPACE:
    case ASK_INFLUENCE: return recall(facts, DEEM_FLOAT, 0);
    case ASK_ARGUMENT: {
        const Option *goal = planning_type(facts)->abilities.items[facts->request->goal].option;
        const Parameter *parameter = &goal->parameters.items[question.subject];
        return recall(facts, parameter->type, parameter->enumeration);
    }
    case ASK_STORED: {
        const Variable *variable = &model->variables.items[question.subject];
        return recall(facts, variable->type, variable->enumeration);
    }
    default: {
        const Node *node = model_node(model, question.subject);
        return recall(facts, node->type, node->enumeration);
    }
    }
}

static NEVER_INLINE void note_denial(Facts *facts, Question question, const Value *arguments,
                                     Value answer) {
    enum { MOST_DENIALS = 16 };
    if (facts->denials.count == MOST_DENIALS) return;
    Denial denial = {question};
    if (question.kind == ASK_SPACE) {
        if (question.subject == OP_VISIBLE ? answer.u : !isinf(answer.f)) return;
        denial.arguments = arena_copy(facts->arena, arguments, 2 + question.key, sizeof(Value));
    } else if (question.kind == ASK_VALUE) {
        const Node *node = model_node(facts->view->model, question.subject);
        if (!(node->traits & TRAIT_CALLS_METHOD) ||
            (node->type == DEEM_FLOAT ? !isinf(answer.f) : answer.u))
            return;
        Value *kept = ARENA_NEW(facts->arena, Value, MAX_PARAMETERS);
        /* The bits after these may stand for the members of loops. */
        for (uint32_t i = 0; i < MAX_PARAMETERS - MAX_LOOP_DEPTH; i++) {
            if (node->parameters >> i & 1) kept[i] = arguments[i];
        }
        denial.arguments = kept;
        memcpy(denial.members, facts->members, sizeof denial.members);
    } else {
        return;
    }
    ARENA_PUSH(facts->arena, facts->denials, denial);
}

Blame deem_blame_denial(const Facts *facts, const AgentType *type, const Denial *denial) {
    const View *view = facts->view;
    const Slot agent = facts->request->agent;
    const Question question = denial->question;
    if (question.kind == ASK_SPACE) {
        Doors doors;
        const SpaceQuestion span = span_of(agent, question, denial->arguments, &doors);
        return deem_blame_between(view, &span, question.subject == OP_VISIBLE);
    }
    if (!view->is_alive[agent] || type_index_of(view, agent) == NO_INDEX ||
        type_of(view, agent) != type)
        return (Blame){0};
    Scope scope = {view, agent, denial->arguments};
    memcpy(scope.members, denial->members, sizeof scope.members);
    return deem_blame_within(&scope, question.subject);
}

Answer deem_facts_ask(Facts *facts, Question question, const Value *arguments) {
    Answer answer;
    if (facts->next < facts->words.count) {
        answer = recall_answer(facts, question);
    } else {
        Scope scope = scope_for(facts, arguments);
        answer.value = find_out(facts, question, &scope);
        answer.has_faulted = scope.has_faulted;
        record(facts, answer);
    }
    if (facts->view->level) note_denial(facts, question, arguments, answer.value);
    return answer;
}

static Candidates recall_list(Facts *facts, deem_type type, uint32_t enumeration) {
    uint32_t at = facts->next, count = recall(facts, DEEM_INT, 0).value.u;
    count = MIN(count, facts->words.count - facts->next);
    facts->words.items[facts->words.items[at] == LONG_ANSWER ? at + 2 : at] = count;
    Value *values = ARENA_RAW(facts->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) values[i] = recall(facts, type, enumeration).value;
    return (Candidates){values, count};
}

static Indexes recall_members(Facts *facts, deem_type type, uint32_t enumeration) {
    Candidates values = recall_list(facts, type, enumeration);
    uint32_t *members = ARENA_RAW(facts->arena, uint32_t, values.count);
    for (uint32_t i = 0; i < values.count; i++) members[i] = values.items[i].u;
    return (Indexes){members, values.count};
}

static Indexes record_members(Facts *facts, Scope *scope, SetIterator *cursor, Expr filter,
                              uint32_t depth) {
    ARRAY(uint32_t) members = {0};
    while ((scope->members[depth] = deem_set_next(cursor))) {
        if (!filter || deem_evaluate(scope, filter).i)
            ARENA_PUSH(facts->arena, members, scope->members[depth]);
    }
    record(facts, (Answer){word_value(members.count)});
    EACH (const uint32_t, member, members) record(facts, (Answer){word_value(*member)});
    return (Indexes){members.items, members.count};
}

Indexes deem_facts_members(Facts *facts, Expr set, Expr filter, uint32_t depth,
                           const Value *arguments) {
    const Node *node = model_node(facts->view->model, set);
    if (facts->next < facts->words.count)
        return recall_members(facts, node->type, node->enumeration);
    Scope scope = scope_for(facts, arguments);
    SetIterator cursor;
    deem_set_open(&cursor, &scope, set);
    return record_members(facts, &scope, &cursor, filter, depth);
}

Indexes deem_facts_set_of(Facts *facts, Expr set, Slot owner) {
    const Node *node = model_node(facts->view->model, set);
    if (facts->next < facts->words.count)
        return recall_members(facts, node->type, node->enumeration);
    Scope scope = scope_for(facts, NULL);
    SetIterator cursor;
    deem_set_open_of(&cursor, &scope, node, owner == OWN_SLOT ? scope.self : owner);
    return record_members(facts, &scope, &cursor, NO_EXPR, 0);
}

Candidates deem_facts_domain(Facts *facts, const Parameter *parameter, const Value *arguments) {
    if (parameter->domain == DOMAIN_RANGE)
        return deem_domain_common(facts->view, parameter, facts->arena);
    if (facts->next < facts->words.count)
        return recall_list(facts, parameter->type, parameter->enumeration);
    Scope scope = scope_for(facts, arguments);
    OpenGoal goal = {facts->request->goal, facts->request->arguments};
    Candidates domain = deem_domain_collect(&scope, parameter, &goal, facts->arena);
    record(facts, (Answer){word_value(domain.count)});
    if (parameter->type != DEEM_ENTITY) {
        for (uint32_t i = 0; i < domain.count; i++) record(facts, (Answer){domain.items[i]});
        return domain;
    }
    ARENA_RESERVE(facts->arena, facts->words, (size_t)facts->words.count + domain.count);
    uint32_t *words = facts->words.items + facts->words.count;
    for (uint32_t i = 0; i < domain.count; i++) words[i] = domain.items[i].u;
    facts->next = facts->words.count += domain.count;
    return domain;
}
