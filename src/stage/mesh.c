/* A mesh shader writes its outputs in any order, a part at a time, and Metal takes whole vertices and primitives. So
 * the outputs lie in threadgroup arrays, and at the end the threads share the work of handing them over:
 *
 *     threadgroup_barrier(...);
 *     for (uint i = thread; i < counts.x; i += threads) { main0_vertex v = {}; v.uv = uv[i]; mesh.set_vertex(i, v); }
 */
#include "stage/access.h"
#include "stage/passes.h"

typedef struct Mesh {
    IrInst *object;
    IrInst *vertex_count, *primitive_count;
} Mesh;

IrInst *stage_declare_mesh(Shader *shader) {
    static const char *const topologies[] = {"point", "line", "triangle"};
    const StagePlan *plan = shader->stage;
    const IrType *arguments = ir_struct(shader, NULL);
    arguments->record->is_argument_list = true;
    ir_add_member(shader, arguments, (IrMember){.type = plan->out.type});
    if (plan->shared_out.type)
        ir_add_member(shader, arguments, (IrMember){.type = plan->shared_out.type});
    const char *spelling = arena_format(&shader->arena, "mesh<$1, %s, %u, %u, topology::%s>",
                                        plan->shared_out.type ? "$2" : "void", plan->info.max_vertices,
                                        plan->info.max_primitives, topologies[plan->info.vertices_per_primitive - 1]);
    return stage_add_object(shader, ir_named(shader, spelling, arguments), "spvMesh");
}

static void set_counts(IrBuilder *b, const Mesh *mesh, IrInst *vertices, IrInst *primitives) {
    Shader *shader = b->shader;
    IrBuilder first = stage_in_first_thread(b);
    ir_store(&first, mesh->vertex_count, ir_convert(&first, stage_uint(shader), vertices));
    ir_store(&first, mesh->primitive_count, ir_convert(&first, stage_uint(shader), primitives));
}

/* A loop in which each thread takes its share of `count` items. */
static IrBuilder share_out(IrBuilder *b, IrInst *count, IrInst **item) {
    Shader *shader = b->shader;
    IrInst *counter = ir_local(b, stage_uint(shader), "i", NULL);
    ir_store(b, counter, stage_system_value(b, SpvBuiltInLocalInvocationIndex));
    IrInst *loop = ir_loop(b);
    IrBuilder step = ir_at_end(shader, &loop->regions[1]), body = ir_at_end(shader, &loop->regions[0]);
    IrInst *threads = stage_thread_count(&step);
    ir_store(&step, counter, stage_compute(&step, ir_load(&step, counter), IR_ADD, threads));
    IrBuilder inside = stage_when(&body, ir_load(&body, counter), IR_LT, count);
    IrBuilder done = ir_at_end(shader, &inside.region->owner->regions[1]);
    ir_jump(&done, IR_BREAK, loop);
    *item = ir_load(&body, counter);
    return body;
}

static const StageRecord *record_of(const StageField *field) {
    list_for_each (StageNode *, leaf, &field->leaves)
        if ((*leaf)->slot)
            return (*leaf)->slot->record;
    return NULL;
}

static void gather(IrBuilder *b, StageRecord *record, const char *name, IrInst *item) {
    record->root = ir_local(b, record->type, name, ir_zero(b->shader, record->type));
    list_for_each (StageField *, field, &b->shader->stage->fields)
        if (record_of(*field) == record)
            stage_copy_holders(b, (*field)->variable, (*field)->node, item);
}

static void hand_over(IrBuilder *b, const Mesh *mesh, const char *call, IrInst *index, IrInst *value) {
    ir_metal(b, NULL, METAL(call, .effects = IR_WRITES_DEVICE), IR_ARGS(mesh->object, index, value));
}

static void set_indices(IrBuilder *b, const Mesh *mesh, const StageNode *indices, IrInst *primitive) {
    Shader *shader = b->shader;
    uint32_t corners = shader->stage->info.vertices_per_primitive;
    if (indices->parts || indices->type->count != corners)
        ir_invalid(shader, "the built-in %s does not fit the mesh's topology", spirv_builtin_name(indices->builtin));
    IrInst *vertices = ir_load(b, stage_pointer(b, indices, primitive));
    IrInst *first = corners > 1 ? stage_compute(b, primitive, IR_MUL, ir_uint(shader, corners)) : primitive;
    for (uint32_t i = 0; i < corners; i++) {
        IrInst *index = i ? stage_compute(b, first, IR_ADD, ir_uint(shader, i)) : first;
        hand_over(b, mesh, "$0.set_index($1, $2)", index, corners > 1 ? ir_extract(b, vertices, i) : vertices);
    }
}

static void build_exit(IrBuilder *b, const Mesh *mesh) {
    StagePlan *plan = b->shader->stage;
    stage_barrier(b);
    IrInst *vertices = ir_load(b, mesh->vertex_count), *primitives = ir_load(b, mesh->primitive_count), *item;
    ir_metal(b, NULL, METAL("$0.set_primitive_count($1)", .effects = IR_WRITES_DEVICE),
             IR_ARGS(mesh->object, primitives));

    IrBuilder body = share_out(b, vertices, &item);
    gather(&body, &plan->out, "out_vertex", item);
    stage_finish_outputs(&body);
    hand_over(&body, mesh, "$0.set_vertex($1, $2)", item, ir_load(&body, plan->out.root));

    body = share_out(b, primitives, &item);
    list_for_each (StageField *, field, &plan->fields) {
        const StageNode *node = (*field)->node;
        if (node->builtin >= SpvBuiltInPrimitivePointIndicesEXT &&
            node->builtin <= SpvBuiltInPrimitiveTriangleIndicesEXT && node->holder && (*field)->variable->is_output)
            set_indices(&body, mesh, node, item);
    }
    if (plan->shared_out.type) {
        gather(&body, &plan->shared_out, "out_primitive", item);
        hand_over(&body, mesh, "$0.set_primitive($1, $2)", item, ir_load(&body, plan->shared_out.root));
    }
}

void stage_mesh(Shader *shader) {
    if (!stage_is(shader, SMELT_STAGE_MESH)) {
        if (ir_uses(shader, SpvOpSetMeshOutputsEXT))
            ir_invalid(shader, "only a mesh shader can use OpSetMeshOutputsEXT");
        return;
    }
    Mesh mesh = {.object = stage_declare_mesh(shader)};
    mesh.vertex_count = stage_add_shared(shader, stage_uint(shader), "vertex_count");
    mesh.primitive_count = stage_add_shared(shader, stage_uint(shader), "primitive_count");
    ir_for_each_function (function, shader)
        ir_for_each_deep (inst, function)
            if (inst->op == SpvOpSetMeshOutputsEXT) {
                IrBuilder b = ir_before(shader, inst);
                set_counts(&b, &mesh, ir_operand(inst, 0), ir_operand(inst, 1));
                ir_remove(inst);
            }
    IrBuilder b = ir_at_exit(shader);
    build_exit(&b, &mesh);
    b = ir_at_start(shader, &shader->entry->body);
    set_counts(&b, &mesh, ir_uint(shader, 0), ir_uint(shader, 0));
}
