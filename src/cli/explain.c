#include "cli/session.h"
#include "cli/table.h"
#include "lint/examples.h"
#include "lint/lint.h"

static Ink ink_of(deem_severity severity) {
    if (severity == DEEM_SEVERITY_NOTE) return INK_DIM;
    return severity == DEEM_SEVERITY_ERROR ? INK_BAD : INK_WARNING;
}

static void list_rules(const Console *out) {
    Table table = {out, "lll"};
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const RuleInfo *info = deem_rule_info(rule);
        TABLE_ADD(&table, {info->name, INK_NAME},
                  {deem_severity_word(info->severity), ink_of(info->severity)}, {info->summary});
    }
    deem_table_print(&table);
}

/* The example is linted here and now, so what is shown is what the linter says. */
static void print_example(Session *session, const char *example) {
    deem_say(&session->out, INK_BOLD, "\nExample:\n\n");
    for (const char *line = example; *line; line = strchr(line, '\n') + 1) {
        deem_say(&session->out, INK_PLAIN, "    %s\n",
                 deem_arena_text(&session->arena, line, strcspn(line, "\n")));
    }
    deem_source source = {*example == '{' ? "example.json" : "example.yaml", example,
                          strlen(example)};
    Load load;
    deem_session_register(session);
    deem_load_open(session->registry,
                   &(deem_load_desc){sizeof(deem_load_desc), .sources = &source, .source_count = 1},
                   &load);
    deem_status status = deem_lint(&load);
    session->diagnostics = load.diagnostics;
    load.diagnostics = NULL;
    deem_load_close(&load);
    if (status) deem_arena_fail(&session->arena);
    deem_say(&session->out, INK_PLAIN, "\n");
    deem_session_print_diagnostics(session, &session->out);
}

static void explain(Session *session, Rule rule) {
    const Console *out = &session->out;
    const RuleInfo *info = deem_rule_info(rule);
    deem_say(out, INK_NAME, "%s", info->name);
    deem_say(out, ink_of(info->severity), " (%s)", deem_severity_word(info->severity));
    deem_say(out, INK_BOLD, ": %s\n\n", info->summary);
    Table text = {out, "l"};
    TABLE_ADD(&text, {info->explanation});
    deem_table_print(&text);
    if (deem_rule_example(rule)) print_example(session, deem_rule_example(rule));
    if (!rule_is_optional(rule)) return;
    deem_say(out, INK_PLAIN,
             "\nTo excuse one place, write `# deem: ignore %s` on its line or above it.\n"
             "To turn the rule off, write `lint: {rules: {%s: off}}`.\n",
             info->name, info->name);
}

ExitCode deem_command_explain(Session *session) {
    if (!session->arguments.operands.count) {
        list_rules(&session->out);
        return EXIT_OK;
    }
    const char *name = session->arguments.operands.items[0];
    Rule rule = deem_rule_named(name);
    if (rule != RULE_COUNT) {
        explain(session, rule);
        return EXIT_OK;
    }
    const char *nearest = deem_rule_nearest(name, strlen(name));
    deem_complain(session, "there is no rule `%s`", name);
    if (nearest) deem_advise(session, "did you mean `%s`?", nearest);
    if (!nearest) deem_advise(session, "`deem explain` lists them");
    return EXIT_USAGE;
}
