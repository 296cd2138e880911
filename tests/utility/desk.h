/* One agent of the type `doer`, whose decisions are read through the public API. */
#ifndef DEEM_TESTS_DESK_H
#define DEEM_TESTS_DESK_H

#include <deem/deem.h>

typedef struct Desk {
    deem_world *world;
    deem_entity agent;
} Desk;

/* Takes over the model. Destroy the world when done. */
Desk desk_open(deem_model *model);

/* Replaces the agent with a new one, which has its own random numbers. */
void desk_respawn(Desk *desk);

void desk_set(const Desk *desk, const char *variable, float number);
float desk_score(const Desk *desk, uint32_t option);
int32_t desk_pick(const Desk *desk);

#endif
