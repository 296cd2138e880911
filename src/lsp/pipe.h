/* Standard input and output as plain bytes. */
#ifndef DEEM_LSP_PIPE_H
#define DEEM_LSP_PIPE_H

#include "base/common.h"

void deem_pipe_open(void);

/* Whether a read would return at once, after waiting at most so long for that. */
bool deem_pipe_wait(int milliseconds);

/* At least one byte, or 0 at the end of the input. */
size_t deem_pipe_read(char *buffer, size_t capacity);

#endif
