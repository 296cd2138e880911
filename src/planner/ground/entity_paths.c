/* Which entities a path such as `at.item` can lead through. */
#include "base/order.h"
#include "planner/ground/binder.h"

static void admit(Binder *binder, uint32_t variable, Slot entity) {
    if (map_get(&binder->is_case, field_key(variable, entity)) != NO_INDEX) return;
    deem_map_put(binder->context->scratch, &binder->is_case, field_key(variable, entity), 0);
    ARENA_PUSH(binder->context->scratch, binder->path_cases[variable].members, entity);
}

typedef struct Gathering {
    Binder *binder;
    bool is_relied_on;
    ARRAY(Ranked) found;
    Map seen;
} Gathering;

static void gather_one(Gathering *gathering, Slot entity) {
    ARENA_PUSH(gathering->binder->context->scratch, gathering->found, (Ranked){entity});
}

static void gather_field(Gathering *gathering, const Field *field) {
    Binder *binder = gathering->binder;
    Question start = {ASK_STORED, field->variable, field->owner};
    gather_one(gathering, deem_task_ask(binder->task, binder->context, start, NULL).value.u);
    PathCases *cases = &binder->path_cases[field->variable];
    EACH (const Slot, entity, cases->members) gather_one(gathering, *entity);
    if (gathering->is_relied_on) cases->relied_on = MIN(cases->relied_on, cases->members.count);
}

/* A method can return anyone. */
static void gather_everyone(Gathering *gathering) {
    Binder *binder = gathering->binder;
    const Parameter anyone = {.type = DEEM_ENTITY, .domain = DOMAIN_ENTITIES, .sensor = NO_INDEX};
    binder->task->is_reusable = false;
    Candidates others = deem_facts_domain(binder->context->facts, &anyone, NULL);
    for (uint32_t i = 0; i < others.count; i++) gather_one(gathering, others.items[i].u);
    gather_one(gathering, 0);
    gather_one(gathering,
               deem_task_ask(binder->task, binder->context, (Question){ASK_AGENT}, NULL).value.u);
}

static void gather(Gathering *gathering, Term term) {
    Binder *binder = gathering->binder;
    if (map_get(&gathering->seen, term) != NO_INDEX) return;
    deem_map_put(binder->context->scratch, &gathering->seen, term, 0);
    const Node *node = term_node(binder->terms, term);
    switch (node->op) {
    case OP_CONSTANT: gather_one(gathering, node->constant.u); break;
    case OP_FIELD: gather_field(gathering, &binder->task->fields.items[node->subject]); break;
    case OP_METHOD: gather_everyone(gathering); break;
    case OP_CHOOSE:
        gather(gathering, node->operands[1]);
        gather(gathering, node->operands[2]);
        break;
    default: break;
    }
}

static Slots possible_entities(Binder *binder, Term term, bool is_relied_on) {
    Gathering gathering = {binder, is_relied_on};
    gather(&gathering, term);
    deem_sort_ranked(gathering.found.items, gathering.found.count);
    Slots slots = {ARENA_RAW(binder->context->scratch, Slot, gathering.found.count)};
    EACH (const Ranked, found, gathering.found) {
        if (!slots.count || slots.items[slots.count - 1] != found->rank) {
            slots.items[slots.count++] = (Slot)found->rank;
        }
    }
    binder->task->work += gathering.found.count / 8;
    return slots;
}

Slots deem_possible_entities(Binder *binder, Term term) {
    if (!binder->path_cases) {
        uint32_t count = binder->model->variables.count;
        binder->path_cases = ARENA_RAW(binder->context->scratch, PathCases, count);
        for (uint32_t i = 0; i < count; i++)
            binder->path_cases[i] = (PathCases){.relied_on = NO_INDEX};
    }
    return possible_entities(binder, term, true);
}

static void admit_assigned(Binder *binder, const Replacement *effect) {
    uint32_t variable = binder->task->fields.items[effect->field].variable;
    if (binder->model->variables.items[variable].type != DEEM_ENTITY) return;
    if (term_is_constant(binder->terms, effect->term)) {
        admit(binder, variable, term_node(binder->terms, effect->term)->constant.u);
        return;
    }
    Slots entities = possible_entities(binder, effect->term, false);
    EACH (const Slot, entity, entities) admit(binder, variable, *entity);
}

bool deem_widen_path_cases(Binder *binder) {
    if (!binder->path_cases) return false;
    for (uint32_t known = NO_INDEX; known != binder->is_case.count;) {
        known = binder->is_case.count;
        EACH (const Clause, clause, binder->task->clauses) {
            EACH (const Replacement, effect, clause->effects) admit_assigned(binder, effect);
        }
    }
    bool has_missed = false;
    for (uint32_t i = 0; i < binder->model->variables.count; i++) {
        PathCases *cases = &binder->path_cases[i];
        has_missed |= cases->relied_on < cases->members.count;
        cases->relied_on = NO_INDEX;
    }
    return has_missed;
}
