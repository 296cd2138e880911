/* What several families of rules need to know of a model. */
#include "base/hash.h"
#include "lint/linter.h"
#include "model/visit.h"

static Variant *add_variant(Linter *linter, const Option *option) {
    if (map_get(&linter->variant_index, (uintptr_t)option) == NO_INDEX) {
        deem_map_put(&linter->arena, &linter->variant_index, (uintptr_t)option,
                     linter->variants.count);
        ARENA_PUSH(&linter->arena, linter->variants, (Variant){option});
    }
    return variant_of(linter, option);
}

void deem_visit_scene_spawns(const Model *model, SpawnVisitor *visit, void *context) {
    visit(context, model->entities);
    EACH (const Test, test, model->tests) {
        visit(context, test->spawns);
        EACH (const ScenarioEvent, event, test->events) visit(context, event->spawns);
    }
    EACH (const Scenario, scenario, model->scenarios) {
        visit(context, scenario->spawns);
        EACH (const ScenarioEvent, event, scenario->events) visit(context, event->spawns);
    }
}

void deem_visit_spawns(const Linter *linter, SpawnVisitor *visit, void *context) {
    deem_visit_scene_spawns(linter->model, visit, context);
    EACH (const Variant, variant, linter->variants) {
        EACH (const Step, step, variant->option->steps) visit(context, step->spawns);
    }
}

void deem_visit_scene_effects(const Model *model, EffectsVisitor *visit, void *context) {
    EACH (const Scenario, scenario, model->scenarios) {
        visit(context, scenario->state);
        EACH (const ScenarioEvent, event, scenario->events) visit(context, event->effects);
    }
    EACH (const Test, test, model->tests) {
        visit(context, test->state);
        EACH (const ScenarioEvent, event, test->events) visit(context, event->effects);
        EACH (const EntityState, entity, test->entities) visit(context, entity->state);
    }
}

void deem_visit_effects(const Option *option, EffectsVisitor *visit, void *context) {
    visit(context, option->effects);
    visit(context, option->expects);
    visit(context, option->finally);
    EACH (const Step, step, option->steps) {
        visit(context, step->effects);
        EACH (const Spawn, spawn, step->spawns) visit(context, spawn->state);
    }
}

const char *deem_call_phrase(Linter *linter, const Option *option, uint32_t parameter,
                             uint32_t row) {
    const Label *label =
        row_label(linter->model, option->parameters.items[parameter].enumeration, row);
    return PHRASE(linter, "%s(%s%s%s)", option->label.text, parameter ? "..., " : "", label->text,
                  parameter + 1 < option->parameters.count ? ", ..." : "");
}

bool deem_lists(Linter *linter, Indexes list, uint32_t index) {
    budget_spend(&linter->budget, 1 + list.count / 4);
    EACH (const uint32_t, item, list) {
        if (*item == index) return true;
    }
    return false;
}

static void note_spawned(void *context, Spawns spawns) {
    bool *is_abstract = context;
    EACH (const Spawn, spawn, spawns) {
        if (spawn->agent != NO_INDEX) is_abstract[spawn->agent] = false;
    }
}

static uint64_t bequest_key(uint32_t base, const Ability *ability) {
    Place place = ability->place;
    return hash_add(hash_add(base, place.file), (uint64_t)place.line << 32 | place.column);
}

static void survey_bases(Linter *linter) {
    const Model *model = linter->model;
    bool *is_abstract = linter->is_abstract = ARENA_NEW(&linter->arena, bool, model->agents.count);
    EACH (const AgentType, type, model->agents) {
        if (type->base == NO_INDEX || is_abstract[type->base]) continue;
        is_abstract[type->base] = true;
        EACH (const Ability, ability, model->agents.items[type->base].abilities) {
            budget_spend(&linter->budget, 8);
            deem_map_put(&linter->arena, &linter->bequests, bequest_key(type->base, ability), 0);
        }
    }
    deem_visit_spawns(linter, note_spawned, is_abstract);
    EACH (const Test, test, model->tests) {
        if (test->agent_type != NO_INDEX) is_abstract[test->agent_type] = false;
    }
}

static void note_asked(Linter *linter, const Variant *asker, uint32_t definition) {
    linter->usages[definition].is_asked = true;
    linter->usages[definition].is_needed |= asker->is_listed;
}

static void survey_demands(Linter *linter) {
    EACH (const Variant, variant, linter->variants) {
        const Option *option = variant->option;
        if (option->request) note_asked(linter, variant, option->request->action);
        EACH (const Step, step, option->steps) {
            EACH (const SquadRole, role, step->roles) note_asked(linter, variant, role->order);
        }
    }
}

static void survey_group(Linter *linter, const AgentType *type, const Selector *group,
                         uint16_t *given) {
    budget_spend(&linter->budget, group->competitors.count);
    EACH (const Competitor, competitor, group->competitors) {
        const Option *option = type->abilities.items[competitor->ability].option;
        linter->usages[option->definition].competes = true;
        for (uint32_t i = 0; i < option->parameters.count; i++)
            given[option->definition] |= (uint16_t)((competitor->given[i] != NOT_GIVEN) << i);
    }
}

static void survey_nesting(Linter *linter) {
    const Model *model = linter->model;
    uint16_t *given = ARENA_NEW(&linter->arena, uint16_t, model->options.count);
    linter->solver.given = given;
    linter->is_become = ARENA_NEW(&linter->arena, bool, model->agents.count);
    EACH (const Variant, variant, linter->variants) {
        EACH (const Step, step, variant->option->steps) {
            if (step->kind == STEP_RUN) {
                given[step->callee] |= (uint16_t)((1u << step->arguments.count) - 1);
                linter->usages[step->callee].is_scored_by_run |=
                    step->arguments.count < model->options.items[step->callee].parameters.count;
            }
            if (step->kind != STEP_BECOME) continue;
            linter->is_become[step->callee] = true;
            linter->is_abstract[step->callee] = false;
        }
    }
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities) {
            if (ability->selector) survey_group(linter, type, ability->selector, given);
        }
    }
}

/* To read the factor of an action that never learns is a finding of its own, so nothing else is
 * made to follow from it. */
static const Range *survey_factors(Linter *linter) {
    Range *factors = ARENA_RAW(&linter->arena, Range, linter->model->options.count);
    for (uint32_t i = 0; i < linter->model->options.count; i++) factors[i] = NO_VALUES;
    EACH (const Variant, variant, linter->variants) {
        const Learning *learning = variant->option->learning;
        Range *factor = &factors[variant->option->definition];
        if (learning) *factor = range_join(*factor, range_between(learning->min, learning->max));
    }
    for (uint32_t i = 0; i < linter->model->options.count; i++) {
        if (range_is_empty(factors[i])) factors[i] = range_between(0, INFINITY);
    }
    return factors;
}

void deem_lint_survey(Linter *linter) {
    const Model *model = linter->model;
    Range *declared = ARENA_RAW(&linter->arena, Range, model->variables.count);
    for (uint32_t i = 0; i < model->variables.count; i++) {
        declared[i] = deem_declared_range(model, &model->variables.items[i]);
    }
    linter->declared = declared;
    linter->solver = deem_solver(model, &linter->budget, declared_outlook(linter));
    deem_survey_columns(&linter->solver);

    linter->usages = ARENA_NEW(&linter->arena, Usage, model->options.count);
    EACH (const Option, option, model->options) add_variant(linter, option);
    EACH (const AgentType, type, model->agents) {
        EACH (const Ability, ability, type->abilities) {
            add_variant(linter, ability->option)->is_listed = true;
            Usage *usage = &linter->usages[ability->option->definition];
            usage->is_listed = true;
            usage->competes |= ability->competes;
        }
    }
    linter->solver.factors = survey_factors(linter);
    survey_demands(linter);
    survey_bases(linter);
    survey_nesting(linter);
}

/* An inherited ability keeps the place where a base lists it. */
bool deem_is_inherited(const Linter *linter, const AgentType *type, const Ability *ability) {
    return type->base != NO_INDEX &&
           map_get(&linter->bequests, bequest_key(type->base, ability)) != NO_INDEX;
}

typedef struct Search {
    Linter *linter;
    bool (*fits)(void *context, const Node *read);
    void *context;
    uint32_t found;
} Search;

static void offer_node(void *context, Expr expr) {
    Search *search = context;
    const Node *node = model_node(search->linter->model, expr);
    budget_spend(&search->linter->budget, 1);
    if (search->found == NO_INDEX && reads_variable(node) &&
        !is_profile_variable(search->linter->model, node->subject) &&
        (!search->fits || search->fits(search->context, node))) {
        search->found = node->subject;
    }
}

uint32_t deem_find_variable(Linter *linter, Expr expr,
                            bool (*fits)(void *context, const Node *read), void *context) {
    Search search = {linter, fits, context, NO_INDEX};
    deem_visit_nodes(linter->model, expr, TRAIT_READS_WORLD, offer_node, &search);
    return search.found;
}

Expr deem_find_operation(Linter *linter, Expr expr, Op op, uint32_t subject) {
    const Node *node = model_node(linter->model, expr);
    budget_spend(&linter->budget, 1);
    Expr found =
        node->op == op && (subject == NO_INDEX || node->subject == subject) ? expr : NO_EXPR;
    for (uint32_t i = 0; !found && i < operand_count(node); i++)
        found = deem_find_operation(linter, node->operands[i], op, subject);
    return found;
}

bool deem_contains(Linter *linter, Expr expr, Expr part) {
    const Node *node = model_node(linter->model, expr);
    budget_spend(&linter->budget, 1);
    /* Operands come before the nodes that use them. */
    for (uint32_t i = 0; expr > part && i < operand_count(node); i++) {
        if (deem_contains(linter, node->operands[i], part)) return true;
    }
    return expr == part;
}
