/* What an agent's past has left it with, and what of that a test leaves out. */
#include "host/testing/capture_scene.h"
#include "state/claims.h"
#include "state/format.h"
#include "state/inbox.h"
#include "state/lessons.h"
#include "world/core/world.h"

enum { MOST_NAMED = 3 };

static deem_option called(const Scene *scene, const Option *option, const Value *arguments) {
    deem_value *args = ARENA_RAW(scene->live.arena, deem_value, option->parameters.count);
    deem_export_arguments(inspector_view(&scene->live), option, arguments, args);
    return (deem_option){
        .text = option->label.text, .args = args, .arg_count = option->parameters.count};
}

static deem_option about(const Scene *scene, const char *text, Slot slot) {
    deem_value *entity = ARENA_NEW(scene->live.arena, deem_value, 1);
    *entity =
        (deem_value){.type = DEEM_ENTITY, .entity = handle_of(inspector_view(&scene->live), slot)};
    return (deem_option){.text = text, .args = entity, .arg_count = 1};
}

static void add_pending(Scene *scene, PastKind kind, deem_option option) {
    Pending pending = {kind, option, true};
    if (deem_pending_stands(scene, &pending))
        ARENA_PUSH(scene->live.arena, scene->pending, pending);
}

static void add_cooldowns(Scene *scene) {
    deem_name cooling = 0;
    EACH (const Choice, choice, scene->choices.all) {
        const deem_option *option = &choice->option;
        bool is_cooling = option->dropped == DEEM_DROP_COOLDOWN;
        if ((is_cooling && deem_choice_ability(&scene->choices, choice)->option->cooldown_per) ||
            option->dropped == DEEM_DROP_RETRY || option->dropped == DEEM_DROP_RESTING ||
            option->dropped == DEEM_DROP_SET_ASIDE) {
            add_pending(scene, PAST_COOLING, *option);
        } else if (is_cooling && option->name != cooling) {
            cooling = option->name;
            add_pending(scene, PAST_COOLING, (deem_option){.text = option->text});
        }
    }
}

/* Those that a sensor would not find by looking anew. */
static void add_percepts(Scene *scene) {
    const View *view = inspector_view(&scene->live);
    Indexes sensors = scene->choices.type->sensors;
    for (uint32_t i = 0; i < sensors.count; i++) {
        const Sensor *sensor = &view->model->sensors.items[sensors.items[i]];
        EACH (const Percept, percept, memory_of(view, scene->agent)->senses[i].held) {
            if (!living(view, percept->entity) || (!sensor->is_manual && isinf(percept->lost_at)))
                continue;
            add_pending(scene, PAST_SENSED, about(scene, sensor->label.text, percept->entity));
        }
    }
}

/* The innermost option that groups have picked on `main`, as far as its name tells the way there.
 */
static const Track *stated_track(const AgentType *type, const Track *track) {
    if (track->action != track->running) return track;
    const Option *group = option_at(type, track->running);
    EACH_SIBLING (const Track, child, is_group(group) ? track->nesting->children : NULL) {
        if (child->nesting->step != options_step(group) || child->running == NO_INDEX) continue;
        const Option *option = option_at(type, child->running);
        bool is_own = false;
        EACH (const Ability, ability, type->abilities)
            is_own |= ability->competes && ability->option->definition == option->definition;
        if (!is_own && (option->channels & MAIN_CHANNEL)) return stated_track(type, child);
    }
    return track;
}

static bool is_stated(const Scene *scene, const Choice *choice) {
    const Track *first = &agent_of(scene->live.world, scene->agent)->track;
    if (first->running == NO_INDEX) return false;
    for (const Track *track = stated_track(scene->choices.type, first); track;
         track = track->nesting->parent) {
        if (track->nesting->depth == choice->option.depth &&
            option_at(scene->choices.type, track->running) == choice->ability->option)
            return true;
    }
    return false;
}

void deem_scene_note_past(Scene *scene) {
    const View *view = inspector_view(&scene->live);
    const AgentType *type = scene->choices.type;
    scene->past_kinds = (1u << PAST_KINDS) - 1;
    Inbox inbox = {view, scene->agent};
    for (const AgentRequest *request; (request = deem_inbox_next(&inbox));) {
        const Option *option = &view->model->options.items[request->option];
        add_pending(scene, PAST_ASKED, called(scene, option, request->arguments));
    }
    EACH (const Actor, actor, scene->actors) {
        for (uint32_t left = deem_claims_of_others(view, scene->agent, actor->slot); left; left--)
            add_pending(scene, PAST_CLAIMED, about(scene, "", actor->slot));
    }
    add_cooldowns(scene);
    add_percepts(scene);
    const Agent *agent = agent_of(scene->live.world, scene->agent);
    uint32_t running = agent->track.running;
    if (running == NO_INDEX || !type->abilities.items[running].competes) return;
    const Track *stated = stated_track(type, &agent->track);
    add_pending(scene, PAST_RUNNING,
                called(scene, option_at(type, stated->running), stated->arguments));
    if (!agent->track.goal_state) return;
    EACH_PLAN_STEP (step, type, agent->track.goal_state->plan, agent->track.goal_state->step_at)
        ARENA_PUSH(scene->live.arena, scene->steps_left,
                   called(scene, option_at(type, step->u), step + 1));
}

static const char *some_of(Arena *arena, Texts texts) {
    uint32_t more = texts.count - MIN(texts.count, MOST_NAMED);
    texts.count -= more;
    const char *named = deem_join(arena, texts, "`, `");
    return more ? deem_arena_format(arena, "`%s` and %u more", named, (unsigned)more)
                : deem_arena_format(arena, "`%s`", named);
}

static void add_note(Arena *arena, Texts *notes, const char *before, Texts subjects,
                     const char *after) {
    if (!subjects.count) return;
    const char *note = deem_arena_format(arena, "%s%s%s", before, some_of(arena, subjects), after);
    ARENA_PUSH(arena, *notes, note);
}

static void note_options(const Scene *scene, Texts *notes) {
    Arena *arena = scene->live.arena;
    Texts running = {0}, cooling = {0}, waiting = {0};
    EACH (const Choice, choice, scene->choices.all) {
        deem_drop dropped = choice->option.dropped;
        Texts *list = choice->option.is_running                                    ? &running
                      : dropped == DEEM_DROP_COOLDOWN                              ? &cooling
                      : dropped == DEEM_DROP_RETRY || dropped == DEEM_DROP_RESTING ? &waiting
                                                                                   : NULL;
        if (list) ARENA_PUSH(arena, *list, choice->call.text);
    }
    if (scene_has_past(scene, PAST_RUNNING)) running.count = 0;
    if (scene_has_past(scene, PAST_COOLING)) cooling.count = waiting.count = 0;
    add_note(
        arena, notes, "The agent is running ", running,
        ", which gives that its inertia and spares it its `requires`; the test's agent is idle.");
    add_note(arena, notes, "The cooldown of ", cooling, " is left out.");
    add_note(arena, notes, "The agent may not try ", waiting,
             " again yet, having just ended it or found no plan; in the test it may.");
}

static void note_senses(const Scene *scene, Texts *notes) {
    const View *view = inspector_view(&scene->live);
    Arena *arena = scene->live.arena;
    Texts remembered = {0}, reported = {0};
    Indexes sensors = scene->choices.type->sensors;
    for (uint32_t i = 0; i < sensors.count; i++) {
        bool is_manual = view->model->sensors.items[sensors.items[i]].is_manual;
        EACH (const Percept, percept, memory_of(view, scene->agent)->senses[i].held) {
            if (!living(view, percept->entity) || (!is_manual && isinf(percept->lost_at))) continue;
            const char *label = deem_entity_text(&scene->live, handle_of(view, percept->entity));
            Texts *list = is_manual ? &reported : &remembered;
            ARENA_PUSH(arena, *list, label);
        }
    }
    add_note(arena, notes, "The agent only remembers ", remembered,
             "; the test's agent knows just what it senses.");
    add_note(arena, notes, "A manual sensor was told of ", reported,
             ", which the test leaves out.");
}

static void note_lessons(const Scene *scene, Lessons lessons, Texts *learned) {
    const View *view = inspector_view(&scene->live);
    EACH (const Lesson, lesson, lessons) {
        if (deem_learned_factor(view, scene->agent, lesson->action, lesson->target) == 1) continue;
        ARENA_PUSH(scene->live.arena, *learned,
                   view->model->options.items[lesson->action].label.text);
    }
}

static void note_learning(const Scene *scene, Texts *notes) {
    const View *view = inspector_view(&scene->live);
    Arena *arena = scene->live.arena;
    const Social *social = social_of(view, scene->agent);
    Texts learned = {0};
    if (social) note_lessons(scene, social->lessons, &learned);
    note_lessons(scene, view->lessons[type_index_of(view, scene->agent)], &learned);
    add_note(arena, notes, "What it has learned about ", learned, " is left out.");
}

/* A test states one running option and expects one pick. */
static void note_nesting(const Scene *scene, Texts *notes) {
    const Choices *choices = &scene->choices;
    Arena *arena = scene->live.arena;
    const Choice *outermost = choices->pick;
    while (outermost && outermost->group) outermost = group_of(choices, outermost);
    Texts running = {0}, beside = {0};
    EACH (const Choice, choice, choices->all) {
        if (choice->option.is_running && !is_stated(scene, choice) &&
            scene_has_past(scene, PAST_RUNNING))
            ARENA_PUSH(arena, running, choice->call.text);
        if (choice->is_taken && !choice->group && choice != outermost)
            ARENA_PUSH(arena, beside, choice->call.text);
    }
    add_note(arena, notes, "The agent is also running ", running, ", which the test cannot state.");
    add_note(arena, notes, "On other channels it picks ", beside,
             ", which the test does not expect.");
}

Texts deem_scene_history(const Scene *scene) {
    Texts notes = {0};
    note_options(scene, &notes);
    note_nesting(scene, &notes);
    if (!scene_has_past(scene, PAST_SENSED)) note_senses(scene, &notes);
    note_learning(scene, &notes);
    add_note(scene->live.arena, &notes, "The game's answer to ", scene->varying_methods,
             " depends on what is asked; a test gives one answer, the one for the pick.");
    return notes;
}

static bool has_op(const Model *model, Op op) {
    EACH (const Node, node, model->nodes) {
        if (node->op == op) return true;
    }
    return false;
}

Texts deem_scene_gaps(const Scene *scene) {
    const Model *model = scene->live.model;
    Arena *arena = scene->live.arena;
    Texts notes = {0};
    if (has_op(model, OP_SINCE) || has_op(model, OP_TIME)) {
        ARENA_PUSH(arena, notes, "In a test, `time()` is 0 and nothing has happened for `since`.");
    }
    if (has_op(model, OP_NOISE)) {
        ARENA_PUSH(arena, notes, "A test has its own `noise`.");
    }
    if (model->maps.count) {
        ARENA_PUSH(arena, notes, "A test's influence maps hold nothing of the past.");
    }
    if (scene->choices.type->sensors.count) {
        ARENA_PUSH(arena, notes,
                   "A test's sensors look anew, and the agent's may have looked earlier.");
    }
    if (scene->absent) {
        const char *note = deem_arena_format(arena, "The farthest %u entities are left out.",
                                             (unsigned)scene->absent);
        ARENA_PUSH(arena, notes, note);
    }
    return notes;
}
