/* What is worked out once about the rates of a model. */
#ifndef DEEM_MODEL_RATES_H
#define DEEM_MODEL_RATES_H

#include "model/model.h"

/* Fills in `rate_reads_others` and `begins_stage`. */
void deem_survey_rates(Model *model);

#endif
