#include "lint/lint.h"

#include "base/attempt.h"
#include "base/maths.h"
#include "lint/linter.h"

/* In nodes of expressions that are looked at. */
enum { BASE_WORK = 16 << 20, WORK_PER_BYTE = 8, WORK_PER_ROW = 512 };

deem_severity deem_lint_level(const Linter *linter, Rule rule) {
    const LintSettings *settings = &linter->load->lint;
    return settings->levels[rule].place.line ? settings->levels[rule].severity
                                             : deem_rule_info(rule)->severity;
}

static deem_severity level_at(Linter *linter, Rule rule, Place place) {
    deem_severity level = deem_lint_level(linter, rule);
    return level != LEVEL_OFF && deem_is_suppressed(linter, rule, place) ? LEVEL_OFF : level;
}

Diagnostic *deem_lint_report(Linter *linter, Rule rule, Place place, const char *format, ...) {
    deem_severity level = level_at(linter, rule, place);
    if (level == LEVEL_OFF) return NULL;
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *finding = deem_vreport(linter->diagnostics, rule, level, place, format, arguments);
    va_end(arguments);
    return finding;
}

static deem_severity regrade(void *context, const Diagnostic *finding) {
    if (finding->severity == DEEM_SEVERITY_ERROR) return finding->severity;
    return level_at(context, finding->rule, finding->at.place);
}

static void analyse(void *context) {
    Linter *linter = context;
    EACH (const DataTable, table, linter->model->tables)
        linter->budget.left += (int64_t)row_count(linter->model, table->enumeration) * WORK_PER_ROW;
    deem_lint_survey(linter);
    deem_lint_usage(linter);
    deem_lint_conditions(linter);
    deem_lint_loops(linter);
    deem_lint_effects(linter);
    deem_lint_states(linter);
    deem_lint_expectations(linter);
    deem_lint_races(linter);
    deem_lint_limits(linter);
    deem_lint_curves(linter);
    deem_lint_senses(linter);
    deem_lint_sharing(linter);
    deem_lint_profiles(linter);
    deem_lint_learning(linter);
    deem_lint_grids(linter);
    deem_lint_levels(linter);
    /* What an agent type can come to do depends on all of the project. */
    if (!linter->load->project.focus.count) deem_lint_agents(linter);
}

void deem_lint_stop_short(Linter *linter, Place place, const char *message) {
    linter->is_incomplete = true;
    HELP(linter, deem_lint_report(linter, RULE_ANALYSIS_LIMIT, place, "%s", message),
         "what is reported holds, but there may be more");
}

static void analyse_within_budget(Linter *linter) {
    const Project *project = &linter->load->project;
    linter->budget = (Budget){&linter->arena, BASE_WORK, &linter->load->meter, INT64_MAX};
    for (uint32_t i = 0; i < project_checked_count(project); i++)
        linter->budget.left += (int64_t)project_checked(project, i)->length * WORK_PER_BYTE;
    if (deem_attempt(&linter->arena, analyse, linter)) return;
    if (linter->budget.left >= 0) deem_arena_fail(&linter->arena);
    deem_lint_stop_short(linter, (Place){0, 1, 1, 0},
                         "the project is too intricate to be analysed in full");
}

static void lint(void *context) {
    Linter *linter = context;
    /* Without its settings and its suppressions, any warning might be one that was put aside. */
    if (linter->load->project.is_stripped) return;
    bool has_loaded = linter->model && !diagnostics_errors(linter->diagnostics);
    deem_suppressions_read(linter);
    deem_diagnostics_regrade(linter->diagnostics, regrade, linter);
    deem_suppressions_check(linter);
    deem_lint_files(linter);
    if (linter->model) deem_lint_naming(linter);
    if (has_loaded) analyse_within_budget(linter);
    if (has_loaded && !linter->is_incomplete) deem_suppressions_report_unused(linter);
}

static void lint_within_memory(Linter *linter, Load *load) {
    if (!deem_attempt(&linter->arena, lint, linter)) {
        if (!load->meter.is_spent) deem_arena_fail(&linter->arena);
        load->meter.limit = SIZE_MAX;
        deem_lint_stop_short(linter, (Place){0, 1, 1, 0},
                             "the project is too large to be analysed in full within 1,000 MiB");
    }
    deem_arena_free(&linter->arena);
    deem_load_finish_findings(load);
}

static NEVER_INLINE deem_status lint_or_escape(Linter *linter, Load *load) {
    if (ARENA_FAILED(*linter->arena.escape)) return DEEM_ERROR_MEMORY;
    lint_within_memory(linter, load);
    return DEEM_OK;
}

deem_status deem_lint(Load *load) {
    if (!load->diagnostics) return DEEM_ERROR_MEMORY;
    jmp_buf escape;
    Linter linter = {
        {deem_load_meter_allocator(&load->meter), &escape}, load, load->model, load->diagnostics};
    Arena *findings = &load->diagnostics->arena;
    findings->allocator = linter.arena.allocator;
    findings->escape = &escape;
    FloatMode mode = deem_float_mode_enter();
    deem_status status = lint_or_escape(&linter, load);
    deem_float_mode_leave(mode);
    findings->allocator = load->meter.source;
    findings->escape = NULL;
    deem_arena_free(&linter.arena);
    return status;
}
