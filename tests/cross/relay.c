/* Runs the rest of its command line with a Windows pipe for input, as an editor does. What Wine
 * inherits from Linux is not one, and cannot be peeked into. */
#include <wchar.h>
#include <windows.h>

static DWORD WINAPI pass_input_on(void *pipe) {
    char buffer[4096];
    DWORD count = 0;
    while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), buffer, sizeof buffer, &count, NULL) && count) {
        if (!WriteFile(pipe, buffer, count, &count, NULL)) break;
    }
    return CloseHandle(pipe);
}

int main(void) {
    STARTUPINFOW start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    wchar_t *command = wcsstr(GetCommandLineW(), L" -- ");
    HANDLE pipe;
    PROCESS_INFORMATION child;
    DWORD code = 1;
    if (command && CreatePipe(&start.hStdInput, &pipe, NULL, 0) &&
        SetHandleInformation(start.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        CreateProcessW(NULL, command + 4, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child) &&
        CreateThread(NULL, 0, pass_input_on, pipe, 0, NULL)) {
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &code);
    }
    return (int)code;
}
