/* Regular expressions that must match a whole text, with bounded work. */
#ifndef DEEM_MODEL_PATTERN_H
#define DEEM_MODEL_PATTERN_H

#include "base/arena.h"

typedef struct Pattern Pattern;

typedef struct PatternError {
    char message[128];
    size_t offset; /* in bytes */
} PatternError;

/* False in a build without PCRE2. */
bool deem_has_patterns(void);

/* The pattern lives in `arena`. Null, with `error` filled, if it is malformed. */
const Pattern *deem_pattern_compile(Arena *arena, const char *source, PatternError *error);

const char *deem_pattern_source(const Pattern *pattern);

typedef enum Match { MATCH_NO, MATCH_YES, MATCH_GAVE_UP } Match;

/* For messages about MATCH_GAVE_UP. */
#define PATTERN_LIMIT_TEXT "matching ran into a limit"
#define PATTERN_LIMIT_HELP "simplify the pattern, above all where one repeat holds another"

/* Text that is not UTF-8 does not match. Allocates nothing, and is thread-safe. */
Match deem_pattern_match(const Pattern *pattern, const char *text, size_t length);

static inline bool deem_pattern_matches(const Pattern *pattern, const char *text, size_t length) {
    return deem_pattern_match(pattern, text, length) == MATCH_YES;
}

/* True if it matches within a hundredth of the work, which most matches stay within. */
bool deem_pattern_matches_quickly(const Pattern *pattern, const char *text, size_t length);

/* The bytes that it was compiled to. */
size_t deem_pattern_size(const Pattern *pattern);

#endif
