/* The five ways of selecting. */
#include <stdio.h>

#include "base/common.h"
#include "support/project.h"
#include "support/test.h"
#include "utility/desk.h"

enum { OPTIONS = 6, DRAWS = 4000 };

typedef struct Selecting {
    const char *name;
    double shares[OPTIONS];
} Selecting;

/* `b` and `c` tie, `e` scores 0, and `f` scores best but in a lower tier. */
static const Selecting selections[] = {
    {"max_score", {0, 1}},
    {"random", {0.25, 0.25, 0.25, 0.25}},
    {"weighted_random", {1 / 11.0, 4 / 11.0, 4 / 11.0, 2 / 11.0}},
    {"top_n", {0, 1 / 3.0, 1 / 3.0, 1 / 3.0}},
    {"weighted_top_n", {0, 0.4, 0.4, 0.2}},
};

static Desk open_with(const char *selection) {
    char yaml[1024];
    (void)snprintf(yaml, sizeof yaml,
                   "variables: {x: float}\nactions:\n"
                   "  a: {priority: 1, do: [{wait: 99}]}\n  b: {priority: 4, do: [{wait: 99}]}\n"
                   "  c: {priority: 4, do: [{wait: 99}]}\n  d: {priority: 2, do: [{wait: 99}]}\n"
                   "  e: {priority: x, do: [{wait: 99}]}\n  f: {priority: 50, tier: -1}\n"
                   "agents: {doer: {actions: [a, b, c, d, e, f], think_every: 0, select: %s}}\n",
                   selection);
    return desk_open(load_text(yaml));
}

TEST_LOOP(options_are_drawn_in_their_shares, COUNT_OF(selections)) {
    Desk desk = open_with(selections[_i].name);
    int counts[OPTIONS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        desk_respawn(&desk);
        counts[desk_pick(&desk)]++;
    }
    for (int i = 0; i < OPTIONS; i++) {
        const double share = selections[_i].shares[i];
        ck_assert_double_eq_tol((double)counts[i] / DRAWS, share, share ? 0.03 : 1e-9);
    }
    deem_world_destroy(desk.world);
}

TEST_LOOP(a_pick_is_kept_until_a_new_option_enters_the_pool, COUNT_OF(selections)) {
    Desk desk = open_with(selections[_i].name);
    int newcomers = 0;
    for (int i = 0; i < 40; i++) {
        desk_respawn(&desk);
        const int32_t first = desk_pick(&desk);
        for (int tick = 0; tick < 5; tick++) {
            ASSERT_OK(deem_world_tick(desk.world, 0.1));
            ck_assert_int_eq(desk_pick(&desk), first);
        }
        desk_set(&desk, "x", 30);
        newcomers += desk_pick(&desk) == 4;
    }
    ck_assert_int_gt(newcomers, 0);
    deem_world_destroy(desk.world);
}

TEST(inertia_holds_the_running_option_against_a_slightly_better_one) {
    Desk desk = open_with("max_score");
    ASSERT_OK(deem_world_tick(desk.world, 0.1));
    desk_set(&desk, "x", 4.39f);
    ck_assert_int_eq(desk_pick(&desk), 1);
    desk_set(&desk, "x", 4.41f);
    ck_assert_int_eq(desk_pick(&desk), 4);
    deem_world_destroy(desk.world);
}
