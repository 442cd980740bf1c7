/* In the D3D12 layouts, a buffer's hidden counter is a texel of the texture in that buffer's descriptor.
 *
 *     OpAtomicIAdd counter.value, 1   ->   descriptor.texture.atomic_fetch_add(descriptor.texel & 255, 1).x
 */
#include "bind/passes.h"
#include "bind/plan.h"

static const Resource *counter_behind(IrInst *pointer) {
    const Resource *resource = resource_of(ir_path_root(pointer));
    return resource && resource->is_counter ? resource : NULL;
}

static void lower_access(Shader *shader, IrInst *inst, const Resource *counter) {
    IrBuilder b = ir_before(shader, inst);
    const IrType *uint = ir_basic(shader, IR_UINT, 1), *word = ir_operand(inst, 0)->type->element;
    const char *pattern = NULL;
    IrInst *value = ir_uint(shader, 1), *last = ir_operand(inst, inst->operand_count - 1);
    switch (inst->op) {
    case SpvOpAtomicIAdd: value = last; /* fall through */
    case SpvOpAtomicIIncrement: pattern = "$0.atomic_fetch_add($1, $2).x"; break;
    case SpvOpAtomicISub: value = last; /* fall through */
    case SpvOpAtomicIDecrement: pattern = "$0.atomic_fetch_sub($1, $2).x"; break;
    default: break;
    }
    IrInst *block = ir_operand(inst, 0);
    if (!pattern || block->op != IR_MEMBER || word->kind != IR_TYPE_INT || word->bits != 32 ||
        value->type->kind != IR_TYPE_INT || resource_behind(ir_operand(block, 0)) != counter)
        ir_unsupported(shader, "the counter %s can only be incremented and decremented in a D3D12 layout",
                       resource_describe(shader, counter));

    IrInst *index = bind_flat_index(&b, ir_operand(block, 0));
    IrInst *texture = bind_value(&b, counter->views[RESOURCE_MAIN], index);
    IrInst *texel = ir_binary(&b, uint, bind_value(&b, counter->views[RESOURCE_COUNTER_TEXEL], index), IR_AND,
                              ir_uint(shader, 255));
    IrInst *amount = ir_convert(&b, ir_basic(shader, IR_UINT, 4), ir_convert(&b, uint, value));
    IrInst *before = ir_metal(&b, uint, METAL(pattern, .effects = IR_READS_DEVICE | IR_WRITES_DEVICE),
                              IR_ARGS(texture, texel, amount));
    ir_replace(inst, ir_convert(&b, word, before));
}

void bind_counters(Shader *shader) {
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                const Resource *counter = counter_behind(ir_operand(inst, i));
                if (!counter)
                    continue;
                if (ir_is_path_step(inst))
                    ir_remove(inst);
                else if (i == 0)
                    lower_access(shader, inst, counter);
                else
                    ir_unsupported(shader, "the counter %s is selected or stored; legalize the module with spirv-opt",
                                   resource_describe(shader, counter));
                break;
            }
}
