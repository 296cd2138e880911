/* A studio's insides, shared by the files of this folder and the `deem studio` command. */
#ifndef DEEM_STUDIO_STUDIO_H
#define DEEM_STUDIO_STUDIO_H

#include <deem/studio.h>

#include "document/json/json_pieces.h"
#include "host/trace/trace.h"
#include "studio/checks.h"
#include "studio/editing/history.h"
#include "studio/http.h"
#include "studio/rewind.h"
#include "world/core/observer.h"

typedef struct deem_studio Studio;

/* Whose world it shows: a game's, its own, or one that was recorded. */
typedef enum Mode { MODE_GAME, MODE_SANDBOX, MODE_TRACE } Mode;

enum { BREAKPOINT_NAMES = 64, BREAKPOINT_AGENTS = 16, LABEL_ROOM = 256 };

/* It is hit when the agent starts an action or a goal of one of the names; without names, any. */
typedef struct Breakpoint {
    char label[LABEL_ROOM]; /* the agent's, which outlasts a restart; empty if it is not set */
    deem_name names[BREAKPOINT_NAMES];
    uint32_t count;
} Breakpoint;

typedef struct Pace {
    bool is_paused;
    double speed;
    uint32_t steps; /* asked of a game, and not yet taken */
    double owed;    /* seconds that the sandbox is behind the clock */
    Breakpoint once;
    Breakpoint standing[BREAKPOINT_AGENTS]; /* the latest last */
    uint32_t standing_count;
} Pace;

static inline void pace_play(Pace *pace) {
    pace->is_paused = false;
    pace->steps = 0;
    pace->owed = 0;
}

static inline void pace_pause(Pace *pace) {
    pace->is_paused = true;
    pace->once.label[0] = '\0';
}

typedef struct Sandbox {
    deem_name scenario; /* 0 for none */
    bool has_scenario;  /* it was chosen; else the project's first is taken */
    bool has_seed;
    uint64_t seed;
    deem_name profile; /* 0 for none */
    deem_name level;   /* 0 for the scenario's */
} Sandbox;

enum { AGENTS_FOLLOWED = 8 };

typedef struct Followed {
    deem_entity agent;
    double since;
} Followed;

struct deem_studio {
    Observer observer; /* first, so that a pointer to it is one to the studio */
    jmp_buf escape;
    Arena scratch;  /* emptied after each piece of work */
    Arena decoding; /* for one record at a time */
    Mode mode;
    Http http;
    const char *page_folder; /* for work on the page: is served in place of the embedded files */

    Desk desk;
    History history;
    Checks checks;
    uint32_t revision;

    Inspector inspector; /* its world is null while there is none */
    uint32_t run;
    char error[256]; /* why the world is missing or has stopped */
    Sandbox sandbox;
    Pace pace;
    Rewind rewind;

    uint32_t timeline_memory;
    deem_recorder *recorder;
    Followed followed[AGENTS_FOLLOWED]; /* the latest first */
    bool records_all;
    double records_all_since;
    uint32_t recorded_revision;
    const Trace *opened; /* in MODE_TRACE */
    double opened_end;

    /* By deem_clock. */
    double polled_at, asked_at, resting_until;
    double timing_until; /* 0 unless it was the studio that started the world's timing */
    double commanded;    /* seconds of this poll that went to the page's commands */
};

/* studio.c */

/* What `deem studio` asks beyond a game. */
typedef struct StudioSetup {
    Mode mode;
    Sandbox sandbox;
    const Trace *trace; /* it must outlast the studio, like the next */
    const char *page_folder;
    unsigned idle_seconds; /* until a silent connection is closed; default 10 */
    Texts constants;       /* as --const gives them; they must outlast it too */
} StudioSetup;

deem_status deem_studio_open(const deem_studio_desc *desc, const StudioSetup *setup,
                             Studio **opened);

/* For a studio without a game: runs the sandbox, and waits a moment for requests. */
deem_status deem_studio_serve(Studio *studio);

/* The next three are for a host that carries the requests itself, as a browser does. */

/* Runs the sandbox and the checks, and gives the seconds until there is more to do. */
deem_status deem_studio_advance(Studio *studio, double *rest);

/* Takes in the files now, without waiting for the watcher to notice them. */
deem_status deem_studio_refresh(Studio *studio);

/* Answers a request, of which the path, the method, the query and the body are set. The answer
 * lasts only while `receive` runs, which is not called if memory runs out. */
deem_status deem_studio_answer(Studio *studio, Request request, RequestHandler *receive,
                               void *user);

/* Shows another world, or none. The one before is left as it is. */
void deem_studio_show(Studio *studio, deem_world *world);

/* Takes in the files, if they have changed. */
void deem_studio_read(Studio *studio);

/* Has the world run what the desk now holds. */
void deem_studio_adopt(Studio *studio);

/* Keeps the inspector's error for the page to show. */
void deem_studio_note_error(Studio *studio);

/* The model whose definitions the page shows, or null. */
const Model *deem_studio_model(const Studio *studio);

static inline bool studio_is_z_up(const Studio *studio) {
    const Model *model = deem_studio_model(studio);
    return model && model->is_z_up;
}

/* sandbox.c */
void deem_sandbox_restart(Studio *studio);
void deem_sandbox_close(Studio *studio);
bool deem_sandbox_tick(Studio *studio);

/* No tick comes to a paused sandbox, so this has its agents see what has changed. */
void deem_sandbox_look(Studio *studio);

/* Keeps up with the clock, and gives the seconds until the next tick is due. */
double deem_sandbox_advance(Studio *studio, double elapsed);

/* recording.c */
void deem_recording_start(Studio *studio);
void deem_recording_stop(Studio *studio);

/* In a small world, records every agent. Call it after a tick. */
void deem_recording_update(Studio *studio);

/* Records an agent that the page looks at, in place of one that it looked at long ago. */
void deem_recording_follow(Studio *studio, deem_entity agent);

/* The time from which all of an agent's decisions are in the timeline, or NaN if they are not. */
double deem_recording_since(const Studio *studio, deem_entity agent);

/* Never null. */
const Trace *deem_studio_trace(const Studio *studio);

/* The time that the world or the trace has reached. */
double deem_studio_time(const Studio *studio);

/* breakpoints.c: pauses if the last tick has hit one. */
void deem_breakpoints_check(Pace *pace, const deem_world *world);

/* opened_trace.c: whom the trace is about, and what is amiss with it, as JSON. */
const char *deem_wire_opened_trace(Studio *studio);

/* routes.c, and the routes that it leads to. page/protocol.d.ts describes them. */
typedef bool RouteHandler(Studio *studio, Request *request);

RouteHandler deem_serve_request;
RouteHandler deem_serve_project, deem_serve_type, deem_serve_frame, deem_serve_entity;
RouteHandler deem_serve_mind, deem_serve_timeline, deem_serve_trace;
RouteHandler deem_serve_find, deem_serve_graph, deem_serve_table, deem_serve_level;
RouteHandler deem_serve_world, deem_serve_edit, deem_serve_test;
RouteHandler deem_serve_why, deem_serve_sweep, deem_serve_try, deem_serve_diff, deem_serve_tune;

RouteHandler deem_set_breakpoint;

/* cost.c */
RouteHandler deem_serve_cost, deem_restart_timing;
void deem_cost_stop_timing(Studio *studio);

/* One of the things that a POST's `command` may name. */
typedef struct Verb {
    const char *name;
    RouteHandler *run;
} Verb;

/* Runs the verb that the request names, and answers with the status. */
bool deem_serve_verb(Studio *studio, Request *request, const Verb *verbs, size_t count);

#endif
