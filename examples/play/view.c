#include "view.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scenery.h"

#define INK 0xff1c2230
#define PAPER 0xfff4eee0
#define FAINT 0xff9aa5b8
#define GOLD 0xfff6d365
#define GREEN 0xff9be08a

enum { LINE_HEIGHT = GLYPH_HEIGHT + 2, MAX_ACTORS = 64 };

// clang-format off
static const char *const body[] = {
    "   000000   ",
    "  02222220  ",
    " 0222222220 ",
    " 0211111120 ",
    " 0110110110 ",
    " 0111111110 ",
    "  01111110  ",
    " 0333333330 ",
    "013333333310",
    "013333333310",
    " 0333333330 ",
    "  00000000  ",
    NULL};
static const char *const heart[] = {
    " 00 00 ",
    "0000000",
    "0000000",
    " 00000 ",
    "  000  ",
    "   0   ",
    NULL};
// clang-format on

typedef struct Costume {
    const char *tag;
    Colour palette[4]; /* outline, skin, hair and clothes */
    Colour label;
} Costume;

static const Costume player = {"player", {INK, 0xfff2c79b, GOLD, 0xff3f7fe0}};
static const Costume costumes[] = {
    {"villager", {INK, 0xfff2c79b, 0xff7a4a2b, 0xffe8c14a}, PAPER},
    {"fisher", {INK, 0xffc98f62, 0xff2b7f86, 0xff62c4c0}, PAPER},
    {"shooter", {INK, 0xffe3b48c, 0xff3a3f4b, 0xffd1495b}, 0xffffb4a8},
};

typedef struct Actor {
    deem_entity agent;
    Vector position;
    const Costume *costume;
} Actor;

/* From back to front. */
typedef struct Cast {
    Actor actors[MAX_ACTORS];
    int count;
} Cast;

typedef struct Label {
    char action[64], goal[48];
    int left, top, width;
} Label;

typedef struct Pixel {
    int x, y;
} Pixel;

/* Definitions can put an agent anywhere, even far off the screen. */
static Pixel pixel_of(Vector point) {
    return (Pixel){(int)(fminf(fmaxf(point.x, -100), 100) * TILE),
                   (int)(fminf(fmaxf(point.z, -100), 100) * TILE) + BAR_HEIGHT};
}

static int width_of(const char *text) {
    return (int)strlen(text) * GLYPH_WIDTH;
}

/* The feet follow the position, so they step only while it changes. */
static void draw_person(Canvas *canvas, Vector position, const Costume *costume) {
    Pixel at = pixel_of(position);
    int stride = (at.x + at.y) / 5 & 1;
    canvas_oval(canvas, at.x, at.y + 2, 7, 2, 0x48102018);
    canvas_fill(canvas, at.x - 4, at.y - 1, 3, 3 - stride, INK);
    canvas_fill(canvas, at.x + 1, at.y - 1, 3, 2 + stride, INK);
    canvas_picture(canvas, at.x, at.y, body, costume->palette);
}

static int compare_depth(const void *a, const void *b) {
    float left = ((const Actor *)a)->position.z, right = ((const Actor *)b)->position.z;
    return (left > right) - (left < right);
}

/* The last costume whose tag an agent has is the one it wears. */
static Cast cast_of(const Game *game) {
    Cast cast = {0};
    for (size_t i = 0; i < sizeof costumes / sizeof *costumes; i++) {
        deem_entity agents[MAX_ACTORS];
        uint32_t count =
            deem_world_list(game->world, deem_name_of(costumes[i].tag), agents, MAX_ACTORS);
        for (uint32_t j = 0; j < count && j < MAX_ACTORS; j++) {
            int at = 0;
            while (at < cast.count && cast.actors[at].agent != agents[j]) at++;
            if (at == MAX_ACTORS) continue;
            if (at == cast.count) cast.count++;
            cast.actors[at] = (Actor){agents[j], game_position_of(game, agents[j]), &costumes[i]};
        }
    }
    qsort(cast.actors, cast.count, sizeof *cast.actors, compare_depth);
    return cast;
}

/* The action, its place, and how far along the plan for which goal it is. */
static void describe(const Game *game, deem_entity agent, Label *label) {
    deem_activity activity = {.size = sizeof activity};
    if (deem_world_get_activity(game->world, agent, &activity) != DEEM_OK) return;
    char place[32] = "";
    if (activity.goal && activity.target)
        deem_world_label(game->world, activity.target, place, sizeof place);
    (void)snprintf(label->action, sizeof label->action, "%s%s%s",
                   activity.action ? activity.action_text : "...", *place ? " " : "", place);
    if (!activity.goal) return;
    (void)snprintf(label->goal, sizeof label->goal, " %s %u/%u", activity.goal_text,
                   activity.step + 1, activity.step_count);
}

static bool covers_any(const Label *label, const Label *others, int count) {
    for (const Label *other = others; other < others + count; other++) {
        bool is_beside = label->left > other->left + other->width + 3 ||
                         other->left > label->left + label->width + 3;
        if (!is_beside && abs(label->top - other->top) <= LINE_HEIGHT) return true;
    }
    return false;
}

/* The nearest actors are labelled first, and a label rises until it is clear of the others. */
static void draw_labels(const Game *game, Canvas *canvas, const Cast *cast) {
    Label labels[MAX_ACTORS] = {0};
    for (int i = 0; i < cast->count; i++) {
        const Actor *actor = &cast->actors[cast->count - 1 - i];
        Label *label = &labels[i];
        Pixel at = pixel_of(actor->position);
        describe(game, actor->agent, label);
        label->width = width_of(label->action) + width_of(label->goal);
        label->left = at.x - label->width / 2;
        label->top = at.y - 25;
        while (covers_any(label, labels, i)) label->top--;
        canvas_fill(canvas, label->left - 2, label->top - 1, label->width + 3, LINE_HEIGHT,
                    0xd01c2230);
        canvas_text(canvas, label->left, label->top, label->action, actor->costume->label);
        canvas_text(canvas, label->left + width_of(label->action), label->top, label->goal, GREEN);
    }
}

static void draw_coin(Canvas *canvas, Pixel at, float seconds_left) {
    int width = 1 + (int)(3.5f * fabsf(sinf(3 * seconds_left)));
    canvas_oval(canvas, at.x, at.y - 3, width + 1, 5, 0xff9c6b1f);
    canvas_oval(canvas, at.x, at.y - 3, width, 4, GOLD);
}

static void draw_things(const Game *game, Canvas *canvas) {
    for (int i = 0; i < MAX_THINGS; i++) {
        Thing coin = game->coins.items[i], noise = game->noises.items[i];
        Thing bullet = game->bullets.items[i];
        if (coin.seconds_left > 0) draw_coin(canvas, pixel_of(coin.position), coin.seconds_left);
        if (noise.seconds_left > 0) {
            Pixel at = pixel_of(noise.position);
            canvas_ring(canvas, at.x, at.y - 5, 48 - (int)(100 * noise.seconds_left), 0x90ffffff);
        }
        for (int trail = 3; bullet.seconds_left > 0 && trail >= 0; trail--) {
            Pixel at = pixel_of(advance(bullet.position, bullet.direction, -0.2f * trail));
            canvas_oval(canvas, at.x, at.y - 5, 2, 2, trail ? 0x80e8603a : 0xfffff6c8);
        }
    }
}

static void draw_world(const Game *game, Canvas *canvas) {
    Cast cast = cast_of(game);
    for (const Actor *actor = cast.actors; actor < cast.actors + cast.count; actor++) {
        draw_person(canvas, actor->position, actor->costume);
    }
    draw_person(canvas, game->position, &player);
    draw_things(game, canvas);
    draw_labels(game, canvas, &cast);
    if (game->seconds_hurt > 0) canvas_fill(canvas, 0, 0, CANVAS_WIDTH, CANVAS_HEIGHT, 0x40ff3020);
}

static void draw_bars(const Game *game, Canvas *canvas) {
    const char *keys = "arrows or WASD: move   space: whistle   esc: quit";
    canvas_fill(canvas, 0, 0, CANVAS_WIDTH, BAR_HEIGHT, INK);
    canvas_text(canvas, CANVAS_WIDTH - 6 - width_of(keys), 4, keys, FAINT);
    for (int i = 0; i < FULL_HEALTH; i++) {
        Colour colour = i < game_health(game) ? 0xffe5566a : 0xff434b5e;
        canvas_picture(canvas, 10 + 10 * i, 11, heart, &colour);
    }
    char text[256];
    (void)snprintf(text, sizeof text, "%d", game->score);
    draw_coin(canvas, (Pixel){72, 11}, 0.5f);
    canvas_text(canvas, 82, 4, text, GOLD);

    int top = CANVAS_HEIGHT - BAR_HEIGHT;
    bool has_notice = game->seconds_of_notice > 0;
    (void)snprintf(text, sizeof text, "Save a file in %s, and they change their minds.",
                   game->definitions);
    canvas_fill(canvas, 0, top, CANVAS_WIDTH, BAR_HEIGHT, INK);
    canvas_text(canvas, 6, top + 4, has_notice ? game->notice : text, has_notice ? GREEN : FAINT);
}

static void draw_error(const Game *game, Canvas *canvas) {
    enum { MAX_LINES = 12 };
    const char *lines[MAX_LINES];
    int count = 0;
    for (const char *line = game->error; *line && count < MAX_LINES; line += *line == '\n') {
        lines[count++] = line;
        line += strcspn(line, "\n");
    }
    int height = count * LINE_HEIGHT + 12, top = CANVAS_HEIGHT - height;
    canvas_fill(canvas, 0, top, CANVAS_WIDTH, height, INK);
    canvas_fill(canvas, 0, top, CANVAS_WIDTH, 1, ERROR_COLOUR);
    for (int i = 0; i < count; i++) {
        Colour colour = !strncmp(lines[i], "error", 5)  ? ERROR_COLOUR
                        : !strncmp(lines[i], "help", 4) ? GREEN
                                                        : PAPER;
        canvas_text(canvas, 6, top + 7 + i * LINE_HEIGHT, lines[i], colour);
    }
}

void view_draw(const Game *game, Canvas *canvas) {
    scenery_draw(canvas, deem_world_time(game->world));
    if (game->world) draw_world(game, canvas);
    draw_bars(game, canvas);
    if (*game->error) draw_error(game, canvas);
}
