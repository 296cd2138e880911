/* The commands and their flags. Parsing and help both read these tables, so a new command is a
 * function and a row, and a new flag is a name here, a row, and a mention by each command. */
#ifndef DEEM_CLI_COMMANDS_H
#define DEEM_CLI_COMMANDS_H

#include "base/common.h"

typedef struct Session Session;

typedef enum ExitCode { EXIT_OK = 0, EXIT_FINDINGS = 1, EXIT_USAGE = 2 } ExitCode;

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_DOT,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_SVG,
    FORMAT_CSV,
    FORMAT_JUNIT,
    FORMAT_COUNT
} Format;

typedef enum FlagId {
    NO_FLAG,
    FLAG_AGENT,
    FLAG_ALL,
    FLAG_AT,
    FLAG_AT_TIME,
    FLAG_CLIENT_PROCESS_ID,
    FLAG_CONST,
    FLAG_COVERAGE,
    FLAG_DECISION_BUDGET,
    FLAG_DT,
    FLAG_FILTER,
    FLAG_FIX,
    FLAG_FOLLOW,
    FLAG_FORMAT,
    FLAG_GOAL,
    FLAG_HEURISTIC,
    FLAG_LOAD,
    FLAG_MAX_NODES,
    FLAG_MAX_STEPS,
    FLAG_METHOD,
    FLAG_NO_OPEN,
    FLAG_OUTPUT,
    FLAG_OVER,
    FLAG_PICTURE,
    FLAG_PLANNER_MEMORY,
    FLAG_PLANNING_BUDGET,
    FLAG_PLOT,
    FLAG_PLUGIN,
    FLAG_PORT,
    FLAG_PREFIX,
    FLAG_PROFILE,
    FLAG_LEVEL,
    FLAG_QUALITY,
    FLAG_QUIET,
    FLAG_REALTIME,
    FLAG_RECORD,
    FLAG_REPEAT,
    FLAG_REPORT,
    FLAG_SAVE,
    FLAG_SCENARIO,
    FLAG_SEARCH,
    FLAG_SECONDS,
    FLAG_SEED,
    FLAG_SEEDS,
    FLAG_SET,
    FLAG_SPEED,
    FLAG_STDIO,
    FLAG_STEPS,
    FLAG_STRICT,
    FLAG_STRIP,
    FLAG_THINKING_BUDGET,
    FLAG_THREADS,
    FLAG_TIMINGS,
    FLAG_TO,
    FLAG_TRACE,
    FLAG_VARY,
    FLAG_WATCH,
    FLAG_WEIGHT,
    FLAG_WRITE,
    FLAG_COUNT
} FlagId;

typedef enum FlagKind {
    TAKES_NOTHING,
    TAKES_TEXT,
    TAKES_TEXTS, /* it may be repeated */
    TAKES_WHOLE,
    TAKES_NUMBER
} FlagKind;

typedef struct Flag {
    const char *name;
    FlagKind kind;
    const char *placeholder;
    const char *help;
    double low, high; /* of a number */
} Flag;

/* A flag as one command takes it. */
typedef struct FlagUse {
    FlagId id;
    bool is_required;
    const char *help; /* null for the flag's own */
} FlagUse;

typedef struct Command {
    const char *name;
    const char *summary;
    const char *operand;        /* null if it takes none; in [] if it may be left out */
    const char *second_operand; /* null unless it needs two */
    bool repeats_operand;
    bool keeps_watch;     /* under --watch it follows saves itself, and is not run again */
    unsigned formats;     /* a bit for each Format */
    const FlagUse *flags; /* ends with NO_FLAG */
    const char *description;
    const char *example; /* what follows `deem NAME` */
    ExitCode (*run)(Session *session);
} Command;

extern const char *const deem_format_names[FORMAT_COUNT];
extern const Flag deem_flags[FLAG_COUNT];
extern const Command deem_commands[]; /* ends with a null name */

ExitCode deem_command_lint(Session *session);
ExitCode deem_command_explain(Session *session);
ExitCode deem_command_decide(Session *session);
ExitCode deem_command_plan(Session *session);
ExitCode deem_command_why(Session *session);
ExitCode deem_command_sweep(Session *session);
ExitCode deem_command_diff(Session *session);
ExitCode deem_command_tune(Session *session);
ExitCode deem_command_run(Session *session);
ExitCode deem_command_trace(Session *session);
ExitCode deem_command_test(Session *session);
ExitCode deem_command_studio(Session *session);
ExitCode deem_command_init(Session *session);
ExitCode deem_command_curve(Session *session);
ExitCode deem_command_convert(Session *session);
ExitCode deem_command_import(Session *session);
ExitCode deem_command_header(Session *session);
ExitCode deem_command_pack(Session *session);
ExitCode deem_command_declare(Session *session);
ExitCode deem_command_schema(Session *session);
ExitCode deem_command_lsp(Session *session);
ExitCode deem_command_reference(Session *session);
ExitCode deem_command_manual(Session *session);
ExitCode deem_command_completions(Session *session);

#endif
