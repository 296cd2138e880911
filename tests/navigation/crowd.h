/* Moves agents as a world does: one after another, each seeing where the others are by then. */
#ifndef DEEM_TESTS_CROWD_H
#define DEEM_TESTS_CROWD_H

#include "navigation/scene.h"

enum { MOST_MEMBERS = 64, MOST_CORNERS = 64 };

typedef struct Member {
    Walker walker;
    Point3 goal;
    float speed;
    bool is_moving;
    Point3 corners[MOST_CORNERS];
    uint32_t next, corner_count; /* it finds a way when they are equal */
} Member;

typedef struct Crowd {
    Scene *scene;
    Member members[MOST_MEMBERS];
    uint32_t count, tick, ways_found;
    float dt;
    float within; /* of its goal, a member stops */

    /* The worst of any step. */
    float least_gap, most_haste;
    bool has_left_ground;
} Crowd;

/* Takes over the scene, and builds it. */
Crowd *crowd_create(Scene *scene, float dt);
void crowd_destroy(Crowd *crowd);

/* With a speed of 3. It is idle if both points are the same. */
Member *add_member(Crowd *crowd, Point3 from, Point3 to);

/* A random point of a rectangle that can be stood on, and is nobody's start or goal. */
Point3 vacant_point(Crowd *crowd, Random *random, Point3 low, Point3 high);

/* Gives the seconds until all have arrived, or infinity if that takes more than `most`. */
float crowd_run(Crowd *crowd, float most);

#endif
