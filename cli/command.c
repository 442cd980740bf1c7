#include "command.h"

#include "hlsl_files.h"
#include "unknown_flag.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILES "Files"
#define SOURCE "Source input"
#define LIBRARY "Many shaders, and Metal libraries"
#define RAYS "Ray-tracing pipelines"
#define NAMES "Names"
#define ABOUT "About smelt"

// FLAG(ID, short form, topic, name, arguments, help)
#define COMMAND_FLAGS(FLAG)                                                                                          \
    FLAG(OUTPUT, "-o", FILES, "--output", "FILE",                                                                    \
         "Write to FILE instead of standard output. If it ends in .metallib, compile all inputs into that library "  \
         "with Apple's tools. Short form: -o.")                                                                      \
    FLAG(OUT_DIR, "", FILES, "--out-dir", "DIR", "Write each input's MSL into DIR, as NAME.metal.")                  \
    FLAG(JOBS, "-j", FILES, "--jobs", "N", "Translate N inputs at a time; by default, one a core. Short form: -j.")  \
    FLAG(NO_LINK, "", FILES, "--no-link", "", "Translate the stages of a pipeline without matching them.")           \
    FLAG(NO_VALIDATE, "", FILES, "--no-validate", "", "Translate without first checking the types of operands.")     \
    FLAG(REFLECTION, "", FILES, "--reflection", "FILE",                                                              \
         "Also write reflection JSON. With --out-dir, FILE is a folder for NAME.json.")                              \
    FLAG(D3D_REFLECTION, "", FILES, "--d3d-reflection", "FILE",                                                      \
         "Also write reflection in Metal Shader Converter's form. With --out-dir, FILE is a folder for "             \
         "NAME.d3d.json.")                                                                                           \
    FLAG(DEPFILE, "", FILES, "--depfile", "FILE", "Also write Make rules that list what each output was made from.") \
    FLAG(REFLECT, "", FILES, "--reflect", "", "Write SPIRV-Cross's reflection JSON instead of MSL.")                 \
    FLAG(DUMP_RESOURCES, "", FILES, "--dump-resources", "", "Also print that JSON on standard error.")               \
    FLAG(ITERATIONS, "", FILES, "--iterations", "N", "Compile N times, for profiling.")                              \
    FLAG(FRONT_END, "", SOURCE, "--front-end", "PROGRAM",                                                            \
         "Compile source with this dxc, slangc, glslangValidator or spirv-as.")                                      \
    FLAG(DEFINE, "-D", SOURCE, "--define", "NAME[=VALUE]", "Define a macro. Short form: -D.")                        \
    FLAG(INCLUDE, "-I", SOURCE, "--include-dir", "DIR", "Search DIR for included files. Short form: -I.")            \
    FLAG(FRONT_END_FLAG, "-X", SOURCE, "--front-end-flag", "ARGUMENT",                                               \
         "Pass one argument on to the front end. Short form: -X.")                                                   \
    FLAG(NO_BOUNDS_CHECKS, "", SOURCE, "--no-bounds-checks", "",                                                     \
         "Trust DXBC and DXIL to stay inside their buffers and textures.")                                           \
    FLAG(ALL_ENTRY_POINTS, "", LIBRARY, "--all-entry-points", "",                                                    \
         "Translate every entry point of each module, or every one of --stage. With --out-dir, write "               \
         "NAME.ENTRY.metal.")                                                                                        \
    FLAG(NAME_AFTER_FILE, "", LIBRARY, "--name-after-file", "",                                                      \
         "Name each function after its file: main in blur.comp becomes blur_comp, and draw in sky.hlsl sky_draw.")   \
    FLAG(METAL_FLAG, "", LIBRARY, "--metal-flag", "ARGUMENT",                                                        \
         "Pass one argument on to Apple's compiler, after smelt's own.")                                             \
    FLAG(RAY_GROUP, "", RAYS, "--ray-group", "SHADER[,SHADER...]",                                                   \
         "Add a shader group. A shader is an input or an entry point; one that no group names gets its own.")        \
    FLAG(RAY_DEPTH, "", RAYS, "--ray-depth", "N",                                                                    \
         "How deep rays may nest, up to 31. By default it follows from the shaders.")                                \
    FLAG(CALLABLE_DEPTH, "", RAYS, "--ray-callable-depth", "N",                                                      \
         "How deep callable shaders may nest, up to 31; by default 2.")                                              \
    FLAG(LOCAL_ROOT_SIGNATURE, "", RAYS, "--ray-local-root-signature", "SHADER[,SHADER...] FILE",                    \
         "Have these shaders find the registers of this root signature in their records.")                           \
    FLAG(RENAME_ENTRY_POINT, "", NAMES, "--rename-entry-point", "OLD NEW STAGE",                                     \
         "Rename an entry point. --entry then takes the new name.")                                                  \
    FLAG(RENAME_VARIABLE, "", NAMES, "--rename-interface-variable", "in|out LOCATION NAME",                          \
         "Rename the stage input or output at a location.")                                                          \
    FLAG(HELP, "-h", ABOUT, "--help", "", "Show the short help. --help=WORD lists the flags that mention WORD.")     \
    FLAG(HELP_ALL, "", ABOUT, "--help-all", "", "List every flag, by topic.")                                        \
    FLAG(VERSION, "", ABOUT, "--version", "", "Show the version.")

typedef enum FlagId {
#define FLAG(ID, ...) FLAG_##ID,
    COMMAND_FLAGS(FLAG)
#undef FLAG
        FLAG_COUNT
} FlagId;

static const struct {
    const char *short_name;
    SmeltFlag about;
} flags[] = {
#define FLAG(ID, short_name, topic, name, arguments, help) {short_name, {name, arguments, topic, help, NULL, NULL}},
    COMMAND_FLAGS(FLAG)
#undef FLAG
};

const SmeltFlag *command_flag_at(size_t index) {
    return index < FLAG_COUNT ? &flags[index].about : smelt_flag_at(index - FLAG_COUNT);
}

bool usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("smelt: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static bool is_number(const char *text) {
    return *text && strlen(text) < 10 && text[strspn(text, "0123456789")] == '\0';
}

static bool parse_count(const char *flag, const char *text, unsigned *count) {
    *count = is_number(text) ? (unsigned)strtoul(text, NULL, 10) : 0;
    return *count || usage_error("%s takes a number from 1 up, not '%s'", flag, text);
}

static void add_triple(Strings *list, const char *const *values) {
    for (int i = 0; i < 3; i++)
        strings_add(list, "%s", values[i]);
}

static bool apply_flag(Command *command, FlagId id, const char *const *values) {
    const char *name = flags[id].about.name;
    switch (id) {
    case FLAG_OUTPUT: command->outputs[PRODUCT_MSL] = values[0]; break;
    case FLAG_REFLECTION: command->outputs[PRODUCT_REFLECTION] = values[0]; break;
    case FLAG_D3D_REFLECTION: command->outputs[PRODUCT_D3D_REFLECTION] = values[0]; break;
    case FLAG_OUT_DIR: command->out_dir = values[0]; break;
    case FLAG_DEPFILE: command->depfile = values[0]; break;
    case FLAG_JOBS: return parse_count(name, values[0], &command->threads);
    case FLAG_ITERATIONS: return parse_count(name, values[0], &command->iterations);
    case FLAG_NO_LINK: command->no_link = true; break;
    case FLAG_NO_VALIDATE: command->no_validate = true; break;
    case FLAG_NO_BOUNDS_CHECKS: command->no_bounds_checks = true; break;
    case FLAG_REFLECT: command->reflect = true; break;
    case FLAG_DUMP_RESOURCES: command->dump_resources = true; break;
    case FLAG_FRONT_END: command->front_end = values[0]; break;
    case FLAG_DEFINE: strings_add(&command->front_end_flags, "-D%s", values[0]); break;
    case FLAG_INCLUDE: strings_add(&command->front_end_flags, "-I%s", values[0]); break;
    case FLAG_FRONT_END_FLAG: strings_add(&command->front_end_flags, "%s", values[0]); break;
    case FLAG_ALL_ENTRY_POINTS: command->all_entry_points = true; break;
    case FLAG_NAME_AFTER_FILE: command->name_after_file = true; break;
    case FLAG_METAL_FLAG: strings_add(&command->metal_flags, "%s", values[0]); break;
    case FLAG_RAY_GROUP: strings_add(&command->ray_groups, "%s", values[0]); break;
    case FLAG_RAY_DEPTH: return parse_count(name, values[0], &command->ray_depth);
    case FLAG_CALLABLE_DEPTH: return parse_count(name, values[0], &command->callable_depth);
    case FLAG_LOCAL_ROOT_SIGNATURE:
        strings_add(&command->local_root_signatures, "%s", values[0]);
        strings_add(&command->local_root_signatures, "%s", values[1]);
        break;
    case FLAG_RENAME_ENTRY_POINT:
        add_triple(&command->entry_point_renames, values);
        return smelt_stage_from_name(values[2]) != SMELT_STAGE_ANY ||
               usage_error("%s takes the stage vert, tesc, tese, geom, frag, comp, task or mesh, not '%s'", name,
                           values[2]);
    case FLAG_RENAME_VARIABLE:
        add_triple(&command->variable_renames, values);
        return ((strcmp(values[0], "in") == 0 || strcmp(values[0], "out") == 0) && is_number(values[1])) ||
               usage_error("%s takes %s", name, flags[id].about.arguments);
    case FLAG_HELP: command->help = values[0]; break;
    case FLAG_HELP_ALL: command->help = "all"; break;
    case FLAG_VERSION: command->version = true; break;
    case FLAG_COUNT: break;
    }
    return true;
}

// Finds the flag that an argument names, and the value attached to it, as in --output=FILE or -j4.
static FlagId find_flag(const char *argument, const char **attached) {
    for (FlagId id = 0; id < FLAG_COUNT; id++) {
        const char *name = flags[id].about.name, *short_name = flags[id].short_name;
        size_t length = strcspn(argument, "=");
        if (length == strlen(name) && starts_with(argument, name)) {
            *attached = argument[length] ? argument + length + 1 : NULL;
            return id;
        }
        if (*short_name && starts_with(argument, short_name) && (!argument[2] || *flags[id].about.arguments)) {
            *attached = argument[2] ? argument + 2 : NULL;
            return id;
        }
    }
    return FLAG_COUNT;
}

// Each of these parsers returns how many arguments it took, or 0 after reporting an error.
static int parse_own_flag(Command *command, FlagId id, const char *attached, int count, const char *const *arguments) {
    const SmeltFlag *flag = &flags[id].about;
    int wanted = *flag->arguments != '\0', given = attached ? 1 : 0, taken = 1;
    for (const char *at = flag->arguments; *at; at++)
        wanted += *at == ' ';
    if (given > wanted && id != FLAG_HELP)
        return usage_error("%s takes no value", flag->name);
    const char *values[3] = {attached ? attached : "", "", ""};
    while (given < wanted && taken < count)
        values[given++] = arguments[taken++];
    if (given < wanted || (wanted && !*values[0]))
        return usage_error("%s takes %s", flag->name, flag->arguments);

    // In SPIRV-Cross, these two flags take a value.
    const char *next = taken < count ? arguments[taken] : "";
    if (id == FLAG_VERSION && is_number(next))
        return usage_error("--version %s is for SPIRV-Cross's GLSL back end; did you mean --msl-version?", next);
    taken += id == FLAG_REFLECT && strcmp(next, "json") == 0;
    return apply_flag(command, id, values) ? taken : 0;
}

// Of a signature that the library cannot read yet, only its effect on the layout can be had now.
static void postpone_root_signature(Command *command) {
    if (smelt_options_get(command->options, SMELT_OPTION_D3D_LAYOUT))
        return;
    smelt_options_set(command->options, SMELT_OPTION_D3D_LAYOUT, SMELT_D3D_LAYOUT_ROOT);
    strings_add_words(&command->library_flags, "--d3d-layout root");
}

static int parse_library_flag(Command *command, int count, const char *const *arguments) {
    SmeltError error;
    int taken = smelt_options_parse_flag(command->options, count, arguments, &error);
    if (taken == 0)
        return report_unknown_flag(arguments[0]);
    const char *attached = strchr(arguments[0], '=');
    const char *value = attached ? attached + 1 : count > 1 ? arguments[1] : NULL;
    if (value && starts_with(arguments[0], "--d3d-root-signature")) {
        bool wants_macros = taken < 0 && error.kind == SMELT_ERROR_UNSUPPORTED;
        command->root_signature = value;
        command->preprocesses_root_signature = needs_preprocessor(value, wants_macros);
        if (taken < 0 && command->preprocesses_root_signature) {
            postpone_root_signature(command);
            return attached ? 1 : 2;
        }
    }
    if (taken < 0)
        return usage_error("%s", error.message);
    for (int i = 0; i < taken; i++)
        strings_add(&command->library_flags, "%s", arguments[i]);
    if (starts_with(arguments[0], "--d3d-source"))
        command->d3d_source = value;
    if (starts_with(arguments[0], "--d3d-shift")) {
        const char *values[] = {value, arguments[taken - 2], arguments[taken - 1]};
        add_triple(&command->shifts, values);
    }
    return taken;
}

static int parse_flag(Command *command, int count, const char *const *arguments) {
    const char *attached = NULL;
    FlagId id = find_flag(arguments[0], &attached);
    if (id != FLAG_COUNT)
        return parse_own_flag(command, id, attached, count, arguments);
    // SPIRV-Cross's spellings of --help-all and --version.
    if (starts_with(arguments[0], "--help-"))
        return apply_flag(command, FLAG_HELP_ALL, arguments);
    if (strcmp(arguments[0], "--revision") == 0)
        return apply_flag(command, FLAG_VERSION, arguments);
    return parse_library_flag(command, count, arguments);
}

static bool dumps_a_pass(const Command *command) {
    for (size_t i = 0; i < command->library_flags.count; i++)
        if (starts_with(command->library_flags.items[i], "--dump"))
            return true;
    return false;
}

bool refuse_several_inputs(const Command *command) {
    return usage_error("several inputs ('%s', '%s') need --out-dir DIR or -o NAME.metallib, unless all are the shaders "
                       "of a ray-tracing pipeline",
                       command->inputs.items[0], command->inputs.items[1]);
}

static bool check_many_shaders(const Command *command) {
    SmeltStage stage;
    bool has_room_for_many = command->out_dir || command->library;
    if (command->inputs.count > 1 && !has_room_for_many && (command->reflect || command->no_link))
        return refuse_several_inputs(command); // otherwise they may turn out to be a ray-tracing pipeline
    if (command->all_entry_points && !has_room_for_many)
        return usage_error("--all-entry-points needs --out-dir DIR or -o NAME.metallib");
    if (command->all_entry_points && smelt_options_entry_point(command->options, &stage))
        return usage_error("--entry picks one entry point and --all-entry-points all; give only one of the two");
    if (command->all_entry_points && command->reflect)
        return usage_error("--reflect lists all entry points by itself; leave out --all-entry-points");
    if (command->library && (command->reflect || dumps_a_pass(command)))
        return usage_error("--reflect and --dump write no MSL, so they cannot make %s", command->library);
    if (command->metal_flags.count && !command->library)
        return usage_error("--metal-flag needs -o NAME.metallib, as nothing else runs Apple's compiler");
    return true;
}

static bool check_combination(const Command *command) {
    if (command->inputs.count == 0)
        return usage_error("no input; try `smelt shader.spv -o shader.metal`, or `smelt --help`");
    if (command->out_dir && command->outputs[PRODUCT_MSL])
        return usage_error("--output names one file and --out-dir a folder of them; give only one of the two");
    if (!check_many_shaders(command))
        return false;
    if (command->depfile && !command->out_dir && !command->library && !command->outputs[PRODUCT_MSL])
        return usage_error("--depfile needs an output to name; add -o FILE or --out-dir DIR");
    if (command->reflect && (command->outputs[PRODUCT_REFLECTION] || command->outputs[PRODUCT_D3D_REFLECTION]))
        return usage_error("--reflect does not compile, so it cannot go with --reflection or --d3d-reflection");
    if (command->outputs[PRODUCT_D3D_REFLECTION] && !smelt_options_get(command->options, SMELT_OPTION_D3D_LAYOUT))
        return usage_error("--d3d-reflection needs --d3d-layout linear or --d3d-layout root");
    return true;
}

bool command_parse(Command *command, int count, const char *const *arguments) {
    SmeltError error;
    *command = (Command){.options = smelt_options_create(NULL, &error), .iterations = 1};
    if (!command->options)
        return usage_error("%s", error.message);

    bool flags_ended = false;
    for (int at = 0, taken; at < count; at += taken) {
        const char *argument = arguments[at];
        taken = 1;
        if (flags_ended || argument[0] != '-' || argument[1] == '\0')
            strings_add(&command->inputs, "%s", argument);
        else if (strcmp(argument, "--") == 0)
            flags_ended = true;
        else
            taken = parse_flag(command, count - at, arguments + at);
        if (!taken)
            return false;
    }
    if (command->outputs[PRODUCT_MSL] && ends_with(command->outputs[PRODUCT_MSL], ".metallib")) {
        command->library = command->outputs[PRODUCT_MSL];
        command->outputs[PRODUCT_MSL] = NULL;
    }
    return command->help || command->version || check_combination(command);
}

const char *library_output(const Command *command, Product product) {
    if (product == PRODUCT_MSL)
        return command->library;
    return command->library && !command->out_dir ? command->outputs[product] : NULL;
}

void command_free(Command *command) {
    smelt_options_destroy(command->options);
    strings_free(&command->library_flags);
    strings_free(&command->inputs);
    strings_free(&command->front_end_flags);
    strings_free(&command->metal_flags);
    strings_free(&command->shifts);
    strings_free(&command->ray_groups);
    strings_free(&command->local_root_signatures);
    strings_free(&command->entry_point_renames);
    strings_free(&command->variable_renames);
}
