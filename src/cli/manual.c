/* The tables of commands and flags as a man page. */
#include "base/text.h"
#include "cli/help.h"
#include "cli/output.h"

/* Hyphens and quotes are escaped so that they can be pasted, and what is in backticks is bold. */
static void write_text(Writer *page, const char *text) {
    bool is_bold = false;
    for (; *text; text++) {
        switch (*text) {
        case '\\': deem_write(page, "\\e"); break;
        case '-': deem_write(page, "\\-"); break;
        case '\'': deem_write(page, "\\(aq"); break;
        case '`':
            is_bold = !is_bold;
            deem_write(page, is_bold ? "\\fB" : "\\fR");
            break;
        default: deem_write_bytes(page, text, 1);
        }
    }
}

static void write_line(Writer *page, const char *request, const char *text) {
    deem_write(page, request);
    if (*text == '.') deem_write(page, "\\&");
    write_text(page, text);
    deem_write(page, "\n");
}

static void write_item(Writer *page, const char *term, const char *meaning) {
    write_line(page, ".TP\n.B ", term);
    write_line(page, "", meaning);
}

static void write_command(Writer *page, const Command *command) {
    Arena *arena = page->arena;
    const char *synopsis = deem_command_synopsis(arena, command);
    write_line(page, ".SS ", deem_arena_format(arena, "deem %s%s", command->name, synopsis));
    write_line(page, "", command->description);
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        write_item(page, deem_flag_synopsis(arena, &deem_flags[use->id]),
                   deem_flag_help(arena, command, use));
    }
    write_line(page, ".PP\nExample: ",
               deem_arena_format(arena, "`deem %s %s`", command->name, command->example));
}

ExitCode deem_command_manual(Session *session) {
    Writer page = deem_growing_writer(&session->arena);
    deem_write_format(&page, ".TH DEEM 1 \"\" \"deem %s\"\n.ad l\n.nh\n", deem_version());
    write_line(&page, ".SH NAME\n", "deem - " HELP_PURPOSE);
    write_line(&page, ".SH SYNOPSIS\n", "`deem` COMMAND [ARGUMENTS]");
    write_line(&page, ".br\n", "`deem` [COMMAND] `--help`");
    write_line(&page, ".br\n", "`deem --version`");
    deem_write(&page, ".SH DESCRIPTION\n");
    for (const Command *command = deem_commands; command->name; command++) {
        write_item(&page, command->name, command->summary);
    }
    deem_write(&page, ".SH COMMANDS\n");
    for (const Command *command = deem_commands; command->name; command++) {
        write_command(&page, command);
    }
    write_line(&page, ".SH EXIT STATUS\n", HELP_EXIT_CODES);
    deem_write(&page, ".SH ENVIRONMENT\n");
    write_item(&page, "NO_COLOR", "If set, text is not coloured.");
    return deem_deliver(session, page.buffer);
}
