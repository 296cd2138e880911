/* A tree as text that reads back as the same tree, laid out as a person would. */
#ifndef DEEM_DOCUMENT_EMIT_H
#define DEEM_DOCUMENT_EMIT_H

#include "base/text.h"
#include "document/tree.h"

/* The tree must have no broken part. Both end with a line end. */
void deem_emit_json(Writer *writer, const Tree *root);
void deem_emit_yaml(Writer *writer, const Tree *root);

/* Without a line end. `in_flow` is for inside brackets. */
void deem_emit_line(Writer *writer, const Tree *tree, bool is_json, bool in_flow);

#endif
