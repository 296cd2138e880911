/* An allocator that keeps count, checks the sizes it is told, and refuses on demand. */
#ifndef DEEM_TESTS_LEDGER_H
#define DEEM_TESTS_LEDGER_H

#include "base/memory.h"

typedef struct Ledger {
    size_t requests, refusals;
    size_t refused_request; /* from 1; 0 grants all */
    bool stays_refusing;    /* from that request on */
    size_t most_bytes;      /* it refuses to hold more; 0 for no limit */
    size_t bytes, peak_bytes;
} Ledger;

/* `user` is a Ledger. */
deem_allocate_fn ledger_allocate;

static inline Allocator ledger_allocator(Ledger *ledger) {
    return (Allocator){ledger_allocate, ledger};
}

static inline bool ledger_has_refused(const Ledger *ledger) {
    return ledger->refused_request && ledger->requests >= ledger->refused_request;
}

#endif
