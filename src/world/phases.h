/* The parts of a tick that go over the whole world, and what ends its work. */
#ifndef DEEM_WORLD_PHASES_H
#define DEEM_WORLD_PHASES_H

#include "world/state.h"

/* tick.c: updates maps, has sensors look, and shares what they find. */
void deem_perceive(World *world, bool ignores_timers);

/* sensing.c */
void deem_sense_all(World *world, bool ignores_timers);

/* mapping.c */
void deem_update_maps(World *world, bool ignores_timers);

/* drift.c */
void deem_drift(World *world, double dt);

/* scenarios.c */
void deem_play_scenarios(World *world);

/* thinking.c */
void deem_think_all(World *world);
void deem_think_again(World *world);
void deem_log_mishaps(World *world);

/* The share of a period after which an agent's timer first repeats. */
double deem_stagger(uint32_t ordinal);

/* search.c */
void deem_orphan_searches(World *world);

/* world.c */
void deem_stop_all_steps(World *world, deem_reason reason);

#endif
