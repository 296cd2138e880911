/* The layout of a packed file, which docs/packing.md spells out. Private to this layer. */
#ifndef DEEM_DOCUMENT_PACKED_FORMAT_H
#define DEEM_DOCUMENT_PACKED_FORMAT_H

#include "document/tree.h"

#define PACKED_MAGIC "\211DEEMPAK"

enum { PACKED_MAGIC_BYTES = sizeof PACKED_MAGIC - 1, PACKED_VERSION = 1 };

/* Where the fields of the header stand. */
enum { PACKED_AT_VERSION = 8, PACKED_AT_LENGTH = 12, PACKED_AT_CHECKSUM = 16, PACKED_AT_BODY = 24 };

enum { PACKED_IS_STRIPPED = 1 };

typedef enum PackedFileKind { PACKED_YAML, PACKED_JSON, PACKED_DATA } PackedFileKind;

/* A node's first byte. */
enum { PACKED_KIND_MASK = 3, PACKED_STYLE_SHIFT = 2, PACKED_STYLE_MASK = 15, PACKED_ALIASED = 64 };

_Static_assert(TREE_SCALAR == 1 && TREE_MAPPING == 3 && STYLE_FLOW == 3 && STYLE_JSON_NULL == 8,
               "packed files know kinds and styles by their numbers");

static inline uint32_t packed_word(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint64_t packed_long(const unsigned char *bytes) {
    return packed_word(bytes) | (uint64_t)packed_word(bytes + 4) << 32;
}

/* Of the body. Each step can be undone, so a change within any 8 bytes always shows. */
static inline uint64_t packed_checksum(const unsigned char *bytes, size_t length) {
    uint64_t sum = 0xcbf29ce484222325u;
    size_t at = PACKED_AT_BODY;
    for (; at + 8 <= length; at += 8) {
        sum = (sum ^ packed_long(bytes + at)) * 0x100000001b3u;
        sum ^= sum >> 32;
    }
    for (; at < length; at++) sum = (sum ^ bytes[at]) * 0x100000001b3u;
    return sum;
}

#endif
