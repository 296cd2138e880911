/* What the game lends to its agents: a method, a handler and its own path-finding. */
#ifndef PLAY_HOOKS_H
#define PLAY_HOOKS_H

#include "game.h"

deem_status hooks_register(Game *game);

extern const deem_navigation hooks_navigation;

#endif
