/* Turns the strips that a geometry shader emits into lists. Each stream gets a function:
 *
 *     EmitVertex();     ->   if (vertex_count >= 4) return;
 *                            run.vertices[vertex_count] = out;
 *                            strip = uint4(strip.yz, vertex_count++, strip.w + 1);   the last three, and the length
 *                            if (strip.w >= 3) { run.corners[0][3 * primitive_count] = strip.x; ... }
 *     EndPrimitive();   ->   strip.w = 0;
 *
 * In the mesh form the vertices and corners go to the mesh instead. */
#include "stage/geometry/geometry.h"

enum { LONGEST_PRIMITIVE = 3, STRIP_LENGTH = 3 };

typedef struct Stream {
    IrFunction *emit;
    IrInst *strip; /* null for points */
    IrInst *primitive_count;
} Stream;

typedef struct Emitter {
    Shader *shader;
    Stream streams[STAGE_STREAMS];
    IrInst *vertex_count;
    IrInst *outside; /* for each of the last three vertices, a bit for each negative cull distance; or null */
    IrInst *mesh;    /* or null */
    IrInst *recent;  /* what the last three vertices say of their primitive, which a mesh takes apart; or null */
} Emitter;

static bool is_emit(const IrInst *inst) {
    return inst->op == SpvOpEmitVertex || inst->op == SpvOpEmitStreamVertex;
}

static bool is_end(const IrInst *inst) {
    return inst->op == SpvOpEndPrimitive || inst->op == SpvOpEndStreamPrimitive;
}

static uint32_t stream_of(Shader *shader, IrInst *inst) {
    shader->arena.failure->word_offset = inst->word_offset;
    uint32_t stream = inst->operand_count ? ir_literal(shader, inst, 0) : 0;
    if (stream >= STAGE_STREAMS)
        ir_over_limit(shader, "the shader emits to stream %u; use streams 0 to %d", stream, STAGE_STREAMS - 1);
    return stream;
}

static IrInst *add_zeroed(Shader *shader, const IrType *type, const char *name) {
    IrInst *variable = ir_add_global(shader, ir_pointer(shader, type, IR_THREAD, 0), name);
    ir_add_operand(shader, variable, ir_zero(shader, type));
    return variable;
}

static IrInst *increment(IrBuilder *b, IrInst *value) {
    return stage_compute(b, value, IR_ADD, ir_uint(b->shader, 1));
}

/* ---- Where vertices and primitives go */

static void declare_run(Shader *shader) {
    const StagePlan *plan = shader->stage;
    const SmeltStageInfo *info = &plan->info;
    StageGeometry *geometry = plan->geometry;
    const IrType *corners = ir_array(shader, ir_basic(shader, IR_USHORT, 1),
                                     info->max_primitives * info->vertices_per_primitive, IR_ARRAY_PLAIN);
    const IrType *words = ir_array(shader, stage_uint(shader), geometry->stream_count, IR_ARRAY_PLAIN);
    const IrMember members[] = {
        {ir_array(shader, plan->out.type, info->max_vertices, IR_ARRAY_PLAIN), .name = "vertices"},
        {ir_array(shader, corners, geometry->stream_count, IR_ARRAY_PLAIN), .name = "corners"},
        {words, .name = "counts"},
        {words, .name = "firsts"},
    };
    geometry->run = ir_struct(shader, arena_format(&shader->arena, "%s_run", shader->info.entry_point));
    for (uint32_t i = 0; i < STAGE_RUN_FIRSTS + (uint32_t)geometry->has_feedback; i++)
        ir_add_member(shader, geometry->run, members[i]);
    IrBuilder b = ir_at_end(shader, &shader->globals->body);
    IrInst *runs = stage_buffer(shader, SMELT_AUX_OUTPUT, geometry->run, IR_DEVICE, 0);
    geometry->own_run = ir_element(&b, runs, stage_thread(&b));
}

static IrInst *run_part(IrBuilder *b, uint32_t member) {
    return ir_member(b, b->shader->stage->geometry->own_run, member);
}

static void call_mesh(IrBuilder *b, const Emitter *e, const char *call, IrInst *index, IrInst *value) {
    ir_metal(b, NULL, METAL(call, .effects = IR_WRITES_DEVICE), IR_ARGS(e->mesh, index, value));
}

static IrInst *recent_primitive(IrBuilder *b, const Emitter *e, IrInst *vertex) {
    return ir_element(b, e->recent, stage_scale(b, vertex, IR_MOD, LONGEST_PRIMITIVE));
}

static void put_vertex(IrBuilder *b, const Emitter *e, IrInst *index) {
    StagePlan *plan = b->shader->stage;
    stage_copy_variables(b, true);
    IrInst *out = plan->out.root, *value = ir_load(b, out);
    if (!e->mesh) {
        ir_store(b, ir_element(b, run_part(b, STAGE_RUN_VERTICES), index), value);
        return;
    }
    /* Shaders count on their outputs to stay as they are, so the last changes are made to a copy. */
    plan->out.root = ir_local(b, plan->out.type, "finished", NULL);
    ir_store(b, plan->out.root, value);
    stage_finish_outputs(b);
    call_mesh(b, e, "$0.set_vertex($1, $2)", index, ir_load(b, plan->out.root));
    plan->out.root = out;
    if (e->recent) {
        IrInst *of_primitive = ir_load(b, plan->shared_out.root);
        ir_store(b, recent_primitive(b, e, index), of_primitive);
    }
}

static void put_primitive(IrBuilder *b, const Emitter *e, uint32_t stream, IrInst *const *corners) {
    Shader *shader = b->shader;
    uint32_t count = shader->stage->info.vertices_per_primitive;
    IrInst *counter = e->streams[stream].primitive_count, *primitive = ir_load(b, counter);
    IrInst *first = stage_scale(b, primitive, IR_MUL, count);
    for (uint32_t i = 0; i < count; i++) {
        IrInst *index = i ? stage_compute(b, first, IR_ADD, ir_uint(shader, i)) : first;
        if (e->mesh) {
            call_mesh(b, e, "$0.set_index($1, $2)", index, corners[i]);
        } else {
            IrInst *cell = ir_element(b, ir_part(b, run_part(b, STAGE_RUN_CORNERS), stream), index);
            ir_store(b, cell, ir_convert(b, cell->type->element, corners[i]));
        }
    }
    if (e->recent)
        call_mesh(b, e, "$0.set_primitive($1, $2)", primitive, ir_load(b, recent_primitive(b, e, corners[0])));
    ir_store(b, counter, increment(b, primitive));
    if (!e->mesh) {
        IrInst *total = ir_load(b, counter);
        ir_store(b, ir_part(b, run_part(b, STAGE_RUN_COUNTS), stream), total);
    }
}

/* ---- Strips */

/* Moves the builder to where the vertex has completed a primitive. Every other triangle swaps its last two corners,
 * which keeps both its winding and its first vertex, the provoking one. */
static void extend_strip(IrBuilder *b, IrInst *strip, IrInst *vertex, IrInst **corners) {
    Shader *shader = b->shader;
    uint32_t count = shader->stage->info.vertices_per_primitive;
    IrInst *before = ir_load(b, strip), *kept = ir_swizzle(b, before, "yz");
    IrInst *length = increment(b, ir_extract(b, before, STRIP_LENGTH));
    ir_store(b, strip, ir_construct(b, before->type, IR_ARGS(kept, vertex, length)));
    IrInst *after = ir_load(b, strip);
    length = ir_extract(b, after, STRIP_LENGTH);
    *b = stage_when(b, length, IR_GE, ir_uint(shader, count));
    for (uint32_t i = 0; i < count; i++)
        corners[i] = ir_extract(b, after, LONGEST_PRIMITIVE - count + i);
    if (count < LONGEST_PRIMITIVE)
        return;
    IrInst *parity = stage_scale(b, length, IR_MOD, 2), *second = corners[1], *third = corners[2];
    IrInst *swaps = stage_named(ir_binary(b, ir_basic(shader, IR_BOOL, 1), parity, IR_EQ, ir_uint(shader, 0)), "swaps");
    corners[1] = ir_ternary(b, swaps, third, second);
    corners[2] = ir_ternary(b, swaps, second, third);
}

/* Shifts the vertex in, and returns whether no cull distance is negative in all corners of the primitive that it ends.
 */
static IrInst *escapes_culling(IrBuilder *b, IrInst *outside) {
    Shader *shader = b->shader;
    const IrType *flag = ir_basic(shader, IR_BOOL, 1);
    IrInst *none = ir_uint(shader, 0), *mask = NULL;
    list_for_each (StageSlot *, slot, &shader->stage->out.slots) {
        if ((*slot)->builtin != SpvBuiltInCullDistance)
            continue;
        IrInst *distance = ir_load(b, stage_member(b, *slot));
        IrInst *is_negative = ir_binary(b, flag, distance, IR_LT, ir_zero(shader, distance->type));
        IrInst *bit = ir_ternary(b, is_negative, ir_uint(shader, 1u << (*slot)->component % 32), none);
        mask = mask ? stage_compute(b, mask, IR_OR, bit) : bit;
    }
    IrInst *kept = ir_swizzle(b, ir_load(b, outside), "xy");
    ir_store(b, outside, ir_construct(b, outside->type->element, IR_ARGS(mask, kept)));
    IrInst *common = ir_load(b, ir_part(b, outside, 0));
    for (uint32_t i = 1; i < shader->stage->info.vertices_per_primitive; i++)
        common = stage_compute(b, common, IR_AND, ir_load(b, ir_part(b, outside, i)));
    return ir_binary(b, flag, common, IR_EQ, none);
}

static void build_stream(Emitter *e, uint32_t number) {
    Shader *shader = e->shader;
    const SmeltStageInfo *info = &shader->stage->info;
    Stream *stream = &e->streams[number];
    const char *suffix = number ? arena_format(&shader->arena, "%u", number) : "";
    stream->primitive_count =
        add_zeroed(shader, stage_uint(shader), arena_format(&shader->arena, "primitive_count%s", suffix));
    if (info->vertices_per_primitive > 1)
        stream->strip =
            add_zeroed(shader, ir_basic(shader, IR_UINT, 4), arena_format(&shader->arena, "strip%s", suffix));
    stream->emit =
        ir_add_function(shader, shader->globals, arena_format(&shader->arena, "emit_vertex%s", suffix), NULL);

    IrBuilder b = ir_at_end(shader, &stream->emit->body);
    IrInst *vertex = stage_named(ir_load(&b, e->vertex_count), "index"), *corners[LONGEST_PRIMITIVE] = {vertex};
    stage_leave_from(&b, vertex, ir_uint(shader, info->max_vertices));
    ir_store(&b, e->vertex_count, increment(&b, vertex));
    put_vertex(&b, e, vertex);
    IrInst *is_visible = e->outside ? escapes_culling(&b, e->outside) : NULL;
    if (stream->strip)
        extend_strip(&b, stream->strip, vertex, corners);
    if (is_visible)
        b = ir_at_end(shader, &ir_if(&b, is_visible)->regions[0]);
    put_primitive(&b, e, number, corners);
}

static void lower(Emitter *e, IrInst *inst) {
    Shader *shader = e->shader;
    const Stream *stream = &e->streams[stream_of(shader, inst)];
    IrBuilder b = ir_before(shader, inst);
    if (is_emit(inst) && stream->emit)
        ir_call(&b, stream->emit, IR_NO_ARGS);
    else if (is_end(inst) && stream->strip)
        ir_store(&b, ir_part(&b, stream->strip, STRIP_LENGTH), ir_uint(shader, 0));
    ir_remove(inst);
}

/* Returns a bit for each stream that is emitted to, and drawn or captured. */
static uint32_t find_streams(Shader *shader) {
    StageGeometry *geometry = shader->stage->geometry;
    uint32_t drawn = 1u << shader->options->rasterized_stream, streams = 0;
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            streams |= is_emit(inst) ? 1u << stream_of(shader, inst) : 0;
    streams &= geometry->has_feedback ? UINT32_MAX : drawn;
    while ((streams | drawn) >> geometry->stream_count)
        geometry->stream_count++;
    return streams;
}

void stage_emits(Shader *shader) {
    if (!stage_is(shader, SMELT_STAGE_GEOMETRY))
        ir_invalid(shader, "only a geometry shader can emit vertices and end primitives");
    const StagePlan *plan = shader->stage;
    uint32_t streams = find_streams(shader);
    Emitter e = {.shader = shader, .vertex_count = add_zeroed(shader, stage_uint(shader), "vertex_count")};
    if (plan->info.is_kernel)
        declare_run(shader);
    else
        e.mesh = stage_declare_mesh(shader);
    if (stage_culls_by_distance(shader) && stage_find_builtin(&plan->out, SpvBuiltInCullDistance))
        e.outside = add_zeroed(shader, ir_basic(shader, IR_UINT, LONGEST_PRIMITIVE), "outside");
    if (plan->shared_out.type)
        e.recent = add_zeroed(shader, ir_array(shader, plan->shared_out.type, LONGEST_PRIMITIVE, IR_ARRAY_VALUE),
                              "recent_primitives");
    for (uint32_t stream = 0; stream < STAGE_STREAMS; stream++)
        if (streams >> stream & 1)
            build_stream(&e, stream);
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            if (is_emit(inst) || is_end(inst))
                lower(&e, inst);
    if (!e.mesh)
        return;
    IrBuilder b = ir_at_exit(shader);
    IrInst *counter = e.streams[shader->options->rasterized_stream].primitive_count;
    ir_metal(&b, NULL, METAL("$0.set_primitive_count($1)", .effects = IR_WRITES_DEVICE),
             IR_ARGS(e.mesh, counter ? ir_load(&b, counter) : ir_uint(shader, 0)));
}
