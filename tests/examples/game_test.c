/* Plays the example game on a copy of its definitions. */
#include <string.h>

#include "cli/shell.h"
#include "play/view.h"
#include "world/core/world.h"

static const Input still = {{0, 0}}, east = {{1, 0}}, north = {{0, -1}};

static void copy_definitions(void) {
    output_of(0, "cp -R '" SOURCE_ROOT "/examples/play/defs' minds");
}

static void open_game(Game *game) {
    copy_definitions();
    ASSERT_OK(game_open(game, "minds"));
    ck_assert_str_eq(game->error, "");
}

static void edit(const char *file, const char *script) {
    Outcome outcome = shell("sed '%s' minds/%s >edited && mv edited minds/%s", script, file, file);
    ck_assert_int_eq(outcome.code, 0);
}

/* Gives how many times `action` began. */
static int play(Game *game, Input input, float seconds, const char *action) {
    int starts = 0;
    for (int frame = 0; frame < seconds * 60; frame++) {
        game_update(game, input, 1 / 60.0f);
        deem_event event = {.size = sizeof event};
        for (uint32_t i = 0; deem_world_get_event(game->world, i, &event) == DEEM_OK; i++) {
            starts += event.kind == DEEM_EVENT_START && event.name == deem_name_of(action);
        }
    }
    return starts;
}

static bool shows_error(const Game *game) {
    static Canvas canvas;
    view_draw(game, &canvas);
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        for (int x = 0; x < CANVAS_WIDTH; x++) {
            if (canvas.pixels[y][x] == ERROR_COLOUR) return true;
        }
    }
    return false;
}

SHELL_TEST(its_definitions_lint_clean) {
    copy_definitions();
    output_of(0, "deem lint --strict minds");
}

SHELL_TEST(the_player_walks_until_the_stall_is_in_the_way) {
    Game game;
    open_game(&game);
    play(&game, north, 4, NULL);
    ck_assert_float_eq_tol(game_position_of(&game, game.player).z, 9, 0.1f);
    game_close(&game);
}

SHELL_TEST(shooters_hit_a_player_who_comes_near) {
    Game game;
    open_game(&game);
    int shots = play(&game, east, 2, "shoot");
    for (int i = 0; i < 100 && game_health(&game) == FULL_HEALTH; i++) {
        shots += play(&game, still, 0.1f, "shoot");
    }
    ck_assert_int_gt(shots, 0);
    ck_assert_int_lt(game_health(&game), FULL_HEALTH);
    game_close(&game);
}

/* Leaves one shooter, inside the corner of the camp's north wall, and the player outside it. */
static deem_entity face_off_across_a_wall(Game *game) {
    copy_definitions();
    edit("world.yaml", "/agent: shooter, position: .3/d; s/\\[28, 0, 10]/[28.5, 0, 4.5]/");
    edit("shooters.yaml", "/wander:/d");
    ASSERT_OK(game_open(game, "minds"));
    game->position = (Vector){26.5f, 4.5f};
    deem_entity shooter;
    ck_assert_uint_eq(deem_world_list(game->world, deem_name_of("shooter"), &shooter, 1), 1);
    return shooter;
}

SHELL_TEST(a_shooter_holds_fire_behind_a_wall_and_comes_round_it_at_a_whistle) {
    Game game;
    deem_entity shooter = face_off_across_a_wall(&game);
    ck_assert_int_eq(play(&game, still, 3, "shoot"), 0);
    int shots = play(&game, (Input){.whistles = true}, 0.1f, "shoot");
    for (int i = 0; i < 100 && !shots; i++) {
        shots = play(&game, still, 0.05f, "shoot");
        ck_assert(level_is_walkable(game_position_of(&game, shooter)));
    }
    ck_assert_int_gt(shots, 0);
    ck_assert_float_lt(game_position_of(&game, shooter).x, 27.5f);
    game_close(&game);
}

/* 0 where there is none. Every wall runs along an axis. */
static float wall_height_at(const GameLevel *level, Vector at) {
    EACH (const LevelWall, wall, level->desc.walls) {
        float x = wall->from.x == wall->to.x ? wall->thickness / 2 : 0;
        float z = wall->from.z == wall->to.z ? wall->thickness / 2 : 0;
        if (at.x > wall->from.x - x && at.x < wall->to.x + x && at.z > wall->from.z - z &&
            at.z < wall->to.z + z)
            return wall->height;
    }
    return 0;
}

SHELL_TEST(the_level_that_the_tools_use_is_the_games_map) {
    Game game;
    open_game(&game);
    ck_assert_uint_eq(game.world->state.level, 1);
    const GameLevel *level = game.world->state.model->levels.items;
    for (int tile = 0; tile < ROWS * COLUMNS; tile++) {
        int row = tile / COLUMNS, column = tile % COLUMNS;
        Vector at = {(float)column + 0.5f, (float)row + 0.5f};
        float height = wall_height_at(level, at);
        ck_assert_msg(level_is_walkable(at) == (height == 0) &&
                          level_is_transparent(at) == (height < level->desc.eye_height),
                      "they differ at column %d of row %d", column, row);
    }
    game_close(&game);
}

SHELL_TEST(a_whistle_draws_shooters) {
    Game game;
    open_game(&game);
    ck_assert_int_eq(play(&game, still, 0.5f, "investigate"), 0);
    ck_assert_int_gt(play(&game, (Input){.whistles = true}, 0.5f, "investigate"), 0);
    game_close(&game);
}

SHELL_TEST(villagers_earn_and_leave_coins) {
    Game game;
    open_game(&game);
    ck_assert_int_gt(play(&game, still, 60, "sell"), 5);
    ck_assert(game.coins.items[0].position.x > 0);
    game_close(&game);
}

SHELL_TEST(a_save_changes_what_they_do) {
    Game game;
    open_game(&game);
    ck_assert_int_eq(play(&game, still, 1, "stroll"), 0);
    edit("villagers.yaml", "s/priority: 0.4/priority: 0/");
    ck_assert_int_ge(play(&game, still, 1, "stroll"), 3);
    ASSERT_HAS(game.notice, "Reloaded");
    game_close(&game);
}

SHELL_TEST(a_broken_save_shows_its_error_while_the_game_goes_on) {
    Game game;
    open_game(&game);
    edit("shooters.yaml", "s/ammo > 0/amo > 0/");
    ck_assert_int_gt(play(&game, still, 1, "walk_to"), 0);
    ASSERT_HAS(game.error, "shooters.yaml:");
    ck_assert(shows_error(&game));
    edit("shooters.yaml", "s/amo > 0/ammo > 0/");
    play(&game, still, 1, NULL);
    ck_assert(!shows_error(&game));
    game_close(&game);
}

SHELL_TEST(the_game_starts_once_a_broken_first_load_is_mended) {
    copy_definitions();
    put_file("minds/extra.yaml", "agnets: {}\n");
    Game game;
    ASSERT_OK(game_open(&game, "minds"));
    play(&game, east, 1, NULL);
    ck_assert(shows_error(&game));
    put_file("minds/extra.yaml", "agents: {}\n");
    ck_assert_int_gt(play(&game, still, 1, "walk_to"), 0);
    ck_assert(!shows_error(&game));
    game_close(&game);
}
