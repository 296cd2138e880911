/* The records of what goes on around decisions: events, maps, reloads and restores. */
#include "host/trace/packer.h"
#include "world/core/tools.h"
#include "world/sense/percepts.h"

static void pack_steps(Packer *packer, const Event *event) {
    pack_code(packer, AS_steps, CODE_LIST);
    for (uint32_t i = 0; i < event->details.step_count; i++) {
        const deem_plan_step *step = &event->steps[i];
        pack_code(packer, IN_LIST, CODE_OBJECT);
        deem_pack_call(packer, step->text, step->args, step->arg_count);
        pack_float(packer, AS_cost, step->cost);
        pack_end(packer);
    }
    pack_end(packer);
}

static void pack_why(Packer *packer, WhyLines why) {
    pack_code(packer, AS_why, CODE_LIST);
    EACH (const WhyLine, line, why) {
        pack_code(packer, IN_LIST, CODE_OBJECT);
        deem_pack_whole(packer, AS_depth, line->depth);
        deem_pack_text(packer, AS_text, line->text);
        if (line->place.line) {
            const Model *model = packer->world->state.model;
            deem_pack_text(packer, AS_file, model->files.items[line->place.file]);
            deem_pack_whole(packer, AS_line, line->place.line);
            deem_pack_whole(packer, AS_column, line->place.column);
        }
        pack_end(packer);
    }
    pack_end(packer);
}

/* It goes by the fields that are set and not by the kind, so a new kind needs nothing here. */
void deem_pack_event(Packer *packer, const Event *event, WhyLines why) {
    const deem_event *told = &event->details;
    deem_pack_head(packer, RECORD_EVENT, told->time, told->entity, false);
    deem_pack_label(packer, AS_agent, told->entity);
    deem_pack_handle(packer, AS_id, told->entity);
    deem_pack_text(packer, AS_event, deem_event_word(told->kind));
    if (*told->text || told->arg_count) {
        deem_pack_call(packer, told->text, told->args, told->arg_count);
    }
    if (event->action) deem_pack_text(packer, AS_action, event->action);
    if (told->kind == DEEM_EVENT_START) deem_pack_channels(packer, event->channels);
    if (told->parent) deem_pack_text(packer, AS_parent, told->parent_text);
    if (told->target) deem_pack_label(packer, AS_target, told->target);
    if (told->reason) deem_pack_text(packer, AS_reason, deem_reason_text(told->reason));
    if (*told->detail) deem_pack_text(packer, AS_detail, told->detail);
    if (told->ticket) deem_pack_handle(packer, AS_ticket, told->ticket);
    if (event->steps || told->cost) pack_float(packer, AS_cost, told->cost);
    if (event->steps) pack_steps(packer, event);
    if (why.count) pack_why(packer, why);
}

static void pack_identity(Packer *packer, const View *view, Slot slot) {
    uint64_t identity = hash_add(scramble(view->births[slot]), view->tag_set_of[slot]);
    if (!deem_pack_shared(packer, identity)) return;
    deem_pack_handle(packer, AS_id, handle_of(view, slot));
    deem_pack_label(packer, AS_label, handle_of(view, slot));
    uint32_t type = view->type_names[slot];
    deem_pack_text(packer, AS_type, type ? string_text(view->strings, type) : NULL);
    pack_code(packer, AS_tags, CODE_LIST);
    EACH (const uint32_t, tag, view->tag_sets.items[view->tag_set_of[slot]].texts) {
        deem_pack_text(packer, IN_LIST, string_text(view->strings, *tag));
    }
    pack_end(packer);
    deem_pack_shared_end(packer);
}

/* With these, the level and its doors, what an agent saw can be drawn again. */
static void pack_varied_sights(Packer *packer, const View *view, Slot slot) {
    const AgentType *type = type_of(view, slot);
    bool has_any = false;
    for (uint32_t i = 0; i < type->own_sensor_count; i++) {
        const Sensor *written = &view->model->sensors.items[type->sensors.items[i]];
        if (!written->is_occluded || !(written->varied.radius || written->varied.fov)) continue;
        if (!has_any) pack_code(packer, AS_senses, CODE_LIST);
        has_any = true;
        Sensor room;
        const Sensor *sensor = sensor_for(view, slot, type->sensors.items[i], &room);
        pack_code(packer, IN_LIST, CODE_OBJECT);
        deem_pack_text(packer, AS_name, sensor->label.text);
        pack_float(packer, AS_radius, sensor->radius);
        pack_float(packer, AS_fov, sensor->fov);
        pack_end(packer);
    }
    if (has_any) pack_end(packer);
}

static void pack_level(Packer *packer, const State *state) {
    const View *view = &state->view;
    deem_pack_text(packer, AS_level, state->model->levels.items[state->level - 1].label.text);
    if (!view->level) return;
    pack_code(packer, AS_open, CODE_LIST);
    for (uint32_t i = 0; view->door_word_count && i < view->level->walls.count; i++) {
        const uint32_t door = view->level->desc.walls.items[i].door;
        if (door != NO_INDEX && !bit_get(view->doors->stand, door))
            deem_pack_whole(packer, IN_LIST, i);
    }
    pack_end(packer);
}

static void pack_entity(Packer *packer, const View *view, Slot slot) {
    pack_code(packer, IN_LIST, CODE_OBJECT);
    pack_identity(packer, view, slot);
    deem_pack_vec3(packer, AS_position, position_of(view, slot));
    deem_pack_vec3(packer, AS_forward, forward_of(view, slot));
    const Agent *agent = agent_of(packer->world, slot);
    const Track *track = agent ? deem_innermost_track(type_of(view, slot), agent) : NULL;
    if (track && track->action != NO_INDEX) {
        const Option *action = option_at(type_of(view, slot), track->action);
        Slot target = living(view, first_entity(action, track->action_arguments));
        deem_pack_text(packer, AS_action, action->label.text);
        if (target) deem_pack_handle(packer, AS_target, handle_of(view, target));
    }
    if (agent && view->level) pack_varied_sights(packer, view, slot);
    pack_end(packer);
}

void deem_pack_map(Packer *packer, Slots shown) {
    const State *state = &packer->world->state;
    deem_pack_head(packer, RECORD_MAP, state->view.time, DEEM_NONE, false);
    deem_pack_whole(packer, AS_total, state->stats.entities);
    if (state->level) pack_level(packer, state);
    pack_code(packer, AS_entities, CODE_LIST);
    /* Nothing else visits an agent that carries on, so each is a cache miss, and these overlap. */
    EACH (const Slot, slot, shown) {
        const Agent *agent = agent_of(packer->world, *slot);
        if (agent) PREFETCH(&agent->track);
        PREFETCH(&state->view.births[*slot]);
        PREFETCH(&state->view.tag_set_of[*slot]);
        PREFETCH(&state->view.variables.positions[*slot]);
    }
    EACH (const Slot, slot, shown) pack_entity(packer, &state->view, *slot);
    pack_end(packer);
}

void deem_pack_unwatched(Packer *packer, deem_entity agent) {
    deem_pack_head(packer, RECORD_UNWATCHED, packer->world->state.view.time, agent, false);
    deem_pack_label(packer, AS_agent, agent);
    deem_pack_handle(packer, AS_id, agent);
}

void deem_pack_reload(Packer *packer, RecordKind kind) {
    const State *state = &packer->world->state;
    deem_pack_head(packer, kind, state->view.time, DEEM_NONE, false);
    pack_code(packer, AS_changes, CODE_LIST);
    EACH (const deem_change, change, state->changes) {
        deem_pack_text(packer, IN_LIST, change->message);
    }
    pack_end(packer);
}
