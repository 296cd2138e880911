/* What plans cost, for the goals whose scores ask. Such a goal is first scored as if it were free.
 * If it wins it is planned, and the agent decides again, knowing the cost. */
#include "world/core/api.h"
#include "world/intent/intent.h"

static bool is_main(const World *world, const Track *track) {
    return track == &agent_of(world, track->slot)->track;
}

bool deem_cache_plan_cost(World *world, const Track *track, float cost) {
    const View *view = &world->state.view;
    Memory *memory = memory_of(view, track->slot);
    if (is_main(world, track) && deem_is_replanning(world, track)) memory->social->cost_left = cost;
    const Option *goal = option_at(type_of(view, track->slot), track->pending);
    CachedPlanCost cached = {track->pending, cost,
                             arguments_key(track->pending_arguments, goal->parameters.count),
                             view->time + MIN(goal->retry_after, MAX_TIME)};
    EACH (CachedPlanCost, old, memory->social->plan_costs) {
        if (old->ability != cached.ability || old->arguments != cached.arguments) continue;
        *old = cached;
        return true;
    }
    return deem_check_memory(world,
                             ARRAY_PUSH(&world->state.small, memory->social->plan_costs, cached));
}

void deem_prune_plan_costs(World *world, Slot agent) {
    Social *social = agent_of(world, agent)->memory.social;
    /* While it is still comparing, none may lapse, or it would never be done. */
    if (!social->plan_costs.count || deem_is_planning(agent_of(world, agent))) return;
    uint32_t kept = 0;
    EACH (const CachedPlanCost, cached, social->plan_costs) {
        if (!is_due(cached->until, world->state.view.time))
            social->plan_costs.items[kept++] = *cached;
    }
    social->plan_costs.count = kept;
}

void deem_note_cost_left(World *world, const Track *track) {
    Social *social = agent_of(world, track->slot)->memory.social;
    if (social && is_main(world, track))
        social->cost_left = plan_cost_left(type_of_track(world, track), track->goal_state);
}
