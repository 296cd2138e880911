/* An agent's mind. A live one is read in the form of a recorded one, so both take one path. */
#include "studio/plans.h"
#include "studio/wire.h"

enum { OPTIONS_SHOWN = 200 };

#define COPIED(arena, value, key) \
    { key, deem_wire_member(arena, value, key) }

static const char *wire_span(Arena *arena, const TraceValue *reading) {
    const TraceValue *bookends = deem_trace_member(reading, "bookends");
    return bookends->kind == TRACE_LIST ? deem_wire_trace_value(arena, bookends) : "[0,1]";
}

/* A past decision brings its curves along, as they may have been edited since. */
static const char *wire_readings(Arena *arena, const TraceValue *option, bool is_past) {
    Texts readings = {0};
    EACH (const TraceValue, reading, deem_trace_member(option, "considerations")->parts) {
        const TraceValue *curve = deem_trace_member(reading, "curve");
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

static const char *wire_value(Arena *arena, const TraceValue *value) {
    Writer spelled = deem_growing_writer(arena);
    deem_json_trace_value(&spelled, value);
    const char *text = value->kind == TRACE_TEXT ? value->text : spelled.buffer;
    return deem_quoted(arena, value->kind == TRACE_NULL ? "none" : text);
}

static const char *wire_readouts(Arena *arena, const TraceValue *option) {
    Texts readouts = {0};
    EACH (const TraceValue, readout, deem_trace_member(option, "readings")->parts) {
        ARENA_PUSH(arena, readouts,
                   OBJECT(arena, COPIED(arena, readout, "name"),
                          {"value", wire_value(arena, deem_trace_member(readout, "value"))}));
    }
    return deem_array(arena, readouts);
}

/* Traces whose decisions have no `waits` hold 0 for every option that was dropped unweighed. */
static const char *wire_priority(Arena *arena, const TraceValue *decision,
                                 const TraceValue *option) {
    bool is_weighed = member_is(option, "dropped", "") || member_is(option, "dropped", "zero");
    bool is_known = is_weighed || (*deem_trace_member(decision, "waits")->key &&
                                   !deem_trace_member(option, "unweighed")->number);
    return is_known ? deem_wire_member(arena, option, "priority") : "null";
}

/* Older traces have no `picked`. */
static bool is_picked(const TraceValue *decision, const TraceValue *option) {
    return option == picked_option(decision) || deem_trace_member(option, "picked")->number != 0;
}

static const char *wire_option(Arena *arena, const TraceValue *decision, const TraceValue *option,
                               bool is_past) {
    return OBJECT(
        arena, COPIED(arena, option, "kind"), COPIED(arena, option, "name"),
        COPIED(arena, option, "args"), COPIED(arena, option, "tier"),
        COPIED(arena, option, "score"), {"priority", wire_priority(arena, decision, option)},
        COPIED(arena, option, "profile"), {"picked", wire_bool(is_picked(decision, option))},
        {"depth", deem_numeral(arena, depth_of(option, MAX_GROUP_DEPTH))},
        COPIED(arena, option, "channels"), COPIED(arena, option, "running"),
        COPIED(arena, option, "dropped"), COPIED(arena, option, "why"),
        {"considerations", wire_readings(arena, option, is_past)},
        {"readings", wire_readouts(arena, option)});
}

static const char *wire_memory(Arena *arena, const TraceValue *decision, bool is_z_up) {
    Texts percepts = {0};
    EACH (const TraceValue, sense, deem_trace_member(decision, "senses")->parts) {
        EACH (const TraceValue, held, deem_trace_member(sense, "held")->parts) {
            if (percepts.count == OPTIONS_SHOWN) break;
            Vec3 at = deem_trace_vec3(deem_trace_member(held, "position"));
            ARENA_PUSH(arena, percepts,
                       OBJECT(arena, {"sensor", deem_wire_member(arena, sense, "name")},
                              {"id", deem_wire_id(arena, deem_trace_member(held, "id")->handle)},
                              {"label", deem_wire_member(arena, held, "entity")},
                              {"position", deem_wire_pair(arena, at.x, ground_depth(at, is_z_up))},
                              COPIED(arena, held, "age")));
        }
    }
    return deem_array(arena, percepts);
}

static const char *wire_reaches(Arena *arena, const TraceValue *decision) {
    Texts reaches = {0};
    EACH (const TraceValue, sense, deem_trace_member(decision, "senses")->parts) {
        ARENA_PUSH(arena, reaches,
                   OBJECT(arena, COPIED(arena, sense, "name"), COPIED(arena, sense, "radius"),
                          COPIED(arena, sense, "fov")));
    }
    return deem_array(arena, reaches);
}

/* Null unless it has keys. */
static const char *wire_keys(Arena *arena, const TraceValue *variable) {
    if (variable->kind != TRACE_OBJECT) return NULL;
    Texts set = {0};
    for (uint32_t i = 0; i < MIN(variable->parts.count, OPTIONS_SHOWN); i++) {
        const TraceValue *held = &variable->parts.items[i];
        ARENA_PUSH(arena, set,
                   OBJECT(arena, {"key", deem_quoted(arena, held->key)},
                          {"value", wire_value(arena, held)}));
    }
    return OBJECT(arena, {"set", deem_array(arena, set)},
                  {"omitted", deem_numeral(arena, variable->parts.count - set.count)});
}

static void add_variables(Arena *arena, const TraceValue *object, Texts *variables) {
    EACH (const TraceValue, held, object->parts) {
        const char *keys = wire_keys(arena, held);
        ARENA_PUSH(arena, *variables,
                   OBJECT(arena, {"name", deem_quoted(arena, held->key)},
                          {"value", keys ? "\"\"" : wire_value(arena, held)}, {"keys", keys}));
    }
}

static const char *wire_variables(Arena *arena, const TraceValue *decision) {
    Texts variables = {0};
    add_variables(arena, deem_trace_member(decision, "variables"), &variables);
    add_variables(arena, deem_trace_member(decision, "shared"), &variables);
    return deem_array(arena, variables);
}

static const char *wire_unless_empty(Arena *arena, const char *text) {
    return deem_wire_text(arena, *text ? text : NULL);
}

static const char *wire_call_if_any(Arena *arena, CallText call) {
    return *call.name ? deem_wire_call(arena, call) : "null";
}

/* The first order that the agent is under, or null. */
static const RequestRow *order_in(const Activity *activity) {
    EACH (const RequestRow, dealing, activity->dealings) {
        if (*dealing->role && is_open_dealing(dealing) &&
            member_is(&activity->decision, "agent", dealing->to))
            return dealing;
    }
    return NULL;
}

static const char *wire_order(Arena *arena, const RequestRow *order) {
    if (!order) return "null";
    return OBJECT(arena, {"squad", deem_quoted(arena, order->from)},
                  {"role", deem_quoted(arena, order->role)},
                  {"goal", deem_wire_call(arena, order->asked)});
}

static const char *wire_requests(Arena *arena, const Activity *activity, const RequestRow *order) {
    Texts requests = {0};
    EACH (const RequestRow, dealing, activity->dealings) {
        if (dealing == order) continue;
        ARENA_PUSH(arena, requests,
                   OBJECT(arena, {"from", deem_quoted(arena, dealing->from)},
                          {"to", wire_unless_empty(arena, dealing->to)},
                          {"action", deem_wire_call(arena, dealing->asked)},
                          {"role", wire_unless_empty(arena, dealing->role)},
                          {"status", deem_quoted(arena, dealing->status)}));
    }
    return deem_array(arena, requests);
}

static const char *wire_lessons(Arena *arena, const Activity *activity) {
    Texts lessons = {0};
    EACH (const CostFactor, learned, activity->factors) {
        ARENA_PUSH(arena, lessons,
                   OBJECT(arena, {"action", deem_quoted(arena, learned->action)},
                          {"target", wire_unless_empty(arena, learned->target)},
                          {"factor", deem_wire_float(arena, (float)learned->factor)}));
    }
    return deem_array(arena, lessons);
}

static const char *wire_mind(Studio *studio, const Activity *activity, bool is_past) {
    Arena *arena = &studio->scratch;
    const TraceValue *decision = &activity->decision;
    TraceValues ranked = deem_rank_options(arena, decision);
    Texts options = {0};
    uint32_t deepest = 0; /* that has its group listed */
    EACH (const TraceValue *, option, ranked) {
        uint32_t depth = depth_of(*option, MAX_GROUP_DEPTH);
        if (depth > deepest) continue;
        deepest = depth;
        bool matters =
            is_picked(decision, *option) || deem_trace_member(*option, "running")->number != 0;
        if (options.count >= OPTIONS_SHOWN && !matters) continue;
        deepest++;
        ARENA_PUSH(arena, options, wire_option(arena, decision, *option, is_past));
    }
    double omitted = deem_trace_member(decision, "omitted")->number + ranked.count - options.count;
    const RequestRow *order = order_in(activity);
    return OBJECT(
        arena, {"id", deem_wire_id(arena, deem_trace_member(decision, "id")->handle)},
        {"label", deem_wire_member(arena, decision, "agent")}, COPIED(arena, decision, "type"),
        COPIED(arena, decision, "time"), {"action", wire_call_if_any(arena, activity->action)},
        {"goal", wire_call_if_any(arena, activity->goal)}, {"options", deem_array(arena, options)},
        {"omitted", deem_wire_double(arena, omitted)},
        {"stack", deem_wire_stack(arena, &activity->stack)},
        {"hindrance", wire_unless_empty(arena, activity->hindrance)},
        {"plan", is_past ? deem_wire_past_plan(studio, activity)
                         : deem_wire_live_plan(studio, activity, ranked)},
        {"memory", wire_memory(arena, decision, studio_is_z_up(studio))},
        {"reaches", wire_reaches(arena, decision)}, {"variables", wire_variables(arena, decision)},
        {"order", wire_order(arena, order)}, {"requests", wire_requests(arena, activity, order)},
        {"lessons", wire_lessons(arena, activity)});
}

/* The last record up to a time. */
static uint64_t entry_at(const Trace *trace, double time) {
    uint64_t entry = 0;
    TraceRecord record;
    for (TraceCursor cursor = deem_trace_seek(trace, 0); deem_trace_next(&cursor, &record);) {
        if (record.time <= time) entry = record.serial + 1;
    }
    return entry;
}

static bool serve_past_mind(Studio *studio, Request *request, uint64_t entry, double time) {
    const Trace *trace = deem_studio_trace(studio);
    TraceRecord record;
    if (entry > trace->end_serial) {
        entry = entry_at(trace, time);
    } else if (entry) {
        TraceCursor cursor = deem_trace_seek(trace, entry - 1);
        if (deem_trace_next(&cursor, &record)) time = record.time;
    }
    Activity activity;
    if (!entry || !deem_doings_recall(studio, studio->inspector.agent, entry - 1, time, &activity))
        return deem_reject(request, HTTP_NOT_FOUND, "the timeline holds no such decision");
    return deem_reply_json(request, wire_mind(studio, &activity, true));
}

bool deem_serve_mind(Studio *studio, Request *request) {
    Inspector *inspector = &studio->inspector;
    uint64_t entry = UINT64_MAX;
    double time = INFINITY;
    if (!deem_request_has(request, "id") || !deem_request_entity(request, &inspector->agent) ||
        !deem_request_whole(request, "entry", &entry) ||
        !deem_request_numbers(request, "time", &time, 1)) {
        return false;
    }
    if (!inspector->agent) return deem_reject(request, HTTP_NOT_FOUND, "no entity has the id 0");
    if (entry != UINT64_MAX || isfinite(time) || studio->mode == MODE_TRACE) {
        return serve_past_mind(studio, request, entry, time);
    }
    if (!deem_require_entity(studio, request, inspector->agent)) return false;
    if (!deem_inspector_agent_type(inspector)) {
        return deem_reject(request, HTTP_NOT_FOUND, "%s", inspector->error);
    }
    deem_recording_follow(studio, inspector->agent);
    TraceValue decision = deem_trace_read_now(request->arena, inspector->world, inspector->agent);
    Activity activity = deem_doings_at_decision(request->arena, decision);
    return deem_reply_json(request, wire_mind(studio, &activity, false));
}
