/* Pausing when an agent starts something. */
#include "studio/wire.h"

static bool is_hit(const Breakpoint *breakpoint, const deem_event *event) {
    if (!breakpoint->agent || event->entity != breakpoint->agent) return false;
    for (uint32_t i = 0; i < breakpoint->count; i++) {
        if (breakpoint->names[i] == event->name) return true;
    }
    return !breakpoint->count;
}

void deem_breakpoints_check(Pace *pace, const deem_world *world) {
    if (!pace->standing.agent && !pace->once.agent) return;
    deem_event event = {.size = sizeof event};
    for (uint32_t i = 0; deem_world_get_event(world, i, &event) == DEEM_OK; i++) {
        if (event.kind != DEEM_EVENT_START && event.kind != DEEM_EVENT_PLAN) continue;
        if (is_hit(&pace->standing, &event) || is_hit(&pace->once, &event)) pace_pause(pace);
    }
}

static bool read_names(Request *request, Breakpoint *breakpoint) {
    const Tree *names = deem_request_field(request, "names");
    bool is_list = names && names->kind == TREE_LIST && names->list.count <= BREAKPOINT_NAMES;
    for (uint32_t i = 0; is_list && i < names->list.count; i++) {
        const Tree *name = &names->list.items[i];
        is_list = name->style == STYLE_JSON_STRING;
        if (is_list) breakpoint->names[breakpoint->count++] = deem_name_of(name->text);
    }
    return is_list || deem_reject(request, HTTP_MALFORMED,
                                  "`names` is not a list of up to %d names", BREAKPOINT_NAMES);
}

bool deem_set_breakpoint(Studio *studio, Request *request) {
    Pace *pace = &studio->pace;
    Breakpoint breakpoint = {0};
    if (!deem_request_has(request, "id") || !deem_request_entity(request, &breakpoint.agent) ||
        !read_names(request, &breakpoint)) {
        return false;
    }
    const Tree *once = deem_request_field(request, "once");
    bool is_once = once && tree_is(once, "true");
    if (!is_once && !breakpoint.count) {
        pace->standing.agent = DEEM_NONE;
        return true;
    }
    if (!deem_require_entity(studio, request, breakpoint.agent)) return false;
    *(is_once ? &pace->once : &pace->standing) = breakpoint;
    if (is_once) pace_play(pace);
    return true;
}

const char *deem_breakpoint_holder(const Studio *studio) {
    const Stage *stage = &studio->stage;
    deem_entity agent = studio->pace.standing.agent;
    if (!agent || !stage->world || !deem_world_has(stage->world, agent)) return NULL;
    return deem_arena_format(stage->arena, "%s", deem_entity_text(stage, agent));
}

void deem_breakpoint_hand_to(Studio *studio, const char *label) {
    Stage *stage = &studio->stage;
    deem_value agent;
    if (label && stage->world && deem_value_parse(stage, label, DEEM_ENTITY, NO_INDEX, &agent)) {
        studio->pace.standing.agent = agent.entity;
    }
}

const char *deem_wire_breakpoints(Studio *studio) {
    Arena *arena = &studio->scratch;
    const Breakpoint *standing = &studio->pace.standing;
    const Model *model = deem_studio_model(studio);
    const char *label = deem_breakpoint_holder(studio);
    if (!label || !model) return "null";
    Texts names = {0};
    EACH (const Option, option, model->options) {
        deem_event starting = {.entity = standing->agent, .name = option->label.name};
        if (is_hit(standing, &starting)) ARENA_PUSH(arena, names, option->label.text);
    }
    return OBJECT(arena, {"id", deem_wire_id(arena, standing->agent)},
                  {"label", deem_quoted(arena, label)}, {"names", deem_wire_texts(arena, names)});
}
