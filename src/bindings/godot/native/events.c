/* Turns a tick's events into signals to emit. One that nothing listens to costs no script. */
#include "core.h"

/* A signal's arguments are a letter each: see argument_of. */
static struct {
    const char *text, *arguments;
    Handle name;
} signals[] = {
    [DEEM_EVENT_START] = {"action_started", "na"},
    [DEEM_EVENT_STOP] = {"action_ended", "nr"},
    [DEEM_EVENT_PLAN] = {"plan_found", "np"},
    [DEEM_EVENT_NO_PLAN] = {"plan_failed", "n"},
    [DEEM_EVENT_GOAL_END] = {"goal_ended", "nr"},
    [DEEM_EVENT_EMIT] = {"emitted", "na"},
    [DEEM_EVENT_DESPAWN] = {"despawned", ""},
    [DEEM_EVENT_ASK] = {"request_made", "nt"},
    [DEEM_EVENT_ACCEPT] = {"request_accepted", "nt"},
    [DEEM_EVENT_ASK_END] = {"request_ended", "ntr"},
    [DEEM_EVENT_BECOME] = {"type_changed", "n"},
};

void open_events(void) {
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (signals[i].text) signals[i].name = new_name(signals[i].text);
    }
}

void close_events(void) {
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        if (signals[i].text) free_name(signals[i].name);
    }
}

static Variant plan_of(const Core *core, uint32_t event, uint32_t count) {
    Variant names = empty(KIND(ARRAY));
    deem_plan_step step = {.size = sizeof step};
    for (uint32_t i = 0; i < count && !deem_world_get_event_step(core->world, event, i, &step); i++)
        push(&names, of_name(step.text));
    return names;
}

static Variant argument_of(const Core *core, const deem_event *event, uint32_t index, char letter) {
    switch (letter) {
    case 'n': return of_name(event->text);
    case 'a': return of_values(core, event->args, event->arg_count);
    case 'r': return of_int(event->reason);
    case 't': return of_entity(core, event->target);
    default: return plan_of(core, index, event->step_count);
    }
}

static bool is_wanted(const Core *core, const Link *link, deem_event_kind kind) {
    if (kind >= COUNT_OF(signals) || !signals[kind].text) return false;
    GDExtensionObjectPtr node = godot.object_get_instance_from_id(link->node);
    if (!node) return false;
    /* The session acts on these itself. */
    if (kind == DEEM_EVENT_DESPAWN || kind == DEEM_EVENT_EMIT || kind == DEEM_EVENT_BECOME)
        return true;
    if (!(link->flags & LINK_IS_AGENT)) return false;
    /* Whoever hears one signal may go on to await the next, in the same tick. */
    if (link->heard_in == core->listings) return true;
    bool is_heard = false;
    godot.object_method_bind_ptrcall(godot.has_connections, node,
                                     (const void *[]){&signals[kind].name}, &is_heard);
    return is_heard;
}

/* Each is an array of the node, the signal and its arguments. */
static Variant list_signals(Core *core, const Argument *args) {
    (void)args;
    core->listings++;
    Variant list = empty(KIND(ARRAY));
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0, count = deem_world_event_count(core->world); i < count; i++) {
        deem_world_get_event(core->world, i, &event);
        Link *link = find_link(core, event.entity, event.entity_id);
        if (!link && event.kind != DEEM_EVENT_DESPAWN) link = link_of(core, event.entity);
        if (!link || !is_wanted(core, link, event.kind)) continue;
        link->heard_in = core->listings;
        Variant signal = empty(KIND(ARRAY));
        push(&signal, of_object(link->node));
        push(&signal, of_name(signals[event.kind].text));
        for (const char *letter = signals[event.kind].arguments; *letter; letter++)
            push(&signal, argument_of(core, &event, i, *letter));
        push(&list, signal);
    }
    return list;
}

/* Whether the tick spawned an entity that has no node. */
static Variant has_strangers(Core *core, const Argument *args) {
    (void)args;
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0, count = deem_world_event_count(core->world); i < count; i++) {
        deem_world_get_event(core->world, i, &event);
        if (event.kind == DEEM_EVENT_SPAWN && deem_world_has(core->world, event.entity) &&
            !link_of(core, event.entity)) {
            return of_bool(true);
        }
    }
    return of_bool(false);
}

const Function event_functions[] = {
    {"list_signals", "a:", list_signals},
    {"has_strangers", "b:", has_strangers},
    {NULL},
};
