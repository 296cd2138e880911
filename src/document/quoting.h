/* Text as JSON and YAML spell it. Bytes that are not UTF-8 are replaced. */
#ifndef DEEM_DOCUMENT_QUOTING_H
#define DEEM_DOCUMENT_QUOTING_H

#include "base/text.h"

/* In double quotes, on one line. YAML reads it as JSON does. */
void deem_write_json_string(Writer *writer, const char *text);

/* Whether every YAML reader takes it for this text without quotes, and not for a bool or a number.
 * `in_flow` is for inside [] and {}. */
bool deem_yaml_is_plain(const char *text, bool in_flow);

/* With quotes only where they are needed. */
void deem_write_yaml_string(Writer *writer, const char *text, bool in_flow);

#endif
