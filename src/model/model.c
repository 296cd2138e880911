#include "model/tables.h"

Model *deem_model_create(const Allocator *allocator, Log log) {
    Model *model = deem_allocate(allocator, sizeof *model);
    if (!model) return NULL;
    model->arena.allocator = *allocator;
    model->log = log;
    model->own_profile = model->world_profile = NO_INDEX;
    return deem_model_retain(model);
}

Model *deem_model_retain(Model *model) {
    atomic_add(&model->references, 1);
    return model;
}

void deem_model_release(deem_model *model) {
    if (!model || atomic_add(&model->references, -1) > 1) return;
    Allocator allocator = model->arena.allocator;
    EACH (const GameLevel, level, model->levels) {
        if (level->geometry) model->level_table->destroy(level->geometry);
    }
    deem_arena_free(&model->arena);
    deem_free(&allocator, model, sizeof *model);
}

uint32_t deem_enum_find(const Model *model, uint32_t enumeration, deem_name value) {
    const Map *by_name = &model->enumerations.items[enumeration].by_name;
    if (by_name->count) return map_get(by_name, value);
    Labels values = model->enumerations.items[enumeration].values;
    for (uint32_t i = 0; i < values.count; i++) {
        if (values.items[i].name == value) return i;
    }
    return NO_INDEX;
}

Value deem_column_value(const TableColumn *column, uint32_t row, uint32_t key) {
    if (!column->declared.key_type) return column->values[row];
    for (uint32_t low = column->starts[row], high = column->starts[row + 1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (column->keys[middle] == key) return column->values[middle];
        if (column->keys[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return column->declared.initial;
}

uint32_t deem_ability_find(const AgentType *type, deem_name name, bool is_goal) {
    uint32_t found = NO_INDEX;
    /* From the end, where the goals are: a request to plan looks one up. */
    for (uint32_t i = type->abilities.count; i--;) {
        const Option *option = type->abilities.items[i].option;
        if (option->label.name != name || option->is_goal != is_goal) continue;
        found = i;
        if (!type->abilities.items[i].path) break;
    }
    return found;
}

uint32_t deem_offer_find(const AgentType *type, uint32_t definition) {
    EACH (const uint32_t, ability, type->tables->offers) {
        if (type->abilities.items[*ability].option->definition == definition) return *ability;
    }
    return NO_INDEX;
}
