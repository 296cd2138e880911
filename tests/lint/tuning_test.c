/* The general rules, through profiles, learning and maps. */
#include "lint/linting.h"

static const char prelude[] = "lint: {rules: {unused: off, may-idle: off}}\n"
                              "constants: {level: 1, zero: 0, top: 100}\n"
                              "profiles: {hard: {constants: {level: 2, zero: 3, top: 120}}}\n"
                              "sensors: {sight: {}}\n"
                              "variables:\n"
                              "  key: bool\n"
                              "  coins: {type: int, min: 0, max: 50}\n"
                              "  health: {type: float, min: 0, max: 100, external: true}\n";

#define ACT(keys) "actions: {act: {" keys "}}\nagents: {ant: {actions: act}}\n"
#define RIVALS(first, second) \
    "actions: {a: {" first "}, b: {" second "}}\nagents: {ant: {actions: [a, b]}}\n"
#define PLANS(step, goal)                                    \
    "actions: {act: {" step "}}\ngoals: {win: {" goal "}}\n" \
    "agents: {ant: {actions: act, goals: win}}\n"
#define WATCHES(tags, keys)                                                                \
    "sensors: {eyes: {tags: [" tags "]}}\nactions: {act: {learn: {from: eyes" keys "}}}\n" \
    "agents: {ant: {tags: ant, sensors: eyes, actions: act}, bee: {tags: bee}}\n"          \
    "entities: {gate: {tags: door}}\n"

static const Linted profiles[] = {
    {"", ACT("requires: level > 1")},
    {"", ACT("requires: level > 0")},
    {"", ACT("requires: level > 5")},
    {"", ACT("requires: profile == hard")},
    {"contradiction", ACT("requires: coins > top")},
    {"", ACT("requires: health > top - 10")},
    {"dead-action", ACT("requires: coins > level"), "`coins` is always 0"},
    {"", ACT("priority: zero")},
    {"never-picked", ACT("priority: 1 - level")},
    {"", ACT("priority: 0") "profiles: {bold: {priorities: {act: 1}}}"},
    {"", RIVALS("priority: 1.5", "priority: level")},
    {"never-wins", RIVALS("priority: 2.5", "priority: level")},
    {"futile-effect", ACT("effects: coins = top"), "write `50`"},
    {"", ACT("effects: health = top")},
    {"futile-effect", ACT("effects: coins += level / 4")},
    {"", ACT("effects: coins += level / 2")},
    {"", ACT("considerations: {input: health, bookends: [0, top]}")},
    {"ill-fitting-bookends", ACT("considerations: {input: coins, bookends: [0, top * 2]}"),
     "from 0 to 50"},
    {"missing-bookends", ACT("considerations: {input: health * level}")},
    {"", ACT("considerations: {input: level, bookends: [0, 9]}")},
    {"unreachable-goal",
     PLANS("use: option, cooldown: 1, effects: coins += 1", "conditions: coins > level"),
     "with `coins` in"},
};

TEST_LOOP(a_finding_holds_in_every_profile, COUNT_OF(profiles)) {
    assert_linted(prelude, profiles[_i]);
}

static const Linted futile_profiles[] = {
    {"futile-profile", "profiles: {easy: {}}", "`easy` is empty"},
    {"", "profiles: {easy: {}}\n" ACT("requires: profile != easy")},
    {"futile-profile", "profiles: {easy: {}}\n" ACT("do: {set: profile = easy}")},
    {"futile-profile", "constants: {aim: 1}\nprofiles: {easy: {constants: {aim: 1}}}",
     "changes nothing"},
    {"futile-profile", "profiles: {easy: {priorities: {act: 2}}}\n" ACT("priority: 2")},
    /* As an agent's own, it undoes the world's. */
    {"", "profiles: {easy: {constants: {level: 1}}}"},
    {"futile-profile",
     "profiles: {easy: {priorities: {act: 2}}}\n" PLANS("effects: key = true", "conditions: key"),
     "`act` never competes"},
    {"",
     "profiles: {easy: {priorities: {win: 2}}}\n" PLANS("effects: key = true", "conditions: key")},
};

TEST_LOOP(a_profile_must_change_something, COUNT_OF(futile_profiles)) {
    assert_linted(prelude, futile_profiles[_i]);
}

#define WINS(keys) PLANS("effects: key = true", "conditions: key, " keys)

static const Linted lessons[] = {
    {"", RIVALS("priority: 2, do: {check: 'random(0, 1) < 0.5'}", "priority: 1")},
    {"contradiction", ACT("do: {check: health > 100}")},
    {"futile-learning", ACT("learn: {max: 1}"), "raise `max`"},
    {"futile-learning", ACT("learn: {on_failure: 1}"), "raise `on_failure`"},
    {"", ACT("learn: {max: 1, min: 0.5}")},
    {"futile-learning", ACT("learn: {per_target: true}"), "but has none"},
    {"", ACT("learn: {per_target: true}, params: {door: {tag: door}}")},
    {"futile-learning", ACT("requires: learned(act) < 2"), "this does not learn"},
    {"futile-learning",
     "actions: {act: {requires: learned(other) > 2}, other: {learn: true}}\n"
     "agents: {ant: {actions: act}}",
     "the agent lacks this"},
    {"futile-learning",
     RIVALS("target: {tag: door}, learn: {per_target: true}", "requires: learned(a) > 2"),
     "name the target"},
    {"", RIVALS("target: {tag: door}, learn: {per_target: true}",
                "requires: 'learned(a, parent) > 2'")},
    {"cost-raises-score", WINS("considerations: {input: plan_cost(), bookends: [0, 9]}")},
    {"cost-raises-score", WINS("considerations: {input: plan_cost(), bookends: [0, 9], "
                               "curve: [[0, 0.5], [0.5, 1], [1, 0]]}")},
    {"", WINS("considerations: {input: 9 - plan_cost(), bookends: [0, 9]}")},
    {"cost-raises-score", WINS("priority: plan_cost() * level"), "1 / (1 + plan_cost())"},
    {"", WINS("priority: health / (1 + plan_cost())")},
    {"", WINS("priority: 1 - plan_cost() / (1 + plan_cost())")},
    {"", WINS("priority: 9 / plan_cost()")},
    {"", ACT("learn: true")},
    {"never-picked", ACT("learn: true, priority: 0")},
    {"never-wins", RIVALS("priority: 2", "learn: true")},
    {"", RIVALS("priority: 2", "learn: {min: 0.25}")},
    {"", RIVALS("priority: 2, learn: true, while: health > 5", "priority: 1")},
    {"zero-cost", PLANS("cost: 0, learn: true, effects: key = true", "conditions: key")},
    {"contradiction", ACT("learn: {max: 4}, requires: learned(act) > 4")},
    {"missing-bookends", ACT("learn: {max: 4}, considerations: {input: learned(act)}"), "[1, 4]"},
    {"missing-sensor", ACT("learn: {from: sight}")},
    {"futile-learning", WATCHES("door", ""), "notices no agent"},
    {"futile-learning", WATCHES("bee", ""), "notices no agent"},
    {"futile-learning", WATCHES("ant", ", trust: 0"), "raise `trust`"},
    {"", WATCHES("door, ant", "")},
    {"", WATCHES("door, crew", "")},
    {"", PLANS("effects: key = true", "conditions: key, considerations: {input: plan_cost(), "
                                      "bookends: [0, 9], curve: inverse}")},
    {"missing-bookends",
     PLANS("effects: key = true",
           "conditions: key, considerations: {input: plan_cost(), curve: inverse}")},
};

TEST_LOOP(learning_keeps_to_its_bounds, COUNT_OF(lessons)) {
    assert_linted(prelude, lessons[_i]);
}

#define MAP(source) "maps: {heat: {size: [9, 9], sources: {radius: 3, " source "}}}\n"

#define SPOT(keys) ACT("params: {spot: {around: self, " keys "}}")

static const Linted maps[] = {
    {"coarse-grid", "maps: {heat: {size: [9, 9], cell: 3, sources: {radius: level}}}",
     "radius of 2"},
    {"", "maps: {heat: {size: [9, 9], cell: 2, sources: {radius: level}}}"},
    {"coarse-grid", SPOT("radius: 2, spacing: 3"), "no point at all"},
    {"coarse-grid", SPOT("radius: 0"), "radius is 0"},
    {"", SPOT("radius: 2, spacing: 2")},
    {"", SPOT("radius: health")},
    {"coarse-grid", SPOT("radius: 300, spacing: 1"), "will be 2 apart"},
    {"", SPOT("radius: 300, spacing: 2")},
    {"", MAP("falloff: disc") "curves: {disc: [[0, 1]]}\n"},
    {"flat-curve", MAP("falloff: disc") "curves: {disc: [[0, 1]]}\n" ACT(
                       "considerations: {input: health / 100, curve: disc}")},
    {"rising-falloff", MAP("falloff: linear"), "try `inverse`"},
    {"rising-falloff", MAP("falloff: smoothstep"), "stamps a ring"},
    {"", MAP("falloff: decay")},
    {"", MAP("falloff: [[0, 0], [0.5, 1], [1, 0.1]]")},
    {"contradiction", MAP("where: health < 0")},
    {"", MAP("strength: health") ACT("requires: 'influence(heat, self) > 3'")},
};

TEST_LOOP(maps_are_checked_as_what_they_are, COUNT_OF(maps)) {
    assert_linted(prelude, maps[_i]);
}

#define HEAT                                                                 \
    "maps: {heat: {size: [9, 9], sources: {radius: 3, strength: warmth}}}\n" \
    "variables: {warmth: float}\n"

static const Linted uses[] = {
    {"unused", HEAT, "the map `heat`"},
    {"", HEAT ACT("requires: 'influence(heat, self) > 3'") "lint: {rules: {may-idle: off}}"},
    {"unused", "constants: {aim: 1}\nprofiles: {easy: {constants: {aim: 2}}}", "constant `aim`"},
};

TEST_LOOP(a_map_uses_variables_but_a_profile_no_constant, COUNT_OF(uses)) {
    assert_linted("", uses[_i]);
}
