#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "lsp/pipe.h"

void deem_pipe_open(void) {
    (void)signal(SIGPIPE, SIG_IGN);
}

bool deem_pipe_wait(int milliseconds) {
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds) > 0;
}

size_t deem_pipe_read(char *buffer, size_t capacity) {
    for (;;) {
        ssize_t count = read(STDIN_FILENO, buffer, capacity);
        if (count >= 0) return (size_t)count;
        if (errno != EINTR && errno != EAGAIN) return 0;
        deem_pipe_wait(-1);
    }
}
