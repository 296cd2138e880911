#include "bench/inputs.h"

#include <math.h>

/* Defines NAME_one and NAME_many from a formula over `agent` and `target`. */
#define INPUT(name, formula)                                                              \
    static inline float name(const Crowd *crowd, uint64_t agent_id, uint64_t target_id) { \
        const Agent *agent = &crowd->agents[agent_id];                                    \
        const Target *target = &crowd->targets[target_id];                                \
        (void)agent, (void)target;                                                        \
        return formula;                                                                   \
    }                                                                                     \
    static void name##_one(const deem_call *call, deem_value *result) {                   \
        result->number = name(call->user, call->agent_id, call->target_id);               \
    }                                                                                     \
    static void name##_many(const deem_batch *batch, void *results) {                     \
        float *numbers = results;                                                         \
        for (uint32_t i = 0; i < batch->count; i++) {                                     \
            numbers[i] = name(batch->user, batch->agent_ids[i], batch->target_ids[i]);    \
        }                                                                                 \
    }

static inline float length(float x, float z) {
    return sqrtf(x * x + z * z);
}

INPUT(need0, agent->need[0])
INPUT(need1, agent->need[1])
INPUT(need2, agent->need[2])
INPUT(need3, agent->need[3])
INPUT(health, target->health)
INPUT(threat, target->threat)
INPUT(range, length(agent->x - target->x, agent->z - target->z))

typedef struct Input {
    const char *expression, *method;
    deem_method_fn *one;
    deem_batch_fn *many;
    uint32_t flags;
} Input;

static const Input inputs[] = {
    {"need0", "get_need0", need0_one, need0_many, DEEM_METHOD_IGNORES_TARGET},
    {"need1", "get_need1", need1_one, need1_many, DEEM_METHOD_IGNORES_TARGET},
    {"need2", "get_need2", need2_one, need2_many, DEEM_METHOD_IGNORES_TARGET},
    {"need3", "get_need3", need3_one, need3_many, DEEM_METHOD_IGNORES_TARGET},
    {"target.health", "get_health", health_one, health_many},
    {"target.threat", "get_threat", threat_one, threat_many},
    {"distance(self, target)", "get_range", range_one, range_many},
};

void inputs_bind(Crowd *crowd, bool in_batches, deem_registry *registry, Text *yaml) {
    for (const Input *input = inputs; input < inputs + COUNT_OF(inputs); input++) {
        deem_method_desc method = {.size = sizeof method,
                                   .flags = input->flags | DEEM_METHOD_THREAD_SAFE,
                                   .name = input->method,
                                   .returns = DEEM_FLOAT,
                                   .call = input->one,
                                   .call_batch = in_batches ? input->many : NULL,
                                   .user = crowd};
        MUST(deem_registry_add_method(registry, &method));
        char old[64], replacement[64];
        (void)snprintf(old, sizeof old, "input: \"%s\"", input->expression);
        (void)snprintf(replacement, sizeof replacement, "method: %s", input->method);
        text_replace(yaml, old, replacement);
    }
}
