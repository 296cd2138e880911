/* Finds the agent types that can be scored in one batch. */
#include "base/hash.h"
#include "model/tables.h"

/* A family has at most this many times the options of its smallest type, and a type tries to join
 * only so many of the latest. */
enum { MOST_GROWTH = 4, FAMILIES_TRIED = 32 };

/* A family, while types join it. */
typedef struct Kin {
    Family family;
    uint64_t key; /* of all that its types must agree in */
    uint32_t smallest;
    AgentType *type;
    Map by_shape;
} Kin;

static uint64_t hash_conditions(uint64_t hash, Conditions conditions) {
    EACH (const Formula, condition, conditions) hash = hash_add(hash, condition->expr);
    return hash_add(hash, conditions.count);
}

/* All that vectors make of an option, but for its inertia and a constant priority. */
static uint64_t shape_of(const Model *model, const AgentType *type, const Ability *ability) {
    const Option *option = ability->option;
    const bool is_constant = model_node(model, option->priority.expr)->op == OP_CONSTANT;
    uint64_t hash =
        deem_pass_key(option->tier, option->parameters.count ? option->parameters.items : NULL);
    const uint32_t words[] = {is_constant ? NO_INDEX : option->priority.expr,
                              draws_at_random(type->select) ? option->definition : 0,
                              option->parameters.count,
                              option->cooldown_per,
                              option->is_goal,
                              option->rescores,
                              option->is_on_request,
                              deem_needs_scalar_scoring(model, ability)};
    for (size_t i = 0; i < COUNT_OF(words); i++) hash = hash_add(hash, words[i]);
    EACH (const uint32_t, index, option->considerations) hash = hash_add(hash, *index);
    return hash_conditions(hash_conditions(hash, option->requires), option->conditions);
}

/* Types with groups must agree branch by branch. */
static uint64_t key_of(const Model *model, const AgentType *type) {
    const AgentTables *tables = type->tables;
    uint64_t key = hash_add(hash_add(tables->scoring, tables->is_thread_safe), type->combine);
    key = hash_add(key, draws_at_random(type->select));
    EACH (const Branch, branch, tables->branches) {
        const Ability *ability = &type->abilities.items[branch->ability];
        const uint32_t words[] = {branch->ability,
                                  ability->first,
                                  branch->end,
                                  (uint32_t)branch->tier,
                                  ability->is_plain_group,
                                  ability->has_plain_copy,
                                  ability->selector ? float_value(ability->inertia).u : NO_INDEX};
        for (size_t i = 0; i < COUNT_OF(words); i++) key = hash_add(key, words[i]);
        key =
            hash_conditions(hash_add(key, shape_of(model, type, ability)), ability->option->whiles);
    }
    return key;
}

/* One for each ability that competes; two that are alike are told apart. */
static uint64_t *shapes_of(const Model *model, const AgentType *type, Arena *arena) {
    uint64_t *shapes = ARENA_NEW(arena, uint64_t, type->abilities.count);
    Map seen = {0};
    EACH (const Competitor, competitor, type->tables->selector.competitors) {
        uint64_t shape = shape_of(model, type, &type->abilities.items[competitor->ability]);
        const uint32_t earlier = map_get(&seen, shape) + 1;
        deem_map_put(arena, &seen, shape, earlier);
        shapes[competitor->ability] = hash_add(shape, earlier);
    }
    return shapes;
}

static bool may_join(const Kin *kin, const AgentType *type, const uint64_t *shapes) {
    const uint32_t count = type->tables->selector.competitors.count;
    uint32_t shared = 0;
    EACH (const Competitor, competitor, type->tables->selector.competitors)
        shared += map_get(&kin->by_shape, shapes[competitor->ability]) != NO_INDEX;
    return shared &&
           kin->type->abilities.count + count - shared <= MOST_GROWTH * MIN(kin->smallest, count);
}

static void add_options(Arena *arena, Kin *kin, const AgentType *type, const uint64_t *shapes) {
    uint32_t *kindred = ARENA_RAW(arena, uint32_t, type->abilities.count);
    memset(kindred, 0xff, type->abilities.count * sizeof *kindred);
    EACH (const Competitor, competitor, type->tables->selector.competitors) {
        Ability ability = type->abilities.items[competitor->ability];
        uint32_t index = map_get(&kin->by_shape, shapes[competitor->ability]);
        if (index == NO_INDEX) {
            ability.first = index = kin->type->abilities.count;
            deem_map_put(arena, &kin->by_shape, shapes[competitor->ability], index);
            ARENA_PUSH(arena, kin->type->abilities, ability);
        }
        kindred[competitor->ability] = index;
    }
    ((AgentTables *)type->tables)->kindred = kindred;
    kin->smallest = MIN(kin->smallest, type->tables->selector.competitors.count);
}

static FamilyBranch variant_of(const Model *model, const AgentType *type, uint32_t branch) {
    const Ability *ability = &type->abilities.items[ability_of_branch(type->tables, branch)];
    const Node *priority = model_node(model, ability->option->priority.expr);
    return (FamilyBranch){branch, priority->op == OP_CONSTANT ? priority->constant.f : 0,
                          1 + ability->inertia};
}

static void list_variants(Model *model, Family *family, uint32_t branch_count) {
    const size_t type_count = family->types.count;
    FamilyBranch *variants = ARENA_RAW(&model->arena, FamilyBranch, branch_count * type_count);
    uint8_t *is_alike = ARENA_RAW(&model->arena, uint8_t, branch_count);
    for (size_t i = 0; i < branch_count * type_count; i++)
        variants[i] = (FamilyBranch){LACKS_BRANCH};
    for (uint32_t place = 0; place < type_count; place++) {
        const AgentType *type = &model->agents.items[family->types.items[place]];
        AgentTables *tables = (AgentTables *)type->tables;
        tables->family = family;
        tables->place_in_family = place;
        for (uint32_t i = 0; i < (tables->kindred ? type->abilities.count : branch_count); i++) {
            const uint32_t branch = tables->kindred ? tables->kindred[i] : i;
            if (branch != NO_INDEX)
                variants[branch * type_count + place] = variant_of(model, type, i);
        }
    }
    for (uint32_t branch = 0; branch < branch_count; branch++) {
        const FamilyBranch *first = &variants[branch * type_count];
        is_alike[branch] = true;
        for (const FamilyBranch *other = first; other < first + type_count; other++)
            is_alike[branch] &= other->branch == first->branch && other->boost == first->boost &&
                                other->priority == first->priority;
    }
    family->variants = variants;
    family->is_alike = is_alike;
}

static void finish_family(Model *model, const Kin *kin) {
    Family *family = arena_copy(&model->arena, &kin->family, 1, sizeof *family);
    family->type = &model->agents.items[family->types.items[0]];
    if (family->type->tables->scoring == SCORED_AS_TREE) {
        list_variants(model, family, family->type->tables->branches.count);
        return;
    }
    AgentTables *tables = ARENA_NEW(&model->arena, AgentTables, 1);
    deem_form_top_selector(model, kin->type, &tables->selector);
    deem_form_passes(model, kin->type, tables);
    kin->type->tables = tables;
    family->type = kin->type;
    list_variants(model, family, kin->type->abilities.count);
}

typedef ARRAY(Kin) Kins;

static Kin *kin_for(Model *model, Kins *kins, const AgentType *type, const uint64_t *shapes) {
    const uint64_t key = key_of(model, type);
    for (uint32_t i = kins->count; i-- > kins->count - MIN(kins->count, FAMILIES_TRIED);) {
        if (kins->items[i].key == key && (!shapes || may_join(&kins->items[i], type, shapes)))
            return &kins->items[i];
    }
    const AgentType own = {type->label, .select = type->select, .combine = type->combine};
    ARENA_PUSH(&model->arena, *kins,
               (Kin){.key = key, UINT32_MAX, arena_copy(&model->arena, &own, 1, sizeof own)});
    return &kins->items[kins->count - 1];
}

void deem_form_families(Model *model) {
    Kins kins = {0};
    for (uint32_t i = 0; model->agents.count > 1 && i < model->agents.count; i++) {
        const AgentType *type = &model->agents.items[i];
        if (type->tables->scoring == SCORED_ALONE || !type->abilities.count) continue;
        const uint64_t *shapes =
            type->tables->scoring == SCORED_FLAT ? shapes_of(model, type, &model->arena) : NULL;
        Kin *kin = kin_for(model, &kins, type, shapes);
        ARENA_PUSH(&model->arena, kin->family.types, i);
        if (shapes) add_options(&model->arena, kin, type, shapes);
    }
    EACH (const Kin, kin, kins) {
        if (kin->family.types.count > 1) finish_family(model, kin);
    }
}
