/* What the studio costs a game that it is attached to. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <deem/studio.h>

#include "bench/fixture.h"
#include "bench/rows.h"
#include "studio/client.h"

enum { WATCHED_TICKS = 60, TIMELINE_MEMORY = 1 << 20, TICKS_AN_HOUR = 216000 };

/* A game, and a page that asks again as soon as it has its answer. */
typedef struct Watched {
    deem_world *world;
    deem_studio *studio;
    Client client;
    char paths[3][128]; /* are asked for in turn */
    uint32_t answers;
} Watched;

/* As dense as the whole herd. */
static deem_world *herd_of(const deem_registry *registry, int count) {
    char size[64];
    (void)snprintf(size, sizeof size, "count: %d\n        spread: %d", count,
                   (int)(3 * sqrt(count)));
    Text yaml = text_of_file(BENCH_FILE("herd.yaml"));
    text_replace(&yaml, "count: 10000\n        spread: 300", size);
    deem_world *world = world_of(model_of_text(registry, &yaml), "small", 1);
    free(yaml.bytes);
    run_ticks(world, 24);
    return world;
}

static void ask(Watched *watched, const char *path) {
    if (!client_ask(&watched->client, path)) die("cannot ask the studio for %s", path);
}

static bool is_answered(Watched *watched, Reply *reply) {
    bool has_reply = client_receive(&watched->client, reply);
    if (watched->client.is_closed || (has_reply && reply->status != 200)) die("the studio refuses");
    return has_reply;
}

static double time_poll(Watched *watched) {
    double began = now();
    MUST(deem_studio_poll(watched->studio, watched->world));
    return now() - began;
}

static double number_after(const char *text, const char *lead) {
    const char *found = strstr(text, lead);
    if (!found) die("the studio's answer lacks %s", lead);
    return strtod(found + strlen(lead), NULL);
}

/* Chooses the first agent of the whole map. */
static void watch(Watched *watched, deem_world *world) {
    *watched = (Watched){world};
    MUST(deem_studio_create(NULL, &watched->studio));
    if (!client_open(&watched->client, deem_studio_address(watched->studio))) die("cannot connect");
    Reply reply;
    for (ask(watched, "/api/frame"); !is_answered(watched, &reply);) time_poll(watched);
    double id = number_after(reply.body, "\"ids\":[");
    (void)snprintf(watched->paths[0], sizeof watched->paths[0], "/api/frame?id=%.0f&roster=%.0f",
                   id, number_after(reply.body, "\"number\":"));
    (void)snprintf(watched->paths[1], sizeof watched->paths[1], "/api/mind?id=%.0f", id);
    (void)snprintf(watched->paths[2], sizeof watched->paths[2], "/api/timeline?id=%.0f&after=0",
                   id);
}

static void stop_watching(Watched *watched) {
    client_close(&watched->client);
    deem_studio_destroy(watched->studio);
    deem_world_destroy(watched->world);
}

/* The browser's own time is left out. */
static double time_watched_tick(void *user) {
    Watched *watched = user;
    double seconds = 0;
    for (int i = 0; i < WATCHED_TICKS; i++) {
        seconds += run_ticks(watched->world, 1) + time_poll(watched);
        Reply reply;
        if (!is_answered(watched, &reply)) continue;
        const char *last = strstr(reply.body, "\"entry\":");
        for (const char *next = last; next; next = strstr(last + 1, "\"entry\":")) last = next;
        if (last) {
            char *after = strrchr(watched->paths[2], '=') + 1;
            (void)snprintf(after, 24, "%.0f", number_after(last, "\"entry\":"));
        }
        ask(watched, watched->paths[++watched->answers % COUNT_OF(watched->paths)]);
    }
    return seconds / WATCHED_TICKS;
}

static double time_plain_tick(void *world) {
    return run_ticks(world, WATCHED_TICKS) / WATCHED_TICKS;
}

Result measure_studio_watch(void) {
    Watched watched;
    watch(&watched, herd_of(NULL, 10000));
    deem_world *plain = herd_of(NULL, 10000);
    ask(&watched, watched.paths[0]);
    Result result =
        compare((Trial){time_watched_tick, &watched}, (Trial){time_plain_tick, plain}, 61);
    if (watched.answers < 2 * COUNT_OF(watched.paths)) die("the studio has hardly answered");
    if (deem_world_hash(plain) != deem_world_hash(watched.world)) die("watching changes the world");
    if (settings.is_verbose) printf("  %u answers\n", (unsigned)watched.answers);
    stop_watching(&watched);
    deem_world_destroy(plain);
    return result;
}

/* The longest poll, as the studio idles through the others. */
static double time_frame(void *user) {
    Watched *watched = user;
    run_ticks(watched->world, 1);
    double longest = 0;
    Reply reply;
    for (ask(watched, watched->paths[0]); !is_answered(watched, &reply);) {
        longest = fmax(longest, time_poll(watched));
    }
    if (number_after(reply.body, "\"total\":") != 1000) die("the frame lacks agents");
    return longest;
}

Result measure_studio_frame(void) {
    Watched watched;
    watch(&watched, herd_of(NULL, 1000));
    Result result = compare((Trial){time_frame, &watched}, (Trial){0}, 41);
    stop_watching(&watched);
    return result;
}

Result measure_studio_timeline(void) {
    Ledger ledger = {0};
    deem_registry *registry = counting_registry(&ledger);
    deem_world *world = herd_of(registry, 20);
    size_t before = ledger.peak_bytes = ledger.bytes;
    deem_studio_desc desc = {
        .size = sizeof desc, .timeline_memory = TIMELINE_MEMORY, .registry = registry};
    deem_studio *studio;
    MUST(deem_studio_create(&desc, &studio));
    for (int i = 0; i < TICKS_AN_HOUR; i++) {
        if (i % 60 == 0) MUST(deem_studio_poll(studio, world));
        run_ticks(world, 1);
    }
    Result result = {(double)(ledger.peak_bytes - before)};
    if (result.ours < TIMELINE_MEMORY / 2.0) die("the timeline has not filled");
    deem_studio_destroy(studio);
    deem_world_destroy(world);
    deem_registry_destroy(registry);
    return result;
}
