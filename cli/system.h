// What the command needs beyond ISO C. system_posix.c and system_windows.c each implement all of it.
#ifndef SMELT_CLI_SYSTEM_H
#define SMELT_CLI_SYSTEM_H

#include "bytes.h"

#include <stdio.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#define PATHS_HAVE_DRIVES 1
#else
#define PATH_SEPARATORS "/"
#define PATHS_HAVE_DRIVES 0
#endif

typedef enum PathKind {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER,
    PATH_STREAM, // a device or a pipe: something to write to, never to replace
} PathKind;

// Makes the standard streams binary, makes a closed pipe an error instead of a signal, and catches interrupts.
void system_prepare(void);
bool system_is_terminal(FILE *stream);

// A thread that has temporary files holds off interrupts such as Ctrl-C until it has removed them. An interrupt stops
// the programs that system_run started at once, and ends the command when no thread holds it off. Holds do not nest.
void system_hold_interrupts(void);
void system_release_interrupts(void);

PathKind system_path_kind(const char *path);
// Adds the absolute path, with links followed. The file and its folders need not exist.
void system_resolve(const char *path, Bytes *resolved);
// Adds a text that is the same for all paths to one file, whether it exists yet or not.
// These return false for a device, a pipe or a folder.
bool system_file_identity(const char *path, Bytes *identity);
bool system_stream_identity(FILE *stream, Bytes *identity);
// Succeeds if the folder exists already.
bool system_make_folder(const char *path);
bool system_make_temporary_folder(Bytes *path);
void system_remove_folder(const char *path);

// Opens a new file that system_replace can move to `target`, which is `path` with links followed.
// Returns NULL and sets errno if it cannot, or if `path` is write-protected.
FILE *system_open_replacement(const char *path, Bytes *target, Bytes *temporary);
bool system_replace(const char *temporary, const char *target);

enum { SYSTEM_PROGRAM_MISSING = -1, SYSTEM_PROGRAM_DIED = -2 };
// Runs a program from PATH without a shell, with both its output streams going to the file `log`.
// Returns its exit status, or one of the values above.
int system_run(const Strings *arguments, const char *log);

unsigned system_processor_count(void);
// Calls `work` on up to `count` threads, this one among them, and waits for them all.
void system_run_threads(unsigned count, void (*work)(void *), void *argument);
// One lock for all that those threads share.
void system_lock(void);
void system_unlock(void);

#endif
