/* SPV_EXT_descriptor_heap. Each type that is taken from a heap gets an unsized array of its own.
 *
 *     ((image*)heap)[i]                     ->   heap_of_images[i]
 *     buffer_pointer(((buffer*)heap)[i])    ->   heap_of_blocks[i]
 *
 * Every descriptor has one size, so strides and offsets become whole indices. */
#include "resource/passes.h"

/* Where a pointer into a heap points. */
typedef struct Position {
    IrInst *heap;
    IrInst *index;    /* in descriptors */
    IrInst *bytes;    /* further, from strides and offsets that are no whole descriptors; or null */
    uint32_t type_id; /* of the target, in the module; 0 if it has none */
} Position;

typedef struct Pass {
    Shader *shader;
    Map positions; /* by instruction */
    Map arrays;    /* by heap and type */
} Pass;

static bool is_heap(const IrInst *inst) {
    return inst->op == IR_VARIABLE && (inst->variable->builtin == SpvBuiltInResourceHeapEXT ||
                                       inst->variable->builtin == SpvBuiltInSamplerHeapEXT);
}

static void set_position(Pass *pass, const IrInst *pointer, Position position) {
    Arena *arena = &pass->shader->arena;
    map_set(arena, &pass->positions, map_key(pointer, 0), arena_copy(arena, &position, sizeof position));
}

_Noreturn static void refuse(Shader *shader) {
    ir_unsupported(shader, "a descriptor heap can only be indexed and its descriptors loaded; keep other data in a "
                           "buffer, and pass functions one descriptor or an index");
}

/* A stride or an offset, given by an id or by a literal. */
static uint32_t in_bytes(Shader *shader, const SpirvNotes *notes, SpvDecoration by_id, SpvDecoration literal) {
    IrInst *constant = map_get(&shader->heap_offsets, (MapKey){spirv_decoration(notes, by_id, 0), 0});
    uint64_t bytes = constant ? ir_freeze(shader, constant) : spirv_decoration(notes, literal, SMELT_NONE);
    if (bytes > INT32_MAX)
        ir_invalid(shader, "a stride or offset in a descriptor heap is missing or too large");
    return (uint32_t)bytes;
}

static Position advance(IrBuilder *b, Position from, IrInst *count, uint32_t stride, uint32_t type_id) {
    if (stride % RESOURCE_DESCRIPTOR_SIZE == 0)
        from.index = ir_add_indices(b, from.index, ir_scale_index(b, count, stride / RESOURCE_DESCRIPTOR_SIZE));
    else
        from.bytes = ir_add_indices(b, from.bytes, ir_scale_index(b, count, stride));
    from.type_id = type_id;
    return from;
}

static Position step(IrBuilder *b, Position from, IrInst *inst) {
    Shader *shader = b->shader;
    const SpirvModule *module = shader->module;
    if (inst->op == IR_POINTER_CAST) {
        SpirvInst chain = spirv_inst_at(module, inst->word_offset);
        bool is_chain =
            chain.opcode == SpvOpUntypedAccessChainKHR || chain.opcode == SpvOpUntypedInBoundsAccessChainKHR;
        from.type_id = is_chain ? chain.operands[0] : 0;
        return from;
    }

    SpirvInst type = spirv_definition(module, from.type_id);
    if (inst->op == IR_MEMBER && type.opcode == SpvOpTypeStruct && inst->index < type.operand_count) {
        const SpirvNotes *notes = spirv_member_notes(module, from.type_id, inst->index);
        uint32_t offset = in_bytes(shader, notes, SpvDecorationOffsetIdEXT, SpvDecorationOffset);
        return advance(b, from, ir_uint(shader, 1), offset, type.operands[inst->index]);
    }
    if (inst->op != IR_ELEMENT || (type.opcode != SpvOpTypeArray && type.opcode != SpvOpTypeRuntimeArray))
        refuse(shader);
    const SpirvNotes *notes = spirv_notes(module, from.type_id);
    uint32_t stride = in_bytes(shader, notes, SpvDecorationArrayStrideIdEXT, SpvDecorationArrayStride);
    return advance(b, from, ir_operand(inst, 1), stride, type.operands[0]);
}

static IrInst *descriptor_index(IrBuilder *b, Position at) {
    Shader *shader = b->shader;
    if (!at.bytes)
        return at.index;
    if (at.bytes->op != IR_CONSTANT) {
        IrInst *size = ir_uint(shader, RESOURCE_DESCRIPTOR_SIZE);
        return ir_add_indices(b, at.index, ir_binary(b, size->type, ir_convert(b, size->type, at.bytes), IR_DIV, size));
    }
    if (at.bytes->bits % RESOURCE_DESCRIPTOR_SIZE)
        ir_unsupported(shader, "a descriptor's offset in its heap is no multiple of the descriptor size, %u bytes",
                       RESOURCE_DESCRIPTOR_SIZE);
    return ir_add_indices(b, at.index, ir_uint(shader, (uint32_t)(at.bytes->bits / RESOURCE_DESCRIPTOR_SIZE)));
}

static const IrType *array_of_buffers(Shader *shader, const IrType *buffer) {
    const IrType *word = ir_basic(shader, IR_UINT, 1);
    const IrLayout *layout = buffer->layout;
    if (!layout)
        layout = ir_place_layout(shader, ir_declare_leaf(shader, word), IR_ANY_ALIGNMENT, IR_ANY_ROOM);
    layout = ir_buffers_layout(shader, ir_array(shader, layout->value, 0, IR_ARRAY_VALUE), layout);
    return ir_pointer_to_layout(shader, layout, (IrSpace)buffer->space, buffer->qualifiers);
}

/* `element` is a pointer to a handle or to a buffer. */
static IrInst *heap_array(Pass *pass, IrInst *heap, const IrType *element) {
    Shader *shader = pass->shader;
    MapKey key = map_key(element, heap->number);
    IrInst *array = map_get(&pass->arrays, key);
    if (array)
        return array;
    bool is_buffer = element->space != IR_THREAD;
    if ((element->element->kind == IR_TYPE_SAMPLER) != (heap->variable->builtin == SpvBuiltInSamplerHeapEXT))
        ir_invalid(shader, "samplers, and only they, come from the sampler heap");
    const IrType *type =
        is_buffer ? array_of_buffers(shader, element)
                  : ir_pointer(shader, ir_array(shader, element->element, 0, IR_ARRAY_HANDLES), IR_THREAD, IR_CONST);
    array = ir_add_global(shader, type, heap->name);
    *array->variable = *heap->variable;
    if (is_buffer)
        array->variable->storage = element->space == IR_DEVICE ? SpvStorageClassStorageBuffer : SpvStorageClassUniform;
    resource_add(shader, array);
    map_set(&shader->arena, &pass->arrays, key, array);
    return array;
}

/* What an instruction takes its pointer operand to point to. */
static const IrType *expected_target(const IrInst *inst, uint32_t operand) {
    if (inst->op == IR_CALL)
        return inst->callee->parameters.items[operand]->type->element;
    bool reads_handle = operand == 0 && (inst->op == IR_LOAD || inst->op == SpvOpImageTexelPointer);
    return reads_handle ? ir_operand(inst, 0)->type->element : NULL;
}

static void lower_use(Pass *pass, IrInst *inst, uint32_t operand, Position from) {
    Shader *shader = pass->shader;
    IrBuilder b = ir_before(shader, inst);
    const IrType *target = expected_target(inst, operand);
    if (target && ir_is_handle(target)) {
        IrInst *array = heap_array(pass, from.heap, ir_pointer(shader, target, IR_THREAD, IR_CONST));
        inst->operands[operand] = ir_element(&b, array, descriptor_index(&b, from));
    } else if (operand == 0 && (inst->op == IR_POINTER_CAST || ir_is_path_step(inst))) {
        set_position(pass, inst, step(&b, from, inst));
        ir_remove(inst);
    } else if (inst->op == SpvOpBufferPointerEXT && inst->type->kind == IR_TYPE_POINTER &&
               (inst->type->space == IR_DEVICE || inst->type->space == IR_CONSTANT_SPACE)) {
        IrInst *buffer = ir_element(&b, heap_array(pass, from.heap, inst->type), descriptor_index(&b, from));
        ir_replace(inst, ir_pointer_cast(&b, inst->type, buffer));
    } else {
        refuse(shader);
    }
}

void resource_descriptor_heaps(Shader *shader) {
    Pass pass = {.shader = shader};
    shader->has_stale_pointers = true;
    list_for_each (IrInst *, variable, &shader->variables)
        if (is_heap(*variable)) {
            set_position(&pass, *variable, (Position){*variable, .index = ir_uint(shader, 0)});
            ir_remove(*variable);
        }
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                const Position *from = map_get(&pass.positions, map_key(ir_operand(inst, i), 0));
                if (from)
                    lower_use(&pass, inst, i, *from);
            }
}
