#include "world/audit.h"

#include "world/state.h"

static void note(Audit *audit, const deem_event *event) {
    Slot slot = (Slot)event->entity;
    REQUIRE(slot < MAX_AUDITED && event->time >= audit->time);
    audit->time = event->time;
    deem_name *action = &audit->actions[slot];
    deem_name *goal = &audit->goals[slot];
    switch (event->kind) {
    case DEEM_EVENT_START:
    case DEEM_EVENT_STOP:
        REQUIRE(*action == (event->kind == DEEM_EVENT_START ? 0 : event->name));
        *action ^= event->name;
        break;
    case DEEM_EVENT_PLAN:
        REQUIRE(!*goal || *goal == event->name);
        *goal = event->name;
        break;
    case DEEM_EVENT_GOAL_END:
        REQUIRE(*goal == event->name);
        *goal = 0;
        break;
    case DEEM_EVENT_DESPAWN: REQUIRE(!*action && !*goal); break;
    default: REQUIRE(*action || !*event->text || event->kind == DEEM_EVENT_NO_PLAN);
    }
}

void audit_events(Audit *audit, const deem_world *world) {
    for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
        deem_event event = event_at(world, i);
        note(audit, &event);
    }
    const View *view = &world->state.view;
    for (Slot slot = 1; slot < view->slot_count; slot++) {
        deem_activity activity = {sizeof activity};
        deem_world_get_activity(world, handle_of(view, slot), &activity);
        REQUIRE(activity.action == audit->actions[slot] && activity.goal == audit->goals[slot]);
    }
}

static void note_claims(const View *view, Slot agent, uint32_t ability, const Value *arguments,
                        Slot *claimants) {
    if (ability == NO_INDEX) return;
    EACH (const Parameter, parameter, option_at(type_of(view, agent), ability)->parameters) {
        Slot entity = arguments++->u;
        if (!parameter->claims || !view->is_alive[entity]) continue;
        REQUIRE(!claimants[entity] || claimants[entity] == agent);
        claimants[entity] = agent;
    }
}

void audit_claims(const deem_world *world) {
    const View *view = &world->state.view;
    REQUIRE(view->slot_count <= MAX_AUDITED);
    Slot claimants[MAX_AUDITED] = {0};
    for (Slot slot = 1; slot < view->slot_count; slot++) {
        const Agent *agent = agent_of(world, slot);
        if (!agent) continue;
        note_claims(view, slot, view->running[slot].u, agent->memory.arguments, claimants);
        note_claims(view, slot, agent->action, agent->action_arguments, claimants);
        if (!agent->pursuit) continue;
        EACH_PLAN_STEP (step, type_of(view, slot), agent->pursuit->plan, 0) {
            note_claims(view, slot, step->u, step + 1, claimants);
        }
    }
    REQUIRE(memcmp(claimants, view->claimants, view->slot_count * sizeof(Slot)) == 0);
}
