#include "model/tables.h"

#include "model/visit.h"

typedef struct Survey {
    Model *model;
    AgentTables *tables;
    uint64_t work;
    ARRAY(Expr) starts;
    Map start_positions; /* an entry counts only while `starts` agrees with it */
} Survey;

static void note_method(void *context, Expr expr) {
    Survey *survey = context;
    const Node *node = model_node(survey->model, expr);
    if (node->op == OP_METHOD && !is_thread_safe(&survey->model->methods.items[node->subject])) {
        survey->tables->is_thread_safe = false;
    }
}

static void note_methods(void *context, Expr expr) {
    deem_visit_nodes(((Survey *)context)->model, expr, TRAIT_CALLS_METHOD, note_method, context);
}

static void note_start(void *context, Expr expr) {
    Survey *survey = context;
    if (model_node(survey->model, expr)->op != OP_START) return;
    uint32_t known = map_get(&survey->start_positions, expr);
    if (known < survey->starts.count && survey->starts.items[known] == expr) return;
    deem_map_put(&survey->model->arena, &survey->start_positions, expr, survey->starts.count);
    ARENA_PUSH(&survey->model->arena, survey->starts, expr);
}

static void note_starts(void *context, Expr expr) {
    deem_visit_nodes(((Survey *)context)->model, expr, TRAIT_START, note_start, context);
}

static bool may_be_none(const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    if (node->op == OP_CONSTANT) return !node->constant.u;
    if (node->op != OP_COLUMN)
        return node->op != OP_SELF && node->op != OP_PARAMETER && node->op != OP_MEMBER;
    const TableColumn *column = &model->columns.items[node->subject];
    if (column->declared.key_type || may_be_none(model, node->operands[0])) return true;
    for (uint32_t row = row_count(model, model->tables.items[column->table].enumeration); row;
         row--) {
        if (!column->values[row].u) return true;
    }
    return false;
}

static bool may_be_refused(Survey *survey, const Effect *effect) {
    const Node *value = model_node(survey->model, effect->value);
    if (effect->owner && may_be_none(survey->model, effect->owner)) return true;
    if (effect->key && may_be_none(survey->model, effect->key)) return true;
    if (effect->assignment >= ASSIGN_DIVIDE && (value->op != OP_CONSTANT || !value->constant.u)) {
        return true;
    }
    return value->traits & (TRAIT_UNBOUNDED | TRAIT_MAY_FAULT);
}

/* Effects are tried beforehand only where no step of the action could change the answer. */
static bool should_try_effects(Survey *survey, const Option *option) {
    if (option->effects.count > MAX_TRIED_EFFECTS) return false;
    EACH (const Step, step, option->steps) {
        if (step_kind_has(step->kind, STEP_WRITES)) {
            return false;
        }
    }
    EACH (const Effect, effect, option->effects) {
        if (may_be_refused(survey, effect)) return true;
    }
    return false;
}

static void add_need(Survey *survey, uint32_t ability, Expr subject, Expr value, bool truth) {
    const Node *node = model_node(survey->model, subject);
    if (node->op != OP_VARIABLE && node->op != OP_SHARED) return;
    Need need = {ability, node->subject, value, truth};
    ARENA_PUSH(&survey->model->arena, survey->tables->needs, need);
}

static void note_needs(Survey *survey, uint32_t ability, Expr condition, bool truth) {
    const Node *node = model_node(survey->model, condition);
    const Expr *operands = node->operands;
    bool is_equality =
        node->op == OP_EQUAL || node->op == OP_FLOAT_EQUAL || node->op == OP_VEC3_EQUAL;
    if (node->op == OP_NOT) {
        note_needs(survey, ability, operands[0], !truth);
    } else if (node->op == OP_AND || node->op == OP_OR) {
        note_needs(survey, ability, operands[0], truth);
        note_needs(survey, ability, operands[1], truth);
    } else if (truth ? is_equality : node->op == OP_NOT_EQUAL || node->op == OP_FLOAT_NOT_EQUAL) {
        const Node *left = model_node(survey->model, operands[0]);
        if (left->op == OP_GAP) operands = left->operands;
        add_need(survey, ability, operands[0], operands[1], true);
        add_need(survey, ability, operands[1], operands[0], true);
    } else {
        add_need(survey, ability, condition, NO_EXPR, truth);
    }
}

static bool has_wanted_parameter(const AgentType *type) {
    EACH (const Ability, ability, type->abilities) {
        EACH (const Parameter, parameter, ability->option->parameters) {
            if (parameter->domain == DOMAIN_WANTED) return true;
        }
    }
    return false;
}

static void collect_needs(Survey *survey, const AgentType *type) {
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        const Option *option = type->abilities.items[i].option;
        const Conditions lists[] = {option->conditions, option->requires, option->whiles};
        for (size_t list = 0; list < (option->is_goal ? 1 : COUNT_OF(lists)); list++) {
            EACH (const Formula, line, lists[list]) note_needs(survey, i, line->expr, true);
        }
    }
}

unsigned deem_scoring_traits(const Model *model, const Option *option) {
    unsigned traits = model_node(model, option->priority.expr)->traits;
    EACH (const uint32_t, index, option->considerations) {
        traits |= model_node(model, model->considerations.items[*index].input.expr)->traits;
    }
    return traits;
}

static void note_span(void *context, Expr expr) {
    enum { WORK_OF_SIGHT = 16, WORK_OF_WAY = 256 };
    Survey *survey = context;
    const Op op = model_node(survey->model, expr)->op;
    if (asks_of_space(op)) survey->work += op == OP_VISIBLE ? WORK_OF_SIGHT : WORK_OF_WAY;
}

static void note_sensed_way(void *context, Expr expr) {
    Survey *survey = context;
    survey->tables->senses_by_ways |= model_node(survey->model, expr)->op == OP_PATH_LENGTH;
}

static void note_spans(void *context, Expr expr) {
    deem_visit_nodes(((Survey *)context)->model, expr, TRAIT_CALLS_METHOD, note_span, context);
}

static void survey_social(Survey *survey, const AgentType *type, Ability *ability) {
    const Option *option = ability->option;
    AgentTables *tables = survey->tables;
    Arena *arena = &survey->model->arena;
    uint32_t index = (uint32_t)(ability - type->abilities.items);
    ability->weighs_cost =
        option->is_goal && (deem_scoring_traits(survey->model, option) & TRAIT_PLAN_COST);
    if (option->is_on_request && option->is_goal) ARENA_PUSH(arena, tables->offers, index);
    if (option->learning) {
        ARENA_PUSH(arena, tables->learners, index);
        tables->learns_from_others |= option->learning->sensors.count > 0;
    }
    tables->is_social |= ability->weighs_cost || option->is_on_request || option->learning;
    EACH (const Step, step, option->steps)
        tables->is_social |= step_kind_has(step->kind, STEP_ASKS);
}

static void survey_ability(Survey *survey, const AgentType *type, Ability *ability) {
    const Option *option = ability->option;
    AgentTables *tables = survey->tables;
    ability->inertia = !isnan(option->inertia) ? option->inertia
                       : is_group(option)      ? 0
                                               : type->inertia;
    ability->tries_effects =
        (ability->competes || tables->is_nested) && should_try_effects(survey, option);
    EACH (const Parameter, parameter, option->parameters) {
        tables->has_claims |= parameter->claims;
        survey->model->has_capacities |= parameter->capacity != NO_EXPR;
    }
    uint32_t state_size = 0;
    EACH (const Step, step, option->steps) {
        tables->max_parameters = MAX(tables->max_parameters, step->parameter_count);
        tables->can_walk |= step_kind_has(step->kind, STEP_MOVES);
        if (step->kind != STEP_CALL) continue;
        state_size += handler_state_size(&survey->model->handlers.items[step->handler]);
    }
    tables->max_handler_state = MAX(tables->max_handler_state, state_size);
    tables->max_parameters = MAX(tables->max_parameters, option->parameters.count);
    tables->max_steps = MAX(tables->max_steps, option->steps.count);
    deem_visit_option(survey->model, option,
                      tables->has_lookahead ? PART_ALL : PART_SCORING | PART_PLANNING, note_methods,
                      survey);

    ability->work_of_scoring = 1 + option->considerations.count;
    survey->work = 0;
    deem_visit_option(survey->model, option, PART_SCORING, note_spans, survey);
    ability->work_of_spans = (uint32_t)MIN(survey->work, UINT32_MAX);
    survey->starts.count = 0;
    if (option->is_goal || ability->is_step || option->is_on_request) {
        deem_visit_option(survey->model, option, PART_ALL, note_starts, survey);
    }
    ARENA_KEEP(&survey->model->arena, ability->starts, survey->starts);
    if (option->is_goal) return;
    EACH (const Expr, start, ability->starts) {
        ARENA_PUSH(&survey->model->arena, tables->step_starts, *start);
    }
}

void deem_tables_build(Model *model, AgentType *type, const uint8_t *is_timed) {
    AgentTables *tables = ARENA_NEW(&model->arena, AgentTables, 1);
    Survey survey = {model, tables};
    tables->is_thread_safe = true;
    deem_survey_nesting(model, type, tables);
    EACH (Ability, ability, type->abilities) {
        survey_ability(&survey, type, ability);
        survey_social(&survey, type, ability);
        const Ability *first = &type->abilities.items[ability->first];
        ability->clock = first != ability                        ? first->clock
                         : is_timed[ability->option->definition] ? tables->clock_count++
                                                                 : NO_INDEX;
    }
    EACH (const uint32_t, index, type->sensors) {
        const Sensor *sensor = &model->sensors.items[*index];
        EACH (const Formula, condition, sensor->where) {
            note_methods(&survey, condition->expr);
            deem_visit_nodes(model, condition->expr, TRAIT_CALLS_METHOD, note_sensed_way, &survey);
        }
        note_methods(&survey, sensor->varied.radius);
        note_methods(&survey, sensor->varied.fov);
    }
    if (type->planner.heuristic >= HEURISTIC_REGISTERED) {
        const Heuristic *heuristic =
            &model->heuristics.items[type->planner.heuristic - HEURISTIC_REGISTERED];
        tables->is_thread_safe &=
            !heuristic->estimate || (heuristic->flags & DEEM_METHOD_THREAD_SAFE);
    }
    if (has_wanted_parameter(type)) collect_needs(&survey, type);
    deem_form_passes(model, type, tables);
    tables->writers = deem_writers_make(model, type);
    type->tables = tables;
}
