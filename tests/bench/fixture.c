#include "bench/fixture.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "bench/measure.h"

const Allocator heap_allocator = {0};

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("bench: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void must(deem_status status, const char *call) {
    if (status != DEEM_OK) die("%s: %s", call, deem_status_text(status));
}

void *resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    if (!resized) die("out of memory");
    return resized;
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (text->length + length >= text->room) {
        text->room = 2 * (text->length + length + 1);
        text->bytes = resize(text->bytes, text->room);
    }
    va_start(arguments, format);
    (void)vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    va_end(arguments);
    text->length += length;
}

Text text_of_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) die("cannot read %s", path);
    Text text = {0};
    char piece[4096];
    size_t length;
    do {
        length = fread(piece, 1, sizeof piece, file);
        text_add(&text, "%.*s", (int)length, piece);
    } while (length == sizeof piece);
    (void)fclose(file);
    return text;
}

void text_replace(Text *text, const char *old, const char *replacement) {
    Text result = {0};
    const char *rest = text->bytes;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        text_add(&result, "%.*s%s", (int)(found - rest), rest, replacement);
    }
    if (rest == text->bytes) die("the definitions lack `%s`", old);
    text_add(&result, "%s", rest);
    free(text->bytes);
    *text = result;
}

static deem_model *load(const deem_registry *registry, deem_load_desc desc) {
    desc.size = sizeof desc;
    desc.flags = DEEM_LOAD_ALLOW_UNBOUND;
    deem_model *model;
    deem_diagnostics *diagnostics;
    if (deem_model_load(registry, &desc, &model, &diagnostics) != DEEM_OK) {
        char findings[4096] = "";
        deem_diagnostics_format(diagnostics, findings, sizeof findings);
        die("the definitions do not load\n%s", findings);
    }
    deem_diagnostics_destroy(diagnostics);
    return model;
}

deem_model *model_of_path(const deem_registry *registry, const char *path) {
    return load(registry, (deem_load_desc){.path = path});
}

deem_model *model_of_sources(const deem_registry *registry, const deem_source *sources,
                             uint32_t count) {
    return load(registry, (deem_load_desc){.sources = sources, .source_count = count});
}

deem_model *model_of_text(const deem_registry *registry, const Text *yaml) {
    deem_source source = {"bench.yaml", yaml->bytes, yaml->length};
    return model_of_sources(registry, &source, 1);
}

deem_registry *counting_registry(Ledger *ledger) {
    deem_registry_desc desc = {
        .size = sizeof desc, .allocate = ledger_allocate, .allocate_user = ledger};
    deem_registry *registry;
    MUST(deem_registry_create(&desc, &registry));
    return registry;
}

deem_world *world_of(deem_model *model, const char *scenario, uint32_t threads) {
    deem_world_desc desc = {.size = sizeof desc, .threads = threads};
    deem_world *world;
    MUST(deem_world_create(model, &desc, &world));
    deem_model_release(model);
    if (scenario) MUST(deem_world_start_scenario(world, deem_name_of(scenario)));
    return world;
}

deem_entity spawn_agent(deem_world *world, const char *type, float x, float z) {
    deem_spawn_desc desc = {.size = sizeof desc, .agent = type, .position = {x, 0, z}};
    deem_entity agent;
    MUST(deem_world_spawn(world, &desc, &agent));
    return agent;
}

void spawn_villagers(deem_world *world) {
    for (int i = 0; i < 10000; i++) {
        int column = i % 100, row = i / 100;
        deem_entity agent = spawn_agent(world, i % 2 ? "worker" : "civil", 4 * column, 4 * row);
        deem_value money = {.type = DEEM_INT, .integer = i % 61};
        MUST(deem_world_set(world, agent, deem_name_of("money"), &money));
    }
}

deem_stats stats_of(const deem_world *world) {
    deem_stats stats = {.size = sizeof stats};
    MUST(deem_world_get_stats(world, &stats));
    return stats;
}

double run_ticks(deem_world *world, uint32_t count) {
    double begun = now(), ended = begun;
    for (uint32_t i = 0; i < count; i++) {
        const double before = ended;
        MUST(deem_world_tick(world, FRAME));
        ended = now();
        note_tick(ended - before);
    }
    return ended - begun;
}
