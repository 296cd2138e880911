/* Derives the tables that the cores and the world need from what the loader filled in. */
#include "model/model.h"

static void index_label(Model *model, NameKind kind, const Label *label, uint32_t index) {
    if (label->name) deem_map_put(&model->arena, &model->names[kind], label->name, index);
}

#define INDEX_TABLE(model, kind, table)          \
    for (uint32_t i = 0; i < (table).count; i++) \
    index_label(model, kind, &(table).items[i].label, i)

static void index_names(Model *model) {
    INDEX_TABLE(model, NAME_VARIABLE, model->variables);
    INDEX_TABLE(model, NAME_METHOD, model->methods);
    INDEX_TABLE(model, NAME_HANDLER, model->handlers);
    INDEX_TABLE(model, NAME_HEURISTIC, model->heuristics);
    INDEX_TABLE(model, NAME_TAG, model->tags);
    INDEX_TABLE(model, NAME_SENSOR, model->sensors);
    INDEX_TABLE(model, NAME_AGENT, model->agents);
    INDEX_TABLE(model, NAME_SCENARIO, model->scenarios);
    for (uint32_t i = 0; i < model->entity_names.count; i++) {
        index_label(model, NAME_ENTITY, &model->entity_names.items[i], i);
    }
    for (uint32_t i = 0; i < model->options.count; i++) {
        const Option *option = &model->options.items[i];
        index_label(model, option->is_goal ? NAME_GOAL : NAME_ACTION, &option->label, i);
    }
}

void deem_model_finish(Model *model) {
    index_names(model);
}
