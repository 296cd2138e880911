/* Keeps entities and their bodies in one place. Whichever of the two has moved, the other follows.
 *
 * A 2D transform is the x axis, the y axis and the origin. A 3D one is three rows and the origin.
 */
#include <math.h>
#include <string.h>

#include "core.h"

/* By their bits, so that a NaN is no change. */
static bool differ(const void *a, const void *b, size_t float_count) {
    return memcmp(a, b, float_count * sizeof(float)) != 0;
}

Link *find_link(const Core *core, deem_entity entity, uint64_t id) {
    Link *link = entity && id - 1 < core->link_count ? &core->links[id - 1] : NULL;
    return link && link->entity == entity ? link : NULL;
}

Link *link_of(const Core *core, deem_entity entity) {
    uint64_t id = 0;
    /* A failed call would replace the world's last error. */
    if (deem_world_has(core->world, entity)) deem_world_get_id(core->world, entity, &id);
    return find_link(core, entity, id);
}

Variant of_entity(const Core *core, deem_entity entity) {
    const Link *link = link_of(core, entity);
    return link ? of_object(link->body) : NOTHING;
}

static GDExtensionObjectPtr placed_body(const Link *link) {
    return link->body && link->dimensions ? godot.object_get_instance_from_id(link->body) : NULL;
}

static size_t basis_size(const Link *link) {
    return link->dimensions * link->dimensions;
}

static void get_transform(const Link *link, GDExtensionObjectPtr body, float *transform) {
    godot.object_method_bind_ptrcall(godot.get_transform[link->dimensions - 2], body, NULL,
                                     transform);
}

static float front_sign(const Link *link) {
    return link->flags & LINK_FACES_PLUS_Z ? 1 : -1;
}

static float length_of(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

static void write_vector(Core *core, const Link *link, const char *variable, const float *given,
                         float *known) {
    deem_value value = {DEEM_VEC3, .vector = {given[0] + 0.0f, given[1] + 0.0f, given[2] + 0.0f}};
    if (!deem_world_set(core->world, link->entity, deem_name_of(variable), &value))
        memcpy(known, value.vector, sizeof value.vector);
}

static void write_forward(Core *core, Link *link) {
    const float *t = link->transform;
    const float sign = front_sign(link);
    float forward[3] = {t[0], t[1], 0};
    for (int i = 0; link->dimensions == 3 && i < 3; i++) forward[i] = sign * t[3 * i + 2];
    const float length = length_of(forward[0], forward[1], forward[2]);
    if (!(length > 0)) return;
    for (int i = 0; i < 3; i++) forward[i] /= length;
    write_vector(core, link, "forward", forward, link->pose.forward);
}

void read_body(Core *core, Link *link) {
    GDExtensionObjectPtr body = placed_body(link);
    if (!body) return;
    float now[12] = {0};
    get_transform(link, body, now);
    if (!differ(now, link->transform, COUNT_OF(now))) return;
    const size_t origin = basis_size(link);
    const bool has_turned = differ(now, link->transform, origin);
    const bool has_moved = differ(now + origin, link->transform + origin, link->dimensions);
    memcpy(link->transform, now, sizeof now);
    if (has_moved) write_vector(core, link, "position", now + origin, link->pose.position);
    if (has_turned && (link->flags & LINK_TURNS)) write_forward(core, link);
}

/* A script may move a body and ask about it at once. Inside a tick, the world stays as it is. */
void catch_up(Core *core, deem_entity entity) {
    Link *link = core->depth == 1 ? link_of(core, entity) : NULL;
    if (link) read_body(core, link);
}

void read_bodies(Core *core) {
    for (uint32_t i = 0; i < core->link_count; i++) read_body(core, &core->links[i]);
}

/* These two keep the scale. In 3D a body turns only about the vertical. */
static void turn_2d(float *t, const float *forward) {
    const float length = length_of(forward[0], forward[1], 0);
    if (!(length > 0)) return;
    const float c = forward[0] / length, s = forward[1] / length;
    const float x = length_of(t[0], t[1], 0);
    const float y = copysignf(length_of(t[2], t[3], 0), t[0] * t[3] - t[1] * t[2]);
    memcpy(t, (float[]){c * x, s * x, -s * y, c * y}, 4 * sizeof *t);
}

static void turn_3d(float *t, const float *forward, float sign) {
    const float length = length_of(forward[0], 0, forward[2]);
    if (!(length > 0)) return;
    const float s = sign * forward[0] / length, c = sign * forward[2] / length;
    const float x = copysignf(length_of(t[0], t[3], t[6]), t[0] * t[8] - t[2] * t[6]);
    const float y = length_of(t[1], t[4], t[7]), z = length_of(t[2], t[5], t[8]);
    memcpy(t, (float[]){c * x, 0, s * z, 0, y, 0, -s * x, 0, c * z}, 9 * sizeof *t);
}

/* A script may hear of the move, and free the body or add links. */
static void move_body(Core *core, uint32_t index, Pose pose, bool is_forced) {
    Link *link = &core->links[index];
    const bool has_moved = is_forced || differ(pose.position, link->pose.position, 3);
    const bool has_turned =
        (link->flags & LINK_TURNS) && (is_forced || differ(pose.forward, link->pose.forward, 3));
    GDExtensionObjectPtr body = has_moved || has_turned ? placed_body(link) : NULL;
    if (!body) return;
    link->pose = pose;
    float t[12];
    memcpy(t, link->transform, sizeof t);
    if (has_moved) memcpy(t + basis_size(link), pose.position, link->dimensions * sizeof *t);
    if (has_turned && link->dimensions == 2) turn_2d(t, pose.forward);
    if (has_turned && link->dimensions == 3) turn_3d(t, pose.forward, front_sign(link));
    godot.object_method_bind_ptrcall(godot.set_transform[link->dimensions - 2], body,
                                     (const void *[]){t}, NULL);
    /* Under a parent it rounds, which must not pass for a move of the game's. */
    link = &core->links[index];
    body = placed_body(link);
    if (body) get_transform(link, body, link->transform);
}

static void read_poses(const Core *core, const deem_entity *entities, uint32_t count, Pose *poses) {
    deem_column column = {sizeof column,   DEEM_VEC3,    deem_name_of("position"), entities, count,
                          poses->position, sizeof *poses};
    deem_world_read(core->world, &column);
    column.variable = deem_name_of("forward");
    column.data = poses->forward;
    deem_world_read(core->world, &column);
}

void move_bodies(Core *core) {
    const uint32_t link_count = core->link_count;
    uint32_t count = 0;
    for (const Link *link = core->links; link < core->links + link_count; link++) {
        if (!link->entity) continue;
        core->poses[count] = link->pose; /* which one that was despawned keeps */
        core->entities[count++] = link->entity;
    }
    if (count) read_poses(core, core->entities, count, core->poses);
    for (uint32_t i = 0, next = 0; i < link_count && next < count; i++) {
        if (core->links[i].entity == core->entities[next])
            move_body(core, i, core->poses[next++], false);
    }
}

static bool make_room(Core *core) {
    if (core->link_count < core->link_room) return true;
    const uint32_t room = core->link_room ? 2 * core->link_room : 64;
    Link *links = allocate(NULL, core->links, 0, room * sizeof *links);
    if (links) core->links = links;
    deem_entity *entities = allocate(NULL, core->entities, 0, room * sizeof *entities);
    if (entities) core->entities = entities;
    Pose *poses = allocate(NULL, core->poses, 0, room * sizeof *poses);
    if (poses) core->poses = poses;
    if (links && entities && poses) core->link_room = room;
    return core->link_room == room;
}

/* (entity, node): gives the link's id, or 0. */
static Variant add_link(Core *core, const Argument *args) {
    const deem_entity entity = (deem_entity)args[0].integer;
    const uint32_t id = core->first_free ? core->first_free : core->link_count + 1;
    if (!make_room(core) || deem_world_set_id(core->world, entity, id)) return of_int(0);
    if (core->first_free) {
        core->first_free = core->links[id - 1].next_free;
    } else {
        core->link_count++;
    }
    core->links[id - 1] = (Link){entity, (uint64_t)args[1].integer};
    return of_int(id);
}

/* (entity, id), as the entity may be gone. */
static Variant remove_link(Core *core, const Argument *args) {
    Link *link = find_link(core, (deem_entity)args[0].integer, (uint64_t)args[1].integer);
    if (!link) return NOTHING;
    *link = (Link){.next_free = core->first_free};
    core->first_free = (uint32_t)args[1].integer;
    return NOTHING;
}

static bool is_class(const Variant *object, const char *name) {
    if (kind_of(object) != KIND(OBJECT)) return false;
    Variant text = of_text(name);
    Variant answer = call_builtin(object, &godot.names.is_class, &text);
    drop(text);
    return int_of(&answer);
}

/* (entity, id, body or null, flags, whether the body goes to the entity) */
static Variant set_body(Core *core, const Argument *args) {
    Link *link = find_link(core, (deem_entity)args[0].integer, (uint64_t)args[1].integer);
    if (!link) return NOTHING;
    const Variant *body = args[2].variant;
    const bool is_new = link->body != (uint64_t)args[2].integer;
    link->body = (uint64_t)args[2].integer;
    link->flags = (uint32_t)args[3].integer;
    link->dimensions = is_class(body, "Node3D") ? 3 : is_class(body, "Node2D") ? 2 : 0;
    if (!is_new || !placed_body(link)) return NOTHING;
    read_poses(core, &link->entity, 1, &link->pose);
    memset(link->transform, 0, sizeof link->transform);
    if (args[4].integer) {
        get_transform(link, placed_body(link), link->transform);
        move_body(core, (uint32_t)(link - core->links), link->pose, true);
    } else {
        /* No real transform is this one, so all of the body's is taken as new. */
        memset(link->transform, 0xff, sizeof link->transform);
        read_body(core, link);
    }
    return NOTHING;
}

const Function body_functions[] = {
    {"add_link", "i:io", add_link},
    {"remove_link", "-:ii", remove_link},
    {"set_body", "-:iioib", set_body},
    {NULL},
};
