/* What a load takes in memory, its limit, and the loads that an editor makes. */
#include "base/text.h"
#include "loader/extract.h"
#include "loader/loading.h"
#include "support/ledger.h"

/* `item` stands again and again between the other two, with its number for each `#`. */
typedef struct Bulk {
    const char *path, *head, *item, *tail;
    size_t most_bytes; /* for each item */
} Bulk;

static const Bulk bulks[] = {
    {"a.yaml", "actions:\n", " a#: {}\n", "", 1100},
    {"a.yaml", "variables: {x: int}\nactions:\n", " a#: {requires: [x > #], do: [wait: 1]}\n", "",
     2600},
    {"a.yaml", "variables:\n", " v#: int\n", "", 750},
    {"a.yaml", "agents:\n", " t#: {}\n", "", 1000},
    {"a.yaml", "tables:\n t:\n  columns: {a: int, b: int}\n  rows:\n", "   r#: {a: 1, b: 2}\n", "",
     1300},
    {"a.yaml", "entities: {e: {tags: [", "a,", "a]}}\n", 250},
    {"a.json", "{\"entities\": {\"e\": {\"tags\": [", "\"a\",", "\"a\"]}}}", 250},
};

enum { ITEMS = 40000 };

static deem_source source_of(Arena *arena, const Bulk *bulk, uint32_t count) {
    Writer text = deem_growing_writer(arena);
    deem_write(&text, bulk->head);
    for (uint32_t i = 0; i < count; i++) {
        for (const char *at = bulk->item; *at; at++) {
            if (*at == '#') {
                deem_write_format(&text, "%u", (unsigned)i);
            } else {
                deem_write_bytes(&text, at, 1);
            }
        }
    }
    deem_write(&text, bulk->tail);
    return (deem_source){bulk->path, text.buffer, text.length};
}

static deem_status open_sources(const deem_source *sources, uint32_t count, LoadAids aids,
                                Ledger *ledger, Load *load) {
    Allocator allocator = ledger_allocator(ledger);
    aids.allocator = &allocator;
    deem_load_desc desc = {sizeof desc, .sources = sources, .source_count = count};
    return deem_load_open_with(NULL, &desc, aids, load);
}

TEST_LOOP(each_item_takes_a_bounded_amount, COUNT_OF(bulks)) {
    Arena arena = {0};
    deem_source source = source_of(&arena, &bulks[_i], ITEMS);
    Ledger ledger = {0};
    Load load;
    ASSERT_OK(open_sources(&source, 1, (LoadAids){0}, &ledger, &load));
    ck_assert_uint_le(ledger.peak_bytes / ITEMS, bulks[_i].most_bytes);
    ck_assert_uint_eq(load.meter.held, ledger.bytes);
    deem_load_close(&load);
    ck_assert_uint_eq(ledger.bytes, 0);
    deem_arena_free(&arena);
}

/* The limit is lowered by what a tool is said to hold. */
TEST_LOOP(a_load_stops_at_its_limit_with_a_place, COUNT_OF(bulks)) {
    enum { FOR_FINDINGS = 64 << 10 };
    Arena arena = {0};
    deem_source source = source_of(&arena, &bulks[_i], ITEMS / 4);
    deem_status status = DEEM_ERROR_DEFINITIONS;
    uint32_t stops = 0;
    for (size_t room = 4 * source.length; status != DEEM_OK; room += room / 3) {
        Ledger ledger = {0};
        Load load;
        status = open_sources(&source, 1, (LoadAids){.bytes_held = LOAD_BYTE_LIMIT - room}, &ledger,
                              &load);
        ck_assert_uint_le(ledger.peak_bytes, room + FOR_FINDINGS);
        if (status != DEEM_OK) {
            ck_assert_int_eq(status, DEEM_ERROR_DEFINITIONS);
            ck_assert_uint_eq(load.diagnostics->findings.count, 1);
            const Diagnostic *finding = *load.diagnostics->findings.items;
            ck_assert_int_eq(finding->rule, RULE_LIMIT);
            ck_assert_ptr_nonnull(strstr(finding->message, "1,000 MiB"));
            ck_assert_str_eq(finding->at.path, source.path);
            ck_assert_uint_gt(finding->at.place.line, 0);
            stops++;
        }
        deem_load_close(&load);
        ck_assert_uint_eq(ledger.bytes, 0);
    }
    ck_assert_uint_gt(stops, 3);
    deem_arena_free(&arena);
}

static bool is_due_at_last(void *user) {
    uint32_t *left = user;
    return !*left || !--*left;
}

TEST(an_interrupted_load_leaves_nothing) {
    Arena arena = {0};
    deem_source source = source_of(&arena, &bulks[1], 200);
    uint32_t turn = 1;
    for (deem_status status = DEEM_ERROR_MEMORY; status != DEEM_OK; turn++) {
        uint32_t left = turn;
        Ledger ledger = {0};
        Load load;
        status = open_sources(&source, 1, (LoadAids){.interruption = {is_due_at_last, &left}},
                              &ledger, &load);
        REQUIRE(status == (left ? DEEM_OK : DEEM_ERROR_MEMORY));
        deem_load_close(&load);
        REQUIRE(!ledger.bytes);
    }
    ck_assert_uint_gt(turn, 20);
    deem_arena_free(&arena);
}

/* Each file runs an action of the one before it, and reads its variable. */
static deem_source *chain_of(Arena *arena, uint32_t count) {
    deem_source *sources = ARENA_NEW(arena, deem_source, count);
    for (unsigned i = 0; i < count; i++) {
        unsigned before = i ? i - 1 : count - 1;
        const char *text = deem_arena_format(arena,
                                             "variables: {v%04u: int}\nactions:\n  a%04u: "
                                             "{requires: [v%04u > 0], do: [run: a%04u]}\n",
                                             i, i, before, before);
        sources[i] = (deem_source){deem_arena_format(arena, "%04u.yaml", i), text, strlen(text)};
    }
    return sources;
}

static size_t bytes_of_extract(uint32_t file_count) {
    Arena arena = {0};
    Ledger whole = {0}, part = {0};
    Load load, draft;
    ASSERT_OK(open_sources(chain_of(&arena, file_count), file_count, (LoadAids){0}, &whole, &load));
    Changes changes = {deem_catalog_make(&arena, &load, NULL), ""};
    char text[] = "variables: {v0005: int}\nactions:\n  a0005: {cost: v_0007, do: [run: a0004]}\n";
    ARENA_PUSH(&arena, changes.files, (ChangedFile){5, {text, strlen(text)}});
    Allocator allocator = ledger_allocator(&part);
    ck_assert_int_eq(deem_load_extract(NULL, 0, &changes, (LoadAids){NULL, &allocator}, &draft),
                     DEEM_ERROR_DEFINITIONS);
    ck_assert_uint_eq(draft.diagnostics->findings.count, 1);
    ck_assert_str_eq((*draft.diagnostics->findings.items)->help, "did you mean `v0007`?");
    ck_assert_uint_eq(draft.model->options.count, 3);
    deem_load_close(&draft);
    deem_load_close(&load);
    deem_arena_free(&arena);
    return part.peak_bytes;
}

TEST(an_extract_takes_the_same_among_any_number_of_files) {
    ck_assert_uint_eq(bytes_of_extract(1000), bytes_of_extract(10));
}

TEST(trees_that_are_taken_over_follow_their_files) {
    Arena arena = {0};
    Ledger ledger = {0};
    Load earlier, later;
    deem_source *sources = chain_of(&arena, 3);
    ASSERT_OK(open_sources(sources, 3, (LoadAids){0}, &ledger, &earlier));
    ck_assert_int_eq(open_sources(sources + 1, 2, (LoadAids){&earlier.project}, &ledger, &later),
                     DEEM_ERROR_DEFINITIONS);
    deem_load_close(&earlier);
    ck_assert_uint_eq(later.diagnostics->findings.count, 2);
    EACH (Diagnostic *const, finding, later.diagnostics->findings)
        ck_assert_str_eq((*finding)->at.path, "0001.yaml");
    ck_assert_str_eq(later.project.files.items[1].root->mapping.items->key.text, "variables");
    deem_load_close(&later);
    deem_arena_free(&arena);
}
