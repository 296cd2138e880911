/* Which files make a project, on disk and in a game's own storage. */
#define _XOPEN_SOURCE 700

#include <sys/stat.h>
#include <unistd.h>

#include "document/reading.h"
#include "support/scratch_folder.h"

static const char *paths_of(Reading *reading) {
    ck_assert_str_eq(findings_of(reading), "");
    const char *paths = "";
    EACH (const SourceFile, file, reading->project.files) {
        paths = deem_arena_format(&reading->arena, "%s%s ", paths, file->path);
    }
    return paths;
}

static void assert_stops(Reading *reading, deem_status status, const char *words) {
    ck_assert_int_eq(reading->status, status);
    ck_assert_msg(strstr(findings_of(reading), words), "%s", findings_of(reading));
}

static const char *const stored[] = {
    "ai/z.yaml",     "ai/a/é.YML",     "ai/B.Json",      "ai/a.yaml",
    "ai/notes.txt",  "ai/.hid.yaml",   "ai/.git/x.yaml", "ai/a.yaml~",
    "ai/a.yaml.swp", "ai/x.yaml/4913", "ai/#a.yaml#",    "ai/a.yaml___jb_tmp___",
};
static const char chosen[] = "ai/B.Json ai/a.yaml ai/a/é.YML ai/z.yaml ";

TEST(a_folder_gives_its_definition_files_in_order) {
    scratch_folder_enter();
    for (size_t i = 0; i < COUNT_OF(stored); i++) put_file(stored[i], "{}");
#ifdef HAS_LINKS_AND_PIPES
    ck_assert_int_eq(symlink("someone@host.1234", "ai/.#a.yaml"), 0);
    ck_assert_int_eq(symlink("nowhere", "ai/dangling.txt"), 0);
    ck_assert_int_eq(symlink("..", "ai/a/loop"), 0);
#endif
    ck_assert_str_eq(paths_of(read_path("ai")), chosen);
    Reading *reading = read_path("ai/");
    ck_assert_str_eq(paths_of(reading), chosen);
    ck_assert(reading->project.files.items[0].is_json && !reading->project.files.items[1].is_json);
    scratch_folder_leave();
}

TEST(a_path_that_is_named_is_read_whatever_it_is_called) {
    scratch_folder_enter();
    put_file(".ai/guard.txt", "a: 1");
    put_file(".ai/b.yaml", "b: 1");
    assert_reads(read_path(".ai/guard.txt"), "{a: 1}");
    assert_reads(read_path(".ai"), "{b: 1}");
    scratch_folder_leave();
}

TEST(what_cannot_be_read_is_never_skipped_or_waited_for) {
    scratch_folder_enter();
    assert_stops(read_path("ai"), DEEM_ERROR_FILE, "cannot read `ai`: it does not exist");
    assert_stops(read_path(""), DEEM_ERROR_FILE, "it does not exist");
    put_file("ai/notes.txt", "");
    assert_stops(read_path("ai"), DEEM_ERROR_DEFINITIONS, "no definition files");
#ifdef HAS_LINKS_AND_PIPES
    put_file("ai/a.yaml", "");
    ck_assert_int_eq(mkfifo("ai/pipe.yaml", 0600), 0);
    ck_assert_int_eq(symlink("nowhere", "ai/link.yaml"), 0);
    assert_stops(read_path("ai"), DEEM_ERROR_FILE, "`ai/pipe.yaml`: it is not an ordinary file");
    assert_stops(read_path("ai"), DEEM_ERROR_FILE, "`ai/link.yaml`: it does not exist");
#endif
    scratch_folder_leave();
}

TEST(a_huge_file_is_refused_unread) {
    scratch_folder_enter();
    put_file("a.yaml", "");
    ck_assert_int_eq(truncate("a.yaml", PROJECT_BYTE_LIMIT + 1), 0);
    Reading *reading = read_path("a.yaml");
    assert_stops(reading, DEEM_ERROR_DEFINITIONS, "64 MiB");
    ck_assert_uint_lt(reading->ledger.peak_bytes, 1 << 20);
    scratch_folder_leave();
}

typedef struct Pack {
    deem_status list_status, read_status;
    int open_calls; /* entered and not left */
} Pack;

static deem_status list_pack(void *user, const char *path, void (*found)(void *, const char *),
                             void *sink) {
    Pack *pack = user;
    pack->open_calls++;
    for (size_t i = 0; i < COUNT_OF(stored); i++) {
        if (!strncmp(stored[i], path, strlen(path))) found(sink, stored[i]);
    }
    pack->open_calls--;
    return pack->list_status;
}

static deem_status read_pack(void *user, const char *path,
                             void (*bytes)(void *, const void *, size_t), void *sink) {
    Pack *pack = user;
    pack->open_calls++;
    bytes(sink, "{\"", 2);
    bytes(sink, NULL, 0);
    bytes(sink, path, strlen(path));
    bytes(sink, "\": 1}", 5);
    for (int i = 0; i < 5000; i++) bytes(sink, "\n", 1);
    pack->open_calls--;
    return pack->read_status;
}

static Reading *read_from(Pack *pack, size_t refused_request) {
    deem_file_system files = {sizeof files, list_pack, read_pack, pack};
    return read_project((deem_load_desc){.path = "ai", .file_system = &files}, refused_request);
}

TEST(a_games_storage_follows_the_same_rules) {
    Reading *reading = read_from(&(Pack){0}, 0);
    ck_assert_str_eq(paths_of(reading), chosen);
    assert_reads(reading, "{ai/B.Json: 1}");
    assert_stops(read_from(&(Pack){DEEM_ERROR_FILE}, 0), DEEM_ERROR_FILE, "cannot read `ai`");
    assert_stops(read_from(&(Pack){.read_status = DEEM_ERROR_FILE}, 0), DEEM_ERROR_FILE,
                 "cannot read `ai/B.Json`");
}

TEST(running_out_of_memory_never_jumps_over_the_games_code) {
    Pack pack = {0};
    size_t requests = read_from(&pack, 0)->ledger.requests;
    for (size_t refused = 1; refused <= requests; refused++) {
        ck_assert_int_eq(read_from(&pack, refused)->status, DEEM_ERROR_MEMORY);
        ck_assert_int_eq(pack.open_calls, 0);
    }
}

TEST(a_wrong_description_gets_a_status) {
    deem_source source = {"a.yaml", "", 0};
    const deem_load_desc wrong[] = {
        {0},
        {.path = "ai", .sources = &source, .source_count = 1},
        {.sources = &(deem_source){NULL, "", 0}, .source_count = 1},
        {.sources = &(deem_source){"a.yaml", NULL, 5}, .source_count = 1},
        {.path = "ai", .file_system = &(deem_file_system){0, list_pack, read_pack}},
        {.path = "ai", .file_system = &(deem_file_system){sizeof(deem_file_system), list_pack}},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        ck_assert_int_eq(read_project(wrong[i], 0)->status, DEEM_ERROR_ARGUMENT);
    }
}
