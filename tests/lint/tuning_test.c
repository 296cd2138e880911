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

static const Linted lessons[] = {
    {"", ACT("learn: true")},
    {"never-picked", ACT("learn: true, priority: 0")},
    {"never-wins", RIVALS("priority: 2", "learn: true")},
    {"", RIVALS("priority: 2", "learn: {min: 0.25}")},
    {"", RIVALS("priority: 2, learn: true, while: health > 5", "priority: 1")},
    {"zero-cost", PLANS("cost: 0, learn: true, effects: key = true", "conditions: key")},
    {"contradiction", ACT("learn: {max: 4}, requires: learned(act) > 4")},
    {"missing-bookends", ACT("learn: {max: 4}, considerations: {input: learned(act)}"), "[1, 4]"},
    {"missing-sensor", ACT("learn: {from: sight}")},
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

static const Linted maps[] = {
    {"", MAP("falloff: disc") "curves: {disc: [[0, 1]]}\n"},
    {"flat-curve", MAP("falloff: disc") "curves: {disc: [[0, 1]]}\n" ACT(
                       "considerations: {input: health / 100, curve: disc}")},
    {"contradiction", MAP("where: health < 0")},
    {"", MAP("strength: health") ACT("requires: 'influence(heat, self) > 3'")},
};

TEST_LOOP(maps_are_checked_as_what_they_are, COUNT_OF(maps)) {
    assert_linted(prelude, maps[_i]);
}
