// Constant buffers. DXIL loads a row of 16 bytes and extracts from it. Memory is read only at that second step, so that
// the MSL names a member and not a row.
#include "bytecode/dxil/translator.h"

// A run of a row's parts that is loaded as one vector.
typedef struct Run {
    uint32_t first;
    DxType type;
} Run;

// The member that holds the part; or for a computed row, all up to the last part in use, for one check of bounds.
static Run run_around(Translator *t, const Meaning *row, uint32_t part, DxScalar scalar) {
    uint32_t bytes = dx_bit_width(scalar) / 8;
    DxValue number = row->parts[0];
    if (!number.is_constant) {
        uint32_t used = t->used_parts[t->inst->operands[0]->index], count = 4;
        while (count > 1 && !(used >> (count - 1) & 1))
            count--;
        return part < 4 ? (Run){0, dx_type(scalar, count)} : (Run){part, dx_type(scalar, 1)};
    }
    const DxMember *member = dx_member_at(row->resource, (uint32_t)number.bits * DX_ROW_BYTES + part * bytes);
    if (member && dx_bit_width(member->type.scalar) == bytes * 8 &&
        dx_is_float(member->type.scalar) == dx_is_float(scalar)) {
        Run run = {member->offset % DX_ROW_BYTES / bytes, member->type};
        if (part - run.first < run.type.count && (run.first + run.type.count) * bytes <= DX_ROW_BYTES)
            return run;
    }
    return (Run){part, dx_type(scalar, 1)};
}

void dxil_load_from_row(Translator *t, const Meaning *row, uint32_t part) {
    enum { MOST_PARTS = 8 };
    uint32_t count = t->inst->operands[0]->type->count;
    DxType type = dxil_type(t, t->inst->type);
    if (count == 4 && dx_bit_width(type.scalar) == 16) // a minimum precision
        type.scalar = dx_is_float(type.scalar) ? DX_FLOAT : DX_UINT;
    if (type.count != 1 || count > MOST_PARTS || count * dx_bit_width(type.scalar) != DX_ROW_BYTES * 8)
        dxil_damaged(t->arena, "a row of a constant buffer has the wrong type");
    Run run = run_around(t, row, part, type.scalar);
    DxValue *vector = dxil_loaded(t, row->parts, run.first, run.type.scalar);
    if (!vector->id)
        *vector = dx_load_constants(t->w, (DxHandle){row->resource, row->value}, row->parts[0],
                                    run.first * (DX_ROW_BYTES / count), run.type);
    dxil_define_component(t, *vector, part - run.first);
}

bool dxil_constant_operation(Translator *t, DxilOp op) {
    if (op == DXIL_CBUFFER_LOAD)
        dx_unsupported(t->w, "smelt reads constant buffers only by rows; compile without -no-legacy-cbuf-layout");
    if (op != DXIL_CBUFFER_LOAD_ROW)
        return false;
    DxHandle handle = dxil_handle(t, 0);
    DxValue row = dxil_uint(t, 1);
    dxil_define(t, (Meaning){MEANS_ROW, .resource = handle.resource, .value = handle.index,
                             .parts = arena_copy(t->arena, &row, sizeof row)});
    return true;
}
