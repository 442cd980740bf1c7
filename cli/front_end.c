#include "front_end.h"

#include "depfile.h"
#include "files.h"
#include "formats.h"
#include "front_end_flags.h"
#include "hlsl_files.h"
#include "retroarch.h"
#include "shifts.h"
#include "system.h"
#include "workspace.h"

#include <errno.h>
#include <string.h>

enum { MOST_PROGRAMS = 4 };

static const struct {
    const char *name, *suffix;
    const char *programs[MOST_PROGRAMS]; // the best first
    const char *advice;
} languages[] = {
    [LANGUAGE_GLSL] = {"GLSL", ".glsl", {"glslangValidator", "glslang"}, "glslangValidator (Debian: glslang-tools)"},
    [LANGUAGE_HLSL] = {"HLSL", ".hlsl", {"dxc", "slangc", "glslangValidator", "glslang"}, "dxc (in the Vulkan SDK)"},
    [LANGUAGE_SLANG] = {"Slang", ".slang", {"slangc"}, "slangc (in the Vulkan SDK)"},
    [LANGUAGE_ASSEMBLY] = {"SPIR-V assembly", ".spvasm", {"spirv-as"}, "spirv-as (Debian: spirv-tools)"},
};

// In the order to test, since "glslang" contains "slang".
static const struct {
    const char *name;
    FrontEnd front_end;
    Language language;
} programs[] = {
    {"glslang", FRONT_END_GLSLANG, LANGUAGE_GLSL},
    {"dxc", FRONT_END_DXC, LANGUAGE_HLSL},
    {"slang", FRONT_END_SLANG, LANGUAGE_SLANG},
    {"spirv-as", FRONT_END_ASSEMBLER, LANGUAGE_ASSEMBLY},
};

static size_t find_program(const char *path) {
    size_t index = 0;
    while (index < COUNT_OF(programs) && !strstr(base_name(path), programs[index].name))
        index++;
    return index;
}

// The stage in a name such as blur.frag or blur.frag.hlsl.
static SmeltStage stage_in_name(const char *path) {
    SmeltStage stage = SMELT_STAGE_ANY;
    for (const char *dot = strchr(base_name(path), '.'); dot; dot = strchr(dot + 1, '.')) {
        char part[8];
        snprintf(part, sizeof part, "%.*s", (int)strcspn(dot + 1, "."), dot + 1);
        if (smelt_stage_from_name(part) != SMELT_STAGE_ANY)
            stage = smelt_stage_from_name(part);
    }
    return stage;
}

const char *ray_stage_in_name(const char *path) {
    static const char *const stages[] = {"rgen", "rint", "rahit", "rchit", "rmiss", "rcall"};
    for (const char *dot = strchr(base_name(path), '.'); dot; dot = strchr(dot + 1, '.'))
        for (size_t i = 0; i < COUNT_OF(stages); i++)
            if (starts_with(dot + 1, stages[i]) && strcspn(dot + 1, ".") == strlen(stages[i]))
                return stages[i];
    return NULL;
}

// The same by an attribute in HLSL or Slang, such as [shader("miss")].
static const char *ray_stage_in_source(const char *source) {
    static const char *const stages[][2] = {{"(\"raygeneration\")", "rgen"}, {"(\"intersection\")", "rint"},
                                            {"(\"anyhit\")", "rahit"},       {"(\"closesthit\")", "rchit"},
                                            {"(\"miss\")", "rmiss"},         {"(\"callable\")", "rcall"}};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (strstr(source, stages[i][0]))
            return stages[i][1];
    return NULL;
}

static Language find_language(const Job *job, const Bytes *content) {
    if (is_spirv_assembly(content))
        return LANGUAGE_ASSEMBLY;
    const char *chosen = job->command->front_end, *suffix = strrchr(job->input, '.');
    size_t program = chosen ? find_program(chosen) : COUNT_OF(programs);
    // No other language has #version, but slangc takes GLSL too if it is asked for by name.
    bool wants_glslang = program == COUNT_OF(programs) || programs[program].front_end == FRONT_END_GLSLANG;
    if (wants_glslang && starts_with_glsl_version(content))
        return LANGUAGE_GLSL;
    for (Language language = LANGUAGE_GLSL; language <= LANGUAGE_ASSEMBLY; language++)
        if (ends_with(job->input, languages[language].suffix))
            return language;
    if (ends_with(job->input, ".fx"))
        return LANGUAGE_HLSL;
    if (program < COUNT_OF(programs))
        return programs[program].language;
    bool stage_suffix = suffix && smelt_stage_from_name(suffix + 1) != SMELT_STAGE_ANY;
    return stage_suffix || strstr(content->data, "#version ") ? LANGUAGE_GLSL : LANGUAGE_UNKNOWN;
}

bool is_source(const Job *job, const Bytes *content) {
    return find_language(job, content) != LANGUAGE_UNKNOWN;
}

static int run_program(const char *program, const SourceRequest *request, const char *log) {
    Strings arguments = {0};
    strings_add(&arguments, "%s", program);
    add_front_end_arguments(&arguments, programs[find_program(program)].front_end, request);
    int status = system_run(&arguments, log);
    strings_free(&arguments);
    return status;
}

// Returns the front end's exit status. What it prints joins the job's messages.
static int run_front_end(Job *job, const char *program, const SourceRequest *request, const char *log) {
    int status = run_program(program, request, log);
    Bytes printed = {0};
    if (read_file(log, &printed) && printed.data[strspn(printed.data, " \r\n")])
        bytes_print(&job->messages, "%s%s", printed.data, ends_with(printed.data, "\n") ? "" : "\n");
    bytes_free(&printed);
    return status;
}

static void note_includes(Job *job, FrontEnd front_end, const SourceRequest *request) {
    Strings paths = {0};
    read_depfile(request->depfile, front_end != FRONT_END_DXC, &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (strcmp(paths.items[i], request->source) != 0)
            job_include(job, paths.items[i]);
    strings_free(&paths);
}

static bool run_best_front_end(Job *job, const SourceRequest *request, const char *log) {
    const char *const chosen[MOST_PROGRAMS] = {job->command->front_end};
    const char *const *candidates = chosen[0] ? chosen : languages[request->language].programs;
    for (size_t i = 0; i < MOST_PROGRAMS && candidates[i]; i++) {
        FrontEnd front_end = programs[find_program(candidates[i])].front_end;
        if (front_end == FRONT_END_GLSLANG && request->language == LANGUAGE_SLANG)
            return job_error(job, "%s cannot compile Slang; use slangc", candidates[i]);
        if (front_end == FRONT_END_GLSLANG && request->is_utf_16)
            return job_error(job, "the file is saved as UTF-16, which glslang cannot read; save it as UTF-8");
        if (request->stage == SMELT_STAGE_ANY && !request->ray_stage &&
            (front_end == FRONT_END_GLSLANG || front_end == FRONT_END_DXC))
            return job_error(job, "the file's name does not tell its stage; add --stage vert, frag, comp, tesc, tese, "
                                  "geom, task or mesh");
        int status = run_front_end(job, candidates[i], request, log);
        if (status == SYSTEM_PROGRAM_MISSING)
            continue;
        if (front_end == FRONT_END_GLSLANG && request->language == LANGUAGE_HLSL && !chosen[0])
            job_warning(job, "dxc is not installed, so glslang compiled this HLSL; it differs from DXC in buffer "
                             "layout and some intrinsics, and lacks Shader Model 6 features");
        // When dxc lists dependencies, it does not compile.
        if (status == 0 && front_end == FRONT_END_DXC && system_path_kind(request->output) == PATH_MISSING) {
            SourceRequest compilation = *request;
            compilation.depfile = NULL;
            status = run_front_end(job, candidates[i], &compilation, log);
        }
        if (status == 0 && request->depfile)
            note_includes(job, front_end, request);
        return status == 0 || job_error(job, "%s %s", candidates[i], status > 0 ? "could not compile it" : "crashed");
    }
    if (chosen[0])
        return job_error(job, "cannot run %s; check the name given to --front-end", chosen[0]);
    return job_error(job, "this is %s, and no compiler for it is on PATH; install %s, or name one with --front-end",
                     languages[request->language].name, languages[request->language].advice);
}

static SourceRequest request_for(const Job *job, Language language) {
    SourceRequest request = {.command = job->command, .language = language, .source = job->input};
    request.entry_point = smelt_options_entry_point(job->command->options, &request.stage);
    if (request.stage == SMELT_STAGE_ANY)
        request.stage = stage_in_name(job->input);
    // --entry may give the name that an entry point is about to get.
    const Strings *renames = &job->command->entry_point_renames;
    for (size_t i = 0; i < renames->count; i += 3)
        if (request.entry_point && strcmp(request.entry_point, renames->items[i + 1]) == 0)
            request.entry_point = renames->items[i];
    return request;
}

// Listing them costs dxc a second run, so it is done only for a depfile, or if an output could be one of them.
static bool needs_includes(const Job *job, const Bytes *content) {
    bool may_have_some = strstr(content->data, "include") || strstr(content->data, "import");
    return job->command->depfile || (job->claims->replaces_files && may_have_some);
}

static bool compile_in_folder(Job *job, Bytes *content, Encoding encoding, const char *hlsl, Workspace *space) {
    SourceRequest request = request_for(job, find_language(job, content));
    request.text = hlsl;
    if (request.stage == SMELT_STAGE_ANY)
        request.ray_stage = ray_stage_in_name(job->input);
    if (request.stage == SMELT_STAGE_ANY && !request.ray_stage && request.language != LANGUAGE_GLSL)
        request.ray_stage = ray_stage_in_source(content->data);
    bool has_two_stages =
        strstr(content->data, "\n#pragma stage vertex") && strstr(content->data, "\n#pragma stage fragment");
    bool is_retroarch = request.language == LANGUAGE_GLSL && (ends_with(job->input, ".slang") || has_two_stages);
    if (is_retroarch && !extract_retroarch_stage(job, content, request.stage))
        return false;

    // A front end reads the user's own file where it can, so that it finds includes beside it and names it in errors.
    bool needs_copy = is_retroarch || is_standard_stream(job->input) || system_path_kind(job->input) != PATH_FILE ||
                      (request.language == LANGUAGE_ASSEMBLY && encoding != ENCODING_PLAIN);
    if (needs_copy) {
        request.source = workspace_file(space, "input", languages[request.language].suffix);
        if (!write_file(request.source, content->data, content->size))
            return job_error(job, "cannot write %s: %s", request.source, strerror(errno));
    }
    request.is_utf_16 = encoding == ENCODING_UTF_16 && !needs_copy;
    request.output = workspace_file(space, "module", ".spv");
    if (needs_includes(job, content))
        request.depfile = workspace_file(space, "module", ".d");
    if (!run_best_front_end(job, &request, workspace_file(space, "log", "")) || !job_spares_includes(job))
        return false;

    content->size = 0;
    return (read_file(request.output, content) && is_shader_binary(content)) ||
           job_error(job, "the front end reported success but wrote no SPIR-V");
}

static bool compile(Job *job, Bytes *content, Encoding encoding, const char *hlsl) {
    Workspace space;
    bool compiled = workspace_open(&space)
                        ? compile_in_folder(job, content, encoding, hlsl, &space)
                        : job_error(job, "cannot make the folder %s: %s", space.folder.data, strerror(errno));
    workspace_close(&space);
    return compiled;
}

// ---- Preprocessing

// The copy names the original in messages. A D3D12 layout wants the registers of the source's D3D12 side, which
// `#ifdef __spirv__` may hide.
static bool write_copy(const SourceRequest *request, const char *path, const Bytes *text) {
    Bytes copy = {0};
    if (smelt_options_get(request->command->options, SMELT_OPTION_D3D_LAYOUT))
        bytes_print(&copy, "#undef __spirv__\n");
    bytes_print(&copy, "#line 1 \"");
    for (const char *at = path; *at; at++)
        bytes_add(&copy, *at == '\\' ? "/" : strchr("\"\r\n", *at) ? "_" : at, 1);
    bytes_print(&copy, "\"\n%s\n", text->data);
    bool written = write_file(request->source, copy.data, copy.size);
    bytes_free(&copy);
    return written;
}

static bool run_preprocessor(const SourceRequest *request, const char *log, Bytes *text, Bytes *printed) {
    const char *const chosen[MOST_PROGRAMS] = {request->command->front_end};
    const char *const *candidates = chosen[0] ? chosen : languages[LANGUAGE_HLSL].programs;
    for (size_t i = 0; i < MOST_PROGRAMS && candidates[i]; i++) {
        size_t program = find_program(candidates[i]);
        if (program == COUNT_OF(programs) || programs[program].front_end == FRONT_END_ASSEMBLER)
            continue;
        int status = run_program(candidates[i], request, log);
        if (status == SYSTEM_PROGRAM_MISSING)
            continue;
        Bytes result = {0};
        if (status == 0 && read_file(programs[program].front_end == FRONT_END_DXC ? request->output : log, &result)) {
            bytes_free(text);
            *text = result;
            return true;
        }
        bytes_free(&result);
        bytes_print(printed, "%s says:\n", candidates[i]);
        read_file(log, printed);
        break;
    }
    return false;
}

bool preprocess_hlsl(const Job *job, const char *path, Bytes *text, Bytes *complaint) {
    if (!strchr(text->data, '#') && !job->command->front_end_flags.count)
        return true;
    Bytes home = {0}, printed = {0};
    bytes_print(&home, "%.*s.", (int)(base_name(path) - path), path);
    SourceRequest request = request_for(job, LANGUAGE_HLSL);
    request.preprocess_from = home.data;
    Workspace space;
    bool done = workspace_open(&space);
    request.source = workspace_file(&space, "input", ".hlsl");
    request.output = workspace_file(&space, "output", ".hlsl");
    done = done && write_copy(&request, path, text) &&
           run_preprocessor(&request, workspace_file(&space, "log", ""), text, &printed);
    workspace_close(&space);
    if (printed.size)
        bytes_print(complaint, "cannot preprocess %s, so it is read as it is; %s", path, printed.data);
    bytes_free(&home);
    bytes_free(&printed);
    return done;
}

// ---- Both

// SPIR-V keeps neither registers nor a root signature, so the text is read as well as compiled.
static bool compile_and_read_hlsl(Job *job, Bytes *content, Encoding encoding, bool is_d3d_source) {
    Bytes text = {0}, complaint = {0};
    bytes_add(&text, content->data, content->size);
    add_signature_macro(job->command, request_for(job, LANGUAGE_HLSL).entry_point, &text);
    preprocess_hlsl(job, job->input, &text, &complaint);
    bool done = compile(job, content, encoding, text.data), needs_text = done && is_spirv_binary(content);
    if (needs_text && is_d3d_source)
        done = take_d3d_source(job, &text);
    if (done && needs_text && complaint.size) // after a failure, the compiler has said the same
        job_warning(job, complaint.data);
    bytes_free(&text);
    bytes_free(&complaint);
    return done;
}

bool compile_source(Job *job, Bytes *content, Encoding encoding) {
    const Command *command = job->command;
    if (command->front_end && find_program(command->front_end) == COUNT_OF(programs))
        return job_error(job,
                         "smelt cannot tell which flags %s takes; --front-end needs a program with dxc, slang, "
                         "glslang or spirv-as in its name",
                         command->front_end);
    bool is_d3d_source = smelt_options_get(command->options, SMELT_OPTION_D3D_LAYOUT) && !command->d3d_source;
    if (find_language(job, content) == LANGUAGE_HLSL && (is_d3d_source || has_mixed_shifts(command)))
        return compile_and_read_hlsl(job, content, encoding, is_d3d_source);
    return compile(job, content, encoding, NULL);
}
