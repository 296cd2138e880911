#include "model/rates.h"

#include "model/visit.h"

typedef struct RateSurvey {
    Model *model;
    uint32_t rated;
    uint32_t stage;                 /* counted from 1 */
    uint32_t *read_in, *written_in; /* for each variable, the last stage that may */
    bool reads_stage;
} RateSurvey;

static void note_input(void *context, Expr expr) {
    RateSurvey *survey = context;
    const Model *model = survey->model;
    const Node *node = model_node(model, expr);
    Variable *rated = &model->variables.items[survey->rated];
    if (subject_of_operation(node->op) != SUBJECT_VARIABLE) return;
    if (node->subject == survey->rated) {
        rated->rate_reads_others |= model_node(model, node->operands[0])->op != OP_SELF;
    } else {
        survey->reads_stage |= survey->written_in[node->subject] == survey->stage;
        survey->read_in[node->subject] = survey->stage + 1;
    }
}

void deem_survey_rates(Model *model) {
    const uint32_t count = model->rated_variables.count ? model->variables.count : 0;
    RateSurvey survey = {model, .stage = 1, ARENA_NEW(&model->arena, uint32_t, count),
                         ARENA_NEW(&model->arena, uint32_t, count)};
    bool must_begin = true;
    EACH (const uint32_t, index, model->rated_variables) {
        Variable *variable = &model->variables.items[*index];
        const bool calls = model_node(model, variable->rate.expr)->traits & TRAIT_CALLS_METHOD;
        survey.rated = *index;
        survey.reads_stage = false;
        deem_visit_nodes(model, variable->rate.expr, TRAIT_READS_WORLD, note_input, &survey);
        /* A method may read anything. */
        const bool is_alone = calls || variable->has_one_cell || variable->rate_reads_others;
        variable->begins_stage =
            must_begin || is_alone || survey.reads_stage || survey.read_in[*index] >= survey.stage;
        survey.stage += variable->begins_stage;
        survey.written_in[*index] = survey.stage;
        must_begin = is_alone;
    }
}
