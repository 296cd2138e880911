#include "host/text/floor_plan.h"

#include "base/maths.h"
#include "base/order.h"
#include "state/space.h"

#define DEGREES_A_RAY 2.0f
#define REACH_WITHOUT_LEVEL 100.0f

/* How often the gap between two rays is halved to find a corner, and a ray to find its end. */
enum { CORNER_STEPS = 6, END_STEPS = 8 };

/* At how many places a ray meets the ground of a mesh, and how often the last gap is halved. */
enum { GROUND_STEPS = 6, CREST_STEPS = 3 };

/* To a side of the grid that stands in for the triangles past FACET_LIMIT. */
enum { FILLER_CELLS = 64 };

static Vec3 vertex_of(const LevelDesc *desc, uint32_t index) {
    const float *at = &desc->vertices.items[3 * (size_t)desc->indices.items[index]];
    return from_above((Vec3){at[0], at[1], at[2]}, desc->is_z_up);
}

Area deem_floor_area(const GameLevel *level) {
    const LevelDesc *desc = &level->desc;
    const Vec3 center = from_above(vec3_of(desc->center), desc->is_z_up);
    const float x = desc->size[0] / 2, z = desc->size[1] / 2;
    return (Area){center.x - x, center.z - z, center.x + x, center.z + z};
}

Area deem_level_area(const GameLevel *level) {
    const LevelDesc *desc = &level->desc;
    Area area = desc->indices.count ? NO_AREA : deem_floor_area(level);
    for (uint32_t i = 0; i < desc->indices.count; i++) area_widen(&area, vertex_of(desc, i));
    EACH (const LevelWall, wall, desc->walls) {
        area_widen(&area, from_above(vec3_of(wall->from), desc->is_z_up));
        area_widen(&area, from_above(vec3_of(wall->to), desc->is_z_up));
    }
    return area;
}

WallHeight deem_wall_height(const GameLevel *level, const Wall *wall) {
    if (wall->shape.height >= level->desc.eye_height) return WALL_IS_TALL;
    return wall->shape.height < level->desc.max_climb ? WALL_IS_STEPPED_OVER : WALL_IS_SEEN_OVER;
}

/* As long as twice the triangle's area. */
static Vec3 normal_of(const Facet *facet) {
    const Vec3 a = vec3_subtract(facet->corners[1], facet->corners[0]);
    const Vec3 b = vec3_subtract(facet->corners[2], facet->corners[0]);
    return (Vec3){a.z * b.y - a.y * b.z, a.x * b.z - a.z * b.x, a.y * b.x - a.x * b.y};
}

static Facet facet_at(const LevelDesc *desc, uint32_t index) {
    Facet facet = {{vertex_of(desc, 3 * index), vertex_of(desc, 3 * index + 1),
                    vertex_of(desc, 3 * index + 2)}};
    const Vec3 normal = normal_of(&facet);
    if (normal.y < 0) facet = (Facet){{facet.corners[0], facet.corners[2], facet.corners[1]}};
    const float least = deem_sine_of_degrees(desc->max_slope, 1) * vec3_length(normal);
    if (fabsf(normal.y) < least * 0.999f) facet.shade = FACET_SHADES;
    return facet;
}

/* The same for both halves of a ramp. */
static float middle_height(const Facet *facet) {
    const float a = facet->corners[0].y, b = facet->corners[1].y, c = facet->corners[2].y;
    return (MIN(a, MIN(b, c)) + MAX(a, MAX(b, c))) / 2;
}

/* A floor that is all but flat has one shade. */
static void shade_by_height(Facets facets, float least_range) {
    float low = INFINITY, high = -INFINITY;
    EACH (const Facet, facet, facets) {
        if (facet->shade) continue;
        low = MIN(low, middle_height(facet));
        high = MAX(high, middle_height(facet));
    }
    EACH (Facet, facet, facets) {
        if (facet->shade) continue;
        const float share = (middle_height(facet) - low) / MAX(high - low, least_range);
        facet->shade = share > 0 ? (uint32_t)(MIN(share, 1) * (FACET_SHADES - 1) + 0.5f) : 0;
    }
}

static uint32_t filler_cell(float at, float low, float high) {
    const float share = (at - low) / (high - low);
    return share > 0 ? (uint32_t)MIN(share * FILLER_CELLS, FILLER_CELLS - 1) : 0;
}

/* Fine terrain would be full of holes, so the ground that is left out is drawn in squares. */
static void fill_in(Arena *arena, const GameLevel *level, const Ranked *left_out, uint32_t count,
                    Facets *facets) {
    typedef struct Filler {
        double area, volume;
    } Filler;
    Filler *cells = ARENA_NEW(arena, Filler, FILLER_CELLS * FILLER_CELLS);
    const Area all = deem_level_area(level);
    for (uint32_t i = 0; i < count; i++) {
        const Facet facet = facet_at(&level->desc, left_out[i].item);
        if (facet.shade) continue;
        const Vec3 *at = facet.corners;
        const Vec3 middle = vec3_scale(vec3_add(at[0], vec3_add(at[1], at[2])), 1 / 3.0f);
        Filler *cell = &cells[filler_cell(middle.z, all.low_z, all.high_z) * FILLER_CELLS +
                              filler_cell(middle.x, all.low_x, all.high_x)];
        const double area = normal_of(&facet).y / 2;
        cell->area += area, cell->volume += area * middle.y;
    }
    const float width = (all.high_x - all.low_x) / FILLER_CELLS,
                depth = (all.high_z - all.low_z) / FILLER_CELLS;
    for (uint32_t row = 0; row < FILLER_CELLS; row++) {
        for (uint32_t column = 0; column < FILLER_CELLS; column++) {
            const Filler cell = cells[row * FILLER_CELLS + column];
            if (!(cell.area > width * depth / 64)) continue;
            const float x = all.low_x + (float)column * width, z = all.low_z + (float)row * depth;
            const float y = (float)(cell.volume / cell.area);
            const Vec3 low = {x, y, z}, high = {x + width, y, z + depth};
            ARENA_PUSH(arena, *facets, (Facet){{low, {high.x, y, z}, high}});
            ARENA_PUSH(arena, *facets, (Facet){{low, high, {x, y, high.z}}});
        }
    }
}

Facets deem_level_facets(Arena *arena, const GameLevel *level) {
    const LevelDesc *desc = &level->desc;
    const uint32_t count = desc->indices.count / 3;
    /* Numbers that are not negative sort as their bits do. */
    Ranked *ranked = ARENA_RAW(arena, Ranked, count);
    for (uint32_t i = 0; i < count; i++) {
        const Facet facet = facet_at(desc, i);
        ranked[i] = (Ranked){~float_value(vec3_length(normal_of(&facet))).u, i};
    }
    if (count > FACET_LIMIT) deem_select_lowest(ranked, count, FACET_LIMIT);
    Facets facets = {0};
    for (uint32_t i = 0; i < MIN(count, FACET_LIMIT); i++)
        ARENA_PUSH(arena, facets, facet_at(desc, ranked[i].item));
    if (count > FACET_LIMIT)
        fill_in(arena, level, ranked + FACET_LIMIT, count - FACET_LIMIT, &facets);
    shade_by_height(facets, desc->agent_height);
    return facets;
}

Outline deem_way_ahead(Arena *arena, const World *world, Slot agent) {
    const View *view = &world->state.view;
    const Way *way = view->level ? world->state.ways[brain_of(view, agent)] : NULL;
    Outline corners = {0};
    for (uint32_t i = way ? way->next : 0; way && i < way->corners.count; i++)
        ARENA_PUSH(arena, corners, from_above(way->corners.items[i], view->model->is_z_up));
    return corners;
}

Outline deem_way_to(Arena *arena, const View *view, Slot agent, Vec3 goal) {
    Outline corners = {0};
    LevelCall call;
    if (!view->level || !deem_begin_level_call(view, view->doors, &call)) return corners;
    LevelWay way;
    const bool exists = call.table->find_way(&call.query, point3_of(position_of(view, agent)),
                                             point3_of(goal), &way);
    /* The arena may not return. Between ticks, nobody else uses the scratch. */
    deem_end_level_call(view, &call);
    for (uint32_t i = 1; exists && i < way.corners.count; i++)
        ARENA_PUSH(arena, corners, from_above(vec3_of(way.corners.items[i]), view->model->is_z_up));
    return corners;
}

typedef struct Fan {
    Arena *arena;
    const Model *model;
    const GameLevel *level;
    const Doors *doors;
    const View *view; /* null unless the game says what is visible, to this agent: */
    Slot agent;
    bool is_occluded;
    Vec3 feet, ahead, box;
    float radius;
    Outline edge;
} Fan;

typedef struct Ray {
    float degrees; /* from `ahead` */
    float length;
    uint32_t blocker;
    Vec3 end;
} Ray;

/* Swapping two axes again swaps them back. */
static SpaceQuestion span_along(const Fan *fan, Vec3 direction, float length) {
    const bool is_z_up = fan->model->is_z_up;
    return (SpaceQuestion){fan->agent, 0, from_above(fan->feet, is_z_up),
                           from_above(vec3_add(fan->feet, vec3_scale(direction, length)), is_z_up),
                           fan->doors};
}

/* A game says only yes or no. */
static void cut_by_game(const Fan *fan, Vec3 direction, Ray *ray) {
    float free = 0, tried = ray->length;
    for (int i = 0; i <= END_STEPS && free < ray->length; i++) {
        const SpaceQuestion span = span_along(fan, direction, tried);
        if (deem_is_visible(fan->view, &span)) {
            free = tried;
        } else {
            ray->length = tried;
            ray->blocker = BLOCKER_GROUND;
        }
        tried = (free + ray->length) / 2;
    }
}

/* Gives what hides a point that is `length` away along the ground, and cuts `length` to that. */
static uint32_t look_at(const Fan *fan, Point3 point, float *length) {
    float share = 1;
    const uint32_t blocker = fan->model->level_table->sight(
        &(LevelQuery){fan->level->geometry, fan->doors->stand},
        point3_of(from_above(fan->feet, fan->model->is_z_up)), point, &share);
    *length *= share;
    return blocker;
}

/* Where one would stand on the ray, who has come `run` from a place at `height`. */
static Vec3 ground_along(const Fan *fan, Vec3 direction, float length, float height, float run) {
    const bool is_z_up = fan->model->is_z_up;
    Vec3 place = vec3_add(fan->feet, vec3_scale(direction, length));
    place.y = height;
    Point3 found;
    const bool exists = fan->model->level_table->ground_aside(
        &(LevelQuery){fan->level->geometry}, point3_of(from_above(fan->feet, is_z_up)),
        point3_of(from_above(place, is_z_up)), run, &found);
    return exists ? from_above(vec3_of(found), is_z_up) : place;
}

/* A level look ends in a hillside on which all is seen, and passes over a wall in a valley. So this
 * goes over the ground, up to the first place where one would be hidden. */
static Ray look_over_ground(const Fan *fan, Vec3 direction, Ray ray) {
    float seen = 0, height = fan->feet.y, step = ray.length / GROUND_STEPS;
    for (int i = 0, halvings = 0; i < GROUND_STEPS && halvings <= CREST_STEPS;) {
        const Vec3 place = ground_along(fan, direction, seen + step, height, step);
        float length = seen + step;
        const uint32_t blocker =
            look_at(fan, point3_of(from_above(place, fan->model->is_z_up)), &length);
        if (blocker == BLOCKER_NONE) {
            seen = length, height = place.y;
        } else {
            ray.blocker = blocker, ray.length = length;
            if (blocker != BLOCKER_GROUND || place.y == fan->feet.y) break;
        }
        if (ray.blocker == BLOCKER_NONE) {
            i++;
        } else {
            step /= 2, halvings++;
        }
    }
    ray.length = MAX(ray.length, seen);
    return ray;
}

static void cut_by_level(const Fan *fan, Vec3 direction, Ray *ray) {
    if (!fan->level || !fan->level->geometry) return;
    const Ray whole = *ray;
    ray->blocker =
        look_at(fan, point3_of(span_along(fan, direction, ray->length).to), &ray->length);
    if (!fan->level->desc.has_mesh) return;
    const Ray over = look_over_ground(fan, direction, whole);
    /* The edge of a storey hides only what is just below it. */
    if (over.blocker != BLOCKER_GROUND || over.length > ray->length) *ray = over;
}

static Ray cast(const Fan *fan, float degrees) {
    const float sine = deem_sine_of_degrees(degrees, 0), cosine = deem_sine_of_degrees(degrees, 1);
    const Vec3 direction = {fan->ahead.x * cosine - fan->ahead.z * sine, 0,
                            fan->ahead.x * sine + fan->ahead.z * cosine};
    Ray ray = {degrees, fan->radius, BLOCKER_NONE};
    if (direction.x) ray.length = MIN(ray.length, fan->box.x / 2 / fabsf(direction.x));
    if (direction.z) ray.length = MIN(ray.length, fan->box.z / 2 / fabsf(direction.z));
    if (fan->is_occluded) (fan->view ? cut_by_game : cut_by_level)(fan, direction, &ray);
    ray.end = vec3_add(fan->feet, vec3_scale(direction, ray.length));
    return ray;
}

/* Leaves out the last point if it lies on the line to this one, as most along a wall do. */
static void extend_edge(Fan *fan, Vec3 point) {
    Outline *edge = &fan->edge;
    if (edge->count > 1) {
        const Vec3 a = vec3_subtract(edge->items[edge->count - 1], edge->items[edge->count - 2]);
        const Vec3 b = vec3_subtract(point, edge->items[edge->count - 1]);
        edge->count -= fabsf(a.x * b.z - a.z * b.x) <= 0.002f * vec3_dot(a, b);
    }
    ARENA_PUSH(fan->arena, *edge, point);
}

/* Adds what lies after `from`, up to `to`. */
static void sweep(Fan *fan, Ray from, Ray to, int steps) {
    const bool has_corner = from.blocker != to.blocker ||
                            fabsf(from.length - to.length) > 0.1f * MIN(from.length, to.length);
    if (!steps || !has_corner) {
        extend_edge(fan, to.end);
        return;
    }
    const Ray middle = cast(fan, (from.degrees + to.degrees) / 2);
    sweep(fan, from, middle, steps - 1);
    sweep(fan, middle, to, steps - 1);
}

/* Where a sensor without a radius ends: beyond the level's farthest corner. */
static float endless_reach(const GameLevel *level, Vec3 feet) {
    if (!level) return REACH_WITHOUT_LEVEL;
    const Area area = deem_level_area(level);
    return vec3_length((Vec3){MAX(feet.x - area.low_x, area.high_x - feet.x), 0,
                              MAX(feet.z - area.low_z, area.high_z - feet.z)});
}

static Outline spread(Fan *fan, Vec3 feet, Vec3 forward, const Sensor *sensor) {
    fan->is_occluded = sensor->is_occluded;
    fan->feet = feet;
    fan->ahead =
        forward.x || forward.z ? vec3_normalize((Vec3){forward.x, 0, forward.z}) : (Vec3){1};
    fan->box = from_above(sensor->box, fan->model->is_z_up);
    fan->radius = isinf(sensor->radius) ? endless_reach(fan->level, feet) : sensor->radius;
    const float fov = MIN(sensor->fov, 360);
    const int count = (int)(fov / DEGREES_A_RAY) + 1;
    Ray last = cast(fan, -fov / 2);
    extend_edge(fan, last.end);
    for (int i = 1; i <= count; i++) {
        const Ray next = cast(fan, fov * ((float)i / (float)count - 0.5f));
        sweep(fan, last, next, CORNER_STEPS);
        last = next;
    }
    return fan->edge;
}

Outline deem_field_of_view(Arena *arena, const World *world, Slot agent, const Sensor *sensor) {
    const View *view = &world->state.view;
    const bool is_z_up = view->model->is_z_up;
    Fan fan = {arena,
               view->model,
               level_of_world(world),
               view->doors,
               view->space->game.visible ? view : NULL,
               agent};
    return spread(&fan, from_above(position_of(view, agent), is_z_up),
                  from_above(forward_of(view, agent), is_z_up), sensor);
}

Outline deem_past_field_of_view(Arena *arena, const Model *model, const GameLevel *level,
                                const Doors *doors, Vec3 feet, Vec3 forward, const Sensor *sensor) {
    return spread(&(Fan){arena, model, level, doors}, feet, forward, sensor);
}
