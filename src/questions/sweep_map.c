/* The sweep over two axes. It asks on a lattice that has a line on each side of every threshold,
 * and halves each block that a border may cross. A block is filled in only if all that is known on
 * its rim agrees, and its pick leads by more than that lead varies. */
#include "questions/sweep.h"

enum { STRIDE = 14, STRIDE_IN_SPACE = 8, STRIDE_AMONG_WALLS = 5, MOST_SHARED_GAUGES = 31 };

typedef struct Sample {
    uint32_t outcome; /* 1 more than its index */
    uint32_t sides;   /* a bit for each gauge that both axes move */
    float lead;
} Sample;

typedef struct Square {
    uint32_t x0, x1, y0, y1;
} Square;

typedef struct Mapper {
    Probe *probe;
    const Axis *x, *y;
    MapSweep map; /* until the end, a cell is 1 more than the index of its sample, or 0 */
    ARRAY(Sample) samples;
    ARRAY(const Gauge *) shared;
    ARRAY(Square) plain;
} Mapper;

static uint32_t *cell_at(const Mapper *mapper, uint32_t x, uint32_t y) {
    return &mapper->map.cells[(size_t)y * mapper->x->values.count + x];
}

static void go_to(const Mapper *mapper, uint32_t x, uint32_t y) {
    Knob across = mapper->x->knob;
    const Knob *up = &mapper->y->knob;
    if (across.input->variable == up->input->variable && across.input->owner == up->input->owner &&
        across.kind == KNOB_LINE && across.input->method == up->input->method) {
        /* Two parts of one vec3. */
        double change = mapper->y->values.items[y] - up->now;
        across.origin = vec3_add(across.origin, vec3_scale(up->direction, (float)change));
    } else {
        deem_knob_turn(mapper->probe, up, mapper->y->values.items[y]);
    }
    deem_knob_turn(mapper->probe, &across, mapper->x->values.items[x]);
}

static Sample sample_at(Mapper *mapper, uint32_t x, uint32_t y) {
    uint32_t *cell = cell_at(mapper, x, y);
    if (*cell) return mapper->samples.items[*cell - 1];
    Probe *probe = mapper->probe;
    go_to(mapper, x, y);
    Answer answer = deem_probe_ask(probe, NULL);
    Sample sample = {1 + deem_outcome_index(probe, &mapper->map.outcomes, answer.picks), 0,
                     answer.lead};
    for (uint32_t i = 0; i < mapper->shared.count; i++)
        sample.sides |= (uint32_t)(deem_gauge_reading(probe, mapper->shared.items[i]) < 0) << i;
    ARENA_PUSH(probe->arena, mapper->samples, sample);
    *cell = mapper->samples.count;
    return sample;
}

/* Between two thresholds another option may win, however close they are. That is not so if they are
 * those of different targets. */
static bool may_hide_band(const Mapper *mapper, uint32_t turned) {
    for (uint32_t i = 0; turned & (turned - 1) && turned >> i; i++) {
        const uint64_t about = mapper->shared.items[i]->about;
        for (uint32_t j = 0; turned >> i & 1 && j < i; j++) {
            const uint64_t other = mapper->shared.items[j]->about;
            if (turned >> j & 1 && (!about || !other || about == other)) return true;
        }
    }
    return false;
}

static bool is_plain(Mapper *mapper, Square block) {
    const Sample corners[] = {
        sample_at(mapper, block.x0, block.y0), sample_at(mapper, block.x1, block.y0),
        sample_at(mapper, block.x0, block.y1), sample_at(mapper, block.x1, block.y1)};
    float least = 1, most = 0;
    uint32_t turned = 0;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (corners[i].outcome != corners->outcome) return false;
        turned |= corners[i].sides ^ corners->sides;
        least = MIN(least, corners[i].lead);
        most = MAX(most, corners[i].lead);
    }
    if (may_hide_band(mapper, turned)) return false;
    return (!turned && least >= (most - least) / 4) ||
           (block.x1 - block.x0 <= 4 && block.y1 - block.y0 <= 4);
}

static void explore(Mapper *mapper, Square block);

static void halve(Mapper *mapper, Square block) {
    Square first = block, second = block;
    if (block.x1 - block.x0 >= block.y1 - block.y0) {
        first.x1 = second.x0 = (block.x0 + block.x1) / 2;
    } else {
        first.y1 = second.y0 = (block.y0 + block.y1) / 2;
    }
    explore(mapper, first);
    explore(mapper, second);
}

static void explore(Mapper *mapper, Square block) {
    bool is_settled = is_plain(mapper, block);
    if (block.x1 - block.x0 <= 1 && block.y1 - block.y0 <= 1) return;
    if (is_settled) {
        ARENA_PUSH(mapper->probe->arena, mapper->plain, block);
    } else {
        halve(mapper, block);
    }
}

static bool differs(const Mapper *mapper, uint32_t x, uint32_t y, uint32_t outcome) {
    uint32_t cell = *cell_at(mapper, x, y);
    return cell && mapper->samples.items[cell - 1].outcome != outcome;
}

static bool is_crossed(Mapper *mapper, Square block) {
    const uint32_t outcome = sample_at(mapper, block.x0, block.y0).outcome;
    bool is_so = false;
    for (uint32_t x = block.x0; x <= block.x1; x++)
        is_so |= differs(mapper, x, block.y0, outcome) || differs(mapper, x, block.y1, outcome);
    for (uint32_t y = block.y0; y <= block.y1; y++)
        is_so |= differs(mapper, block.x0, y, outcome) || differs(mapper, block.x1, y, outcome);
    return is_so;
}

/* A neighbour may have found a border that slipped between a block's corners. */
static void follow_borders(Mapper *mapper) {
    for (bool has_news = true; has_news;) {
        has_news = false;
        for (uint32_t i = 0; i < mapper->plain.count; i++) {
            const Square block = mapper->plain.items[i];
            if (!is_crossed(mapper, block)) continue;
            mapper->plain.items[i--] = mapper->plain.items[--mapper->plain.count];
            halve(mapper, block);
            has_news = true;
        }
    }
}

static Indexes lattice_of(Probe *probe, const Axis *axis, bool asks_all) {
    const Knob *knob = &axis->knob;
    const uint32_t count = axis->values.count;
    bool *is_line = ARENA_NEW(probe->arena, bool, count + 1);
    for (int only_sharp = 0; only_sharp < 2; only_sharp++) {
        Stops stops = deem_knob_stops(probe, knob, only_sharp);
        uint32_t at = 0;
        EACH (const double, stop, stops) {
            while (at + 1 < count && axis->values.items[at + 1] <= *stop) at++;
            is_line[at] = true;
            is_line[at + 1] |= only_sharp && axis->values.items[at] < *stop;
        }
    }
    deem_knob_turn(probe, knob, NAN);
    is_line[count - 1] = true;
    uint32_t stride = knob->input->is_among_walls ? STRIDE_AMONG_WALLS
                      : knob->kind == KNOB_LINE   ? STRIDE_IN_SPACE
                                                  : STRIDE;
    stride = MAX(stride * count / 200, 1);
    if (asks_all || knob->input->is_erratic || knob->kind == KNOB_CHOICE) stride = 1;
    ARRAY(uint32_t) lines = {0};
    ARENA_PUSH(probe->arena, lines, 0);
    for (uint32_t last = 0, i = 1; i < count; i++) {
        if (!is_line[i]) continue;
        const uint32_t parts = (i - last + stride - 1) / stride;
        for (uint32_t part = 1; part <= parts; part++)
            ARENA_PUSH(probe->arena, lines, last + (i - last) * part / parts);
        last = i;
    }
    return (Indexes){lines.items, lines.count};
}

static void find_shared_gauges(Mapper *mapper) {
    EACH (const Gauge *const, across, mapper->x->knob.input->gauges) {
        EACH (const Gauge *const, up, mapper->y->knob.input->gauges) {
            if (*across == *up && (*up)->is_sharp && mapper->shared.count < MOST_SHARED_GAUGES)
                ARENA_PUSH(mapper->probe->arena, mapper->shared, *up);
        }
    }
}

static void fill_in(Mapper *mapper) {
    EACH (const Square, block, mapper->plain) {
        const uint32_t corner = *cell_at(mapper, block->x0, block->y0);
        for (uint32_t y = block->y0; y <= block->y1; y++) {
            uint32_t *row = cell_at(mapper, 0, y);
            for (uint32_t x = block->x0; x <= block->x1; x++) row[x] = corner;
        }
    }
    for (size_t i = 0; i < (size_t)mapper->x->values.count * mapper->y->values.count; i++)
        mapper->map.cells[i] = mapper->samples.items[mapper->map.cells[i] - 1].outcome - 1;
}

MapSweep deem_sweep_map(Probe *probe, const Axis *x, const Axis *y, bool asks_all) {
    Survey survey = {.only = {x->knob.input, y->knob.input}};
    deem_survey(probe, &survey);
    Axis axes[] = {*x, *y};
    for (int i = 0; i < 2; i++) axes[i].knob.input = survey.only[i];
    x = &axes[0];
    y = &axes[1];
    Mapper mapper = {probe, x, y};
    mapper.map.cells = ARENA_NEW(probe->arena, uint32_t, (size_t)x->values.count * y->values.count);
    ARENA_RESERVE(probe->arena, mapper.samples, 4096);
    find_shared_gauges(&mapper);
    const Indexes across = lattice_of(probe, x, asks_all), up = lattice_of(probe, y, asks_all);
    for (uint32_t row = 1; row < up.count; row++) {
        for (uint32_t i = 1; i < across.count; i++)
            explore(&mapper, (Square){across.items[i - 1], across.items[i], up.items[row - 1],
                                      up.items[row]});
    }
    follow_borders(&mapper);
    fill_in(&mapper);
    deem_knob_turn(probe, &x->knob, NAN);
    deem_knob_turn(probe, &y->knob, NAN);
    deem_probe_refresh(probe);
    return mapper.map;
}
