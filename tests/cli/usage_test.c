#define _XOPEN_SOURCE 700

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/common.h"
#include "cli/shell.h"

#define DECIDE "decide defs/shooter --scenario field --agent sam "
#define PLAN "plan defs/village --agent worker --goal seek_work "
#define RUN "run defs/village --scenario day "

static const struct {
    const char *arguments, *complaint;
} mistakes[] = {
    {"", "Usage: deem COMMAND"},
    {"decde", "did you mean `decide`?"},
    {"help nothing", "no command `nothing`"},
    {"lint", "needs a PROJECT"},
    {"lint defs/shooter defs/hanoi", "`defs/hanoi` is one argument too many"},
    {"lint nowhere", "nowhere"},
    {"test defs/hanoi nowhere --quiet", "nowhere"},
    {"lint nowhere --watch", "cannot watch `nowhere`"},
    {"lint defs/hanoi --stict", "did you mean `--strict`?"},
    {"lint defs/hanoi --strict=1", "takes no value"},
    {"lint defs/hanoi --format dot", "it has text, json"},
    {"lint defs/hanoi --plugin nothing.so", "cannot load the plugin `nothing.so`"},
    {"lint defs/hanoi --plugin '" BUILD_ROOT "/src/libdeem.so'", "does not export"},
    {"lint defs/hanoi --plugin '" BUILD_ROOT "/tests/cli/refusing.so'", "failed: an argument"},
    {"decide defs/shooter", "needs --agent NAME"},
    {"decide defs/shooter --agent", "--agent needs a value"},
    {"decide defs/shooter --agent --all", "--agent needs a value"},
    {"decide defs/shooter --agent shoter", "did you mean `shooter`?"},
    {"decide defs/shooter --agent sam", "`--scenario field` spawns it"},
    {"decide defs/shooter --agent tree --scenario field", "not an agent"},
    {"decide defs/shooter --agent sam --scenario feild", "did you mean `field`?"},
    {DECIDE "--set ammo", "write VARIABLE=VALUE"},
    {DECIDE "--set amo=1", "did you mean `ammo`?"},
    {DECIDE "--set ammo=1.5", "not a whole number"},
    {DECIDE "--set ammo=1e10", "not a whole number"},
    {DECIDE "--set ammo=", "not a whole number"},
    {DECIDE "--set ammo=5", "the max of `ammo` is 4"},
    {DECIDE "--set orc.ammo=1", "no entity in this world is called `orc`"},
    {DECIDE "--set position=1,2", "not three numbers"},
    {DECIDE "--set position=1,2,nan", "--set position=1,2,nan: "},
    {DECIDE "--method sight=true", "no method `sight`"},
    {DECIDE "--method line_of_sight=maybe", "not true or false"},
    {DECIDE "--seed -1", "--seed takes a whole number"},
    {DECIDE "--seed 18446744073709551616", "--seed takes a whole number"},
    {PLAN "--set mind=fine", "not one of good, burnout"},
    {PLAN "--set happiness=0,5", "not a number"},
    {PLAN "--goal seek_wrok", "did you mean `seek_work`?"},
    {PLAN "--goal 'rest(now'", "write `name` or"},
    {PLAN "--goal 'rest(now)'", "takes 0 arguments, not 1"},
    {PLAN "--quality best", "it has cheapest, good"},
    {PLAN "--search sideways", "it has auto, forward, backward"},
    {PLAN "--heuristic umnet", "did you mean `unmet`?"},
    {PLAN "--weight 0.5", "--weight takes a number from 1"},
    {PLAN "--repeat 0", "--repeat takes a whole number from 1"},
    {RUN "--load nowhere", "--load nowhere: "},
    {RUN "--load defs/hanoi/tower.json", "--load defs/hanoi/tower.json: "},
    {RUN "--dt 0", "--dt takes a number"},
    {RUN "--seconds -1", "--seconds takes a number"},
    {RUN "--seconds nan", "--seconds takes a number"},
    {RUN "--set money=1", "say whose variable it is"},
    {RUN "--follow wnada", "did you mean `wanda`?"},
    {"init defs/hanoi/rules.yaml", "not an empty folder"},
    {"init defs/hanoi/rules.yaml/ai", "cannot write"},
    {"curve logistc", "did you mean `logistic`?"},
    {"curve defs/shooter ammo_low", "did you mean `ammo_is_low`?"},
    {"curve defs/hanoi", "no named curve"},
    {"convert nowhere.yaml", "nowhere.yaml"},
    {"convert defs/hanoi", "needs --to"},
    {"convert defs/hanoi/tower.json --to xml", "`json` or `yaml`"},
    {"convert defs/hanoi --to json --output defs/hanoi/", "must differ"},
    {"convert defs/hanoi --to json --output defs/hanoi/new/json", "lie outside it"},
    {"import defs", "not an ordinary file"},
    {"header defs/hanoi --prefix 3d", "--prefix takes"},
    {"schema --output defs", "cannot write `defs`"},
    {"lsp <defs/hanoi/rules.yaml", "does not speak"},
    {"test defs/hanoi --filter '('", "--filter (: missing closing parenthesis"},
};

SHELL_TEST_LOOP(wrong_usage_is_explained_on_the_error_stream, COUNT_OF(mistakes)) {
    Outcome outcome = shell("deem %s", mistakes[_i].arguments);
    ASSERT_HAS(outcome.err, mistakes[_i].complaint);
    ck_assert_str_eq(outcome.out, "");
    ck_assert_int_eq(outcome.code, 2);
}

SHELL_TEST(help_and_the_version_are_results) {
    ck_assert_str_eq(output_of(0, "deem --version"), "deem " DEEM_VERSION_TEXT "\n");
    ck_assert_str_eq(output_of(0, "deem help plan"), output_of(0, "deem plan --bad -h"));
    ASSERT_HAS(output_of(0, "deem help"), "Commands:");
}

SHELL_TEST(flags_may_stand_anywhere_until_two_dashes) {
    put_file("-odd name.yaml", "agents: {ant: {}}");
    ASSERT_JSON(output_of(0, "deem decide --format=json --agent ant -- '-odd name.yaml'"), "pick",
                "null");
}

SHELL_TEST(output_that_cannot_be_written_is_an_error) {
    Outcome outcome = shell("deem --help >&-");
    ASSERT_HAS(outcome.err, "cannot write the output");
    ck_assert_int_eq(outcome.code, 2);
}

static bool is_coloured_on_a_terminal(const char *environment) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && !grantpt(terminal) && !unlockpt(terminal));
    int other_end = open(ptsname(terminal), O_RDWR | O_NOCTTY);
    ck_assert_int_eq(shell("%s deem lint defs/hanoi >%s", environment, ptsname(terminal)).code, 0);
    char text[256] = "";
    ck_assert_int_gt(read(terminal, text, sizeof text - 1), 0);
    close(other_end);
    close(terminal);
    return strchr(text, '\033') != NULL;
}

SHELL_TEST(colour_is_for_terminals_that_want_it) {
    ck_assert(is_coloured_on_a_terminal(""));
    ck_assert(!is_coloured_on_a_terminal("NO_COLOR=1"));
    ck_assert(!is_coloured_on_a_terminal("TERM=dumb"));
    ASSERT_LACKS(output_of(0, "deem lint defs/hanoi"), "\033");
}

SHELL_TEST(a_watched_command_runs_again_after_each_save_even_a_broken_one) {
    put_file("ant.yaml", "agents: {ant: {actions: dig}}\nactions: {dig: {}}");
    put_file("edit.sh",
             AWAIT_IN_LOG "deem decide ant.yaml --agent ant --watch >log 2>&1 &\n"
                          "await 'picks dig'; echo 'agents: {ant: {actions: nap}}' >ant.yaml\n"
                          "await unknown-name; echo 'actions: {nap: {}}' >>ant.yaml\n"
                          "await 'picks nap'; kill -INT $!; wait $! && grep -c picks log\n");
    ck_assert_str_eq(output_of(0, "sh edit.sh"), "2\n");
}
