#include <errno.h>
#include <stdlib.h>

#include "base/number.h"
#include "cli/session.h"
#include "document/characters.h"

static bool complain_of_usage(Session *session, const char *problem) {
    deem_complain(session, "%s", problem);
    deem_advise(session, "see `deem %s --help`", session->arguments.command->name);
    return false;
}

static bool read_whole(const char *text, FlagValue *value) {
    char *end = NULL;
    errno = 0;
    value->whole = strtoull(text, &end, 10);
    value->number = (double)value->whole;
    return is_ascii_digit(*text) && !*end && !errno;
}

static bool read_number(const char *text, FlagValue *value) {
    return *text && deem_number_parse(text, strlen(text), &value->number) == strlen(text);
}

static bool read_value(Session *session, FlagId id, const char *text) {
    const Flag *flag = &deem_flags[id];
    FlagValue *value = &session->arguments.flags[id];
    value->text = text;
    ARENA_PUSH(&session->arena, value->texts, text);
    if (flag->kind != TAKES_WHOLE && flag->kind != TAKES_NUMBER) return true;

    bool is_whole = flag->kind == TAKES_WHOLE;
    if ((is_whole ? read_whole(text, value) : read_number(text, value)) &&
        value->number >= flag->low && value->number <= flag->high) {
        return true;
    }
    deem_complain(session, "--%s takes a %s from %s to %s, not `%s`", flag->name,
                  is_whole ? "whole number" : "number", deem_double_text(flag->low).text,
                  flag->high < 0x1p64 ? deem_double_text(flag->high).text : "2^64 - 1", text);
    return false;
}

static FlagId find_flag(Session *session, const char *written) {
    const Command *command = session->arguments.command;
    Texts names = {0};
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        const char *name = deem_arena_format(&session->arena, "--%s", deem_flags[use->id].name);
        if (!strcmp(name, written)) return use->id;
        ARENA_PUSH(&session->arena, names, name);
    }
    deem_complain_of_name(session, deem_arena_format(&session->arena, "`%s`", command->name),
                          "flag", written, names);
    return NO_FLAG;
}

/* Returns how many words it took, or 0 after complaining. */
static int read_flag(Session *session, char **words) {
    size_t length = strcspn(words[0], "=");
    const char *attached = words[0][length] ? words[0] + length + 1 : NULL;
    FlagId id = find_flag(session, deem_arena_text(&session->arena, words[0], length));
    if (id == NO_FLAG) return 0;
    const Flag *flag = &deem_flags[id];
    session->arguments.flags[id].is_given = true;
    if (flag->kind == TAKES_NOTHING) {
        if (attached) deem_complain(session, "--%s takes no value", flag->name);
        return attached ? 0 : 1;
    }
    if (attached) return read_value(session, id, attached) ? 1 : 0;
    if (words[1] && strncmp(words[1], "--", 2) != 0)
        return read_value(session, id, words[1]) ? 2 : 0;
    deem_complain(session, "--%s needs a value: --%s %s", flag->name, flag->name,
                  flag->placeholder);
    return 0;
}

Texts deem_command_formats(Arena *arena, const Command *command) {
    Texts names = {0};
    for (uint32_t i = 0; i < FORMAT_COUNT; i++) {
        if (command->formats >> i & 1) ARENA_PUSH(arena, names, deem_format_names[i]);
    }
    return names;
}

static bool read_format(Session *session) {
    Arguments *arguments = &session->arguments;
    const Command *command = arguments->command;
    const char *written = arguments->flags[FLAG_FORMAT].text;
    if (!written) return true;
    for (uint32_t i = 0; i < FORMAT_COUNT; i++) {
        arguments->format = (Format)i;
        if (command->formats >> i & 1 && !strcmp(written, deem_format_names[i])) return true;
    }
    deem_complain_of_name(session, deem_arena_format(&session->arena, "`%s`", command->name),
                          "format", written, deem_command_formats(&session->arena, command));
    return false;
}

static bool check_completeness(Session *session) {
    const Arguments *arguments = &session->arguments;
    const Command *command = arguments->command;
    Arena *arena = &session->arena;
    uint32_t needed = (command->operand != NULL) + (command->second_operand != NULL);
    if (command->second_operand && arguments->operands.count < needed) {
        return complain_of_usage(session,
                                 deem_arena_format(arena, "`%s` needs %s and %s", command->name,
                                                   command->operand, command->second_operand));
    }
    if (arguments->operands.count < needed && *command->operand != '[') {
        return complain_of_usage(
            session, deem_arena_format(arena, "`%s` needs a %s", command->name, command->operand));
    }
    if (arguments->operands.count > needed && !command->repeats_operand) {
        return complain_of_usage(session, deem_arena_format(arena, "`%s` is one argument too many",
                                                            arguments->operands.items[needed]));
    }
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        const Flag *flag = &deem_flags[use->id];
        if (!use->is_required || arguments->flags[use->id].is_given) continue;
        return complain_of_usage(session,
                                 deem_arena_format(arena, "`%s` needs --%s %s", command->name,
                                                   flag->name, flag->placeholder));
    }
    return true;
}

static bool read_command(Session *session, const char *written) {
    Texts names = {0};
    for (const Command *command = deem_commands; command->name; command++) {
        session->arguments.command = command;
        if (!strcmp(command->name, written)) return true;
        ARENA_PUSH(&session->arena, names, command->name);
    }
    deem_complain_of_name(session, "deem", "command", written, names);
    return false;
}

static bool asks_for_help(const char *word) {
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static bool read_flags_and_operands(Session *session, char **words) {
    for (bool has_flags = true; *words;) {
        int taken = 1;
        if (has_flags && !strcmp(*words, "--")) {
            has_flags = false;
        } else if (has_flags && **words == '-') {
            taken = read_flag(session, words);
        } else {
            ARENA_PUSH(&session->arena, session->arguments.operands, *words);
        }
        if (!taken) return false;
        words += taken;
    }
    return true;
}

bool deem_arguments_parse(Session *session, char **words) {
    Arguments *arguments = &session->arguments;
    if (!strcmp(words[0], "--version") || !strcmp(words[0], "version")) {
        arguments->wants_version = true;
        return true;
    }
    if (asks_for_help(words[0]) || !strcmp(words[0], "help")) {
        arguments->wants_help = true;
        return !words[1] || asks_for_help(words[1]) || read_command(session, words[1]);
    }
    if (!read_command(session, words[0])) return false;
    for (char **word = words + 1; *word && strcmp(*word, "--") != 0; word++) {
        arguments->wants_help |= asks_for_help(*word);
    }
    return arguments->wants_help || (read_flags_and_operands(session, words + 1) &&
                                     check_completeness(session) && read_format(session));
}
