/* Makes the task payload a parameter of the object and mesh functions, and sets the mesh grid.
 *
 *     EmitMeshTasksEXT(x, y, z);   ->   mesh_grid.set_threadgroups_per_grid(uint3(x, y, z)); return;
 *
 * That instruction also ends the invocation, so each caller of a function that reaches it returns too. */
#include "stage/access.h"
#include "stage/passes.h"

typedef struct Task {
    IrInst *grid;
    IrInst *payload;      /* or null */
    IrInst *working_copy; /* of the payload, or null */
} Task;

static IrInst *find_payload(Shader *shader) {
    IrInst *payload = NULL;
    list_for_each (IrInst *, item, &shader->variables) {
        if ((*item)->variable->storage != SpvStorageClassTaskPayloadWorkgroupEXT)
            continue;
        if (payload || !(stage_is(shader, SMELT_STAGE_TASK) || stage_is(shader, SMELT_STAGE_MESH)))
            ir_invalid(shader, "only task and mesh shaders have a payload, and only one: %s",
                       ir_describe(shader, *item));
        payload = *item;
    }
    return payload;
}

static void declare_payload(Shader *shader, IrInst *payload) {
    enum { MOST_BYTES = 16 << 10 };
    payload->variable->home = IR_HOME_PARAMETER;
    payload->variable->attribute = ir_builtin_attribute("payload");
    payload->flags |= IR_KEEP;
    payload->operand_count = 0;
    if (stage_is(shader, SMELT_STAGE_MESH))
        ir_retype_root(shader, payload, ir_qualified(shader, payload->type, IR_CONST));
    shader->stage->info.payload_size = stage_extent(shader, ir_stored_type(payload->type)).size;
    if (shader->stage->info.payload_size > MOST_BYTES)
        ir_warn(shader, "the payload %s has %u bytes, and Metal allows %d; pass the rest in a buffer",
                ir_describe(shader, payload), shader->stage->info.payload_size, MOST_BYTES);
}

static bool has_payload_atomics(const Shader *shader) {
    if (!ir_uses_class(shader, SPIRV_CLASS_ATOMIC))
        return false;
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            if (inst->op < IR_GLSL && spirv_op_info(inst->op)->op_class == SPIRV_CLASS_ATOMIC &&
                ir_operand(inst, 0)->type->space == IR_OBJECT_DATA)
                return true;
    return false;
}

/* Metal has no atomics in a payload, so the shader works in threadgroup memory, and emitting copies from there. */
static void work_on_copy(Shader *shader, Task *task) {
    IrInst *original = task->payload;
    task->working_copy = stage_add_shared(shader, original->type->element, original->name);
    task->payload = ir_add_global(shader, original->type, "mesh_payload");
    ir_replace_root(shader, original, task->working_copy);
}

static void leave(IrBuilder *b, const IrFunction *function) {
    bool is_void = function->return_type->kind == IR_TYPE_VOID;
    ir_return(b, is_void ? NULL : ir_zero(b->shader, function->return_type));
}

static void emit(IrBuilder *b, IrInst *inst, const Task *task) {
    Shader *shader = b->shader;
    if (task->working_copy) {
        stage_barrier(b);
        IrBuilder first = stage_in_first_thread(b);
        ir_store(&first, task->payload, ir_load(&first, task->working_copy));
    }
    IrInst *counts[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        counts[axis] = ir_convert(b, stage_uint(shader), ir_operand(inst, axis));
    IrInst *size = ir_construct(b, ir_basic(shader, IR_UINT, 3), 3, counts);
    ir_metal(b, NULL, METAL("$0.set_threadgroups_per_grid($1)", .effects = IR_WRITES_DEVICE),
             IR_ARGS(task->grid, size));
}

static void lower_emits(Shader *shader, const Task *task) {
    const IrType *flag = ir_basic(shader, IR_BOOL, 1);
    IrInst *has_emitted = ir_add_global(shader, ir_pointer(shader, flag, IR_THREAD, 0), "has_emitted");
    ir_add_operand(shader, has_emitted, ir_bool(shader, false));
    bool *emits = arena_array(&shader->arena, bool, shader->function_count);
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function) {
            if (inst->op == IR_CALL && emits[inst->callee->number]) {
                IrBuilder after = ir_after(shader, inst);
                IrBuilder then = ir_at_end(shader, &ir_if(&after, ir_load(&after, has_emitted))->regions[0]);
                leave(&then, function);
                emits[function->number] = true;
            } else if (inst->op == SpvOpEmitMeshTasksEXT) {
                IrBuilder b = ir_before(shader, inst);
                emit(&b, inst, task);
                if (function != shader->entry)
                    ir_store(&b, has_emitted, ir_bool(shader, true));
                leave(&b, function);
                if (inst->next && inst->next->op == IR_UNREACHABLE)
                    ir_remove(inst->next);
                ir_remove(inst);
                emits[function->number] = true;
            }
        }
}

void stage_task(Shader *shader) {
    Task task = {.payload = find_payload(shader)};
    if (task.payload && stage_is(shader, SMELT_STAGE_TASK) && has_payload_atomics(shader))
        work_on_copy(shader, &task);
    if (task.payload)
        declare_payload(shader, task.payload);
    if (!stage_is(shader, SMELT_STAGE_TASK)) {
        if (ir_uses(shader, SpvOpEmitMeshTasksEXT))
            ir_invalid(shader, "only a task shader can use OpEmitMeshTasksEXT");
        return;
    }
    task.grid = stage_add_object(shader, ir_named(shader, "mesh_grid_properties", NULL), "mesh_grid");
    lower_emits(shader, &task);
}
