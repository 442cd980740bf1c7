#include "metal_tools.h"

#include "files.h"
#include "system.h"
#include "workspace.h"

#include <errno.h>
#include <string.h>

static const char what_to_install[] =
    "smelt: error: a .metallib needs Apple's Metal compiler, and `metal` runs neither through xcrun nor from PATH\n"
    "  macOS: install Xcode, not just its Command Line Tools, and run `sudo xcode-select -s /Applications/Xcode.app`;\n"
    "    from Xcode 26 on, also run `xcodebuild -downloadComponent MetalToolchain`\n"
    "  Windows: install Apple's Metal Developer Tools, and add the folder of metal.exe to PATH\n"
    "  elsewhere: write the MSL with --out-dir DIR instead, and compile it on one of those systems\n";

static bool file_error(Bytes *messages, const char *action, const char *path) {
    bytes_print(messages, "smelt: error: cannot %s %s: %s\n", action, path, strerror(errno));
    return false;
}

static bool open_workspace(Workspace *space, Bytes *messages) {
    return workspace_open(space) || file_error(messages, "make the folder", space->folder.data);
}

static bool write_input(const char *path, const Bytes *content, Bytes *messages) {
    return write_file(path, content->data, content->size) || file_error(messages, "write", path);
}

static Strings start_command(const MetalTools *tools, const char *tool) {
    Strings arguments = {0};
    strings_add_words(&arguments, tools->launcher);
    strings_add_words(&arguments, tool);
    return arguments;
}

// Returns the tool's exit status, or what else system_run has to tell.
static int run_tool(const Strings *arguments, Workspace *space, Bytes *messages) {
    const char *log = workspace_file(space, "log", "");
    int status = system_run(arguments, log);
    Bytes printed = {0};
    if (status != SYSTEM_PROGRAM_MISSING && read_file(log, &printed) && printed.size)
        bytes_print(messages, "%s%s", printed.data, ends_with(printed.data, "\n") ? "" : "\n");
    bytes_free(&printed);
    return status;
}

// Runs the command with `-o` and a file to write, and reads that file. Returns what went wrong, or NULL.
static const char *run_for_output(Strings *arguments, Workspace *space, const char *suffix, Bytes *output,
                                  Bytes *messages) {
    const char *path = workspace_file(space, "output", suffix);
    strings_add_words(arguments, "-o");
    strings_add(arguments, "%s", path);
    switch (run_tool(arguments, space, messages)) {
    case 0: return read_file(path, output) && output->size ? NULL : "reported success but wrote nothing";
    case SYSTEM_PROGRAM_MISSING: return "could not be started";
    case SYSTEM_PROGRAM_DIED: return "crashed";
    default: return "failed";
    }
}

// ---- Finding

// Every Mac has xcrun, and Xcode may hold a mere stub of `metal`, so only a run shows that the compiler is there.
static bool metal_runs(const MetalTools *tools, Workspace *space, Bytes *printed) {
    Strings arguments = start_command(tools, "metal --version");
    int status = run_tool(&arguments, space, printed);
    strings_free(&arguments);
    return status == 0;
}

static bool try_launchers(MetalTools *tools, bool ios, Workspace *space, Bytes *messages) {
    const char *const launchers[] = {ios ? "xcrun -sdk iphoneos" : "xcrun -sdk macosx", ""};
    Bytes printed = {0};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(launchers) && !found; i++) {
        tools->launcher = launchers[i];
        found = metal_runs(tools, space, &printed);
    }
    if (!found)
        bytes_print(messages, "%s%s", printed.size ? printed.data : "", what_to_install);
    bytes_free(&printed);
    return found;
}

bool metal_tools_find(MetalTools *tools, bool ios, Bytes *messages) {
    Workspace space;
    bool found = open_workspace(&space, messages) && try_launchers(tools, ios, &space, messages);
    workspace_close(&space);
    return found;
}

// ---- Compiling

static bool compile_in_folder(const MetalTools *tools, const Job *job, const Function *function, const Strings *flags,
                              Workspace *space, Bytes *air, Bytes *messages) {
    // Apple's messages then name a file that the user can open, where there is one.
    const char *kept = function->outputs[PRODUCT_MSL];
    const char *source = kept ? kept : workspace_file(space, function->name.data, ".metal");
    if (!kept && !write_input(source, &function->texts[PRODUCT_MSL], messages))
        return false;

    Strings arguments = start_command(tools, "metal");
    for (size_t i = 0; i < flags->count; i++)
        strings_add(&arguments, "%s", flags->items[i]);
    strings_add_words(&arguments, "-c");
    strings_add(&arguments, "%s%s", *source == '-' ? "./" : "", source);
    const char *failure = run_for_output(&arguments, space, ".air", air, messages);
    strings_free(&arguments);
    if (failure)
        bytes_print(messages, "%s: error: Apple's `metal` %s on the MSL of %s%s\n", job_input_name(job), failure,
                    function->name.data, kept ? "" : "; add --out-dir DIR to keep that MSL");
    return !failure;
}

bool metal_compile(const MetalTools *tools, const Job *job, const Function *function, const Strings *flags, Bytes *air,
                   Bytes *messages) {
    Workspace space;
    bool compiled =
        open_workspace(&space, messages) && compile_in_folder(tools, job, function, flags, &space, air, messages);
    workspace_close(&space);
    return compiled;
}

// ---- Linking

static bool link_in_folder(const MetalTools *tools, const Bytes *airs, size_t count, Workspace *space, Bytes *library,
                           Bytes *messages) {
    Strings arguments = start_command(tools, "metallib");
    bool written = true;
    for (size_t i = 0; i < count && written; i++) {
        char number[24]; // short names, as Windows limits the length of a command
        snprintf(number, sizeof number, "%lu", (unsigned long)i);
        written = write_input(strings_add(&arguments, "%s", workspace_file(space, number, ".air")), &airs[i], messages);
    }
    const char *failure = written ? run_for_output(&arguments, space, ".metallib", library, messages) : NULL;
    strings_free(&arguments);
    if (failure)
        bytes_print(messages, "smelt: error: Apple's `metallib` %s\n", failure);
    return written && !failure;
}

bool metal_link(const MetalTools *tools, const Bytes *airs, size_t count, Bytes *library, Bytes *messages) {
    Workspace space;
    bool linked = open_workspace(&space, messages) && link_in_folder(tools, airs, count, &space, library, messages);
    workspace_close(&space);
    return linked;
}
