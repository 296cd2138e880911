/* The recorded decisions and events, as rows and as a file. */
#include "studio/wire.h"

enum { ENTRIES_AT_A_TIME = 500, BYTES_AT_A_TIME = 256 << 10, SCORES_AN_ENTRY = 8 };

/* Among all agents, the decisions to carry on would drown the rest. */
static bool is_listed(const TraceRecord *record, deem_entity agent) {
    if (record->kind != RECORD_EVENT && !record->agent) return false;
    return agent ? record->agent == agent : record->kind != RECORD_DECISION || record->is_turn;
}

static const char *wire_scores(Arena *arena, const TraceValue *decision) {
    Members scores = {0};
    TraceValues ranked = deem_rank_options(arena, decision);
    EACH (const TraceValue *, option, ranked) {
        double score = deem_trace_member(*option, "score")->number;
        if (scores.count == SCORES_AN_ENTRY || !(score > 0) || depth_of(*option, 1)) continue;
        ARENA_PUSH(arena, scores,
                   (Member){deem_trace_call_text(arena, *option).text,
                            deem_wire_member(arena, *option, "score")});
    }
    return deem_object(arena, scores.items, scores.count);
}

static const char *wire_if_there(Arena *arena, const TraceValue *value, const char *key) {
    return deem_trace_member(value, key)->kind ? deem_wire_member(arena, value, key) : NULL;
}

static const char *wire_entry(Arena *arena, const TraceRecord *record) {
    TraceValue value = deem_trace_read(arena, record);
    bool is_decision = record->kind == RECORD_DECISION;
    CallText call =
        deem_trace_call_text(arena, is_decision ? deem_trace_member(&value, "choice") : &value);
    const char *kind = member_text(&value, record->kind == RECORD_EVENT ? "event" : "record");
    return OBJECT(
        arena, {"entry", deem_numeral(arena, (double)record->serial + 1)},
        {"time", deem_wire_double(arena, record->time)}, {"id", deem_wire_id(arena, record->agent)},
        {"label", deem_wire_member(arena, &value, "agent")}, {"kind", deem_quoted(arena, kind)},
        {"name", deem_quoted(arena, call.name)}, {"text", deem_quoted(arena, call.text)},
        {"reason", deem_wire_member(arena, &value, "reason")},
        {"parent", deem_wire_member(arena, &value, "parent")},
        {"action", is_decision ? NULL : wire_if_there(arena, &value, "action")},
        {"channels", wire_if_there(arena, &value, "channels")},
        {"target", deem_wire_member(arena, &value, "target")},
        {"detail", deem_quoted(arena, deem_trace_member(&value, "detail")->text)},
        {"turn", is_decision ? wire_bool(record->is_turn) : NULL},
        {"scores", is_decision ? wire_scores(arena, &value) : NULL});
}

/* A ring, in which the latest records take the places of the earliest. */
typedef struct Batch {
    TraceRecord *records;
    uint64_t first, end;
    size_t bytes;
} Batch;

static size_t size_of(const TraceRecord *record) {
    return (size_t)(record->end - record->body);
}

static bool has_room(const Batch *batch, const TraceRecord *record) {
    uint64_t count = batch->end - batch->first;
    return !count ||
           (count < ENTRIES_AT_A_TIME && batch->bytes + size_of(record) <= BYTES_AT_A_TIME);
}

/* `after` is UINT64_MAX for the latest. True if more follow. */
static bool gather(const Trace *trace, deem_entity agent, uint64_t after, Batch *batch) {
    TraceCursor cursor = deem_trace_seek(trace, after == UINT64_MAX ? 0 : after);
    for (TraceRecord record; deem_trace_next(&cursor, &record);) {
        if (!is_listed(&record, agent)) continue;
        while (!has_room(batch, &record)) {
            if (after != UINT64_MAX) return true;
            batch->bytes -= size_of(&batch->records[batch->first++ % ENTRIES_AT_A_TIME]);
        }
        batch->records[batch->end++ % ENTRIES_AT_A_TIME] = record;
        batch->bytes += size_of(&record);
    }
    return false;
}

bool deem_serve_timeline(Studio *studio, Request *request) {
    Arena *arena = request->arena;
    deem_entity agent = DEEM_NONE;
    uint64_t after = UINT64_MAX;
    if (!deem_request_entity(request, &agent) || !deem_request_whole(request, "after", &after)) {
        return false;
    }
    deem_recording_follow(studio, agent);
    const Trace *trace = deem_studio_trace(studio);
    Batch batch = {ARENA_RAW(arena, TraceRecord, ENTRIES_AT_A_TIME)};
    bool has_more = gather(trace, agent, after, &batch);
    Texts entries = {0};
    for (uint64_t i = batch.first; i < batch.end; i++) {
        arena_reset(&studio->decoding);
        const char *entry = wire_entry(&studio->decoding, &batch.records[i % ENTRIES_AT_A_TIME]);
        ARENA_PUSH(arena, entries, deem_arena_text(arena, entry, strlen(entry)));
    }

    double to = deem_studio_time(studio);
    TraceRecord oldest;
    TraceCursor cursor = deem_trace_seek(trace, 0);
    double from = deem_trace_next(&cursor, &oldest) ? fmin(oldest.time, to) : to;
    return deem_reply_json(
        request,
        OBJECT(arena, {"from", deem_wire_double(arena, from)}, {"to", deem_wire_double(arena, to)},
               {"entries", deem_array(arena, entries)}, {"more", wire_bool(has_more)},
               {"since",
                agent ? deem_wire_double(arena, deem_recording_since(studio, agent)) : NULL}));
}

static deem_status append(void *writer, const void *bytes, size_t length) {
    deem_write_bytes(writer, bytes, length);
    return DEEM_OK;
}

bool deem_serve_trace(Studio *studio, Request *request) {
    if (!studio->recorder) return deem_reject(request, HTTP_CONFLICT, "nothing is being recorded");
    /* Measured first, as an arena must not jump out of the recorder. */
    Writer file = deem_writer(NULL, 0);
    deem_recorder_save(studio->recorder, append, &file);
    size_t length = file.length;
    file = deem_writer(ARENA_RAW(request->arena, char, length + 1), length + 1);
    deem_status status = deem_recorder_save(studio->recorder, append, &file);
    if (status) return deem_reject(request, HTTP_FAILED, "%s", deem_status_text(status));
    return deem_reply(request, "application/octet-stream", file.buffer, length);
}
