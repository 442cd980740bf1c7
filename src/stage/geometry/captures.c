/* Lists what transform feedback writes where, from the module's decorations or else from the caller's requests.
 *
 *     layout(xfb_buffer = 1, xfb_offset = 8) out mat2 m;   ->   m_0 at byte 8 of buffer 1, m_1 at byte 16 */
#include "stage/geometry/geometry.h"

enum { MOST_BYTES = 1 << 16 };

/* Each is SMELT_NONE until a decoration gives it. */
typedef struct Destination {
    uint32_t buffer, stride, offset, stream;
} Destination;

static void add_capture(Shader *shader, StageNode *leaf, uint32_t first, uint32_t count, Destination to) {
    StageGeometry *geometry = shader->stage->geometry;
    SmeltGeometryInfo *info = &geometry->info;
    uint32_t size = stage_capture_size(leaf);
    if (to.buffer >= SMELT_FEEDBACK_BUFFERS || to.stream >= STAGE_STREAMS)
        ir_over_limit(shader, "an output goes from stream %u to feedback buffer %u; use 0 to 3 for both", to.stream,
                      to.buffer);
    if (to.offset > MOST_BYTES || to.offset % size)
        ir_invalid(shader, "an output has the feedback offset %u, which is too large or not aligned", to.offset);
    list_for_each (const StageCapture, other, &geometry->captures)
        if (other->buffer == to.buffer && info->feedback_stream[to.buffer] != to.stream)
            ir_invalid(shader, "feedback buffer %u takes outputs of two streams; give each its own", to.buffer);
    ir_spend(shader, geometry->captures.count / 64);
    info->feedback_stream[to.buffer] = to.stream;
    if (to.stride != SMELT_NONE)
        info->feedback_stride[to.buffer] = to.stride;
    if (to.stream >= geometry->stream_count)
        geometry->stream_count = to.stream + 1;
    leaf->traits |= STAGE_CAPTURED;
    list_push(&shader->arena, &geometry->captures, (StageCapture){leaf, first, count, to.buffer, to.offset});
}

static Destination decorated(const Shader *shader, Destination outer, const SpirvNotes *notes) {
    bool has_streams = stage_is(shader, SMELT_STAGE_GEOMETRY);
    return (Destination){spirv_decoration(notes, SpvDecorationXfbBuffer, outer.buffer),
                         spirv_decoration(notes, SpvDecorationXfbStride, outer.stride),
                         spirv_decoration(notes, SpvDecorationOffset, outer.offset),
                         has_streams ? spirv_decoration(notes, SpvDecorationStream, outer.stream) : 0};
}

/* ---- Decorations */

/* The parts of a composite follow each other with no more padding than their components need. */
static void capture_node(Shader *shader, StageNode *node, Destination *to) {
    for (uint32_t i = 0; node->parts && i < ir_part_count(node->type); i++)
        capture_node(shader, &node->parts[i], to);
    if (node->parts)
        return;
    to->offset = to->offset > MOST_BYTES ? to->offset : stage_align(to->offset, stage_capture_size(node));
    add_capture(shader, node, 0, node->type->count, *to);
    to->offset += node->type->count * stage_capture_size(node);
}

/* Only the members of a block that have an offset are captured. Each block of an array has a buffer of its own. */
static void capture_blocks(Shader *shader, StageNode *node, Destination *to) {
    for (uint32_t i = 0; i < ir_part_count(node->type); i++) {
        if (node->type->kind == IR_TYPE_ARRAY) {
            capture_blocks(shader, &node->parts[i], to);
            continue;
        }
        Destination member = decorated(shader, *to, node->type->record->members.items[i].notes);
        if (member.offset != SMELT_NONE && member.buffer != SMELT_NONE)
            capture_node(shader, &node->parts[i], &member);
    }
    to->buffer += node->type->kind == IR_TYPE_STRUCT && to->buffer != SMELT_NONE;
}

static Destination destination_of(const Shader *shader, const StageVariable *variable) {
    return decorated(shader, (Destination){SMELT_NONE, SMELT_NONE, SMELT_NONE, 0}, variable->inst->variable->notes);
}

static void follow_decorations(Shader *shader, StageVariable *variable) {
    shader->arena.failure->word_offset = variable->inst->word_offset;
    Destination to = destination_of(shader, variable);
    if (to.offset != SMELT_NONE && to.buffer != SMELT_NONE)
        capture_node(shader, &variable->root, &to);
    else if (to.offset == SMELT_NONE && ir_innermost(variable->root.type)->kind == IR_TYPE_STRUCT)
        capture_blocks(shader, &variable->root, &to);
    /* A variable that is not captured may still state its buffer's stride. */
    to = destination_of(shader, variable);
    uint32_t *strides = shader->stage->geometry->info.feedback_stride;
    if (to.buffer < SMELT_FEEDBACK_BUFFERS && to.stride != SMELT_NONE && !strides[to.buffer])
        strides[to.buffer] = to.stride;
}

/* ---- Requests */

static uint32_t stream_of(const Shader *shader, const StageField *field) {
    const StageNode *root = &field->variable->root;
    Destination to = destination_of(shader, field->variable);
    if (field->node != root)
        to = decorated(shader, to, root->type->record->members.items[field->node - root->parts].notes);
    return to.stream;
}

/* The components may lie in several variables. Returns how many of them the field has. */
static uint32_t capture_requested(Shader *shader, const StageField *field, const SmeltFeedbackRequest *request) {
    uint32_t found = 0;
    list_for_each (StageNode *, item, &field->leaves) {
        StageNode *leaf = *item;
        if (request->is_builtin ? leaf->builtin != request->builtin : leaf->location != request->location)
            continue;
        uint32_t first = leaf->component > request->component ? leaf->component : request->component;
        uint32_t each = leaf->type->bits == 64 ? 2 : 1; /* a double counts as two components */
        uint32_t end = leaf->component + leaf->type->count * each,
                 wanted_end = request->component + request->components;
        end = end < wanted_end ? end : wanted_end;
        if (first + each > end)
            continue;
        uint32_t offset = request->offset + (first - request->component) * stage_capture_size(leaf) / each;
        add_capture(shader, leaf, first - leaf->component, (end - first) / each,
                    (Destination){request->buffer, request->stride, offset, stream_of(shader, field)});
        found += end - first;
    }
    return found;
}

static void follow_request(Shader *shader, const SmeltFeedbackRequest *request) {
    uint32_t found = 0;
    list_for_each (StageField *, field, &shader->stage->fields)
        found += (*field)->variable->is_output ? capture_requested(shader, *field, request) : 0;
    if (found < request->components)
        ir_invalid(shader, "feedback is requested of %u components of %s, and the shader has %u of them",
                   request->components,
                   request->is_builtin ? spirv_builtin_name(request->builtin)
                                       : arena_format(&shader->arena, "location %u", request->location),
                   found);
}

/* Without a stated stride, a vertex ends with its last output. */
static void settle_stride(Shader *shader, uint32_t buffer) {
    StageGeometry *geometry = shader->stage->geometry;
    uint32_t end = 0, *stride = &geometry->info.feedback_stride[buffer];
    list_for_each (const StageCapture, capture, &geometry->captures) {
        uint32_t own_end = capture->offset + capture->count * stage_capture_size(capture->leaf);
        end = capture->buffer == buffer && own_end > end ? own_end : end;
    }
    *stride = end && *stride ? *stride : stage_align(end, sizeof(uint32_t));
    if (*stride < end || *stride > MOST_BYTES || *stride % 2)
        ir_invalid(shader, "feedback buffer %u has the stride %u, and its outputs take %u bytes", buffer, *stride, end);
}

void stage_captures(Shader *shader) {
    const StageRequests *requests = &shader->options->stage;
    list_for_each (const SmeltFeedbackRequest, request, &requests->feedback)
        follow_request(shader, request);
    list_for_each (StageVariable *, variable, &shader->stage->variables)
        if ((*variable)->is_output && !requests->feedback.count)
            follow_decorations(shader, *variable);
    shader->arena.failure->word_offset = 0;
    for (uint32_t buffer = 0; buffer < SMELT_FEEDBACK_BUFFERS; buffer++)
        settle_stride(shader, buffer);
}
