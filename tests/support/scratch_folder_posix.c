#define _XOPEN_SOURCE 700

#include <check.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/scratch_folder.h"

static char earlier[PATH_MAX];
static char folder[PATH_MAX];

void scratch_folder_enter(void) {
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/deem-XXXXXX", temporary ? temporary : "/tmp");
    ck_assert_ptr_nonnull(getcwd(earlier, sizeof earlier));
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_folder_leave(void) {
    ck_assert_int_eq(chdir(earlier), 0);
    ck_assert_int_eq(nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

FILE *create_file(const char *path) {
    return fopen(path, "wb");
}

void move_file(const char *from, const char *to) {
    ck_assert_int_eq(rename(from, to), 0);
}

void set_file_time(const char *path, time_t seconds) {
    struct timespec times[] = {{seconds, 0}, {seconds, 0}};
    ck_assert_int_eq(utimensat(AT_FDCWD, path, times, 0), 0);
}
