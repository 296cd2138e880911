/* Uses a world as a game would, and checks what must hold of any world. Definitions may ask for
 * more than a fuzzer can afford, so the allocator may refuse; then the rest is left out. */
#ifndef DEEM_TESTS_FUZZ_LIVING_H
#define DEEM_TESTS_FUZZ_LIVING_H

#include "fuzz/target.h"
#include "model/model.h"
#include "world/stage.h"

enum { BYTES_AFFORDED = 8 << 20 };

/* Null if it cannot be made. */
deem_world *frugal_world(Model *model);

/* Ticks, reads the events and answers requests. False if the world has outgrown its means. */
bool play(deem_world *world, uint32_t ticks);

/* Has the first few agents decide and plan, and saves and restores them. */
void question_agents(Arena *arena, deem_world *world);

/* A restored copy must go on as the world does, and a reload of its model must find no change. */
void check_copy(deem_world *world, Model *model);

#endif
