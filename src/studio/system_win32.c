#include "studio/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <bcrypt.h>

enum { LONGEST_PATH = 4096 };

bool deem_secret_bytes(uint8_t *bytes, size_t count) {
    return BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) >= 0;
}

const char *deem_real_path(Arena *arena, const char *path) {
    char *real = ARENA_RAW(arena, char, LONGEST_PATH);
    wchar_t wide[LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH)) return NULL;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, FILE_NAME_NORMALIZED);
    CloseHandle(file);
    if (!length || length >= LONGEST_PATH) return NULL;
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, real, LONGEST_PATH, NULL, NULL) ? real : NULL;
}
