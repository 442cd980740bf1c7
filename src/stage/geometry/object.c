/* Makes a vertex shader the object function before a geometry shader. A threadgroup takes as many whole primitives as
 * it has threads for their corners, and starts a mesh for each primitive and invocation:
 *
 *     in vec3 p;   ->   if (thread == 0) mesh_grid.set_threadgroups_per_grid(uint3(invocations, primitives, 1));
 *                       in.p = as_type<float4>(smelt_fetch(spvIn[0], vertex, instance, base_instance)).xyz;
 *                       ...
 *                       payload.vertices[thread] = out;
 *
 * An object function has no stage inputs, so it fetches its attributes by the host's descriptions. */
#include "stage/geometry/geometry.h"

enum { MOST_THREADS = 32, MOST_PAYLOAD_BYTES = 16 << 10, HEADER_BYTES = 16, MOST_CORNERS = 6 };

void stage_declare_payload(Shader *shader, const StageRecord *record) {
    StagePlan *plan = shader->stage;
    uint32_t count = record->size ? (MOST_PAYLOAD_BYTES - HEADER_BYTES) / record->size : MOST_THREADS;
    count = count < MOST_THREADS ? count : MOST_THREADS;
    if (count < MOST_CORNERS)
        ir_over_limit(shader, "a vertex has %u bytes, too many for a payload; leave out --msl-geometry-as-mesh",
                      record->size);
    const IrType *type = ir_struct(shader, arena_format(&shader->arena, "%s_payload", shader->info.entry_point));
    ir_add_member(shader, type, (IrMember){stage_uint(shader), .name = "first_primitive"});
    if (record->type)
        ir_add_member(shader, type,
                      (IrMember){ir_array(shader, record->type, count, IR_ARRAY_PLAIN), .name = "vertices"});
    IrInst *payload = plan->geometry->payload =
        ir_add_global(shader, ir_pointer(shader, type, IR_OBJECT_DATA, record->is_output ? 0 : IR_CONST), "payload");
    payload->variable->home = IR_HOME_PARAMETER;
    payload->variable->attribute = ir_builtin_attribute("payload");
    payload->flags |= IR_KEEP;
    plan->info.payload_size = stage_extent(shader, type).size;
    if (record->is_output)
        shader->info.workgroup_size[0] = count;
}

static IrInst *group_position(IrBuilder *b, uint32_t axis) {
    return ir_extract(b, stage_parameter(b, SpvBuiltInWorkgroupId), axis);
}

/* The start of the entry point sets it. */
static IrInst *place_variable(Shader *shader) {
    StageGeometry *geometry = shader->stage->geometry;
    if (!geometry->place)
        geometry->place = ir_add_global(shader, ir_pointer(shader, stage_uint(shader), IR_THREAD, 0), "place");
    return geometry->place;
}

IrInst *stage_object_index(IrBuilder *b, uint32_t axis) {
    return axis ? group_position(b, 1) : ir_load(b, place_variable(b->shader));
}

IrInst *stage_object_base(IrBuilder *b, uint32_t axis) {
    return stage_draw_word(b, axis ? "base_instance" : "base_vertex");
}

static void start_meshes(IrBuilder *b, IrInst *first, IrInst *count) {
    Shader *shader = b->shader;
    IrInst *grid = stage_add_object(shader, ir_named(shader, "mesh_grid_properties", NULL), "mesh_grid");
    ir_store(b, ir_member(b, shader->stage->geometry->payload, STAGE_PAYLOAD_FIRST_PRIMITIVE), first);
    IrInst *size = ir_construct(b, ir_basic(shader, IR_UINT, 3),
                                IR_ARGS(stage_draw_word(b, "invocations"), count, ir_uint(shader, 1)));
    ir_metal(b, NULL, METAL("$0.set_threadgroups_per_grid($1)", .effects = IR_WRITES_DEVICE), IR_ARGS(grid, size));
}

static void fetch_attributes(IrBuilder *b) {
    static const char *const components[] = {"x", "xy", "xyz", "xyzw"};
    Shader *shader = b->shader;
    IrInst *table =
        stage_buffer(shader, SMELT_AUX_INPUT, ir_named(shader, "smelt_attribute", NULL), IR_CONSTANT_SPACE, 0);
    IrInst *index = stage_indexed_vertex(b, stage_object_index(b, 0));
    IrInst *vertex = stage_named(stage_compute(b, index, IR_ADD, stage_object_base(b, 0)), "fetched_vertex");
    list_for_each (StageSlot *, item, &shader->stage->in.slots) {
        const StageSlot *slot = *item;
        if (!slot->used)
            continue;
        IrInst *attribute = ir_part(b, table, slot->number), *instance = stage_object_index(b, 1);
        IrInst *value = ir_metal(b, ir_basic(shader, IR_UINT, 4), METAL_HELPER("fetch"),
                                 IR_ARGS(attribute, vertex, instance, stage_object_base(b, 1)));
        if (slot->type->scalar->kind == IR_TYPE_FLOAT)
            value = ir_bitcast(b, ir_basic(shader, IR_FLOAT, 4), value);
        value = ir_swizzle(b, value, components[slot->type->count - 1]);
        value = ir_convert(b, slot->type, value);
        ir_store(b, stage_member(b, slot), value);
    }
}

void stage_object(Shader *shader) {
    const IrType *uint = stage_uint(shader);
    IrBuilder start = ir_at_start(shader, &shader->entry->body), *b = &start;
    IrInst *draw = stage_draw(shader), *thread = stage_parameter(b, SpvBuiltInLocalInvocationIndex);
    IrInst *corners = stage_named(ir_metal(b, uint, METAL_HELPER("corners"), IR_ARGS(draw)), "corners");
    IrInst *most =
        stage_named(stage_compute(b, ir_uint(shader, shader->info.workgroup_size[0]), IR_DIV, corners), "most");
    IrInst *first = stage_named(stage_compute(b, group_position(b, 0), IR_MUL, most), "first");
    IrInst *count = stage_named(ir_metal(b, uint, METAL("min($0, $1 - min($2, $1))"),
                                         IR_ARGS(most, stage_draw_word(b, "primitive_count"), first)),
                                "count");
    IrBuilder leader = stage_when(b, thread, IR_EQ, ir_uint(shader, 0));
    start_meshes(&leader, first, count);
    stage_leave_from(b, thread, stage_compute(b, count, IR_MUL, corners));

    IrInst *primitive = stage_compute(b, first, IR_ADD, stage_compute(b, thread, IR_DIV, corners));
    IrInst *corner = stage_compute(b, thread, IR_MOD, corners);
    ir_store(b, place_variable(shader), ir_metal(b, uint, METAL_HELPER("corner"), IR_ARGS(draw, primitive, corner)));
    if (shader->stage->in.type)
        fetch_attributes(b);
}
