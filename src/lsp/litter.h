/* Giving back a large project's memory takes milliseconds, which a keystroke should not wait for.
 * So this allocator can keep what is freed, to be swept up when there is time. */
#ifndef DEEM_LSP_LITTER_H
#define DEEM_LSP_LITTER_H

#include "document/diagnostics/meter.h"

typedef struct Scrap Scrap;

/* Zeroed is ready for use. */
typedef struct Litter {
    Scrap *first;
    bool is_gathering;
} Litter;

Allocator deem_litter_allocator(Litter *litter);

/* False if it was interrupted. */
bool deem_litter_sweep(Litter *litter, Interruption interruption);

#endif
