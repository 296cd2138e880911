/* A folder of real files that lasts for one test. */
#ifndef DEEM_TESTS_SCRATCH_FOLDER_H
#define DEEM_TESTS_SCRATCH_FOLDER_H

/* Makes an empty folder the working directory. */
void scratch_folder_enter(void);

/* Returns to the earlier working directory, and removes the folder with all in it. */
void scratch_folder_leave(void);

/* Truncates and writes, making the folders on the way. */
void put_file(const char *path, const char *text);

#endif
