/* The commands, where agents ask and order, and where profiles and maps apply. */
#include "cli/shell.h"

/* Ana is turned down by Bo, times out on Cy, and is served by Dee. */
static const char yard[] =
    "variables: {wood: {type: int, min: 0}, delay: float}\n"
    "actions:\n"
    "  give:\n"
    "    on_request: true\n"
    "    offered_to: friend\n"
    "    cost: 2\n"
    "    requires: wood >= 1\n"
    "    effects: [wood -= 1, asker.wood += 1]\n"
    "    do: {wait: delay}\n"
    "  sing: {on_request: true}\n"
    "  ask: {request: {action: give, timeout: 2}, expects: wood += 1, retry_after: 99}\n"
    "  beg: {request: give}\n"
    "  chop: {use: step, cost: 3, effects: wood += 1}\n"
    "  nap: {priority: 2, do: {wait: 99}}\n"
    "goals: {stock: {conditions: wood >= 1}}\n"
    "agents:\n"
    "  builder: {tags: friend, actions: ask, goals: stock}\n"
    "  stranger: {actions: ask, goals: stock}\n"
    "  beggar: {actions: beg}\n"
    "  sleeper: {actions: [give, sing, nap]}\n"
    "  cutter: {actions: [give, chop]}\n"
    "scenarios:\n"
    "  day:\n"
    "    spawn:\n"
    "      - {name: ana, agent: builder}\n"
    "      - {name: bo, agent: sleeper}\n"
    "      - {name: cy, agent: cutter, state: {delay: 9}}\n"
    "      - {name: dee, agent: cutter}\n"
    "tests:\n"
    "  wood is cut first:\n"
    "    {scenario: day, agent: dee, goal: give(ana), expect: {plan: [chop, give(ana)], cost: "
    "5}}\n";

static const char *in_yard(int code, const char *command) {
    put_file("yard.yaml", yard);
    return output_of(code, command);
}

SHELL_TEST(the_plan_for_an_action_on_request_ends_with_it) {
    const char *text =
        in_yard(0, "deem plan yard.yaml --scenario day --agent dee --goal 'give(ana)'");
    ASSERT_HAS(text, "in 2 steps at a cost of 5");
    ASSERT_HAS(text, "give(ana)     2  wood 1 → 0, ana.wood 0 → 1");
    const char *json = in_yard(0, "deem plan yard.yaml --scenario day --agent dee --goal "
                                  "'give(ana)' --set wood=1 --format json");
    ASSERT_JSON(json, "steps.#", "1");
    ASSERT_JSON(json, "cost", "2");
    ASSERT_HAS(in_yard(0, "deem test yard.yaml"), "1 passed");
}

SHELL_TEST(what_is_on_request_is_planned_only_with_its_arguments) {
    put_file("yard.yaml", yard);
    Outcome outcome = shell("deem plan yard.yaml --agent cutter --goal give");
    ck_assert_int_eq(outcome.code, 2);
    ASSERT_HAS(outcome.err, "give(asker)");
}

SHELL_TEST(a_missing_helper_is_explained) {
    ASSERT_HAS(in_yard(1, "deem plan yard.yaml --agent builder --goal stock"),
               "no other agent offers `give`");
    ASSERT_HAS(in_yard(1, "deem plan yard.yaml --scenario day --agent stranger --goal stock"),
               "`give` is offered only to agents with the tag `friend`");
    ASSERT_HAS(in_yard(0, "deem decide yard.yaml --agent beggar"), "nobody offers `give` to it");
}

SHELL_TEST(an_action_on_request_is_shown_as_an_action) {
    ASSERT_LACKS(in_yard(0, "deem decide yard.yaml --agent cutter"), "goal");
    const char *json = in_yard(0, "deem decide yard.yaml --agent cutter --format json");
    ASSERT_JSON(json, "options.0.kind", "\"action\"");
    ASSERT_JSON(json, "options.0.dropped", "\"unasked\"");
}

SHELL_TEST(a_report_counts_requests_by_how_they_end) {
    const char *json =
        in_yard(0, "deem run yard.yaml --scenario day --seconds 9 --report --format json");
    ASSERT_JSON(json, "types.0.requests.0.name", "\"give\"");
    ASSERT_JSON(json, "types.0.requests.0.asked", "3");
    ASSERT_JSON(json, "types.0.requests.0.declined", "1");
    ASSERT_JSON(json, "types.0.requests.0.timed_out", "1");
    ASSERT_JSON(json, "types.0.requests.0.done", "1");
    ASSERT_JSON(json, "types.1.never_picked", "[\"give\"]");
    ASSERT_JSON(json, "types.1.never_asked", "[\"sing\"]");
    ASSERT_JSON(json, "types.2.goals.#", "0");
    json = in_yard(
        0, "deem run yard.yaml --scenario day --seconds 9 --report --follow bo --format json");
    ASSERT_JSON(json, "types.0.never_asked", "[\"sing\"]");
    const char *text = in_yard(0, "deem run yard.yaml --scenario day --seconds 9 --report");
    ASSERT_HAS(text, "asks for  asked  done  declined  timed out  failed  withdrawn\n"
                     "  give          3     1         1          1       -          -\n");
    ASSERT_HAS(text, "never asked   sing");
}

SHELL_TEST(a_squad_waits_and_its_withdrawn_order_is_no_flip) {
    put_file("team.yaml",
             "actions:\n"
             "  drill: {cooldown: 1, do: {race: [{roles: {guard: stand}}, {wait: 1}]}}\n"
             "  stand: {on_request: true, priority: 2, do: {wait: 9}}\n"
             "  stroll: {do: {wait: 99}}\n"
             "agents: {team: {members: crew, actions: drill}, hand: {tags: crew, actions: [stand, "
             "stroll]}}\n"
             "entities: {alpha: {agent: team}, bo: {agent: hand}}\n");
    const char *json =
        output_of(0, "deem run team.yaml --seconds 8 --dt 0.25 --report --format json");
    ASSERT_JSON(json, "types.0.idle.share", "0");
    ASSERT_JSON(json, "types.0.waits", "0.5");
    ASSERT_JSON(json, "types.0.requests.0.withdrawn", "4");
    ASSERT_JSON(json, "types.1.flips.#", "0");
    ASSERT_HAS(output_of(0, "deem run team.yaml --seconds 8 --report"), "  waits  ");
}

static const char tuned[] =
    "constants: {reach: 10}\n"
    "profiles: {keen: {constants: {reach: 20}}}\n"
    "variables: {fed: bool, scale: float}\n"
    "maps:\n"
    "  threat: {size: [9, 9], sources: [{radius: reach * 2}, {radius: scale}]}\n"
    "considerations: {cheap: {input: plan_cost(), bookends: [0, reach], curve: inverse}}\n"
    "actions:\n"
    "  eat: {effects: fed = true}\n"
    "  hide: {use: option, requires: 'influence(threat, self) > 9'}\n"
    "goals: {dine: {conditions: fed, considerations: cheap}}\n"
    "agents: {cat: {actions: [eat, hide], goals: dine}}\n";

SHELL_TEST(a_plot_follows_the_profile) {
    put_file("tuned.yaml", tuned);
    ASSERT_HAS(output_of(0, "deem curve tuned.yaml cheap --at 5"), "5 scores 0.5\n");
    ASSERT_HAS(output_of(0, "deem curve tuned.yaml cheap --at 5 --profile keen"),
               "5 scores 0.75\n");
    const char *json = output_of(0, "deem curve tuned.yaml threat --profile keen --format json");
    ASSERT_JSON(json, "curves.0.points.50", "[20,0.5]");
    ASSERT_JSON(json, "curves.1.points.50", "[0.5,0.5]");
    Outcome outcome = shell("deem curve tuned.yaml cheap --profile kean");
    ck_assert_int_eq(outcome.code, 2);
    ASSERT_HAS(outcome.err, "keen");
}

static const char graded[] =
    "constants: {rest: 1}\n"
    "profiles: {lazy: {constants: {rest: 0}}}\n"
    "variables: {is_open: bool}\n"
    "actions:\n"
    "  knock: {priority: rest, learn: {on_failure: 2}, do: [{check: is_open}]}\n"
    "  nap: {priority: 0.1, do: [{wait: 9}]}\n"
    "agents: {cat: {actions: [knock, nap]}}\n"
    "scenarios: {main: {profile: lazy, spawn: [{agent: cat}]}}\n"
    "tests: {plain: {agent: cat, profile: none, expect: {picks: knock}}}\n";

SHELL_TEST(no_profile_can_stand_in_place_of_a_scenarios) {
    put_file("graded.yaml", graded);
    ASSERT_LACKS(output_of(0, "deem run graded.yaml --scenario main --seconds 1 --save s"),
                 "knock");
    ASSERT_HAS(output_of(0, "deem run graded.yaml --scenario main --seconds 1 --profile none"),
               "knock");
    ASSERT_HAS(output_of(0, "deem run graded.yaml --seconds 1 --load s --profile none"), "knock");
    ASSERT_HAS(output_of(0, "deem test graded.yaml --profile lazy"), "1 passed");
}

SHELL_TEST(a_trace_tells_of_a_lesson_in_words) {
    put_file("graded.yaml", graded);
    output_of(0, "deem run graded.yaml --scenario main --seconds 1 --profile none --trace t");
    ASSERT_HAS(output_of(0, "deem trace t"), "learn knock costs × 2: failed\n");
    ASSERT_HAS(output_of(0, "deem trace t --record 6"), "knock costs × 2\n");
}

SHELL_TEST(a_traced_decision_shows_what_the_agent_was_asked_for) {
    in_yard(0, "deem run yard.yaml --scenario day --seconds 1 --trace t");
    ASSERT_HAS(output_of(0, "deem trace t --record 21"), "give(ana) of cy by ana: asked");
}

SHELL_TEST(a_decision_tells_what_maps_hold_and_that_costs_are_yet_to_count) {
    put_file("tuned.yaml", tuned);
    const char *text = output_of(0, "deem decide tuned.yaml --agent cat");
    ASSERT_HAS(text, "influence(threat, self) > 9 (influence(threat, self)");
    ASSERT_HAS(text, "dine counts as free until it is planned");
}
