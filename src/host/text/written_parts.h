/* Finds again, in compiled code, what was written as a named expression, a loop, a key or a column.
 */
#ifndef DEEM_HOST_TEXT_WRITTEN_PARTS_H
#define DEEM_HOST_TEXT_WRITTEN_PARTS_H

#include "model/model.h"

typedef ARRAY(const WrittenPart *) WrittenParts;

/* Those that are in this code. Equal code is stored once however it was spelled, so they must stand
 * in `text` too. If that is null, only those count that are more than a name for a plain value. */
WrittenParts deem_written_parts_in(Arena *arena, const Model *model, Expr expr, const char *text);

/* Whether a text has that part with whole names at its ends. */
bool deem_stands_in(const char *text, const char *part);

#endif
