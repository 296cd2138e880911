/* Makes snapshots that pass the header's checks, whatever their bodies say. */
#ifndef DEEM_TESTS_FORGERY_H
#define DEEM_TESTS_FORGERY_H

#include "base/random.h"
#include "world/stage.h"

uint32_t word_at(Snapshot snapshot, size_t index);
void set_word(Snapshot snapshot, size_t index, uint32_t word);

/* Sets the length and the checksum. The snapshot must be whole words, and hold a header. */
void seal(Snapshot snapshot);

/* Something else that a word could plausibly be. */
uint32_t lie_about(Random *random, uint32_t word);

#endif
