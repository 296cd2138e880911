/* All that the core knows of the library deem-navigation: one table of functions.
 *
 * A level never changes once it is built, so threads and worlds share it. Every answer, and the
 * work that it counts, depends only on the level, the doors and the arguments. Ask in the default
 * float mode: see base/maths.h. Points are in the project's axes, at the feet. */
#ifndef DEEM_BASE_LEVEL_TABLE_H
#define DEEM_BASE_LEVEL_TABLE_H

#include "base/memory.h"

/* Goes up with any change to this file's structs. */
enum { LEVEL_TABLE_REVISION = 3 };

typedef struct LevelGeometry LevelGeometry;

/* Memory for one thread's questions about any levels. */
typedef struct LevelScratch LevelScratch;

typedef struct Point3 {
    float x, y, z;
} Point3;

/* A box that stands on the line between its ends. */
typedef struct LevelWall {
    Point3 from, to;
    float thickness, height;
    uint32_t door; /* its bit in LevelQuery.doors; NO_INDEX if it always stands */
} LevelWall;

/* Nothing here has a default, and nothing need outlast the build. */
typedef struct LevelDesc {
    Allocator allocator;
    bool is_z_up;
    bool has_mesh;
    float size[2];           /* without a mesh: along x, and along the ground's other axis */
    Point3 center;           /* of that floor */
    SLICE(float) vertices;   /* three for each */
    SLICE(uint32_t) indices; /* three for each triangle, which may face either way */
    SLICE(LevelWall) walls;
    float agent_radius, agent_height, eye_height, max_climb, max_slope;
} LevelDesc;

typedef enum LevelPart {
    LEVEL_PART_MEMORY, /* the allocator refused */
    LEVEL_PART_SIZE,
    LEVEL_PART_CENTER,
    LEVEL_PART_MESH,
    LEVEL_PART_WALL,
    LEVEL_PART_WALLS, /* all of them together */
    LEVEL_PART_AGENT_RADIUS,
    LEVEL_PART_AGENT_HEIGHT,
    LEVEL_PART_EYE_HEIGHT,
    LEVEL_PART_MAX_CLIMB,
    LEVEL_PART_MAX_SLOPE
} LevelPart;

/* Why a level cannot be built. The texts are static. */
typedef struct LevelFault {
    LevelPart part;
    uint32_t wall; /* for LEVEL_PART_WALL */
    const char *message, *help;
} LevelFault;

typedef struct LevelFacts {
    uint32_t triangle_count; /* of the ground that can be stood on while no door stands */
    float voxel_size;        /* how finely a mesh was measured; 0 for a flat floor */
    bool has_graph;          /* false if the level is too open for one, so that ways cost more */
} LevelFacts;

/* Any number of questions may go through one of these. */
typedef struct LevelQuery {
    const LevelGeometry *level;
    const uint64_t *doors; /* a bit for each door that stands; null if none does */
    LevelScratch *scratch;
    uint64_t work;         /* grows by the cells, triangles and corners that were visited */
    bool is_out_of_memory; /* set if the scratch could not grow; the answer was then "no" */
} LevelQuery;

/* What is in the way: a wall's index, or one of these. */
#define BLOCKER_NONE NO_INDEX
#define BLOCKER_GROUND (NO_INDEX - 1) /* the mesh, or the floor's edge */
#define BLOCKER_ABOVE (NO_INDEX - 2)  /* a point is too far above the ground */
#define BLOCKER_BELOW (NO_INDEX - 3)  /* or below it, which may be inside a part of a mesh */

typedef struct LevelWay {
    SLICE(Point3) corners; /* with both ends; in the scratch, until it next finds a way */
    float length;          /* infinite if there is no way */
} LevelWay;

/* What an agent carries from one call of `steer` to the next, and shows to its neighbours. It has
 * no padding. Zero it when the agent begins a move. */
typedef struct Steering {
    uint32_t since;       /* 1 + the tick from which it has had its turn; 0 when idle */
    uint32_t claim_since; /* with claim_priority: in whose name it asks others to make room */
    uint32_t claim_priority;
    uint32_t claim_depth; /* 0 if it does not ask, 1 if for itself, more if on behalf of another */
    float heading[2];     /* where it wants to go, in the library's own axes */
    float anchor[2];      /* where it last made headway, likewise */
    float pressure;       /* how far it would have got, had it not been hindered of late */
    float stall;          /* the same since the anchor */
    float waited;         /* seconds since it last made headway */
} Steering;

typedef struct Walker {
    Point3 position;
    uint32_t priority; /* stable and unique; of two that set out together, the lower goes first */
    Steering steering;
} Walker;

/* Neighbours matter within this many agent_radius, plus speed times dt. */
enum { STEERING_RANGE = 8 };

typedef struct SteerDesc {
    Walker self;
    SLICE(Point3) corners;    /* what is left of its way; none for one that is idle */
    SLICE(Walker) neighbours; /* as they are now, in a repeatable order */
    float speed, dt;
    uint32_t tick;
} SteerDesc;

typedef struct Steered {
    Point3 position;
    Steering steering;
    uint32_t corners_passed;
    bool is_off_way; /* it cannot walk straight to its next corner, so find its way anew */
} Steered;

struct deem_levels {
    uint32_t size, revision;

    /* Null, with `fault` filled, if it cannot be built. */
    LevelGeometry *(*build)(const LevelDesc *desc, LevelFault *fault);
    void (*destroy)(LevelGeometry *level);
    LevelFacts (*facts)(const LevelGeometry *level);
    void (*triangle)(const LevelGeometry *level, uint32_t index, Point3 corners[3]);

    /* Null if there is no memory. Both `destroy` functions ignore null. */
    LevelScratch *(*create_scratch)(const Allocator *allocator);
    void (*destroy_scratch)(LevelScratch *scratch);

    /* The first thing between two points, each raised by eye_height; BLOCKER_NONE if they see each
     * other. `share`, unless null, gets how much of the line is free, from 0 to 1. It needs no
     * scratch. */
    uint32_t (*sight)(LevelQuery *query, Point3 from, Point3 to, float *share);

    /* The ground counts as under a point from agent_height below it to a little above it. These
     * two measure along the ground, and `within` may be infinite, which also finds any storey.
     * `nearest` also gives the ground's height under one who walks. */
    bool (*can_stand)(LevelQuery *query, Point3 point);
    bool (*nearest)(LevelQuery *query, Point3 point, float within, Point3 *found);

    /* The ground at a point that was picked `run` aside from a centre, and has the centre's height.
     * It may lie as far up or down as a slope leads. False for what is cut off from `walker` even
     * with all doors open, if that is at another height or under a roof, as the top and the inside
     * of a block are. */
    bool (*ground_aside)(LevelQuery *query, Point3 walker, Point3 point, float run, Point3 *found);

    /* Where a wall is furthest from standing on the ground that it crosses, so that agents pass
     * over or under it: its foot, and how far the ground is above that. False if it has no such
     * place. */
    bool (*find_leak)(LevelQuery *query, uint32_t wall, Point3 *foot, float *rise);

    /* The wall that is too close to a point for standing there, else BLOCKER_ABOVE, BLOCKER_BELOW
     * or BLOCKER_GROUND; or BLOCKER_NONE if it can be stood on. */
    uint32_t (*blame_point)(LevelQuery *query, Point3 point);

    /* An end counts as the nearest point that can be stood on, within twice agent_radius. */
    bool (*reachable)(LevelQuery *query, Point3 from, Point3 to);
    bool (*find_way)(LevelQuery *query, Point3 from, Point3 to, LevelWay *way);

    /* The first of the fewest doors that would open a way, else what keeps an end off the ground,
     * else the first wall on the straight line, else BLOCKER_GROUND; or BLOCKER_NONE if there is a
     * way. */
    uint32_t (*blame_way)(LevelQuery *query, Point3 from, Point3 to);

    /* Where one belongs on whom a door has shut: out by the nearest side, and through no other
     * wall. One that is clear of the doors, or not on the ground at all, stays where it is. */
    Point3 (*push_out)(LevelQuery *query, Point3 position);

    /* One step among others. Call it for one agent after another, also for idle ones, so that they
     * can make room. No step brings two closer than twice agent_radius. */
    Steered (*steer)(LevelQuery *query, const SteerDesc *desc);
};

static inline bool level_table_fits(const struct deem_levels *table) {
    return table->size == sizeof *table && table->revision == LEVEL_TABLE_REVISION;
}

#endif
