#include "studio/activity.h"

static const CallText no_call = {.name = "", .text = ""};
static const TraceValue no_value = {.key = "", .text = ""};

static bool is_same(const char *a, const char *b) {
    return !strcmp(a, b);
}

Activity deem_doings_at_decision(Arena *arena, TraceValue decision) {
    const TraceValue *plan = deem_trace_member(&decision, "plan");
    const TraceValue *pick = picked_option(&decision);
    bool is_new = pick->kind && !deem_trace_member(pick, "running")->number;
    Activity activity = {
        decision,
        deem_trace_call_text(arena, deem_trace_member(&decision, "action")),
        deem_trace_call_text(arena, deem_trace_member(plan, "goal")),
        *plan,
        (uint32_t)fmin(fmax(deem_trace_member(plan, "step")->number, 0), INT32_MAX),
        no_value,
        is_new ? deem_trace_call_text(arena, pick) : no_call,
        member_is(pick, "kind", "goal"),
        member_text(&decision, "waits")};
    EACH (const TraceValue, request, deem_trace_member(&decision, "requests")->parts) {
        RequestRow dealing = {member_text(request, "from"), member_text(request, "to"),
                              member_text(request, "role"), member_text(request, "status"),
                              deem_trace_call_text(arena, request)};
        ARENA_PUSH(arena, activity.dealings, dealing);
    }
    EACH (const TraceValue, lesson, deem_trace_member(&decision, "lessons")->parts) {
        CostFactor factor = {member_text(lesson, "action"), member_text(lesson, "target"),
                             deem_trace_member(lesson, "factor")->number};
        ARENA_PUSH(arena, activity.factors, factor);
    }
    activity.stack = deem_stack_at_decision(arena, &decision);
    return activity;
}

typedef struct Replay {
    Arena *arena;
    const Model *model; /* may be null */
    const char *label;  /* the agent's */
    Activity *activity;
} Replay;

static void end_wait(Activity *activity, const char *hindrance) {
    activity->pending = no_call;
    activity->hindrance = hindrance;
}

static void end_action(const Replay *replay, const TraceValue *event, CallText action) {
    Activity *activity = replay->activity;
    activity->action = no_call;
    /* Whatever was locked is over. */
    if (*activity->pending.name) activity->hindrance = "";
    const TraceValue *step = deem_trace_item(deem_trace_member(&activity->plan, "steps"),
                                             &(TraceValue){TRACE_WHOLE, "", activity->step});
    if (!is_same(deem_trace_call_text(replay->arena, step).text, action.text)) return;
    if (member_is(event, "reason", "succeeded")) {
        activity->step++;
    } else {
        activity->plan = no_value;
    }
}

static void learn(const Replay *replay, const TraceValue *event) {
    CostFactor learned = {member_text(event, "name"), member_text(event, "target"),
                          deem_trace_member(event, "cost")->number};
    EACH (CostFactor, known, replay->activity->factors) {
        if (!is_same(known->action, learned.action) || !is_same(known->target, learned.target))
            continue;
        *known = learned;
        return;
    }
    ARENA_PUSH(replay->arena, replay->activity->factors, learned);
}

static void follow_own_event(const Replay *replay, const TraceValue *event) {
    Activity *activity = replay->activity;
    CallText call = deem_trace_call_text(replay->arena, event);
    const char *kind = member_text(event, "event");
    if (is_same(kind, "start")) {
        activity->action = call;
        if (is_same(call.text, activity->pending.text)) end_wait(activity, "");
    } else if (is_same(kind, "stop")) {
        end_action(replay, event, call);
    } else if (is_same(kind, "plan")) {
        activity->goal = call;
        activity->plan = *event;
        activity->step = 0;
        activity->no_plan = no_value;
        if (is_same(call.text, activity->pending.text)) end_wait(activity, "");
    } else if (is_same(kind, "no_plan")) {
        activity->no_plan = *event;
        if (is_same(call.text, activity->pending.text))
            end_wait(activity, member_text(event, "detail"));
    } else if (is_same(kind, "goal_end")) {
        activity->goal = no_call;
        activity->plan = no_value;
    } else if (is_same(kind, "become")) {
        end_wait(activity, activity->hindrance);
    } else if (is_same(kind, "learn")) {
        learn(replay, event);
    }
}

/* Only what is innermost on `main` counts as a nested agent's action, goal and plan. */
static void follow_nested_event(const Replay *replay, const TraceValue *event) {
    Activity *activity = replay->activity;
    deem_stack_follow(replay->arena, &activity->stack, &activity->decision, event);
    const Activity before = *activity;
    follow_own_event(replay, event);
    /* A pick waits for all that is in its way, and not only for what ends first. */
    if (member_is(event, "event", "stop")) activity->hindrance = before.hindrance;
    if (member_is(event, "event", "start") && !*activity->pending.name) activity->hindrance = "";
    const StackRow *action = deem_stack_innermost(&activity->stack, false);
    const StackRow *goal = deem_stack_innermost(&activity->stack, true);
    activity->action = action ? action->call : no_call;
    if (is_same(activity->goal.text, goal ? goal->call.text : "")) return;
    activity->goal = goal ? goal->call : no_call;
    activity->plan = is_same(activity->goal.text, before.goal.text) ? before.plan : no_value;
    activity->step = before.step;
}

/* An event leaves out the `asker`, which an action on request has as its first argument. */
static CallText asked_in(const Replay *replay, const TraceValue *event, const char *asker) {
    CallText told = deem_trace_call_text(replay->arena, event);
    Texts args = {0};
    if (replay->model &&
        model_find(replay->model, NAME_ACTION, deem_name_of(told.name)) != NO_INDEX)
        ARENA_PUSH(replay->arena, args, asker);
    EACH (const char *, arg, told.args) ARENA_PUSH(replay->arena, args, *arg);
    return deem_call_text_of(replay->arena, told.name, args);
}

/* Moves on an open dealing of these two. */
static void answer(Activity *activity, const char *from, const char *to, const char *name,
                   const char *status) {
    EACH (RequestRow, dealing, activity->dealings) {
        if (!is_open_dealing(dealing) || is_same(dealing->status, status) ||
            !is_same(dealing->from, from) || !is_same(dealing->to, to) ||
            !is_same(dealing->asked.name, name))
            continue;
        dealing->status = status;
        return;
    }
}

/* The event may be either side's, or of no concern. */
static void follow_dealings(const Replay *replay, const TraceValue *event) {
    Activity *activity = replay->activity;
    const char *agent = member_text(event, "agent"), *other = member_text(event, "target");
    const char *name = member_text(event, "name"), *detail = member_text(event, "detail");
    const char *kind = member_text(event, "event");
    if (is_same(kind, "ask") && (is_same(agent, replay->label) || is_same(other, replay->label))) {
        RequestRow dealing = {agent, other, detail, "asked", asked_in(replay, event, agent)};
        ARENA_PUSH(replay->arena, activity->dealings, dealing);
    } else if (is_same(kind, "accept")) {
        answer(activity, other, agent, name, "accepted");
    } else if (is_same(kind, "ask_end")) {
        answer(activity, agent, other, name, deem_trace_closing(detail));
    } else if (is_same(kind, "goal_end") && (member_is(event, "reason", "interrupted") ||
                                             member_is(event, "reason", "reloaded"))) {
        /* A helper that leaves off is still asked. */
        EACH (const RequestRow, dealing, activity->dealings)
            answer(activity, dealing->from, agent, name, "asked");
    }
}

static bool is_beyond(const TraceRecord *record, deem_entity agent, double until) {
    if (record->kind == RECORD_RESTORE) return true;
    if (record->kind == RECORD_DECISION && record->agent == agent) return true;
    /* Only within a tick are events out of the order of their times. */
    return record->kind != RECORD_EVENT && record->time > until;
}

/* The last one up to a record. A spawn has none, so it gets the one that followed at once. */
static bool find_decision(const Trace *trace, deem_entity agent, uint64_t serial, double until,
                          TraceRecord *record) {
    if (deem_trace_latest(trace, RECORD_DECISION, agent, serial, record)) return true;
    TraceCursor cursor = deem_trace_seek(trace, serial);
    while (deem_trace_next(&cursor, record) && record->kind != RECORD_RESTORE) {
        if (record->kind == RECORD_DECISION && record->agent == agent) return record->time <= until;
    }
    return false;
}

bool deem_doings_recall(Studio *studio, deem_entity agent, uint64_t serial, double until,
                        Activity *activity) {
    Arena *arena = &studio->scratch;
    const Trace *trace = deem_studio_trace(studio);
    TraceRecord record;
    if (!find_decision(trace, agent, serial, until, &record)) return false;
    *activity = deem_doings_at_decision(arena, deem_trace_read(arena, &record));
    Replay replay = {arena, deem_studio_model(studio), member_text(&activity->decision, "agent"),
                     activity};
    double started_at = -INFINITY;
    TraceCursor cursor = deem_trace_seek(trace, record.serial + 1);
    while (deem_trace_next(&cursor, &record) && !is_beyond(&record, agent, until)) {
        bool is_own = record.agent == agent;
        if (record.time > until || (!is_own && record.kind != RECORD_EVENT)) continue;
        if (record.kind == RECORD_UNWATCHED) return record.serial > serial;
        TraceValue told = deem_trace_read(arena, &record);
        if (record.kind == RECORD_NO_START) end_wait(activity, member_text(&told, "detail"));
        if (is_own && member_is(&told, "event", "start") &&
            (!activity->stack.is_nested || record.serial == serial))
            started_at = record.time;
        /* An action that takes no time is to be seen at its start, too. */
        if (is_own && member_is(&told, "event", "stop") && record.serial > serial &&
            record.time == started_at)
            break;
        if (is_own)
            (activity->stack.is_nested ? follow_nested_event : follow_own_event)(&replay, &told);
        follow_dealings(&replay, &told);
    }
    return true;
}
