/* The general rules, where agents ask, order and use objects. */
#include "lint/linting.h"

static const char prelude[] = "lint: {rules: {unused: off}}\n"
                              "entities: {cot: {tags: [bed]}}\n"
                              "sensors: {sight: {}, ears: {manual: true}}\n"
                              "variables:\n"
                              "  wood: {type: int, min: 0, max: 9}\n"
                              "  axe: bool\n"
                              "  told: {type: bool, external: true}\n"
                              "goals: {stock: {conditions: wood >= 1}}\n";

#define GIVE(keys) "actions:\n  ask: {request: give}\n  give: {on_request: true, " keys "}\n"
#define GIFT "effects: asker.wood += 1"
#define FRIEND(keys) "agents:\n  ant: {actions: ask, goals: stock}\n  bee: {" keys "}\n"
#define HELPER FRIEND("actions: give")

static const Linted requests[] = {
    {"", GIVE(GIFT) HELPER},
    {"", GIVE(GIFT ", requires: told, while: wood < 9") HELPER},
    {"dead-action", GIVE(GIFT ", requires: axe") HELPER, "]: `give` can never start"},
    {"contradiction", GIVE(GIFT ", requires: wood > 9, while: told") HELPER},
    {"dead-action", GIVE(GIFT ", requires: told, while: not told") HELPER, "as soon as it starts"},
    {"always-true", GIVE(GIFT ", requires: wood >= 0") HELPER},
    {"never-picked", GIVE(GIFT ", priority: 0") HELPER, "]: `give` always scores 0"},
    {"never-wins", GIVE(GIFT) "  nap: {priority: 2}\n" FRIEND("actions: [give, nap]")},
    {"futile-effect", GIVE("effects: asker.wood = 20") HELPER},
    {"zero-cost",
     GIVE(GIFT ", cost: 0") "  beg: {request: give}\n" HELPER
                            "  cat: {actions: beg, goals: stock}\n",
     "`give` costs nothing"},
    {"", GIVE(GIFT ", requires: axe") "  buy: {use: step, effects: axe = true}\n" FRIEND(
             "actions: [give, buy]")},
    {"dead-action",
     GIVE(GIFT) "  buy: {use: step, effects: axe = true}\n" FRIEND("actions: [give, buy]"),
     "`buy` is a step that no plan"},
    {"missing-sensor", GIVE(GIFT ", requires: count(sight) > 0") HELPER, "for `bee`, `give`"},
    {"missing-sensor", GIVE(GIFT ", target: {sensor: sight}") HELPER, "for `ant`, `ask`"},
    {"missing-sensor", GIVE(GIFT ", pass_on: {sensor: sight}") HELPER, "for `bee`, `give`"},
    {"may-idle", GIVE(GIFT) "  nap: {requires: told}\n" FRIEND("actions: [give, nap]")},
};

TEST_LOOP(an_action_its_errand_and_its_requests_have_one_finding, COUNT_OF(requests)) {
    assert_linted(prelude, requests[_i]);
}

#define RAID(role)                          \
    "actions:\n  dig: {on_request: true}\n" \
    "  raid: {do: {roles: {digger: {order: dig, " role "}}}}\n"
#define TEAM(keys) \
    "agents:\n  hand: {tags: crew, actions: dig}\n  team: {members: crew, " keys "}\n"

static const Linted squads[] = {
    {"", RAID("where: member.told, prefer: member.wood") TEAM("actions: raid")},
    {"", RAID("count: 2") TEAM("actions: {raid: {requires: told}}")},
    {"contradiction", RAID("where: member.wood > 9") TEAM("actions: raid")},
    {"", RAID("count: 2") "  wait: {priority: 0.1}\n" TEAM("actions: [raid, wait]")},
    {"missing-sensor", RAID("prefer: count(sight)") TEAM("actions: raid")},
};

TEST_LOOP(squads_may_wait_and_their_roles_may_go_unfilled, COUNT_OF(squads)) {
    assert_linted(prelude, squads[_i]);
}

#define SLEEP(keys) "actions:\n  idle: {}\n  sleep: {offered_by: bed, " keys "}\n"
#define SLEEPERS(keys)                                                                            \
    "agents:\n  ant: {sensors: sight, default_action: idle}\n  bee: {default_action: idle, " keys \
    "}\n"

static const Linted objects[] = {
    {"", SLEEP("requires: axe") SLEEPERS("sensors: sight, state: {axe: true}")},
    {"dead-action", SLEEP("requires: axe") SLEEPERS("sensors: sight"), "]: `sleep` can never"},
    {"", SLEEP("requires: count(ears) > 0") SLEEPERS("sensors: [sight, ears]")},
    {"missing-sensor", SLEEP("requires: count(ears) > 0") SLEEPERS("sensors: sight")},
    {"missing-sensor", SLEEP("tier: 1") SLEEPERS("actions: sleep"), "has no sensors"},
    {"", SLEEP("considerations: sleepy") SLEEPERS("sensors: sight") "considerations:\n"
                                                                    "  sleepy: {input: told}\n"},
};

TEST_LOOP(an_objects_action_need_suit_only_some_agents, COUNT_OF(objects)) {
    assert_linted(prelude, objects[_i]);
}
