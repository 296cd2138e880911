#include "cli/asking.h"

#include <stdio.h>

const char *ask(int code, const char *words) {
    Outcome outcome = shell("deem %s --format json", words);
    ck_assert_msg(outcome.code == code, "%s: %d, %s", words, outcome.code, outcome.err);
    return code == 2 ? outcome.err : outcome.out;
}

const char farm[] =
    "constants: {greed: 1, full: 30}\n"
    "tables: {crops: {rows: [oats, rye]}}\n"
    "variables:\n"
    "  hunger: {type: float, min: 0, max: 100, default: 40, rate: 1}\n"
    "  fatigue: {type: float, min: 0, max: 200, default: 100}\n"
    "  store: {type: int, per: crops, min: 0, max: 9}\n"
    "methods: {is_dark: {returns: bool}}\n"
    "profiles: {lazy: {priorities: {eat: 0.1}}}\n"
    "actions:\n"
    "  eat:\n"
    "    priority: greed\n"
    "    requires: [hunger > full]\n"
    "    considerations: [{input: hunger, bookends: [0, 100]}]\n"
    "    do: {wait: 100}\n"
    "  nap: {considerations: [{input: fatigue, bookends: [0, 200]}], do: {wait: 100}}\n"
    "  steal: {priority: 3, params: {crop: crops}, requires: [store(crop) >= 3, is_dark()]}\n"
    "  sneak: {options: [steal]}\n"
    "agents: {pig: {actions: [eat, nap, sneak], inertia: 0}}\n"
    "scenarios: {sty: {spawn: {name: babe, agent: pig}}}\n";

const char timid[] = "constants: {fear: 0.2, spare: 1}\n"
                     "profiles: {timid: {constants: {fear: 0.1}}}\n"
                     "actions: {fight: {priority: 0.5}, flee: {priority: fear}}\n"
                     "agents: {a: {actions: [fight, flee]}}\n"
                     "tests: {fights: {agent: a, expect: {picks: fight}},\n"
                     "        flees: {agent: a, profile: timid, expect: {picks: flee}}}\n";

const char errand[] =
    "up: z\n"
    "tables: {wares: {rows: [ale, wine]}}\n"
    "variables: {has: {type: int, per: wares, min: 0, max: 3}}\n"
    "entities: {well: {position: [15, 0]}}\n"
    "levels: {maze: {size: [60, 60], walls: {from: [5, -18.2], to: [5, 30]}}}\n"
    "actions:\n"
    "  fetch: {params: {w: wares}, cost: 'path_length(self, well)', effects: has(w) += 1}\n"
    "  buy: {params: {w: wares}, cost: 40, effects: has(w) += 1}\n"
    "goals: {get: {params: {w: wares}, conditions: has(w) >= 1}}\n"
    "agents: {elf: {actions: [fetch, buy], goals: get}}\n"
    "tests: {buys: {agent: elf, goal: get(ale), expect: {plan: [buy(ale)]}}}\n";

void put_guard(const char *path, const char *shoot, const char *eyes, const char *wall) {
    char text[1024];
    snprintf(text, sizeof text,
             "up: z\n"
             "variables: {open: {type: bool, shared: true, external: true}, foe: entity,\n"
             "            hp: {type: float, default: 50, min: 0, max: 100}}\n"
             "methods: {danger: {returns: float, default: 1}}\n"
             "levels: {room: {size: [40, 40], walls: [%s]}}\n"
             "sensors: {eyes: {tags: [foe], radius: 30, %s}}\n"
             "actions: {shoot: {%s, do: {wait: 1}}, idle: {do: {wait: 1}},\n"
             "          rest: {priority: danger() / 10, do: {wait: 1}}}\n"
             "agents: {guard: {sensors: [eyes], actions: [shoot, rest], default_action: idle}}\n"
             "scenarios: {s: {level: room, spawn: [{name: g, agent: guard},\n"
             "                                     {name: orc, tags: [foe], position: [9, 0]}]}}\n",
             wall, eyes, shoot);
    put_file(path, text);
}
