/* Changing an agent's type. */
#include "world/core/api.h"
#include "world/core/events.h"
#include "world/core/timers.h"
#include "world/entity/entities.h"

static bool has_text(const State *state, Indexes tags, uint32_t text) {
    EACH (const uint32_t, tag, tags) {
        if (!strcmp(state->model->tags.items[*tag].label.text,
                    string_text(state->view.strings, text)))
            return true;
    }
    return false;
}

/* Its own tags stay. NO_INDEX if there is no memory. */
static uint32_t tag_set_as(State *state, Slot slot, const AgentType *type) {
    const View *view = &state->view;
    const TagSet *old = &view->tag_sets.items[view->tag_set_of[slot]];
    ARRAY(uint32_t) texts = {0};
    bool has_memory = true;
    EACH (const uint32_t, tag, type->tags) {
        uint32_t text =
            deem_strings_intern(view->strings, state->model->tags.items[*tag].label.text);
        has_memory = has_memory && text != NO_INDEX && ARRAY_PUSH(&state->small, texts, text);
    }
    EACH (const uint32_t, text, old->texts) {
        if (has_memory && !has_text(state, type->tags, *text) &&
            !has_text(state, type_of(view, slot)->tags, *text))
            has_memory = ARRAY_PUSH(&state->small, texts, *text);
    }
    uint32_t set =
        has_memory ? deem_tag_set(state, texts.items, texts.count, view->names[slot]) : NO_INDEX;
    ARRAY_FREE(&state->small, texts);
    return set;
}

/* The first of a type's abilities that has this definition, or NO_INDEX. */
static uint32_t ability_with(const AgentType *type, uint32_t definition) {
    for (uint32_t i = 0; i < type->abilities.count; i++) {
        if (option_at(type, i)->definition == definition) return i;
    }
    return NO_INDEX;
}

/* One of an option that the new type lacks is kept aside, as the agent may change back. */
static bool carry_cooldown(State *state, const AgentType *type, Agent *agent, Cooldown cooldown) {
    if (cooldown.reason != DEEM_DROP_COOLDOWN || is_due(cooldown.until, state->view.time))
        return true;
    const uint32_t ability = ability_with(type, cooldown.ability);
    if (ability == NO_INDEX)
        return deem_agent_extras(&state->small, agent) &&
               ARRAY_PUSH(&state->small, agent->extras->other_cooldowns, cooldown);
    cooldown.ability = ability;
    return ARRAY_PUSH(&state->small, agent->memory.cooldowns, cooldown);
}

static bool carry_times(State *state, Slot slot, const AgentType *type, Agent *agent) {
    const Agent *old = agent_in(&state->view, slot);
    const AgentType *old_type = type_of(&state->view, slot);
    EACH (const Ability, ability, type->abilities) {
        uint32_t before = ability->clock == NO_INDEX
                              ? NO_INDEX
                              : ability_with(old_type, ability->option->definition);
        if (before != NO_INDEX)
            agent->memory.ended_at[ability->clock] =
                old->memory.ended_at[old_type->abilities.items[before].clock];
    }
    EACH (const Cooldown, held, old->memory.cooldowns) {
        Cooldown cooldown = *held;
        cooldown.ability = option_at(old_type, held->ability)->definition;
        if (!carry_cooldown(state, type, agent, cooldown)) return false;
    }
    for (uint32_t i = 0; old->extras && i < old->extras->other_cooldowns.count; i++) {
        if (!carry_cooldown(state, type, agent, old->extras->other_cooldowns.items[i]))
            return false;
    }
    return true;
}

static void move_memory(const View *view, Slot slot, const AgentType *type, Agent *agent) {
    Agent *old = agent_in(view, slot);
    for (uint32_t i = 0; i < type->sensors.count; i++) {
        Sense *sense = view_sense(view, slot, type->sensors.items[i]);
        if (!sense) continue;
        agent->memory.senses[i] = *sense;
        *sense = (Sense){0};
    }
    if (old->memory.social && agent->memory.social) {
        Social *from = old->memory.social, *to = agent->memory.social;
        *to = (Social){.askers = from->askers, .lessons = from->lessons};
        from->askers = (Slots){0};
        from->lessons = (Lessons){0};
    }
    agent->memory.random = old->memory.random;
    agent->detail = old->detail;
    agent->ordinal = old->ordinal;
    agent->is_passive = old->is_passive;
    agent->is_paused = old->is_paused;
}

static void move_member(State *state, Slot slot, uint32_t type) {
    Slots *from = &state->members[type_index_of(&state->view, slot)], *to = &state->members[type];
    uint32_t at = deem_place_by_birth(&state->view, from, slot);
    memmove(from->items + at, from->items + at + 1, (--from->count - at) * sizeof(Slot));
    at = deem_place_by_birth(&state->view, to, slot);
    memmove(to->items + at + 1, to->items + at, (to->count++ - at) * sizeof(Slot));
    to->items[at] = slot;
}

bool deem_change_type(World *world, Slot slot, uint32_t index) {
    State *state = &world->state;
    View *view = &state->view;
    const AgentType *type = &state->model->agents.items[index];
    const uint32_t name = deem_strings_intern(view->strings, type->label.text);
    const uint32_t tags = tag_set_as(state, slot, type);
    Agent *agent = deem_agent_create(&state->small, type, slot);
    if (!agent || name == NO_INDEX || tags == NO_INDEX || !carry_times(state, slot, type, agent) ||
        !ARRAY_RESERVE(&world->allocator, state->members[index], state->members[index].count + 1) ||
        !deem_retag(state, &world->allocator, slot, tags)) {
        deem_agent_destroy(&state->small, type, agent);
        return deem_check_memory(world, false);
    }
    move_memory(view, slot, type, agent);
    move_member(state, slot, index);
    deem_agent_destroy(&state->small, type_of(view, slot), agent_in(view, slot));
    view->types[brain_of(view, slot)] = index;
    view->type_names[slot] = name;
    view->memories[brain_of(view, slot)] = &agent->memory;
    view->has_cooldowns[brain_of(view, slot)] = agent->memory.cooldowns.count > 0;
    deem_publish_running(view, slot);
    state->think_flags[slot] = IS_WOKEN | rest_flags(agent);
    state->sense_at[brain_of(&state->view, slot)] = deem_next_sensing(view, slot);
    attend_soon(state, slot);
    const Label *label = &type->label;
    deem_post_event(
        world, slot,
        (deem_event){.kind = DEEM_EVENT_BECOME, .name = label->name, .text = label->text});
    return true;
}
