/* What the package needs of both modules beyond the public API. */
#ifndef DEEM_BINDINGS_WEB_GLUE_RUNTIME_H
#define DEEM_BINDINGS_WEB_GLUE_RUNTIME_H

#include <deem/deem.h>

/* As much of a model as loads, errors or not, to read the declared methods and handlers from. It
 * must not run, and may be null. The caller releases it whatever the status. */
DEEM_API deem_status deem_web_load_declarations(const deem_load_desc *desc, deem_model **model);

/* 1 while one of the world's functions is under way, as it is when its log is told something. */
DEEM_API uint32_t deem_web_is_busy(const deem_world *world);

#endif
