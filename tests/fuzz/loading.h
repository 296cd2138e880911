/* Loads and lints projects that may be wrong in any way. */
#ifndef DEEM_TESTS_FUZZ_LOADING_H
#define DEEM_TESTS_FUZZ_LOADING_H

#include "fuzz/target.h"
#include "model/model.h"

/* Cuts `project` into files at each FILE_BREAK; one that begins with a brace is JSON, and one that
 * begins with a sheet's name is that sheet. Null if it has errors. Every finding must have a place
 * and read as UTF-8, and fixes must not break a project that loads. `registry` may be null. */
Model *load_and_lint(Arena *arena, const deem_registry *registry, FileBytes project);

bool does_load(Arena *arena, FileBytes project);

/* A project that loads, with each file converted to the other language. That must load too. */
Model *load_converted(Arena *arena, const deem_registry *registry, FileBytes project);

Model *load_and_lint_packed(Arena *arena, const deem_registry *registry, FileBytes packed);

/* Empty if the project has errors. */
FileBytes packed_project(Arena *arena, FileBytes project, uint32_t flags);

#endif
