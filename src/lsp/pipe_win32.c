#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

#include "lsp/pipe.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 5 };

void deem_pipe_open(void) {
    (void)_setmode(_fileno(stdout), _O_BINARY);
}

/* Windows cannot wait on a pipe. What cannot be peeked into is a file, or has ended. */
bool deem_pipe_wait(int milliseconds) {
    for (;; milliseconds -= MILLISECONDS_BETWEEN_LOOKS) {
        DWORD waiting = 0;
        if (!PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &waiting, NULL)) {
            return true;
        }
        if (waiting || milliseconds <= 0) return waiting != 0;
        Sleep(MILLISECONDS_BETWEEN_LOOKS);
    }
}

size_t deem_pipe_read(char *buffer, size_t capacity) {
    DWORD count = 0;
    return ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer, (DWORD)capacity, &count, NULL) ? count
                                                                                           : 0;
}
