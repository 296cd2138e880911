#include "state/variable_storage.h"

#include "state/evaluate.h"
#include "state/keyed_storage.h"

enum { MOST_PLANES = 3 };

/* A kind gets blocks of its own only after so many, so that rare ones waste no room. */
enum { FEW_OF_A_KIND = 32 };
enum { KIND_OF_NONE, MIXED_KIND };

static _Alignas(void *) const Cell zero_page[MOST_PLANES * BLOCK_ROWS];

static size_t plane_count(const Variable *variable) {
    if (variable->key_type) return sizeof(void *) / sizeof(Cell);
    if (variable->page == PAGE_OF_PARENT) return MOST_PLANES;
    return word_count_of(variable->type) + (variable->rate.expr != NO_EXPR);
}

static size_t page_size(const Variable *variable) {
    return plane_count(variable) * BLOCK_ROWS * sizeof(Cell);
}

static size_t table_size(const VariableStorage *storage) {
    return storage->model->page_count * sizeof(Cell *);
}

static bool has_page(const VariableStorage *storage, const Variable *variable) {
    return variable->key_type || (!variable->is_shared && !is_position(storage, variable));
}

static void *copy_of(const VariableStorage *storage, const void *bytes, size_t size) {
    void *copy = deem_reallocate(&storage->allocator, NULL, 0, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static void fill_page(Cell *page, const Variable *variable, Value value, Cell remainder) {
    const size_t words = word_count_of(variable->type);
    for (size_t i = 0; i < words * BLOCK_ROWS; i++) page[i].u = value.words[i / BLOCK_ROWS];
    for (size_t i = 0; variable->rate.expr && i < BLOCK_ROWS; i++) page[BLOCK_ROWS + i] = remainder;
}

static bool store_default(VariableStorage *storage, const Variable *variable) {
    Value stored = variable->initial;
    if (variable->step) deem_assign(variable, ASSIGN_SET, stored, DEEM_FLOAT, NULL, &stored);
    if (is_position(storage, variable)) storage->positions[0] = stored.v;
    if (variable->has_one_cell)
        memcpy(storage_shared(storage, variable), &stored,
               word_count_of(variable->type) * sizeof(Cell));
    if (!has_page(storage, variable)) return true;
    Cell **page = &storage->default_pages[variable->page];
    *page = (Cell *)zero_page;
    if (variable->key_type || same_value(stored, word_value(0))) return true;
    *page = deem_allocate(&storage->allocator, page_size(variable));
    if (*page) fill_page(*page, variable, stored, (Cell){0});
    return *page != NULL;
}

static bool add_kind(VariableStorage *storage) {
    return ARRAY_PUSH(&storage->allocator, storage->kinds, (EntityKind){.cohort = NO_INDEX});
}

static bool add_block(VariableStorage *storage, uint32_t index) {
    const Allocator *allocator = &storage->allocator;
    EntityKind *kind = &storage->kinds.items[index];
    if (kind->cohort == NO_INDEX ||
        storage->cohorts.items[kind->cohort].pages != storage->default_pages) {
        if (!ARRAY_PUSH(allocator, storage->cohorts, (Cohort){storage->default_pages}))
            return false;
        kind->cohort = storage->cohorts.count - 1;
    }
    Cohort *cohort = &storage->cohorts.items[kind->cohort];
    /* Room for every block, so that removing an entity cannot fail. */
    if (!ARRAY_RESERVE(allocator, kind->open_blocks, kind->met / BLOCK_ROWS + 1) ||
        !ARRAY_RESERVE(allocator, cohort->blocks, cohort->blocks.count + 1) ||
        !ARRAY_RESERVE(allocator, storage->blocks, storage->blocks.count + 1))
        return false;
    Slot *slots = deem_allocate(allocator, BLOCK_ROWS * sizeof *slots);
    if (!slots) return false;
    kind->open_blocks.items[kind->open_blocks.count++] = storage->blocks.count;
    cohort->blocks.items[cohort->blocks.count++] = storage->blocks.count;
    storage->blocks.items[storage->blocks.count++] =
        (Block){cohort->pages, slots, kind->cohort, index};
    return true;
}

bool deem_storage_begin(VariableStorage *storage, const Model *model, Allocator allocator) {
    storage->model = model;
    storage->allocator = allocator;
    storage->shared_cells = deem_allocate(&allocator, model->shared_count * sizeof(Cell));
    storage->default_pages = deem_allocate(&allocator, table_size(storage));
    if (!storage->shared_cells || !storage->default_pages) return false;
    EACH (const Variable, variable, model->variables) {
        if (!store_default(storage, variable)) return false;
    }
    while (storage->kinds.count <= MIXED_KIND) {
        if (!add_kind(storage)) return false;
    }
    if (!add_block(storage, KIND_OF_NONE)) return false;
    /* Such a default comes and goes with the entity that it names. */
    EACH (const Variable, variable, model->variables) {
        if (variable->initial_entity && !storage_make_room(storage, variable, 0)) return false;
    }
    return true;
}

bool deem_storage_own_page(const VariableStorage *storage, Block *block, const Variable *variable) {
    if (!has_own_table(storage, block)) {
        Cell **table = copy_of(storage, block->pages, table_size(storage));
        if (!table) return false;
        block->pages = table;
        storage->cohorts.items[block->cohort].own_table_count++;
    }
    Cell *page = copy_of(storage, block_page(block, variable), page_size(variable));
    if (page) block->pages[variable->page] = page;
    return page != NULL;
}

/* Points a cohort, and all in it that share its page of a variable, to another. */
static bool replace_cohort_page(const VariableStorage *storage, Cohort *cohort,
                                const Variable *variable, Cell *page) {
    Cell **table = cohort->pages == storage->default_pages
                       ? copy_of(storage, cohort->pages, table_size(storage))
                       : cohort->pages;
    if (!table) return false;
    EACH (const uint32_t, index, cohort->blocks) {
        Block *block = &storage->blocks.items[*index];
        if (!has_own_table(storage, block)) {
            block->pages = table;
        } else if (!owns_page(storage, block, variable)) {
            block->pages[variable->page] = page;
        }
    }
    table[variable->page] = page;
    cohort->pages = table;
    return true;
}

bool deem_storage_let_drift(const VariableStorage *storage, Cohort *cohort,
                            const Variable *variable) {
    if (!is_default_page(storage, cohort_page(cohort, variable), variable)) return true;
    Cell *page = copy_of(storage, cohort_page(cohort, variable), page_size(variable));
    if (page && replace_cohort_page(storage, cohort, variable, page)) return true;
    deem_free(&storage->allocator, page, page_size(variable));
    return false;
}

static bool is_all_like(const Block *block, const Variable *variable, Cell value, Cell remainder) {
    const Cell *page = block_page(block, variable);
    for (uint32_t row = 0; row < BLOCK_ROWS; row++) {
        if (block->slots[row] &&
            (page[row].u != value.u || page[BLOCK_ROWS + row].u != remainder.u))
            return false;
    }
    return true;
}

static void share_drift(const VariableStorage *storage, Cohort *cohort, const Variable *variable) {
    EACH (const uint32_t, index, cohort->blocks) {
        if (!owns_page(storage, &storage->blocks.items[*index], variable)) return;
    }
    const Block *sample = &storage->blocks.items[cohort->blocks.items[cohort->blocks.count / 2]];
    const Cell value = block_page(sample, variable)[0];
    const Cell remainder = block_page(sample, variable)[BLOCK_ROWS];
    if (!is_all_like(sample, variable, value, remainder) ||
        !deem_storage_let_drift(storage, cohort, variable))
        return;
    fill_page(cohort_page(cohort, variable), variable, word_value(value.u), remainder);
    EACH (const uint32_t, index, cohort->blocks) {
        Block *block = &storage->blocks.items[*index];
        if (!is_all_like(block, variable, value, remainder)) continue;
        deem_free(&storage->allocator, block_page(block, variable), page_size(variable));
        block->pages[variable->page] = cohort_page(cohort, variable);
    }
}

void deem_storage_share_drift(const VariableStorage *storage, const Variable *variable) {
    if (!variable->rate.expr || variable->has_one_cell) return;
    EACH (Cohort, cohort, storage->cohorts) {
        if (cohort->blocks.count > 1) share_drift(storage, cohort, variable);
    }
}

static void reset_row(const VariableStorage *storage, const Block *block, const Variable *variable,
                      uint32_t row) {
    for (size_t i = 0; i < plane_count(variable); i++)
        block_page(block, variable)[i * BLOCK_ROWS + row] =
            storage->default_pages[variable->page][i * BLOCK_ROWS];
}

/* A free row holds the defaults, but for what has drifted since and the entities that they name. */
static bool prepare_row(const VariableStorage *storage, Block *block, uint32_t row) {
    const Model *model = storage->model;
    EACH (const uint32_t, index, model->rated_variables) {
        const Variable *variable = &model->variables.items[*index];
        if (variable->has_one_cell ||
            is_default_page(storage, block_page(block, variable), variable))
            continue;
        if (!owns_page(storage, block, variable) &&
            !deem_storage_own_page(storage, block, variable))
            return false;
        reset_row(storage, block, variable, row);
    }
    EACH (const uint32_t, index, model->entity_variables) {
        const Variable *variable = &model->variables.items[*index];
        if (!variable->initial_entity || variable->has_one_cell) continue;
        if (!owns_page(storage, block, variable) &&
            !deem_storage_own_page(storage, block, variable))
            return false;
        block_page(block, variable)[row].u = storage_get(storage, variable, 0).u;
    }
    return true;
}

/* NO_INDEX if there is no memory. */
static uint32_t kind_for(VariableStorage *storage, uint64_t key, uint32_t expected) {
    uint32_t index = map_get(&storage->kind_index, key);
    if (index == NO_INDEX) {
        index = storage->kinds.count;
        if (!deem_map_reserve(&storage->allocator, &storage->kind_index, index) ||
            !add_kind(storage))
            return NO_INDEX;
        deem_map_set(&storage->kind_index, key, index);
    }
    EntityKind *kind = &storage->kinds.items[index];
    if (kind->cohort != NO_INDEX || kind->met + expected >= FEW_OF_A_KIND) return index;
    kind->met++;
    return MIXED_KIND;
}

bool deem_storage_add(VariableStorage *storage, Slot slot, uint64_t key, uint32_t expected) {
    const uint32_t index = kind_for(storage, key, expected);
    if (index == NO_INDEX) return false;
    EntityKind *kind = &storage->kinds.items[index];
    if (!kind->open_blocks.count && !add_block(storage, index)) return false;
    const uint32_t number = kind->open_blocks.items[kind->open_blocks.count - 1];
    Block *block = &storage->blocks.items[number];
    uint32_t word = 0;
    while (block->is_taken[word] == UINT64_MAX) word++;
    const uint32_t row = word * 64 + lowest_bit(~block->is_taken[word]);
    if (!prepare_row(storage, block, row)) return false;
    bit_set(block->is_taken, row);
    block->slots[row] = slot;
    kind->met++;
    kind->open_blocks.count -= ++block->count == BLOCK_ROWS;
    storage->rows[slot] = number * BLOCK_ROWS + row;
    storage->positions[slot] = storage->positions[0];
    storage->held_in[slot] = 0;
    return true;
}

void deem_storage_remove(VariableStorage *storage, Slot slot) {
    const uint32_t number = storage->rows[slot] / BLOCK_ROWS,
                   row = storage->rows[slot] % BLOCK_ROWS;
    Block *block = &storage->blocks.items[number];
    for (uint32_t i = 0; has_own_table(storage, block) && i < storage->model->variables.count;
         i++) {
        const Variable *variable = &storage->model->variables.items[i];
        if (!has_page(storage, variable) || !owns_page(storage, block, variable)) continue;
        variable->key_type ? deem_keyed_clear(storage, variable, slot)
                           : reset_row(storage, block, variable, row);
    }
    block->is_taken[row / 64] &= ~((uint64_t)1 << row % 64);
    block->slots[row] = 0;
    storage->rows[slot] = 0;
    EntityKind *kind = &storage->kinds.items[block->kind];
    if (block->count-- == BLOCK_ROWS) kind->open_blocks.items[kind->open_blocks.count++] = number;
    kind->met--;
}

void deem_storage_note_tags(const VariableStorage *storage, Slot slot, const uint64_t *tags) {
    Block *block = block_of(storage, slot);
    Cohort *cohort = &storage->cohorts.items[block->cohort];
    if (!cohort->tags) cohort->tags = tags;
    for (size_t i = 0; tags != cohort->tags && i < words_for(storage->model->tags.count); i++)
        block->stray_tags |= tags[i] ^ cohort->tags[i];
    cohort->has_strays |= block->stray_tags != 0;
}

bool deem_storage_set(const VariableStorage *storage, const Variable *variable, Slot owner,
                      Value stored) {
    if (is_position(storage, variable)) {
        storage->positions[owner] = stored.v;
        return true;
    }
    Cell *cell = storage_shared(storage, variable);
    if (!variable->has_one_cell) {
        Block *block = block_of(storage, owner);
        if (!owns_page(storage, block, variable)) {
            if (same_value(stored, storage_get(storage, variable, owner))) return true;
            if (!deem_storage_own_page(storage, block, variable)) return false;
        }
        cell = block_page(block, variable) + storage->rows[owner] % BLOCK_ROWS;
    }
    const size_t stride = variable->has_one_cell ? 1 : BLOCK_ROWS;
    cell->u = stored.u;
    if (variable->type == DEEM_ENTITY) note_held(storage, variable, stored.u);
    if (word_count_of(variable->type) == 1) return true;
    cell[stride].u = stored.words[1];
    cell[2 * stride].u = stored.words[2];
    return true;
}

void deem_storage_visit(const VariableStorage *storage, const Variable *variable,
                        CellVisitor *visit, void *context) {
    if (variable->has_one_cell) {
        visit(context, storage_shared(storage, variable), 1);
        return;
    }
    EACH (const Cohort, cohort, storage->cohorts) {
        for (uint32_t i = 0; cohort->own_table_count && i < cohort->blocks.count; i++) {
            const Block *block = &storage->blocks.items[cohort->blocks.items[i]];
            if (owns_page(storage, block, variable))
                visit(context, block_page(block, variable), BLOCK_ROWS);
        }
    }
}

size_t deem_storage_size(const VariableStorage *storage, const Variable *variable) {
    size_t size = 0;
    EACH (const Block, block, storage->blocks) {
        if (!variable) {
            size += sizeof *block + BLOCK_ROWS * sizeof(Slot) +
                    (has_own_table(storage, block) ? table_size(storage) : 0);
        } else if (has_page(storage, variable) && owns_page(storage, block, variable)) {
            size += page_size(variable);
            KeyedValues *const *values = (KeyedValues **)block_page(block, variable);
            for (uint32_t row = 0; variable->key_type && row < BLOCK_ROWS; row++)
                size += values[row] ? keyed_block_size(variable, values[row]->room) : 0;
        }
    }
    EACH (const Cohort, cohort, storage->cohorts) {
        if (variable && has_page(storage, variable) &&
            !is_default_page(storage, cohort_page(cohort, variable), variable))
            size += page_size(variable);
    }
    return size;
}
