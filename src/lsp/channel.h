/* Messages to and from the editor, each behind a header with its length. */
#ifndef DEEM_LSP_CHANNEL_H
#define DEEM_LSP_CHANNEL_H

#include "base/os/files.h"

/* Zeroed is ready for use, on standard input and output. */
typedef struct Channel {
    /* If set, it is given what is sent, without a header, and nothing is read. */
    void (*deliver)(void *user, const char *message);
    void *user;
    char buffer[1 << 14];
    size_t start, end; /* of what has been read but not used */
    bool is_broken;    /* a write has failed */
} Channel;

typedef enum Receipt { RECEIPT_MESSAGE, RECEIPT_END, RECEIPT_GARBLED } Receipt;

/* Whether input has come, or its end, after waiting at most so long. */
bool deem_channel_wait(const Channel *channel, int milliseconds);

/* A message too large to hold is passed over, and given as empty. */
Receipt deem_channel_receive(Channel *channel, Arena *arena, FileBytes *message);

void deem_channel_send(Channel *channel, const char *message);

#endif
