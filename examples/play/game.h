/* The game's state and rules. It knows nothing of windows, so tests can play it. */
#ifndef PLAY_GAME_H
#define PLAY_GAME_H

#include <deem/deem.h>

#include "level.h"

enum { FULL_HEALTH = 5, MAX_THINGS = 16 };

typedef struct Input {
    Vector direction;
    bool whistles;
} Input;

/* A bullet, a coin or the ring of a noise. It is there while it has time left. */
typedef struct Thing {
    Vector position, direction;
    float seconds_left;
} Thing;

/* The newest takes the place of the oldest. */
typedef struct Things {
    Thing items[MAX_THINGS];
    int next;
} Things;

typedef struct Game {
    const char *definitions;
    deem_registry *registry;
    deem_watcher *watcher;
    deem_world *world; /* null until the definitions first load */

    deem_entity player;
    Vector position;
    int score;
    float seconds_hurt;
    Things bullets, coins, noises;

    char error[4096]; /* why the files on disk are not the ones that run; else empty */
    char notice[128]; /* what the last reload changed */
    float seconds_of_notice;
} Game;

/* Broken definitions are no failure: the game shows their error and waits for the fix. The game
 * must stay at its address, and be closed whatever the status. */
deem_status game_open(Game *game, const char *definitions);
void game_close(Game *game);

void game_update(Game *game, Input input, float dt);

int game_health(const Game *game);
Vector game_position_of(const Game *game, deem_entity entity);

void game_shoot(Game *game, deem_entity shooter, Vector at);

#endif
