/* Setting up what is measured. Whatever fails here ends the program with a message. */
#ifndef DEEM_BENCH_FIXTURE_H
#define DEEM_BENCH_FIXTURE_H

#include <stdio.h>

#include <deem/deem.h>

#include "base/memory.h"
#include "support/ledger.h"

#define FRAME (1.0 / 60)
#define BENCH_FILE(name) SOURCE_ROOT "/tests/bench/" name
#define VILLAGE SOURCE_ROOT "/defs/village"

_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);

#define MUST(call) must(call, #call)
void must(deem_status status, const char *call);

void *resize(void *block, size_t size);

extern const Allocator heap_allocator;
#define PUSH(array, ...) \
    (ARRAY_PUSH(&heap_allocator, array, __VA_ARGS__) ? (void)0 : die("out of memory"))

/* Text that grows; zeroed is empty. Free `bytes`. */
typedef struct Text {
    char *bytes;
    size_t length, room;
} Text;

void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
Text text_of_file(const char *path);

/* `old` must occur. */
void text_replace(Text *text, const char *old, const char *replacement);

/* The registry may be null. Unbound methods and handlers are allowed. */
deem_model *model_of_path(const deem_registry *registry, const char *path);
deem_model *model_of_sources(const deem_registry *registry, const deem_source *sources,
                             uint32_t count);
deem_model *model_of_text(const deem_registry *registry, const Text *yaml);

/* A registry whose models and worlds allocate through `ledger`. */
deem_registry *counting_registry(Ledger *ledger);

/* Takes over the caller's reference to the model. `scenario` may be null. */
deem_world *world_of(deem_model *model, const char *scenario, uint32_t threads);

deem_entity spawn_agent(deem_world *world, const char *type, float x, float z);

/* 10,000 of them on a grid, out of each other's earshot, with savings of every size. */
void spawn_villagers(deem_world *world);

deem_stats stats_of(const deem_world *world);

/* Gives the seconds that they took. */
double run_ticks(deem_world *world, uint32_t count);

#endif
