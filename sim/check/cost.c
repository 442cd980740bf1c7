#include "check/cost.h"

#include "base/system.h"
#include "base/text.h"
#include "front/execute.h"
#include "front/source.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// As for a GPU, everything is inlined and nothing is vectorised. Loops are unrolled wholly or not at all, since the
// copies of a body would count as work.
static const char *const flags[] = {
    "-S",
    "-emit-llvm",
    "-o-",
    "-w",
    "-O2",
    "-fstrict-aliasing",
    "-fno-vectorize",
    "-fno-slp-vectorize",
    "-mllvm=-inline-threshold=1000000",
    "-mllvm=-unroll-runtime=0",
    "-mllvm=-unroll-allow-partial=0",
};

// These lines hide what only the simulator pays for: attributes leave no trace, a texture's method touches no buffer,
// and powr is no dearer than pow.
static const char prelude[] = "#define annotate(...)\n"
                              "namespace __smelt {\n"
                              "extern \"C\" __declspec(noalias) void smelt_sim_texture(SimTextureAccess *);\n"
                              "}\n"
                              "#define powr pow\n";

// In LLVM's text only instructions are indented by two spaces. Some calls are only notes to the optimiser.
static long count_instructions(char *assembly) {
    long count = 0;
    for (const char *line = strtok(assembly, "\n"); line; line = strtok(NULL, "\n"))
        count += strspn(line, " ") == 2 && line[2] != ']' && !strstr(line, "@llvm.lifetime") &&
                 !strstr(line, "@llvm.experimental.noalias") && !strstr(line, "@llvm.assume");
    return count;
}

long cost_in_instructions(Arena *arena, const MslModule *module) {
    size_t count = 0;
    const char **command = msl_clang_command(arena, &count);
    const char *folder = getenv("TMPDIR");
    char *path = arena_format(arena, "%s/smelt-sim-XXXXXX", folder && folder[0] ? folder : "/tmp");
    int descriptor = command ? mkstemp(path) : -1;
    if (descriptor < 0)
        return -1;
    close(descriptor);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        command[count++] = flags[i];
    if (!strstr(module->source->text, "math_mode(safe)"))
        command[count++] = "-ffast-math"; // Metal's default
    command[count++] = path;

    const char *unit =
        arena_format(arena, "%s%s", prelude, executable_create(arena, module, &(ExecutableOptions){0}).text);
    char *assembly = NULL;
    bool is_compiled = file_write(path, unit, strlen(unit)) && process_run(arena, command, &assembly) == 0;
    unlink(path);
    return is_compiled && assembly ? count_instructions(assembly) : -1;
}
