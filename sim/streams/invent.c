#include "streams/invent.h"

#include "base/keep.h"
#include "streams/requests.h"

#include <string.h>

// Whether a scene has feedback, and other formats, repeats after this many variants. Fewer topologies than this prime
// fit a geometry shader, so each topology meets each choice in time.
enum { CHOICE_PERIOD = 5 };

// ---- Topologies

static bool fits(const Chain *chain, Topology topology) {
    return topology != TOPOLOGY_PATCH_LIST &&
           (!chain->paths[STAGE_GEOMETRY] || topologies[topology].vertices == chain_emit_shape(chain).input_vertices);
}

unsigned streams_variant_count(const Chain *chain) {
    if (!chain_assembles(chain) || chain->paths[STAGE_EVALUATION])
        return 1;
    unsigned count = chain_last(chain) == STAGE_VERTEX;
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++)
        count += fits(chain, topology);
    return count;
}

// Where no fragment shader follows, some scenes go without feedback, to see what would be drawn: two in five of a
// geometry shader's, and the last variant of a vertex shader.
static bool goes_without_feedback(const Chain *chain, unsigned variant) {
    if (chain_last(chain) == STAGE_VERTEX)
        return (variant + 1) % streams_variant_count(chain) == 0;
    return chain_last(chain) == STAGE_GEOMETRY && variant % CHOICE_PERIOD % 2;
}

static bool reads(const Chain *chain, Stage stage, uint32_t built_in) {
    return chain->modules[stage] &&
           interface_built_in(interface_leaves(chain->modules[stage], STORAGE_INPUT), built_in);
}

// The largest draw has a vertex to spare, which makes no primitive of a list. The small ones still have a first, a
// middle and a last primitive, unless a shader may look its vertex or primitive up in a short table.
void streams_choose_topology(const Chain *chain, Drawing *drawing, const Recipe *recipe) {
    unsigned left = recipe->variant % streams_variant_count(chain);
    bool shows_vertices = chain_last(chain) == STAGE_VERTEX && goes_without_feedback(chain, recipe->variant);
    drawing->topology = shows_vertices ? TOPOLOGY_POINT_LIST : 0;
    while (!shows_vertices && (!fits(chain, drawing->topology) || left--))
        drawing->topology++;
    bool looks_up = reads(chain, STAGE_VERTEX, BUILT_IN_VERTEX_INDEX) ||
                    (recipe->instance_count == 1 && reads(chain, STAGE_GEOMETRY, BUILT_IN_PRIMITIVE_ID));
    uint32_t least = topologies[drawing->topology].vertices + (looks_up ? 0 : 2 * topologies[drawing->topology].step);
    drawing->vertex_count =
        recipe->vertex_count < least ? least : recipe->vertex_count + (recipe->vertex_count > FEW_VERTICES);
}

// ---- Viewports

// They lie in the four quarters of the target, and no two in the same place.
static void invent_viewports(Drawing *drawing, const uint32_t size[2]) {
    enum { SHIFTS = MAX_VIEWPORTS / 4 };
    Viewport *viewports = KEEP(Viewport, MAX_VIEWPORTS);
    for (uint32_t i = 0; i < MAX_VIEWPORTS; i++)
        for (uint32_t axis = 0; axis < 2; axis++) {
            viewports[i].origin[axis] = (i >> axis & 1) * (size[axis] / 2 - SHIFTS) + i / 4;
            viewports[i].size[axis] = size[axis] / 2 + 1;
        }
    drawing->viewports = viewports;
    drawing->viewport_count = MAX_VIEWPORTS;
}

// ---- Transform feedback

// Buffers that `may_fill` end at any vertex. Each starts where an earlier draw might have left off.
static void invent_feedback(const Chain *chain, Pipeline *pipeline, bool may_fill, Random *random) {
    enum { FEW = 24, MANY = 256, MOST_STRIDE = 2048 };
    const float filler = 12345;
    Drawing *drawing = &pipeline->drawing;
    FeedbackCounts start = {0};
    Leaves outputs = captured_outputs(chain);
    for_each_leaf (leaf, outputs) {
        uint32_t number = leaf->feedback.buffer, stride = leaf->feedback.stride;
        if (leaf->feedback.offset == ABSENT || drawing->feedback[number])
            continue;
        if (stride == 0 || stride % sizeof filler || stride > MOST_STRIDE)
            stop(EXIT_UNDECIDED, "the Vulkan driver lacks a feedback stride of %u bytes", stride);
        start.offsets[number] = (uint32_t)(random_next(random) % 3 * sizeof(double));
        size_t vertices = may_fill ? 1 + random_next(random) % FEW : MANY;
        Buffer *buffer = pipeline_add_buffer(pipeline, keep_format("feedback buffer %u", number),
                                             (Scalar){SCALAR_HEX, 4}, start.offsets[number] + vertices * stride, 1);
        for (size_t at = 0; at < buffer->size; at += sizeof filler)
            memcpy(buffer->bytes + at, &filler, sizeof filler);
        drawing->feedback[number] = buffer;
    }
    drawing->feedback_counts =
        pipeline_add_buffer(pipeline, "the counts of feedback", (Scalar){SCALAR_UINT, 4}, sizeof start, 1);
    memcpy(drawing->feedback_counts->bytes, &start, sizeof start);
}

// ---- Attributes

// Lines that show normals and the like are shorter than a pixel here, unless the attributes after the first are large.
static void enlarge_attributes(const Drawing *drawing) {
    const float factor = 24;
    for (size_t location = 1; location < drawing->attribute_count; location++) {
        const VertexAttribute *attribute = &drawing->attributes[location];
        for (size_t at = attribute->offset;
             attribute->channels && attribute->scalar.kind == SCALAR_FLOAT && at < drawing->vertices->size;
             at += drawing->vertices->stride) {
            Word words[2];
            words_load(attribute->scalar, 2, drawing->vertices->bytes + at, words);
            words_store(attribute->scalar, 2, drawing->vertices->bytes + at,
                        (Word[]){{words[0].f * factor}, {words[1].f * factor}});
        }
    }
}

static const TexelFormat *invent_format(ScalarKind kind, Random *random) {
    // Only their sizes and kinds matter here, as nothing but the shaders reads them.
    static const TexelFormat of_vertices_alone[] = {
        {"bgra8", 0, VK_FORMAT_B8G8R8A8_UNORM, TEXEL_UNORM, {8, 8, 8, 8}},
        {"rgb10_a2_snorm", 0, VK_FORMAT_A2B10G10R10_SNORM_PACK32, TEXEL_SNORM, {10, 10, 10, 2}},
    };
    static const char *const floats[] = {"rgb32f", "rgba16f",     "rgba16",  "rgba16_snorm",
                                         "rgba8",  "rgba8_snorm", "rgb10_a2"};
    static const char *const integers[] = {"rg32", "rgba16", "rgba8"};
    if (kind != SCALAR_FLOAT)
        return texel_format_named(
            keep_format("%s%s", integers[random_next(random) % COUNT_OF(integers)], kind == SCALAR_INT ? "i" : "ui"));
    size_t choice = random_next(random) % (COUNT_OF(floats) + COUNT_OF(of_vertices_alone));
    return choice < COUNT_OF(floats) ? texel_format_named(floats[choice])
                                     : &of_vertices_alone[choice - COUNT_OF(floats)];
}

// An object function converts its own attributes, so they get other formats, and the last goes by instance.
static void vary_attributes(const Drawing *drawing, Random *random) {
    unsigned count = 0;
    // None of its bytes is to be taken for a float, and moved a little.
    drawing->vertices->scalars = KEEP(PackedScalar, drawing->vertices->size);
    for (size_t location = 0; location < drawing->attribute_count; location++) {
        VertexAttribute *attribute = &drawing->attributes[location];
        if (!attribute->channels)
            continue;
        attribute->format = invent_format(attribute->scalar.kind, random);
        attribute->per_instance = count++ && location + 1 == drawing->attribute_count && random_next(random) % 2;
        for (size_t at = attribute->offset; at < drawing->vertices->size; at += drawing->vertices->stride) {
            Word words[4];
            Texel texel;
            words_load(attribute->scalar, 4, drawing->vertices->bytes + at, words);
            memcpy(&texel, words, sizeof texel);
            texel_store(attribute->format, drawing->vertices->bytes + at, texel);
        }
    }
}

void streams_invent(const Chain *chain, Pipeline *pipeline, const Recipe *recipe, Random *random) {
    Drawing *drawing = &pipeline->drawing;
    const SpirvModule *geometry = chain->modules[STAGE_GEOMETRY];
    const Buffer *target = scene_first_target(&(Scene){.pipeline = pipeline});
    if (target && geometry && interface_built_in(interface_leaves(geometry, STORAGE_OUTPUT), BUILT_IN_VIEWPORT))
        invent_viewports(drawing, target->extent.size);
    if (chain_captures(chain) && !goes_without_feedback(chain, recipe->variant))
        invent_feedback(chain, pipeline, recipe->variant % 3, random);
    if (!geometry || !drawing->vertices)
        return;
    if (target && chain_emit_shape(chain).corners == 2 && recipe->variant % 2 == 0)
        enlarge_attributes(drawing);
    else if (chain_option(chain, SMELT_OPTION_GEOMETRY_AS_MESH) && recipe->variant % CHOICE_PERIOD)
        vary_attributes(drawing, random);
}
