#include "cli/run.h"

#include "base/number.h"
#include "cli/interrupt.h"
#include "cli/setup.h"
#include "cli/system.h"

#define DEFAULT_SECONDS 60
#define LONGEST_SLEEP 0.05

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

static bool is_followed(const Session *session, deem_entity entity) {
    Texts followed = session_flag(session, FLAG_FOLLOW)->texts;
    if (!followed.count) return true;
    const View *view = stage_view(&session->stage);
    const char *name = deem_entity_text(&session->stage, entity);
    const char *type = string_text(view->strings, view->type_names[(Slot)entity]);
    EACH (const char *, text, followed) {
        if (!strcmp(*text, name) || !strcmp(*text, type)) return true;
    }
    return false;
}

static void advise_on_empty_world(Session *session) {
    const Model *model = session->model;
    if (session_flag(session, FLAG_SCENARIO)->is_given || !model->scenarios.count) return;
    EACH (const Spawn, entity, model->entities) {
        if (entity->agent != NO_INDEX) return;
    }
    deem_advise(session, "this world has no agents; choose a --scenario from: %s",
                deem_join(&session->arena, NAMES_IN(&session->arena, model->scenarios), ", "));
}

static void tell_tick(Telling *telling, const Narrator *narrator) {
    Session *session = telling->session;
    uint32_t count = deem_world_event_count(session->stage.world);
    for (uint32_t i = 0; i < count; i++) {
        ArenaMark mark = arena_mark(&session->arena);
        deem_event event = {.size = sizeof event};
        deem_world_get_event(session->stage.world, i, &event);
        if (is_followed(session, event.entity)) narrator->event(telling, i, &event);
        arena_rewind(&session->arena, mark);
    }
}

static void sleep_until(double moment) {
    for (double left; !deem_is_interrupted() && (left = moment - deem_system_seconds()) > 0;) {
        deem_system_sleep(MIN(left, LONGEST_SLEEP));
    }
}

static bool simulate(Telling *telling, const Narrator *narrator) {
    Session *session = telling->session;
    Stage *stage = &session->stage;
    const FlagValue *speed = session_flag(session, FLAG_SPEED);
    bool is_paced = session_flag(session, FLAG_REALTIME)->is_given || speed->is_given;
    Ticker ticker = {
        number_or(session_flag(session, FLAG_SECONDS), is_paced ? INFINITY : DEFAULT_SECONDS),
        number_or(session_flag(session, FLAG_DT), DEFAULT_TICK_SECONDS)};
    double began = deem_system_seconds();
    double simulated = 0;
    for (double dt;
         !deem_is_interrupted() && !ferror(stdout) && (dt = deem_ticker_next(&ticker)) > 0;) {
        if (!deem_stage_check(stage, deem_world_tick(stage->world, dt))) return false;
        if (!session_flag(session, FLAG_QUIET)->is_given) tell_tick(telling, narrator);
        simulated += dt;
        if (is_paced) {
            (void)fflush(session->out.file);
            sleep_until(began + simulated / number_or(speed, 1));
        } else if (deem_progress_is_due(&session->progress)) {
            deem_progress_show(&session->progress, "simulated %s of %s s",
                               deem_fixed_text(simulated, 0).text,
                               deem_double_text(ticker.seconds).text);
        }
    }
    return true;
}

ExitCode deem_command_run(Session *session) {
    ExitCode code = deem_setup(session);
    if (code) return code;
    if (!check_followed(session)) return EXIT_USAGE;
    advise_on_empty_world(session);

    const Narrator *narrator =
        session->arguments.format == FORMAT_JSON ? &deem_json_narrator : &deem_text_narrator;
    Telling telling = {.session = session,
                       .tells_all = session_flag(session, FLAG_ALL)->is_given,
                       .memory = {.escape = session->arena.escape}};
    deem_catch_interrupt();
    deem_status status =
        deem_world_set_timing(session->stage.world, session_flag(session, FLAG_TIMINGS)->is_given);
    bool has_ended = deem_stage_check(&session->stage, status) && simulate(&telling, narrator);
    if (has_ended) narrator->end(&telling);
    deem_arena_free(&telling.memory);
    return has_ended ? EXIT_OK : deem_setup_failure(session, EXIT_FINDINGS);
}
