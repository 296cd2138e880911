#include "studio/links.h"

#include "model/visit.h"

typedef struct Gathering {
    Arena *arena;
    const Model *model;
    Texts *variables;
    bool skips_others; /* the variables of any entity but the agent */
} Gathering;

static bool is_listed(Texts variables, const char *variable) {
    EACH (const char *, known, variables) {
        if (*known == variable) return true;
    }
    return false;
}

void deem_links_add(Arena *arena, Texts *variables, const char *variable) {
    if (!is_listed(*variables, variable)) ARENA_PUSH(arena, *variables, variable);
}

static void gather(const Gathering *gathering, uint32_t variable) {
    /* Each constant that a profile changes reads these, which would tie everything to them. */
    if (variable == gathering->model->own_profile || variable == gathering->model->world_profile)
        return;
    deem_links_add(gathering->arena, gathering->variables,
                   gathering->model->variables.items[variable].label.text);
}

/* `owner` is NO_EXPR for a shared variable. */
static void gather_of(const Gathering *gathering, Expr owner, uint32_t variable) {
    bool is_of_another = owner && model_node(gathering->model, owner)->op != OP_SELF;
    if (!is_of_another || !gathering->skips_others) gather(gathering, variable);
}

static void gather_node(void *context, Expr expr) {
    const Gathering *gathering = context;
    const Node *node = model_node(gathering->model, expr);
    if (node->op == OP_SHARED) gather(gathering, node->subject);
    if (node->op == OP_VARIABLE) gather_of(gathering, node->operands[0], node->subject);
    if (node->op == OP_LOCATE) gather_of(gathering, node->operands[0], VARIABLE_POSITION);
    if (node->op != OP_METHOD) return;
    EACH (const uint32_t, variable, gathering->model->methods.items[node->subject].reads) {
        gather(gathering, *variable);
    }
}

static void gather_reads(void *context, Expr expr) {
    Gathering *gathering = context;
    deem_visit_nodes(gathering->model, expr, 0, gather_node, gathering);
}

static void gather_conditions(Gathering *gathering, Conditions conditions) {
    EACH (const Formula, condition, conditions) gather_reads(gathering, condition->expr);
}

static void gather_effects(const Gathering *gathering, Effects effects) {
    EACH (const Effect, effect, effects) gather_of(gathering, effect->owner, effect->variable);
}

static void gather_writes(const Gathering *gathering, const Option *option) {
    gather_effects(gathering, option->effects);
    gather_effects(gathering, option->expects);
    gather_effects(gathering, option->finally);
    EACH (const Step, step, option->steps) gather_effects(gathering, step->effects);
}

Links deem_links_of(Arena *arena, const Model *model, const Option *option) {
    Links links = {0};
    Gathering gathering = {arena, model, &links.needs};
    gather_conditions(&gathering, option->requires);
    gather_conditions(&gathering, option->whiles);
    gather_conditions(&gathering, option->conditions);
    EACH (const Step, step, option->steps) gather_conditions(&gathering, step->conditions);

    gathering.variables = &links.weighs;
    EACH (const uint32_t, index, option->considerations) {
        gather_reads(&gathering, model->considerations.items[*index].input.expr);
    }
    gather_reads(&gathering, option->priority.expr);

    gathering.variables = &links.writes;
    gather_writes(&gathering, option);
    return links;
}

Texts deem_links_own(Arena *arena, const Model *model, const AgentType *type) {
    Texts variables = {0};
    Gathering gathering = {arena, model, &variables, .skips_others = true};
    gather(&gathering, VARIABLE_POSITION);
    gather_effects(&gathering, type->state);
    EACH (const Ability, ability, type->abilities) {
        deem_visit_option(model, ability->option, PART_ALL, gather_reads, &gathering);
        gather_writes(&gathering, ability->option);
    }
    return variables;
}
