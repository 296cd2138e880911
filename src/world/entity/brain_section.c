/* Which entities are agents, with their timers and counters, in a snapshot. */
#include "world/entity/entities.h"

uint32_t deem_track_flags(const Track *track) {
    return track->is_in_default_action * SAVED_IN_DEFAULT_ACTION |
           (track->goal_state ? SAVED_GOAL_STATE : 0) | track->is_commanded * SAVED_COMMANDED |
           track->is_pending_commanded * SAVED_PENDING_COMMAND;
}

void deem_save_track_counters(Saver *saver, const Track *track) {
    put(saver, track->began_in);
    put(saver, track->default_action_since);
    put(saver, track->spared | (uint32_t)track->spared_by_goal << 16);
    put_float(saver, track->starting_score);
    put_float(saver, track->pending_score);
}

void deem_restore_track_counters(const AgentRestorer *restoring) {
    Reader *reader = restoring->reader;
    Track passed_over;
    Track *track = restoring->track ? restoring->track : &passed_over;
    track->began_in = get(reader);
    track->default_action_since = get(reader);
    uint32_t spared = get(reader);
    track->spared = (uint16_t)spared;
    track->spared_by_goal = (uint16_t)(spared >> 16);
    track->starting_score = get_float(reader);
    track->pending_score = get_float(reader);
    if (restoring->restorer->is_single_agent)
        track->began_in = track->default_action_since =
            (uint32_t)restoring->restorer->state->stats.ticks - 1;
}

void deem_save_brain(Saver *saver, Slot slot) {
    const View *view = saver->view;
    const State *state = &saver->world->state;
    const Agent *agent = agent_of(saver->world, slot);
    put(saver, type_index_of(view, slot));
    if (!agent) return;
    const Track *track = &agent->track;
    const bool has_more =
        has_nesting(track) || (agent->extras && agent->extras->other_cooldowns.count);
    put(saver, deem_track_flags(track) | agent->is_passive * SAVED_PASSIVE |
                   agent->is_paused * SAVED_PAUSED | (agent->memory.social ? SAVED_SOCIAL : 0) |
                   has_more * SAVED_NESTING);
    put_float(saver, agent->detail);
    put(saver, agent->ordinal);
    deem_save_track_counters(saver, track);
    put_double(saver, state->think_at[brain_of(&state->view, slot)]);
    put_double(saver, state->act_at[brain_of(&state->view, slot)]);
    put_long(saver, agent->memory.random.state);
}

static Agent *make_brain(Restorer *restorer, Slot slot, uint32_t type) {
    State *state = restorer->state;
    const Allocator *allocator = &restorer->world->allocator;
    Agent *agent = deem_agent_create(&state->small, &state->model->agents.items[type], slot);
    check_memory(restorer, agent && deem_state_reserve_brains(state, allocator, 1) &&
                               ARRAY_RESERVE(allocator, state->agents, state->agents.count + 1) &&
                               ARRAY_RESERVE(allocator, state->members[type],
                                             state->members[type].count + 1));
    deem_attach_agent(state, slot, type, agent);
    return agent;
}

static void revive(Restorer *restorer, Slot slot) {
    State *state = restorer->state;
    uint32_t type =
        model_find(state->model, NAME_AGENT,
                   deem_name_of(string_text(state->view.strings, state->view.type_names[slot])));
    uint8_t bits = state->think_flags[slot] &= WAS_PASSIVE | AWAITS_STATE;
    if (type == NO_INDEX) return;
    make_brain(restorer, slot, type);
    deem_init_agent(state, slot, bits & WAS_PASSIVE);
    restorer->revived[type]++;
    if (bits & AWAITS_STATE)
        ARENA_PUSH(restorer->reader.arena, restorer->fixups, (Fixup){slot, .needs_state = true});
}

static bool same_list(Indexes a, Indexes b) {
    return a.count == b.count && memcmp(a.items, b.items, a.count * sizeof *a.items) == 0;
}

static void restore_tags(Restorer *restorer, Slot slot, const SavedAgentType *saved) {
    const View *view = &restorer->state->view;
    const Slot last = restorer->last_slot;
    Indexes tags = restorer->tags[restorer->is_single_agent ? 0 : slot];
    /* Entities come in runs of one kind. */
    bool is_like_last = last && saved == restorer->last_type &&
                        type_index_of(view, slot) == type_index_of(view, last) &&
                        !view->names[slot] && !view->names[last] &&
                        same_list(tags, restorer->tags[last]);
    uint32_t set =
        is_like_last ? view->tag_set_of[last]
                     : deem_restored_tag_set(restorer, slot, tags, saved ? saved->tags : (Names){0},
                                             memory_of(view, slot) ? type_of(view, slot) : NULL);
    check_memory(restorer, deem_retag(restorer->state, &restorer->world->allocator, slot, set));
    restorer->last_slot = slot;
    restorer->last_type = saved;
}

static void get_counters(const AgentRestorer *restoring) {
    Reader *reader = restoring->reader;
    State *state = restoring->restorer->state;
    Agent passed_over;
    Agent *agent = restoring->agent ? restoring->agent : &passed_over;
    agent->detail = get_float(reader);
    require(reader, agent->detail >= 0 && agent->detail <= 1, "a level of detail is out of range");
    agent->ordinal = get(reader);
    deem_restore_track_counters(restoring);
    double think_at = get_time(restoring);
    double act_at = get_time(restoring);
    agent->memory.random.state = get_long(reader);
    if (!restoring->agent) return;
    state->think_at[brain_of(&state->view, restoring->slot)] = think_at;
    state->act_at[brain_of(&state->view, restoring->slot)] = act_at;
}

bool deem_restore_brain(Restorer *restorer, Slot slot, AgentRestorer *restoring) {
    Reader *reader = &restorer->reader;
    const View *view = &restorer->state->view;
    const SavedAgentType *saved = deem_get_agent_type(reader);
    require(reader, !saved || view->is_alive[slot], "a dead entity has a brain");
    if (!view->is_alive[slot]) return false;
    require(reader,
            saved ? !strcmp(saved->name, string_text(view->strings, view->type_names[slot]))
                  : !restorer->is_single_agent,
            "an agent has two types");
    if (!saved) {
        revive(restorer, slot);
    } else if (saved->index == NO_INDEX) {
        restorer->dormant[saved - reader->types.items]++;
    } else if (!restorer->is_single_agent) {
        make_brain(restorer, slot, saved->index);
    }
    restore_tags(restorer, slot, saved);
    if (!saved) return false;
    Agent *agent = (Agent *)memory_of(view, slot);
    *restoring = (AgentRestorer){restorer, reader, saved,       agent ? type_of(view, slot) : NULL,
                                 agent,    slot,   get(reader), {slot}};
    restoring->fixup.track = restoring->track = agent ? &agent->track : NULL;
    get_counters(restoring);
    return true;
}

void deem_note_lost_and_found_types(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    const State *state = restorer->state;
    for (uint32_t i = 0; i < reader->types.count; i++) {
        if (restorer->dormant[i])
            deem_note_change(reader, DEEM_CHANGE_DORMANT, SECTION_OF_AGENTS,
                             reader->types.items[i].name, restorer->dormant[i]);
    }
    for (uint32_t i = 0; i < state->model->agents.count; i++) {
        if (restorer->revived[i])
            deem_note_change(reader, DEEM_CHANGE_REVIVED, SECTION_OF_AGENTS,
                             state->model->agents.items[i].label.text, restorer->revived[i]);
    }
}
