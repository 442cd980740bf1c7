/* Gives each image variable its Metal type, from its declaration, its use and the options.
 *
 *     layout(r32f) uniform image2D target;  // only written   ->   texture2d<float, access::write> target */
#include "ir/operands.h"
#include "resource/passes.h"

/* A texture with only its dimensions set. */
static IrTexture shape_of(Shader *shader, IrImage image) {
    const SmeltOptions *options = shader->options;
    IrTexture shape = {.dim = image.dim, .arrayed = image.arrayed || options->d3d_force_texture_arrays};
    bool is_flattened = true;
    switch (image.dim) {
    case SpvDim1D: is_flattened = options->texture_1d_as_2d || options->d3d_layout; break;
    case SpvDim3D: is_flattened = shape.arrayed = false; break;
    case SpvDimCube: is_flattened = shape.arrayed && options->emulate_cubemap_array; break;
    case SpvDimBuffer:
        /* Bytecode checks its bounds, and only a native buffer knows its exact size. */
        is_flattened = !options->texture_buffer_native && !options->d3d_layout &&
                       !(spirv_is_from_bytecode(shader->module) && ir_prefer_version(shader, 21, 21));
        shape.arrayed = false;
        break;
    case SpvDimSubpassData: shape.arrayed = options->multiview || options->arrayed_subpass_input; break;
    default: break;
    }
    if (is_flattened)
        shape.dim = SpvDim2D;
    return shape;
}

static const IrType *declared_image(const IrInst *variable) {
    const IrType *type = resource_of(variable) ? ir_innermost(variable->type->element) : NULL;
    return type && type->kind == IR_TYPE_IMAGE ? type : NULL;
}

static const IrType *with_innermost(Shader *shader, const IrType *type, const IrType *innermost) {
    if (type->kind != IR_TYPE_ARRAY)
        return innermost;
    return ir_array_like(shader, type, with_innermost(shader, type->element, innermost), type->array_form);
}

static void set_handle_type(Shader *shader, IrInst *variable, const IrType *handle) {
    const IrType *pointer = variable->type;
    variable->type =
        ir_pointer(shader, with_innermost(shader, pointer->element, handle), pointer->space, pointer->qualifiers);
}

/* A typed buffer of 64-bit integers whose atomics would take locks. */
static bool is_locked(const Shader *shader, const IrInst *variable, const IrType *type) {
    return resource_of(variable)->raw && shader->options->emulate_64_bit_atomics && type->element->bits == 64;
}

static void check_declaration(Shader *shader, const IrInst *variable, const IrType *type) {
    IrImage image = type->image;
    const IrType *texel = type->element;
    bool is_flat = image.dim == SpvDim2D || image.dim == SpvDimRect || image.dim == SpvDimSubpassData;
    if (image.dim > SpvDimSubpassData || (image.multisampled && !is_flat) ||
        (image.arrayed && (image.dim == SpvDim3D || image.dim == SpvDimBuffer)))
        ir_unsupported(shader, "Metal has no texture with the dimensions of %s", ir_describe(shader, variable));
    bool is_number = texel->kind == IR_TYPE_INT || texel->kind == IR_TYPE_FLOAT;
    if (!is_number || texel->bits == 8 || ir_is_double(texel) || texel == ir_basic(shader, IR_BFLOAT, 1) ||
        (texel == ir_basic(shader, IR_LONG, 1) && !is_locked(shader, variable, type)))
        ir_unsupported(shader,
                       "a Metal texture cannot hold the texels of %s; use half, float, a 16- or 32-bit integer "
                       "or ulong%s",
                       ir_describe(shader, variable),
                       texel->bits == 64 && image.dim == SpvDimBuffer ? ", or pass --emulate-64-bit-atomics" : "");
    if (image.dim == SpvDimSubpassData && !ir_in_stage(shader, SpvExecutionModelFragment))
        ir_invalid(shader, "the subpass input %s is outside a fragment shader", ir_describe(shader, variable));
}

/* ---- Images that are no textures */

static void make_color_input(IrInst *variable, uint32_t index) {
    variable->variable->home = IR_HOME_PARAMETER;
    variable->variable->attribute = ir_numbered_attribute(IR_ATTRIBUTE_COLOR, index);
}

/* A texture slot that the caller has mapped counts as the attachment. */
static uint32_t attachment_index(const IrInst *variable) {
    const SmeltBinding *mapping = binding_mapping(resource_of(variable)->request, SMELT_STAGE_FRAGMENT);
    if (mapping && mapping->texture != SMELT_NONE)
        return mapping->texture;
    return spirv_decoration(variable->variable->notes, SpvDecorationInputAttachmentIndex, 0);
}

static void fetch_from_framebuffer(Shader *shader, IrInst *variable, const IrType *type) {
    enum { COLOR_ATTACHMENTS = 8 };
    ir_require(shader, 23, 12, "framebuffer fetch");
    resource_of(variable)->is_fetched = true;
    const IrType *color = ir_vector(shader, type->element, 4), *whole = variable->type->element;
    uint32_t first = attachment_index(variable);
    uint32_t count = whole == type ? 1 : whole->element == type ? whole->count : 0;
    if (count == 0 || first >= COLOR_ATTACHMENTS || count > COLOR_ATTACHMENTS - first)
        ir_over_limit(shader, "the subpass input %s lies beyond Metal's 8 color attachments",
                      ir_describe(shader, variable));
    if (type->image.multisampled)
        ir_warn(shader, "framebuffer fetch gives the current sample of %s, whichever the shader asks for",
                ir_describe(shader, variable));
    if (whole == type) {
        ir_retype_root(shader, variable, ir_pointer(shader, color, IR_THREAD, IR_CONST));
        make_color_input(variable, first);
        return;
    }
    ir_retype_root(shader, variable, ir_pointer(shader, ir_array(shader, color, count, IR_ARRAY_VALUE), IR_THREAD, 0));
    IrInst *colors = ir_make_private(shader, variable);
    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = arena_format(&shader->arena, "color_%u", first + i);
        IrInst *input = ir_add_global(shader, ir_pointer(shader, color, IR_THREAD, IR_CONST), name);
        make_color_input(input, first + i);
        ir_store(&b, ir_part(&b, colors, i), ir_load(&b, input));
    }
}

/* Null unless it is bound as a plain buffer. Formats other than one word need a request for that binding. */
static const IrType *raw_element(Shader *shader, const IrInst *variable, const IrType *type) {
    const Resource *resource = resource_of(variable);
    uint32_t format = resource->format;
    if (is_locked(shader, variable, type))
        return type->element;
    bool is_one_word = format == SpvImageFormatR32f || format == SpvImageFormatR32i || format == SpvImageFormatR32ui;
    if (!resource->raw || !(is_one_word || (resource->request && resource->request->raw)))
        return NULL;
    return resource_texel_type(shader, variable, type->element, format);
}

/* ---- Textures */

/* Whether the texture can be a view of a buffer, which then takes its atomics. */
static bool can_be_linear(Shader *shader, const Resource *resource, const IrType *type) {
    IrTexture shape = shape_of(shader, type->image);
    return shape.dim != SpvDim3D && shape.dim != SpvDimCube && !shape.arrayed && !type->image.multisampled &&
           type->element->bits == 32 && !shader->options->d3d_layout && !resource->is_heap;
}

/* Comes first, so that all images of a shader take their atomics in one way. */
static void require_native_atomics(Shader *shader, const IrInst *variable, const IrType *type) {
    if (!(resource_of(variable)->info.use & SMELT_USE_ATOMIC) || is_locked(shader, variable, type) ||
        can_be_linear(shader, resource_of(variable), type))
        return;
    if (type->element->kind != IR_TYPE_INT || type->element->bits < 32 || type->image.multisampled)
        ir_unsupported(shader, "Metal has no atomics on a texture like %s; use an integer format with one sample",
                       ir_describe(shader, variable));
    if (shape_of(shader, type->image).dim == SpvDimCube)
        ir_require(shader, 40, 40, "an atomic on a cube image");
    ir_require(shader, 31, 31, "an atomic on an image that cannot be a view of a buffer");
}

/* Whether its descriptors lie in memory, where a cast can give each use another type. */
static bool is_in_memory(const Shader *shader, const Resource *resource) {
    return shader->options->d3d_layout || resource->is_heap || resource_is_unsized(resource) ||
           options_has_argument_buffer(shader->options, resource->info.set);
}

/* Only a depth texture can be compared, and it has only one channel. What is also used as a color texture keeps that
 * type if it can, and is cast for each comparison. */
static void choose_depth(Shader *shader, const IrInst *variable, const IrType *type, IrTexture *texture) {
    const Resource *resource = resource_of(variable);
    bool can_be_depth = (texture->dim == SpvDim2D || texture->dim == SpvDimCube) && type->image.dim != SpvDimBuffer &&
                        type->image.sampled != 2 && type->element->kind == IR_TYPE_FLOAT;
    if (!(resource->info.use & SMELT_USE_COMPARE)) {
        texture->is_depth = can_be_depth && type->image.depth == 1 && type->image.format == SpvImageFormatUnknown &&
                            !resource->gives_color;
        return;
    }
    if (!can_be_depth)
        ir_unsupported(shader, "Metal compares depths only in 2D and cube textures of floats, which %s is not%s",
                       ir_describe(shader, variable), texture->dim == SpvDim1D ? "; use --msl-texture-1d-as-2d" : "");
    bool may_hold_color = resource->gives_color || (resource->info.is_array && resource->gives_texels);
    texture->is_cast_to_depth = may_hold_color && is_in_memory(shader, resource) && ir_prefer_version(shader, 30, 30);
    texture->is_depth = !texture->is_cast_to_depth;
    if (may_hold_color && texture->is_depth)
        ir_warn(shader,
                "%s is compared, so Metal takes it for %s, and its other uses see only red; give color textures a "
                "variable of their own, or use --msl-argument-buffers with MSL 3.0",
                ir_describe(shader, variable),
                resource->info.is_array ? "an array of depth textures" : "a depth texture");
}

/* What is done through the texture itself. */
static uint32_t texture_use(const Shader *shader, const IrInst *variable, IrImage image) {
    uint32_t use = resource_of(variable)->info.use;
    if (image.metal.is_in_buffer)
        return 0;
    if (image.sampled == 2 && image.dim != SpvDimSubpassData && !image.multisampled &&
        !shader->options->enable_storage_image_qualifier_deduction) {
        use |= spirv_has(variable->variable->notes, SpvDecorationNonReadable) ? 0 : SMELT_USE_READ;
        use |= spirv_has(variable->variable->notes, SpvDecorationNonWritable) ? 0 : SMELT_USE_WRITE;
    }
    return use;
}

static void choose_access(Shader *shader, IrImage *image, uint32_t use) {
    bool reads = use & (SMELT_USE_READ | SMELT_USE_ATOMIC), writes = use & (SMELT_USE_WRITE | SMELT_USE_ATOMIC);
    if (writes && (image->multisampled || use & SMELT_USE_SAMPLE))
        ir_unsupported(shader, "Metal cannot write to a multisampled or sampled texture; use a 2D storage image");
    IrTexture *texture = &image->metal;
    if (reads && writes)
        ir_require(shader, 12, 20, "a texture that is both read and written");
    if ((reads || writes) && texture->dim == SpvDimCube)
        ir_require(shader, 12, 20, "reading or writing the texels of a cube");
    if (writes && !ir_in_stage(shader, SpvExecutionModelGLCompute))
        ir_require(shader, 12, 20, "writing to a texture outside a kernel");
    texture->has_device_coherence =
        texture->is_coherent && (reads || writes) && !image->multisampled && ir_has_version(shader, 32, 32);
    if (writes)
        texture->access = reads ? IR_ACCESS_READ_WRITE : IR_ACCESS_WRITE;
    else if (texture->has_device_coherence)
        texture->access = IR_ACCESS_READ;
}

static void require_texture(Shader *shader, const IrType *texel, IrImage image) {
    if (image.metal.dim == SpvDimBuffer)
        ir_require(shader, 21, 21, "a native texture buffer");
    if (image.metal.dim == SpvDimCube && image.metal.arrayed)
        ir_require(shader, 12, 20, "a cube array without --msl-emulate-cube-array");
    if (image.metal.arrayed && image.multisampled)
        ir_require(shader, 21, 23, "a multisampled texture array");
    if (texel->bits == 64)
        ir_require(shader, 31, 31, "a texture of 64-bit integers");
}

static uint8_t conversion_number(Shader *shader, const IrInst *variable, const IrType *type) {
    const SmeltSampler *sampler = resource_of(variable)->sampler;
    if (!sampler || !sampler->ycbcr || !type->image.combined)
        return 0;
    if (type->image.dim != SpvDim2D || type->element->kind != IR_TYPE_FLOAT)
        ir_unsupported(shader, "a Y'CbCr conversion needs a 2D image of floats, which %s is not",
                       ir_describe(shader, variable));
    list_push(&shader->arena, &shader->resources->conversions, sampler);
    if (shader->resources->conversions.count > UINT8_MAX)
        ir_over_limit(shader, "a shader can have %d Y'CbCr conversions at most", UINT8_MAX);
    return (uint8_t)shader->resources->conversions.count;
}

/* Only --relaxed-as-half leaves IR_RELAXED on a variable. A host binds the same textures whichever this gives. */
static const IrType *texel_type(Shader *shader, const IrInst *variable, const IrType *declared, IrImage image) {
    if (image.metal.is_depth)
        return ir_basic(shader, IR_FLOAT, 1);
    bool is_only_read = image.sampled == 1 || image.dim == SpvDimSubpassData;
    bool is_half = variable->flags & IR_RELAXED && declared->basic == IR_FLOAT && is_only_read &&
                   !image.metal.is_cast_to_depth && !image.metal.conversion;
    return is_half ? ir_basic(shader, IR_HALF, 1) : declared;
}

static const IrType *texture_type(Shader *shader, const IrInst *variable, const IrType *type, bool is_coherent) {
    Resource *resource = resource_of(variable);
    uint32_t use = resource->info.use & (SMELT_USE_READ | SMELT_USE_WRITE | SMELT_USE_ATOMIC);
    IrImage image = type->image;
    IrTexture *texture = &image.metal;
    *texture = shape_of(shader, image);
    texture->is_chosen = true;
    texture->is_coherent = is_coherent;
    texture->conversion = conversion_number(shader, variable, type);
    texture->is_in_buffer =
        use & SMELT_USE_ATOMIC && (type->element->kind != IR_TYPE_INT || !ir_has_version(shader, 31, 31));
    texture->is_fenced = !texture->is_in_buffer && use & (use - 1) && shader->options->readwrite_texture_fences;
    choose_depth(shader, variable, type, texture);
    const IrType *texel = texel_type(shader, variable, type->element, image);
    require_texture(shader, texel, image);
    choose_access(shader, &image, texture_use(shader, variable, image));
    if (image.metal.access >= IR_ACCESS_WRITE && is_in_memory(shader, resource) &&
        (ir_has_tier_2(shader) || shader->options->d3d_layout))
        ir_require(shader, 20, 22, "a writable texture in an argument buffer");
    if (texture->is_coherent && use & SMELT_USE_WRITE && use & SMELT_USE_READ && !texture->has_device_coherence &&
        !texture->is_in_buffer && !resource->interlocked)
        ir_warn(shader,
                "before MSL 3.2, the coherent image %s is coherent only within a threadgroup; use --msl-version 30200",
                ir_describe(shader, variable));
    shader->has_images_in_buffers |= texture->is_in_buffer;
    resource->image.type = resource_texture_type(texture->dim, texture->arrayed, image.multisampled);
    resource->image.depth = texture->is_depth;

    /* Images that differ only in these are one type now, so that no function is cloned for them. */
    image.depth = 0;
    image.format = SpvImageFormatUnknown;
    return ir_image(shader, texel, image);
}

/* The Vulkan memory model marks accesses as coherent instead of variables. */
static bool has_coherent_access(Shader *shader) {
    enum {
        MARKS = SpvImageOperandsMakeTexelAvailableMask | SpvImageOperandsMakeTexelVisibleMask |
                SpvImageOperandsNonPrivateTexelMask | SpvImageOperandsVolatileTexelMask
    };
    if (!ir_uses_class(shader, SPIRV_CLASS_IMAGE) ||
        !spirv_has_capability(shader->module, SpvCapabilityVulkanMemoryModel))
        return false;
    ir_for_each_function (function, shader) {
        ir_for_each_deep (inst, function) {
            bool reads = inst->op == SpvOpImageRead || inst->op == SpvOpImageSparseRead;
            uint32_t mask = inst->op == SpvOpImageWrite ? 3 : reads ? 2 : UINT32_MAX;
            if (mask < inst->operand_count && ir_literal(shader, inst, mask) & MARKS)
                return true;
        }
    }
    return false;
}

static void choose_type(Shader *shader, IrInst *variable, const IrType *type, bool all_coherent) {
    const SpirvNotes *notes = variable->variable->notes;
    bool is_coherent =
        type->image.sampled == 2 && type->image.dim != SpvDimSubpassData &&
        (all_coherent || spirv_has(notes, SpvDecorationCoherent) || spirv_has(notes, SpvDecorationVolatile));
    const IrType *element = raw_element(shader, variable, type);
    if (element) {
        shader->has_images_in_buffers = true;
        bool is_written = resource_of(variable)->info.use & (SMELT_USE_WRITE | SMELT_USE_ATOMIC);
        uint32_t qualifiers = (is_written ? 0 : IR_CONST) | (is_coherent ? ir_coherence_qualifier(shader) : 0);
        set_handle_type(shader, variable, ir_pointer(shader, element, IR_DEVICE, qualifiers));
    } else if (type->image.dim == SpvDimSubpassData && shader->options->framebuffer_fetch_subpass) {
        fetch_from_framebuffer(shader, variable, type);
    } else {
        set_handle_type(shader, variable, texture_type(shader, variable, type, is_coherent));
    }
}

void resource_image_types(Shader *shader) {

    ir_for_each (variable, &shader->globals->body) {
        const IrType *type = declared_image(variable);
        if (!type)
            continue;
        ir_before(shader, variable);
        check_declaration(shader, variable, type);
        require_native_atomics(shader, variable, type);
    }
    bool all_coherent = has_coherent_access(shader);
    ir_for_each (variable, &shader->globals->body) {
        const IrType *type = declared_image(variable);
        if (!type)
            continue;
        ir_before(shader, variable);
        choose_type(shader, variable, type, all_coherent);
    }
}
