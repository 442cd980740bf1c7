/* Chooses which variables, members and textures the `relaxed_precision` pass narrows: those that the module marks, and
 * whose type neither the host nor an unforeseen use of a pointer depends on. */
#include "ir/operands.h"
#include "tidy/relaxed.h"

/* How a variable is used. */
enum { READ_RELAXED = 1, READ_IN_FULL = 2, PINNED = 4 };

typedef struct Chooser {
    Shader *shader;
    uint8_t *uses;     /* by instruction number */
    Map settled;       /* the structs that are narrowed, or must not be */
    bool mixes_images; /* one value may hold several, which must then be of one type */
} Chooser;

static bool is_marked(const SpirvNotes *notes) {
    return notes && spirv_has(notes, SpvDecorationRelaxedPrecision) && !spirv_has(notes, SpvDecorationBuiltIn);
}

/* Only those that Metal interpolates. What is passed in a buffer keeps its layout. */
static bool is_narrow_varying(const Shader *shader, const IrVariable *variable) {
    const SmeltOptions *options = shader->options;
    if (!options->relaxed_varyings_as_half)
        return false;
    if (variable->storage == SpvStorageClassInput)
        return ir_in_stage(shader, SpvExecutionModelFragment);
    bool is_captured = options->vertex_for_tessellation || options->capture_output_to_buffer ||
                       options->feeds_geometry || ir_mode(shader, SpvExecutionModeXfb);
    return variable->storage == SpvStorageClassOutput && !is_captured &&
           (ir_in_stage(shader, SpvExecutionModelVertex) || ir_in_stage(shader, SpvExecutionModelMeshEXT) ||
            ir_in_stage(shader, SpvExecutionModelTessellationEvaluation));
}

static bool is_own(const IrVariable *variable) {
    return variable->storage == SpvStorageClassFunction || variable->storage == SpvStorageClassPrivate;
}

/* Decides for each struct in a type, unless that has been done. */
static void settle_structs(Chooser *c, const IrType *type, bool narrows) {
    type = ir_innermost(type->kind == IR_TYPE_POINTER ? type->element : type);
    if (type->kind != IR_TYPE_STRUCT || map_get(&c->settled, map_key(type, 0)))
        return;
    map_set(&c->shader->arena, &c->settled, map_key(type, 0), c);
    list_for_each (IrMember, member, &type->record->members) {
        if (member->type->kind != IR_TYPE_POINTER)
            settle_structs(c, member->type, narrows);
        if (narrows && is_marked(member->notes) && !spirv_has(member->notes, SpvDecorationOffset))
            member->type = relaxed_narrow_type(c->shader, member->type);
    }
}

static void note_pointer_use(Chooser *c, const IrInst *user, uint32_t index) {
    IrInst *root = ir_path_root(ir_operand(user, index));
    bool interpolates =
        user->op >= IR_GLSL + GlslInterpolateAtCentroid && user->op <= IR_GLSL + GlslInterpolateAtOffset;
    const IrInst *reader = user->op == IR_CALL ? user->callee->parameters.items[index] : user;
    if (user->op == IR_LOAD || interpolates || (user->op == IR_CALL && !(reader->flags & IR_NULLABLE))) {
        c->uses[root->number] |= reader->flags & IR_RELAXED ? READ_RELAXED : READ_IN_FULL;
    } else if (index > 0 || (user->op != IR_STORE && !ir_is_path_step(user))) {
        c->uses[root->number] |= PINNED;
        settle_structs(c, root->type, false);
    }
}

static void note_uses(Chooser *c, const IrInst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const IrType *type = ir_operand(inst, i)->type;
        if (type->kind == IR_TYPE_POINTER)
            note_pointer_use(c, inst, i);
        else if (inst->op == IR_STORE || inst->op == SpvOpSelect || inst->op == IR_CONSTRUCT)
            c->mixes_images |= ir_holds(type, IR_TYPE_IMAGE);
    }
    bool keeps_type = inst->op == IR_VARIABLE ? !is_own(inst->variable) && !is_narrow_varying(c->shader, inst->variable)
                                              : inst->op < IR_FIRST_OP || inst->op == IR_POINTER_CAST ||
                                                    inst->region == &c->shader->globals->body;
    if (keeps_type || (inst->type->kind == IR_TYPE_POINTER && inst->type->space != IR_THREAD))
        settle_structs(c, inst->type, false);
}

/* A phi, or a front end's temporary, is marked only where it is read. */
static bool may_narrow(const Chooser *c, const IrInst *inst) {
    uint32_t uses = c->uses[inst->number];
    if (uses & PINNED)
        return false;
    if (inst->op == IR_PARAMETER)
        return inst->flags & IR_RELAXED;
    const IrVariable *variable = inst->variable;
    if (variable->storage == SpvStorageClassFunction)
        return inst->flags & IR_RELAXED || uses == READ_RELAXED || (inst->flags & IR_PHI && uses & READ_RELAXED);
    if (!is_marked(variable->notes) || (inst->operand_count && !ir_is_constant(ir_operand(inst, 0))))
        return false;
    if (variable->storage == SpvStorageClassUniformConstant)
        return !c->mixes_images;
    return is_own(variable) || is_narrow_varying(c->shader, variable);
}

static void choose(Chooser *c, IrInst *inst) {
    settle_structs(c, inst->type, true);
    if (inst->op == IR_VARIABLE || inst->op == IR_PARAMETER)
        inst->flags = may_narrow(c, inst) ? inst->flags | IR_RELAXED : inst->flags & (uint16_t)~IR_RELAXED;
}

/* A color stays float for the host. One that the shader reads back is worked out in a variable, and converted once. */
static void gather_color(Chooser *c, IrInst **listed) {
    Shader *shader = c->shader;
    IrInst *own = *listed;
    if (own->variable->storage != SpvStorageClassOutput || !is_marked(own->variable->notes) ||
        !relaxed_is_single(ir_innermost(own->type->element)) || c->uses[own->number] != READ_RELAXED)
        return;
    IrInst *output = *listed = ir_copy(shader, own);
    output->operand_count = 0;
    ir_insert(output, own->region, own);
    IrVariable private_variable = {
        .storage = SpvStorageClassPrivate, .notes = &spirv_no_notes, .builtin = SMELT_NONE, .used = true};
    own->variable = arena_copy(&shader->arena, &private_variable, sizeof private_variable);
    own->flags |= IR_RELAXED;
    if (!own->operand_count)
        ir_add_operand(shader, own, ir_zero(shader, own->type->element));
    IrBuilder b = ir_at_exit(shader);
    ir_store(&b, output, ir_load(&b, own));
}

void relaxed_choose_storage(Shader *shader) {
    Chooser c = {.shader = shader, .uses = arena_array(&shader->arena, uint8_t, shader->inst_count)};
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            note_uses(&c, inst);
    ir_for_each_function (function, shader) {
        list_for_each (IrInst *, parameter, &function->parameters)
            choose(&c, *parameter);
        ir_for_each_deep (inst, function)
            choose(&c, inst);
    }
    if (ir_in_stage(shader, SpvExecutionModelFragment))
        list_for_each (IrInst *, variable, &shader->variables)
            gather_color(&c, variable);
}
