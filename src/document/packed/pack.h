/* From the trees and sheets of a project to a packed file. */
#ifndef DEEM_DOCUMENT_PACKED_PACK_H
#define DEEM_DOCUMENT_PACKED_PACK_H

#include "base/os/files.h"
#include "document/tree.h"

/* A value that stands in the packed file in place of what was written. */
typedef struct PackEdit {
    bool is_left_out; /* with its key */
    const char *text; /* if not null, it is a scalar with this text */
} PackEdit;

typedef struct PackOrder {
    SLICE(SourceFile) files;  /* the definitions, and then their sheets */
    const char *const *names; /* for each of those, the path that it has in the packed file */
    bool strips;
    uint32_t stripped_bytes; /* that an earlier packing has left out */
    /* Asked of each entry, if not null. `depth` is 1 for a file's own keys. */
    PackEdit (*edit)(void *user, const TreeEntry *entry, uint32_t depth);
    void *user;
} PackOrder;

FileBytes deem_pack_files(Arena *arena, const PackOrder *order);

#endif
