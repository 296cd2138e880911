/* Tells which inline consideration or wall of a changed list was which. They have no names, and
 * another editor may reorder, change, add and remove them all at once. */
#ifndef DEEM_STUDIO_EDITING_LIKENESS_H
#define DEEM_STUDIO_EDITING_LIKENESS_H

#include "document/tree.h"

typedef struct Successor {
    uint32_t place; /* NO_INDEX if it is gone */
    bool is_guess;  /* another fits as well, or this one has changed too much to be sure */
} Successor;

/* What has become of the item at `place` of `old`. No two items have the same successor. */
Successor deem_successor_of(Arena *arena, const Tree *old, const Tree *list, uint32_t place);

/* The same for walls, which are known by their names and their ends. */
Successor deem_successor_of_wall(const Tree *old, const Tree *list, uint32_t place);

#endif
