#include "cli/run.h"

#include "base/number.h"
#include "base/os/threads.h"
#include "cli/interrupt.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "cli/plotting.h"
#include "cli/setup.h"
#include "cli/watch.h"
#include "host/testing/test_world.h"
#include "world/core/world.h"

#define DEFAULT_SECONDS 60
#define SECONDS_BETWEEN_MAPS 0.1

typedef struct Run {
    Session *session;
    const Narrator *narrator;
    Telling telling;
    Watch watch;
    Ticker ticker;
    deem_recorder *recorder;
    Picture picture;
    Report *report;     /* null if the run tells its story */
    Plotting *plotting; /* the same */
    double speed;       /* simulated seconds to a real one; infinite unless the run keeps pace */
} Run;

static bool check_followed(Session *session) {
    const Model *model = session->model;
    EACH (const char *, text, session_flag(session, FLAG_FOLLOW)->texts) {
        deem_name name = deem_name_of(*text);
        if (strchr(*text, '#') || model_find(model, NAME_AGENT, name) != NO_INDEX ||
            model_find(model, NAME_ENTITY, name) != NO_INDEX) {
            continue;
        }
        Texts names = NAMES_IN(&session->arena, model->agents);
        EACH (const Label, label, model->entity_names) {
            ARENA_PUSH(&session->arena, names, label->text);
        }
        deem_complain_of_name(session, "the project", "agent", *text, names);
        return false;
    }
    return true;
}

static bool is_followed(const Session *session, deem_entity entity, const char *type) {
    Texts followed = session_flag(session, FLAG_FOLLOW)->texts;
    if (!followed.count) return true;
    const char *name = deem_entity_text(&session->inspector, entity);
    EACH (const char *, text, followed) {
        if (!strcmp(*text, name) || !strcmp(*text, type)) return true;
    }
    return false;
}

static void advise_on_empty_world(Session *session) {
    const Model *model = session->model;
    bool is_filled = session_flag(session, FLAG_SCENARIO)->is_given ||
                     session_flag(session, FLAG_LOAD)->is_given;
    if (is_filled || !model->scenarios.count) return;
    EACH (const Spawn, entity, model->entities) {
        if (entity->agent != NO_INDEX) return;
    }
    deem_advise(session, "this world has no agents; choose a --scenario from: %s",
                deem_join(&session->arena, NAMES_IN(&session->arena, model->scenarios), ", "));
}

/* The world may have moved on by then, so `deem plan` may well find one. */
static void advise_on_missing_plan(Run *run) {
    if (!run->telling.has_missed_plan) return;
    const char *path = session_flag(run->session, FLAG_TRACE)->text;
    deem_advise(run->session,
                "to see why there was no plan, %sfind the number of its `no_plan` line in "
                "`deem trace %s`, and give that as `--record N`",
                path ? "" : "run again with `--trace FILE`, ", path ? path : "FILE");
}

/* The type that an agent leaves at a `become` is the one under which its last action ended. */
static const char *former_type(const Inspector *inspector, uint32_t index, deem_entity agent) {
    while (index--) {
        const Event *earlier = deem_inspector_event(inspector, index);
        if (earlier->details.entity == agent) return deem_type_at_event(inspector, earlier);
    }
    return "";
}

static void tell_event(Run *run, uint32_t index, deem_event event) {
    const Inspector *inspector = &run->session->inspector;
    const char *type = deem_type_at_event(inspector, deem_inspector_event(inspector, index));
    if (!is_followed(run->session, event.entity, type)) {
        if (event.kind != DEEM_EVENT_BECOME ||
            !is_followed(run->session, event.entity, former_type(inspector, index, event.entity)))
            return;
        /* To a report of its old type, it is gone. */
        if (run->report) event.kind = DEEM_EVENT_DESPAWN;
    }
    if (run->report) {
        deem_time_report_note(&run->report->time_report, inspector, type, &event);
    } else {
        run->narrator->event(&run->telling, index, &event);
    }
}

static void tell_tick(Run *run) {
    Session *session = run->session;
    if (run->plotting) deem_plotting_sample(session, run->plotting);
    if (run->plotting || (!run->report && session_flag(session, FLAG_QUIET)->is_given)) return;
    uint32_t count = deem_world_event_count(session->inspector.world);
    for (uint32_t i = 0; i < count; i++) {
        ArenaMark mark = arena_mark(&session->arena);
        deem_event event = {.size = sizeof event};
        deem_world_get_event(session->inspector.world, i, &event);
        if (run->report)
            deem_time_report_add_event(&run->report->time_report, &session->inspector, &event);
        tell_event(run, i, event);
        arena_rewind(&session->arena, mark);
    }
    if (run->report) deem_time_report_note_limits(&run->report->time_report, &session->inspector);
}

static void note_places(Run *run) {
    Session *session = run->session;
    if (!session_flag(session, FLAG_PICTURE)->is_given) return;
    const View *view = inspector_view(&session->inspector);
    EACH (const Slot, agent, session->inspector.world->state.agents) {
        if (!living(view, *agent)) continue;
        ArenaMark mark = arena_mark(&session->arena);
        if (is_followed(session, handle_of(view, *agent), type_of(view, *agent)->label.text))
            deem_picture_note(&run->picture, view, *agent);
        arena_rewind(&session->arena, mark);
    }
}

static void tell_reload(Run *run, bool is_loaded) {
    run->narrator->reload(&run->telling, is_loaded);
    deem_console_flush(&run->session->out);
}

/* A broken edit leaves the last good model running. */
static bool reload(Run *run) {
    Session *session = run->session;
    Model *model = NULL;
    deem_session_read(session, session->arguments.operands.items[0], &model);
    if (model && !deem_inspector_check(&session->inspector,
                                       deem_world_reload(session->inspector.world, model))) {
        deem_model_release(model);
        return false;
    }
    ArenaMark mark = arena_mark(&session->arena);
    if (model) {
        deem_model_release(session->model);
        session->model = session->inspector.model = model;
        deem_setup_methods(session);
    }
    deem_session_print_diagnostics(session, &session->err);
    tell_reload(run, model != NULL);
    arena_rewind(&session->arena, mark);
    return true;
}

/* Waits until the clock has caught up, and takes in whatever is saved meanwhile. */
static bool keep_pace(Run *run, double moment) {
    bool is_paced = isfinite(run->speed);
    if (is_paced) deem_console_flush(&run->session->out);
    while ((is_paced || run->watch.watchers.count) && deem_watch_await(&run->watch, moment)) {
        if (!reload(run)) return false;
    }
    return true;
}

static uint64_t seed_count(const Session *session) {
    return MAX(session_flag(session, FLAG_SEEDS)->whole, 1);
}

static void show_progress(Run *run, double simulated) {
    Session *session = run->session;
    if (isfinite(run->speed) || !deem_progress_is_due(&session->progress)) return;
    double earlier = run->report ? run->report->seconds : 0;
    deem_progress_show(&session->progress, "simulated %s of %s s",
                       deem_fixed_text(earlier + simulated, 0).text,
                       deem_double_text(run->ticker.seconds * (double)seed_count(session)).text);
}

/* Explaining a lookahead costs a second search, so that is done only for a story. */
static deem_status tick(Run *run, double dt) {
    World *world = run->session->inspector.world;
    bool is_told =
        !run->report && !run->plotting && !session_flag(run->session, FLAG_QUIET)->is_given;
    return is_told ? deem_dead_ends_tick(&run->telling.dead_ends, world, dt)
                   : deem_world_tick(world, dt);
}

/* Costs are those of one world. */
static bool is_timed(const Run *run) {
    const Session *session = run->session;
    return session_flag(session, FLAG_TIMINGS)->is_given ||
           (run->report && seed_count(session) == 1 &&
            !session_flag(session, FLAG_QUIET)->is_given);
}

static bool simulate(Run *run) {
    Session *session = run->session;
    Inspector *inspector = &session->inspector;
    if (!deem_inspector_check(inspector, deem_world_set_timing(inspector->world, is_timed(run))))
        return false;
    double began = deem_clock();
    double simulated = 0;
    note_places(run);
    for (double dt;
         !deem_is_interrupted() && !ferror(stdout) && (dt = deem_ticker_next(&run->ticker)) > 0;) {
        if (!deem_inspector_check(inspector, tick(run, dt))) return false;
        tell_tick(run);
        note_places(run);
        simulated += dt;
        if (!keep_pace(run, began + simulated / run->speed)) return false;
        show_progress(run, simulated);
    }
    return true;
}

/* Under --watch, a project with errors has as long to be mended as the run would have taken. */
static ExitCode set_up(Run *run) {
    Session *session = run->session;
    double deadline = deem_clock() + run->ticker.seconds / run->speed;
    ExitCode code = deem_setup(session);
    if (code != EXIT_FINDINGS || session->model || !run->watch.watchers.count) return code;
    while (!session->model) {
        tell_reload(run, false);
        if (!deem_watch_await(&run->watch, deadline)) return EXIT_FINDINGS;
        code = deem_setup(session);
    }
    if (code == EXIT_OK) tell_reload(run, true);
    return code;
}

static ExitCode save_world(Session *session) {
    Inspector *inspector = &session->inspector;
    const char *path = session_flag(session, FLAG_SAVE)->text;
    if (!path || deem_inspector_check(inspector, deem_world_save_file(inspector->world, path)))
        return EXIT_OK;
    deem_complain(session, "--save %s: %s", path, inspector->error);
    return EXIT_USAGE;
}

static ExitCode save_picture(Run *run) {
    Session *session = run->session;
    const char *path = session_flag(session, FLAG_PICTURE)->text;
    if (!path) return EXIT_OK;
    const char *scenario = session_flag(session, FLAG_SCENARIO)->text;
    const char *title =
        deem_arena_format(&session->arena, "%s at %s s", scenario ? scenario : "The world",
                          deem_number_brief(&session->arena, session_time(session)));
    return deem_save(session, path, deem_picture_svg(&run->picture, &session->inspector, title));
}

static ExitCode save_results(Run *run) {
    ExitCode world = save_world(run->session), picture = save_picture(run);
    return world ? world : picture;
}

static bool survey_world(Run *run) {
    Session *session = run->session;
    Inspector *inspector = &session->inspector;
    Report *report = run->report;
    const View *view = inspector_view(inspector);
    EACH (const Slot, slot, view->entities) {
        deem_entity entity = handle_of(view, living(view, *slot));
        if (entity &&
            is_followed(session, entity, string_text(view->strings, view->type_names[*slot]))) {
            deem_time_report_enrol(&report->time_report, inspector, entity);
        }
    }
    double began = session_time(session);
    run->ticker.count = 0;
    if (!simulate(run)) return false;
    deem_time_report_close(&report->time_report, inspector);
    report->seconds += session_time(session) - began;
    report->seed_count++;
    return true;
}

static ExitCode survey_seeds(Run *run) {
    Session *session = run->session;
    Report *report = run->report;
    report->first_seed = session->inspector.seed;
    report->is_resumed = session_flag(session, FLAG_LOAD)->is_given;
    ArenaMark mark = arena_mark(&session->arena);
    while (survey_world(run)) {
        if (report->seed_count == seed_count(session) || deem_is_interrupted()) {
            ExitCode code = save_results(run);
            run->narrator->report(&run->telling, report);
            return code;
        }
        arena_rewind(&session->arena, mark);
        uint64_t seed = report->first_seed + report->seed_count;
        ExitCode code = deem_setup_world(session, &seed);
        if (code) return code;
    }
    return deem_setup_failure(session, EXIT_FINDINGS);
}

static bool check_seeds(Session *session) {
    static const FlagId for_one_world[] = {FLAG_LOAD,    FLAG_PICTURE, FLAG_SAVE,
                                           FLAG_TIMINGS, FLAG_TRACE,   FLAG_WATCH};
    for (size_t i = 0; seed_count(session) > 1 && i < COUNT_OF(for_one_world); i++) {
        if (!session_flag(session, for_one_world[i])->is_given) continue;
        deem_complain(session, "--%s is for one world, so it does not go with --seeds",
                      deem_flags[for_one_world[i]].name);
        return false;
    }
    return true;
}

static bool begin_trace(Run *run) {
    Session *session = run->session;
    Inspector *inspector = &session->inspector;
    Texts followed = session_flag(session, FLAG_FOLLOW)->texts;
    deem_recorder_desc desc = {.size = sizeof desc,
                               .flags = DEEM_RECORD_ALL_DECISIONS |
                                        (followed.count ? 0 : DEEM_RECORD_ALL_AGENTS),
                               .map_every = SECONDS_BETWEEN_MAPS,
                               .path = session_flag(session, FLAG_TRACE)->text};
    if (!desc.path) return true;
    deem_status status = deem_recorder_create(inspector->world, &desc, &run->recorder);
    EACH (const char *, text, followed) {
        if (!status) status = deem_recorder_choose_name(run->recorder, deem_name_of(*text), 1);
    }
    if (deem_inspector_check(inspector, status)) return true;
    deem_complain(session, "--trace: %s", inspector->error);
    return false;
}

static ExitCode end_trace(Run *run, ExitCode code) {
    deem_status status = deem_recorder_destroy(run->recorder);
    if (status == DEEM_OK) return code;
    const deem_world *world = run->session->inspector.world;
    deem_complain(run->session, "--trace: `%s` is not complete: %s",
                  session_flag(run->session, FLAG_TRACE)->text,
                  world && status == DEEM_ERROR_FILE ? deem_world_error(world)
                                                     : deem_status_text(status));
    return code ? code : EXIT_USAGE;
}

static bool check_picture(Session *session) {
    return deem_spares_inputs(session, FLAG_PICTURE) &&
           deem_spares_flag(session, FLAG_PICTURE, FLAG_LOAD) &&
           deem_spares_flag(session, FLAG_PICTURE, FLAG_SAVE) &&
           deem_spares_flag(session, FLAG_PICTURE, FLAG_TRACE) &&
           deem_may_write(session, FLAG_PICTURE);
}

/* A save may replace the one that was loaded, as that is how a game goes on. */
static bool check_outputs(Session *session) {
    return deem_spares_inputs(session, FLAG_SAVE) && deem_spares_inputs(session, FLAG_TRACE) &&
           deem_spares_flag(session, FLAG_TRACE, FLAG_LOAD) &&
           deem_spares_flag(session, FLAG_TRACE, FLAG_SAVE) && deem_may_write(session, FLAG_SAVE);
}

static bool check_plots(const Run *run) {
    Session *session = run->session;
    const Format format = session->arguments.format;
    if (!run->plotting && (format == FORMAT_CSV || format == FORMAT_SVG)) {
        deem_complain(session, "--format %s needs a --plot", deem_format_names[format]);
        return false;
    }
    if (!run->plotting || (!run->report && !session_flag(session, FLAG_WATCH)->is_given &&
                           !session_flag(session, FLAG_PICTURE)->is_given))
        return true;
    deem_complain(session, "--plot does not go with --report, --seeds, --watch or --picture");
    return false;
}

static ExitCode plot(Run *run) {
    Session *session = run->session;
    const FlagValue *seed = session_flag(session, FLAG_SEED);
    ExitCode code = deem_session_open(session, session->arguments.operands.items[0]);
    if (!code && !deem_plotting_compile(session, run->plotting)) code = EXIT_USAGE;
    if (!code) code = deem_setup_world(session, seed->is_given ? &seed->whole : NULL);
    if (code) return code;
    if (!check_followed(session) || !deem_plotting_sample(session, run->plotting) ||
        !begin_trace(run))
        return EXIT_USAGE;
    advise_on_empty_world(session);
    deem_catch_interrupt();
    if (!simulate(run)) return deem_setup_failure(session, EXIT_FINDINGS);
    deem_plotting_print(session, run->plotting);
    return save_world(session);
}

static ExitCode carry_out(Run *run) {
    Session *session = run->session;
    if (!check_plots(run) || !check_seeds(session) || !check_outputs(session) ||
        !check_picture(session))
        return EXIT_USAGE;
    if (run->plotting) return plot(run);
    if (session_flag(session, FLAG_WATCH)->is_given && !deem_watch_open(session, &run->watch)) {
        return EXIT_USAGE;
    }
    ExitCode code = set_up(run);
    if (code) return code;
    if (!check_followed(session) || !begin_trace(run)) return EXIT_USAGE;
    advise_on_empty_world(session);
    deem_catch_interrupt();
    if (run->report) return survey_seeds(run);
    if (!simulate(run)) return deem_setup_failure(session, EXIT_FINDINGS);
    code = save_results(run);
    run->narrator->end(&run->telling);
    advise_on_missing_plan(run);
    return code;
}

ExitCode deem_command_run(Session *session) {
    const FlagValue *seconds = session_flag(session, FLAG_SECONDS);
    const FlagValue *speed = session_flag(session, FLAG_SPEED);
    bool is_paced = session_flag(session, FLAG_REALTIME)->is_given || speed->is_given ||
                    (session_flag(session, FLAG_WATCH)->is_given && !seconds->is_given);
    Run run = {
        .session = session,
        .narrator =
            session->arguments.format == FORMAT_JSON ? &deem_json_narrator : &deem_text_narrator,
        .telling = {.session = session,
                    .tells_all = session_flag(session, FLAG_ALL)->is_given,
                    .memory = {.escape = session->arena.escape},
                    .dead_ends = {.arena = {.escape = session->arena.escape}}},
        .ticker = {number_or(seconds, is_paced ? INFINITY : DEFAULT_SECONDS),
                   number_or(session_flag(session, FLAG_DT), DEFAULT_TICK_SECONDS)},
        .speed = number_or(speed, is_paced ? 1 : INFINITY),
    };
    run.picture.arena = &run.telling.memory;
    Report report = {.time_report = {.arena = &run.telling.memory}};
    if (session_flag(session, FLAG_REPORT)->is_given ||
        session_flag(session, FLAG_SEEDS)->is_given) {
        run.report = &report;
    }
    Plotting plotting = {&run.telling.memory};
    if (session_flag(session, FLAG_PLOT)->is_given) run.plotting = &plotting;
    ExitCode code = end_trace(&run, carry_out(&run));
    deem_watch_close(&run.watch);
    deem_arena_free(&run.telling.memory);
    deem_arena_free(&run.telling.dead_ends.arena);
    return code;
}
