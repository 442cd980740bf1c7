// From a container to SPIR-V: finds the modules, and declares what the metadata describes.
#include "bytecode/dxil/translator.h"
#include "bytecode/readers.h"

enum { ENTRY_FUNCTION, ENTRY_NAME, ENTRY_SIGNATURES, ENTRY_RESOURCES, ENTRY_PROPERTIES };

enum {
    TAG_FLAGS = 0,
    TAG_GEOMETRY = 1,
    TAG_DOMAIN = 2,
    TAG_HULL = 3,
    TAG_THREADS = 4,
    TAG_MESH = 9,
    TAG_AMPLIFICATION = 10,
    TAG_WAVE_SIZE = 11,
    TAG_WAVE_SIZE_RANGE = 23,
};

enum { FLAG_EARLY_DEPTH_STENCIL = 1 << 3, FLAG_16_BIT_TYPES = 1 << 23 };
enum { HULL_PATCH_FUNCTION, HULL_INPUTS, HULL_OUTPUTS, HULL_DOMAIN, HULL_PARTITIONING, HULL_PRIMITIVE };
enum { GEOMETRY_INPUT, GEOMETRY_MOST_VERTICES, GEOMETRY_STREAMS, GEOMETRY_TOPOLOGY, GEOMETRY_INSTANCES };

static LlvmModule read_part(Arena *arena, const DxBytes *part, bool with_bodies) {
    enum { MAGIC_AT = 8, OFFSET_AT = 16, SIZE_AT = 20 };
    uint64_t start = (uint64_t)MAGIC_AT + dx_word_at(part, OFFSET_AT);
    uint32_t size = dx_word_at(part, SIZE_AT);
    dx_require_bytes(part, start, size);
    return llvm_read_module(arena, part->bytes + start, size, with_bodies);
}

// dxc moves the names to a second module, which -Qstrip_reflect drops. Debug information is a third.
static LlvmModule read_reflection(Translator *t, const DxBytes *container) {
    static const char *const tags[] = {"STAT", "ILDB"};
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        DxBytes part = dx_find_part(container, tags[i]);
        if (part.size > 12 && dx_word_at(&part, 8) == 0x4c495844) // "DXIL"
            return read_part(t->arena, &part, false);
    }
    return t->module;
}

// ---- The stage

static void set_group_size(Translator *t, const LlvmMetadata *sizes) {
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(t->group_size[axis] = llvm_item_number(sizes, axis)))
            dxil_damaged(t->arena, "it gives no numthreads");
    dx_mode(t->w, SpvExecutionModeLocalSize, 3, t->group_size);
}

static void check_wave_size(Translator *t, const LlvmMetadata *properties) {
    enum { APPLE_LANES = 32 };
    const LlvmMetadata *sizes = llvm_tagged(properties, TAG_WAVE_SIZE_RANGE);
    sizes = sizes ? sizes : llvm_tagged(properties, TAG_WAVE_SIZE);
    uint32_t least = llvm_item_number(sizes, 0), most = llvm_item_number(sizes, 1) ? llvm_item_number(sizes, 1) : least;
    if (least && (least > APPLE_LANES || most < APPLE_LANES))
        dx_unsupported(t->w, "the shader's [WaveSize] rules out the %d lanes of Apple's GPUs; allow that size",
                       APPLE_LANES);
}

static uint32_t control_point_count(Translator *t, const LlvmMetadata *state, uint32_t index) {
    enum { MOST_CONTROL_POINTS = 32 };
    uint32_t count = llvm_item_number(state, index);
    if (count > MOST_CONTROL_POINTS)
        dxil_damaged(t->arena, "a patch has more than %d control points", MOST_CONTROL_POINTS);
    return count ? count : 1;
}

static void start_stage(Translator *t, const LlvmMetadata *properties) {
    DxWriter *w = t->w;
    const LlvmMetadata *state;
    switch (w->model) {
    case SpvExecutionModelFragment:
        if (llvm_item_number(properties, llvm_find_tag(properties, TAG_FLAGS)) & FLAG_EARLY_DEPTH_STENCIL)
            dx_mode(w, SpvExecutionModeEarlyFragmentTests, DX_NONE);
        break;
    case SpvExecutionModelGLCompute: set_group_size(t, llvm_tagged(properties, TAG_THREADS)); break;
    case SpvExecutionModelTessellationControl:
        state = llvm_tagged(properties, TAG_HULL);
        t->stage.inputs.vertex_count = control_point_count(t, state, HULL_INPUTS);
        t->stage.outputs.vertex_count = control_point_count(t, state, HULL_OUTPUTS);
        dx_mode(w, SpvExecutionModeOutputVertices, 1, &t->stage.outputs.vertex_count);
        dx_set_tessellation(w, llvm_item_number(state, HULL_DOMAIN), llvm_item_number(state, HULL_PARTITIONING),
                            llvm_item_number(state, HULL_PRIMITIVE));
        break;
    case SpvExecutionModelTessellationEvaluation:
        state = llvm_tagged(properties, TAG_DOMAIN);
        t->stage.inputs.vertex_count = control_point_count(t, state, 1);
        dx_set_tessellation(w, llvm_item_number(state, 0), 0, 0);
        break;
    case SpvExecutionModelGeometry:
        state = llvm_tagged(properties, TAG_GEOMETRY);
        if (!state)
            dxil_damaged(t->arena, "its geometry shader declares no primitives");
        t->stage.inputs.vertex_count = dx_set_geometry(
            w, llvm_item_number(state, GEOMETRY_INPUT), llvm_item_number(state, GEOMETRY_TOPOLOGY),
            llvm_item_number(state, GEOMETRY_MOST_VERTICES), llvm_item_number(state, GEOMETRY_INSTANCES));
        break;
    case SpvExecutionModelMeshEXT:
    case SpvExecutionModelTaskEXT:
        dx_capability(w, SpvCapabilityMeshShadingEXT, "SPV_EXT_mesh_shader");
        state = llvm_tagged(properties, w->model == SpvExecutionModelMeshEXT ? TAG_MESH : TAG_AMPLIFICATION);
        set_group_size(t, llvm_item(state, 0));
        if (w->model == SpvExecutionModelMeshEXT)
            dxil_start_mesh(t, state);
        break;
    default: break;
    }
    check_wave_size(t, properties);
}

// Notes what declarations and loads must know of the instructions that come after them.
static void look_ahead(Translator *t, const LlvmFunction *function) {
    list_for_each (LlvmValue *const, item, &function->instructions) {
        const LlvmValue *inst = t->inst = *item;
        t->constant_steps = 0;
        if (inst->op == LLVM_EXTRACT_VALUE && inst->number_count && inst->numbers[0] < DXIL_MOST_PARTS)
            t->used_parts[inst->operands[0]->index] |= (uint8_t)(1 << inst->numbers[0]);
        else if (t->is_library) // whose shaders of other stages are left out
            continue;
        else if (dxil_opcode(inst) == DXIL_ATTRIBUTE_AT_VERTEX)
            dxil_note_per_vertex_input(t);
        else if (dxil_opcode(inst) == DXIL_DISPATCH_MESH)
            dxil_note_mesh_payload(t);
    }
}

// ---- The entry point

static const LlvmValue *stage_function(Translator *t, const LlvmValue *value) {
    if (!value || value->op != LLVM_FUNCTION || !value->function || value->type->count ||
        value->type->element->kind != LLVM_VOID)
        dxil_damaged(t->arena, "its entry point is no function without parameters and result");
    return value;
}

// Each thread computes a control point. When all are done, the first runs the function for the whole patch.
static void write_hull_entry(Translator *t, const LlvmValue *control_point, const LlvmValue *patch) {
    DxWriter *w = t->w;
    uint32_t nothing = dx_type_id(w, dx_type(DX_VOID, 1));
    dx_begin_function(w, w->entry_point, NULL, nothing, DX_NONE);
    dx_emit(w, SpvOpFunctionCall, nothing, DX_WORDS(dxil_function_id(t, control_point)));
    dx_emit(w, SpvOpControlBarrier, 0,
            DX_WORDS(dx_uint(w, SpvScopeWorkgroup).id, dx_uint(w, SpvScopeInvocation).id, dx_uint(w, 0).id));
    DxValue index = dx_load_system_value(w, DX_SV_OUTPUT_CONTROL_POINT_ID);
    uint32_t end = dx_begin_if(w, dx_compare(w, SpvOpIEqual, index, dx_uint(w, 0)));
    dx_emit(w, SpvOpFunctionCall, nothing, DX_WORDS(dxil_function_id(t, patch)));
    dx_begin_block(w, end);
    dx_end_function(w, 0);
}

static void declare_entry(Translator *t, const LlvmMetadata *entry) {
    const LlvmValue *function = stage_function(t, llvm_item_value(entry, ENTRY_FUNCTION));
    if (t->w->model == SpvExecutionModelTessellationControl) {
        const LlvmMetadata *state = llvm_tagged(llvm_item(entry, ENTRY_PROPERTIES), TAG_HULL);
        write_hull_entry(t, function, stage_function(t, llvm_item_value(state, HULL_PATCH_FUNCTION)));
    } else {
        t->meanings[function->index].id = t->w->entry_point;
        list_push(t->arena, &t->functions, function);
    }
}

static void read_version(Translator *t, const DxBytes *program) {
    enum { LIBRARY = 6 };
    uint32_t version = dx_word_at(program, 0);
    t->is_library = version >> 16 == LIBRARY;
    t->w->model = t->is_library ? SpvExecutionModelRayGenerationKHR : dx_model_of_version(t->arena->failure, version);
    t->minor_model = version & 0xf;
}

void dxil_read(DxWriter *w, const DxBytes *container, const DxBytes *program) {
    Translator translator = {.w = w, .arena = w->arena, .stage.writer = w}, *t = &translator;
    read_version(t, program);
    t->module = read_part(t->arena, program, true);
    t->meanings = arena_array(t->arena, Meaning, t->module.value_count);
    t->used_parts = arena_array(t->arena, uint8_t, t->module.value_count);

    const LlvmMetadata *entry = llvm_item(llvm_named(&t->module, "dx.entryPoints"), 0);
    const LlvmMetadata *properties = llvm_item(entry, ENTRY_PROPERTIES);
    if (*llvm_item_string(entry, ENTRY_NAME))
        w->entry_name = llvm_item_string(entry, ENTRY_NAME);
    t->has_16_bit_types = llvm_item_number(properties, llvm_find_tag(properties, TAG_FLAGS)) & FLAG_16_BIT_TYPES;
    start_stage(t, properties);
    dxil_read_signatures(t, llvm_item(entry, ENTRY_SIGNATURES));
    list_for_each (LlvmValue *const, function, &t->module.functions)
        look_ahead(t, (*function)->function);
    dx_declare_signatures(&t->stage);
    LlvmModule reflection = read_reflection(t, container);
    dxil_declare_resources(t, &reflection);
    if (t->is_library)
        dxil_declare_library(t);
    else
        declare_entry(t, entry);
    for (uint32_t i = 0; i < t->functions.count; i++)
        dxil_translate_function(t, t->functions.items[i]);
    if (t->is_library)
        dx_list_interfaces(w);
}
