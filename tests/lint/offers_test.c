/* Roles, requests and smart objects that reach nobody. */
#include "lint/linting.h"

static const char prelude[] = "lint: {rules: {may-idle: off}}\n"
                              "agents: {orc: {tags: enemy, state: {armed: false}}}\n"
                              "sensors:\n"
                              "  $ignore: unused\n"
                              "  sight: {tags: enemy}\n"
                              "  nose: {}\n"
                              "  radio: {tags: enemy, manual: true}\n"
                              "variables: {armed: bool}\n";

#define RAID(order, role)                              \
    "actions:\n  dig: {on_request: true, " order "}\n" \
    "  raid: {do: {roles: {lead: {order: dig, " role "}}}}\n"
#define TEAM(team, hand) "agents:\n  team: {actions: raid, " team "}\n  hand: {" hand "}\n"
#define DIGS "actions: dig"

static const Linted roles[] = {
    {"", RAID("", "") TEAM("", DIGS)},
    {"unfillable-role", RAID("", "") TEAM("", ""), "b.yaml:3:23"},
    {"unfillable-role", RAID("", "") TEAM("", "") "  band: {actions: raid}\n",
     "no agent has `dig`"},
    {"unfillable-role", RAID("", "tag: enemy") TEAM("", DIGS), "is not tagged `enemy`"},
    {"", RAID("", "tag: enemy") TEAM("", DIGS) "entities: {spy: {agent: hand, tags: enemy}}"},
    {"ungiven-tag", RAID("", "tag: medic") TEAM("", DIGS), "until the game gives the tag `medic`"},
    {"similar-tag", RAID("", "tag: medik") TEAM("", DIGS ", tags: medic")},
    {"unfillable-role", RAID("", "") TEAM("members: enemy", DIGS), "`lead` for `team`"},
    {"", RAID("", "") TEAM("members: crew", DIGS ", tags: crew")},
    {"", RAID("", "") TEAM("members: {match: 'h.*'}", DIGS)},
    {"unfillable-role", RAID("", "") TEAM("members: {sensor: sight}", DIGS), "does not notice"},
    {"", RAID("", "") TEAM("members: {sensor: radio}", DIGS)},
    {"unfillable-role", RAID("offered_to: enemy", "") TEAM("", DIGS), "only to agents tagged"},
    {"", RAID("offered_to: enemy", "") TEAM("tags: enemy", DIGS)},
    {"", RAID("offered_to: enemy", "") TEAM("", "actions: {dig: {offered_to: []}}")},
    {"unfillable-role", RAID("", "where: member.armed") TEAM("state: {armed: true}", DIGS),
     "ever meets this"},
    {"", RAID("", "where: member.armed") TEAM("", DIGS ", state: {armed: true}")},
    {"", RAID("", "where: armed") TEAM("state: {armed: true}", DIGS)},
    {"",
     RAID("", "where: member.armed") TEAM("", DIGS) "  vet: {actions: dig, state: {armed: true}}"},
    {"unfillable-role",
     "actions: {raid: {do: {roles: {lead: arm}}}}\n"
     "goals: {arm: {on_request: true, conditions: armed}}\n" TEAM("", ""),
     "under the `goals`"},
    {"short-timeout", RAID("do: {wait: 60}", "") TEAM("", DIGS), "`dig` takes at least 60 s"},
    {"", RAID("do: {wait: 60}", "timeout: .inf") TEAM("", DIGS)},
    {"", RAID("do: {wait: 60}", "supports: true}, other: {order: dig, timeout: 61") TEAM("", DIGS)},
    {"missing-sensor", RAID("", "") TEAM("members: crew, shares: sight", DIGS ", tags: crew"),
     "none of its members has"},
    {"", RAID("", "") TEAM("members: crew, shares: sight", DIGS ", tags: crew, sensors: sight")},
    {"", "actions:\n  dig: {on_request: true, params: {n: {range: [1, 2]}}, requires: n < 9}\n"
         "  raid: {do: {roles: {lead: dig(20)}}}\n" TEAM("", DIGS)},
};

TEST_LOOP(a_role_needs_an_agent_that_can_fill_it, COUNT_OF(roles)) {
    assert_linted(prelude, roles[_i]);
}

#define ASKS(give, request)                                                                    \
    "actions:\n  give: {on_request: true, " give "}\n  ask: {request: {action: give, " request \
    "}}\n"
#define PAIR(asker, helper) "agents:\n  ant: {actions: ask, " asker "}\n  bee: {" helper "}\n"
#define GIVES "actions: give"

static const Linted requests[] = {
    {"", ASKS("", "") PAIR("", GIVES)},
    {"unoffered-request", ASKS("", "") PAIR("", ""), "b.yaml:3:27"},
    {"unoffered-request", ASKS("offered_to: enemy", "") PAIR("", GIVES), "do `give` for `ant`"},
    {"unoffered-request",
     ASKS("offered_to: kin", "") PAIR("tags: kin", GIVES) "  cat: {actions: ask}\n", "for `cat`"},
    {"ungiven-tag", ASKS("offered_to: kin", "") PAIR("", GIVES)},
    {"unoffered-request", ASKS("", "from: enemy") PAIR("", GIVES)},
    {"unoffered-request", ASKS("", "from: {sensor: sight}") PAIR("sensors: sight", GIVES)},
    {"", ASKS("", "from: {sensor: nose}") PAIR("sensors: nose", GIVES)},
    {"unoffered-request", ASKS("pass_on: enemy", "") PAIR("", GIVES), "take over `give`"},
    {"", ASKS("pass_on: crew", "") PAIR("", GIVES ", tags: crew")},
    {"unused", ASKS("", "") "agents: {bee: {actions: give}}", "`ask`"},
    {"never-asked", "actions: {give: {on_request: true}}\nagents: {bee: {actions: give}}"},
    {"unused", "actions: {give: {on_request: true}}"},
    {"short-timeout", ASKS("do: [{wait: 1}, {wait: 2}]", "timeout: 3") PAIR("", GIVES)},
    {"", ASKS("do: {together: [{wait: 1}, {wait: 2}]}", "timeout: 3") PAIR("", GIVES)},
    {"", ASKS("do: {race: [{wait: 9}, {wander: 2}]}", "timeout: 3") PAIR("", GIVES)},
    {"", ASKS("do: {wait: 9}", "timeout: 3") PAIR("", "actions: {give: {do: {wait: 2}}}")},
    {"short-timeout", ASKS("", "timeout: 0") PAIR("", GIVES)},
};

TEST_LOOP(a_request_needs_an_agent_that_offers_it, COUNT_OF(requests)) {
    assert_linted(prelude, requests[_i]);
}

#define SEAT(keys) "actions: {sit: {offered_by: " keys "}}\n"
#define CAT(keys) "agents: {cat: {" keys "}}\n"
#define SOFA(tags) "entities: {sofa: {tags: [seat, " tags "]}}\n"
#define COT "scenarios: {night: {spawn: {tags: bed}}}\n"
#define EARS "sensors: {ears: {hears: help}}\n"

static const Linted objects[] = {
    {"", SEAT("seat") CAT("sensors: nose") SOFA("")},
    {"unusable-object", SEAT("seat") CAT(""), "a sensor, or write `sensed: false`"},
    {"", SEAT("{tag: seat, sensed: false}") CAT("") SOFA("")},
    {"unusable-object", SEAT("{sensor: nose}") CAT("sensors: sight"), "add `nose` to"},
    {"unusable-object", SEAT("seat, offered_to: human") CAT("sensors: nose"), "of `offered_to`"},
    {"unusable-object", SEAT("seat, offered_to: pet") CAT("tags: pet, sensors: nose, without: sit"),
     "the `without` of `cat`"},
    {"unusable-object", SEAT("seat") CAT("sensors: sight") SOFA(""), "no agent can sense"},
    {"", SEAT("seat") CAT("sensors: sight") SOFA("enemy")},
    {"", SEAT("seat") CAT("sensors: sight")},
    {"", SEAT("seat") CAT("sensors: radio") SOFA("")},
    {"", SEAT("seat") "agents: {cat: {sensors: sight}, dog: {sensors: nose}}\n" SOFA("")},
    {"unusable-object", SEAT("[seat, bed]") CAT("sensors: nose") SOFA("") COT, "all of the tags"},
    {"", SEAT("[seat, bed]") CAT("sensors: nose") SOFA("bed") COT},
    {"", SEAT("[seat, bed]") CAT("sensors: nose") SOFA("")},
    {"silent-signal", EARS CAT("sensors: ears"), "`emit: help`"},
    {"silent-signal",
     EARS "actions: {cry: {do: {emit: halp}}}\n" CAT("sensors: ears, actions: cry"),
     "did you mean `halp`?"},
    {"", EARS "actions: {cry: {do: {emit: help}}}\n" CAT("sensors: ears, actions: cry")},
};

TEST_LOOP(objects_and_signals_need_to_be_sensed, COUNT_OF(objects)) {
    assert_linted(prelude, objects[_i]);
}
