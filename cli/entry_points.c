#include "entry_points.h"

#include "files.h"
#include "outputs.h"

#include <ctype.h>
#include <string.h>

// Adds the text in a form that suits both an identifier and a file name: `blur.comp` becomes `blur_comp`.
static void add_plain(Bytes *name, const char *text, size_t length) {
    bytes_add(name, "", 0);
    for (size_t i = 0; i < length; i++)
        bytes_add(name, isalnum((unsigned char)text[i]) ? &text[i] : "_", 1);
}

// Nearly every GLSL shader has the entry point `main`, so in one library they could not all keep their name.
static bool takes_file_name(const Command *command, const char *name) {
    return command->name_after_file || (command->library && command->inputs.count > 1 && strcmp(name, "main") == 0);
}

static void add_name_after_file(Bytes *name, const char *input, const char *old_name) {
    const char *file = is_standard_stream(input) ? "stdin" : base_name(input);
    add_plain(name, file, stem_length(file));
    if (strcmp(old_name, "main") != 0)
        bytes_print(name, "_%s", old_name);
}

void name_after_file(Job *job, size_t entry_point) {
    Bytes name = {0};
    SmeltError error;
    add_name_after_file(&name, job->input, smelt_module_entry_point_at(job->module, entry_point)->name);
    if (!smelt_module_rename_entry_point(job->module, entry_point, name.data, &error))
        job_error(job, "%s", error.message);
    bytes_free(&name);
}

// SPIR-V lets entry points of different stages share a name, and Metal does not.
static bool shares_name(const Job *job, const SmeltEntryPoint *entry_point) {
    for (size_t i = 0; i < job->function_count; i++) {
        const SmeltEntryPoint *other = smelt_module_entry_point_at(job->module, job->functions[i].entry_point);
        if (other != entry_point && strcmp(other->name, entry_point->name) == 0)
            return true;
    }
    return false;
}

// Gives the function its label, and adds the name that its entry point is to get.
static void choose_names(const Job *job, Function *function, Strings *new_names) {
    const SmeltEntryPoint *entry_point = smelt_module_entry_point_at(job->module, function->entry_point);
    Bytes name = {0};
    add_plain(&function->label, entry_point->name, strlen(entry_point->name));
    function->is_named_after_file = takes_file_name(job->command, entry_point->name);
    if (function->is_named_after_file)
        add_name_after_file(&name, job->input, entry_point->name);
    else
        bytes_print(&name, "%s", entry_point->name);
    if (shares_name(job, entry_point)) {
        bytes_print(&function->label, "_%s", smelt_stage_name(entry_point->stage));
        bytes_print(&name, "_%s", smelt_stage_name(entry_point->stage));
    }
    strings_add(new_names, "%s", name.data);
    bytes_free(&name);
}

static bool rename_entry_points(Job *job) {
    Strings names = {0};
    for (size_t i = 0; i < job->function_count; i++)
        choose_names(job, &job->functions[i], &names);
    SmeltError error;
    for (size_t i = 0; i < names.count && !job->failed; i++)
        if (!smelt_module_rename_entry_point(job->module, job->functions[i].entry_point, names.items[i], &error))
            job_error(job, "%s", error.message);
    strings_free(&names);
    return !job->failed;
}

static bool list_entry_points(Job *job, SmeltStage stage) {
    const SmeltEntryPoint *entry_point;
    for (size_t i = 0; (entry_point = smelt_module_entry_point_at(job->module, i)) != NULL; i++)
        if (stage == SMELT_STAGE_ANY || entry_point->stage == stage)
            job_add_function(job)->entry_point = i;
    if (job->function_count)
        return true;
    return stage == SMELT_STAGE_ANY ? job_error(job, "the module has no entry point")
                                    : job_error(job, "the module has no %s entry point", smelt_stage_name(stage));
}

bool choose_entry_points(Job *job) {
    const Command *command = job->command;
    SmeltStage stage;
    const char *name = smelt_options_entry_point(command->options, &stage);
    if (command->all_entry_points)
        return list_entry_points(job, stage) && rename_entry_points(job) &&
               select_entry_point(job, job->functions->entry_point);

    // If there is no such entry point, the compilation will say so.
    size_t index = job->functions->entry_point = smelt_module_find_entry_point(job->module, name, stage);
    if (index == SIZE_MAX || !takes_file_name(command, smelt_module_entry_point_at(job->module, index)->name))
        return true;
    return rename_entry_points(job) && select_entry_point(job, index);
}

bool select_entry_point(Job *job, size_t index) {
    const SmeltEntryPoint *entry_point = smelt_module_entry_point_at(job->module, index);
    if (smelt_module_find_entry_point(job->module, entry_point->name, entry_point->stage) != index)
        return job_error(job, "two entry points would be named '%s'; rename one with --rename-entry-point",
                         entry_point->name);
    SmeltError error;
    return job_own_options(job) &&
           (smelt_options_set_entry_point(job->options, entry_point->name, entry_point->stage, &error) ||
            job_error(job, "%s", error.message));
}
