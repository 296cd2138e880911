/* What follows when doors open and shut. */
#include "model/operations.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/level/level.h"

/* A door, seen from above. */
typedef struct Doorway {
    Vec3 from, to;
    float reach; /* within this, it may be in someone's way */
    bool is_z_up;
} Doorway;

static Vec3 from_above(bool is_z_up, Vec3 point) {
    return (Vec3){point.x, ground_depth(point, is_z_up), 0};
}

static float distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 along = vec3_subtract(to, from), offset = vec3_subtract(point, from);
    const float square = along.x * along.x + along.y * along.y;
    const float share = square > 0 ? (offset.x * along.x + offset.y * along.y) / square : 0;
    return distance_between(offset, vec3_scale(along, MIN(MAX(share, 0), 1)));
}

static bool is_left_of(Vec3 point, Vec3 from, Vec3 to) {
    return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
}

static float distance_to_door(const Doorway *door, Vec3 point) {
    return distance_to_segment(from_above(door->is_z_up, point), door->from, door->to);
}

static bool touches(const Doorway *door, Vec3 start, Vec3 end) {
    const Vec3 from = from_above(door->is_z_up, start), to = from_above(door->is_z_up, end);
    if (is_left_of(from, door->from, door->to) != is_left_of(to, door->from, door->to) &&
        is_left_of(door->from, from, to) != is_left_of(door->to, from, to))
        return true;
    return distance_to_door(door, start) < door->reach ||
           distance_to_door(door, end) < door->reach ||
           distance_to_segment(door->from, from, to) < door->reach ||
           distance_to_segment(door->to, from, to) < door->reach;
}

static bool leads_past(const Doorway *door, Vec3 here, const Way *way) {
    for (uint32_t i = way->next; i < way->corners.count; here = way->corners.items[i++]) {
        if (touches(door, here, way->corners.items[i])) return true;
    }
    return false;
}

static bool may_be_shortcut(const Doorway *door, Vec3 here, const Way *way) {
    return way->next + 1 < way->corners.count &&
           distance_to_door(door, here) + distance_to_door(door, way->goal) - 2 * door->reach <
               distance_between(here, way->corners.items[way->next]) + way->rest;
}

static void review_ways(State *state, const LevelWall *wall, bool has_shut) {
    const View *view = &state->view;
    const bool is_z_up = view->model->is_z_up;
    /* The corners of a grown wall stick out further than its sides. */
    const Doorway door = {from_above(is_z_up, vec3_of(wall->from)),
                          from_above(is_z_up, vec3_of(wall->to)),
                          1.5f * (view->level->desc.agent_radius + wall->thickness / 2), is_z_up};
    EACH (const Slot, agent, state->agents) {
        Way *way = state->ways[brain_of(view, *agent)];
        if (!way || !way->corners.count) continue;
        const Vec3 here = position_of(view, *agent);
        if (has_shut ? !leads_past(&door, here, way) : !may_be_shortcut(&door, here, way)) continue;
        way->is_stale = true;
        if (has_shut) way->corners.count = 0;
        state->cruises[brain_of(view, *agent)].speed = 0;
    }
}

static void push_agents_out(World *world) {
    const View *view = &world->state.view;
    LevelCall call;
    if (world->space.game.move || !deem_begin_level_call(view, view->doors, &call)) return;
    if (view->level->has_avoidance) deem_enrol_bodies(&world->state);
    EACH (const Slot, agent, world->state.agents) {
        if (!view->is_alive[*agent] || parent_of(view, *agent) ||
            !type_of(view, *agent)->tables->can_walk)
            continue;
        const Vec3 here = position_of(view, *agent);
        Vec3 there = vec3_of(call.table->push_out(&call.query, point3_of(here)));
        if (same_value(vec3_value(here), vec3_value(there))) continue;
        if (view->level->has_avoidance && deem_is_body(view, *agent))
            there = deem_free_place(&world->state, &call, *agent, there);
        deem_store_position(world, *agent, there);
    }
    deem_end_level_call(view, &call);
}

void deem_update_doors(World *world) {
    View *view = &world->state.view;
    if (!view->level) return;
    Doors room;
    Scope scope = scope_of(world, 0, NULL);
    const Doors *now = deem_doors_for(&scope, &room);
    bool has_shut = false;
    const bool has_changed =
        memcmp(now, view->doors, view->door_word_count * sizeof(uint64_t)) != 0;
    /* Those of other levels do not count. */
    for (uint32_t i = 0; has_changed && i < view->level->walls.count; i++) {
        const uint32_t door = view->level->walls.items[i].shape.door;
        if (door == NO_INDEX || bit_get(now->stand, door) == bit_get(view->doors->stand, door))
            continue;
        review_ways(&world->state, &view->level->walls.items[i].shape, bit_get(now->stand, door));
        has_shut |= bit_get(now->stand, door);
    }
    if (now != view->doors) *view->doors = *now;
    if (has_shut) push_agents_out(world);
}
