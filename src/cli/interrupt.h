/* Lets Ctrl-C end an endless command in order. A second one stops the program at once. */
#ifndef DEEM_CLI_INTERRUPT_H
#define DEEM_CLI_INTERRUPT_H

#include <stdbool.h>

void deem_catch_interrupt(void);
bool deem_is_interrupted(void);

#endif
