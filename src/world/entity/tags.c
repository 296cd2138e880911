/* Tags. Entities that have the same ones share a set, and each tag lists its entities. */
#include "world/core/api.h"
#include "world/entity/entities.h"

static bool fits(const State *state, const Tag *tag, uint32_t name) {
    const char *text = string_text(state->view.strings, name);
    return tag->pattern && name && deem_pattern_matches(tag->pattern, text, strlen(text));
}

static void fill_bits(const State *state, const TagSet *set, uint32_t name) {
    const Model *model = state->model;
    EACH (const uint32_t, text, set->texts) {
        uint32_t tag =
            model_find(model, NAME_TAG, deem_name_of(string_text(state->view.strings, *text)));
        if (tag != NO_INDEX) bit_set(set->bits, tag);
    }
    for (uint32_t i = 0; name && i < model->tags.count; i++) {
        if (fits(state, &model->tags.items[i], name)) bit_set(set->bits, i);
    }
}

static bool list_populations(const State *state, TagSet *set) {
    for (uint32_t i = 0; i < state->model->populations.count; i++) {
        if (is_in_population(&state->model->populations.items[i], set->bits) &&
            !ARRAY_PUSH(&state->small, set->populations, i))
            return false;
    }
    return true;
}

uint32_t deem_tag_set(State *state, const uint32_t *texts, uint32_t count, uint32_t name) {
    const Model *model = state->model;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) hash = hash_add(hash, texts[i]);
    for (uint32_t i = 0; name && i < model->tags.count; i++) {
        if (fits(state, &model->tags.items[i], name)) hash = hash_add(hash, ~(uint64_t)i);
    }
    uint32_t index = map_get(&state->tag_set_by_hash, hash);
    if (index != NO_INDEX) return index;

    const Allocator *small = &state->small;
    size_t bits_size = (words_for(model->tags.count) + 1) * sizeof(uint64_t);
    TagSet set = {.bits = deem_allocate(small, bits_size)};
    if (!set.bits || !ARRAY_RESERVE(small, set.texts, count) ||
        !deem_map_reserve(small, &state->tag_set_by_hash, state->view.tag_sets.count + 1) ||
        !ARRAY_RESERVE(small, state->view.tag_sets, state->view.tag_sets.count + 1)) {
        ARRAY_FREE(small, set.texts);
        deem_free(small, set.bits, bits_size);
        return NO_INDEX;
    }
    for (uint32_t i = 0; i < count; i++) set.texts.items[set.texts.count++] = texts[i];
    fill_bits(state, &set, name);
    if (!list_populations(state, &set)) return NO_INDEX;
    index = state->view.tag_sets.count++;
    state->view.tag_sets.items[index] = set;
    deem_map_set(&state->tag_set_by_hash, hash, index);
    return index;
}

bool deem_retag(State *state, const Allocator *allocator, Slot slot, uint32_t tag_set) {
    View *view = &state->view;
    const uint64_t *had = view->tag_sets.items[view->tag_set_of[slot]].bits;
    const uint64_t *has = view->tag_sets.items[tag_set].bits;
    for (uint32_t tag = 0; tag < state->model->tags.count; tag++) {
        Slots *list = &view->tagged[tag];
        if (bit_get(has, tag) && !ARRAY_RESERVE(allocator, *list, list->count + 1)) return false;
    }
    for (uint32_t tag = 0; tag < state->model->tags.count; tag++) {
        if (bit_get(had, tag) == bit_get(has, tag)) continue;
        bit_get(had, tag) ? deem_unlist(state, tag, slot) : deem_enlist(state, tag, slot);
    }
    outdate_loops_over(view, slot);
    view->tag_set_of[slot] = tag_set;
    deem_storage_note_tags(&view->variables, slot, has);
    note_entity_changed(view, slot);
    return true;
}

static bool change_tag(World *world, Slot slot, const char *tag, bool is_present) {
    State *state = &world->state;
    const TagSet *old = &state->view.tag_sets.items[state->view.tag_set_of[slot]];
    uint32_t text = deem_strings_intern(state->view.strings, tag);
    size_t size = ((size_t)old->texts.count + 1) * sizeof text;
    uint32_t *texts = text == NO_INDEX ? NULL : deem_allocate(&state->small, size);
    if (!texts) return false;
    uint32_t count = 0;
    bool was_present = false;
    EACH (const uint32_t, kept, old->texts) {
        was_present |= *kept == text;
        if (is_present || *kept != text) texts[count++] = *kept;
    }
    if (is_present && !was_present) texts[count++] = text;
    uint32_t set = deem_tag_set(state, texts, count, state->view.names[slot]);
    deem_free(&state->small, texts, size);
    return set != NO_INDEX && deem_retag(state, &world->allocator, slot, set);
}

deem_status deem_world_set_tag(deem_world *world, deem_entity entity, const char *tag,
                               uint32_t present) {
    Slot slot;
    deem_status status = check_access(world, FROM_GAME_OR_HANDLER);
    if (status == DEEM_OK) status = deem_find_entity(world, entity, &slot);
    if (status != DEEM_OK) return status;
    if (!tag || !*tag) return deem_refuse(world, DEEM_ERROR_ARGUMENT, "a tag needs a text");
    ApiCall api_call;
    deem_enter(world, FROM_GAME_OR_HANDLER, &api_call);
    deem_check_memory(world, change_tag(world, slot, tag, present));
    return deem_leave(world, &api_call, DEEM_OK);
}

static bool has_tag_named(const View *view, Slot slot, deem_name tag) {
    EACH (const uint32_t, text, view->tag_sets.items[view->tag_set_of[slot]].texts) {
        if (deem_name_of(string_text(view->strings, *text)) == tag) return true;
    }
    return false;
}

uint32_t deem_world_list(const deem_world *world, deem_name tag, deem_entity *entities,
                         uint32_t capacity) {
    if (!world) return 0;
    const View *view = &world->state.view;
    uint32_t known = model_find(view->model, NAME_TAG, tag);
    uint32_t count = 0;
    EACH (const Slot, slot, known == NO_INDEX ? view->entities : view->tagged[known]) {
        if (!view->is_alive[*slot]) continue;
        if (tag && known == NO_INDEX && !has_tag_named(view, *slot, tag)) continue;
        if (entities && count < capacity) entities[count] = handle_of(view, *slot);
        count++;
    }
    return count;
}

deem_status deem_world_get_tag(const deem_world *world, deem_entity entity, uint32_t index,
                               deem_value *tag) {
    if (!world || !tag) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    const View *view = &world->state.view;
    const Slot slot = slot_of(view, entity);
    if (!slot) return deem_plain_status(world, DEEM_ERROR_STALE);
    const TagSet *tags = &view->tag_sets.items[view->tag_set_of[slot]];
    if (index >= tags->texts.count) return deem_plain_status(world, DEEM_ERROR_ARGUMENT);
    *tag = (deem_value){DEEM_STRING, .text = string_text(view->strings, tags->texts.items[index])};
    return DEEM_OK;
}
