/* The smallest game: it loads a project and prints where a cat walks. */
#include <stdio.h>

#include "deem.h"

int main(int count, char **words) {
    const deem_load_desc project = {.size = sizeof project,
                                    .path = count > 1 ? words[1] : "ai.deem"};
    deem_model *model;
    deem_diagnostics *diagnostics;
    deem_model_load(NULL, &project, &model, &diagnostics);
    char findings[4096] = "";
    deem_diagnostics_format(diagnostics, findings, sizeof findings);
    (void)fputs(findings, stderr);
    deem_diagnostics_destroy(diagnostics);

    deem_world *world;
    deem_status status = deem_world_create(model, NULL, &world);
    deem_model_release(model);
    const deem_entity cat = deem_world_find(world, deem_name_of("tom"));
    for (int second = 1; second <= 3 && status == DEEM_OK; second++) {
        deem_value position;
        status = deem_world_tick(world, 1);
        if (status == DEEM_OK)
            status = deem_world_get(world, cat, deem_name_of("position"), &position);
        if (status == DEEM_OK) printf("%d s: x = %.1f\n", second, position.vector[0]);
    }
    deem_world_destroy(world);
    return status != DEEM_OK;
}
