/* Code points to and from UTF-8. */
#ifndef DEEM_BASE_UTF8_H
#define DEEM_BASE_UTF8_H

#include "base/common.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

static inline bool utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The bytes of the character that starts with `lead`. */
static inline uint32_t utf8_size(char lead) {
    unsigned char byte = (unsigned char)lead;
    return 1u + (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
}

/* Returns how many bytes the first character takes, or 0 if there is no valid one. */
static inline uint32_t utf8_read(const char *text, size_t length, uint32_t *point) {
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    *point = length ? (unsigned char)text[0] : 0;
    if (*point < 0x80) return length != 0;
    uint32_t size = utf8_size(text[0]);
    if (size == 1 || size > length || *point > 0xf4) return 0;
    uint32_t value = *point & (0x7fu >> size);
    for (uint32_t i = 1; i < size; i++) {
        if (!utf8_continues(text[i])) return 0;
        value = value << 6 | ((unsigned char)text[i] & 0x3fu);
    }
    if (value < lowest[size] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) return 0;
    *point = value;
    return size;
}

/* The first character of valid text that ends in NUL. */
static inline uint32_t utf8_first(const char *text) {
    uint32_t point;
    utf8_read(text, 4, &point);
    return point;
}

/* Writes up to 4 bytes, and returns how many. */
static inline uint32_t utf8_write(char *text, uint32_t point) {
    static const uint32_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    uint32_t size = 1u + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    for (uint32_t i = size - 1; i > 0; i--, point >>= 6) text[i] = (char)(0x80 | (point & 0x3f));
    text[0] = (char)(leads[size] | point);
    return size;
}

#endif
