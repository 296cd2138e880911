/* A world's variables in a snapshot. Entities are put in groups of one kind, and a group takes room
 * only for the variables in which it differs from the default. */
#include "world/entity/entities.h"
#include "world/snapshot/restorer.h"
#include "world/snapshot/saver.h"

enum { LARGEST_GROUP = 256 };

typedef struct Group {
    Slots slots;
    ARRAY(const Block *) blocks; /* one for each table of pages that they have */
} Group;

typedef ARRAY(Group) Groups;

/* They follow from the state alone, so that equal worlds give equal snapshots. */
static Groups form_groups(const Saver *saver) {
    const View *view = saver->view;
    Groups groups = {0};
    Map open = {0};
    EACH (const Slot, slot, saver->slots) {
        if (!*slot) continue;
        uint64_t kind = view->type_names[*slot];
        EACH (const uint32_t, text, view->tag_sets.items[view->tag_set_of[*slot]].texts)
            kind = hash_add(kind, *text);
        uint32_t index = map_get(&open, kind);
        if (index == NO_INDEX || groups.items[index].slots.count == LARGEST_GROUP) {
            deem_map_put(saver->arena, &open, kind, index = groups.count);
            ARENA_PUSH(saver->arena, groups, (Group){0});
        }
        Group *group = &groups.items[index];
        const Block *block = block_of(&view->variables, *slot);
        ARENA_PUSH(saver->arena, group->slots, *slot);
        if (!group->blocks.count ||
            group->blocks.items[group->blocks.count - 1]->pages != block->pages)
            ARENA_PUSH(saver->arena, group->blocks, block);
    }
    return groups;
}

static bool is_untouched(const View *view, const Group *group, const Variable *variable) {
    if (is_position(&view->variables, variable) || variable->initial_entity) return false;
    for (uint32_t i = 0; i < group->blocks.count; i++) {
        if (!is_default_page(&view->variables, block_page(group->blocks.items[i], variable),
                             variable))
            return false;
    }
    return true;
}

static bool all_have(const View *view, Slots slots, const Variable *variable, Value value) {
    EACH (const Slot, slot, slots) {
        if (!same_value(deem_saved_value(view, variable, *slot), value)) return false;
    }
    return true;
}

/* Its default, and then each group that differs from that, by twice its number from 1, plus 1 if
 * all in it have one value. */
static void put_variable(Saver *saver, Groups groups, const Variable *variable) {
    const View *view = saver->view;
    Slot nobody = 0;
    deem_put_columns(saver, variable, (Slots){&nobody, 1});
    if (variable->is_shared) return;
    for (uint32_t i = 0; i < groups.count; i++) {
        if (is_untouched(view, &groups.items[i], variable)) continue;
        const Slots slots = groups.items[i].slots;
        const Value first = deem_saved_value(view, variable, slots.items[0]);
        const bool is_one_value = all_have(view, slots, variable, first);
        if (is_one_value && same_value(first, deem_saved_value(view, variable, 0))) continue;
        put(saver, 2 * (i + 1) + is_one_value);
        deem_put_columns(saver, variable, (Slots){slots.items, is_one_value ? 1 : slots.count});
    }
    put(saver, 0);
}

static void save_groups(Saver *saver) {
    if (!saver->arena) return;
    const Groups groups = form_groups(saver);
    put(saver, groups.count);
    EACH (const Group, group, groups) put_list(saver, group->slots.items, group->slots.count);
    EACH (const Variable, variable, saver->view->model->variables) {
        if (!variable->key_type) put_variable(saver, groups, variable);
    }
}

static Groups get_groups(Restorer *restorer) {
    Reader *reader = &restorer->reader;
    const View *view = &restorer->state->view;
    uint8_t *is_expected = ARENA_NEW(reader->arena, uint8_t, view->slot_count);
    EACH (const Slot, slot, restorer->slots) is_expected[*slot] = true;
    Groups groups = {0};
    uint32_t total = 0;
    for (uint32_t left = get_count(reader); left; left--) {
        const Indexes slots = deem_get_list(reader);
        EACH (const Slot, slot, slots) {
            require(reader, *slot < view->slot_count && is_expected[*slot],
                    "an entity has its variables twice");
            is_expected[*slot] = false;
        }
        total += slots.count;
        ARENA_PUSH(reader->arena, groups, (Group){{(Slot *)slots.items, slots.count}});
    }
    require(reader, total == restorer->slots.count, "an entity has no variables");
    return groups;
}

/* Whether entities that had the saved default have it now, with nothing to store or to tell. */
static bool keeps_default(Restorer *restorer, const Transfer *transfer, const uint32_t *words) {
    const SavedVariable *saved = transfer->saved;
    const Variable *variable = transfer->variable;
    Value value = word_value(0);
    memcpy(value.words, words, word_count_of(saved->type.type) * sizeof *words);
    return !variable->initial_entity && !(saved->has_remainder && words[1]) &&
           !deem_restore_stored(restorer, saved, variable, &value) &&
           same_value(value, storage_get(&restorer->state->view.variables, variable, 0));
}

static void restore_variable(Restorer *restorer, Groups groups, const SavedVariable *saved) {
    Reader *reader = &restorer->reader;
    const uint32_t *default_words = deem_get_columns(reader, saved, 1);
    Transfer transfer = deem_begin_transfer(restorer, saved);
    const bool gives_default =
        transfer.variable && !keeps_default(restorer, &transfer, default_words);
    for (uint32_t next = 0;; next++) {
        const uint32_t head = get(reader), index = head ? head / 2 - 1 : groups.count;
        require(reader, !head || (index >= next && index < groups.count),
                "its variables are out of order");
        for (; gives_default && next < index; next++)
            deem_restore_columns(restorer, &transfer, default_words, groups.items[next].slots,
                                 true);
        if (!head) break;
        const Slots slots = groups.items[next = index].slots;
        const uint32_t *words = deem_get_columns(reader, saved, head % 2 ? 1 : slots.count);
        if (transfer.variable) deem_restore_columns(restorer, &transfer, words, slots, head % 2);
    }
    if (transfer.variable)
        deem_storage_share_drift(&restorer->state->view.variables, transfer.variable);
    deem_note_fates(reader, saved, &transfer.fates);
}

static void restore_groups(Restorer *restorer) {
    const Groups groups = get_groups(restorer);
    EACH (const SavedVariable, saved, restorer->reader.variables) {
        saved->is_shared ? deem_restore_whole_columns(restorer, saved)
                         : restore_variable(restorer, groups, saved);
    }
    deem_restore_families(restorer);
}

const SectionCode deem_groups_section = {"VARG", .save = save_groups, .restore = restore_groups};
