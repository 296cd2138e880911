#include "host/trace/ring.h"

/* Each block spells its curves out anew, and is dropped whole: so neither tiny nor huge. */
enum { LEAST_BLOCKS = 8, LARGEST_BLOCK = 1 << 18 };

void deem_ring_begin(Ring *ring, const Arena *scratch, size_t limit) {
    *ring =
        (Ring){deem_trace_empty(), limit, .sharing_arena = {scratch->allocator, scratch->escape}};
    deem_ring_forget(ring);
}

void deem_ring_forget(Ring *ring) {
    arena_reset(&ring->sharing_arena);
    ring->sharing = (Sharing){&ring->sharing_arena};
}

static TraceBlock *last_block(const Ring *ring) {
    return &ring->trace.blocks.items[ring->trace.blocks.count - 1];
}

void deem_ring_flush(Ring *ring) {
    if (!ring->stream.write || !ring->is_open) return;
    const TraceBlock *block = last_block(ring);
    deem_sink_add(&ring->stream, block->bytes + ring->streamed, block->length - ring->streamed);
    ring->streamed = block->length;
}

static TraceBlock take_oldest(Ring *ring) {
    Trace *trace = &ring->trace;
    TraceBlock oldest = trace->blocks.items[0];
    memmove(trace->blocks.items, trace->blocks.items + 1, --trace->blocks.count * sizeof oldest);
    trace->first_serial =
        trace->blocks.count ? trace->blocks.items[0].first_serial : trace->end_serial;
    ring->held -= oldest.room;
    return oldest;
}

static void open_block(Ring *ring, size_t needed) {
    const Allocator *allocator = &ring->sharing_arena.allocator;
    Trace *trace = &ring->trace;
    if (!ARRAY_RESERVE(allocator, trace->blocks, trace->blocks.count + 1)) {
        deem_arena_fail(&ring->sharing_arena);
    }
    size_t room = MAX(needed, MIN(ring->limit / LEAST_BLOCKS, LARGEST_BLOCK));
    uint8_t *bytes = NULL;
    while (trace->blocks.count && ring->held + room > ring->limit) {
        TraceBlock oldest = take_oldest(ring);
        if (!bytes && oldest.room == room) {
            bytes = oldest.bytes;
        } else {
            deem_free(allocator, oldest.bytes, oldest.room);
        }
    }
    if (!bytes) bytes = deem_reallocate(allocator, NULL, 0, room);
    if (!bytes) deem_arena_fail(&ring->sharing_arena);
    trace->blocks.items[trace->blocks.count++] = (TraceBlock){bytes, 0, room, trace->end_serial};
    ring->held += room;
    ring->is_open = true;
    ring->streamed = 0;
}

bool deem_ring_add(Ring *ring, World *world, Arena *scratch, PackRecord *pack,
                   const void *subject) {
    const ArenaMark before = arena_mark(scratch);
    Packer packer = {scratch, world, &ring->sharing, ring->is_open ? last_block(ring)->length : 0};
    pack(&packer, subject);
    if (!deem_pack_finish(&packer)) {
        deem_ring_forget(ring);
        return false;
    }
    if (ring->is_open && packer.start + packer.bytes.count > last_block(ring)->room) {
        deem_ring_flush(ring);
        deem_ring_forget(ring);
        ring->is_open = false;
        arena_rewind(scratch, before);
        return deem_ring_add(ring, world, scratch, pack, subject);
    }
    if (!ring->is_open) open_block(ring, packer.bytes.count);
    TraceBlock *block = last_block(ring);
    memcpy(block->bytes + block->length, packer.bytes.items, packer.bytes.count);
    block->length += packer.bytes.count;
    ring->trace.end_serial++;
    return true;
}

void deem_ring_free(Ring *ring) {
    const Allocator *allocator = &ring->sharing_arena.allocator;
    EACH (const TraceBlock, block, ring->trace.blocks) {
        deem_free(allocator, block->bytes, block->room);
    }
    ARRAY_FREE(allocator, ring->trace.blocks);
    deem_arena_free(&ring->sharing_arena);
}
