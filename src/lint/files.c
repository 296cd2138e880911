/* What is wrong with how a project is saved, rather than with what it says. */
#include "lint/linter.h"

void deem_lint_files(Linter *linter) {
    const Project *project = &linter->load->project;
    for (uint32_t i = 0; i < project_checked_count(project); i++) {
        const SourceFile *file = project_checked(project, i);
        bool is_read = file->root->kind != TREE_BROKEN && !file->is_sheet;
        if (!is_read || strspn(file->text, " \t\r\n") < file->length) continue;
        HELP(linter,
             deem_lint_report(linter, RULE_EMPTY_FILE, (Place){file->index, 1, 1, 0},
                              "this file is empty"),
             "if a save failed, restore it; otherwise remove it, or write a comment in it");
    }
    EACH (const Place, place, linter->load->ordered_objects) {
        HELP(linter,
             deem_lint_report(linter, RULE_KEY_ORDER, *place,
                              "the order of these keys matters, and a JSON tool may sort them"),
             "write a list with one object for each, as in `[{\"a\": ...}, {\"b\": ...}]`");
    }
}
