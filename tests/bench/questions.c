/* The commands why and sweep from start to end, beside decide on the same moment. */
#define _POSIX_C_SOURCE 200809L

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "bench/fixture.h"
#include "bench/rows.h"

static const struct {
    const char *project, *scenario, *agent, *option, *across, *up;
} moments[] = {
    {"shooter", "field", "sam", "shoot(far)", "position.x=-30:30", "position.z=-30:30"},
    {"village", "day", "walt", "rest", "fatigue=0:100", "happiness=0:100"},
    {"squad", "outpost", "bo", "take_cover", "health", "position.x=-40:40"},
};

static double time_command(void *words) {
    extern char **environ;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    double begun = now();
    pid_t child;
    int status = 1;
    if (!posix_spawn(&child, DEEM_COMMAND, &actions, NULL, words, environ))
        waitpid(child, &status, 0);
    double seconds = now() - begun;
    posix_spawn_file_actions_destroy(&actions);
    if (status) die("deem %s failed", ((char **)words)[1]);
    return seconds;
}

static Result compare_with_decide(bool is_sweep) {
    Means means = {0};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        char path[4096];
        (void)snprintf(path, sizeof path, SOURCE_ROOT "/defs/%s", moments[i].project);
#define MOMENT path, "--scenario", moments[i].scenario, "--agent", moments[i].agent, "--format=json"
        const char *decide[] = {"deem", "decide", MOMENT, NULL};
        const char *why[] = {"deem", "why", MOMENT, moments[i].option, NULL};
        const char *sweep[] = {"deem",   "sweep",       MOMENT, "--over", moments[i].across,
                               "--over", moments[i].up, NULL};
#undef MOMENT
        Trial ours = {time_command, is_sweep ? (void *)sweep : (void *)why};
        means_add(&means, compare(ours, (Trial){time_command, (void *)decide}, 31), "%s",
                  moments[i].project);
    }
    return means_result(&means);
}

Result measure_why(void) {
    return compare_with_decide(false);
}

Result measure_sweep(void) {
    return compare_with_decide(true);
}
