// The steps of "After tessellation" in docs/geometry.md.
#include "base/keep.h"
#include "streams/host.h"

#include <math.h>

enum { MAX_LEVEL = 64, MAX_PRIMITIVES = 1 << 19 };

// An application knows the greatest level that its shaders choose. The simulator looks it up.
static uint32_t room_for_primitives(const Patches *patches, size_t first) {
    float level = 1;
    for (const Record *patch = patches->constants.records + first;
         patch < patches->constants.records + first + patches->count; patch++)
        for (uint32_t word = WORD_OUTER_LEVELS; word < WORD_INNER_LEVELS + 2; word++)
            level = fmaxf(level, ceilf(fminf(patch->words[word].f, MAX_LEVEL)));
    double room = 2.0 * (level + 1) * (level + 1) * patches->count;
    if (room > (double)MAX_PRIMITIVES)
        stop(EXIT_UNDECIDED, "the simulator makes room for at most %d primitives of patches", MAX_PRIMITIVES);
    return (uint32_t)room;
}

// Vulkan's levels are floats, and Metal's factors halves. A jitter moves the points as much as that rounding can.
static void jitter_factors(const Render *render, const Patches *patches) {
    const Scalar half = {SCALAR_FLOAT, 2};
    size_t size = patch_factors_size(patches) * patches->count * render->scene->pipeline->drawing.instance_count;
    for (uint8_t *factor = patches->factors; render->jitter != 0 && factor < patches->factors + size;
         factor += half.size) {
        uint64_t bits = scalar_load(half, factor);
        double level = scalar_to_double(half, bits);
        if (level > 1 && level < (double)MAX_LEVEL && level != floor(level))
            scalar_store(half, factor, render->jitter > 0 ? bits + 1 : bits - 1);
    }
}

static bool subdivide_instance(Render *render, const Shader *shader, const Patches *patches, uint32_t instance) {
    static const SmeltTopology lists[] = {[1] = SMELT_TOPOLOGY_POINTS, SMELT_TOPOLOGY_LINES, SMELT_TOPOLOGY_TRIANGLES};
    const SmeltStageInfo *stage = smelt_result_stage_info(shader->reflection);
    const SmeltGeometryInfo *info = smelt_result_geometry_info(shader->reflection);
    if (!info || !info->tessellate_function || stage->vertices_per_primitive >= COUNT_OF(lists))
        stop(EXIT_FAILED, "%s: reflection does not say how it tessellates", shader->path);
    size_t first = (size_t)instance * patches->count;
    SmeltDraw *draw = allocate_unset("the draw's parameters", sizeof *draw);
    draw->topology = lists[stage->vertices_per_primitive];
    draw->primitive_count = room_for_primitives(patches, first);
    draw->instance_count = 1;
    draw->patch_count = patches->count;
    size_t threads = (size_t)draw->primitive_count * stage->vertices_per_primitive;
    Stream vertices = {.bytes = allocate_unset("the buffer of vertices", threads * stage->output_stride)};

    const struct {
        SmeltAuxKind kind;
        void *bytes;
    } buffers[] = {
        {SMELT_AUX_INDIRECT_PARAMS, draw},
        {SMELT_AUX_TESS_FACTORS, patches->factors + first * patch_factors_size(patches)},
        {SMELT_AUX_INDICES,
         allocate_unset("the first primitive of each patch", (patches->count + 1) * sizeof(uint32_t))},
        {SMELT_AUX_INPUT, patches->points.bytes + first * patches->size * patches->points.stride},
        {SMELT_AUX_PATCH_INPUT, patches->constants.bytes + first * patches->constants.stride},
        {SMELT_AUX_OUTPUT, vertices.bytes},
    };
    Slots slots = {0};
    void **arguments = render_begin_stage(render, STAGE_EVALUATION);
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        host_set_slot(&slots, shader, buffers[i].kind, buffers[i].bytes);
        render_set_buffer(shader, arguments, buffers[i].kind, buffers[i].bytes);
    }
    const MslEntry *tessellate = shader_added_function(shader, info->tessellate_function);
    return host_dispatch(render, shader, tessellate, slots_arguments(&slots, tessellate), info->scan_threads,
                         info->scan_threads) &&
           host_dispatch(render, shader, shader->entry, arguments, threads, 0) &&
           assemble_in_kernels(render, draw, &vertices);
}

bool subdivide_patches(Render *render, Patches *patches) {
    const Shader *shader = render->stages->programs[STAGE_EVALUATION]->shader;
    if (!patches->factors)
        patches_create_buffers(patches, shader);
    else
        jitter_factors(render, patches);
    for (uint32_t instance = 0; instance < render->scene->pipeline->drawing.instance_count; instance++)
        if (!subdivide_instance(render, shader, patches, instance))
            return false;
    return true;
}
