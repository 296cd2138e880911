#include "navigation/crowd.h"

#include <stdlib.h>
#include <string.h>

Crowd *crowd_create(Scene *scene, float dt) {
    Crowd *crowd = malloc(sizeof *crowd);
    if (!crowd || !scene_build(scene)) abort();
    *crowd = (Crowd){scene, .dt = dt, .least_gap = INFINITY};
    return crowd;
}

void crowd_destroy(Crowd *crowd) {
    scene_destroy(crowd->scene);
    free(crowd);
}

Member *add_member(Crowd *crowd, Point3 from, Point3 to) {
    if (crowd->count == MOST_MEMBERS) abort();
    crowd->members[crowd->count] = (Member){{from, crowd->count}, to, 3, apart(from, to) > 0};
    return &crowd->members[crowd->count++];
}

Point3 vacant_point(Crowd *crowd, Random *random, Point3 low, Point3 high) {
    for (;;) {
        Point3 point = {random_between(random, low.x, high.x), 0, low.z};
        point.y = random_between(random, low.y, high.y);
        bool is_vacant = LEVELS->can_stand(&crowd->scene->query, point);
        for (const Member *other = crowd->members; other < crowd->members + crowd->count; other++) {
            is_vacant &= apart(point, other->walker.position) > 2 * RADIUS &&
                         apart(point, other->goal) > 2 * RADIUS;
        }
        if (is_vacant) return point;
    }
}

static void find_way(Crowd *crowd, Member *member) {
    LevelWay way;
    if (!LEVELS->find_way(&crowd->scene->query, member->walker.position, member->goal, &way))
        abort();
    if (way.corners.count > MOST_CORNERS) abort();
    memcpy(member->corners, way.corners.items, way.corners.count * sizeof(Point3));
    member->next = 1;
    member->corner_count = way.corners.count;
    crowd->ways_found++;
}

static void move(Crowd *crowd, Member *member) {
    if (member->is_moving && member->next == member->corner_count) find_way(crowd, member);
    Walker near[MOST_MEMBERS];
    float stride = member->speed * crowd->dt;
    SteerDesc desc = {
        member->walker, {member->corners + member->next, member->corner_count - member->next},
        {near, 0},      member->speed,
        crowd->dt,      crowd->tick};
    for (const Member *other = crowd->members; other < crowd->members + crowd->count; other++) {
        float gap = apart(member->walker.position, other->walker.position);
        if (other == member || gap > STEERING_RANGE * RADIUS + stride) continue;
        near[desc.neighbours.count++] = other->walker;
    }
    Steered steered = LEVELS->steer(&crowd->scene->query, &desc);
    Point3 from = member->walker.position, to = steered.position;
    EACH (const Walker, other, desc.neighbours) {
        crowd->least_gap = fminf(crowd->least_gap, apart(to, other->position));
    }
    crowd->most_haste = fmaxf(crowd->most_haste, hypotf(to.x - from.x, to.y - from.y) / stride);
    crowd->has_left_ground |= !LEVELS->can_stand(&crowd->scene->query, to);
    member->walker.position = to;
    member->walker.steering = steered.steering;
    member->next += steered.corners_passed;
    if (member->next == member->corner_count || apart(to, member->goal) <= crowd->within) {
        member->is_moving = false;
    }
    if (steered.is_off_way || !member->is_moving) member->next = member->corner_count;
}

float crowd_run(Crowd *crowd, float most) {
    for (; (float)crowd->tick * crowd->dt < most; crowd->tick++) {
        bool has_mover = false;
        for (Member *member = crowd->members; member < crowd->members + crowd->count; member++) {
            has_mover |= member->is_moving;
            move(crowd, member);
        }
        if (!has_mover) return (float)crowd->tick * crowd->dt;
    }
    return INFINITY;
}
