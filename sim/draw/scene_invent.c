// Makes up what a chain of shaders draws, and the targets that it draws to.
#include "base/keep.h"
#include "draw/scene.h"
#include "streams/invent.h"

// The bases are odd, so that a wrong one shows in the lowest bits of an index.
enum { FIRST_VERTEX = 3, FIRST_INSTANCE = 1, FIRST_VIEW = 1, VIEWS = 2, LAYERS = 4 };

// No pixel's centre lies near the diagonal of these, or of their quarters. A lone fragment shader gets few pixels, as
// all of them count.
static const uint32_t small_size[2] = {12, 8};
static const uint32_t large_size[2] = {48, 32};

static void invent_attributes(Pipeline *pipeline, const SpirvModule *vertex, const Temper *temper, Random *random) {
    enum { ATTRIBUTE_SIZE = 4 * sizeof(Word) };
    Drawing *drawing = &pipeline->drawing;
    drawing->attributes = KEEP(VertexAttribute, MAX_LOCATIONS);
    size_t stride = (size_t)MAX_LOCATIONS * ATTRIBUTE_SIZE;
    drawing->vertices = pipeline_add_buffer(pipeline, "Vertices", (Scalar){SCALAR_HEX, 4},
                                            (drawing->first_vertex + drawing->vertex_count) * stride, 1);
    drawing->vertices->stride = (uint32_t)stride;
    Leaves inputs = interface_leaves(vertex, STORAGE_INPUT);
    for_each_leaf (leaf, inputs) {
        if (leaf->built_in != ABSENT)
            continue;
        VertexAttribute *attribute = &drawing->attributes[leaf->location];
        *attribute = (VertexAttribute){leaf->name, leaf->scalar, 4, .offset = leaf->location * ATTRIBUTE_SIZE};
        if (leaf->location >= drawing->attribute_count)
            drawing->attribute_count = leaf->location + 1;
        for (size_t at = attribute->offset; at < drawing->vertices->size; at += stride)
            for (uint32_t i = 0; i < 4; i++) {
                Word word = invent_word(random, temper, leaf->scalar, i);
                words_store(leaf->scalar, 1, drawing->vertices->bytes + at + i * leaf->scalar.size, &word);
            }
        for (size_t at = attribute->offset; leaf->wide.size && at < drawing->vertices->size; at += stride)
            for (size_t i = 0; i < ATTRIBUTE_SIZE; i += leaf->wide.size)
                invent_wide(random, temper, leaf->wide, drawing->vertices->bytes + at + i);
    }
}

// Each vertex comes once, in a shuffled order.
static void invent_indices(Pipeline *pipeline, uint32_t size, Random *random) {
    Drawing *drawing = &pipeline->drawing;
    Scalar scalar = {SCALAR_UINT, size};
    drawing->indices = pipeline_add_buffer(pipeline, "Indices", scalar, (size_t)drawing->vertex_count * size, 1);
    uint8_t *bytes = drawing->indices->bytes;
    for (size_t i = 0; i < drawing->vertex_count; i++) {
        size_t other = random_next(random) % (i + 1);
        scalar_store(scalar, bytes + i * size, scalar_load(scalar, bytes + other * size));
        scalar_store(scalar, bytes + other * size, i);
    }
}

// A kernel is translated for one kind of draw, so the command line says whether that has indices.
static void invent_vertices(const Chain *chain, Pipeline *pipeline, const Recipe *recipe, Random *random) {
    bool is_wild = recipe->vertex_count > FEW_VERTICES;
    bool is_kernel = chain->paths[STAGE_CONTROL] || chain_assembles(chain) ||
                     chain_option(chain, SMELT_OPTION_VERTEX_FOR_TESSELLATION) ||
                     chain_option(chain, SMELT_OPTION_FEEDS_GEOMETRY);
    uint32_t index_type = chain_option(chain, SMELT_OPTION_VERTEX_INDEX_TYPE);
    if (is_wild && !chain_option(chain, SMELT_OPTION_ENABLE_BASE_INDEX_ZERO)) {
        pipeline->drawing.first_vertex = FIRST_VERTEX;
        pipeline->drawing.first_instance = FIRST_INSTANCE;
    }
    if (is_kernel ? index_type != SMELT_INDEX_TYPE_NONE || recipe->adds_indices : is_wild)
        invent_indices(pipeline, index_type == SMELT_INDEX_TYPE_UINT32 ? 4 : 2, random);
    invent_attributes(pipeline, chain->modules[STAGE_VERTEX], &recipe->temper, random);
}

static const SpirvVariable *find_attachment(const SpirvModule *fragment, uint32_t index) {
    for (size_t i = 0; fragment && i < fragment->variable_count; i++) {
        SpirvDescriptor descriptor;
        const SpirvVariable *variable = fragment->variables[i];
        if (variable->used && spirv_descriptor(variable, &descriptor) && descriptor.type->subpass &&
            (index == ABSENT || variable->decorations.input_attachment == index))
            return variable;
    }
    return NULL;
}

// Vulkan cannot tell a tessellation or mesh shader which instance or task it serves, and so where to keep its outputs.
// Made-up input attachments have one layer, which is too few for views.
static void choose_counts(const Chain *chain, Pipeline *pipeline, const Recipe *recipe) {
    Drawing *drawing = &pipeline->drawing;
    Stage first = chain_first(chain), last = chain_last(chain);
    bool is_single = last != STAGE_FRAGMENT && last != STAGE_VERTEX;
    bool assembles = chain_assembles(chain);
    drawing->vertex_count = recipe->vertex_count;
    drawing->instance_count =
        (first == STAGE_VERTEX && (!is_single || assembles)) || first == STAGE_GEOMETRY ? recipe->instance_count : 1;
    if (first == STAGE_FRAGMENT) {
        bool needs_points =
            interface_built_in(interface_leaves(chain->modules[first], STORAGE_INPUT), BUILT_IN_POINT_COORD);
        drawing->topology = needs_points ? TOPOLOGY_POINT_LIST : TOPOLOGY_TRIANGLE_LIST;
        drawing->vertex_count = needs_points ? 2 : 4 * 6;
    } else if (chain->paths[STAGE_CONTROL] || chain->paths[STAGE_EVALUATION]) {
        drawing->topology = TOPOLOGY_PATCH_LIST;
        drawing->patch_size = chain_patch_shape(chain).input_points;
        drawing->vertex_count = (recipe->vertex_count + 3) / 4 * drawing->patch_size;
    } else if (assembles) {
        streams_choose_topology(chain, drawing, recipe);
    } else if (first != STAGE_VERTEX && (first == last || !is_single)) {
        pipeline->group_count[0] = recipe->instance_count;
        pipeline->group_count[1] = recipe->vertex_count > FEW_VERTICES ? 2 : 1;
    }
    if (chain_option(chain, SMELT_OPTION_MULTIVIEW) &&
        !chain_option(chain, SMELT_OPTION_VIEW_INDEX_FROM_DEVICE_INDEX) && !is_single && !chain_captures(chain) &&
        !find_attachment(chain->modules[STAGE_FRAGMENT], ABSENT)) {
        drawing->first_view = recipe->vertex_count > FEW_VERTICES ? FIRST_VIEW : 0;
        drawing->view_count = VIEWS;
    }
}

static Buffer *add_target(Pipeline *pipeline, const char *name, const TexelFormat *format, Extent extent) {
    Buffer *target = pipeline_add_buffer(pipeline, name, (Scalar){SCALAR_HEX, 4},
                                         extent_level_start(&extent, 1) * texel_size(format), 1);
    target->texel = format;
    target->extent = extent;
    return target;
}

static void add_color_target(Pipeline *pipeline, uint32_t index, ScalarKind kind, Extent extent) {
    Drawing *drawing = &pipeline->drawing;
    if (index >= MAX_RENDER_TARGETS || drawing->targets[index])
        return;
    const TexelFormat *format = texel_format_from_scalars((Scalar){kind, sizeof(Word)}, 4);
    drawing->targets[index] = add_target(pipeline, keep_format("color %u", index), format, extent);
    if (index >= drawing->target_count)
        drawing->target_count = index + 1;
}

// With framebuffer fetch, input attachment n is colour target n, which starts with made-up texels.
static void attach_inputs(const SpirvModule *fragment, Pipeline *pipeline, Extent extent, const Temper *temper,
                          Random *random) {
    for (uint32_t index = 0; index < MAX_RENDER_TARGETS; index++) {
        const SpirvVariable *variable = find_attachment(fragment, index);
        SpirvDescriptor descriptor;
        if (!variable || !spirv_descriptor(variable, &descriptor))
            continue;
        if (descriptor.type->multisampled || descriptor.count != 1)
            stop(EXIT_UNDECIDED, "the rasteriser lacks framebuffer fetch of samples and arrays: '%s'",
                 variable->decorations.name);
        Scalar scalar = {descriptor.type->scalar.kind, sizeof(Word)};
        add_color_target(pipeline, index, scalar.kind, extent);
        Buffer *target = pipeline->drawing.targets[index];
        for (size_t at = 0; at < target->size; at += scalar.size)
            scalar_store(scalar, target->bytes + at, invent_scalar(random, scalar, temper->data, true));
        for (Resource *resource = pipeline->resources; resource < pipeline->resources + pipeline->resource_count;
             resource++)
            if (resource->kind == RESOURCE_TEXTURE && resource->set == variable->decorations.set &&
                resource->binding == variable->decorations.binding)
                resource->buffer = target;
    }
}

static void invent_targets(const Chain *chain, Pipeline *pipeline, const Temper *temper, Random *random) {
    Drawing *drawing = &pipeline->drawing;
    const SpirvModule *fragment = chain->modules[STAGE_FRAGMENT];
    Stage geometry = chain_last_before_raster(chain);
    const uint32_t *size = geometry == STAGE_COUNT ? small_size : large_size;
    Extent extent = {.size = {size[0], size[1], 1}, .layers = 1, .levels = 1, .samples = 1};
    if (drawing->view_count)
        extent.layers = drawing->first_view + drawing->view_count;
    else if (geometry != STAGE_COUNT && !find_attachment(fragment, ABSENT) &&
             interface_built_in(interface_leaves(chain->modules[geometry], STORAGE_OUTPUT), BUILT_IN_LAYER))
        extent.layers = LAYERS;

    Leaves outputs = interface_leaves(fragment, STORAGE_OUTPUT);
    for_each_leaf (leaf, outputs)
        if (leaf->blend_index == 0)
            add_color_target(pipeline, leaf->location, leaf->scalar.kind, extent);
    if (chain_option(chain, SMELT_OPTION_FRAMEBUFFER_FETCH_SUBPASS))
        attach_inputs(fragment, pipeline, extent, temper, random);
    // Vulkan takes one image for both, so they take turns.
    if (interface_built_in(outputs, BUILT_IN_STENCIL) && random_next(random) % 2)
        drawing->stencil = add_target(pipeline, "stencil", texel_format_named("s8"), extent);
    else
        drawing->depth = add_target(pipeline, "depth", texel_format_named("d32f"), extent);
    scene_clear_depth(drawing->depth);
}

Scene scene_invent(const Chain *chain, const Recipe *recipe, Random *random) {
    Scene scene = {.pipeline = pipeline_create(), .depth_test = COMPARE_ALWAYS};
    Pipeline *pipeline = scene.pipeline;
    const SpirvModule *modules[STAGE_COUNT];
    size_t count = 0;
    for_each_stage(stage, chain) {
        modules[count++] = chain->modules[stage];
        pipeline->shaders[stage] = (PipelineShader){.present = true, .entry = chain->modules[stage]->entry};
    }

    // What is drawn must stay on the screen.
    Temper temper = recipe->temper;
    temper.near_identity |= count > 1 && chain->paths[STAGE_FRAGMENT];
    const char *failure = invent_resources(pipeline, modules, count, &temper, random);
    if (failure)
        stop(EXIT_UNDECIDED, "%s", failure);
    choose_counts(chain, pipeline, recipe);
    if (chain->paths[STAGE_VERTEX])
        invent_vertices(chain, pipeline, recipe, random);
    if (chain->paths[STAGE_FRAGMENT])
        invent_targets(chain, pipeline, &temper, random);
    if (chain_assembles(chain))
        streams_invent(chain, pipeline, recipe, random);
    scene.table = table_invent(chain, pipeline, &temper, random);
    return scene;
}
