/* Adds the two kernels of transform feedback, which must write whole primitives in the order of the draw.
 *
 *     main0_count     one threadgroup: numbers the primitives, finds how many fit, and advances the host's state
 *     main0_capture   a thread for each run, or for each primitive: copies those that fit
 *
 * Without a geometry shader every primitive has its number already. */
#include "stage/geometry/geometry.h"

typedef struct Feedback {
    Shader *shader;
    StageGeometry *geometry;
    IrInst *state;
    IrInst *buffers[SMELT_FEEDBACK_BUFFERS];
} Feedback;

static uint32_t stride_in(const Feedback *f, uint32_t buffer, uint32_t stream) {
    return f->geometry->info.feedback_stream[buffer] == stream ? f->geometry->info.feedback_stride[buffer] : 0;
}

static IrInst *corner_count(IrBuilder *b) {
    Shader *shader = b->shader;
    if (shader->stage->info.vertices_per_primitive)
        return ir_uint(shader, shader->stage->info.vertices_per_primitive);
    return ir_metal(b, stage_uint(shader), METAL_HELPER("drawn_corners"), IR_ARGS(stage_draw(shader)));
}

static IrInst *state_word(IrBuilder *b, const Feedback *f, const char *pattern, uint32_t index) {
    return ir_metal(b, stage_uint(b->shader), METAL(pattern, .effects = IR_READS_DEVICE),
                    IR_ARGS(f->state, ir_uint(b->shader, index)));
}

static IrInst *live_primitives(IrBuilder *b) {
    return ir_metal(b, stage_uint(b->shader), METAL_HELPER("live_primitives"), IR_ARGS(stage_draw(b->shader)));
}

/* ---- Counting */

static void advance(IrBuilder *b, const Feedback *f, uint32_t stream, IrInst *primitives) {
    Shader *shader = f->shader;
    IrInst *parts[SMELT_FEEDBACK_BUFFERS];
    for (uint32_t buffer = 0; buffer < SMELT_FEEDBACK_BUFFERS; buffer++)
        parts[buffer] = ir_uint(shader, stride_in(f, buffer, stream));
    IrInst *strides = ir_construct(b, ir_basic(shader, IR_UINT, 4), SMELT_FEEDBACK_BUFFERS, parts);
    ir_metal(b, NULL, (MetalOp){METAL_HELPER_FIELDS("advance_feedback"), .effects = IR_READS_DEVICE | IR_WRITES_DEVICE},
             IR_ARGS(f->state, ir_uint(shader, stream), primitives, corner_count(b), strides));
}

static void build_count_function(const Feedback *f) {
    Shader *shader = f->shader;
    IrBuilder b = stage_add_function(shader, &f->geometry->count_function, "kernel", NULL, "count");
    IrInst *thread = stage_added_input(&b, "thread_index_in_threadgroup"), *totals[STAGE_STREAMS];
    if (f->geometry->run) {
        IrInst *runs = stage_added_output(shader, 0), *sums = stage_scan_memory(&b);
        IrInst *count = stage_named(stage_draw_threads(&b), "run_count");
        MetalOp number = {"smelt_number_primitives($&0, $*1)", "number_primitives",
                          .effects = IR_READS_ANY | IR_WRITES_DEVICE | IR_WRITES_THREADGROUP};
        for (uint32_t stream = 0; stream < f->geometry->stream_count; stream++)
            totals[stream] = stage_named(
                ir_metal(&b, count->type, number, IR_ARGS(runs, count, ir_uint(shader, stream), sums, thread)),
                "total");
    } else {
        f->geometry->info.scan_threads = 1;
        IrInst *each = live_primitives(&b);
        totals[0] = stage_compute(&b, each, IR_MUL, stage_draw_word(&b, "instance_count"));
    }
    IrBuilder first = stage_when(&b, thread, IR_EQ, ir_uint(shader, 0));
    for (uint32_t stream = 0; stream < (f->geometry->run ? f->geometry->stream_count : 1); stream++)
        advance(&first, f, stream, totals[stream]);
}

/* ---- Copying */

static void copy_capture(IrBuilder *b, const StageCapture *capture, IrInst *bytes, IrInst *start) {
    Shader *shader = b->shader;
    IrInst *value = stage_read_leaf(b, capture->leaf, NULL, NULL);
    if (value->type->scalar->kind == IR_TYPE_BOOL)
        value = ir_convert(b, ir_basic(shader, IR_UINT, value->type->count), value);
    /* A host may start a buffer at any multiple of four bytes. */
    const char *store = value->type->bits > 32 ? "*(device packed_uint2*)($&0 + $1 + $2) = as_type<uint2>($3)"
                                               : "*(device $t3*)($&0 + $1 + $2) = $3";
    for (uint32_t i = 0; i < capture->count; i++) {
        IrInst *component = value->type->count > 1 ? ir_extract(b, value, capture->first + i) : value;
        IrInst *offset = ir_uint(shader, capture->offset + i * stage_capture_size(capture->leaf));
        ir_metal(b, NULL, METAL(store, .effects = IR_WRITES_DEVICE), IR_ARGS(bytes, start, offset, component));
    }
}

/* `rest` counts this vertex and those that the draw writes after it: the buffer's offset is past them already. */
static void copy_vertex(IrBuilder *b, const Feedback *f, uint32_t stream, IrInst *record, IrInst *rest) {
    Shader *shader = f->shader;
    StageRecord *out = &shader->stage->out;
    IrInst *in_kernel = out->root;
    out->root = ir_local(b, out->type, "out", NULL);
    ir_store(b, out->root, ir_load(b, record));
    for (uint32_t buffer = 0; buffer < SMELT_FEEDBACK_BUFFERS; buffer++) {
        uint32_t stride = stride_in(f, buffer, stream);
        if (!stride)
            continue;
        IrBuilder bound = stage_when(b, state_word(b, f, "$0.size[$1]", buffer), IR_NE, ir_uint(shader, SMELT_NONE));
        IrInst *end = state_word(&bound, f, "$0.offset[$1]", buffer);
        IrInst *start =
            stage_named(stage_compute(&bound, end, IR_SUB, stage_scale(&bound, rest, IR_MUL, stride)), "start");
        list_for_each (const StageCapture, capture, &f->geometry->captures)
            if (capture->buffer == buffer && capture->leaf->slot)
                copy_capture(&bound, capture, f->buffers[buffer], start);
    }
    out->root = in_kernel;
}

static void copy_run(IrBuilder *b, const Feedback *f, uint32_t stream, IrInst *run) {
    uint32_t corners = f->shader->stage->info.vertices_per_primitive;
    IrInst *first = ir_load(b, ir_part(b, ir_member(b, run, STAGE_RUN_FIRSTS), stream));
    IrInst *written = state_word(b, f, "$0.scratch[$1]", stream), *corner;
    IrBuilder fits = stage_when(b, first, IR_LT, written);
    IrInst *room = stage_named(stage_compute(&fits, written, IR_SUB, first), "room");
    IrInst *count = ir_load(&fits, ir_part(&fits, ir_member(&fits, run, STAGE_RUN_COUNTS), stream));
    count = ir_metal(&fits, count->type, METAL("min($0, $1)"), IR_ARGS(count, room));
    IrBuilder body = ir_counted_loop(&fits, stage_named(stage_scale(&fits, count, IR_MUL, corners), "count"), &corner);
    IrInst *rest = stage_compute(&body, stage_scale(&body, room, IR_MUL, corners), IR_SUB, corner);
    copy_vertex(&body, f, stream, stage_run_vertex(&body, run, stream, corner), rest);
}

static void copy_primitive(IrBuilder *b, const Feedback *f, IrInst *vertices, IrInst *thread) {
    IrInst *written = state_word(b, f, "$0.scratch[$1]", 0), *corner;
    stage_leave_from(b, thread, written);
    IrInst *each = stage_named(live_primitives(b), "primitives"), *corners = stage_named(corner_count(b), "corners");
    IrBuilder body = ir_counted_loop(b, corners, &corner);
    IrInst *instance = stage_compute(&body, thread, IR_DIV, each);
    IrInst *first = stage_compute(&body, stage_compute(&body, thread, IR_MOD, each), IR_MUL, corners);
    IrInst *index = ir_metal(&body, thread->type, METAL_HELPER("listed_vertex"),
                             IR_ARGS(stage_draw(f->shader), instance, stage_compute(&body, first, IR_ADD, corner)));
    IrInst *rest = stage_compute(&body, stage_compute(&body, written, IR_SUB, thread), IR_MUL, corners);
    rest = stage_compute(&body, rest, IR_SUB, corner);
    copy_vertex(&body, f, 0, ir_element(&body, vertices, index), rest);
}

static bool is_captured(const Feedback *f, uint32_t stream) {
    for (uint32_t buffer = 0; buffer < SMELT_FEEDBACK_BUFFERS; buffer++)
        if (stride_in(f, buffer, stream))
            return true;
    return false;
}

static void build_capture_function(const Feedback *f) {
    IrBuilder b = stage_add_function(f->shader, &f->geometry->capture_function, "kernel", NULL, "capture");
    IrInst *records = stage_added_output(f->shader, IR_CONST),
           *thread = stage_added_input(&b, "thread_position_in_grid");
    if (!f->geometry->run) {
        copy_primitive(&b, f, records, thread);
        return;
    }
    stage_leave_from(&b, thread, stage_draw_threads(&b));
    for (uint32_t stream = 0; stream < f->geometry->stream_count; stream++)
        if (is_captured(f, stream))
            copy_run(&b, f, stream, ir_element(&b, records, thread));
}

void stage_feedback(Shader *shader) {
    const SmeltOptions *options = shader->options;
    if (options->shader_output_buffer_index <= SMELT_FEEDBACK_STATE_SLOT ||
        options->indirect_params_buffer_index <= SMELT_FEEDBACK_STATE_SLOT)
        ir_unsupported(shader, "transform feedback takes buffers 0 to 4; give --msl-shader-output-buffer-index and "
                               "--msl-indirect-params-buffer-index higher slots");
    Feedback f = {shader, shader->stage->geometry,
                  .state = stage_added_buffer(shader, ir_named(shader, "smelt_feedback", NULL), IR_DEVICE, 0,
                                              "feedback", SMELT_FEEDBACK_STATE_SLOT)};
    const IrType *bytes = ir_array(shader, ir_basic(shader, IR_CHAR, 1), 0, IR_ARRAY_PLAIN);
    for (uint32_t buffer = 0; buffer < SMELT_FEEDBACK_BUFFERS; buffer++)
        f.buffers[buffer] =
            stage_added_buffer(shader, bytes, IR_DEVICE, 0, arena_format(&shader->arena, "buffer%u", buffer), buffer);
    build_count_function(&f);
    build_capture_function(&f);
}
