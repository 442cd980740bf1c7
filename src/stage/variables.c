/* Takes each input and output variable apart into a tree, with the name, location and traits of every part.
 *
 *     layout(location = 2) in mat2 m;   ->   m_0: float2 at location 2;   m_1: float2 at location 3 */
#include "stage/passes.h"
#include "stage/plan.h"

/* Far more than Metal can link, and few enough that searching the slots stays cheap. */
enum { MOST_NODES = 4096 };

typedef struct Flattener {
    Shader *shader;
    StageVariable *variable;
    StageField *field;
    uint32_t location; /* of the next leaf, or SMELT_NONE */
    uint32_t node_count;
    Map semantics; /* those that are taken */
} Flattener;

static uint32_t trait_of(uint32_t decoration) {
    switch (decoration) {
    case SpvDecorationFlat: return STAGE_FLAT;
    case SpvDecorationNoPerspective: return STAGE_NO_PERSPECTIVE;
    case SpvDecorationCentroid: return STAGE_CENTROID;
    case SpvDecorationSample: return STAGE_SAMPLE;
    case SpvDecorationPatch: return STAGE_PATCH;
    case SpvDecorationPerPrimitiveEXT: return STAGE_PER_PRIMITIVE;
    case SpvDecorationInvariant: return STAGE_INVARIANT;
    case SpvDecorationPerVertexKHR: return STAGE_UNINTERPOLATED;
    default: return 0;
    }
}

static void apply_notes(Flattener *f, StageNode *node, const SpirvNotes *notes) {
    if (!notes || !notes->decorations)
        return;
    for (const SpirvNote *note = notes->decorations; note; note = note->next) {
        ir_spend(f->shader, 1);
        node->traits |= trait_of(note->kind);
        if (note->kind == SpvDecorationUserSemantic)
            node->semantic = spirv_string(note->operands, note->operand_count);
    }
    f->location = spirv_decoration(notes, SpvDecorationLocation, f->location);
    node->builtin = spirv_decoration(notes, SpvDecorationBuiltIn, node->builtin);
    if (node->builtin == SMELT_NONE)
        node->component = spirv_decoration(notes, SpvDecorationComponent, node->component);
}

/* D3D ignores case, and numbers the parts of a composite upward from its index: the first that is free. */
static const char *claim_semantic(Flattener *f, const char *semantic) {
    enum { MOST_DIGITS = 6, LONGEST = 64 };
    char stem[LONGEST];
    size_t length = 0;
    for (; semantic[length] && length < LONGEST; length++) {
        char c = semantic[length];
        bool is_kept = (c >= 'A' && c <= 'Z') || (length && c >= '0' && c <= '9');
        stem[length] = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : is_kept ? c : '_');
    }
    uint32_t index = 0;
    size_t end = length;
    for (uint32_t scale = 1; end && length - end < MOST_DIGITS && stem[end - 1] >= '0' && stem[end - 1] <= '9';
         scale *= 10)
        index += scale * (uint32_t)(stem[--end] - '0');

    MapKey key = map_key_of_bytes(stem, end);
    key.first += f->variable->is_output;
    for (key.second += index; map_get(&f->semantics, key); key.second++, index++)
        ir_spend(f->shader, 1);
    map_set(&f->shader->arena, &f->semantics, key, f);
    Text name = text_start(&f->shader->arena);
    text_append(&name, stem, end);
    text_unsigned(&name, index);
    return text_string(&name);
}

static void add_leaf(Flattener *f, StageNode *leaf) {
    Shader *shader = f->shader;
    const IrType *type = stage_carrier(shader, leaf->type);
    bool is_wide = type != leaf->type, is_color = f->variable->is_output && stage_is(shader, SMELT_STAGE_FRAGMENT);
    f->field->has_wide_leaves |= is_wide;
    if (!ir_is_scalar_or_vector(type) || (is_wide && (is_color || leaf->builtin != SMELT_NONE)) ||
        type->scalar == ir_basic(shader, IR_BFLOAT, 1))
        ir_unsupported(shader,
                       "the stage variable %s holds a type that Metal cannot pass between stages; use integers or "
                       "floats of up to 32 bits",
                       ir_describe(shader, f->variable->inst));
    if (leaf->traits & STAGE_UNINTERPOLATED && !(f->variable->array && stage_is(shader, SMELT_STAGE_FRAGMENT)))
        ir_invalid(shader, "only an array of fragment inputs can be PerVertexKHR, not %s",
                   ir_describe(shader, f->variable->inst));
    list_push(&shader->arena, &f->field->leaves, leaf);
    if (leaf->builtin != SMELT_NONE) {
        leaf->component = f->field->leaves.count - 1;
        leaf->semantic = NULL;
        return;
    }
    if (leaf->component > 4 - type->count)
        ir_invalid(shader, "the stage variable %s does not fit its location from component %u on",
                   ir_describe(shader, f->variable->inst), leaf->component);
    if (leaf->semantic)
        leaf->semantic = *leaf->semantic ? claim_semantic(f, leaf->semantic) : NULL;
    if (f->location != SMELT_NONE)
        f->location++;
}

static const char *part_name(Flattener *f, const StageNode *node, uint32_t index) {
    enum { LONGEST = 200 };
    Arena *arena = &f->shader->arena;
    const char *member = node->type->kind == IR_TYPE_STRUCT ? node->type->record->members.items[index].name : NULL;
    bool has_name = node->name && *node->name;
    if (member && *member && strlen(member) < LONGEST)
        return has_name && strlen(node->name) < LONGEST ? arena_join(arena, node->name, "_", member) : member;
    return arena_format(arena, "%s_%u", has_name && strlen(node->name) < LONGEST ? node->name : "part", index);
}

static void freeze_length(Flattener *f, const IrType *type) {
    if (type->kind != IR_TYPE_ARRAY)
        return;
    if (type->count == 0)
        ir_invalid(f->shader, "the stage variable %s holds an array of no length",
                   ir_describe(f->shader, f->variable->inst));
    if (type->length)
        ir_freeze(f->shader, type->length);
}

static void start_field(Flattener *f, StageNode *node) {
    f->field = arena_new(&f->shader->arena, StageField);
    *f->field = (StageField){.variable = f->variable, .node = node};
    list_push(&f->shader->arena, &f->shader->stage->fields, f->field);
}

/* Its components fill one location after another. */
static void split_wide_vector(Flattener *f, StageNode *node) {
    uint32_t count = node->type->count;
    StageNode *parts = arena_array(&f->shader->arena, StageNode, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t word = node->component + 2 * i;
        parts[i] = *node;
        parts[i].type = node->type->scalar;
        parts[i].name = part_name(f, node, i);
        parts[i].component = word % 4;
        parts[i].location = f->location = node->location == SMELT_NONE ? SMELT_NONE : node->location + word / 4;
        add_leaf(f, &parts[i]);
    }
    node->parts = parts;
}

static void flatten(Flattener *f, StageNode *node, bool is_block) {
    Shader *shader = f->shader;
    const IrType *type = node->type;
    node->location = node->builtin == SMELT_NONE ? f->location : SMELT_NONE;
    if (type->kind == IR_TYPE_VECTOR && type->bits == 64) {
        split_wide_vector(f, node);
        return;
    }
    if (!ir_is_aggregate(type) && type->kind != IR_TYPE_MATRIX) {
        add_leaf(f, node);
        return;
    }
    freeze_length(f, type);
    uint32_t count = ir_part_count(type);
    if (count > MOST_NODES - f->node_count)
        ir_over_limit(shader, "the stage variables up to %s have more than %u parts; pass such data in a buffer",
                      ir_describe(shader, f->variable->inst), MOST_NODES);
    f->node_count += count;
    node->parts = arena_array(&shader->arena, StageNode, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        StageNode *part = &node->parts[i];
        *part = *node;
        part->parts = NULL;
        part->type = ir_part_type(shader, type, i);
        if (type->kind == IR_TYPE_STRUCT)
            apply_notes(f, part, type->record->members.items[i].notes);
        if (part->builtin != node->builtin && !is_block)
            ir_unsupported(shader, "the stage variable %s has a built-in inside a nested struct or array",
                           ir_describe(shader, f->variable->inst));
        if (part->builtin == SMELT_NONE)
            part->name = part_name(f, node, i);
        else if (is_block)
            part->name = ir_builtin_name(shader, part->builtin);
        if (is_block)
            start_field(f, part);
        flatten(f, part, false);
    }
}

static bool has_member_with(const IrType *type, SpvDecoration decoration) {
    if (type->kind != IR_TYPE_STRUCT)
        return false;
    list_for_each (IrMember, member, &type->record->members)
        if (member->notes && spirv_has(member->notes, decoration))
            return true;
    return false;
}

static bool is_block(const Shader *shader, const IrType *type) {
    return type->kind == IR_TYPE_STRUCT &&
           (spirv_has(spirv_notes(shader->module, type->record->id), SpvDecorationBlock) ||
            has_member_with(type, SpvDecorationBuiltIn));
}

static bool is_arrayed(const Shader *shader, const StageVariable *variable) {
    const StageNode *root = &variable->root;
    if (stage_is(shader, SMELT_STAGE_MESH))
        return variable->is_output;
    if (stage_is(shader, SMELT_STAGE_GEOMETRY))
        return !variable->is_output;
    if (stage_is(shader, SMELT_STAGE_FRAGMENT))
        return !variable->is_output && (root->traits & STAGE_UNINTERPOLATED ||
                                        has_member_with(ir_innermost(root->type), SpvDecorationPerVertexKHR));
    if (!stage_is(shader, SMELT_STAGE_TESS_CONTROL) &&
        (!stage_is(shader, SMELT_STAGE_TESS_EVALUATION) || variable->is_output))
        return false;
    return !(root->traits & STAGE_PATCH) && !has_member_with(ir_innermost(root->type), SpvDecorationPatch) &&
           root->builtin != SpvBuiltInTessLevelOuter && root->builtin != SpvBuiltInTessLevelInner;
}

/* DXC names each variable for its semantic. */
static const char *semantic_in_name(const char *name) {
    static const char *const prefixes[] = {"in.var.", "out.var."};
    for (size_t i = 0; name && i < COUNT_OF(prefixes); i++)
        if (*name == *prefixes[i] && strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return name + strlen(prefixes[i]);
    return NULL;
}

static void add_variable(Flattener *f, IrInst *inst) {
    Shader *shader = f->shader;
    StageVariable *variable = f->variable = arena_new(&shader->arena, StageVariable);
    StageNode *root = &variable->root;
    variable->inst = inst;
    variable->is_output = inst->variable->storage == SpvStorageClassOutput;
    *root = (StageNode){.type = inst->type->element,
                        .name = inst->name,
                        .semantic = semantic_in_name(inst->name),
                        .builtin = inst->variable->builtin};
    inst->variable->stage_variable = variable;
    list_push(&shader->arena, &shader->stage->variables, variable);
    shader->arena.failure->word_offset = inst->word_offset;
    if (++f->node_count >= MOST_NODES)
        ir_over_limit(shader, "the entry point has more than %u stage variables", MOST_NODES);

    f->location = SMELT_NONE;
    apply_notes(f, root, inst->variable->notes);
    if (is_arrayed(shader, variable)) {
        if (root->type->kind != IR_TYPE_ARRAY)
            ir_invalid(shader, "the stage variable %s must be an array, with an element for each vertex",
                       ir_describe(shader, inst));
        freeze_length(f, root->type);
        variable->array = root->type;
        root->type = root->type->element;
        root->traits |= stage_is(shader, SMELT_STAGE_FRAGMENT) ? STAGE_UNINTERPOLATED : 0;
    }
    bool has_fields = is_block(shader, root->type);
    if (!has_fields) {
        if ((!root->name || !*root->name) && f->location != SMELT_NONE)
            root->name = arena_format(&shader->arena, "location%u", f->location);
        start_field(f, root);
    }
    flatten(f, root, has_fields);
}

void stage_variables(Shader *shader) {
    Flattener flattener = {.shader = shader};
    list_for_each (IrInst *, item, &shader->variables) {
        const IrVariable *variable = (*item)->variable;
        bool is_varying = variable->builtin == SMELT_NONE || stage_is_varying_builtin(shader, variable->builtin);
        if (!(*item)->replaced_by &&
            (variable->storage == SpvStorageClassOutput || (variable->storage == SpvStorageClassInput && is_varying)))
            add_variable(&flattener, *item);
    }
}
