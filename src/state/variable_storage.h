/* Where variables live. Nothing else knows how they are laid out, which `./dev lint` checks.
 *
 * Each entity has a row in a block, among others of its kind. A block has a page for each variable.
 * Until one of its entities differs from the others, that page is the one of the block's cohort, or
 * the default's, and takes no memory. Rows and blocks are no part of a world's state: no result
 * depends on them.
 *
 * Positions are kept by slot, and a shared variable has one cell. So has the default of a keyed
 * one, whose pages point to what state/keyed_storage.h holds. */
#ifndef DEEM_STATE_VARIABLE_STORAGE_H
#define DEEM_STATE_VARIABLE_STORAGE_H

#include "base/bits.h"
#include "model/model.h"

enum { BLOCK_ROWS = 256 };

/* The page of `parent` also links each entity's children. */
enum { PAGE_OF_FORWARD, PAGE_OF_PARENT };
enum { PLANE_OF_FIRST_CHILD = 1, PLANE_OF_NEXT_SIBLING };

typedef struct Block {
    /* A page has a plane of BLOCK_ROWS cells for each word, and one more for the remainder of a
     * `rate`. The table too is the cohort's, until some page is the block's own. */
    Cell **pages;
    Slot *slots; /* 0 for a free row */
    uint32_t cohort, kind;
    uint32_t count;
    bool has_agents;     /* or has had */
    uint64_t stray_tags; /* those, modulo 64, in which some entity has differed from the cohort's */
    uint64_t is_taken[BLOCK_ROWS / 64];
} Block;

/* Blocks of one kind that were begun at one time. A `rate` moves all that share a page at once. */
typedef struct Cohort {
    Cell **pages; /* the defaults' table, until it has drifted */
    ARRAY(uint32_t) blocks;
    uint32_t own_table_count;
    const uint64_t *tags; /* the bits of its first entity's */
    bool has_strays;
} Cohort;

typedef struct EntityKind {
    ARRAY(uint32_t) open_blocks;
    uint32_t cohort; /* the latest, or NO_INDEX */
    uint32_t met;    /* its entities, and those that were too few for a block of it */
} EntityKind;

/* Zeroed, with room for slot 0, it is ready for deem_storage_begin. */
typedef struct VariableStorage {
    const Model *model;
    Allocator allocator; /* which frees what is left all at once */
    Cell *shared_cells;
    Cell **default_pages;
    ARRAY(Block) blocks; /* the first has slot 0 alone, whose values are the defaults */
    ARRAY(Cohort) cohorts;
    ARRAY(EntityKind) kinds;
    Map kind_index;

    /* One item a slot. The state makes room for them. */
    Vec3 *positions;
    uint32_t *rows;
    uint8_t *held_in; /* a bit for each variable, modulo 8, that has ever held it */
} VariableStorage;

/* These are false if there is no memory. */
bool deem_storage_begin(VariableStorage *storage, const Model *model, Allocator allocator);

/* Gives a slot a row with every default. `kind` is any digest of what it is, and `expected` how
 * many of that kind are known to be coming. */
bool deem_storage_add(VariableStorage *storage, Slot slot, uint64_t kind, uint32_t expected);
void deem_storage_remove(VariableStorage *storage, Slot slot);

/* Whenever an entity is given its tags, as bits that last. */
void deem_storage_note_tags(const VariableStorage *storage, Slot slot, const uint64_t *tags);

bool deem_storage_own_page(const VariableStorage *storage, Block *block, const Variable *variable);

/* So that all that share the cohort's page of a variable can be moved. */
bool deem_storage_let_drift(const VariableStorage *storage, Cohort *cohort,
                            const Variable *variable);

/* Has blocks share again what has only drifted. It follows the restoring of each variable, so that
 * the next one can use the pages that come free. */
void deem_storage_share_drift(const VariableStorage *storage, const Variable *variable);

static inline Block *block_of(const VariableStorage *storage, Slot slot) {
    return &storage->blocks.items[storage->rows[slot] / BLOCK_ROWS];
}

static inline Cell *block_page(const Block *block, const Variable *variable) {
    return block->pages[variable->page];
}

static inline bool has_own_table(const VariableStorage *storage, const Block *block) {
    return block->pages != storage->cohorts.items[block->cohort].pages;
}

static inline bool owns_page(const VariableStorage *storage, const Block *block,
                             const Variable *variable) {
    return block_page(block, variable) !=
           storage->cohorts.items[block->cohort].pages[variable->page];
}

static inline Cell *cohort_page(const Cohort *cohort, const Variable *variable) {
    return cohort->pages[variable->page];
}

static inline bool is_default_page(const VariableStorage *storage, const Cell *page,
                                   const Variable *variable) {
    return page == storage->default_pages[variable->page];
}

/* The first entity of a block that is not empty. */
static inline Slot first_of_block(const Block *block) {
    uint32_t word = 0;
    while (!block->is_taken[word]) word++;
    return block->slots[word * 64 + lowest_bit(block->is_taken[word])];
}

/* Further words lie BLOCK_ROWS apart. */
static inline Cell *paged_cell(const VariableStorage *storage, uint32_t page, Slot owner) {
    const uint32_t row = storage->rows[owner];
    return storage->blocks.items[row / BLOCK_ROWS].pages[page] + row % BLOCK_ROWS;
}

static inline Cell *storage_shared(const VariableStorage *storage, const Variable *variable) {
    return storage->shared_cells + variable->first_cell;
}

static inline bool is_position(const VariableStorage *storage, const Variable *variable) {
    return variable == &storage->model->variables.items[VARIABLE_POSITION];
}

/* As it is stored: a stepped float is its count of steps, and an entity may be gone. Owner 0 holds
 * the default. A shared variable ignores `owner`. */
static inline Value storage_get(const VariableStorage *storage, const Variable *variable,
                                Slot owner) {
    const bool is_word = word_count_of(variable->type) == 1;
    if (!is_word && is_position(storage, variable)) return vec3_value(storage->positions[owner]);
    const Cell *cell = variable->has_one_cell ? storage_shared(storage, variable)
                                              : paged_cell(storage, variable->page, owner);
    const size_t stride = variable->has_one_cell ? 1 : BLOCK_ROWS;
    return is_word ? word_value(cell->u) : (Value){{cell[0].u, cell[stride].u, cell[2 * stride].u}};
}

/* After this, writing that variable of that owner cannot fail. */
static inline bool storage_make_room(const VariableStorage *storage, const Variable *variable,
                                     Slot owner) {
    if ((variable->is_shared && !variable->key_type) || is_position(storage, variable)) return true;
    Block *block = block_of(storage, owner);
    return owns_page(storage, block, variable) || deem_storage_own_page(storage, block, variable);
}

static inline void note_held(const VariableStorage *storage, const Variable *variable,
                             Slot entity) {
    storage->held_in[entity] |= (uint8_t)(1u << (variable - storage->model->variables.items) % 8);
}

/* False, with nothing changed, if there is no memory. */
bool deem_storage_set(const VariableStorage *storage, const Variable *variable, Slot owner,
                      Value stored);

/* What a `rate` has added that the value cannot hold yet. It may be written once there is room. */
static inline Cell *storage_remainder(const VariableStorage *storage, const Variable *variable,
                                      Slot owner) {
    return variable->is_shared ? storage_shared(storage, variable) + 1
                               : paged_cell(storage, variable->page, owner) + BLOCK_ROWS;
}

/* An entity's `parent`, or with a PLANE_OF_* one of its links. */
static inline Slot *storage_family(const VariableStorage *storage, Slot slot, size_t plane) {
    return &paged_cell(storage, PAGE_OF_PARENT, slot)[plane * BLOCK_ROWS].u;
}

static inline Vec3 storage_forward(const VariableStorage *storage, Slot slot) {
    const Cell *x = paged_cell(storage, PAGE_OF_FORWARD, slot);
    return (Vec3){x[0].f, x[BLOCK_ROWS].f, x[(size_t)2 * BLOCK_ROWS].f};
}

/* Those of the last block that a loop over walkers was in. It begins with a `block` of NO_INDEX,
 * and holds only while nothing else is written. */
typedef struct WalkerPages {
    uint32_t block;
    Cell *forward;
    const Cell *first_children;
} WalkerPages;

/* Writes `forward`. False, with nothing done, if that needs room or the entity has children. */
static inline bool storage_turn_childless(const VariableStorage *storage, WalkerPages *pages,
                                          Slot slot, Vec3 forward) {
    const uint32_t index = storage->rows[slot] / BLOCK_ROWS, row = storage->rows[slot] % BLOCK_ROWS;
    if (index != pages->block) {
        const Block *block = &storage->blocks.items[index];
        if (!owns_page(storage, block, &storage->model->variables.items[VARIABLE_FORWARD]))
            return false;
        *pages =
            (WalkerPages){index, block->pages[PAGE_OF_FORWARD],
                          block->pages[PAGE_OF_PARENT] + (size_t)PLANE_OF_FIRST_CHILD * BLOCK_ROWS};
    }
    if (pages->first_children[row].u) return false;
    Cell *x = pages->forward + row;
    x[0].f = forward.x;
    x[BLOCK_ROWS].f = forward.y;
    x[(size_t)2 * BLOCK_ROWS].f = forward.z;
    return true;
}

/* The bytes that the values of a variable take, or with null all the rest. */
size_t deem_storage_size(const VariableStorage *storage, const Variable *variable);

typedef void CellVisitor(void *context, Cell *cells, uint32_t count);

/* Visits the first word of every value of a variable without keys that may differ from its
 * default, and perhaps of free rows. */
void deem_storage_visit(const VariableStorage *storage, const Variable *variable,
                        CellVisitor *visit, void *context);

#endif
