/* Shares the cap on the planner's memory among a world's searches.
 *
 * What a search may have goes by the planner's counts, which are the same on every machine. Only
 * what is given back goes by real bytes, as that changes no result. */
#include "world/plan/scheduler.h"

enum {
    DEFAULT_MEMORY = 80 << 20,
    LEAST_MEMORY = 4 << 20,
    MEMORY_OF_OWN_SEARCH = 1 << 30,
    /* The cap has three parts. */
    UNITS_OF_SEARCHES = 44,
    UNITS_OF_LEADS = 11,
    UNITS_RETAINED = MEMORY_UNITS - UNITS_OF_SEARCHES - UNITS_OF_LEADS,
    TICKS_BETWEEN_SWEEPS = 256,
    NEVER_SWEPT = 256 << 10 /* a planner that holds no more than this */
};

static uint64_t cap_or(const World *world, uint64_t otherwise) {
    if (!world->planner_memory) return otherwise;
    return MAX(MIN(world->planner_memory, (uint64_t)1 << 40), LEAST_MEMORY);
}

uint64_t deem_memory_unit(const World *world) {
    return cap_or(world, DEFAULT_MEMORY) / MEMORY_UNITS;
}

uint64_t deem_memory_of_own_search(const World *world) {
    return cap_or(world, MEMORY_OF_OWN_SEARCH);
}

uint32_t deem_units_for(const World *world, uint64_t bytes) {
    return bytes ? (uint32_t)((bytes - 1) / deem_memory_unit(world)) + 1 : 1;
}

void deem_note_needs(const World *world, SearchSlot *search_slot) {
    const Lead *lead = &search_slot->lead;
    if (lead->is_on) {
        while (search_slot->units < lead->units &&
               lead->grows_at[search_slot->units] <= search_slot->work)
            search_slot->units++;
    } else if (!is_rehearsing(world, search_slot)) {
        const PlanNeeds needs = deem_planner_needs(search_slot->planner);
        search_slot->units = deem_units_for(world, needs.memory);
        search_slot->piece = needs.work;
    }
}

/* A free slot has one set aside. */
static uint32_t units_in_use(const World *world) {
    uint32_t units = 0;
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world)
        units += search_slot->agent ? search_slot->units : 1;
    return units;
}

bool deem_has_spare_memory(const World *world) {
    return units_in_use(world) <= UNITS_OF_SEARCHES / 2;
}

/* One that keeps failing, or else one that has done less. So some search always gets to its end. */
static bool yields_to(const SearchSlot *a, const SearchSlot *b) {
    const bool is_failing = a->band == BAND_FAILING;
    return is_failing != (b->band == BAND_FAILING) ? is_failing : a->work < b->work;
}

unsigned deem_fit_searches(World *world) {
    unsigned bands = 0;
    while (units_in_use(world) > UNITS_OF_SEARCHES) {
        SearchSlot *chosen = NULL;
        EACH_SEARCH_SLOT (SearchSlot, search_slot, world) {
            if (!search_slot->agent || search_slot->units == 1) continue;
            if (!chosen || yields_to(search_slot, chosen)) chosen = search_slot;
        }
        if (!chosen) break;
        bands |= 1u << MAX(chosen->band, BAND_MEDIUM);
        deem_requeue(world, chosen, chosen->band);
    }
    return bands;
}

/* What its planner needs, or what it is sure of anyway. */
static uint64_t bytes_with_lead(const World *world, const SearchSlot *search_slot) {
    return MAX(deem_planner_needs(search_slot->planner).memory,
               search_slot->units * deem_memory_unit(world));
}

static void deal_memory_for_leads(const World *world, const Round *round) {
    const uint64_t unit = deem_memory_unit(world);
    uint64_t left = UNITS_OF_LEADS * unit;
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world) {
        if (search_slot->agent && search_slot->lead.is_on)
            left -= MIN(left, bytes_with_lead(world, search_slot) - search_slot->units * unit);
    }
    for (uint32_t i = 0; i < round->count; i++) {
        SearchSlot *search_slot = round->search_slots[i];
        if (!search_slot->lead.is_on) continue;
        search_slot->lead.most_bytes =
            left ? bytes_with_lead(world, search_slot) + left / round->count
                 : search_slot->units * unit;
    }
}

void deem_deal_memory(const World *world, const Round *round) {
    const uint32_t left = UNITS_OF_SEARCHES - MIN(units_in_use(world), UNITS_OF_SEARCHES);
    bool has_lead = false;
    for (uint32_t i = 0; i < round->count; i++) {
        SearchSlot *search_slot = round->search_slots[i];
        search_slot->most_units = search_slot->units + left / round->count;
        has_lead |= search_slot->lead.is_on;
    }
    if (has_lead) deal_memory_for_leads(world, round);
}

static bool retains_too_much(const World *world, SearchSlot *search_slot) {
    const size_t before = search_slot->retained;
    search_slot->retained = deem_planner_held(search_slot->planner);
    if (search_slot->retained <= MIN(before, NEVER_SWEPT)) return false;
    uint64_t bytes = 0;
    EACH_SEARCH_SLOT (const SearchSlot, each, world) bytes += each->retained;
    return bytes > UNITS_RETAINED * deem_memory_unit(world);
}

static void tidy(World *world, SearchSlot *search_slot) {
    Planner *planner = search_slot->planner;
    if (search_slot->is_due_for_sweep && deem_planner_held(planner) > NEVER_SWEPT)
        deem_planner_free_tasks(planner, true);
    if (search_slot->is_due_for_sweep) ARRAY_FREE(&world->allocator, search_slot->goals.words);
    search_slot->is_due_for_sweep = false;
    if (!retains_too_much(world, search_slot)) return;
    deem_planner_free_workspace(planner);
    if (!retains_too_much(world, search_slot)) return;
    deem_planner_free_tasks(planner, false);
    search_slot->retained = deem_planner_held(planner);
}

void deem_trim_to_one_unit(const World *world, SearchSlot *search_slot) {
    if (deem_planner_held(search_slot->planner) > search_slot->retained + deem_memory_unit(world))
        deem_planner_free_tasks(search_slot->planner, false);
    search_slot->units = 1;
}

void deem_tidy_planners(World *world) {
    EACH_SEARCH_SLOT (SearchSlot, search_slot, world) {
        if (search_slot->agent || !search_slot->is_untidy) continue;
        search_slot->is_untidy = false;
        if (search_slot->planner) tidy(world, search_slot);
    }
}

void deem_sweep_planners(World *world) {
    if (world->state.stats.ticks % TICKS_BETWEEN_SWEEPS != TICKS_BETWEEN_SWEEPS - 1) return;
    EACH_SEARCH_SLOT (SearchSlot, search_slot, world)
        search_slot->is_due_for_sweep = search_slot->is_untidy = true;
}

void deem_free_search_slots(World *world) {
    EACH_SEARCH_SLOT (SearchSlot, search_slot, world) {
        deem_planner_destroy(search_slot->planner);
        ARRAY_FREE(&world->allocator, search_slot->goals.words);
    }
}

size_t deem_planner_bytes(const World *world) {
    size_t bytes = 0;
    EACH_SEARCH_SLOT (const SearchSlot, search_slot, world)
        bytes += search_slot->planner ? deem_planner_held(search_slot->planner) : 0;
    for (const deem_search *search = world->searches; search; search = search->next)
        bytes += deem_planner_held(search->planner);
    return bytes;
}
