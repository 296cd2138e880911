/* Loading and linting a large project, beside libyaml's parser with nothing built from it. */
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "bench/fixture.h"
#include "bench/rows.h"
#include "lint/lint.h"
#include "support/shelf.h"

enum { PROJECT_BYTES = 2000000, GROWTH = 10 };

static const char *next_section(const char *line) {
    do line = strchr(line, '\n') + 1;
    while (*line == ' ');
    return line;
}

/* One file, with each section of module.yaml repeated and `_N` numbered. */
static Text project_of(size_t bytes) {
    Text module = text_of_file(BENCH_FILE("module.yaml")), project = {0};
    size_t copies = bytes / module.length;
    for (const char *section = module.bytes; *section; section = next_section(section)) {
        const char *body = strchr(section, '\n') + 1;
        text_add(&project, "%.*s", (int)(body - section), section);
        for (size_t i = 0; i < copies; i++) {
            Text copy = {0};
            char number[24];
            (void)snprintf(number, sizeof number, "_%zu", i);
            text_add(&copy, "%.*s", (int)(next_section(section) - body), body);
            text_replace(&copy, "_N", number);
            text_add(&project, "%s", copy.bytes);
            free(copy.bytes);
        }
    }
    free(module.bytes);
    return project;
}

/* Each of these gives the seconds for a megabyte. */
static double per_megabyte(const Text *project, double begun) {
    return (now() - begun) * 1e6 / (double)project->length;
}

static double time_parse(void *user) {
    const Text *project = user;
    double begun = now();
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) die("out of memory");
    yaml_parser_set_input_string(&parser, (const unsigned char *)project->bytes, project->length);
    for (bool is_over = false; !is_over;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) die("libyaml: %s", parser.problem);
        is_over = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return per_megabyte(project, begun);
}

static double time_load(void *project) {
    double begun = now();
    deem_model_release(model_of_text(NULL, project));
    return per_megabyte(project, begun);
}

static double time_lint(void *user) {
    const Text *project = user;
    deem_source source = {"bench.yaml", project->bytes, project->length};
    deem_load_desc desc = {.size = sizeof desc, .sources = &source, .source_count = 1};
    double begun = now();
    Load load;
    MUST(deem_load_open(NULL, &desc, &load));
    MUST(deem_lint(&load));
    deem_load_close(&load);
    return per_megabyte(project, begun);
}

static Result compare_with_libyaml(double (*run)(void *project)) {
    Text project = project_of(PROJECT_BYTES);
    Result result = compare((Trial){run, &project}, (Trial){time_parse, &project}, 9);
    free(project.bytes);
    return result;
}

static Result compare_sizes(double (*run)(void *project)) {
    Text small = project_of(PROJECT_BYTES), large = project_of((size_t)GROWTH * PROJECT_BYTES);
    Result result = compare((Trial){run, &large}, (Trial){run, &small}, 3);
    free(small.bytes);
    free(large.bytes);
    return result;
}

Result measure_load(void) {
    return compare_with_libyaml(time_load);
}

Result measure_lint(void) {
    return compare_with_libyaml(time_lint);
}

Result measure_load_growth(void) {
    return compare_sizes(time_load);
}

Result measure_lint_growth(void) {
    return compare_sizes(time_lint);
}

static deem_status keep_packed(void *user, const void *bytes, size_t length) {
    *(Text *)user = (Text){memcpy(resize(NULL, length), bytes, length), length};
    return DEEM_OK;
}

/* Projects that lie in memory, so that the disk favours neither side. */
typedef struct Shelf {
    ARRAY(deem_load_desc) projects;
    uint32_t repeats;
} Shelf;

static double time_shelf(void *user) {
    const Shelf *shelf = user;
    double begun = now();
    for (uint32_t i = 0; i < shelf->repeats; i++) {
        EACH (const deem_load_desc, desc, shelf->projects) {
            deem_model *model;
            MUST(deem_model_load(NULL, desc, &model, NULL));
            deem_model_release(model);
        }
    }
    return (now() - begun) / shelf->repeats;
}

static deem_load_desc in_memory(const deem_source *sources, uint32_t count) {
    return (deem_load_desc){sizeof(deem_load_desc), DEEM_LOAD_ALLOW_UNBOUND, .sources = sources,
                            .source_count = count};
}

static Result compare_with_packed(Shelf *written, uint32_t flags) {
    Shelf packed = {.repeats = written->repeats};
    deem_source *files = resize(NULL, written->projects.count * sizeof *files);
    for (uint32_t i = 0; i < written->projects.count; i++) {
        Text bytes;
        MUST(
            deem_project_pack(NULL, &written->projects.items[i], flags, keep_packed, &bytes, NULL));
        files[i] = (deem_source){"game.deem", bytes.bytes, bytes.length};
        PUSH(packed.projects, in_memory(&files[i], 1));
    }
    Result result = compare((Trial){time_shelf, &packed}, (Trial){time_shelf, written}, 9);
    for (uint32_t i = 0; i < packed.projects.count; i++) free((char *)files[i].text);
    free(files);
    free(packed.projects.items);
    free(written->projects.items);
    return result;
}

static Result compare_large_packed(uint32_t flags) {
    Text project = project_of(PROJECT_BYTES);
    const deem_source source = {"bench.yaml", project.bytes, project.length};
    Shelf written = {.repeats = 1};
    PUSH(written.projects, in_memory(&source, 1));
    Result result = compare_with_packed(&written, flags);
    free(project.bytes);
    return result;
}

static Result compare_shipped_packed(uint32_t flags) {
    Shelf written = {.repeats = 10};
    jmp_buf escape;
    Arena arena = {.escape = &escape};
    if (ARENA_FAILED(escape)) die("out of memory");
    for (int i = 0; i < shelf_count(); i++) {
        deem_diagnostics *findings = deem_diagnostics_create(&arena.allocator, &escape);
        const char *path = deem_arena_format(&arena, "%s/%s", SOURCE_ROOT, shelf_path(i));
        Project project;
        MUST(deem_project_read(&arena, &(deem_load_desc){sizeof(deem_load_desc), .path = path},
                               findings, &project));
        deem_diagnostics_destroy(findings);
        deem_source *sources = ARENA_NEW(&arena, deem_source, project.files.count);
        EACH (const SourceFile, file, project.files)
            sources[file->index] = (deem_source){file->path, file->saved, file->saved_length};
        PUSH(written.projects, in_memory(sources, project.files.count));
    }
    Result result = compare_with_packed(&written, flags);
    deem_arena_free(&arena);
    return result;
}

Result measure_packed(void) {
    return compare_large_packed(0);
}

Result measure_packed_stripped(void) {
    return compare_large_packed(DEEM_PACK_STRIP);
}

Result measure_packed_defs(void) {
    return compare_shipped_packed(0);
}

Result measure_packed_defs_stripped(void) {
    return compare_shipped_packed(DEEM_PACK_STRIP);
}
