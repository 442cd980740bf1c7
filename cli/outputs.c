#include "outputs.h"

#include "files.h"
#include "system.h"

#include <string.h>

static bool is_separator(char character) {
    return character && strchr(PATH_SEPARATORS, character);
}

static bool is_absolute(const char *path) {
    return is_separator(path[0]) || (PATHS_HAVE_DRIVES && path[0] && path[1] == ':');
}

// Whether the path, put behind a folder, would name something outside that folder.
static bool leads_out(const char *path) {
    for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 2, ".."))
        if ((dots == path || is_separator(dots[-1])) && is_separator(dots[2]))
            return true;
    return is_absolute(path);
}

// Drops the parts that say nothing: `./a//b` becomes `a/b`.
static void add_tidied(Strings *paths, const char *path) {
    Bytes tidy = {0};
    bytes_add(&tidy, "/", is_separator(*path));
    while (*(path += strspn(path, PATH_SEPARATORS))) {
        size_t length = strcspn(path, PATH_SEPARATORS);
        if (length != 1 || *path != '.')
            bytes_print(&tidy, "%.*s%s", (int)length, path, path[length] ? "/" : "");
        path += length;
    }
    strings_add(paths, "%s", tidy.data);
    bytes_free(&tidy);
}

// The file keeps its name, even if it is a link to one of another name.
static void add_resolved(Strings *paths, const char *path) {
    Bytes folder = {0}, resolved = {0};
    bytes_print(&folder, "%.*s.", (int)(base_name(path) - path), path);
    system_resolve(folder.data, &resolved);
    bytes_print(&resolved, "/%s", base_name(path));
    add_tidied(paths, resolved.data);
    bytes_free(&folder);
    bytes_free(&resolved);
}

// The length of the folder that all the paths share.
static size_t shared_folder_length(const Strings *paths) {
    const char *first = paths->items[0];
    size_t length = (size_t)(base_name(first) - first);
    for (size_t i = 1; i < paths->count; i++)
        while (length && (strncmp(first, paths->items[i], length) != 0 || first[length - 1] != '/'))
            length--;
    return length;
}

// Fills `paths` with the inputs, spelt so that --out-dir can mirror each below the folder that they share, and returns
// the length of that folder. Spellings such as `a.spv` and `../b/c.spv` do not show that folder, so those are resolved.
static size_t find_shared_folder(const Strings *inputs, Strings *paths) {
    for (size_t i = 0; i < inputs->count; i++)
        add_tidied(paths, inputs->items[i]);
    size_t length = shared_folder_length(paths), fitting = 0;
    while (fitting < paths->count && !leads_out(paths->items[fitting] + length))
        fitting++;
    if (fitting == paths->count)
        return length;
    strings_free(paths);
    for (size_t i = 0; i < inputs->count; i++)
        add_resolved(paths, inputs->items[i]);
    return shared_folder_length(paths);
}

size_t stem_length(const char *path) {
    static const char *const dropped_suffixes[] = {".spv", ".spvasm", ".dxbc", ".dxil",
                                                   ".cso", ".glsl",   ".hlsl", ".slang"};
    for (size_t i = 0; i < COUNT_OF(dropped_suffixes); i++)
        if (ends_with(path, dropped_suffixes[i]))
            return strlen(path) - strlen(dropped_suffixes[i]);
    return strlen(path);
}

static void name_function(const Command *command, Function *function, const char *name, Strings *storage) {
    Bytes stem = {0};
    bytes_add(&stem, name, stem_length(name));
    if (command->all_entry_points)
        bytes_print(&stem, ".%s", function->label.data);
    const char *const suffixes[PRODUCT_COUNT] = {command->reflect ? ".json" : ".metal", ".json", ".d3d.json"};
    for (Product i = 0; i < PRODUCT_COUNT; i++) {
        const char *folder = i == PRODUCT_MSL ? command->out_dir : command->outputs[i];
        if (folder)
            function->outputs[i] =
                strings_add(storage, "%s%s%s%s", folder, ends_with(folder, "/") ? "" : "/", stem.data, suffixes[i]);
    }
    bytes_free(&stem);
}

static void name_in_folder(Job *job, const char *name, Strings *storage) {
    if (is_standard_stream(job->input))
        name = "stdin";
    else if (leads_out(name))
        name = base_name(name); // inputs on two drives share no folder
    for (size_t i = 0; i < job->function_count; i++)
        name_function(job->command, &job->functions[i], name, storage);
}

void name_outputs(const Command *command, Job *jobs, Strings *storage) {
    if (command->library && !command->out_dir)
        return;
    if (!command->out_dir) {
        const char **outputs = jobs->functions->outputs;
        for (Product i = 0; i < PRODUCT_COUNT; i++)
            outputs[i] = command->outputs[i];
        if (!outputs[PRODUCT_MSL])
            outputs[PRODUCT_MSL] = "-";
        return;
    }
    Strings paths = {0};
    size_t shared_length = find_shared_folder(&command->inputs, &paths);
    for (size_t i = 0; i < paths.count; i++)
        name_in_folder(&jobs[i], paths.items[i] + shared_length, storage);
    strings_free(&paths);
}

static bool spares(const Claims *claims, const char *path, const char *role) {
    const char *output = path ? claims_output_on(claims, path) : NULL;
    return !output || usage_error("the output %s is the %s %s; choose another name", output, role, path);
}

static void claim_product(const Command *command, const Job *jobs, Product product, Claims *claims) {
    for (const Job *job = jobs; job < jobs + command->inputs.count; job++)
        for (size_t i = 0; i < job->function_count; i++)
            if (job->functions[i].outputs[product])
                claims_add(claims, job->functions[i].outputs[product]);
    if (library_output(command, product))
        claims_add(claims, library_output(command, product));
}

bool claim_outputs(const Command *command, const Job *jobs, Claims *claims) {
    for (Product product = 0; product < PRODUCT_COUNT; product++)
        claim_product(command, jobs, product, claims);
    if (command->depfile)
        claims_add(claims, command->depfile);
    if (!claims_seal(claims))
        return false;

    for (size_t i = 0; i < command->inputs.count; i++)
        if (!spares(claims, command->inputs.items[i], "input"))
            return false;
    bool front_end_is_a_path = command->front_end && base_name(command->front_end) != command->front_end;
    return spares(claims, command->root_signature, "root signature") && spares(claims, command->d3d_source, "source") &&
           (!front_end_is_a_path || spares(claims, command->front_end, "front end"));
}
