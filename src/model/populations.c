#include "model/populations.h"

#include "base/hash.h"
#include "model/loops.h"

static uint64_t key_of(Population population) {
    uint64_t key = population.needs_all || population.tags.count < 2;
    EACH (const uint32_t, tag, population.tags) key += scramble((uint64_t)*tag + 1);
    return key;
}

uint32_t deem_population_of(const Model *model, Indexes tags) {
    return map_get(&model->population_index, key_of((Population){tags, true}));
}

static uint32_t add(Model *model, Population population) {
    const uint32_t known = map_get(&model->population_index, key_of(population));
    if (known != NO_INDEX) return known;
    deem_map_put(&model->arena, &model->population_index, key_of(population),
                 model->populations.count);
    ARENA_PUSH(&model->arena, model->populations, population);
    return model->populations.count - 1;
}

static void add_domain(Model *model, const Parameter *parameter) {
    if (parameter && is_found_by_distance(parameter))
        add(model, (Population){parameter->tags, true});
}

void deem_survey_populations(Model *model) {
    EACH (Sensor, sensor, model->sensors) sensor->population = NO_INDEX;
    EACH (const AgentType, type, model->agents) {
        add_domain(model, type->members);
        for (uint32_t i = 0; i < type->own_sensor_count; i++) {
            Sensor *sensor = &model->sensors.items[type->sensors.items[i]];
            if (!sensor->is_manual) sensor->population = add(model, (Population){sensor->tags});
        }
        EACH (const Ability, ability, type->abilities) {
            add_domain(model, ability->option->pass_on);
            EACH (const Parameter, parameter, ability->option->parameters)
                add_domain(model, parameter);
        }
    }
    EACH (const Node, node, model->nodes) {
        if (node->op == OP_NEAR || searches_outward(model, node))
            add(model, (Population){{&model_node(model, node->operands[0])->subject, 1}, true});
    }
}
