/* Which variables an option reads and writes: the edges of the page's graphs. */
#ifndef DEEM_STUDIO_LINKS_H
#define DEEM_STUDIO_LINKS_H

#include "host/phrase.h"

/* Names of variables. The texts are the model's own, so equal ones are at one address. */
typedef struct Links {
    Texts needs, weighs, writes;
} Links;

Links deem_links_of(Arena *arena, const Model *model, const Option *option);

/* The agent's own variables and the shared ones that its options use anywhere, without those that
 * they use only of other entities. */
Texts deem_links_own(Arena *arena, const Model *model, const AgentType *type);

void deem_links_add(Arena *arena, Texts *variables, const char *variable);

#endif
