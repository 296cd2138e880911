/* A run as a story: one line for each thing that an agent does. */
#include "base/hash.h"
#include "base/number.h"
#include "cli/run.h"
#include "cli/table.h"
#include "cli/timings.h"
#include "host/text/plan_text.h"
#include "host/text/variable_text.h"
#include "state/format.h"
#include "world/core/world.h"

enum { STEPS_SHOWN = 6, REASONS_SHOWN = 8, NEAR_EVENTS = 64 };

/* Returns how many spaces the name needs to fill its column. */
static int make_room(Telling *telling, const char *name) {
    uint32_t width = deem_text_width(name);
    telling->name_width = MAX(telling->name_width, width);
    return (int)(telling->name_width - width);
}

/* Begins a line, such as "  1.50  ana  starts shoot(orc)". */
static void say_subject(Telling *telling, const deem_event *event, Ink ink, const char *verb) {
    const Inspector *inspector = &telling->session->inspector;
    const Console *out = &telling->session->out;
    const char *name = event->entity ? deem_entity_text(inspector, event->entity) : "world";
    telling->has_spoken = true;
    deem_say(out, INK_DIM, "%7s  ", deem_fixed_text(event->time, 2).text);
    uint32_t width = telling->name_width;
    deem_say(out, INK_NAME, "%s%*s  ", name, make_room(telling, name), "");
    /* A thing that only comes and goes is not worth moving the column for. */
    if (!*event->text) telling->name_width = width;
    deem_say(out, ink, "%s%s%s", verb, *event->text ? " " : "",
             deem_call_text(inspector, event->text, event->args, event->arg_count).text);
}

static void say_parent(Telling *telling, const deem_event *event) {
    if (event->parent) deem_say(&telling->session->out, INK_DIM, " in %s", event->parent_text);
}

static void say_event(Telling *telling, const deem_event *event, Ink ink, const char *verb) {
    say_subject(telling, event, ink, verb);
    say_parent(telling, event);
}

static void measure_spawns(Telling *telling, Spawns spawns) {
    EACH (const Spawn, spawn, spawns) {
        if (spawn->name == NO_INDEX) continue;
        make_room(telling, telling->session->model->entity_names.items[spawn->name].text);
    }
}

/* Widens the column of names for all who are known to come, so that it need not move later. */
static void measure_names(Telling *telling) {
    const Session *session = telling->session;
    const View *view = inspector_view(&session->inspector);
    EACH (const Slot, slot, view->entities) {
        if (!view->type_names[*slot]) continue;
        make_room(telling, deem_entity_text(&session->inspector, handle_of(view, *slot)));
    }
    deem_name name = deem_name_of(session_flag(session, FLAG_SCENARIO)->text);
    uint32_t index = model_find(session->model, NAME_SCENARIO, name);
    if (index == NO_INDEX) return;
    const Scenario *scenario = &session->model->scenarios.items[index];
    measure_spawns(telling, scenario->spawns);
    EACH (const ScenarioEvent, event, scenario->events) measure_spawns(telling, event->spawns);
}

/* The same agent's next start, stop or plan at the same moment, before or after. Its kind is 0 if
 * there is none. */
static deem_event neighbour(const Telling *telling, uint32_t index, const deem_event *event,
                            int direction) {
    const deem_world *world = telling->session->inspector.world;
    deem_event other = {.size = sizeof other};
    /* An agent acts in one go, so its events lie close together. */
    for (int distance = 1; distance <= NEAR_EVENTS; distance++) {
        if (deem_world_get_event(world, index + (uint32_t)(direction * distance), &other)) break;
        bool is_turn = other.kind == DEEM_EVENT_START || other.kind == DEEM_EVENT_STOP ||
                       other.kind == DEEM_EVENT_PLAN;
        if (is_turn && other.entity == event->entity && other.time == event->time) return other;
    }
    return (deem_event){0};
}

/* Notes whether something is so of an agent, and returns whether it was before. */
static bool was_told(Telling *telling, deem_entity agent, deem_name subject, bool is_so) {
    uint64_t key = hash_add(subject, agent);
    bool was_so = map_get(&telling->told, key) == 1;
    if (was_so != is_so) deem_map_put(&telling->memory, &telling->told, key, is_so);
    return was_so && !telling->tells_all;
}

static const Event *event_at(const Telling *telling, uint32_t index) {
    return deem_inspector_event(&telling->session->inspector, index);
}

static bool is_default_action(const Telling *telling, uint32_t index) {
    const Event *event = event_at(telling, index);
    return !telling->tells_all && !event->details.parent && event->type &&
           deem_is_fallback(telling->session->model, event->type->name, event->details.name);
}

static bool is_success(const deem_event *event) {
    return event->kind == DEEM_EVENT_STOP && event->reason == DEEM_REASON_SUCCEEDED;
}

static bool is_same_action(const deem_event *a, const deem_event *b) {
    return a->name == b->name && a->parent == b->parent;
}

static bool takes_place_of(const Event *stop, deem_name name, deem_name parent, Channels channels) {
    return parent == stop->details.parent &&
           (name == stop->details.name || (channels & stop->channels));
}

/* What starts in the place of an action later in its tick; or null. */
static const char *started_rival(const Telling *telling, uint32_t index) {
    const Inspector *inspector = &telling->session->inspector;
    const Event *stop = event_at(telling, index);
    const uint32_t end = MIN(deem_world_event_count(inspector->world), index + 1 + NEAR_EVENTS);
    while (++index < end) {
        const deem_event *next = &event_at(telling, index)->details;
        if (next->entity != stop->details.entity) continue;
        /* It only ended with what was around it. */
        if (next->kind == DEEM_EVENT_BECOME ||
            (next->kind == DEEM_EVENT_STOP && next->name == stop->details.parent))
            break;
        if ((next->kind == DEEM_EVENT_START || next->kind == DEEM_EVENT_PLAN) &&
            takes_place_of(stop, next->name, next->parent, event_at(telling, index)->channels))
            return deem_call_text(inspector, next->text, next->args, next->arg_count).text;
    }
    return NULL;
}

/* An `on_exit` that takes time uses up its tick, so what it held up is still waiting; or null. */
static const char *waiting_rival(const Telling *telling, const Event *stop) {
    const Inspector *inspector = &telling->session->inspector;
    const View *view = inspector_view(inspector);
    const Slot slot = slot_of(view, stop->details.entity);
    const Agent *agent = slot ? agent_of(inspector->world, slot) : NULL;
    if (!agent || !has_nesting(&agent->track) || &type_of(view, slot)->label != stop->type)
        return NULL;
    const AgentType *type = type_of(view, slot);
    EACH_TRACK (const Track, track, agent) {
        const Track *outer = track->nesting->parent;
        if (track->pending >= PENDING_STOP || track->nesting->is_called ||
            track->nesting->step == NO_INDEX)
            continue;
        const Option *option = option_at(type, track->pending);
        if (!takes_place_of(stop, option->label.name,
                            outer ? option_at(type, outer->action)->label.name : 0,
                            option->channels))
            continue;
        deem_value args[MAX_PARAMETERS];
        deem_export_arguments(view, option, track->pending_arguments, args);
        return deem_call_text(inspector, option->label.text, args, option->parameters.count).text;
    }
    return NULL;
}

/* Each of these returns whether it began a line. An agent that idles is told of once, and an
 * action that takes no time gets one line. */
static bool tell_start(Telling *telling, uint32_t index, const deem_event *event) {
    bool is_idle = is_default_action(telling, index);
    /* A lookahead that starts has found its way. */
    was_told(telling, event->entity, event->name, false);
    bool is_on_main = !event->parent && (event_at(telling, index)->channels & MAIN_CHANNEL);
    if (is_on_main && was_told(telling, event->entity, 0, is_idle) && is_idle) return false;
    deem_event next = neighbour(telling, index, event, 1);
    if (is_idle) {
        say_event(telling, event, INK_DIM, "falls back on");
    } else {
        say_event(telling, event, INK_BOLD,
                  is_success(&next) && is_same_action(event, &next) ? "does" : "starts");
    }
    return true;
}

static void say_reason(Telling *telling, uint32_t index, const deem_event *event) {
    static const char *const texts[] = {[DEEM_REASON_INTERRUPTED] = "it is interrupted",
                                        [DEEM_REASON_TARGET_LOST] = "its target is gone",
                                        [DEEM_REASON_RELOADED] = "its definition has changed",
                                        [DEEM_REASON_DESPAWNED] = "the agent is despawned"};
    const Console *out = &telling->session->out;
    const bool has_lost = event->reason == DEEM_REASON_INTERRUPTED && !*event->detail;
    const char *rival = has_lost ? started_rival(telling, index) : NULL;
    if (has_lost && !rival) rival = waiting_rival(telling, event_at(telling, index));
    if (rival) {
        deem_say(out, INK_PLAIN, ": interrupted by %s", rival);
    } else if (*event->detail || texts[event->reason]) {
        deem_say(out, INK_PLAIN, ": %s", *event->detail ? event->detail : texts[event->reason]);
    }
}

static bool tell_stop(Telling *telling, uint32_t index, const deem_event *event) {
    bool has_failed = event->reason == DEEM_REASON_FAILED;
    if (is_default_action(telling, index) && !has_failed) return false;
    if (is_success(event)) {
        deem_event last = neighbour(telling, index, event, -1);
        if (last.kind == DEEM_EVENT_START && is_same_action(&last, event)) return false;
        say_event(telling, event, INK_GOOD, "finishes");
        return true;
    }
    say_event(telling, event, has_failed ? INK_BAD : INK_WARNING, has_failed ? "fails" : "stops");
    say_reason(telling, index, event);
    return true;
}

/* The plan and the end of a goal that is one action on request say nothing more than the action. */
static bool is_action_goal(const Telling *telling, const deem_event *goal,
                           const deem_event *action) {
    return !telling->tells_all && action->name == goal->name && action->kind != DEEM_EVENT_PLAN &&
           model_find(telling->session->model, NAME_GOAL, goal->name) == NO_INDEX;
}

static void say_dead_end(Telling *telling, const deem_event *event, WhyLines why) {
    const Console *out = &telling->session->out;
    say_event(telling, event, INK_WARNING, "finds no way through");
    if (!strcmp(event->detail, SEARCH_GAVE_UP)) deem_say(out, INK_PLAIN, ": %s", event->detail);
    uint32_t shown = telling->tells_all ? why.count : MIN(why.count, REASONS_SHOWN);
    for (const WhyLine *line = why.items; line < why.items + shown; line++) {
        deem_say_raw(out, "\n");
        deem_say(out, INK_PLAIN, "%*s%s", 13 + (int)(telling->name_width + 2 * line->depth), "",
                 line->text);
    }
    if (shown < why.count) deem_say(out, INK_DIM, " (--all shows more)");
}

static bool tell_plan(Telling *telling, uint32_t index, const deem_event *event) {
    Session *session = telling->session;
    bool is_missing = event->kind == DEEM_EVENT_NO_PLAN;
    if (was_told(telling, event->entity, event->name, is_missing) && is_missing) return false;
    WhyLines why = deem_dead_end_of(&telling->dead_ends, index);
    if (why.count) {
        say_dead_end(telling, event, why);
        return true;
    }
    if (is_missing) {
        telling->has_missed_plan = true;
        say_event(telling, event, INK_WARNING, "finds no plan for");
        say_reason(telling, index, event);
        return true;
    }
    deem_event next = neighbour(telling, index, event, 1);
    if (is_action_goal(telling, event, &next)) return false;
    PlanTextSteps steps = deem_plan_text_of_event(&session->inspector, index, event);
    say_event(telling, event, INK_GOAL, "plans");
    deem_say(
        &session->out, INK_PLAIN, ": %s",
        deem_plan_text_line(&session->arena, steps, telling->tells_all ? UINT32_MAX : STEPS_SHOWN));
    deem_say(&session->out, INK_DIM, " (cost %s)", deem_number_brief(&session->arena, event->cost));
    return true;
}

static bool tell_goal_end(Telling *telling, uint32_t index, const deem_event *event) {
    deem_event last = neighbour(telling, index, event, -1);
    if (is_action_goal(telling, event, &last)) return false;
    switch (event->reason) {
    case DEEM_REASON_SUCCEEDED: say_event(telling, event, INK_GOAL, "reaches"); break;
    case DEEM_REASON_FAILED: say_event(telling, event, INK_BAD, "fails to reach"); break;
    default: say_event(telling, event, INK_WARNING, "gives up"); break;
    }
    say_reason(telling, index, event);
    return true;
}

/* That a request is done shows in the helper's own lines. */
static bool tell_request(Telling *telling, const deem_event *event) {
    Session *session = telling->session;
    const char *other = deem_entity_text(&session->inspector, event->target);
    bool is_plain = event->reason == DEEM_REASON_SUCCEEDED;
    if (is_plain && !telling->tells_all) return false;
    if (event->kind == DEEM_EVENT_ASK) {
        const char *verb = deem_arena_format(&session->arena,
                                             *event->detail ? "orders %s to" : "asks %s to", other);
        say_event(telling, event, INK_GOAL, verb);
        if (*event->detail) deem_say(&session->out, INK_DIM, " as %s", event->detail);
    } else if (event->kind == DEEM_EVENT_ACCEPT) {
        say_event(telling, event, INK_GOAL, "agrees to");
        deem_say(&session->out, INK_PLAIN, " for %s", other);
    } else {
        say_event(telling, event, is_plain ? INK_GOOD : INK_WARNING,
                  deem_arena_format(&session->arena, "no longer waits for %s to", other));
        deem_say(&session->out, INK_PLAIN, ": %s", is_plain ? "it is done" : event->detail);
    }
    return true;
}

static bool tell_lesson(Telling *telling, const deem_event *event) {
    Session *session = telling->session;
    say_event(telling, event, INK_PLAIN, "learns that");
    if (event->target)
        deem_say(&session->out, INK_PLAIN, "(%s)",
                 deem_entity_text(&session->inspector, event->target));
    deem_say(&session->out, INK_PLAIN, " is %s times as dear%s%s",
             deem_number_brief(&session->arena, event->cost), *event->detail ? ", " : "",
             event->detail);
    return true;
}

static bool tell_signal(Telling *telling, uint32_t index, const deem_event *event) {
    const char *action = event_at(telling, index)->action;
    say_subject(telling, event, INK_PLAIN, "emits");
    if (action) deem_say(&telling->session->out, INK_DIM, " from %s", action);
    say_parent(telling, event);
    return true;
}

static bool tell_line(Telling *telling, uint32_t index, const deem_event *event) {
    deem_event nameless = *event;
    nameless.text = "";
    switch (event->kind) {
    case DEEM_EVENT_START: return tell_start(telling, index, event);
    case DEEM_EVENT_STOP: return tell_stop(telling, index, event);
    case DEEM_EVENT_PLAN:
    case DEEM_EVENT_NO_PLAN: return tell_plan(telling, index, event);
    case DEEM_EVENT_GOAL_END: return tell_goal_end(telling, index, event);
    case DEEM_EVENT_EMIT: return tell_signal(telling, index, event);
    case DEEM_EVENT_ASK:
    case DEEM_EVENT_ACCEPT:
    case DEEM_EVENT_ASK_END: return tell_request(telling, event);
    case DEEM_EVENT_LEARN: return tell_lesson(telling, event);
    case DEEM_EVENT_PROFILE:
        if (event->time == 0 && !telling->tells_all) return false;
        say_event(telling, event, INK_PLAIN, "takes the profile");
        return true;
    case DEEM_EVENT_BECOME: say_event(telling, event, INK_GOAL, "becomes"); return true;
    case DEEM_EVENT_DESPAWN: say_event(telling, &nameless, INK_DIM, "is gone"); return true;
    case DEEM_EVENT_SPAWN:
        if (event->time == 0 && !telling->tells_all) return false;
        say_event(telling, &nameless, INK_DIM, "appears");
        return true;
    default: return false;
    }
}

static void tell_event(Telling *telling, uint32_t index, const deem_event *event) {
    if (!telling->name_width) measure_names(telling);
    if (tell_line(telling, index, event)) deem_say_raw(&telling->session->out, "\n");
}

static void tell_reload(Telling *telling, bool is_loaded) {
    Session *session = telling->session;
    telling->has_spoken = true;
    deem_say(&session->out, INK_DIM, "%7s  ", deem_fixed_text(session_time(session), 2).text);
    if (!is_loaded) {
        deem_say(&session->out, INK_BAD, "not loaded: %s\n",
                 session->model ? "the last good definitions go on" : "waiting for a fix");
        return;
    }
    deem_say(&session->out, INK_GOOD, "reloaded\n");
    Changes changes = reload_changes(session);
    EACH (const deem_change, change, changes) {
        /* Warnings have gone to the log. */
        if (change->severity == DEEM_SEVERITY_NOTE)
            deem_say(&session->out, INK_PLAIN, "%11s%s\n", "", change->message);
    }
}

static void add_value(const Inspector *inspector, const Variable *variable, KeyValue held,
                      Texts *texts) {
    const char *text = deem_arena_format(inspector->arena, "%s %s",
                                         deem_key_text(inspector, variable->label.text, &held.key),
                                         deem_value_brief(inspector, &held.value));
    ARENA_PUSH(inspector->arena, *texts, text);
}

/* Those that are not at their defaults. With no owner, the shared ones. */
static Texts notable_variables(const Inspector *inspector, Slot owner) {
    const View *view = inspector_view(inspector);
    Texts texts = {0};
    EACH (const Variable, variable, view->model->variables) {
        if (variable->is_shared != !owner) continue;
        KeyValues keys = deem_key_values(inspector, variable, owner);
        EACH (const KeyValue, held, keys) add_value(inspector, variable, *held, &texts);
        if (variable->key_type) continue;
        if (owner &&
            same_value(view_stored(view, variable, owner), view_stored(view, variable, 0))) {
            continue;
        }
        /* Where it faces says little, and so does where a thing stands that cannot move. */
        uint32_t index = (uint32_t)(variable - view->model->variables.items);
        if (index == VARIABLE_FORWARD) continue;
        if (index == view->model->world_profile && !view_stored(view, variable, 0).u) continue;
        if (index == VARIABLE_POSITION && type_index_of(view, owner) == NO_INDEX) continue;
        add_value(inspector, variable, deem_key_value(inspector, variable, owner, 0), &texts);
    }
    return texts;
}

static void add_state(Table *table, const Inspector *inspector, const char *name, Slot owner) {
    Texts variables = notable_variables(inspector, owner);
    if (!variables.count) return;
    TABLE_ADD(table, {""}, {name, INK_NAME}, {deem_join(inspector->arena, variables, ", ")});
}

static void tell_end(Telling *telling) {
    Session *session = telling->session;
    const Inspector *inspector = &session->inspector;
    const View *view = inspector_view(inspector);
    uint64_t decisions = counters_of(inspector).decisions;
    unsigned long long deferred = counters_of(inspector).deferred;
    deem_say(&session->out, INK_BOLD, "%safter %s s and %llu decision%s",
             telling->has_spoken ? "\n" : "",
             deem_number_brief(&session->arena, deem_world_time(inspector->world)),
             (unsigned long long)decisions, plural(decisions));
    if (deferred) deem_say(&session->out, INK_WARNING, ", %llu deferred", deferred);
    deem_say(&session->out, INK_DIM, " (hash %s)\n", hash_text(session));
    Table table = {&session->out, "lll"};
    add_state(&table, inspector, "shared", 0);
    EACH (const Slot, slot, view->entities) {
        if (!is_named(view, *slot)) continue;
        add_state(&table, inspector, deem_entity_text(inspector, handle_of(view, *slot)), *slot);
    }
    deem_table_print(&table);
    deem_timings_print(session);
}

static void tell_report(Telling *telling, const Report *report) {
    Session *session = telling->session;
    if (telling->has_spoken) deem_say_raw(&session->out, "\n");
    deem_report_print(&session->out, report);
    deem_timings_print(session);
}

const Narrator deem_text_narrator = {tell_event, tell_reload, tell_end, tell_report};
