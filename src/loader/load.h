/* A load that keeps what it read, for the linter and the editor. */
#ifndef DEEM_LOADER_LOAD_H
#define DEEM_LOADER_LOAD_H

#include "document/project/project.h"
#include "loader/keys/lint_settings.h"
#include "model/model.h"

typedef struct Load {
    Arena arena; /* holds the project, and the texts of the symbols */
    Project project;
    Symbols symbols;
    Places ordered_objects; /* a key of each JSON object whose order matters */
    LintSettings lint;
    deem_diagnostics *diagnostics; /* finished */
    /* Null if loading stopped early. After errors it lacks its derived fields and must not run:
     * what could not be read has type 0, NO_EXPR or NO_INDEX, or is left out of its list. */
    Model *model;
    LoadMeter meter; /* what all of this holds, and how much more a lint of it may take */
} Load;

/* As deem_model_load. Whatever the status, close `load` afterwards. Its arenas have no escape, so
 * set one before adding to them. */
deem_status deem_load_open(const deem_registry *registry, const deem_load_desc *desc, Load *load);

/* For a tool that loads one project again and again. Zeroed, it changes nothing. */
typedef struct LoadAids {
    const Project *earlier;     /* see ReadingAids */
    const Allocator *allocator; /* in place of the registry's */
    size_t bytes_held;          /* by the tool, which count against the limit on memory */
    Interruption interruption;  /* ends the load, or its lint, as a lack of memory does */
    Model *spent_models[2];     /* will not run again, so an unchanged level takes their geometry */
} LoadAids;

deem_status deem_load_open_with(const deem_registry *registry, const deem_load_desc *desc,
                                LoadAids aids, Load *load);

/* Packs a load that has succeeded, into its arena. A failure replaces its diagnostics. */
deem_status deem_load_pack(Load *load, const deem_registry *registry, uint32_t load_flags,
                           uint32_t flags, FileBytes *bytes);

/* Call this after adding to its diagnostics. */
void deem_load_finish_findings(Load *load);

/* To keep the model or the diagnostics, take them and leave null. */
void deem_load_close(Load *load);

#endif
