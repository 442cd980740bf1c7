/* Chooses the entry point, and reads what the module says about it as a whole. Blocks become a tree of regions:
 *
 *     OpSelectionMerge %end; OpBranchConditional %c %yes %end; %yes: ...; %end:   ->   if %c then: ... */
#include "read/reader.h"
#include "smelt_module.h"
#include "spirv/ray_pipeline.h"

static bool is_requested(const SmeltOptions *options, const SpirvEntryPoint *entry) {
    return (!options->entry_point || strcmp(options->entry_point, entry->name) == 0) &&
           (options->entry_stage == SMELT_STAGE_ANY || options->entry_stage == smelt_stage_of_model(entry->model));
}

static void list_entry_point(Text *text, const SpirvEntryPoint *entry) {
    SmeltStage stage = smelt_stage_of_model(entry->model);
    text_put(text, text->length ? ", " : "");
    text_quoted(text, entry->name);
    text_format(text, " (%s)", stage == SMELT_STAGE_ANY ? spirv_model_name(entry->model) : smelt_stage_name(stage));
}

static const SpirvEntryPoint *choose_entry_point(Shader *shader) {
    const SpirvEntryPoint *chosen = NULL;
    Text others = {.arena = &shader->arena};
    list_for_each (const SpirvEntryPoint, entry, &shader->module->entry_points) {
        if (is_requested(shader->options, entry) && chosen)
            list_entry_point(&others, entry);
        else if (is_requested(shader->options, entry))
            chosen = entry;
    }
    if (!shader->module->entry_points.count)
        ir_invalid(shader, "the module has no entry point; link it into a shader first");
    if (!chosen) {
        list_for_each (const SpirvEntryPoint, entry, &shader->module->entry_points)
            list_entry_point(&others, entry);
        ir_invalid(shader, "no entry point has the requested name and stage; choose with --entry and --stage from %s",
                   text_string(&others));
    }
    if (others.length) {
        Text first = {.arena = &shader->arena};
        list_entry_point(&first, chosen);
        ir_warn(shader, "translating the first entry point, %s; --entry and --stage choose one of the others: %s",
                text_string(&first), text_string(&others));
    }
    return chosen;
}

static void refuse_stage(Shader *shader, SpvExecutionModel model) {
    const char *way_out = "link the pipeline's shaders into one kernel, with `smelt RAYS.rgen A.rmiss B.rchit -o "
                          "rays.metal` or smelt_module_create_from_ray_pipeline";
    if (model == SpvExecutionModelKernel)
        way_out = "smelt takes SPIR-V for Vulkan, not for OpenCL";
    else if (model == SpvExecutionModelTaskNV || model == SpvExecutionModelMeshNV)
        way_out = "use SPV_EXT_mesh_shader";
    ir_unsupported(shader, "Metal has no %s stage: %s", spirv_model_name(model), way_out);
}

static void check_ray_pipeline(Shader *shader, const SpirvRayPipeline *pipeline) {
    ir_require(shader, 30, 30, "a ray-tracing pipeline");
    if (pipeline->is_recursion_depth_guessed)
        ir_warn(shader,
                "hit or miss shaders trace rays, and a ray nested more than %u deep will run no shader; state the "
                "depth with --ray-depth",
                pipeline->info.max_recursion_depth);
    if (pipeline->is_callable_depth_guessed)
        ir_warn(shader,
                "callable shaders call others, and a call nested more than %u deep will run no shader; state the depth "
                "with --ray-callable-depth",
                pipeline->info.max_callable_depth);
}

static IrInst *declared_workgroup_size(Reader *reader, IrBuilder *b) {
    Shader *shader = reader->shader;
    const IrType *uint3 = ir_basic(shader, IR_UINT, 3);
    if (reader->module->workgroup_size_id)
        return read_coerce(b, uint3, read_value(reader, reader->module->workgroup_size_id));
    const SpirvNote *by_id = ir_mode(shader, SpvExecutionModeLocalSizeId);
    const SpirvNote *mode = by_id ? by_id : ir_mode(shader, SpvExecutionModeLocalSize);
    IrInst *axes[3];
    for (uint32_t i = 0; i < 3; i++) {
        if (mode && i < mode->operand_count)
            axes[i] = by_id ? read_value(reader, mode->operands[i]) : ir_uint(shader, mode->operands[i]);
        else
            axes[i] = ir_uint(shader, 1);
        axes[i] = read_coerce(b, uint3->scalar, axes[i]);
    }
    return ir_construct(b, uint3, 3, axes);
}

static void read_workgroup_size(Reader *reader) {
    Shader *shader = reader->shader;
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    shader->workgroup_size = declared_workgroup_size(reader, &b);
    for (uint32_t i = 0; i < 3; i++) {
        IrInst *axis = ir_extract(&b, shader->workgroup_size, i);
        while (axis->op == IR_CONSTRUCT && axis->operand_count == 1)
            axis = ir_operand(axis, 0);
        if (axis->op == IR_SPEC_CONSTANT && !(axis->flags & IR_FROZEN)) {
            shader->info.workgroup_size[i] = (uint32_t)axis->constant->bits;
            shader->info.workgroup_size_constant_id[i] = axis->constant->constant_id;
            continue;
        }
        /* The host could not work out an axis that is computed from constants, so those are frozen. */
        if (!ir_default_value(shader, axis))
            ir_fold_default(shader, axis);
        shader->info.workgroup_size[i] = (uint32_t)ir_freeze(shader, axis);
    }
}

/* Metal's fast math is an option for the whole shader, so a default that forbids any of it turns it off. */
static void read_fast_math_defaults(Reader *reader) {
    Shader *shader = reader->shader;
    for (const SpirvNote *mode = shader->entry_point->modes; mode; mode = mode->next) {
        if (mode->kind != SpvExecutionModeFPFastMathDefault || mode->operand_count != 2)
            continue;
        uint32_t allowed = ir_allowed_fast_math((uint32_t)ir_freeze(shader, read_value(reader, mode->operands[1])));
        if (allowed != SMELT_FAST_MATH_ALL)
            ir_forbid_fast_math(shader, ~allowed);
    }
}

/* Some front ends list only inputs and outputs, so a lone entry point has every variable. */
static bool is_in_interface(Shader *shader, uint32_t id) {
    const SpirvEntryPoint *entry = shader->entry_point;
    ir_spend(shader, entry->interface_count / 16);
    for (uint32_t i = 0; i < entry->interface_count; i++)
        if (entry->interface[i] == id)
            return true;
    return shader->module->entry_points.count == 1;
}

/* If one threadgroup variable of an entry point is a block, all are. */
static bool has_workgroup_blocks(Shader *shader) {
    const SpirvModule *module = shader->module;
    if (!spirv_has_capability(module, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR))
        return false;
    list_for_each (const uint32_t, id, &module->variables) {
        SpirvInst variable = spirv_definition(module, *id);
        SpirvInst typed = variable.opcode == SpvOpVariable ? spirv_definition(module, variable.type) : variable;
        if (variable.operands[0] == SpvStorageClassWorkgroup && typed.operand_count > 1 &&
            spirv_has(spirv_notes(module, typed.operands[1]), SpvDecorationBlock) && is_in_interface(shader, *id))
            return true;
    }
    return false;
}

static Reader *create_reader(Shader *shader) {
    const SpirvModule *module = shader->module;
    Reader *reader = arena_new(&shader->arena, Reader);
    reader->shader = shader;
    reader->module = module;
    reader->types = spirv_id_table(&shader->arena, module->ids.bound, module->word_count);
    reader->values = spirv_id_table(&shader->arena, module->ids.bound, module->word_count);
    reader->functions = id_table_create(&shader->arena, module->ids.bound);
    reader->blocks = id_table_create(&shader->arena, module->ids.bound);
    reader->has_variable_pointers = spirv_has_capability(module, SpvCapabilityVariablePointersStorageBuffer) ||
                                    spirv_has_capability(module, SpvCapabilityVariablePointers);
    reader->has_workgroup_blocks = has_workgroup_blocks(shader);
    reader->has_heaps = spirv_has_capability(module, SpvCapabilityDescriptorHeapEXT);
    reader->has_untyped_pointers = reader->has_heaps || spirv_has_capability(module, SpvCapabilityUntypedPointersKHR);
    if (reader->has_variable_pointers || spirv_has_capability(module, SpvCapabilityPhysicalStorageBufferAddresses))
        reader->strides = id_table_create(&shader->arena, module->ids.bound);
    else
        reader->plain_id_bound = reader->values.cell_count;
    return reader;
}

void read_shader(Shader *shader) {
    const SpirvEntryPoint *entry = shader->entry_point = choose_entry_point(shader);
    SmeltShaderInfo *info = &shader->info;
    info->stage = smelt_stage_of_model(entry->model);
    info->spirv_entry_point = entry->name;
    info->entry_point = shader->entry->name = strcmp(entry->name, "main") == 0 ? "main0" : entry->name;
    for (uint32_t i = 0; i < 3; i++)
        info->workgroup_size_constant_id[i] = SMELT_NONE;
    if (info->stage == SMELT_STAGE_ANY)
        refuse_stage(shader, entry->model);
    read_check_capabilities(shader);
    if (shader->module->rays)
        check_ray_pipeline(shader, shader->module->rays);

    Reader *reader = create_reader(shader);
    read_spec_constants(reader);
    if (info->stage >= SMELT_STAGE_COMPUTE && info->stage <= SMELT_STAGE_MESH)
        read_workgroup_size(reader);
    read_functions(reader);
    read_blame(reader, 0);
    read_interface(reader);
    read_fast_math_defaults(reader);
}
