#define _POSIX_C_SOURCE 200809L

#include "bench/twins.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/random.h"

#define TICK_SECONDS 0.02

/* Timed twins are played until they reach either. */
enum { MOST_ROUNDS = 7, MOST_SECONDS = 5 };

static double processor_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

Twins twins_of(Text file, uint32_t ticks) {
    Twins twins = {{{file}, "easy", .ticks = ticks}, {.scenario = "hard", .ticks = ticks}};
    text_add(&twins.hard.files[0], "%s", file.bytes);
    return twins;
}

static const char *verb_of(const deem_event *event) {
    switch (event->kind) {
    case DEEM_EVENT_STOP:
    case DEEM_EVENT_GOAL_END: return deem_reason_text(event->reason);
    case DEEM_EVENT_NO_PLAN: return "no_plan";
    case DEEM_EVENT_EMIT: return "emitted";
    case DEEM_EVENT_DESPAWN: return "despawned";
    default: return NULL;
    }
}

static Tally *find_tally(const Twin *twin, const char *verb, size_t length, deem_name name) {
    EACH (Tally, tally, twin->tallies) {
        if (tally->name == name && !strncmp(tally->verb, verb, length)) return tally;
    }
    return NULL;
}

static void tally_events(Twin *twin, const deem_world *world) {
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0; i < deem_world_event_count(world); i++) {
        MUST(deem_world_get_event(world, i, &event));
        const char *verb = verb_of(&event);
        if (!verb) continue;
        deem_name name = event.kind == DEEM_EVENT_DESPAWN ? 0 : deem_name_of(event.text);
        Tally *tally = find_tally(twin, verb, strlen(verb), name);
        if (tally) {
            tally->count++;
        } else {
            PUSH(twin->tallies, (Tally){verb, name, 1});
        }
    }
}

uint64_t tally_of(const Twin *twin, const char *what) {
    if (!strcmp(what, "looks")) return twin->stats.looks;
    if (!strcmp(what, "decisions")) return twin->stats.decisions;
    size_t length = strcspn(what, " ");
    const Tally *tally =
        find_tally(twin, what, length, what[length] ? deem_name_of(what + length + 1) : 0);
    return tally ? tally->count : 0;
}

static deem_model *model_of_twin(const Twin *twin, const deem_registry *registry) {
    static const char *const names[] = {"first.yaml", "second.yaml", "third.yaml"};
    deem_source sources[COUNT_OF(twin->files)];
    uint32_t count = 0;
    for (; count < COUNT_OF(sources) && twin->files[count].bytes; count++) {
        const Text *file = &twin->files[count];
        sources[count] = (deem_source){names[count], file->bytes, file->length};
    }
    return model_of_sources(registry, sources, count);
}

static deem_world *empty_world(const Twin *twin, deem_model *model) {
    deem_world_desc desc = {.size = sizeof desc, .capacity = twin->capacity, .seed = 1};
    deem_world *world;
    MUST(deem_world_create(model, &desc, &world));
    return world;
}

static deem_status keep_snapshot(void *user, const void *bytes, size_t length) {
    *(Text *)user = (Text){memcpy(resize(NULL, length), bytes, length), length};
    return DEEM_OK;
}

static deem_world *restored(Twin *twin, deem_model *model, deem_world *world) {
    Text snapshot = {0};
    MUST(deem_world_save(world, keep_snapshot, &snapshot));
    twin->snapshot = snapshot.length;
    twin->stats_at_save = stats_of(world);
    deem_world_destroy(world);
    world = empty_world(twin, model);
    double begun = processor_time();
    MUST(deem_world_restore(world, snapshot.bytes, snapshot.length));
    double seconds = processor_time() - begun;
    twin->restore_seconds = twin->restore_seconds ? fmin(twin->restore_seconds, seconds) : seconds;
    free(snapshot.bytes);
    return world;
}

static void replace(deem_world *world, deem_entity *entity, const char *tag) {
    deem_spawn_desc desc = {.size = sizeof desc, .tags = &tag, .tag_count = 1};
    MUST(deem_world_despawn(world, *entity));
    MUST(deem_world_spawn(world, &desc, entity));
}

static bool goes_on(const Twin *twin, uint32_t tick) {
    return tick < twin->ticks ||
           (tick < twin->most_ticks && tally_of(twin, twin->until) < twin->until_count);
}

static deem_world *run_twin(Twin *twin, deem_model *model, deem_world *world) {
    const deem_name churn = twin->churn ? deem_name_of(twin->churn) : 0;
    const uint32_t mortal_count = churn ? deem_world_list(world, churn, NULL, 0) : 0;
    deem_entity *mortals = resize(NULL, mortal_count * sizeof *mortals);
    deem_world_list(world, churn, mortals, mortal_count);
    Random random = random_stream(1, 0);
    twin->tallies.count = 0;
    for (uint32_t tick = 0; goes_on(twin, tick); tick++) {
        if (tick && tick == twin->saved_in) world = restored(twin, model, world);
        if (tick == twin->seconds.count) PUSH(twin->seconds, INFINITY);
        double begun = processor_time();
        if (mortal_count)
            replace(world, &mortals[random_below(&random, mortal_count)], twin->churn);
        MUST(deem_world_tick(world, TICK_SECONDS));
        twin->seconds.items[tick] = fmin(twin->seconds.items[tick], processor_time() - begun);
        tally_events(twin, world);
    }
    free(mortals);
    return world;
}

static void play(Twin *twin) {
    Ledger ledger = {0};
    deem_registry *registry = counting_registry(&ledger);
    deem_model *model = model_of_twin(twin, registry);
    deem_world *world = empty_world(twin, model);
    MUST(deem_world_start_scenario(world, deem_name_of(twin->scenario)));
    ledger.peak_bytes = ledger.bytes;
    world = run_twin(twin, model, world);
    twin->stats = stats_of(world);
    twin->held = ledger.bytes;
    twin->peak = ledger.peak_bytes;
    deem_world_destroy(world);
    deem_model_release(model);
    deem_registry_destroy(registry);
}

void play_once(Twins *twins) {
    play(&twins->easy);
    play(&twins->hard);
}

void play_timed(Twins *twins) {
    const double end = now() + MOST_SECONDS * settings.effort;
    for (uint32_t round = 0; round < MOST_ROUNDS * settings.effort && now() < end; round++)
        play_once(twins);
}

void check_equal_work(const Twins *twins, const char *what) {
    unsigned long long easy = tally_of(&twins->easy, what), hard = tally_of(&twins->hard, what);
    if (!easy || 10 * MIN(easy, hard) < 9 * MAX(easy, hard))
        die("the twins do unequal work: `%s` %llu and %llu times", what, easy, hard);
}

void check_finished(const Twins *twins, const char *what, uint64_t count) {
    unsigned long long easy = tally_of(&twins->easy, what), hard = tally_of(&twins->hard, what);
    if (MIN(easy, hard) < count)
        die("work is left undone: `%s` %llu and %llu times, of %llu", what, easy, hard,
            (unsigned long long)count);
}

TickTimes ticks_of(const Twin *twin, uint32_t first) {
    return tick_times_of(twin->seconds.items + first, twin->seconds.count - first);
}

static void free_twin(Twin *twin) {
    for (size_t i = 0; i < COUNT_OF(twin->files); i++) free(twin->files[i].bytes);
    ARRAY_FREE(&heap_allocator, twin->seconds);
    ARRAY_FREE(&heap_allocator, twin->tallies);
}

Result conclude(Twins *twins, double ours, double reference) {
    Result result = {ours, reference};
    if (twins->hard.seconds.count > WARM_UP) result.ticks = ticks_of(&twins->hard, WARM_UP);
    free_twin(&twins->easy);
    free_twin(&twins->hard);
    return result;
}

Result compare_mean_ticks(Twins *twins, const char *const *equal_work) {
    play_timed(twins);
    for (; *equal_work; equal_work++) check_equal_work(twins, *equal_work);
    return conclude(twins, mean_tick(ticks_of(&twins->hard, WARM_UP)),
                    mean_tick(ticks_of(&twins->easy, WARM_UP)));
}
