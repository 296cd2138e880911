#include "support/ledger.h"

#include <check.h>
#include <stdlib.h>

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

static bool refuses(const Ledger *ledger, size_t old_size, size_t new_size) {
    if (ledger->requests == ledger->refused_request) return true;
    if (ledger->stays_refusing && ledger_has_refused(ledger)) return true;
    return ledger->most_bytes && ledger->bytes - old_size + new_size > ledger->most_bytes;
}

void *ledger_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    Ledger *ledger = user;
    Header *header = block ? (Header *)block - 1 : NULL;
    if (old_size != (header ? header->size : 0)) ck_abort_msg("a block's size is misreported");
    ledger->requests += new_size != 0;
    if (new_size && refuses(ledger, old_size, new_size)) {
        ledger->refusals++;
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
