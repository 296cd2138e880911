/* The words of the definition format, and changes to a text that go by words and lines. */
#ifndef DEEM_TESTS_FUZZ_WORDS_H
#define DEEM_TESTS_FUZZ_WORDS_H

#include "fuzz/target.h"

typedef ARRAY(const char *) Dictionary;

/* From the loader's tables, with punctuation and awkward values. It is made once and kept. */
Dictionary dictionary(void);

/* Replaces, drops or copies one word, item or line. New words come from the text or the dictionary.
 */
void mutate_text(Mutant *mutant);

/* The same, with words from `vocabulary` too. */
void mutate_text_with(Mutant *mutant, const char *vocabulary);

#endif
