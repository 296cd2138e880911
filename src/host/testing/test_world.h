/* Sets a world up as a designer's test asks, for an inspector to look at. */
#ifndef DEEM_HOST_TESTING_TEST_WORLD_H
#define DEEM_HOST_TESTING_TEST_WORLD_H

#include "host/text/inspector.h"

/* The time step of tests, and of tools unless they are told another. */
#define DEFAULT_TICK_SECONDS 0.02

/* A test that sets up nothing, for a tool to fill in. */
static inline Test blank_test(void) {
    return (Test){.label = {.text = "", .doc = ""},
                  .scenario = NO_INDEX,
                  .agent_name = NO_INDEX,
                  .agent_type = NO_INDEX};
}

/* Its own, or else its scenario's. */
uint64_t deem_test_seed(const Model *model, const Test *test);

/* The seed in `desc` is replaced by the test's or its scenario's. Close the inspector even if this
 * fails. */
bool deem_test_world_open(Inspector *inspector, const Test *test, deem_world_desc desc);
/* The part of opening that applies what a test says of its agent's past and surroundings. */
bool deem_test_world_give_past(Inspector *inspector, const Test *test);

void deem_test_world_close(Inspector *inspector);

/* Deals out some seconds as ticks. Only the last can be shorter than `dt`. */
typedef struct Ticker {
    double seconds, dt;
    uint64_t count; /* so far */
} Ticker;

/* The length of the next tick, or 0 at the end. */
double deem_ticker_next(Ticker *ticker);

/* Lets the inspector's world run. False with its error set. */
bool deem_test_world_play(Inspector *inspector, double seconds);

#endif
