/* Derives the tables that the cores and the world need from what the loader filled in. */
#include <float.h>

#include "base/hash.h"
#include "model/loops.h"
#include "model/operations.h"
#include "model/populations.h"
#include "model/rates.h"
#include "model/tables.h"
#include "model/visit.h"

static void index_label(Model *model, NameKind kind, const Label *label, uint32_t index) {
    if (label->name) deem_map_put(&model->arena, &model->names[kind], label->name, index);
}

#define INDEX_TABLE(model, kind, table)          \
    for (uint32_t i = 0; i < (table).count; i++) \
    index_label(model, kind, &(table).items[i].label, i)

static void index_names(Model *model) {
    INDEX_TABLE(model, NAME_VARIABLE, model->variables);
    INDEX_TABLE(model, NAME_METHOD, model->methods);
    INDEX_TABLE(model, NAME_HANDLER, model->handlers);
    INDEX_TABLE(model, NAME_HEURISTIC, model->heuristics);
    INDEX_TABLE(model, NAME_TAG, model->tags);
    INDEX_TABLE(model, NAME_SENSOR, model->sensors);
    INDEX_TABLE(model, NAME_AGENT, model->agents);
    INDEX_TABLE(model, NAME_SCENARIO, model->scenarios);
    INDEX_TABLE(model, NAME_PROFILE, model->profiles);
    INDEX_TABLE(model, NAME_MAP, model->maps);
    INDEX_TABLE(model, NAME_TABLE, model->tables);
    INDEX_TABLE(model, NAME_LEVEL, model->levels);
    for (uint32_t i = 0; i < model->entity_names.count; i++) {
        index_label(model, NAME_ENTITY, &model->entity_names.items[i], i);
    }
    for (uint32_t i = 0; i < model->options.count; i++) {
        const Option *option = &model->options.items[i];
        index_label(model, option->is_goal ? NAME_GOAL : NAME_ACTION, &option->label, i);
    }
}

static void index_enumerations(Model *model) {
    enum { FEW_VALUES = 16 };
    EACH (const Enumeration, enumeration, model->enumerations) {
        Labels values = enumeration->values;
        Map *by_name = (Map *)&enumeration->by_name;
        if (values.count <= FEW_VALUES) continue;
        deem_map_expect(&model->arena, by_name, values.count);
        for (uint32_t i = 0; i < values.count; i++) deem_map_set(by_name, values.items[i].name, i);
    }
}

static void store_bounds(Variable *variable) {
    if (variable->type == DEEM_FLOAT && !variable->step) {
        variable->low.f = (float)MAX(variable->min, -FLT_MAX);
        variable->high.f = (float)MIN(variable->max, FLT_MAX);
        return;
    }
    /* A bound that is a whole count of steps may not divide exactly. */
    double step = variable->step ? variable->step : 1;
    double slack = variable->step ? 1e-3 : 0;
    variable->low.i = cut_to_int(ceil(variable->min / step - slack));
    variable->high.i = MAX(cut_to_int(floor(variable->max / step + slack)), variable->low.i);
}

static void lay_out_variables(Model *model) {
    ARRAY(uint32_t) rated = {0}, holders = {0};
    for (uint32_t i = 0; i < model->variables.count; i++) {
        Variable *variable = &model->variables.items[i];
        /* That of a keyed variable holds its default. */
        variable->has_one_cell = variable->is_shared || variable->key_type;
        variable->first_cell = model->shared_count;
        if (variable->has_one_cell)
            model->shared_count += word_count_of(variable->type) + (variable->rate.expr != NO_EXPR);
        if (i != VARIABLE_POSITION && (!variable->is_shared || variable->key_type))
            variable->page = model->page_count++;
        store_bounds(variable);
        if (variable->rate.expr) ARENA_PUSH(&model->arena, rated, i);
        if (variable->type == DEEM_ENTITY || variable->key_type == DEEM_ENTITY)
            ARENA_PUSH(&model->arena, holders, i);
    }
    model->rated_variables = (Indexes){rated.items, rated.count};
    model->entity_variables = (Indexes){holders.items, holders.count};
}

static void number_keys(Model *model) {
    ARRAY(uint32_t) keyed = {0};
    model->key_id_count = model->variables.count;
    EACH (Variable, variable, model->variables) {
        if (!variable->key_type) continue;
        variable->keyed_index = keyed.count;
        ARENA_PUSH(&model->arena, keyed, (uint32_t)(variable - model->variables.items));
        if (variable->key_type != DEEM_ENUM) continue;
        variable->first_key = model->key_id_count;
        model->key_id_count += row_count(model, variable->key_enumeration) + 1;
    }
    model->keyed_variables = (Indexes){keyed.items, keyed.count};
}

typedef struct ReadSearch {
    const Model *model;
    uint32_t variable;
    bool is_found;
} ReadSearch;

static void look_for_read(void *context, Expr expr) {
    ReadSearch *search = context;
    const Node *node = model_node(search->model, expr);
    search->is_found |=
        subject_of_operation(node->op) == SUBJECT_VARIABLE && node->subject == search->variable;
    if (node->op != OP_METHOD) return;
    EACH (const uint32_t, read, search->model->methods.items[node->subject].reads)
        search->is_found |= *read == search->variable;
}

static void look_for_reads(void *context, Expr expr) {
    deem_visit_nodes(((ReadSearch *)context)->model, expr, TRAIT_READS_WORLD, look_for_read,
                     context);
}

static void find_woken_types(Model *model, Variable *variable) {
    ARRAY(uint32_t) types = {0};
    for (uint32_t i = 0; i < model->agents.count; i++) {
        ReadSearch search = {model, (uint32_t)(variable - model->variables.items)};
        EACH (const Ability, ability, model->agents.items[i].abilities)
            deem_visit_option(model, ability->option, PART_SCORING | PART_PLANNING, look_for_reads,
                              &search);
        if (search.is_found) ARENA_PUSH(&model->arena, types, i);
    }
    variable->woken_types = (Indexes){types.items, types.count};
}

/* `count(near) > 0` comes out the same however many the sensor leaves out. */
static bool is_compared_below_max(const Model *model, const Node *user, uint32_t side) {
    if (user->op < OP_EQUAL || user->op > OP_LESS_EQUAL) return false;
    const Node *other = model_node(model, user->operands[!side]);
    uint32_t max = model->sensors.items[model_node(model, user->operands[side])->subject].max;
    bool is_at_least = user->op == (side ? OP_LESS_EQUAL : OP_LESS);
    return other->op == OP_CONSTANT && other->constant.i < (int64_t)max + is_at_least;
}

static void note_counted_sensors(Model *model) {
    /* A count that is no operand is used as it is. */
    EACH (const Node, node, model->nodes) {
        if (node->op == OP_COUNT) model->sensors.items[node->subject].is_counted = true;
    }
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Node, user, model->nodes) {
            for (uint32_t side = 0; side < operand_count(user); side++) {
                const Node *count = model_node(model, user->operands[side]);
                if (count->op == OP_COUNT && (!pass || !is_compared_below_max(model, user, side)))
                    model->sensors.items[count->subject].is_counted = pass;
            }
        }
    }
}

static uint64_t hash_words(uint64_t hash, const void *items, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)items + at, sizeof word);
        hash = hash_add(hash, word);
    }
    return hash_add(hash, size);
}

static void digest_level(GameLevel *level) {
    const LevelDesc *desc = &level->desc;
    const float settings[] = {desc->size[0],      desc->size[1],   desc->agent_radius,
                              desc->agent_height, desc->max_climb, desc->max_slope};
    uint64_t hash = hash_words(desc->is_z_up + 2 * level->has_avoidance, settings, sizeof settings);
    if (desc->center.x || desc->center.y || desc->center.z)
        hash = hash_words(hash, &desc->center, sizeof desc->center);
    hash = hash_words(hash, desc->vertices.items, desc->vertices.count * sizeof(float));
    hash = hash_words(hash, desc->indices.items, desc->indices.count * sizeof(uint32_t));
    level->digest = hash_words(hash, desc->walls.items, desc->walls.count * sizeof(LevelWall));
}

/* Types that neither act nor sense have nothing in their tables to tell them apart. */
static bool are_idle_alike(const AgentType *a, const AgentType *b) {
    return !a->abilities.count && !b->abilities.count && !a->sensors.count && !b->sensors.count &&
           a->select == b->select && a->top_n == b->top_n &&
           a->planner.heuristic == b->planner.heuristic;
}

void deem_model_finish(Model *model) {
    index_names(model);
    index_enumerations(model);
    lay_out_variables(model);
    number_keys(model);
    deem_survey_loops(model);
    deem_survey_rates(model);
    deem_survey_populations(model);
    EACH (Variable, variable, model->variables) {
        if (variable->wakes && variable->is_shared) find_woken_types(model, variable);
    }
    EACH (Sensor, sensor, model->sensors) {
        sensor->fov_cosine = cone_cosine(sensor->fov);
        model->has_hearing |= sensor->signals.count > 0;
    }
    note_counted_sensors(model);
    EACH (const GameLevel, level, model->levels) digest_level((GameLevel *)level);
    uint8_t *is_timed = ARENA_NEW(&model->arena, uint8_t, model->options.count);
    EACH (const Node, node, model->nodes) {
        if (node->op == OP_SINCE) is_timed[node->subject] = true;
    }
    EACH (AgentType, type, model->agents) {
        if (type > model->agents.items && are_idle_alike(type - 1, type)) {
            type->tables = type[-1].tables;
        } else {
            deem_tables_build(model, type, is_timed);
        }
        model->has_sharing |= type->shares.count > 0;
        model->has_onlookers |= type->tables->learns_from_others;
    }
    deem_form_families(model);
    deem_survey_footprints(model);
}
