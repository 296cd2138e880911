/* Making entities as definitions and the game describe them. */
#include "model/operations.h"
#include "state/space.h"
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/entity/entities.h"

Vec3 deem_point_around(Vec3 centre, float radius, Random *random, bool is_z_up) {
    float distance = radius * sqrtf(random_unit(random));
    float turns = random_unit(random);
    centre.x += distance * deem_sine_of_turns(turns);
    *(is_z_up ? &centre.y : &centre.z) += distance * deem_sine_of_turns(turns + 0.25f);
    return centre;
}

/* What is put up in the air is meant to be there. */
static bool find_middle(LevelCall *call, Vec3 centre, float radius, Point3 *middle) {
    return call->table->blame_point(&call->query, point3_of(centre)) != BLOCKER_ABOVE &&
           call->table->nearest(&call->query, point3_of(centre), radius, middle);
}

/* In a level it is one that can be stood on, if there is any. */
static Vec3 spread_point(const View *view, Vec3 centre, float radius, Random *random) {
    enum { DRAWS = 64 };
    const bool is_z_up = view->model->is_z_up;
    Vec3 point = deem_point_around(centre, radius, random, is_z_up);
    LevelCall call;
    if (!view->level || !vec3_is_finite(point) || !deem_begin_level_call(view, view->doors, &call))
        return point;
    Point3 middle;
    if (find_middle(&call, centre, radius, &middle)) {
        Point3 found = middle;
        for (int i = 0; i < DRAWS; i++) {
            point = point_at(point.x, ground_depth(point, is_z_up),
                             height_of(vec3_of(middle), is_z_up), is_z_up);
            if (call.table->ground_aside(&call.query, middle, point3_of(point),
                                         distance_between(vec3_of(middle), point), &found))
                break;
            point = deem_point_around(centre, radius, random, is_z_up);
        }
        point = vec3_of(found);
    }
    deem_end_level_call(view, &call);
    return point;
}

void deem_apply_state(World *world, Scope scope, Effects effects, Slot subject) {
    EACH (const Effect, effect, effects) {
        if (deem_apply_effects(world, scope, (Effects){effect, 1}, subject)) {
            deem_warn_of_refusal(world, effect, subject);
        }
    }
}

static void place(World *world, Slot slot, Vec3 position) {
    /* Adding 0 turns -0 into 0, as every write does. */
    deem_store_position(world, slot, vec3_add(position, (Vec3){0}));
}

static void apply_type_state(World *world, Slot slot, bool with_profile) {
    const View *view = &world->state.view;
    /* A default may name an entity that was made after this one. */
    EACH (const uint32_t, index, view->model->entity_variables) {
        const Variable *variable = &view->model->variables.items[*index];
        if (!variable->initial_entity || variable->is_shared) continue;
        const VariableStorage *storage = &view->variables;
        if (!storage_get(storage, variable, slot).u)
            deem_storage_set(storage, variable, slot, storage_get(storage, variable, 0));
        outdate_loops_on(view, variable);
    }
    if (agent_of(world, slot)) {
        if (with_profile) deem_offer_profile(world, slot, type_of(view, slot)->profile);
        deem_apply_state(world, set_up_scope(world, slot), type_of(view, slot)->state, slot);
    }
}

void deem_apply_type_state(World *world, Slot slot) {
    apply_type_state(world, slot, true);
}

static void dress(World *world, const Spawn *spawn, Slot slot, const Scope *actor) {
    Scope scope = actor ? *actor : set_up_scope(world, slot);
    Vec3 position = position_of(&world->state.view, actor ? actor->self : 0);
    if (spawn->position) position = deem_evaluate(&scope, spawn->position).v;
    if (spawn->spread) {
        float spread = deem_evaluate_float(&scope, spawn->spread);
        position = spread_point(&world->state.view, position, spread, scope.random);
    }
    if (vec3_is_finite(position)) {
        place(world, slot, position);
    } else {
        deem_warn(world, spawn->place, slot, "the position is not finite, so it is the origin");
    }
    deem_offer_profile(world, slot, spawn->profile);
    apply_type_state(world, slot, !spawn->says_profile);
    deem_apply_state(world, scope, spawn->state, slot);
    if (spawn->into.variable == NO_INDEX) return;

    const Variable *into = &world->state.model->variables.items[spawn->into.variable];
    Slot owner = spawn->into.owner ? deem_evaluate(&scope, spawn->into.owner).u : scope.self;
    if ((owner || into->is_shared) &&
        (spawn->into.variable != VARIABLE_PARENT || !deem_is_ancestor(scope.view, owner, slot))) {
        deem_store(world, spawn->into.variable, owner, word_value(slot));
    }
}

typedef struct Made {
    const Spawn *spawn;
    Slot slot;
} Made;

typedef ARRAY(Made) MadeList;

/* A step's few spawns must not trouble the game's allocator, and a scenario's many must not stay.
 */
static const Allocator *allocator_for(const World *world, uint32_t count) {
    return count < MASS_SPAWN ? &world->state.small : &world->allocator;
}

static bool reserve_made(World *world, MadeList *made, uint32_t count) {
    if (made->items && count <= made->room) return true;
    uint32_t room = MAX(count, 2 * made->room + 1);
    MadeList larger = {deem_allocate(allocator_for(world, room), room * sizeof(Made)), made->count,
                       room};
    if (!larger.items) return false;
    if (made->items) memcpy(larger.items, made->items, made->count * sizeof(Made));
    ARRAY_FREE(allocator_for(world, made->room), *made);
    *made = larger;
    return true;
}

static deem_status make(World *world, const Spawn *spawn, const Scope *actor, MadeList *made) {
    const Model *model = world->state.model;
    Scope scope = actor ? *actor : set_up_scope(world, 0);
    int32_t count = spawn->count ? deem_evaluate(&scope, spawn->count).i : 1;
    if (count >= MAX_ENTITIES - (int32_t)world->state.stats.entities) {
        return deem_refuse(world, DEEM_ERROR_REFUSED,
                           "%ld more entities would be too many: a world holds fewer than %d",
                           (long)count, MAX_ENTITIES);
    }
    EntityDesc newcomer = {spawn->agent, .model_tags = spawn->tags};
    if (spawn->name != NO_INDEX) newcomer.name = model->entity_names.items[spawn->name].text;
    uint32_t more = (uint32_t)MAX(count, 0);
    newcomer.expected = more;
    uint32_t fresh = more - MIN(more, world->state.vacant.count);
    if (!reserve_made(world, made, made->count + more) ||
        !deem_state_reserve_brains(&world->state, &world->allocator,
                                   spawn->agent == NO_INDEX ? 0 : more) ||
        !deem_state_reserve(&world->state, &world->allocator,
                            world->state.view.slot_count + fresh)) {
        deem_check_memory(world, false);
        return DEEM_ERROR_MEMORY;
    }
    for (int32_t i = 0; i < count; i++) {
        Slot slot;
        deem_status status = deem_add_entity(world, &newcomer, &slot);
        if (status != DEEM_OK) return status;
        made->items[made->count++] = (Made){spawn, slot};
    }
    return DEEM_OK;
}

deem_status deem_spawn_all(World *world, const Spawns *lists, uint32_t count, const Scope *actor) {
    MadeList made = {0};
    const uint32_t mark = deem_mark_events(world);
    deem_status status = DEEM_OK;
    for (uint32_t i = 0; i < count; i++) {
        EACH (const Spawn, spawn, lists[i]) {
            if (status == DEEM_OK) status = make(world, spawn, actor, &made);
        }
    }
    EACH (const Made, one, made) {
        status == DEEM_OK ? dress(world, one->spawn, one->slot, actor)
                          : deem_remove_entity(world, one->slot);
    }
    deem_place_spawn_events(world, mark, actor ? actor->self : 0);
    ARRAY_FREE(allocator_for(world, made.room), made);
    return status;
}

static deem_status describe(World *world, const deem_spawn_desc *desc, EntityDesc *newcomer) {
    *newcomer = (EntityDesc){NO_INDEX,
                             desc->flags & DEEM_SPAWN_PASSIVE,
                             desc->name && *desc->name ? desc->name : NULL,
                             {desc->tags, desc->tag_count},
                             .id = desc->id};
    for (uint32_t i = 0; i < desc->tag_count; i++) {
        if (!desc->tags || !desc->tags[i] || !*desc->tags[i]) {
            return deem_refuse(world, DEEM_ERROR_ARGUMENT, "a tag needs a text");
        }
    }
    if (!desc->agent) return DEEM_OK;
    newcomer->agent_type = model_find(world->state.model, NAME_AGENT, deem_name_of(desc->agent));
    if (newcomer->agent_type != NO_INDEX) return DEEM_OK;
    newcomer->awaited_type = desc->agent;
    if (desc->flags & DEEM_SPAWN_AWAIT_TYPE) return DEEM_OK;
    return deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME, "there is no agent type `%s`", desc->agent);
}

static deem_status spawn_described(World *world, const deem_spawn_desc *given,
                                   deem_entity *entity) {
    deem_spawn_desc desc;
    if (!deem_sized_read(&desc, sizeof desc, given)) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT, "`size` is not set");
    }
    Vec3 position = {desc.position[0], desc.position[1], desc.position[2]};
    if (!vec3_is_finite(position)) {
        return deem_refuse(world, DEEM_ERROR_REFUSED, "a position must be finite");
    }
    EntityDesc newcomer;
    Slot slot;
    const uint32_t mark = deem_mark_events(world);
    deem_status status = describe(world, &desc, &newcomer);
    if (status == DEEM_OK) status = deem_add_entity(world, &newcomer, &slot);
    if (status != DEEM_OK) return status;
    place(world, slot, position);
    deem_apply_type_state(world, slot);
    deem_place_spawn_events(world, mark, 0);
    if (!deem_check_refusals(world) || world->failure != DEEM_OK) {
        deem_remove_entity(world, slot);
    } else if (entity) {
        *entity = handle_of(&world->state.view, slot);
    }
    return DEEM_OK;
}

deem_status deem_world_spawn(deem_world *world, const deem_spawn_desc *desc, deem_entity *entity) {
    if (entity) *entity = DEEM_NONE;
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_OR_HANDLER, &api_call);
    if (status != DEEM_OK) return status;
    return deem_leave(world, &api_call, spawn_described(world, desc, entity));
}
