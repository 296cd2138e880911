/* The projects in defs/, so that a test of all of them takes in a new one by itself. */
#ifndef DEEM_TESTS_SHELF_H
#define DEEM_TESTS_SHELF_H

int shelf_count(void);
const char *shelf_name(int index);

/* From the root of the repository. */
const char *shelf_path(int index);

#endif
