// Reading and writing whole files, where "-" is a standard stream. Functions that return false leave errno set.
#ifndef SMELT_CLI_FILES_H
#define SMELT_CLI_FILES_H

#include "bytes.h"

bool is_standard_stream(const char *path);
const char *base_name(const char *path);

bool read_file(const char *path, Bytes *content);
bool make_parent_folders(const char *path);

// A file is written beside its target and then moved over it, so that a failure leaves the old one as it was.
// Devices and pipes are written at once. The caller holds off interrupts.
bool write_file(const char *path, const char *data, size_t size);

// Writes each file whose path is not NULL, and replaces none unless all can be written. It holds off interrupts itself.
// Returns the path that failed, or NULL.
const char *write_files(const char *const *paths, const Bytes *contents, size_t count);

#endif
