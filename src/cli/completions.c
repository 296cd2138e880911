/* The tables of commands and flags as scripts for bash, zsh and fish. */
#include "base/text.h"
#include "cli/help.h"
#include "cli/output.h"
#include "document/diagnostics/rules.h"

/* What a shell may offer for a value: paths, some words, or with neither nothing. */
typedef struct Offer {
    bool is_path;
    const char *words; /* with spaces between them */
} Offer;

static Texts shell_names(Arena *arena);

static Offer offer_for(Arena *arena, const Command *command, const char *placeholder) {
    static const char *const paths[] = {"FILE", "FOLDER", "LIBRARY", "PROJECT", "OLD"};
    if (!placeholder) return (Offer){0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        if (strstr(placeholder, paths[i])) return (Offer){.is_path = true};
    }
    Texts words = {0};
    if (strstr(placeholder, "FORMAT")) words = deem_command_formats(arena, command);
    if (strstr(placeholder, "SHELL")) words = shell_names(arena);
    for (Rule rule = 0; strstr(placeholder, "RULE") && rule < RULE_COUNT; rule++) {
        ARENA_PUSH(arena, words, deem_rule_info(rule)->name);
    }
    return (Offer){.words = words.count ? deem_join(arena, words, " ") : NULL};
}

/* For use between single quotes, with a backslash before each character that is `special`. */
static const char *escaped(Arena *arena, const char *text, const char *special) {
    Writer writer = deem_growing_writer(arena);
    for (; *text; text++) {
        if (*text == '\'') {
            deem_write(&writer, "'\\''");
        } else {
            deem_write_format(&writer, strchr(special, *text) ? "\\%c" : "%c", *text);
        }
    }
    return writer.buffer;
}

static void write_bash_case(Writer *script, const char *pattern, Offer offer) {
    deem_write_format(script, "    %s) ", pattern);
    if (offer.is_path) deem_write(script, "compopt -o default ");
    if (offer.words) deem_write_format(script, "offers='%s' ", offer.words);
    deem_write(script, ";;\n");
}

static void write_bash_command(Writer *script, const Command *command) {
    Arena *arena = script->arena;
    Writer flags = deem_growing_writer(arena);
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        const Flag *flag = &deem_flags[use->id];
        deem_write_format(&flags, "--%s ", flag->name);
        if (flag->kind == TAKES_NOTHING) continue;
        write_bash_case(script, deem_arena_format(arena, "%s,--%s,*", command->name, flag->name),
                        offer_for(arena, command, flag->placeholder));
    }
    deem_write(&flags, "--help");
    write_bash_case(script, deem_arena_format(arena, "%s,*,-*", command->name),
                    (Offer){.words = flags.buffer});
    write_bash_case(script, deem_arena_format(arena, "%s,*", command->name),
                    offer_for(arena, command, command->operand));
}

static void write_bash(Writer *script) {
    deem_write(script, "_deem() {\n"
                       "    local offers='' command='' word=$2 previous=$3\n"
                       "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
                       "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                       "    case $command,$previous,$word in\n"
                       "    ,*) offers='");
    for (const Command *command = deem_commands; command->name; command++) {
        deem_write_format(script, "%s ", command->name);
    }
    deem_write(script, "--help --version' ;;\n");
    for (const Command *command = deem_commands; command->name; command++) {
        write_bash_command(script, command);
    }
    deem_write(script, "    esac\n"
                       "    COMPREPLY=($(compgen -W \"$offers\" -- \"$word\"))\n"
                       "}\n"
                       "complete -F _deem deem\n");
}

static void write_zsh_value(Writer *script, const Command *command, const char *placeholder) {
    deem_write_format(script, ":%s:", placeholder);
    Offer offer = offer_for(script->arena, command, placeholder);
    if (offer.words) {
        deem_write_format(script, "(%s)", offer.words);
    } else {
        deem_write(script, offer.is_path ? "_files" : " ");
    }
}

static void write_zsh_command(Writer *script, const Command *command) {
    Arena *arena = script->arena;
    deem_write_format(script, "%s)\n    _arguments -S --help", command->name);
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        const Flag *flag = &deem_flags[use->id];
        deem_write_format(script, " \\\n        '%s--%s%s[%s]",
                          flag->kind == TAKES_TEXTS ? "*" : "", flag->name,
                          flag->kind == TAKES_NOTHING ? "" : "=",
                          escaped(arena, deem_flag_help(arena, command, use), "\\[]:"));
        if (flag->kind != TAKES_NOTHING) write_zsh_value(script, command, flag->placeholder);
        deem_write(script, "'");
    }
    if (command->operand) {
        deem_write(script, command->repeats_operand ? " \\\n        '*" : " \\\n        '");
        write_zsh_value(script, command, command->operand);
        deem_write(script, "'");
    }
    deem_write(script, "\n    ;;\n");
}

static void write_zsh(Writer *script) {
    deem_write(script, "#compdef deem\n\nlocal -a entries=(\n");
    for (const Command *command = deem_commands; command->name; command++) {
        deem_write_format(script, "    '%s:%s'\n", command->name,
                          escaped(script->arena, command->summary, "\\"));
    }
    deem_write(script, ")\n"
                       "if ((CURRENT == 2)); then\n"
                       "    _describe command entries || compadd -- --help --version\n"
                       "    return\n"
                       "fi\n"
                       "shift words\n"
                       "((CURRENT--))\n"
                       "case $words[1] in\n");
    for (const Command *command = deem_commands; command->name; command++) {
        write_zsh_command(script, command);
    }
    deem_write(script, "esac\n");
}

static void write_fish_offer(Writer *script, const Command *command, const char *placeholder) {
    Offer offer = offer_for(script->arena, command, placeholder);
    deem_write(script, offer.is_path ? " -F" : " -f");
    if (offer.words) deem_write_format(script, " -a '%s'", offer.words);
    deem_write(script, "\n");
}

static void write_fish_command(Writer *script, const Command *command) {
    Arena *arena = script->arena;
    deem_write_format(script, "complete -c deem -n __deem_command_is -f -a %s -d '%s'\n",
                      command->name, escaped(arena, command->summary, "\\"));
    const char *start =
        deem_arena_format(arena, "complete -c deem -n '__deem_command_is %s'", command->name);
    deem_write(script, start);
    write_fish_offer(script, command, command->operand);
    for (const FlagUse *use = command->flags; use->id != NO_FLAG; use++) {
        const Flag *flag = &deem_flags[use->id];
        deem_write_format(script, "%s -l %s -d '%s'", start, flag->name,
                          escaped(arena, deem_flag_help(arena, command, use), "\\"));
        deem_write(script, flag->kind == TAKES_NOTHING ? "\n" : " -r");
        if (flag->kind != TAKES_NOTHING) write_fish_offer(script, command, flag->placeholder);
    }
}

static void write_fish(Writer *script) {
    deem_write(script, "function __deem_command_is -a name\n"
                       "    set -l words (commandline -opc)\n"
                       "    test \"$words[2]\" = \"$name\"\n"
                       "end\n"
                       "complete -c deem -l help\n"
                       "complete -c deem -n __deem_command_is -l version\n");
    for (const Command *command = deem_commands; command->name; command++) {
        write_fish_command(script, command);
    }
}

static const struct {
    const char *name;
    void (*write)(Writer *script);
} shells[] = {{"bash", write_bash}, {"zsh", write_zsh}, {"fish", write_fish}};

static Texts shell_names(Arena *arena) {
    Texts names = {0};
    for (size_t i = 0; i < COUNT_OF(shells); i++) ARENA_PUSH(arena, names, shells[i].name);
    return names;
}

ExitCode deem_command_completions(Session *session) {
    const char *name = session->arguments.operands.items[0];
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        if (strcmp(shells[i].name, name) != 0) continue;
        Writer script = deem_growing_writer(&session->arena);
        shells[i].write(&script);
        return deem_deliver(session, script.buffer);
    }
    deem_complain_of_name(session, "`completions`", "shell", name, shell_names(&session->arena));
    return EXIT_USAGE;
}
