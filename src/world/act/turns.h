/* The turns of one tick, sorted into those that can be taken on any thread and those that must
 * wait. */
#ifndef DEEM_WORLD_ACT_TURNS_H
#define DEEM_WORLD_ACT_TURNS_H

#include "world/act/act.h"

enum { MOST_TURN_ARGUMENTS = 4 };

typedef struct Turn {
    Footprint footprint;
    Slot agent;
    Slot arguments[MOST_TURN_ARGUMENTS];
    uint32_t argument_count;
    bool is_due;    /* if not, an earlier turn may yet make it so */
    bool is_shared; /* it touches nothing that another does */
    uint8_t worker; /* that has taken it, and where its events are in the log of that: */
    uint32_t firsts[2], ends[2];
    Vec3 position; /* where a shared one has led, while earlier turns must not see that */
} Turn;

typedef ARRAY(Turn) Turns;

/* Fills in the footprint and the arguments. */
void deem_survey_turn(const World *world, Turn *turn);

/* Sets `is_shared`, and returns how many have it. */
uint32_t deem_sort_turns(const World *world, Turns turns, Arena *scratch);

#endif
