#include "world/story.h"

#include <stdlib.h>

static void take_by_reload(Telling *telling, deem_model *model) {
    reload(telling->world, model);
}

TEST_LOOP(a_story_goes_as_written, (int)story_count()) {
    play_story(story_at(_i), (Habits){take_by_reload});
}

static void reload_unchanged(Telling *telling) {
    uint64_t hash = deem_world_hash(telling->world);
    reload(telling->world, load_text_with(telling->registry, telling->yaml));
    ck_assert_uint_eq(deem_world_change_count(telling->world), 0);
    ck_assert_uint_eq(deem_world_hash(telling->world), hash);
}

/* Except that warnings are logged anew. */
TEST_LOOP(a_reload_before_every_tick_changes_nothing, (int)story_count()) {
    play_story(story_at(_i), (Habits){take_by_reload, reload_unchanged, "log: "});
}

static void move_to_a_new_world(Telling *telling, deem_model *model) {
    Snapshot snapshot = save(telling->world);
    deem_world_destroy(telling->world);
    ASSERT_OK(deem_world_create(model, SIZED(deem_world_desc, .seed = 99), &telling->world));
    deem_model_release(model);
    ASSERT_OK(deem_world_restore(telling->world, snapshot.bytes, snapshot.length));
    free(snapshot.bytes);
    telling->events_known = 0;
}

static void resume_from_a_snapshot(Telling *telling) {
    uint64_t hash = deem_world_hash(telling->world);
    move_to_a_new_world(telling, load_text_with(telling->registry, telling->yaml));
    ck_assert_uint_eq(deem_world_hash(telling->world), hash);
}

TEST_LOOP(a_snapshot_before_every_tick_changes_nothing, (int)story_count()) {
    /* Events that come between two ticks are not saved. */
    const char *unsaved = "log: |appears|vanishes|: despawned|: reloaded|takes the profile";
    play_story(story_at(_i), (Habits){move_to_a_new_world, resume_from_a_snapshot, unsaved});
}
