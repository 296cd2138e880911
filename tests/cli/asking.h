/* What the tests of why, sweep, diff and tune share. */
#ifndef DEEM_TESTS_ASKING_H
#define DEEM_TESTS_ASKING_H

#include "cli/shell.h"

/* The JSON of a command that must exit with `code`, or for 2 its complaint. */
const char *ask(int code, const char *words);

/* A pig that eats, naps or steals. */
extern const char farm[];

/* A constant that a profile changes, with one test that passes and one that fails. */
extern const char timid[];

/* To buy is cheapest only far from the well, and only the cost of its rival reads the place. */
extern const char errand[];

/* A guard `g` at the origin, and an `orc` 9 along x. It has a level, so it is for a LEVEL_TEST. */
void put_guard(const char *path, const char *shoot, const char *eyes, const char *wall);

#define GUARD " --scenario s --agent g "
#define AT_SIGHT "target: {sensor: eyes}"
#define DOOR "{from: [5, -20], to: [5, 20], while: not open}"

#endif
