// A temporary folder for the files of another program. Interrupts wait while it is open, so that none is left behind.
#ifndef SMELT_CLI_WORKSPACE_H
#define SMELT_CLI_WORKSPACE_H

#include "bytes.h"

typedef struct Workspace {
    Bytes folder;
    Strings files;
} Workspace;

// Sets errno if it fails. It must be closed either way, and before the thread opens another.
bool workspace_open(Workspace *space);
// The path of a file in it, which need not come to exist.
const char *workspace_file(Workspace *space, const char *name, const char *suffix);
void workspace_close(Workspace *space);

#endif
