#include "hooks.h"

/* Its state is the time spent aiming. */
static deem_progress fire(const deem_call *call) {
    Game *game = call->user;
    if (call->target == DEEM_NONE) return DEEM_FAILED;
    double *aimed = call->state;
    *aimed += call->dt;
    if (*aimed < call->args[0].number) return DEEM_RUNNING;
    game_shoot(game, call->agent, game_position_of(game, call->target));
    return DEEM_SUCCEEDED;
}

deem_status hooks_register(Game *game) {
    deem_handler_desc handler = {.size = sizeof handler,
                                 .name = "fire",
                                 .params = (deem_type[]){DEEM_FLOAT},
                                 .param_count = 1,
                                 .state_size = sizeof(double),
                                 .update = fire,
                                 .user = game};
    return deem_registry_add_handler(game->registry, &handler);
}

static deem_progress walk(void *user, deem_move *move) {
    (void)user;
    Vector from = on_ground(move->position), to = on_ground(move->destination), next;
    if (distance(from, to) <= fmaxf(move->within, 0.1f)) return DEEM_SUCCEEDED;
    if (!level_find_way(from, to, &next)) return DEEM_FAILED;
    Vector direction = heading(from, next);
    float length = fminf(move->speed * (float)move->dt, distance(from, next));
    put_on_ground(move->position, level_slide(from, direction, length));
    put_on_ground(move->forward, direction);
    return DEEM_RUNNING;
}

/* Pulls a random point toward the middle of the map until it can be stood on. */
static void place(void *user, deem_entity agent, float point[3]) {
    (void)user, (void)agent;
    const Vector middle = {COLUMNS / 2.0f, ROWS / 2.0f};
    Vector spot = on_ground(point);
    for (int step = 0; step < COLUMNS && !level_is_walkable(spot); step++) {
        spot = advance(spot, heading(spot, middle), 1);
    }
    put_on_ground(point, spot);
}

/* Answers `visible`, and for sensors that are `occluded`. */
static uint32_t see(void *user, const deem_span *span) {
    (void)user;
    return level_has_line_of_sight(on_ground(span->from), on_ground(span->to));
}

const deem_navigation hooks_navigation = {
    .size = sizeof hooks_navigation, .move = walk, .place = place, .visible = see};
