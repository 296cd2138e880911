/* Entering a level, and its doors. */
#include "world/level/level.h"
#include "world/core/api.h"
#include "world/entity/entities.h"

static void forget_ways(State *state) {
    for (uint32_t brain = 1; brain < state->brain_count; brain++) {
        state->cruises[brain].speed = 0;
        if (state->ways[brain]) state->ways[brain]->corners.count = 0;
    }
}

deem_status deem_enter_level(World *world, uint32_t level) {
    State *state = &world->state;
    View *view = &state->view;
    const GameLevel *entered = level ? &state->model->levels.items[level - 1] : NULL;
    if (entered && !entered->geometry && !world->space.game.move)
        return deem_refuse(world, DEEM_ERROR_REFUSED,
                           "the level `%s` needs the library deem-navigation: give the registry "
                           "deem_navigation_levels(), or the world a navigation with `move`",
                           entered->label.text);
    state->level = level;
    view->level = entered && entered->geometry ? entered : NULL;
    if (view->level) world->space.table = state->model->level_table;
    EACH (const Slot, agent, state->agents) {
        deem_drop_way(state, *agent);
        deem_quadtree_enrol(&state->bodies, view, *agent, false);
    }
    forget_ways(state);
    *view->doors = (Doors){{0}};
    outdate_all_loops(view);
    return DEEM_OK;
}

deem_status deem_world_set_level(deem_world *world, deem_name level) {
    ApiCall api_call;
    const deem_status status = deem_enter(world, FROM_GAME_ONLY, &api_call);
    if (status != DEEM_OK) return status;
    const uint32_t number = model_find(world->state.model, NAME_LEVEL, level) + 1;
    return deem_leave(world, &api_call,
                      level && !number ? deem_refuse(world, DEEM_ERROR_UNKNOWN_NAME,
                                                     "the model has no such level")
                                       : deem_enter_level(world, number));
}

static void push_agents_out(World *world) {
    const View *view = &world->state.view;
    LevelCall call;
    if (world->space.game.move || !deem_begin_level_call(view, view->doors, &call)) return;
    EACH (const Slot, agent, world->state.agents) {
        if (!view->is_alive[*agent] || parent_of(view, *agent) ||
            !type_of(view, *agent)->tables->can_walk)
            continue;
        const Vec3 here = position_of(view, *agent);
        const Vec3 there = vec3_of(call.table->push_out(&call.query, point3_of(here)));
        if (!same_value(vec3_value(here), vec3_value(there)))
            deem_store_position(world, *agent, there);
    }
    deem_end_level_call(view, &call);
}

void deem_update_doors(World *world) {
    View *view = &world->state.view;
    if (!view->level) return;
    Doors room;
    Scope scope = scope_of(world, 0, NULL);
    const Doors *now = deem_doors_for(&scope, &room);
    bool has_changed = false, has_shut = false;
    /* Those of other levels do not count. */
    for (uint32_t i = 0; memcmp(now, view->doors, view->door_word_count * sizeof(uint64_t)) &&
                         i < view->level->walls.count;
         i++) {
        const uint32_t door = view->level->walls.items[i].shape.door;
        if (door == NO_INDEX || bit_get(now->stand, door) == bit_get(view->doors->stand, door))
            continue;
        has_changed = true;
        has_shut |= bit_get(now->stand, door);
    }
    if (now != view->doors) *view->doors = *now;
    if (has_changed) forget_ways(&world->state);
    if (has_shut) push_agents_out(world);
}
