/* Input that is huge, deep or endless, and memory that runs out. */
#include <stdlib.h>

#include "document/reading.h"

static Reading *read_and_free(const char *path, char *text) {
    Reading *reading = read_bytes(path, text, strlen(text));
    free(text);
    return reading;
}

static char *nested(const char *start, size_t depth, const char *core) {
    char *closing = repeated(core, "]", depth, "");
    char *text = repeated(start, "[", depth, closing);
    free(closing);
    return text;
}

static void assert_past_limit(Reading *reading, const char *words) {
    ck_assert_int_eq(reading->status, DEEM_ERROR_DEFINITIONS);
    ck_assert_msg(strstr(findings_of(reading), "error[limit]"), "%.900s", findings_of(reading));
    ck_assert_ptr_nonnull(strstr(findings_of(reading), words));
}

static const char *const formats[] = {"a.yaml", "a.json"};

TEST_LOOP(nesting_may_be_64_deep_and_no_more, COUNT_OF(formats)) {
    ck_assert_str_eq(findings_of(read_and_free(formats[_i], nested("", 64, "1"))), "");
    assert_finds(read_and_free(formats[_i], nested("", 65, "1")), "1:65 limit", "64");
    assert_past_limit(read_and_free(formats[_i], nested("", 1000000, "1")), "64 levels");
}

static const char *const openers[] = {
    "- ", "? ", "{a: ", "[{a: ", "[a: ", "&x [", "!!seq [", "[\n"};

TEST_LOOP(every_kind_of_yaml_nesting_stops_at_the_limit, COUNT_OF(openers)) {
    assert_past_limit(read_and_free("a.yaml", repeated("", openers[_i], 300000, "")), "64 levels");
}

TEST(aliases_cannot_nest_past_the_limit) {
    char *first = nested("- &x ", 40, "1");
    char *second = nested("\n- ", 40, "*x");
    assert_past_limit(read_and_free("a.yaml", repeated(first, second, 1, "")), "64 levels");
    free(first);
    free(second);
}

static const struct {
    const char *start, *end;
} bombs[] = {{"[", "]"}, {"{<<: [", "]}"}, {"{k: [", "]}"}};

TEST_LOOP(an_alias_bomb_is_refused_before_it_takes_memory, COUNT_OF(bombs)) {
    char text[8000];
    Writer writer = deem_writer(text, sizeof text);
    deem_write(&writer, "a0: &a0 {x: 1}\n");
    for (int level = 1; level < 25; level++) {
        deem_write_format(&writer, "a%d: &a%d %s", level, level, bombs[_i].start);
        for (int i = 0; i < 9; i++) deem_write_format(&writer, "*a%d, ", level - 1);
        deem_write_format(&writer, "%s\n", bombs[_i].end);
    }
    Reading *reading = read_yaml(text);
    assert_past_limit(reading, "1,000,000");
    ck_assert_uint_lt(reading->ledger.peak_bytes, 1 << 20);
}

TEST(the_alias_limit_holds_for_the_whole_project) {
    char *anchor = repeated("a: &x [", "1,", 999, "]\nb: [");
    char *text = repeated(anchor, "*x,", 600, "]");
    deem_source sources[] = {{"a.yaml", text, strlen(text)}, {"b.yaml", text, strlen(text)}};
    ASSERT_OK(read_project((deem_load_desc){.sources = sources, .source_count = 1}, 0)->status);
    assert_past_limit(read_project((deem_load_desc){.sources = sources, .source_count = 2}, 0),
                      "1,000,000");
    free(anchor);
    free(text);
}

TEST(a_project_may_have_10000_files_and_no_more) {
    deem_source *sources = calloc(PROJECT_FILE_LIMIT + 1, sizeof *sources);
    for (int i = 0; i <= PROJECT_FILE_LIMIT; i++) sources[i].path = "a.yaml";
    deem_load_desc desc = {.sources = sources, .source_count = PROJECT_FILE_LIMIT};
    ASSERT_OK(read_project(desc, 0)->status);
    desc.source_count++;
    assert_past_limit(read_project(desc, 0), "10,000 files");
    free(sources);
}

TEST(a_project_may_not_pass_64_mib) {
    char *text = calloc(PROJECT_BYTE_LIMIT, 1);
    deem_source sources[] = {{"a.yaml", "a: 1", 4}, {"b.yaml", text, PROJECT_BYTE_LIMIT - 3}};
    assert_past_limit(read_project((deem_load_desc){.sources = sources, .source_count = 2}, 0),
                      "64 MiB");
    free(text);
}

/* Each is about 2 MB of one thing, which work in proportion to the square would never finish. */
static const struct {
    const char *path, *start, *middle, *end;
} floods[] = {
    {"a.yaml", "a: [", "é, ", "]"},
    {"a.yaml", "a: [", "*x, ", "]"},
    {"a.yaml", "a: [", "!x y, ", "]"},
    {"a.yaml", "a: {", "t:0, ", "}"},
    {"a.yaml", "", "a: 1\n", ""},
    {"a.yaml", "", "- >= 1\n", ""},
    {"a.yaml", "", "---\na: {b: 1}\n", ""},
    {"a.yaml", "a:\n", "\u00a0 b: 1\n", ""},
    {"a.yaml", "a: x", "\n  - y", ""},
    {"a.yaml", "a: 1\n", "\n\n\n\n", "  b: '"},
    {"a.yaml", "a: &m {b: 1}\nc: {", "<<: *m, ", "}"},
    {"a.json", "{", "\"a\":1,", "}"},
    {"a.json", "[", "\"é\",", "]"},
    {"a.json", "[", "/**/", ""},
};

TEST_ROUNDS(a_flood_of_one_thing_ends_with_bounded_findings, COUNT_OF(floods)) {
    Reading *reading = read_and_free(
        floods[_i].path, repeated(floods[_i].start, floods[_i].middle, 300000, floods[_i].end));
    ASSERT_OK(reading->status);
    ck_assert_uint_le(deem_diagnostics_count(reading->diagnostics), FINDINGS_KEPT);
    ck_assert_uint_lt(strlen(findings_of(reading)), (size_t)FINDINGS_KEPT * 1500);
}

TEST(any_allocation_may_fail_without_a_leak) {
    char *yaml = repeated("a: &x {b: 1}\nc: >= 1\nd: caf\xe9\ne:\n", "  - {<<: *x, k: !v, k: 2}\n",
                          400, "---\nf: 1");
    char *json = repeated("{\"a\": [", "{\"k\": 1, \"k\": \"text\"},", 400, "]}");
    deem_source sources[] = {{"a.yaml", yaml, strlen(yaml)}, {"b.json", json, strlen(json)}};
    deem_load_desc desc = {.sources = sources, .source_count = 2};
    size_t requests = read_project(desc, 0)->ledger.requests;
    ck_assert_uint_gt(requests, 10);
    for (size_t refused = 1; refused <= requests; refused++) {
        ck_assert_int_eq(read_project(desc, refused)->status, DEEM_ERROR_MEMORY);
    }
    reading_free();
    free(yaml);
    free(json);
}
