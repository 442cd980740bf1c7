/* Reads the declarations, divides the program into phases, and points each operand at what it names. */
#include "base/text.h"
#include "bytecode/dxbc/reader.h"

/* What is known only once all declarations have been read. */
typedef struct Declarer {
    DxbcReader *reader;
    DxbcNames names;
    Map declared; /* resources and arrays, by file and number */
    LIST(DxResource *) resources;
    uint32_t domain, partitioning, output_primitive;
    uint32_t input_primitive, output_topology, most_vertices, instances;
    uint32_t input_points, output_points;
} Declarer;

static uint32_t word(const Declarer *d, const DxbcInst *inst, uint32_t index) {
    return dxbc_word(&d->reader->program, inst, index);
}

static DxbcPhase *current_phase(const DxbcReader *r) {
    return &r->phases.items[r->phases.count - 1];
}

/* ---- Resources */

static DxShape shape_of(const DxbcInst *inst) {
    static const uint8_t shapes[32] = {0,
                                       DX_TYPED_BUFFER,
                                       DX_TEXTURE_1D,
                                       DX_TEXTURE_2D,
                                       DX_TEXTURE_2D_MS,
                                       DX_TEXTURE_3D,
                                       DX_TEXTURE_CUBE,
                                       DX_TEXTURE_1D_ARRAY,
                                       DX_TEXTURE_2D_ARRAY,
                                       DX_TEXTURE_2D_MS_ARRAY,
                                       DX_TEXTURE_CUBE_ARRAY};
    return (DxShape)shapes[dxbc_controls(inst, 11, 5)];
}

static DxScalar texel_of(uint32_t return_types) {
    enum { UNORM = 1, SNORM, SIGNED, SINGLE = 5 };
    uint32_t first = return_types & 15;
    return first == UNORM || first == SNORM || first == SINGLE ? DX_FLOAT : first == SIGNED ? DX_INT : DX_UINT;
}

/* Returns how many words after the operand it has used. */
static uint32_t describe_resource(const Declarer *d, const DxbcInst *inst, DxResource *resource) {
    bool has_ranges = d->reader->program.version >= 0x51;
    switch (inst->opcode) {
    case DXBC_DCL_SAMPLER: resource->shape = DX_SAMPLER; return 0;
    case DXBC_DCL_RESOURCE_RAW:
    case DXBC_DCL_UAV_RAW: resource->shape = DX_RAW_BUFFER; return 0;
    case DXBC_DCL_RESOURCE_STRUCTURED:
    case DXBC_DCL_UAV_STRUCTURED:
        resource->shape = DX_STRUCTURED_BUFFER;
        resource->stride = word(d, inst, 0);
        return 1;
    case DXBC_DCL_CONSTANT_BUFFER: {
        uint32_t rows = has_ranges ? word(d, inst, 0) : inst->operands->indices[1].literal;
        resource->shape = DX_CONSTANT_BUFFER;
        resource->size = rows <= DX_MOST_ROWS ? rows * DX_ROW_BYTES : UINT32_MAX;
        return 1;
    }
    default:
        resource->shape = shape_of(inst);
        resource->texel = texel_of(word(d, inst, 0));
        return 1;
    }
}

static SmeltRegisterClass class_of(DxWriter *w, const DxbcInst *inst) {
    switch (inst->operands->file) {
    case DXBC_RESOURCE: return SMELT_REGISTER_T;
    case DXBC_UAV: return SMELT_REGISTER_U;
    case DXBC_CONSTANT_BUFFER: return SMELT_REGISTER_B;
    case DXBC_SAMPLER: return SMELT_REGISTER_S;
    default: dx_invalid(w, "%s declares something that is no resource", inst->info->name);
    }
}

/* Up to model 5.0 the operand is the register. From 5.1 it is a number for the range, then its first and last. */
static void declare_resource(Declarer *d, const DxbcInst *inst) {
    DxWriter *w = d->reader->writer;
    const DxbcIndex *indices = inst->operands->indices;
    DxResource *resource = arena_new(w->arena, DxResource);
    *resource = (DxResource){.register_class = class_of(w, inst), .first_register = indices[0].literal, .count = 1};
    resource->is_coherent = inst->operands->file == DXBC_UAV && dxbc_controls(inst, 16, 1);
    resource->is_rasterizer_ordered = inst->operands->file == DXBC_UAV && dxbc_controls(inst, 17, 1);
    uint32_t used = describe_resource(d, inst, resource);
    if (d->reader->program.version >= 0x51) {
        resource->first_register = indices[1].literal;
        resource->count = indices[2].literal == SMELT_NONE ? SMELT_NONE : indices[2].literal - indices[1].literal + 1;
        resource->space = word(d, inst, used);
    }
    dxbc_name_resource(&d->names, resource);
    list_push(w->arena, &d->resources, resource);
    map_set(w->arena, &d->declared, (MapKey){inst->operands->file, indices[0].literal}, resource);
}

/* ---- Arrays */

static void declare_array(Declarer *d, DxbcFile file, uint32_t number, uint64_t length, DxbcArray array) {
    enum { LONGEST = 1 << 16 };
    DxWriter *w = d->reader->writer;
    if (length > LONGEST)
        dx_over_limit(w, "the array %s has more than %u elements; put it in a buffer", array.name, LONGEST);
    if (!length || array.width - 1 >= 4 || array.stride % 4)
        dx_invalid(w, "the array %s has no valid size", array.name);
    array.length = (uint32_t)length;
    map_set(w->arena, &d->declared, (MapKey){file, number}, arena_copy(w->arena, &array, sizeof array));
}

static void declare_indexable_temp(Declarer *d, const DxbcInst *inst) {
    uint32_t number = word(d, inst, 0);
    DxbcArray array = {arena_format(d->reader->writer->arena, "x%u", number), SpvStorageClassFunction,
                       .width = word(d, inst, 2)};
    declare_array(d, DXBC_INDEXABLE_TEMP, number, word(d, inst, 1), array);
}

static void declare_groupshared(Declarer *d, const DxbcInst *inst) {
    uint32_t number = inst->operands->indices[0].literal;
    DxbcArray array = {arena_format(d->reader->writer->arena, "g%u", number), SpvStorageClassWorkgroup, .width = 1};
    uint64_t bytes = word(d, inst, 0);
    if (inst->opcode == DXBC_DCL_TGSM_STRUCTURED) {
        array.stride = (uint32_t)bytes;
        bytes *= word(d, inst, 1);
    }
    declare_array(d, DXBC_GROUPSHARED, number, bytes / 4, array);
}

static void declare_custom_data(Declarer *d, const DxbcInst *inst) {
    enum { IMMEDIATE_BUFFER = 3 };
    /* One more row holds the zeros that a read past the end gives. */
    DxbcArray array = {"icb", SpvStorageClassPrivate, .width = 4, .contents = inst};
    if (inst->token >> 11 == IMMEDIATE_BUFFER)
        declare_array(d, DXBC_IMMEDIATE_BUFFER, 0, (inst->end - inst->rest) / DX_ROW_BYTES + 1, array);
}

/* ---- The stage */

static void declare_interpolation(DxbcReader *r, const DxbcInst *inst) {
    const DxbcOperand *input = inst->operands;
    for_each_component (component, input->mask) {
        DxElement *element = dxbc_element_at(r, input, component);
        if (element)
            element->interpolation = (DxInterpolation)dxbc_controls(inst, 11, 3);
    }
}

static void declare_index_range(Declarer *d, const DxbcInst *inst) {
    const DxbcOperand *first = inst->operands;
    uint64_t row = first->indices[first->index_count > 1].literal, end = row + word(d, inst, 0);
    for (; row < end && row < DX_MOST_REGISTERS; row++)
        current_phase(d->reader)->indexed_rows[first->file] |= 1U << row;
}

static void declare_instances(Declarer *d, const DxbcInst *inst) {
    uint32_t count = word(d, inst, 0);
    /* Each instance must write a register of its own. */
    if (count > DX_MOST_REGISTERS || !current_phase(d->reader)->writes_patch)
        dx_invalid(d->reader->writer, "only a fork or join phase has instances, and at most %u", DX_MOST_REGISTERS);
    current_phase(d->reader)->instance_count = count;
}

static void declare_global_flags(Declarer *d, const DxbcInst *inst) {
    enum { REFACTORING_ALLOWED = 11, DOUBLES, EARLY_DEPTH_STENCIL };
    DxbcReader *r = d->reader;
    d->names.has_doubles |= dxbc_controls(inst, DOUBLES, 1);
    r->is_all_precise &= !dxbc_controls(inst, REFACTORING_ALLOWED, 1);
    if (dxbc_controls(inst, EARLY_DEPTH_STENCIL, 1) && r->writer->model == SpvExecutionModelFragment)
        dx_mode(r->writer, SpvExecutionModeEarlyFragmentTests, DX_NONE);
}

static void declare(Declarer *d, const DxbcInst *inst) {
    switch (inst->opcode) {
    case DXBC_CUSTOMDATA: declare_custom_data(d, inst); break;
    case DXBC_DCL_INDEXABLE_TEMP: declare_indexable_temp(d, inst); break;
    case DXBC_DCL_TGSM_RAW:
    case DXBC_DCL_TGSM_STRUCTURED: declare_groupshared(d, inst); break;
    case DXBC_DCL_INPUT_PS:
    case DXBC_DCL_INPUT_PS_SGV:
    case DXBC_DCL_INPUT_PS_SIV: declare_interpolation(d->reader, inst); break;
    case DXBC_DCL_INDEX_RANGE: declare_index_range(d, inst); break;
    case DXBC_DCL_GLOBAL_FLAGS: declare_global_flags(d, inst); break;
    case DXBC_DCL_HS_FORK_PHASE_INSTANCE_COUNT:
    case DXBC_DCL_HS_JOIN_PHASE_INSTANCE_COUNT: declare_instances(d, inst); break;
    case DXBC_DCL_INPUT_CONTROL_POINT_COUNT: d->input_points = dxbc_controls(inst, 11, 6); break;
    case DXBC_DCL_OUTPUT_CONTROL_POINT_COUNT: d->output_points = dxbc_controls(inst, 11, 6); break;
    case DXBC_DCL_TESSELLATOR_DOMAIN: d->domain = dxbc_controls(inst, 11, 2); break;
    case DXBC_DCL_TESSELLATOR_PARTITIONING: d->partitioning = dxbc_controls(inst, 11, 3); break;
    case DXBC_DCL_TESSELLATOR_OUTPUT_PRIMITIVE: d->output_primitive = dxbc_controls(inst, 11, 3); break;
    case DXBC_DCL_INPUT_PRIMITIVE: d->input_primitive = dxbc_controls(inst, 11, 6); break;
    case DXBC_DCL_OUTPUT_TOPOLOGY: d->output_topology = dxbc_controls(inst, 11, 6); break;
    case DXBC_DCL_MAX_OUTPUT_VERTEX_COUNT: d->most_vertices = word(d, inst, 0); break;
    case DXBC_DCL_GS_INSTANCE_COUNT: d->instances = word(d, inst, 0); break;
    case DXBC_DCL_THREAD_GROUP:
        dx_mode(d->reader->writer, SpvExecutionModeLocalSize,
                DX_WORDS(word(d, inst, 0), word(d, inst, 1), word(d, inst, 2)));
        break;
    default: declare_resource(d, inst); break;
    }
}

static void finish_stage(Declarer *d) {
    DxStage *stage = &d->reader->stage;
    DxWriter *w = stage->writer;
    bool is_hull = w->model == SpvExecutionModelTessellationControl;
    if (is_hull || w->model == SpvExecutionModelTessellationEvaluation) {
        /* Direct3D allows a patch without control points, and SPIR-V does not. */
        stage->inputs.vertex_count = d->input_points ? d->input_points : 1;
        if (is_hull)
            stage->outputs.vertex_count = d->output_points ? d->output_points : 1;
        dx_set_tessellation(w, d->domain, d->partitioning, d->output_primitive);
        dx_mode(w, SpvExecutionModeOutputVertices,
                DX_WORDS(is_hull ? stage->outputs.vertex_count : stage->inputs.vertex_count));
    } else if (w->model == SpvExecutionModelGeometry) {
        stage->inputs.vertex_count =
            dx_set_geometry(w, d->input_primitive, d->output_topology, d->most_vertices, d->instances);
    }
    dx_declare_signatures(stage);
}

/* ---- Operands and phases */

static void *find_declared(Declarer *d, const DxbcInst *inst, DxbcFile file, uint32_t number) {
    void *declared = map_get(&d->declared, (MapKey){file, number});
    if (!declared)
        dx_invalid(d->reader->writer, "%s uses a resource or an array that is not declared", inst->info->name);
    return declared;
}

static void resolve(Declarer *d, const DxbcInst *inst, DxbcOperand *operand) {
    uint32_t number = operand->indices[0].literal;
    for (uint32_t i = 0; i < operand->index_count; i++)
        if (operand->indices[i].relative)
            resolve(d, inst, operand->indices[i].relative);
    switch (operand->file) {
    case DXBC_TEMP: d->reader->temp_count = number < d->reader->temp_count ? d->reader->temp_count : number + 1; break;
    case DXBC_SAMPLER:
    case DXBC_RESOURCE:
    case DXBC_CONSTANT_BUFFER:
    case DXBC_UAV:
        operand->resource = find_declared(d, inst, operand->file, number);
        operand->resource->has_atomics |= inst->info->kind == DXBC_KIND_ATOMIC;
        operand->resource->has_counter |= inst->info->kind == DXBC_KIND_COUNTER;
        break;
    case DXBC_INDEXABLE_TEMP:
    case DXBC_GROUPSHARED: operand->array = find_declared(d, inst, operand->file, number); break;
    case DXBC_IMMEDIATE_BUFFER: operand->array = find_declared(d, inst, operand->file, 0); break;
    default: break;
    }
}

static void begin_phase(DxbcReader *r, DxbcInst *first, bool writes_patch) {
    if (r->phases.count)
        current_phase(r)->end = first;
    list_push(r->writer->arena, &r->phases, (DxbcPhase){first, r->program.end, writes_patch, .instance_count = 1});
}

void dxbc_declare(DxbcReader *r, const DxBytes *container) {
    Declarer d = {r, .names = dxbc_index_names(r->writer, container)};
    /* Compilers for model 4 often leave the global flags out, without meaning anything by it. */
    r->is_all_precise = r->program.version >= 0x50;
    begin_phase(r, r->program.insts, false);
    for (DxbcInst *inst = r->program.insts; inst < r->program.end; inst++) {
        r->has_subroutines |= inst->opcode == DXBC_LABEL;
        if (inst->info->kind == DXBC_KIND_DECLARATION)
            declare(&d, inst);
        else if (inst->info->kind == DXBC_KIND_PHASE)
            begin_phase(r, inst, inst->opcode != DXBC_HS_CONTROL_POINT_PHASE);
        else
            for (uint32_t i = 0; i < inst->operand_count; i++)
                resolve(&d, inst, &inst->operands[i]);
    }
    if (r->phases.count > 1 && r->writer->model != SpvExecutionModelTessellationControl)
        dx_invalid(r->writer, "only a hull shader has phases");
    list_for_each (DxResource *, resource, &d.resources)
        dx_declare_resource(r->writer, *resource);
    finish_stage(&d);
}
