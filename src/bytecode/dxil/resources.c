// The resources in the metadata, and the operations that make handles to them and to the descriptors of a heap.
#include "bytecode/dxil/translator.h"

enum { FIELD_ID, FIELD_SYMBOL, FIELD_NAME, FIELD_SPACE, FIELD_REGISTER, FIELD_COUNT, FIELD_SHAPE_OR_SIZE };
enum { SRV_TAGS = 8, UAV_COHERENT = 7, UAV_ORDERED = 9, UAV_TAGS = 10 };
enum { TAG_TEXEL = 0, TAG_STRIDE = 1, TAG_64_BIT_ATOMICS = 3 };
enum { CLASS_COUNT = 4 }; // DXIL numbers them as SmeltRegisterClass does

// The three ways to find a resource share a map.
static MapKey key_by_id(uint32_t register_class, uint32_t id) {
    return (MapKey){register_class, id};
}

static MapKey key_by_register(uint32_t register_class, uint32_t space, uint32_t first_register) {
    return (MapKey){CLASS_COUNT + (uint64_t)register_class, (uint64_t)space << 32 | first_register};
}

static MapKey key_in_heap(uint32_t basics, uint32_t details) {
    return (MapKey){UINT64_MAX, (uint64_t)basics << 32 | details};
}

static DxShape checked_shape(Translator *t, uint32_t kind) {
    if (kind > DX_ACCELERATION_STRUCTURE)
        dx_unsupported(t->w, "Metal has no sampler feedback; compile the shader without its FeedbackTexture2D");
    return (DxShape)kind;
}

static uint32_t tagged_number(const LlvmMetadata *tags, uint32_t tag) {
    return llvm_item_number(tags, llvm_find_tag(tags, tag));
}

// ---- Declarations

static void describe_view(Translator *t, DxResource *resource, const LlvmMetadata *fields) {
    bool is_uav = resource->register_class == SMELT_REGISTER_U;
    const LlvmMetadata *tags = llvm_item(fields, is_uav ? UAV_TAGS : SRV_TAGS);
    resource->shape = checked_shape(t, llvm_item_number(fields, FIELD_SHAPE_OR_SIZE));
    resource->is_coherent = is_uav && llvm_item_number(fields, UAV_COHERENT);
    resource->is_rasterizer_ordered = is_uav && llvm_item_number(fields, UAV_ORDERED);
    resource->stride = tagged_number(tags, TAG_STRIDE);
    resource->texel =
        tagged_number(tags, TAG_64_BIT_ATOMICS) ? DX_UINT64 : dxil_component_type(t, tagged_number(tags, TAG_TEXEL));
}

// The struct of a constant buffer, or of each in an array.
static const LlvmType *struct_of(const LlvmValue *symbol) {
    const LlvmType *type = symbol ? symbol->type : NULL;
    while (type && type->kind != LLVM_STRUCT)
        type = type->element;
    return type;
}

static void declare(Translator *t, uint32_t register_class, const LlvmMetadata *fields, const LlvmMetadata *reflected,
                    const Map *annotations) {
    DxResource *resource = arena_new(t->arena, DxResource);
    *resource = (DxResource){
        .name = llvm_item_string(reflected, FIELD_NAME),
        .register_class = (SmeltRegisterClass)register_class,
        .space = llvm_item_number(fields, FIELD_SPACE),
        .first_register = llvm_item_number(fields, FIELD_REGISTER),
        .count = llvm_item_number(fields, FIELD_COUNT),
    };
    if (register_class == SMELT_REGISTER_S) {
        resource->shape = DX_SAMPLER;
    } else if (register_class == SMELT_REGISTER_B) {
        resource->shape = DX_CONSTANT_BUFFER;
        resource->size = llvm_item_number(fields, FIELD_SHAPE_OR_SIZE);
        dxil_name_members(t, resource, annotations, struct_of(llvm_item_value(reflected, FIELD_SYMBOL)));
    } else {
        describe_view(t, resource, fields);
    }
    if (t->is_library && resource->first_register == UINT32_MAX)
        dx_unsupported(t->w, "%s has no register; give it one, or compile the library with -auto-binding-space 0",
                       llvm_item_string(fields, FIELD_NAME));
    dx_declare_resource(t->w, resource);
    const LlvmValue *symbol = llvm_item_value(fields, FIELD_SYMBOL);
    symbol = symbol && symbol->op == LLVM_CAST ? symbol->operands[0] : symbol;
    if (t->is_library && symbol && symbol->op == LLVM_GLOBAL)
        t->meanings[symbol->index] = (Meaning){MEANS_HANDLE, .resource = resource, .value = dx_uint(t->w, 0)};
    map_set(t->arena, &t->resources, key_by_id(register_class, llvm_item_number(fields, FIELD_ID)), resource);
    map_set(t->arena, &t->resources, key_by_register(register_class, resource->space, resource->first_register),
            resource);
}

void dxil_declare_resources(Translator *t, const LlvmModule *reflection) {
    const LlvmMetadata *classes = llvm_item(llvm_named(&t->module, "dx.resources"), 0);
    const LlvmMetadata *reflected_classes = llvm_item(llvm_named(reflection, "dx.resources"), 0);
    Map annotations = dxil_index_annotations(t, reflection);
    for (uint32_t register_class = 0; register_class < CLASS_COUNT; register_class++) {
        const LlvmMetadata *list = llvm_item(classes, register_class);
        for (uint32_t i = 0; i < llvm_count(list); i++)
            declare(t, register_class, llvm_item(list, i), llvm_item(llvm_item(reflected_classes, register_class), i),
                    &annotations);
    }
}

// A heap has a variable for each type that its descriptors are given. These are the two words of that type.
static DxResource *heap_view(Translator *t, uint32_t basics, uint32_t details) {
    enum { KIND = 0xff, IS_UAV = 1 << 12, IS_ORDERED = 1 << 13, IS_COHERENT = 1 << 14 };
    basics &= KIND | IS_UAV | IS_ORDERED | IS_COHERENT;
    DxShape shape = checked_shape(t, basics & KIND);
    details = dx_shape_info(shape) ? details & 0xff : details; // leaves the type of a texel, without its count
    DxResource *resource = map_get(&t->resources, key_in_heap(basics, details));
    if (resource)
        return resource;
    resource = arena_new(t->arena, DxResource);
    *resource = (DxResource){
        .shape = shape,
        .register_class = shape == DX_SAMPLER           ? SMELT_REGISTER_S
                          : shape == DX_CONSTANT_BUFFER ? SMELT_REGISTER_B
                          : basics & IS_UAV             ? SMELT_REGISTER_U
                                                        : SMELT_REGISTER_T,
        .is_heap = true,
        .is_coherent = basics & IS_COHERENT,
        .is_rasterizer_ordered = basics & IS_ORDERED,
        .texel = dxil_component_type(t, details),
        .stride = shape == DX_STRUCTURED_BUFFER ? details : 0,
        .size = shape == DX_CONSTANT_BUFFER ? details : 0,
    };
    dx_declare_resource(t->w, resource);
    map_set(t->arena, &t->resources, key_in_heap(basics, details), resource);
    return resource;
}

// ---- Handles

// A member of an argument that is a constant struct of numbers.
static uint32_t constant_member(Translator *t, uint32_t argument, uint32_t member) {
    const LlvmValue *whole = dxil_argument(t, argument);
    if (whole->op == LLVM_ZERO)
        return 0;
    if (whole->op != LLVM_AGGREGATE || member >= whole->operand_count || whole->operands[member]->op != LLVM_NUMBER)
        dxil_damaged(t->arena, "%s takes a constant struct", t->inst->callee->name);
    return (uint32_t)whole->operands[member]->bits;
}

// DXIL gives the register, and not the index in the array.
static void define_handle(Translator *t, MapKey key, DxValue shader_register) {
    DxResource *resource = map_get(&t->resources, key);
    if (!resource)
        dxil_damaged(t->arena, "it makes a handle to a resource that it does not declare");
    DxValue index = shader_register, first = dx_uint(t->w, resource->first_register);
    if (index.is_constant)
        index = dx_uint(t->w, (uint32_t)(index.bits - first.bits));
    else if (first.bits)
        index = dx_binary(t->w, SpvOpISub, index, first);
    dxil_define(t, (Meaning){MEANS_HANDLE, .resource = resource, .value = index});
}

// An array of several dimensions has its descriptors in one row.
static DxValue index_of_element(Translator *t, DxValue index) {
    const LlvmType *type = t->inst->operands[0]->type;
    for (uint32_t i = 2; i < t->inst->operand_count; i++) {
        type = i == 2 ? type->element : type;
        if (!type || type->kind != LLVM_ARRAY)
            dxil_damaged(t->arena, "it takes a part of a resource");
        uint32_t length = 1;
        type = type->element;
        for (const LlvmType *inner = type; inner->kind == LLVM_ARRAY; inner = inner->element)
            length *= inner->count;
        DxValue step = dxil_fit(t, dxil_value(t, t->inst->operands[i]), DX_UINT);
        index = dx_add(t->w, index, length == 1 ? step : dx_binary(t->w, SpvOpIMul, step, dx_uint(t->w, length)));
    }
    return index;
}

// A library loads a resource from its variable, and makes a handle of that. Here all three mean the handle.
bool dxil_follow_resource(Translator *t) {
    const LlvmValue *inst = t->inst;
    if (inst->op != LLVM_LOAD && inst->op != LLVM_ELEMENT_POINTER && inst->op != LLVM_CAST)
        return false;
    const LlvmValue *source = inst->operands[0];
    for (int depth = 0; !source->is_in_block && source->op >= LLVM_BINARY && depth < LLVM_MAX_TYPE_DEPTH; depth++)
        source = source->operands[0];
    if (t->meanings[source->index].kind != MEANS_HANDLE)
        return false;
    Meaning handle = dxil_meaning_as(t, inst->operands[0], MEANS_HANDLE);
    if (inst->op == LLVM_ELEMENT_POINTER)
        handle.value = index_of_element(t, handle.value);
    dxil_define(t, handle);
    return true;
}

DxHandle dxil_handle(Translator *t, uint32_t index) {
    Meaning handle = dxil_meaning_as(t, dxil_argument(t, index), MEANS_HANDLE);
    if (!handle.resource)
        dxil_damaged(t->arena, "it uses a descriptor of a heap without saying its type");
    return (DxHandle){handle.resource, handle.value};
}

bool dxil_handle_operation(Translator *t, DxilOp op) {
    enum { BINDING_REGISTER = 0, BINDING_SPACE = 2, BINDING_CLASS = 3 };
    MapKey key;
    switch (op) {
    case DXIL_CREATE_HANDLE:
        key = key_by_id(dxil_literal(t, 0, CLASS_COUNT), dxil_literal(t, 1, UINT32_MAX));
        define_handle(t, key, dxil_uint(t, 2));
        break;
    case DXIL_HANDLE_FROM_BINDING:
        key = key_by_register(constant_member(t, 0, BINDING_CLASS), constant_member(t, 0, BINDING_SPACE),
                              constant_member(t, 0, BINDING_REGISTER));
        define_handle(t, key, dxil_uint(t, 1));
        break;
    case DXIL_HANDLE_FROM_GLOBAL: dxil_define(t, dxil_meaning_as(t, dxil_argument(t, 0), MEANS_HANDLE)); break;
    case DXIL_HANDLE_FROM_HEAP: dxil_define(t, (Meaning){MEANS_HANDLE, .value = dxil_uint(t, 0)}); break;
    case DXIL_ANNOTATE_HANDLE: {
        Meaning handle = dxil_meaning_as(t, dxil_argument(t, 0), MEANS_HANDLE);
        if (!handle.resource || handle.resource->is_heap)
            handle.resource = heap_view(t, constant_member(t, 1, 0), constant_member(t, 1, 1));
        dxil_define(t, handle);
        break;
    }
    default: return false;
    }
    return true;
}
