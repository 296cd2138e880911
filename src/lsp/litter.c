#include "lsp/litter.h"

#include <stdlib.h>

struct Scrap {
    Scrap *next;
};

static void *allocate_or_drop(void *user, void *block, size_t old_size, size_t new_size) {
    Litter *litter = user;
    if (new_size) return realloc(block, new_size);
    if (litter->is_gathering && old_size >= sizeof(Scrap)) {
        ARENA_ALLOW(block, sizeof(Scrap));
        *(Scrap *)block = (Scrap){litter->first};
        litter->first = block;
    } else {
        free(block);
    }
    return NULL;
}

Allocator deem_litter_allocator(Litter *litter) {
    return (Allocator){allocate_or_drop, litter};
}

bool deem_litter_sweep(Litter *litter, Interruption interruption) {
    litter->is_gathering = false;
    while (litter->first) {
        if (is_interrupted(interruption)) return false;
        Scrap *scrap = litter->first;
        litter->first = scrap->next;
        free(scrap);
    }
    return true;
}
