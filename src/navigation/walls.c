#include "navigation/walls.h"

/* The corners of a quarter of a 12-gon round the unit circle, and the normals between them. */
static const Vec quarter[3] = {
    {1, 0.2679491924311227}, {0.7320508075688773, 0.7320508075688773}, {0.2679491924311227, 1}};
static const Vec normals[2] = {{0.8660254037844386, 0.5}, {0.5, 0.8660254037844386}};

static Vec from_wall_axes(const Wall *wall, Vec local) {
    return moved(moved(wall->middle, wall->along, local.x), left_of(wall->along), local.y);
}

static Vec in_wall_axes(const Wall *wall, Vec offset) {
    return (Vec){dot(wall->along, offset), cross(wall->along, offset)};
}

static Vec in_quadrant(Vec point, int quadrant) {
    return (Vec){quadrant == 1 || quadrant == 2 ? -point.x : point.x,
                 quadrant >= 2 ? -point.y : point.y};
}

void deem_wall_outline(const LevelGeometry *level, const Wall *wall, Vec points[OUTLINE_POINTS]) {
    Vec half = {wall->half_length, wall->half_thickness};
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        int quadrant = i / 3, step = quadrant % 2 ? 2 - i % 3 : i % 3;
        Vec local = moved(half, quarter[step], clearance_of(level));
        points[i] = from_wall_axes(wall, in_quadrant(local, quadrant));
    }
}

Quad deem_wall_bounds(const LevelGeometry *level, const Wall *wall) {
    Vec half = {wall->half_length + level->radius, wall->half_thickness + level->radius};
    Quad bounds;
    for (int i = 0; i < 4; i++) bounds.corners[i] = from_wall_axes(wall, in_quadrant(half, i));
    return bounds;
}

/* How far a point is outside the wall, in the measure whose circle is the 12-gon. */
static double gap_to(const Wall *wall, Vec point) {
    Vec local = in_wall_axes(wall, minus(point, wall->middle));
    Vec out = {fabs(local.x) - wall->half_length, fabs(local.y) - wall->half_thickness};
    return MAX(MAX(out.x, out.y), MAX(dot(out, normals[0]), dot(out, normals[1])));
}

bool deem_outline_holds(const LevelGeometry *level, const Wall *wall, Vec point) {
    return gap_to(wall, point) < clearance_of(level);
}

bool deem_wall_bars(const LevelGeometry *level, const Wall *wall, Raised point) {
    double along = dot(wall->along, minus(point.at, wall->middle));
    along = clamped(along, -wall->half_length, wall->half_length);
    double foot = wall->base + wall->rise * along - point.height, top = foot + wall->height;
    return top > 0 && top >= level->max_climb && foot < level->agent_height;
}

typedef struct Cast {
    GridRay ray;
    const LevelQuery *query;
    double height, climb; /* at its start, and the gain to its end */
    double below, above;  /* how far from the line a wall's top and foot still count */
    uint32_t blocker;
} Cast;

static void hit(Cast *cast, double share, uint32_t blocker) {
    if (share == cast->ray.reach && blocker > cast->blocker) return;
    cast->ray.reach = share;
    cast->blocker = blocker;
}

static void try_wall(GridRay *ray, uint32_t index) {
    Cast *cast = (Cast *)ray;
    const Wall *wall = &cast->query->level->walls.items[index];
    Vec start = in_wall_axes(wall, minus(ray->from, wall->middle));
    Vec rate = in_wall_axes(wall, ray->delta);
    /* The margin closes the crack between two walls that meet. */
    double margin = cast->query->level->snap;
    double length = wall->half_length + margin, width = wall->half_thickness + margin;
    double aside = fabs(cross(start, rate));
    if (aside > length * fabs(rate.y) + width * fabs(rate.x)) return;
    Stretch part = stretch_within((Stretch){0, ray->reach}, start.y, rate.y, -width, width);
    part = stretch_within(part, start.x, rate.x, -length, length);
    part =
        stretch_within(part, cast->height - wall->base - wall->rise * start.x,
                       cast->climb - wall->rise * rate.x, -cast->above, wall->height + cast->below);
    if (part.from > part.to || !door_stands(cast->query->doors, wall->door)) return;
    hit(cast, part.from, index);
}

static Raised raised_minus(Raised a, Raised b) {
    return (Raised){minus(a.at, b.at), a.height - b.height};
}

/* Six times the volume that three vectors span. */
static double volume(Raised a, Raised b, Raised c) {
    return a.height * cross(b.at, c.at) + b.height * cross(c.at, a.at) +
           c.height * cross(a.at, b.at);
}

static void try_triangle(GridRay *ray, uint32_t index) {
    Cast *cast = (Cast *)ray;
    const Raised *corners = cast->query->level->triangles.items[index].corners;
    Raised from = {ray->from, cast->height}, delta = {ray->delta, cast->climb};
    Raised a = raised_minus(corners[0], from), b = raised_minus(corners[1], from);
    Raised c = raised_minus(corners[2], from);
    double u = volume(delta, a, b), v = volume(delta, b, c), w = volume(delta, c, a);
    double sum = u + v + w, margin = 1e-9 * fabs(sum);
    if (sum == 0 || (MIN(u, MIN(v, w)) < -margin && MAX(u, MAX(v, w)) > margin)) return;
    /* An eye that lies on a surface is not hidden by it. */
    double share = volume(a, b, c) / sum;
    if (share > 1e-6 && share < 1 - 1e-6 && share <= ray->reach) hit(cast, share, BLOCKER_GROUND);
}

static Cast cast_between(const LevelQuery *query, Raised from, Raised to) {
    return (Cast){{from.at, minus(to.at, from.at), 1, try_wall},
                  query,
                  from.height,
                  to.height - from.height,
                  .blocker = BLOCKER_NONE};
}

uint32_t deem_level_sight(LevelQuery *query, Point3 from, Point3 to, float *share) {
    const LevelGeometry *level = query->level;
    Cast cast = cast_between(query, raised_of(level, from), raised_of(level, to));
    cast.height += level->eye_height;
    if (point_is_finite(from) && point_is_finite(to)) {
        query->work += 1 + deem_shapes_cast(&level->wall_grid, &cast.ray);
        cast.ray.visit = try_triangle;
        query->work += deem_shapes_cast(&level->triangle_grid, &cast.ray);
    } else {
        hit(&cast, 0, BLOCKER_GROUND);
    }
    if (share) *share = (float)cast.ray.reach;
    return cast.blocker;
}

uint32_t deem_first_bar(LevelQuery *query, Raised from, Raised to) {
    Cast cast = cast_between(query, from, to);
    cast.below = -query->level->max_climb;
    cast.above = query->level->agent_height;
    query->work += deem_shapes_cast(&query->level->wall_grid, &cast.ray);
    return cast.blocker == BLOCKER_NONE ? BLOCKER_GROUND : cast.blocker;
}

typedef struct Closest {
    const LevelQuery *query;
    Raised point;
    double gap;
    uint32_t wall;
} Closest;

static void try_closer(void *context, uint32_t index) {
    Closest *closest = context;
    const LevelGeometry *level = closest->query->level;
    const Wall *wall = &level->walls.items[index];
    double gap = gap_to(wall, closest->point.at);
    if (gap >= closest->gap || !door_stands(closest->query->doors, wall->door)) return;
    if (deem_wall_bars(level, wall, closest->point)) closest->gap = gap, closest->wall = index;
}

uint32_t deem_bar_at(LevelQuery *query, Raised point) {
    const LevelGeometry *level = query->level;
    Closest closest = {query, point, level->radius, BLOCKER_GROUND};
    query->work +=
        deem_shapes_visit(&level->wall_grid, box_around(point.at, 0), try_closer, &closest);
    return closest.wall;
}
