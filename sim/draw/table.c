// Decides which parts a table has, and where they lie.
#include "draw/table.h"

#include "base/keep.h"
#include "draw/scene.h"

enum { EVALUATED_VERTICES = 512, EMITTED_VERTICES = 768, MESHES_OF_A_TASK = 4, MAX_MESH_OUTPUTS = 1024 };

typedef struct {
    const Chain *chain;
    const Drawing *drawing;
    Table *table;
    uint32_t record_count;
} Layout;

size_t section_record(const Section *section, uint32_t group, uint32_t item) {
    return section->first + ((size_t)group * section->per_group + item) * section->span;
}

static void add_section(Layout *layout, Part part, Section section) {
    section.first = layout->record_count;
    section.span = 1;
    for_each_leaf (leaf, section.leaves)
        if (leaf->word != ABSENT && (leaf->word + leaf->length - 1) / RECORD_WORDS >= section.span)
            section.span = (leaf->word + leaf->length - 1) / RECORD_WORDS + 1;
    layout->record_count = (uint32_t)section_record(&section, section.groups + 1, 0);
    layout->table->sections[part] = section;
}

static Leaves leaves_of(const Layout *layout, Stage stage, SpirvStorage storage, Rate rate) {
    return leaves_of_rate(interface_leaves(layout->chain->modules[stage], storage), rate);
}

// Adds a value that belongs to no variable.
static Leaves with_word(Leaves leaves, const char *name, ScalarKind kind, uint32_t word, uint32_t length) {
    *KEEP_PUSH(leaves.items, leaves.count) = (Leaf){.name = name,
                                                    .scalar = {kind, sizeof(Word)},
                                                    .length = length,
                                                    .built_in = ABSENT,
                                                    .location = ABSENT,
                                                    .word = word};
    return leaves;
}

static uint32_t threadgroup_count(const Pipeline *pipeline) {
    return pipeline->group_count[0] * pipeline->group_count[1] * pipeline->group_count[2];
}

static void lay_out_given(Layout *layout, const Pipeline *pipeline) {
    const Drawing *drawing = layout->drawing;
    Stage first = chain_first(layout->chain);
    if (first == STAGE_MESH && leaves_of(layout, first, STORAGE_PAYLOAD, RATE_VERTEX).count)
        add_section(layout, GIVEN_PAYLOADS,
                    (Section){leaves_of(layout, first, STORAGE_PAYLOAD, RATE_VERTEX), .groups = 1, .per_group = 1});
    if (first != STAGE_VERTEX && first != STAGE_TASK && first != STAGE_MESH)
        add_section(layout, GIVEN_VERTICES,
                    (Section){interface_leaves(layout->chain->modules[first], STORAGE_INPUT),
                              .groups = drawing->instance_count, .per_group = pipeline->drawing.vertex_count});
    if (first == STAGE_EVALUATION)
        add_section(layout, GIVEN_PATCHES,
                    (Section){leaves_of(layout, first, STORAGE_INPUT, RATE_PATCH),
                              .groups = drawing->vertex_count / drawing->patch_size, .per_group = 1});
}

static void lay_out_mesh(Layout *layout, uint32_t groups) {
    const SpirvModule *mesh = layout->chain->modules[STAGE_MESH];
    uint32_t vertices = spirv_mode(mesh, MODE_OUTPUT_VERTICES), primitives = spirv_mode(mesh, MODE_OUTPUT_PRIMITIVES);
    if (vertices > MAX_MESH_OUTPUTS || primitives > MAX_MESH_OUTPUTS)
        stop(EXIT_UNDECIDED, "the Vulkan driver lacks meshes of more than %d vertices or primitives", MAX_MESH_OUTPUTS);
    add_section(layout, KEPT_THREADGROUPS,
                (Section){with_word((Leaves){0}, "the number of primitives", SCALAR_UINT, WORD_PRIMITIVE_COUNT, 1),
                          NULL, "mesh", .groups = groups, .per_group = 1});
    add_section(layout, KEPT_VERTICES,
                (Section){leaves_of(layout, STAGE_MESH, STORAGE_OUTPUT, RATE_VERTEX), "vertex", "mesh",
                          .groups = groups, .per_group = vertices});
    add_section(layout, KEPT_PRIMITIVES,
                (Section){leaves_of(layout, STAGE_MESH, STORAGE_OUTPUT, RATE_PRIMITIVE), "primitive", "mesh",
                          .groups = groups, .per_group = primitives});
}

// A primitive has the layer, the viewport and the id of its first vertex.
static Leaves emitted_leaves(const Chain *chain, const SpirvModule *geometry, bool of_primitive) {
    Leaves outputs = interface_leaves(geometry, STORAGE_OUTPUT), chosen = {0};
    for_each_leaf (leaf, outputs)
        if (leaf->word != ABSENT && leaf->stream == chain_option(chain, SMELT_OPTION_RASTERIZED_STREAM) &&
            of_primitive ==
                (leaf->word == WORD_LAYER || leaf->word == WORD_VIEWPORT || leaf->word == WORD_PRIMITIVE_ID))
            *KEEP_PUSH(chosen.items, chosen.count) = *leaf;
    return chosen;
}

static void lay_out_emitted(Layout *layout) {
    const Drawing *drawing = layout->drawing;
    EmitShape shape = chain_emit_shape(layout->chain);
    uint32_t most = EMITTED_VERTICES / shape.corners;
    uint32_t emitted = drawing->vertex_count * drawing->instance_count * shape.invocations * shape.max_vertices;
    uint32_t groups = drawing->topology == TOPOLOGY_PATCH_LIST || emitted >= most ? most : emitted + 1;
    const SpirvModule *geometry = layout->chain->modules[STAGE_GEOMETRY];
    Leaves of_vertices = emitted_leaves(layout->chain, geometry, false),
           shared = emitted_leaves(layout->chain, geometry, true);
    add_section(layout, KEPT_THREADGROUPS,
                (Section){with_word((Leaves){0}, "the number of primitives", SCALAR_UINT, WORD_PRIMITIVE_COUNT, 1),
                          NULL, "draw", .groups = 1, .per_group = 1});
    add_section(layout, KEPT_VERTICES,
                (Section){of_vertices, "vertex", "primitive", .groups = groups, .per_group = shape.corners});
    add_section(layout, KEPT_PRIMITIVES, (Section){shared, NULL, "primitive", .groups = groups, .per_group = 1});
}

// What transform feedback captures is compared in place of a table.
static void lay_out_kept(Layout *layout, const Pipeline *pipeline) {
    const Drawing *drawing = layout->drawing;
    Stage last = chain_last(layout->chain);
    if (drawing->feedback_counts)
        return;
    Leaves leaves = leaves_of(layout, last, last == STAGE_TASK ? STORAGE_PAYLOAD : STORAGE_OUTPUT, RATE_VERTEX);
    if (last == STAGE_VERTEX) {
        if (scene_views_are_instances(layout->chain, drawing) && !interface_built_in(leaves, BUILT_IN_LAYER))
            leaves = with_word(leaves, "the layer of the view", SCALAR_UINT, WORD_LAYER, 1);
        add_section(layout, KEPT_VERTICES,
                    (Section){leaves, "vertex", drawing->view_count ? "instance and view" : "instance",
                              .groups = drawing->instance_count * drawing_views(drawing),
                              .per_group = drawing->vertex_count});
    } else if (last == STAGE_CONTROL) {
        uint32_t patches = drawing->vertex_count / drawing->patch_size;
        add_section(layout, KEPT_VERTICES,
                    (Section){leaves, "control point", "patch", .groups = patches,
                              .per_group = chain_patch_shape(layout->chain).output_points});
        add_section(layout, KEPT_PATCHES,
                    (Section){leaves_of(layout, last, STORAGE_OUTPUT, RATE_PATCH), NULL, "patch", .groups = patches,
                              .per_group = 1});
    } else if (last == STAGE_EVALUATION) {
        leaves = with_word(leaves, "the patch that has such a vertex", SCALAR_INT, WORD_PATCH, 1);
        add_section(layout, KEPT_VERTICES,
                    (Section){leaves, NULL, "vertex", .groups = EVALUATED_VERTICES, .per_group = 1});
    } else if (last == STAGE_GEOMETRY) {
        lay_out_emitted(layout);
    } else if (last == STAGE_TASK) {
        add_section(layout, KEPT_THREADGROUPS,
                    (Section){with_word(leaves, "the grid of meshes", SCALAR_UINT, WORD_MESH_GRID, 3), NULL,
                              "threadgroup", .groups = threadgroup_count(pipeline), .per_group = 1});
    } else if (last == STAGE_MESH) {
        lay_out_mesh(layout, layout->chain->paths[STAGE_TASK] ? MESHES_OF_A_TASK : threadgroup_count(pipeline));
    }
}

// The table is bound beside the shaders' own resources.
static uint32_t free_binding(const Pipeline *pipeline) {
    uint32_t binding = 0;
    for (size_t i = 0; i < pipeline->resource_count; i++)
        if (pipeline->resources[i].set == 0 && pipeline->resources[i].binding >= binding)
            binding = pipeline->resources[i].binding + 1;
    return binding;
}

const Table *table_invent(const Chain *chain, Pipeline *pipeline, const Temper *temper, Random *random) {
    Layout layout = {chain, &pipeline->drawing, KEEP(Table, 1), 0};
    lay_out_given(&layout, pipeline);
    lay_out_kept(&layout, pipeline);
    if (!layout.record_count)
        return NULL;
    layout.table->resource = (Resource){
        .name = "Records",
        .kind = RESOURCE_STORAGE,
        .writable = true,
        .binding = free_binding(pipeline),
        .heap_index = ABSENT,
        .buffer =
            pipeline_add_buffer(pipeline, "Records", (Scalar){SCALAR_HEX, 4}, layout.record_count * sizeof(Record), 1),
    };
    table_fill(layout.table, chain, &pipeline->drawing, temper, random);
    return layout.table;
}

const Table *table_for_other(const Table *table, const Chain *chain, const SpirvModule *other) {
    Table *copy = KEEP(Table, 1);
    *copy = *table;
    Section *sections = copy->sections;
    if (other->model == MODEL_VERTEX)
        sections[KEPT_VERTICES].leaves = leaves_of_rate(interface_leaves(other, STORAGE_OUTPUT), RATE_VERTEX);
    else
        sections[GIVEN_VERTICES].leaves = leaves_of_rate(interface_leaves(other, STORAGE_INPUT), RATE_VERTEX);
    if (other->model == MODEL_GEOMETRY) {
        sections[KEPT_VERTICES].leaves = emitted_leaves(chain, other, false);
        sections[KEPT_PRIMITIVES].leaves = emitted_leaves(chain, other, true);
    }
    return copy;
}
