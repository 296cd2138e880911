#include "game.h"

#include <stdio.h>

#include "hooks.h"

#define PLAYER_SPEED 5.0f
#define BULLET_SPEED 11.0f
#define REACH 0.55f

static const Vector player_start = {17.5f, 10.5f};

/* Loading. */

static void start_world(Game *game, deem_model *model) {
    deem_world_desc desc = {.size = sizeof desc, .navigation = &hooks_navigation};
    const char *tag = "player";
    deem_spawn_desc player = {.size = sizeof player, .tags = &tag, .tag_count = 1};
    deem_status status = deem_world_create(model, &desc, &game->world);
    if (!status) status = deem_world_spawn(game->world, &player, &game->player);
    if (!status) status = deem_world_start_scenario(game->world, deem_name_of("valley"));
    if (!status) return;
    (void)snprintf(game->error, sizeof game->error, "error: the scenario `valley` cannot run: %s",
                   deem_status_text(status));
    deem_world_destroy(game->world);
    game->world = NULL;
}

static void swap_model(Game *game, deem_model *model) {
    if (deem_world_reload(game->world, model) != DEEM_OK) {
        (void)snprintf(game->error, sizeof game->error, "error: %s", deem_world_error(game->world));
        return;
    }
    deem_change change = {.size = sizeof change};
    bool has_change = deem_world_get_change(game->world, 0, &change) == DEEM_OK;
    (void)snprintf(game->notice, sizeof game->notice, "Reloaded: %s",
                   has_change ? change.message : "nothing changed");
    game->seconds_of_notice = 4;
}

/* After a broken edit, the last good model goes on running. */
static void load(Game *game) {
    deem_load_desc desc = {.size = sizeof desc, .path = game->definitions};
    deem_model *model;
    deem_diagnostics *diagnostics;
    game->error[0] = '\0';
    if (deem_model_load(game->registry, &desc, &model, &diagnostics) != DEEM_OK) {
        deem_diagnostics_format(diagnostics, game->error, sizeof game->error);
    } else if (game->world) {
        swap_model(game, model);
    } else {
        start_world(game, model);
    }
    deem_diagnostics_destroy(diagnostics);
    deem_model_release(model);
}

deem_status game_open(Game *game, const char *definitions) {
    *game = (Game){.definitions = definitions, .position = player_start};
    deem_watcher_desc watcher = {.size = sizeof watcher, .path = definitions};
    deem_status status = deem_registry_create(NULL, &game->registry);
    if (!status) status = hooks_register(game);
    if (!status) status = deem_watcher_create(&watcher, &game->watcher);
    if (!status) load(game);
    return status;
}

void game_close(Game *game) {
    deem_world_destroy(game->world);
    deem_watcher_destroy(game->watcher);
    deem_registry_destroy(game->registry);
}

/* Variables. An edit can remove one at any time, so a failed read or write is no fault. */

int game_health(const Game *game) {
    deem_value health;
    bool has_health = !deem_world_get(game->world, game->player, deem_name_of("health"), &health);
    return has_health && health.type == DEEM_INT ? health.integer : FULL_HEALTH;
}

static void set_health(Game *game, int health) {
    deem_value value = {.type = DEEM_INT, .integer = health};
    deem_world_set(game->world, game->player, deem_name_of("health"), &value);
}

Vector game_position_of(const Game *game, deem_entity entity) {
    deem_value position = {0};
    deem_world_get(game->world, entity, deem_name_of("position"), &position);
    return on_ground(position.vector);
}

/* The rules. */

static void add_thing(Things *things, Thing thing) {
    things->items[things->next] = thing;
    things->next = (things->next + 1) % MAX_THINGS;
}

static void make_noise(Game *game, deem_entity source, float loudness) {
    Vector position = game_position_of(game, source);
    add_thing(&game->noises, (Thing){position, .seconds_left = 0.4f});
    deem_entity entities[256];
    uint32_t count = deem_world_list(game->world, 0, entities, 256);
    for (uint32_t i = 0; i < count && i < 256; i++) {
        if (distance(position, game_position_of(game, entities[i])) > loudness) continue;
        /* Refused for whoever has no such sensor. */
        deem_world_sense(game->world, entities[i], deem_name_of("hearing"), source);
    }
}

void game_shoot(Game *game, deem_entity shooter, Vector at) {
    Vector from = game_position_of(game, shooter);
    add_thing(&game->bullets, (Thing){from, heading(from, at), .seconds_left = 2});
    make_noise(game, shooter, 8);
}

static void move_player(Game *game, Input input, float dt) {
    Vector direction = heading((Vector){0}, input.direction);
    game->position = level_slide(game->position, direction, PLAYER_SPEED * dt);
    deem_value position = {.type = DEEM_VEC3};
    put_on_ground(position.vector, game->position);
    deem_world_set(game->world, game->player, deem_name_of("position"), &position);
    if (input.whistles) make_noise(game, game->player, 14);
}

static void hurt_player(Game *game) {
    int health = game_health(game) - 1;
    game->seconds_hurt = 0.2f;
    if (health <= 0) {
        health = FULL_HEALTH;
        game->position = player_start;
        game->score = 0;
    }
    set_health(game, health);
}

/* Ages and moves them, and gives how many the player ran into. */
static int update_things(Things *things, Vector player, float dt) {
    int touched = 0;
    for (Thing *thing = things->items; thing < things->items + MAX_THINGS; thing++) {
        if (thing->seconds_left <= 0) continue;
        thing->seconds_left -= dt;
        thing->position = advance(thing->position, thing->direction, BULLET_SPEED * dt);
        bool is_touched = distance(thing->position, player) < REACH;
        if (is_touched || !level_is_transparent(thing->position)) thing->seconds_left = 0;
        touched += is_touched;
    }
    return touched;
}

/* Every sale puts a coin somewhere in the shooters' camp. */
static void drop_coin(Game *game, double time) {
    Vector spot = {32 + 6 * (float)sin(time * 7), 11 + 9 * (float)cos(time * 11)};
    if (level_is_walkable(spot)) add_thing(&game->coins, (Thing){spot, .seconds_left = 60});
}

static void read_events(Game *game) {
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0; deem_world_get_event(game->world, i, &event) == DEEM_OK; i++) {
        if (event.kind == DEEM_EVENT_EMIT && event.name == deem_name_of("coin")) {
            drop_coin(game, event.time);
        }
    }
}

void game_update(Game *game, Input input, float dt) {
    uint32_t is_saved;
    if (deem_watcher_poll(game->watcher, dt, &is_saved) == DEEM_OK && is_saved) load(game);
    if (!game->world) return;

    move_player(game, input, dt);
    if (deem_world_tick(game->world, dt) == DEEM_OK) read_events(game);

    game->score += update_things(&game->coins, game->position, dt);
    if (update_things(&game->bullets, game->position, dt)) hurt_player(game);
    for (int i = 0; i < MAX_THINGS; i++) game->noises.items[i].seconds_left -= dt;
    game->seconds_hurt -= dt;
    game->seconds_of_notice -= dt;
}
