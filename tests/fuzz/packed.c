/* Loads a packed file whose length and checksum are put right, so that its body is read. One that
 * is accepted must lint, and give a world that runs. */
#include "document/packed/format.h"
#include "fuzz/living.h"
#include "fuzz/loading.h"
#include "fuzz/seeds.h"
#include "support/ledger.h"

enum { LONGEST_PACKED_PROJECT = 3000 };

static void seal(FileBytes file) {
    unsigned char *bytes = (unsigned char *)file.data;
    memcpy(bytes, PACKED_MAGIC "\1\0\0", PACKED_AT_LENGTH);
    const uint64_t checksum = packed_checksum(bytes, file.length);
    for (size_t i = 0; i < 4; i++)
        bytes[PACKED_AT_LENGTH + i] = (unsigned char)(file.length >> 8 * i);
    for (size_t i = 0; i < 8; i++)
        bytes[PACKED_AT_CHECKSUM + i] = (unsigned char)(checksum >> 8 * i);
}

static void run(Arena *arena, FileBytes input) {
    if (input.length < PACKED_AT_BODY) return;
    seal(input);
    Ledger ledger = {0};
    deem_registry *registry;
    REQUIRE_OK(deem_registry_create(
        SIZED(deem_registry_desc, .allocate = ledger_allocate, .allocate_user = &ledger),
        &registry));
    Model *model = load_and_lint_packed(arena, registry, input);
    ledger.most_bytes = ledger.bytes + BYTES_AFFORDED;
    deem_world *world = model ? frugal_world(model) : NULL;
    if (world) {
        if (model->scenarios.count)
            deem_world_start_scenario(world, model->scenarios.items->label.name);
        play(world, 2);
    }
    deem_world_destroy(world);
    deem_model_release(model);
    deem_registry_destroy(registry);
    REQUIRE(ledger.bytes == 0);
}

static void gather_seeds(Seeds *seeds) {
    Seeds projects = {seeds->arena};
    gather_projects(&projects);
    /* Every fourth has all that the reader can meet, and keeps the replay quick. */
    for (uint32_t i = 0; i < projects.inputs.count; i += 4) {
        if (projects.inputs.items[i].length > LONGEST_PACKED_PROJECT) continue;
        const FileBytes packed =
            packed_project(seeds->arena, projects.inputs.items[i], i % 8 ? DEEM_PACK_STRIP : 0);
        if (packed.length) add_seed(seeds, packed.data, packed.length);
    }
}

/* A change that moves no byte leaves the rest readable. */
static void mutate(Mutant *mutant) {
    if (!mutant->length) return;
    char *byte = &mutant->data[random_below(&mutant->random, (uint32_t)mutant->length)];
    *byte =
        (char)(random_below(&mutant->random, 2) ? random_below(&mutant->random, 128)
                                                : *byte ^ 1u << random_below(&mutant->random, 5));
}

const FuzzTarget packed_target = {"packed", run, gather_seeds, mutate};
