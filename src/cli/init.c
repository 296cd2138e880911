/* A first project. */
#include "cli/output.h"
#include "cli/schema.h"

static const char world[] =
    "# What there is. Every .yaml and .json file in this folder belongs to one project, and a\n"
    "# name from one file can be used in all the others.\n"
    "constants:\n"
    "  full: 100\n"
    "\n"
    "# Every entity has every variable. `rate` makes one drift by so much a second.\n"
    "variables:\n"
    "  hunger: {type: float, min: 0, max: full, rate: 2}\n"
    "  has_axe: bool\n"
    "  logs: {type: int, min: 0}\n"
    "\n"
    "entities:\n"
    "  shed: {position: [4, 0, 0]}\n"
    "  woods: {position: [10, 0, 6]}\n";

static const char villager[] =
    "# An agent scores its actions and goals several times a second, and does the best one.\n"
    "agents:\n"
    "  villager:\n"
    "    speed: 3\n"
    "    actions: [eat, fetch_axe, chop]\n"
    "    goals: [stock_up]\n"
    "    default_action: rest\n"
    "    planner:\n"
    "      quality: good   # a good plan soon; `cheapest` also proves that none costs less\n"
    "\n"
    "# A consideration turns an input into a score from 0 to 1. `deem curve` draws it.\n"
    "considerations:\n"
    "  is_hungry:\n"
    "    input: hunger\n"
    "    bookends: [20, full]   # 20 or less counts as 0, and `full` as 1\n"
    "    curve: quadratic\n"
    "\n"
    "actions:\n"
    "  # An action with considerations competes by its score.\n"
    "  eat:\n"
    "    considerations: [is_hungry]\n"
    "    effects:\n"
    "      - hunger = 0\n"
    "    do:\n"
    "      - wait: 2\n"
    "\n"
    "  # Those without are steps, which the planner puts in order to reach a goal.\n"
    "  fetch_axe:\n"
    "    requires:\n"
    "      - not has_axe\n"
    "    effects:\n"
    "      - has_axe = true\n"
    "    do:\n"
    "      - move_to: shed\n"
    "  chop:\n"
    "    requires:\n"
    "      - has_axe\n"
    "    effects:\n"
    "      - logs += 1\n"
    "    do:\n"
    "      - move_to: woods\n"
    "      - wait: 3\n"
    "\n"
    "  rest:\n"
    "    do:\n"
    "      - wait: 1\n"
    "\n"
    "goals:\n"
    "  stock_up:\n"
    "    priority: 0.3   # so it eats once `is_hungry` scores more than this\n"
    "    conditions:\n"
    "      - logs >= 3\n";

static const char tests[] = "# `deem run` tells what happens in a scenario.\n"
                            "scenarios:\n"
                            "  morning:\n"
                            "    spawn:\n"
                            "      - {name: ana, agent: villager}\n"
                            "\n"
                            "# `deem test` checks that tuning has not broken what worked.\n"
                            "tests:\n"
                            "  a hungry villager eats:\n"
                            "    agent: villager\n"
                            "    state: {hunger: 90}\n"
                            "    expect: {picks: eat}\n"
                            "\n"
                            "  the axe comes first:\n"
                            "    agent: villager\n"
                            "    goal: stock_up\n"
                            "    expect:\n"
                            "      plan: [fetch_axe, chop, chop, chop]\n"
                            "\n"
                            "  the work is done before the meal:\n"
                            "    scenario: morning\n"
                            "    agent: ana\n"
                            "    run: 30\n"
                            "    expect:\n"
                            "      did: [chop, eat]\n"
                            "      holds:\n"
                            "        - logs == 3\n";

static const char marker[] = "This file tells `deem lsp` that its folder is one project.\n";

static const char editor_settings[] = "[*.{yaml,yml,json}]\n"
                                      "charset = utf-8\n"
                                      "indent_style = space\n"
                                      "indent_size = 2\n";

static const char vscode_settings[] =
    "{\n"
    "  \"yaml.schemas\": {\"./.deem.schema.json\": [\"*.yaml\", \"*.yml\"]},\n"
    "  \"json.schemas\": [{\"url\": \"./.deem.schema.json\", \"fileMatch\": [\"*.json\", "
    "\"!.*\", \"!.vscode/*\"]}],\n"
    "  \"[yaml]\": {\"editor.insertSpaces\": true, \"editor.tabSize\": 2}\n"
    "}\n";

/* Definitions that are there already would become part of the new project. */
static bool is_free(Session *session, const char *folder) {
    PathList names = {0};
    FileInfo info;
    FileError error = deem_file_info(folder, &info);
    if (error == FILE_MISSING && *folder) return true;
    if (!error && info.is_folder) error = deem_folder_list(&session->arena, folder, &names);
    if (error) {
        deem_complain(session, "cannot use `%s`: %s", folder, deem_file_error_text(error));
        return false;
    }
    if (info.is_folder && !names.count) return true;
    deem_complain(session, "`%s` is not an empty folder", folder);
    deem_advise(session, "name a new folder for the definitions, such as `ai`");
    return false;
}

ExitCode deem_command_init(Session *session) {
    const char *folder = session->arguments.operands.items[0];
    if (!is_free(session, folder)) return EXIT_USAGE;
    const struct {
        const char *name, *text;
    } files[] = {
        {"world.yaml", world},
        {"villager.yaml", villager},
        {"tests.yaml", tests},
        {".deem", marker},
        {".deem.schema.json", deem_schema_text(session)},
        {".editorconfig", editor_settings},
        {".vscode/settings.json", vscode_settings},
    };
    const char *separator = is_path_separator(folder[strlen(folder) - 1]) ? "" : "/";
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path =
            deem_arena_format(&session->arena, "%s%s%s", folder, separator, files[i].name);
        FileInfo info;
        bool exists = deem_file_info(path, &info) == FILE_OK;
        if (!exists && deem_save(session, path, files[i].text)) return EXIT_USAGE;
        deem_say(&session->out, INK_PLAIN, "%s %s\n", exists ? "kept " : "wrote", path);
    }
    const char *shown =
        strchr(folder, ' ') ? deem_arena_format(&session->arena, "\"%s\"", folder) : folder;
    deem_say(&session->out, INK_BOLD, "\nTry:\n");
    deem_say(&session->out, INK_PLAIN,
             "  deem test %s\n  deem run %s --scenario morning\n  deem curve %s is_hungry\n", shown,
             shown, shown);
    return EXIT_OK;
}
