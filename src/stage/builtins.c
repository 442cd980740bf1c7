/* The built-ins that are members of a record: all outputs, and the inputs that the stage before wrote. */
#include "stage/plan.h"

enum {
    VERTEX = 1 << SMELT_STAGE_VERTEX,
    CONTROL = 1 << SMELT_STAGE_TESS_CONTROL,
    EVALUATION = 1 << SMELT_STAGE_TESS_EVALUATION,
    FRAGMENT = 1 << SMELT_STAGE_FRAGMENT,
    MESH = 1 << SMELT_STAGE_MESH,
    PATCHES = CONTROL | EVALUATION,
    GEOMETRY = 1 << SMELT_STAGE_GEOMETRY,
    VERTEX_READERS = PATCHES | GEOMETRY,
    VERTEX_WRITERS = VERTEX | PATCHES | GEOMETRY | MESH,
};

typedef struct Builtin {
    SpvBuiltIn builtin;
    IrScalar scalar;
    uint8_t count;             /* 0 for an array of distances */
    uint16_t writers, readers; /* stages */
    uint8_t macos, ios;        /* of its attribute */
    const char *attribute;
} Builtin;

static const Builtin builtins[] = {
    {SpvBuiltInPosition, IR_FLOAT, 4, VERTEX_WRITERS, VERTEX_READERS, 0, 0, "position"},
    {SpvBuiltInPointSize, IR_FLOAT, 1, VERTEX_WRITERS, VERTEX_READERS, 0, 0, "point_size"},
    {SpvBuiltInClipDistance, IR_FLOAT, 0, VERTEX_WRITERS, VERTEX_READERS | FRAGMENT, 0, 0, "clip_distance"},
    {SpvBuiltInCullDistance, IR_FLOAT, 0, VERTEX_WRITERS, VERTEX_READERS | FRAGMENT, 0, 0, NULL},
    {SpvBuiltInLayer, IR_UINT, 1, VERTEX_WRITERS, 0, 0, 21, "render_target_array_index"},
    {SpvBuiltInViewportIndex, IR_UINT, 1, VERTEX_WRITERS, 0, 20, 21, "viewport_array_index"},
    {SpvBuiltInPrimitiveId, IR_UINT, 1, MESH | GEOMETRY, 0, 0, 0, "primitive_id"},
    {SpvBuiltInCullPrimitiveEXT, IR_BOOL, 1, MESH, 0, 0, 0, "primitive_culled"},
    {SpvBuiltInTessLevelOuter, IR_FLOAT, 4, CONTROL, EVALUATION, 0, 0, NULL},
    {SpvBuiltInTessLevelInner, IR_FLOAT, 2, CONTROL, EVALUATION, 0, 0, NULL},
    {SpvBuiltInFragDepth, IR_FLOAT, 1, FRAGMENT, 0, 0, 0, "depth(any)"},
    {SpvBuiltInFragStencilRefEXT, IR_UINT, 1, FRAGMENT, 0, 21, 21, "stencil"},
    {SpvBuiltInSampleMask, IR_UINT, 1, FRAGMENT, 0, 0, 0, "sample_mask"},
    {SpvBuiltInBaryCoordKHR, IR_FLOAT, 3, 0, FRAGMENT, 22, 23, "barycentric_coord"},
    {SpvBuiltInBaryCoordNoPerspKHR, IR_FLOAT, 3, 0, FRAGMENT, 22, 23, "barycentric_coord"},
};

static const Builtin *find(uint32_t builtin) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].builtin == builtin)
            return &builtins[i];
    return NULL;
}

bool stage_is_varying_builtin(const Shader *shader, uint32_t builtin) {
    const Builtin *row = find(builtin);
    if (builtin == SpvBuiltInPrimitiveId)
        return stage_is(shader, SMELT_STAGE_FRAGMENT) && shader->options->primitive_id_varying;
    return row && row->readers >> shader->info.stage & 1;
}

void stage_refuse_builtin(Shader *shader, uint32_t builtin, bool is_output) {
    ir_unsupported(shader, "Metal has nothing for the built-in %s (%u) as an %s of a %s shader; remove its use",
                   spirv_builtin_name(builtin), builtin, is_output ? "output" : "input",
                   smelt_stage_name(shader->info.stage));
}

static IrAttribute attribute_of(Shader *shader, const Builtin *row) {
    ir_require(shader, row->macos, row->ios, "the built-in %s", spirv_builtin_name(row->builtin));
    /* Metal would number the primitives that are drawn, not give the geometry shader's value. */
    if (row->builtin == SpvBuiltInPrimitiveId && !stage_is(shader, SMELT_STAGE_MESH))
        return (IrAttribute){.kind = IR_ATTRIBUTE_USER, .name = row->attribute};
    if (row->builtin == SpvBuiltInFragDepth && ir_mode(shader, SpvExecutionModeDepthGreater))
        return ir_builtin_attribute("depth(greater)");
    if (row->builtin == SpvBuiltInFragDepth && ir_mode(shader, SpvExecutionModeDepthLess))
        return ir_builtin_attribute("depth(less)");
    return row->attribute ? ir_builtin_attribute(row->attribute) : (IrAttribute){0};
}

bool stage_can_hold_builtin(const Shader *shader, const StageRecord *record, uint32_t builtin) {
    const Builtin *row = find(builtin);
    if (builtin == SpvBuiltInPrimitiveId && stage_is_evaluation_kernel(shader))
        return record->is_output; /* the next stage is to see the patch's number */
    if (!row || record->is_output)
        return row && row->writers >> shader->info.stage & 1;
    /* A record in a buffer keeps the bytes of whatever the stage before can write. */
    return record->linking == STAGE_BY_OFFSET || stage_is_varying_builtin(shader, builtin);
}

StageSlot *stage_builtin_slot(Shader *shader, StageRecord *record, uint32_t builtin, uint32_t length) {
    enum { MOST_CLIP_DISTANCES = 8 };
    const Builtin *row = find(builtin);
    if (!stage_can_hold_builtin(shader, record, builtin))
        stage_refuse_builtin(shader, builtin, record->is_output);
    StageSlot *slot = stage_find_builtin(record, builtin);
    if (!slot) {
        slot = stage_add_slot(shader, record, ir_basic(shader, row->scalar, row->count ? row->count : 1),
                              ir_builtin_name(shader, builtin));
        slot->builtin = builtin;
        slot->traits = builtin == SpvBuiltInBaryCoordNoPerspKHR ? STAGE_NO_PERSPECTIVE : 0;
        if (record->linking == STAGE_BY_VARYING || record->linking == STAGE_BY_COLOR)
            slot->attribute = attribute_of(shader, row);
    }
    bool clips = builtin == SpvBuiltInClipDistance && record->is_output && record->linking == STAGE_BY_VARYING;
    if (clips && length > MOST_CLIP_DISTANCES)
        ir_over_limit(shader, "the shader has %u clip distances, and Metal has %d; use fewer", length,
                      MOST_CLIP_DISTANCES);
    if (!row->count && (slot->type->kind != IR_TYPE_ARRAY || slot->type->count < length))
        slot->type = ir_array(shader, ir_basic(shader, IR_FLOAT, 1), length ? length : 1,
                              record->linking == STAGE_BY_OFFSET ? IR_ARRAY_VALUE : IR_ARRAY_PLAIN);
    return slot;
}

StageSlot *stage_distance_slot(Shader *shader, StageRecord *record, uint32_t builtin, uint32_t index) {
    Arena *arena = &shader->arena;
    StageSlot *slot = stage_add_slot(shader, record, ir_basic(shader, IR_FLOAT, 1),
                                     arena_format(arena, "gl_%s_%u", spirv_builtin_name(builtin), index));
    slot->builtin = builtin;
    slot->component = index;
    if (record->linking == STAGE_BY_VARYING)
        slot->attribute = (IrAttribute){
            .kind = IR_ATTRIBUTE_USER,
            .name = arena_format(arena, "%s%u", builtin == SpvBuiltInClipDistance ? "clip" : "cull", index)};
    return slot;
}

static void check_leaves(Shader *shader, const StageField *field, uint32_t components) {
    list_for_each (StageNode *, leaf, &field->leaves)
        if ((*leaf)->type->count != components)
            ir_invalid(shader, "the built-in %s has the wrong type", spirv_builtin_name(field->node->builtin));
}

void stage_add_factors(Shader *shader) {
    StageRecord *record = &shader->stage->factors;
    if (record->slots.count)
        return;
    bool is_quad = shader->stage->info.domain == SMELT_PATCH_QUAD;
    const IrType *half = ir_basic(shader, IR_HALF, 1);
    StageSlot *edge = stage_add_slot(shader, record, ir_array(shader, half, is_quad ? 4 : 3, IR_ARRAY_PLAIN), "edge");
    StageSlot *inside =
        stage_add_slot(shader, record, ir_array(shader, half, is_quad ? 2 : 1, IR_ARRAY_PLAIN), "inside");
    edge->builtin = SpvBuiltInTessLevelOuter;
    inside->builtin = SpvBuiltInTessLevelInner;
}

static StageSlot *factor_slot(Shader *shader, uint32_t builtin) {
    stage_add_factors(shader);
    return stage_find_builtin(&shader->stage->factors, builtin);
}

/* As stage inputs, the four factors of a triangle share one attribute. */
static StageSlot *factor_attribute(Shader *shader, uint32_t builtin) {
    StageRecord *record = &shader->stage->patch_in;
    if (shader->stage->info.domain == SMELT_PATCH_QUAD)
        return stage_builtin_slot(shader, record, builtin, 0);
    StageSlot *slot = stage_builtin_slot(shader, record, SpvBuiltInTessLevelOuter, 0);
    slot->name = "gl_TessLevel";
    return slot;
}

static void place_factors(Shader *shader, const StageField *field) {
    uint32_t builtin = field->node->builtin;
    bool is_quad = shader->stage->info.domain == SMELT_PATCH_QUAD, is_outer = builtin == SpvBuiltInTessLevelOuter;
    bool is_attribute = !field->variable->is_output && !stage_reads_patch_buffers(shader);
    StageSlot *slot = is_attribute ? factor_attribute(shader, builtin) : factor_slot(shader, builtin);
    uint32_t count = (is_outer ? 3u : 1u) + is_quad;
    check_leaves(shader, field, 1);
    for (uint32_t i = 0; i < count && i < field->leaves.count; i++) {
        if (is_attribute && !is_quad && !is_outer)
            field->leaves.items[i]->component = 3;
        stage_occupy(slot, field, field->leaves.items[i]);
    }
}

static void place_distances(Shader *shader, StageRecord *record, const StageField *field) {
    uint32_t builtin = field->node->builtin;
    check_leaves(shader, field, 1);
    if (record->linking == STAGE_BY_OFFSET || (record->is_output && builtin == SpvBuiltInClipDistance)) {
        StageSlot *slot = stage_builtin_slot(shader, record, builtin, field->leaves.count);
        if (slot->type == field->node->type)
            field->node->slot = slot;
        list_for_each (StageNode *, leaf, &field->leaves)
            stage_occupy(slot, field, *leaf);
        return;
    }
    for (uint32_t i = 0; i < field->leaves.count; i++)
        stage_occupy(stage_distance_slot(shader, record, builtin, i), field, field->leaves.items[i]);
}

void stage_place_builtin(Shader *shader, StageRecord *record, const StageField *field) {
    uint32_t builtin = field->node->builtin;
    const Builtin *row = find(builtin);
    if (!row ||
        !(record->is_output ? row->writers >> shader->info.stage & 1 : stage_is_varying_builtin(shader, builtin)))
        stage_refuse_builtin(shader, builtin, record->is_output);
    if (builtin == SpvBuiltInTessLevelOuter || builtin == SpvBuiltInTessLevelInner) {
        place_factors(shader, field);
    } else if (!row->count) {
        place_distances(shader, record, field);
    } else if (field->leaves.count) {
        /* Of an array, as the sample mask is, Metal has the first element. */
        check_leaves(shader, field, row->count);
        stage_occupy(stage_builtin_slot(shader, record, builtin, 0), field, field->leaves.items[0]);
    }
}
