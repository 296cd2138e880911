/* The session's findings, for programs to read. */
#ifndef DEEM_CLI_LINT_FORMATS_H
#define DEEM_CLI_LINT_FORMATS_H

#include "cli/json.h"
#include "cli/session.h"

/* As the member "diagnostics" of the open object. */
void deem_write_findings(Json *json, const deem_diagnostics *list);

void deem_print_findings_json(Session *session);

/* SARIF 2.1.0, which code scanning services take. */
void deem_print_findings_sarif(Session *session);

/* The workflow commands that make GitHub Actions annotate a pull request. */
void deem_print_findings_github(Session *session);

#endif
