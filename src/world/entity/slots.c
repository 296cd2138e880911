/* A state's memory: its columns, and the tables that its model sizes. */
#include "world/entity/entities.h"

typedef struct Column {
    size_t offset; /* of its pointer in a State */
    size_t item_size;
} Column;

typedef SLICE(Column) Columns;

// NOLINTBEGIN(bugprone-sizeof-expression): some items are pointers.
#define COLUMN(field) \
    { offsetof(State, field), sizeof *((State *)0)->field }

static const Column slot_columns[] = {
    COLUMN(view.is_alive),       COLUMN(view.generations),
    COLUMN(view.births),         COLUMN(view.ids),
    COLUMN(view.names),          COLUMN(view.type_names),
    COLUMN(view.tag_set_of),     COLUMN(view.claimants),
    COLUMN(view.brains),         COLUMN(view.variables.positions),
    COLUMN(view.variables.rows), COLUMN(view.variables.held_in),
    COLUMN(view.entities.items), COLUMN(despawned.items),
    COLUMN(thought_in),          COLUMN(think_flags),
    COLUMN(view.claim_counts), /* last, as few models need it */
};

static const Column brain_columns[] = {
    COLUMN(view.types),
    COLUMN(view.memories),
    COLUMN(view.running),
    COLUMN(view.running_argument),
    COLUMN(view.starting_score),
    COLUMN(view.has_cooldowns),
    COLUMN(view.is_waiting),
    COLUMN(view.references),
    COLUMN(brain_slots),
    COLUMN(think_at),
    COLUMN(act_at),
    COLUMN(sense_at),
    COLUMN(cruises),
    COLUMN(ways),
    COLUMN(view.percept_filters), /* last, as only some models need it */
};
// NOLINTEND(bugprone-sizeof-expression)

static Columns columns_of_slots(const State *state) {
    return (Columns){slot_columns, COUNT_OF(slot_columns) - !state->model->has_capacities};
}

static Columns columns_of_brains(const State *state) {
    bool holds_many = false;
    EACH (const Sensor, sensor, state->model->sensors) holds_many |= sensor->max > FEW_PERCEPTS;
    return (Columns){brain_columns, COUNT_OF(brain_columns) - !holds_many};
}

/* Vectors may read a block past the end. It is an odd number of cache lines, so that the items of
 * one entity do not compete for one set. */
static size_t padded_length(uint32_t room) {
    return (((size_t)room + LANE_BLOCK + 15) / 16 | 1) * 16;
}

static size_t columns_size(Columns columns, uint32_t room) {
    size_t row = 0;
    EACH (const Column, column, columns) row += column->item_size;
    return row > SIZE_MAX / padded_length(room) ? SIZE_MAX : padded_length(room) * row;
}

size_t deem_state_columns_size(const State *state, bool of_brains) {
    return of_brains ? columns_size(columns_of_brains(state), state->brain_room)
                     : columns_size(columns_of_slots(state), state->slot_room);
}

/* Moves columns to a larger block, and returns that. Null if there is no memory. */
static void *move_columns(State *state, const Allocator *allocator, Columns columns, uint32_t used,
                          uint32_t room) {
    char *block = deem_allocate(allocator, columns_size(columns, room));
    char *next = block;
    for (const Column *column = columns.items; block && column < columns.items + columns.count;
         column++) {
        void *items;
        char *field = (char *)state + column->offset;
        memcpy(&items, field, sizeof items);
        if (items) memcpy(next, items, used * column->item_size);
        memcpy(field, &next, sizeof next);
        next += padded_length(room) * column->item_size;
    }
    return block;
}

bool deem_state_reserve(State *state, const Allocator *allocator, uint32_t slot_room) {
    if (slot_room <= state->slot_room) return true;
    slot_room = MAX(slot_room, state->slot_room + state->slot_room / 2);
    const Columns columns = columns_of_slots(state);
    void *block = move_columns(state, allocator, columns, state->slot_room, slot_room);
    if (!block) return false;
    deem_free(allocator, state->columns, columns_size(columns, state->slot_room));
    state->columns = block;
    state->slot_room = state->view.entities.room = state->despawned.room = slot_room;
    return true;
}

bool deem_state_reserve_brains(State *state, const Allocator *allocator, uint32_t count) {
    uint32_t room = state->stats.agents + count + 1;
    if (!state->free_brain) room = MAX(room, state->brain_count + 1);
    if (room <= state->brain_room) return true;
    room = MAX(room, state->brain_room + state->brain_room / 2);
    void *block =
        move_columns(state, allocator, columns_of_brains(state), state->brain_count, room);
    if (!block) return false;
    deem_free(allocator, state->brain_columns,
              columns_size(columns_of_brains(state), state->brain_room));
    state->brain_columns = block;
    state->brain_room = room;
    return true;
}

void deem_state_add_brain(State *state, Slot slot) {
    View *view = &state->view;
    const uint32_t brain = state->free_brain ? state->free_brain : state->brain_count++;
    if (state->free_brain) state->free_brain = state->brain_slots[brain];
    state->brain_slots[brain] = slot;
    view->brains[slot] = brain;
    block_of(&view->variables, slot)->has_agents = true;
    view->types[brain] = view->running[brain].u = NO_INDEX;
    view->memories[brain] = NULL;
    view->running_argument[brain] = view->starting_score[brain] = (Cell){0};
    view->has_cooldowns[brain] = view->is_waiting[brain] = false;
    state->think_at[brain] = state->act_at[brain] = state->sense_at[brain] = INFINITY;
    state->cruises[brain].speed = 0;
    state->ways[brain] = NULL;
    if (view->percept_filters) view->percept_filters[brain] = (PerceptFilter){0};
    note_any_reference(view, slot);
}

void deem_state_clear_slot(State *state, Slot slot) {
    View *view = &state->view;
    if (view->variables.rows[slot]) deem_storage_remove(&view->variables, slot);
    if (view->brains[slot]) {
        state->brain_slots[view->brains[slot]] = state->free_brain;
        state->free_brain = view->brains[slot];
    }
    view->ids[slot] = view->births[slot] = 0;
    view->names[slot] = view->type_names[slot] = view->tag_set_of[slot] = view->brains[slot] = 0;
    state->thought_in[slot] = state->think_flags[slot] = 0;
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
    view->quadtrees = ARENA_NEW(arena, Quadtree, model->populations.count);
    for (uint32_t i = 0; i < model->populations.count; i++)
        view->quadtrees[i] = (Quadtree){state->small, model->is_z_up};
    state->bodies = (Quadtree){state->small, model->is_z_up};
    view->doors = ARENA_NEW(arena, Doors, 1);
    for (Expr link = model->door_words; link; link = model_node(model, link)->operands[1])
        view->door_word_count += DOORS_A_WORD;
    view->door_word_count = (uint32_t)words_for(MIN(view->door_word_count, MAX_DOORS));
    state->hole_counts = ARENA_NEW(arena, uint32_t, model->tags.count + 1);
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
    state->view.space = &world->space;
    if (!make_tables(state) || !deem_strings_adopt(state->view.strings, model) ||
        !deem_state_reserve(state, &world->allocator, MAX(slot_room, 16)) ||
        !deem_state_reserve_brains(state, &world->allocator, 16) ||
        !deem_storage_begin(&state->view.variables, model, state->small) ||
        deem_tag_set(state, NULL, 0, 0) == NO_INDEX) {
        return false;
    }
    state->view.slot_count = 1;
    deem_state_add_brain(state, 0);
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
    Slots *lists[] = {&state->agents, &state->released, &state->vacant, &state->askers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) ARRAY_FREE(allocator, *lists[i]);
    ARRAY_FREE(allocator, state->playbacks);
    for (int i = 0; i < SEARCH_BANDS; i++) ARRAY_FREE(allocator, state->queues[i]);
    deem_map_free(allocator, &state->by_name);
    deem_map_free(allocator, &state->ticket_holders);
    deem_free(allocator, state->columns, columns_size(columns_of_slots(state), state->slot_room));
    deem_free(allocator, state->brain_columns,
              columns_size(columns_of_brains(state), state->brain_room));
    if (view->strings) deem_strings_free(view->strings);
    if (state->recycler) deem_recycler_free(state->recycler);
    deem_arena_free(&state->tables);
    deem_model_release(state->model);
    *state = (State){0};
}
