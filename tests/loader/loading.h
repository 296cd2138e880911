/* Loads for the loader's tests, which look at more than the model. */
#ifndef DEEM_TESTS_LOADING_H
#define DEEM_TESTS_LOADING_H

#include "loader/load.h"
#include "support/project.h"
#include "support/test.h"

/* A project with one mistake, which stands between ⟦ and ⟧. */
typedef struct Mistaken {
    const char *rule;
    const char *yaml;
    const char *help; /* part of it */
} Mistaken;

deem_status open_text(const deem_registry *registry, uint32_t flags, const char *yaml, Load *load);

/* Lasts until the next call. */
const char *messages_of(const Load *load);

/* Asserts that there is one message, with this rule and help, on exactly the marked text. */
void assert_mistake(const deem_registry *registry, uint32_t flags, const char *prelude,
                    Mistaken mistaken);

/* A file from the root of the repository. The caller frees it. */
char *read_text(const char *path);

const Variable *variable_named(const Model *model, const char *name);
const Option *action_named(const Model *model, const char *name);
const AgentType *agent_named(const Model *model, const char *name);

#endif
