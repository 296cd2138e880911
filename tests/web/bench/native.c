/* The native side of the web's benchmark: a crowd on 128-bit vectors. For each line of its input it
 * runs some ticks, and prints their seconds of CPU time and the world's hash. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "utility/kernels.h"
#include "world/core/tools.h"

static void must(deem_status status) {
    if (!status) return;
    (void)fprintf(stderr, "%s\n", deem_status_text(status));
    exit(EXIT_FAILURE);
}

/* The set before the scalar one, which is the last. */
static const Kernels *narrowest_vectors(void) {
    uint32_t index = 0;
    while (deem_kernels_available(index + 2)) index++;
    return deem_kernels_available(index);
}

int main(int argc, char **argv) {
    if (argc != 3) return EXIT_FAILURE;
    deem_load_desc project = {sizeof project, DEEM_LOAD_ALLOW_UNBOUND, argv[1]};
    deem_model *model;
    deem_world *world;
    must(deem_model_load(NULL, &project, &model, NULL));
    must(deem_world_create(model, NULL, &world));
    deem_model_release(model);
    deem_world_use_kernels(world, narrowest_vectors());
    must(deem_world_start_scenario(world, deem_name_of(argv[2])));
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        clock_t began = clock();
        for (long i = strtol(line, NULL, 10); i > 0; i--) must(deem_world_tick(world, 1.0 / 60));
        double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
        printf("%.9f %016llx\n", seconds, (unsigned long long)deem_world_hash(world));
        (void)fflush(stdout);
    }
    deem_world_destroy(world);
    return EXIT_SUCCESS;
}
