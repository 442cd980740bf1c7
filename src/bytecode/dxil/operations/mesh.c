// Mesh and amplification shaders: their counts, their indices, and the payload that passes between them.
#include "bytecode/dxil/translator.h"

enum { STATE_VERTICES = 1, STATE_PRIMITIVES, STATE_TOPOLOGY };
enum { ARGUMENT_PAYLOAD = 3 };

void dxil_start_mesh(Translator *t, const LlvmMetadata *state) {
    enum { LINES = 1, MOST_OUTPUTS = 256 };
    uint32_t vertices = llvm_item_number(state, STATE_VERTICES), primitives = llvm_item_number(state, STATE_PRIMITIVES);
    if (vertices > MOST_OUTPUTS || primitives > MOST_OUTPUTS)
        dxil_damaged(t->arena, "a mesh has more than %d vertices or primitives", MOST_OUTPUTS);
    t->stage.outputs.vertex_count = vertices ? vertices : 1;
    t->stage.patch.vertex_count = primitives ? primitives : 1;
    bool has_lines = llvm_item_number(state, STATE_TOPOLOGY) == LINES;
    t->vertices_per_primitive = has_lines ? 2 : 3;
    dx_mode(t->w, SpvExecutionModeOutputVertices, 1, &t->stage.outputs.vertex_count);
    dx_mode(t->w, SpvExecutionModeOutputPrimitivesEXT, 1, &t->stage.patch.vertex_count);
    dx_mode(t->w, has_lines ? SpvExecutionModeOutputLinesEXT : SpvExecutionModeOutputTrianglesEXT, DX_NONE);
}

static void emit_indices(Translator *t) {
    DxWriter *w = t->w;
    if (!t->vertices_per_primitive)
        dxil_damaged(t->arena, "only a mesh shader has indices");
    DxValue primitive = dxil_uint(t, 0), indices = dxil_vector(t, 1, t->vertices_per_primitive, DX_UINT);
    SpvBuiltIn builtin =
        indices.type.count == 2 ? SpvBuiltInPrimitiveLineIndicesEXT : SpvBuiltInPrimitiveTriangleIndicesEXT;
    uint32_t type = dx_array_type(w, dx_type_id(w, indices.type), t->stage.patch.vertex_count);
    uint32_t variable = dx_builtin(w, SpvStorageClassOutput, builtin, type, "indices");
    dx_store(w, dx_access(w, SpvStorageClassOutput, indices.type, DX_WORDS(variable, primitive.id)), indices);
}

// ---- The payload

// A groupshared variable that is dispatched becomes the payload itself, which saves a copy.
void dxil_note_mesh_payload(Translator *t) {
    const LlvmValue *payload = dxil_argument(t, ARGUMENT_PAYLOAD);
    if (payload->op != LLVM_GLOBAL || !payload->type->space || t->mesh_payload)
        return;
    t->meanings[payload->index] = dxil_declare_variable(t, payload, SpvStorageClassTaskPayloadWorkgroupEXT);
    t->mesh_payload = t->meanings[payload->index].pointer->variable;
}

static uint32_t payload_variable(Translator *t, const LlvmType *type) {
    if (!t->mesh_payload)
        t->mesh_payload =
            dx_variable(t->w, SpvStorageClassTaskPayloadWorkgroupEXT, dxil_type_id(t, type), "payload", 0);
    return t->mesh_payload;
}

static void get_payload(Translator *t) {
    if (t->inst->type->kind != LLVM_POINTER)
        dxil_damaged(t->arena, "a payload is no pointer");
    const LlvmType *type = t->inst->type->element;
    dxil_define(t, dxil_pointer_to(t, payload_variable(t, type), SpvStorageClassTaskPayloadWorkgroupEXT, type));
}

static void dispatch(Translator *t) {
    DxWriter *w = t->w;
    const Pointer *source = dxil_meaning_as(t, dxil_argument(t, ARGUMENT_PAYLOAD), MEANS_POINTER).pointer;
    if (source->variable != t->mesh_payload) {
        if (source->storage == SpvStorageClassWorkgroup)
            dx_barrier(w, DX_SYNC_THREADS | DX_FENCE_GROUPSHARED);
        DxValue thread = dx_load_system_value(w, DX_SV_GROUP_INDEX);
        uint32_t end = dx_begin_if(w, dx_compare(w, SpvOpIEqual, thread, dx_uint(w, 0)));
        uint32_t address = dxil_address(t, source),
                 contents = dx_emit(w, SpvOpLoad, dxil_type_id(t, source->target), 1, &address);
        dx_emit(w, SpvOpStore, 0, DX_WORDS(payload_variable(t, source->target), contents));
        dx_begin_block(w, end);
    }
    DxValue x = dxil_uint(t, 0), y = dxil_uint(t, 1), z = dxil_uint(t, 2);
    dx_end_block(w, SpvOpEmitMeshTasksEXT, DX_WORDS(x.id, y.id, z.id, t->mesh_payload));
}

bool dxil_mesh_operation(Translator *t, DxilOp op) {
    switch (op) {
    case DXIL_SET_MESH_OUTPUT_COUNTS: {
        DxValue vertices = dxil_uint(t, 0), primitives = dxil_uint(t, 1);
        dx_emit(t->w, SpvOpSetMeshOutputsEXT, 0, DX_WORDS(vertices.id, primitives.id));
        break;
    }
    case DXIL_EMIT_INDICES: emit_indices(t); break;
    case DXIL_GET_MESH_PAYLOAD: get_payload(t); break;
    case DXIL_DISPATCH_MESH: dispatch(t); break;
    default: return false;
    }
    return true;
}
