/* What holds of every reading, whatever its text. */
#ifndef DEEM_TESTS_SOUNDNESS_H
#define DEEM_TESTS_SOUNDNESS_H

#include "document/reading.h"

bool is_utf8(const char *text);
bool is_placed_rightly(const SourceFile *file, const Tree *tree);

/* What is wrong with the first file's tree or with the findings; null if nothing is. */
const char *fault_of(Reading *reading);

#endif
