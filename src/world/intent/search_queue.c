/* The queue of agents that wait for a plan, and the few searches that run at a time. */
#include "world/core/api.h"
#include "world/intent/intent.h"

void deem_leave_queue(World *world, Track *track) {
    GoalState *goal_state = track->goal_state;
    if (!goal_state) return;
    goal_state->proposal.length = goal_state->proposal.words.count = 0;
    if (!goal_state->queue_number) return;
    goal_state->queue_number = 0;
    world->state.stats.planning--;
    for (SearchSlot *search_slot = world->search_slots;
         search_slot < world->search_slots + SEARCH_SLOTS; search_slot++) {
        if (search_slot->track == track) search_slot->agent = 0;
    }
}

static void drop_stale_entries(World *world, SearchQueue *queue) {
    uint32_t kept = 0;
    for (uint32_t i = queue->head; i < queue->count; i++) {
        if (deem_queued_track(world, queue->items[i])) queue->items[kept++] = queue->items[i];
    }
    queue->count = kept;
    queue->head = 0;
}

Track *deem_queued_track(const World *world, QueueEntry entry) {
    Agent *agent = agent_of(world, slot_of(&world->state.view, entry.agent));
    if (!agent || !agent->track.goal_state) return NULL;
    EACH_TRACK (Track, track, agent) {
        if (track->goal_state->queue_number == entry.number) return track;
    }
    return NULL;
}

Track *deem_first_in_band(World *world, SearchBand band) {
    SearchQueue *queue = &world->state.queues[band];
    for (; queue->head < queue->count; queue->head++) {
        Track *track = deem_queued_track(world, queue->items[queue->head]);
        if (track) return track;
    }
    return NULL;
}

bool deem_queue_in_band(World *world, Track *track, SearchBand band) {
    State *state = &world->state;
    SearchQueue *queue = &state->queues[band];
    deem_leave_queue(world, track);
    if (queue->count > 2 * state->stats.planning + 64) drop_stale_entries(world, queue);
    QueueEntry entry = {handle_of(&state->view, track->slot), ++state->queued_count};
    if (!deem_check_memory(world, ARRAY_PUSH(&world->allocator, *queue, entry))) return false;
    track->goal_state->queue_number = entry.number;
    state->stats.planning++;
    return true;
}

bool deem_queue_for_search(World *world, Track *track) {
    return deem_queue_in_band(world, track, BAND_QUICK);
}

bool deem_assign_search_slot(World *world, SearchSlot *search_slot, Track *track, SearchBand band) {
    if (!search_slot->planner)
        search_slot->planner = deem_planner_create(&world->state.view, &world->allocator);
    if (!deem_check_memory(world, search_slot->planner)) return false;
    search_slot->is_untidy = true;
    search_slot->agent = track->slot;
    search_slot->track = track;
    search_slot->began_in = (uint32_t)world->state.stats.ticks;
    search_slot->band = band;
    search_slot->units = 1;
    search_slot->has_begun = search_slot->lead.is_on = false;
    search_slot->status = DEEM_OK;
    search_slot->piece = search_slot->goals.work = search_slot->goals.words.count = 0;
    search_slot->goals.is_searching = false;
    /* A rehearsal keeps its place on its track. */
    search_slot->work = track->nesting->rehearsal ? track->nesting->rehearsal->nodes : 0;
    return true;
}
