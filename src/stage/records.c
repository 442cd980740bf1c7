/* Turns the slots of a record into a Metal struct, in the order and with the attributes that hosts know. */
#include "stage/plan.h"

enum { ATTRIBUTE_COUNT = 31 };

StageExtent stage_extent(Shader *shader, const IrType *type) {
    enum { LARGEST = 1 << 30 };
    uint64_t size = 0;
    uint32_t alignment = 1;
    ir_spend(shader, 1);
    if (ir_is_scalar_or_vector(type)) {
        uint32_t scalar = type->scalar->kind == IR_TYPE_BOOL ? 1 : type->bits / 8u;
        size = (uint64_t)scalar * (type->count == 3 && !type->packed ? 4 : type->count);
        alignment = type->packed ? scalar : (uint32_t)size;
    } else if (type->kind == IR_TYPE_STRUCT) {
        list_for_each (IrMember, member, &type->record->members) {
            StageExtent part = stage_extent(shader, member->type);
            size = size > LARGEST ? size : stage_align((uint32_t)size, part.alignment) + part.size;
            alignment = part.alignment > alignment ? part.alignment : alignment;
        }
    } else if (type->kind == IR_TYPE_ARRAY || type->kind == IR_TYPE_MATRIX) {
        StageExtent element = stage_extent(shader, type->element);
        size = (uint64_t)element.size * type->count;
        alignment = element.alignment;
    } else {
        size = alignment = sizeof(uint64_t);
    }
    if (size > LARGEST)
        ir_over_limit(shader, "a stage variable or a threadgroup variable takes more than a gigabyte");
    return (StageExtent){stage_align(size ? (uint32_t)size : 1, alignment), alignment};
}

/* Locations come first, then built-ins by their number. */
static bool precedes(const StageSlot *a, const StageSlot *b) {
    if (a->builtin != b->builtin)
        return a->builtin + 1 < b->builtin + 1;
    if (a->builtin != SMELT_NONE)
        return false;
    return a->location != b->location ? a->location < b->location : a->component < b->component;
}

static void sort(StageRecord *record) {
    StageSlot **slots = record->slots.items;
    for (uint32_t i = 1; i < record->slots.count; i++) {
        StageSlot *slot = slots[i];
        uint32_t at = i;
        for (; at && precedes(slot, slots[at - 1]); at--)
            slots[at] = slots[at - 1];
        slots[at] = slot;
    }
}

static uint32_t taken_numbers(const StageRecord *record) {
    uint32_t taken = 0;
    list_for_each (StageSlot *, slot, &record->slots) {
        uint32_t number = (*slot)->number != SMELT_NONE ? (*slot)->number : (*slot)->location;
        taken |= number < ATTRIBUTE_COUNT ? 1u << number : 0;
    }
    return taken;
}

/* What has no location takes the lowest free number. A patch and its control points share the numbers. */
static uint32_t free_number(const StagePlan *plan, const StageRecord *record) {
    uint32_t taken =
        record->is_output ? taken_numbers(record) : taken_numbers(&plan->in) | taken_numbers(&plan->patch_in);
    uint32_t number = 0;
    while (taken >> number & 1)
        number++;
    return number;
}

/* The converter numbers the inputs that the shader declares, used or not, in order. */
static uint32_t d3d_attribute(const StagePlan *plan, const StageSlot *slot) {
    uint32_t number = STAGE_FIRST_D3D_ATTRIBUTE;
    list_for_each (StageField *, field, &plan->fields)
        list_for_each (StageNode *, leaf, &(*field)->leaves)
            number += !(*field)->variable->is_output && (*leaf)->location < slot->location && !(*leaf)->component;
    return number;
}

static const char *semantic_of(Shader *shader, const StageSlot *slot, const char *option) {
    if (!slot->semantic)
        ir_unsupported(shader,
                       "%s needs the semantic of location %u, and the module has none; compile with -fspv-reflect "
                       "(DXC, Slang) or -fhlsl_functionality1 (glslang)",
                       option, slot->location);
    return slot->semantic;
}

static void follow_d3d_attributes(Shader *shader, StageSlot *slot) {
    slot->name = arena_lower_case(&shader->arena, semantic_of(shader, slot, "--d3d-vertex-attributes"));
    slot->number = d3d_attribute(shader->stage, slot);
}

static IrAttribute numbered_attribute(Shader *shader, StageSlot *slot) {
    bool is_color = slot->record->linking == STAGE_BY_COLOR;
    uint32_t limit = is_color ? STAGE_COLOR_COUNT : ATTRIBUTE_COUNT;
    if (!is_color && shader->options->d3d_vertex_attributes && stage_is(shader, SMELT_STAGE_VERTEX))
        follow_d3d_attributes(shader, slot);
    if (slot->number == SMELT_NONE)
        slot->number = slot->location != SMELT_NONE ? slot->location : free_number(shader->stage, slot->record);
    if (slot->number >= limit)
        ir_over_limit(shader, "a stage variable (%%%u) needs %s %u, and Metal has 0 to %u; use lower locations",
                      slot->spirv_id, is_color ? "color attachment" : "attribute", slot->number, limit - 1);
    IrAttribute attribute =
        ir_numbered_attribute(is_color ? IR_ATTRIBUTE_COLOR : IR_ATTRIBUTE_VERTEX_INPUT, slot->number);
    if (slot->blend_index == SMELT_NONE)
        return attribute;
    if (slot->blend_index > 1)
        ir_invalid(shader, "the color output %%%u has index %u; there are two blend sources", slot->spirv_id,
                   slot->blend_index);
    ir_require(shader, 12, 20, "dual-source blending");
    attribute.modifier = slot->blend_index ? IR_MODIFIER_SECOND_SOURCE : IR_MODIFIER_FIRST_SOURCE;
    return attribute;
}

/* A varying without a location is linked by its name. */
static IrAttribute varying_attribute(Shader *shader, const StageSlot *slot) {
    if (shader->options->d3d_link_by_semantic)
        return (IrAttribute){.kind = IR_ATTRIBUTE_USER, .name = semantic_of(shader, slot, "--d3d-link-by-semantic")};
    if (slot->location == SMELT_NONE)
        return (IrAttribute){0};
    return (IrAttribute){
        .kind = IR_ATTRIBUTE_LOCATION, .index = slot->location, .component = (uint16_t)slot->component};
}

/* None stands for Metal's default, which for integers is flat. */
static IrModifier interpolation_of(const StageSlot *slot) {
    bool is_linear = slot->traits & STAGE_NO_PERSPECTIVE;
    if (slot->type->scalar->kind != IR_TYPE_FLOAT || slot->traits & STAGE_OPAQUE)
        return IR_MODIFIER_NONE;
    if (slot->traits & STAGE_FLAT)
        return IR_MODIFIER_FLAT;
    if (slot->traits & STAGE_SAMPLE)
        return is_linear ? IR_MODIFIER_SAMPLE_NO_PERSPECTIVE : IR_MODIFIER_SAMPLE_PERSPECTIVE;
    if (slot->traits & STAGE_CENTROID)
        return is_linear ? IR_MODIFIER_CENTROID_NO_PERSPECTIVE : IR_MODIFIER_CENTROID_PERSPECTIVE;
    if (is_linear)
        return IR_MODIFIER_CENTER_NO_PERSPECTIVE;
    return slot->builtin == SpvBuiltInBaryCoordKHR ? IR_MODIFIER_CENTER_PERSPECTIVE : IR_MODIFIER_NONE;
}

static void choose_attribute(Shader *shader, StageSlot *slot) {
    const StageRecord *record = slot->record;
    /* What a vertex function captures is still a varying to whoever reads the MSL. */
    bool is_captured_varying = shader->stage->is_captured && !shader->stage->info.is_kernel &&
                               !shader->stage->geometry && record->is_output && slot->location != SMELT_NONE &&
                               !slot->whole;
    if (is_captured_varying)
        slot->attribute = varying_attribute(shader, slot);
    else if (!slot->attribute.kind && record->linking != STAGE_BY_OFFSET)
        slot->attribute =
            record->linking == STAGE_BY_VARYING ? varying_attribute(shader, slot) : numbered_attribute(shader, slot);
    if (record->linking == STAGE_BY_VARYING && !record->is_output)
        slot->attribute.modifier = (uint8_t)interpolation_of(slot);
}

static const IrType *member_type(Shader *shader, const StageSlot *slot) {
    if (!(slot->traits & STAGE_OPAQUE))
        return slot->type;
    if (slot->traits & STAGE_UNINTERPOLATED)
        return ir_named(shader, "vertex_value<$0>", slot->type);
    return ir_named(shader,
                    slot->traits & STAGE_NO_PERSPECTIVE ? "interpolant<$0, interpolation::no_perspective>"
                                                        : "interpolant<$0, interpolation::perspective>",
                    slot->type);
}

/* 0 unless linking has given one. */
static uint32_t linked_offset(const Shader *shader, const StageSlot *slot) {
    uint32_t offset = 0;
    if (slot->record->linking == STAGE_BY_OFFSET && !slot->record->is_output)
        list_for_each (const StageOffset, known, &shader->options->stage.input_offsets)
            if (known->builtin == slot->builtin && (slot->builtin != SMELT_NONE || known->location == slot->location))
                offset = known->offset;
    return offset;
}

/* The other stage has a struct here, whose padding this one does not know. */
static void pad_to(Shader *shader, StageRecord *record, uint32_t offset) {
    const IrType *bytes = ir_array(shader, ir_basic(shader, IR_CHAR, 1), offset - record->size, IR_ARRAY_PLAIN);
    ir_add_member(shader, record->type, (IrMember){bytes, .name = arena_format(&shader->arena, "pad%u", record->size)});
    record->size = offset;
}

void stage_seal(Shader *shader, StageRecord *record, const char *suffix) {
    if (!record->slots.count)
        return;
    shader->arena.failure->word_offset = 0;
    sort(record);
    record->type = ir_struct(shader, arena_join(&shader->arena, shader->info.entry_point, "_", suffix));
    uint32_t alignment = 1;
    list_for_each (StageSlot *, item, &record->slots) {
        StageSlot *slot = *item;
        StageExtent extent = stage_extent(shader, slot->type);
        uint32_t wanted = linked_offset(shader, slot);
        if (wanted > stage_align(record->size, extent.alignment))
            pad_to(shader, record, wanted);
        slot->offset = stage_align(record->size, extent.alignment);
        record->size = slot->offset + extent.size;
        alignment = extent.alignment > alignment ? extent.alignment : alignment;
        choose_attribute(shader, slot);
        IrMember member = {.type = member_type(shader, slot), .name = slot->name, .attribute = slot->attribute};
        slot->member = ir_add_member(shader, record->type, member);
    }
    record->size = stage_align(record->size, alignment);
}
