/* What files.c needs from files_posix.c or files_win32.c, besides deem_file_info and _write. */
#ifndef DEEM_BASE_FILES_SYSTEM_H
#define DEEM_BASE_FILES_SYSTEM_H

#include "base/files.h"

/* Fills `buffer` from the start of a file, or as much of it as the file has. */
FileError deem_system_read(const char *path, char *buffer, size_t capacity, size_t *length);

/* Adds the names in a folder, in any order. */
FileError deem_system_list(Arena *arena, const char *folder, PathList *names);

/* A name beside `path` that starts with a dot, so that loads and watchers pass over it. False if
 * it does not fit. */
bool deem_temporary_path(char *buffer, size_t capacity, const char *path, unsigned long process,
                         unsigned attempt);

enum { TEMPORARY_ATTEMPTS = 100 };

#endif
