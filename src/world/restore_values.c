/* How saved values carry over: by name, and clamped again. */
#include "world/restorer.h"

uint32_t deem_restored_text(Restorer *restorer, uint32_t saved) {
    require(&restorer->reader, saved < restorer->reader.texts.count, "a text is unknown");
    uint32_t *index = &restorer->texts[saved];
    if (*index == NO_INDEX)
        *index =
            deem_strings_intern(restorer->state->view.strings, restorer->reader.texts.items[saved]);
    afford(restorer, *index != NO_INDEX);
    return *index;
}

static const char *enum_text(Reader *reader, SavedType type, uint32_t saved) {
    Names names = reader->enumerations.items[type.enumeration];
    require(reader, saved < names.count, "an enum value is unknown");
    return names.items[saved];
}

bool deem_restore_value(Restorer *restorer, SavedType saved, uint32_t enumeration, Value *value) {
    uint32_t word = value->u;
    switch (saved.type) {
    case DEEM_BOOL: value->u = word != 0; return true;
    case DEEM_STRING: value->u = deem_restored_text(restorer, word); return true;
    case DEEM_ENTITY: value->u = restored_entity(restorer, word); return value->u || !word;
    case DEEM_ENUM:
        value->u = deem_enum_find(restorer->reader.model, enumeration,
                                  deem_name_of(enum_text(&restorer->reader, saved, word)));
        return value->u != NO_INDEX;
    default: return true;
    }
}

static bool is_number(deem_type type) {
    return type == DEEM_INT || type == DEEM_FLOAT;
}

/* False if the value does not fit the variable. */
static bool convert(Restorer *restorer, const SavedVariable *saved, const Variable *variable,
                    Value *value) {
    deem_type type = saved->type.type;
    if (type != variable->type && !(is_number(type) && is_number(variable->type))) return false;
    if (type == DEEM_FLOAT && saved->step && saved->step == variable->step) {
        value->i = MAX(MIN(value->i, variable->high.i), variable->low.i);
        return true;
    }
    if (type == DEEM_FLOAT && saved->step) *value = float_value((float)(value->i * saved->step));
    if (!deem_restore_value(restorer, saved->type, variable->enumeration, value))
        return type == DEEM_ENTITY;
    Value operand = *value;
    *value = word_value(0);
    return deem_assign(variable, ASSIGN_SET, operand, type, restorer->state->view.strings, value);
}

/* One variable's saved cells, and where they go. */
typedef struct Transfer {
    const SavedVariable *saved;
    const Variable *variable;
    const uint32_t *words;
    Slots slots;
    size_t saved_stride, saved_step; /* from one part of a value to the next, and from one owner */
    Cell *cells;
    size_t stride;
} Transfer;

/* Floats, which are most of a world, mostly carry over as they are. */
static bool copy_floats(const Transfer *transfer) {
    const Variable *variable = transfer->variable;
    bool is_vec3 = variable->type == DEEM_VEC3;
    if (transfer->saved->type.type != variable->type ||
        (variable->type != DEEM_FLOAT && !is_vec3) || variable->step || transfer->saved->step) {
        return false;
    }
    float low = is_vec3 ? -0x1.fffffep127f : variable->low.f;
    float high = is_vec3 ? 0x1.fffffep127f : variable->high.f;
    bool all_fit = true;
    for (uint32_t part = 0; part < word_count_of(variable->type); part++) {
        const uint32_t *word = transfer->words + part * transfer->saved_stride;
        Cell *cells = transfer->cells + part * transfer->stride;
        EACH (const Slot, slot, transfer->slots) {
            Cell cell = {.u = *word};
            word += transfer->saved_step;
            bool fits = cell.f >= low && cell.f <= high;
            all_fit &= fits;
            if (fits) cells[*slot] = cell;
        }
    }
    return all_fit;
}

static uint32_t convert_each(Restorer *restorer, const Transfer *transfer) {
    uint32_t misfits = 0;
    for (uint32_t i = 0; i < transfer->slots.count; i++) {
        Value value = word_value(0);
        for (uint32_t part = 0; part < word_count_of(transfer->saved->type.type); part++) {
            value.words[part] =
                transfer->words[part * transfer->saved_stride + i * transfer->saved_step];
        }
        bool fits = convert(restorer, transfer->saved, transfer->variable, &value);
        misfits += !fits;
        for (uint32_t part = 0; fits && part < word_count_of(transfer->variable->type); part++) {
            transfer->cells[part * transfer->stride + transfer->slots.items[i]].u =
                value.words[part];
        }
    }
    return misfits;
}

static void copy_carries(const Transfer *transfer) {
    const Variable *variable = transfer->variable;
    if (!transfer->saved->has_carry || variable->carry_column == NO_INDEX ||
        transfer->saved->type.type != variable->type || transfer->saved->step != variable->step) {
        return;
    }
    Cell *carries =
        transfer->cells + (variable->carry_column - variable->column) * transfer->stride;
    const uint32_t *words =
        transfer->words + word_count_of(variable->type) * transfer->saved_stride;
    for (uint32_t i = 0; i < transfer->slots.count; i++) {
        Cell carry = {.u = words[i * transfer->saved_step]};
        if (isfinite(carry.f)) carries[transfer->slots.items[i]] = carry;
    }
}

void deem_restore_variables(Restorer *restorer, Slots slots, bool has_shared) {
    Reader *reader = &restorer->reader;
    const View *view = &restorer->state->view;
    Slot nobody = 0;
    EACH (const SavedVariable, saved, reader->variables) {
        if (saved->is_shared && !has_shared) continue;
        size_t owners = saved->is_shared ? 1 : slots.count;
        size_t size = owners * (word_count_of(saved->type.type) + saved->has_carry);
        require(reader, size <= (size_t)(reader->end - reader->next), "it ends too soon");
        const uint32_t *words = reader->next;
        reader->next += size;
        if (saved->index == NO_INDEX) continue;
        const Variable *variable = &view->model->variables.items[saved->index];
        if (variable->is_shared && !has_shared) continue;

        /* What was shared goes to everyone. Of what was everyone's own, no one value can be shared.
         */
        Transfer transfer = {saved,
                             variable,
                             words,
                             variable->is_shared ? (Slots){&nobody, 1} : slots,
                             owners,
                             !saved->is_shared,
                             variable_cells(view, variable),
                             variable->is_shared ? 1 : view->stride};
        uint32_t misfits = (uint32_t)owners;
        if (saved->is_shared || !variable->is_shared) {
            misfits = copy_floats(&transfer) ? 0 : convert_each(restorer, &transfer);
            copy_carries(&transfer);
        }
        if (misfits)
            deem_note_change(reader, DEEM_CHANGE_RESET, SECTION_OF_VARIABLES, saved->name, misfits);
    }
}
