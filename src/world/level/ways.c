/* Finding an agent's way, within the tick's budget. */
#include "model/operations.h"
#include "state/blame.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/level/level.h"

#include <stdio.h>

/* Ways get what planning has left of its budget, and at least this share. */
enum { LEAST_SHARE = 4, DRAWS_OF_WANDER = 16 };

Way *deem_way_of(World *world, Slot agent) {
    Way **way = &world->state.ways[brain_of(&world->state.view, agent)];
    if (!*way) *way = deem_allocate(&world->state.small, sizeof **way);
    deem_check_memory(world, *way);
    return *way;
}

void deem_begin_walking(World *world, uint64_t left) {
    State *state = &world->state;
    world->way_budget.allowed = MAX(left, world->planning_budget / LEAST_SHARE + 1);
    world->way_budget.used = world->way_budget.first_unserved = 0;
    if (state->view.level && state->view.level->has_avoidance) deem_enrol_bodies(state);
}

void deem_end_walking(World *world) {
    State *state = &world->state;
    if (state->view.level && state->view.level->has_avoidance && !world->space.game.move)
        deem_make_room(world);
    state->first_unserved = world->way_budget.first_unserved;
    state->stats.nodes += world->way_budget.used;
}

/* Those that were served in the last tick leave half to those that were not, and the first of those
 * gets its way whatever is left, so none waits for ever. */
bool deem_may_search(World *world, Slot agent) {
    const uint64_t birth = world->state.view.births[agent];
    const bool is_ahead = birth < world->state.first_unserved;
    if (birth == world->state.first_unserved) return true;
    if (world->way_budget.used < world->way_budget.allowed / (is_ahead ? 2 : 1)) return true;
    if (!is_ahead && !world->way_budget.first_unserved) world->way_budget.first_unserved = birth;
    return false;
}

/* A goal that has moved a little is still that way, until the agent comes near. */
static bool leads_to(const View *view, Slot agent, const Way *way, Vec3 goal) {
    if (!way->corners.count) return false;
    const float moved = distance_between(way->goal, goal);
    const float left =
        way->rest + distance_between(position_of(view, agent), way->corners.items[way->next]);
    return moved == 0 || (way->next + 1 < way->corners.count && moved < left / 8);
}

/* On a grid that is so coarse for a double that sums and differences of legs are exact. */
static double leg_from(const Way *way, uint32_t corner) {
    const double length =
        distance_between(way->corners.items[corner], way->corners.items[corner + 1]);
    return (length + 0x1p28) - 0x1p28;
}

void deem_head_for_corner(Way *way, uint32_t corner) {
    way->next = corner;
    way->exact_rest = 0;
    for (uint32_t i = corner; i + 1 < way->corners.count; i++) way->exact_rest += leg_from(way, i);
    way->rest = (float)way->exact_rest;
}

void deem_pass_corner(Way *way) {
    if (!(way->exact_rest < 0x1p27)) {
        deem_head_for_corner(way, way->next + 1);
        return;
    }
    way->exact_rest -= leg_from(way, way->next++);
    way->rest = (float)way->exact_rest;
}

/* One who stands off the ground first walks to where the way begins. */
static bool keep_corners(World *world, Vec3 here, Way *way, const LevelWay *found) {
    if (!deem_check_memory(world,
                           ARRAY_RESERVE(&world->state.small, way->corners, found->corners.count)))
        return false;
    EACH (const Point3, corner, found->corners)
        way->corners.items[way->corners.count++] = vec3_of(*corner);
    deem_head_for_corner(way, way->corners.count > 1 &&
                                  distance_between(here, way->corners.items[0]) < 1e-3f);
    return true;
}

/* A door that has been opened in this tick, maybe by the step before, gives way in the next. */
static bool stays_blocked(World *world, LevelCall *call, Vec3 here, Vec3 goal) {
    const View *view = &world->state.view;
    Doors room;
    Scope scope = scope_of(world, 0, NULL);
    call->query.doors = deem_doors_for(&scope, &room)->stand;
    const uint32_t blocker = call->table->blame_way(&call->query, point3_of(here), point3_of(goal));
    const bool has_changed =
        memcmp(call->query.doors, view->doors, view->door_word_count * sizeof(uint64_t)) != 0;
    call->query.doors = view->doors->stand;
    if (call->query.is_out_of_memory || (blocker == BLOCKER_NONE && has_changed)) return false;
    (void)snprintf(world->cause, sizeof world->cause, "found no way%s %s",
                   blocker == BLOCKER_ABOVE || blocker == BLOCKER_BELOW ? ", because of" : " past",
                   deem_blocker_text(view->level, blocker));
    return true;
}

WayStatus deem_find_way(World *world, Slot agent, Way *way, Vec3 goal) {
    const View *view = &world->state.view;
    /* A better way can wait for a tick with work to spare. */
    const bool may_improve = world->way_budget.used < world->way_budget.allowed / 2;
    if (leads_to(view, agent, way, goal) && !(way->is_stale && may_improve)) return WAY_IS_KNOWN;
    LevelCall call;
    if (!deem_may_search(world, agent) || !deem_begin_level_call(view, view->doors, &call))
        return way->corners.count && way->next + 1 < way->corners.count ? WAY_IS_KNOWN
                                                                        : WAY_IS_PUT_OFF;
    const Vec3 here = position_of(view, agent);
    LevelWay found;
    way->goal = goal;
    way->is_stale = false;
    way->corners.count = 0;
    const bool exists = call.table->find_way(&call.query, point3_of(here), point3_of(goal), &found);
    const bool is_kept = exists && keep_corners(world, here, way, &found);
    const bool is_blocked =
        !exists && !call.query.is_out_of_memory && stays_blocked(world, &call, here, goal);
    world->way_budget.used += nodes_of_work(call.query.work);
    deem_end_level_call(view, &call);
    return is_kept ? WAY_IS_KNOWN : is_blocked ? WAY_IS_BLOCKED : WAY_IS_PUT_OFF;
}

Vec3 deem_reachable_point(World *world, Slot agent, Vec3 centre, float radius, Random *random) {
    const View *view = &world->state.view;
    Vec3 point = position_of(view, agent);
    LevelCall call;
    if (!deem_begin_level_call(view, view->doors, &call)) return point;
    /* In a small room most draws miss, so the later ones keep nearer. */
    for (int i = 0; i < 2 * DRAWS_OF_WANDER; i++) {
        if (i >= DRAWS_OF_WANDER) radius *= 0.75f;
        const Vec3 drawn = deem_point_around(centre, radius, random, view->model->is_z_up);
        Point3 found;
        if (!vec3_is_finite(drawn) ||
            !call.table->ground_aside(&call.query, point3_of(point), point3_of(drawn),
                                      distance_between(centre, drawn), &found) ||
            !call.table->reachable(&call.query, point3_of(point), found))
            continue;
        point = vec3_of(found);
        break;
    }
    world->way_budget.used += nodes_of_work(call.query.work);
    deem_end_level_call(view, &call);
    return point;
}
