// Keeps the outputs of a command from overwriting a file that it reads, or each other.
// Files are compared by what they are, however their paths are spelt: `a.spv`, `./a.spv` and a link to it are one file.
#ifndef SMELT_CLI_CLAIMS_H
#define SMELT_CLI_CLAIMS_H

#include "bytes.h"

// The files that a command is going to write. Zeroed, it holds none.
typedef struct Claims {
    struct Claim *items;
    size_t count;
    bool replaces_files; // some of them exist already
} Claims;

// "-" is standard output, which counts if it has been redirected to a file. The path is not copied.
void claims_add(Claims *claims, const char *output);
// Call this after the last claims_add. Reports a usage error and returns false if two outputs are one file.
bool claims_seal(Claims *claims);
// The output that would overwrite this input, or NULL. "-" is standard input. Any thread may ask.
const char *claims_output_on(const Claims *claims, const char *input);
void claims_free(Claims *claims);

#endif
