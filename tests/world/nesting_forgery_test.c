/* Snapshots whose section NEST is damaged, but whose checksum is right. */
#include <stdlib.h>

#include "world/forgery.h"
#include "world/snapshot/snapshot.h"

/* It has something in every part of the section after four ticks. */
static const char yaml[] =
    "variables: {n: int, alarm: {type: bool, wakes: true}}\n"
    "actions:\n"
    "  visit: {params: {place: entity}, do: {wait: 2}}\n"
    "  tour: {resume: 9, do: {repeat: {for: e in tagged(spot), do: [\n"
    "           {set: alarm = true}, {run: visit(e)}]}}}\n"
    "  hide: {tier: 1, requires: [alarm], cooldown: 9, do: {run: safe}}\n"
    "  dig: {use: step, effects: [n += 1], do: {wait: 1}}\n"
    "  left: {params: {k: {range: [1, 2]}}, do: {wait: k}}\n"
    "  side: {once: true, options: [left]}\n"
    "  trick: {channels: [hands], lookahead: true,\n"
    "          do: [{run: side}, {first_of: [{check: n > 9}, {wait: 1}]}, {run: side}]}\n"
    "  hum: {do: {repeat: {for: e in tagged(spot), do: {wait: 1}}}}\n"
    "  sing: {do: [{together: [{run: hum}, {wander: 5}]}]}\n"
    "  voice: {channels: [mouth], select: weighted_random, options: [hum, sing]}\n"
    "  linger: {do: {wait: 9}, while: [time() < 0.3], on_exit: {run: visit(self)}}\n"
    "  moult: {channels: [], requires: [time() > 0.4], do: {become: moth}}\n"
    "  hatch: {cooldown: 9, do: {become: pupa}}\n"
    "goals: {safe: {conditions: [n >= 2]}}\n"
    "agents:\n"
    "  ant: {actions: [tour, hide, dig, trick, voice]}\n"
    "  egg: {actions: [hatch]}\n"
    "  pupa: {actions: [linger, moult]}\n"
    "  moth: {actions: [hum]}\n"
    "entities:\n"
    "  ana: {agent: ant}\n"
    "  bo: {agent: egg}\n"
    "  well: {tags: [spot]}\n"
    "  gate: {tags: [spot]}\n";

static const char *const subjects[] = {NULL, "ana", "bo"};

typedef struct Victim {
    deem_model *model;
    Snapshot snapshot;
    const char *agent;   /* null for the whole world */
    size_t first, count; /* the section's words */
} Victim;

static Victim victim_of(const char *agent) {
    Victim victim = {load_text(yaml), .agent = agent};
    deem_world *world = world_of(yaml);
    run_ticks(world, 4, 0.25);
    ASSERT_OK(
        agent ? deem_world_save_agent(world, named(world, agent), keep_snapshot, &victim.snapshot)
              : deem_world_save(world, keep_snapshot, &victim.snapshot));
    deem_world_destroy(world);
    size_t at = HEADER_WORDS;
    while (word_at(victim.snapshot, at) != section_tag("NEST")) {
        at += 2 + word_at(victim.snapshot, at + 1);
        ck_assert_uint_lt(4 * at, victim.snapshot.length);
    }
    victim.first = at + 2;
    victim.count = word_at(victim.snapshot, at + 1);
    return victim;
}

static void release(Victim victim) {
    deem_model_release(victim.model);
    free(victim.snapshot.bytes);
}

static deem_status restore(const Victim *victim, deem_world *world, Snapshot snapshot) {
    return victim->agent ? deem_world_restore_agent(world, snapshot.bytes, snapshot.length, NULL)
                         : deem_world_restore(world, snapshot.bytes, snapshot.length);
}

/* A refusal says why and leaves nobody behind. What is accepted can be played, and saved again. */
static bool is_refused(const Victim *victim, Snapshot snapshot) {
    deem_world *world;
    ASSERT_OK(deem_world_create(victim->model, NULL, &world));
    if (victim->agent) ASSERT_OK(deem_world_despawn(world, named(world, victim->agent)));
    const uint64_t hash = deem_world_hash(world);
    const uint64_t entities = stats_of(world).entities;
    seal(snapshot);
    const deem_status status = restore(victim, world, snapshot);
    if (status != DEEM_OK) {
        const char *error = deem_world_error(world);
        ck_assert_msg(strstr(error, "the snapshot makes no sense: "), "%s", error);
        ck_assert_uint_eq(stats_of(world).entities, entities);
        if (!victim->agent) ck_assert_uint_eq(deem_world_hash(world), hash);
    } else {
        run_ticks(world, 10, 0.5);
        Snapshot again = save(world);
        ASSERT_OK(deem_world_restore(world, again.bytes, again.length));
        free(again.bytes);
    }
    deem_world_destroy(world);
    return status != DEEM_OK;
}

/* With the section cut, or padded with zeros. */
static Snapshot resized(const Victim *victim, size_t count) {
    const size_t end = 4 * (victim->first + victim->count), rest = victim->snapshot.length - end;
    Snapshot forged = {.length = 4 * (victim->first + count) + rest};
    forged.bytes = calloc(forged.length, 1);
    ck_assert_ptr_nonnull(forged.bytes);
    memcpy(forged.bytes, victim->snapshot.bytes, 4 * (victim->first + MIN(count, victim->count)));
    memcpy(forged.bytes + forged.length - rest, victim->snapshot.bytes + end, rest);
    set_word(forged, victim->first - 1, (uint32_t)count);
    return forged;
}

TEST_LOOP(a_nesting_section_of_any_other_length_is_refused, COUNT_OF(subjects)) {
    const Victim victim = victim_of(subjects[_i]);
    for (size_t count = 0; count < victim.count + 4; count++) {
        const Snapshot forged = resized(&victim, count);
        ck_assert_msg(is_refused(&victim, forged) == (count != victim.count), "%zu of %zu words",
                      count, victim.count);
        free(forged.bytes);
    }
    release(victim);
}

TEST_LOOP(a_snapshot_that_has_lost_its_nesting_section_is_refused, COUNT_OF(subjects)) {
    Victim victim = victim_of(subjects[_i]);
    const size_t start = 4 * (victim.first - 2), end = 4 * (victim.first + victim.count);
    memmove(victim.snapshot.bytes + start, victim.snapshot.bytes + end,
            victim.snapshot.length - end);
    victim.snapshot.length -= end - start;
    ck_assert(is_refused(&victim, victim.snapshot));
    release(victim);
}

/* Another time or another rank is as good as the true one, so not every lie can be told. */
TEST_LOOP(a_false_word_in_the_nesting_section_is_refused_or_does_no_harm, COUNT_OF(subjects)) {
    const Victim victim = victim_of(subjects[_i]);
    uint32_t refused = 0;
    for (size_t at = victim.first; at < victim.first + victim.count; at++) {
        const uint32_t word = word_at(victim.snapshot, at);
        const uint32_t lies[] = {0,          1,          2,          word + 1,       word - 1,
                                 UINT32_MAX, 0x7ff00000, word ^ 256, word ^ 1u << 16};
        for (size_t i = 0; i < COUNT_OF(lies); i++) {
            set_word(victim.snapshot, at, lies[i]);
            if (lies[i] != word) refused += is_refused(&victim, victim.snapshot);
        }
        set_word(victim.snapshot, at, word);
    }
    ck_assert_uint_gt(refused, victim.count);
    release(victim);
}
