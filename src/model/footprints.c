/* Works out what each action and goal may read and write in a turn. Turns that touch nothing in
 * common can be taken on several threads, with the result that they would have in order. */
#include "model/tables.h"
#include "model/visit.h"

typedef struct Surveyor {
    Model *model;
    const AgentType *type;
    Footprint found;
    ARRAY(uint32_t) own_writes;
    bool has_far_arguments; /* nobody knows beforehand which entities they are */
    bool has_far_self;      /* `self` is not the agent whose turn it is */
    bool despawns;
} Surveyor;

static bool is_near(const Surveyor *surveyor, Expr entity) {
    const Op op = model_node(surveyor->model, entity)->op;
    return op == OP_SELF ? !surveyor->has_far_self
                         : op == OP_PARAMETER && !surveyor->has_far_arguments;
}

static void note_read(Surveyor *surveyor, Expr owner, uint64_t bits) {
    *(is_near(surveyor, owner) ? &surveyor->found.near_reads : &surveyor->found.far_reads) |= bits;
}

static void note_node(void *context, Expr expr) {
    Surveyor *surveyor = context;
    Footprint *found = &surveyor->found;
    const Node *node = model_node(surveyor->model, expr);
    const OpSubject subject = subject_of_operation(node->op);
    if (subject == SUBJECT_VARIABLE)
        note_read(surveyor, node->operands[0], variable_bit(node->subject));
    if (node->op == OP_LOCATE)
        note_read(surveyor, node->operands[0], variable_bit(VARIABLE_POSITION));
    if (node->op == OP_DOING) note_read(surveyor, node->operands[0], TOUCHES_MIND);
    if ((subject == SUBJECT_SENSOR || subject == SUBJECT_OPTION) && node->operands[2])
        note_read(surveyor, node->operands[2], TOUCHES_MIND);
    /* An entity reads as `none` once it is gone. */
    if ((node->type == DEEM_ENTITY && node->op != OP_CONSTANT && !is_near(surveyor, expr)) ||
        subject == SUBJECT_SENSOR || node->op == OP_KEYED)
        found->far_reads |= TOUCHES_LIFE;
    if (node->op == OP_NEAR || node->op == OP_SQUAD)
        found->far_reads |= variable_bit(VARIABLE_POSITION);
    if (node->op == OP_SQUAD) found->far_reads |= TOUCHES_MIND;
    const bool may_call_game = node->op == OP_METHOD || asks_of_space(node->op);
    if (may_call_game) found->far_reads = TOUCHES_ALL;
    found->is_ordered |= may_call_game || node->op == OP_LEARNED || is_loop(node->op) ||
                         deem_operations[node->op].kind == A_SET;
}

static void note_expr(void *context, Expr expr) {
    deem_visit_nodes(((Surveyor *)context)->model, expr, 0, note_node, context);
}

static void note_own_write(Surveyor *surveyor, uint32_t variable) {
    surveyor->found.near_writes |= variable_bit(variable);
    EACH (const uint32_t, known, surveyor->own_writes) {
        if (*known == variable) return;
    }
    ARENA_PUSH(&surveyor->model->arena, surveyor->own_writes, variable);
}

static void note_write(Surveyor *surveyor, const Effect *effect) {
    const Variable *variable = &surveyor->model->variables.items[effect->variable];
    Footprint *found = &surveyor->found;
    const uint64_t bit = variable_bit(effect->variable);
    const bool is_own = model_node(surveyor->model, effect->owner)->op == OP_SELF;
    /* Without an owner, it is written on an entity that has just been spawned. */
    if (!effect->owner && !variable->is_shared && effect->variable != VARIABLE_PARENT) return;
    found->is_ordered |= !is_own || variable->key_type || variable->type == DEEM_ENTITY ||
                         variable->pattern || variable->is_shared;
    /* Another's profile gives it a turn that it was not due to have. */
    if (effect->variable == VARIABLE_PARENT ||
        (is_profile_variable(surveyor->model, effect->variable) &&
         (variable->is_shared || !is_own))) {
        found->far_writes = TOUCHES_ALL;
    } else if (!is_near(surveyor, effect->owner) || variable->is_shared ||
               (effect->variable == VARIABLE_POSITION && !is_own)) {
        found->far_writes |= bit;
        found->far_reads |= bit;
    } else if (is_own) {
        note_own_write(surveyor, effect->variable);
    } else {
        found->near_writes |= bit;
        found->changes_arguments = true;
    }
    /* That wakes the agents which read it. */
    if (variable->wakes && (variable->is_shared || !is_near(surveyor, effect->owner)))
        found->far_writes |= TOUCHES_MIND;
}

static void note_effects(Surveyor *surveyor, Effects effects) {
    EACH (const Effect, effect, effects) {
        const Expr parts[] = {effect->owner, effect->value, effect->key, effect->set,
                              effect->filter};
        for (size_t i = 0; i < COUNT_OF(parts); i++) note_expr(surveyor, parts[i]);
        note_write(surveyor, effect);
    }
}

static void note_spawn(Surveyor *surveyor, const Spawn *spawn) {
    surveyor->found.near_writes |= TOUCHES_LIFE;
    surveyor->found.near_reads |= variable_bit(VARIABLE_POSITION);
    note_effects(surveyor, spawn->state);
    if (spawn->into.variable != NO_INDEX) {
        surveyor->found.near_writes |= variable_bit(spawn->into.variable);
        note_write(surveyor, &spawn->into);
    }
    if (spawn->agent == NO_INDEX) return;
    const bool had_far_self = surveyor->has_far_self;
    surveyor->has_far_self = true;
    note_effects(surveyor, surveyor->model->agents.items[spawn->agent].state);
    surveyor->has_far_self = had_far_self;
}

/* Only agents that take orders are looked into, and their turns are in order. */
static void note_roles(Surveyor *surveyor, const Step *step) {
    const Parameter *members = surveyor->type->members;
    const bool had_far_arguments = surveyor->has_far_arguments;
    surveyor->has_far_arguments = true; /* as `member` is one */
    deem_visit_step(step, note_expr, surveyor);
    surveyor->has_far_arguments = had_far_arguments;
    surveyor->found.far_reads |= TOUCHES_LIFE | variable_bit(VARIABLE_POSITION);
    if (members) note_expr(surveyor, members->set);
}

static void note_step(Surveyor *surveyor, const Step *step) {
    const Model *model = surveyor->model;
    Footprint *found = &surveyor->found;
    note_effects(surveyor, step->effects);
    EACH (const Spawn, spawn, step->spawns) note_spawn(surveyor, spawn);
    if (step_kind_has(step->kind, STEP_MOVES) || step->kind == STEP_FACE) {
        note_own_write(surveyor, VARIABLE_POSITION);
        note_own_write(surveyor, VARIABLE_FORWARD);
        if (model_node(model, step->subject)->type == DEEM_ENTITY)
            note_read(surveyor, step->subject, variable_bit(VARIABLE_POSITION));
    }
    if (step->kind == STEP_DESPAWN) {
        const bool is_own = model_node(model, step->subject)->op == OP_SELF;
        found->near_writes |= TOUCHES_LIFE;
        found->changes_arguments |= !is_own;
        if (!is_near(surveyor, step->subject)) found->far_writes = TOUCHES_ALL;
        surveyor->despawns |= !is_own;
    }
    const Handler *handler = step->kind == STEP_CALL ? &model->handlers.items[step->handler] : NULL;
    if (step->kind == STEP_BECOME ||
        (handler && (handler->start || handler->update || handler->stop)))
        found->far_reads = found->far_writes = TOUCHES_ALL;
    if (step->kind == STEP_ROLES) note_roles(surveyor, step);
    /* It also drops whatever is gone, and wakes for that. */
    if (step->kind == STEP_FORGET) found->far_reads |= TOUCHES_LIFE;
    found->is_ordered |= step->kind == STEP_SPAWN || step->kind == STEP_DESPAWN ||
                         (handler && handler->is_bound) || step_kind_has(step->kind, STEP_ASKS) ||
                         (step->kind == STEP_EMIT && model->has_hearing);
}

static void note_option(Surveyor *surveyor, const Option *option, unsigned parts) {
    Footprint *found = &surveyor->found;
    deem_visit_option(surveyor->model, option, parts, note_expr, surveyor);
    note_effects(surveyor, option->effects);
    note_effects(surveyor, option->finally);
    EACH (const Step, step, option->steps) note_step(surveyor, step);
    found->near_writes |= TOUCHES_MIND;
    found->is_ordered |=
        needs_search(option) || option->exit_step || surveyor->model->has_onlookers;
    EACH (const Parameter, parameter, option->parameters) {
        found->is_ordered |= parameter->claims;
        if (parameter->type != DEEM_ENTITY || !surveyor->has_far_arguments) continue;
        found->is_ordered = true;
        found->far_reads |=
            TOUCHES_LIFE | (parameter->nearest ? variable_bit(VARIABLE_POSITION) : 0);
    }
}

static bool is_settled_once(const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    return node->op == OP_CONSTANT || (node->traits & TRAIT_RANDOM);
}

static bool may_cruise(const Model *model, const AgentType *type, const Option *option) {
    bool may = !type->tables->is_nested && !type->varied.speed && !option->whiles.count &&
               !option->is_on_request;
    EACH (const Step, step, option->steps) {
        may &= step->kind != STEP_RACE && step->kind != STEP_TOGETHER;
        if (step_kind_has(step->kind, STEP_MOVES))
            may &= !step->follows && is_settled_once(model, step->speed) &&
                   (step->kind == STEP_WANDER || is_settled_once(model, step->amount));
    }
    return may;
}

/* What an agent that is despawned in another's turn does as it ends. */
static Footprint footprint_of_dying(Model *model) {
    Surveyor surveyor = {model, .has_far_arguments = true, .has_far_self = true};
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities)
            note_effects(&surveyor, ability->option->finally);
    }
    EACH (const Handler, handler, model->handlers) {
        if (handler->stop) surveyor.found.far_reads = surveyor.found.far_writes = TOUCHES_ALL;
    }
    return surveyor.found;
}

static Surveyor survey(Model *model, const AgentType *type, const Option *option, bool is_any,
                       const Footprint *dying) {
    Surveyor surveyor = {model, type, .has_far_arguments = is_any};
    note_option(&surveyor, option, is_any ? PART_ALL : PART_PLANNING | PART_RUNNING);
    note_expr(&surveyor, type->varied.speed);
    note_expr(&surveyor, type->varied.think_every);
    if (surveyor.despawns) join_footprint(&surveyor.found, dying);
    surveyor.found.is_ordered |= type->tables->is_social || surveyor.found.far_writes;
    return surveyor;
}

void deem_survey_footprints(Model *model) {
    const Footprint dying = footprint_of_dying(model);
    EACH (const AgentType, type, model->agents) {
        AgentTables *tables = (AgentTables *)type->tables;
        Surveyor whole = {model};
        EACH (Ability, ability, type->abilities) {
            const Surveyor own = survey(model, type, ability->option, false, &dying);
            const Surveyor any = survey(model, type, ability->option, true, &dying);
            ability->footprint = own.found;
            ability->own_writes = (Indexes){own.own_writes.items, own.own_writes.count};
            ability->may_cruise = may_cruise(model, type, ability->option);
            join_footprint(&whole.found, &any.found);
            for (uint32_t i = 0; !whole.found.is_ordered && i < any.own_writes.count; i++)
                note_own_write(&whole, any.own_writes.items[i]);
        }
        tables->footprint = whole.found;
        tables->own_writes = (Indexes){whole.own_writes.items, whole.own_writes.count};
    }
}
