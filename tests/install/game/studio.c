/* Offers a world to the studio for one frame. */
#include <stdio.h>

#include <deem/deem.h>
#include <deem/studio.h>

int main(void) {
    deem_load_desc project = {
        .size = sizeof project, .path = "defs/shooter", .flags = DEEM_LOAD_ALLOW_UNBOUND};
    deem_model *model = NULL;
    deem_world *world = NULL;
    deem_studio *studio = NULL;
    int has_failed = deem_model_load(NULL, &project, &model, NULL) ||
                     deem_world_create(model, NULL, &world) || deem_studio_create(NULL, &studio) ||
                     deem_studio_poll(studio, world) || deem_world_tick(world, 0.1);
    if (!has_failed) puts(deem_studio_address(studio));
    deem_studio_destroy(studio);
    deem_world_destroy(world);
    deem_model_release(model);
    return has_failed;
}
