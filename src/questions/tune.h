/* Which numbers make the tests pass? */
#ifndef DEEM_QUESTIONS_TUNE_H
#define DEEM_QUESTIONS_TUNE_H

#include "base/text.h"
#include "questions/variant.h"

/* A number in the files that a search may change. */
typedef struct Dial {
    const char *name;
    Address address;
    Place place;
    double from, to;
    double low, high;
    double range; /* that a change is measured against */
    bool is_whole;
    /* Where it is within an expression; the length is 0 if it is all of the value. */
    uint32_t start, length;
} Dial;

typedef ARRAY(Dial) Dials;

typedef struct TuneRequest {
    Variant variant;
    const Load *load; /* of the variant */
    Dials dials;      /* with none, those of the options in the failing tests */
    /* May be null. False for one of those that must stay as it is. With it, aliases and the numbers
     * within expressions stay too. */
    bool (*may_change)(void *user, const Address *address);
    /* May be null. It may change the test, and is false for one that is left out. Any thread. */
    bool (*prepare)(void *user, Test *test);
    /* May be null. False ends the search with the best so far. Any thread, if `is_main` is false.
     */
    bool (*goes_on)(void *user, bool is_main, uint64_t tries, uint32_t failing);
    void *user;
    uint64_t seed;
    uint32_t threads;
} TuneRequest;

typedef struct Tuning {
    uint32_t passed, failed;
    Dials changes;
    Texts failing;
    Texts not_run;  /* to their end, as it was cut short; they have neither passed nor failed */
    Texts conflict; /* tests that no numbers that were tried pass together, and no fewer */
    Texts unvaried; /* in words, each number of those options that it had to leave alone */
    bool is_cut_short;
} Tuning;

/* Returns null, or why it cannot search. The result lies in `arena`. */
const char *deem_tune(Arena *arena, const TuneRequest *request, Tuning *tuning);

/* tune_dials.c: null, or why that constant cannot be varied. A profile's own value for one is
 * named `profile.constant`. */
const char *deem_dial_of_constant(Arena *arena, const Load *load, const char *name, Dial *dial);

/* A file's bytes with the changes that are in it. Returns null, or why not. */
const char *deem_write_changes(Arena *arena, const SourceFile *file, Dials changes,
                               FileBytes *bytes);

/* The expression that a number is within, with all of `changes` in it. Null if there is none. */
const char *deem_dial_expression(Arena *arena, Dials changes, const Dial *dial);

/* As the number is to be written. */
const char *deem_dial_text(Arena *arena, double value);

#endif
