/* Which entities a model searches by distance. */
#ifndef DEEM_MODEL_POPULATIONS_H
#define DEEM_MODEL_POPULATIONS_H

#include "model/model.h"

/* Fills in the model's `populations`, and that of each sensor. */
void deem_survey_populations(Model *model);

/* That of the entities with all of these tags, or NO_INDEX if nothing searches them. */
uint32_t deem_population_of(const Model *model, Indexes tags);

/* Its nearest values can be found without a look at the others. */
static inline bool is_found_by_distance(const Parameter *parameter) {
    return parameter->nearest && parameter->domain == DOMAIN_ENTITIES &&
           parameter->sensor == NO_INDEX && !parameter->is_sensed;
}

#endif
