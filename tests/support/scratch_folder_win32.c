#include <check.h>
#include <wchar.h>
#include <windows.h>

#include "support/scratch_folder.h"

typedef struct WidePath {
    wchar_t text[MAX_PATH];
} WidePath;

static WidePath earlier, folder;

static WidePath widened(const char *path) {
    WidePath wide;
    ck_assert(MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, MAX_PATH));
    return wide;
}

void scratch_folder_enter(void) {
    WidePath temporary;
    ck_assert(GetCurrentDirectoryW(MAX_PATH, earlier.text));
    ck_assert(GetTempPathW(MAX_PATH, temporary.text));
    ck_assert(GetTempFileNameW(temporary.text, L"deem", 0, folder.text));
    ck_assert(DeleteFileW(folder.text) && CreateDirectoryW(folder.text, NULL));
    ck_assert(SetCurrentDirectoryW(folder.text));
}

static void empty_this_folder(void) {
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(L"*", &entry);
    do {
        const wchar_t *name = entry.cFileName;
        if (!(entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)) {
            ck_assert(DeleteFileW(name));
        } else if (wcscmp(name, L".") != 0 && wcscmp(name, L"..") != 0) {
            ck_assert(SetCurrentDirectoryW(name));
            empty_this_folder();
            ck_assert(SetCurrentDirectoryW(L"..") && RemoveDirectoryW(name));
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

void scratch_folder_leave(void) {
    ck_assert(SetCurrentDirectoryW(folder.text));
    empty_this_folder();
    ck_assert(SetCurrentDirectoryW(earlier.text) && RemoveDirectoryW(folder.text));
}

FILE *create_file(const char *path) {
    return _wfopen(widened(path).text, L"wb");
}

void move_file(const char *from, const char *to) {
    ck_assert(MoveFileExW(widened(from).text, widened(to).text, MOVEFILE_REPLACE_EXISTING));
}

void set_file_time(const char *path, time_t seconds) {
    const time_t seconds_before_1970 = 11644473600;
    ULONGLONG ticks = (ULONGLONG)(seconds + seconds_before_1970) * 10000000;
    FILETIME time = {(DWORD)ticks, (DWORD)(ticks >> 32)};
    HANDLE file = CreateFileW(widened(path).text, FILE_WRITE_ATTRIBUTES, 0, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    ck_assert(SetFileTime(file, NULL, NULL, &time));
    CloseHandle(file);
}
