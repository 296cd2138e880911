#include "cli/help.h"

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/table.h"

void deem_help_overview(const Console *console) {
    deem_say(console, INK_PLAIN, "deem " HELP_PURPOSE ".\n");
    deem_say(console, INK_BOLD, "\nUsage: ");
    deem_say(console, INK_PLAIN, "deem COMMAND [ARGUMENTS]\n");
    deem_say(console, INK_BOLD, "\nCommands:\n");
    Table table = {console, "lll"};
    for (const Command *command = deem_commands; command->name; command++) {
        TABLE_ADD(&table, {""}, {command->name, INK_NAME}, {command->summary});
    }
    deem_table_print(&table);
    deem_say(console, INK_PLAIN,
             "\n`deem COMMAND --help` gives a command's flags and an example; `deem --version` "
             "gives the version.\n"
             "Exit codes: " HELP_EXIT_CODES "\n");
}

const char *deem_flag_synopsis(Arena *arena, const Flag *flag) {
    if (flag->kind == TAKES_NOTHING) return deem_arena_format(arena, "--%s", flag->name);
    return deem_arena_format(arena, "--%s %s%s", flag->name, flag->placeholder,
                             flag->kind == TAKES_TEXTS ? "..." : "");
}

const char *deem_flag_help(Arena *arena, const Command *command, const FlagUse *use) {
    if (use->id != FLAG_FORMAT) return use->help ? use->help : deem_flags[use->id].help;
    Texts formats = deem_command_formats(arena, command);
    formats.items[0] = deem_arena_format(arena, "%s (the default)", formats.items[0]);
    return deem_join(arena, formats, ", ");
}

const char *deem_command_synopsis(Arena *arena, const Command *command) {
    Writer synopsis = deem_growing_writer(arena);
    if (command->operand) {
        deem_write_format(&synopsis, " %s%s", command->operand,
                          command->repeats_operand ? "..." : "");
    }
    if (command->second_operand) deem_write_format(&synopsis, " %s", command->second_operand);
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        if (!use->is_required) continue;
        deem_write_format(&synopsis, " %s", deem_flag_synopsis(arena, &deem_flags[use->id]));
    }
    deem_write(&synopsis, command->flags->id != NO_FLAG ? " [FLAGS]" : "");
    return synopsis.buffer;
}

void deem_help_command(const Console *console, const Command *command) {
    deem_say(console, INK_BOLD, "Usage: ");
    deem_say(console, INK_PLAIN, "deem %s%s\n\n", command->name,
             deem_command_synopsis(console->arena, command));
    Table description = {console, "l"};
    TABLE_ADD(&description, {command->description});
    deem_table_print(&description);

    Table flags = {console, "lll"};
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        TABLE_ADD(&flags, {""},
                  {deem_flag_synopsis(console->arena, &deem_flags[use->id]), INK_NAME},
                  {deem_flag_help(console->arena, command, use)});
    }
    if (flags.rows.count) deem_say(console, INK_BOLD, "\nFlags:\n");
    deem_table_print(&flags);

    deem_say(console, INK_BOLD, "\nExample:\n");
    deem_say(console, INK_PLAIN, "  deem %s %s\n", command->name, command->example);
}
