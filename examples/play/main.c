/* A small game: take coins from the shooters' camp, and edit everyone's mind while it runs. This
 * file holds all that touches SDL: the window, the keyboard and the clock. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "view.h"

typedef struct Options {
    const char *definitions, *screenshot;
    long frames; /* if not 0, it runs this many as fast as it can */
} Options;

static bool read_options(Options *options, int count, char **words) {
    for (int i = 1; i < count; i++) {
        bool has_value = i + 1 < count;
        if (!strcmp(words[i], "--frames") && has_value) {
            char *end;
            options->frames = strtol(words[++i], &end, 10);
            if (*end || options->frames <= 0) return false;
        } else if (!strcmp(words[i], "--screenshot") && has_value) {
            options->screenshot = words[++i];
        } else if (words[i][0] != '-') {
            options->definitions = words[i];
        } else {
            return false;
        }
    }
    return true;
}

static float axis(SDL_Scancode less, SDL_Scancode more) {
    const Uint8 *is_down = SDL_GetKeyboardState(NULL);
    return (float)(is_down[more] - is_down[less]);
}

/* False when the player quits. */
static bool read_input(Input *input) {
    *input = (Input){0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key == SDLK_SPACE) input->whistles = true;
    }
    input->direction =
        (Vector){axis(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) + axis(SDL_SCANCODE_A, SDL_SCANCODE_D),
                 axis(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) + axis(SDL_SCANCODE_W, SDL_SCANCODE_S)};
    return true;
}

/* Waits out the rest of the frame. Gives its length, which a stall may not stretch far. */
static float end_frame(Uint32 *begun) {
    Uint32 spent = SDL_GetTicks() - *begun;
    if (spent < 16) SDL_Delay(16 - spent);
    spent = SDL_GetTicks() - *begun;
    *begun += spent;
    return fminf(spent / 1000.0f, 0.05f);
}

static bool play(Game *game, const Options *options, SDL_Renderer *renderer) {
    static Canvas canvas;
    const int pitch = sizeof canvas.pixels[0];
    SDL_Texture *texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, CANVAS_WIDTH, CANVAS_HEIGHT);
    if (!texture || SDL_RenderSetLogicalSize(renderer, CANVAS_WIDTH, CANVAS_HEIGHT)) return false;

    Uint32 begun = SDL_GetTicks();
    Input input;
    for (long frame = 0; read_input(&input); frame++) {
        if (options->frames && frame == options->frames) break;
        game_update(game, input, options->frames ? 1 / 60.0f : end_frame(&begun));
        if (frame + 1 < options->frames) continue;
        view_draw(game, &canvas);
        SDL_UpdateTexture(texture, NULL, canvas.pixels, pitch);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
    }
    if (!options->screenshot) return true;
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas.pixels, CANVAS_WIDTH, CANVAS_HEIGHT, 32, pitch, SDL_PIXELFORMAT_RGB888);
    bool is_saved = picture && SDL_SaveBMP(picture, options->screenshot) == 0;
    SDL_FreeSurface(picture);
    return is_saved;
}

static bool play_in_window(Game *game, const Options *options) {
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    bool is_ok = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                 SDL_CreateWindowAndRenderer(2 * CANVAS_WIDTH, 2 * CANVAS_HEIGHT,
                                             SDL_WINDOW_RESIZABLE, &window, &renderer) == 0;
    if (is_ok) {
        SDL_SetWindowTitle(window, "deem");
        is_ok = play(game, options, renderer);
    }
    if (!is_ok) (void)fprintf(stderr, "play: %s\n", SDL_GetError());
    if (renderer) SDL_DestroyRenderer(renderer);
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
    return is_ok;
}

int main(int argc, char **argv) {
    Options options = {.definitions = "examples/play/defs"};
    if (!read_options(&options, argc, argv)) {
        (void)fputs("usage: play [DEFINITIONS] [--frames N] [--screenshot FILE.bmp]\n", stderr);
        return 2;
    }
    Game game;
    deem_status status = game_open(&game, options.definitions);
    if (status) (void)fprintf(stderr, "play: %s\n", deem_status_text(status));
    bool is_ok = !status && play_in_window(&game, &options);
    (void)fputs(game.error, stderr);
    is_ok = is_ok && !*game.error;
    game_close(&game);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
