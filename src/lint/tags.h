/* Which tags the agents of each type have, as far as the files tell. */
#ifndef DEEM_LINT_TAGS_H
#define DEEM_LINT_TAGS_H

#include "lint/linter.h"

/* A tag that some agent type lists is taken to be only where the files put it. The game may give
 * any other to anyone. */
typedef enum Tagging { TAGGING_NEVER, TAGGING_BY_GAME, TAGGING_GIVEN } Tagging;

typedef struct Tags {
    Linter *linter;
    Map given;        /* by an agent type and a tag: the type or some spawn of it has that */
    bool *is_listed;  /* for each tag: by some agent type */
    bool *is_spawned; /* for each tag: some spawn lists it */
    ARRAY(const Spawn *) spawns;
} Tags;

Tags deem_survey_tags(Linter *linter);

Tagging deem_tagging(const Tags *tags, const AgentType *type, uint32_t tag);

/* By its own tags or its agent type's. A `match` pattern is taken to fit. */
bool deem_spawn_has_tag(const Tags *tags, const Spawn *spawn, uint32_t tag);

#endif
