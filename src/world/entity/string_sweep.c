/* Frees the texts that the game once wrote and that nothing holds any more. */
#include "world/entity/entities.h"

static void mark_value(void *context, deem_type type, uint32_t enumeration, Value *value) {
    (void)enumeration;
    if (type == DEEM_STRING) bit_set(context, value->u);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a CellVisitor.
static void mark_cells(void *is_used, Cell *cells, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) bit_set(is_used, cells[i].u);
}

static void mark_used(const State *state, uint64_t *is_used) {
    const View *view = &state->view;
    for (Slot slot = 0; slot < view->slot_count; slot++) {
        bit_set(is_used, view->names[slot]);
        bit_set(is_used, view->type_names[slot]);
        if (memory_of(view, slot)) deem_agent_visit_values(view, slot, mark_value, is_used);
    }
    EACH (const TagSet, set, view->tag_sets) {
        EACH (const uint32_t, text, set->texts) bit_set(is_used, *text);
    }
    EACH (const Variable, variable, view->model->variables) {
        if (variable->type != DEEM_STRING) continue;
        deem_storage_visit(&view->variables, variable, mark_cells, is_used);
        for (Slot slot = 0;
             variable->key_type && slot < (variable->is_shared ? 1 : view->slot_count); slot++) {
            Keyed keyed = view_keyed(view, variable, slot);
            for (uint32_t i = 0; i < keyed_count(&keyed); i++)
                bit_set(is_used, entry_value(&keyed, keyed_entry(&keyed, i)).u);
        }
    }
    for (uint32_t i = 0; i < view->model->methods.count; i++) {
        mark_value(is_used, view->model->methods.items[i].returns, 0, &view->overrides[i].value);
    }
}

/* A search holds bare words, so any that could be a text counts as one. */
static void mark_word(uint64_t *is_used, uint32_t word, uint32_t count) {
    if (word < count) bit_set(is_used, word);
}

static void mark_what_was_read(const Planner *planner, uint64_t *is_used, uint32_t count) {
    EACH (const uint32_t, word, deem_planner_facts(planner)) mark_word(is_used, *word, count);
}

void deem_sweep_texts(World *world) {
    State *state = &world->state;
    Strings *strings = state->view.strings;
    uint32_t held = strings->texts.count - strings->vacant.count - strings->borrowed;
    if (held < 2 * state->swept_strings + state->view.slot_count + 64) return;
    size_t size = words_for(strings->texts.count) * sizeof(uint64_t);
    uint64_t *is_used = deem_allocate(&state->small, size);
    if (!is_used) return;
    mark_used(state, is_used);
    for (uint32_t i = 0; i < SEARCH_SLOTS; i++) {
        const SearchSlot *search_slot = &world->search_slots[i];
        if (search_slot->agent)
            mark_what_was_read(search_slot->planner, is_used, strings->texts.count);
        if (search_slot->planner) deem_planner_forget(search_slot->planner);
    }
    for (const deem_search *search = world->searches; search; search = search->next) {
        mark_what_was_read(search->planner, is_used, strings->texts.count);
        for (uint32_t i = 0; search->is_rehearsal && i < search->rehearsed.result.steps.count;
             i++) {
            const PlannedStep *step = &search->rehearsed.result.steps.items[i];
            for (uint32_t at = 0; at < option_at(search->type, step->ability)->parameters.count;
                 at++)
                mark_word(is_used, step->arguments[at].u, strings->texts.count);
        }
        for (uint32_t i = 0; i < MAX_PARAMETERS; i++) {
            mark_word(is_used, search->arguments[i].u, strings->texts.count);
        }
        deem_planner_forget(search->planner);
    }
    deem_strings_sweep(strings, is_used);
    deem_free(&state->small, is_used, size);
    state->swept_strings = strings->texts.count - strings->vacant.count - strings->borrowed;
}
