/* One mistake gives one message, in the keys of requests, roles and smart objects. */
#include "loader/loading.h"

static const char prelude[] =
    "variables: {wood: int, armed: bool, mood: {type: enum, values: [calm, angry]}}\n"
    "methods: {seen: bool}\n"
    "sensors: {sight: {radius: 5}}\n"
    "entities: {woods: {}}\n"
    "actions:\n"
    "  idle: {}\n"
    "  give: {on_request: true, effects: asker.wood += 1}\n"
    "  haul: {on_request: true, target: {tag: log}, params: {pace: {values: [slow, fast]}}}\n"
    "  guess: {on_request: true, cost: count(sight) + 1}\n"
    "  sit: {offered_by: seat}\n"
    "goals:\n"
    "  rest: {conditions: armed}\n"
    "  flank: {on_request: true, target: {tag: enemy}, conditions: target.armed}\n";

#define ACTION(keys) "actions:\n  a:\n    " keys
#define ASKED(keys) ACTION("on_request: true\n    " keys)
#define ROLE(keys) ACTION("do:\n      - roles:\n          r:\n            " keys)
#define AGENT(keys) "agents:\n  g: " keys
#define USERS "\n  b: {request: a, requires: helper.armed}\n  c: {do: {roles: {r: a}}}\n"

static const Mistaken in_requests[] = {
    {"unknown-name", ACTION("request: ⟦giv⟧\n    requires: helper.armed and target.armed"),
     "`give`"},
    {"misplaced", ACTION("request: ⟦flank⟧"), "`roles`"},
    {"misplaced", ACTION("request: ⟦idle⟧"), "`on_request: true`"},
    {"misplaced", ACTION("request: ⟦a⟧"), "another action"},
    {"syntax", ACTION("request: haul⟦(woods)⟧\n    requires: target.armed"), "`requires`"},
    {"missing-key", ACTION("⟦request⟧: {timeout: 3}\n    requires: pace == slow"), "`action`"},
    {"missing-value", ACTION("⟦request⟧:\n    requires: helper.armed"), ""},
    {"unknown-key", ACTION("⟦requests⟧: give\n    requires: helper.armed"), "`request`"},
    {"type-mismatch", ACTION("request: ⟦[give, haul]⟧"), ""},
    {"out-of-range", ACTION("request: {action: give, timeout: ⟦-1⟧}"), "at least 0"},
    {"type-mismatch", ACTION("request: {action: give, patience: ⟦helper⟧}"), ""},
    {"unknown-key", ACTION("request: give\n    ⟦timeout⟧: 3"), "inside `request`"},
    {"conflicting-keys", ACTION("request: {action: give, from: {⟦range⟧: [1, 2]}}"), "`tag`"},
    {"unknown-name", ACTION("request: {action: give, from: {sensor: ⟦site⟧}}"), "`sight`"},
    {"conflicting-keys",
     ACTION("request: give\n    ⟦target⟧: {tag: x}\n    requires: target.armed"), ""},
    {"conflicting-keys", ACTION("request: give\n    ⟦params⟧: {n: {range: [1, 2]}}\n    cost: n"),
     ""},
    {"conflicting-keys", ACTION("request: give\n    ⟦offered_by⟧: seat"), ""},
    {"missing-key", ACTION("request: ⟦guess⟧"), "write `cost` here"},
    {"missing-key", ASKED("effects: [wood = count(sight), armed = seen()]\n  b: {request: ⟦a⟧}"),
     "write `expects` here"},
    {"unknown-name", ACTION("request: give\n    requires: ⟦asker⟧.armed"), "`self`"},
    {"unknown-name", ACTION("requires: ⟦helper⟧.armed"), "`request`"},
    {"unknown-name", ASKED("requires: ⟦helper⟧.armed"), "`self`"},
    {"unknown-name", ACTION("effects: ⟦asker⟧.wood += 1"), "`on_request: true`"},
    {"unknown-name", "goals: {g: {on_request: true, conditions: ⟦asker⟧.armed}}", "as an argument"},
    {"unknown-name", "considerations: {c: {input: asker.wood}}\n" ACTION("considerations: ⟦c⟧"),
     "`on_request: true`"},
    {"unknown-name", ACTION("request: give\n    requires: ⟦target⟧.armed"), "give `give` one"},
    {"unknown-name", ACTION("on_request: ⟦sure⟧\n    effects: asker.wood += 1" USERS), "`true`"},
    {"unknown-key", ACTION("⟦on_requst⟧: true\n    effects: asker.wood += 1" USERS),
     "`on_request`"},
    {"missing-value", ACTION("⟦on_request⟧:\n    pass_on: crew" USERS), ""},
    {"misplaced", ACTION("cost: 2\n  b: {request: ⟦a⟧}\n  c: {request: a}"), "`on_request: true`"},
    {"conflicting-keys", ASKED("⟦request⟧: give\n    requires: helper.armed"), "`pass_on`"},
    {"conflicting-keys", ASKED("⟦offered_by⟧: seat\n    requires: target.armed"), ""},
    {"conflicting-keys", ASKED("⟦use⟧: step"), ""},
    {"duplicate-key", ASKED("params: {⟦asker⟧: {tag: x}}"), ""},
    {"duplicate-key", "actions: {⟦rest⟧: {on_request: true}}", "rename"},
    {"conflicting-keys", ACTION("⟦pass_on⟧: crew"), ""},
    {"conflicting-keys", ACTION("⟦offered_to⟧: crew"), ""},
    {"bad-name", ASKED("offered_to: ⟦the crew⟧"), "letters"},
    {"conflicting-keys", ASKED("pass_on: {⟦around⟧: self}"), "`tag`"},
    {"conflicting-keys", ASKED("pass_on: {tag: crew, ⟦claim⟧: true}"), ""},
    {"unknown-key", "goals: {g: {conditions: armed, ⟦request⟧: give}}", ""},
    {"conflicting-keys", AGENT("{actions: {idle: {⟦on_request⟧: true}}}"), ""},
    {"conflicting-keys", AGENT("{actions: {haul: {⟦target⟧: {tag: rock}}}}"), ""},
    {"conflicting-keys", AGENT("{actions: {give: {⟦use⟧: both}}}"), ""},
    {"misplaced", AGENT("{default_action: ⟦give⟧}"), "list it under `actions`"},
    {"unknown-name", AGENT("{goals: ⟦give⟧}"), "action"},
    {"misplaced", ASKED("requires: ⟦plan_cost⟧() < 3"), "`considerations`"},
    {"misplaced", ACTION("priority: 9 - ⟦plan_cost⟧()"), "goal's"},
    {"type-mismatch", "goals: {g: {conditions: armed, priority: ⟦plan_cost(g)⟧}}", "`plan_cost()`"},
};

static const Mistaken in_roles[] = {
    {"unknown-name", ROLE("order: ⟦flnk⟧(woods)"), "`flank`"},
    {"unknown-name", ROLE("order: ⟦giv⟧"), "`give`"},
    {"misplaced", ROLE("order: ⟦rest⟧"), "`on_request: true`"},
    {"type-mismatch", ROLE("order: ⟦flank⟧"), "`flank(target)`"},
    {"type-mismatch", ROLE("order: ⟦give(self)⟧"), "`give`"},
    {"type-mismatch", ROLE("order: ⟦haul(woods)⟧"), "`haul(target, pace)`"},
    {"type-mismatch", ROLE("order: flank(⟦3⟧)"), ""},
    {"unknown-name", ROLE("order: haul(woods, ⟦fats⟧)"), "`fast`"},
    {"type-mismatch", ROLE("order: ⟦wood + 1⟧"), "`name(arguments)`"},
    {"unknown-name",
     "actions:\n  a: {on_request: true, params: {p: {wanted: ⟦wod⟧}}}\n  b: {do: {roles: {r: "
     "a(3)}}}",
     "`wood`"},
    {"missing-key", ACTION("do: {roles: {⟦r⟧: {tag: x}}}"), "`order`"},
    {"missing-key", ACTION("do:\n      roles:\n        ⟦r⟧:\n"), "`order`"},
    {"unknown-key", ROLE("order: give\n            ⟦tags⟧: x"), "`tag`"},
    {"out-of-range", ROLE("order: give\n            count: 3\n            max: ⟦2⟧"), "`count`"},
    {"out-of-range", ROLE("order: give\n            count: ⟦999⟧\n            max: 2"), "256"},
    {"out-of-range", ROLE("order: give\n            count: 3\n            max: ⟦0⟧"), "256"},
    {"type-mismatch", ROLE("order: give\n            prefer: ⟦member⟧"), ""},
    {"type-mismatch", ROLE("order: give\n            where: ⟦member.wood⟧"), ""},
    {"unknown-name", ROLE("order: give\n            where: member.⟦armd⟧"), "`armed`"},
    {"unknown-name", ACTION("requires: ⟦member⟧.armed"), "role"},
    {"duplicate-key", ACTION("params: {⟦member⟧: {tag: x}}\n    do: {roles: {r: give}}"), "rename"},
    {"bad-name", ACTION("do: {roles: {⟦point man⟧: give}}"), "letters"},
    {"duplicate-key", ACTION("do: {roles: {r: give, ⟦r⟧: give}}"), ""},
    {"missing-value", ACTION("do: {⟦roles⟧: {r: {order: give, supports: true}}}"), "`supports`"},
    {"missing-value", ACTION("do: {⟦roles⟧: {}}"), "`scout: "},
    {"type-mismatch", ACTION("do: {roles: ⟦give⟧}"), ""},
    {"type-mismatch", ACTION("do: {roles: ⟦[give]⟧}"), ""},
    {"unknown-key", ACTION("⟦roles⟧: {r: give}"), "inside `do`"},
    {"conflicting-keys", AGENT("{⟦shares⟧: sight}"), ""},
    {"unknown-key", AGENT("{⟦member⟧: crew, shares: sight}"), "`members`"},
    {"unknown-name", AGENT("{members: crew, shares: ⟦site⟧}"), "`sight`"},
    {"conflicting-keys", AGENT("{members: {⟦values⟧: [woods]}}"), "`tag`"},
    {"conflicting-keys", AGENT("{members: {tag: crew, ⟦claim⟧: true}}"), ""},
    {"bad-pattern", AGENT("{members: {match: 'a⟦(⟧'}}"), ""},
    {"bad-name", "sensors: {ears: {hears: ⟦oh no⟧}}", "letters"},
    {"missing-value", "sensors: {ears: {hears: ⟦[]⟧}}", ""},
};

#define SPOT(keys) ACTION("params:\n      p: " keys "\n    do: {move_to: p}")

static const Mistaken in_domains[] = {
    {"conflicting-keys", ACTION("offered_by: seat\n    ⟦target⟧: {tag: x}"), ""},
    {"duplicate-key", ACTION("offered_by: seat\n    params: {⟦target⟧: {tag: x}}"), ""},
    {"conflicting-keys", ACTION("offered_by: {⟦wanted⟧: wood}\n    requires: target.armed"),
     "`tag`"},
    {"missing-value", ACTION("⟦offered_by⟧:\n    offered_to: x\n    requires: target.armed"), ""},
    {"unknown-key", ACTION("⟦offerd_by⟧: x\n    offered_to: x\n    requires: target.armed"),
     "`offered_by`"},
    {"unknown-key", ACTION("offered_by: seat\n    ⟦claim⟧: true"), "inside `offered_by`"},
    {"missing-value", ACTION("⟦offered_by⟧:\n    tag: seat\n    claim: true"), ""},
    {"unknown-name",
     ACTION("offered_by: seat\n  doze: {offered_by: bed}\n") AGENT("{without: ⟦dose⟧}"), "`doze`"},
    {"unknown-key", ACTION("offered_by: {⟦tags⟧: seat}"), "`tag`"},
    {"misplaced", AGENT("{default_action: ⟦sit⟧}"), ""},
    {"conflicting-keys", ACTION("target: {sensor: sight, ⟦sensed⟧: false}"), ""},
    {"missing-key", ACTION("params: {⟦p⟧: {around: self}}"), "radius: 8"},
    {"conflicting-keys", SPOT("{⟦radius⟧: 3}"), "`around: self`"},
    {"conflicting-keys", SPOT("{⟦radius⟧: 3, spacing: 1}"), "`around: self`"},
    {"unknown-key", SPOT("{⟦arond⟧: self, radius: 3}"), "`around`"},
    {"conflicting-keys", SPOT("{around: self, radius: 3, ⟦tag⟧: x}"), ""},
    {"conflicting-keys", SPOT("{around: self, radius: 3, ⟦nearest⟧: 2}"), ""},
    {"out-of-range", SPOT("{around: self, radius: ⟦-3⟧}"), "at least 0"},
    {"out-of-range", SPOT("{around: self, radius: 3, spacing: ⟦0⟧}"), "above 0"},
    {"type-mismatch", SPOT("{around: ⟦wood⟧, radius: 3}"), ""},
    {"misplaced", SPOT("{around: self, radius: '⟦random⟧(1, 2)'}"), ""},
    {"unknown-name", SPOT("{around: ⟦q⟧, radius: 3}\n      q: {tag: x}"), "before"},
};

TEST_LOOP(a_mistake_in_a_request_gets_one_message, COUNT_OF(in_requests)) {
    assert_mistake(NULL, DEEM_LOAD_ALLOW_UNBOUND, prelude, in_requests[_i]);
}

TEST_LOOP(a_mistake_in_a_squad_gets_one_message, COUNT_OF(in_roles)) {
    assert_mistake(NULL, DEEM_LOAD_ALLOW_UNBOUND, prelude, in_roles[_i]);
}

TEST_LOOP(a_mistake_in_objects_or_points_gets_one_message, COUNT_OF(in_domains)) {
    assert_mistake(NULL, DEEM_LOAD_ALLOW_UNBOUND, prelude, in_domains[_i]);
}
