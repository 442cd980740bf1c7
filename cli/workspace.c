#include "workspace.h"

#include "system.h"

bool workspace_open(Workspace *space) {
    *space = (Workspace){0};
    system_hold_interrupts();
    return system_make_temporary_folder(&space->folder);
}

const char *workspace_file(Workspace *space, const char *name, const char *suffix) {
    return strings_add(&space->files, "%s/%s%s", space->folder.data, name, suffix);
}

void workspace_close(Workspace *space) {
    for (size_t i = 0; i < space->files.count; i++)
        remove(space->files.items[i]);
    system_remove_folder(space->folder.data);
    system_release_interrupts();
    strings_free(&space->files);
    bytes_free(&space->folder);
}
