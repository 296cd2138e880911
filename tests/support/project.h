/* Models for tests. A project with an error fails the test, and shows its messages. */
#ifndef DEEM_TESTS_PROJECT_H
#define DEEM_TESTS_PROJECT_H

#include <deem/model.h>

/* Null in a build without deem-navigation. */
const struct deem_levels *levels_if_built(void);
deem_registry *registry_with_levels(void);

/* These allow unbound methods and handlers. The caller releases the model. Without a registry they
 * use one with levels. */
deem_model *load_text(const char *yaml);
deem_model *load_text_with(const deem_registry *registry, const char *yaml);

/* A file or folder, from the root of the repository. */
deem_model *load_path(const char *path);
deem_model *load_path_with(const deem_registry *registry, const char *path);

#endif
