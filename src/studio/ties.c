#include "studio/ties.h"

#include "model/duties.h"
#include "model/lessons.h"
#include "model/spell.h"
#include "studio/wire.h"
#include "world/state.h"

enum { TIES_SHOWN = 200 };

static const char *const standings[STANDING_COUNT] = {
    [DUTY_ASKED] = "asked",        [DUTY_TAKEN] = "accepted",      [DUTY_DONE] = "done",
    [DUTY_DECLINED] = "declined",  [DUTY_PASSED_ON] = "passed_on", [DUTY_FAILED] = "failed",
    [DUTY_LOST] = "lost",          [DUTY_TIMED_OUT] = "timed_out", [DUTY_DEADLOCKED] = "deadlocked",
    [DUTY_WITHDRAWN] = "withdrawn"};

static const char *wire_label(const Stage *stage, Slot slot) {
    const View *view = stage_view(stage);
    return deem_quoted(stage->arena, deem_entity_text(stage, handle_of(view, living(view, slot))));
}

static const char *wire_task(const Stage *stage, const Duty *duty) {
    const Option *option = &stage->model->options.items[duty->option];
    deem_value args[MAX_PARAMETERS];
    deem_export_arguments(stage_view(stage), option, duty->arguments, args);
    return deem_wire_phrase(stage->arena,
                            deem_phrase(stage, option->label.text, args, option->parameters.count));
}

/* Null for a request. */
static const char *role_of(const Stage *stage, Slot asker, const Duty *duty) {
    uint32_t action = agent_of(stage->world, asker)->action;
    if (duty->role == NO_INDEX || action == NO_INDEX) return NULL;
    const Option *option = option_at(type_of(stage_view(stage), asker), action);
    return option->steps.items[duty->step].roles.items[duty->role].label.text;
}

static void add_request(const Stage *stage, Slot asker, const Duty *duty, Texts *requests) {
    Arena *arena = stage->arena;
    if (requests->count == TIES_SHOWN) return;
    ARENA_PUSH(arena, *requests,
               OBJECT(arena, {"from", wire_label(stage, asker)},
                      {"to", wire_label(stage, duty->helper)}, {"action", wire_task(stage, duty)},
                      {"role", deem_wire_text(arena, role_of(stage, asker, duty))},
                      {"status", deem_quoted(arena, standings[duty->standing])}));
}

static void add_lessons(const Stage *stage, Slot agent, Lessons lessons, Texts *texts) {
    Arena *arena = stage->arena;
    EACH (const Lesson, lesson, lessons) {
        float factor =
            deem_learned_factor(stage_view(stage), agent, lesson->action, lesson->target);
        if (factor == 1 || texts->count == TIES_SHOWN) continue;
        const char *action = stage->model->options.items[lesson->action].label.text;
        ARENA_PUSH(arena, *texts,
                   OBJECT(arena, {"action", deem_quoted(arena, action)},
                          {"target", lesson->target ? wire_label(stage, lesson->target) : "null"},
                          {"factor", deem_wire_float(arena, factor)}));
    }
}

WiredTies deem_wire_ties(const Stage *stage) {
    Arena *arena = stage->arena;
    const View *view = stage_view(stage);
    Slot agent = slot_of(view, stage->agent);
    const Ties *ties = ties_of(view, agent);
    const char *order = NULL;
    Texts requests = {0};
    Texts lessons = {0};
    Inbox inbox = {view, agent};
    for (const Duty *duty; ties && (duty = deem_inbox_next(&inbox));) {
        const char *role = order ? NULL : role_of(stage, inbox.asker, duty);
        if (role) {
            order = OBJECT(arena, {"squad", wire_label(stage, inbox.asker)},
                           {"role", deem_quoted(arena, role)}, {"goal", wire_task(stage, duty)});
        } else {
            add_request(stage, inbox.asker, duty, &requests);
        }
    }
    if (ties) {
        EACH (const Duty, duty, ties->duties) add_request(stage, agent, duty, &requests);
        add_lessons(stage, agent, ties->lessons, &lessons);
    }
    add_lessons(stage, agent, view->lessons[view->types[agent]], &lessons);
    return (WiredTies){order ? order : "null", deem_array(arena, requests),
                       deem_array(arena, lessons)};
}
