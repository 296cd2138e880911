/* From a packed file to the trees and sheets of its project. */
#ifndef DEEM_DOCUMENT_PACKED_UNPACK_H
#define DEEM_DOCUMENT_PACKED_UNPACK_H

#include "base/os/files.h"
#include "document/diagnostics/diagnostics.h"
#include "document/tree.h"

typedef struct Unpacked {
    ARRAY(SourceFile) files;   /* the definitions; each path begins with that of the packed file */
    ARRAY(deem_source) sheets; /* as they were saved */
    uint32_t stripped_bytes;   /* of text that the definitions had, and are without */
    bool is_stripped;
} Unpacked;

/* Also true of one that is cut short or whose first bytes are damaged. */
bool deem_is_packed(const char *path, FileBytes bytes);

/* The result points into `bytes`. False after reporting why it cannot be read. */
bool deem_unpack(Arena *arena, const char *path, FileBytes bytes, deem_diagnostics *diagnostics,
                 Unpacked *unpacked);

#endif
