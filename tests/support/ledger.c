#include "support/ledger.h"

#include <check.h>
#include <stdlib.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

void *ledger_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    Ledger *ledger = user;
    Header *header = block ? (Header *)block - 1 : NULL;
    if (old_size != (header ? header->size : 0)) ck_abort_msg("a block's size is misreported");
    if (new_size && ++ledger->requests == ledger->refused_request) return NULL;
    if (ledger->most_bytes && new_size > old_size &&
        ledger->bytes + (new_size - old_size) > ledger->most_bytes) {
        return NULL;
    }
    ledger->bytes += new_size - old_size;
    ledger->peak_bytes = MAX(ledger->peak_bytes, ledger->bytes);
    if (!new_size) {
        free(header);
        return NULL;
    }
    Header *resized = realloc(header, sizeof *header + new_size);
    if (!resized) abort();
    resized->size = new_size;
    return resized + 1;
}
