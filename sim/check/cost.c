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

// A library function that was inlined everywhere leaves its body behind if it has an annotation.
static bool is_leftover(Arena *arena, const char *assembly, const char *definition) {
    const char *name = strchr(definition, '@');
    const char *call = arena_format(arena, "%.*s", (int)strcspn(name, "(") + 1, name);
    return strstr(definition, " linkonce_odr ") && !strstr(strstr(assembly, call) + 1, call);
}

// In LLVM's text only instructions are indented by two spaces. Some calls are only notes to the optimiser.
static long count_instructions(Arena *arena, const char *assembly) {
    long count = 0;
    bool is_live = true;
    for (const char *line = strtok(arena_format(arena, "%s", assembly), "\n"); line; line = strtok(NULL, "\n")) {
        if (strncmp(line, "define ", strlen("define ")) == 0)
            is_live = !is_leftover(arena, assembly, line);
        count += is_live && strspn(line, " ") == 2 && line[2] != ']' && !strstr(line, "@llvm.lifetime") &&
                 !strstr(line, "@llvm.experimental.noalias") && !strstr(line, "@llvm.assume");
    }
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
    return is_compiled && assembly ? count_instructions(arena, assembly) : -1;
}
