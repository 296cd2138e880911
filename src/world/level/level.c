/* Entering a level. */
#include "world/level/level.h"
#include "world/core/api.h"
#include "world/entity/entities.h"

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
