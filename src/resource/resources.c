/* Lists the variables that the host binds, with what the module and the caller say about each.
 *
 *     layout(set = 1, binding = 2) uniform sampler2D maps[4];   ->   "maps": combined sampler, set 1, binding 2, count
 * 4 */
#include "resource/passes.h"

bool resource_points_to_descriptors(const IrType *pointer) {
    if (pointer->kind != IR_TYPE_POINTER || pointer->element->kind != IR_TYPE_ARRAY)
        return false;
    return pointer->layout ? pointer->layout->form == IR_LAYOUT_BUFFERS : pointer->space == IR_THREAD;
}

const IrType *resource_element_pointer(Shader *shader, const IrInst *variable) {
    const IrType *pointer = variable->type;
    while (resource_points_to_descriptors(pointer))
        pointer = ir_step_type(shader, pointer, 0);
    return pointer;
}

Resource *resource_behind(IrInst *pointer) {
    while (pointer->op == IR_ELEMENT && resource_points_to_descriptors(ir_operand(pointer, 0)->type))
        pointer = ir_operand(pointer, 0);
    return resource_of(pointer);
}

const char *resource_describe(Shader *shader, const Resource *resource) {
    const SmeltResource *info = &resource->info;
    const char *name =
        ir_describe(shader, &(IrInst){.op = IR_VARIABLE, .name = info->name, .variable = resource->variable->variable});
    if (info->kind == SMELT_RESOURCE_PUSH_CONSTANTS || info->binding == SMELT_NONE)
        return name;
    return arena_format(&shader->arena, "%s (set %u, binding %u)", name, info->set, info->binding);
}

static SmeltResourceKind image_kind(IrImage image) {
    bool is_storage = image.sampled == 2;
    if (image.dim == SpvDimSubpassData)
        return SMELT_RESOURCE_INPUT_ATTACHMENT;
    if (image.dim == SpvDimBuffer)
        return is_storage ? SMELT_RESOURCE_STORAGE_TEXEL_BUFFER : SMELT_RESOURCE_UNIFORM_TEXEL_BUFFER;
    if (image.combined)
        return SMELT_RESOURCE_COMBINED_SAMPLER;
    return is_storage ? SMELT_RESOURCE_STORAGE_IMAGE : SMELT_RESOURCE_SAMPLED_IMAGE;
}

SmeltTextureType resource_texture_type(uint32_t dim, bool arrayed, bool multisampled) {
    switch (dim) {
    case SpvDim1D: return arrayed ? SMELT_TEXTURE_1D_ARRAY : SMELT_TEXTURE_1D;
    case SpvDim3D: return SMELT_TEXTURE_3D;
    case SpvDimCube: return arrayed ? SMELT_TEXTURE_CUBE_ARRAY : SMELT_TEXTURE_CUBE;
    case SpvDimBuffer: return SMELT_TEXTURE_BUFFER;
    default:
        if (multisampled)
            return arrayed ? SMELT_TEXTURE_2D_MULTISAMPLE_ARRAY : SMELT_TEXTURE_2D_MULTISAMPLE;
        return arrayed ? SMELT_TEXTURE_2D_ARRAY : SMELT_TEXTURE_2D;
    }
}

static void describe_image(Shader *shader, Resource *resource, const IrType *type) {
    const BindingRequest *request = resource->request;
    resource->info.kind = image_kind(type->image);
    bool is_asked = !shader->options->d3d_layout && !resource->is_heap &&
                    (shader->options->typed_buffers_as_raw || (request && request->raw));
    /* Only what has an address has a lock. */
    bool is_locked = shader->options->emulate_64_bit_atomics && type->element->bits == 64;
    resource->raw = type->image.dim == SpvDimBuffer && (is_asked || is_locked);
    resource->format = resource->raw && request && request->format ? request->format : type->image.format;
    SmeltTextureType shape = resource_texture_type(type->image.dim, type->image.arrayed, type->image.multisampled);
    resource->image = (SmeltImage){shape, shape, false, ir_public_scalar(type->element), resource->format};
    resource->info.image = &resource->image;
    shader->resources->has_images = true;
}

/* A block without an instance name takes that of its type, as in `Camera` to `camera`. */
static void name_after_block(Shader *shader, Resource *resource, const char *block) {
    char *name = arena_string(&shader->arena, block);
    for (char *letter = name; *letter >= 'A' && *letter <= 'Z'; letter++)
        *letter = (char)(*letter - 'A' + 'a');
    resource->variable->name = name;
    resource->info.name = block;
}

static void describe_buffer(Shader *shader, Resource *resource, const IrType *pointer) {
    SpvStorageClass storage = resource->variable->variable->storage;
    resource->info.kind = storage == SpvStorageClassStorageBuffer  ? SMELT_RESOURCE_STORAGE_BUFFER
                          : storage == SpvStorageClassPushConstant ? SMELT_RESOURCE_PUSH_CONSTANTS
                                                                   : SMELT_RESOURCE_UNIFORM_BUFFER;
    resource->read_only = pointer->qualifiers & IR_CONST;
    resource->info.min_buffer_size = pointer->layout ? pointer->layout->size : 0;
    bool is_untyped = pointer->element->kind == IR_TYPE_VOID;
    if (pointer->layout || !is_untyped)
        resource->info.layout = resource_public_layout(
            shader, pointer->layout ? pointer->layout : ir_declare_leaf(shader, pointer->element));
    const char *block = pointer->element->record ? pointer->element->record->name : NULL;
    if (!*resource->info.name && block && *block)
        name_after_block(shader, resource, block);
}

static void count_descriptors(Shader *shader, Resource *resource) {
    uint64_t count = 1;
    for (const IrType *pointer = resource->variable->type; resource_points_to_descriptors(pointer);
         pointer = ir_step_type(shader, pointer, 0)) {
        uint32_t length = pointer->element->count;
        if (length == 0 && resource->info.is_array)
            ir_invalid(shader, "%s has an unsized array inside another array", resource_describe(shader, resource));
        resource->info.is_array = true;
        count *= length || !resource->mapping ? length : resource->mapping->count;
        if (count > RESOURCE_MOST_DESCRIPTORS)
            ir_over_limit(shader, "%s has more than %u descriptors; make it an unsized array",
                          resource_describe(shader, resource), RESOURCE_MOST_DESCRIPTORS);
    }
    resource->info.count = (uint32_t)count;
}

static const SmeltSampler *constexpr_sampler(const Shader *shader, const Resource *resource) {
    SmeltResourceKind kind = resource->info.kind;
    if (kind != SMELT_RESOURCE_SAMPLER && kind != SMELT_RESOURCE_COMBINED_SAMPLER)
        return NULL;
    const SmeltSampler *by_id = map_get(&shader->options->binding.samplers_by_id, (MapKey){resource->info.spirv_id, 0});
    return by_id || !resource->request ? by_id : resource->request->sampler;
}

Resource *resource_add(Shader *shader, IrInst *variable) {
    const IrVariable *about = variable->variable;
    bool is_push = about->storage == SpvStorageClassPushConstant;
    Resource *resource = arena_new(&shader->arena, Resource);
    resource->variable = variable;
    resource->is_heap = about->builtin != SMELT_NONE;
    resource->info = (SmeltResource){
        .name = variable->name ? variable->name : "",
        .spirv_id = about->id,
        .set = is_push ? SMELT_PUSH_CONSTANT_SET : spirv_decoration(about->notes, SpvDecorationDescriptorSet, 0),
        .binding = is_push ? 0 : spirv_decoration(about->notes, SpvDecorationBinding, SMELT_NONE),
        .used = about->used,
        .d3d_register = SMELT_NONE,
    };
    resource->request = binding_request(&shader->options->binding, resource->info.set, resource->info.binding);
    resource->mapping = binding_mapping(resource->request, shader->info.stage);
    shader->arena.failure->word_offset = variable->word_offset;
    count_descriptors(shader, resource);

    const IrType *pointer = resource_element_pointer(shader, variable), *type = pointer->element;
    if (pointer->space != IR_THREAD)
        describe_buffer(shader, resource, pointer);
    else if (type->kind == IR_TYPE_IMAGE)
        describe_image(shader, resource, type);
    else if (type->kind == IR_TYPE_SAMPLER)
        resource->info.kind = SMELT_RESOURCE_SAMPLER;
    else if (type->kind == IR_TYPE_NAMED)
        resource->info.kind = SMELT_RESOURCE_ACCELERATION_STRUCTURE;
    else
        ir_unsupported(shader,
                       "%s is a uniform outside a block, or a struct of handles; compile the shader for Vulkan, and "
                       "legalize HLSL with spirv-opt --legalize-hlsl",
                       resource_describe(shader, resource));
    resource->sampler = constexpr_sampler(shader, resource);
    if (!variable->name || !*variable->name)
        variable->name = arena_format(&shader->arena, "_%u", about->id);

    variable->variable->resource = resource;
    list_push(&shader->arena, &shader->resources->list, resource);
    return resource;
}

static void link_counters(Shader *shader) {
    Map by_id = {0};
    resource_for_each (resource, shader) {
        uint32_t owner_id = resource->variable->variable->counter_of;
        resource->is_counter = resource->variable->variable->is_counter && shader->options->d3d_layout;
        if (!owner_id)
            continue;
        if (!by_id.count)
            for (uint32_t i = 0; i < shader->resources->list.count; i++) {
                Resource *other = shader->resources->list.items[i];
                map_set(&shader->arena, &by_id, (MapKey){other->info.spirv_id, 0}, other);
            }
        /* The views of a heap have one name, so any of them may be found. */
        const Resource *owner = map_get(&by_id, (MapKey){owner_id, 0});
        if (owner && owner != resource &&
            (owner->info.kind == SMELT_RESOURCE_STORAGE_BUFFER || resource_is_unsized(owner)))
            resource->info.counter_of = &owner->info;
    }
}

void resource_list(Shader *shader) {
    shader->resources = arena_new(&shader->arena, Resources);
    list_for_each (IrInst *, variable, &shader->variables) {
        const IrVariable *about = (*variable)->variable;
        if (ir_is_resource_storage(about->storage) && about->builtin == SMELT_NONE)
            resource_add(shader, *variable);
    }
    link_counters(shader);
}
