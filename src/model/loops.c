#include "model/loops.h"

#include "model/visit.h"

typedef ARRAY(uint32_t) IndexList;

typedef ARRAY(LoopReader) ReaderList;

typedef struct LoopSurvey {
    Model *model;
    ReaderList *readers; /* for each variable */
    const Node *loop;
    IndexList variables;
    unsigned inputs;
    bool is_shadowed;    /* a loop within has a member of the same depth */
    bool reaches_others; /* it comes by entities that are not its members */
} LoopSurvey;

static uint32_t tag_of_owner(const LoopSurvey *survey, const Node *read) {
    const Node *owner = model_node(survey->model, read->operands[0]);
    const Node *set = model_node(survey->model, survey->loop->operands[0]);
    if (set->op == OP_NEAR) set = model_node(survey->model, set->operands[0]);
    bool is_member = owner->op == OP_MEMBER && owner->subject == survey->loop->subject;
    return is_member && set->op == OP_TAGGED ? set->subject : NO_INDEX;
}

static void note_variable(LoopSurvey *survey, uint32_t variable, const Node *read) {
    Arena *arena = &survey->model->arena;
    ReaderList *readers = &survey->readers[variable];
    LoopReader reader = {survey->model->shared_loops.count, tag_of_owner(survey, read)};
    if (readers->count && readers->items[readers->count - 1].loop == reader.loop) {
        LoopReader *last = &readers->items[readers->count - 1];
        if (last->tag != reader.tag) last->tag = NO_INDEX;
        return;
    }
    ARENA_PUSH(arena, *readers, reader);
    ARENA_PUSH(arena, survey->variables, variable);
}

static void note_input(void *context, Expr expr) {
    LoopSurvey *survey = context;
    const Node *node = model_node(survey->model, expr);
    if (subject_of_operation(node->op) == SUBJECT_VARIABLE)
        note_variable(survey, node->subject, node);
    if (node->op == OP_LOCATE) note_variable(survey, VARIABLE_POSITION, node);
    survey->is_shadowed |=
        node != survey->loop && is_loop(node->op) && node->subject == survey->loop->subject;
    survey->reaches_others |= node != survey->loop &&
                              (is_loop(node->op) || (node->type == DEEM_ENTITY &&
                                                     node->op != OP_TAGGED && node->op != OP_NEAR));
    if (node->op == OP_TIME) survey->inputs |= 1u << INPUT_TIME;
    if (node->op == OP_DOING) survey->inputs |= 1u << INPUT_DOING;
    if (node->op == OP_INFLUENCE) survey->inputs |= 1u << INPUT_MAPS;
}

static void add_shared_loop(LoopSurvey *survey, Expr expr) {
    Model *model = survey->model;
    if (!survey->readers)
        survey->readers = ARENA_NEW(&model->arena, ReaderList, model->variables.count);
    survey->variables = (IndexList){0};
    survey->inputs = 0;
    survey->is_shadowed = survey->reaches_others = false;
    survey->loop = model_node(model, expr);
    deem_visit_nodes(model, expr, TRAIT_READS_WORLD, note_input, survey);
    EACH (const uint32_t, variable, survey->variables) {
        ReaderList *readers = &survey->readers[*variable];
        if (survey->is_shadowed) readers->items[readers->count - 1].tag = NO_INDEX;
    }
    const Node *set = model_node(model, survey->loop->operands[0]);
    if (set->op == OP_NEAR) set = model_node(model, set->operands[0]);
    const uint32_t tag = set->op == OP_TAGGED && !survey->reaches_others ? set->subject : NO_INDEX;
    deem_map_put(&model->arena, &model->shared_loop_index, expr, model->shared_loops.count);
    ARENA_PUSH(
        &model->arena, model->shared_loops,
        (SharedLoop){{survey->variables.items, survey->variables.count}, survey->inputs, tag});
}

void deem_survey_loops(Model *model) {
    LoopSurvey survey = {model};
    for (Expr expr = 1; expr < model->nodes.count; expr++) {
        const Node *node = model_node(model, expr);
        if (is_loop(node->op) && !node->parameters && !(node->traits & TRAIT_READS_AGENT))
            add_shared_loop(&survey, expr);
    }
    for (uint32_t i = 0; survey.readers && i < model->variables.count; i++) {
        model->variables.items[i].shared_loops.items = survey.readers[i].items;
        model->variables.items[i].shared_loops.count = survey.readers[i].count;
    }
}
