#include "cli/commands.h"

const char *const deem_format_names[FORMAT_COUNT] = {"text",   "json", "dot", "sarif",
                                                     "github", "svg",  "csv", "junit"};

const Flag deem_flags[FLAG_COUNT] = {
    [FLAG_AGENT] = {"agent", TAKES_TEXT, "NAME",
                    "a spawned name or label, or a type to spawn at the origin"},
    [FLAG_ALL] = {"all", TAKES_NOTHING, NULL, "leave nothing out"},
    [FLAG_AT] = {"at", TAKES_NUMBER, "INPUT", "give the score of this input", -1e38, 1e38},
    [FLAG_AT_TIME] = {"at", TAKES_NUMBER, "SECONDS",
                      "ask after this much play; --set and --method apply then", 0, 1e9},
    [FLAG_CLIENT_PROCESS_ID] = {"clientProcessId", TAKES_WHOLE, "N",
                                "changes nothing, as the server ends with its input", 0, 0x1p64},
    [FLAG_CONST] = {"const", TAKES_TEXTS, "NAME=VALUE", "give a constant another value"},
    [FLAG_COVERAGE] = {"coverage", TAKES_NOTHING, NULL,
                       "list the options never picked, and the conditions never false"},
    [FLAG_DECISION_BUDGET] = {"decision-budget", TAKES_WHOLE, "N",
                              "decisions a tick (default: no limit)", 1, UINT32_MAX},
    [FLAG_DT] = {"dt", TAKES_NUMBER, "SECONDS", "the length of a tick (default 0.02)", 1e-6, 1e6},
    [FLAG_FILTER] = {"filter", TAKES_TEXT, "PATTERN",
                     "only tests whose title has this text or regular expression in it"},
    [FLAG_FIX] = {"fix", TAKES_NOTHING, NULL, "apply the safe fixes to the files"},
    [FLAG_FOLLOW] = {"follow", TAKES_TEXTS, "NAME", "tell only of this agent or agent type"},
    [FLAG_FORMAT] = {"format", TAKES_TEXT, "FORMAT"},
    [FLAG_GOAL] = {"goal", TAKES_TEXT, "GOAL",
                   "one of the agent's goals, as `name` or `name(argument, ...)`"},
    [FLAG_HEURISTIC] = {"heuristic", TAKES_TEXT, "NAME",
                        "auto, none, unmet, distance, or one that a plugin registers"},
    [FLAG_LOAD] = {"load", TAKES_TEXT, "FILE",
                   "go on from a saved world, in place of starting the scenario"},
    [FLAG_MAX_NODES] = {"max-nodes", TAKES_WHOLE, "N", "give up on holding this many states", 1,
                        INT32_MAX},
    [FLAG_MAX_STEPS] = {"max-steps", TAKES_WHOLE, "N", "accept no longer plan", 1, INT32_MAX},
    [FLAG_METHOD] = {"method", TAKES_TEXTS, "NAME=VALUE", "have a method return this value"},
    [FLAG_NO_OPEN] = {"no-open", TAKES_NOTHING, NULL,
                      "only print the address, and open no browser"},
    [FLAG_OUTPUT] = {"output", TAKES_TEXT, "FILE", "write to this file, if its text would change"},
    [FLAG_OVER] = {"over", TAKES_TEXTS, "VARIABLE=LOW:HIGH",
                   "a variable or a method to go through, once or twice"},
    [FLAG_PICTURE] = {"picture", TAKES_TEXT, "FILE",
                      "draw the end as SVG: the level, and the followed agents' ways and sight"},
    [FLAG_PLANNER_MEMORY] = {"planner-memory", TAKES_WHOLE, "MIB",
                             "memory for all searches together (default 80)", 4, 1 << 20},
    [FLAG_PLANNING_BUDGET] = {"planning-budget", TAKES_WHOLE, "N",
                              "search nodes a tick (default 20000)", 1, UINT32_MAX},
    [FLAG_PLOT] = {"plot", TAKES_TEXTS, "EXPRESSION",
                   "in place of the story: its value over time, as text, csv or svg"},
    [FLAG_PLUGIN] = {"plugin", TAKES_TEXTS, "LIBRARY",
                     "a shared library that registers the game's methods and handlers"},
    [FLAG_PORT] = {"port", TAKES_WHOLE, "N", "listen on this port (default 0: any that is free)", 0,
                   65535},
    [FLAG_PREFIX] = {"prefix", TAKES_TEXT, "WORD", "begin each constant with this (default AI)"},
    [FLAG_PROFILE] = {"profile", TAKES_TEXT, "NAME", "give the world this profile, or `none`"},
    [FLAG_LEVEL] = {"level", TAKES_TEXT, "NAME", "use this level, in place of the scenario's"},
    [FLAG_QUALITY] = {"quality", TAKES_TEXT, "QUALITY", "cheapest, or good to find a plan sooner"},
    [FLAG_QUIET] = {"quiet", TAKES_NOTHING, NULL,
                    "print only reloads and the end; leave costs out of a report"},
    [FLAG_REALTIME] = {"realtime", TAKES_NOTHING, NULL,
                       "keep pace with the clock; without --seconds, until Ctrl-C"},
    [FLAG_RECORD] = {"record", TAKES_WHOLE, "N", "show only this record, and all that it holds", 0,
                     0x1p64},
    [FLAG_REPEAT] = {"repeat", TAKES_WHOLE, "N", "plan N times, for the median and the first time",
                     1, 1e7},
    [FLAG_REPORT] = {"report", TAKES_NOTHING, NULL,
                     "in place of the story: shares of time, failures, flips and costs"},
    [FLAG_SAVE] = {"save", TAKES_TEXT, "FILE", "save the world at the end"},
    [FLAG_SCENARIO] = {"scenario", TAKES_TEXT, "NAME", "start from this scenario"},
    [FLAG_SEARCH] = {"search", TAKES_TEXT, "DIRECTION", "auto, forward or backward"},
    [FLAG_SECONDS] = {"seconds", TAKES_NUMBER, "T", "how long to simulate (default 60)", 0, 1e9},
    [FLAG_SEED] = {"seed", TAKES_WHOLE, "N", "decides every random draw (default: the scenario's)",
                   0, 0x1p64},
    [FLAG_SEEDS] = {"seeds", TAKES_WHOLE, "N", "--report over N runs, each with the next seed", 1,
                    1e6},
    [FLAG_SET] = {"set", TAKES_TEXTS, "VARIABLE=VALUE",
                  "set a variable of the agent, a shared one, or `entity.variable`"},
    [FLAG_SPEED] = {"speed", TAKES_NUMBER, "FACTOR", "--realtime, this many times as fast", 1e-3,
                    1e6},
    [FLAG_STDIO] = {"stdio", TAKES_NOTHING, NULL, "changes nothing; some editors pass it"},
    [FLAG_STEPS] = {"steps", TAKES_WHOLE, "N",
                    "take this many values of each variable (default 200)", 2, 2000},
    [FLAG_STRICT] = {"strict", TAKES_NOTHING, NULL, "fail on warnings too"},
    [FLAG_STRIP] = {"strip", TAKES_NOTHING, NULL,
                    "leave out paths, places, comments, each `doc` and the tests"},
    [FLAG_THINKING_BUDGET] = {"thinking-budget", TAKES_WHOLE, "N",
                              "options and considerations scored a tick (default: no limit)", 1,
                              UINT32_MAX},
    [FLAG_THREADS] = {"threads", TAKES_WHOLE, "N", "share each tick among N threads", 1, 64},
    [FLAG_TIMINGS] = {"timings", TAKES_NOTHING, NULL,
                      "show where time and memory went: by phase, type and definition"},
    [FLAG_TO] = {"to", TAKES_TEXT, "LANGUAGE",
                 "json or yaml (default: as --output ends, or else the other one)"},
    [FLAG_TRACE] = {"trace", TAKES_TEXT, "FILE",
                    "record each decision of the followed agents, or of all, for `deem trace`"},
    [FLAG_VARY] = {"vary", TAKES_TEXTS, "CONSTANT=LOW:HIGH",
                   "a constant that may change, and its range"},
    [FLAG_WATCH] = {"watch", TAKES_NOTHING, NULL,
                    "do it again whenever a file is saved, until Ctrl-C"},
    [FLAG_WEIGHT] = {"weight", TAKES_NUMBER, "W",
                     "allow a plan W times as dear as the cheapest, to find one sooner", 1, 1e6},
    [FLAG_WRITE] = {"write", TAKES_NOTHING, NULL, "save the numbers, if all tests pass with them"},
};

#define REQUIRED(flag) \
    { flag, true }
#define WITH_HELP(flag, text) \
    { flag, false, text }

#define IN_SAVED_WORLD WITH_HELP(FLAG_LOAD, "ask in a saved world, in place of a scenario")
#define ON_THREADS \
    WITH_HELP(FLAG_THREADS, "use N threads (default: every core, or 1 with a plugin)")

static const FlagUse no_flags[] = {{NO_FLAG}};

static const FlagUse lint_flags[] = {
    {FLAG_STRICT},
    {FLAG_FIX},
    {FLAG_CONST},
    WITH_HELP(FLAG_PLUGIN, "check methods and handlers against what this library registers"),
    {FLAG_WATCH},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse decide_flags[] = {
    REQUIRED(FLAG_AGENT),
    {FLAG_SCENARIO},
    {FLAG_LEVEL},
    {FLAG_AT_TIME},
    IN_SAVED_WORLD,
    {FLAG_SET},
    {FLAG_METHOD},
    {FLAG_CONST},
    WITH_HELP(FLAG_ALL, "show every choice of arguments, not only the best few"),
    {FLAG_SEED},
    {FLAG_PROFILE},
    {FLAG_PLUGIN},
    {FLAG_WATCH},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse plan_flags[] = {
    REQUIRED(FLAG_AGENT), REQUIRED(FLAG_GOAL), {FLAG_SCENARIO}, {FLAG_LEVEL},     {FLAG_AT_TIME},
    IN_SAVED_WORLD,       {FLAG_SET},          {FLAG_METHOD},   {FLAG_CONST},     {FLAG_QUALITY},
    {FLAG_SEARCH},        {FLAG_HEURISTIC},    {FLAG_WEIGHT},   {FLAG_MAX_NODES}, {FLAG_MAX_STEPS},
    {FLAG_REPEAT},        {FLAG_SEED},         {FLAG_PROFILE},  {FLAG_PLUGIN},    {FLAG_WATCH},
    {FLAG_FORMAT},        {NO_FLAG},
};

static const FlagUse why_flags[] = {
    REQUIRED(FLAG_AGENT),
    WITH_HELP(FLAG_GOAL, "ask why the plan for this goal leaves the action OPTION out"),
    {FLAG_SCENARIO},
    {FLAG_LEVEL},
    {FLAG_AT_TIME},
    IN_SAVED_WORLD,
    {FLAG_SET},
    {FLAG_METHOD},
    {FLAG_CONST},
    {FLAG_SEED},
    {FLAG_PROFILE},
    {FLAG_PLUGIN},
    {FLAG_WATCH},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse sweep_flags[] = {
    REQUIRED(FLAG_AGENT),
    REQUIRED(FLAG_OVER),
    {FLAG_STEPS},
    WITH_HELP(FLAG_ALL, "ask in every cell of a map, in place of following its borders"),
    {FLAG_SCENARIO},
    {FLAG_LEVEL},
    {FLAG_AT_TIME},
    IN_SAVED_WORLD,
    {FLAG_SET},
    {FLAG_METHOD},
    {FLAG_CONST},
    {FLAG_SEED},
    {FLAG_PROFILE},
    {FLAG_PLUGIN},
    {FLAG_WATCH},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse diff_flags[] = {
    WITH_HELP(FLAG_AGENT, "compare only this agent or agent type"),
    WITH_HELP(FLAG_SCENARIO, "compare only in this scenario"),
    {FLAG_LEVEL},
    WITH_HELP(FLAG_SECONDS, "how long to play each scenario (default 60, and less for a crowd)"),
    {FLAG_SET},
    {FLAG_METHOD},
    {FLAG_CONST},
    {FLAG_SEED},
    {FLAG_PROFILE},
    {FLAG_PLUGIN},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse tune_flags[] = {
    {FLAG_VARY},
    {FLAG_WRITE},
    {FLAG_FILTER},
    WITH_HELP(FLAG_SCENARIO, "only tests of this scenario"),
    WITH_HELP(FLAG_LEVEL, "the level of the tests that name none, in place of their scenario's"),
    {FLAG_CONST},
    WITH_HELP(FLAG_SEED, "decides the search's random tries (default 0)"),
    WITH_HELP(FLAG_PROFILE, "the profile of the tests that name none"),
    ON_THREADS,
    {FLAG_PLUGIN},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse run_flags[] = {
    {FLAG_SCENARIO},
    {FLAG_LEVEL},
    {FLAG_SECONDS},
    {FLAG_DT},
    WITH_HELP(FLAG_SET, "set a shared variable, or `entity.variable`"),
    {FLAG_METHOD},
    {FLAG_CONST},
    {FLAG_FOLLOW},
    WITH_HELP(FLAG_ALL, "tell of every event, with repeats and the first spawns"),
    {FLAG_QUIET},
    {FLAG_REPORT},
    {FLAG_SEEDS},
    {FLAG_PLOT},
    {FLAG_REALTIME},
    {FLAG_SPEED},
    WITH_HELP(FLAG_WATCH, "take each saved edit into the running world"),
    {FLAG_SAVE},
    {FLAG_LOAD},
    {FLAG_TRACE},
    {FLAG_PICTURE},
    {FLAG_THINKING_BUDGET},
    {FLAG_DECISION_BUDGET},
    {FLAG_PLANNING_BUDGET},
    {FLAG_PLANNER_MEMORY},
    {FLAG_THREADS},
    {FLAG_TIMINGS},
    {FLAG_SEED},
    {FLAG_PROFILE},
    {FLAG_PLUGIN},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse trace_flags[] = {
    {FLAG_FOLLOW},
    {FLAG_RECORD},
    WITH_HELP(FLAG_ALL, "also the maps, and the decisions that changed nothing"),
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse test_flags[] = {
    {FLAG_FILTER},
    WITH_HELP(FLAG_SCENARIO, "only tests of this scenario"),
    WITH_HELP(FLAG_LEVEL, "the level of the tests that name none, in place of their scenario's"),
    WITH_HELP(FLAG_QUIET, "print only the failures and the count"),
    {FLAG_COVERAGE},
    {FLAG_CONST},
    ON_THREADS,
    WITH_HELP(FLAG_SEED, "replace the seed of every test"),
    WITH_HELP(FLAG_PROFILE, "the profile of the tests that name none"),
    {FLAG_PLUGIN},
    {FLAG_WATCH},
    {FLAG_FORMAT},
    {NO_FLAG},
};

static const FlagUse studio_flags[] = {
    WITH_HELP(FLAG_SCENARIO, "start from this scenario (default: the first)"),
    {FLAG_LEVEL},
    {FLAG_CONST},
    {FLAG_PROFILE},
    {FLAG_SEED},
    WITH_HELP(FLAG_TRACE, "show this recorded trace, in place of a sandbox"),
    {FLAG_PORT},
    {FLAG_NO_OPEN},
    {FLAG_PLUGIN},
    {NO_FLAG},
};

static const FlagUse output_flags[] = {{FLAG_OUTPUT}, {NO_FLAG}};
static const FlagUse curve_flags[] = {
    {FLAG_AT},
    {FLAG_CONST},
    WITH_HELP(FLAG_PROFILE, "use the bookends and radii of this profile"),
    {FLAG_PLUGIN},
    {FLAG_FORMAT},
    {NO_FLAG}};
static const FlagUse header_flags[] = {
    {FLAG_PREFIX}, {FLAG_OUTPUT}, {FLAG_CONST}, {FLAG_PLUGIN}, {NO_FLAG}};
static const FlagUse pack_flags[] = {{FLAG_OUTPUT, true, "write to this file, if it would change"},
                                     {FLAG_STRIP},
                                     {FLAG_CONST},
                                     {FLAG_PLUGIN},
                                     {NO_FLAG}};
static const FlagUse declare_flags[] = {REQUIRED(FLAG_PLUGIN), {FLAG_OUTPUT}, {NO_FLAG}};
static const FlagUse lsp_flags[] = {
    {FLAG_PLUGIN},
    {FLAG_STDIO},
    {FLAG_CLIENT_PROCESS_ID},
    {NO_FLAG},
};

static const FlagUse convert_flags[] = {
    {FLAG_TO},
    WITH_HELP(FLAG_OUTPUT, "write to this file, or for a folder to this folder"),
    {NO_FLAG},
};

enum { TEXT_OR_JSON = 1 << FORMAT_TEXT | 1 << FORMAT_JSON };

const Command deem_commands[] = {
    {
        .name = "init",
        .summary = "start a project",
        .operand = "FOLDER",
        .flags = no_flags,
        .description = "Writes a small commented project with tests, and settings for editors, "
                       "into a folder that is new or empty.",
        .example = "my_ai",
        .run = deem_command_init,
    },
    {
        .name = "lint",
        .summary = "find the mistakes in a project",
        .operand = "PROJECT",
        .formats = TEXT_OR_JSON | 1 << FORMAT_SARIF | 1 << FORMAT_GITHUB,
        .flags = lint_flags,
        .description = "Reports every mistake in a project, each with its place and a way to mend "
                       "it. A project is one YAML or JSON file, or a folder of them.",
        .example = "defs/village --strict",
        .run = deem_command_lint,
    },
    {
        .name = "explain",
        .summary = "tell what a rule of the linter means",
        .operand = "[RULE]",
        .flags = no_flags,
        .description = "Tells why a rule matters and what to do about it, with a project that "
                       "breaks it. Without a rule, lists them all.",
        .example = "dead-action",
        .run = deem_command_explain,
    },
    {
        .name = "decide",
        .summary = "show what an agent would pick, and every score behind it",
        .operand = "PROJECT",
        .formats = TEXT_OR_JSON,
        .flags = decide_flags,
        .description = "Lets an agent sense once, then scores its options and shows how each score "
                       "came about. It does not plan, so it may pick a goal that has no plan.",
        .example = "defs/shooter --scenario field --agent sam --set near.health=0",
        .run = deem_command_decide,
    },
    {
        .name = "plan",
        .summary = "find a plan for a goal, or say why there is none",
        .operand = "PROJECT",
        .formats = TEXT_OR_JSON | 1 << FORMAT_DOT,
        .flags = plan_flags,
        .description = "Plans one of an agent's goals and shows what each step changes. The search "
                       "follows the agent's `planner:` settings, unless a flag replaces one.",
        .example = "defs/village --agent worker --goal seek_work --set fatigue=0",
        .run = deem_command_plan,
    },
    {
        .name = "run",
        .summary = "simulate a scenario and tell what the agents do",
        .operand = "PROJECT",
        .formats = TEXT_OR_JSON | 1 << FORMAT_SVG | 1 << FORMAT_CSV,
        .flags = run_flags,
        .keeps_watch = true,
        .description = "Simulates a world and tells what each agent does and why it stops. The "
                       "same seed gives the same story and the same closing hash on any machine.",
        .example = "defs/village --scenario day --seconds 30 --follow worker",
        .run = deem_command_run,
    },
    {
        .name = "trace",
        .summary = "show what a recorded agent did, and why",
        .operand = "FILE",
        .formats = TEXT_OR_JSON,
        .flags = trace_flags,
        .description = "Prints a trace that a game or `deem run --trace` recorded: the events, and "
                       "each decision that changed an agent's mind. It needs no project.",
        .example = "examples/field.trace --follow sam",
        .run = deem_command_trace,
    },
    {
        .name = "test",
        .summary = "run the tests that projects carry",
        .operand = "PROJECT",
        .repeats_operand = true,
        .formats = TEXT_OR_JSON | 1 << FORMAT_JUNIT,
        .flags = test_flags,
        .description = "Runs the entries of `tests:` sections, each in a fresh world. Each "
                       "argument is a project of its own.",
        .example = "defs/shooter defs/hanoi --filter 'near|tower'",
        .run = deem_command_test,
    },
    {
        .name = "why",
        .summary = "tell why an option is not picked, and what it would take",
        .operand = "PROJECT",
        .second_operand = "OPTION",
        .formats = TEXT_OR_JSON,
        .flags = why_flags,
        .description =
            "Tells what dropped an option or beat it. Then it gives the smallest change to "
            "each variable or method that makes it the pick, or else to the fewest together.",
        .example = "defs/shooter --scenario field --agent sam reload",
        .run = deem_command_why,
    },
    {
        .name = "sweep",
        .summary = "show who wins where, over one variable or two",
        .operand = "PROJECT",
        .formats = TEXT_OR_JSON | 1 << FORMAT_SVG,
        .flags = sweep_flags,
        .description = "Over one variable, plots every option's score and tells where the pick "
                       "changes. Over two, draws a map of the picks.",
        .example = "defs/shooter --scenario field --agent sam --over ammo",
        .run = deem_command_sweep,
    },
    {
        .name = "diff",
        .summary = "find what an edit changes in behaviour",
        .operand = "OLD",
        .second_operand = "NEW",
        .formats = TEXT_OR_JSON,
        .flags = diff_flags,
        .description =
            "Compares the decisions and plans of two projects, in their scenarios and in states "
            "that it aims at what was edited. It exits with 1 if they differ, and with 2 if they "
            "cannot be compared.",
        .example = "defs/shooter defs/shooter",
        .run = deem_command_diff,
    },
    {
        .name = "tune",
        .summary = "find the numbers that make the tests pass",
        .operand = "PROJECT",
        .formats = TEXT_OR_JSON,
        .flags = tune_flags,
        .description =
            "Searches for the least change that passes every test. It varies the priorities and "
            "bookends of the options in the failing tests, or the constants that --vary names. "
            "Ctrl-C gives the best so far.",
        .example = "defs/shooter",
        .run = deem_command_tune,
    },
    {
        .name = "studio",
        .summary = "watch agents think, and tune them, in a browser",
        .operand = "PROJECT",
        .flags = studio_flags,
        .description =
            "Runs a scenario and opens a page with its map, each agent's scores and plan, "
            "a timeline and a curve editor. It prints its address first, and serves "
            "only this machine, until Ctrl-C.",
        .example = "defs/village --scenario day",
        .run = deem_command_studio,
    },
    {
        .name = "curve",
        .summary = "plot curves and considerations",
        .operand = "[PROJECT] NAME",
        .repeats_operand = true,
        .formats = TEXT_OR_JSON | 1 << FORMAT_SVG,
        .flags = curve_flags,
        .description = "Plots each NAME: a consideration, a curve, a preset, the considerations "
                       "of an action or a goal, or the falloffs of a map. A preset needs no "
                       "project, and a project alone "
                       "plots all that it names.",
        .example = "defs/shooter target_is_close --at 15",
        .run = deem_command_curve,
    },
    {
        .name = "convert",
        .summary = "turn YAML into JSON, or JSON into YAML",
        .operand = "PROJECT",
        .flags = convert_flags,
        .description = "Writes the same definitions in the other language. Anchors and merge keys "
                       "are written out, and comments are left out with a warning.",
        .example = "defs/shooter/considerations.json",
        .run = deem_command_convert,
    },
    {
        .name = "import",
        .summary = "read the curves in Unity's assets",
        .operand = "FILE",
        .repeats_operand = true,
        .flags = output_flags,
        .description = "Finds the AnimationCurves in files that Unity has saved as text, and "
                       "writes them as a `curves:` section that scores as they do.",
        .example = "examples/unity/Flee.asset --output curves.yaml",
        .run = deem_command_import,
    },
    {
        .name = "header",
        .summary = "write a project's names as a C header",
        .operand = "PROJECT",
        .flags = header_flags,
        .description = "Writes a constant for each name that the C API takes, so that the game "
                       "stops compiling when a name that it uses is gone.",
        .example = "defs/shooter --output ai_names.h",
        .run = deem_command_header,
    },
    {
        .name = "pack",
        .summary = "turn a project into one file for a game to ship",
        .operand = "PROJECT",
        .flags = pack_flags,
        .description = "Writes a project, with its sheets and meshes, as one file that loads "
                       "wherever a project does, and needs no parser.",
        .example = "defs/guard --output guard.deem",
        .run = deem_command_pack,
    },
    {
        .name = "declare",
        .summary = "write the game's functions as definitions",
        .flags = declare_flags,
        .description = "Writes what plugins register as `methods:` and `handlers:`, with which the "
                       "other commands check a project without the game.",
        .example = "--plugin build/examples/fog.so",
        .run = deem_command_declare,
    },
    {
        .name = "schema",
        .summary = "print the JSON Schema of a definition file",
        .flags = output_flags,
        .description = "Prints a JSON Schema, draft 7, with which editors complete and check keys "
                       "in YAML and JSON.",
        .example = "--output deem.schema.json",
        .run = deem_command_schema,
    },
    {
        .name = "lsp",
        .summary = "serve an editor",
        .flags = lsp_flags,
        .description = "Speaks the Language Server Protocol on standard input and output: mistakes "
                       "as you type, completion, hover, definitions, references, renaming and "
                       "fixes. The editor starts it.",
        .example = "--stdio",
        .run = deem_command_lsp,
    },
    {
        .name = "reference",
        .summary = "list every key of the definition format",
        .flags = no_flags,
        .description = "Prints, as Markdown, every key that a definition file may hold, with its "
                       "type and default, and the curve presets.",
        .example = "> reference.md",
        .run = deem_command_reference,
    },
    {
        .name = "manual",
        .summary = "print the man page",
        .flags = no_flags,
        .description = "Prints the help of every command as one page for `man`.",
        .example = "> deem.1",
        .run = deem_command_manual,
    },
    {
        .name = "completions",
        .summary = "print a script that lets a shell complete commands and flags",
        .operand = "SHELL",
        .flags = no_flags,
        .description = "Prints the completions for bash, zsh or fish. Installing deem puts them "
                       "where each shell looks.",
        .example = "bash > deem.bash",
        .run = deem_command_completions,
    },
    {NULL},
};
