/* A world in a level: its doors, and the agents that walk between its walls. */
#ifndef DEEM_WORLD_LEVEL_LEVEL_H
#define DEEM_WORLD_LEVEL_LEVEL_H

#include "world/core/world.h"
#include "world/snapshot/snapshot.h"

/* `level` is 1 more than its index, or 0 for none. On failure it sets the world's error. */
deem_status deem_enter_level(World *world, uint32_t level);

/* Has the doors follow their conditions. Ways that a door bears on are then found anew, and
 * whoever one has shut on is moved aside. */
void deem_update_doors(World *world);

/* An agent's, which is made if need be. Null if there is no memory. */
Way *deem_way_of(World *world, Slot agent);

/* Before and after agents act. `left` is what planning has left of its budget. */
void deem_begin_walking(World *world, uint64_t left);
void deem_end_walking(World *world);

/* Whether the budget lets an agent ask for a way now. If not, it is among the first next time. */
bool deem_may_search(World *world, Slot agent);

typedef enum WayStatus { WAY_IS_KNOWN, WAY_IS_PUT_OFF, WAY_IS_BLOCKED } WayStatus;

/* Makes sure that the agent's way leads to a point. If there is none, the world's `cause` says why.
 */
WayStatus deem_find_way(World *world, Slot agent, Way *way, Vec3 goal);

/* Have it walk towards one of its corners, and towards the one after the present one. */
void deem_head_for_corner(Way *way, uint32_t corner);
void deem_pass_corner(Way *way);

/* A point within a radius that the agent can reach, at random. Where it stands, if it finds none.
 */
Vec3 deem_reachable_point(World *world, Slot agent, Vec3 centre, float radius, Random *random);

/* avoidance.c: whether others keep out of its way. */
bool deem_is_body(const View *view, Slot slot);

/* Brings the index of them up to date. */
void deem_enrol_bodies(State *state);

/* The nearest place to a point where an agent overlaps nobody; the point, if there is none near. */
Vec3 deem_free_place(const State *state, LevelCall *call, Slot agent, Vec3 point);

/* One step among the others, along the agent's way or, if it has no corners, out of theirs. */
void deem_steer(World *world, Slot agent, Way *way, float speed, double seconds);

/* Has those that have not walked in this tick make room. */
void deem_make_room(World *world);

extern const SectionCode deem_level_section;

#endif
