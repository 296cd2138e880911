#include "cli/shell.h"

#define PLAY "SDL_VIDEODRIVER=dummy SDL_RENDER_DRIVER=software '" BUILD_ROOT "/examples/play/play' "
#define DEFINITIONS "'" SOURCE_ROOT "/examples/play/defs' "

SHELL_TEST(the_game_runs_without_a_screen_and_its_picture_moves) {
    output_of(0, PLAY DEFINITIONS "--frames 1 --screenshot early.bmp");
    output_of(0, PLAY DEFINITIONS "--frames 300 --screenshot late.bmp");
    ck_assert_str_eq(output_of(0, "head -c 2 late.bmp"), "BM");
    output_of(1, "cmp early.bmp late.bmp");
}

SHELL_TEST(definitions_that_are_still_broken_at_the_end_fail_the_run) {
    put_file("broken.yaml", "agnets: {}\n");
    Outcome outcome = shell(PLAY "broken.yaml --frames 2");
    ck_assert_int_eq(outcome.code, 1);
    ASSERT_HAS(outcome.err, "broken.yaml:1:1");
}

SHELL_TEST(a_wrong_flag_shows_the_usage) {
    Outcome outcome = shell(PLAY "--frames many");
    ck_assert_int_eq(outcome.code, 2);
    ASSERT_HAS(outcome.err, "usage: play");
}
