#include "files.h"

#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 1 << 16, LARGEST_INPUT = 1 << 30 };

bool is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *base_name(const char *path) {
    while (strpbrk(path, PATH_SEPARATORS))
        path += strcspn(path, PATH_SEPARATORS) + 1;
    return path;
}

bool read_file(const char *path, Bytes *content) {
    FILE *file = is_standard_stream(path) ? stdin : fopen(path, "rb");
    if (!file)
        return false;
    size_t got;
    do {
        got = fread(bytes_reserve(content, READ_SIZE), 1, READ_SIZE, file);
        content->size += got;
    } while (got == READ_SIZE && content->size < LARGEST_INPUT);
    content->data[content->size] = '\0';

    int failure = ferror(file) ? errno : got == READ_SIZE ? EFBIG : 0;
    if (file != stdin)
        fclose(file);
    errno = failure;
    return !failure;
}

bool make_parent_folders(const char *path) {
    Bytes folder = {0};
    bool made = true;
    for (size_t length = 1; made && path[length]; length++) {
        if (strchr(PATH_SEPARATORS, path[length])) {
            folder.size = 0;
            bytes_add(&folder, path, length);
            made = system_path_kind(folder.data) == PATH_FOLDER || system_make_folder(folder.data);
        }
    }
    bytes_free(&folder);
    return made;
}

static bool write_and_close(FILE *file, const char *data, size_t size) {
    if (!file)
        return false;
    bool written = fwrite(data, 1, size, file) == size && fflush(file) == 0;
    int failure = errno;
    if (file != stdout && fclose(file) != 0)
        return false;
    errno = failure;
    return written;
}

// A file that has been written beside its target, and not yet moved over it.
typedef struct PendingFile {
    Bytes target, temporary;
} PendingFile;

static bool pending_file_write(PendingFile *pending, const char *path, const char *data, size_t size) {
    if (is_standard_stream(path))
        return write_and_close(stdout, data, size);
    PathKind kind = system_path_kind(path);
    if (kind == PATH_FOLDER) {
        errno = EISDIR;
        return false;
    }
    if (kind == PATH_STREAM)
        return write_and_close(fopen(path, "ab"), data, size);
    FILE *file = system_open_replacement(path, &pending->target, &pending->temporary);
    if (!file)
        pending->temporary.size = 0;
    return write_and_close(file, data, size);
}

static bool pending_file_commit(PendingFile *pending) {
    if (pending->temporary.size && !system_replace(pending->temporary.data, pending->target.data))
        return false;
    pending->temporary.size = 0;
    return true;
}

// Removes what was not committed.
static void pending_file_free(PendingFile *pending) {
    int failure = errno;
    if (pending->temporary.size)
        remove(pending->temporary.data);
    bytes_free(&pending->temporary);
    bytes_free(&pending->target);
    errno = failure;
}

bool write_file(const char *path, const char *data, size_t size) {
    PendingFile pending = {0};
    bool written = pending_file_write(&pending, path, data, size) && pending_file_commit(&pending);
    pending_file_free(&pending);
    return written;
}

const char *write_files(const char *const *paths, const Bytes *contents, size_t count) {
    PendingFile *files = resize_block(NULL, count * sizeof *files);
    bool makes_files = false;
    for (size_t i = 0; i < count; i++) {
        files[i] = (PendingFile){0};
        makes_files |= paths[i] && !is_standard_stream(paths[i]);
    }
    if (makes_files)
        system_hold_interrupts();
    const char *failed = NULL;
    for (size_t i = 0; i < count && !failed; i++)
        if (paths[i] && !pending_file_write(&files[i], paths[i], contents[i].data, contents[i].size))
            failed = paths[i];
    for (size_t i = 0; i < count; i++) {
        if (!failed && !pending_file_commit(&files[i]))
            failed = paths[i];
        pending_file_free(&files[i]);
    }
    if (makes_files)
        system_release_interrupts();
    free(files);
    return failed;
}
