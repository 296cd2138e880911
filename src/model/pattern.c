#include "model/pattern.h"

#ifdef DEEM_NO_PATTERNS

bool deem_has_patterns(void) {
    return false;
}

/* No pattern compiles, so the rest are never called. */
const Pattern *deem_pattern_compile(Arena *arena, const char *source, PatternError *error) {
    (void)arena, (void)source;
    *error = (PatternError){"this build of deem has no patterns"};
    return NULL;
}

const char *deem_pattern_source(const Pattern *pattern) {
    (void)pattern;
    return "";
}

Match deem_pattern_match(const Pattern *pattern, const char *text, size_t length) {
    (void)pattern, (void)text, (void)length;
    return MATCH_NO;
}

bool deem_pattern_matches_quickly(const Pattern *pattern, const char *text, size_t length) {
    return deem_pattern_matches(pattern, text, length);
}

size_t deem_pattern_size(const Pattern *pattern) {
    (void)pattern;
    return 0;
}

#else

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Pattern {
    const char *source;
    pcre2_code *code;
    bool may_scan; /* PCRE2's DFA gives it the meaning that backtracking does */
};

enum { MATCH_LIMIT = 20000, MATCH_MEMORY = 96 * 1024, SCAN_ROOM = 256, LONGEST_SCAN = 1 << 14 };

bool deem_has_patterns(void) {
    return true;
}

/* What commits to a choice does so to the first in backtracking, and to the longest in a DFA. */
static bool commits_to_choices(const char *source) {
    static const char *const signs[] = {"(?>", "(*", "*+", "++", "?+", "}+", "(?R", "(?&", "\\g"};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strstr(source, signs[i])) return true;
    }
    return false;
}

/* PCRE2 must not be left by a jump, so it is told of a failure and returns by itself. */
typedef struct Lender {
    Arena *arena;
    bool has_failed;
} Lender;

static void *lend_from_arena(PCRE2_SIZE size, void *user) {
    Lender *lender = user;
    jmp_buf escape;
    jmp_buf *outer = lender->arena->escape;
    lender->arena->escape = &escape;
    if (ARENA_FAILED(escape)) {
        lender->arena->escape = outer;
        lender->has_failed = true;
        return NULL;
    }
    void *block = arena_take(lender->arena, size, 1);
    lender->arena->escape = outer;
    return block;
}

static void keep_block(void *block, void *user) {
    (void)block;
    (void)user;
}

const Pattern *deem_pattern_compile(Arena *arena, const char *source, PatternError *error) {
    Lender lender = {arena, false};
    pcre2_general_context *memory =
        pcre2_general_context_create(lend_from_arena, keep_block, &lender);
    pcre2_compile_context *context = memory ? pcre2_compile_context_create(memory) : NULL;
    if (!context) deem_arena_fail(arena);

    int code = 0;
    PCRE2_SIZE offset = 0;
    uint32_t flags =
        PCRE2_UTF | PCRE2_UCP | PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_NEVER_BACKSLASH_C;
    pcre2_code *compiled =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, flags, &code, &offset, context);
    if (lender.has_failed) deem_arena_fail(arena);
    if (!compiled) {
        pcre2_get_error_message(code, (PCRE2_UCHAR *)error->message, sizeof error->message);
        error->offset = offset;
        return NULL;
    }
    Pattern *pattern = ARENA_NEW(arena, Pattern, 1);
    *pattern = (Pattern){deem_arena_text(arena, source, strlen(source)), compiled,
                         !commits_to_choices(source)};
    return pattern;
}

const char *deem_pattern_source(const Pattern *pattern) {
    return pattern->source;
}

typedef struct StackMemory {
    size_t used;
    uint64_t words[MATCH_MEMORY / 8];
} StackMemory;

static void *lend_from_stack(PCRE2_SIZE size, void *user) {
    StackMemory *memory = user;
    size_t words = size / 8 + 1;
    if (words > COUNT_OF(memory->words) - memory->used) return NULL;
    memory->used += words;
    return &memory->words[memory->used - words];
}

static Match match_of(int result) {
    bool is_invalid = result <= PCRE2_ERROR_UTF8_ERR1 && result >= PCRE2_ERROR_UTF8_ERR21;
    if (result >= 0) return MATCH_YES;
    return result == PCRE2_ERROR_NOMATCH || is_invalid ? MATCH_NO : MATCH_GAVE_UP;
}

/* Backtracking needs memory for each repeat of a group, which a scan by the DFA does not. */
static Match match_within(const Pattern *pattern, const char *text, size_t length, uint32_t limit,
                          bool scans) {
    StackMemory stack;
    stack.used = 0;
    pcre2_general_context *memory =
        pcre2_general_context_create(lend_from_stack, keep_block, &stack);
    pcre2_match_context *context = pcre2_match_context_create(memory);
    pcre2_set_match_limit(context, limit);
    pcre2_match_data *match = pcre2_match_data_create(1, memory);
    PCRE2_SPTR subject = (PCRE2_SPTR)text;
    int room[SCAN_ROOM];
    return match_of(scans ? pcre2_dfa_match(pattern->code, subject, length, 0, 0, match, context,
                                            room, SCAN_ROOM)
                          : pcre2_match(pattern->code, subject, length, 0, 0, match, context));
}

Match deem_pattern_match(const Pattern *pattern, const char *text, size_t length) {
    Match match = match_within(pattern, text, length, MATCH_LIMIT, false);
    if (match != MATCH_GAVE_UP || !pattern->may_scan || length > LONGEST_SCAN) return match;
    return match_within(pattern, text, length, MATCH_LIMIT / 100, true);
}

bool deem_pattern_matches_quickly(const Pattern *pattern, const char *text, size_t length) {
    return match_within(pattern, text, length, MATCH_LIMIT / 100, false) == MATCH_YES;
}

size_t deem_pattern_size(const Pattern *pattern) {
    size_t size = 0;
    pcre2_pattern_info(pattern->code, PCRE2_INFO_SIZE, &size);
    return size;
}

#endif
