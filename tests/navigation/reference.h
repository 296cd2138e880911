/* Slow answers for flat floors, which share no code with the library. */
#ifndef DEEM_TESTS_REFERENCE_H
#define DEEM_TESTS_REFERENCE_H

#include "navigation/scene.h"

/* How near a segment comes to a wall; 0 if it touches it. */
double gap_to_wall(const LevelWall *wall, Point3 from, Point3 to);

/* The same for the nearest wall that stands, or the floor's edge. */
double clearance_along(const Scene *scene, Point3 from, Point3 to);

/* Whether the last wall leaves a gap that is within 4% of an agent's width, where either answer
 * is right. */
bool leaves_doubtful_gap(const Scene *scene);

/* A visibility graph, with 9 points on the circle round each corner of a wall that stands. Its
 * ways are at most 0.5% shorter than the true ones. */
typedef struct Reference Reference;

Reference *reference_create(const Scene *scene);
void reference_destroy(Reference *reference);
double reference_length(const Reference *reference, Point3 from, Point3 to);

#endif
