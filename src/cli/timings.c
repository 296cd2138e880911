#include "cli/timings.h"

#include <stdlib.h>

#include "base/number.h"
#include "cli/figures.h"
#include "cli/table.h"
#include "host/text/costs.h"

enum { DEAREST = 8 };

static const struct {
    const char *lead;
    bool is_of_type;
} timing_kinds[] = {
    [DEEM_TIMING_DECIDE] = {"decisions of", true},
    [DEEM_TIMING_PLAN] = {"plans of", true},
    [DEEM_TIMING_ACT] = {"turns of", true},
    [DEEM_TIMING_METHOD] = {"method"},
    [DEEM_TIMING_HANDLER] = {"handler"},
    [DEEM_TIMING_SCORE] = {"scoring"},
    [DEEM_TIMING_RUN] = {"running"},
    [DEEM_TIMING_SEARCH] = {"searches for"},
    [DEEM_TIMING_SENSOR] = {"sensor"},
    [DEEM_TIMING_RATE] = {"rate of"},
    [DEEM_TIMING_MAP] = {"map"},
};

static const char *const memory_leads[] = {
    [DEEM_MEMORY_PART] = "",
    [DEEM_MEMORY_AGENT] = "agents of ",
    [DEEM_MEMORY_VARIABLE] = "variable ",
    [DEEM_MEMORY_SENSOR] = "sensor ",
    [DEEM_MEMORY_MAP] = "map ",
};

typedef struct Bill {
    const Console *console;
    Costs costs;
    uint32_t most_rows;
} Bill;

static const char *count_text(Arena *arena, uint64_t count) {
    return deem_arena_format(arena, "%llu", (unsigned long long)count);
}

static const char *bytes_text(Arena *arena, uint64_t bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 999.5 && unit + 1 < COUNT_OF(units); unit++) amount /= 1000;
    return deem_arena_format(
        arena, "%s %s", deem_fixed_text(amount, unit && amount < 10 ? 2 : 0).text, units[unit]);
}

static Field per_tick(const Bill *bill, double seconds) {
    return (Field){deem_duration_text(bill->console->arena, seconds / (double)bill->costs.ticks)};
}

static Field bar_of(const Bill *bill, double share, bool is_solid) {
    return (Field){deem_bar_text(bill->console, (float)share, is_solid), INK_NAME};
}

static void add_rest(const Bill *bill, Table *table, uint32_t count) {
    if (count <= bill->most_rows) return;
    TABLE_ADD(table,
              {deem_arena_format(bill->console->arena, "  and %u more", count - bill->most_rows),
               INK_DIM});
}

static void print_counters(const Bill *bill) {
    const deem_stats *stats = &bill->costs.stats;
    const struct {
        const char *name;
        uint64_t count;
    } counters[] = {{"ticks", stats->ticks},         {"looks", stats->looks},
                    {"decisions", stats->decisions}, {"deferred decisions", stats->deferred},
                    {"searches", stats->searches},   {"search nodes", stats->nodes},
                    {"actions", stats->actions}};
    Arena *arena = bill->console->arena;
    Table table = {bill->console, "lr"};
    TABLE_ADD(&table, {0});
    TABLE_ADD(&table, {"work", INK_DIM}, {"count", INK_DIM});
    for (size_t i = 0; i < COUNT_OF(counters); i++)
        TABLE_ADD(&table, {deem_arena_format(arena, "  %s", counters[i].name)},
                  {count_text(arena, counters[i].count)});
    deem_table_print(&table);
}

static void print_phases(const Bill *bill) {
    Arena *arena = bill->console->arena;
    Table table = {bill->console, "lrrl"};
    TABLE_ADD(&table, {0});
    TABLE_ADD(&table, {"time by phase", INK_DIM}, {"a tick", INK_DIM}, {"worst", INK_DIM});
    EACH (const deem_timing, timing, bill->costs.timings) {
        if (timing->kind != DEEM_TIMING_PHASE) continue;
        TABLE_ADD(&table, {deem_arena_format(arena, "  %s", timing->name)},
                  per_tick(bill, timing->seconds), {deem_duration_text(arena, timing->worst)},
                  bar_of(bill, timing->seconds / bill->costs.seconds, true));
    }
    TABLE_ADD(&table, {"  in all", INK_BOLD}, per_tick(bill, bill->costs.seconds));
    deem_table_print(&table);
}

static int compare_seconds(const void *left, const void *right) {
    const deem_timing *a = left, *b = right;
    return (a->seconds < b->seconds) - (a->seconds > b->seconds);
}

static void add_timings(const Bill *bill, Table *table, bool are_of_types) {
    Arena *arena = bill->console->arena;
    Timings timings = {0};
    EACH (const deem_timing, timing, bill->costs.timings) {
        if (timing->kind != DEEM_TIMING_PHASE &&
            timing_kinds[timing->kind].is_of_type == are_of_types)
            ARENA_PUSH(arena, timings, *timing);
    }
    if (!timings.count) return;
    qsort(timings.items, timings.count, sizeof *timings.items, compare_seconds);
    TABLE_ADD(table, {0});
    TABLE_ADD(table, {are_of_types ? "time by agent type" : "time by definition", INK_DIM},
              {"count", INK_DIM}, {"each", INK_DIM}, {"a tick", INK_DIM});
    for (uint32_t i = 0; i < MIN(timings.count, bill->most_rows); i++) {
        const deem_timing *timing = &timings.items[i];
        TABLE_ADD(
            table,
            {deem_arena_format(arena, "  %s %s", timing_kinds[timing->kind].lead, timing->name)},
            {count_text(arena, timing->count)},
            {deem_duration_text(arena, timing->seconds / (double)timing->count)},
            per_tick(bill, timing->seconds),
            bar_of(bill, timing->seconds / bill->costs.seconds, false));
    }
    add_rest(bill, table, timings.count);
}

static int compare_bytes(const void *left, const void *right) {
    const deem_memory_use *a = left, *b = right;
    if (a->bytes != b->bytes) return a->bytes < b->bytes ? 1 : -1;
    return strcmp(a->name, b->name);
}

static void add_memory(const Bill *bill, Table *table, const char *heading, deem_memory_kind first,
                       deem_memory_kind last) {
    Arena *arena = bill->console->arena;
    MemoryUses uses = {0};
    EACH (const deem_memory_use, use, bill->costs.memory) {
        if (use->kind >= first && use->kind <= last) ARENA_PUSH(arena, uses, *use);
    }
    if (!uses.count) return;
    qsort(uses.items, uses.count, sizeof *uses.items, compare_bytes);
    TABLE_ADD(table, {0});
    TABLE_ADD(table, {heading, INK_DIM}, {"now", INK_DIM});
    const bool are_parts = first == DEEM_MEMORY_PART;
    for (uint32_t i = 0; i < uses.count && (are_parts || i < bill->most_rows); i++) {
        const deem_memory_use *use = &uses.items[i];
        TABLE_ADD(table, {deem_arena_format(arena, "  %s%s", memory_leads[use->kind], use->name)},
                  {bytes_text(arena, use->bytes)},
                  bar_of(bill, (double)use->bytes / (double)bill->costs.bytes, are_parts));
    }
    if (are_parts) {
        TABLE_ADD(table, {"  in all", INK_BOLD}, {bytes_text(arena, bill->costs.bytes)});
    } else {
        add_rest(bill, table, uses.count);
    }
}

void deem_timings_print(Session *session) {
    const deem_world *world = session->inspector.world;
    if (!deem_world_timing_count(world)) return;
    const bool shows_all =
        session_flag(session, FLAG_TIMINGS)->is_given || session_flag(session, FLAG_ALL)->is_given;
    const Bill bill = {&session->out, deem_costs_of(session->out.arena, world),
                       shows_all ? UINT32_MAX : DEAREST};
    print_counters(&bill);
    if (bill.costs.ticks) {
        print_phases(&bill);
        Table times = {bill.console, "lrrrl"};
        add_timings(&bill, &times, true);
        add_timings(&bill, &times, false);
        deem_table_print(&times);
    }
    Table memory = {bill.console, "lrl"};
    add_memory(&bill, &memory, "memory by part", DEEM_MEMORY_PART, DEEM_MEMORY_PART);
    add_memory(&bill, &memory, "memory by agent type", DEEM_MEMORY_AGENT, DEEM_MEMORY_AGENT);
    add_memory(&bill, &memory, "memory by definition", DEEM_MEMORY_VARIABLE, DEEM_MEMORY_MAP);
    deem_table_print(&memory);
}

void deem_timings_write(Json *json, const deem_world *world) {
    if (!deem_world_timing_count(world)) return;
    const Costs costs = deem_costs_of(json->out->arena, world);
    deem_costs_write(json, &costs);
}
