/* Keeps agents from passing through each other, in a level that asks for that. */
#include "model/operations.h"
#include "state/neighbours.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/level/level.h"

enum { MOST_NEIGHBOURS = 24, CORNERS_AHEAD = 8 };

bool deem_is_body(const View *view, Slot slot) {
    return agent_in(view, slot) && !type_of(view, slot)->members && !parent_of(view, slot);
}

void deem_enrol_bodies(State *state) {
    state->bodies.is_broken = false;
    EACH (const Slot, agent, state->agents)
        deem_quadtree_enrol(&state->bodies, &state->view, *agent,
                            deem_is_body(&state->view, *agent));
}

static bool is_vacant(const State *state, Slot agent, Vec3 point) {
    const float apart = 2 * state->view.level->desc.agent_radius;
    Neighbour found;
    NearSearch search = {point, apart * apart, BY_SQUARE, .found = &found, 1, agent};
    deem_search_tree(&state->bodies, &search);
    return !search.count;
}

/* The place must be a short walk away, or it might lie behind a wall. */
static bool try_place(const State *state, LevelCall *call, Slot agent, Vec3 from, Vec3 *place) {
    const float longest = 1.5f * distance_between(from, *place);
    Point3 ground;
    LevelWay way;
    if (!call->table->nearest(&call->query, point3_of(*place), 0, &ground)) return false;
    *place = vec3_of(ground);
    return is_vacant(state, agent, *place) &&
           call->table->find_way(&call->query, point3_of(from), ground, &way) &&
           way.length <= longest;
}

Vec3 deem_free_place(const State *state, LevelCall *call, Slot agent, Vec3 point) {
    enum { RINGS = 16 };
    if (is_vacant(state, agent, point)) return point;
    const LevelDesc *desc = &state->view.level->desc;
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int i = 0; i < 8 * ring; i++) {
            const float degrees = 45 * (float)i / (float)ring;
            const Vec3 outward = point_at(deem_sine_of_degrees(degrees, 1),
                                          deem_sine_of_degrees(degrees, 0), 0, desc->is_z_up);
            Vec3 place = vec3_add(point, vec3_scale(outward, (float)ring * desc->agent_radius));
            if (try_place(state, call, agent, point, &place)) return place;
        }
    }
    return point;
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
