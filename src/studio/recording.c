/* Whose decisions go into the timeline. */
#include "studio/studio.h"
#include "world/core/world.h"

enum { SMALL_WORLD = 64 };

/* Finer than a game can afford, for smooth scrubbing. */
#define SANDBOX_MAP_EVERY 0.1

void deem_recording_start(Studio *studio) {
    deem_recorder_desc desc = {.size = sizeof desc, .memory = studio->timeline_memory};
    if (studio->mode == MODE_SANDBOX) desc.map_every = SANDBOX_MAP_EVERY;
    /* Without memory for it, the timeline stays empty. */
    deem_recorder_create(studio->inspector.world, &desc, &studio->recorder);
    deem_recording_update(studio);
}

void deem_recording_stop(Studio *studio) {
    deem_recorder_destroy(studio->recorder);
    studio->recorder = NULL;
    studio->records_all = false;
    memset(studio->followed, 0, sizeof studio->followed);
}

void deem_recording_update(Studio *studio) {
    const deem_world *world = studio->inspector.world;
    if (!world || !studio->recorder) return;
    bool is_small = world->state.agents.count <= SMALL_WORLD;
    if (is_small == studio->records_all && studio->revision == studio->recorded_revision) return;
    if (!studio->records_all) studio->records_all_since = deem_world_time(world);
    studio->records_all = is_small;
    studio->recorded_revision = studio->revision;
    EACH (const AgentType, type, world->state.model->agents) {
        deem_recorder_choose_name(studio->recorder, type->label.name, is_small);
    }
}

void deem_recording_follow(Studio *studio, deem_entity agent) {
    const deem_world *world = studio->inspector.world;
    if (!world || !studio->recorder || agent == studio->followed[0].agent) return;
    const View *view = &world->state.view;
    Slot slot = slot_of(view, agent);
    if (!slot || type_index_of(view, slot) == NO_INDEX) return;

    uint32_t at = 0;
    while (at + 1 < AGENTS_FOLLOWED && studio->followed[at].agent != agent) at++;
    Followed followed = studio->followed[at];
    if (followed.agent != agent) {
        if (followed.agent) deem_recorder_choose(studio->recorder, followed.agent, 0);
        followed = (Followed){agent, studio->records_all ? studio->records_all_since : view->time};
    }
    memmove(studio->followed + 1, studio->followed, at * sizeof *studio->followed);
    studio->followed[0] = followed;
    deem_recorder_choose(studio->recorder, agent, 1);
}

double deem_recording_since(const Studio *studio, deem_entity agent) {
    TraceRecord record;
    for (TraceCursor cursor = deem_trace_seek(deem_studio_trace(studio), 0);
         studio->opened && deem_trace_next(&cursor, &record);) {
        if (record.kind == RECORD_DECISION && record.agent == agent) return record.time;
    }
    for (const Followed *at = studio->followed; at < studio->followed + AGENTS_FOLLOWED; at++) {
        if (at->agent == agent) return at->since;
    }
    return studio->records_all ? studio->records_all_since : NAN;
}

const Trace *deem_studio_trace(const Studio *studio) {
    static const Trace empty;
    if (studio->opened) return studio->opened;
    return studio->recorder ? deem_recorder_trace(studio->recorder) : &empty;
}

double deem_studio_time(const Studio *studio) {
    return studio->inspector.world ? deem_world_time(studio->inspector.world) : studio->opened_end;
}
