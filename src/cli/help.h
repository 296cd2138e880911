/* Help, made from the tables of commands and flags. */
#ifndef DEEM_CLI_HELP_H
#define DEEM_CLI_HELP_H

#include "cli/commands.h"
#include "cli/console.h"

void deem_help_overview(const Console *console);
void deem_help_command(const Console *console, const Command *command);

#endif
