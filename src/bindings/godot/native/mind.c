/* What an agent is doing, senses and would pick, as arrays of dictionaries. */
#include "core.h"

#define AGENT ((deem_entity)args[0].integer)

static Variant get_activity(Core *core, const Argument *args) {
    deem_activity now = {.size = sizeof now};
    bool is_agent = !deem_world_get_activity(core->world, AGENT, &now);
    return DICTIONARY({"action", of_name(now.action_text)}, {"goal", of_name(now.goal_text)},
                      {"target", of_entity(core, now.target)}, {"is_agent", of_bool(is_agent)},
                      {"is_paused", of_bool(now.is_paused)});
}

static Variant considerations_of(const deem_decision *decision, uint32_t option) {
    Variant list = empty(KIND(ARRAY));
    deem_consideration found = {.size = sizeof found};
    for (uint32_t i = 0; !deem_decision_get_consideration(decision, option, i, &found); i++) {
        push(&list, DICTIONARY({"name", of_text(found.text)}, {"input", of_float(found.input)},
                               {"score", of_float(found.score)}));
    }
    return list;
}

static Variant get_scores(Core *core, const Argument *args) {
    Variant list = empty(KIND(ARRAY));
    deem_decision *decision = NULL;
    catch_up(core, AGENT);
    drop(of_status(core, deem_world_decide(core->world, AGENT, &decision)));
    deem_option option = {.size = sizeof option};
    for (uint32_t i = 0; !deem_decision_get_option(decision, i, &option); i++) {
        push(&list, DICTIONARY({"name", of_name(option.text)},
                               {"args", of_values(core, option.args, option.arg_count)},
                               {"score", of_float(option.score)}, {"depth", of_int(option.depth)},
                               {"is_picked", of_bool(option.is_picked)},
                               {"detail", of_text(option.detail)},
                               {"considerations", considerations_of(decision, i)}));
    }
    deem_decision_destroy(decision);
    return list;
}

static Variant plan_of(const Core *core, const deem_inspection *inspection, uint32_t frame) {
    Variant list = empty(KIND(ARRAY));
    deem_plan_step step = {.size = sizeof step};
    for (uint32_t i = 0; !deem_inspection_get_step(inspection, frame, i, &step); i++) {
        push(&list, DICTIONARY({"name", of_name(step.text)},
                               {"args", of_values(core, step.args, step.arg_count)}));
    }
    return list;
}

static Variant get_stack(Core *core, const Argument *args) {
    Variant list = empty(KIND(ARRAY));
    deem_inspection *inspection = NULL;
    deem_world_inspect(core->world, AGENT, &inspection);
    deem_frame frame = {.size = sizeof frame};
    for (uint32_t i = 0; !deem_inspection_get_frame(inspection, i, &frame); i++) {
        push(&list,
             DICTIONARY({"name", of_name(frame.text)},
                        {"args", of_values(core, frame.args, frame.arg_count)},
                        {"is_goal", of_bool(frame.is_goal)}, {"depth", of_int(frame.depth)},
                        {"plan", plan_of(core, inspection, i)}, {"step", of_int(frame.step)}));
    }
    deem_inspection_destroy(inspection);
    return list;
}

static Variant get_senses(Core *core, const Argument *args) {
    Variant list = empty(KIND(ARRAY));
    deem_inspection *inspection = NULL;
    deem_world_inspect(core->world, AGENT, &inspection);
    deem_percept held = {.size = sizeof held};
    for (uint32_t i = 0; !deem_inspection_get_percept(inspection, i, &held); i++) {
        Variant body = of_entity(core, held.entity);
        if (kind_of(&body) == KIND(NIL)) continue;
        push(&list,
             DICTIONARY({"sensor", of_name(held.sensor_text)}, {"body", body},
                        {"age", of_float(held.age)}, {"position", of_vector(held.position)}));
    }
    deem_inspection_destroy(inspection);
    return list;
}

const Function mind_functions[] = {
    {"get_activity", "d:i", get_activity},
    {"get_scores", "a:i", get_scores},
    {"get_stack", "a:i", get_stack},
    {"get_senses", "a:i", get_senses},
    {NULL},
};
