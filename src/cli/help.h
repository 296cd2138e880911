/* Help, made from the tables of commands and flags. */
#ifndef DEEM_CLI_HELP_H
#define DEEM_CLI_HELP_H

#include "cli/commands.h"
#include "cli/console.h"

#define HELP_PURPOSE "checks and runs game AI that is defined in YAML or JSON"
#define HELP_EXIT_CODES \
    "0 success; 1 definition errors, a failed test or no plan; 2 wrong usage or a bad path."

/* What follows a command's name: its operands and the flags that it needs, each after a space. */
const char *deem_command_synopsis(Arena *arena, const Command *command);

const char *deem_flag_synopsis(Arena *arena, const Flag *flag);
const char *deem_flag_help(Arena *arena, const Command *command, const FlagUse *use);

void deem_help_overview(const Console *console);
void deem_help_command(const Console *console, const Command *command);

#endif
