/* The ways of selecting among scored options. */
#include "base/order.h"
#include "utility/options.h"

/* So that putting very many in a random order does not take their square in time. */
enum { MOST_DRAWN_FROM = 256 };

typedef struct Pool {
    const AgentType *type;
    const Entry *entries;
    Ranked *members; /* ranked best first; each item is an index into `entries` */
    uint32_t count;
    const Scorer *scorer;
    const Selector *selector;
    uint8_t *is_set_aside; /* one for each entry, or null if none is */
} Pool;

static const Option *option_of(const Pool *pool, const Entry *entry) {
    return pool->type->abilities.items[entry->ability].option;
}

static const Entry *member(const Pool *pool, uint32_t at) {
    return &pool->entries[pool->members[at].item];
}

/* The lowest is the best. Positive floats sort as their bits do. */
static uint64_t rank_of(const Entry *entry, Select select) {
    uint64_t shortfall = ~float_value(entry->score).u;
    return select == SELECT_FIRST ? (uint64_t)entry->position << 32 | shortfall
                                  : shortfall << 32 | entry->position;
}

static void gather_highest_tier(Pool *pool) {
    int32_t highest = INT32_MIN;
    pool->count = 0;
    for (uint32_t i = 0; i < pool->scorer->entries.count; i++) {
        const Entry *entry = &pool->entries[i];
        int32_t tier = option_of(pool, entry)->tier;
        if (entry->score <= 0 || tier < highest || (pool->is_set_aside && pool->is_set_aside[i]))
            continue;
        if (tier > highest) pool->count = 0;
        highest = tier;
        pool->members[pool->count++] = (Ranked){rank_of(entry, pool->selector->select), i};
    }
}

static void keep_best(Pool *pool, uint32_t wanted) {
    if (wanted < pool->count) {
        deem_select_lowest(pool->members, pool->count, wanted);
        pool->count = wanted;
    }
}

static uint32_t key_of(const Pool *pool, const Entry *entry) {
    return pool_key(option_of(pool, entry), entry->arguments);
}

/* Mostly the pool is the one from last time, which shows without sorting it. */
static bool is_unchanged(const Pool *pool, Indexes before) {
    if (pool->count != before.count) return false;
    uint32_t difference = 0;
    for (uint32_t i = 0; i < pool->count; i++)
        difference += key_of(pool, member(pool, i)) - before.items[i];
    return difference == 0;
}

static Indexes sorted_keys(const Pool *pool, Arena *arena) {
    uint32_t *keys = ARENA_RAW(arena, uint32_t, pool->count);
    ArenaMark mark = arena_mark(arena);
    Ranked *ranks = ARENA_RAW(arena, Ranked, pool->count);
    for (uint32_t i = 0; i < pool->count; i++) {
        ranks[i] = (Ranked){key_of(pool, member(pool, i))};
    }
    deem_sort_ranked(ranks, pool->count);
    for (uint32_t i = 0; i < pool->count; i++) keys[i] = (uint32_t)ranks[i].rank;
    arena_rewind(arena, mark);
    return (Indexes){keys, pool->count};
}

static bool has_newcomer(Indexes now, Indexes before) {
    uint32_t at = 0;
    EACH (const uint32_t, key, now) {
        while (at < before.count && before.items[at] < *key) at++;
        if (at == before.count || before.items[at] != *key) return true;
    }
    return false;
}

static uint32_t draw_by_score(const Pool *pool, Random *random) {
    double total = 0;
    for (uint32_t i = 0; i < pool->count; i++) total += member(pool, i)->score;
    double left = total * random_unit(random);
    for (uint32_t i = 0; i + 1 < pool->count; i++) {
        left -= member(pool, i)->score;
        if (left < 0) return i;
    }
    return pool->count - 1;
}

/* What has been settled on stays: an option that waits to start, or else the one that runs. */
static bool is_settled(const Pool *pool, const Entry *entry) {
    const Option *option = option_of(pool, entry);
    bool is_so = entry->is_running;
    EACH_SIBLING (const Track, track, tracks_of(pool->scorer)) {
        if (track->pending == NO_INDEX) continue;
        if (track->pending == entry->ability &&
            same_arguments(option, entry->arguments, track->pending_arguments))
            return true;
        if (track->running == entry->ability ||
            (track->pending != PENDING_STOP &&
             are_rivals(option, option_at(pool->type, track->pending))))
            is_so = false;
    }
    return is_so;
}

static Indexes last_pool(const Scorer *scorer) {
    if (scorer->group)
        return (Indexes){scorer->group->nesting->pool.items, scorer->group->nesting->pool.count};
    const Memory *memory = memory_of(scorer->view, scorer->agent);
    return scorer->selector ? (Indexes){0} : (Indexes){memory->pool.items, memory->pool.count};
}

static uint32_t draw(Pool *pool, Random *random) {
    /* The draw must not depend on the order in which the options were scored. */
    deem_sort_ranked(pool->members, pool->count);
    Select select = pool->selector->select;
    return select == SELECT_RANDOM || select == SELECT_TOP_N ? random_below(random, pool->count)
                                                             : draw_by_score(pool, random);
}

/* Leaves those that could be selected. */
static void narrow(Pool *pool) {
    const Select select = pool->selector->select;
    gather_highest_tier(pool);
    bool is_top = select == SELECT_TOP_N || select == SELECT_WEIGHTED_TOP_N;
    keep_best(pool, !draws_at_random(select) ? 1
                    : is_top                 ? MAX(pool->selector->top_n, 1)
                                             : pool->count);
}

static Indexes merged(Indexes a, Indexes b, Arena *arena) {
    if (!a.count) return b;
    uint32_t *keys = ARENA_RAW(arena, uint32_t, (size_t)a.count + b.count);
    for (uint32_t i = 0, j = 0; i + j < a.count + b.count;) {
        uint32_t at = i + j;
        keys[at] =
            j == b.count || (i < a.count && a.items[i] < b.items[j]) ? a.items[i++] : b.items[j++];
    }
    return (Indexes){keys, a.count + b.count};
}

/* NO_INDEX if none is left. */
static uint32_t select_one(Pool *pool, Selection *selection) {
    narrow(pool);
    if (!pool->count) return NO_INDEX;
    if (!draws_at_random(pool->selector->select)) return pool->members[0].item;
    Indexes before = last_pool(pool->scorer);
    uint32_t at = 0;
    while (at < pool->count && !is_settled(pool, member(pool, at))) at++;
    if (at < pool->count && !pool->selector->has_channels && is_unchanged(pool, before))
        return pool->members[at].item;
    Indexes keys = sorted_keys(pool, pool->scorer->arena);
    selection->has_drawn = true;
    selection->pool = merged(selection->pool, keys, pool->scorer->arena);
    if (at == pool->count || has_newcomer(keys, before)) at = draw(pool, &selection->random);
    return pool->members[at].item;
}

static void set_rivals_aside(Pool *pool, const Option *pick) {
    const uint32_t count = pool->scorer->entries.count;
    if (!pool->is_set_aside) pool->is_set_aside = ARENA_NEW(pool->scorer->arena, uint8_t, count);
    for (uint32_t i = 0; i < count; i++)
        pool->is_set_aside[i] |= are_rivals(pick, option_of(pool, &pool->entries[i]));
}

static Pool pool_for(const Scorer *scorer) {
    return (Pool){type_of(scorer->view, scorer->agent),
                  scorer->entries.items,
                  ARENA_RAW(scorer->arena, Ranked, scorer->entries.count),
                  0,
                  scorer,
                  selector_of(scorer)};
}

Selection deem_select(const Scorer *scorer, Random random) {
    Pool pool = pool_for(scorer);
    Selection selection = {NO_INDEX, .random = random};
    EACH_SIBLING (const Track, track, tracks_of(scorer)) {
        if (track->is_pending_commanded)
            set_rivals_aside(&pool, option_at(pool.type, track->pending));
        if (track->is_commanded && !is_leaving(track))
            set_rivals_aside(&pool, option_at(pool.type, track->running));
    }
    ARRAY(uint32_t) picks = {0};
    for (uint32_t pick; (pick = select_one(&pool, &selection)) != NO_INDEX;) {
        const Option *option = option_of(&pool, &pool.entries[pick]);
        ARENA_PUSH(scorer->arena, picks, pick);
        if (picks.count == 1 || (option->channels & MAIN_CHANNEL)) selection.entry = pick;
        if (!pool.selector->has_channels) break;
        set_rivals_aside(&pool, option);
    }
    selection.picks = (Indexes){picks.items, picks.count};
    return selection;
}

const Entry *deem_leading_entry(const Scorer *scorer) {
    const Pool pool = {type_of(scorer->view, scorer->agent)};
    const Select select = selector_of(scorer)->select;
    const Entry *best = NULL;
    EACH (const Entry, entry, scorer->entries) {
        if (entry->score <= 0) continue;
        int64_t lead =
            best ? (int64_t)option_of(&pool, entry)->tier - option_of(&pool, best)->tier : 1;
        if (lead > 0 || (!lead && rank_of(entry, select) < rank_of(best, select))) best = entry;
    }
    return best;
}

Indexes deem_select_in_turn(const Scorer *scorer, Random random) {
    Pool pool = pool_for(scorer);
    pool.is_set_aside = ARENA_NEW(scorer->arena, uint8_t, scorer->entries.count);
    uint32_t *order = ARENA_RAW(scorer->arena, uint32_t, scorer->entries.count);
    uint32_t count = 0;
    for (gather_highest_tier(&pool); pool.count; gather_highest_tier(&pool)) {
        deem_sort_ranked(pool.members, pool.count);
        const Select select = pool.selector->select;
        const bool is_top = select == SELECT_TOP_N || select == SELECT_WEIGHTED_TOP_N;
        for (Pool rest = pool; rest.count; rest.members++, rest.count--) {
            Pool drawn = rest;
            drawn.count = MIN(rest.count, is_top ? MAX(pool.selector->top_n, 1) : MOST_DRAWN_FROM);
            const uint32_t at = draws_at_random(select) ? draw(&drawn, &random) : 0;
            pool.is_set_aside[order[count++] = rest.members[at].item] = true;
            memmove(rest.members + 1, rest.members, at * sizeof *rest.members);
        }
    }
    return (Indexes){order, count};
}
