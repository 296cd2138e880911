/* Variables in a snapshot. Their values carry over by name, and are clamped again. */
#include "world/entity/entities.h"

/* The remainder of a `rate` counts as one more. */
static uint32_t saved_words(const Variable *variable) {
    return word_count_of(variable->type) + (variable->rate.expr != NO_EXPR);
}

Value deem_saved_value(const View *view, const Variable *variable, Slot owner) {
    Value value = view_stored(view, variable, owner);
    if (variable->rate.expr)
        value.words[1] = storage_remainder(&view->variables, variable, owner)->u;
    return value;
}

void deem_put_columns(Saver *saver, const Variable *variable, Slots owners) {
    const bool is_typed = variable->type == DEEM_ENTITY || variable->type == DEEM_STRING;
    for (uint32_t part = 0; part < saved_words(variable); part++) {
        EACH (const Slot, owner, owners) {
            if (!*owner && owners.count > 1) continue;
            const Value value = deem_saved_value(saver->view, variable, *owner);
            is_typed ? put_value(saver, variable->type, value) : put(saver, value.words[part]);
        }
    }
}

/* Column by column, for a hash and for one agent alone, which leaves the shared variables out. */
static void save_variables(Saver *saver) {
    Slot nobody = 0;
    if (saver->arena && !saver->references) return;
    EACH (const Variable, variable, saver->view->model->variables) {
        if (variable->key_type || (variable->is_shared && saver->references)) continue;
        deem_put_columns(saver, variable, variable->is_shared ? (Slots){&nobody, 1} : saver->slots);
    }
}

static bool is_number(deem_type type) {
    return type == DEEM_INT || type == DEEM_FLOAT;
}

deem_change_kind deem_restore_stored(Restorer *restorer, const SavedVariable *saved,
                                     const Variable *variable, Value *value) {
    deem_type type = saved->type.type;
    if (type != variable->type && !(is_number(type) && is_number(variable->type)))
        return DEEM_CHANGE_RESET;
    if (type == DEEM_FLOAT && saved->step && saved->step == variable->step) {
        int32_t steps = value->i;
        value->i = MAX(MIN(steps, variable->high.i), variable->low.i);
        return value->i == steps ? 0 : DEEM_CHANGE_CLAMPED;
    }
    if (type == DEEM_FLOAT && saved->step) *value = float_value((float)(value->i * saved->step));
    if (!deem_restore_value(restorer, saved->type, variable->enumeration, value)) {
        *value = word_value(0);
        if (is_row_type(restorer->reader.model, type, variable->enumeration))
            return DEEM_CHANGE_ROW_GONE;
        return type == DEEM_ENTITY ? 0 : DEEM_CHANGE_RESET;
    }
    Value operand = *value;
    *value = word_value(0);
    Assigned assigned =
        deem_assignment(variable, ASSIGN_SET, operand, type, restorer->state->view.strings, value);
    if (assigned != ASSIGNED) return assigned >= REFUSED ? DEEM_CHANGE_RESET : DEEM_CHANGE_CLAMPED;
    if (!is_number(type)) return 0;
    double number = type == DEEM_FLOAT ? (double)operand.f : operand.i;
    return variable_rounds(variable, number) ? DEEM_CHANGE_ROUNDED : 0;
}

static void note_values(Reader *reader, const SavedVariable *saved, deem_change_kind kind,
                        uint32_t count) {
    if (count) deem_note_change(reader, kind, SECTION_OF_VARIABLES, saved->name, count);
}

void deem_note_fates(Reader *reader, const SavedVariable *saved, const ValueFates *fates) {
    for (deem_change_kind kind = 1; kind < COUNT_OF(fates->counts); kind++)
        note_values(reader, saved, kind, fates->counts[kind]);
}

/* Floats, which are most of a world, mostly carry over as they are. */
static bool fits_as_it_is(const SavedVariable *saved, const Variable *variable, Value value) {
    if (saved->type.type != variable->type || variable->step || saved->step) return false;
    if (variable->type == DEEM_VEC3) return vec3_is_finite(value.v);
    return variable->type == DEEM_FLOAT && value.f >= variable->low.f &&
           value.f <= variable->high.f;
}

static void restore_remainder(Restorer *restorer, const Transfer *transfer, Slot owner,
                              Cell carry) {
    const VariableStorage *storage = &restorer->state->view.variables;
    const Variable *variable = transfer->variable;
    if (!variable->rate.expr || transfer->saved->type.type != variable->type ||
        transfer->saved->step != variable->step || !isfinite(carry.f) ||
        carry.u == storage_remainder(storage, variable, owner)->u)
        return;
    check_memory(restorer, storage_make_room(storage, variable, owner));
    *storage_remainder(storage, variable, owner) = carry;
}

void deem_restore_columns(Restorer *restorer, Transfer *transfer, const uint32_t *words,
                          Slots owners, bool is_one_value) {
    const SavedVariable *saved = transfer->saved;
    const size_t stride = is_one_value ? 1 : owners.count;
    const uint32_t parts = word_count_of(saved->type.type);
    for (uint32_t i = 0; i < owners.count; i++, words += !is_one_value) {
        Value value = word_value(0);
        for (uint32_t part = 0; part < parts; part++) value.words[part] = words[part * stride];
        const deem_change_kind fate =
            fits_as_it_is(saved, transfer->variable, value)
                ? 0
                : deem_restore_stored(restorer, saved, transfer->variable, &value);
        transfer->fates.counts[fate]++;
        check_memory(restorer, fate == DEEM_CHANGE_RESET ||
                                   deem_storage_set(&restorer->state->view.variables,
                                                    transfer->variable, owners.items[i], value));
        if (saved->has_remainder)
            restore_remainder(restorer, transfer, owners.items[i],
                              (Cell){.u = words[parts * stride]});
    }
}

const uint32_t *deem_get_columns(Reader *reader, const SavedVariable *saved, size_t owners) {
    const size_t size = owners * (word_count_of(saved->type.type) + saved->has_remainder);
    require(reader, size <= (size_t)(reader->end - reader->next), "it ends too soon");
    return (reader->next += size) - size;
}

Transfer deem_begin_transfer(Restorer *restorer, const SavedVariable *saved) {
    Reader *reader = &restorer->reader;
    const uint32_t owners = saved->is_shared ? 1 : restorer->slots.count;
    const Variable *variable =
        saved->index == NO_INDEX ? NULL : &restorer->state->model->variables.items[saved->index];
    if (variable && variable->is_shared && restorer->is_single_agent) return (Transfer){saved};
    /* What was shared goes to everyone. Of what was everyone's own, no one value can be shared. */
    if (variable && !variable->key_type && (saved->is_shared || !variable->is_shared))
        return (Transfer){saved, variable};
    note_values(reader, saved, variable ? DEEM_CHANGE_RESET : DEEM_CHANGE_DROPPED, owners);
    return (Transfer){saved};
}

void deem_restore_whole_columns(Restorer *restorer, const SavedVariable *saved) {
    Slot nobody = 0;
    const uint32_t *words =
        deem_get_columns(&restorer->reader, saved, saved->is_shared ? 1 : restorer->slots.count);
    Transfer transfer = deem_begin_transfer(restorer, saved);
    if (!transfer.variable) return;
    deem_restore_columns(restorer, &transfer, words,
                         transfer.variable->is_shared ? (Slots){&nobody, 1} : restorer->slots,
                         saved->is_shared);
    if (!restorer->is_single_agent)
        deem_storage_share_drift(&restorer->state->view.variables, transfer.variable);
    deem_note_fates(&restorer->reader, saved, &transfer.fates);
}

void deem_restore_families(Restorer *restorer) {
    const View *view = &restorer->state->view;
    require(&restorer->reader, !restorer->has_families, "it has its variables twice");
    restorer->has_families = true;
    /* Each entity is marked with the first one from which it was reached, so that a cycle shows. */
    Slot *reached_from = ARENA_NEW(restorer->reader.arena, Slot, view->slot_count);
    EACH (const Slot, slot, view->entities) {
        Slot *parent = storage_family(&view->variables, *slot, 0);
        if (*parent && !(view->is_alive[*slot] && view->is_alive[*parent])) *parent = 0;
    }
    EACH (const Slot, slot, view->entities) {
        Slot at = *slot;
        for (; at && !reached_from[at]; at = parent_of(view, at)) reached_from[at] = *slot;
        require(&restorer->reader, !at || reached_from[at] != *slot, "an entity carries itself");
        check_memory(restorer, deem_link_child(view, *slot));
    }
}

static void restore_variables(Restorer *restorer) {
    EACH (const SavedVariable, saved, restorer->reader.variables) {
        if (!saved->is_shared || !restorer->is_single_agent)
            deem_restore_whole_columns(restorer, saved);
    }
    if (!restorer->is_single_agent) deem_restore_families(restorer);
}

const SectionCode deem_variables_section = {"VARS", .save = save_variables,
                                            .restore = restore_variables};
