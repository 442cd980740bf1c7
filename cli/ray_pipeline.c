#include "ray_pipeline.h"

#include "entry_points.h"
#include "files.h"
#include "front_end.h"
#include "hlsl_files.h"

#include "spirv.h"

#include <stdlib.h>
#include <string.h>

// What a shader of the pipeline came from.
typedef struct Origin {
    Job *job;
    SpvExecutionModel model;
    const char *name; // of its entry point, before any renaming here
    bool is_grouped;
} Origin;

typedef struct Pipeline {
    Job *leader; // gets the kernel, and the messages about the pipeline as a whole
    size_t shader_count, group_count, signature_count;
    SmeltRayShader *shaders;
    Origin *origins;
    SmeltRayGroup *groups;
    SmeltOptions **signatures; // each holds a local root signature
} Pipeline;

bool has_ray_shaders(const Job *job) {
    if (!job->module || job->failed || job->command->reflect || !job->function_count)
        return false;
    for (size_t i = 0; i < job->function_count; i++) {
        // --entry names a ray generation shader, which the other inputs do not have.
        size_t index = job->functions[i].entry_point == SIZE_MAX ? 0 : job->functions[i].entry_point;
        const SmeltEntryPoint *entry_point = smelt_module_entry_point_at(job->module, index);
        if (!entry_point || !smelt_is_ray_model(entry_point->execution_model))
            return false;
    }
    return true;
}

// ---- Shaders

static bool is_generation(const SmeltEntryPoint *entry_point) {
    return entry_point->execution_model == SpvExecutionModelRayGenerationKHR;
}

static bool is_wanted(const Job *job, const SmeltEntryPoint *entry_point) {
    SmeltStage stage;
    bool is_chosen = !smelt_options_entry_point(job->command->options, &stage) ||
                     entry_point == smelt_module_entry_point_at(job->module, job->functions->entry_point);
    return smelt_is_ray_model(entry_point->execution_model) && (is_chosen || !is_generation(entry_point));
}

static bool has_generation(const Job *job) {
    const SmeltEntryPoint *entry_point;
    for (size_t i = 0; (entry_point = smelt_module_entry_point_at(job->module, i)) != NULL; i++)
        if (is_wanted(job, entry_point) && is_generation(entry_point))
            return true;
    return false;
}

static void add_shaders(Pipeline *pipeline, Job *job) {
    const SmeltEntryPoint *entry_point;
    for (size_t i = 0; (entry_point = smelt_module_entry_point_at(job->module, i)) != NULL; i++) {
        if (!is_wanted(job, entry_point))
            continue;
        size_t index = pipeline->shader_count++;
        pipeline->shaders = resize_block(pipeline->shaders, pipeline->shader_count * sizeof *pipeline->shaders);
        pipeline->origins = resize_block(pipeline->origins, pipeline->shader_count * sizeof *pipeline->origins);
        pipeline->shaders[index] = (SmeltRayShader){.module = job->module, .entry_point = i};
        pipeline->origins[index] =
            (Origin){job, (SpvExecutionModel)entry_point->execution_model, entry_point->name, false};
        // A file's name says more than `main`, in the MSL and in messages. The kernel keeps its name.
        if (strcmp(entry_point->name, "main") == 0 && !is_generation(entry_point))
            name_after_file(job, i);
    }
}

static bool is_word(const char *word, size_t length, const char *name) {
    return strlen(name) == length && memcmp(word, name, length) == 0;
}

// Takes the next name from a list with commas. Returns the shader's index, or SMELT_NONE after an error.
static uint32_t take_shader(const Pipeline *pipeline, const char *flag, const char **list) {
    const char *word = *list;
    size_t length = strcspn(word, ","), matches = 0;
    uint32_t found = SMELT_NONE;
    *list += length + (word[length] == ',');
    for (uint32_t i = 0; i < pipeline->shader_count; i++) {
        const char *input = pipeline->origins[i].job->input;
        if (is_word(word, length, input) || is_word(word, length, base_name(input)) ||
            is_word(word, length, pipeline->origins[i].name)) {
            found = i;
            matches++;
        }
    }
    if (matches == 1)
        return found;
    job_error(pipeline->leader, "%s: '%.*s' names %s; give an input with one shader, or an entry point's name", flag,
              (int)length, word, matches ? "several shaders" : "no shader of the pipeline");
    return SMELT_NONE;
}

static bool add_local_signature(Pipeline *pipeline, const char *list, const char *path) {
    SmeltOptions *holder = read_root_signature(pipeline->leader, path);
    if (!holder)
        return false;
    size_t count = ++pipeline->signature_count;
    pipeline->signatures = (SmeltOptions **)resize_block((void *)pipeline->signatures, count * sizeof(SmeltOptions *));
    pipeline->signatures[count - 1] = holder;
    while (*list) {
        uint32_t index = take_shader(pipeline, "--ray-local-root-signature", &list);
        if (index == SMELT_NONE)
            return false;
        pipeline->shaders[index].local_root_signature = smelt_options_root_signature(holder);
    }
    return true;
}

// ---- Groups

static SmeltRayGroup *add_group(Pipeline *pipeline) {
    pipeline->groups = resize_block(pipeline->groups, ++pipeline->group_count * sizeof *pipeline->groups);
    SmeltRayGroup *group = &pipeline->groups[pipeline->group_count - 1];
    *group = (SmeltRayGroup){SMELT_NONE, SMELT_NONE, SMELT_NONE, SMELT_NONE};
    return group;
}

static uint32_t *member_for(SmeltRayGroup *group, SpvExecutionModel model) {
    switch (model) {
    case SpvExecutionModelClosestHitKHR: return &group->closest_hit;
    case SpvExecutionModelAnyHitKHR: return &group->any_hit;
    case SpvExecutionModelIntersectionKHR: return &group->intersection;
    default: return &group->general;
    }
}

static bool add_stated_group(Pipeline *pipeline, const char *members) {
    SmeltRayGroup *group = add_group(pipeline);
    for (const char *rest = members; *rest;) {
        bool is_first = rest == members;
        uint32_t index = take_shader(pipeline, "--ray-group", &rest);
        if (index == SMELT_NONE)
            return false;
        uint32_t *member = member_for(group, pipeline->origins[index].model);
        if (*member != SMELT_NONE || (!is_first && (member == &group->general || group->general != SMELT_NONE)))
            return job_error(pipeline->leader,
                             "--ray-group %s: a group is one shader, or a closest-hit, an any-hit and an intersection "
                             "shader, with at most one of each",
                             members);
        *member = index;
        pipeline->origins[index].is_grouped = true;
    }
    return true;
}

static bool apply_flags(Pipeline *pipeline) {
    const Command *command = pipeline->leader->command;
    for (size_t i = 0; i < command->ray_groups.count; i++)
        if (!add_stated_group(pipeline, command->ray_groups.items[i]))
            return false;
    for (uint32_t i = 0; i < pipeline->shader_count; i++)
        if (!pipeline->origins[i].is_grouped)
            *member_for(add_group(pipeline), pipeline->origins[i].model) = i;
    const Strings *signatures = &command->local_root_signatures;
    for (size_t i = 0; i < signatures->count; i += 2)
        if (!add_local_signature(pipeline, signatures->items[i], signatures->items[i + 1]))
            return false;
    return true;
}

// ---- Linking

static SmeltModule *link_shaders(Pipeline *pipeline) {
    const Command *command = pipeline->leader->command;
    if (!apply_flags(pipeline))
        return NULL;
    SmeltRayPipeline stated = {sizeof stated,    pipeline->shader_count, pipeline->shaders,      pipeline->group_count,
                               pipeline->groups, command->ray_depth,     command->callable_depth};
    SmeltError error;
    SmeltModule *module = smelt_module_create_from_ray_pipeline(&stated, NULL, &error);
    if (!module)
        job_error(pipeline->leader, "%s", error.message);
    return module;
}

static void refuse_without_generation(Job *const *jobs, size_t count) {
    SmeltStage stage;
    const char *chosen = smelt_options_entry_point(jobs[0]->command->options, &stage);
    Bytes inputs = {0};
    for (size_t i = 0; i < count; i++)
        bytes_print(&inputs, " %s", jobs[i]->input);
    if (chosen)
        job_error(jobs[0], "no ray generation shader is named '%s'; give --entry one that is, or leave it out", chosen);
    else
        job_error(jobs[0],
                  "a ray-tracing pipeline starts at a ray generation shader, and becomes one kernel; link it with one, "
                  "as in `smelt RAYS.rgen%s -o rays.metal`",
                  inputs.data);
    bytes_free(&inputs);
}

static void give_kernel(Job *leader, const Job *first, SmeltModule *module) {
    SmeltError error;
    if (!leader->command->out_dir) // the one output is the first input's
        memmove((void *)leader->functions->outputs, (const void *)first->functions->outputs,
                sizeof first->functions->outputs);
    smelt_module_destroy(leader->module);
    leader->module = module;
    leader->functions->entry_point = 0;
    if (job_own_options(leader) && !smelt_options_set_entry_point(leader->options, NULL, SMELT_STAGE_ANY, &error))
        job_error(leader, "%s", error.message);
}

static void link_jobs(Job *const *jobs, size_t count) {
    Pipeline pipeline = {0};
    for (size_t i = 0; i < count; i++) {
        if (!pipeline.leader && has_generation(jobs[i]))
            pipeline.leader = jobs[i];
        add_shaders(&pipeline, jobs[i]);
    }
    if (!pipeline.leader)
        refuse_without_generation(jobs, count);
    SmeltModule *module = pipeline.leader ? link_shaders(&pipeline) : NULL;
    if (module)
        give_kernel(pipeline.leader, jobs[0], module);
    for (size_t i = 0; i < count; i++) {
        jobs[i]->is_linked = true;
        jobs[i]->failed |= !module;
        job_drop_functions(jobs[i], module && jobs[i] == pipeline.leader);
    }

    for (size_t i = 0; i < pipeline.signature_count; i++)
        smelt_options_destroy(pipeline.signatures[i]);
    free((void *)pipeline.signatures);
    free(pipeline.shaders);
    free(pipeline.origins);
    free(pipeline.groups);
}

static bool share_folder(const Job *first, const Job *second) {
    size_t length = (size_t)(base_name(first->input) - first->input);
    return base_name(second->input) == second->input + length && memcmp(first->input, second->input, length) == 0;
}

// With room for many outputs and ray generation shaders in several folders, each folder is a pipeline.
static bool links_by_folder(const Job *jobs, size_t count) {
    const Job *first = NULL;
    for (const Job *job = jobs; job < jobs + count && (job->command->out_dir || job->command->library); job++) {
        if (!has_ray_shaders(job) || !has_generation(job))
            continue;
        if (first && !share_folder(first, job))
            return true;
        first = job;
    }
    return false;
}

// A kernel without a shader that has failed to load would be wrong.
static bool is_lost_shader(const Job *job) {
    return job->failed && !job->is_linked && (ray_stage_in_name(job->input) || !job->command->out_dir);
}

void link_ray_pipelines(Job *jobs, size_t count) {
    bool by_folder = links_by_folder(jobs, count);
    Job **members = (Job **)resize_block(NULL, count * sizeof(Job *));
    for (Job *first = jobs; first < jobs + count; first++) {
        if (first->is_linked || !has_ray_shaders(first))
            continue;
        size_t member_count = 0;
        const Job *lost = NULL;
        for (Job *job = jobs; job < jobs + count; job++) {
            if (job != first && (first->command->no_link || (by_folder && !share_folder(first, job))))
                continue;
            if (!job->is_linked && has_ray_shaders(job))
                members[member_count++] = job;
            else if (is_lost_shader(job))
                lost = job;
        }
        if (!lost) {
            link_jobs(members, member_count);
            continue;
        }
        job_error(first, "its pipeline is not linked, as %s has failed", job_input_name(lost));
        for (size_t i = 0; i < member_count; i++)
            members[i]->failed = members[i]->is_linked = true;
    }
    free((void *)members);
}
