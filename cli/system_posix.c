#include "system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { THREAD_STACK_SIZE = 8 << 20, MOST_LINKS = 40, MOST_CHILDREN = 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// What the signal handler shares with the threads. A child that finds no free place is waited for instead of stopped.
static atomic_int interrupt, holders;
static _Atomic pid_t children[MOST_CHILDREN];

// Ends by the signal itself, so that a shell or Make sees why.
static void end_by_interrupt(void) {
    signal(interrupt, SIG_DFL);
    raise(interrupt);
}

static void catch_interrupt(int number) {
    interrupt = number;
    for (size_t i = 0; i < MOST_CHILDREN; i++) {
        pid_t child = children[i];
        if (child)
            kill(child, number);
    }
    if (holders == 0)
        end_by_interrupt();
}

void system_prepare(void) {
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction inherited, caught = {.sa_handler = catch_interrupt};
        if (sigaction(interrupts[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) // as under nohup
            sigaction(interrupts[i], &caught, NULL);
    }
}

void system_hold_interrupts(void) {
    holders++;
    if (interrupt)
        system_release_interrupts();
}

// After an interrupt this does not return: the last thread to have cleaned up ends the command, and the others wait.
void system_release_interrupts(void) {
    if (--holders == 0 && interrupt)
        end_by_interrupt();
    while (interrupt)
        pause();
}

bool system_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

PathKind system_path_kind(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    // These name an open descriptor, even when that is a plain file.
    bool descriptor = starts_with(path, "/dev/std") || starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
    return S_ISREG(status.st_mode) && !descriptor ? PATH_FILE : PATH_STREAM;
}

// realpath, but for a path whose end does not exist: that part is added to what its folder resolves to.
static void resolve(const char *path, Bytes *resolved, unsigned *links_left) {
    char existing[PATH_MAX];
    if (realpath(path, existing)) {
        bytes_print(resolved, "%s", existing);
        return;
    }
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (errno != ENOENT || strcmp(path, ".") == 0 || strlen(path) >= PATH_MAX) {
        bytes_print(resolved, "%s", path);
        return;
    }
    Bytes next = {0};
    ssize_t link_length = *links_left ? readlink(path, existing, sizeof existing) : -1;
    if (link_length > 0) {
        --*links_left;
        bytes_print(&next, "%.*s%.*s", *existing == '/' ? 0 : (int)(name - path), path, (int)link_length, existing);
        resolve(next.data, resolved, links_left);
    } else {
        bytes_print(&next, "%.*s", slash && slash != path ? (int)(slash - path) : 1, slash ? path : ".");
        resolve(next.data, resolved, links_left);
        char *last_slash = strrchr(resolved->data, '/');
        if (strcmp(name, "..") == 0 && last_slash) {
            resolved->size = (size_t)(last_slash - resolved->data);
            *last_slash = '\0';
        } else if (*name && strcmp(name, ".") != 0) {
            bytes_print(resolved, "%s%s", ends_with(resolved->data, "/") ? "" : "/", name);
        }
    }
    bytes_free(&next);
}

void system_resolve(const char *path, Bytes *resolved) {
    resolve(path, resolved, &(unsigned){MOST_LINKS});
}

static bool identify_existing(const struct stat *status, Bytes *identity) {
    if (S_ISREG(status->st_mode))
        bytes_print(identity, "%llu %llu", (unsigned long long)status->st_dev, (unsigned long long)status->st_ino);
    return S_ISREG(status->st_mode);
}

// Apple's file systems usually ignore case, and say so.
static bool ignores_case(void) {
#ifdef _PC_CASE_SENSITIVE
    return pathconf(".", _PC_CASE_SENSITIVE) == 0;
#else
    return false;
#endif
}

bool system_file_identity(const char *path, Bytes *identity) {
    struct stat status;
    if (stat(path, &status) == 0)
        return identify_existing(&status, identity);
    // The path may lead to an existing file through a folder that --out-dir has yet to make, as `new/../a.spv` does.
    system_resolve(path, identity);
    if (stat(identity->data, &status) == 0) {
        bytes_free(identity);
        return identify_existing(&status, identity);
    }
    for (char *at = ignores_case() ? identity->data : NULL; at && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return true;
}

bool system_stream_identity(FILE *stream, Bytes *identity) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && identify_existing(&status, identity);
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool system_make_temporary_folder(Bytes *path) {
    const char *parent = getenv("TMPDIR");
    bytes_print(path, "%s/smelt-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(path->data) != NULL;
}

void system_remove_folder(const char *path) {
    rmdir(path);
}

FILE *system_open_replacement(const char *path, Bytes *target, Bytes *temporary) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return NULL;
    struct stat link;
    if (lstat(path, &link) == 0 && S_ISLNK(link.st_mode))
        system_resolve(path, target);
    else
        bytes_print(target, "%s", path);

    for (unsigned attempt = 0;; attempt++) {
        temporary->size = 0;
        bytes_print(temporary, "%s.%ld-%u.tmp", target->data, (long)getpid(), attempt);
        FILE *file = fopen(temporary->data, "wbx");
        if (file && exists)
            fchmod(fileno(file), old.st_mode & 0777);
        if (file || errno != EEXIST)
            return file;
    }
}

bool system_replace(const char *temporary, const char *target) {
    return rename(temporary, target) == 0;
}

static int wait_for(pid_t child) {
    size_t place = 0;
    while (place < MOST_CHILDREN && !atomic_compare_exchange_strong(&children[place], &(pid_t){0}, child))
        place++;
    if (interrupt)
        kill(child, interrupt);
    int status = 0;
    pid_t ended;
    do
        ended = waitpid(child, &status, 0);
    while (ended < 0 && errno == EINTR);
    if (place < MOST_CHILDREN)
        children[place] = 0;
    return ended == child && WIFEXITED(status) ? WEXITSTATUS(status) : SYSTEM_PROGRAM_DIED;
}

int system_run(const Strings *arguments, const char *log) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, arguments->items[0], &actions, NULL, arguments->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? SYSTEM_PROGRAM_MISSING : wait_for(child);
}

unsigned system_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

typedef struct Work {
    void (*function)(void *);
    void *argument;
} Work;

static void *start_thread(void *data) {
    const Work *work = data;
    work->function(work->argument);
    return NULL;
}

void system_run_threads(unsigned count, void (*work)(void *), void *argument) {
    Work shared = {work, argument};
    pthread_t *threads = resize_block(NULL, count * sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    unsigned started = 0;
    while (started + 1 < count && pthread_create(&threads[started], &attributes, start_thread, &shared) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(argument);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}

void system_lock(void) {
    pthread_mutex_lock(&lock);
}

void system_unlock(void) {
    pthread_mutex_unlock(&lock);
}
