/* Writes to variables, and the parents that carry their children along. */
#include "world/core/api.h"
#include "world/entity/entities.h"

bool deem_link_child(const View *view, Slot child) {
    const VariableStorage *storage = &view->variables;
    const Slot parent = parent_of(view, child);
    if (!parent) return true;
    if (!storage_make_room(storage, &view->model->variables.items[VARIABLE_PARENT], parent))
        return false;
    *storage_family(storage, child, PLANE_OF_NEXT_SIBLING) = first_child_of(view, parent);
    *storage_family(storage, parent, PLANE_OF_FIRST_CHILD) = child;
    return true;
}

static void unlink_child(const View *view, Slot child) {
    const VariableStorage *storage = &view->variables;
    const Slot parent = parent_of(view, child);
    if (!parent) return;
    Slot *link = storage_family(storage, parent, PLANE_OF_FIRST_CHILD);
    while (*link != child) link = storage_family(storage, *link, PLANE_OF_NEXT_SIBLING);
    *link = next_sibling_of(view, child);
    *storage_family(storage, child, PLANE_OF_NEXT_SIBLING) = 0;
}

/* Whoever is put elsewhere by something other than its walking has to find its way anew. */
static void lose_way(State *state, Slot slot) {
    const uint32_t brain = brain_of(&state->view, slot);
    if (!state->ways[brain]) return;
    state->ways[brain]->corners.count = 0;
    state->cruises[brain].speed = 0;
}

static void carry_descendants(State *state, Slot root, Vec3 to) {
    const View *view = &state->view;
    Vec3 from = position_of(view, root);
    for (Slot slot = first_child_of(view, root); slot != root;) {
        /* Adding the offset to the new place keeps what is held exactly there. */
        Vec3 carried = vec3_add(to, vec3_subtract(position_of(view, slot), from));
        if (vec3_is_finite(carried)) {
            view->variables.positions[slot] = carried;
            quadtrees_follow(view, slot);
            if (view->level && !same_value(vec3_value(from), vec3_value(to))) lose_way(state, slot);
        }
        if (first_child_of(view, slot)) {
            slot = first_child_of(view, slot);
            continue;
        }
        while (slot != root && !next_sibling_of(view, slot)) slot = parent_of(view, slot);
        if (slot != root) slot = next_sibling_of(view, slot);
    }
}

void deem_wake_readers(World *world, const Variable *variable, Slot owner) {
    if (!variable->is_shared && agent_of(world, owner)) wake(world, owner);
    EACH (const uint32_t, type, variable->woken_types) {
        EACH (const Slot, agent, world->state.members[*type]) {
            if (agent_of(world, *agent)) wake(world, *agent);
        }
    }
}

bool deem_store_key(World *world, Write write) {
    const View *view = &world->state.view;
    const Variable *variable = &view->model->variables.items[write.variable];
    Keyed keyed = view_keyed(view, variable, write.owner);
    Cell *entry = deem_keyed_entry_for(&keyed, write.key);
    if (!deem_check_memory(world, entry)) return false;
    if (variable->wakes && !same_value(entry_value(&keyed, entry), write.stored))
        deem_wake_readers(world, variable, write.owner);
    deem_keyed_put(&keyed, entry, write.stored);
    outdate_loops_on_owner(view, variable, write.owner);
    return true;
}

void deem_store_position(World *world, Slot owner, Vec3 position) {
    const View *view = &world->state.view;
    if (first_child_of(view, owner)) carry_descendants(&world->state, owner, position);
    view->variables.positions[owner] = position;
    outdate_loops_on_owner(view, &view->model->variables.items[VARIABLE_POSITION], owner);
    quadtrees_follow(view, owner);
    if (!view->level) return;
    deem_quadtree_move(&world->state.bodies, owner, position);
    if (world->walker != owner) lose_way(&world->state, owner);
}

static bool make_room(World *world, const Write *write) {
    const View *view = &world->state.view;
    const Variable *variable = &view->model->variables.items[write->variable];
    if (write->key) {
        Keyed keyed = view_keyed(view, variable, write->owner);
        return deem_check_memory(world, deem_keyed_entry_for(&keyed, write->key));
    }
    const VariableStorage *storage = &view->variables;
    const bool has_room = same_value(write->stored, storage_get(storage, variable, write->owner)) ||
                          (storage_make_room(storage, variable, write->owner) &&
                           (write->variable != VARIABLE_PARENT || !write->stored.u ||
                            storage_make_room(storage, variable, write->stored.u)));
    return has_room || deem_check_memory(world, false);
}

static void store_with_room(World *world, uint32_t variable, Slot owner, Value stored) {
    const View *view = &world->state.view;
    if (variable == VARIABLE_POSITION) {
        deem_store_position(world, owner, stored.v);
        return;
    }
    if (variable == VARIABLE_PARENT) unlink_child(view, owner);
    const Variable *written = &view->model->variables.items[variable];
    bool is_new_profile = is_profile_variable(view->model, variable) &&
                          view_stored(view, written, owner).u != stored.u;
    if (written->wakes && !same_value(view_stored(view, written, owner), stored))
        deem_wake_readers(world, written, owner);
    deem_storage_set(&view->variables, written, owner, stored);
    outdate_loops_on_owner(view, written, owner);
    if (is_new_profile) deem_note_profile(world, written->is_shared ? 0 : owner, stored.u);
    if (variable == VARIABLE_PARENT) deem_link_child(view, owner);
}

bool deem_store(World *world, uint32_t variable, Slot owner, Value stored) {
    if (!make_room(world, &(Write){variable, owner, stored})) return false;
    store_with_room(world, variable, owner, stored);
    return true;
}

/* An action may count on a bound, so only a tool is told. A state has no such excuse. */
static void note_clamp(World *world, const Scope *scope, const Effect *effect) {
    if (!scope->captures) {
        deem_warn(world, effect->place, scope->self, "`%s` is clamped to the variable's bounds",
                  effect->text);
    } else if (world->keeps_clamps) {
        Clamp clamp = {handle_of(scope->view, scope->self), effect};
        deem_check_memory(world, ARRAY_PUSH(&world->allocator, world->clamps, clamp));
    }
}

static const Effect *draft_effects(World *world, Scope *scope, Effects effects, Slot subject) {
    uint32_t clamp_count = world->clamps.count;
    EACH (const Effect, effect, effects) {
        scope->warnings = 0;
        bool is_refused = deem_draft_effects(scope, (Effects){effect, 1}, subject);
        if (scope->warnings & WARN_CLAMPED) note_clamp(world, scope, effect);
        if (scope->warnings) deem_warn_of_evaluation(world, scope, effect->place);
        if (!is_refused) continue;
        world->clamps.count = clamp_count;
        return effect;
    }
    return NULL;
}

void deem_world_keep_clamps(deem_world *world) {
    world->keeps_clamps = true;
}

const Clamp *deem_world_clamp(const deem_world *world, uint32_t index) {
    return index < world->clamps.count ? &world->clamps.items[index] : NULL;
}

/* Makes room for every write first, so that none can fail halfway. */
static bool make_room_for_draft(World *world) {
    const View *view = &world->state.view;
    EACH (const Write, write, world->draft) {
        if (make_room(world, write)) continue;
        while (write-- > world->draft.items) {
            const Variable *variable = &view->model->variables.items[write->variable];
            Write same = *write;
            same.stored = view_stored_at(view, variable, write->owner, write->key);
            if (write->key) deem_store_key(world, same);
        }
        return false;
    }
    return true;
}

const Effect *deem_apply_effects(World *world, Scope scope, Effects effects, Slot subject) {
    if (!effects.count) return NULL;
    deem_draft_clear(&world->draft);
    scope.draft = &world->draft;
    const Effect *refused = draft_effects(world, &scope, effects, subject);
    deem_check_memory(world, !world->draft.lacks_memory);
    if (refused) return refused;
    if (!make_room_for_draft(world)) return effects.items;
    /* Old parents go first, so that no step on the way to the new ones makes a cycle. */
    EACH (const Write, write, world->draft) {
        if (write->variable == VARIABLE_PARENT) {
            deem_store(world, VARIABLE_PARENT, write->owner, word_value(0));
        }
    }
    EACH (const Write, write, world->draft) {
        if (write->key) {
            deem_store_key(world, *write);
        } else {
            store_with_room(world, write->variable, write->owner, write->stored);
        }
    }
    return NULL;
}

bool deem_is_ancestor(const View *view, Slot ancestor, Slot slot) {
    while (slot && slot != ancestor) slot = parent_of(view, slot);
    return slot != 0;
}
