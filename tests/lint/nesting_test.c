/* Calls, groups, channels and changes of type. */
#include "lint/linting.h"

static const char prelude[] = "lint: {rules: {unused: off, may-idle: off}}\n"
                              "sensors: {sight: {}}\n"
                              "variables:\n"
                              "  key: bool\n"
                              "  told: {type: bool, external: true}\n"
                              "  coins: {type: int, default: 5, min: 0}\n"
                              "  mood: {type: enum, values: [calm, wary, angry]}\n";

#define ACTIONS(actions) "actions: {" actions "}\n"
#define HAS(actions) "agents: {ant: {actions: [" actions "]}}\n"
#define SEES(actions) "agents: {ant: {sensors: [sight], actions: [" actions "]}}\n"
#define GROUP(keys, actions) ACTIONS("g: {" keys "}, " actions) HAS("g")
#define NEARING "target: {sensor: sight}, priority: 'distance(self, target)', do: {move_to: target}"

static const Linted inner_actions[] = {
    {"", ACTIONS("a: {do: {run: b}}, b: {use: step}") HAS("a, b")},
    {"", ACTIONS("a: {do: {run: b}}, b: {priority: 0}") HAS("a, b")},
    {"", GROUP("options: [b]", "b: {use: step}")},
    {"dead-action", ACTIONS("a: {do: {run: b}}, b: {requires: key}") HAS("a"), "`b` can never"},
    {"never-picked", GROUP("options: [a, b]", "a: {}, b: {priority: 0}"), "`b` always scores 0"},
    {"",
     ACTIONS("a: {do: {run: b(9)}}, b: {params: {n: {range: [1, 3]}}, requires: n > 5}") HAS("a")},
    {"contradiction",
     ACTIONS("a: {do: {run: b}}, b: {params: {n: {range: [1, 3]}}, requires: n > 5}") HAS("a")},
    {"", GROUP("params: {n: {values: [9]}}, options: [b]",
               "b: {params: {n: {range: [1, 3]}}, requires: n > 5}")},
    {"", ACTIONS("a: {do: {run: b(self)}}, b: {target: {sensor: sight}}") HAS("a")},
    {"missing-sensor", ACTIONS("a: {do: {run: b}}, b: {target: {sensor: sight}}") HAS("a")},
    {"", ACTIONS("a: {use: option, do: {run: rich}}, earn: {use: step, effects: coins += "
                 "1}") "goals: {rich: "
                       "{conditions: coins "
                       "> 3}}\n" HAS("a, earn")},
    {"", ACTIONS("a: {requires: mood == calm, do: [{run: b}, {set: mood = calm}]},"
                 "b: {requires: mood == calm, effects: mood = angry}") HAS("a")},
    {"", ACTIONS("a: {requires: mood == calm, effects: mood = angry, on_exit: {set: mood = calm}}")
             HAS("a")},
    {"", ACTIONS("a: {do: {repeat: {for: e in sight, do: {repeat: {for: f in sight, do: ["
                 "{check: e != f}, {wait: 1}, {set: f.coins -= 1}, {move_to: 'last_position(sight, "
                 "f)'}]}}}}}") SEES("a")},
    {"contradiction",
     ACTIONS("a: {do: {repeat: {for: e in sight if e.coins < 0, do: {face: e}}}}") SEES("a")},
    {"", ACTIONS("a: {effects: key = true, do: {wait: 1}, on_exit: {become: bee}}, b: {requires: "
                 "key}") "agents: {ant: {actions: [a]}, bee: {actions: [b]}}\n"
                         "tests: {t: {agent: ant, run: 0.5, expect: {never: [b]}}}\n"},
};

#define WAITS "do: {wait: 1}"

static const Linted contests[] = {
    {"", GROUP("select: first, options: [a, b]", "a: {}, b: {}")},
    {"", ACTIONS("g: {options: [a]}, a: {tier: 5}, b: {priority: 2, cooldown: 1}") HAS("g, b")},
    {"never-wins", GROUP("options: [a, b]", "a: {tier: 1, " WAITS "}, b: {}"),
     "`b` can never beat `a`"},
    {"", ACTIONS("g: {options: [a]}, a: {priority: 3}, b: {priority: 2}") HAS("b, g")},
    {"never-wins", ACTIONS("g: {options: [a]}, a: {priority: 0.5}, b: {}") HAS("g, b"),
     "`g` at most 0.5"},
    {"", ACTIONS("a: {tier: 1}, b: {channels: [arms]}, c: {channels: []}") HAS("a, b, c")},
    {"never-wins", ACTIONS("a: {tier: 1}, b: {channels: [main, arms]}") HAS("a, b")},
    {"", ACTIONS("a: {tier: 1, channels: [main, arms]}, b: {}, c: {tier: 2, channels: [arms], "
                 "requires: told}") HAS("a, b, c")},
    {"never-wins", GROUP("select: first, options: [a, b]", "a: {" WAITS "}, b: {priority: 9}"),
     "`select: first`"},
    {"", GROUP("select: first, options: [a, b]",
               "a: {requires: told, priority: 0.1, " WAITS "}, b: {" WAITS "}")},
    {"", GROUP("select: first, options: [a, b]", "a: {" WAITS "}, b: {tier: 1, requires: told}")},
    {"never-wins",
     ACTIONS("a: {" WAITS
             "}, b: {priority: 9}") "agents: {ant: {select: first, actions: [a, b]}}\n",
     "`b` can never"},
    {"",
     GROUP("lookahead: true, once: true, select: first, options: [a, b]", "a: {" WAITS "}, b: {}")},
    {"lowers-own-score", ACTIONS("g: {options: [a]}, a: {" NEARING "}") SEES("g")},
    {"", ACTIONS("g: {once: true, options: [a]}, a: {" NEARING "}") SEES("g")},
};

#define MACHINE(fighting, more)                                                 \
    ACTIONS("rest: {while: mood == calm, options: [idle, rage]},"               \
            "fight: {while: mood == angry, options: [" fighting "]}, idle: {}," \
            "rage: {channels: [], requires: told, effects: mood = angry}," more)

static const Linted states[] = {
    {"no-way-out", MACHINE("idle", "") HAS("rest, fight"), "`fight` is a state with no way out"},
    {"no-way-out", MACHINE("idle, rage", "") HAS("rest, fight")},
    {"", MACHINE("idle, cool", "cool: {channels: [], cooldown: 9, effects: mood = calm}")
             HAS("rest, fight")},
    {"", MACHINE("idle", "cool: {channels: [], cooldown: 9, effects: mood = calm}")
             HAS("rest, fight, cool")},
    {"no-way-out",
     MACHINE("idle", "cool: {channels: [], requires: mood != angry, effects: mood = calm}")
         HAS("rest, fight, cool")},
    {"", MACHINE("idle, quit", "quit: {channels: [], requires: told, do: {become: ant}}")
             HAS("rest, fight")},
    {"", MACHINE("idle", "flee: {tier: 1, requires: told}") HAS("rest, fight, flee")},
    {"no-way-out", ACTIONS("g: {tier: 1, requires: told, options: [a]}, a: {}, b: {}") HAS("g, b"),
     "has no `while`"},
    {"", ACTIONS("g: {tier: 1, while: told, options: [a]}, a: {}, b: {}") HAS("g, b")},
    {"",
     ACTIONS("g: {tier: 1, requires: told, options: [a]}, a: {cooldown: 1}, b: {}") HAS("g, b")},
};

#define FOR_EVER "b: {do: {repeat: {wait: 1}}}"

static const Linted calls[] = {
    {"endless-call",
     ACTIONS("a: {do: [{run: b}, {wait: 1}]}, b: {do: [{wait: 1}, {run: b}]}") HAS("a"),
     "`b` always leads back"},
    {"endless-call endless-call", ACTIONS("a: {do: {run: b}}, b: {do: {run: a}}") HAS("a")},
    {"", ACTIONS("a: {do: {first_of: [{check: told}, {run: a}]}}") HAS("a")},
    {"", ACTIONS("a: {requires: coins > 0, do: [{set: coins -= 1}, {run: a}]}") HAS("a")},
    {"endless-call", ACTIONS("a: {do: [{run: b}, {emit: done}]}," FOR_EVER) HAS("a"),
     "never reached"},
    {"", ACTIONS("a: {do: [{emit: begun}, {run: b}]}," FOR_EVER) HAS("a")},
    {"", ACTIONS("a: {do: [{race: [{run: b}, {wait: 3}]}, {emit: done}]}," FOR_EVER) HAS("a")},
    {"endless-call",
     ACTIONS("a: {do: [{run: g}, {emit: done}]}, g: {options: [b]}, b: {}") HAS("a")},
    {"",
     ACTIONS("a: {do: [{run: g}, {emit: done}]}, g: {once: true, options: [b]}, b: {}") HAS("a")},
    {"endless-call", ACTIONS("a: {on_exit: {run: b}}," FOR_EVER) HAS("a"), "`on_exit`"},
};

#define WALKS "do: {wander: 3}"

static const Linted movers[] = {
    {"two-movers", ACTIONS("a: {" WALKS "}, b: {channels: [], " WALKS "}") HAS("a, b"),
     "`b` can move the agent while `a` does"},
    {"two-movers", GROUP("options: [a, b]",
                         "a: {" WALKS "}, b: {channels: [arms], do: {run: c}}, c: {" WALKS "}")},
    {"two-movers", ACTIONS("a: {" WALKS "}, b: {channels: [arms], " WALKS
                           "}") "agents: {ant: {actions: [b], default_action: a}}\n"},
    {"", ACTIONS("a: {" WALKS "}, b: {channels: [arms], do: {wait: 1}}") HAS("a, b")},
    {"", ACTIONS("a: {cooldown: 1, " WALKS "}, b: {cooldown: 1, channels: [main, arms], " WALKS "}")
             HAS("a, b")},
    {"", ACTIONS("a: {while: told, " WALKS "}, b: {while: not told, channels: [], " WALKS "}")
             HAS("a, b")},
};

#define RUNS(keys) ACTIONS("a: {do: {run: b}}, b: {" keys "}")
#define PLANS(keys)                               \
    ACTIONS("b: {effects: key = true, " keys "}") \
    "goals: {open: {conditions: key}}\nagents: {ant: {actions: [b], goals: [open]}}\n"
#define CHOOSES "b: {params: {n: {range: [1, 3]}}, priority: n}"

static const Linted keys[] = {
    {"futile-key", RUNS("tier: 1") HAS("a"), "`b` is only run, so its `tier` cannot count"},
    {"futile-key", RUNS("priority: 2, considerations: {input: told}, inertia: 1") HAS("a"),
     "`priority`, `considerations` and `inertia`"},
    {"futile-key", RUNS("channels: [arms], rescore: false") HAS("a"), "`rescore` and `channels`"},
    {"", RUNS("cooldown: 1, cost: 3") HAS("a")},
    {"", RUNS("tier: 1, requires: told") HAS("a, b")},
    {"", RUNS("tier: 1") "agents: {ant: {actions: [a]}, bee: {actions: [b]}}\n"},
    {"", ACTIONS("a: {do: {run: b}}," CHOOSES) HAS("a")},
    {"futile-key", ACTIONS("a: {do: {run: b(2)}}," CHOOSES) HAS("a")},
    {"futile-key", PLANS("priority: 2"), "only a step of plans"},
    {"futile-key", PLANS("use: step, considerations: {input: told}")},
    {"", PLANS("use: both, priority: 2, requires: told")},
    {"", GROUP("options: [b]", "b: {use: step, priority: 2}")},
};

#define HATCHES(steps, more) \
    ACTIONS("a: {" steps "}, c: {}," more) "agents: {ant: {actions: [a]}, bee: {actions: [c]}}\n"

static const Linted changes[] = {
    {"dead-step", HATCHES("do: [{become: bee}, {emit: done}]", ""), "steps after a `become`"},
    {"", HATCHES("do: [{emit: done}, {become: bee}], on_exit: {emit: gone}", "")},
    {"dead-step", HATCHES("on_exit: [{become: bee}, {emit: done}]", "")},
    {"dead-step", HATCHES("do: [{locked: [{check: told}, {become: bee}]}, {emit: done}]", "")},
    {"dead-step", HATCHES("do: [{run: b}, {emit: done}]", "b: {do: {become: bee}}")},
    {"dead-step", HATCHES("do: {become: bee}, options: [c]", "")},
    {"dead-step", HATCHES("do: {first_of: [{become: bee}, {emit: done}]}", "")},
    {"", HATCHES("do: [{first_of: [{check: told}, {become: bee}]}, {emit: done}]", "")},
    {"", HATCHES("do: [{repeat: {while: told, do: {become: bee}}}, {emit: done}]", "")},
};

#define LOOKS(steps, more) ACTIONS("a: {lookahead: true, do: [" steps "]}," more) HAS("a")
#define TAKES_KEY "{together: [{wait: 1}, {set: key = true}]}"
#define OPENS "open: {requires: key}"

static const Linted rehearsals[] = {
    {"unrehearsed-step", LOOKS(TAKES_KEY ", {run: open}", OPENS), "`a` changes `key`"},
    {"", LOOKS("{set: key = true}, {run: open}", OPENS)},
    {"", LOOKS("{check: not key}," TAKES_KEY, "")},
    {"", LOOKS("{first_of: [" TAKES_KEY ", {check: key}]}", "")},
    {"unrehearsed-step", LOOKS("{repeat: {while: not key, do: " TAKES_KEY "}}", "")},
    {"unrehearsed-step", LOOKS("{run: b}, {run: open}", "b: {on_exit: {set: key = true}}," OPENS),
     "`b` changes `key`"},
    {"unrehearsed-step", LOOKS("{run: b}, {check: key}", "b: {finally: key = true}")},
    {"", LOOKS("{run: b}, {check: key}", "b: {expects: key = true, do: " TAKES_KEY "}")},
    {"", LOOKS("{run: b}", "b: {requires: not key, on_exit: {set: key = true}}")},
    {"unrehearsed-step",
     LOOKS("{race: [{wait: 1}, {run: b}]}, {check: key}", "b: {effects: key = true}")},
    {"unrehearsed-step",
     LOOKS("{run: g}, {check: key}", "g: {options: [b]}, b: {cooldown: 9, effects: key = true}")},
    {"",
     LOOKS("{run: g}, {check: key}", "g: {once: true, options: [b]}, b: {effects: key = true}")},
    {"unrehearsed-step", LOOKS("{together: [{wait: 1}, {check: told}]}", ""), "has a condition"},
    {"unrehearsed-step", LOOKS("{together: [{wait: 1}, {run: b}]}", "b: {requires: told}")},
    {"", LOOKS("{together: [{wait: 1}, {sequence: [{wait: 1}, {check: told}]}]}", "")},
    {"", ACTIONS("a: {do: [" TAKES_KEY ", {run: open}]}," OPENS) HAS("a")},
};

#define STATE(name) name ": {while: mood == " name ", options: [idle]},"
#define MOODS \
    "variables: {mood: {type: enum, values: [calm, wary, cross, angry], external: true}}\n"
#define WHEN(a, b) ACTIONS("a: {requires: " a "}, b: {requires: " b "}") HAS("a, b")

static const Linted lulls[] = {
    {"", MOODS ACTIONS(STATE("wary") STATE("cross") STATE("calm") STATE("angry") "idle: {}")
             HAS("wary, cross, calm, angry")},
    {"may-idle",
     MOODS ACTIONS(STATE("wary") STATE("calm") STATE("angry") "idle: {}") HAS("wary, calm, angry")},
    {"may-idle", MOODS ACTIONS(STATE("wary") STATE("cross") STATE("calm") STATE(
                     "angry") "idle: {cooldown: 1}") HAS("wary, cross, calm, angry")},
    {"", MOODS WHEN("mood == wary or mood == cross", "mood == angry or mood == calm")},
    {"", WHEN("told", "not told")},
    {"", WHEN("hp < 3", "hp >= 3")},
    {"may-idle", WHEN("hp < 3", "hp > 3")},
    {"may-idle", WHEN("[told, hp > 3]", "not told")},
    {"", ACTIONS("g: {while: told, options: [a, b]}, a: {requires: hp < 3}, b: {requires: hp > 2},"
                 "c: {requires: not told}") HAS("g, c")},
    {"may-idle", ACTIONS("g: {while: told, options: [a]}, a: {requires: hp < 3},"
                         "c: {requires: not told}") HAS("g, c")},
    {"may-idle", ACTIONS("a: {requires: told, priority: hp}, b: {requires: not told}") HAS("a, b")},
};

TEST_LOOP(keys_for_picking_need_an_option_that_is_picked, COUNT_OF(keys)) {
    assert_linted(prelude, keys[_i]);
}

TEST_LOOP(no_step_follows_a_become, COUNT_OF(changes)) {
    assert_linted(prelude, changes[_i]);
}

TEST_LOOP(a_lookahead_must_see_what_its_way_depends_on, COUNT_OF(rehearsals)) {
    assert_linted(prelude, rehearsals[_i]);
}

TEST(a_lookahead_is_followed_through_any_number_of_variables) {
    char yaml[2000];
    Writer writer = deem_writer(yaml, sizeof yaml);
    deem_write(&writer, "lint: {rules: {unused: off}}\nvariables: {");
    for (int i = 0; i < 130; i++) deem_write_format(&writer, "a%d: int, ", i);
    deem_write(&writer, "key: bool}\n");
    assert_linted(yaml, rehearsals[0]);
}

TEST_LOOP(conditions_that_cover_every_case_leave_no_agent_idle, COUNT_OF(lulls)) {
    assert_linted(
        "lint: {rules: {unused: off}}\n"
        "variables: {told: {type: bool, external: true}, hp: {type: int, external: true}}",
        lulls[_i]);
}

TEST_LOOP(what_is_run_or_in_a_group_can_act, COUNT_OF(inner_actions)) {
    assert_linted(prelude, inner_actions[_i]);
}

TEST_LOOP(options_compete_in_their_own_selector_and_channels, COUNT_OF(contests)) {
    assert_linted(prelude, contests[_i]);
}

TEST_LOOP(a_state_needs_a_way_out, COUNT_OF(states)) {
    assert_linted(prelude, states[_i]);
}

TEST_LOOP(a_call_needs_an_end, COUNT_OF(calls)) {
    assert_linted(prelude, calls[_i]);
}

TEST_LOOP(only_one_option_moves_the_agent, COUNT_OF(movers)) {
    assert_linted(prelude, movers[_i]);
}

TEST(inner_actions_and_members_are_used) {
    assert_linted(
        "sensors: {sight: {}}\n",
        (Linted){"",
                 ACTIONS("g: {options: [a]}, a: {do: {repeat: {for: e in sight, do: {run: b(e)}}}},"
                         "b: {target: entity, do: {face: target}}") SEES("g")});
}
