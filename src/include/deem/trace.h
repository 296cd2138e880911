/* Traces: a record of what agents decided and why, for `deem trace` and the studio to open. */
#ifndef DEEM_TRACE_H
#define DEEM_TRACE_H

#include <deem/common.h>
#include <deem/saving.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps the latest records of one world. A map here is a record of who stood where, and not an
 * influence map. */
typedef struct deem_recorder deem_recorder;

/* The `flags` of a deem_recorder_desc. */
enum {
    /* Chooses every agent, present and future. */
    DEEM_RECORD_ALL_AGENTS = 1,
    /* A decision that changes an agent's mind is always recorded. Without this flag, one that
     * changes nothing is recorded only if it is the agent's first since the last map. */
    DEEM_RECORD_ALL_DECISIONS = 2
};

/* What to record, and where to. */
typedef struct deem_recorder_desc {
    uint32_t size;
    uint32_t flags;        /* DEEM_RECORD_* */
    uint32_t memory;       /* bytes for the latest records; default 16 MiB, at least 64 KiB */
    uint32_t map_entities; /* the most bystanders on a map, the nearest first; default 100 */
    double map_every;      /* the time between two maps; default 0.2 */
    /* With one of these, the whole recording is also streamed out, at the end of each tick. */
    const char *path;
    deem_write_fn *write; /* receives the file piece by piece, and must not call the library */
    void *user;
} deem_recorder_desc;

/* Starts recording a world between two ticks, through its reloads and restores. It changes nothing
 * that the world does, but calls the chosen agents' methods more often. A world may have several
 * recorders; they belong to its thread. `desc` may be null. */
DEEM_API deem_status deem_recorder_create(deem_world *world, const deem_recorder_desc *desc,
                                          deem_recorder **recorder);

/* Ends the stream and frees a recorder, before or after its world; null is ignored. Returns the
 * first failure of the recording, such as a full disk, which never fails a tick. From inside a
 * callback of the world it returns DEEM_ERROR_BUSY and frees nothing. */
DEEM_API deem_status deem_recorder_destroy(deem_recorder *recorder);

/* Starts or stops recording one agent's decisions. Also from handlers. */
DEEM_API deem_status deem_recorder_choose(deem_recorder *recorder, deem_entity agent,
                                          uint32_t is_chosen);

/* The same for every agent that has this label or is of this type, present and future. Also from
 * handlers. */
DEEM_API deem_status deem_recorder_choose_name(deem_recorder *recorder, deem_name name,
                                               uint32_t is_chosen);

/* Writes the records that are in memory as a trace file, piece by piece. */
DEEM_API deem_status deem_recorder_save(const deem_recorder *recorder, deem_write_fn *write,
                                        void *user);

#ifdef __cplusplus
}
#endif

#endif
