// Compiles accepted MSL to shared libraries and loads them. There are two forms of the code. The checked one is not
// optimised, and calls the runtime at each statement and access. The optimised one is what a GPU's compiler would make
// of it, with nothing in the way of its alias analysis.
#include "base/keep.h"
#include "base/system.h"
#include "base/text.h"
#include "front/execute.h"
#include "host/shader.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECKS "array-bounds,signed-integer-overflow,integer-divide-by-zero,float-cast-overflow"

// Unset variables hold NaN, or the byte 0xaa.
static const char *const common_flags[] = {"-c", "-w", "-ftrivial-auto-var-init=pattern", NULL};
static const char *const optimised_flags[] = {"-O2", "-fstrict-aliasing", NULL};
static const char *const checked_flags[] = {
    ("-Xclang=-fsanitize=thread," CHECKS),
    ("-Xclang=-fsanitize-recover=" CHECKS),
    "-Xclang=-fsanitize-minimal-runtime",
    "-mllvm=-tsan-instrument-func-entry-exit=0",
    // A load that a store follows is part of a race too.
    "-mllvm=-tsan-instrument-read-before-write",
    NULL,
};

typedef struct {
    bool optimised;
    const Specialization *specialization;
    EntryCall **calls; // by entry of the MSL
} Library;

typedef struct Function Function;

typedef struct {
    const Shader *shader;
    Site first_site;
    Function *functions; // by entry of the MSL
    Library *libraries;
    size_t library_count;
} Builder;

struct Function {
    Thunk thunk; // comes first, so that a pointer to it is one to the whole
    Builder *builder;
};

// A Metal file may have any number of functions that nobody calls.
static bool is_called(const Shader *shader, size_t entry) {
    return &shader->msl.entries[entry] == shader->entry ||
           (shader->reflection && smelt_result_geometry_info(shader->reflection));
}

static void append_thunk(Text *text, const MslEntry *entry, size_t number) {
    bool returns = entry->result->kind != MSL_VOID;
    text_format(text, "\n#line 1 \"thunk\"\nextern \"C\" void __smelt_thunk%zu(void **__arguments, void *__result) {\n",
                number);
    text_format(text, "%s::%s(", returns ? "auto __value = " : "", entry->qualified_name);
    for (size_t i = 0; i < entry->parameter_count; i++) {
        const MslType *type = entry->parameters[i].type;
        text_append(text, i ? ",\n" : "\n");
        if (type->kind == MSL_REFERENCE)
            text_format(text, "*(__remove_reference_t(%s) *)*(unsigned long *)__arguments[%zu]", type->spelling, i);
        else
            text_format(text, "*(::__smelt::exactly<%s> *)__arguments[%zu]", type->spelling, i);
    }
    text_format(text, ");\n%s}\n", returns ? "__builtin_memcpy(__result, &__value, sizeof __value);\n" : "");
}

static Executable executable_for(const Builder *builder, const Library *library) {
    const Shader *shader = builder->shader;
    MslConstantValue *values = NULL;
    size_t count = 0;
    for (size_t i = 0; i < shader->wanted->constant_count; i++)
        *KEEP_PUSH(values, count) =
            (MslConstantValue){shader->wanted->constants[i].id, {shader->wanted->constants[i].bits}};
    for (size_t i = 0; library->specialization && i < library->specialization->count; i++)
        *KEEP_PUSH(values, count) =
            (MslConstantValue){library->specialization->constants[i].id, {library->specialization->constants[i].bits}};
    // A host states how its GPU aligns the rows of a texture that lies in a buffer. Here they are tight.
    if (shader->reflection)
        *KEEP_PUSH(values, count) = (MslConstantValue){
            smelt_options_get(shader->options, SMELT_OPTION_R32UI_ALIGNMENT_CONSTANT_ID), {sizeof(uint32_t)}};
    return executable_create(&kept, &shader->msl,
                             &(ExecutableOptions){values, count, library->optimised ? 0 : builder->first_site});
}

static bool compile(const char *source, const char *object, bool optimised) {
    size_t count;
    const char **command = msl_clang_command(&kept, &count);
    if (!command)
        return false;
    for (const char *const *flag = common_flags; *flag; flag++)
        command[count++] = *flag;
    for (const char *const *flag = optimised ? optimised_flags : checked_flags; *flag; flag++)
        command[count++] = *flag;
    command[count++] = source;
    command[count++] = "-o";
    command[count++] = object;
    return process_run(&kept, command, NULL) == 0;
}

// The files are gone before the shader runs, so nothing is left however that ends.
static EntryCall **build_library(const Builder *builder, const Library *library) {
    const Shader *shader = builder->shader;
    const char *temporary = getenv("TMPDIR");
    char *folder = keep_format("%s/smelt-sim-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder))
        stop(EXIT_USAGE, "cannot create the folder %s", folder);
    const char *source = keep_format("%s/shader.clcpp", folder);
    const char *object = keep_format("%s/shader.o", folder);
    const char *path = keep_format("%s/shader.so", folder);
    const char *const link[] = {"ld", "-shared", "-Bsymbolic", object, "-o", path, NULL};

    Text text = text_new(&kept);
    text_append(&text, executable_for(builder, library).text);
    for (size_t i = 0; i < shader->msl.entry_count; i++)
        if (is_called(shader, i))
            append_thunk(&text, &shader->msl.entries[i], i);
    bool built = file_write(source, text.bytes, text.length) && compile(source, object, library->optimised) &&
                 process_run(&kept, link, NULL) == 0;
    int descriptor = built ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    unlink(source);
    unlink(object);
    unlink(path);
    rmdir(folder);
    if (descriptor < 0)
        stop(EXIT_USAGE, "cannot compile %s for the CPU; this needs clang and ld", shader->path);

    path = keep_format("/proc/self/fd/%d", descriptor);
    void *handle = dlopen(path, RTLD_NOW);
    if (!handle)
        stop(EXIT_UNDECIDED, "the simulator can check, but not run, something that %s uses: %s", shader->path,
             string_replace(&kept, dlerror(), keep_format("%s: ", path), ""));
    EntryCall **calls = KEEP(EntryCall *, shader->msl.entry_count);
    for (size_t i = 0; i < shader->msl.entry_count; i++) {
        void *symbol = dlsym(handle, keep_format("__smelt_thunk%zu", i));
        memcpy((void *)&calls[i], (const void *)&symbol, sizeof symbol);
    }
    return calls;
}

static EntryCall *load(Thunk *thunk, const Machine *machine) {
    Builder *builder = ((Function *)thunk)->builder;
    ptrdiff_t number = (Function *)thunk - builder->functions;
    Library wanted = {.optimised = machine->replays != NULL, .specialization = machine->specialization};
    for (size_t i = 0; i < builder->library_count; i++)
        if (builder->libraries[i].optimised == wanted.optimised &&
            builder->libraries[i].specialization == wanted.specialization)
            return builder->libraries[i].calls[number];
    wanted.calls = build_library(builder, &wanted);
    *KEEP_PUSH(builder->libraries, builder->library_count) = wanted;
    return wanted.calls[number];
}

Program program_build(const Shader *shader) {
    Builder *builder = KEEP(Builder, 1);
    *builder = (Builder){shader, site_end(), .functions = KEEP(Function, shader->msl.entry_count)};
    for (size_t i = 0; i < shader->msl.entry_count; i++)
        builder->functions[i] = (Function){{load}, builder};
    Executable executable = executable_for(builder, &(Library){0});
    for (size_t i = 0; i < executable.site_count; i++)
        site_add((SitePlace){shader->path, shader->text, executable.lines[i]});
    return (Program){shader, &builder->functions[shader->entry - shader->msl.entries].thunk};
}

Thunk *program_function(const Program *program, const MslEntry *function) {
    return &((Function *)program->thunk)->builder->functions[function - program->shader->msl.entries].thunk;
}

const char only_optimised_fails[] =
    "only the optimised run (-O2) goes wrong, so the MSL relies on something undefined, "
    "such as an access through a pointer of another type";

const char *fault_describe(const Fault *fault, const char *severity) {
    if (!fault->site)
        return keep_format("%s%s", severity, fault->message);
    SitePlace place = site_place(fault->site);
    const char *text =
        keep_format("%s:%u: %s%s\n%s", place.path, place.line, severity, fault->message, site_quote(fault->site));
    if (!fault->other_site)
        return text;
    place = site_place(fault->other_site);
    return keep_format("%s\n%s:%u: note: the other access\n%s", text, place.path, place.line,
                       site_quote(fault->other_site));
}
