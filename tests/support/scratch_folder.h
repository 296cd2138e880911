/* A folder of real files that lasts for one test. Paths are UTF-8. */
#ifndef DEEM_TESTS_SCRATCH_FOLDER_H
#define DEEM_TESTS_SCRATCH_FOLDER_H

#include <stdio.h>
#include <time.h>

#ifndef _WIN32
#define HAS_LINKS_AND_PIPES
#endif

/* Makes an empty folder the working directory. */
void scratch_folder_enter(void);

/* Returns to the earlier working directory, and removes the folder with all in it. */
void scratch_folder_leave(void);

/* Truncates and writes, making the folders on the way. */
void put_file(const char *path, const char *text);

/* Opens a file for writing, emptied. Null if it cannot. */
FILE *create_file(const char *path);

/* Renames a file or a folder, replacing the file at `to`. */
void move_file(const char *from, const char *to);

/* Sets when a file or a folder was modified, in seconds since 1970. */
void set_file_time(const char *path, time_t seconds);

#endif
