#define _POSIX_C_SOURCE 200809L

#include "cli/system.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

char **deem_system_start(Arena *arena, int count, char **arguments) {
    (void)arena;
    (void)count;
    return arguments;
}

bool deem_system_is_terminal(FILE *file) {
    const char *kind = getenv("TERM");
    return isatty(fileno(file)) && !(kind && !strcmp(kind, "dumb"));
}

double deem_system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void deem_system_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

deem_plugin_fn *deem_system_plugin(Arena *arena, const char *path, const char **error) {
    /* Without a slash, dlopen would search the system's folders and not this one. */
    void *library =
        dlopen(strchr(path, '/') ? path : deem_arena_format(arena, "./%s", path), RTLD_NOW);
    void *symbol = library ? dlsym(library, PLUGIN_ENTRY) : NULL;
    *error = library ? "it does not export " PLUGIN_ENTRY : dlerror();
    deem_plugin_fn *entry;
    memcpy(&entry, &symbol, sizeof symbol);
    return entry;
}
