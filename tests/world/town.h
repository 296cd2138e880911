/* The game that goes with town.yaml. It keeps nothing of its own, so a snapshot holds it all. */
#ifndef DEEM_TESTS_TOWN_H
#define DEEM_TESTS_TOWN_H

#include "world/stage.h"

enum { TOWN_ROOM = 8192 };

/* The handlers that have started and not stopped, in all worlds together. */
extern int town_handlers_running;

/* `desc` may be null. */
deem_registry *town_registry(const deem_registry_desc *desc);

/* `name` is "town", or "guild", whose agents need no game. */
void project_text(const char *name, char text[TOWN_ROOM]);
deem_model *town_model(const deem_registry_desc *desc);
deem_world *town(const char *scenario, deem_world_desc desc);

deem_world *guild(const char *scenario, deem_world_desc desc);

/* Ticks, and answers some of the requests. */
deem_status town_tick(deem_world *world);
void run_town(deem_world *world, uint32_t ticks);

#endif
