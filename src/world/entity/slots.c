/* A state's memory: its columns, and the tables that its model sizes. */
#include "world/entity/entities.h"

typedef struct SlotColumn {
    size_t offset; /* of its pointer in a State */
    size_t item_size;
} SlotColumn;

// NOLINTBEGIN(bugprone-sizeof-expression): some items are pointers.
#define SLOT_COLUMN(field) \
    { offsetof(State, field), sizeof *((State *)0)->field }

static const SlotColumn slot_columns[] = {
    SLOT_COLUMN(view.is_alive),
    SLOT_COLUMN(view.generations),
    SLOT_COLUMN(view.births),
    SLOT_COLUMN(view.ids),
    SLOT_COLUMN(view.names),
    SLOT_COLUMN(view.type_names),
    SLOT_COLUMN(view.tag_set_of),
    SLOT_COLUMN(view.claimants),
    SLOT_COLUMN(view.claim_counts),
    SLOT_COLUMN(view.types),
    SLOT_COLUMN(view.memories),
    SLOT_COLUMN(view.running),
    SLOT_COLUMN(view.running_argument),
    SLOT_COLUMN(view.starting_score),
    SLOT_COLUMN(view.has_cooldowns),
    SLOT_COLUMN(view.is_waiting),
    SLOT_COLUMN(think_at),
    SLOT_COLUMN(act_at),
    SLOT_COLUMN(sense_at),
    SLOT_COLUMN(thought_in),
    SLOT_COLUMN(first_child),
    SLOT_COLUMN(next_sibling),
    SLOT_COLUMN(think_flags),
};
// NOLINTEND(bugprone-sizeof-expression)

static size_t columns_size(uint32_t slot_room) {
    size_t row = 0;
    for (size_t i = 0; i < COUNT_OF(slot_columns); i++) row += slot_columns[i].item_size;
    size_t length = padded_column_length(slot_room);
    return length > SIZE_MAX / row ? SIZE_MAX : length * row;
}

bool deem_state_reserve(State *state, const Allocator *allocator, uint32_t slot_room) {
    if (slot_room <= state->slot_room) return true;
    View *view = &state->view;
    slot_room = MAX(slot_room, state->slot_room + state->slot_room / 2);
    if (!deem_storage_reserve(&view->variables, state->model, allocator, view->slot_count,
                              slot_room))
        return false;
    char *block = deem_allocate(allocator, columns_size(slot_room));
    if (!block) return false;

    char *next = block;
    for (size_t i = 0; i < COUNT_OF(slot_columns); i++) {
        void *items;
        char *field = (char *)state + slot_columns[i].offset;
        memcpy(&items, field, sizeof items);
        if (items) memcpy(next, items, view->slot_count * slot_columns[i].item_size);
        memcpy(field, &next, sizeof next);
        next += padded_column_length(slot_room) * slot_columns[i].item_size;
    }
    deem_free(allocator, state->columns, columns_size(state->slot_room));
    state->columns = block;
    state->slot_room = slot_room;
    return true;
}

void deem_state_clear_slots(State *state, Slot first, Slot end) {
    View *view = &state->view;
    deem_storage_reset(&view->variables, state->model, first, end);
#define FILL(items, value) \
    for (Slot slot = first; slot < end; slot++) (items)[slot] = value
    FILL(view->ids, 0);
    FILL(view->births, 0);
    FILL(view->names, 0);
    FILL(view->type_names, 0);
    FILL(view->tag_set_of, 0);
    FILL(view->claimants, 0);
    FILL(view->claim_counts, 0);
    FILL(view->types, NO_INDEX);
    FILL(view->memories, NULL);
    FILL(view->running, (Cell){.u = NO_INDEX});
    FILL(view->running_argument, (Cell){0});
    FILL(view->starting_score, (Cell){0});
    FILL(view->has_cooldowns, false);
    FILL(view->is_waiting, false);
    FILL(state->think_flags, 0);
    FILL(state->think_at, INFINITY);
    FILL(state->act_at, INFINITY);
    FILL(state->sense_at, INFINITY);
    FILL(state->thought_in, 0);
    FILL(state->first_child, 0);
    FILL(state->next_sibling, 0);
}

static bool make_tables(State *state) {
    jmp_buf escape;
    Arena *arena = &state->tables;
    arena->escape = &escape;
    if (ARENA_FAILED(escape)) return false;
    const Model *model = state->model;
    View *view = &state->view;
    view->strings = ARENA_NEW(arena, Strings, 1);
    view->strings->allocator = arena->allocator;
    state->recycler = ARENA_NEW(arena, Recycler, 1);
    state->recycler->source = arena->allocator;
    state->small = deem_recycler_allocator(state->recycler);
    view->variables.keyed_allocator = state->small;
    view->tag_grids = ARENA_NEW(arena, TagGrid, model->gridded_tags.count);
    if (model->shared_loops.count) {
        view->loop_cache = arena_zeroed(
            arena, 1, sizeof(LoopCache) + model->shared_loops.count * sizeof(LoopResult));
    }
    view->named = ARENA_NEW(arena, Slot, model->entity_names.count);
    view->overrides = ARENA_NEW(arena, Override, model->methods.count);
    view->tagged = ARENA_NEW(arena, Slots, model->tags.count);
    state->members = ARENA_NEW(arena, Slots, model->agents.count);
    view->lessons = ARENA_NEW(arena, Lessons, model->agents.count);
    view->influences = ARENA_RAW(arena, float *, model->maps.count);
    state->map_clocks = ARENA_RAW(arena, MapClock, model->maps.count);
    for (uint32_t i = 0; i < model->maps.count; i++) {
        view->influences[i] = ARENA_NEW(arena, float, cell_count(&model->maps.items[i].shape));
        state->map_clocks[i] = (MapClock){0, -INFINITY};
    }
    return true;
}

bool deem_state_begin(State *state, World *world, Model *model, uint32_t slot_room) {
    *state = (State){.view = {model, world}, deem_model_retain(model)};
    state->tables.allocator = world->allocator;
    if (!make_tables(state) || !deem_strings_adopt(state->view.strings, model) ||
        !deem_state_reserve(state, &world->allocator, MAX(slot_room, 16)) ||
        deem_tag_set(state, NULL, 0, 0) == NO_INDEX) {
        return false;
    }
    state->view.slot_count = 1;
    deem_state_clear_slot(state, 0);
    return true;
}

void deem_state_free(State *state, const Allocator *allocator) {
    if (!state->model) return;
    View *view = &state->view;
    for (uint32_t i = 0; view->tagged && i < state->model->tags.count; i++) {
        ARRAY_FREE(allocator, view->tagged[i]);
    }
    for (uint32_t i = 0; state->members && i < state->model->agents.count; i++) {
        ARRAY_FREE(allocator, state->members[i]);
    }
    Slots *lists[] = {&view->entities,  &state->agents, &state->despawned,
                      &state->released, &state->vacant, &state->askers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) ARRAY_FREE(allocator, *lists[i]);
    ARRAY_FREE(allocator, state->playbacks);
    for (int i = 0; i < SEARCH_BANDS; i++) ARRAY_FREE(allocator, state->queues[i]);
    deem_map_free(allocator, &state->by_name);
    deem_map_free(allocator, &state->ticket_holders);
    deem_free(allocator, state->columns, columns_size(state->slot_room));
    deem_tag_grids_free(view, allocator);
    deem_storage_free(&view->variables, state->model, allocator);
    if (view->strings) deem_strings_free(view->strings);
    if (state->recycler) deem_recycler_free(state->recycler);
    deem_arena_free(&state->tables);
    deem_model_release(state->model);
    *state = (State){0};
}
