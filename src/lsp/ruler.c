#include "lsp/ruler.h"

#include "base/utf8.h"

enum { BYTES_BETWEEN_TICKS = 256 };

Ruler deem_ruler(Arena *arena, const char *text, uint32_t length, uint32_t skipped) {
    Ruler ruler = {text, length, .arena = arena};
    ARENA_PUSH(arena, ruler.ticks, (Tick){0, {0, skipped}});
    return ruler;
}

static Tick after(const Ruler *ruler, Tick tick) {
    const char *at = ruler->text + tick.offset;
    if (*at == '\n' || *at == '\r') {
        return (Tick){tick.offset + 1 + (at[0] == '\r' && at[1] == '\n'), {tick.point.line + 1, 0}};
    }
    uint32_t size = MIN(utf8_size(*at), ruler->length - tick.offset);
    return (Tick){tick.offset + size, {tick.point.line, tick.point.character + 1 + (size == 4)}};
}

/* A goal has its offset or its point set to the most there is. */
static bool is_past(Tick tick, Tick goal) {
    return tick.offset > goal.offset || point_is_before(goal.point, tick.point);
}

/* The last boundary between characters that is not past the goal. */
static Tick find(Ruler *ruler, Tick goal) {
    uint32_t low = 0;
    for (uint32_t high = ruler->ticks.count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(is_past(ruler->ticks.items[middle], goal) ? &high : &low) = middle;
    }
    Tick tick = ruler->ticks.items[low];
    while (tick.offset < ruler->length) {
        Tick next = after(ruler, tick);
        if (is_past(next, goal)) break;
        tick = next;
        if (tick.offset >=
            ruler->ticks.items[ruler->ticks.count - 1].offset + BYTES_BETWEEN_TICKS) {
            ARENA_PUSH(ruler->arena, ruler->ticks, tick);
        }
    }
    return tick;
}

Point deem_ruler_point(Ruler *ruler, uint32_t offset) {
    return find(ruler, (Tick){offset, {UINT32_MAX, UINT32_MAX}}).point;
}

uint32_t deem_ruler_offset(Ruler *ruler, Point point) {
    return find(ruler, (Tick){UINT32_MAX, point}).offset;
}
