#define WIN32_LEAN_AND_MEAN
#include <share.h>
#include <windows.h>

#include "base/attempt.h"
#include "base/files_system.h"
#include "base/hash.h"

/* An editor that cannot write while we read may leave the file empty, so nothing is denied. */
#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

enum { LARGEST_PIECE = 1 << 30 };

static FileError last_error(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_CANT_RESOLVE_FILENAME: return FILE_MISSING;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT: return FILE_DENIED;
    default: return FILE_FAILED;
    }
}

static bool widen(const char *path, wchar_t wide[LONGEST_PATH]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH) > 0;
}

static HANDLE open_path(const char *path, DWORD access, DWORD creation) {
    wchar_t wide[LONGEST_PATH];
    if (!widen(path, wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide, access, SHARE_ALL, NULL, creation, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static FileInfo info_of(const BY_HANDLE_FILE_INFORMATION *status) {
    const uint64_t ticks_before_1970 = 116444736000000000u;
    FILETIME time = status->ftLastWriteTime;
    bool is_folder = (status->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (FileInfo){
        .is_folder = is_folder,
        .is_ordinary = !is_folder,
        .size = joined(status->nFileSizeHigh, status->nFileSizeLow),
        .modified =
            (int64_t)((joined(time.dwHighDateTime, time.dwLowDateTime) - ticks_before_1970) * 100),
        .identity = hash_add(scramble(status->dwVolumeSerialNumber),
                             joined(status->nFileIndexHigh, status->nFileIndexLow)),
    };
}

FileError deem_file_info(const char *path, FileInfo *info) {
    HANDLE file = open_path(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    FileError error = FILE_OK;
    BY_HANDLE_FILE_INFORMATION status;
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *info = (FileInfo){0};
    } else if (GetFileInformationByHandle(file, &status)) {
        *info = info_of(&status);
    } else {
        error = last_error();
    }
    CloseHandle(file);
    return error;
}

FileError deem_file_create(const char *path, FILE **file) {
    wchar_t wide[LONGEST_PATH];
    *file = widen(path, wide) ? _wfsopen(wide, L"wbN", _SH_DENYNO) : NULL;
    return *file ? FILE_OK : last_error();
}

FileError deem_folder_create(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return widen(path, wide) && CreateDirectoryW(wide, NULL) ? FILE_OK : last_error();
}

FileError deem_system_read(const char *path, char *buffer, size_t capacity, size_t *length) {
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    FileError error = FILE_OK;
    DWORD got = 1;
    for (*length = 0; *length < capacity && got && !error; *length += got) {
        DWORD wanted = (DWORD)MIN(capacity - *length, LARGEST_PIECE);
        if (!ReadFile(file, buffer + *length, wanted, &got, NULL)) error = last_error();
    }
    CloseHandle(file);
    return error;
}

typedef struct Listing {
    Arena *arena;
    PathList *names;
    HANDLE search;
    WIN32_FIND_DATAW entry;
    FileError error;
} Listing;

static void read_names(void *context) {
    Listing *listing = context;
    do {
        char name[MAX_PATH * 3];
        int size = WideCharToMultiByte(CP_UTF8, 0, listing->entry.cFileName, -1, name,
                                       (int)sizeof name, NULL, NULL);
        if (size <= 0) break;
        const char *kept = deem_arena_text(listing->arena, name, (size_t)size - 1);
        ARENA_PUSH(listing->arena, *listing->names, kept);
    } while (FindNextFileW(listing->search, &listing->entry));
    if (GetLastError() != ERROR_NO_MORE_FILES) listing->error = last_error();
}

FileError deem_system_list(Arena *arena, const char *folder, PathList *names) {
    wchar_t pattern[LONGEST_PATH];
    if (!widen(deem_arena_format(arena, "%s/*", folder), pattern)) return last_error();
    Listing listing = {arena, names};
    listing.search = FindFirstFileW(pattern, &listing.entry);
    if (listing.search == INVALID_HANDLE_VALUE) return last_error();
    bool done = deem_attempt(arena, read_names, &listing);
    FindClose(listing.search);
    if (!done) deem_arena_fail(arena);
    return listing.error;
}

static FileError write_all(HANDLE file, const char *data, size_t length) {
    for (DWORD put = 0; length; data += put, length -= put) {
        if (!WriteFile(file, data, (DWORD)MIN(length, LARGEST_PIECE), &put, NULL)) {
            return last_error();
        }
    }
    return FlushFileBuffers(file) ? FILE_OK : last_error();
}

static HANDLE create_beside(const char *path, wchar_t temporary[LONGEST_PATH]) {
    for (unsigned attempt = 0; attempt < TEMPORARY_ATTEMPTS; attempt++) {
        char name[LONGEST_PATH];
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
        if (!deem_temporary_path(name, sizeof name, path, GetCurrentProcessId(), attempt)) break;
        if (!widen(name, temporary)) break;
        HANDLE file = open_path(name, GENERIC_WRITE, CREATE_NEW);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS) return file;
    }
    return INVALID_HANDLE_VALUE;
}

bool deem_path_resolve(const char *path, char resolved[LONGEST_PATH]) {
    HANDLE file = open_path(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return false;
    wchar_t wide[LONGEST_PATH];
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    CloseHandle(file);
    return length && length < LONGEST_PATH &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, resolved, LONGEST_PATH, NULL, NULL) > 0;
}

FileError deem_file_write(const char *path, const void *data, size_t length) {
    FileInfo old = {0};
    if (!deem_file_info(path, &old) && !old.is_ordinary) return FILE_NOT_ORDINARY;
    char resolved[LONGEST_PATH];
    if (deem_path_resolve(path, resolved)) path = resolved;
    wchar_t target[LONGEST_PATH];
    wchar_t temporary[LONGEST_PATH];
    if (!widen(path, target)) return last_error();
    HANDLE file = create_beside(path, temporary);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    FileError error = write_all(file, data, length);
    CloseHandle(file);
    DWORD how = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    if (!error && !MoveFileExW(temporary, target, how)) error = last_error();
    if (error) DeleteFileW(temporary);
    return error;
}
