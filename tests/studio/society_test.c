#include "studio/visit.h"

static void open_project(const char *yaml) {
    put_file("ai.yaml", yaml);
    open_sandbox("ai.yaml");
}

STUDIO_TEST(a_frame_carries_the_map_that_is_asked_for) {
    open_project("maps:\n"
                 "  heat: {size: [4, 2], sources: [{tag: fire, radius: 2, strength: 10}]}\n"
                 "  vast: {size: [1000, 10], mix: {heat: 1}}\n"
                 "entities: {hearth: {tags: [fire], position: [-1.5, 0, -0.5]}}\n");
    step_by(1);
    ASSERT_JSON(get(200, "/api/project"), "maps", "[\"heat\",\"vast\"]");
    const char *map = json_at(get(200, "/api/frame?map=heat"), "map");
    ASSERT_JSON(map, "bounds", "[-2,-1,2,1]");
    ASSERT_JSON(map, "high", "10");
    ASSERT_JSON(map, "cells", "[255,128,0,0,128,75,0,0]");
    map = json_at(get(200, "/api/frame?map=vast"), "map");
    ASSERT_JSON(map, "bounds", "[-500,-5,500,5]");
    ASSERT_JSON(map, "cells.#", "1280");
    ASSERT_LACKS(get(200, "/api/frame?map=gone"), "cells");
}

STUDIO_TEST(a_profile_is_switched_for_the_world_or_one_agent) {
    open_project("constants: {reach: 5}\n"
                 "sensors: {eyes: {radius: reach}}\n"
                 "actions: {rest: {priority: 0.5, do: [wait: 9]}, work: {do: [wait: 9]}}\n"
                 "profiles: {lazy: {priorities: {rest: 2}},\n"
                 "           keen: {constants: {reach: 9}, priorities: {work: 3}}}\n"
                 "agents: {hand: {sensors: [eyes], actions: [rest, work]}}\n"
                 "entities: {hal: {agent: hand}}\n");
    ASSERT_JSON(mind_of("hal"), "options.0.name", "\"work\"");
    ASSERT_JSON(post(200, "/api/world", "{'command': 'profile', 'profile': 'lazy'}"), "profile",
                "\"lazy\"");
    ASSERT_JSON(mind_of("hal"), "options.0.name", "\"rest\"");
    ASSERT_JSON(post(200, "/api/world", "{'command': 'restart'}"), "profile", "\"lazy\"");

    const char *id = id_named("hal");
    post(200, "/api/world", "{'command': 'profile', 'id': %s, 'profile': 'keen'}", id);
    const char *entity = get(200, "/api/entity?id=%s", id);
    ASSERT_JSON(entity, "profile", "\"keen\"");
    ASSERT_JSON(entity, "sensors.0.radius", "9");
    ASSERT_JSON(mind_of("hal"), "options.0.name", "\"work\"");
    post(422, "/api/world", "{'command': 'profile', 'profile': 'odd'}");
    ASSERT_JSON(post(200, "/api/world", "{'command': 'profile', 'profile': null}"), "profile",
                "null");
}

STUDIO_TEST(an_order_shows_in_the_member_and_in_its_squad) {
    open_project("actions:\n"
                 "  hold: {on_request: true, do: [wait: 9]}\n"
                 "  defend: {do: [roles: {sentry: hold}]}\n"
                 "agents:\n"
                 "  guard: {tags: [guard], actions: [hold]}\n"
                 "  team: {members: {tag: guard}, actions: [defend]}\n"
                 "entities: {gus: {agent: guard}, watch: {agent: team}}\n");
    step_by(5);
    const char *member = mind_of("gus");
    ASSERT_JSON(member, "order.squad", "\"watch\"");
    ASSERT_JSON(member, "order.role", "\"sentry\"");
    ASSERT_JSON(member, "order.goal.name", "\"hold\"");
    const char *last = json_at(get(200, "/api/timeline"), "entries.-1.entry");
    ASSERT_JSON(get(200, "/api/mind?id=%s&entry=%s", id_named("gus"), last), "order.role",
                "\"sentry\"");
    const char *squad = mind_of("watch");
    ASSERT_JSON(squad, "requests.0.to", "\"gus\"");
    ASSERT_JSON(squad, "requests.0.status", "\"accepted\"");

    /* The goal that is made from the action has the action's settings. */
    const char *type = get(200, "/api/type?name=guard");
    const char *id = json_at(type, "options.0.priority.id");
    ASSERT_JSON(type, "options.1.priority.id", id);
    post(200, "/api/edit", "{'command': 'set', 'setting': %s, 'value': 3}", id);
    ASSERT_JSON(mind_of("gus"), "options.0.priority", "3");
}

STUDIO_TEST(a_request_shows_at_both_ends) {
    open_project("actions:\n"
                 "  lift: {on_request: true, do: [wait: 9]}\n"
                 "  call_over: {request: lift}\n"
                 "agents: {porter: {actions: [lift]}, guest: {actions: [call_over]}}\n"
                 "entities: {pat: {agent: porter}, gil: {agent: guest}}\n");
    step_by(5);
    const char *requests = json_at(mind_of("pat"), "requests");
    ASSERT_JSON(requests, "0.from", "\"gil\"");
    ASSERT_JSON(requests, "0.role", "null");
    ASSERT_JSON(mind_of("gil"), "requests", requests);
    ASSERT_HAS(get(200, "/api/timeline"), "\"target\":\"pat\"");
}

STUDIO_TEST(a_lesson_shows_its_factor) {
    open_project("variables: {door: entity}\n"
                 "actions: {enter: {learn: {half_life: 1e30}, do: [move_to: door]}}\n"
                 "agents: {caller: {actions: [enter]}}\n"
                 "entities: {cal: {agent: caller}}\n");
    step_by(2);
    ASSERT_JSON(mind_of("cal"), "lessons", "[{\"action\":\"enter\",\"target\":null,\"factor\":2}]");
    ASSERT_HAS(mind_of("cal"), "{\"name\":\"door\",\"value\":\"none\"}");
}
