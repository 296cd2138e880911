/* Watches a world, and turns what it sees into records. Whatever goes wrong here stays here: it
 * costs records, and never a tick. */
#include "base/attempt.h"
#include "host/trace/ring.h"
#include "host/trace/watched.h"
#include "world/core/api.h"

enum { DEFAULT_MEMORY = 16 << 20, LEAST_MEMORY = 1 << 16, DEFAULT_MAP_ENTITIES = 100 };

#define DEFAULT_MAP_EVERY 0.2
#define LOOK_AROUND_EVERY 1.0

struct deem_recorder {
    Observer observer; /* first, so that a pointer to it is one to the recorder */
    World *world;      /* null once that is destroyed */
    jmp_buf escape;
    Arena scratch;
    Ring ring;
    Watched watched;
    ARRAY(deem_entity) former_cast;
    FILE *file;
    FileError file_error; /* the first */
    double map_every, map_at, look_at;
    uint32_t events_seen; /* of this tick's early ones */
    bool keeps_repeats, needs_review, has_gap;
    deem_status failure; /* the first */
};

typedef deem_recorder Recorder;

static const View *view_of(const Recorder *recorder) {
    return &recorder->world->state.view;
}

static bool note_loss(Recorder *recorder, bool is_kept) {
    if (is_kept) return true;
    recorder->has_gap = true;
    recorder->failure = DEEM_ERROR_MEMORY;
    return false;
}

static void pack_gap(Packer *packer, const void *unused) {
    (void)unused;
    deem_pack_head(packer, RECORD_GAP, packer->world->tick_start, DEEM_NONE, false);
}

static bool attempt_record(Recorder *recorder, PackRecord *pack, const void *subject) {
    if (ARENA_FAILED(recorder->escape)) {
        deem_ring_forget(&recorder->ring);
        return false;
    }
    arena_reset(&recorder->scratch);
    return deem_ring_add(&recorder->ring, recorder->world, &recorder->scratch, pack, subject);
}

static void record(Recorder *recorder, PackRecord *pack, const void *subject) {
    if (recorder->has_gap) recorder->has_gap = !attempt_record(recorder, pack_gap, NULL);
    note_loss(recorder, !recorder->has_gap && attempt_record(recorder, pack, subject));
}

static bool attempt_casting(Recorder *recorder, bool (*watched)(Watched *, const View *, Arena *)) {
    if (ARENA_FAILED(recorder->escape)) return false;
    arena_reset(&recorder->scratch);
    return watched(&recorder->watched, view_of(recorder), &recorder->scratch);
}

static void pack_unwatched(Packer *packer, const void *agent) {
    deem_pack_unwatched(packer, *(const deem_entity *)agent);
}

/* Notes who drops out, or they would seem to go on with their last action for ever. */
static bool recast(Recorder *recorder, bool (*choose)(Watched *, const View *, Arena *)) {
    const Watched *watched = &recorder->watched;
    if (!ARRAY_RESERVE(watched->allocator, recorder->former_cast, watched->shown.count))
        return false;
    recorder->former_cast.count = 0;
    EACH (const deem_entity, entity, watched->shown)
        recorder->former_cast.items[recorder->former_cast.count++] = *entity;
    if (!attempt_casting(recorder, choose)) return false;
    EACH (const deem_entity, entity, recorder->former_cast) {
        Slot slot = slot_of(view_of(recorder), *entity);
        if (slot && !watched->parts.items[slot] && agent_of(recorder->world, slot))
            record(recorder, pack_unwatched, entity);
    }
    return true;
}

/* False if it is not known whom to record. */
static bool know_cast(Recorder *recorder) {
    if (recorder->needs_review) {
        recorder->needs_review = !recast(recorder, deem_watched_review);
        recorder->look_at = view_of(recorder)->time + LOOK_AROUND_EVERY;
    }
    if (!deem_watched_fit(&recorder->watched, view_of(recorder))) recorder->needs_review = true;
    return note_loss(recorder, !recorder->needs_review);
}

typedef struct Happening {
    const Event *event;
    WhyLines why;
} Happening;

static void pack_happening(Packer *packer, const void *subject) {
    const Happening *happening = subject;
    deem_pack_event(packer, happening->event, happening->why);
}

static void record_events(Recorder *recorder, const Events *events, uint32_t from, uint32_t end) {
    Watched *watched = &recorder->watched;
    for (uint32_t i = from; i < end; i++) {
        const deem_event *told = &events->items[i].details;
        if (told->kind == DEEM_EVENT_SPAWN &&
            !note_loss(recorder, deem_watched_add(watched, view_of(recorder), told->entity))) {
            recorder->needs_review = true;
        }
        if (!told->entity || watched->parts.items[(Slot)told->entity] ||
            (watched->parts.items[(Slot)told->target] & CAST_CHOSEN)) {
            record(recorder, pack_happening, &(Happening){&events->items[i]});
        }
        if (told->kind == DEEM_EVENT_DESPAWN) deem_watched_remove(watched, told->entity);
    }
}

static void catch_up(Recorder *recorder, uint32_t end) {
    record_events(recorder, &recorder->world->events.early, recorder->events_seen, end);
    recorder->events_seen = end;
}

static void pack_deciding(Packer *packer, const void *subject) {
    const Pick *pick = subject;
    deem_pack_decision(packer, pick->agent, pick);
}

static void record_decision(Recorder *recorder, Slot agent, Picks picks) {
    const View *view = view_of(recorder);
    Pick deciding = deem_standing_pick(view, agent);
    EACH (const Pick, pick, picks) {
        if (pick->agent == agent) deciding = *pick;
    }
    uint8_t *part = &recorder->watched.parts.items[agent];
    if ((*part & CAST_HEARD) && !recorder->keeps_repeats && !deem_is_new_pick(view, &deciding))
        return;
    *part |= CAST_HEARD;
    record(recorder, pack_deciding, &deciding);
}

/* Most batches of a crowd have nobody, and this tells so without a branch for each agent. */
static bool has_chosen(const uint8_t *parts, const Slot *agents, uint32_t count) {
    unsigned seen = 0;
    for (; count >= 4; count -= 4, agents += 4) {
        seen |= parts[agents[0]] | parts[agents[1]] | parts[agents[2]] | parts[agents[3]];
    }
    while (count--) seen |= parts[*agents++];
    return seen & CAST_CHOSEN;
}

static void on_decided(Observer *observer, const Slot *agents, uint32_t count, Picks picks) {
    Recorder *recorder = (Recorder *)observer;
    if (!know_cast(recorder)) return;
    catch_up(recorder, recorder->world->events.early.count);
    const uint8_t *parts = recorder->watched.parts.items;
    if (!has_chosen(parts, agents, count)) return;
    for (uint32_t i = 0; i < count; i++) {
        if (parts[agents[i]] & CAST_CHOSEN) record_decision(recorder, agents[i], picks);
    }
}

/* The event of a search that has just failed, if it is to be recorded with its reasons; or null. */
static const Event *failed_search(Recorder *recorder, Slot agent) {
    const Events *events = &recorder->world->events.early;
    if (!know_cast(recorder) || events->count == recorder->events_seen) return NULL;
    catch_up(recorder, events->count - 1);
    const Event *event = &events->items[events->count - 1];
    if (!(recorder->watched.parts.items[agent] & CAST_CHOSEN) ||
        event->details.kind != DEEM_EVENT_NO_PLAN)
        return NULL;
    recorder->events_seen++;
    return event;
}

static void on_no_plan(Observer *observer, Slot agent, Planner *planner) {
    Recorder *recorder = (Recorder *)observer;
    Happening happening = {failed_search(recorder, agent)};
    if (!happening.event) return;
    note_loss(recorder, deem_planner_explain(planner, &happening.why) == DEEM_OK);
    record(recorder, pack_happening, &happening);
}

static void on_no_way(Observer *observer, const Track *track, WhyLines why) {
    Recorder *recorder = (Recorder *)observer;
    Happening happening = {failed_search(recorder, track->slot), why};
    if (happening.event) record(recorder, pack_happening, &happening);
}

typedef struct Hindrance {
    const Track *track;
    Obstacle obstacle;
} Hindrance;

static void pack_hindrance(Packer *packer, const void *subject) {
    const Hindrance *hindrance = subject;
    deem_pack_no_start(packer, hindrance->track, hindrance->obstacle);
}

static void on_no_start(Observer *observer, const Track *track, Obstacle obstacle) {
    Recorder *recorder = (Recorder *)observer;
    if (!know_cast(recorder) || !(recorder->watched.parts.items[track->slot] & CAST_CHOSEN)) return;
    catch_up(recorder, recorder->world->events.early.count);
    record(recorder, pack_hindrance, &(Hindrance){track, obstacle});
}

static void pack_cast(Packer *packer, const void *watched) {
    deem_pack_map(packer, deem_watched_shown(watched, &packer->world->state.view, packer->arena));
}

static void record_map(Recorder *recorder) {
    double now = view_of(recorder)->time;
    if (is_due(recorder->look_at, now)) {
        recorder->look_at = now + LOOK_AROUND_EVERY;
        recorder->needs_review |= !recast(recorder, deem_watched_find_nearby);
    }
    if (!know_cast(recorder)) return;
    recorder->map_at = now + recorder->map_every;
    deem_watched_resubscribe(&recorder->watched);
    record(recorder, pack_cast, &recorder->watched);
}

static void end_tick(Recorder *recorder) {
    const EventLog *log = &recorder->world->events;
    if (know_cast(recorder)) {
        catch_up(recorder, log->early.count);
        record_events(recorder, &log->late, 0, log->late.count);
        if (is_due(recorder->map_at, view_of(recorder)->time)) record_map(recorder);
    }
    recorder->events_seen = 0;
}

static void pack_turnover(Packer *packer, const void *kind) {
    deem_pack_reload(packer, *(const RecordKind *)kind);
}

static void turn_over(Recorder *recorder, RecordKind kind) {
    deem_ring_forget(&recorder->ring);
    if (kind == RECORD_RESTORE) recorder->watched.parts.count = recorder->watched.shown.count = 0;
    recorder->needs_review = true;
    record(recorder, pack_turnover, &kind);
    if (know_cast(recorder)) record_map(recorder);
}

static void note_file_error(Recorder *recorder) {
    if (!recorder->file_error) recorder->file_error = deem_file_errno();
    recorder->ring.stream.status = DEEM_ERROR_FILE;
}

static void flush(Recorder *recorder) {
    deem_ring_flush(&recorder->ring);
    if (recorder->file && fflush(recorder->file) != 0) note_file_error(recorder);
}

static void on_milestone(Observer *observer, Milestone milestone) {
    Recorder *recorder = (Recorder *)observer;
    switch (milestone) {
    case MILESTONE_TICK: end_tick(recorder); break;
    case MILESTONE_RELOAD: turn_over(recorder, RECORD_RELOAD); break;
    case MILESTONE_RESTORE: turn_over(recorder, RECORD_RESTORE); break;
    case MILESTONE_END: recorder->world = NULL; break;
    }
    flush(recorder);
}

static deem_status write_to_file(void *user, const void *bytes, size_t length) {
    Recorder *recorder = user;
    if (fwrite(bytes, 1, length, recorder->file) != length) note_file_error(recorder);
    return recorder->ring.stream.status;
}

static deem_status refuse_stream(const Recorder *recorder) {
    return deem_refuse(recorder->world, recorder->ring.stream.status,
                       "the trace cannot be written%s%s", recorder->file_error ? ": " : "",
                       recorder->file_error ? deem_file_error_text(recorder->file_error) : "");
}

static deem_status begin_stream(Recorder *recorder, const deem_recorder_desc *desc) {
    TraceSink *stream = &recorder->ring.stream;
    if (desc->path) {
        FileError error = deem_file_create(desc->path, &recorder->file);
        if (error) {
            return deem_refuse(recorder->world, DEEM_ERROR_FILE, "cannot write `%s`: %s",
                               desc->path, deem_file_error_text(error));
        }
        *stream = (TraceSink){write_to_file, recorder};
    } else {
        *stream = (TraceSink){desc->write, desc->user};
    }
    if (stream->write) deem_sink_begin(stream);
    flush(recorder);
    if (stream->status == DEEM_OK) return DEEM_OK;
    return refuse_stream(recorder);
}

static deem_status release(Recorder *recorder) {
    TraceSink *stream = &recorder->ring.stream;
    deem_ring_flush(&recorder->ring);
    if (stream->write) deem_sink_end(stream);
    if (recorder->file && fclose(recorder->file) != 0) note_file_error(recorder);
    deem_plain_status(recorder->world, recorder->failure);
    if (recorder->world && stream->status != DEEM_OK) refuse_stream(recorder);
    deem_status status = stream->status != DEEM_OK ? stream->status : recorder->failure;
    Allocator allocator = recorder->scratch.allocator;
    ARRAY_FREE(&allocator, recorder->former_cast);
    deem_watched_free(&recorder->watched);
    deem_ring_free(&recorder->ring);
    deem_arena_free(&recorder->scratch);
    deem_free(&allocator, recorder, sizeof *recorder);
    return status;
}

static deem_status create(World *world, const deem_recorder_desc *given, Recorder **created) {
    deem_recorder_desc desc;
    if (!deem_sized_read(&desc, sizeof desc, given) || (desc.path && desc.write) ||
        !(desc.map_every >= 0) || (desc.memory && desc.memory < LEAST_MEMORY)) {
        return deem_refuse(world, DEEM_ERROR_ARGUMENT,
                           "a recorder needs `size`, at least 64 KiB of `memory`, a `map_every` "
                           "that is not negative, and not both `path` and `write`");
    }
    Recorder *recorder = deem_allocate(&world->allocator, sizeof *recorder);
    if (!deem_check_memory(world, recorder)) return DEEM_ERROR_MEMORY;
    recorder->observer =
        (Observer){world->observers, on_decided, on_no_plan, on_milestone, on_no_start, on_no_way};
    recorder->world = world;
    recorder->scratch = (Arena){world->allocator, &recorder->escape};
    recorder->watched = (Watched){&recorder->scratch.allocator, desc.flags & DEEM_RECORD_ALL_AGENTS,
                                  desc.map_entities ? desc.map_entities : DEFAULT_MAP_ENTITIES};
    recorder->map_every = desc.map_every ? desc.map_every : DEFAULT_MAP_EVERY;
    recorder->keeps_repeats = desc.flags & DEEM_RECORD_ALL_DECISIONS;
    recorder->needs_review = true;
    deem_ring_begin(&recorder->ring, &recorder->scratch,
                    desc.memory ? desc.memory : DEFAULT_MEMORY);
    deem_status status = begin_stream(recorder, &desc);
    if (status != DEEM_OK) {
        release(recorder);
        return status;
    }
    if (know_cast(recorder)) record_map(recorder);
    world->observers = &recorder->observer;
    *created = recorder;
    return DEEM_OK;
}

deem_status deem_recorder_create(deem_world *world, const deem_recorder_desc *desc,
                                 deem_recorder **recorder) {
    if (!recorder) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    *recorder = NULL;
    ApiCall api_call;
    deem_status status = deem_enter(world, FROM_GAME_ONLY, &api_call);
    return status == DEEM_OK ? deem_leave(world, &api_call, create(world, desc, recorder)) : status;
}

deem_status deem_recorder_destroy(deem_recorder *recorder) {
    if (!recorder) return DEEM_OK;
    if (recorder->world) {
        if (check_access(recorder->world, FROM_GAME_ONLY) != DEEM_OK) return DEEM_ERROR_BUSY;
        remove_observer(&recorder->world->observers, &recorder->observer);
    }
    return release(recorder);
}

static deem_status wish(Recorder *recorder, Wishes *wishes, uint64_t wished, bool is_chosen) {
    uint32_t before = wishes->count;
    if (!deem_watched_add_name(&recorder->watched, wishes, wished, is_chosen))
        return deem_plain_status(recorder->world, DEEM_ERROR_MEMORY);
    recorder->needs_review |= wishes->count != before;
    return DEEM_OK;
}

deem_status deem_recorder_choose(deem_recorder *recorder, deem_entity agent, uint32_t is_chosen) {
    deem_status status = check_access(recorder ? recorder->world : NULL, FROM_GAME_OR_HANDLER);
    if (status != DEEM_OK) return status;
    Slot slot;
    if (is_chosen) status = deem_find_agent(recorder->world, agent, &slot);
    return status == DEEM_OK ? wish(recorder, &recorder->watched.handles, agent, is_chosen)
                             : status;
}

deem_status deem_recorder_choose_name(deem_recorder *recorder, deem_name name, uint32_t is_chosen) {
    deem_status status = check_access(recorder ? recorder->world : NULL, FROM_GAME_OR_HANDLER);
    if (status == DEEM_OK && !name)
        status = deem_plain_status(recorder->world, DEEM_ERROR_ARGUMENT);
    return status == DEEM_OK ? wish(recorder, &recorder->watched.names, name, is_chosen) : status;
}

deem_status deem_recorder_save(const deem_recorder *recorder, deem_write_fn *write, void *user) {
    if (!recorder) return DEEM_ERROR_ARGUMENT;
    if (!write) return deem_plain_status(recorder->world, DEEM_ERROR_ARGUMENT);
    TraceSink sink = {write, user};
    deem_sink_begin(&sink);
    EACH (const TraceBlock, block, recorder->ring.trace.blocks) {
        deem_sink_add(&sink, block->bytes, block->length);
    }
    deem_sink_end(&sink);
    return deem_plain_status(recorder->world, sink.status);
}

const Trace *deem_recorder_trace(const deem_recorder *recorder) {
    return &recorder->ring.trace;
}

typedef struct Glimpse {
    Packer packer;
    Slot agent;
} Glimpse;

static void take_glimpse(void *context) {
    Glimpse *glimpse = context;
    deem_pack_decision(&glimpse->packer, glimpse->agent, NULL);
    deem_pack_finish(&glimpse->packer);
}

TraceValue deem_trace_read_now(Arena *arena, deem_world *world, deem_entity agent) {
    const TraceValue none = {TRACE_NULL, "", .text = ""};
    ApiCall api_call;
    if (deem_enter(world, FROM_GAME_OR_HANDLER, &api_call) != DEEM_OK) return none;
    Glimpse glimpse = {{arena, world, &(Sharing){arena}}};
    bool is_agent = deem_find_agent(world, agent, &glimpse.agent) == DEEM_OK;
    bool is_packed = is_agent && deem_attempt(arena, take_glimpse, &glimpse);
    deem_leave(world, &api_call, DEEM_OK);
    if (!is_agent) return none;
    if (!is_packed) deem_arena_fail(arena);

    Trace trace = deem_trace_empty();
    ARENA_PUSH(arena, trace.blocks,
               (TraceBlock){glimpse.packer.bytes.items, glimpse.packer.bytes.count});
    trace.end_serial = 1;
    TraceRecord only;
    deem_trace_next(&(TraceCursor){&trace}, &only);
    return deem_trace_read(arena, &only);
}
