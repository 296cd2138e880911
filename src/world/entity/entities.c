/* Adding and removing entities. */
#include "world/entity/entities.h"
#include "state/format.h"
#include "world/core/api.h"
#include "world/core/events.h"

typedef ARRAY(uint32_t) TagNames;

static bool add_text(State *state, TagNames *texts, const char *text) {
    uint32_t index = deem_strings_intern(state->view.strings, text);
    EACH (const uint32_t, known, *texts) {
        if (*known == index) return true;
    }
    return index != NO_INDEX && ARRAY_PUSH(&state->small, *texts, index);
}

static bool add_model_tags(State *state, TagNames *texts, Indexes tags) {
    EACH (const uint32_t, tag, tags) {
        if (!add_text(state, texts, state->model->tags.items[*tag].label.text)) return false;
    }
    return true;
}

static uint32_t tag_set_for(State *state, const EntityDesc *newcomer, const AgentType *type,
                            uint32_t name) {
    TagNames texts = {0};
    bool has_memory = add_model_tags(state, &texts, type ? type->tags : (Indexes){0}) &&
                      add_model_tags(state, &texts, newcomer->model_tags);
    for (uint32_t i = 0; i < newcomer->tags.count && has_memory; i++) {
        has_memory = add_text(state, &texts, newcomer->tags.items[i]);
    }
    uint32_t set = has_memory ? deem_tag_set(state, texts.items, texts.count, name) : NO_INDEX;
    ARRAY_FREE(&state->small, texts);
    return set;
}

/* Room is made now for all that the entity's whole life needs, so that removing it cannot fail. */
static bool make_room(World *world, uint32_t agent_type) {
    State *state = &world->state;
    const Allocator *allocator = &world->allocator;
    uint32_t slots = state->view.slot_count + !state->vacant.count;
    if (state->view.entities.count == state->slot_room &&
        state->hole_counts[state->model->tags.count])
        deem_close_holes(state, NO_INDEX);
    return deem_state_reserve(state, allocator, slots) &&
           deem_map_reserve(allocator, &state->by_name, state->by_name.count + 1) &&
           (agent_type == NO_INDEX ||
            (deem_state_reserve_brains(state, allocator, 1) &&
             ARRAY_RESERVE(allocator, state->agents, state->agents.count + 1) &&
             ARRAY_RESERVE(allocator, state->members[agent_type],
                           state->members[agent_type].count + 1)));
}

/* A variable whose default names an entity has that default only while the entity lives. */
static void update_named(State *state, deem_name name, Slot slot) {
    View *view = &state->view;
    uint32_t index = model_find(state->model, NAME_ENTITY, name);
    if (index == NO_INDEX) return;
    view->named[index] = slot;
    EACH (const uint32_t, holder, state->model->entity_variables) {
        const Variable *variable = &state->model->variables.items[*holder];
        const Node *initial = model_node(state->model, variable->initial_entity);
        if (!slot || initial->op != OP_NAMED_ENTITY || initial->subject != index) continue;
        if (!view_stored(view, variable, 0).u)
            deem_storage_set(&view->variables, variable, 0, word_value(slot));
    }
}

void deem_attach_agent(State *state, Slot slot, uint32_t type, Agent *agent) {
    deem_state_add_brain(state, slot);
    state->view.types[brain_of(&state->view, slot)] = type;
    state->view.memories[brain_of(&state->view, slot)] = &agent->memory;
    state->agents.items[state->agents.count++] = slot;
    state->members[type].items[state->members[type].count++] = slot;
    state->stats.agents++;
    deem_publish_running(&state->view, slot);
}

void deem_announce_name(State *state, Slot slot) {
    deem_name name = deem_name_of(string_text(state->view.strings, state->view.names[slot]));
    deem_map_set(&state->by_name, name, slot);
    update_named(state, name, slot);
}

void deem_init_agent(State *state, Slot slot, bool is_passive) {
    Agent *agent = (Agent *)memory_of(&state->view, slot);
    agent->memory.random = random_stream(state->view.seed, state->view.births[slot]);
    agent->is_passive = is_passive;
    agent->ordinal = (uint32_t)state->agent_count++;
    state->think_flags[slot] = IS_WOKEN | rest_flags(agent);
    state->thought_in[slot] = (uint32_t)state->stats.ticks;
    if (type_of(&state->view, slot)->sensors.count)
        state->sense_at[brain_of(&state->view, slot)] = -INFINITY;
}

static bool try_to_add(World *world, const EntityDesc *newcomer, Slot *added) {
    State *state = &world->state;
    View *view = &state->view;
    const AgentType *type =
        newcomer->agent_type == NO_INDEX ? NULL : &state->model->agents.items[newcomer->agent_type];
    uint32_t name = newcomer->name ? deem_strings_intern(view->strings, newcomer->name) : 0;
    const char *type_text = type ? type->label.text : newcomer->awaited_type;
    uint32_t type_name = type_text ? deem_strings_intern(view->strings, type_text) : 0;
    if (name == NO_INDEX || type_name == NO_INDEX) return false;
    uint32_t tag_set = tag_set_for(state, newcomer, type, name);
    if (tag_set == NO_INDEX || !make_room(world, newcomer->agent_type)) return false;

    Slot slot =
        state->vacant.count ? state->vacant.items[state->vacant.count - 1] : view->slot_count;
    view->births[slot] = state->birth_count + 1;
    Agent *agent = type ? deem_agent_create(&state->small, type, slot) : NULL;
    if ((type && !agent) ||
        !deem_storage_add(&view->variables, slot, (uint64_t)type_name << 32 | tag_set,
                          newcomer->expected) ||
        !deem_retag(state, &world->allocator, slot, tag_set)) {
        deem_agent_destroy(&state->small, type, agent);
        deem_state_clear_slot(state, slot);
        return false;
    }
    slot == view->slot_count ? view->slot_count++ : state->vacant.count--;
    state->birth_count++;
    state->stats.entities++;
    view->is_alive[slot] = true;
    view->generations[slot]++;
    view->ids[slot] = newcomer->id;
    view->names[slot] = name;
    view->type_names[slot] = type_name;
    view->entities.items[view->entities.count++] = slot;
    if (agent) {
        deem_attach_agent(state, slot, newcomer->agent_type, agent);
        deem_init_agent(state, slot, newcomer->is_passive);
    } else if (type_name) {
        state->think_flags[slot] = AWAITS_STATE | (newcomer->is_passive ? WAS_PASSIVE : 0);
    }
    if (name) deem_announce_name(state, slot);
    note_entity_changed(view, slot);
    *added = slot;
    return true;
}

static void check_name_can_be_matched(World *world, Slot slot, const char *name) {
    EACH (const Tag, tag, world->state.model->tags) {
        if (!tag->pattern || deem_pattern_match(tag->pattern, name, strlen(name)) != MATCH_GAVE_UP)
            continue;
        deem_warn(world, tag->label.place, slot,
                  "`match` leaves an entity out, as " PATTERN_LIMIT_TEXT ": " PATTERN_LIMIT_HELP);
    }
}

deem_status deem_add_entity(World *world, const EntityDesc *newcomer, Slot *slot) {
    const State *state = &world->state;
    if (deem_world_find(world, deem_name_of(newcomer->name))) {
        return deem_refuse(world, DEEM_ERROR_DUPLICATE, "there is already an entity named `%s`",
                           newcomer->name);
    }
    if (state->view.slot_count >= MAX_ENTITIES && !state->vacant.count) {
        return deem_refuse(world, DEEM_ERROR_REFUSED, "a world holds fewer than %d entities",
                           MAX_ENTITIES);
    }
    if (!deem_check_memory(world, try_to_add(world, newcomer, slot))) return DEEM_ERROR_MEMORY;
    if (newcomer->name) check_name_can_be_matched(world, *slot, newcomer->name);
    deem_post_event(world, *slot, (deem_event){.kind = DEEM_EVENT_SPAWN});
    return DEEM_OK;
}

void deem_drop_way(State *state, Slot agent) {
    Way **way = &state->ways[brain_of(&state->view, agent)];
    if (*way) ARRAY_FREE(&state->small, (*way)->corners);
    deem_free(&state->small, *way, sizeof **way);
    *way = NULL;
    state->cruises[brain_of(&state->view, agent)].speed = 0;
}

static void remove_brain(World *world, Slot slot) {
    State *state = &world->state;
    deem_drop_way(state, slot);
    deem_quadtree_enrol(&state->bodies, &state->view, slot, false);
    deem_agent_destroy(&state->small, type_of(&state->view, slot), agent_of(world, slot));
    state->view.memories[brain_of(&state->view, slot)] = NULL;
    state->view.types[brain_of(&state->view, slot)] = NO_INDEX;
    state->view.has_cooldowns[brain_of(&state->view, slot)] = false;
    state->think_flags[slot] = IS_DORMANT;
    state->cruises[brain_of(&state->view, slot)].speed = 0;
    state->act_at[brain_of(&state->view, slot)] = state->sense_at[brain_of(&state->view, slot)] =
        INFINITY;
    state->stats.agents--;
}

void deem_remove_entity(World *world, Slot slot) {
    State *state = &world->state;
    View *view = &state->view;
    if (agent_of(world, slot)) remove_brain(world, slot);
    deem_post_event(world, slot, (deem_event){.kind = DEEM_EVENT_DESPAWN});

    while (first_child_of(view, slot))
        deem_store(world, VARIABLE_PARENT, first_child_of(view, slot), word_value(0));
    deem_store(world, VARIABLE_PARENT, slot, word_value(0));
    if (view->names[slot]) {
        deem_name name = deem_name_of(string_text(view->strings, view->names[slot]));
        deem_map_remove(&state->by_name, name);
        update_named(state, name, 0);
    }
    view->is_alive[slot] = false;
    view->claimants[slot] = 0;
    if (view->claim_counts) view->claim_counts[slot] = 0;
    note_entity_changed(view, slot);
    view->has_dead = true;
    state->despawned.items[state->despawned.count++] = slot;
    state->thought_in[slot] = (uint32_t)state->stats.ticks;
    state->stats.entities--;
}

uint32_t deem_world_has(const deem_world *world, deem_entity entity) {
    return world && slot_of(&world->state.view, entity);
}

deem_entity deem_world_find(const deem_world *world, deem_name name) {
    uint32_t slot = world ? map_get(&world->state.by_name, name) : NO_INDEX;
    return slot == NO_INDEX ? DEEM_NONE : handle_of(&world->state.view, slot);
}

deem_status deem_world_set_id(deem_world *world, deem_entity entity, uint64_t id) {
    Slot slot;
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status == DEEM_OK) status = deem_find_entity(world, entity, &slot);
    if (status == DEEM_OK) world->state.view.ids[slot] = id;
    return status;
}

deem_status deem_world_get_id(const deem_world *world, deem_entity entity, uint64_t *id) {
    if (!world || !id) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    Slot slot = slot_of(&world->state.view, entity);
    if (slot) *id = world->state.view.ids[slot];
    return deem_plain_status(world, slot ? DEEM_OK : DEEM_ERROR_STALE);
}

deem_status deem_world_get_entity_info(const deem_world *world, deem_entity entity,
                                       deem_entity_info *info) {
    if (!world) return DEEM_ERROR_ARGUMENT;
    const View *view = &world->state.view;
    const Slot slot = slot_of(view, entity);
    if (!slot) return deem_plain_status(world, DEEM_ERROR_STALE);
    const char *type = string_text(view->strings, view->type_names[slot]);
    const deem_entity_info found = {sizeof found,
                                    agent_of(world, slot) != NULL,
                                    deem_name_of(type),
                                    type,
                                    string_text(view->strings, view->names[slot]),
                                    view->tag_sets.items[view->tag_set_of[slot]].texts.count};
    return deem_plain_status(
        world, deem_sized_write(info, &found, sizeof found) ? DEEM_OK : DEEM_ERROR_ARGUMENT);
}
