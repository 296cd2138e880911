#include "world/sense/sensor_query.h"
#include "state/space.h"

static bool is_in_view(const SensorQuery *query, Vec3 offset, float square) {
    const Sensor *sensor = query->sensor;
    if (fabsf(offset.x) > sensor->box.x / 2 || fabsf(offset.y) > sensor->box.y / 2 ||
        fabsf(offset.z) > sensor->box.z / 2) {
        return false;
    }
    if (sensor->fov >= 360) return true;
    float distance = sqrtf(square);
    /* The cone's edge is inside it, though rounding may put it a hair outside. */
    return vec3_dot(offset, query->forward) >= (sensor->fov_cosine - 1e-6f) * distance;
}

static bool passes(SensorQuery *query, Slot entity) {
    Value target = word_value(entity);
    query->scope.arguments = &target;
    bool is_passed =
        !query->sensor->where.count || !deem_first_false(&query->scope, query->sensor->where);
    query->scope.arguments = NULL;
    return is_passed;
}

static bool admits(const NearSearch *search, const Neighbour *neighbour, float square) {
    SensorQuery *query = search->context;
    const View *view = query->scope.view;
    return is_in_view(query, vec3_subtract(neighbour->position, search->centre), square) &&
           passes(query, neighbour->slot) &&
           (!query->sensor->is_occluded ||
            deem_is_visible(view,
                            &(SpaceQuestion){query->scope.self, neighbour->slot, search->centre,
                                             neighbour->position, view->doors}));
}

void deem_look(SensorQuery *query, Arena *scratch) {
    const View *view = query->scope.view;
    const Sensor *sensor = query->sensor;
    if (sensor->fov < 360) query->forward = vec3_normalize(forward_of(view, query->scope.self));
    const uint32_t most =
        query->tree ? query->tree->count : population_size(view, sensor->population);
    const uint32_t room = MAX(MIN(sensor->max, most), 1);
    const float corner = vec3_length(sensor->box) / 2;
    const bool is_choosy = sensor->fov < 360 || sensor->is_occluded || sensor->where.count ||
                           MIN(MIN(sensor->box.x, sensor->box.y), sensor->box.z) < INFINITY;
    NearSearch search = {position_of(view, query->scope.self),
                         MIN(sensor->radius * sensor->radius, reach_of(corner * 1.001f)),
                         BY_SQUARE,
                         is_choosy ? admits : NULL,
                         query,
                         ARENA_RAW(scratch, Neighbour, room),
                         room,
                         query->scope.self};
    query->tree ? deem_search_tree(query->tree, &search)
                : deem_search_population(view, sensor->population, &search);
    query->found.items = search.found;
    query->found.count = search.count;
}
