/* A packed file gives the worlds that its project does, or is refused with the reason. */
#include <stdlib.h>

#include "base/os/files.h"
#include "document/packed/format.h"
#include "support/shelf.h"
#include "world/stage.h"
#include "world/story.h"

static deem_load_desc desc_of(const deem_source *sources, uint32_t count) {
    return (deem_load_desc){sizeof(deem_load_desc), DEEM_LOAD_ALLOW_UNBOUND, .sources = sources,
                            .source_count = count};
}

static Snapshot pack(deem_load_desc desc, uint32_t flags) {
    Snapshot packed = {0};
    deem_registry *registry = registry_with_levels();
    ASSERT_OK(deem_project_pack(registry, &desc, flags, keep_snapshot, &packed, NULL));
    deem_registry_destroy(registry);
    return packed;
}

static Snapshot pack_text(const char *yaml, uint32_t flags) {
    return pack(desc_of(&(deem_source){"ai.yaml", yaml, strlen(yaml)}, 1), flags);
}

static char findings[2000];

/* Null if it is refused. */
static deem_model *unpack(Snapshot packed, uint32_t flags) {
    const deem_source source = {"game.deem", (const char *)packed.bytes, packed.length};
    deem_load_desc desc = desc_of(&source, 1);
    desc.flags = flags;
    deem_registry *registry = registry_with_levels();
    deem_model *model;
    deem_diagnostics *diagnostics;
    const deem_status status = deem_model_load(registry, &desc, &model, &diagnostics);
    ck_assert_int_eq(status, model ? DEEM_OK : DEEM_ERROR_DEFINITIONS);
    deem_diagnostics_format(diagnostics, findings, sizeof findings);
    deem_diagnostics_destroy(diagnostics);
    deem_registry_destroy(registry);
    return model;
}

static bool holds(Snapshot packed, const char *text) {
    for (size_t at = 0; at + strlen(text) <= packed.length; at++) {
        if (!memcmp(packed.bytes + at, text, strlen(text))) return true;
    }
    return false;
}

static deem_world *run_briefly(deem_model *model) {
    deem_world *world;
    ASSERT_OK(deem_world_create(model, NULL, &world));
    deem_definition scenario = {sizeof scenario};
    if (deem_model_get_definition(model, DEEM_DEFINITION_SCENARIO, 0, &scenario) == DEEM_OK)
        deem_world_start_scenario(world, scenario.name);
    run_ticks(world, 6, 0.25);
    return world;
}

static void assert_packs_alike(deem_model *written, deem_load_desc desc) {
    deem_world *expected = run_briefly(written);
    for (uint32_t flags = 0; flags <= DEEM_PACK_STRIP; flags++) {
        const Snapshot packed = pack(desc, flags);
        deem_model *model = unpack(packed, DEEM_LOAD_ALLOW_UNBOUND);
        ck_assert_msg(model, "%s", findings);
        free(packed.bytes);
        deem_world *world = run_briefly(model);
        ck_assert_uint_eq(deem_world_hash(world), deem_world_hash(expected));
        ASSERT_OK(deem_world_reload(world, written));
        ck_assert_uint_eq(deem_world_change_count(world), 0);
        deem_world_destroy(world);
        deem_model_release(model);
    }
    deem_world_destroy(expected);
    deem_model_release(written);
}

TEST_LOOP(a_shipped_project_runs_alike_when_packed, shelf_count()) {
    char path[LONGEST_PATH];
    (void)snprintf(path, sizeof path, "%s/%s", SOURCE_ROOT, shelf_path(_i));
    assert_packs_alike(load_path(shelf_path(_i)),
                       (deem_load_desc){sizeof(deem_load_desc), DEEM_LOAD_ALLOW_UNBOUND, path});
}

TEST(every_story_runs_alike_when_packed) {
    for (uint32_t i = 0; i < story_count(); i++) {
        const char *yaml = story_at(i)->yaml;
        assert_packs_alike(load_text(yaml),
                           desc_of(&(deem_source){"ai.yaml", yaml, strlen(yaml)}, 1));
    }
}

static const char SECRETS[] = "# a secret comment\n"
                              "variables: {doc: float, 'größe': {doc: a secret note, type: int}}\n"
                              "methods: {luck: {returns: float}}\n"
                              "actions: {idle: {priority: doc + luck()}}\n"
                              "agents: {a: {actions: [idle], state: {\"doc\": 4}}}\n"
                              "tests: {a secret test: {agent: a, expect: {picks: idle}}}\n";

TEST(messages_keep_their_places_unless_those_are_stripped) {
    Snapshot packed = pack_text(SECRETS, 0);
    ck_assert_ptr_null(unpack(packed, 0));
    ck_assert_ptr_nonnull(strstr(findings, "game.deem/ai.yaml:4:34"));
    ck_assert_ptr_nonnull(strstr(findings, "priority: doc + luck()"));
    free(packed.bytes);
    packed = pack_text(SECRETS, DEEM_PACK_STRIP);
    ck_assert(!holds(packed, "secret") && !holds(packed, "ai.yaml"));
    ck_assert_ptr_null(unpack(packed, 0));
    ck_assert_ptr_nonnull(strstr(findings, "`luck`"));
    deem_world *world = world_from(unpack(packed, DEEM_LOAD_ALLOW_UNBOUND), NULL);
    ck_assert_float_eq(get(world, spawn(world, "a"), "doc").number, 4);
    deem_definition type = {sizeof type};
    ASSERT_OK(deem_model_get_definition(deem_world_model(world), DEEM_DEFINITION_AGENT, 0, &type));
    ck_assert(!*type.file && !type.line);
    deem_world_destroy(world);
    free(packed.bytes);
}

TEST(a_clock_that_only_a_test_reads_is_not_stripped) {
    const char *yaml = "actions: {nap: {do: [wait: 0.3]}}\nagents: {cat: {actions: [nap]}}\n"
                       "entities: {tom: {agent: cat}}\n"
                       "tests:\n  a secret test: {agent: cat, expect: {picks: nap}}\n"
                       "  rests: {agent: tom, run: 1, expect: {holds: since(nap) < 1}}\n";
    assert_packs_alike(load_text(yaml), desc_of(&(deem_source){"ai.yaml", yaml, strlen(yaml)}, 1));
    const Snapshot packed = pack_text(yaml, DEEM_PACK_STRIP);
    ck_assert(!holds(packed, "secret"));
    free(packed.bytes);
}

TEST(sheets_are_packed_from_any_folder) {
    const char *yaml = "tables: {item: {from: ../data/Items.TSV, columns: {weight: float}}}";
    const char *sheet = "name\tweight\nlog, oak\t1\n";
    const deem_source sources[] = {{"..\\ai\\items.yaml", yaml, strlen(yaml)},
                                   {"..\\data\\Items.TSV", "name\tweight\nlog\t4\n", 18},
                                   {"unused.csv", sheet, strlen(sheet)}};
    for (uint32_t flags = 0; flags <= DEEM_PACK_STRIP; flags++) {
        const Snapshot packed = pack(desc_of(sources, COUNT_OF(sources)), flags);
        ck_assert(!holds(packed, "oak") && holds(packed, "Items") == !flags);
        deem_model *model = unpack(packed, 0);
        deem_value weight;
        ASSERT_OK(deem_model_get_cell(model, NAME("item"), NAME("log"), NAME("weight"), &weight));
        ck_assert_float_eq(weight.number, 4);
        deem_model_release(model);
        free(packed.bytes);
    }
}

static void assert_refused(Snapshot packed, const char *reason) {
    ck_assert_ptr_null(unpack(packed, DEEM_LOAD_ALLOW_UNBOUND));
    ck_assert_msg(strstr(findings, "bad-packed-file") && strstr(findings, reason), "%s", findings);
}

TEST(a_damaged_file_is_refused_with_the_reason) {
    const Snapshot packed = pack_text(SECRETS, 0);
    for (size_t length = 0; length < packed.length; length++)
        assert_refused((Snapshot){packed.bytes, length}, "cut short");
    for (size_t at = 0; at < packed.length; at++) {
        packed.bytes[at] ^= (unsigned char)(1 << at % 8);
        assert_refused(packed, at < PACKED_AT_VERSION || at >= PACKED_AT_CHECKSUM ? "corrupt"
                                                                                  : "packed file");
        packed.bytes[at] ^= (unsigned char)(1 << at % 8);
    }
    packed.bytes[PACKED_AT_VERSION] = 2;
    assert_refused(packed, "newer format 2");
    memset(packed.bytes, 0, packed.length);
    assert_refused(packed, "corrupt");
    free(packed.bytes);
}

TEST(no_path_leads_out_of_a_packed_file) {
    const Snapshot packed = pack(desc_of(&(deem_source){"xx/a.yaml", "", 0}, 1), 0);
    unsigned char *name =
        memchr(packed.bytes + PACKED_AT_BODY, 'x', packed.length - PACKED_AT_BODY);
    name[0] = name[1] = '.';
    const uint64_t checksum = packed_checksum(packed.bytes, packed.length);
    for (size_t i = 0; i < 8; i++)
        packed.bytes[PACKED_AT_CHECKSUM + i] = (unsigned char)(checksum >> 8 * i);
    assert_refused(packed, "leads out");
    free(packed.bytes);
}

TEST(a_project_with_errors_is_not_packed) {
    Snapshot packed = {0};
    const deem_load_desc desc =
        desc_of(&(deem_source){"ai.yaml", "agents: {a: {actions: [b]}}", 27}, 1);
    deem_diagnostics *diagnostics;
    ck_assert_int_eq(deem_project_pack(NULL, &desc, 0, keep_snapshot, &packed, &diagnostics),
                     DEEM_ERROR_DEFINITIONS);
    ck_assert(!packed.bytes && deem_diagnostics_count(diagnostics) == 1);
    deem_diagnostics_destroy(diagnostics);
}

static const char *const samples[] = {"tests/world/packed_format_1/whole.deem",
                                      "tests/world/packed_format_1/stripped.deem"};

/* They hold defs/boss_fight as it was, whose spells come from a sheet. */
TEST_LOOP(a_file_of_format_1_still_loads, COUNT_OF(samples)) {
    deem_model *model = load_path(samples[_i]);
    uint32_t spells;
    ASSERT_OK(deem_model_count_rows(model, NAME("spells"), &spells));
    ck_assert_uint_eq(spells, 3);
    deem_world *world = run_briefly(model);
    ck_assert_uint_gt(stats_of(world).decisions, 0);
    deem_world_destroy(world);
    deem_model_release(model);
}
