/* Walking on in a straight line, which is what most agents do in most ticks. */
#include "world/act/act.h"
#include "world/core/api.h"
#include "world/entity/entities.h"
#include "world/intent/intent.h"

/* Far from the origin, floats are so far apart that each step would round the same way, or to
 * nothing. There a step is rounded up in just the share of ticks that keeps the pace.
 * `length` is that of a whole tick's step. */
static float advance(float from, float step, float length, uint64_t tick) {
    float power_of_two = word_value(float_value(from).u & 0x7f800000).f;
    double spacing = power_of_two * 0x1p-23;
    if (spacing <= length * 0x1p-8) return from + step;
    double threshold = (uint32_t)(tick * 0x9e3779b9u) * 0x1p-32;
    return (float)(from + floor(step / spacing + threshold) * spacing);
}

/* Floats are then so close that `advance` only adds. */
static inline bool is_near_origin(Vec3 here, float length) {
    return fabsf(here.x) + fabsf(here.y) + fabsf(here.z) < length * 0x1p14f;
}

void deem_walk_on(World *world, Slot slot, Vec3 direction, float speed, double seconds) {
    const View *view = &world->state.view;
    const Variable *forward = &view->model->variables.items[VARIABLE_FORWARD];
    if (!deem_storage_set(&view->variables, forward, slot,
                          vec3_value(vec3_add(direction, (Vec3){0}))))
        deem_check_memory(world, false);
    outdate_loops_on_owner(view, forward, slot);
    const Vec3 here = position_of(view, slot);
    const Vec3 step = vec3_scale(direction, (float)(speed * seconds));
    const float length = (float)(speed * (world->tick_end - world->tick_start));
    const uint64_t tick = world->state.stats.ticks;
    const Vec3 there = is_near_origin(here, length) ? vec3_add(here, step)
                                                    : (Vec3){advance(here.x, step.x, length, tick),
                                                             advance(here.y, step.y, length, tick),
                                                             advance(here.z, step.z, length, tick)};
    const Slot walker = world->walker;
    world->walker = slot;
    if (vec3_is_finite(there)) deem_store_position(world, slot, vec3_add(there, (Vec3){0}));
    world->walker = walker;
}

/* In a level it walks to a corner, for as long as its target stays where the way leads. */
static ALWAYS_INLINE bool is_on_course(const World *world, Slot slot, const Cruise *cruise) {
    const View *view = &world->state.view;
    if (!(cruise->target | cruise->arguments[0])) return true;
    if (is_gone(view, cruise->target) || is_gone(view, cruise->arguments[0]) ||
        is_gone(view, cruise->arguments[1]))
        return false;
    return !cruise->target || !view->level ||
           same_value(vec3_value(position_of(view, cruise->target)),
                      vec3_value(world->state.ways[brain_of(view, slot)]->goal));
}

static ALWAYS_INLINE Vec3 destination_of(const View *view, const Cruise *cruise) {
    return cruise->target && !view->level ? position_of(view, cruise->target) : cruise->destination;
}

bool deem_cruise_direction(const World *world, Slot slot, const Cruise *cruise, Vec3 *direction) {
    const View *view = &world->state.view;
    if (!is_on_course(world, slot, cruise)) return false;
    const Vec3 offset = vec3_subtract(destination_of(view, cruise), position_of(view, slot));
    const float distance = vec3_length(offset);
    const double seconds = world->tick_end - world->tick_start;
    *direction = (Vec3){offset.x / distance, offset.y / distance, offset.z / distance};
    return distance > cruise->within && distance < INFINITY && seconds > 0 &&
           !is_due((double)(distance - cruise->within) / cruise->speed, seconds);
}

bool deem_cruise(World *world, Slot slot) {
    Cruise *cruise = &world->state.cruises[brain_of(&world->state.view, slot)];
    const double seconds = world->tick_end - world->tick_start;
    Vec3 direction;
    if (!cruise->speed) return false;
    if (deem_cruise_direction(world, slot, cruise, &direction)) {
        deem_walk_on(world, slot, direction, cruise->speed, seconds);
        return true;
    }
    return world->state.view.level && seconds > 0 && is_on_course(world, slot, cruise) &&
           deem_round_corner(world, slot, cruise);
}

bool deem_may_glide(const World *world) {
    const State *state = &world->state;
    const Variable *variables = state->model->variables.items;
    return !world->is_timing && world->tick_end - world->tick_start > 100 * TIME_TOLERANCE &&
           !state->model->populations.count && !state->bodies.count &&
           !variables[VARIABLE_POSITION].shared_loops.count &&
           !variables[VARIABLE_FORWARD].shared_loops.count;
}

/* It does just what deem_cruise would. Calling nothing, it keeps its tables in registers. */
uint32_t deem_glide(World *world, uint32_t first, uint32_t end) {
    const State *state = &world->state;
    const View *view = &state->view;
    const double tick_end = world->tick_end, seconds = tick_end - world->tick_start;
    const Slot *agents = state->agents.items;
    const uint32_t *brains = view->brains;
    const double *act_at = state->act_at;
    Vec3 *positions = view->variables.positions;
    WalkerPages pages = {NO_INDEX};
    for (uint32_t i = first; i < end; i++) {
        const Slot slot = agents[i];
        if (!is_due(act_at[brains[slot]], tick_end)) continue;
        const Cruise *cruise = &state->cruises[brains[slot]];
        if (!(cruise->speed > 0) || !is_on_course(world, slot, cruise)) return i;
        const Vec3 here = positions[slot],
                   offset = vec3_subtract(destination_of(view, cruise), here);
        const float distance = vec3_length(offset), length = (float)(cruise->speed * seconds);
        if (!(distance - cruise->within > 1.02f * length && distance < INFINITY &&
              is_near_origin(here, length)))
            return i;
        const Vec3 direction = {offset.x / distance, offset.y / distance, offset.z / distance};
        if (!storage_turn_childless(&view->variables, &pages, slot, vec3_add(direction, (Vec3){0})))
            return i;
        positions[slot] = vec3_add(vec3_add(here, vec3_scale(direction, length)), (Vec3){0});
    }
    return end;
}

/* False if there are too many. */
static bool keep_arguments(Cruise *cruise, const Option *option, const Value *arguments) {
    for (uint32_t i = 0; i < option->parameters.count; i++) {
        const Slot entity = option->parameters.items[i].type == DEEM_ENTITY ? arguments[i].u : 0;
        if (!entity || entity == cruise->arguments[0] || entity == cruise->arguments[1]) continue;
        if (cruise->arguments[1]) return false;
        cruise->arguments[cruise->arguments[0] != 0] = entity;
    }
    return true;
}

Cruise deem_cruise_after_turn(const Actor *actor) {
    const Track *track = actor->track;
    const Ability *abilities = actor->type->abilities.items;
    Cruise cruise = actor->world->cruise;
    const bool may =
        cruise.speed > 0 && track->action != NO_INDEX && abilities[track->action].may_cruise &&
        !deem_is_pending_ready(actor->type, track) && !is_between_steps(actor) &&
        keep_arguments(&cruise, running_action(actor), track->action_arguments) &&
        (!running_goal(actor) || (abilities[track->running].may_cruise &&
                                  keep_arguments(&cruise, running_goal(actor), track->arguments)));
    return may ? cruise : (Cruise){0};
}
