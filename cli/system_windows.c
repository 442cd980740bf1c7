#include "system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

enum { THREAD_STACK_SIZE = 8 << 20 };

#ifdef __MINGW32__
// No shell on Windows expands `*.spv`, so MinGW's C runtime is asked to.
int _dowildcard = -1;
#endif

static SRWLOCK lock = SRWLOCK_INIT;
static volatile LONG names_used;

// Threads with temporary files share this lock, and an interrupt waits to have it alone.
static SRWLOCK interrupt_lock = SRWLOCK_INIT;

// The console interrupts the children itself. Returning FALSE ends the command.
static BOOL WINAPI catch_interrupt(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&interrupt_lock);
    return FALSE;
}

void system_hold_interrupts(void) {
    AcquireSRWLockShared(&interrupt_lock);
}

void system_release_interrupts(void) {
    ReleaseSRWLockShared(&interrupt_lock);
}

void system_prepare(void) {
    SetConsoleCtrlHandler(catch_interrupt, TRUE);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY); // or the CRLF in what another program printed would gain a second CR
}

bool system_is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

PathKind system_path_kind(const char *path) {
    char full[MAX_PATH]; // turns NUL and CON into their device paths
    DWORD length = GetFullPathNameA(path, sizeof full, full, NULL);
    if (length && length < sizeof full && starts_with(full, "\\\\.\\"))
        return PATH_STREAM;
    DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return PATH_MISSING;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
}

void system_resolve(const char *path, Bytes *resolved) {
    char *full = _fullpath(NULL, path, 0);
    bytes_print(resolved, "%s", full ? full : path);
    free(full);
}

static bool identify_handle(HANDLE handle, Bytes *identity) {
    BY_HANDLE_FILE_INFORMATION file;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &file))
        return false;
    bytes_print(identity, "%lu %lu %lu", file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow);
    return true;
}

bool system_file_identity(const char *path, Bytes *identity) {
    PathKind kind = system_path_kind(path);
    if (kind == PATH_FOLDER || kind == PATH_STREAM)
        return false;
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileA(path, 0, sharing, NULL, OPEN_EXISTING, 0, NULL);
    bool identified = handle != INVALID_HANDLE_VALUE && identify_handle(handle, identity);
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    if (!identified) {
        system_resolve(path, identity);
        CharLowerA(identity->data);
    }
    return true;
}

bool system_stream_identity(FILE *stream, Bytes *identity) {
    return identify_handle((HANDLE)_get_osfhandle(_fileno(stream)), identity);
}

bool system_make_folder(const char *path) {
    return CreateDirectoryA(path, NULL) || system_path_kind(path) == PATH_FOLDER;
}

static void add_unique_suffix(Bytes *path) {
    bytes_print(path, ".%lu-%llu-%ld.tmp", GetCurrentProcessId(), GetTickCount64(), InterlockedIncrement(&names_used));
}

bool system_make_temporary_folder(Bytes *path) {
    char parent[MAX_PATH + 1] = "";
    GetTempPathA(sizeof parent, parent);
    bytes_print(path, "%ssmelt", parent);
    add_unique_suffix(path);
    return CreateDirectoryA(path->data, NULL);
}

void system_remove_folder(const char *path) {
    RemoveDirectoryA(path);
}

FILE *system_open_replacement(const char *path, Bytes *target, Bytes *temporary) {
    bytes_print(target, "%s", path);
    bytes_print(temporary, "%s", path);
    add_unique_suffix(temporary);
    return fopen(temporary->data, "wb");
}

bool system_replace(const char *temporary, const char *target) {
    if (MoveFileExA(temporary, target, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = EACCES;
    return false;
}

// The C runtime of the child splits its command line again; backslashes are special only before a quote.
static void add_quoted(Bytes *line, const char *argument) {
    bytes_add(line, "\"", 1);
    for (const char *at = argument; *at; at++) {
        char after_backslashes = at[strspn(at, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            bytes_add(line, "\\", 1);
        bytes_add(line, at, 1);
    }
    bytes_add(line, "\" ", 2);
}

int system_run(const Strings *arguments, const char *log) {
    Bytes line = {0};
    for (size_t i = 0; i < arguments->count; i++)
        add_quoted(&line, arguments->items[i]);

    // The lock keeps other threads' children from inheriting this log.
    system_lock();
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE output = CreateFileA(log, GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, NULL);
    STARTUPINFOA startup = {
        .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
    PROCESS_INFORMATION child;
    BOOL started = CreateProcessA(NULL, line.data, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child);
    CloseHandle(output);
    system_unlock();
    bytes_free(&line);
    if (!started)
        return SYSTEM_PROGRAM_MISSING;

    DWORD status = MAXDWORD;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status <= MAXLONG ? (int)status : SYSTEM_PROGRAM_DIED;
}

unsigned system_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

typedef struct Work {
    void (*function)(void *);
    void *argument;
} Work;

static DWORD WINAPI start_thread(void *data) {
    const Work *work = data;
    work->function(work->argument);
    return 0;
}

void system_run_threads(unsigned count, void (*work)(void *), void *argument) {
    Work shared = {work, argument};
    HANDLE *threads = resize_block(NULL, count * sizeof *threads);
    for (unsigned i = 1; i < count; i++)
        threads[i] = CreateThread(NULL, THREAD_STACK_SIZE, start_thread, &shared, 0, NULL);
    work(argument);
    for (unsigned i = 1; i < count; i++) {
        if (threads[i]) {
            WaitForSingleObject(threads[i], INFINITE);
            CloseHandle(threads[i]);
        }
    }
    free(threads);
}

void system_lock(void) {
    AcquireSRWLockExclusive(&lock);
}

void system_unlock(void) {
    ReleaseSRWLockExclusive(&lock);
}
