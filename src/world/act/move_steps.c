/* The steps that move and turn an agent, and the navigation that walks straight. */
#include <stdio.h>

#include "model/operations.h"
#include "world/act/act.h"
#include "world/act/steps.h"
#include "world/entity/entities.h"
#include "world/level/level.h"

#define NO_PLACE "is given no place"

static Vec3 from_floats(const float *floats) {
    return (Vec3){floats[0], floats[1], floats[2]};
}

static void store_vec3(Run *run, uint32_t variable, Vec3 value) {
    if (!vec3_is_finite(value)) return;
    deem_store(run->world, variable, run->slot, vec3_value(vec3_add(value, (Vec3){0})));
}

static Phase walk_straight(Run *run, Vec3 destination, float within, float speed) {
    Vec3 here = position_of(run->scope.view, run->slot);
    Vec3 offset = vec3_subtract(destination, here);
    float distance = vec3_length(offset);
    if (distance <= within) return PHASE_SUCCEEDED;
    if (!(distance < INFINITY)) return PHASE_FAILED;
    double time_left = run->deadline - run->now;
    if (speed <= 0 || time_left <= 0) return PHASE_RUNNING;
    Vec3 direction = {offset.x / distance, offset.y / distance, offset.z / distance};
    double needed = (double)(distance - within) / speed;
    if (!is_due(needed, time_left)) {
        deem_walk_on(run->world, run->slot, direction, speed, time_left);
        return PHASE_RUNNING;
    }
    store_vec3(run, VARIABLE_FORWARD, direction);
    /* Stop where `distance(self, place) <= within` is true, however the floats round. */
    Vec3 there = vec3_subtract(destination, vec3_scale(direction, within));
    for (float margin = 0x1p-20f; vec3_length(vec3_subtract(destination, there)) > within;
         margin *= 4) {
        there = vec3_subtract(destination, vec3_scale(direction, within * (1 - margin)));
    }
    store_vec3(run, VARIABLE_POSITION, there);
    run_until(run, run->now + needed);
    return PHASE_SUCCEEDED;
}

/* The last stretch that `within` leaves out may begin before the next corner. */
static float within_corner(const Way *way, float within) {
    return MAX(within - way->rest, 0);
}

static bool is_last_stretch(const Way *way, float within) {
    return way->next + 1 == way->corners.count || within >= way->rest;
}

static Phase follow_corners(Run *run, Way *way, float within, float speed) {
    World *world = run->world;
    const View *view = run->scope.view;
    world->walker = run->slot;
    way->within = within;
    Phase phase;
    while ((phase = walk_straight(run, way->corners.items[way->next], within_corner(way, within),
                                  speed)) == PHASE_SUCCEEDED &&
           !is_last_stretch(way, within))
        deem_pass_corner(way);
    Vec3 here = position_of(view, run->slot);
    if (view->level->desc.has_mesh && deem_put_on_ground(view, run->slot, &here))
        deem_store_position(world, run->slot, here);
    world->walker = 0;
    if (phase == PHASE_FAILED) (void)snprintf(world->cause, sizeof world->cause, "found no way");
    if (phase == PHASE_RUNNING && !view->level->desc.has_mesh)
        world->cruise = (Cruise){way->corners.items[way->next], within_corner(way, within), speed};
    return phase;
}

bool deem_round_corner(World *world, Slot slot, Cruise *cruise) {
    View *view = &world->state.view;
    Way *way = world->state.ways[brain_of(view, slot)];
    const double seconds = world->tick_end - world->tick_start + TIME_TOLERANCE;
    if (!(way->rest > 1.01 * way->within + 2 * seconds * cruise->speed)) return false;
    Run run = {world, slot, .scope = {view}, .now = world->tick_start, .deadline = world->tick_end};
    follow_corners(&run, way, way->within, cruise->speed);
    cruise->destination = way->corners.items[way->next];
    cruise->within = within_corner(way, way->within);
    view->time = world->tick_start;
    return true;
}

static bool has_arrived(const Run *run, const Way *way, float within) {
    const Vec3 here = position_of(run->scope.view, run->slot);
    return way->corners.count &&
           distance_between(here, way->corners.items[way->next]) + way->rest <= within;
}

/* Among others nobody gets to an exact point, nor into another's place. */
static Phase steer_along(Run *run, Way *way, Slot target, float within, float speed) {
    enum { LONGEST_WAIT = 10 /* seconds */ };
    const View *view = run->scope.view;
    const float radius = view->level->desc.agent_radius;
    within = MAX(within, target && deem_is_body(view, target) ? 2.25f * radius : radius / 4);
    if (has_arrived(run, way, within)) return PHASE_SUCCEEDED;
    if (speed <= 0 || run->deadline <= run->now) return PHASE_RUNNING;
    const Vec3 before = position_of(view, run->slot);
    deem_steer(run->world, run->slot, way, speed, run->deadline - run->now);
    const Vec3 step = vec3_subtract(position_of(view, run->slot), before);
    if (vec3_length(step) > 0) store_vec3(run, VARIABLE_FORWARD, vec3_normalize(step));
    const bool is_there = has_arrived(run, way, within);
    if (!is_there && way->steering.waited < LONGEST_WAIT) return PHASE_RUNNING;
    run_until(run, run->deadline);
    (void)snprintf(run->world->cause, sizeof run->world->cause, "is blocked by other agents");
    return is_there ? PHASE_SUCCEEDED : PHASE_FAILED;
}

static Phase walk_in_level(Run *run, StepState *state, Slot target, Vec3 destination) {
    World *world = run->world;
    const View *view = run->scope.view;
    Way *way = deem_way_of(world, run->slot);
    if (!way) return PHASE_RUNNING;
    if (state->phase == PHASE_WAITING)
        *way = (Way){.corners = {way->corners.items, 0, way->corners.room}};
    const bool avoids = view->level->has_avoidance && deem_is_body(view, run->slot);
    if (avoids) way->walked_in = (uint32_t)world->state.stats.ticks + 1;
    const WayStatus status = deem_find_way(world, run->slot, way, destination);
    if (status == WAY_IS_PUT_OFF) return PHASE_RUNNING;
    const Phase phase = status == WAY_IS_BLOCKED ? PHASE_FAILED
                        : avoids
                            ? steer_along(run, way, target, state->move.within, state->move.speed)
                            : follow_corners(run, way, state->move.within, state->move.speed);
    if (phase != PHASE_RUNNING) way->corners.count = 0;
    world->cruise.target = target;
    if (way->is_stale || !same_value(vec3_value(way->goal), vec3_value(destination)))
        world->cruise.speed = 0;
    return phase;
}

static Phase navigate(Run *run, StepState *state, Slot target, Vec3 destination) {
    World *world = run->world;
    const View *view = run->scope.view;
    Vec3 position = position_of(view, run->slot);
    Vec3 forward = forward_of(view, run->slot);
    bool is_beginning = state->phase == PHASE_WAITING;
    deem_move move = {handle_of(view, run->slot),
                      view->ids[run->slot],
                      handle_of(view, target),
                      {destination.x, destination.y, destination.z},
                      state->move.within,
                      state->move.speed,
                      is_beginning || state->is_restored,
                      run->deadline - run->now,
                      {position.x, position.y, position.z},
                      {forward.x, forward.y, forward.z}};
    state->is_restored = false;
    world->is_in_handler = true;
    Phase phase = phase_of(world->space.game.move(world->space.game.user, &move));
    world->is_in_handler = false;
    /* What the game left alone here, it may have written as a variable. */
    if (!same_value(vec3_value(forward), vec3_value(from_floats(move.forward)))) {
        store_vec3(run, VARIABLE_FORWARD, from_floats(move.forward));
    }
    bool has_moved = !same_value(vec3_value(position), vec3_value(from_floats(move.position)));
    if (has_moved) store_vec3(run, VARIABLE_POSITION, from_floats(move.position));
    if (phase != PHASE_RUNNING && (has_moved || !is_beginning)) run_until(run, run->deadline);
    return phase;
}

static bool is_entity(const Run *run, Expr expr) {
    return model_node(run->scope.view->model, expr)->type == DEEM_ENTITY;
}

/* Null unless it is an argument in the fog, which its sensor only remembers. */
static const Percept *remembered(const Run *run, Slot entity) {
    for (uint64_t left = run->action->fogged; left; left &= left - 1) {
        const uint32_t i = lowest_bit(left);
        if (run->track->action_arguments[i].u != entity) continue;
        const Percept *percept = view_percept(run->scope.view, run->slot,
                                              run->action->parameters.items[i].sensor, entity);
        if (percept && percept->lost_at < INFINITY) return percept;
    }
    return NULL;
}

/* False for `none`. */
static bool locate(Run *run, Expr place, Value value, Vec3 *point) {
    const View *view = run->scope.view;
    if (is_entity(run, place) && !living(view, value.u)) return false;
    const Percept *percept = is_entity(run, place) ? remembered(run, value.u) : NULL;
    *point = percept                 ? percept->position
             : is_entity(run, place) ? position_of(view, value.u)
                                     : value.v;
    return vec3_is_finite(*point);
}

static bool choose_wander_point(Run *run, const Step *step, StepState *state) {
    World *world = run->world;
    const bool is_z_up = world->state.model->is_z_up;
    Vec3 centre = position_of(run->scope.view, run->slot);
    const float height = height_of(centre, is_z_up);
    if (step->subject &&
        !locate(run, step->subject, deem_evaluate(&run->scope, step->subject), &centre)) {
        return false;
    }
    float radius = deem_evaluate_float(&run->scope, step->amount);
    const bool is_in_level = run->scope.view->level && !world->space.game.place;
    Vec3 point = is_in_level
                     ? deem_reachable_point(world, run->slot, centre, radius, run->scope.random)
                     : deem_point_around(centre, radius, run->scope.random, is_z_up);
    if (!is_in_level) point = point_at(point.x, ground_depth(point, is_z_up), height, is_z_up);
    float floats[3] = {point.x, point.y, point.z};
    if (world->space.game.place) {
        world->space.game.place(world->space.game.user, handle_of(run->scope.view, run->slot),
                                floats);
    }
    state->goal = vec3_value(from_floats(floats));
    return vec3_is_finite(state->goal.v);
}

/* What is drawn at random is drawn once. The rest follows the agent's state. */
static void update_amount(Run *run, const StepState *state, Expr expr, float fallback,
                          float *amount) {
    if (!expr) {
        *amount = fallback;
    } else if (state->phase == PHASE_WAITING ||
               !(model_node(run->scope.view->model, expr)->traits & TRAIT_RANDOM)) {
        *amount = deem_evaluate_float(&run->scope, expr);
    }
}

/* The highest number of a move on another track. */
static uint32_t latest_other_move(const Run *run, bool *has_moved) {
    uint32_t latest = 0;
    EACH_TRACK (const Track, other, run->agent) {
        if (other == run->track || !other->nesting->move_number) continue;
        latest = MAX(latest, other->nesting->move_number);
        *has_moved |= other->nesting->moved_in == run->world->state.stats.ticks + 1;
    }
    return latest;
}

/* Of two actions that move the agent, the one whose step began later does. */
static bool has_right_of_way(Run *run) {
    Nesting *nesting = run->track->nesting;
    bool has_moved = false;
    const uint32_t latest = latest_other_move(run, &has_moved);
    if (!nesting->move_number) nesting->move_number = latest + 1;
    if (latest > nesting->move_number || has_moved) return false;
    nesting->moved_in = run->world->state.stats.ticks + 1;
    return true;
}

static Phase take_move(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    StepState *state = &run->track->steps[index];
    bool wanders = step->kind == STEP_WANDER;
    const char *key = wanders ? "wander" : "move_to";
    if (state->phase == PHASE_WAITING) {
        if (wanders && !choose_wander_point(run, step, state)) return fail(run, key, NO_PLACE);
    }
    if (!wanders && (state->phase == PHASE_WAITING || step->follows))
        state->goal = deem_evaluate(&run->scope, step->subject);
    if (is_entity(run, step->subject)) note_reference(run->scope.view, run->slot, state->goal.u);
    const AgentType *type = type_of(run->scope.view, run->slot);
    update_amount(run, state, step->speed,
                  (float)setting_for(run->scope.view, run->slot, type->varied.speed, type->speed),
                  &state->move.speed);
    update_amount(run, state, wanders ? NO_EXPR : step->amount, wanders ? 0 : DEFAULT_WITHIN,
                  &state->move.within);
    Vec3 destination = state->goal.v;
    bool has_place = wanders || locate(run, step->subject, state->goal, &destination);
    if (!has_place || isnan(state->move.within) || isnan(state->move.speed)) {
        if (state->phase == PHASE_RUNNING) deem_stop_move(run, index, DEEM_REASON_FAILED);
        return fail(run, key, has_place ? "is given no number" : NO_PLACE);
    }
    state->move.within = MAX(state->move.within, 0);
    if (has_nesting(run->track) && !has_right_of_way(run)) {
        state->is_restored = true;
        return go_on_at(run, -INFINITY);
    }
    Slot target = !wanders && is_entity(run, step->subject) && !remembered(run, state->goal.u)
                      ? state->goal.u
                      : 0;
    World *world = run->world;
    const bool is_in_level = run->scope.view->level && !world->space.game.move;
    Phase phase = world->space.game.move ? navigate(run, state, target, destination)
                  : is_in_level
                      ? walk_in_level(run, state, target, destination)
                      : walk_straight(run, destination, state->move.within, state->move.speed);
    if (phase == PHASE_FAILED) return fail(run, key, is_in_level ? world->cause : "found no way");
    if (phase == PHASE_RUNNING && !is_in_level && !world->space.game.move)
        world->cruise = (Cruise){destination, state->move.within, state->move.speed, target};
    return phase == PHASE_RUNNING ? go_on_at(run, -INFINITY) : phase;
}

Phase deem_run_move(Run *run, uint32_t index) {
    Phase phase = take_move(run, index);
    if (phase != PHASE_RUNNING && has_nesting(run->track)) run->track->nesting->move_number = 0;
    return phase;
}

void deem_stop_move(Run *run, uint32_t index, deem_reason reason) {
    (void)index;
    (void)reason;
    World *world = run->world;
    const bool was_waiting =
        latest_other_move(run, &(bool){false}) > run->track->nesting->move_number;
    if (has_nesting(run->track)) run->track->nesting->move_number = 0;
    Way *way = world->state.ways[brain_of(run->scope.view, run->slot)];
    if (way && !was_waiting) way->corners.count = 0;
    if (!world->space.game.cancel || was_waiting) return;
    world->is_in_handler = true;
    world->space.game.cancel(world->space.game.user, handle_of(run->scope.view, run->slot));
    world->is_in_handler = false;
}

Phase deem_run_face(Run *run, uint32_t index) {
    const Step *step = step_at(run, index);
    Vec3 point;
    if (!locate(run, step->subject, deem_evaluate(&run->scope, step->subject), &point)) {
        return fail(run, "face", NO_PLACE);
    }
    Vec3 offset = vec3_subtract(point, position_of(run->scope.view, run->slot));
    if (vec3_length(offset) > 0) store_vec3(run, VARIABLE_FORWARD, vec3_normalize(offset));
    return PHASE_SUCCEEDED;
}
