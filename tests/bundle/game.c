/* A game that uses only the public API: game PROJECT [SCENARIO AGENT COUNT TICKS]. It prints the
 * world's hash, and the processor's seconds for the ticks. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifdef DEEM_BUNDLED
#include "deem.h"
#else
#include <deem/deem.h>
#endif

static deem_model *load(const char *path) {
    const deem_load_desc desc = {
        .size = sizeof desc, .flags = DEEM_LOAD_ALLOW_UNBOUND, .path = path};
    deem_model *model;
    deem_diagnostics *diagnostics;
    if (deem_model_load(NULL, &desc, &model, &diagnostics) != DEEM_OK) {
        char findings[2000];
        deem_diagnostics_format(diagnostics, findings, sizeof findings);
        (void)fputs(findings, stderr);
    }
    deem_diagnostics_destroy(diagnostics);
    return model;
}

static deem_status play(deem_world *world, char **words) {
    deem_status status = deem_world_start_scenario(world, deem_name_of(words[0]));
    for (long i = strtol(words[2], NULL, 10); i > 0 && !status; i--) {
        const deem_spawn_desc desc = {.size = sizeof desc,
                                      .agent = words[1],
                                      .position = {(float)(i * 7 % 97), 0, (float)(i * 11 % 89)}};
        status = deem_world_spawn(world, &desc, NULL);
    }
    const clock_t begun = clock();
    for (long i = strtol(words[3], NULL, 10); i > 0 && !status; i--)
        status = deem_world_tick(world, 0.05);
    printf("%016llx %f\n", (unsigned long long)deem_world_hash(world),
           (double)(clock() - begun) / CLOCKS_PER_SEC);
    return status;
}

int main(int count, char **words) {
    deem_model *model = count > 1 ? load(words[1]) : NULL;
    deem_world *world;
    deem_status status = deem_world_create(model, NULL, &world);
    deem_model_release(model);
    if (!status && count == 6) status = play(world, words + 2);
    if (status && world) (void)fprintf(stderr, "%s\n", deem_world_error(world));
    deem_world_destroy(world);
    return status != DEEM_OK;
}
