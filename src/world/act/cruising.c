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

void deem_walk_on(World *world, Slot slot, Vec3 direction, float speed, double seconds) {
    const View *view = &world->state.view;
    const Variable *forward = &view->model->variables.items[VARIABLE_FORWARD];
    if (vec3_is_finite(direction) && !deem_storage_set(&view->variables, forward, slot,
                                                       vec3_value(vec3_add(direction, (Vec3){0}))))
        deem_check_memory(world, false);
    outdate_loops_on_owner(view, forward, slot);
    const Vec3 here = position_of(view, slot);
    const Vec3 step = vec3_scale(direction, (float)(speed * seconds));
    const float length = (float)(speed * (world->tick_end - world->tick_start));
    const uint64_t tick = world->state.stats.ticks;
    const Vec3 there = {advance(here.x, step.x, length, tick),
                        advance(here.y, step.y, length, tick),
                        advance(here.z, step.z, length, tick)};
    const Slot walker = world->walker;
    world->walker = slot;
    if (vec3_is_finite(there)) deem_store_position(world, slot, vec3_add(there, (Vec3){0}));
    world->walker = walker;
}

bool deem_cruise_direction(const World *world, Slot slot, const Cruise *cruise, Vec3 *direction) {
    const View *view = &world->state.view;
    if (is_gone(view, cruise->target) || is_gone(view, cruise->arguments[0]) ||
        is_gone(view, cruise->arguments[1]))
        return false;
    Vec3 destination = cruise->target ? position_of(view, cruise->target) : cruise->destination;
    /* In a level it walks to a corner, for as long as its target stays where the way leads. */
    if (cruise->target && view->level) {
        if (!same_value(vec3_value(destination),
                        vec3_value(world->state.ways[brain_of(view, slot)]->goal)))
            return false;
        destination = cruise->destination;
    }
    const Vec3 offset = vec3_subtract(destination, position_of(view, slot));
    const float distance = vec3_length(offset);
    const double seconds = world->tick_end - world->tick_start;
    *direction = (Vec3){offset.x / distance, offset.y / distance, offset.z / distance};
    return distance > cruise->within && distance < INFINITY && seconds > 0 &&
           !is_due((double)(distance - cruise->within) / cruise->speed, seconds);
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
