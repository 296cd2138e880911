/* Snapshots of format 1, which the first release wrote from the projects beside them, and the
 * sections of format 2. The samples are never made anew. */
#include <stdio.h>
#include <stdlib.h>

#include "world/forgery.h"
#include "world/snapshot/snapshot.h"

#define SAMPLES "tests/world/format_1"

static const struct {
    const char *project;
    uint64_t hash; /* as the reader of format 1 restored it, before there was another */
} samples[] = {{"chess_horse", 0x91cbccfee77b1aca},
               {"colony", 0xd1ebea9a284074b4},
               {"shooter", 0x2e81626a91afa38f},
               {"squad", 0xd3c757ca6d48f20a},
               {"village", 0x9a211528a36a436b}};

static deem_world *world_for(const char *project) {
    char path[64];
    (void)snprintf(path, sizeof path, SAMPLES "/%s", project);
    return world_from(load_path(path), NULL);
}

static Snapshot sample_file(const char *name, const char *extension) {
    char path[512];
    (void)snprintf(path, sizeof path, SOURCE_ROOT "/" SAMPLES "/%s.%s", name, extension);
    FILE *file = fopen(path, "rb");
    ck_assert_ptr_nonnull(file);
    Snapshot snapshot = {malloc(1 << 16)};
    snapshot.length = fread(snapshot.bytes, 1, 1 << 16, file);
    (void)fclose(file);
    return snapshot;
}

TEST_LOOP(a_released_snapshot_opens_whole_and_goes_on_in_format_2, COUNT_OF(samples)) {
    deem_world *world = world_for(samples[_i].project);
    Snapshot old = sample_file(samples[_i].project, "snapshot");
    ASSERT_OK(deem_world_restore(world, old.bytes, old.length));
    ck_assert_uint_eq(deem_world_change_count(world), 0);
    ck_assert_uint_eq(deem_world_hash(world), samples[_i].hash);
    Snapshot fresh = save(world);
    ck_assert(word_at(old, 2) == 1 && word_at(fresh, 2) == 2);
    run_ticks(world, 200, 0.05);
    uint64_t later = deem_world_hash(world);
    ASSERT_OK(deem_world_restore(world, fresh.bytes, fresh.length));
    run_ticks(world, 200, 0.05);
    ck_assert_uint_eq(deem_world_hash(world), later);
    deem_world_destroy(world);
    free(old.bytes);
    free(fresh.bytes);
}

TEST(a_released_agent_comes_back) {
    deem_world *world = world_for("village");
    Snapshot old = sample_file("walt", "agent");
    deem_entity walt;
    ASSERT_OK(deem_world_restore_agent(world, old.bytes, old.length, &walt));
    ck_assert_uint_eq(walt, named(world, "walt"));
    deem_activity activity = {sizeof activity};
    ASSERT_OK(deem_world_get_activity(world, walt, &activity));
    ck_assert_str_eq(activity.goal_text, "seek_work");
    ck_assert_str_eq(activity.action_text, "walk_to");
    deem_world_destroy(world);
    free(old.bytes);
}

TEST_ROUNDS(a_forged_snapshot_of_format_1_does_no_harm, 2) {
    const char *project = samples[1 + 2 * (_i % 2)].project;
    deem_world *world = world_for(project);
    Snapshot old = sample_file(project, "snapshot");
    Random random = random_stream((uint64_t)_i, 1);
    int accepted = 0;
    for (int i = 0; i < 150; i++) {
        size_t index = HEADER_WORDS + random_next(&random) % (old.length / 4 - HEADER_WORDS);
        uint32_t word = word_at(old, index);
        set_word(old, index, lie_about(&random, word));
        seal(old);
        accepted += deem_world_restore(world, old.bytes, old.length) == DEEM_OK;
        deem_world_tick(world, 0.1);
        set_word(old, index, word);
    }
    ck_assert(accepted > 0 && accepted < 150);
    deem_world_destroy(world);
    free(old.bytes);
}

/* Takes a section out, and returns the snapshot's new length. */
static size_t without_section(Snapshot snapshot, const char *tag) {
    size_t at = HEADER_WORDS;
    while (word_at(snapshot, at) != section_tag(tag)) at += 2 + word_at(snapshot, at + 1);
    size_t end = at + 2 + word_at(snapshot, at + 1);
    memmove(snapshot.bytes + 4 * at, snapshot.bytes + 4 * end, snapshot.length - 4 * end);
    return snapshot.length - 4 * (end - at);
}

static const struct {
    const char *tag;
    bool is_needed;
} sections[] = {{"SCHM", true}, {"CLCK", true}, {"ENTS", true}, {"AGNT", true}, {"VARG"}, {"SENS"},
                {"COOL"},       {"ACTN"},       {"RQST"},       {"LRND"},       {"COST"}, {"PLAN"},
                {"SCEN"},       {"SRCH"},       {"TLRN"},       {"MAPS"}};

static deem_world *busy_squad(void) {
    deem_world *world = world_for("squad");
    ASSERT_OK(deem_world_restore_file(world, SOURCE_ROOT "/" SAMPLES "/squad.snapshot"));
    return world;
}

TEST_LOOP(a_component_whose_section_is_missing_starts_afresh, COUNT_OF(sections)) {
    deem_world *world = busy_squad();
    Snapshot snapshot = save(world);
    snapshot.length = without_section(snapshot, sections[_i].tag);
    seal(snapshot);
    ck_assert_int_eq(deem_world_restore(world, snapshot.bytes, snapshot.length),
                     sections[_i].is_needed ? DEEM_ERROR_SNAPSHOT : DEEM_OK);
    run_ticks(world, 100, 0.1);
    deem_world_destroy(world);
    free(snapshot.bytes);
}

TEST(a_section_of_a_later_release_is_not_passed_over) {
    deem_world *world = busy_squad();
    Snapshot snapshot = save(world);
    size_t at = snapshot.length / 4;
    snapshot = (Snapshot){realloc(snapshot.bytes, snapshot.length + 8), snapshot.length + 8};
    set_word(snapshot, at, section_tag("NEXT"));
    set_word(snapshot, at + 1, 0);
    seal(snapshot);
    ck_assert_int_eq(deem_world_restore(world, snapshot.bytes, snapshot.length),
                     DEEM_ERROR_SNAPSHOT);
    ck_assert_ptr_nonnull(strstr(deem_world_error(world), "this release does not know"));
    deem_world_destroy(world);
    free(snapshot.bytes);
}
