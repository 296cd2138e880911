/* Turns several knobs, to bring one option to the top. */
#include "questions/knobs.h"

enum { MOST_ROUNDS = 24 };

Board deem_board_of(Probe *probe, Knobs knobs) {
    Stops *tries = ARENA_RAW(probe->arena, Stops, knobs.count);
    Board board = {probe, knobs, ARENA_RAW(probe->arena, double, knobs.count), tries};
    for (uint32_t i = 0; i < knobs.count; i++) {
        const Knob *knob = &knobs.items[i];
        board.at[i] = NAN;
        tries[i] = deem_stops_filled(probe->arena, knob, deem_knob_stops(probe, knob, false), 2);
        deem_knob_turn(probe, knob, NAN);
    }
    return board;
}

void deem_board_turn(Board *board, uint32_t knob, double at) {
    const Knob *knobs = board->knobs.items;
    if (isnan(at) && isnan(board->at[knob])) return;
    for (uint32_t i = 0; knobs[knob].kind == KNOB_LINE && i < board->knobs.count; i++) {
        if (knobs[i].input == knobs[knob].input) board->at[i] = NAN;
    }
    board->at[knob] = at;
    deem_knob_turn(board->probe, &knobs[knob], at);
}

void deem_board_set(Board *board, const double *at) {
    for (uint32_t i = 0; i < board->knobs.count; i++) {
        if (at[i] != board->at[i]) deem_board_turn(board, i, at[i]);
    }
}

void deem_board_clear(Board *board) {
    for (uint32_t i = 0; i < board->knobs.count; i++) deem_board_turn(board, i, NAN);
}

typedef struct Turn {
    uint32_t knob;
    double at, shortfall;
} Turn;

/* Of turns that help alike, the smaller is better. */
static void try_knob(Board *board, const Target *target, uint32_t index, Turn *best) {
    const Knob *knob = &board->knobs.items[index];
    EACH (const double, at, board->tries[index]) {
        deem_board_turn(board, index, *at);
        double shortfall = MAX(deem_probe_measure(board->probe, target).shortfall, 0);
        bool is_smaller = best->knob == index && shortfall == best->shortfall &&
                          deem_knob_change(knob, *at) < deem_knob_change(knob, best->at);
        if (shortfall < best->shortfall || is_smaller) *best = (Turn){index, *at, shortfall};
    }
}

bool deem_climb(Board *board, const Target *target, Random *random, uint64_t allowance) {
    const uint32_t count = board->knobs.count;
    const uint64_t until = board->probe->asked + allowance;
    double *before = ARENA_RAW(board->probe->arena, double, count);
    double shortfall = deem_probe_measure(board->probe, target).shortfall;
    for (uint32_t round = 0; shortfall > 0 && count && round < MOST_ROUNDS; round++) {
        memcpy(before, board->at, count * sizeof *before);
        /* A gain that is mere rounding would use up a knob for nothing. */
        Turn best = {NO_INDEX, .shortfall = shortfall * (1 - 1e-6)};
        const uint64_t began = board->probe->asked;
        const uint32_t first = random ? random_below(random, count) : 0;
        for (uint32_t i = 0; i < count && board->probe->asked < until; i++) {
            if (target->is_alone && !board->knobs.items[(first + i) % count].input->is_direct)
                continue;
            /* A move is slow to try, and is left for when nothing before it helps. */
            if (best.knob != NO_INDEX && board->knobs.items[(first + i) % count].kind == KNOB_LINE)
                break;
            try_knob(board, target, (first + i) % count, &best);
            deem_board_set(board, before);
            /* The best turn must not use up what the rest of the climb needs. */
            const bool is_hurried = random || board->probe->asked - began > allowance / 8;
            if (best.knob != NO_INDEX && (is_hurried || best.shortfall <= 0)) break;
        }
        if (best.knob == NO_INDEX) break;
        deem_board_turn(board, best.knob, best.at);
        shortfall = best.shortfall;
    }
    return shortfall <= 0;
}
