/* Turns that are taken on threads give what they would in order. */
#include <stdio.h>

#include "world/core/world.h"
#include "world/crowd_projects.h"
#include "world/twins.h"

enum { TICKS = 16 };

/* Fidgeters make sharing worth while. `first` acts before them, and `last` after. */
static const char stage[] =
    "constants: {pace: 1}\nprofiles: {hard: {constants: {pace: 2}}}\n"
    "variables: {x: int, seen: int, friend: entity, news: {type: int, shared: true, wakes: true}}\n"
    "sensors: {sight: {tags: [prop], every: 99}}\n"
    "actions:\n"
    "  fidget: {do: [{wander: 9}], while: [x >= 0]}\n"
    "  serve: {on_request: true, do: [{wait: 9}]}\n"
    "  beg: {request: serve}\n"
    "  urge: {requires: [time() > 0.05], priority: 9}\n"
    "  one: {%s}\n  two: {%s}\n"
    "agents:\n"
    "  fidgeter: {actions: [fidget]}\n"
    "  first: {tags: [first], actions: [one], members: {tag: last}}\n"
    "  last: {tags: [last], sensors: [sight], think_every: 0.16, actions: [two%s]}\n"
    "scenarios: {main: {spawn: [{tags: [prop, a], name: stone}, {tags: [prop, b]},\n"
    "  {agent: first, name: ana, state: {friend: bo}}, {agent: fidgeter, count: 200},\n"
    "  {agent: last, name: bo, state: {friend: ana}}]}}\n";

#define AFTER_A_WHILE(steps) "do: [{wait: 0.22}, " steps ", {wait: 9}]"

static const struct {
    const char *first, *last, *more_actions;
} meetings[] = {
    {AFTER_A_WHILE("{set: [world_profile = hard]}"), "do: [{wait: 9}]", ""},
    {"target: {tag: last}, " AFTER_A_WHILE("{set: [target.profile = hard]}"), "do: [{wait: 9}]",
     ""},
    {"target: {tag: a}, " AFTER_A_WHILE("{despawn: target}"),
     "target: {tag: b}, " AFTER_A_WHILE("{forget: target}"), ""},
    {AFTER_A_WHILE("{race: [{run: beg}, {emit: enough}]}"), "do: [{locked: [{wait: 9}]}]",
     ", serve, urge"},
    {AFTER_A_WHILE("{set: [friend.seen = 1]}"), AFTER_A_WHILE("{emit: saw(seen)}"), ""},
    {AFTER_A_WHILE("{emit: saw(friend.seen)}"), AFTER_A_WHILE("{set: [seen = 1]}"), ""},
    {"target: {tag: last}, " AFTER_A_WHILE("{emit: saw(target.seen)}"),
     AFTER_A_WHILE("{set: [seen = 1]}"), ""},
    {"target: {tag: a}, " AFTER_A_WHILE("{set: [target.seen = 1]}"),
     "target: {tag: a}, " AFTER_A_WHILE("{emit: saw(target.seen)}"), ""},
    {"target: {tag: a}, " AFTER_A_WHILE("{despawn: target}"),
     AFTER_A_WHILE("{emit: saw(count(sight))}"), ""},
    {"target: {tag: last}, " AFTER_A_WHILE("{despawn: target}"), AFTER_A_WHILE("{emit: alive}"),
     ""},
    {AFTER_A_WHILE("{emit: 'saw(doing(friend, two))'}"), "do: [{wait: 0.22}]", ""},
    {AFTER_A_WHILE("{emit: saw(friend.position.x)}"), "do: [{wander: 9}]", ""},
    {"do: [{wander: 9}]", AFTER_A_WHILE("{emit: saw(friend.position.x)}"), ""},
    {AFTER_A_WHILE("{roles: {aide: {order: serve, where: [member.seen == 0]}}}"),
     AFTER_A_WHILE("{set: [seen = 1]}"), ", serve"},
    {AFTER_A_WHILE("{set: [news += 1]}"), AFTER_A_WHILE("{emit: saw(news)}"), ""},
};

TEST_LOOP(no_turn_is_shared_that_meets_another, COUNT_OF(meetings)) {
    char yaml[2048];
    (void)snprintf(yaml, sizeof yaml, stage, meetings[_i].first, meetings[_i].last,
                   meetings[_i].more_actions);
    Twin twins[2];
    for (uint32_t i = 0; i < 2; i++)
        twin_open(&twins[i], yaml, (deem_world_desc){.threads = 1 + i});
    for (int tick = 0; tick < 8; tick++) {
        for (int i = 0; i < 2; i++) twin_tick(&twins[i], 0.05);
        const char *difference = twins_differ(&twins[0], &twins[1]);
        ck_assert_msg(!difference, "the %s differ in tick %d", difference, tick);
    }
    ck_assert_uint_gt(twins[1].world->shared_turns, 0);
    for (int i = 0; i < 2; i++) deem_world_destroy(twins[i].world);
}

TEST(squads_and_seekers_keep_no_walker_from_being_shared) {
    static const char yaml[] =
        "actions:\n  walk: {do: [{wander: 0.1}]}\n  serve: {on_request: true, do: [{wait: 0.1}]}\n"
        "  lead: {do: [{roles: {aide: serve}}]}\n"
        "  seek: {do: [{emit: 'saw(nearest(tagged(walker)).position.x)'}]}\n"
        "agents:\n  walker: {tags: [walker], actions: [walk]}\n"
        "  aide: {tags: [aide], actions: [serve]}\n  seeker: {think_every: 0, actions: [seek]}\n"
        "  squad: {members: {tag: aide, nearest: 1}, actions: [lead]}\n"
        "scenarios: {main: {spawn: [{agent: seeker}, {agent: walker, count: 400, spread: 1},\n"
        "  {agent: seeker}, {agent: squad}, {agent: aide}, {agent: walker, count: 400, spread: "
        "1},\n  {agent: seeker}]}}\n";
    Twin twins[2];
    for (uint32_t i = 0; i < 2; i++) {
        twin_open(&twins[i], yaml, (deem_world_desc){.threads = 1 + i});
        for (int tick = 0; tick < 8; tick++) twin_tick(&twins[i], 0.05);
    }
    ck_assert_pstr_eq(twins_differ(&twins[0], &twins[1]), NULL);
    ck_assert_uint_gt(twins[1].world->shared_turns, 3000);
    for (int i = 0; i < 2; i++) deem_world_destroy(twins[i].world);
}

TEST(warnings_of_shared_turns_come_once_and_in_order) {
    static const char yaml[] =
        "variables: {x: int, y: int}\nstates: {any: {x: 'random(1, 9)', y: 'random(1, 300)'}}\n"
        "actions: {count: {do: [{set: [y -= 1]}], finally: [x %= y % 90, x %= y % 70]}}\n"
        "agents: {counter: {state: any, think_every: 0, actions: [count]}}\n"
        "scenarios: {main: {spawn: {agent: counter, count: 300}}}\n";
    Twin twins[2];
    for (uint32_t i = 0; i < 2; i++) {
        twin_open(&twins[i], yaml, (deem_world_desc){.threads = 1 + 2 * i});
        for (int tick = 0; tick < 3; tick++) twin_tick(&twins[i], 0.05);
    }
    ck_assert_pstr_eq(twins_differ(&twins[0], &twins[1]), NULL);
    ck_assert(twins[1].warning_count == 2 && twins[1].world->shared_turns == 900);
    for (int i = 0; i < 2; i++) deem_world_destroy(twins[i].world);
}

TEST_ROUNDS(any_crowd_goes_the_same_way_on_threads_and_through_snapshots, 10) {
    static Author author;
    author_begin(&author, first_seed() + (uint64_t)_i);
    write_crowd_project(&author, 1, true);
    Twin twins[2];
    for (uint32_t i = 0; i < 2; i++)
        twin_open(&twins[i], author.text,
                  (deem_world_desc){.threads = 1 + 2 * i, .thinking_budget = _i % 3 ? 0 : 4000});
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 7 == 6) {
            twin_save_and_restore(&twins[1]);
            /* A restored world warns anew. */
            twins[0].world->warned.count = 0;
        }
        for (int i = 0; i < 2; i++) {
            if (tick > 2) twin_stir(&twins[i], random_stream(author.seed, (uint64_t)tick));
            twin_tick(&twins[i], 0.05);
        }
        const char *difference = twins_differ(&twins[0], &twins[1]);
        if (difference) author_fail(&author, "the %s differ in tick %d", difference, tick);
    }
    for (int i = 0; i < 2; i++) deem_world_destroy(twins[i].world);
}
