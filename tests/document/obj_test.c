#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/attempt.h"
#include "base/random.h"
#include "document/obj/obj.h"
#include "document/parse/reader.h"
#include "document/reading.h"

typedef struct Job {
    Reading *reading;
    const char *text;
    ObjMesh mesh;
} Job;

static void run_job(void *context) {
    Job *job = context;
    Reading *reading = job->reading;
    Arena *arena = &reading->arena;
    SourceFile *file = ARENA_NEW(arena, SourceFile, 1);
    *file = (SourceFile){"a.obj", .is_sheet = true};
    Reader reader = {arena, arena_like(arena), reading->diagnostics, file};
    size_t length = strlen(job->text);
    if (deem_decode(&reader, (FileBytes){deem_arena_text(arena, job->text, length), length})) {
        job->mesh = deem_obj_read(arena, file, reading->diagnostics);
    }
    deem_arena_free(&reader.scratch);
    deem_diagnostics_finish(reading->diagnostics, file, 1);
}

static Job read_obj(const char *text) {
    Job job = {read_yaml("a: 1"), text};
    REQUIRE(deem_attempt(&job.reading->arena, run_job, &job));
    return job;
}

/* Of the triangles that run anticlockwise in x and y, and of those that do not. */
static void assert_areas(Job job, double forward, double backward) {
    double areas[2] = {0, 0};
    ck_assert_str_eq(places_of(job.reading), "");
    for (const uint32_t *at = job.mesh.indices.items;
         at < job.mesh.indices.items + job.mesh.indices.count; at += 3) {
        const float *all = job.mesh.vertices.items;
        const float *a = all + 3 * at[0], *b = all + 3 * at[1], *c = all + 3 * at[2];
        double area = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
        areas[area < 0] += fabs(area);
    }
    ck_assert_double_eq_tol(areas[0], forward, 1e-3);
    ck_assert_double_eq_tol(areas[1], backward, 1e-3);
}

#define CORNERS "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\n"

static const char *const rectangles[] = {
    CORNERS "f 1 2 3 4",
    CORNERS "f 1 2 3\nf 1 3 4\n",
    CORNERS "f -4 -3 -2 -1\nv 9 9 9\n",
    CORNERS "vt 0 0\nvn 0 0 1\nf 1/1 2//1 3/1/1 -1/-1/-1\n",
    CORNERS "f 1// 2// 3// 4//  # no textures\n",
    CORNERS "f 1 2 \\\n  3\\\r\n4\n",
    CORNERS "f 1 2 3 4\nf 1 1 2\nl 1 3\np 2\n",
    "f 1 2 3 4\n" CORNERS,
    "mtllib C:\\my levels\\\n" CORNERS "g a b\nusemtl f 1 2 3\ns off\n# f 1 2 3 \\\nf 1 2 3 4\n",
    "o a\nv 0 0 0\nv 3 0 0\nv 3 2 0\nf -3 -2 -1\n\xef\xbb\xbfv 0 2 0\no b\nf 1 -2 -1\n",
    "\xef\xbb\xbfv 0 0 0\r\nv 3 0 0\r\nv 3 2 0\r\nv 0 2 0\r\n\r\nf 1 2 3 4\r\n",
    "v 0 0 0\rv 3 0 0\rv 3 2 0\rv 0 2 0\rf 1 2 3 4\r",
    "  v\t-0.0  .0 0 1\nv +3. 0 0 0.5 0.5 1\nv 0.3E+01 2 0 1 0 0 1\nv 0 \\\n 2e0 0\nf  1 2 3 4 \n",
};

TEST_LOOP(every_way_to_write_a_rectangle_gives_its_area, COUNT_OF(rectangles)) {
    assert_areas(read_obj(rectangles[_i]), 6, 0);
}

TEST(a_face_may_have_a_hole_and_run_either_way) {
    const char *text = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 1 1 0\nv 3 1 0\nv 3 3 0\nv 1 3 0\n"
                       "f 1 2 3 4 1 5 8 7 6 5\nf 5 6 7 8 5 1 4 3 2 1\n";
    assert_areas(read_obj(text), 12, 12);
}

/* A skyline of whole numbers, so that many corners are in line. */
TEST_LOOP(a_concave_face_is_covered_just_once, 20) {
    Random random = random_stream(1, (uint64_t)_i);
    enum { COLUMNS = 15, COUNT = 2 * COLUMNS + 2 };
    char text[2048];
    Writer writer = deem_writer(text, sizeof text);
    deem_write_format(&writer, "v 0 0 0\nv %d 0 0\n", COLUMNS);
    unsigned area = 0, first = random_below(&random, COUNT);
    for (int x = COLUMNS; x; x--) {
        unsigned height = 1 + random_below(&random, 4);
        deem_write_format(&writer, "v %d %u 0\nv %d %u 0\n", x, height, x - 1, height);
        area += height;
    }
    deem_write(&writer, "f");
    for (unsigned i = 0; i < COUNT; i++) deem_write_format(&writer, " %u", (first + i) % COUNT + 1);
    assert_areas(read_obj(text), area, 0);
}

static const Finds mistakes[] = {
    {"", "1:1 missing-value", "no faces"},
    {CORNERS "l 1 2\n", "1:1 missing-value", "only points, lines or curves"},
    {"version https://git-lfs.github.com/spec/v1\nsize 5\n", "1:1 missing-value", "git lfs pull"},
    {CORNERS "f 1 2 5/1\n", "5:7 out-of-range", "there are 4"},
    {CORNERS "f 0 1 2\n", "5:3 out-of-range", "count from 1"},
    {"v 0 0 0\nf -1 -2 -3\n" CORNERS, "2:6 out-of-range", "there are 1 above"},
    {CORNERS "f 1 2 18446744073709551617\n", "5:7 out-of-range", "not a vertex"},
    {CORNERS "f 1 2 \\\n 3.5\n", "6:2 syntax", "`3.5` is not the number"},
    {CORNERS "f 1 2 3/1,4/1\n", "5:7 syntax", "is not the number"},
    {CORNERS "f 1 2", "5:1 syntax", "three vertices"},
    {CORNERS "v 1 2\nf 1 2 5\n", "5:1 syntax", "three coordinates"},
    {CORNERS "v 1 nan 2\nf 1 2 5\n", "5:5 syntax", "`nan` is not a finite number"},
    {CORNERS "v 1 2 -1.#IND\nf 1 2 5\n", "5:7 syntax", "`-1.#IND` is not a finite number"},
    {CORNERS "v -inf 1 2\nf 1 2 5\n", "5:3 syntax", "not a finite number"},
    {CORNERS "v 1 2 1e39\nf 1 2 5\n", "5:7 out-of-range", "too large"},
    {CORNERS "v 1,5 2,5 0\nf 1 2 5\n", "5:3 syntax", "decimal point"},
};

TEST_LOOP(a_mistake_is_reported_at_its_place, COUNT_OF(mistakes)) {
    Job job = read_obj(mistakes[_i].text);
    assert_finds(job.reading, mistakes[_i].place, mistakes[_i].words);
    ck_assert_uint_eq(job.mesh.indices.count, 0);
}

TEST(a_file_full_of_mistakes_gets_only_the_first) {
    char *text = repeated("", "v a b c\n", 1000, "");
    ck_assert_uint_eq(read_obj(text).reading->diagnostics->findings.count, 20);
    free(text);
}
