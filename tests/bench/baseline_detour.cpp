#include "bench/baseline_detour.h"

#include <cmath>
#include <numeric>
#include <vector>

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

namespace {

/* Lengths are in cells, which are half a radius wide and high. */
enum { EROSION = 2, HEIGHT = 9, CLIMB = 2, LONGEST_EDGE = 60, MOST_STEPS = 2048 };

bool build_polygons(const float *triangles, int count, float cell, rcPolyMesh &polygons) {
    rcContext context(false);
    float low[3], high[3];
    int width, depth;
    rcCalcBounds(triangles, 3 * count, low, high);
    rcCalcGridSize(low, high, cell, &width, &depth);
    std::vector<int> indices(3 * count);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, 45, triangles, 3 * count, indices.data(), count,
                            areas.data());
    rcHeightfield solid;
    rcCompactHeightfield open;
    rcContourSet outlines;
    if (!rcCreateHeightfield(&context, solid, width, depth, low, high, cell, cell) ||
        !rcRasterizeTriangles(&context, triangles, areas.data(), count, solid, CLIMB)) {
        return false;
    }
    rcFilterLedgeSpans(&context, HEIGHT, CLIMB, solid);
    rcFilterWalkableLowHeightSpans(&context, HEIGHT, solid);
    return rcBuildCompactHeightfield(&context, HEIGHT, CLIMB, solid, open) &&
           rcErodeWalkableArea(&context, EROSION, open) && rcBuildDistanceField(&context, open) &&
           rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20) &&
           rcBuildContours(&context, open, 1.3f, LONGEST_EDGE, outlines) &&
           rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons);
}

bool load(Detour &detour, const rcPolyMesh &polygons) {
    std::vector<unsigned short> flags(polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = flags.data();
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = params.ch = polygons.cs;
    params.walkableHeight = HEIGHT * polygons.cs;
    params.walkableRadius = EROSION * polygons.cs;
    params.walkableClimb = CLIMB * polygons.cs;
    params.buildBvTree = true;
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(detour.mesh.init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(detour.query.init(&detour.mesh, 8192));
}

} // namespace

Detour *detour_create(const float *triangles, int count, float radius) {
    rcPolyMesh polygons;
    Detour *detour = new Detour;
    if (build_polygons(triangles, count, radius / EROSION, polygons) && load(*detour, polygons)) {
        return detour;
    }
    delete detour;
    return nullptr;
}

void detour_destroy(Detour *detour) {
    delete detour;
}

namespace {

/* The count of its corners, which is 0 if there is no way. */
int find_corners(Detour *detour, const float *from, const float *to, dtPolyRef *first,
                 float *corners) {
    const float reach[3] = {0.8f, 1, 0.8f};
    dtPolyRef last = 0, path[MOST_STEPS];
    float start[3], goal[3];
    int steps = 0, count = 0;
    const dtNavMeshQuery &query = detour->query;
    query.findNearestPoly(from, reach, &detour->filter, first, start);
    query.findNearestPoly(to, reach, &detour->filter, &last, goal);
    if (!*first || !last) return 0;
    query.findPath(*first, last, start, goal, &detour->filter, path, &steps, MOST_STEPS);
    if (!steps || path[steps - 1] != last) return 0;
    query.findStraightPath(start, goal, path, steps, corners, nullptr, nullptr, &count, MOST_STEPS);
    return count;
}

} // namespace

float detour_way_length(Detour *detour, const float from[3], const float to[3]) {
    dtPolyRef first = 0;
    float corners[3 * MOST_STEPS], length = 0;
    const int count = find_corners(detour, from, to, &first, corners);
    for (int i = 1; i < count; i++) length += rcVdist(corners + 3 * i - 3, corners + 3 * i);
    return count ? length : INFINITY;
}

float detour_walk(Detour *detour, const float from[3], const float to[3], float stride) {
    dtPolyRef polygon = 0, visited[16];
    float corners[3 * MOST_STEPS], here[3] = {}, wanted[3], offset[3];
    const int count = find_corners(detour, from, to, &polygon, corners);
    if (!count) return INFINITY;
    for (int i = 1; i < count; i++) {
        const float *corner = corners + 3 * i - 3;
        const int strides = static_cast<int>(ceilf(rcVdist(corner, corner + 3) / stride));
        rcVsub(offset, corner + 3, corner);
        rcVcopy(here, corner);
        for (int step = 1, passed = 0; step <= strides; step++) {
            rcVmad(wanted, corner, offset, static_cast<float>(step) / static_cast<float>(strides));
            detour->query.moveAlongSurface(polygon, here, wanted, &detour->filter, here, visited,
                                           &passed, 16);
            if (passed) polygon = visited[passed - 1];
        }
    }
    return count > 1 ? rcVdist(here, to) : 0;
}
