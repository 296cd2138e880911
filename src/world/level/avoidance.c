/* Keeps agents from passing through each other, in a level that asks for that. */
#include "state/neighbours.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/level/level.h"

enum { MOST_NEIGHBOURS = 24, CORNERS_AHEAD = 8 };

bool deem_is_body(const View *view, Slot slot) {
    return agent_in(view, slot) && !type_of(view, slot)->members && !parent_of(view, slot);
}

static float speed_of(const View *view, Slot agent) {
    const AgentType *type = type_of(view, agent);
    return (float)setting_for(view, agent, type->varied.speed, type->speed);
}

static bool can_make_room(const View *view, Slot slot) {
    const Agent *agent = agent_in(view, slot);
    return type_of(view, slot)->tables->can_walk && !agent->is_paused && !agent->is_passive;
}

static Walker walker_of(const State *state, Slot agent) {
    const Way *way = state->ways[brain_of(&state->view, agent)];
    return (Walker){point3_of(position_of(&state->view, agent)),
                    agent_in(&state->view, agent)->ordinal, way ? way->steering : (Steering){0}};
}

static Steered ask_level(World *world, SteerDesc *desc) {
    const View *view = &world->state.view;
    LevelCall call;
    if (!deem_begin_level_call(view, view->doors, &call))
        return (Steered){desc->self.position, desc->self.steering};
    const Steered steered = call.table->steer(&call.query, desc);
    deem_end_level_call(view, &call);
    /* Only what a damaged snapshot has left can lead nowhere. */
    return vec3_is_finite(vec3_of(steered.position))
               ? steered
               : (Steered){desc->self.position, .is_off_way = true};
}

void deem_steer(World *world, Slot agent, Way *way, float speed, double seconds) {
    const State *state = &world->state;
    const View *view = &state->view;
    const float range = STEERING_RANGE * view->level->desc.agent_radius + speed * (float)seconds;
    Neighbour found[MOST_NEIGHBOURS];
    NearSearch search = {position_of(view, agent), range * range,   BY_SQUARE,
                         .found = found,           MOST_NEIGHBOURS, agent};
    deem_search_tree(&state->bodies, &search);
    Walker neighbours[MOST_NEIGHBOURS];
    for (uint32_t i = 0; i < search.count; i++) neighbours[i] = walker_of(state, found[i].slot);
    Point3 corners[CORNERS_AHEAD];
    const uint32_t ahead =
        way->corners.count ? MIN(way->corners.count - way->next, CORNERS_AHEAD) : 0;
    for (uint32_t i = 0; i < ahead; i++) corners[i] = point3_of(way->corners.items[way->next + i]);
    const Steered steered = ask_level(world, &(SteerDesc){walker_of(state, agent),
                                                          {corners, ahead},
                                                          {neighbours, search.count},
                                                          speed,
                                                          (float)seconds,
                                                          (uint32_t)state->stats.ticks});
    way->steering = steered.steering;
    for (uint32_t i = 0; i < steered.corners_passed && way->next + 1 < way->corners.count; i++)
        deem_pass_corner(way);
    if (steered.is_off_way) way->corners.count = 0;
    world->walker = agent;
    deem_store_position(world, agent, vec3_of(steered.position));
    world->walker = 0;
    /* Those who stand about take part only while someone near them wants to get by. */
    for (uint32_t i = 0; (ahead || way->steering.claim_depth) && i < search.count; i++) {
        if (can_make_room(view, found[i].slot)) deem_way_of(world, found[i].slot);
    }
}

void deem_make_room(World *world) {
    State *state = &world->state;
    const View *view = &state->view;
    EACH (const Slot, agent, state->agents) {
        Way *way = state->ways[brain_of(view, *agent)];
        if (!way || way->walked_in == (uint32_t)state->stats.ticks + 1) continue;
        /* One without a body walks as it would without avoidance. */
        if (way->corners.count && !deem_is_body(view, *agent)) continue;
        way->corners.count = 0;
        if (deem_is_body(view, *agent) && can_make_room(view, *agent)) {
            deem_steer(world, *agent, way, speed_of(view, *agent),
                       world->tick_end - world->tick_start);
            if (way->steering.claim_depth) continue;
        }
        deem_drop_way(state, *agent);
    }
}
