#include "lint/linter.h"

static uint64_t group_of(Rule rule, uint32_t file) {
    return (uint64_t)rule << 24 | file;
}

static uint64_t rank_of(Rule rule, uint32_t file, uint32_t offset) {
    return group_of(rule, file) << 32 | offset;
}

/* `index` and those around it are tried, from the inside out. */
static uint32_t first_to_cover(const Suppressions *suppressions, uint32_t index, uint32_t offset) {
    while (index != NO_INDEX && suppressions->all.items[index].scope.end <= offset) {
        index = suppressions->all.items[index].outer;
    }
    return index;
}

void deem_suppressions_read(Linter *linter) {
    Suppressions *suppressions = &linter->suppressions;
    for (uint32_t i = 0; i < project_checked_count(&linter->load->project); i++) {
        const SourceFile *file = project_checked(&linter->load->project, i);
        meter_pause(&linter->load->meter, &linter->arena);
        if (!file->is_sheet) deem_suppressions_collect(linter, file);
    }
    for (uint32_t i = 0; i < suppressions->all.count; i++) {
        const Suppression *each = &suppressions->all.items[i];
        if (each->flaw) continue;
        ARENA_PUSH(&linter->arena, suppressions->sorted,
                   (Ranked){rank_of(each->rule, each->file->index, each->scope.start), i});
    }
    deem_sort_ranked(suppressions->sorted.items, suppressions->sorted.count);
    for (uint32_t i = 0; i < suppressions->sorted.count; i++) {
        const Ranked *ranked = &suppressions->sorted.items[i];
        Suppression *each = &suppressions->all.items[ranked->item];
        bool follows = i && ranked[-1].rank >> 32 == ranked->rank >> 32;
        each->outer =
            first_to_cover(suppressions, follows ? ranked[-1].item : NO_INDEX, each->scope.end);
    }
}

bool deem_is_suppressed(Linter *linter, Rule rule, Place place) {
    Suppressions *suppressions = &linter->suppressions;
    const Project *project = &linter->load->project;
    if (!suppressions->sorted.count || !place.line || place.file >= project->files.count)
        return false;
    uint32_t offset = deem_source_span(&project->files.items[place.file], place).start;
    const Ranked *sorted = suppressions->sorted.items;
    uint32_t low = 0;
    for (uint32_t high = suppressions->sorted.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (sorted[middle].rank <= rank_of(rule, place.file, offset)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (!low || sorted[low - 1].rank >> 32 != group_of(rule, place.file)) return false;
    uint32_t index = first_to_cover(suppressions, sorted[low - 1].item, offset);
    if (index != NO_INDEX) suppressions->all.items[index].is_used = true;
    return index != NO_INDEX;
}

static void report_rule(Linter *linter, const Suppression *each, Place place) {
    const char *name = each->file->text + each->name.start;
    uint32_t length = each->name.end - each->name.start;
    if (each->rule != RULE_COUNT) {
        Diagnostic *found =
            deem_lint_report(linter, RULE_BAD_SUPPRESSION, place,
                             "`%.*s` is an error, which cannot be suppressed", (int)length, name);
        HELP(linter, found, "a project with errors does not load: mend the mistake itself");
        return;
    }
    Diagnostic *found = deem_lint_report(linter, RULE_BAD_SUPPRESSION, place, "unknown rule `%.*s`",
                                         (int)length, name);
    const char *nearest = found ? deem_rule_nearest(name, length) : NULL;
    if (nearest) {
        HELP(linter, found, "did you mean `%s`?", nearest);
    } else {
        HELP(linter, found, "`deem explain` lists the rules; a reason goes after ` -- `");
    }
}

void deem_suppressions_check(Linter *linter) {
    EACH (const Suppression, each, linter->suppressions.all) {
        if (!each->flaw) continue;
        Place place = deem_source_place(each->file, each->name);
        if (each->flaw == FLAW_RULE) {
            report_rule(linter, each, place);
        } else if (each->flaw == FLAW_NO_RULE) {
            HELP(linter,
                 deem_lint_report(linter, RULE_BAD_SUPPRESSION, place,
                                  "this names no rule to ignore"),
                 "name one or more, such as `unused`");
        } else {
            HELP(linter,
                 deem_lint_report(linter, RULE_BAD_SUPPRESSION, place,
                                  "the linter does not know this word"),
                 "write `ignore` or `ignore-file`, and then the rules");
        }
    }
}

void deem_suppressions_report_unused(Linter *linter) {
    EACH (const Suppression, each, linter->suppressions.all) {
        if (each->flaw || each->is_used || each->rule == RULE_UNUSED_SUPPRESSION ||
            deem_lint_level(linter, each->rule) == LEVEL_OFF) {
            continue;
        }
        Diagnostic *found = deem_lint_report(
            linter, RULE_UNUSED_SUPPRESSION, deem_source_place(each->file, each->name),
            "there is no `%s` here to ignore", deem_rule_info(each->rule)->name);
        HELP(linter, found, "remove it");
        if (each->removal.end) deem_report_fix(linter->diagnostics, found, each->removal, "");
    }
}
