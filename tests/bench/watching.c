/* Watching real files, as a game does that polls once a frame. */
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "bench/fixture.h"
#include "bench/rows.h"

typedef struct Folder {
    Text path;
    uint32_t file_count, saves;
    deem_watcher *watcher;
    deem_world *world;
} Folder;

static Text file_path(const Folder *folder, uint32_t index) {
    Text path = {0};
    text_add(&path, "%s/%04u.yaml", folder->path.bytes, index);
    return path;
}

static void save(const Folder *folder, uint32_t index) {
    Text path = file_path(folder, index);
    FILE *file = fopen(path.bytes, "w");
    if (!file) die("cannot write %s", path.bytes);
    (void)fprintf(file, "actions:\n  act%u: {priority: %u}\n", index, 1 + folder->saves);
    if (fclose(file)) die("cannot write %s", path.bytes);
    free(path.bytes);
}

static Folder open_folder(uint32_t file_count) {
    Folder folder = {.file_count = file_count};
    const char *temporary = getenv("TMPDIR");
    text_add(&folder.path, "%s/deem-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(folder.path.bytes)) die("cannot make %s", folder.path.bytes);
    for (uint32_t i = 0; i < file_count; i++) save(&folder, i);
    deem_watcher_desc desc = {.size = sizeof desc, .path = folder.path.bytes};
    MUST(deem_watcher_create(&desc, &folder.watcher));
    folder.world = world_of(model_of_path(NULL, folder.path.bytes), NULL, 1);
    return folder;
}

static void close_folder(Folder *folder) {
    deem_world_destroy(folder->world);
    deem_watcher_destroy(folder->watcher);
    for (uint32_t i = 0; i < folder->file_count; i++) {
        Text path = file_path(folder, i);
        (void)remove(path.bytes);
        free(path.bytes);
    }
    (void)rmdir(folder->path.bytes);
    free(folder->path.bytes);
}

static bool has_changed(const Folder *folder, double elapsed) {
    uint32_t changed;
    MUST(deem_watcher_poll(folder->watcher, elapsed, &changed));
    return changed;
}

/* Each save is to another file, at another place in the watcher's round. */
static double time_save(void *user) {
    Folder *folder = user;
    save(folder, ++folder->saves * 383 % folder->file_count);
    double begun = now(), last = begun, elapsed;
    do {
        nanosleep(&(struct timespec){.tv_nsec = (long)(FRAME * 1e9)}, NULL);
        elapsed = now() - last;
        last += elapsed;
        if (last - begun > 10) die("the watcher missed a save");
    } while (!has_changed(folder, elapsed));
    deem_model *model = model_of_path(NULL, folder->path.bytes);
    MUST(deem_world_reload(folder->world, model));
    deem_model_release(model);
    if (!deem_world_change_count(folder->world)) die("a save changed nothing");
    return now() - begun;
}

/* The mean over a second's frames. */
static double time_poll(void *folder) {
    double begun = now();
    for (int frame = 0; frame < 60; frame++) {
        if (has_changed(folder, FRAME)) die("the watcher saw a change that was not made");
    }
    return (now() - begun) / 60;
}

static Result measure_folder(double (*run)(void *folder), uint32_t file_count, uint32_t rounds) {
    Folder folder = open_folder(file_count);
    Result result = compare((Trial){run, &folder}, (Trial){0}, rounds);
    close_folder(&folder);
    return result;
}

Result measure_save(void) {
    return measure_folder(time_save, 30, 7);
}

Result measure_save_among_many(void) {
    return measure_folder(time_save, 1000, 7);
}

Result measure_poll(void) {
    return measure_folder(time_poll, 1000, 21);
}
