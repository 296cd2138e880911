/* Slots, and the entities in them with their names and tags, in a snapshot. */
#include "world/entity/entities.h"

static void put_tags(Saver *saver, const TagSet *set) {
    put(saver, set->texts.count);
    EACH (const uint32_t, text, set->texts) put_string(saver, *text);
}

void deem_put_entity(Saver *saver, Slot slot) {
    const View *view = saver->view;
    put_long(saver, view->ids[slot]);
    put_string(saver, view->names[slot]);
    put_string(saver, view->type_names[slot]);
    put(saver, saver->world->state.think_flags[slot]);
    put(saver, saver->world->state.thought_in[slot]);
    put_tags(saver, &view->tag_sets.items[view->tag_set_of[slot]]);
}

static void save_entities(Saver *saver) {
    const State *state = &saver->world->state;
    const View *view = saver->view;
    expect_words(saver, 14 * (size_t)view->slot_count);
    put_list(saver, view->generations, view->slot_count);
    put_list(saver, state->vacant.items, state->vacant.count);
    const Slots *lists[] = {&state->despawned, &state->released, &view->entities};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const bool has_holes = lists[i] == &view->entities;
        put(saver, lists[i]->count - (has_holes ? state->hole_counts[view->model->tags.count] : 0));
        EACH (const Slot, slot, *lists[i]) {
            if (!*slot) continue;
            put(saver, *slot);
            put_long(saver, view->births[*slot]);
            deem_put_entity(saver, *slot);
        }
    }
    put(saver, view->has_dead);
}

typedef ARRAY(uint32_t) TagNames;

static void add_tag(Restorer *restorer, TagNames *texts, uint32_t text) {
    check_memory(restorer, text != NO_INDEX);
    EACH (const uint32_t, known, *texts) {
        if (*known == text) return;
    }
    ARENA_PUSH(restorer->reader.arena, *texts, text);
}

static bool is_among(Names names, const char *name) {
    for (uint32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) return true;
    }
    return false;
}

uint32_t deem_restored_tag_set(Restorer *restorer, Slot slot, Indexes saved, Names old_tags,
                               const AgentType *type) {
    State *state = restorer->state;
    Arena *arena = restorer->reader.arena;
    ArenaMark mark = arena_mark(arena);
    TagNames texts = {0};
    ARRAY(const char *) new_tags = {0};
    EACH (const uint32_t, tag, (type ? type->tags : (Indexes){0}))
        ARENA_PUSH(arena, new_tags, state->model->tags.items[*tag].label.text);
    EACH (const uint32_t, index, saved) {
        uint32_t text = deem_restored_text(restorer, *index);
        const char *name = string_text(state->view.strings, text);
        if (!type || !is_among(old_tags, name) ||
            is_among((Names){new_tags.items, new_tags.count}, name))
            add_tag(restorer, &texts, text);
    }
    for (uint32_t i = 0; i < new_tags.count; i++) {
        if (!is_among(old_tags, new_tags.items[i]))
            add_tag(restorer, &texts, deem_strings_intern(state->view.strings, new_tags.items[i]));
    }
    uint32_t set = deem_tag_set(state, texts.items, texts.count, state->view.names[slot]);
    check_memory(restorer, set != NO_INDEX);
    arena_rewind(arena, mark);
    return set;
}

/* Returns a mark for each slot, for whether a list has it. */
static uint8_t *get_slots(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    State *state = restorer->state;
    const Allocator *allocator = &restorer->world->allocator;
    Indexes generations = deem_get_list(reader);
    require(reader, generations.count > 0 && generations.count <= MAX_ENTITIES,
            "it has too many entities");
    check_memory(restorer, deem_state_reserve(state, allocator,
                                              MAX(generations.count, restorer->world->capacity)));
    state->view.slot_count = generations.count;
    memcpy(state->view.generations, generations.items, generations.count * sizeof(uint32_t));
    state->view.generations[0] = 0;
    uint8_t *is_listed = ARENA_NEW(reader->arena, uint8_t, generations.count);
    is_listed[0] = true;
    restorer->tags = ARENA_RAW(reader->arena, Indexes, generations.count);
    return is_listed;
}

static void list_slot(Restorer *restorer, uint8_t *is_listed, Slots *list, Slot slot) {
    require(&restorer->reader, slot < restorer->state->view.slot_count && !is_listed[slot],
            "an entity is there twice");
    is_listed[slot] = true;
    check_memory(restorer, ARRAY_PUSH(&restorer->world->allocator, *list, slot));
}

/* Returns its tags. */
static Indexes get_entity(Restorer *restorer, Slot slot) {
    State *state = restorer->state;
    Reader *reader = &restorer->reader;
    state->view.ids[slot] = get_long(reader);
    state->view.names[slot] = deem_restored_text(restorer, get(reader));
    state->view.type_names[slot] = deem_restored_text(restorer, get(reader));
    state->think_flags[slot] = (uint8_t)get(reader);
    state->thought_in[slot] = get(reader);
    return deem_get_list(reader);
}

static void give_row(Restorer *restorer, Slot slot) {
    View *view = &restorer->state->view;
    uint64_t kind = view->type_names[slot];
    EACH (const uint32_t, tag, restorer->tags[slot]) kind = hash_add(kind, *tag);
    check_memory(restorer, deem_storage_add(&view->variables, slot, kind, 1));
}

static void tag_dead(Restorer *restorer, Slot slot) {
    const View *view = &restorer->state->view;
    const uint32_t set =
        deem_restored_tag_set(restorer, slot, restorer->tags[slot], (Names){0}, NULL);
    view->tag_set_of[slot] = set;
    deem_storage_note_tags(&view->variables, slot, view->tag_sets.items[set].bits);
}

static void get_entities(Restorer *restorer) {
    uint8_t *is_listed = get_slots(restorer);
    State *state = restorer->state;
    View *view = &state->view;
    Indexes vacant = deem_get_list(&restorer->reader);
    EACH (const Slot, slot, vacant) list_slot(restorer, is_listed, &state->vacant, *slot);
    Slots *const lists[] = {&state->despawned, &state->released, &view->entities};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        uint64_t last_birth = 0;
        for (uint32_t left = get_count(&restorer->reader); left; left--) {
            Slot slot = get_below(&restorer->reader, view->slot_count);
            /* The dead stay among the entities until the next tick. */
            bool is_despawned = lists[i] == &view->entities && slot && is_listed[slot] &&
                                view->births[slot] && !view->is_alive[slot];
            if (is_despawned) is_listed[slot] = false;
            list_slot(restorer, is_listed, lists[i], slot);
            view->births[slot] = get_long(&restorer->reader);
            restorer->tags[slot] = get_entity(restorer, slot);
            if (!is_despawned) give_row(restorer, slot);
            view->is_alive[slot] = lists[i] == &view->entities && !is_despawned;
            if (lists[i] == &view->entities) {
                require(&restorer->reader,
                        view->births[slot] > last_birth && view->births[slot] <= state->birth_count,
                        "its entities are out of order");
                last_birth = view->births[slot];
            }
            if (!view->is_alive[slot]) tag_dead(restorer, slot);
        }
    }
    view->has_dead = get(&restorer->reader);
}

static void restore_entities(Restorer *restorer) {
    State *state = restorer->state;
    View *view = &state->view;
    get_entities(restorer);
    restorer->slots = view->entities;
    EACH (const Slot, slot, view->entities) {
        view->has_dead |= !view->is_alive[*slot];
        state->stats.entities += view->is_alive[*slot];
        if (!view->is_alive[*slot] || !view->names[*slot]) continue;
        require(&restorer->reader,
                map_get(&state->by_name,
                        deem_name_of(string_text(view->strings, view->names[*slot]))) == NO_INDEX,
                "two entities have one name");
        check_memory(restorer, deem_map_reserve(&restorer->world->allocator, &state->by_name,
                                                state->by_name.count + 1));
        deem_announce_name(state, *slot);
    }
    EACH (const Variable, variable, view->model->variables) {
        if (!variable->initial_entity || variable->is_shared) continue;
        EACH (const Slot, slot, view->entities)
            deem_storage_set(&view->variables, variable, *slot,
                             storage_get(&view->variables, variable, 0));
    }
}

const SectionCode deem_entities_section = {"ENTS", .save = save_entities,
                                           .restore = restore_entities, .is_required = true};
