/* From the flags that commands share to a world. */
#ifndef DEEM_CLI_SETUP_H
#define DEEM_CLI_SETUP_H

#include "cli/session.h"

/* Loads the project and opens the session's inspector as --scenario, --agent, --seed, --threads,
 * --load, --at, --set and --method say. Anything but EXIT_OK has been explained. */
ExitCode deem_setup(Session *session);

/* Opens the inspector anew from the loaded project. A null `seed` stands for the scenario's. */
ExitCode deem_setup_world(Session *session, const uint64_t *seed);

/* As deem_setup, after which the agent has sensed once. */
ExitCode deem_setup_moment(Session *session);

/* Applies --scenario. False after complaining. */
bool deem_setup_scenario(Session *session, Test *test);

/* Applies --profile to a test that has none. False after complaining. */
bool deem_setup_profile(Session *session, Test *test);

/* Gives the level of --level to a test that names none. */
bool deem_setup_level(Session *session, Test *test);

/* Applies --method, as is needed again after a reload. False after complaining. */
bool deem_setup_methods(Session *session);

/* `name=low:high`. The ends are null if only the name is given. */
typedef struct Range {
    const char *name, *low, *high;
} Range;

/* False after complaining. */
bool deem_range_read(Session *session, FlagId flag, const char *text, Range *range);

/* Complains with the inspector's error, and returns `code`. */
ExitCode deem_setup_failure(Session *session, ExitCode code);

/* The agent as --agent named it, with its type if that says more. */
const char *deem_setup_agent_text(Session *session);

#endif
