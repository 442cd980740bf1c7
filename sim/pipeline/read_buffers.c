// The memory of a pipeline file: Buffers and PushConstants.
#include "base/keep.h"
#include "pipeline/read.h"

#include <strings.h>

enum { MAX_BUFFER_SIZE = 1 << 28, MAX_ARRAY_SIZE = 1024, MAX_TEXTURE_SIZE = 16384, PUSH_CONSTANT_SIZE = 256 };

Scalar read_format(Node node) {
    Scalar scalar;
    if (!scalar_from_name(node_text(node), &scalar))
        node_fail(node, "'%s' is not one of: Hex8..64, UInt8..64, Int8..64, Float16..64, Depth32, Bool",
                  node_text(node));
    return scalar;
}

static uint32_t read_within(Node node, uint32_t fallback, uint32_t largest) {
    uint32_t value = node_uint_or(node, fallback);
    if (value < 1 || value > largest)
        node_fail(node, "expected a number from 1 to %u", largest);
    return value;
}

static void read_values(Node list, Scalar scalar, uint8_t *bytes) {
    for (size_t i = 0; i < node_count(list); i++)
        scalar_store(scalar, bytes + i * scalar.size, node_scalar(node_item(list, i), scalar));
}

static Buffer *read_listed_contents(Pipeline *pipeline, Node data, const char *name, Scalar scalar,
                                    uint32_t array_size) {
    bool nested = array_size > 1 || (node_count(data) && node_is_list(node_item(data, 0)));
    if (nested && node_count(data) != array_size)
        node_fail(data, "ArraySize is %u, so expected that many lists; found %zu items", array_size, node_count(data));
    size_t count = node_count(nested ? node_item(data, 0) : data);
    Buffer *buffer = pipeline_add_buffer(pipeline, name, scalar, count * scalar.size, array_size);
    for (uint32_t element = 0; element < array_size; element++) {
        Node values = nested ? node_item(data, element) : data;
        if (node_count(values) != count)
            node_fail(values, "this list has %zu values, but the first has %zu", node_count(values), count);
        read_values(values, scalar, buffer_element(buffer, element));
    }
    return buffer;
}

static Buffer *read_contents(Pipeline *pipeline, Node node) {
    Node name = node_find(node, "Name"), data = node_find(node, "Data");
    Node fill_size = node_find(node, "FillSize"), fill_value = node_find(node, "FillValue");
    if (pipeline_find_buffer(pipeline, node_text(name)))
        node_fail(name, "there is already a buffer named '%s'", node_text(name));
    Scalar scalar = read_format(node_find(node, "Format"));
    uint32_t array_size = read_within(node_find(node, "ArraySize"), 1, MAX_ARRAY_SIZE);
    if (node_present(data) == node_present(fill_size))
        node_fail(data, "buffer '%s' needs either Data or FillSize", node_text(name));
    if (node_present(data))
        return read_listed_contents(pipeline, data, node_text(name), scalar, array_size);

    uint32_t size = read_within(fill_size, 0, MAX_BUFFER_SIZE / array_size);
    if (size % scalar.size)
        node_fail(fill_size, "%u bytes is no whole number of %u-byte values", size, scalar.size);
    Buffer *buffer = pipeline_add_buffer(pipeline, node_text(name), scalar, size, array_size);
    uint64_t bits = node_present(fill_value) ? node_scalar(fill_value, scalar) : 0;
    for (size_t at = 0; at < buffer->size * array_size; at += scalar.size)
        scalar_store(scalar, buffer->bytes + at, bits);
    return buffer;
}

static Extent read_extent(Node node) {
    node_allow_keys(node, "Width Height Depth ArraySlices MipLevels");
    if (!node_present(node))
        return (Extent){0};
    Extent extent = {
        .size = {read_within(node_find(node, "Width"), 0, MAX_TEXTURE_SIZE),
                 read_within(node_find(node, "Height"), 1, MAX_TEXTURE_SIZE),
                 read_within(node_find(node, "Depth"), 1, MAX_TEXTURE_SIZE)},
        .layers = read_within(node_find(node, "ArraySlices"), 1, MAX_TEXTURE_SIZE),
        .samples = 1,
    };
    uint32_t full_chain = 1;
    while ((extent.size[0] | extent.size[1] | extent.size[2]) >> full_chain)
        full_chain++;
    extent.levels = read_within(node_find(node, "MipLevels"), 1, full_chain);
    return extent;
}

static const TexelFormat *read_pixel_format(Node node, Scalar scalar, uint32_t channels) {
    Node name = node_find(node, "PixelFormat");
    if (strcasecmp(node_text(node_find(node, "Format")), "Depth32") == 0)
        return texel_format_named("d32f");
    // As in Direct3D, a channel of 64 bits is two of 32.
    if (!node_present(name) && scalar.size == 8 && channels <= 2)
        return texel_format_named(channels == 1 ? "rg32ui" : "rgba32ui");
    if (!node_present(name))
        return texel_format_from_scalars(scalar, channels);
    const TexelFormat *format = texel_format_named(node_text(name));
    if (!format)
        node_fail(name, "'%s' is not one of GLSL's image formats, such as rgba8 or r32ui", node_text(name));
    return format;
}

static void read_addresses(const Pipeline *pipeline, Buffer *buffer, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i), offset = node_find(node, "Offset");
        node_allow_keys(node, "Offset Buffer");
        Link link = {.offset = node_uint_or(offset, 0),
                     .target = read_buffer_name(pipeline, node_find(node, "Buffer"))};
        if (link.offset + sizeof(uint64_t) > buffer->size)
            node_fail(offset, "an address takes 8 bytes, and '%s' has only %zu in all", buffer->name, buffer->size);
        *KEEP_PUSH(buffer->links, buffer->link_count) = link;
    }
}

void read_buffers(Pipeline *pipeline, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i);
        node_allow_keys(
            node, "Name Format Stride Channels PixelFormat ArraySize OutputProps Data FillSize FillValue Addresses");
        Buffer *buffer = read_contents(pipeline, node);
        uint32_t channels = read_within(node_find(node, "Channels"), 1, 4);
        buffer->stride = read_within(node_find(node, "Stride"), channels * buffer->scalar.size, MAX_BUFFER_SIZE);
        buffer->texel = read_pixel_format(node, buffer->scalar, channels);
        buffer->extent = read_extent(node_find(node, "OutputProps"));
    }
}

void read_buffer_addresses(const Pipeline *pipeline, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i);
        read_addresses(pipeline, read_buffer_name(pipeline, node_find(node, "Name")), node_find(node, "Addresses"));
    }
}

Buffer *read_buffer_name(const Pipeline *pipeline, Node name) {
    Buffer *buffer = pipeline_find_buffer(pipeline, node_text(name));
    if (!buffer)
        node_fail(name, "there is no buffer named '%s'", node_text(name));
    return buffer;
}

void require_texture(const Buffer *buffer, Node name) {
    if (!buffer->texel)
        node_fail(name, "no pixel format has the Format and Channels of '%s'", buffer->name);
    if (!buffer->extent.levels)
        node_fail(name, "'%s' needs OutputProps to be a texture", buffer->name);
    size_t needed = extent_level_start(&buffer->extent, buffer->extent.levels) * texel_size(buffer->texel);
    if (buffer->size != needed)
        node_fail(name, "'%s' has %zu bytes, but its OutputProps take %zu", buffer->name, buffer->size, needed);
}

void read_push_constants(Pipeline *pipeline, Node list) {
    if (node_count(list))
        pipeline->push_constants =
            pipeline_add_buffer(pipeline, "PushConstants", (Scalar){SCALAR_HEX, 4}, PUSH_CONSTANT_SIZE, 1);
    size_t size = 0;
    for (size_t i = 0; i < node_count(list); i++) {
        node_allow_keys(node_item(list, i), "Stage Values");
        Node values = node_find(node_item(list, i), "Values");
        for (size_t v = 0; v < node_count(values); v++) {
            Node value = node_item(values, v), data = node_find(value, "Data");
            node_allow_keys(value, "Format Offset Data");
            Scalar scalar = read_format(node_find(value, "Format"));
            size_t offset = node_uint_or(node_find(value, "Offset"), 0);
            if (offset + node_count(data) * scalar.size > PUSH_CONSTANT_SIZE)
                node_fail(data, "push constants end at byte %d", PUSH_CONSTANT_SIZE);
            read_values(data, scalar, pipeline->push_constants->bytes + offset);
            size = offset + node_count(data) * scalar.size > size ? offset + node_count(data) * scalar.size : size;
        }
    }
    if (pipeline->push_constants)
        pipeline->push_constants->size = size;
}
