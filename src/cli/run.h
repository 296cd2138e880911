/* The two ways in which `deem run` tells what happens. */
#ifndef DEEM_CLI_RUN_H
#define DEEM_CLI_RUN_H

#include "cli/dead_ends.h"
#include "cli/report.h"
#include "cli/session.h"

typedef struct Telling {
    Session *session;
    bool tells_all;
    Arena memory; /* outlasts a tick, unlike the session's arena */
    Map told;     /* what the text has said and need not repeat */
    DeadEnds dead_ends;
    uint32_t name_width;
    bool has_spoken, has_missed_plan;
} Telling;

typedef struct Narrator {
    /* `index` is the event's place among those of the last tick. */
    void (*event)(Telling *telling, uint32_t index, const deem_event *event);
    /* The session has the diagnostics. It has no world if no load has succeeded yet. */
    void (*reload)(Telling *telling, bool is_loaded);
    void (*end)(Telling *telling);
    void (*report)(Telling *telling, const Report *report); /* in place of events and end */
} Narrator;

extern const Narrator deem_text_narrator, deem_json_narrator;

static inline const char *hash_text(Session *session) {
    return deem_arena_format(&session->arena, "%016llx",
                             (unsigned long long)deem_world_hash(session->inspector.world));
}

static inline double session_time(const Session *session) {
    return session->inspector.world ? deem_world_time(session->inspector.world) : 0;
}

typedef ARRAY(deem_change) Changes;

/* What the last reload met. */
static inline Changes reload_changes(Session *session) {
    Changes changes = {0};
    deem_change change = {.size = sizeof change};
    while (deem_world_get_change(session->inspector.world, changes.count, &change) == DEEM_OK) {
        ARENA_PUSH(&session->arena, changes, change);
    }
    return changes;
}

static inline deem_stats counters_of(const Inspector *inspector) {
    deem_stats stats = {.size = sizeof stats};
    deem_world_get_stats(inspector->world, &stats);
    return stats;
}

static inline bool is_named(const View *view, Slot slot) {
    return living(view, slot) && view->names[slot];
}

#endif
