#include "navigation/grid.h"

enum { MOST_SIDE = 2048, CROWDED = 32, MOST_DEPTH = 3 };

/* In cells. It keeps a shape that touches a border in the cells on both sides. */
#define OVERLAP 1e-6

struct GridCell {
    union {
        uint32_t *shapes;
        Grid *inner;
    };
    uint32_t count;
    bool has_inner;
};

typedef struct Range {
    int first, last;
} Range;

static Vec in_cells(const Grid *grid, Vec point) {
    return (Vec){(point.x - grid->box.low.x) * grid->density.x,
                 (point.y - grid->box.low.y) * grid->density.y};
}

static Range range_of(double low, double high, int count) {
    if (!(high >= -OVERLAP && low <= count + OVERLAP)) return (Range){0, -1};
    return (Range){(int)clamped(low - OVERLAP, 0, count - 1),
                   (int)clamped(high + OVERLAP, 0, count - 1)};
}

static Range columns_in_row(const Grid *grid, const Quad *shape, int row) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        Vec a = shape->corners[i], edge = minus(shape->corners[(i + 1) % 4], a);
        Stretch part =
            stretch_within((Stretch){0, 1}, a.y, edge.y, row - OVERLAP, row + 1 + OVERLAP);
        if (part.from > part.to) continue;
        double from = a.x + edge.x * part.from, to = a.x + edge.x * part.to;
        low = MIN(low, MIN(from, to));
        high = MAX(high, MAX(from, to));
    }
    return range_of(low, high, grid->columns);
}

/* Counts the cells that a shape touches. If the grid has its cells, it is counted in each, and
 * entered in those that have their lists. */
static uint64_t enter(Grid *grid, const Quad *shapes, uint32_t index) {
    Quad shape;
    Box box = EMPTY_BOX;
    for (int i = 0; i < 4; i++) {
        shape.corners[i] = in_cells(grid, shapes[index].corners[i]);
        box = box_with(box, shape.corners[i]);
    }
    uint64_t touched = 0;
    Range rows = range_of(box.low.y, box.high.y, grid->rows);
    for (int row = rows.first; row <= rows.last; row++) {
        Range columns = rows.first == rows.last ? range_of(box.low.x, box.high.x, grid->columns)
                                                : columns_in_row(grid, &shape, row);
        touched += (uint64_t)(columns.last - columns.first + 1);
        for (int column = columns.first; grid->cells && column <= columns.last; column++) {
            GridCell *cell = &grid->cells[row * grid->columns + column];
            if (cell->shapes) cell->shapes[cell->count] = index;
            cell->count++;
        }
    }
    return touched;
}

typedef struct Builder {
    Arena *arena;
    const Quad *shapes;
    int64_t entries_left; /* for inner grids */
} Builder;

/* About a cell for each shape, or fewer if each shape would touch more than `most_each`. */
static Grid lay_out(const Builder *builder, GridCell all, Box box, uint64_t most_each) {
    Vec size = minus(box.high, box.low);
    for (double side = sqrt(size.x * size.y / all.count);;) {
        Grid grid = {box, .columns = (int)clamped(size.x / side, 1, MOST_SIDE),
                     .rows = (int)clamped(size.y / side, 1, MOST_SIDE)};
        grid.density = (Vec){grid.columns / size.x, grid.rows / size.y};
        uint64_t entries = 0, most = most_each * all.count;
        for (uint32_t i = 0; i < all.count && entries <= most; i++) {
            entries += enter(&grid, builder->shapes, all.shapes[i]);
        }
        if (entries <= most) return grid;
        side *= 2;
    }
}

static void fill(Builder *builder, Grid *grid, GridCell all) {
    size_t cell_count = (size_t)grid->columns * (size_t)grid->rows;
    grid->cells = ARENA_NEW(builder->arena, GridCell, cell_count);
    for (uint32_t i = 0; i < all.count; i++) {
        builder->entries_left -= (int64_t)enter(grid, builder->shapes, all.shapes[i]);
    }
    for (GridCell *cell = grid->cells; cell < grid->cells + cell_count; cell++) {
        *cell = (GridCell){.shapes = ARENA_RAW(builder->arena, uint32_t, cell->count)};
    }
    for (uint32_t i = 0; i < all.count; i++) enter(grid, builder->shapes, all.shapes[i]);
}

static void refine(Builder *builder, Grid *grid, int depth) {
    Vec side = {1 / grid->density.x, 1 / grid->density.y};
    for (int i = 0; i < grid->columns * grid->rows && builder->entries_left > 0; i++) {
        GridCell *cell = &grid->cells[i];
        if (cell->count < CROWDED) continue;
        int column = i % grid->columns, row = i / grid->columns;
        Vec low = {grid->box.low.x + column * side.x, grid->box.low.y + row * side.y};
        Grid inner = lay_out(builder, *cell, (Box){low, moved(low, side, 1)}, 4);
        if (inner.columns * inner.rows < 8) continue;
        fill(builder, &inner, *cell);
        if (depth < MOST_DEPTH) refine(builder, &inner, depth + 1);
        cell->inner = arena_copy(builder->arena, &inner, 1, sizeof inner);
        cell->has_inner = true;
    }
}

Grid deem_shapes_build(Arena *arena, const Quad *shapes, uint32_t count) {
    if (!count) return (Grid){0};
    Builder builder = {arena, shapes, 32 * (int64_t)count};
    GridCell all = {.shapes = ARENA_RAW(arena, uint32_t, count), .count = count};
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        all.shapes[i] = i;
        for (int k = 0; k < 4; k++) box = box_with(box, shapes[i].corners[k]);
    }
    box = box_grown(box, 1e-6 * (1 + rough_length(box.low) + rough_length(box.high)));
    Grid grid = lay_out(&builder, all, box, 12);
    fill(&builder, &grid, all);
    refine(&builder, &grid, 1);
    return grid;
}

uint32_t deem_shapes_visit(const Grid *grid, Box box, void (*visit)(void *context, uint32_t shape),
                           void *context) {
    if (!grid->cells) return 0;
    Vec low = in_cells(grid, box.low), high = in_cells(grid, box.high);
    Range columns = range_of(low.x, high.x, grid->columns);
    Range rows = range_of(low.y, high.y, grid->rows);
    uint32_t work = 0;
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            const GridCell *cell = &grid->cells[row * grid->columns + column];
            if (cell->has_inner) {
                work += deem_shapes_visit(cell->inner, box, visit, context);
                continue;
            }
            for (uint32_t i = 0; i < cell->count; i++) visit(context, cell->shapes[i]);
            work += 1 + cell->count;
        }
    }
    return work;
}

/* A ray's progress through the columns, or through the rows. */
typedef struct Axis {
    int cell, step, end;
    double next, pace;
} Axis;

static Axis axis_of(double start, double rate, double entry, int count) {
    int cell = (int)clamped(start + rate * entry, 0, count - 1);
    if (rate == 0) return (Axis){cell, 0, cell, INFINITY, 0};
    double inverse = 1 / rate;
    return rate > 0 ? (Axis){cell, 1, count, (cell + 1 - start) * inverse, inverse}
                    : (Axis){cell, -1, -1, (cell - start) * inverse, -inverse};
}

static bool advance(Axis *axis) {
    axis->next += axis->pace;
    axis->cell += axis->step;
    return axis->cell != axis->end;
}

uint32_t deem_shapes_cast(const Grid *grid, GridRay *ray) {
    if (!grid->cells) return 0;
    Vec start = in_cells(grid, ray->from);
    Vec rate = {ray->delta.x * grid->density.x, ray->delta.y * grid->density.y};
    Stretch part = {0, ray->reach};
    part = stretch_within(part, start.x, rate.x, -OVERLAP, grid->columns + OVERLAP);
    part = stretch_within(part, start.y, rate.y, -OVERLAP, grid->rows + OVERLAP);
    if (!(part.from <= part.to)) return 0;
    Axis x = axis_of(start.x, rate.x, part.from, grid->columns);
    Axis y = axis_of(start.y, rate.y, part.from, grid->rows);
    for (uint32_t work = 0;;) {
        const GridCell *cell = &grid->cells[y.cell * grid->columns + x.cell];
        if (cell->has_inner) {
            work += deem_shapes_cast(cell->inner, ray);
        } else {
            for (uint32_t i = 0; i < cell->count; i++) ray->visit(ray, cell->shapes[i]);
            work += 1 + cell->count;
        }
        if (MIN(x.next, y.next) > ray->reach) return work;
        if (!(x.next < y.next ? advance(&x) : advance(&y))) return work;
    }
}
