#include "navigation/voxels.h"

#include <Recast.h>
#include <RecastAlloc.h>

struct Tile {
    rcPolyMesh *polygons;
    rcPolyMeshDetail *relief;
};

namespace {

/* In voxels. */
const float OUTLINE_ERROR = 1, RELIEF_SPACING = 6, RELIEF_ERROR = 1;

struct Stages {
    rcHeightfield *solid = rcAllocHeightfield();
    rcCompactHeightfield *open = rcAllocCompactHeightfield();
    rcContourSet *outlines = rcAllocContourSet();

    ~Stages() {
        rcFreeHeightField(solid);
        rcFreeCompactHeightfield(open);
        rcFreeContourSet(outlines);
    }
};

bool rasterize(rcContext *context, const TileDesc &desc, rcHeightfield &solid) {
    const float border = static_cast<float>(desc.border);
    const float low[3] = {-border, 0, -border};
    const float high[3] = {TILE_SIDE + border, desc.top, TILE_SIDE + border};
    const int side = TILE_SIDE + 2 * desc.border;
    if (!rcCreateHeightfield(context, solid, side, side, low, high, 1, desc.layer)) return false;
    for (int i = 0; i < desc.triangle_count; i++) {
        const float *at = desc.vertices + 9 * i;
        const unsigned char area = desc.walkable[i] ? RC_WALKABLE_AREA : RC_NULL_AREA;
        if (!rcRasterizeTriangle(context, at, at + 3, at + 6, area, solid, desc.climb)) {
            return false;
        }
    }
    rcFilterLowHangingWalkableObstacles(context, desc.climb, solid);
    rcFilterLedgeSpans(context, desc.agent_height, desc.climb, solid);
    rcFilterWalkableLowHeightSpans(context, desc.agent_height, solid);
    return true;
}

/* Above that, Recast would silently leave voxels unconnected. */
bool has_few_storeys(const rcCompactHeightfield &open) {
    for (int i = 0; i < open.width * open.height; i++) {
        if (open.cells[i].count >= RC_NOT_CONNECTED) return false;
    }
    return true;
}

bool fill(const TileDesc &desc, Tile &tile) {
    rcContext context(false);
    Stages stages;
    if (!stages.solid || !stages.open || !stages.outlines) return false;
    rcCompactHeightfield &open = *stages.open;
    return rasterize(&context, desc, *stages.solid) &&
           rcBuildCompactHeightfield(&context, desc.agent_height, desc.climb, *stages.solid,
                                     open) &&
           has_few_storeys(open) && rcErodeWalkableArea(&context, desc.erosion, open) &&
           rcBuildDistanceField(&context, open) &&
           rcBuildRegions(&context, open, desc.border, 0, 400) &&
           rcBuildContours(&context, open, OUTLINE_ERROR, 0, *stages.outlines) &&
           rcBuildPolyMesh(&context, *stages.outlines, TILE_POLYGON_CORNERS, *tile.polygons) &&
           rcBuildPolyMeshDetail(&context, *tile.polygons, open, RELIEF_SPACING, RELIEF_ERROR,
                                 *tile.relief);
}

} // namespace

Tile *deem_tile_build(const TileDesc *desc) {
    Tile *tile = static_cast<Tile *>(rcAlloc(sizeof(Tile), RC_ALLOC_TEMP));
    if (!tile) return nullptr;
    *tile = {rcAllocPolyMesh(), rcAllocPolyMeshDetail()};
    if (tile->polygons && tile->relief && fill(*desc, *tile)) return tile;
    deem_tile_free(tile);
    return nullptr;
}

void deem_tile_free(Tile *tile) {
    rcFreePolyMesh(tile->polygons);
    rcFreePolyMeshDetail(tile->relief);
    rcFree(tile);
}

bool deem_tile_polygon(const Tile *tile, int index, TilePolygon *polygon) {
    if (index >= tile->relief->nmeshes) return false;
    const unsigned short *corners = tile->polygons->polys + 2 * TILE_POLYGON_CORNERS * index;
    int count = 0;
    for (; count < TILE_POLYGON_CORNERS && corners[count] != RC_MESH_NULL_IDX; count++) {
        const unsigned short *at = tile->polygons->verts + 3 * corners[count];
        polygon->corners[count][0] = at[0];
        polygon->corners[count][1] = at[2];
    }
    const unsigned *part = tile->relief->meshes + 4 * index;
    polygon->corner_count = count;
    polygon->vertices = tile->relief->verts + 3 * part[0];
    polygon->triangles = tile->relief->tris + 4 * part[2];
    polygon->triangle_count = part[3];
    return true;
}
