/* Which spreadsheets belong to a project, on disk, in a game's own storage and in memory. */
#define _XOPEN_SOURCE 700

#include <unistd.h>

#include "document/reading.h"
#include "support/scratch_folder.h"

typedef enum Way { WAY_DISK, WAY_GAME, WAY_MEMORY, WAY_COUNT } Way;

static deem_source stored[] = {
    {"ai/data/a.yaml"},       {"ai/data/t.csv", "a"}, {"ai/u.TSV", "b"},
    {"ai/stray.csv", "\"\1"}, {"ai/.old/t.csv", ""},  {"ai/z.yaml", ""},
    {"outside.csv", "name"},
};

static deem_status list_stored(void *user, const char *path, void (*found)(void *, const char *),
                               void *sink) {
    (void)user;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (!strncmp(stored[i].path, path, strlen(path))) found(sink, stored[i].path);
    }
    return DEEM_OK;
}

static deem_status read_stored(void *user, const char *path,
                               void (*bytes)(void *, const void *, size_t), void *sink) {
    (void)user;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (strcmp(stored[i].path, path) != 0) continue;
        bytes(sink, stored[i].text, stored[i].length);
        return DEEM_OK;
    }
    return DEEM_ERROR_FILE;
}

/* Two tables name the same sheet. */
static Reading *read_naming(const char *from, Way way, const char *root, size_t refused_request) {
    char text[200];
    Writer writer = deem_writer(text, sizeof text);
    deem_write_format(&writer, "tables: {t: {from: '%s'}, u: {from: '%s'}}", from, from);
    stored[0].text = text;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        stored[i].length = strlen(stored[i].text);
        if (way == WAY_DISK) put_file(stored[i].path, stored[i].text);
    }
    deem_file_system files = {sizeof files, list_stored, read_stored};
    deem_load_desc desc = {.path = root, .file_system = way == WAY_GAME ? &files : NULL};
    if (way == WAY_MEMORY) {
        desc = (deem_load_desc){.sources = stored, .source_count = COUNT_OF(stored) - 1};
    }
    Reading *reading = read_project(desc, refused_request);
    stored[0].text = NULL;
    return reading;
}

/* The path of the sheet that was read, or why none was. */
static const char *outcome_of(const char *from, Way way, const char *root) {
    Reading *reading = read_naming(from, way, root, 0);
    ck_assert_str_eq(findings_of(reading), "");
    const Project *project = &reading->project;
    ck_assert_uint_eq(project->sheets.count, 2);
    const SheetUse *use = project->sheets.items;
    ck_assert_uint_eq(use[0].file, use[1].file);
    const SourceFile *last = &project->files.items[project->files.count - 1];
    ck_assert(last->is_sheet == !use->problem && (use->problem || last->index == use->file));
    ck_assert(project->files.count == 1 || !last[-1].is_sheet);
    return use->problem ? use->problem : last->path;
}

TEST_LOOP(only_named_sheets_inside_the_folder_are_read, WAY_COUNT) {
    static const char outside[] = "it lies outside the project's folder";
    Way way = (Way)_i;
    scratch_folder_enter();
    ck_assert_str_eq(outcome_of("t.csv", way, "ai"), "ai/data/t.csv");
    ck_assert_str_eq(outcome_of("./../data//t.csv", way, "ai/"), "ai/data/t.csv");
    ck_assert_str_eq(outcome_of("..\\u.TSV", way, "ai"), "ai/u.TSV");
    ck_assert_str_eq(outcome_of("/ai/u.TSV", way, "ai"), outside);
    ck_assert_str_eq(outcome_of("C:\\u.csv", way, "ai"), outside);
    ck_assert_str_eq(outcome_of("../../../ai/u.TSV", way, "ai"), outside);
    ck_assert(strstr(outcome_of("t.xlsx", way, "ai"), "does not end in .csv"));
    ck_assert(strstr(outcome_of("../.old/t.csv", way, "ai"), "start with a dot"));
    const char *missing[] = {"it does not exist", deem_status_text(DEEM_ERROR_FILE),
                             "it is not among the sources that were given"};
    ck_assert_str_eq(outcome_of("u.TSV", way, "ai"), missing[way]);
    if (way != WAY_MEMORY) {
        ck_assert_str_eq(outcome_of("../../outside.csv", way, "ai"), outside);
        ck_assert_str_eq(outcome_of("t.csv", way, "ai/data/a.yaml"), "ai/data/t.csv");
        ck_assert_str_eq(outcome_of("../u.TSV", way, "ai/data/a.yaml"), outside);
    }
    scratch_folder_leave();
}

TEST(a_sheet_counts_towards_the_size_of_the_project) {
    scratch_folder_enter();
    put_file("a.yaml", "tables: {t: {from: t.csv}}");
    put_file("t.csv", "");
    ck_assert_int_eq(truncate("t.csv", PROJECT_BYTE_LIMIT), 0);
    Reading *reading = read_path("a.yaml");
    ck_assert_int_eq(reading->status, DEEM_ERROR_DEFINITIONS);
    ck_assert(strstr(findings_of(reading), "64 MiB"));
    ck_assert_uint_lt(reading->ledger.peak_bytes, 1 << 20);
    scratch_folder_leave();
}

TEST(sheets_alone_are_no_project) {
    deem_source sources[] = {{"a.csv", "", 0}, {"b.csv", "", 0}};
    Reading *reading = read_project((deem_load_desc){.sources = sources, .source_count = 2}, 0);
    assert_finds(reading, "1:1 empty-project", "all spreadsheets");
    assert_finds(read_bytes("a.csv", "name,x\na,1", 10), "1:1 syntax", "no project by itself");
    assert_reads(read_bytes("a.csv", "a: 1", 4), "{a: 1}");
}

TEST(running_out_of_memory_for_a_sheet_leaks_nothing) {
    size_t requests = read_naming("t.csv", WAY_GAME, "ai", 0)->ledger.requests;
    for (size_t refused = 1; refused <= requests; refused++) {
        ck_assert_int_eq(read_naming("t.csv", WAY_GAME, "ai", refused)->status, DEEM_ERROR_MEMORY);
    }
    reading_free();
}
