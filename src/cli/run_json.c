/* A run for scripts: one object a line. */
#include "cli/json.h"
#include "cli/lint_formats.h"
#include "cli/run.h"
#include "cli/timings.h"
#include "host/text/variable_text.h"
#include "world/core/world.h"

typedef struct EventShape {
    const char *entity_key, *name_key;
    bool has_args, has_reason;
    bool needs_all; /* it is told only under --all */
    const char *target_key;
} EventShape;

static const EventShape shapes[] = {
    [DEEM_EVENT_START] = {"agent", "action", .has_args = true},
    [DEEM_EVENT_STOP] = {"agent", "action", .has_args = true, .has_reason = true},
    [DEEM_EVENT_PLAN] = {"agent", "goal", .has_args = true},
    [DEEM_EVENT_EMIT] = {"agent", "name", .has_args = true},
    [DEEM_EVENT_NO_PLAN] = {"agent", "goal", .has_args = true, .needs_all = true},
    [DEEM_EVENT_GOAL_END] = {"agent", "goal", .has_args = true, .has_reason = true,
                             .needs_all = true},
    [DEEM_EVENT_SPAWN] = {"entity", .needs_all = true},
    [DEEM_EVENT_DESPAWN] = {"entity", .needs_all = true},
    [DEEM_EVENT_ASK] = {"agent", "name", .has_args = true, .target_key = "helper"},
    [DEEM_EVENT_ACCEPT] = {"agent", "name", .has_args = true, .target_key = "asker"},
    [DEEM_EVENT_ASK_END] = {"agent", "name", .has_args = true, .has_reason = true,
                            .target_key = "helper"},
    [DEEM_EVENT_LEARN] = {"agent", "action", .has_reason = true, .target_key = "target"},
    [DEEM_EVENT_PROFILE] = {"entity", "profile"},
    [DEEM_EVENT_BECOME] = {"agent", "type"},
};

static Json begin_line(Session *session, const char *event, double time) {
    Json json = deem_json_line(&session->out);
    deem_json_object(&json, NULL);
    deem_json_text(&json, "event", event);
    deem_json_rounded(&json, "time", time);
    return json;
}

static const char *text_or_null(const Inspector *inspector, deem_entity entity) {
    return entity ? deem_entity_text(inspector, entity) : NULL;
}

static void write_dead_end(Json *json, WhyLines why) {
    if (!why.count) return;
    deem_json_array(json, "why");
    EACH (const WhyLine, line, why) {
        deem_json_object(json, NULL);
        deem_json_int(json, "depth", line->depth);
        deem_json_text(json, "text", line->text);
        deem_json_end(json);
    }
    deem_json_end(json);
}

static void tell_event(Telling *telling, uint32_t index, const deem_event *event) {
    const Inspector *inspector = &telling->session->inspector;
    if (event->kind >= COUNT_OF(shapes)) return;
    const EventShape *shape = &shapes[event->kind];
    if (!shape->entity_key || (shape->needs_all && !telling->tells_all)) return;

    Json json = begin_line(telling->session, deem_event_word(event->kind), event->time);
    deem_json_text(&json, shape->entity_key, text_or_null(inspector, event->entity));
    if (shape->target_key)
        deem_json_text(&json, shape->target_key, text_or_null(inspector, event->target));
    if (shape->name_key) deem_json_text(&json, shape->name_key, event->text);
    if (shape->has_args) {
        deem_json_texts(&json, "args",
                        deem_call_text(inspector, event->text, event->args, event->arg_count).args);
    }
    const char *emitter = deem_inspector_event(inspector, index)->action;
    if (emitter) deem_json_text(&json, "action", emitter);
    if (event->parent) deem_json_text(&json, "parent", event->parent_text);
    if (shape->has_reason) deem_json_text(&json, "reason", deem_reason_text(event->reason));
    if (*event->detail) deem_json_text(&json, "detail", event->detail);
    if (event->kind == DEEM_EVENT_LEARN) deem_json_float(&json, "factor", event->cost);
    if (event->kind == DEEM_EVENT_PLAN) {
        deem_json_float(&json, "cost", event->cost);
        deem_json_steps(&json, "steps", deem_plan_text_of_event(inspector, index, event));
    }
    write_dead_end(&json, deem_dead_end_of(&telling->dead_ends, index));
    deem_json_end(&json);
}

static void tell_reload(Telling *telling, bool is_loaded) {
    Session *session = telling->session;
    Json json = begin_line(session, "reload", session_time(session));
    deem_json_bool(&json, "ok", is_loaded);
    deem_write_findings(&json, session->diagnostics);
    deem_json_array(&json, "changes");
    Changes changes = is_loaded ? reload_changes(session) : (Changes){0};
    EACH (const deem_change, change, changes) deem_json_text(&json, NULL, change->message);
    deem_json_end(&json);
    deem_json_end(&json);
}

static void write_variable(Json *json, const Inspector *inspector, Slot owner,
                           const Variable *variable) {
    if (!variable->key_type) {
        deem_json_typed(json, variable->label.text, inspector,
                        deem_key_value(inspector, variable, owner, 0).value);
        return;
    }
    deem_json_object(json, variable->label.text);
    KeyValues values = deem_key_values(inspector, variable, owner);
    EACH (const KeyValue, held, values)
        deem_json_typed(json, deem_value_text(inspector, &held->key), inspector, held->value);
    deem_json_end(json);
}

/* With no owner, the shared variables alone. */
static void write_variables(Json *json, const char *key, const Inspector *inspector, Slot owner) {
    deem_json_object(json, key);
    EACH (const Variable, variable, inspector_view(inspector)->model->variables) {
        if (owner || variable->is_shared) write_variable(json, inspector, owner, variable);
    }
    deem_json_end(json);
}

static void tell_end(Telling *telling) {
    Session *session = telling->session;
    const Inspector *inspector = &session->inspector;
    const View *view = inspector_view(inspector);
    Json json = begin_line(session, "end", deem_world_time(inspector->world));
    deem_json_text(&json, "hash", hash_text(session));
    deem_json_int(&json, "decisions", (int64_t)counters_of(inspector).decisions);
    deem_json_int(&json, "deferred", (int64_t)counters_of(inspector).deferred);
    deem_timings_write(&json, inspector->world);
    write_variables(&json, "shared", inspector, 0);
    deem_json_object(&json, "entities");
    EACH (const Slot, slot, view->entities) {
        if (!is_named(view, *slot)) continue;
        write_variables(&json, deem_entity_text(inspector, handle_of(view, *slot)), inspector,
                        *slot);
    }
    deem_json_end(&json);
    deem_json_end(&json);
}

static void tell_report(Telling *telling, const Report *report) {
    Session *session = telling->session;
    Json json = begin_line(session, "report", session_time(session));
    deem_report_write(&json, report);
    deem_timings_write(&json, session->inspector.world);
    deem_json_end(&json);
}

const Narrator deem_json_narrator = {tell_event, tell_reload, tell_end, tell_report};
