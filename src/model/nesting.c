/* What follows from an agent type's groups and calls. */
#include "base/order.h"
#include "model/rehearsal_code.h"
#include "model/tables.h"

static void finish_selector(Model *model, const AgentType *type, Selector *selector) {
    const uint32_t count = selector->competitors.count;
    Ranked *ranks = ARENA_RAW(&model->arena, Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        const Option *option = type->abilities.items[selector->competitors.items[i].ability].option;
        ranks[i] = (Ranked){(uint64_t)((int64_t)INT32_MAX - option->tier) << 32 | i, i};
        selector->has_channels |= option->channels != MAIN_CHANNEL && !selector->is_once;
    }
    deem_sort_ranked(ranks, count);
    uint32_t *by_tier = ARENA_RAW(&model->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) by_tier[i] = ranks[i].item;
    selector->by_tier = by_tier;
}

void deem_form_top_selector(Model *model, const AgentType *type, Selector *selector) {
    ARRAY(Competitor) competitors = {0};
    EACH (const Ability, ability, type->abilities) competitors.room += ability->competes;
    competitors.items = ARENA_RAW(&model->arena, Competitor, competitors.room);
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        Competitor competitor = {i};
        memset(competitor.given, NOT_GIVEN, sizeof competitor.given);
        if (type->abilities.items[i].competes) ARENA_PUSH(&model->arena, competitors, competitor);
    }
    *selector = (Selector){{competitors.items, competitors.count}, type->select, type->top_n};
    finish_selector(model, type, selector);
}

static bool needs_nesting(const Option *option) {
    bool is_so = option->exit_step || option->resume || option->has_lookahead || option->fogged ||
                 option->channels != MAIN_CHANNEL || option->replan_every ||
                 option->replans_each_step;
    EACH (const Step, step, option->steps) {
        is_so |= step_kind_has(step->kind, STEP_NESTS) || step->kind == STEP_REPEAT ||
                 step->kind == STEP_BECOME;
    }
    return is_so;
}

/* Marks it, and returns the mark. One that is met again while it is open closes a circle. */
static bool find_recursion(AgentType *type, const AgentTables *tables, uint32_t index,
                           uint8_t *is_met, uint32_t depth) {
    Ability *ability = &type->abilities.items[index];
    if (is_met[index]) return ability->may_recur;
    is_met[index] = ability->may_recur = true;
    bool may_recur = depth == MAX_CALL_DEPTH;
    for (uint32_t i = 0; depth < MAX_CALL_DEPTH && i < ability->option->steps.count; i++) {
        const Step *step = &ability->option->steps.items[i];
        if (step->kind == STEP_RUN)
            may_recur |= find_recursion(type, tables, map_get(&tables->callees, step->callee),
                                        is_met, depth + 1);
    }
    for (uint32_t i = 0; depth < MAX_CALL_DEPTH && i < ability->option->options.count; i++)
        may_recur |= find_recursion(type, tables, ability->selector->competitors.items[i].ability,
                                    is_met, depth + 1);
    return ability->may_recur = may_recur;
}

void deem_survey_nesting(Model *model, AgentType *type, AgentTables *tables) {
    EACH (const Ability, ability, type->abilities) {
        tables->is_nested |= needs_nesting(ability->option);
        EACH (const Step, step, ability->option->steps)
            tables->has_locks |= step->kind == STEP_LOCKED;
        tables->has_searches |= needs_search(ability->option);
        tables->has_lookahead |= ability->option->has_lookahead;
    }
    deem_form_top_selector(model, type, &tables->selector);
    Map firsts = {0};
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        Ability *ability = &type->abilities.items[i];
        const uint32_t definition = ability->option->definition;
        ability->first = i;
        if (!tables->is_nested || ability->option->is_action_goal) continue;
        if (map_get(&firsts, definition) == NO_INDEX)
            deem_map_put(&model->arena, &firsts, definition, i);
        ability->first = map_get(&firsts, definition);
        if (!ability->path) deem_map_put(&model->arena, &tables->callees, definition, i);
        if (!ability->selector) continue;
        Selector *selector = arena_copy(&model->arena, ability->selector, 1, sizeof *selector);
        finish_selector(model, type, selector);
        ability->selector = selector;
    }
    if (!tables->has_lookahead) return;
    uint8_t *is_met = ARENA_NEW(&model->arena, uint8_t, type->abilities.count);
    for (uint32_t i = 0; i < type->abilities.count; i++) find_recursion(type, tables, i, is_met, 0);
    tables->rehearsal_code = deem_compile_rehearsals(model, type, &tables->callees);
}
