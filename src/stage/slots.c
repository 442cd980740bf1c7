/* Gives the parts of variables their slots, and changes slots as the caller requests. */
#include "stage/plan.h"

enum { INTERPOLATION = STAGE_FLAT | STAGE_NO_PERSPECTIVE | STAGE_CENTROID | STAGE_SAMPLE };

StageSlot *stage_add_slot(Shader *shader, StageRecord *record, const IrType *type, const char *name) {
    StageSlot *slot = arena_new(&shader->arena, StageSlot);
    *slot = (StageSlot){.record = record,
                        .type = type,
                        .name = name,
                        .builtin = SMELT_NONE,
                        .location = SMELT_NONE,
                        .blend_index = SMELT_NONE,
                        .number = SMELT_NONE};
    list_push(&shader->arena, &record->slots, slot);
    return slot;
}

StageSlot *stage_find_builtin(const StageRecord *record, uint32_t builtin) {
    list_for_each (StageSlot *, slot, &record->slots)
        if ((*slot)->builtin == builtin)
            return *slot;
    return NULL;
}

void stage_occupy(StageSlot *slot, const StageField *field, StageNode *node) {
    if (!slot->node_count++) {
        slot->spirv_id = field->variable->inst->variable->id;
        slot->semantic = node->semantic;
    }
    slot->traits |= node->traits;
    slot->used |= node->used;
    node->slot = slot;
}

void stage_widen(Shader *shader, StageSlot *slot, uint32_t components) {
    if (components > slot->type->count)
        slot->type = ir_vector(shader, slot->type->scalar, components);
}

/* What linking has found out about the other stage. */
static const StageRequestList *linked_requests(const Shader *shader, const StageRecord *record) {
    static const StageRequestList none = {0};
    if (!shader->options->stage.is_linked)
        return &none;
    return record->is_output ? &shader->options->stage.outputs : &shader->options->stage.inputs;
}

/* Where the slot starts that holds a component. Only varyings can name one; elsewhere, all that shares a location
 * shares a slot. A varying starts where the other stage's does, if the two are linked: a `vec2` at component 2 is
 * then the second half of a `float4`. */
static uint32_t first_component(const Shader *shader, const StageRecord *record, uint32_t location,
                                uint32_t component) {
    if (record->linking != STAGE_BY_VARYING)
        return 0;
    const SmeltStageRequest *around = NULL;
    list_for_each (const SmeltStageRequest, request, linked_requests(shader, record)) {
        if (request->is_builtin || request->location != location || request->component > component)
            continue;
        if (request->component == component)
            return component;
        if (component < request->component + request->components)
            around = request;
    }
    return around && !shader->options->d3d_link_by_semantic ? around->component : component;
}

static bool is_second_source(uint32_t blend_index) {
    return blend_index != SMELT_NONE && blend_index != 0;
}

static bool covers(const StageSlot *slot, uint32_t location) {
    if (!slot->whole)
        return slot->location == location;
    list_for_each (StageNode *, leaf, &slot->whole->leaves)
        if ((*leaf)->location == location)
            return true;
    return false;
}

static StageSlot *find_slot(const StageRecord *record, uint32_t location, uint32_t component, uint32_t blend_index) {
    list_for_each (StageSlot *, item, &record->slots) {
        StageSlot *slot = *item;
        if (location != SMELT_NONE && slot->builtin == SMELT_NONE && covers(slot, location) &&
            slot->component == component && is_second_source(slot->blend_index) == is_second_source(blend_index))
            return slot;
    }
    return NULL;
}

static void place_leaf(Shader *shader, StageRecord *record, const StageField *field, StageNode *leaf) {
    const IrType *type = stage_carrier(shader, leaf->type);
    uint32_t location = leaf->location, blend_index = SMELT_NONE;
    if (record->linking == STAGE_BY_COLOR) {
        blend_index = spirv_decoration(field->variable->inst->variable->notes, SpvDecorationIndex, SMELT_NONE);
        if (shader->options->d3d_dual_source_blending && blend_index == SMELT_NONE && location <= 1) {
            blend_index = location;
            location = 0;
        }
    }
    uint32_t component = first_component(shader, record, location, leaf->component);
    StageSlot *slot = find_slot(record, location, component, blend_index);
    if (!slot) {
        /* SPIR-V forbids bools here, but some HLSL front ends pass them on. */
        bool is_bool = type->scalar->kind == IR_TYPE_BOOL;
        slot = stage_add_slot(shader, record, is_bool ? ir_basic(shader, IR_UINT, 1) : type->scalar, leaf->name);
        slot->location = location;
        slot->component = component;
        slot->blend_index = blend_index;
    } else if (slot->whole || (slot->traits ^ leaf->traits) & STAGE_UNINTERPOLATED ||
               (slot->type->scalar->kind == IR_TYPE_FLOAT) != (type->scalar->kind == IR_TYPE_FLOAT)) {
        ir_invalid(shader, "the stage variable %s shares location %u with one of another type",
                   ir_describe(shader, field->variable->inst), location);
    } else if (!record->is_output && record->linking == STAGE_BY_VARYING &&
               (slot->traits ^ leaf->traits) & INTERPOLATION) {
        ir_unsupported(shader,
                       "the input %s shares a vector at location %u with one that is interpolated differently; "
                       "declare the same components in both stages",
                       ir_describe(shader, field->variable->inst), location);
    } else {
        slot->name = arena_format(&shader->arena, "location%u", location);
        if (type->bits > slot->type->bits)
            slot->type = ir_vector(shader, type->scalar, slot->type->count);
    }
    stage_widen(shader, slot, leaf->component - slot->component + type->count);
    stage_occupy(slot, field, leaf);
}

static bool is_split_by_component(const StagePlan *plan, const StageField *field) {
    list_for_each (StageField *, other, &plan->fields)
        list_for_each (StageNode *, packed, &(*other)->leaves) {
            if (!(*packed)->component || (*packed)->builtin != SMELT_NONE ||
                (*other)->variable->is_output != field->variable->is_output)
                continue;
            list_for_each (StageNode *, leaf, &field->leaves)
                if ((*leaf)->location == (*packed)->location)
                    return true;
        }
    return false;
}

/* Whether the other stage has more components or another type in any of the field's locations. */
static bool is_reshaped(const Shader *shader, const StageRecord *record, const StageField *field) {
    list_for_each (const SmeltStageRequest, request, linked_requests(shader, record))
        list_for_each (StageNode *, leaf, &field->leaves) {
            const IrType *type = (*leaf)->type;
            bool is_retyped = request->scalar != SMELT_SCALAR_NONE && request->scalar != ir_public_scalar(type->scalar);
            if (!request->is_builtin && request->location == (*leaf)->location &&
                (is_retyped || request->component + request->components > type->count))
                return true;
        }
    return false;
}

/* The next stage will fill the struct's locations one by one, which may not make up for its padding. */
static void warn_of_ignored_struct(Shader *shader, const StageSlot *slot) {
    const StageRequests *requests = &shader->options->stage;
    if (!slot->record->is_output || requests->is_linked || !requests->outputs.count ||
        ir_innermost(slot->type)->kind != IR_TYPE_STRUCT)
        return;
    list_for_each (const SmeltStageRequest, request, &requests->outputs)
        if (!request->is_builtin && request->location == slot->location)
            return;
    ir_warn(shader,
            "the requests leave out the struct at location %u, so the next stage's record may differ; "
            "link the stages, or compare their reflected offsets",
            slot->location);
}

/* A record in a buffer holds composites as they are, so that any index into them is a plain one. */
void stage_place_field(Shader *shader, StageRecord *record, const StageField *field) {
    StageNode *node = field->node;
    if (record->linking == STAGE_BY_OFFSET && node->parts && field->leaves.count && !field->has_wide_leaves &&
        !is_split_by_component(shader->stage, field) && !is_reshaped(shader, record, field)) {
        StageSlot *slot = stage_add_slot(shader, record, node->type, node->name);
        slot->location = field->leaves.items[0]->location;
        slot->whole = field;
        stage_occupy(slot, field, node);
        warn_of_ignored_struct(shader, slot);
        return;
    }
    list_for_each (StageNode *, leaf, &field->leaves)
        if (!(*leaf)->is_private)
            place_leaf(shader, record, field, *leaf);
}

/* ---- Requests */

static const IrType *exact_scalar(Shader *shader, const SmeltStageRequest *request) {
    switch (request->scalar) {
    case SMELT_SCALAR_INT8: return ir_basic(shader, IR_CHAR, 1);
    case SMELT_SCALAR_UINT8: return ir_basic(shader, IR_UCHAR, 1);
    case SMELT_SCALAR_INT16: return ir_basic(shader, IR_SHORT, 1);
    case SMELT_SCALAR_UINT16: return ir_basic(shader, IR_USHORT, 1);
    case SMELT_SCALAR_INT32: return ir_basic(shader, IR_INT, 1);
    case SMELT_SCALAR_UINT32: return ir_basic(shader, IR_UINT, 1);
    case SMELT_SCALAR_HALF: return ir_basic(shader, IR_HALF, 1);
    case SMELT_SCALAR_FLOAT: return ir_basic(shader, IR_FLOAT, 1);
    default:
        ir_unsupported(shader, "location %u is requested as %s, which Metal cannot pass between stages",
                       request->location, smelt_scalar_name(request->scalar));
    }
}

static const IrType *added_scalar(Shader *shader, const StageRecord *record, const SmeltStageRequest *request) {
    bool is_varying = record->linking == STAGE_BY_VARYING;
    switch (request->format) {
    case SMELT_STAGE_FORMAT_UINT8: return ir_basic(shader, IR_UCHAR, 1);
    case SMELT_STAGE_FORMAT_UINT16: return ir_basic(shader, IR_USHORT, 1);
    case SMELT_STAGE_FORMAT_ANY16: return ir_basic(shader, is_varying ? IR_HALF : IR_USHORT, 1);
    default: return ir_basic(shader, is_varying ? IR_FLOAT : IR_UINT, 1);
    }
}

static void retype(Shader *shader, StageSlot *slot, const SmeltStageRequest *request) {
    if (request->scalar != SMELT_SCALAR_NONE) {
        slot->type = ir_vector(shader, exact_scalar(shader, request), slot->type->count);
    } else if (request->format == SMELT_STAGE_FORMAT_UINT8 || request->format == SMELT_STAGE_FORMAT_UINT16) {
        if (slot->type->scalar->kind != IR_TYPE_INT)
            ir_unsupported(shader,
                           "location %u is stated to hold unsigned integers, but the shader has floats there; "
                           "state the format `other`",
                           request->location);
        slot->type = ir_with_sign(shader, slot->type, false);
    }
    stage_widen(shader, slot, request->component - slot->component + request->components);
}

static void apply_builtin_request(Shader *shader, StageRecord *record, const SmeltStageRequest *request, bool adds) {
    bool is_factor = request->builtin == SpvBuiltInTessLevelOuter || request->builtin == SpvBuiltInTessLevelInner;
    if (record->linking == STAGE_BY_ATTRIBUTE) {
        list_for_each (StageSlot *, slot, &record->slots)
            if ((*slot)->builtin == request->builtin)
                (*slot)->number = request->location + (*slot)->component;
    } else if (adds && !is_factor && record->linking == STAGE_BY_VARYING &&
               request->builtin == SpvBuiltInCullDistance) {
        uint32_t count = 0;
        list_for_each (StageSlot *, slot, &record->slots)
            count += (*slot)->builtin == request->builtin;
        for (; count < request->components; count++)
            stage_distance_slot(shader, record, request->builtin, count);
    } else if (adds && !is_factor && stage_can_hold_builtin(shader, record, request->builtin)) {
        /* A host may list all that the next stage reads, even what no stage passes on, such as InvocationId. */
        stage_builtin_slot(shader, record, request->builtin, request->components);
    }
}

void stage_apply_requests(Shader *shader, StageRecord *record, const StageRequestList *requests, bool adds) {
    list_for_each (SmeltStageRequest, request, requests) {
        bool may_add = adds && request->rate == record->rate;
        if (request->is_builtin) {
            apply_builtin_request(shader, record, request, may_add);
            continue;
        }
        uint32_t component = first_component(shader, record, request->location, request->component);
        StageSlot *slot = find_slot(record, request->location, component, SMELT_NONE);
        if (!slot && may_add) {
            slot = stage_add_slot(shader, record, added_scalar(shader, record, request),
                                  arena_format(&shader->arena, "unused%u", request->location));
            slot->location = request->location;
            slot->component = component;
        }
        if (slot && !slot->whole)
            retype(shader, slot, request);
    }
}
