/* Walls, sight and ways for the `levels` of a project. This function is in a library of its own,
 * deem-navigation, which goes only with the same release of deem. */
#ifndef DEEM_NAVIGATION_H
#define DEEM_NAVIGATION_H

#include <deem/common.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The code that builds levels and answers questions about them. */
typedef struct deem_levels deem_levels;

/* What to hand to deem so that it can use levels. Static; any thread. */
DEEM_API const deem_levels *deem_navigation_levels(void);

#ifdef __cplusplus
}
#endif

#endif
