/* A studio's life: opening, polling, and keeping its world in step with its files. */
#include "studio/studio.h"

#include "base/attempt.h"
#include "base/maths.h"
#include "world/core/world.h"

/* The page counts as closed after this long without a request. */
#define ABSENCE_SECONDS 5.0

/* Looking at a game takes at most one part in this many of its time, but for a short burst. */
#define GAME_SHARE 50
#define BURST_SECONDS 0.05
#define LONGEST_REST 0.25

#define CHECKS_BESIDE_A_GAME 0.0005
#define CHECKS_ALONE 0.005
#define LONGEST_WAIT 0.05

enum { LEAST_TIMELINE = 64 << 10, IDLE_SECONDS = 10 };

/* The next world may have the same address, so its end must not go unnoticed. */
static void notice(Observer *observer, Milestone milestone) {
    Studio *studio = (Studio *)observer;
    if (milestone == MILESTONE_TICK) deem_breakpoints_check(&studio->pace, studio->inspector.world);
    if (milestone == MILESTONE_END) studio->inspector.world = NULL;
    if (milestone == MILESTONE_RESTORE) studio->run++;
    if (milestone != MILESTONE_TICK) studio->revision++;
}

void deem_studio_show(Studio *studio, deem_world *world) {
    deem_recording_stop(studio);
    deem_cost_stop_timing(studio);
    if (studio->inspector.world)
        remove_observer(&studio->inspector.world->observers, &studio->observer);
    studio->inspector = (Inspector){&studio->scratch, world ? world->state.model : NULL, world};
    studio->error[0] = '\0';
    studio->pace.once.label[0] = '\0';
    studio->run++;
    studio->revision++;
    if (!world) return;
    studio->observer = (Observer){world->observers, .noticed = notice};
    world->observers = &studio->observer;
    deem_recording_start(studio);
}

void deem_studio_note_error(Studio *studio) {
    Writer writer = deem_writer(studio->error, sizeof studio->error);
    deem_write(&writer, studio->inspector.error);
}

const Model *deem_studio_model(const Studio *studio) {
    const Load *load = deem_desk_current(&studio->desk);
    if (load) return load->model;
    return studio->inspector.world ? inspector_view(&studio->inspector)->model : NULL;
}

void deem_studio_adopt(Studio *studio) {
    studio->revision++;
    Inspector *inspector = &studio->inspector;
    const Load *load = deem_desk_current(&studio->desk);
    if (!inspector->world) {
        if (studio->mode == MODE_SANDBOX) deem_sandbox_restart(studio);
    } else if (load && load->model != inspector->world->state.model) {
        studio->error[0] = '\0';
        if (!deem_inspector_check(inspector, deem_world_reload(inspector->world, load->model))) {
            deem_studio_note_error(studio);
        }
        deem_sandbox_look(studio);
    }
}

void deem_studio_read(Studio *studio) {
    if (!deem_desk_read(&studio->desk)) return;
    studio->checks.is_due = true;
    if (studio->desk.is_sound) deem_studio_adopt(studio);
    studio->revision++;
}

static void release_inspector(Inspector *inspector) {
    deem_decision_destroy(inspector->decision);
    deem_search_destroy(inspector->search);
    *inspector = (Inspector){.arena = inspector->arena, .world = inspector->world};
}

static void handle(void *user, Request *request) {
    Studio *studio = user;
    Inspector *inspector = &studio->inspector;
    studio->asked_at = deem_clock();
    inspector->model = inspector->world ? inspector->world->state.model : NULL;
    deem_serve_request(studio, request);
    release_inspector(inspector);
    studio->rewind.is_due |= request->is_post;
    if (request->is_post) studio->commanded += deem_clock() - studio->asked_at;
    /* A long answer is no absence of the page. */
    studio->asked_at = deem_clock();
}

/* Each way into the studio goes through here. */
static deem_status work_on(Studio *studio, void (*work)(void *context), void *context) {
    FloatMode mode = deem_float_mode_enter();
    bool had_memory = deem_attempt(&studio->scratch, work, context);
    deem_float_mode_leave(mode);
    release_inspector(&studio->inspector);
    arena_reset(&studio->scratch);
    return had_memory ? DEEM_OK : DEEM_ERROR_MEMORY;
}

static bool is_watched(const Studio *studio, double now) {
    return now - studio->asked_at < ABSENCE_SECONDS;
}

/* Gives the seconds since the last time. */
static double catch_up(Studio *studio, double now) {
    double elapsed = now - studio->polled_at;
    studio->polled_at = now;
    if (now > studio->timing_until) deem_cost_stop_timing(studio);
    uint32_t has_changed = 0;
    if (studio->desk.watcher) deem_watcher_poll(studio->desk.watcher, elapsed, &has_changed);
    if (has_changed) deem_studio_read(studio);
    return elapsed;
}

static bool advance_checks(Studio *studio, double seconds) {
    double now = deem_clock();
    if (!is_checking(&studio->checks) || !is_watched(studio, now)) return false;
    studio->revision += deem_checks_advance(&studio->checks, &studio->desk,
                                            studio->mode != MODE_GAME, now + seconds);
    return true;
}

static void poll_beside_game(void *context) {
    Studio *studio = context;
    deem_recording_update(studio);
    catch_up(studio, deem_clock());
    /* The game may have reloaded the saved files by itself. */
    const deem_world *world = studio->inspector.world;
    if (world && has_unsaved(&studio->desk) && !*studio->error &&
        world->state.model != deem_studio_model(studio)) {
        deem_studio_adopt(studio);
    }
    advance_checks(studio, CHECKS_BESIDE_A_GAME);
    if (studio->desk.root && is_watched(studio, deem_clock())) deem_rewind_note(studio);

    double began = deem_clock();
    if (began < studio->resting_until && !studio->pace.is_paused) return;
    studio->commanded = 0;
    deem_http_run(&studio->http, 0);
    double now = deem_clock();
    double rest = (now - began - studio->commanded) * GAME_SHARE;
    rest += MAX(studio->resting_until - began, -BURST_SECONDS);
    studio->resting_until = now + MIN(rest, LONGEST_REST);
}

deem_status deem_studio_poll(deem_studio *studio, deem_world *world) {
    if (!studio || (world && strcmp(world->release, deem_version()) != 0)) {
        return DEEM_ERROR_ARGUMENT;
    }
    if (world && world->is_busy) return DEEM_ERROR_BUSY;
    if (world != studio->inspector.world) deem_studio_show(studio, world);
    return work_on(studio, poll_beside_game, studio);
}

/* Gives the seconds until there is more to do. */
static double run_alone(Studio *studio) {
    double now = deem_clock();
    double elapsed = catch_up(studio, now);
    double patience = LONGEST_WAIT;
    if (is_watched(studio, now)) patience = fmin(patience, deem_sandbox_advance(studio, elapsed));
    return advance_checks(studio, CHECKS_ALONE) ? 0 : patience;
}

static void serve_alone(void *context) {
    Studio *studio = context;
    deem_http_run(&studio->http, run_alone(studio));
}

deem_status deem_studio_serve(Studio *studio) {
    return work_on(studio, serve_alone, studio);
}

typedef struct Advance {
    Studio *studio;
    double rest;
} Advance;

static void advance(void *context) {
    Advance *job = context;
    job->rest = run_alone(job->studio);
}

deem_status deem_studio_advance(Studio *studio, double *rest) {
    Advance job = {studio, LONGEST_WAIT};
    deem_status status = work_on(studio, advance, &job);
    *rest = job.rest;
    return status;
}

static void refresh(void *studio) {
    deem_studio_read(studio);
}

deem_status deem_studio_refresh(Studio *studio) {
    return studio->desk.root ? work_on(studio, refresh, studio) : DEEM_OK;
}

typedef struct Answering {
    Studio *studio;
    Request request;
    RequestHandler *receive;
    void *user;
} Answering;

static void answer(void *context) {
    Answering *job = context;
    if (request_fits(&job->request)) handle(job->studio, &job->request);
    job->receive(job->user, &job->request);
}

deem_status deem_studio_answer(Studio *studio, Request request, RequestHandler *receive,
                               void *user) {
    const deem_world *world = studio->inspector.world;
    if (world && world->is_busy) return DEEM_ERROR_BUSY;
    request.arena = &studio->scratch;
    return work_on(studio, answer, &(Answering){studio, request, receive, user});
}

double deem_studio_pace(deem_studio *studio, double dt) {
    if (!studio) return dt;
    Pace *pace = &studio->pace;
    /* A closed page must not leave the game standing. */
    if (!is_watched(studio, deem_clock())) *pace = (Pace){.speed = 1};
    if (!pace->is_paused) return dt * pace->speed;
    if (!pace->steps) return 0;
    pace->steps--;
    return dt;
}

typedef struct Opening {
    Studio *studio;
    const deem_studio_desc *desc;
    unsigned idle_seconds;
    deem_status status;
} Opening;

static void open_parts(void *context) {
    Opening *opening = context;
    Studio *studio = opening->studio;
    const deem_studio_desc *desc = opening->desc;
    if (desc->path) opening->status = deem_desk_open(&studio->desk, desc->path);
    if (!opening->status)
        opening->status =
            deem_http_open(&studio->http, (uint16_t)desc->port, opening->idle_seconds);
    if (opening->status) return;
    studio->checks.is_due = desc->path != NULL;
    if (studio->mode == MODE_SANDBOX) deem_sandbox_restart(studio);
    if (studio->mode != MODE_TRACE) return;
    TraceRecord record;
    for (TraceCursor cursor = deem_trace_seek(studio->opened, 0);
         deem_trace_next(&cursor, &record);) {
        studio->opened_end = record.time;
    }
}

deem_status deem_studio_open(const deem_studio_desc *desc, const StudioSetup *setup,
                             Studio **opened) {
    Allocator allocator = desc->registry ? desc->registry->arena.allocator : (Allocator){0};
    Studio *studio = deem_allocate(&allocator, sizeof *studio);
    if (!studio) return DEEM_ERROR_MEMORY;
    studio->scratch = studio->decoding = (Arena){allocator, &studio->escape};
    studio->mode = setup->mode;
    studio->http = (Http){&studio->scratch, handle, studio};
    studio->page_folder = setup->page_folder;
    studio->desk = (Desk){&studio->scratch, desc->registry, desc->load_flags, setup->constants};
    studio->inspector.arena = &studio->scratch;
    studio->sandbox = setup->sandbox;
    studio->pace = (Pace){.is_paused = setup->mode != MODE_GAME, .speed = 1};
    studio->timeline_memory = desc->timeline_memory;
    studio->opened = setup->trace;
    studio->polled_at = deem_clock();
    studio->asked_at = studio->resting_until = -INFINITY;

    Opening opening = {studio, desc, setup->idle_seconds ? setup->idle_seconds : IDLE_SECONDS};
    deem_status status = work_on(studio, open_parts, &opening);
    if (!status) status = opening.status;
    if (status) deem_studio_destroy(studio);
    *opened = status ? NULL : studio;
    return status;
}

deem_status deem_studio_create(const deem_studio_desc *desc, deem_studio **studio) {
    if (!studio) return DEEM_ERROR_ARGUMENT;
    *studio = NULL;
    deem_studio_desc ours;
    if (!deem_sized_read(&ours, sizeof ours, desc) || ours.port > UINT16_MAX ||
        (ours.timeline_memory && ours.timeline_memory < LEAST_TIMELINE)) {
        return DEEM_ERROR_ARGUMENT;
    }
    return deem_studio_open(&ours, &(StudioSetup){MODE_GAME}, studio);
}

void deem_studio_destroy(deem_studio *studio) {
    if (!studio) return;
    deem_http_close(&studio->http);
    if (studio->mode == MODE_SANDBOX) deem_sandbox_close(studio);
    deem_studio_show(studio, NULL);
    deem_rewind_clear(studio);
    deem_checks_free(&studio->checks);
    deem_history_free(&studio->history);
    deem_desk_close(&studio->desk);
    Allocator allocator = studio->scratch.allocator;
    deem_arena_free(&studio->decoding);
    deem_arena_free(&studio->scratch);
    deem_free(&allocator, studio, sizeof *studio);
}

const char *deem_studio_address(const deem_studio *studio) {
    return studio ? studio->http.guard.address : "";
}
