/* Which searches run, so that long and hopeless ones cannot crowd out the others.
 *
 * Every search begins in the quick band, and moves to later ones as it proves long. Each band has a
 * queue, is sure of a slot, and leaves a share of the budget to the bands after it. A search that
 * loses its slot begins again later. Each band takes eight times the work of the one before, so
 * little is done twice. */
#include "world/core/api.h"
#include "world/plan/scheduler.h"

enum {
    LEAST_ALLOWANCE = 64,
    QUICK_WORK = 512,
    BAND_SHIFT = 3,
    /* Ticks for which a search keeps its band while no long ones wait, so that a crowd of searches
     * that soon end is served in order. */
    PATIENCE = 8,
    SLOTS_OF_LATER_BANDS = 6, /* beyond these, those bands take no more from their queues */
    LONG_PIECE = 2048,
    MOST_HALVINGS = 3 /* of the budget, for searches that keep failing */
};

static Setbacks *setbacks_of(const World *world, const Track *track) {
    return &agent_of(world, track->slot)->track.goal_state->setbacks;
}

static uint32_t goal_bit(const Track *track) {
    return 1u << track->pending % 32;
}

bool deem_has_failed_before(const World *world, const Track *track) {
    return setbacks_of(world, track)->goals & goal_bit(track);
}

void deem_note_setback(World *world, const SearchSlot *search_slot, bool is_found) {
    const Track *track = search_slot->track;
    Setbacks *setbacks = setbacks_of(world, track);
    if (is_found) {
        setbacks->goals &= ~goal_bit(track);
        if (!setbacks->goals) *setbacks = (Setbacks){0};
    } else if (search_slot->work >= QUICK_WORK) {
        *setbacks = (Setbacks){setbacks->goals | goal_bit(track),
                               (uint32_t)MIN(search_slot->work, UINT32_MAX),
                               MIN(setbacks->count + 1, MOST_HALVINGS)};
    }
}

/* From this work on, a search looks like the one that failed. Until then it is like any other. */
static uint64_t failing_work(const World *world, const SearchSlot *search_slot) {
    if (search_slot->band == BAND_FAILING || !deem_has_failed_before(world, search_slot->track))
        return UINT64_MAX;
    return MAX(setbacks_of(world, search_slot->track)->work / 4, QUICK_WORK);
}

static uint64_t most_work_in(SearchBand band) {
    return band < BAND_LONGEST ? (uint64_t)QUICK_WORK << BAND_SHIFT * band : UINT64_MAX;
}

void deem_requeue(World *world, SearchSlot *search_slot, SearchBand band) {
    Track *track = search_slot->track;
    if (!deem_queue_in_band(world, track, MAX(band, BAND_MEDIUM))) {
        deem_set_pending(world, track, NO_INDEX, NULL);
        wake(world, track->slot);
    }
    deem_tidy_planners(world);
}

void deem_review_band(World *world, const Round *round, SearchSlot *search_slot) {
    SearchBand band = search_slot->band;
    if (search_slot->work >= failing_work(world, search_slot)) {
        band = BAND_FAILING;
    } else if (round->is_crowded ||
               (uint32_t)world->state.stats.ticks - search_slot->began_in >= PATIENCE) {
        while (band < BAND_LONGEST && search_slot->work >= most_work_in(band)) band++;
    }
    if (band == search_slot->band) return;
    search_slot->band = band;
    if (deem_first_in_band(world, band)) deem_requeue(world, search_slot, band);
}

static uint32_t fewest_setbacks(const World *world) {
    uint32_t fewest = MOST_HALVINGS;
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world) {
        if (search_slot->agent && search_slot->band == BAND_FAILING)
            fewest = MIN(fewest, setbacks_of(world, search_slot->track)->count);
    }
    return fewest;
}

/* Of what the earlier bands leave. `later` has a bit for each later band that is in use. Shares are
 * rounded up or down by the tick, so that even a budget of 1 is shared. */
static uint64_t share_of(const World *world, SearchBand band, unsigned later, uint64_t budget) {
    const uint64_t tick = world->state.stats.ticks;
    if (band == BAND_FAILING)
        return MIN(budget, MAX(world->planning_budget >> fewest_setbacks(world), 1));
    if (!later) return budget;
    const unsigned parts = band == BAND_QUICK || later == 1u << BAND_FAILING ? 8 : 2;
    return budget - (budget + (tick >> BAND_SHIFT * band) % parts) / parts;
}

static bool choose_band(World *world, const PlanningBudget *budget, Round *round) {
    unsigned in_use = 0;
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world)
        round->running[search_slot->band] += search_slot->agent != 0;
    for (SearchBand band = 0; band < SEARCH_BANDS; band++) {
        const SearchQueue *queue = &world->state.queues[band];
        const bool has_waiting = queue->head < queue->count && deem_first_in_band(world, band);
        round->is_crowded |= has_waiting && band != BAND_QUICK;
        const bool is_open = !(budget->closed >> band & 1);
        in_use |= (unsigned)((has_waiting && is_open) || round->running[band]) << band;
    }
    uint64_t left = budget->total;
    for (SearchBand band = 0; in_use; left -= MIN(left, budget->spent[band]), band++) {
        if (!(in_use >> band & 1)) continue;
        in_use ^= 1u << band;
        const uint64_t share = share_of(world, band, in_use, left);
        if (share <= budget->spent[band]) continue;
        round->band = band;
        round->budget = MIN(share - budget->spent[band], budget->left);
        round->is_share = in_use != 0;
        round->is_closed = budget->closed >> band & 1;
        return true;
    }
    return false;
}

static uint32_t slots_in_use(const Round *round) {
    uint32_t count = 0;
    for (SearchBand band = 0; band < SEARCH_BANDS; band++) count += round->running[band];
    return count;
}

/* The band with the most slots gives up the search that has done the least. */
static void free_a_slot(World *world, Round *round) {
    SearchSlot *chosen = world->search_slots;
    EACH_SEARCH_SLOT (SearchSlot, search_slot, world) {
        const uint32_t own = round->running[search_slot->band], most = round->running[chosen->band];
        if (own > most || (own == most && search_slot->work < chosen->work)) chosen = search_slot;
    }
    round->running[chosen->band]--;
    deem_requeue(world, chosen, chosen->band);
}

static bool may_take_slot(const World *world, const Round *round) {
    return round->band == BAND_QUICK || !round->running[round->band] ||
           (slots_in_use(round) - round->running[BAND_QUICK] < SLOTS_OF_LATER_BANDS &&
            round->running[round->band] < SLOTS_OF_LATER_BANDS / 2 && deem_has_spare_memory(world));
}

static void fill_search_slot(World *world, Round *round, SearchSlot *search_slot) {
    Track *track = deem_first_in_band(world, round->band);
    if (!track || round->is_closed || !may_take_slot(world, round) ||
        !deem_assign_search_slot(world, search_slot, track, round->band))
        return;
    world->state.queues[round->band].head++;
    round->running[round->band]++;
}

/* Of searches that may go on for long without a break, it takes only as many as the budget covers.
 */
static void choose_searches(World *world, Round *round) {
    State *state = &world->state;
    const uint32_t most = (uint32_t)MIN(MAX(round->budget / LEAST_ALLOWANCE, 1), SEARCH_SLOTS);
    uint64_t pieces = 0;
    uint32_t first_left_out = NO_INDEX;
    for (uint32_t i = 0; i < SEARCH_SLOTS && round->count < most; i++) {
        const uint32_t at = state->next_search_slot;
        SearchSlot *search_slot = &world->search_slots[at];
        state->next_search_slot = (at + 1) % SEARCH_SLOTS;
        if (!search_slot->agent) fill_search_slot(world, round, search_slot);
        if (!search_slot->agent || search_slot->band != round->band) continue;
        const uint64_t piece = search_slot->piece > LONG_PIECE ? search_slot->piece : 0;
        if (pieces && piece && pieces + piece > round->budget) {
            if (first_left_out == NO_INDEX) first_left_out = at;
            continue;
        }
        pieces += piece;
        round->search_slots[round->count++] = search_slot;
    }
    if (first_left_out != NO_INDEX) state->next_search_slot = first_left_out;
}

bool deem_form_round(World *world, const PlanningBudget *budget, Round *round) {
    *round = (Round){0};
    if (!choose_band(world, budget, round)) return false;
    if (!round->running[round->band] && slots_in_use(round) == SEARCH_SLOTS)
        free_a_slot(world, round);
    choose_searches(world, round);
    for (uint32_t i = 0; i < round->count; i++) {
        SearchSlot *search_slot = round->search_slots[i];
        const uint64_t until = MIN(failing_work(world, search_slot),
                                   round->is_crowded ? most_work_in(round->band) : UINT64_MAX);
        const uint64_t to_go = until - MIN(until, search_slot->work);
        search_slot->allowance = MAX(MIN(round->budget / round->count, to_go), 1);
        search_slot->piece = MAX(search_slot->piece, LONG_PIECE);
    }
    return round->count;
}
