/* What the commands tell of groups, calls, channels and lookahead. */
#include <stdlib.h>

#include "base/common.h"
#include "cli/shell.h"

#define CASES "'" SOURCE_ROOT "/tests/cases/behaviour.yaml'"

static const char tank[] =
    "variables: {shells: {type: int, default: 1}, alarm: {type: bool, shared: true}}\n"
    "actions:\n"
    "  fire: {priority: 0.8, requires: [shells > 0], effects: [shells -= 1],\n"
    "         do: [{emit: 'bang(self, 1.5)'}, {wait: 1}]}\n"
    "  scan: {priority: 0.2, do: {wait: 9}}\n"
    "  gun: {channels: [turret], options: [fire, scan]}\n"
    "  hide: {do: {wait: 9}}\n"
    "  retreat: {priority: 0.1, options: [hide]}\n"
    "  drive: {priority: 0.5, do: {wait: 9}}\n"
    "  beep: {channels: [], requires: [alarm], cooldown: 9}\n"
    "agents: {tank: {actions: [drive, gun, retreat, beep]}}\n"
    "scenarios:\n"
    "  field: {spawn: {name: t, agent: tank}, events: {at: 0.51, set: alarm = true}}\n";

static const char *tested(int code, const char *keys) {
    put_file("ai/tank.yaml", tank);
    ck_assert_int_eq(
        shell("echo 'tests: {it: {scenario: field, agent: t, %s}}' > ai/it.yaml", keys).code, 0);
    return output_of(code, "deem test ai 2>&1");
}

SHELL_TEST(a_test_may_expect_any_pick_but_not_that_of_a_group_that_lost) {
    tested(0, "expect: {picks: drive}");
    tested(0, "expect: {picks: gun}");
    tested(0, "expect: {picks: fire, scores: {scan: 0.2, hide: 1, retreat: 0.1}}");
    tested(0, "cooling_down: [fire], expect: {picks: scan}");
    ASSERT_HAS(tested(1, "expect: {picks: hide}"),
               "expected hide, but it picks drive and gun > fire; hide scores 1 in retreat, which "
               "scores 0.1");
}

SHELL_TEST(signals_are_expected_in_order_and_by_their_arguments) {
    tested(0, "run: 1, expect: {emits: [\"bang(t, 1.50)\"]}");
    ASSERT_HAS(tested(1, "run: 1, expect: {emits: [\"bang(t, 2)\"]}"),
               "expected bang(t, 2) to be emitted, but what is emitted is: bang(t, 1.5)");
    ASSERT_HAS(tested(1, "run: 1, expect: {emits: [bang, bang]}"),
               "expected bang to be emitted after bang, but nothing is");
    ASSERT_HAS(tested(1, "expect: {emits: [bang]}"), "is only for a test with `run`");
}

SHELL_TEST(the_events_of_a_test_fall_in_among_those_of_its_scenario) {
    tested(0, "run: 1, events: {at: 0.505, set: alarm = false}, expect: {holds: [alarm]}");
    tested(0, "run: 1, events: {at: 0.51, set: alarm = false}, expect: {holds: [not alarm]}");
    tested(0, "run: 1, events: {at: 0.5, spawn: {name: u, state: {shells: 7}}}, "
              "expect: {holds: [u.shells == 7]}");
}

SHELL_TEST(plan_rehearses_a_lookahead) {
    const char *json =
        output_of(0, "deem plan " CASES " --agent diner --goal outing --format json");
    ASSERT_JSON(json, "cost", "6");
    ASSERT_JSON(json, "steps.0.action", "\"walk\"");
    ASSERT_HAS(output_of(0, "deem plan " CASES " --agent diner --goal outing"), "dine");
    ASSERT_HAS(output_of(1, "deem plan " CASES " --agent diner --goal outing --set cash=4"),
               "cash >= 5");
}

SHELL_TEST(decide_shows_a_tree_and_the_pick_of_every_channel) {
    put_file("tank.yaml", tank);
    const char *text = output_of(0, "deem decide tank.yaml --agent tank");
    ASSERT_HAS(text, "picks drive and gun > fire\n");
    ASSERT_HAS(text, "\n> gun on turret ");
    ASSERT_HAS(text, "\n  > fire ");
    ASSERT_HAS(text, "\n    hide ");
    const char *json = output_of(0, "deem decide tank.yaml --agent tank --format json");
    ASSERT_JSON(json, "pick.name", "\"drive\"");
    ASSERT_JSON(json, "picks.#", "3");
    ASSERT_JSON(json, "picks.1",
                "{\"name\":\"gun\",\"args\":[],\"depth\":0,\"channels\":[\"turret\"]}");
    ASSERT_JSON(json, "options.#", "4");
    ASSERT_JSON(json, "options.1.options.0.picked", "true");
    ASSERT_JSON(json, "options.1.options.1.name", "\"scan\"");
}

SHELL_TEST(decide_explains_a_group_by_its_own_copies_and_its_while) {
    put_file("a.yaml", "variables: {n: int}\n"
                       "actions: {dig: {}, work: {options: [dig: {requires: [n > 1]}]},\n"
                       "          rest: {while: [n > 2], options: [dig]}}\n"
                       "agents: {ant: {actions: [work, rest]}}\n");
    const char *json = output_of(0, "deem decide a.yaml --agent ant --format json");
    ASSERT_JSON(json, "options.0.dropped", "\"no_options\"");
    ASSERT_JSON(json, "options.0.options.0.detail", "\"requires n > 1 (n is 0)\"");
    ASSERT_JSON(json, "options.1.detail", "\"runs only while n > 2 (n is 0)\"");
}

SHELL_TEST(decide_writes_the_deepest_groups) {
    output_of(0, "(echo 'agents: {ant: {actions: [g1]}}'; echo 'actions:'; echo '  g33: {}'; "
                 "for i in $(seq 32); do echo \"  g$i: {options: [g$((i + 1))]}\"; done) > a.yaml");
    ASSERT_JSON(output_of(0, "deem decide a.yaml --agent ant --format json"), "picks.32.name",
                "\"g33\"");
}

static const char farm[] =
    "variables: {cash: int}\n"
    "actions:\n"
    "  buy: {requires: [cash > 3]}\n"
    "  shop: {lookahead: true, do: {run: buy}}\n"
    "  enlist: {priority: 0.5, do: [{wait: 1}, {become: soldier}]}\n"
    "  march: {do: [{wait: 1}, {run: march}]}\n"
    "agents: {farmer: {actions: [shop, enlist]}, soldier: {actions: [march]}}\n"
    "entities: {f: {agent: farmer}}\n";

SHELL_TEST(run_tells_of_parents_types_and_dead_ends) {
    put_file("tank.yaml", tank);
    const char *text = output_of(0, "deem run tank.yaml --scenario field --seconds 2");
    ASSERT_HAS(text, "t  starts fire in gun\n");
    ASSERT_HAS(text, "t  finishes fire in gun\n");
    ASSERT_HAS(text, "t  does beep\n");
    ASSERT_HAS(output_of(0, "deem run tank.yaml --scenario field --seconds 2 --format json"),
               "\"parent\": \"gun\"");
    put_file("farm.yaml", farm);
    text = output_of(0, "deem run farm.yaml --seconds 2");
    ASSERT_HAS(text, "f  finds no way through shop\n");
    ASSERT_HAS(text, "cash > 3");
    ASSERT_HAS(text, "f  becomes soldier\n");
    text = output_of(0, "deem run farm.yaml --seconds 2 --format json --all");
    ASSERT_HAS(text, "cash > 3");
    ASSERT_HAS(text, "\"type\": \"soldier\"");
}

static double seconds_of(const char *type, const char *name) {
    const char *at = strstr(json_at(type, "actions"), name);
    ck_assert_ptr_nonnull(at);
    at = strstr(at, "\"seconds\":") + strlen("\"seconds\":");
    return strtod(at, NULL);
}

SHELL_TEST(a_report_counts_actions_within_and_beside_each_other) {
    put_file("tank.yaml", tank);
    output_of(0, "deem run tank.yaml --scenario field --seconds 0.4 --save half");
    const char *runs[] = {"deem run tank.yaml --scenario field --seconds 4 --report --format json",
                          "deem run tank.yaml --load half --seconds 4 --report --format json"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const char *type = json_at(output_of(0, runs[i]), "types.0");
        ck_assert(seconds_of(type, "drive") == 4);
        ck_assert(seconds_of(type, "gun") == 4);
        ck_assert_double_eq_tol(seconds_of(type, "fire"), i ? 0.6 : 1, 1e-9);
        ASSERT_JSON(type, "idle.share", "0");
    }
    put_file("farm.yaml", farm);
    const char *json = output_of(0, "deem run farm.yaml --seconds 5 --report --format json");
    ASSERT_JSON(json, "types.0.seconds", "1");
    ASSERT_JSON(json, "types.1.seconds", "4");
    ASSERT_JSON(json, "types.1.actions.0.seconds", "4");
}

SHELL_TEST(a_trace_holds_the_tree_the_stack_and_dead_ends) {
    put_file("tank.yaml", tank);
    output_of(0, "deem run tank.yaml --scenario field --seconds 3 --trace t");
    const char *text = output_of(0, "deem trace t");
    ASSERT_HAS(text, "picks drive and gun > fire");
    ASSERT_HAS(text, "picks drive and gun > scan");
    ASSERT_HAS(text, "start scan in gun");
    ck_assert_str_eq(output_of(0, "deem trace t | grep -c picks"), "3\n");
    text = output_of(
        0, "deem trace t --record $(deem trace t --all | grep keeps | tail -1 | cut -c1-6)");
    ASSERT_HAS(text, "\n  > scan (running)");
    ASSERT_HAS(text, "gun on turret\n");
    put_file("farm.yaml", farm);
    output_of(0, "deem run farm.yaml --seconds 1 --trace f");
    ASSERT_HAS(
        output_of(0, "deem trace f --record $(deem trace f | grep no_plan | head -1 | cut -c1-6)"),
        "cash > 3");
}

SHELL_TEST(a_trace_of_too_many_options_keeps_each_with_its_group) {
    put_file("a.yaml",
             "actions:\n"
             "  dig: {params: {n: {range: [1, 700]}}, priority: n / 700.0, do: {wait: 9}}\n"
             "  high: {options: [dig]}\n"
             "  low: {priority: 0.01, options: [dig]}\n"
             "agents: {ant: {actions: [low, high]}}\n"
             "entities: {a: {agent: ant}}\n");
    output_of(0, "deem run a.yaml --seconds 0.1 --trace t");
    const char *json = output_of(0, "deem trace t --format json | grep -m1 '\"omitted\"'");
    ASSERT_JSON(json, "options.#", "1000");
    ASSERT_JSON(json, "omitted", "402");
    ASSERT_JSON(json, "options.0.name", "\"low\"");
    ASSERT_HAS(output_of(0, "deem trace t"), "picks high > dig(700)");
}

static const char sentry[] =
    "variables: {ammo: int, alert: bool}\n"
    "actions:\n"
    "  shoot: {params: {target: entity}, priority: 0.5, requires: [ammo > 0], do: {wait: 1}}\n"
    "  reload: {priority: 0.48, do: {wait: 1}}\n"
    "  volley: {options: [shoot, reload], params: {target: entity}}\n"
    "  fight: {target: {tag: foe}, priority: target.ammo, requires: [alert], options: [volley]}\n"
    "  idle: {priority: 0.2, do: {wait: 1}}\n"
    "  watch: {while: [alert], options: [idle]}\n"
    "  doze: {while: [not alert], options: [idle: {priority: 0.1}]}\n"
    "agents: {sentry: {actions: [fight, watch, doze]}}\n"
    "entities: {orc: {tags: [foe], state: {ammo: 1}}, ogre: {tags: [foe], state: {ammo: 2}}}\n";

static const char *sentry_tested(int code, const char *keys) {
    put_file("ai/sentry.yaml", sentry);
    ck_assert_int_eq(shell("echo 'tests: {it: {agent: sentry, %s}}' > ai/it.yaml", keys).code, 0);
    return output_of(code, "deem test ai 2>&1");
}

SHELL_TEST(a_test_may_have_an_inner_option_running) {
    /* Neither it nor its groups need meet their `requires`. */
    sentry_tested(0, "running: shoot(orc), expect: {picks: shoot(orc), scores: {fight: 0.55}}");
    sentry_tested(0, "state: {alert: true, ammo: 1}, expect: {picks: shoot(ogre)}");
    sentry_tested(0, "state: {alert: true, ammo: 1}, running: reload, "
                     "expect: {picks: reload, scores: {fight(ogre): 1.056, fight(orc): 0.5}}");
    sentry_tested(0, "running: idle, expect: {picks: doze, scores: {doze: 0.11}}");
    sentry_tested(0, "state: {alert: true}, running: idle, expect: {scores: {watch: 0.22}}");
    ASSERT_HAS(sentry_tested(1, "running: shoot, expect: {picks: shoot}"), "needs its arguments");
    tested(0, "running: scan, expect: {picks: drive, scores: {scan: 0.22, drive: 0.5}}");
}

static const char knight[] =
    "variables: {alarm: {type: bool, shared: true, wakes: true}}\n"
    "actions:\n"
    "  read: {do: [{emit: page}, {wait: 9}], on_exit: {wait: 0.51}}\n"
    "  run_out: {tier: 1, requires: [alarm], do: {wait: 9}}\n"
    "  study: {options: [read, run_out]}\n"
    "  turn: {channels: [], requires: [alarm], do: {become: wolf}}\n"
    "  stand: {do: {wait: 9}}\n"
    "agents:\n"
    "  knight: {actions: [read, run_out]}\n"
    "  monk: {actions: [study]}\n"
    "  cursed: {actions: [read, turn]}\n"
    "  peasant: {actions: [turn], default_action: stand}\n"
    "  wolf: {actions: [stand]}\n"
    "scenarios:\n"
    "  night:\n"
    "    spawn: [{name: k, agent: knight}, {name: m, agent: monk}, {name: c, agent: cursed},\n"
    "            {name: p, agent: peasant}]\n"
    "    events: {at: 1, set: alarm = true}\n";

#define NIGHT "deem run knight.yaml --scenario night --seconds 2 "

SHELL_TEST(run_names_the_interrupter_after_an_exit_that_takes_time) {
    put_file("knight.yaml", knight);
    const char *text = output_of(0, NIGHT);
    ASSERT_HAS(text, "k  stops read: interrupted by run_out\n");
    ASSERT_HAS(text, "m  stops read in study: interrupted by run_out\n");
    ASSERT_HAS(text, "c  stops read: it is interrupted\n");
}

SHELL_TEST(a_signal_names_the_action_that_emits_it) {
    put_file("knight.yaml", knight);
    ASSERT_HAS(output_of(0, NIGHT "--trace t"), "m  emits page from read in study\n");
    ASSERT_HAS(output_of(0, "deem trace t"), "m  emit page from read in study\n");
    ASSERT_JSON(output_of(0, NIGHT "--follow m --format json | grep emit"), "action", "\"read\"");
}

SHELL_TEST(events_before_a_become_belong_to_the_old_type) {
    put_file("knight.yaml", knight);
    const char *text = output_of(0, NIGHT "--follow peasant");
    ASSERT_HAS(text, "p  does turn\n");
    ASSERT_HAS(text, "p  becomes wolf\n");
    ASSERT_LACKS(text, "s stand");
    text = output_of(0, NIGHT "--follow wolf");
    ASSERT_LACKS(text, "turn");
    ASSERT_HAS(text, "p  starts stand\n");
    const char *json = output_of(0, NIGHT "--follow peasant --report --format json");
    ASSERT_JSON(json, "types.#", "1");
    ASSERT_JSON(json, "types.0.seconds", "1");
}

SHELL_TEST(a_trace_tells_what_a_pick_waits_for) {
    put_file("knight.yaml", knight);
    output_of(0, NIGHT "--trace t");
    const char *waits = "must wait: `read` takes its `on_exit` first\n";
    ASSERT_HAS(output_of(0, "deem trace t --follow k | grep 'picks run_out'"), waits);
    ASSERT_HAS(output_of(0, "deem trace t --follow m | grep 'picks study > run_out'"), waits);
    ASSERT_HAS(output_of(0, "deem trace t --follow c --all"), "the agent is becoming `wolf`\n");
    ASSERT_LACKS(output_of(0, "deem trace t --follow k --all | tail -3"), "must wait");
}
