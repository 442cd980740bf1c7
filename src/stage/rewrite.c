/* A path that reaches memory of its own type is moved there. Any other is taken apart:
 *
 *     m = model;        ->   m = float2x2(in.model_0, in.model_1);
 *     weights[i] = w;   ->   if (i == 0) out.location2.z = w; if (i == 1) out.location3.z = w;
 *
 * so that a store touches only what it names, which other invocations may rely on. */
#include "stage/access.h"

/* A node, and the steps that are left to take from it. */
typedef struct Path {
    const StageNode *node;
    IrInst *vertex;
    IrInst *const *steps;
    uint32_t step_count;
} Path;

static Path enter(Path path, const StageNode *part) {
    bool takes_step = path.step_count != 0;
    return (Path){part, path.vertex, path.steps + takes_step, path.step_count - takes_step};
}

static IrInst *direct_pointer(IrBuilder *b, Path path) {
    IrInst *pointer = stage_pointer(b, path.node, path.vertex);
    for (uint32_t i = 0; pointer && i < path.step_count; i++) {
        const IrInst *step = path.steps[i];
        pointer =
            step->op == IR_MEMBER ? ir_member(b, pointer, step->index) : ir_element(b, pointer, ir_operand(step, 1));
    }
    return pointer;
}

static IrInst *select_part(IrBuilder *b, IrInst *composite, IrInst *index) {
    if (index->op == IR_CONSTANT && index->bits < composite->type->count)
        return ir_extract(b, composite, (uint32_t)index->bits);
    return ir_build(b, IR_SUBSCRIPT, composite->type->element, IR_ARGS(composite, index));
}

static IrInst *read_path(IrBuilder *b, Path path, const IrInst *interpolation) {
    const StageNode *node = path.node;
    IrInst *pointer = interpolation ? NULL : direct_pointer(b, path);
    if (pointer)
        return ir_load(b, pointer);
    if (!node->parts) {
        IrInst *value = stage_read_leaf(b, node, path.vertex, interpolation);
        return path.step_count ? select_part(b, value, ir_operand(path.steps[0], 1)) : value;
    }
    const StageNode *part = path.step_count ? stage_step(node, path.steps[0]) : NULL;
    if (part)
        return read_path(b, enter(path, part), interpolation);

    uint32_t count = ir_part_count(node->type);
    IrInst **parts = arena_array(&b->shader->arena, IrInst *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = read_path(b, enter(path, &node->parts[i]), interpolation);
    if (!path.step_count)
        return ir_construct(b, node->type, count, parts);
    IrInst *choices = ir_construct(b, ir_array(b->shader, parts[0]->type, count, IR_ARRAY_VALUE), count, parts);
    return select_part(b, choices, ir_operand(path.steps[0], 1));
}

/* Where a node's parts are the elements of one slot, as tessellation factors are, a single store serves any index. */
static bool write_element(IrBuilder *b, Path path, IrInst *index, IrInst *value) {
    const StageNode *first = path.node->parts;
    if (!first || first->parts || !first->slot || first->slot->type->kind != IR_TYPE_ARRAY)
        return false;
    const IrType *array = first->slot->type;
    IrBuilder inside =
        stage_when(b, ir_convert(b, stage_uint(b->shader), index), IR_LT, ir_uint(b->shader, array->count));
    IrInst *element = ir_element(&inside, stage_member_at(&inside, first->slot, path.vertex), index);
    ir_store(&inside, element, ir_convert(&inside, array->element, value));
    return true;
}

static void write_path(IrBuilder *b, Path path, IrInst *value) {
    const StageNode *node = path.node;
    IrInst *pointer = direct_pointer(b, path);
    if (pointer) {
        ir_store(b, pointer, value);
        return;
    }
    if (!node->parts && !node->slot)
        return;
    if (!node->parts && !path.step_count) {
        stage_write_leaf(b, node, path.vertex, value);
        return;
    }
    const IrInst *step = path.step_count ? path.steps[0] : NULL;
    IrInst *index = step && step->op == IR_ELEMENT ? ir_operand(step, 1) : NULL;
    bool is_dynamic = index && index->op != IR_CONSTANT;
    if (is_dynamic && write_element(b, path, index, value))
        return;
    for (uint32_t i = 0; i < ir_part_count(node->type); i++) {
        if (step && !is_dynamic && i != (index ? index->bits : step->index))
            continue;
        IrBuilder inner = is_dynamic ? stage_when(b, index, IR_EQ, ir_constant(b->shader, index->type, i)) : *b;
        if (node->parts)
            write_path(&inner, enter(path, &node->parts[i]), step ? value : ir_extract(b, value, i));
        else
            stage_write_component(&inner, node, path.vertex, i, value);
    }
}

/* ---- The outer array, over vertices */

enum { MOST_UNROLLED = 4 };

static Path at_vertex(const StageVariable *variable, IrInst *vertex) {
    return (Path){&variable->root, vertex, &variable->inst, 0};
}

static IrInst *read_all_vertices(IrBuilder *b, const StageVariable *variable) {
    Shader *shader = b->shader;
    uint32_t count = variable->array->count;
    if (count <= MOST_UNROLLED) {
        IrInst *parts[MOST_UNROLLED];
        for (uint32_t i = 0; i < count; i++)
            parts[i] = read_path(b, at_vertex(variable, ir_uint(shader, i)), NULL);
        return ir_construct(b, variable->array, count, parts);
    }
    IrInst *length = ir_uint(shader, count), *vertex;
    if (!variable->is_output && !stage_is(shader, SMELT_STAGE_GEOMETRY)) /* the array may be longer than the patch */
        length = ir_metal(b, length->type, METAL("min($0, $1)"),
                          IR_ARGS(stage_system_value(b, SpvBuiltInPatchVertices), length));
    IrInst *copy = ir_local(b, variable->array, variable->inst->name, ir_zero(shader, variable->array));
    IrBuilder body = ir_counted_loop(b, length, &vertex);
    IrInst *value = read_path(&body, at_vertex(variable, vertex), NULL);
    ir_store(&body, ir_element(&body, copy, vertex), value);
    return ir_load(b, copy);
}

static IrInst *read_access(IrBuilder *b, const StageVariable *variable, Path path, const IrInst *interpolation) {
    return variable->array && !path.vertex ? read_all_vertices(b, variable) : read_path(b, path, interpolation);
}

static void write_access(IrBuilder *b, const StageVariable *variable, Path path, IrInst *value) {
    if (!variable->is_output)
        ir_invalid(b->shader, "the input %s is written", ir_describe(b->shader, variable->inst));
    if (!variable->array || path.vertex) {
        write_path(b, path, value);
        return;
    }
    IrInst *vertex;
    IrBuilder body = ir_counted_loop(b, ir_uint(b->shader, variable->array->count), &vertex);
    write_path(&body, at_vertex(variable, vertex), select_part(&body, value, vertex));
}

/* ---- Accesses */

static IrInst *find_pointer(IrBuilder *b, Path path) {
    IrInst *pointer = direct_pointer(b, path);
    const StageNode *part =
        !pointer && path.node->parts && path.step_count ? stage_step(path.node, path.steps[0]) : NULL;
    return part ? find_pointer(b, enter(path, part)) : pointer;
}

/* A callee or an operation with a result pointer works on a copy, where there is no memory to point to. */
static void pass_copy(IrBuilder *b, const StageAccess *access, Path path) {
    IrInst *user = access->user;
    const StageVariable *variable = access->variable;
    if (user->type->kind == IR_TYPE_POINTER || user->op == IR_STORE || user->op == IR_RETURN)
        ir_unsupported(b->shader, "a pointer into the stage variable %s is kept; copy the value instead",
                       ir_describe(b->shader, variable->inst));
    IrInst *value = read_access(b, variable, path, NULL), *copy = ir_local(b, value->type, path.node->name, NULL);
    ir_store(b, copy, value);
    user->operands[access->operand] = copy;
    if (variable->is_output) {
        IrBuilder after = ir_after(b->shader, user);
        write_access(&after, variable, path, ir_load(&after, copy));
    }
}

void stage_rewrite(Shader *shader, const StageAccess *access) {
    IrInst *user = access->user;
    const StageVariable *variable = access->variable;
    if (!user->region || user->replaced_by)
        return;
    IrBuilder b = ir_before(shader, user);
    Path path = {&variable->root, NULL, access->steps, access->step_count};
    if (variable->array && path.step_count) {
        path.vertex = ir_operand(path.steps[0], 1);
        path = enter(path, path.node);
    }
    bool is_interpolation = stage_is_interpolation(user);
    IrInst *pointer = is_interpolation || (variable->array && !path.vertex) ? NULL : find_pointer(&b, path);
    if (pointer) {
        user->operands[access->operand] = pointer;
        shader->has_stale_pointers |= user->op != IR_LOAD && user->op != IR_STORE;
    } else if (access->operand == 0 && (user->op == IR_LOAD || is_interpolation)) {
        ir_replace(user, read_access(&b, variable, path, is_interpolation ? user : NULL));
    } else if (access->operand == 0 && user->op == IR_STORE) {
        write_access(&b, variable, path, ir_operand(user, 1));
        ir_remove(user);
    } else {
        pass_copy(&b, access, path);
    }
}
