#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/attempt.h"
#include "base/files_system.h"
#include "base/hash.h"

static FileError last_error(void) {
    switch (errno) {
    case ENOENT:
    case ENOTDIR:
    case ELOOP: return FILE_MISSING;
    case EACCES:
    case EPERM:
    case EROFS: return FILE_DENIED;
    case EISDIR: return FILE_NOT_ORDINARY;
    default: return FILE_FAILED;
    }
}

FileError deem_file_info(const char *path, FileInfo *info) {
    struct stat status;
    if (stat(path, &status) != 0) return last_error();
#ifdef __APPLE__
    struct timespec modified = status.st_mtimespec;
#else
    struct timespec modified = status.st_mtim;
#endif
    *info = (FileInfo){
        .is_folder = S_ISDIR(status.st_mode),
        .is_ordinary = S_ISREG(status.st_mode),
        .size = (uint64_t)status.st_size,
        .modified = (int64_t)((uint64_t)modified.tv_sec * 1000000000u + (uint64_t)modified.tv_nsec),
        .identity = hash_add(scramble((uint64_t)status.st_dev), (uint64_t)status.st_ino),
    };
    return FILE_OK;
}

FileError deem_file_create(const char *path, FILE **file) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) return last_error();
    *file = fdopen(descriptor, "wb");
    if (!*file) close(descriptor);
    return *file ? FILE_OK : FILE_FAILED;
}

FileError deem_folder_create(const char *path) {
    return mkdir(path, 0777) == 0 ? FILE_OK : last_error();
}

FileError deem_system_read(const char *path, char *buffer, size_t capacity, size_t *length) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return last_error();
    FileError error = FILE_OK;
    for (*length = 0; *length < capacity && !error;) {
        ssize_t got = read(file, buffer + *length, capacity - *length);
        if (got == 0) break;
        if (got > 0) *length += (size_t)got;
        if (got < 0 && errno != EINTR) error = last_error();
    }
    close(file);
    return error;
}

typedef struct Listing {
    Arena *arena;
    DIR *folder;
    PathList *names;
    FileError error;
} Listing;

static void read_names(void *context) {
    Listing *listing = context;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(listing->folder);
        if (!entry) break;
        const char *name = deem_arena_text(listing->arena, entry->d_name, strlen(entry->d_name));
        ARENA_PUSH(listing->arena, *listing->names, name);
    }
    if (errno) listing->error = last_error();
}

FileError deem_system_list(Arena *arena, const char *folder, PathList *names) {
    Listing listing = {arena, opendir(folder), names};
    if (!listing.folder) return last_error();
    bool done = deem_attempt(arena, read_names, &listing);
    closedir(listing.folder);
    if (!done) deem_arena_fail(arena);
    return listing.error;
}

static FileError write_all(int file, const char *data, size_t length) {
    while (length) {
        ssize_t put = write(file, data, length);
        if (put < 0 && errno == EINTR) continue;
        if (put <= 0) return last_error();
        data += put;
        length -= (size_t)put;
    }
    return fsync(file) == 0 || errno == EINVAL ? FILE_OK : last_error();
}

static int create_beside(const char *path, char temporary[LONGEST_PATH]) {
    for (unsigned attempt = 0; attempt < TEMPORARY_ATTEMPTS; attempt++) {
        errno = ENAMETOOLONG;
        if (!deem_temporary_path(temporary, LONGEST_PATH, path, (unsigned long)getpid(), attempt)) {
            break;
        }
        int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

static FileError replace(const char *path, const void *data, size_t length) {
    struct stat old;
    bool existed = stat(path, &old) == 0;
    if (existed && !S_ISREG(old.st_mode)) return FILE_NOT_ORDINARY;
    /* Renaming would get round a read-only mark, such as version control sets. */
    if (existed && access(path, W_OK) != 0) return last_error();
    char temporary[LONGEST_PATH];
    int file = create_beside(path, temporary);
    if (file < 0) return last_error();
    if (existed) (void)fchmod(file, old.st_mode & 0777);
    FileError error = write_all(file, data, length);
    if (close(file) != 0 && !error) error = last_error();
    if (!error && rename(temporary, path) != 0) error = last_error();
    if (error) unlink(temporary);
    return error;
}

bool deem_path_resolve(const char *path, char resolved[LONGEST_PATH]) {
    return realpath(path, resolved) != NULL;
}

FileError deem_file_write(const char *path, const void *data, size_t length) {
    char target[LONGEST_PATH];
    return replace(deem_path_resolve(path, target) ? target : path, data, length);
}
