/* Values that are rounded or overwritten, targets that cannot be, and tests that cannot fail. */
#include "lint/linting.h"

static const char prelude[] = "lint: {rules: {unused: off, may-idle: off, never-wins: off}}\n"
                              "constants: {half: 0.5}\n"
                              "sensors: {sight: {tags: table}, ears: {}, hint: {manual: true}}\n"
                              "variables:\n"
                              "  gold: int\n"
                              "  stock: {type: int, min: 0}\n"
                              "  heat: float\n"
                              "  price: {type: float, step: 0.5}\n"
                              "  cash: {type: float, step: 0.01}\n"
                              "  alarm: {type: bool, shared: true}\n"
                              "  born: {type: int, shared: true}\n"
                              "  boss: {type: entity, shared: true}\n";

#define DO(effects) "actions: {act: {effects: [" effects "]}}\nagents: {ant: {actions: act}}\n"
#define SIT(target, sensors, tags)                                                            \
    "actions: {sit: {target: {" target "}}}\nagents: {ant: {actions: sit, sensors: [" sensors \
    "]}}\nentities: {stool: {tags: [" tags "]}}\n"
#define TRY(keys)                                                          \
    "actions: {work: {}, steal: {}, fly: {}}\n"                            \
    "agents: {ant: {actions: work}, thief: {actions: steal}}\n"            \
    "entities: {ann: {agent: ant}}\n"                                      \
    "scenarios: {s: {events: {at: 1, spawn: {name: late, agent: ant}}}}\n" \
    "tests: {t: {" keys "}}\n"

static const Linted slips[] = {
    {"rounded-value rounded-value", DO("gold -= 0.5, gold += half"), "cut toward zero"},
    {"rounded-value", DO("stock += 2.5")},
    {"futile-effect", DO("stock += 0.5")},
    {"rounded-value", DO("gold = 2.5")},
    {"rounded-value", DO("price += 0.7"), "0.7 counts as 0.5"},
    {"", DO("gold += 2.0, gold *= 0.5, gold += heat, heat += 0.3, price -= 1.5, cash += 0.07")},
    {"rounded-value", "entities: {a: {state: {price: 1.2}}}", "1.2 counts as 1"},
    {"", "entities: {a: {state: {price: 1.5, cash: 12345.67}}}"},
    {"rounded-value", "states: {s: {price: 1.2}}\nentities: {a: {state: s}, b: {state: s}}"},
    {"rounded-value", "variables: {fee: {type: float, step: 0.5, default: 1.2}}"},
    {"", "variables: {fee: {type: float, step: 0.5, min: 0.3}}"},
    {"rounded-value", "scenarios: {s: {events: {at: 1, set: born += 1.5}}}"},
    {"rounded-value", TRY("agent: ant, state: {price: 0.1}, expect: {picks: work}")},

    {"shared-in-state", "agents: {a: {state: {alarm: false}}, b: {extends: a}}", "whole world"},
    {"shared-in-state", "scenarios: {s: {events: {at: 1, spawn: {state: {alarm: true}}}}}"},
    {"shared-in-state",
     "actions: {lay: {do: {spawn: {state: {alarm: true}}}}}\nagents: {hen: {actions: lay}}"},
    {"", "entities: {a: {state: {born: born + 1, boss: self}}}"},
    {"", "scenarios: {s: {state: {alarm: true}}}"},

    {"unsensed-target", SIT("sensor: sight, tag: chair", "sight", "chair"), "add `chair` to"},
    {"unsensed-target", SIT("sensed: true, tag: chair", "sight", "chair")},
    {"", SIT("sensed: true, tag: chair", "sight, ears", "chair")},
    {"", SIT("sensor: sight, tag: chair", "sight", "chair, table")},
    {"", SIT("sensor: hint, tag: chair", "hint", "chair")},
    {"", SIT("sensor: sight, tag: chair", "sight", "table")},

    {"vacuous-test vacuous-test", TRY("agent: ant, run: 0, expect: {always: 1 > 2, never: work}")},
    {"", TRY("agent: ant, run: 0, expect: {holds: gold == 0}")},
    {"vacuous-test", TRY("agent: ant, run: 1, expect: {never: steal}"), "`ant` has no action"},
    {"vacuous-test", TRY("agent: ann, run: 1, expect: {never: steal}")},
    {"vacuous-test", TRY("scenario: s, agent: late, run: 2, expect: {never: steal}")},
    {"vacuous-test", TRY("run: 1, expect: {never: fly}"), "no agent has the action `fly`"},
    {"vacuous-test", TRY("agent: ann, events: {at: 2, set: ann.gold = 1}, expect: {picks: work}"),
     "the test has no `run`"},
    {"vacuous-test", TRY("run: 1, events: {at: 2, set: ann.gold = 1}, expect: {did: work}"),
     "`run` ends before it"},
    {"", TRY("run: 2, events: {at: 2, set: ann.gold = 1}, expect: {did: work}")},
    {"", TRY("agent: ann, events: {at: 0, set: ann.gold = 1}, expect: {picks: work}")},
    {"", TRY("agent: thief, run: 1, expect: {never: steal}")},
    {"", TRY("run: 1, expect: {never: steal}")},

    {"yaml-trap", "actions:\n  a:\n    requires: name == \"Table #3\"\n", "in single quotes"},
    {"syntax", "actions:\n  a:\n    requires: name == \"Table  # why\n", "never closed"},
    {"yaml-trap", "actions:\n  a: {requires: name == \"Table #3\"}\n  b: {}\n", "single quotes"},
    {"yaml-trap", "actions:\n  a:\n    requires: [name == \"Table #3\"]\n", "single quotes"},
    {"syntax", "actions: {a: {requires: [heat >= 1,5]}}", "no decimal comma"},
    {"syntax", "actions: {a: {requires: [0,5 < heat]}}", "no decimal comma"},
    {"syntax", DO("heat += 1,5 * gold"), "no decimal comma"},
    {"", "actions: {a: {requires: [heat >= 1,5 > heat]}}"},
    {"syntax", "scenarios: {s: {events: {at: 1:30, set: born = 1}}}", "a time in seconds"},
    {"syntax", "actions: {a: {requires: gold =! 3}}", "write `!=`"},
    {"syntax", DO("gold => 3"), "an effect assigns to a variable"},
    {"unknown-name", "constants: {max_gold: 1, maxgold: 2, c: Max_Gold}",
     "`max_gold` or `maxgold`"},
};

TEST_LOOP(a_slip_is_named_and_its_neighbour_is_not, COUNT_OF(slips)) {
    assert_linted(prelude, slips[_i]);
}
