/* The world's questions of sight and ways, which an agent's script answers from Godot's servers.
 * What needs no server is answered here. */
#include <math.h>
#include <string.h>

#include "core.h"

/* The instance id of the agent's node, if it has a body and this flag. */
static uint64_t node_with(const Link *link, uint32_t flag) {
    return link && link->body && (link->flags & flag) ? link->node : 0;
}

static float distance_between(const float *a, const float *b) {
    const float x = b[0] - a[0], y = b[1] - a[1], z = b[2] - a[2];
    return sqrtf(x * x + y * y + z * z);
}

static deem_progress walk_straight(deem_move *move) {
    const float *to = move->destination;
    const float distance = distance_between(move->position, to);
    if (distance <= move->within) return DEEM_SUCCEEDED;
    if (!(distance < INFINITY)) return DEEM_FAILED;
    const float stride = (float)(move->speed * move->dt);
    if (!(stride > 0)) return DEEM_RUNNING;
    for (int i = 0; i < 3; i++) move->forward[i] = (to[i] - move->position[i]) / distance;
    if (stride < distance - move->within) {
        for (int i = 0; i < 3; i++) move->position[i] += move->forward[i] * stride;
        return DEEM_RUNNING;
    }
    /* Stop where `distance(self, place) <= within` is true, however the floats round. */
    for (int shift = 20; distance_between(move->position, to) > move->within; shift -= 2) {
        const float gap = move->within * (1 - ldexpf(1, -shift));
        for (int i = 0; i < 3; i++) move->position[i] = to[i] - move->forward[i] * gap;
    }
    return DEEM_SUCCEEDED;
}

/* The script gives the direction that it goes in, or how the move has ended. */
static deem_progress steer(Core *core, uint64_t node, deem_move *move) {
    Variant answer = CALL_SCRIPT(node, _deem_step, of_vector(move->destination),
                                 of_float(move->within), of_float(move->speed), of_float(move->dt),
                                 of_bool(move->is_new), of_entity(core, move->target));
    Link *link = find_link(core, move->agent, move->agent_id);
    if (link) read_body(core, link);
    float heading[3];
    if (!vector_of(&answer, heading)) return int_of(&answer) ? DEEM_SUCCEEDED : DEEM_FAILED;
    if (heading[0] || heading[1] || heading[2]) memcpy(move->forward, heading, sizeof heading);
    return DEEM_RUNNING;
}

static deem_progress take_move(void *user, deem_move *move) {
    const Link *link = find_link(user, move->agent, move->agent_id);
    if (!link || !link->body) return DEEM_RUNNING;
    return link->flags & LINK_IS_STEERED ? steer(user, link->node, move) : walk_straight(move);
}

static void cancel(void *user, deem_entity agent) {
    uint64_t node = node_with(link_of(user, agent), LINK_IS_STEERED);
    drop(call_script(node, &godot.names._deem_halt, NULL, 0));
}

static uint32_t is_visible(void *user, const deem_span *span) {
    uint64_t node = node_with(find_link(user, span->agent, span->agent_id), LINK_CASTS_RAYS);
    if (!node) return 1;
    Variant answer = CALL_SCRIPT(node, _deem_sees, of_vector(span->from), of_vector(span->to),
                                 of_entity(user, span->target));
    return (uint32_t)int_of(&answer);
}

static float path_length(void *user, const deem_span *span) {
    uint64_t node = node_with(find_link(user, span->agent, span->agent_id), LINK_NAVIGATES);
    if (!node) return distance_between(span->from, span->to);
    Variant answer = CALL_SCRIPT(node, _deem_path_length, of_vector(span->from),
                                 of_vector(span->to), of_entity(user, span->target));
    return kind_of(&answer) == KIND(FLOAT) ? (float)float_of(&answer) : INFINITY;
}

/* The script gives the nearest point of the mesh, or null if it must be near and is not. */
static bool put_on_ground(const Core *core, deem_entity agent, float *point, bool must_be_near) {
    uint64_t node = node_with(link_of(core, agent), LINK_NAVIGATES);
    if (!node) return true;
    Variant answer = CALL_SCRIPT(node, _deem_ground, of_vector(point), of_bool(must_be_near));
    return vector_of(&answer, point);
}

static void place(void *user, deem_entity agent, float point[3]) {
    put_on_ground(user, agent, point, false);
}

static uint32_t can_stand(void *user, deem_entity agent, float point[3]) {
    return put_on_ground(user, agent, point, true);
}

deem_navigation navigation_for(Core *core) {
    return (deem_navigation){sizeof(deem_navigation),
                             take_move,
                             cancel,
                             place,
                             core,
                             is_visible,
                             path_length,
                             can_stand};
}
