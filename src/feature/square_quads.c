/* The execution mode DerivativeGroupQuadsKHR wants each quad to be 2 by 2 invocations, and Metal's quads are four
 * consecutive threads. So the threads swap identities. In a workgroup that is 4 wide, they take these positions:
 *
 *     0 1 2 3   ->   0 1 4 5
 *     4 5 6 7        2 3 6 7
 *
 * The three built-ins that tell a position become private variables, which the entry point sets first. */
#include "feature/passes.h"
#include "ir/operands.h"

static bool tells_position(const IrInst *inst) {
    if (inst->op != IR_VARIABLE || inst->variable->storage != SpvStorageClassInput || !inst->variable->used)
        return false;
    uint32_t builtin = inst->variable->builtin;
    return builtin == SpvBuiltInLocalInvocationId || builtin == SpvBuiltInGlobalInvocationId ||
           builtin == SpvBuiltInLocalInvocationIndex;
}

/* Metal's own number for the thread. */
static IrInst *thread_position(IrBuilder *b, SpvBuiltIn builtin, const char *name) {
    IrInst *value = ir_load_builtin(b, builtin, IR_UINT, 3);
    ir_operand(value, 0)->name = name;
    return value;
}

static IrInst *index_of(IrBuilder *b, IrInst *position, IrInst *size) {
    IrInst *index = ir_extract(b, position, 2);
    for (uint32_t axis = 2; axis-- > 0;) {
        index = ir_binary(b, index->type, index, IR_MUL, ir_extract(b, size, axis));
        index = ir_add_indices(b, index, ir_extract(b, position, axis));
    }
    return index;
}

static IrInst *value_of(IrBuilder *b, uint32_t builtin, IrInst *in_group, IrInst *position) {
    if (builtin == SpvBuiltInLocalInvocationId)
        return position;
    if (builtin == SpvBuiltInLocalInvocationIndex)
        return index_of(b, position, b->shader->workgroup_size);
    IrInst *in_grid = thread_position(b, SpvBuiltInGlobalInvocationId, "thread_in_grid");
    IrInst *group_origin = ir_binary(b, position->type, in_grid, IR_SUB, in_group);
    return ir_binary(b, position->type, group_origin, IR_ADD, position);
}

static void check_size(Shader *shader) {
    const SmeltShaderInfo *info = &shader->info;
    for (uint32_t axis = 0; axis < 2; axis++)
        if (info->workgroup_size[axis] % 2 && info->workgroup_size_constant_id[axis] == SMELT_NONE)
            ir_invalid(shader, "derivative groups of 2 by 2 need a workgroup of even width and height, not %u by %u",
                       info->workgroup_size[0], info->workgroup_size[1]);
}

void feature_square_quads(Shader *shader) {
    check_size(shader);
    LIST(IrInst *) inputs = {0};
    ir_for_each (inst, &shader->globals->body)
        if (tells_position(inst))
            list_push(&shader->arena, &inputs, inst);
    if (!inputs.count)
        return;
    list_for_each (IrInst *, input, &inputs)
        ir_make_private(shader, *input);

    IrBuilder b = ir_at_start(shader, &shader->entry->body);
    IrInst *in_group = thread_position(&b, SpvBuiltInLocalInvocationId, "thread_in_group");
    IrInst *position = ir_metal(&b, in_group->type, METAL_HELPER("position_in_squares"),
                                IR_ARGS(in_group, ir_extract(&b, shader->workgroup_size, 0)));
    position->name = "position";
    list_for_each (IrInst *, input, &inputs) {
        uint32_t builtin = (*input)->variable->builtin;
        const IrType *type = (*input)->type->element;
        if (!ir_is_scalar_or_vector(type))
            ir_invalid(shader, "the built-in %s has the wrong type", spirv_builtin_name(builtin));
        IrInst *value = ir_components(&b, value_of(&b, builtin, in_group, position), 0, type->count);
        ir_store(&b, ir_resolve(*input), ir_convert(&b, type, value));
    }
}
