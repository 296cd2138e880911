/* What can start, what can win, and what can be planned for. */
#include "lint/linting.h"

static const char prelude[] = "lint: {rules: {unused: off, may-idle: off}}\n"
                              "entities: {well: {}, mill: {}}\n"
                              "methods: {is_safe: bool, is_rich: {returns: bool, reads: coins}}\n"
                              "sensors: {sight: {}}\n"
                              "variables:\n"
                              "  key: bool\n"
                              "  open: bool\n"
                              "  told: {type: bool, external: true}\n"
                              "  alarm: {type: bool, shared: true}\n"
                              "  coins: {type: int, default: 5, min: 0}\n"
                              "  hunger: {type: float, min: 0, max: 100, rate: 1}\n"
                              "  mood: {type: enum, values: [calm, wary, angry]}\n"
                              "  at: {type: entity, default: well}\n";

/* Each option may rest, so that none beats another for good. */
#define OPTION(name, keys) "  " name ": {cooldown: 1, " keys "}\n"
#define NEEDS(condition) "actions:\n" OPTION("act", "requires: '" condition "'")
#define HAS(actions) "agents: {ant: {actions: [" actions "]}}\n"
#define PLANS(steps, goal) "actions: {" steps "}\ngoals: {win: {conditions: '" goal "'}}\n"
#define PLANNER(steps) "agents: {ant: {actions: [" steps "], goals: [win]}}\n"
#define HUNGRY "considerations: {input: hunger, bookends: [0, 100]}"

static const Linted starts[] = {
    {"dead-action", NEEDS("key") HAS("act"), "`key` is always false"},
    {"", NEEDS("told") HAS("act")},
    {"dead-action", NEEDS("key") OPTION("get", "effects: key = true") HAS("act"),
     "`get` changes `key`, but no agent has it"},
    {"dead-action dead-action",
     NEEDS("key") OPTION("get", "requires: open, effects: key = true") HAS("act, get"),
     "`get` would change `key`"},
    {"dead-action", "actions:\n" OPTION("act", "requires: told, while: not told") HAS("act"),
     "fails as soon as it starts"},
    {"", "actions:\n" OPTION("act", "requires: hunger > 50, while: hunger > 10") HAS("act")},
    {"never-wins", "actions: {a: {}, b: {}, top: {tier: 1}}\n" HAS("a, b, top"),
     "note: `b` can never beat `top`"},
    {"", NEEDS("is_safe()") HAS("act")},
    {"", NEEDS("hunger > 50") HAS("act")},
    {"", NEEDS("position.x > 50") HAS("act")},
    {"", NEEDS("at == none") HAS("act")},
    {"dead-action", NEEDS("at == mill") HAS("act")},
    {"dead-action", NEEDS("coins > 5") OPTION("pay", "effects: coins -= 1") HAS("act, pay"),
     "from 0 to 5"},
    {"", NEEDS("coins == 3") OPTION("pay", "effects: coins -= 1") HAS("act, pay")},
    {"", NEEDS("coins == 9000") OPTION("earn", "effects: coins = coins + 1") HAS("act, earn")},
    {"dead-action", NEEDS("mood == wary") OPTION("rage", "effects: mood = angry") HAS("act, rage"),
     "never `wary`"},
    {"", NEEDS("key") OPTION("get", "expects: key = true") HAS("act, get")},
    {"", NEEDS("key") OPTION("get", "finally: key = true") HAS("act, get")},
    {"", NEEDS("key") OPTION("get", "do: {set: key = true}") HAS("act, get")},
    {"", NEEDS("key") OPTION("copy", "effects: key = open") OPTION("get", "effects: open = true")
             HAS("act, copy, get")},
    {"dead-action dead-action",
     NEEDS("key") OPTION("get", "requires: key, effects: key = true") HAS("act, get")},
    {"", NEEDS("key") "agents: {ant: {actions: act, state: {key: true}}}"},
    {"dead-action", NEEDS("not key") "agents: {ant: {actions: act, state: {key: true}}}"},
    {"", NEEDS("key") HAS("act") "scenarios: {s: {spawn: {agent: ant, state: {key: true}}}}"},
    {"", NEEDS("alarm") HAS("act") "scenarios: {s: {events: {at: 1, set: alarm = true}}}"},
    {"",
     NEEDS("key") HAS("act") "tests: {t: {agent: ant, state: {key: true}, expect: {picks: act}}}"},
    {"", NEEDS("key") OPTION(
             "give", "target: {}, effects: target.key = true") "agents: {ant: {actions: act}, bee: "
                                                               "{actions: give}}"},
    {"", NEEDS("well.key") OPTION(
             "get", "effects: key = true") "agents: {ant: {actions: act}, bee: {actions: get}}"},
    {"dead-action",
     NEEDS("key") OPTION(
         "get", "effects: key = true") "agents: {ant: {actions: act}, bee: {actions: [act, get]}}",
     "for `ant`, `act`"},
    {"", NEEDS("key")
             OPTION("get", "effects: key = true") "agents: {base: {actions: act}, ant: {extends: "
                                                  "base}, bee: {extends: base, actions: get}}"},
    {"dead-action", "actions: {act: {while: key}}\n" HAS("act"), "fails as soon as"},
    {"contradiction", NEEDS("key and not key") HAS("act")},
    {"missing-sensor", NEEDS("count(sight) > 0") HAS("act"), "add `sight`"},
    {"", NEEDS("count(sight) > 0") "agents: {base: {actions: act}, ant: {extends: base, sensors: "
                                   "sight}}"},
};

TEST_LOOP(an_action_is_dead_only_if_nothing_can_let_it_start, COUNT_OF(starts)) {
    assert_linted(prelude, starts[_i]);
}

static const Linted plans[] = {
    {"", PLANS("get: {effects: key = true}, go: {requires: key, effects: open = true}", "open")
             PLANNER("go, get")},
    {"unreachable-goal", PLANS("", "open") PLANNER("")},
    {"", PLANS("", "told") PLANNER("")},
    {"", PLANS("", "is_safe()") PLANNER("")},
    {"unreachable-goal", PLANS("", "is_rich()") PLANNER("")},
    {"", PLANS("earn: {effects: coins += 1}", "is_rich()") PLANNER("earn")},
    {"unreachable-goal", PLANS("work: {effects: hunger += 1}", "hunger < 10") PLANNER("work"),
     "nearer"},
    {"", PLANS("eat: {effects: hunger -= 1}", "hunger < 10") PLANNER("eat")},
    {"unreachable-goal",
     PLANS("pay: {effects: coins -= 1}", "coins > start(coins)") PLANNER("pay")},
    {"unreachable-goal", PLANS("rage: {effects: mood = angry}", "mood == calm") PLANNER("rage")},
    {"unreachable-goal", PLANS("go: {effects: open = true, " HUNGRY "}", "open") PLANNER("go"),
     "`use: both`"},
    {"",
     PLANS("go: {expects: position = mill.position}", "distance(self, mill) < 1") PLANNER("go")},
    {"", PLANS("go: {params: {to: {wanted: at}}, effects: at = to}", "at == mill") PLANNER("go")},
    {"never-picked", PLANS("", "not open") PLANNER(""), "always met already"},
    {"always-true", PLANS("", "coins >= 0") PLANNER("")},
    {"never-picked",
     "goals: {win: {requires: hunger < 5, conditions: hunger < 10}}\n"
     "actions: {eat: {effects: hunger = 0}}\n" PLANNER("eat"),
     "met whenever"},
    {"dead-action", PLANS("nap: {do: {wait: 1}}", "told") PLANNER("nap"), "`use: option`"},
    {"dead-action", PLANS("get: {effects: key = true}", "told") PLANNER("get"),
     "no plan has a use"},
    {"dead-action", "actions: {get: {use: step, effects: key = true}}\n" HAS("get"), "no goal"},
    {"", PLANS("nap: {}", "told") "agents: {ant: {actions: nap, goals: win, default_action: nap}}"},
    {"unreachable-goal",
     PLANS("go: {effects: open = true}", "open") "agents: {base: {goals: win}, ant: {extends: "
                                                 "base, actions: go}, bee: {extends: base}}",
     "for `bee`"},
    {"zero-cost", PLANS("go: {cost: 0, effects: open = true}", "open") PLANNER("go")},
    {"", "actions: {go: {cost: 0}}\n" HAS("go")},
    {"zero-cost free-cycle zero-cost",
     PLANS("up: {cost: 0, effects: coins += 2}, down: {cost: 0, effects: coins += -2}", "coins > 9")
         PLANNER("up, down")},
    {"zero-cost zero-cost", PLANS("a: {cost: 0, requires: mood == calm, effects: mood = wary},"
                                  "b: {cost: 0, requires: mood == wary, effects: mood = angry}",
                                  "mood == angry") PLANNER("a, b")},
};

TEST_LOOP(goals_and_steps_are_judged_together, COUNT_OF(plans)) {
    assert_linted(prelude, plans[_i]);
}

#define RIVALS(first, second) "actions: {a: {" first "}, b: {" second "}}\n"

static const Linted contests[] = {
    {"never-picked", RIVALS("priority: 0", "") HAS("a, b")},
    {"never-picked",
     RIVALS("requires: hunger >= 50, considerations: {input: hunger, bookends: [0, 50], curve: "
            "inverse}",
            "") HAS("a, b"),
     "whenever the option may start"},
    {"", RIVALS("priority: 0", "") "agents: {ant: {actions: [a, b], default_action: a}}"},
    {"never-wins", RIVALS("priority: 2", HUNGRY) HAS("a, b"), "at least 2, and `b` at most 1"},
    {"never-wins", RIVALS("", "") HAS("a, b"), "a tie"},
    {"never-wins",
     RIVALS("priority: 9", "tier: 1") "agents: {ant: {actions: [a, b], select: random}}",
     "higher tier"},
    {"", RIVALS("priority: 2", "") "agents: {ant: {actions: [a, b], select: weighted_random}}"},
    {"", RIVALS("priority: 0.9", HUNGRY) HAS("a, b")},
    {"", RIVALS("priority: 9, " HUNGRY, "") HAS("a, b")},
    {"", RIVALS("priority: 2, requires: told", "") HAS("a, b")},
    {"", RIVALS("priority: 2, cooldown: 1", "") HAS("a, b")},
    {"", RIVALS("priority: 2, target: {}", "") HAS("a, b")},
    {"", RIVALS("priority: 2, do: {move_to: mill}", "") HAS("a, b")},
    {"", RIVALS("priority: 2", "priority: coins") HAS("a, b")},
};

TEST_LOOP(an_option_loses_only_to_one_that_is_always_better, COUNT_OF(contests)) {
    assert_linted(prelude, contests[_i]);
}

#define NAP                                                                                       \
    "considerations: {late: {input: time(), bookends: [0, 9]}}\nactions: {nap: {considerations: " \
    "late}}\n"

static const Linted notes[] = {
    {"may-idle", NAP HAS("nap")},
    {"", NAP "agents: {ant: {actions: nap, default_action: nap}}"},
    {"", "actions: {nap: {}}\n" HAS("nap")},
    {"shared-consideration may-idle may-idle",
     NAP "agents: {ant: {actions: nap}, bee: {actions: nap}}", "`bee` has it through `nap`"},
    {"may-idle may-idle",
     NAP "agents: {base: {actions: nap}, ant: {extends: base}, bee: {extends: base}}"},
    {"unused unused unused unused unused unused unused",
     "constants: {a: 1}\nvariables: {b: int}\ncurves: {c: linear}\nsensors: {d: {}}\nstates: {e: "
     "{}}\n"
     "actions: {f: {}}\ngoals: {g: {conditions: time() > 1}}\nmethods: {h: int}\nentities: {i: "
     "{}}"},
    {"", "entities: {a: {tags: team_a}}\nsensors: {s: {tags: [team_b, player]}}\n"
         "actions: {nap: {}}\nagents: {ant: {actions: nap, sensors: s}}"},
};

TEST_LOOP(notes_and_unused_definitions, COUNT_OF(notes)) {
    assert_linted("", notes[_i]);
}
