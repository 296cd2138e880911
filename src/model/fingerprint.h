/* Digests of definitions by what they say, so that two models can be compared: names count, but not
 * places, order in the files, or `doc`. Snapshots store them, so they must never change. */
#ifndef DEEM_MODEL_FINGERPRINT_H
#define DEEM_MODEL_FINGERPRINT_H

#include "model/model.h"

typedef enum PrintSection {
    SECTION_OF_CONSTANTS,
    SECTION_OF_VARIABLES,
    SECTION_OF_METHODS,
    SECTION_OF_HANDLERS,
    SECTION_OF_CURVES,
    SECTION_OF_CONSIDERATIONS,
    SECTION_OF_SENSORS,
    SECTION_OF_STATES,
    SECTION_OF_ENTITIES,
    SECTION_OF_ACTIONS,
    SECTION_OF_GOALS,
    SECTION_OF_AGENTS,
    SECTION_OF_SCENARIOS,
    SECTION_OF_PROFILES,
    SECTION_OF_MAPS,
    SECTION_OF_TABLES,
    SECTION_OF_EXPRESSIONS,
    SECTION_OF_LEVELS,
    SECTIONS_WITH_PRINTS
} PrintSection;

typedef struct DefinitionPrint {
    PrintSection section;
    const char *name;
    uint64_t print;
} DefinitionPrint;

typedef struct Fingerprints {
    const Model *model;
    uint64_t *nodes;
    uint64_t *agents; /* of each type, with all that it uses */
    ARRAY(DefinitionPrint) definitions;
} Fingerprints;

Fingerprints deem_fingerprints_make(const Model *model, Arena *arena);

/* Of what a running option cannot outlast a change in: its parameters and its steps. */
uint64_t deem_shape_print(const Fingerprints *prints, const Option *option);

/* As a definition file spells it. */
const char *deem_section_text(PrintSection section);

#endif
