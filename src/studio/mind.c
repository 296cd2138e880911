/* An agent's mind. A live one is read in the form of a recorded one, so both take one path. */
#include "studio/plans.h"
#include "studio/wire.h"

enum { OPTIONS_SHOWN = 200 };

#define COPIED(arena, datum, key) \
    { key, deem_wire_member(arena, datum, key) }

static const char *wire_span(Arena *arena, const Datum *reading) {
    const Datum *bookends = deem_datum_get(reading, "bookends");
    return bookends->kind == DATUM_LIST ? deem_wire_datum(arena, bookends) : "[0,1]";
}

/* A past decision brings its curves along, as they may have been edited since. */
static const char *wire_readings(Arena *arena, const Datum *option, bool is_past) {
    Texts readings = {0};
    EACH (const Datum, reading, deem_datum_get(option, "considerations")->parts) {
        const Datum *curve = deem_datum_get(reading, "curve");
        const char *expression = is_past ? deem_wire_member(arena, reading, "expression") : NULL;
        const char *samples = is_past ? deem_wire_member(arena, curve, "samples") : NULL;
        ARENA_PUSH(arena, readings,
                   OBJECT(arena, COPIED(arena, reading, "name"), COPIED(arena, reading, "input"),
                          COPIED(arena, reading, "normalized"), COPIED(arena, reading, "score"),
                          {"expression", expression}, {"span", wire_span(arena, reading)},
                          {"samples", samples}));
    }
    return deem_array(arena, readings);
}

static const char *wire_option(Arena *arena, const Datum *option, bool is_picked, bool is_past) {
    return OBJECT(arena, COPIED(arena, option, "kind"), COPIED(arena, option, "name"),
                  COPIED(arena, option, "args"), COPIED(arena, option, "tier"),
                  COPIED(arena, option, "score"), COPIED(arena, option, "priority"),
                  {"picked", wire_bool(is_picked)}, COPIED(arena, option, "running"),
                  COPIED(arena, option, "dropped"), COPIED(arena, option, "why"),
                  {"considerations", wire_readings(arena, option, is_past)});
}

static const char *wire_memory(Arena *arena, const Datum *decision) {
    Texts percepts = {0};
    EACH (const Datum, sense, deem_datum_get(decision, "senses")->parts) {
        EACH (const Datum, held, deem_datum_get(sense, "held")->parts) {
            if (percepts.count == OPTIONS_SHOWN) break;
            Vec3 at = deem_datum_vec3(deem_datum_get(held, "position"));
            ARENA_PUSH(arena, percepts,
                       OBJECT(arena, {"sensor", deem_wire_member(arena, sense, "name")},
                              {"id", deem_wire_id(arena, deem_datum_get(held, "id")->handle)},
                              {"label", deem_wire_member(arena, held, "entity")},
                              {"position", deem_wire_pair(arena, at.x, at.z)},
                              COPIED(arena, held, "age")));
        }
    }
    return deem_array(arena, percepts);
}

static void add_variables(Arena *arena, const Datum *object, Texts *variables) {
    EACH (const Datum, held, object->parts) {
        Writer spelled = deem_growing_writer(arena);
        deem_datum_write_json(&spelled, held);
        const char *value = held->kind == DATUM_TEXT ? held->text : spelled.buffer;
        if (held->kind == DATUM_NULL) value = "none";
        ARENA_PUSH(arena, *variables,
                   OBJECT(arena, {"name", deem_quoted(arena, held->key)},
                          {"value", deem_quoted(arena, value)}));
    }
}

static const char *wire_variables(Arena *arena, const Datum *decision) {
    Texts variables = {0};
    add_variables(arena, deem_datum_get(decision, "variables"), &variables);
    add_variables(arena, deem_datum_get(decision, "shared"), &variables);
    return deem_array(arena, variables);
}

/* The first request that a squad has made of the agent, or null. */
static const Datum *order_in(const Datum *decision) {
    const char *agent = deem_datum_get(decision, "agent")->text;
    EACH (const Datum, request, deem_datum_get(decision, "requests")->parts) {
        if (deem_datum_get(request, "role")->kind == DATUM_TEXT &&
            !strcmp(deem_datum_get(request, "to")->text, agent)) {
            return request;
        }
    }
    return NULL;
}

static const char *wire_order(Arena *arena, const Datum *order) {
    if (!order) return "null";
    return OBJECT(arena, {"squad", deem_wire_member(arena, order, "from")},
                  COPIED(arena, order, "role"),
                  {"goal", deem_wire_phrase(arena, deem_datum_phrase(arena, order))});
}

static const char *wire_requests(Arena *arena, const Datum *decision, const Datum *order) {
    Texts requests = {0};
    EACH (const Datum, request, deem_datum_get(decision, "requests")->parts) {
        if (request == order) continue;
        ARENA_PUSH(arena, requests,
                   OBJECT(arena, COPIED(arena, request, "from"), COPIED(arena, request, "to"),
                          {"action", deem_wire_phrase(arena, deem_datum_phrase(arena, request))},
                          COPIED(arena, request, "role"), COPIED(arena, request, "status")));
    }
    return deem_array(arena, requests);
}

static const char *wire_lessons(Arena *arena, const Datum *decision) {
    Texts lessons = {0};
    EACH (const Datum, lesson, deem_datum_get(decision, "lessons")->parts) {
        ARENA_PUSH(arena, lessons,
                   OBJECT(arena, COPIED(arena, lesson, "action"), COPIED(arena, lesson, "target"),
                          COPIED(arena, lesson, "factor")));
    }
    return deem_array(arena, lessons);
}

/* `event` is null for the present. */
static const char *wire_mind(Studio *studio, const Datum *decision, const Datum *event) {
    Arena *arena = &studio->scratch;
    const Datum *pick =
        deem_datum_at(deem_datum_get(decision, "options"), deem_datum_get(decision, "pick"));
    Datums ranked = deem_rank_options(arena, decision);
    Texts options = {0};
    EACH (const Datum *, option, ranked) {
        bool matters = *option == pick || deem_datum_get(*option, "running")->number != 0;
        if (options.count >= OPTIONS_SHOWN && !matters) continue;
        ARENA_PUSH(arena, options, wire_option(arena, *option, *option == pick, event));
    }
    double omitted = deem_datum_get(decision, "omitted")->number + ranked.count - options.count;
    const Datum *order = order_in(decision);
    const Datum *goal = deem_datum_get(deem_datum_get(decision, "plan"), "goal");
    return OBJECT(
        arena, {"id", deem_wire_id(arena, deem_datum_get(decision, "id")->handle)},
        {"label", deem_wire_member(arena, decision, "agent")}, COPIED(arena, decision, "type"),
        COPIED(arena, decision, "time"), COPIED(arena, decision, "action"),
        {"goal", deem_wire_datum(arena, goal)}, {"options", deem_array(arena, options)},
        {"omitted", deem_wire_double(arena, omitted)},
        {"plan", event ? deem_wire_past_plan(studio, decision, event)
                       : deem_wire_live_plan(studio, decision, ranked, pick)},
        {"memory", wire_memory(arena, decision)}, {"variables", wire_variables(arena, decision)},
        {"order", wire_order(arena, order)}, {"requests", wire_requests(arena, decision, order)},
        {"lessons", wire_lessons(arena, decision)});
}

static bool serve_past_mind(Studio *studio, Request *request, deem_entity agent, uint64_t entry) {
    const Trace *trace = deem_studio_trace(studio);
    TraceRecord record;
    uint64_t serial = MIN(entry, trace->end_serial) - 1;
    if (!entry || !trace->end_serial ||
        !deem_trace_latest(trace, RECORD_DECISION, agent, serial, &record)) {
        return deem_reject(request, HTTP_NOT_FOUND, "the timeline holds no such decision");
    }
    Datum decision = deem_trace_read(request->arena, &record);
    Datum event = deem_plan_event_after(request->arena, &record, serial);
    return deem_reply_json(request, wire_mind(studio, &decision, &event));
}

bool deem_serve_mind(Studio *studio, Request *request) {
    Stage *stage = &studio->stage;
    uint64_t entry = UINT64_MAX;
    if (!deem_request_has(request, "id") || !deem_request_entity(request, &stage->agent) ||
        !deem_request_whole(request, "entry", &entry)) {
        return false;
    }
    if (!stage->agent) return deem_reject(request, HTTP_NOT_FOUND, "no entity has the id 0");
    if (entry != UINT64_MAX || studio->mode == MODE_TRACE) {
        return serve_past_mind(studio, request, stage->agent, entry);
    }
    if (!deem_require_entity(studio, request, stage->agent)) return false;
    if (!deem_stage_agent_type(stage)) {
        return deem_reject(request, HTTP_NOT_FOUND, "%s", stage->error);
    }
    deem_recording_follow(studio, stage->agent);
    Datum decision = deem_trace_read_now(request->arena, stage->world, stage->agent);
    return deem_reply_json(request, wire_mind(studio, &decision, NULL));
}
