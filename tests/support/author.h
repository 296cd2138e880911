/* Writes random projects from a grammar. */
#ifndef DEEM_TESTS_AUTHOR_H
#define DEEM_TESTS_AUTHOR_H

#include <deem/deem.h>

#include "base/random.h"
#include "base/text.h"

/* `choices` are parted by `|`, and in them `$name` (or `$name~`, before a letter) stands for
 * another production. Deep down only the first choice is taken, so that one must not recur. A
 * grammar ends with a null name. */
typedef struct Production {
    const char *name, *choices;
} Production;

enum { MAX_GRAMMARS = 3, LONGEST_PROJECT = 1 << 16 };

typedef struct Author {
    uint64_t seed;
    Random random;
    const Production *grammars[MAX_GRAMMARS]; /* the first that has a name gives its meaning */
    Writer writer;
    char text[LONGEST_PROJECT];
} Author;

void author_begin(Author *author, uint64_t seed);

/* Formats, then expands. */
void author_write(Author *author, const char *format, ...) PRINTF_LIKE(2, 3);

/* A number in low..high, inclusive. */
int32_t author_roll(Author *author, int32_t low, int32_t high);

/* Gives a variable of an entity some small value, or for an entity variable one with the tag
 * `thing`. A string becomes "a", "b" or "c". */
void author_stir(Author *author, deem_world *world, deem_entity entity, uint32_t variable);

/* Fails the test, showing the project and its seed. */
_Noreturn void author_fail(const Author *author, const char *format, ...) PRINTF_LIKE(2, 3);

/* DEEM_TEST_SEED moves the seeds of generated tests along, to try other projects. */
uint64_t first_seed(void);

#endif
