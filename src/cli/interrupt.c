#include "cli/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number) {
    is_interrupted = 1;
    (void)signal(number, SIG_DFL);
}

void deem_catch_interrupt(void) {
    (void)signal(SIGINT, note_interrupt);
}

bool deem_is_interrupted(void) {
    return is_interrupted;
}
