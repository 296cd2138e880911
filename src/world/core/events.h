/* Telling the game what has happened. */
#ifndef DEEM_WORLD_CORE_EVENTS_H
#define DEEM_WORLD_CORE_EVENTS_H

#include "world/core/world.h"

/* `details` needs no time, id or handles for the agent. Its arguments are copied. */
void deem_post_event(World *world, Slot agent, deem_event details);

/* An entity is put in its place only after its event, and after those of all that come with it. */
uint32_t deem_mark_events(World *world);
void deem_place_spawn_events(World *world, uint32_t mark, Slot spawner);

/* These name the action that the track runs inside. */
void deem_post_track_event(World *world, const Track *track, deem_event details);
void deem_post_step_event(World *world, const Track *track, deem_event details);
void deem_post_option_event(World *world, const Track *track, deem_event details,
                            const Option *option, const Value *arguments);
void deem_post_end_event(World *world, const Track *track, deem_event_kind kind,
                         const Option *option, const Value *arguments, Ending ending);

/* As an event's `detail` has it. It lasts as long as the next event. Null if there is no memory. */
const char *deem_spell_cause(World *world, Cause cause);

/* A shadow keeps its warnings among its events, so that they are logged in the order of the turns.
 */
void deem_post_warning(World *world, uint64_t key, const char *message);

/* Takes over one of a shadow's events, or logs it if it is a warning. */
void deem_adopt_event(World *world, const Event *event, bool is_late);

void deem_swap_event_logs(World *world);
void deem_free_event_log(World *world, EventLog *log);

/* Copies the texts too, as the world may sweep its own before the game has read them. */
const deem_value *deem_keep_values(Arena *arena, const deem_value *values, uint32_t count);

const deem_plan_step *deem_keep_plan(const View *view, Arena *arena, Slot agent, const Plan *plan);

#endif
