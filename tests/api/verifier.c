// The verifier accepts a small, sound shader, and names the fault after each way to break it.
#include "check.h"
#include "ir/build.h"
#include "ir/verify.h"

// void callee(uint p) {}   void main() { uint v; v = v; loop { break; } }
typedef struct Fixture {
    Shader *shader;
    IrFunction *callee;
    IrInst *variable, *load, *store, *loop, *jump;
    IrBuilder end;
    uint32_t leftover_op;
} Fixture;

static void build(Fixture *f) {
    Shader *shader = f->shader;
    const IrType *uint = ir_basic(shader, IR_UINT, 1);
    f->callee = ir_add_function(shader, shader->entry, "callee", NULL);
    ir_add_parameter(shader, f->callee, uint, "p");
    f->end = ir_at_end(shader, &shader->entry->body);
    f->variable = ir_local(&f->end, uint, "v", NULL);
    f->load = ir_load(&f->end, f->variable);
    f->store = ir_store(&f->end, f->variable, f->load);
    f->loop = ir_loop(&f->end);
    IrBuilder body = ir_at_end(shader, &f->loop->regions[0]);
    f->jump = ir_jump(&body, IR_BREAK, f->loop);
}

static void check_fault(void (*damage)(Fixture *f), uint32_t leftover_op, const char *message) {
    static const SpirvModule module;
    static const SpirvEntryPoint entry_point = {.model = SpvExecutionModelGLCompute};
    static Failure failure;
    static Shader shader;
    shader = (Shader){
        .arena.failure = &failure, .module = &module, .options = &options_defaults, .entry_point = &entry_point};
    failure.message[0] = 0;
    if (!setjmp(failure.jump)) {
        Fixture fixture = {.shader = &shader, .leftover_op = leftover_op};
        IrVerifier verifier = {.shader = &shader};
        ir_start(&shader, 0);
        build(&fixture);
        ir_verify(&verifier, "sound", ~(IrFacts)0);
        damage(&fixture);
        ir_verify(&verifier, "damage", ~(IrFacts)0);
    }
    CHECK_HAS(failure.message, "after the pass `damage`");
    CHECK_HAS(failure.message, message);
    arena_free(&shader.arena);
}

static IrInst *add_global(Fixture *f, SpvStorageClass storage) {
    IrInst *global = ir_add_global(f->shader, f->variable->type, "g");
    global->variable->storage = storage;
    return global;
}

static void wrong_region(Fixture *f) {
    f->load->region = &f->loop->regions[0];
}

static void wrong_previous(Fixture *f) {
    f->store->previous = NULL;
}

static void wrong_last(Fixture *f) {
    f->shader->entry->body.last = f->load;
}

static void wrong_owner(Fixture *f) {
    f->loop->regions[0].owner = f->load;
}

static void replaced_but_linked(Fixture *f) {
    f->load->replaced_by = ir_uint(f->shader, 1);
}

static void null_operand(Fixture *f) {
    f->store->operands[1] = NULL;
}

static void removed_operand(Fixture *f) {
    ir_remove(f->load);
}

static void later_operand(Fixture *f) {
    ir_remove(f->load);
    ir_insert(f->load, f->store->region, f->loop);
}

static void foreign_operand(Fixture *f) {
    f->store->operands[1] = f->callee->parameters.items[0];
}

static void code_after_jump(Fixture *f) {
    IrBuilder b = ir_after(f->shader, f->jump);
    ir_load(&b, f->variable);
}

static void outer_jump(Fixture *f) {
    ir_jump(&f->end, IR_BREAK, f->loop);
}

static void continued_block(Fixture *f) {
    IrInst *block = ir_block(&f->end);
    IrBuilder b = ir_at_end(f->shader, &block->regions[0]);
    ir_jump(&b, IR_CONTINUE, block);
}

static void load_of_a_number(Fixture *f) {
    f->load->operands[0] = ir_uint(f->shader, 1);
}

static void mistyped_load(Fixture *f) {
    f->load->type = ir_basic(f->shader, IR_FLOAT, 1);
}

static void mistyped_store(Fixture *f) {
    f->store->operands[1] = ir_bool(f->shader, true);
}

static void missing_argument(Fixture *f) {
    ir_call(&f->end, f->callee, IR_NO_ARGS);
}

static void mistyped_argument(Fixture *f) {
    ir_call(&f->end, f->callee, IR_ARGS(ir_bool(f->shader, true)));
}

static void mistyped_call(Fixture *f) {
    ir_call(&f->end, f->callee, IR_ARGS(f->load))->type = f->load->type;
}

static void mistyped_return(Fixture *f) {
    ir_return(&f->end, f->load);
}

static void mistyped_condition(Fixture *f) {
    ir_if(&f->end, ir_bool(f->shader, true))->operands[0] = f->load;
}

static void template_lacks_operand(Fixture *f) {
    ir_metal(&f->end, f->load->type, METAL("min($0, $1)"), IR_ARGS(f->load));
}

static void unstated_helper(Fixture *f) {
    ir_metal(&f->end, f->load->type, METAL("smelt_layer($0)"), IR_ARGS(f->load));
}

static void unstated_laziness(Fixture *f) {
    ir_metal(&f->end, f->load->type, METAL("($0 ? $0 : 1u)"), IR_ARGS(f->load));
}

static void out_of_order(Fixture *f) {
    f->load->position = 1;
}

static void output_variable(Fixture *f) {
    add_global(f, SpvStorageClassOutput);
}

static void shared_initializer(Fixture *f) {
    ir_add_operand(f->shader, add_global(f, SpvStorageClassWorkgroup), ir_uint(f->shader, 0));
}

static void unlisted_resource(Fixture *f) {
    add_global(f, SpvStorageClassUniformConstant);
}

static void builtin_input(Fixture *f) {
    ir_builtin_input(f->shader, SpvBuiltInVertexIndex, f->load->type);
}

static void global_in_function(Fixture *f) {
    ir_load(&f->end, add_global(f, SpvStorageClassPrivate));
}

static void break_through_a_loop(Fixture *f) {
    IrBuilder b = ir_before(f->shader, f->jump);
    b = ir_at_end(f->shader, &ir_loop(&b)->regions[0]);
    ir_jump(&b, IR_BREAK, f->loop);
}

static void leftover(Fixture *f) {
    ir_build(&f->end, f->leftover_op, NULL, IR_NO_ARGS);
}

int main(void) {
    check_fault(wrong_region, 0, "does not know its region");
    check_fault(wrong_previous, 0, "does not know what precedes it");
    check_fault(wrong_last, 0, "ends a region that does not know it");
    check_fault(wrong_owner, 0, "has a region with another owner");
    check_fault(replaced_but_linked, 0, "is replaced, and still linked");
    check_fault(null_operand, 0, "has a null operand");
    check_fault(removed_operand, 0, "has an operand that is not defined before it");
    check_fault(later_operand, 0, "has an operand that is not defined before it");
    check_fault(foreign_operand, 0, "has an operand that is not defined before it");
    check_fault(code_after_jump, 0, "is a jump that something follows");
    check_fault(outer_jump, 0, "has a target that does not enclose it");
    check_fault(continued_block, 0, "has the wrong kind of target");
    check_fault(load_of_a_number, 0, "goes through something that is no pointer");
    check_fault(mistyped_load, 0, "(load) has another type than its pointer's target");
    check_fault(mistyped_store, 0, "(store) has another type than its pointer's target");
    check_fault(missing_argument, 0, "has the wrong number of arguments");
    check_fault(mistyped_argument, 0, "has an argument of another type");
    check_fault(mistyped_call, 0, "has another type than its callee returns");
    check_fault(mistyped_return, 0, "gives another type than its function returns");
    check_fault(mistyped_condition, 0, "has a condition that is no bool");
    check_fault(template_lacks_operand, 0, "names an operand that it lacks");
    check_fault(unstated_helper, 0, "calls another helper than it states");
    check_fault(unstated_laziness, 0, "is not marked lazy");
    check_fault(out_of_order, 0, "contradicts ORDERED");
    check_fault(output_variable, 0, "contradicts NO_VARYINGS");
    check_fault(shared_initializer, 0, "contradicts NO_SHARED_INITIALIZERS");
    check_fault(unlisted_resource, 0, "contradicts RESOURCES");
    check_fault(builtin_input, 0, "contradicts NO_BUILTIN_INPUTS");
    check_fault(global_in_function, 0, "contradicts NO_GLOBALS");
    check_fault(break_through_a_loop, 0, "contradicts C_JUMPS");
    check_fault(leftover, SpvOpImageTexelPointer, "contradicts NO_TEXEL_POINTERS");
    check_fault(leftover, SpvOpImageFetch, "contradicts NO_IMAGE_OPS");
    check_fault(leftover, SpvOpDPdx, "contradicts NO_COMPUTE_DERIVATIVES");
    check_fault(leftover, SpvOpGroupNonUniformElect, "contradicts NO_SUBGROUP_OPS");
    check_fault(leftover, SpvOpRayQueryProceedKHR, "contradicts NO_RAY_OPS");
    check_fault(leftover, IR_DEBUG_PRINTF, "contradicts NO_DEBUG_PRINTF");
    check_fault(leftover, SpvOpSetMeshOutputsEXT, "contradicts NO_MESH_OPS");
    check_fault(leftover, SpvOpEmitMeshTasksEXT, "contradicts NO_TASK_OPS");
    check_fault(leftover, SpvOpArrayLength, "contradicts COMPANIONS_TRACED");
    check_fault(leftover, IR_COMPANION, "contradicts NO_COMPANIONS");
    check_fault(leftover, SpvOpCooperativeMatrixLoadKHR, "contradicts NO_COOPERATIVE_MATRIX_OPS");
    check_fault(leftover, SpvOpControlBarrier, "contradicts NO_BARRIERS");
    check_fault(leftover, SpvOpKill, "contradicts NO_DISCARDS");
    check_fault(leftover, SpvOpPtrEqual, "contradicts NO_POINTER_OPS");
    check_fault(leftover, SpvOpAtomicIAdd, "contradicts NO_ATOMICS");
    check_fault(leftover, SpvOpIAdd, "contradicts PRINTABLE");
    return 0;
}
