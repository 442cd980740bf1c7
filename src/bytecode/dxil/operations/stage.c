// What a thread can ask of its stage: system values, derivatives, barriers, `discard` and streams.
#include "bytecode/dxil/translator.h"

static DxSystemValue system_value_of(DxilOp op) {
    switch (op) {
    case DXIL_SAMPLE_INDEX: return DX_SV_SAMPLE_INDEX;
    case DXIL_COVERAGE: return DX_SV_COVERAGE;
    case DXIL_INNER_COVERAGE: return DX_SV_INNER_COVERAGE;
    case DXIL_THREAD_ID: return DX_SV_DISPATCH_THREAD_ID;
    case DXIL_GROUP_ID: return DX_SV_GROUP_ID;
    case DXIL_THREAD_ID_IN_GROUP: return DX_SV_GROUP_THREAD_ID;
    case DXIL_THREAD_INDEX_IN_GROUP: return DX_SV_GROUP_INDEX;
    case DXIL_DOMAIN_LOCATION: return DX_SV_DOMAIN_LOCATION;
    case DXIL_OUTPUT_CONTROL_POINT_ID: return DX_SV_OUTPUT_CONTROL_POINT_ID;
    case DXIL_PRIMITIVE_ID: return DX_SV_PRIMITIVE_ID;
    case DXIL_GS_INSTANCE_ID: return DX_SV_GS_INSTANCE_ID;
    case DXIL_VIEW_ID: return DX_SV_VIEW_ID;
    case DXIL_START_VERTEX_LOCATION: return DX_SV_START_VERTEX_LOCATION;
    case DXIL_START_INSTANCE_LOCATION: return DX_SV_START_INSTANCE_LOCATION;
    default: return DX_SV_NONE;
    }
}

// A row of threads is cut into fours, and anything else into squares.
void dxil_require_quads(Translator *t) {
    if (!t->group_size[0])
        return;
    bool is_row = t->group_size[1] == 1 && t->group_size[2] == 1;
    dx_capability(t->w,
                  is_row ? SpvCapabilityComputeDerivativeGroupLinearKHR : SpvCapabilityComputeDerivativeGroupQuadsKHR,
                  "SPV_KHR_compute_shader_derivatives");
    dx_mode(t->w, is_row ? SpvExecutionModeDerivativeGroupLinearKHR : SpvExecutionModeDerivativeGroupQuadsKHR, DX_NONE);
}

static void derivative(Translator *t, SpvOp op) {
    dxil_require_quads(t);
    dx_capability(t->w, SpvCapabilityDerivativeControl, NULL);
    dxil_define_value(t, dx_unary(t->w, op, dxil_scalar(t, 0, DX_FLOAT)));
}

static void discard(Translator *t) {
    DxValue condition = dxil_scalar(t, 0, DX_BOOL);
    uint32_t end = condition.is_constant ? 0 : dx_begin_if(t->w, condition);
    if (end || condition.bits)
        dx_discard(t->w);
    if (end)
        dx_begin_block(t->w, end);
}

// The barriers of shader model 6.8 name their memory and their reach apart.
static void barrier_of_memory(Translator *t, bool has_uavs, bool has_groupshared) {
    enum { SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4, ALL_FLAGS = 15 };
    uint32_t reach = dxil_literal(t, 1, ALL_FLAGS + 1), flags = reach & SYNC ? DX_SYNC_THREADS : 0;
    if (has_uavs && reach & (GROUP_SCOPE | DEVICE_SCOPE))
        flags |= reach & DEVICE_SCOPE ? DX_FENCE_UAV_GLOBAL : DX_FENCE_UAV_GROUP;
    if (has_groupshared && t->group_size[0] && reach & (GROUP_SCOPE | DEVICE_SCOPE))
        flags |= DX_FENCE_GROUPSHARED;
    if (flags)
        dx_barrier(t->w, flags);
}

bool dxil_stage_operation(Translator *t, DxilOp op) {
    enum { UAV_MEMORY = 1, GROUPSHARED_MEMORY = 2, ALL_FLAGS = 15 };
    DxWriter *w = t->w;
    if (system_value_of(op)) {
        DxValue *value = dxil_loaded(t, &t->stage, op, 0);
        if (!value->id)
            *value = dx_load_system_value(w, system_value_of(op));
        dxil_define_component(t, *value, value->type.count > 1 ? dxil_literal(t, 0, value->type.count) : 0);
        return true;
    }
    switch (op) {
    case DXIL_DDX_COARSE: derivative(t, SpvOpDPdxCoarse); break;
    case DXIL_DDY_COARSE: derivative(t, SpvOpDPdyCoarse); break;
    case DXIL_DDX_FINE: derivative(t, SpvOpDPdxFine); break;
    case DXIL_DDY_FINE: derivative(t, SpvOpDPdyFine); break;
    case DXIL_DISCARD: discard(t); break;
    case DXIL_IS_HELPER_LANE:
        if (w->model == SpvExecutionModelFragment) {
            dx_capability(w, SpvCapabilityDemoteToHelperInvocation, NULL);
            dxil_define_value(t, dx_op(w, SpvOpIsHelperInvocationEXT, dx_type(DX_BOOL, 1), DX_NONE));
        } else {
            dxil_define_value(t, dx_constant(w, dx_type(DX_BOOL, 1), false));
        }
        break;
    case DXIL_EMIT_STREAM:
    case DXIL_CUT_STREAM:
    case DXIL_EMIT_THEN_CUT_STREAM:
        dx_emit_or_cut(w, dxil_literal(t, 0, DX_STREAMS), op != DXIL_CUT_STREAM, op != DXIL_EMIT_STREAM);
        break;
    case DXIL_BARRIER: dx_barrier(w, dxil_literal(t, 0, ALL_FLAGS + 1)); break;
    case DXIL_BARRIER_BY_HANDLE: barrier_of_memory(t, true, false); break;
    case DXIL_BARRIER_BY_MEMORY_TYPE: {
        uint32_t memory = dxil_literal(t, 0, ALL_FLAGS + 1);
        barrier_of_memory(t, memory & UAV_MEMORY, memory & GROUPSHARED_MEMORY);
        break;
    }
    default: return false;
    }
    return true;
}
