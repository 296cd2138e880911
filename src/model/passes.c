/* Lays out the passes in which vectors score an agent type. */
#include <stdlib.h>

#include "base/hash.h"
#include "model/tables.h"

enum { MAX_BRANCHES = 4096 };

typedef struct Former {
    Model *model;
    const AgentType *type;
    AgentTables *tables;
} Former;

/* The passes of one selector, while they are formed. */
typedef struct PassList {
    Passes passes;
    Map by_key;
    const Parameter *parameter; /* the one that a group around it has bound, or null */
} PassList;

static uint64_t hash_indexes(uint64_t hash, Indexes indexes) {
    EACH (const uint32_t, index, indexes) hash = hash_add(hash, *index);
    return hash_add(hash, indexes.count);
}

uint64_t deem_pass_key(int32_t tier, const Parameter *parameter) {
    uint64_t hash = hash_add(0, (uint32_t)tier);
    if (!parameter) return hash;
    const uint32_t words[] = {
        parameter->type,          parameter->enumeration,    parameter->domain,
        (uint32_t)parameter->low, (uint32_t)parameter->high, parameter->wanted,
        parameter->sensor,        parameter->nearest,        parameter->claims,
        parameter->is_sensed,     parameter->is_helper,      parameter->offer,
        parameter->set,           parameter->capacity};
    hash = hash_indexes(hash, (Indexes){words, COUNT_OF(words)});
    return hash_indexes(hash_indexes(hash, parameter->values), parameter->tags);
}

static int compare_passes(const void *left, const void *right) {
    const Pass *a = left;
    const Pass *b = right;
    if (a->tier != b->tier) return a->tier > b->tier ? -1 : 1;
    if (a->is_scalar != b->is_scalar) return a->is_scalar - b->is_scalar;
    return a->members.items[0] < b->members.items[0] ? -1 : 1;
}

bool deem_needs_scalar_scoring(const Model *model, const Ability *ability) {
    const Option *option = ability->option;
    return option->parameters.count > 1 || ability->tries_effects || option->is_on_request ||
           (option->parameters.count && option->parameters.items->type == DEEM_VEC3) ||
           (option->is_goal &&
            (deem_scoring_traits(model, option) & (TRAIT_START | TRAIT_PLAN_COST)));
}

static void join_pass(const Former *former, PassList *list, Pass pass, uint32_t branch) {
    Arena *arena = &former->model->arena;
    uint64_t key = deem_pass_key(pass.tier, pass.parameter);
    uint32_t index = pass.is_scalar ? NO_INDEX : map_get(&list->by_key, key);
    if (index == NO_INDEX) {
        index = list->passes.count;
        ARENA_PUSH(arena, list->passes, pass);
        if (!pass.is_scalar) deem_map_put(arena, &list->by_key, key, index);
    }
    ARENA_PUSH(arena, list->passes.items[index].members, branch);
}

static Passes in_order(PassList *list) {
    if (list->passes.count > 1)
        qsort(list->passes.items, list->passes.count, sizeof(Pass), compare_passes);
    return list->passes;
}

static const Option *option_of(const Former *former, const Competitor *competitor) {
    return former->type->abilities.items[competitor->ability].option;
}

static const Parameter *only_parameter(const Option *option) {
    return option->parameters.count ? option->parameters.items : NULL;
}

/* Its options can compete in its place, and so share their passes with those around it. */
static bool is_plain_group(const Former *former, const Ability *group) {
    const Option *option = group->option;
    const Node *priority = model_node(former->model, option->priority.expr);
    const Node *cooldown = model_node(former->model, option->cooldown.expr);
    const Selector *selector = group->selector;
    bool is_plain = priority->op == OP_CONSTANT && priority->constant.f == 1 &&
                    cooldown->op == OP_CONSTANT && cooldown->constant.f == 0 &&
                    group->inertia == 0 && !option->considerations.count &&
                    !option->parameters.count && !option->requires.count && !option->whiles.count &&
                    selector->select == SELECT_MAX_SCORE;
    EACH (const Competitor, competitor, selector->competitors)
        is_plain &= option_of(former, competitor)->tier ==
                    option_of(former, selector->competitors.items)->tier;
    return is_plain;
}

/* Lanes hold one argument, and the starting score of the top's option alone. */
static bool fits_vectors(const Former *former, const PassList *list, const Competitor *competitor,
                         bool is_top) {
    const Ability *ability = &former->type->abilities.items[competitor->ability];
    const Option *option = ability->option;
    const Parameter *parameter = only_parameter(option);
    if (deem_needs_scalar_scoring(former->model, ability)) return false;
    if (!option->rescores && (!is_top || is_group(option))) return false;
    if (is_group(option) && (deem_scoring_traits(former->model, option) & TRAIT_CALLS_METHOD))
        return false;
    return !parameter || !list->parameter ||
           (competitor->given[0] != NOT_GIVEN && !parameter->capacity &&
            !list->parameter->capacity && parameter->claims <= list->parameter->claims);
}

/* False if vectors cannot score them. `tier` stands in for their own, unless it is null. */
static bool add_branches(const Former *former, PassList *list, const Selector *selector,
                         uint32_t parent, const int32_t *tier) {
    AgentTables *tables = former->tables;
    const uint32_t count = selector->competitors.count;
    if (selector->has_channels || draws_at_random(selector->select)) return false;
    int32_t *ranks = ARENA_RAW(&former->model->arena, int32_t, count);
    for (uint32_t i = 0; i < count; i++) ranks[selector->by_tier[i]] = (int32_t)(count - i);
    for (uint32_t i = 0; i < count; i++) {
        const Competitor *competitor = &selector->competitors.items[i];
        const Ability *ability = &former->type->abilities.items[competitor->ability];
        const uint32_t branch = tables->branches.count;
        if (branch == MAX_BRANCHES || !fits_vectors(former, list, competitor, parent == NO_INDEX))
            return false;
        ARENA_PUSH(&former->model->arena, tables->branches, (Branch){competitor->ability, parent});
        /* To take the first is to give each a tier of its own. */
        Pass pass = {tier                               ? *tier
                     : selector->select == SELECT_FIRST ? ranks[i]
                                                        : ability->option->tier,
                     list->parameter ? NULL : only_parameter(ability->option)};
        tables->branches.items[branch].tier = pass.tier;
        if (ability->is_plain_group) {
            if (!add_branches(former, list, ability->selector, branch, &pass.tier)) return false;
        } else {
            PassList inner = {.parameter = list->parameter ? list->parameter : pass.parameter};
            if (ability->selector && !add_branches(former, &inner, ability->selector, branch, NULL))
                return false;
            tables->branches.items[branch].passes = in_order(&inner);
            join_pass(former, list, pass, branch);
        }
        tables->branches.items[branch].end = tables->branches.count;
    }
    return true;
}

void deem_form_passes(Model *model, AgentType *type, AgentTables *tables) {
    const Former former = {model, type, tables};
    EACH (Ability, ability, type->abilities) {
        ability->is_plain_group = ability->selector && is_plain_group(&former, ability);
        type->abilities.items[ability->first].has_plain_copy |= ability->is_plain_group;
    }
    const Selector *selector = &tables->selector;
    bool is_flat = !selector->has_channels && selector->select != SELECT_FIRST;
    EACH (const Competitor, competitor, selector->competitors)
        is_flat &= !is_group(option_of(&former, competitor));
    PassList top = {0};
    if (!is_flat) {
        bool fits = add_branches(&former, &top, selector, NO_INDEX, NULL);
        tables->scoring = fits ? SCORED_AS_TREE : SCORED_ALONE;
    }
    for (uint32_t i = 0; is_flat && i < selector->competitors.count; i++) {
        uint32_t index = selector->competitors.items[i].ability;
        const Ability *ability = &type->abilities.items[index];
        Pass pass = {ability->option->tier, only_parameter(ability->option),
                     deem_needs_scalar_scoring(model, ability)};
        join_pass(&former, &top, pass, index);
    }
    tables->passes = in_order(&top);
}
