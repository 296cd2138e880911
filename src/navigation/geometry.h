/* What a built level holds.
 *
 * The ground is a mesh of triangles, called faces, on which the centre of an agent may be. It is
 * made of convex patches: one for a flat floor, or those that Recast finds on a mesh. Walls, grown
 * by the agent's radius, are carved out of it. The faces under a door stay, behind a gate. */
#ifndef DEEM_NAVIGATION_GEOMETRY_H
#define DEEM_NAVIGATION_GEOMETRY_H

#include "base/bits.h"
#include "base/level_table.h"
#include "navigation/grid.h"

enum { PATCH_CORNERS = 6, LANDMARK_COUNT = 16 };

typedef struct Wall {
    Vec middle, along; /* `along` is a unit long */
    double half_length, half_thickness;
    double base, rise; /* its foot's height in the middle, and the gain over a unit along it */
    double height;
    uint32_t door;
} Wall;

typedef struct Triangle {
    Raised corners[3];
} Triangle;

typedef struct Patch {
    Vec corners[PATCH_CORNERS]; /* anticlockwise */
    uint32_t corner_count;
    SLICE(Triangle) relief; /* its rough heights; none if it is flat, or the mesh's only layer */
    double low, high;
} Patch;

/* A list of the doors that must all be open. Gate 0 is the empty list. */
typedef struct Gate {
    uint32_t door, wall, next;
} Gate;

/* An edge is 4 times its face's index, plus that of the vertex where it starts. */
typedef struct Face {
    Vec at[3];         /* anticlockwise */
    uint32_t twins[3]; /* the neighbour's edge, or NO_INDEX */
    uint32_t gate;
    uint32_t marks[3]; /* the first CornerMark at each vertex, or 0 */
    uint32_t patch, room;
    uint32_t fixed; /* while carving: a bit for each edge that outlines a wall */
} Face;

/* Faces that hang together and have the same gate. */
typedef struct Room {
    uint32_t gate;
    uint32_t island; /* the same for rooms that are connected while all doors are open */
    ARRAY(uint32_t) neighbours;
} Room;

/* A vertex that a shortest way may bend round. The free ground spans more than half a turn,
 * anticlockwise from `first` to `last`. */
typedef struct Corner {
    Raised point;
    Vec first, last;
    uint32_t edge; /* the one along `first` */
    uint32_t face_count;
    uint32_t door; /* that makes it a corner, or NO_INDEX */
} Corner;

typedef struct CornerMark {
    uint32_t corner, next;
} CornerMark;

/* A node is twice a corner's index, plus the hand on which a walker has that corner. */
enum { ON_RIGHT, ON_LEFT };

/* A straight walk from one node to another, which touches both corners without cutting them. */
typedef struct Link {
    uint32_t node, gate;
    float length;
} Link;

typedef struct Landmarks {
    float distances[LANDMARK_COUNT];
} Landmarks;

struct LevelGeometry {
    Arena arena;
    bool is_z_up;
    double radius, agent_height, eye_height, max_climb;
    double steepest;   /* the most rise over a unit */
    double voxel_size; /* 0 for a flat floor */
    double snap;       /* points that are closer are the same vertex */

    SLICE(Wall) walls;
    SLICE(Triangle) triangles; /* of the mesh that was given */
    SLICE(Patch) patches;
    SLICE(Face) faces;
    Grid wall_grid, triangle_grid, face_grid;

    SLICE(Gate) gates;
    SLICE(Room) rooms;
    SLICE(Corner) corners;
    SLICE(CornerMark) marks;

    /* Null if the level is too open for a graph. */
    const uint32_t *first_links; /* for each node, and one more */
    const Link *links;
    const Landmarks *landmarks; /* for each corner, with all doors open */
};

static inline uint32_t next_edge(uint32_t edge) {
    return edge % 4 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t previous_edge(uint32_t edge) {
    return edge % 4 == 0 ? edge + 2 : edge - 1;
}

static inline Vec start_of(const Face *faces, uint32_t edge) {
    return faces[edge / 4].at[edge % 4];
}

static inline Vec end_of(const Face *faces, uint32_t edge) {
    return start_of(faces, next_edge(edge));
}

static inline uint32_t twin_of(const Face *faces, uint32_t edge) {
    return faces[edge / 4].twins[edge % 4];
}

/* The next edge anticlockwise that starts at the same vertex, or NO_INDEX. */
static inline uint32_t swing(const Face *faces, uint32_t edge) {
    return twin_of(faces, previous_edge(edge));
}

static inline Vec centre_of(const Face *face) {
    return times(moved(moved(face->at[0], face->at[1], 1), face->at[2], 1), 1.0 / 3);
}

static inline bool door_stands(const uint64_t *doors, uint32_t door) {
    return door == NO_INDEX || (doors && bit_get(doors, door));
}

/* The wall of a standing door that shuts a gate, or NO_INDEX. */
static inline uint32_t shutter_of(const LevelQuery *query, uint32_t gate) {
    for (const Gate *gates = query->level->gates.items; gate; gate = gates[gate].next) {
        if (door_stands(query->doors, gates[gate].door)) return gates[gate].wall;
    }
    return NO_INDEX;
}

static inline bool gate_is_open(const LevelQuery *query, uint32_t gate) {
    return !gate || shutter_of(query, gate) == NO_INDEX;
}

static inline bool gate_has(const Gate *gates, uint32_t gate, uint32_t door) {
    while (gate && gates[gate].door != door) gate = gates[gate].next;
    return gate;
}

/* Either way the axes stay right-handed. */
static inline Raised raised_of(const LevelGeometry *level, Point3 point) {
    return level->is_z_up ? (Raised){{point.x, point.y}, point.z}
                          : (Raised){{point.z, point.x}, point.y};
}

static inline Point3 point_of(const LevelGeometry *level, Raised point) {
    float x = (float)point.at.x, y = (float)point.at.y, height = (float)point.height;
    return level->is_z_up ? (Point3){x, y, height} : (Point3){y, height, x};
}

static inline bool point_is_finite(Point3 point) {
    return isfinite(point.x) && isfinite(point.y) && isfinite(point.z);
}

#endif
