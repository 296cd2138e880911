/* Restores a snapshot whose length and checksum are put right, so that its body is read. A refused
 * one must leave the world as it was, and an accepted one must give a world that runs and saves.
 *
 * The input begins with the name of the project or story that it is restored under. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/living.h"
#include "fuzz/seeds.h"
#include "support/ledger.h"
#include "support/shelf.h"
#include "world/forgery.h"
#include "world/snapshot/snapshot.h"
#include "world/story.h"
#include "world/town.h"

enum { NAME_BYTES = 16, HEADER_BYTES = 4 * HEADER_WORDS, AT_KIND = 3, MOST_AGENTS_SAVED = 2 };

typedef struct Subject {
    char name[NAME_BYTES];
    Model *model;
} Subject;

static Ledger ledger;
static ARRAY(Subject) subjects;

static void add_subject(const char *name, Model *model) {
    Subject subject = {.model = model};
    (void)snprintf(subject.name, NAME_BYTES, "%s", name);
    REQUIRE(ARRAY_PUSH(&(Allocator){0}, subjects, subject));
}

/* Loading costs far more than restoring, so the models are kept. */
static void load_subjects(void) {
    if (subjects.count) return;
    deem_registry_desc *desc = SIZED(deem_registry_desc, .allocate = ledger_allocate,
                                     .allocate_user = &ledger, .levels = levels_if_built());
    add_subject("town", town_model(desc));
    deem_registry *registry;
    REQUIRE_OK(deem_registry_create(desc, &registry));
    for (int i = 0; i < shelf_count(); i++) {
        add_subject(shelf_name(i), load_path_with(registry, shelf_path(i)));
    }
    for (uint32_t i = 0; i < story_count(); i++) {
        char name[NAME_BYTES];
        (void)snprintf(name, sizeof name, "story %08x", (unsigned)NAME(story_at(i)->title));
        add_subject(name, load_text_with(registry, story_at(i)->yaml));
    }
    deem_registry_destroy(registry);
    ledger.most_bytes = ledger.bytes + BYTES_AFFORDED;
}

static void restore(Arena *arena, Model *model, Snapshot snapshot) {
    deem_world *world = frugal_world(model);
    REQUIRE(world);
    uint64_t hash = deem_world_hash(world);
    bool is_agent = word_at(snapshot, AT_KIND) == SNAPSHOT_OF_AGENT;
    deem_status status =
        is_agent ? deem_world_restore_agent(world, snapshot.bytes, snapshot.length, NULL)
                 : deem_world_restore(world, snapshot.bytes, snapshot.length);
    if (status != DEEM_OK) {
        REQUIRE(*deem_world_error(world));
        REQUIRE(is_agent || deem_world_hash(world) == hash);
    }
    if ((status == DEEM_OK || is_agent) && play(world, 3)) {
        check_copy(world, model);
        if (play(world, 0)) question_agents(arena, world);
    }
    deem_world_destroy(world);
}

static void run(Arena *arena, FileBytes input) {
    if (input.length < NAME_BYTES + HEADER_BYTES) return;
    load_subjects();
    size_t bytes = ledger.bytes;
    Snapshot snapshot = {(unsigned char *)input.data + NAME_BYTES,
                         (input.length - NAME_BYTES) / 4 * 4};
    seal(snapshot);
    EACH (const Subject, subject, subjects) {
        if (!strcmp(subject->name, input.data)) restore(arena, subject->model, snapshot);
    }
    REQUIRE(ledger.bytes == bytes);
}

static void add_snapshot(Seeds *seeds, const Subject *subject, Snapshot snapshot) {
    Writer seed = deem_growing_writer(seeds->arena);
    deem_write_bytes(&seed, subject->name, NAME_BYTES);
    deem_write_bytes(&seed, (const char *)snapshot.bytes, snapshot.length);
    add_seed(seeds, seed.buffer, seed.length);
    free(snapshot.bytes);
}

static void add_moments(Seeds *seeds, const Subject *subject, deem_world *world) {
    for (uint32_t ticks = 1; ticks < 4 && play(world, ticks); ticks *= 3) {
        add_snapshot(seeds, subject, save(world));
    }
    deem_entity entities[64];
    uint32_t count =
        MIN(deem_world_list(world, 0, entities, COUNT_OF(entities)), COUNT_OF(entities));
    for (uint32_t i = 0, saved = 0; i < count && saved < MOST_AGENTS_SAVED; i++) {
        Snapshot snapshot;
        if (deem_world_save_agent(world, entities[i], keep_snapshot, &snapshot)) continue;
        add_snapshot(seeds, subject, snapshot);
        saved++;
    }
}

static void add_world(Seeds *seeds, const Subject *subject, deem_name scenario) {
    deem_world *world = frugal_world(subject->model);
    if (!scenario || deem_world_start_scenario(world, scenario) == DEEM_OK) {
        add_moments(seeds, subject, world);
    }
    deem_world_destroy(world);
}

static void gather_seeds(Seeds *seeds) {
    load_subjects();
    EACH (const Subject, subject, subjects) {
        const Model *model = subject->model;
        EACH (const Scenario, scenario, model->scenarios)
            add_world(seeds, subject, scenario->label.name);
        if (!model->scenarios.count) add_world(seeds, subject, 0);
    }
}

/* Changes one word. The legend comes first and is mostly names, so later words are favoured. */
static void mutate(Mutant *mutant) {
    Snapshot all = {(unsigned char *)mutant->data, mutant->length};
    Random *random = &mutant->random;
    uint32_t count = (uint32_t)(all.length / 4);
    if (!count) return;
    uint32_t first = random_below(random, count), second = random_below(random, count);
    uint32_t index = MAX(first, second);
    set_word(all, index,
             random_below(random, 4) ? lie_about(random, word_at(all, index))
                                     : word_at(all, random_below(random, count)));
}

const FuzzTarget snapshot_target = {"snapshot", run, gather_seeds, mutate};
