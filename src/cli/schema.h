/* The loader's tables of keys as a JSON Schema. */
#ifndef DEEM_CLI_SCHEMA_H
#define DEEM_CLI_SCHEMA_H

#include "cli/session.h"

const char *deem_schema_text(Session *session);

#endif
