/* Spells a YAML document as JSON, with libyaml alone. */
#ifndef DEEM_TESTS_AS_JSON_H
#define DEEM_TESTS_AS_JSON_H

#include "base/text.h"

/* No scalar may hold a character that JSON escapes. */
void write_as_json(Writer *writer, const char *yaml);

#endif
