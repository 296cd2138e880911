/* A small game: take coins from the shooters' camp, and edit everyone's mind while it runs. This
 * file holds all that touches SDL: the window, the keyboard and the clock. */
#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef WITH_STUDIO
#include <deem/studio.h>
#endif

#include "view.h"

#define LONGEST_STEP 0.05f

typedef struct Options {
    const char *definitions, *screenshot;
    long frames; /* if not 0, it runs this many as fast as it can */
    bool wants_studio;
} Options;

/* A game that ships is built without WITH_STUDIO, and so without its library. */
#ifdef WITH_STUDIO

static deem_studio *studio;

static bool open_studio(const Game *game) {
    deem_studio_desc desc = {
        .size = sizeof desc, .path = game->definitions, .registry = game->registry};
    if (deem_studio_create(&desc, &studio) != DEEM_OK) return false;
    return puts(deem_studio_address(studio)) >= 0 && fflush(stdout) == 0;
}

/* Gives the time that the game is to advance by, which the page may pause or hasten. */
static float poll_studio(const Game *game, float dt) {
    if (studio) deem_studio_poll(studio, game->world);
    return (float)deem_studio_pace(studio, dt);
}

static void close_studio(void) {
    deem_studio_destroy(studio);
}

#else

#define open_studio(game) false
#define poll_studio(game, dt) (dt)
#define close_studio() ((void)0)

#endif

static bool read_options(Options *options, int count, char **words) {
    for (int i = 1; i < count; i++) {
        bool has_value = i + 1 < count;
        if (!strcmp(words[i], "--frames") && has_value) {
            char *end;
            options->frames = strtol(words[++i], &end, 10);
            if (*end || options->frames <= 0) return false;
        } else if (!strcmp(words[i], "--screenshot") && has_value) {
            options->screenshot = words[++i];
        } else if (!strcmp(words[i], "--studio")) {
            options->wants_studio = true;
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
    return fminf(spent / 1000.0f, LONGEST_STEP);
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
        float elapsed = options->frames ? 1 / 60.0f : end_frame(&begun);
        float dt = poll_studio(game, elapsed);
        int steps = (int)ceilf(dt / LONGEST_STEP);
        for (int i = 0; i < steps; i++) game_update(game, input, dt / (float)steps);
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
        (void)fputs("usage: play [DEFINITIONS] [--studio] [--frames N] [--screenshot FILE.bmp]\n",
                    stderr);
        return 2;
    }
    Game game;
    deem_status status = game_open(&game, options.definitions);
    if (status) (void)fprintf(stderr, "play: %s\n", deem_status_text(status));
    bool is_ok = !status;
    if (is_ok && options.wants_studio && !open_studio(&game)) {
        (void)fputs("play: the studio cannot start, or is not in this build\n", stderr);
        is_ok = false;
    }
    is_ok = is_ok && play_in_window(&game, &options);
    close_studio();
    (void)fputs(game.error, stderr);
    is_ok = is_ok && !*game.error;
    game_close(&game);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
