/* Paints one frame of the game. */
#ifndef PLAY_VIEW_H
#define PLAY_VIEW_H

#include "canvas.h"
#include "game.h"

#define ERROR_COLOUR 0xffff7b72

void view_draw(const Game *game, Canvas *canvas);

#endif
