/* What cJSON lacks: positions, comments, and errors that say why. Private to this layer. */
#ifndef DEEM_DOCUMENT_JSON_JSON_TEXT_H
#define DEEM_DOCUMENT_JSON_JSON_TEXT_H

#include "document/parse/reader.h"

/* Every key, scalar and bracket. */
typedef ARRAY(Span) JsonTokens;

/* False after reporting the first mistake. Uses the reader's scratch. */
bool deem_json_scan(Reader *reader, JsonTokens *tokens);

/* The style of a token without quotes; STYLE_PLAIN if it is not JSON. */
TreeStyle deem_json_word_style(const char *text, size_t length);

#endif
