/* Searches for the smallest changes that make an option the pick. */
#include "questions/why.h"

enum {
    POINTS_ON_A_KNOB = 24,
    MOST_WHOLE_STEPS = 64, /* a knob with no more has each one tried */
    DIP_STEPS = 20,
    CLIMB_ALLOWANCE = 6000,   /* decisions */
    MERGING_ALLOWANCE = 1500, /* the same, to find one knob for two of the climb's */
    FEWEST_ALLOWANCE = 3000,  /* to find any fewer */
    OTHERS_ALLOWANCE = 600,   /* and to find other ways with as many */
    MOST_KNOBS_TOGETHER = 64,
    MOST_WAYS_TOGETHER = 4,
    MOST_TRIES_TOGETHER = 5,
    MOST_TOGETHER_UNGUIDED = 3
};

/* How much larger a change may be made, for it to be a round number. */
#define ROUNDING 0.005

typedef struct Search {
    Probe *probe;
    const Target *target;
    Board board;
    Ways ways;
    uint64_t until;
    double *found, *best; /* a board's places */
} Search;

typedef struct Point {
    double at;
    Answer answer;
} Point;

static Point point_of_knob(const Search *search, const Knob *knob, double at) {
    at = deem_knob_snap(knob, at);
    deem_knob_turn(search->probe, knob, at);
    return (Point){at, deem_probe_measure(search->probe, search->target)};
}

static bool wins_at(const Search *search, const Knob *knob, double at) {
    deem_knob_turn(search->probe, knob, at);
    return deem_probe_ask(search->probe, search->target).has_target;
}

/* From a place where it loses and one where it wins, to the first where it wins. */
static double find_edge(const Search *search, const Knob *knob, double losing, double winning) {
    if (knob->kind == KNOB_CHOICE) return winning;
    for (;;) {
        double enough = MAX(deem_knob_grain(knob, winning),
                            knob->step ? 0 : fabs(losing - knob->now) * ROUNDING / 8);
        double middle = deem_knob_snap(knob, (losing + winning) / 2);
        if (fabs(winning - losing) <= enough || middle == losing || middle == winning) break;
        *(wins_at(search, knob, middle) ? &winning : &losing) = middle;
    }
    if (knob->step) return winning;
    const double furthest = winning + copysign(MAX(fabs(winning - knob->now) * ROUNDING,
                                                   deem_knob_grain(knob, winning)),
                                               winning - knob->now);
    const double rounds[] = {deem_roundest(losing, furthest), deem_roundest(winning, furthest),
                             deem_roundest((winning + furthest) / 2, furthest)};
    for (size_t i = 0; i < COUNT_OF(rounds); i++) {
        double at = deem_knob_snap(knob, rounds[i]);
        if (wins_at(search, knob, at)) return at;
    }
    return winning;
}

/* Where one rival gives way to another, the target may have a moment between them. */
static bool wins_at_border(const Search *search, const Knob *knob, Point near, Point far,
                           double *hit) {
    for (int i = 0; i < DIP_STEPS && MIN(near.answer.shortfall, far.answer.shortfall) < 1; i++) {
        Point middle = point_of_knob(search, knob, (near.at + far.at) / 2);
        *hit = middle.at;
        if (middle.answer.has_target) return true;
        if (middle.at == near.at || middle.at == far.at) break;
        *(middle.answer.picks == near.answer.picks ? &near : &far) = middle;
        double gap = fabs(near.answer.shortfall - far.answer.shortfall);
        if (i >= 3 && MIN(near.answer.shortfall, far.answer.shortfall) > 4 * gap) break;
    }
    return false;
}

/* Follows a dip in the shortfall to its bottom, while that might be low enough. */
static bool wins_in_dip(const Search *search, const Knob *knob, Point near, Point low, Point far,
                        double *hit) {
    for (int i = 0; i < DIP_STEPS; i++) {
        double depth = MAX(near.answer.shortfall, far.answer.shortfall) - low.answer.shortfall;
        if (low.answer.shortfall > 2 * depth) break;
        const bool is_near_wider = fabs(near.at - low.at) > fabs(far.at - low.at);
        Point *wide = is_near_wider ? &near : &far, *narrow = is_near_wider ? &far : &near;
        Point inner = point_of_knob(search, knob, low.at + (wide->at - low.at) * 0.382);
        *hit = inner.at;
        if (inner.answer.has_target) return true;
        if (inner.at == low.at || inner.at == wide->at) break;
        if (inner.answer.shortfall < low.answer.shortfall) {
            *narrow = low;
            low = inner;
        } else {
            *wide = inner;
        }
    }
    return false;
}

/* Goes outward from where the knob stands, no further than `limit`. NaN if it never wins. */
static double search_side(const Search *search, const Knob *knob, Stops points, int side,
                          Point start, double limit) {
    Point before = start, last = start;
    for (uint32_t i = 0; i < points.count && fabs(last.at - knob->now) < limit; i++) {
        const double at = points.items[side > 0 ? i : points.count - 1 - i];
        if ((at - knob->now) * side <= 0) continue;
        const Point next = point_of_knob(search, knob, at);
        if (next.answer.has_target) return find_edge(search, knob, last.at, next.at);
        const bool is_apart =
            fabs(next.at - last.at) > (knob->step ? 1 : 16) * deem_knob_grain(knob, at);
        double hit;
        if (knob->kind != KNOB_CHOICE && is_apart) {
            if (last.answer.shortfall < 1 && last.answer.shortfall < next.answer.shortfall &&
                (last.answer.shortfall < before.answer.shortfall || before.at == last.at) &&
                wins_in_dip(search, knob, before, last, next, &hit))
                return find_edge(search, knob, (hit - last.at) * side > 0 ? last.at : before.at,
                                 hit);
            if (next.answer.picks != last.answer.picks &&
                wins_at_border(search, knob, last, next, &hit))
                return find_edge(search, knob, last.at, hit);
        }
        if (is_apart) before = last;
        last = next;
    }
    return NAN;
}

/* With the other knobs as they stand. It leaves this one alone again. */
static double search_knob(const Search *search, const Knob *knob, Answer now) {
    Arena *arena = search->probe->arena;
    ArenaMark mark = arena_mark(arena);
    uint32_t count =
        POINTS_ON_A_KNOB * (knob->input->is_erratic || knob->input->is_among_walls ? 16 : 1);
    if (knob->step && (knob->high - knob->low) / knob->step <= MOST_WHOLE_STEPS)
        count = MOST_WHOLE_STEPS;
    if (knob->kind == KNOB_LINE) count /= 4;
    Stops points =
        deem_stops_filled(arena, knob, deem_knob_stops(search->probe, knob, false), count);
    const Point start = {knob->now, now};
    double down = search_side(search, knob, points, -1, start, INFINITY);
    double up =
        search_side(search, knob, points, 1, start, isnan(down) ? INFINITY : knob->now - down);
    deem_knob_turn(search->probe, knob, NAN);
    arena_rewind(arena, mark);
    return isnan(down) || up - knob->now < knob->now - down ? up : down;
}

static bool has_same_inputs(const WayToWin *a, const WayToWin *b) {
    bool is_so = a->changes.count == b->changes.count;
    for (uint32_t i = 0; is_so && i < a->changes.count; i++)
        is_so = a->changes.items[i].input == b->changes.items[i].input;
    return is_so;
}

/* Keeps them in order, and of those with the same inputs only the smallest. */
static void add_way(Search *search, WayToWin way) {
    Ways *ways = &search->ways;
    uint32_t at = 0;
    while (at < ways->count && !has_same_inputs(&ways->items[at], &way)) at++;
    if (at < ways->count && ways->items[at].size <= way.size) return;
    if (at == ways->count) ARENA_PUSH(search->probe->arena, *ways, way);
    for (; at && ways->items[at - 1].size > way.size; at--) ways->items[at] = ways->items[at - 1];
    ways->items[at] = way;
}

/* A point on a line has long digits, which a nearby one does without. The knob stays there. */
static Value shortest_value(const Search *search, const Knob *knob, double at) {
    const Value exact = deem_knob_value(knob, at);
    for (float parts = 1; knob->kind == KNOB_LINE && parts <= 1e4f; parts *= 10) {
        Knob near = *knob;
        near.origin = rounded_point(deem_knob_value(knob, at * (1 + ROUNDING / 4)).v, parts);
        double length = vec3_length(vec3_subtract(near.origin, knob->origin));
        if (length <= fabs(at) * (1 + ROUNDING / 2) && wins_at(search, &near, 0))
            return vec3_value(near.origin);
    }
    deem_knob_turn(search->probe, knob, at);
    return exact;
}

static void add_change(const Search *search, WayToWin *way, const Knob *knob, double at) {
    Change change = {knob->input, shortest_value(search, knob, at)};
    ARENA_PUSH(search->probe->arena, way->changes, change);
    way->size += deem_knob_change(knob, at);
}

static void search_alone(Search *search, Knobs knobs) {
    const Answer now = deem_probe_measure(search->probe, search->target);
    EACH (const Knob, knob, knobs) {
        double at =
            knob->input->is_direct || !search->target->name ? search_knob(search, knob, now) : NAN;
        if (isnan(at)) continue;
        WayToWin way = {0};
        add_change(search, &way, knob, at);
        if (deem_probe_ask(search->probe, search->target).has_target) add_way(search, way);
        deem_knob_turn(search->probe, knob, NAN);
    }
}

/* Turns each knob of a winning board back as far as it will go. Returns how many are left. */
static uint32_t keep_board(Search *search) {
    Board *board = &search->board;
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < board->knobs.count; i++) {
            const Knob *knob = &board->knobs.items[i];
            const double at = board->at[i];
            if (isnan(at)) continue;
            deem_board_turn(board, i, NAN);
            if (deem_probe_ask(search->probe, search->target).has_target) continue;
            deem_board_turn(board, i, pass ? find_edge(search, knob, knob->now, at) : at);
        }
    }
    WayToWin way = {0};
    for (uint32_t i = 0; i < board->knobs.count; i++) {
        if (!isnan(board->at[i])) add_change(search, &way, &board->knobs.items[i], board->at[i]);
    }
    if (!deem_probe_ask(search->probe, search->target).has_target) return NO_INDEX;
    if (search->ways.count && search->ways.items->changes.count > way.changes.count)
        search->ways.count = 0;
    if (!search->ways.count || search->ways.items->changes.count == way.changes.count)
        add_way(search, way);
    if (search->ways.items->changes.items == way.changes.items)
        memcpy(search->best, board->at, board->knobs.count * sizeof *board->at);
    return way.changes.count;
}

/* The least of its tries that wins with the other knobs as they stand, or NaN. */
static double least_winning_try(const Search *search, uint32_t index) {
    const Knob *knob = &search->board.knobs.items[index];
    double least = NAN;
    EACH (const double, at, search->board.tries[index]) {
        if (*at != knob->now && search->probe->asked < search->until &&
            (isnan(least) || deem_knob_change(knob, *at) < deem_knob_change(knob, least)) &&
            wins_at(search, knob, *at))
            least = *at;
    }
    deem_knob_turn(search->probe, knob, NAN);
    return least;
}

static bool is_input_turned(const Board *board, const Input *input) {
    for (uint32_t i = 0; i < board->knobs.count; i++) {
        if (board->knobs.items[i].input == input && !isnan(board->at[i])) return true;
    }
    return false;
}

/* Lets two knobs of a winning board go, or one, and tries each knob in their place. */
static void exchange(Search *search, const double *from, uint32_t first, uint32_t second) {
    Board *board = &search->board;
    memcpy(search->found, from, board->knobs.count * sizeof *from);
    search->found[first] = search->found[second] = NAN;
    deem_board_set(board, search->found);
    for (uint32_t i = 0; i < board->knobs.count; i++) {
        if ((i == first && i == second) || is_input_turned(board, board->knobs.items[i].input))
            continue;
        const double at = least_winning_try(search, i);
        if (isnan(at)) continue;
        deem_board_turn(board, i, at);
        keep_board(search);
        deem_board_clear(board);
        deem_board_set(board, search->found);
    }
    deem_board_clear(board);
}

/* A climb takes the first turn that helps, where another may do the work of two, or be smaller. */
static void exchange_in_best(Search *search, bool in_pairs, uint64_t allowance) {
    const uint32_t count = search->board.knobs.count;
    const double *from = arena_copy(search->probe->arena, search->best, count, sizeof *from);
    search->until = search->probe->asked + allowance;
    for (uint32_t first = count; first--;) {
        for (uint32_t second = in_pairs ? 0 : first; second < first + !in_pairs; second++) {
            if (!isnan(from[first]) && !isnan(from[second]) && search->probe->asked < search->until)
                exchange(search, from, first, second);
        }
    }
}

static uint32_t fewest_so_far(const Search *search) {
    return search->ways.count ? search->ways.items->changes.count : NO_INDEX;
}

/* The places that do most by themselves, and the ends. */
static Stops likeliest_tries(const Search *search, uint32_t index) {
    const Knob *knob = &search->board.knobs.items[index];
    const Stops all = search->board.tries[index];
    if (all.count <= MOST_TRIES_TOGETHER) return all;
    double *shortfalls = ARENA_RAW(search->probe->arena, double, all.count);
    for (uint32_t i = 0; i < all.count; i++)
        shortfalls[i] = search->probe->asked < search->until
                            ? point_of_knob(search, knob, all.items[i]).answer.shortfall
                            : deem_knob_change(knob, all.items[i]);
    deem_knob_turn(search->probe, knob, NAN);
    shortfalls[0] = shortfalls[all.count - 1] = -1;
    Stops kept = {0};
    while (kept.count < MOST_TRIES_TOGETHER) {
        uint32_t best = 0;
        for (uint32_t i = 0; i < all.count; i++) best = shortfalls[i] < shortfalls[best] ? i : best;
        shortfalls[best] = INFINITY;
        ARENA_PUSH(search->probe->arena, kept, all.items[best]);
    }
    return kept;
}

/* Tries every choice of `left` more knobs, at least one of which must be direct. */
static void try_together(Search *search, uint32_t from, uint32_t left, bool has_direct) {
    Board *board = &search->board;
    if (!left) {
        if (!deem_probe_ask(search->probe, search->target).has_target) return;
        memcpy(search->found, board->at, board->knobs.count * sizeof *board->at);
        keep_board(search);
        deem_board_clear(board);
        deem_board_set(board, search->found);
        search->until = MIN(search->until, search->probe->asked + OTHERS_ALLOWANCE);
        return;
    }
    for (uint32_t i = from; i < board->knobs.count; i++) {
        const Knob *knob = &board->knobs.items[i];
        uint32_t next = i + 1;
        while (next < board->knobs.count && board->knobs.items[next].input == knob->input) next++;
        if (!has_direct && !knob->input->is_direct) continue;
        EACH (const double, at, board->tries[i]) {
            if (*at == knob->now || search->probe->asked >= search->until) continue;
            deem_board_turn(board, i, *at);
            try_together(search, next, left - 1, true);
        }
        deem_board_turn(board, i, NAN);
    }
}

/* The direct ones come first, and of those the ones that take no new look. What is carried would
 * depend on the order of the changes. */
static Knobs knobs_to_combine(const Probe *probe, Knobs all) {
    Knobs kept = {0};
    for (int rank = 0; rank < 4; rank++) {
        EACH (const Knob, knob, all) {
            const Input *input = knob->input;
            const bool is_carried =
                input->variable == VARIABLE_POSITION && parent_of(probe->view, input->owner);
            if (2 * !input->is_direct + (input->type == DEEM_VEC3) == rank &&
                input->variable != VARIABLE_PARENT && !is_carried &&
                kept.count < MOST_KNOBS_TOGETHER)
                ARENA_PUSH(probe->arena, kept, *knob);
        }
    }
    return kept;
}

/* Tries all choices of fewer knobs than the best way has. */
static void search_for_fewer(Search *search) {
    Probe *probe = search->probe;
    Board *board = &search->board;
    const Stops *all = board->tries;
    const uint32_t most = search->ways.count ? fewest_so_far(search) - 1 : MOST_TOGETHER_UNGUIDED;
    search->until = probe->asked + OTHERS_ALLOWANCE;
    Stops *tries = ARENA_RAW(probe->arena, Stops, board->knobs.count);
    for (uint32_t i = 0; i < board->knobs.count; i++) tries[i] = likeliest_tries(search, i);
    board->tries = tries;
    search->until = probe->asked + (search->ways.count ? FEWEST_ALLOWANCE : FEWEST_ALLOWANCE / 4);
    for (uint32_t size = 2; size <= most && size < fewest_so_far(search); size++)
        try_together(search, 0, size, !search->target->name);
    board->tries = all;
}

static void search_together(Search *search, Knobs knobs) {
    Probe *probe = search->probe;
    /* A larger world takes longer to set up, and so may take longer to search. */
    const uint64_t more = (uint64_t)probe->view->entities.count * 4;
    search->board = deem_board_of(probe, knobs);
    search->found = ARENA_RAW(probe->arena, double, knobs.count);
    search->best = ARENA_RAW(probe->arena, double, knobs.count);
    if (deem_climb(&search->board, search->target, NULL, CLIMB_ALLOWANCE + more))
        keep_board(search);
    deem_board_clear(&search->board);
    if (search->ways.count && fewest_so_far(search) > 2)
        exchange_in_best(search, true, MERGING_ALLOWANCE);
    if (fewest_so_far(search) > 2) search_for_fewer(search);
    if (search->ways.count) exchange_in_best(search, false, 2 * OTHERS_ALLOWANCE);
    search->ways.count = MIN(search->ways.count, MOST_WAYS_TOGETHER);
}

Ways deem_find_ways(Probe *probe, const Target *target) {
    Survey survey = {target};
    deem_survey(probe, &survey);
    EACH (Input *const, input, survey.inputs) {
        if ((*input)->variable == VARIABLE_POSITION) deem_probe_ground(probe, (*input)->owner);
    }
    Search search = {probe, target};
    search_alone(&search, survey.knobs);
    if (!search.ways.count) search_together(&search, knobs_to_combine(probe, survey.knobs));
    probe->grounded.count = 0;
    deem_probe_refresh(probe);
    return search.ways;
}
