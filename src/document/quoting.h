/* Text as JSON and YAML spell it. Bytes that are not UTF-8 are replaced. */
#ifndef DEEM_DOCUMENT_QUOTING_H
#define DEEM_DOCUMENT_QUOTING_H

#include "base/text.h"

/* In double quotes, on one line. YAML reads it as JSON does. */
void deem_write_json_string(Writer *writer, const char *text);

/* With quotes only where they are needed. `in_flow` is for inside [] and {}. */
void deem_write_yaml_string(Writer *writer, const char *text, bool in_flow);

#endif
