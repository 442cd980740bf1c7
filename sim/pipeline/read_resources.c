// How a pipeline file binds its memory: Samplers, DescriptorSets and RootParameters.
#include "base/keep.h"
#include "pipeline/read.h"

#include <string.h>
#include <strings.h>

void read_samplers(Pipeline *pipeline, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i), comparison = node_find(node, "ComparisonOp");
        node_allow_keys(
            node, "Name Kind MinFilter MagFilter MipFilter Address BorderColor MinLOD MaxLOD MipLODBias ComparisonOp");
        *KEEP_PUSH(pipeline->samplers, pipeline->sampler_count) = (Sampler){
            .name = node_text(node_find(node, "Name")),
            .min_filter = (Filter)node_choice_or(node_find(node, "MinFilter"), "Nearest Linear", FILTER_LINEAR),
            .mag_filter = (Filter)node_choice_or(node_find(node, "MagFilter"), "Nearest Linear", FILTER_LINEAR),
            .mip_filter = (Filter)node_choice_or(node_find(node, "MipFilter"), "Nearest Linear", FILTER_NEAREST),
            .address = (AddressMode)node_choice_or(node_find(node, "Address"), "Repeat Mirror Clamp Border MirrorOnce",
                                                   ADDRESS_CLAMP),
            .border = (BorderColor)node_choice_or(node_find(node, "BorderColor"),
                                                  "TransparentBlack OpaqueBlack OpaqueWhite", BORDER_TRANSPARENT_BLACK),
            .min_lod = (float)node_double_or(node_find(node, "MinLOD"), 0),
            .max_lod = (float)node_double_or(node_find(node, "MaxLOD"), 1000),
            .lod_bias = (float)node_double_or(node_find(node, "MipLODBias"), 0),
            .compares = node_choice_or(node_find(node, "Kind"), "Sampler SamplerComparison", node_present(comparison)),
            .comparison = (Comparison)node_choice_or(
                comparison, "Never Less Equal LessEqual Greater NotEqual GreaterEqual Always", COMPARE_NEVER),
        };
    }
}

static const Sampler *read_sampler_name(const Pipeline *pipeline, Node name) {
    for (size_t i = 0; i < pipeline->sampler_count; i++)
        if (strcmp(pipeline->samplers[i].name, node_text(name)) == 0)
            return &pipeline->samplers[i];
    node_fail(name, "there is no sampler named '%s'", node_text(name));
}

static const struct {
    const char *name;
    ResourceKind kind;
    Shape shape;
    bool arrayed;
} kinds[] = {
    {"ConstantBuffer", RESOURCE_CONSTANTS, SHAPE_BUFFER, false},
    {"StructuredBuffer", RESOURCE_STORAGE, SHAPE_BUFFER, false},
    {"ByteAddressBuffer", RESOURCE_STORAGE, SHAPE_BUFFER, false},
    {"Buffer", RESOURCE_TEXTURE, SHAPE_BUFFER, false},
    {"Texture1D", RESOURCE_TEXTURE, SHAPE_1D, false},
    {"Texture1DArray", RESOURCE_TEXTURE, SHAPE_1D, true},
    {"Texture2D", RESOURCE_TEXTURE, SHAPE_2D, false},
    {"Texture2DArray", RESOURCE_TEXTURE, SHAPE_2D, true},
    {"Texture3D", RESOURCE_TEXTURE, SHAPE_3D, false},
    {"TextureCube", RESOURCE_TEXTURE, SHAPE_CUBE, false},
    {"TextureCubeArray", RESOURCE_TEXTURE, SHAPE_CUBE, true},
    {"Sampler", RESOURCE_SAMPLER, SHAPE_BUFFER, false},
    {"AccelerationStructure", RESOURCE_STRUCTURE, SHAPE_BUFFER, false},
};

static bool skip_prefix(const char **text, const char *prefix) {
    bool found = strncasecmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

static void require_shape(const Resource *resource, Node name) {
    const Extent *extent = &resource->buffer->extent;
    require_texture(resource->buffer, name);
    uint32_t faces = resource->shape == SHAPE_CUBE ? 6 : 1;
    if (resource->arrayed ? extent->layers % faces != 0 : extent->layers != faces)
        node_fail(name, "'%s' has %u ArraySlices; its Kind takes %s%u", resource->name, extent->layers,
                  resource->arrayed ? "a multiple of " : "", faces);
    if ((resource->shape != SHAPE_3D && extent->size[2] > 1) || (resource->shape == SHAPE_1D && extent->size[1] > 1) ||
        (resource->shape == SHAPE_CUBE && extent->size[0] != extent->size[1]))
        node_fail(name, "the Width, Height and Depth of '%s' do not fit its Kind", resource->name);
}

static Resource *read_kind_and_contents(Pipeline *pipeline, Node node) {
    Node name = node_find(node, "Name"), kind = node_find(node, "Kind"), sampler = node_find(node, "Sampler");
    const char *base = node_text(kind);
    bool writable = skip_prefix(&base, "RW"), combined = !writable && skip_prefix(&base, "Sampled");
    size_t row = 0;
    while (strcasecmp(base, kinds[row].name) != 0)
        if (++row == COUNT_OF(kinds))
            node_fail(kind,
                      "'%s' is not one of: ConstantBuffer, [RW]StructuredBuffer, [RW]ByteAddressBuffer, [RW]Buffer, "
                      "[RW|Sampled]Texture{1D,2D,3D,Cube}[Array], Sampler, AccelerationStructure",
                      node_text(kind));

    Resource *resource = pipeline_add_resource(pipeline, node_text(name), kinds[row].kind);
    resource->writable = writable;
    resource->shape = kinds[row].shape;
    resource->arrayed = kinds[row].arrayed;
    if (combined || resource->kind == RESOURCE_SAMPLER)
        resource->sampler = read_sampler_name(pipeline, node_present(sampler) ? sampler : name);
    if (resource->kind != RESOURCE_SAMPLER)
        resource->buffer = read_buffer_name(pipeline, name);
    if (resource->buffer && resource->buffer->holds_structures != (resource->kind == RESOURCE_STRUCTURE))
        node_fail(name, "a TLAS goes with the Kind AccelerationStructure, and nothing else does");
    if (resource->shape != SHAPE_BUFFER)
        require_shape(resource, name);
    else if (resource->kind == RESOURCE_TEXTURE && !resource->buffer->texel)
        node_fail(name, "no pixel format has the Format and Channels of '%s'", resource->name);
    return resource;
}

static uint32_t read_swizzle(Node node) {
    static const char sources[] = "01rgba";
    const char *text = node_text(node);
    if (strlen(text) != 4 || strspn(text, sources) != 4)
        node_fail(node, "expected four of r, g, b, a, 0 and 1, such as bgr1");
    uint32_t swizzle = 0;
    for (int channel = 0; channel < 4; channel++)
        swizzle |= (uint32_t)(strchr(sources, text[channel]) - sources + 1) << 8 * channel;
    return swizzle;
}

static void read_planes(const Pipeline *pipeline, Resource *resource, Node list) {
    if (node_count(list) > COUNT_OF(resource->planes))
        node_fail(list, "a texture has at most two further planes");
    for (size_t i = 0; i < node_count(list); i++) {
        resource->planes[i] = read_buffer_name(pipeline, node_item(list, i));
        require_texture(resource->planes[i], node_item(list, i));
    }
}

static void read_resource(Pipeline *pipeline, Node node, uint32_t set) {
    node_allow_keys(node,
                    "Name Kind Sampler Swizzle Planes MinLODClamp DirectXBinding VulkanBinding HasCounter HeapIndex");
    Node d3d = node_find(node, "DirectXBinding"), vulkan = node_find(node, "VulkanBinding");
    Node has_counter = node_find(node, "HasCounter");
    node_allow_keys(d3d, "Register Space");
    node_allow_keys(vulkan, "Binding CounterBinding");

    Resource *resource = read_kind_and_contents(pipeline, node);
    if (node_present(node_find(node, "Swizzle")))
        resource->swizzle = read_swizzle(node_find(node, "Swizzle"));
    read_planes(pipeline, resource, node_find(node, "Planes"));
    resource->min_lod = (float)node_double_or(node_find(node, "MinLODClamp"), 0);
    resource->set = resource->table = set;
    resource->heap_index = node_uint_or(node_find(node, "HeapIndex"), ABSENT);
    resource->d3d_register = node_present(d3d) ? node_uint(node_find(d3d, "Register")) : ABSENT;
    resource->d3d_space = node_uint_or(node_find(d3d, "Space"), set);
    resource->binding = node_present(vulkan) ? node_uint(node_find(vulkan, "Binding")) : resource->d3d_register;
    if (!node_present(d3d) && resource->heap_index == ABSENT)
        resource->d3d_register = resource->binding;
    resource->counter_binding = node_uint_or(node_find(vulkan, "CounterBinding"), ABSENT);
    if (resource->binding == ABSENT && resource->heap_index == ABSENT)
        node_fail(vulkan, "'%s' needs a VulkanBinding, a DirectXBinding or a HeapIndex", resource->name);
    if (node_present(has_counter) && node_scalar(has_counter, (Scalar){SCALAR_BOOL, 4}))
        resource->counter = pipeline_add_buffer(pipeline, keep_format("%s.counter", resource->name),
                                                (Scalar){SCALAR_UINT, 4}, 4, descriptor_array_length(resource));
}

void read_descriptor_sets(Pipeline *pipeline, Node list) {
    pipeline->set_count = (uint32_t)node_count(list);
    for (uint32_t set = 0; set < pipeline->set_count; set++) {
        node_allow_keys(node_item(list, set), "Resources");
        Node resources = node_find(node_item(list, set), "Resources");
        for (size_t i = 0; i < node_count(resources); i++)
            read_resource(pipeline, node_item(resources, i), set);
    }
}

void read_root_parameters(Pipeline *pipeline, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i), resource = node_find(node, "Resource");
        node_allow_keys(node, "Kind Name Resource");
        node_allow_keys(resource, "Name Kind");
        RootParameter *parameter = KEEP_PUSH(pipeline->root_parameters, pipeline->root_parameter_count);
        parameter->kind =
            (RootKind)node_choice_or(node_find(node, "Kind"), "Constant RootDescriptor DescriptorTable", -1);
        if (parameter->kind != ROOT_TABLE)
            parameter->buffer = read_buffer_name(pipeline, node_find(node_present(resource) ? resource : node, "Name"));
    }
}
