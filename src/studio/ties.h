/* What a live agent has to do with others, and what it has learned. Each text is JSON. */
#ifndef DEEM_STUDIO_TIES_H
#define DEEM_STUDIO_TIES_H

#include "host/stage.h"

typedef struct WiredTies {
    const char *order, *requests, *lessons;
} WiredTies;

/* Of the stage's agent. */
WiredTies deem_wire_ties(const Stage *stage);

#endif
