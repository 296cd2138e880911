/* Records what happens, for the game to read after the tick. */
#include "world/core/events.h"
#include "state/format.h"
#include "world/core/api.h"

const char *deem_event_word(deem_event_kind kind) {
    static const char *const words[] = {
        [DEEM_EVENT_START] = "start",       [DEEM_EVENT_STOP] = "stop",
        [DEEM_EVENT_PLAN] = "plan",         [DEEM_EVENT_NO_PLAN] = "no_plan",
        [DEEM_EVENT_GOAL_END] = "goal_end", [DEEM_EVENT_EMIT] = "emit",
        [DEEM_EVENT_SPAWN] = "spawn",       [DEEM_EVENT_DESPAWN] = "despawn",
        [DEEM_EVENT_CALL] = "call",         [DEEM_EVENT_CANCEL] = "cancel",
        [DEEM_EVENT_ASK] = "ask",           [DEEM_EVENT_ACCEPT] = "accept",
        [DEEM_EVENT_ASK_END] = "ask_end",   [DEEM_EVENT_LEARN] = "learn",
        [DEEM_EVENT_PROFILE] = "profile",   [DEEM_EVENT_BECOME] = "become",
    };
    return kind < COUNT_OF(words) && words[kind] ? words[kind] : "unknown";
}

static EventLog *open_log(World *world) {
    return world->is_ticking ? &world->events : &world->next_events;
}

static Events *open_list(World *world) {
    EventLog *log = open_log(world);
    return world->is_ticking && world->state.view.time > world->tick_start ? &log->late
                                                                           : &log->early;
}

const deem_value *deem_keep_values(Arena *arena, const deem_value *values, uint32_t count) {
    if (!count) return NULL;
    deem_value *kept = arena_copy(arena, values, count, sizeof *values);
    for (uint32_t i = 0; i < count; i++) {
        if (kept[i].type != DEEM_STRING) continue;
        kept[i].text = deem_arena_text(arena, kept[i].text, strlen(kept[i].text));
    }
    return kept;
}

const deem_plan_step *deem_keep_plan(const View *view, Arena *arena, Slot agent, const Plan *plan) {
    const AgentType *type = type_of(view, agent);
    deem_plan_step *steps = ARENA_RAW(arena, deem_plan_step, plan->length);
    deem_plan_step *next = steps;
    EACH_PLAN_STEP (step, type, *plan, 0) {
        const Option *action = option_at(type, step->u);
        uint32_t count = action->parameters.count;
        deem_value args[MAX_PARAMETERS];
        deem_export_arguments(view, action, step + 1, args);
        *next++ = (deem_plan_step){sizeof *next,
                                   plan_step_cost(step),
                                   action->label.name,
                                   action->label.text,
                                   deem_keep_values(arena, args, count),
                                   count};
    }
    return steps;
}

static const char *keep_string(const View *view, Arena *arena, uint32_t string) {
    const char *text = string_text(view->strings, string);
    return *text ? deem_arena_text(arena, text, strlen(text)) : "";
}

static void export_position(const View *view, Slot slot, float position[3]) {
    memcpy(position, &view->variables.positions[slot], sizeof(Vec3));
}

static void export_forward(const View *view, Slot slot, deem_event *details) {
    const Vec3 forward = forward_of(view, slot);
    memcpy(details->forward, &forward, sizeof forward);
}

static bool tells_of_life(const deem_event *details) {
    return details->kind == DEEM_EVENT_SPAWN || details->kind == DEEM_EVENT_DESPAWN;
}

static bool has_same_tags(const View *view, const TagSet *tags, const deem_event *earlier) {
    bool is_same = earlier->tag_count == tags->texts.count;
    for (uint32_t i = 0; is_same && i < tags->texts.count; i++)
        is_same = !strcmp(earlier->tags[i], string_text(view->strings, tags->texts.items[i]));
    return is_same;
}

/* A crowd that comes or goes at once shares the texts of the event before. */
static void keep_identity(World *world, Slot slot, deem_event *details) {
    const View *view = &world->state.view;
    const Events *list = open_list(world);
    const deem_event *earlier = list->count ? &list->items[list->count - 1].details : NULL;
    Arena *arena = &open_log(world)->arena;
    details->entity_name = keep_string(view, arena, view->names[slot]);
    export_forward(view, slot, details);
    details->type = deem_name_of(string_text(view->strings, view->type_names[slot]));
    details->type_text = earlier && tells_of_life(earlier) && earlier->type == details->type
                             ? earlier->type_text
                             : keep_string(view, arena, view->type_names[slot]);
    const TagSet *tags = &view->tag_sets.items[view->tag_set_of[slot]];
    details->tag_count = tags->texts.count;
    if (!details->tag_count) return;
    if (earlier && has_same_tags(view, tags, earlier)) {
        details->tags = earlier->tags;
        return;
    }
    const char **texts = ARENA_RAW(arena, const char *, details->tag_count);
    for (uint32_t i = 0; i < details->tag_count; i++)
        texts[i] = keep_string(view, arena, tags->texts.items[i]);
    details->tags = texts;
}

static const uint64_t *keep_ids(const View *view, Arena *arena, const deem_event *details) {
    static const uint64_t none[MAX_PARAMETERS];
    uint64_t ids[MAX_PARAMETERS], any = 0;
    for (uint32_t i = 0; i < details->arg_count; i++) {
        const deem_value *argument = &details->args[i];
        any |= ids[i] = argument->type == DEEM_ENTITY && argument->entity
                            ? view->ids[(Slot)argument->entity]
                            : 0;
    }
    return any ? arena_copy(arena, ids, details->arg_count, sizeof *ids) : none;
}

static bool keep_details(World *world, Slot agent, const Plan *plan, Event *event) {
    jmp_buf escape;
    Arena *arena = &open_log(world)->arena;
    arena->escape = &escape;
    if (ARENA_FAILED(escape)) return false;
    event->details.args = deem_keep_values(arena, event->details.args, event->details.arg_count);
    event->details.arg_ids = keep_ids(&world->state.view, arena, &event->details);
    if (plan) event->steps = deem_keep_plan(&world->state.view, arena, agent, plan);
    if (tells_of_life(&event->details)) keep_identity(world, agent, &event->details);
    return true;
}

static void note_track(const View *view, const Track *track, Event *event) {
    const AgentType *type = type_of(view, track->slot);
    if (event->details.kind == DEEM_EVENT_EMIT) event->action = event->details.action_text;
    if (track->running != NO_INDEX && !track->nesting->is_called)
        event->channels = option_at(type, track->running)->channels;
    /* What is inside another runs on that one's channels, unless it names its own. */
    for (; track; track = track->nesting->parent) {
        const uint32_t ability = track->running != NO_INDEX ? track->running : track->pending;
        if (ability == NO_INDEX || track->nesting->is_called ||
            !option_at(type, ability)->gives_channels)
            continue;
        event->details.channels = option_at(type, ability)->channels_text;
        return;
    }
}

static void post(World *world, Slot agent, const Track *track, const deem_event *given) {
    const View *view = &world->state.view;
    Event event = {*given, .type = agent_of(world, agent) ? &type_of(view, agent)->label : NULL,
                   .channels = MAIN_CHANNEL};
    deem_event *details = &event.details;
    details->time = view->time;
    details->entity = handle_of(view, agent);
    details->entity_id = view->ids[agent];
    if (agent) export_position(view, agent, details->position);
    if (details->target) {
        details->target_id = view->ids[(Slot)details->target];
        export_position(view, (Slot)details->target, details->target_position);
    }
    if (!details->text) details->text = "";
    if (!details->detail) details->detail = "";
    if (!details->parent_text) details->parent_text = "";
    details->type = event.type ? event.type->name : 0;
    details->type_text = event.type ? event.type->text : "";
    details->entity_name = "";
    if (!details->action_text) details->action_text = "";
    details->channels = track ? "main" : "";
    if (track && has_nesting(track)) note_track(view, track, &event);
    const Plan *plan = track && details->kind == DEEM_EVENT_PLAN ? &track->goal_state->plan : NULL;
    if ((details->arg_count || plan || tells_of_life(details)) &&
        !deem_check_memory(world, keep_details(world, agent, plan, &event)))
        return;
    Events *list = open_list(world);
    deem_check_memory(world, ARRAY_PUSH(&world->allocator, *list, event));
}

uint32_t deem_mark_events(World *world) {
    return open_list(world)->count;
}

void deem_place_spawn_events(World *world, uint32_t mark, Slot spawner) {
    const View *view = &world->state.view;
    Events *list = open_list(world);
    for (uint32_t i = mark; i < list->count; i++) {
        deem_event *details = &list->items[i].details;
        if (details->kind != DEEM_EVENT_SPAWN) continue;
        export_position(view, (Slot)details->entity, details->position);
        export_forward(view, (Slot)details->entity, details);
        details->spawner = handle_of(view, spawner);
        details->spawner_id = spawner ? view->ids[spawner] : 0;
    }
}

void deem_post_event(World *world, Slot agent, deem_event details) {
    post(world, agent, NULL, &details);
}

void deem_post_track_event(World *world, const Track *track, deem_event details) {
    const Track *parent = track->nesting->parent;
    if (parent) {
        uint32_t ability = track->nesting->step == NO_INDEX ? parent->pending : parent->action;
        const Label *label = &option_at(type_of(&world->state.view, track->slot), ability)->label;
        details.parent = label->name;
        details.parent_text = label->text;
    }
    post(world, track->slot, track, &details);
}

void deem_post_step_event(World *world, const Track *track, deem_event details) {
    const Label *action =
        &option_at(type_of(&world->state.view, track->slot), track->action)->label;
    details.action = action->name;
    details.action_text = action->text;
    deem_post_track_event(world, track, details);
}

void deem_post_option_event(World *world, const Track *track, deem_event details,
                            const Option *option, const Value *arguments) {
    deem_value args[MAX_PARAMETERS];
    deem_export_arguments(&world->state.view, option, arguments, args);
    details.name = option->label.name;
    details.text = option->label.text;
    details.args = args;
    details.arg_count = option->parameters.count;
    details.target = handle_of(&world->state.view, first_entity(option, arguments));
    deem_post_track_event(world, track, details);
}

const char *deem_spell_cause(World *world, Cause cause) {
    jmp_buf escape;
    Arena *arena = &open_log(world)->arena;
    arena->escape = &escape;
    if (ARENA_FAILED(escape)) return NULL;
    return cause.subject ? deem_arena_format(arena, "`%s` %s", cause.subject, cause.verdict)
                         : deem_arena_text(arena, cause.verdict, strlen(cause.verdict));
}

void deem_post_end_event(World *world, const Track *track, deem_event_kind kind,
                         const Option *option, const Value *arguments, Ending ending) {
    deem_event details = {.kind = kind, .reason = ending.reason};
    if (ending.cause.verdict) {
        details.detail = deem_spell_cause(world, ending.cause);
        deem_check_memory(world, details.detail);
    }
    deem_post_option_event(world, track, details, option, arguments);
}

void deem_post_warning(World *world, uint64_t key, const char *message) {
    const Event warning = {
        {.name = key, .detail = deem_spell_cause(world, (Cause){NULL, message})}};
    deem_check_memory(world, warning.details.detail &&
                                 ARRAY_PUSH(&world->allocator, open_log(world)->early, warning));
}

void deem_adopt_event(World *world, const Event *event, bool is_late) {
    Event own = *event;
    if (!own.details.kind) {
        deem_log_once(world, own.details.name, own.details.detail);
        return;
    }
    if (*own.details.detail)
        own.details.detail = deem_spell_cause(world, (Cause){NULL, own.details.detail});
    Events *list = is_late ? &world->events.late : &world->events.early;
    deem_check_memory(world, own.details.detail &&
                                 (!own.details.arg_count || keep_details(world, 0, NULL, &own)) &&
                                 ARRAY_PUSH(&world->allocator, *list, own));
}

void deem_swap_event_logs(World *world) {
    EventLog read = world->events;
    arena_reset(&read.arena);
    read.early.count = read.late.count = 0;
    world->events = world->next_events;
    world->next_events = read;
    world->events_at_retirement = 0;

    uint32_t stale = world->retired_before_tick;
    for (uint32_t i = 0; i < world->retired.count; i++) {
        if (i < stale) {
            deem_model_release(world->retired.items[i]);
        } else {
            world->retired.items[i - stale] = world->retired.items[i];
        }
    }
    world->retired_before_tick = world->retired.count -= stale;
}

void deem_free_event_log(World *world, EventLog *log) {
    deem_arena_free(&log->arena);
    ARRAY_FREE(&world->allocator, log->early);
    ARRAY_FREE(&world->allocator, log->late);
}

uint32_t deem_world_event_count(const deem_world *world) {
    return world ? world->events.early.count + world->events.late.count : 0;
}

static const Event *event_at(const World *world, uint32_t index) {
    if (index >= deem_world_event_count(world)) return NULL;
    const EventLog *log = &world->events;
    return index < log->early.count ? &log->early.items[index]
                                    : &log->late.items[index - log->early.count];
}

deem_status deem_world_get_event(const deem_world *world, uint32_t index, deem_event *event) {
    const Event *found = event_at(world, index);
    bool is_read = found && deem_sized_write(event, &found->details, sizeof found->details);
    return deem_plain_status(world, is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}

deem_status deem_world_get_event_step(const deem_world *world, uint32_t event_index, uint32_t index,
                                      deem_plan_step *step) {
    const Event *found = event_at(world, event_index);
    bool is_read = found && found->steps && index < found->details.step_count &&
                   deem_sized_write(step, &found->steps[index], sizeof *found->steps);
    return deem_plain_status(world, is_read ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}
