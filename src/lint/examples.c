#include "lint/examples.h"

static const char *const examples[RULE_COUNT] = {
    [RULE_SYNTAX] = "variables:\n"
                    "  ammo: int\n"
                    "actions:\n"
                    "  reload:\n"
                    "    requires: ammo =< 0\n",
    [RULE_YAML_TRAP] = "variables:\n"
                       "  armed: bool\n"
                       "actions:\n"
                       "  flee:\n"
                       "    requires: !armed\n",
    [RULE_DUPLICATE_KEY] = "variables:\n"
                           "  ammo: int\n"
                           "  ammo: float\n",
    [RULE_UNKNOWN_KEY] = "actions:\n"
                         "  flee: {priorty: 2}\n",
    [RULE_UNKNOWN_NAME] = "variables:\n"
                          "  maxHealth: int\n"
                          "states:\n"
                          "  tough: {max_health: 200}\n",
    [RULE_TYPE_MISMATCH] = "variables:\n"
                           "  mood: {type: enum, values: [calm, angry]}\n"
                           "actions:\n"
                           "  rage:\n"
                           "    effects: mood += 1\n",
    [RULE_OUT_OF_RANGE] = "variables:\n"
                          "  health: {type: int, max: 100, default: 140}\n",
    [RULE_BAD_BOOKENDS] = "considerations:\n"
                          "  late: {input: time(), bookends: [60, 0]}\n",
    [RULE_BAD_KEYS] = "curves:\n"
                      "  zigzag: [[0, 0], [1, 1], [0.5, 0]]\n",
    [RULE_EXTENDS_CYCLE] = "agents:\n"
                           "  hen: {extends: egg}\n"
                           "  egg: {extends: hen}\n",
    [RULE_CYCLE] = "constants:\n"
                   "  reach: reach * 2\n",
    [RULE_MISSING_KEY] = "goals:\n"
                         "  win: {priority: 2}\n",
    [RULE_MISSING_VALUE] = "actions:\n"
                           "  flee:\n"
                           "    priority:\n",
    [RULE_CONFLICTING_KEYS] = "variables:\n"
                              "  armed: {type: bool, min: 0}\n",
    [RULE_BAD_NAME] = "actions:\n"
                      "  run away: {}\n",
    [RULE_BAD_PATTERN] = "variables:\n"
                         "  callsign: {type: string, pattern: '[A-Z'}\n",
    [RULE_MISPLACED] = "actions:\n"
                       "  gamble:\n"
                       "    priority: random(0, 1)\n",
    [RULE_CONTRADICTION] = "variables:\n"
                           "  health: {type: int, external: true}\n"
                           "actions:\n"
                           "  boast:\n"
                           "    requires:\n"
                           "      - health > 80\n"
                           "      - health < 20\n"
                           "agents:\n"
                           "  knight: {default_action: boast}\n",
    [RULE_ALWAYS_TRUE] = "variables:\n"
                         "  ammo: {type: int, min: 0}\n"
                         "actions:\n"
                         "  shoot:\n"
                         "    requires: ammo >= 0\n"
                         "agents:\n"
                         "  guard: {actions: [shoot]}\n",
    [RULE_FUTILE_EFFECT] = "variables:\n"
                           "  skill: {type: int, min: 0}\n"
                           "actions:\n"
                           "  train:\n"
                           "    effects: skill += 0.5\n"
                           "agents:\n"
                           "  pupil: {actions: [train]}\n",
    [RULE_FLAT_CURVE] = "actions:\n"
                        "  nap:\n"
                        "    considerations:\n"
                        "      - {input: time(), bookends: [0, 60], curve: [[0, 1], [1, 1]]}\n"
                        "agents:\n"
                        "  cat: {actions: [nap]}\n",
    [RULE_CURVE_OVERSHOOT] = "actions:\n"
                             "  nap:\n"
                             "    considerations:\n"
                             "      - input: time()\n"
                             "        bookends: [0, 60]\n"
                             "        curve: [[0, 0, 0, 9], [1, 1, 0, 0]]\n"
                             "agents:\n"
                             "  cat: {default_action: nap}\n",
    [RULE_MISSING_BOOKENDS] = "variables:\n"
                              "  hunger: {type: float, min: 0, max: 100}\n"
                              "actions:\n"
                              "  eat:\n"
                              "    considerations: [{input: hunger}]\n"
                              "agents:\n"
                              "  cat: {default_action: eat}\n",
    [RULE_ILL_FITTING_BOOKENDS] = "variables:\n"
                                  "  hunger: {type: float, min: 0, max: 1}\n"
                                  "actions:\n"
                                  "  eat:\n"
                                  "    considerations: [{input: hunger, bookends: [0, 100]}]\n"
                                  "agents:\n"
                                  "  cat: {default_action: eat}\n",
    [RULE_NEVER_PICKED] = "actions:\n"
                          "  purr: {}\n"
                          "  hiss: {priority: 0}\n"
                          "agents:\n"
                          "  cat: {actions: [purr, hiss]}\n",
    [RULE_NEVER_WINS] = "actions:\n"
                        "  purr: {priority: 2, do: {wait: 1}}\n"
                        "  hiss: {priority: 1}\n"
                        "agents:\n"
                        "  cat: {actions: [purr, hiss]}\n",
    [RULE_DEAD_ACTION] = "variables:\n"
                         "  has_key: bool\n"
                         "actions:\n"
                         "  unlock: {requires: has_key}\n"
                         "  pace: {priority: 0.1}\n"
                         "agents:\n"
                         "  prisoner: {actions: [unlock, pace]}\n",
    [RULE_UNREACHABLE_GOAL] = "entities:\n"
                              "  home: {position: [9, 0, 0]}\n"
                              "actions:\n"
                              "  walk:\n"
                              "    use: both\n"
                              "    do: {move_to: home}\n"
                              "goals:\n"
                              "  arrive:\n"
                              "    priority: 2\n"
                              "    conditions: distance(self, home) < 1\n"
                              "agents:\n"
                              "  cat: {actions: [walk], goals: [arrive]}\n",
    [RULE_MISSING_SENSOR] = "sensors:\n"
                            "  sight: {radius: 10}\n"
                            "actions:\n"
                            "  stare: {target: {sensor: sight}}\n"
                            "  nap: {}\n"
                            "agents:\n"
                            "  cat: {actions: [stare], default_action: nap}\n",
    [RULE_ZERO_COST] = "variables:\n"
                       "  fed: bool\n"
                       "actions:\n"
                       "  eat: {cost: 0, effects: fed = true}\n"
                       "goals:\n"
                       "  dine: {conditions: fed}\n"
                       "agents:\n"
                       "  cat: {actions: [eat], goals: [dine]}\n",
    [RULE_FREE_CYCLE] = "lint:\n"
                        "  rules: {zero-cost: off}\n"
                        "variables:\n"
                        "  seated: bool\n"
                        "actions:\n"
                        "  sit: {cost: 0, effects: seated = true}\n"
                        "  rise: {cost: 0, effects: seated = false}\n"
                        "goals:\n"
                        "  rest: {conditions: seated}\n"
                        "agents:\n"
                        "  cat: {actions: [sit, rise], goals: [rest]}\n",
    [RULE_UNFILLABLE_ROLE] = "actions:\n"
                             "  raid:\n"
                             "    do:\n"
                             "      roles: {scout: sneak}\n"
                             "  sneak: {on_request: true}\n"
                             "  rest: {}\n"
                             "agents:\n"
                             "  team: {members: soldier, actions: [raid]}\n"
                             "  soldier: {tags: [soldier], default_action: rest}\n",
    [RULE_UNOFFERED_REQUEST] = "actions:\n"
                               "  feed: {on_request: true}\n"
                               "  beg: {request: feed}\n"
                               "  nap: {}\n"
                               "agents:\n"
                               "  cat: {actions: [beg], default_action: nap}\n",
    [RULE_NEVER_ASKED] = "actions:\n"
                         "  fetch: {on_request: true}\n"
                         "agents:\n"
                         "  dog: {actions: [fetch]}\n",
    [RULE_SHORT_TIMEOUT] = "actions:\n"
                           "  bake: {on_request: true, do: {wait: 90}}\n"
                           "  order_bread: {request: bake}\n"
                           "  nap: {}\n"
                           "agents:\n"
                           "  baker: {actions: [bake]}\n"
                           "  guest: {actions: [order_bread], default_action: nap}\n",
    [RULE_UNUSABLE_OBJECT] = "sensors:\n"
                             "  sight: {tags: [enemy]}\n"
                             "entities:\n"
                             "  sofa: {tags: [seat]}\n"
                             "actions:\n"
                             "  sit: {offered_by: seat}\n"
                             "  nap: {}\n"
                             "agents:\n"
                             "  cat: {sensors: [sight], default_action: nap}\n",
    [RULE_SILENT_SIGNAL] = "sensors:\n"
                           "  ears: {hears: [help]}\n"
                           "actions:\n"
                           "  cry: {do: {emit: halp}}\n"
                           "agents:\n"
                           "  cat: {sensors: [ears], default_action: cry}\n",
    [RULE_FUTILE_PROFILE] = "profiles:\n"
                            "  easy: {}\n",
    [RULE_FUTILE_LEARNING] = "actions:\n"
                             "  jump:\n"
                             "    learn: {per_target: true}\n"
                             "agents:\n"
                             "  cat: {actions: [jump]}\n",
    [RULE_COST_RAISES_SCORE] = "variables:\n"
                               "  fed: bool\n"
                               "actions:\n"
                               "  eat: {effects: fed = true}\n"
                               "goals:\n"
                               "  dine:\n"
                               "    conditions: fed\n"
                               "    considerations:\n"
                               "      - input: plan_cost()\n"
                               "        bookends: [0, 10]\n"
                               "agents:\n"
                               "  cat: {actions: [eat], goals: [dine]}\n",
    [RULE_COARSE_GRID] = "maps:\n"
                         "  scent:\n"
                         "    size: [100, 100]\n"
                         "    cell: 4\n"
                         "    sources: {tag: fox, radius: 1}\n"
                         "actions:\n"
                         "  sniff:\n"
                         "    priority: influence(scent, self)\n"
                         "agents:\n"
                         "  dog: {default_action: sniff}\n",
    [RULE_RISING_FALLOFF] = "maps:\n"
                            "  scent:\n"
                            "    size: [100, 100]\n"
                            "    cell: 4\n"
                            "    sources: {tag: fox, radius: 12, falloff: linear}\n"
                            "actions:\n"
                            "  sniff:\n"
                            "    priority: influence(scent, self)\n"
                            "agents:\n"
                            "  dog: {default_action: sniff}\n",
    [RULE_MAY_IDLE] = "actions:\n"
                      "  purr: {cooldown: 5}\n"
                      "agents:\n"
                      "  cat: {actions: [purr]}\n",
    [RULE_SHARED_CONSIDERATION] = "considerations:\n"
                                  "  late: {input: time(), bookends: [0, 60], curve: logistic}\n"
                                  "actions:\n"
                                  "  nap: {considerations: [late]}\n"
                                  "agents:\n"
                                  "  cat: {actions: [nap]}\n"
                                  "  dog: {actions: [nap]}\n",
    [RULE_UNUSED] = "variables:\n"
                    "  forgotten: float\n",
    [RULE_SIMILAR_TAG] = "entities:\n"
                         "  rat: {tags: [enemy]}\n"
                         "actions:\n"
                         "  pounce: {target: {tag: enemey}}\n"
                         "  nap: {priority: 0.1}\n"
                         "agents:\n"
                         "  cat: {actions: [pounce, nap]}\n",
    [RULE_UNGIVEN_TAG] = "actions:\n"
                         "  rescue:\n"
                         "    do:\n"
                         "      roles:\n"
                         "        healer: {order: heal, tag: medic}\n"
                         "  heal: {on_request: true}\n"
                         "agents:\n"
                         "  team: {actions: [rescue]}\n"
                         "  soldier: {actions: [heal]}\n",
    [RULE_NAMING] = "lint:\n"
                    "  naming: {entities: '[a-z_]+'}\n"
                    "entities:\n"
                    "  TownHall: {}\n",
    [RULE_UNUSED_SUPPRESSION] = "entities:\n"
                                "  well: {}  # deem: ignore unused\n",
    [RULE_BAD_SUPPRESSION] = "entities:\n"
                             "  well: {}  # deem: ignore unsued\n",
};

const char *deem_rule_example(Rule rule) {
    return examples[rule];
}
