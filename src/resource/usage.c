/* Finds how each resource is used.
 *
 *     imageStore(target, p, texture(source, uv));   ->   target: write;   source: sample
 *
 * An instruction marks its operand, and marks flow back to where the value came from: through paths, selects, local
 * variables and calls. Each instruction gains each mark once, so the work is linear. */
#include "ir/operands.h"
#include "resource/passes.h"

/* Marks besides the SmeltUse bits. */
enum { USE_PUBLIC = 0xff, USE_INTERLOCKED = 1 << 8, USE_TEXELS = 1 << 9, USE_COLOR = 1 << 10 };

/* A source of a value that is not one of its operands. */
typedef struct Source {
    IrInst *value;
    struct Source *next;
} Source;

typedef struct Usage {
    Shader *shader;
    uint16_t *uses;
    Source **sources; /* by instruction number */
    Source **returns; /* by function number */
    LIST(IrInst *) changed;
    uint32_t extra; /* added to each mark that an instruction makes */
} Usage;

static bool may_hold_resource(const IrInst *value) {
    return value->type->kind >= IR_TYPE_ARRAY && !ir_is_constant(value);
}

static void mark(Usage *usage, IrInst *value, uint32_t bits) {
    if (!may_hold_resource(value) || (usage->uses[value->number] & bits) == bits)
        return;
    usage->uses[value->number] |= (uint16_t)bits;
    list_push(&usage->shader->arena, &usage->changed, value);
}

static void use_operand(Usage *usage, const IrInst *inst, uint32_t operand, uint32_t bits) {
    if (operand < inst->operand_count)
        mark(usage, ir_path_root(ir_operand(inst, operand)), bits | usage->extra);
}

static void add_source(Usage *usage, Source **list, IrInst *value) {
    if (!may_hold_resource(value))
        return;
    Source *source = arena_new(&usage->shader->arena, Source);
    *source = (Source){value, *list};
    *list = source;
}

static uint32_t first_operand_use(const IrInst *inst) {
    switch (inst->op) {
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
    case SpvOpImageGather:
    case SpvOpImageSparseSampleImplicitLod:
    case SpvOpImageSparseSampleExplicitLod:
    case SpvOpImageSparseGather: return SMELT_USE_SAMPLE;
    case SpvOpImageSampleDrefImplicitLod:
    case SpvOpImageSampleDrefExplicitLod:
    case SpvOpImageSampleProjDrefImplicitLod:
    case SpvOpImageSampleProjDrefExplicitLod:
    case SpvOpImageDrefGather:
    case SpvOpImageSparseSampleDrefImplicitLod:
    case SpvOpImageSparseSampleDrefExplicitLod:
    case SpvOpImageSparseDrefGather: return SMELT_USE_SAMPLE | SMELT_USE_COMPARE;
    case SpvOpImageFetch:
    case SpvOpImageRead:
    case SpvOpImageSparseFetch:
    case SpvOpImageSparseRead:
    case SpvOpCooperativeMatrixLoadKHR: return SMELT_USE_READ;
    case SpvOpImageWrite:
    case SpvOpCooperativeMatrixStoreKHR: return SMELT_USE_WRITE;
    case SpvOpImageQuerySize:
    case SpvOpImageQuerySizeLod:
    case SpvOpImageQueryLod:
    case SpvOpImageQueryLevels:
    case SpvOpImageQuerySamples:
    case SpvOpArrayLength: return SMELT_USE_QUERY;
    case SpvOpImageTexelPointer: return SMELT_USE_ATOMIC;
    default: {
        bool takes_buffer = inst->op < IR_GLSL && inst->operand_count && ir_is_in_buffer(ir_operand(inst, 0)->type);
        return takes_buffer && spirv_op_info(inst->op)->op_class == SPIRV_CLASS_ATOMIC ? SMELT_USE_ATOMIC : 0;
    }
    }
}

static void mark_operands(Usage *usage, const IrInst *inst) {
    switch (inst->op) {
    case IR_LOAD:
    case IR_STORE:
        if (ir_is_in_buffer(ir_operand(inst, 0)->type))
            use_operand(usage, inst, 0, inst->op == IR_LOAD ? SMELT_USE_READ : SMELT_USE_WRITE);
        break;
    case SpvOpRayQueryInitializeKHR: use_operand(usage, inst, 1, SMELT_USE_READ); break;
    default: {
        uint32_t bits = first_operand_use(inst);
        if (bits)
            use_operand(usage, inst, 0, bits);
    }
    }
}

static void link_sources(Usage *usage, const IrFunction *function, IrInst *inst) {
    if (inst->op == IR_STORE && may_hold_resource(ir_operand(inst, 1)) && !ir_is_in_buffer(ir_operand(inst, 0)->type)) {
        add_source(usage, &usage->sources[ir_path_root(ir_operand(inst, 0))->number], ir_operand(inst, 1));
    } else if (inst->op == IR_RETURN && inst->operand_count) {
        add_source(usage, &usage->returns[function->number], ir_operand(inst, 0));
    } else if (inst->op == IR_CALL) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            add_source(usage, &usage->sources[inst->callee->parameters.items[i]->number], ir_operand(inst, i));
        usage->sources[inst->number] = usage->returns[inst->callee->number];
    }
}

static bool may_concern_resource(const IrInst *inst) {
    if (inst->op == IR_LOAD || inst->op == IR_STORE)
        return ir_is_in_buffer(ir_operand(inst, 0)->type) ||
               (inst->op == IR_STORE && ir_operand(inst, 1)->type->kind >= IR_TYPE_ARRAY);
    if (ir_is_plain_work(inst))
        return false;
    return inst->op == IR_CALL || (inst->operand_count && ir_operand(inst, 0)->type->kind >= IR_TYPE_ARRAY);
}

static void flow_back(Usage *usage) {
    while (usage->changed.count) {
        const IrInst *value = usage->changed.items[--usage->changed.count];
        uint32_t bits = usage->uses[value->number];
        for (const Source *source = usage->sources[value->number]; source; source = source->next) {
            ir_spend(usage->shader, value->op == IR_CALL);
            mark(usage, source->value, bits);
        }
        bool is_new = value->op == IR_CALL || (value->op == IR_LOAD && ir_is_in_buffer(ir_operand(value, 0)->type));
        for (uint32_t i = 0; !is_new && i < value->operand_count; i++)
            mark(usage, ir_operand(value, i), bits);
    }
}

/* ---- Color, which a depth texture does not have */

static bool gives_texels(const IrInst *inst) {
    uint32_t use = ir_class(inst) == SPIRV_CLASS_IMAGE ? first_operand_use(inst) : 0;
    return use == SMELT_USE_SAMPLE || use == SMELT_USE_READ;
}

static bool is_gather(const IrInst *inst) {
    return inst->op == SpvOpImageGather || inst->op == SpvOpImageSparseGather;
}

static void mark_color(Usage *usage) {
    ir_for_each_function (function, usage->shader)
        ir_for_each_deep (inst, function) {
            if (gives_texels(inst))
                use_operand(usage, inst, 0,
                            is_gather(inst) && ir_literal(usage->shader, inst, 2) ? USE_TEXELS | USE_COLOR
                                                                                  : USE_TEXELS);
            bool takes_red = inst->op == IR_EXTRACT && inst->index == 0;
            for (uint32_t i = 0; i < inst->operand_count && !takes_red; i++) {
                const IrInst *texels = ir_operand(inst, i);
                if (gives_texels(texels) && !is_gather(texels) && !ir_is_scalar(texels->type))
                    use_operand(usage, texels, 0, USE_COLOR);
            }
        }
}

static bool may_have_depth_texture(const Usage *usage) {
    resource_for_each (resource, usage->shader) {
        const IrType *type = ir_innermost(resource->variable->type->element);
        if (usage->uses[resource->variable->number] & SMELT_USE_COMPARE || type->image.depth == 1)
            return true;
    }
    return false;
}

/* ---- Fragment interlock */

static bool is_one_critical_section(const Shader *shader) {
    uint32_t marks = 0;
    const IrRegion *region = NULL;
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            if (inst->op == SpvOpBeginInvocationInterlockEXT && marks++ == 0)
                region = inst->region;
            else if (inst->op == SpvOpEndInvocationInterlockEXT && (marks++ != 1 || inst->region != region))
                return false;
        }
    return marks == 2 && !region->owner;
}

/* Marks what is used inside the critical section, or everything if its extent is not plain. Callers come first. */
static void mark_interlocked(Usage *usage) {
    const Shader *shader = usage->shader;
    bool everywhere = !is_one_critical_section(shader);
    bool *called_inside = arena_array(&usage->shader->arena, bool, shader->function_count);
    usage->extra = USE_INTERLOCKED;
    for (const IrFunction *function = shader->entry; function; function = function->previous) {
        bool inside = false;
        ir_for_each_deep (inst, function) {
            if (inst->op == SpvOpBeginInvocationInterlockEXT || inst->op == SpvOpEndInvocationInterlockEXT)
                inside = inst->op == SpvOpBeginInvocationInterlockEXT;
            if (!inside && !everywhere && !called_inside[function->number])
                continue;
            mark_operands(usage, inst);
            if (inst->op == IR_CALL)
                called_inside[inst->callee->number] = true;
        }
    }
}

/* ---- Results */

static void qualify_buffer(Shader *shader, Resource *resource) {
    const IrType *type = resource->variable->type;
    uint32_t qualifiers = type->qualifiers, use = resource->info.use;
    if (shader->options->coherent_device_stores && use & SMELT_USE_READ && use & SMELT_USE_WRITE) {
        ir_require(shader, 32, 32, "coherent device memory (--msl-coherent-device-stores)");
        qualifiers |= IR_COHERENT;
    }
    if (shader->options->avoid_volatile_coherent && qualifiers & IR_COHERENT)
        qualifiers &= ~(uint32_t)IR_VOLATILE;
    ir_retype_root(shader, resource->variable, ir_pointer_like(shader, type, (IrSpace)type->space, qualifiers));
}

static void record_use(Shader *shader, Resource *resource, uint32_t bits) {
    SmeltResourceKind kind = resource->info.kind;
    bool is_storage = kind == SMELT_RESOURCE_STORAGE_BUFFER || kind == SMELT_RESOURCE_STORAGE_IMAGE ||
                      kind == SMELT_RESOURCE_STORAGE_TEXEL_BUFFER;
    resource->info.use = bits & USE_PUBLIC;
    shader->writes_resources |= (bits & SMELT_USE_WRITE) != 0;
    resource->gives_texels = bits & USE_TEXELS;
    resource->gives_color = bits & USE_COLOR;
    resource->interlocked = is_storage && bits & USE_INTERLOCKED;
    if (kind == SMELT_RESOURCE_STORAGE_BUFFER)
        qualify_buffer(shader, resource);
}

/* The views of a heap have no binding, and so share one. */
static void find_aliased_buffers(Shader *shader) {
    Map by_binding = {0};
    resource_for_each (resource, shader) {
        const SmeltResource *info = &resource->info;
        if (info->kind != SMELT_RESOURCE_STORAGE_BUFFER && !resource->raw)
            continue;
        MapKey key = {info->set, info->binding};
        if (map_get(&by_binding, key) || spirv_has(resource->variable->variable->notes, SpvDecorationAliased))
            shader->has_aliased_buffers = true;
        map_set(&shader->arena, &by_binding, key, resource);
    }
}

void resource_usage(Shader *shader) {
    Usage usage = {
        .shader = shader,
        .uses = arena_array(&shader->arena, uint16_t, shader->inst_count),
        .sources = arena_array(&shader->arena, Source *, shader->inst_count),
        .returns = arena_array(&shader->arena, Source *, shader->function_count),
    };

    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            if (!may_concern_resource(inst))
                continue;
            mark_operands(&usage, inst);
            link_sources(&usage, function, inst);
        }
    if (ir_uses(shader, SpvOpBeginInvocationInterlockEXT))
        mark_interlocked(&usage);
    flow_back(&usage);
    if (may_have_depth_texture(&usage)) {
        usage.extra = 0;
        mark_color(&usage);
        flow_back(&usage);
    }
    resource_for_each (resource, shader)
        record_use(shader, resource, usage.uses[resource->variable->number]);
    find_aliased_buffers(shader);
}
