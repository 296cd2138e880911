/* Where the world's time and memory go. Timing slows a tick, so it runs only while the page asks.
 */
#include "base/os/threads.h"
#include "host/text/costs.h"
#include "studio/wire.h"

#define LEASE_SECONDS 5.0

static void start_timing(Studio *studio) {
    if (deem_world_set_timing(studio->inspector.world, 1) == DEEM_OK)
        studio->timing_until = deem_clock() + LEASE_SECONDS;
}

void deem_cost_stop_timing(Studio *studio) {
    if (studio->timing_until && studio->inspector.world)
        deem_world_set_timing(studio->inspector.world, 0);
    studio->timing_until = 0;
}

bool deem_serve_cost(Studio *studio, Request *request) {
    if (!deem_require_world(studio, request)) return false;
    const deem_world *world = studio->inspector.world;
    if (!deem_world_timing_count(world)) start_timing(studio);
    if (studio->timing_until) studio->timing_until = deem_clock() + LEASE_SECONDS;

    const Costs costs = deem_costs_of(request->arena, world);
    Writer writer = deem_growing_writer(request->arena);
    Json json = {&writer, .is_compact = true};
    deem_json_object(&json, NULL);
    deem_json_bool(&json, "timedByGame", !studio->timing_until);
    deem_costs_write(&json, &costs);
    deem_json_end(&json);
    return deem_reply_json(request, writer.buffer);
}

bool deem_restart_timing(Studio *studio, Request *request) {
    if (!deem_require_world(studio, request)) return false;
    if (!studio->timing_until && deem_world_timing_count(studio->inspector.world))
        return deem_reject(request, HTTP_CONFLICT, "the game has started the timing itself");
    start_timing(studio);
    return true;
}
