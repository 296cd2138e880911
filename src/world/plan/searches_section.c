/* The searches under way and their queue, in a snapshot. */
#include "world/core/api.h"
#include "world/plan/rehearsal.h"
#include "world/plan/scheduler.h"
#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

/* A track in the queue is known by its agent's slot, and above that by how many of the agent's
 * others come before it. */
enum { PLACE_SHIFT = 24, SLOT_MASK = (1 << PLACE_SHIFT) - 1, LAST_PLACE = 255 };

static void put_queued(Saver *saver, const Track *queued) {
    uint32_t place = 0;
    for (const Track *track = &agent_of(saver->world, queued->slot)->track; track != queued;
         track = next_track(track))
        place += track->goal_state->queue_number > 0;
    put(saver, queued->slot | MIN(place, LAST_PLACE) << PLACE_SHIFT);
}

static uint32_t get_queued(Restorer *restorer) {
    uint32_t word = get(&restorer->reader);
    require(&restorer->reader, (word & SLOT_MASK) < restorer->state->view.slot_count,
            "a number is out of range");
    return word;
}

static void put_queue(Saver *saver, const SearchQueue *queue) {
    for (uint32_t i = queue->head; i < queue->count; i++) {
        const Track *track = deem_queued_track(saver->world, queue->items[i]);
        if (track) put_queued(saver, track);
    }
    put(saver, 0);
}

static void get_queue(Restorer *restorer, SearchBand band) {
    for (Slot slot; (slot = get_queued(restorer)) != 0;)
        ARENA_PUSH(restorer->reader.arena, restorer->queues[band], slot);
}

static void save_searches(Saver *saver) {
    const World *world = saver->world;
    const State *state = &world->state;
    put(saver, state->next_search_slot);
    put(saver, SEARCH_SLOTS);
    for (const SearchSlot *search_slot = world->search_slots;
         search_slot < world->search_slots + SEARCH_SLOTS; search_slot++) {
        if (!search_slot->agent) {
            put(saver, 0);
            continue;
        }
        put_queued(saver, search_slot->track);
        put(saver, search_slot->began_in);
        put_long(saver, search_slot->work);
        if (!saver->arena) continue;
        Indexes facts = search_slot->has_begun && !is_rehearsing(world, search_slot)
                            ? deem_planner_facts(search_slot->planner)
                            : (Indexes){0};
        put(saver, search_slot->has_begun ? PLANNER_REVISION : 0);
        put_list(saver, facts.items, facts.count);
    }
    put_queue(saver, &state->queues[BAND_QUICK]);
}

static void restore_searches(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    restorer->state->next_search_slot = get(reader) % SEARCH_SLOTS;
    for (uint32_t left = get_count(reader); left; left--) {
        SavedSearchSlot search_slot = {get_queued(restorer)};
        if (search_slot.agent) {
            search_slot.began_in = get(reader);
            search_slot.work = get_long(reader);
            search_slot.revision = get(reader);
            search_slot.facts = deem_get_list(reader);
        }
        ARENA_PUSH(reader->arena, restorer->search_slots, search_slot);
        for (uint32_t i = 0; search_slot.agent && !restorer->is_reload && i < reader->texts.count;
             i++)
            deem_restored_text(restorer, i);
    }
    get_queue(restorer, BAND_QUICK);
}

const SectionCode deem_searches_section = {"SRCH", .save = save_searches,
                                           .restore = restore_searches};

static const Setbacks *setbacks_in(const World *world, Slot slot) {
    const Agent *agent = agent_of(world, slot);
    const GoalState *goal_state = agent ? agent->track.goal_state : NULL;
    return goal_state && goal_state->setbacks.goals ? &goal_state->setbacks : NULL;
}

static bool has_goals(const RehearsedGoals *goals) {
    return goals->is_searching || goals->words.count;
}

static bool has_long_searches(const World *world) {
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world) {
        if (search_slot->agent &&
            (search_slot->band || search_slot->lead.is_on || has_goals(&search_slot->goals)))
            return true;
    }
    for (SearchBand band = BAND_MEDIUM; band < SEARCH_BANDS; band++) {
        const SearchQueue *queue = &world->state.queues[band];
        for (uint32_t i = queue->head; i < queue->count; i++) {
            if (deem_queued_track(world, queue->items[i])) return true;
        }
    }
    EACH (const Slot, slot, world->state.agents) {
        if (setbacks_in(world, *slot)) return true;
    }
    return false;
}

static void put_word(void *saver, uint32_t word) {
    put(saver, word);
}

/* How far a search really is differs after a restore, so it is no part of the hash. */
static void put_lead(Saver *saver, const SearchSlot *search_slot) {
    const Lead *lead = &search_slot->lead;
    put(saver, lead->is_on);
    if (!lead->is_on || !saver->arena) return;
    put(saver, lead->outcome);
    put_long(saver, lead->frontier);
    put(saver, lead->units);
    for (uint32_t i = 0; i < lead->units; i++) put_long(saver, lead->grows_at[i]);
    put(saver, 2 * deem_planner_result(search_slot->planner)->steps.count);
    deem_planner_visit_path(search_slot->planner, put_word, saver);
}

static void get_lead(Reader *reader, SavedSearchSlot *saved) {
    if (!get_below(reader, 2)) return;
    Lead *lead = saved->lead = ARENA_NEW(reader->arena, Lead, 1);
    lead->is_on = true;
    lead->outcome = get(reader);
    require(reader,
            lead->outcome == DEEM_PLAN_SEARCHING || lead->outcome == DEEM_PLAN_FOUND ||
                lead->outcome == DEEM_PLAN_IMPOSSIBLE || lead->outcome == DEEM_PLAN_LIMIT,
            "a search has no outcome");
    lead->frontier = get_long(reader);
    require(reader, (lead->frontier | saved->work) >> 48 == 0, "a number is out of range");
    lead->units = get_below(reader, UNITS_OF_ONE_SEARCH + 1);
    for (uint32_t i = 0; i < lead->units; i++) lead->grows_at[i] = get_long(reader);
    saved->path = deem_get_list(reader);
}

static void put_goals(Saver *saver, const RehearsedGoals *goals) {
    put(saver, has_goals(goals));
    if (!has_goals(goals)) return;
    put(saver, goals->is_searching);
    put(saver, goals->goal);
    put_long(saver, goals->call);
    put_long(saver, goals->work);
    put(saver, goals->words.count);
    EACH (const Value, word, goals->words) put_value(saver, DEEM_VEC3, *word);
}

static void get_goals(Reader *reader, RehearsedGoals *goals) {
    if (!get_below(reader, 2)) return;
    goals->is_searching = get_below(reader, 2);
    goals->goal = get(reader);
    goals->call = get_long(reader);
    goals->work = get_long(reader);
    for (uint32_t left = get_count(reader); left; left--)
        ARENA_PUSH(reader->arena, goals->words, get_value(reader, DEEM_VEC3));
}

static void save_bands(Saver *saver) {
    const World *world = saver->world;
    if (!has_long_searches(world)) return;
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world) {
        if (!search_slot->agent) continue;
        put(saver, search_slot->band);
        put_lead(saver, search_slot);
        put_goals(saver, &search_slot->goals);
    }
    for (SearchBand band = BAND_MEDIUM; band < SEARCH_BANDS; band++)
        put_queue(saver, &world->state.queues[band]);
    EACH (const Slot, slot, world->state.agents) {
        const Setbacks *setbacks = setbacks_in(world, *slot);
        if (!setbacks) continue;
        put(saver, *slot);
        put(saver, setbacks->goals);
        put(saver, setbacks->work);
        put(saver, setbacks->count);
    }
    put(saver, 0);
}

static void restore_bands(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    const View *view = &restorer->state->view;
    EACH (SavedSearchSlot, saved, restorer->search_slots) {
        if (!saved->agent) continue;
        saved->band = get_below(reader, SEARCH_BANDS);
        get_lead(reader, saved);
        get_goals(reader, &saved->goals);
    }
    for (SearchBand band = BAND_MEDIUM; band < SEARCH_BANDS; band++) get_queue(restorer, band);
    for (Slot slot; (slot = get_below(reader, view->slot_count)) != 0;) {
        Setbacks setbacks = {get(reader)};
        setbacks.work = get(reader);
        setbacks.count = get_below(reader, 32);
        Agent *agent = agent_in(view, slot);
        /* What had no plan may well have one after an edit. */
        if (agent && agent->track.goal_state && setbacks.goals && !reader->has_edits)
            agent->track.goal_state->setbacks = setbacks;
    }
}

const SectionCode deem_bands_section = {"BAND", .save = save_bands, .restore = restore_bands};

/* Puts the track that a word stands for into the queue. Null if it has no need to be there. */
static Track *queue_again(World *world, uint32_t word, SearchBand band) {
    Agent *agent = agent_of(world, word & SLOT_MASK);
    if (!agent) return NULL;
    uint32_t place = word >> PLACE_SHIFT;
    EACH_TRACK (Track, track, agent) {
        if (track->pending >= PENDING_STOP ||
            deem_is_pending_ready(type_of_track(world, track), track) || place--)
            continue;
        return !track->goal_state->queue_number && deem_queue_in_band(world, track, band) ? track
                                                                                          : NULL;
    }
    return NULL;
}

/* A search with a lead is run only until it has read all that it will, and catches up later. */
static deem_status run_again(Planner *planner, const SavedSearchSlot *saved) {
    const PlanResult *result = deem_planner_result(planner);
    deem_status status = DEEM_OK;
    while (result->outcome == DEEM_PLAN_SEARCHING && result->work < saved->work &&
           !(saved->lead && deem_planner_is_sealed(planner)))
        status = deem_planner_step(planner, saved->lead ? 1 : saved->work - result->work);
    return status;
}

static bool resume_lead(World *world, SearchSlot *search_slot, const SavedSearchSlot *saved) {
    Planner *planner = search_slot->planner;
    if (!saved->lead || !deem_planner_is_sealed(planner)) return true;
    search_slot->lead = *saved->lead;
    search_slot->units = 1;
    deem_note_needs(world, search_slot);
    if (saved->lead->outcome != DEEM_PLAN_FOUND) return true;
    const deem_status status = deem_planner_take_path(planner, saved->path);
    search_slot->lead.outcome = deem_planner_result(planner)->outcome;
    return status == DEEM_OK;
}

/* A search goes on where it was by being run again from what it had read. */
static bool replay_search(Restorer *restorer, SearchSlot *search_slot,
                          const SavedSearchSlot *saved) {
    World *world = restorer->world;
    PlanRequest request = deem_request_in_slot(world, search_slot);
    request.facts = &saved->facts;
    request.texts = (Indexes){restorer->texts, restorer->reader.texts.count};
    if (deem_planner_start(search_slot->planner, &request) != DEEM_OK ||
        run_again(search_slot->planner, saved) != DEEM_OK)
        return false;
    deem_planner_end_recall(search_slot->planner);
    deem_note_needs(world, search_slot);
    return resume_lead(world, search_slot, saved);
}

static bool resume_goals(World *world, SearchSlot *search_slot, const RehearsedGoals *saved) {
    if (!is_rehearsing(world, search_slot) ||
        !deem_are_sound_goals(saved, &world->state.view, type_of_track(world, search_slot->track)))
        return true;
    RehearsedGoals goals = *saved;
    goals.words = search_slot->goals.words;
    if (!ARRAY_RESERVE(&world->allocator, goals.words, saved->words.count)) return false;
    EACH (const Value, word, saved->words) goals.words.items[goals.words.count++] = *word;
    search_slot->goals = goals;
    return true;
}

static void resume_search(Restorer *restorer, SearchSlot *search_slot, const SavedSearchSlot *saved,
                          Track *track) {
    World *world = restorer->world;
    if (!deem_assign_search_slot(world, search_slot, track, saved->band)) return;
    world->state.queues[saved->band].count--;
    search_slot->work = saved->work;
    /* A rehearsal keeps its place on its track. */
    const bool is_resumed =
        resume_goals(world, search_slot, &saved->goals) &&
        (is_rehearsing(world, search_slot) || replay_search(restorer, search_slot, saved));
    if (!deem_check_memory(world, is_resumed)) {
        deem_assign_search_slot(world, search_slot, track, saved->band);
        return;
    }
    search_slot->began_in = saved->began_in;
    search_slot->has_begun = true;
}

void deem_resume_searches(Restorer *restorer) {
    World *world = restorer->world;
    const bool has_edits = restorer->reader.has_edits;
    const bool can_resume =
        !restorer->is_reload && !has_edits && restorer->search_slots.count == SEARCH_SLOTS;
    deem_tidy_planners(world);
    for (uint32_t i = 0; i < restorer->search_slots.count; i++) {
        const SavedSearchSlot *saved = &restorer->search_slots.items[i];
        Track *track = queue_again(world, saved->agent, has_edits ? BAND_QUICK : saved->band);
        if (track && can_resume && saved->revision == PLANNER_REVISION)
            resume_search(restorer, &world->search_slots[i], saved, track);
    }
    for (SearchBand band = 0; band < SEARCH_BANDS; band++) {
        EACH (const Slot, word, restorer->queues[band])
            queue_again(world, *word, has_edits ? BAND_QUICK : band);
    }
    deem_fit_searches(world);
}
