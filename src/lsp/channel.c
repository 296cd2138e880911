#include "lsp/channel.h"

#include <stdio.h>
#include <stdlib.h>

#include "document/characters.h"
#include "document/project/project.h"
#include "lsp/pipe.h"

/* Escapes make a message longer than the file that it carries. */
enum { MESSAGE_LIMIT = 3 * PROJECT_BYTE_LIMIT, LONGEST_HEADER = 1024 };

bool deem_channel_wait(const Channel *channel, int milliseconds) {
    if (channel->deliver) return false;
    return channel->start < channel->end || deem_pipe_wait(milliseconds);
}

static bool has_more(Channel *channel) {
    if (channel->start < channel->end) return true;
    channel->start = 0;
    channel->end = deem_pipe_read(channel->buffer, sizeof channel->buffer);
    return channel->end != 0;
}

/* `bytes` may be null, to pass over them. */
static bool take(Channel *channel, char *bytes, uint64_t count) {
    while (count && has_more(channel)) {
        size_t piece = (size_t)MIN(count, channel->end - channel->start);
        if (bytes) bytes = (char *)memcpy(bytes, channel->buffer + channel->start, piece) + piece;
        channel->start += piece;
        count -= piece;
    }
    return !count;
}

static bool take_line(Channel *channel, char line[LONGEST_HEADER]) {
    for (size_t length = 0; length < LONGEST_HEADER && take(channel, line + length, 1); length++) {
        if (line[length] != '\n') continue;
        line[length - (length && line[length - 1] == '\r')] = '\0';
        return true;
    }
    return false;
}

static bool take_header(Channel *channel, uint64_t *length) {
    bool has_length = false;
    char line[LONGEST_HEADER];
    while (take_line(channel, line)) {
        if (!*line) return has_length;
        char *colon = strchr(line, ':');
        if (!colon) return false;
        if (!spells(line, (size_t)(colon - line), "content-length")) continue;
        char *end = colon + 1 + strspn(colon + 1, " \t");
        if (!is_ascii_digit(*end)) return false;
        *length = strtoull(end, &end, 10);
        has_length = !end[strspn(end, " \t")];
    }
    return false;
}

Receipt deem_channel_receive(Channel *channel, Arena *arena, FileBytes *message) {
    uint64_t length = 0;
    if (!has_more(channel)) return RECEIPT_END;
    if (!take_header(channel, &length)) return RECEIPT_GARBLED;
    size_t kept = length <= MESSAGE_LIMIT ? (size_t)length : 0;
    *message = (FileBytes){ARENA_RAW(arena, char, kept + 1), kept};
    message->data[kept] = '\0';
    return take(channel, kept ? message->data : NULL, length) ? RECEIPT_MESSAGE : RECEIPT_GARBLED;
}

void deem_channel_send(Channel *channel, const char *message) {
    if (channel->deliver) {
        channel->deliver(channel->user, message);
        return;
    }
    channel->is_broken |=
        printf("Content-Length: %llu\r\n\r\n", (unsigned long long)strlen(message)) < 0 ||
        fputs(message, stdout) < 0 || fflush(stdout) != 0;
}
