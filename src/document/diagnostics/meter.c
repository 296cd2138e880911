#include "document/diagnostics/meter.h"

static void *allocate_within(void *user, void *block, size_t old_size, size_t new_size) {
    LoadMeter *meter = user;
    if (!new_size) {
        deem_free(&meter->source, block, old_size);
        meter->held -= old_size;
        return NULL;
    }
    if (is_interrupted(meter->interruption)) return NULL;
    size_t others = meter->held - old_size;
    if (others > meter->limit || new_size > meter->limit - others) {
        meter->is_spent = true;
        return NULL;
    }
    block = deem_reallocate(&meter->source, block, old_size, new_size);
    if (block) meter->held = others + new_size;
    return block;
}

Allocator deem_load_meter_allocator(LoadMeter *meter) {
    return (Allocator){allocate_within, meter};
}

void deem_grow_gently(const Arena *arena, void *items_address, uint32_t *room, size_t wanted,
                      size_t item_size) {
    enum { LEAST_ROOM = 64, DOUBLES_BELOW = 1 << 16 };
    size_t new_room = (size_t)*room + (*room < DOUBLES_BELOW ? *room : *room / 4);
    new_room = MAX(MAX(wanted, LEAST_ROOM), new_room);
    if (new_room >= UINT32_MAX || new_room > SIZE_MAX / item_size) deem_arena_fail(arena);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = deem_reallocate(&arena->allocator, items, *room * item_size, new_room * item_size);
    if (!items) deem_arena_fail(arena);
    memcpy(items_address, &items, sizeof items);
    *room = (uint32_t)new_room;
}

void deem_load_meter_report(LoadMeter *meter, deem_diagnostics *diagnostics) {
    meter->limit = SIZE_MAX;
    Place place = meter->place.line ? meter->place : (Place){0, 1, 1, 0};
    Diagnostic *found = deem_report(diagnostics, RULE_LIMIT, place,
                                    "here the project takes more memory than 1,000 MiB, and than "
                                    "48 times its text");
    deem_report_help(diagnostics, found,
                     "each definition and value takes memory, and an agent type does for every "
                     "option that it has: make one action over a table of many alike, or split "
                     "the project");
}
