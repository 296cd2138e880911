/* Scenarios, and the set-up of designers' tests. */
#include "state/call.h"
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/level/level.h"
#include "world/scenario/scenario.h"
#include "world/sense/percepts.h"

void deem_play_stimulus(World *world, Scope scope, const Stimulus *stimulus) {
    const State *state = &world->state;
    Slot target = deem_evaluate(&scope, stimulus->target).u;
    Slot only = deem_evaluate(&scope, stimulus->agent).u;
    Slots hearers = stimulus->agent ? (Slots){&only, 1} : state->agents;
    EACH (const Slot, agent, hearers) {
        if (target && *agent != target && view_sense(&state->view, *agent, stimulus->sensor)) {
            deem_report_percept(world, *agent, stimulus->sensor, target);
        }
    }
}

static void play_event(World *world, const ScenarioEvent *event) {
    Scope scope = set_up_scope(world, 0);
    if (deem_spawn_all(world, &event->spawns, 1, NULL) != DEEM_OK) {
        deem_warn(world, event->place, 0, "nothing is spawned: %s", world->error);
    }
    deem_apply_state(world, scope, event->effects, 0);
    EACH (const Stimulus, stimulus, event->stimuli) deem_play_stimulus(world, scope, stimulus);
    EACH (const Expr, entity, event->despawns) {
        deem_despawn(world, deem_evaluate(&scope, *entity).u);
    }
}

static void play_test_events(World *world, double before) {
    ScenarioEvents *left = &world->test_events;
    for (; left->count; left->items++, left->count--) {
        if (left->items->at >= before || !is_due(left->items->at, world->state.view.time)) break;
        play_event(world, left->items);
    }
}

void deem_play_scenarios(World *world) {
    State *state = &world->state;
    EACH (Playback, playback, state->playbacks) {
        const Scenario *scenario = &state->model->scenarios.items[playback->scenario];
        for (; playback->next_event < scenario->events.count; playback->next_event++) {
            const ScenarioEvent *event = &scenario->events.items[playback->next_event];
            if (!is_due(playback->began + event->at, state->view.time)) break;
            play_test_events(world, playback->began + event->at);
            playback->played_to = event->at;
            play_event(world, event);
        }
    }
    play_test_events(world, INFINITY);
    deem_run_deferred_despawns(world);
}

/* More than the profiles, which are there before any spawn. */
static bool reads_world(const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    if (!(node->traits & TRAIT_READS_WORLD)) return false;
    if (node->op == OP_SHARED && node->subject == model->world_profile) return false;
    bool is_so = !is_pure_operation(node->op) &&
                 !(node->op == OP_VARIABLE && node->subject == model->own_profile);
    for (int i = 0; i < 3 && !is_so; i++) is_so = reads_world(model, node->operands[i]);
    return is_so;
}

/* The test's scenario, with its further spawns. */
static deem_status begin_scenario(World *world, const Test *test) {
    State *state = &world->state;
    const uint32_t level = test->level || test->scenario == NO_INDEX
                               ? test->level
                               : state->model->scenarios.items[test->scenario].level;
    const deem_status entered =
        level && level != state->level ? deem_enter_level(world, level) : DEEM_OK;
    if (entered != DEEM_OK) return entered;
    if (test->scenario == NO_INDEX) return deem_spawn_all(world, &test->spawns, 1, NULL);
    const Scenario *scenario = &state->model->scenarios.items[test->scenario];
    if (!deem_check_memory(world, ARRAY_RESERVE(&world->allocator, state->playbacks,
                                                state->playbacks.count + 1))) {
        return DEEM_ERROR_MEMORY;
    }
    if (!test->says_profile) deem_offer_profile(world, 0, scenario->profile);
    /* The state comes first, for spawns that read it, unless it names one of them. */
    for (int pass = 0; pass < 2; pass++) {
        EACH (const Effect, effect, scenario->state) {
            bool is_late = effect->owner || reads_world(state->model, effect->value);
            if (is_late == (pass == 1)) {
                deem_apply_state(world, set_up_scope(world, 0), (Effects){effect, 1}, 0);
            }
        }
        deem_status status =
            pass ? DEEM_OK
                 : deem_spawn_all(world, (Spawns[]){scenario->spawns, test->spawns}, 2, NULL);
        if (status != DEEM_OK) return status;
    }
    if (scenario->events.count) {
        state->playbacks.items[state->playbacks.count++] =
            (Playback){test->scenario, 0, state->view.time, -INFINITY};
    }
    return DEEM_OK;
}

deem_status deem_world_start_scenario(deem_world *world, deem_name scenario) {
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_ONLY, &api_call);
    if (status != DEEM_OK) return status;
    uint32_t index = model_find(world->state.model, NAME_SCENARIO, scenario);
    status = index == NO_INDEX
                 ? deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "the model has no such scenario")
                 : begin_scenario(world, &(Test){.scenario = index});
    return deem_leave(world, &api_call, status);
}

static deem_status begin_test(World *world, const Test *test, deem_entity *agent) {
    const View *view = &world->state.view;
    deem_status status = begin_scenario(world, test);
    if (status == DEEM_OK && test->agent_name == NO_INDEX && test->agent_type != NO_INDEX) {
        Spawn spawn = {NO_INDEX, test->agent_type, .into.variable = NO_INDEX};
        status = deem_spawn_all(world, &(Spawns){&spawn, 1}, 1, NULL);
        if (status == DEEM_OK)
            *agent = handle_of(view, view->entities.items[view->entities.count - 1]);
    }
    if (status != DEEM_OK) return status;
    world->test_events = test->events;
    if (test->agent_name != NO_INDEX) *agent = handle_of(view, view->named[test->agent_name]);
    Scope scope = set_up_scope(world, slot_of(view, *agent));
    EACH (const MethodOverride, given, test->methods) {
        view->overrides[given->method] = (Override){true, deem_evaluate(&scope, given->value)};
    }
    deem_apply_state(world, scope, test->state, scope.self);
    return DEEM_OK;
}

deem_status deem_world_start_test(deem_world *world, const Test *test, deem_entity *agent) {
    *agent = DEEM_NONE;
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_ONLY, &api_call);
    return status == DEEM_OK ? deem_leave(world, &api_call, begin_test(world, test, agent))
                             : status;
}

deem_status deem_world_override(deem_world *world, deem_name method, const deem_value *value) {
    deem_status status = check_access(world, FROM_GAME_ONLY);
    if (status != DEEM_OK) return status;
    const View *view = &world->state.view;
    uint32_t index = model_find(view->model, NAME_METHOD, method);
    if (index == NO_INDEX) {
        return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "the model has no such method");
    }
    Override override = {true};
    deem_type type = view->model->methods.items[index].returns;
    status = deem_value_import(view, type, view->model->methods.items[index].enumeration, value,
                               &override.value);
    if (status != DEEM_OK)
        return deem_refuse(world, status, "it returns a %s", deem_type_text(type));
    view->overrides[index] = override;
    return DEEM_OK;
}
