/* Each element of a signature is a variable, named for its semantic. Distances and factors are parts of one array:
 *
 *     float2 a : SV_ClipDistance0; float b : SV_ClipDistance1;   ->   float SV_ClipDistance[3]; */
#include "base/text.h"
#include "bytecode/operations.h"
#include "bytecode/system_values.h"

static bool is_pixel_input(const DxWriter *w, const DxSignature *signature) {
    return w->model == SpvExecutionModelFragment && signature->storage == SpvStorageClassInput;
}

static bool is_distance(DxSystemValue value) {
    return value == DX_SV_CLIP_DISTANCE || value == DX_SV_CULL_DISTANCE;
}

static bool is_factor(DxSystemValue value) {
    return value == DX_SV_TESS_FACTOR || value == DX_SV_INSIDE_TESS_FACTOR;
}

static bool is_in_array(const DxElement *element) {
    DxSystemValue value = element->system_value;
    return element->is_builtin && (is_distance(value) || is_factor(value) || value == DX_SV_COVERAGE);
}

/* A stage that only passes a system value on takes it for a varying like any other. */
static bool is_builtin(const DxWriter *w, const DxStage *stage, const DxElement *element) {
    DxSystemValue value = element->system_value;
    const DxSignature *signature = element->signature;
    bool is_input = signature->storage == SpvStorageClassInput;
    if (!dx_system_values[value].name || element->stream)
        return false;
    if (w->model == SpvExecutionModelVertex && is_input)
        return value == DX_SV_VERTEX_ID || value == DX_SV_INSTANCE_ID;
    if (signature == &stage->patch)
        return is_factor(value) || w->model == SpvExecutionModelMeshEXT;
    if (value == DX_SV_POSITION || is_distance(value))
        return true;
    if (w->model == SpvExecutionModelFragment)
        return value != DX_SV_VERTEX_ID && value != DX_SV_INSTANCE_ID;
    if (value == DX_SV_PRIMITIVE_ID)
        return w->model == SpvExecutionModelGeometry && (!is_input || element->row == SMELT_NONE);
    return !signature->vertex_count && !is_input &&
           (value == DX_SV_RENDER_TARGET_ARRAY_INDEX || value == DX_SV_VIEWPORT_ARRAY_INDEX);
}

/* Whether dx_load_system_value gives it. */
static bool is_plain_system_value(const DxElement *element) {
    DxSystemValue value = element->system_value;
    return element->is_builtin && element->signature->storage == SpvStorageClassInput && value != DX_SV_POSITION &&
           value != DX_SV_BARYCENTRICS && !is_distance(value) && !is_factor(value);
}

/* ---- Declaring */

static bool lacks_perspective(DxInterpolation mode) {
    return mode == DX_INTERPOLATION_NO_PERSPECTIVE || mode == DX_INTERPOLATION_NO_PERSPECTIVE_CENTROID ||
           mode == DX_INTERPOLATION_NO_PERSPECTIVE_SAMPLE;
}

static void decorate(DxWriter *w, const DxElement *element, SpvDecoration decoration) {
    dx_decorate(w, element->variable, SMELT_NONE, DX_WORDS(decoration));
}

static void decorate_interpolation(DxWriter *w, const DxElement *element) {
    DxInterpolation mode = element->interpolation;
    if (element->is_per_vertex) {
        dx_capability(w, SpvCapabilityFragmentBarycentricKHR, "SPV_KHR_fragment_shader_barycentric");
        decorate(w, element, SpvDecorationPerVertexKHR);
    } else if (!element->is_builtin && (mode == DX_INTERPOLATION_CONSTANT || !dx_is_float(element->type.scalar))) {
        decorate(w, element, SpvDecorationFlat);
    } else if (!element->is_builtin && lacks_perspective(mode)) {
        decorate(w, element, SpvDecorationNoPerspective);
    }
    if (mode == DX_INTERPOLATION_CENTROID || mode == DX_INTERPOLATION_NO_PERSPECTIVE_CENTROID)
        decorate(w, element, SpvDecorationCentroid);
    if (mode >= DX_INTERPOLATION_SAMPLE) {
        dx_capability(w, SpvCapabilitySampleRateShading, NULL);
        decorate(w, element, SpvDecorationSample);
    }
}

static uint32_t vertex_count(const DxElement *element) {
    return element->is_per_vertex ? 3 : element->signature->vertex_count;
}

static uint32_t for_each_vertex(DxWriter *w, const DxElement *element, uint32_t type) {
    return vertex_count(element) ? dx_array_type(w, type, vertex_count(element)) : type;
}

static void declare_varying(DxWriter *w, DxElement *element) {
    const char *semantic = arena_format(w->arena, "%s%u", element->semantic, element->semantic_index);
    if (element->row >= DX_MOST_REGISTERS)
        dx_invalid(w, "the signature gives %s no register", semantic);
    if (dx_bit_width(element->type.scalar) == 16)
        dx_capability(w, SpvCapabilityStorageInputOutput16, NULL);
    uint32_t type = for_each_vertex(w, element, dx_type_id(w, element->type));
    element->variable = dx_variable(w, element->signature->storage, type, semantic, 0);
    dx_decorate_string(w, element->variable, SpvDecorationUserSemantic, semantic);
    uint32_t location = element->signature->first_locations[element->stream] + element->row;
    dx_decorate(w, element->variable, SMELT_NONE, DX_WORDS(SpvDecorationLocation, location));
    if (element->first_component)
        dx_decorate(w, element->variable, SMELT_NONE, DX_WORDS(SpvDecorationComponent, element->first_component));
    if (element->stream) {
        dx_capability(w, SpvCapabilityGeometryStreams, NULL);
        dx_decorate(w, element->variable, SMELT_NONE, DX_WORDS(SpvDecorationStream, element->stream));
    }
}

/* Gives each element of one kind its place in their array, and returns its length. */
static uint32_t place_in_array(DxWriter *w, DxSignature *signature, DxSystemValue value) {
    uint32_t length = value == DX_SV_TESS_FACTOR ? 4 : value == DX_SV_INSIDE_TESS_FACTOR ? 2 : value == DX_SV_COVERAGE;
    list_for_each (DxElement, element, &signature->elements) {
        if (element->system_value != value || element->stream)
            continue;
        element->array_index = is_distance(value) ? length : element->semantic_index;
        length += is_distance(value) ? element->type.count : 0;
        if (element->array_index >= length || element->type.count > length - element->array_index)
            dx_invalid(w, "the signature has too many of %s", dx_system_values[value].name);
    }
    return length;
}

static SpvBuiltIn builtin_of(const DxWriter *w, const DxElement *element) {
    if (element->system_value == DX_SV_POSITION && is_pixel_input(w, element->signature))
        return SpvBuiltInFragCoord;
    if (element->system_value == DX_SV_BARYCENTRICS && lacks_perspective(element->interpolation))
        return SpvBuiltInBaryCoordNoPerspKHR;
    if (element->system_value == DX_SV_SHADING_RATE)
        return SpvBuiltInPrimitiveShadingRateKHR;
    return dx_system_values[element->system_value].builtin;
}

/* Returns false if another element has declared the variable already. */
static bool declare_builtin(DxWriter *w, DxElement *element) {
    DxSystemValue value = element->system_value;
    DxSignature *signature = element->signature;
    element->variable = signature->arrays[value];
    if (element->variable)
        return false;
    uint32_t type = dx_type_id(w, dx_system_values[value].type);
    if (is_in_array(element))
        type = dx_array_type(w, type, place_in_array(w, signature, value));
    element->variable = dx_builtin(w, signature->storage, builtin_of(w, element), for_each_vertex(w, element, type),
                                   dx_system_values[value].name);
    if (is_in_array(element))
        signature->arrays[value] = element->variable;
    if (value >= DX_SV_DEPTH && value <= DX_SV_DEPTH_GREATER_EQUAL)
        dx_mode(w, SpvExecutionModeDepthReplacing, DX_NONE);
    if (value == DX_SV_DEPTH_LESS_EQUAL || value == DX_SV_DEPTH_GREATER_EQUAL)
        dx_mode(w, value == DX_SV_DEPTH_LESS_EQUAL ? SpvExecutionModeDepthLess : SpvExecutionModeDepthGreater, DX_NONE);
    return true;
}

static void declare_element(DxStage *stage, DxElement *element) {
    DxWriter *w = stage->writer;
    if (element->system_value >= DX_SV_COUNT || element->type.count - 1U >= 4 || element->stream >= DX_STREAMS ||
        element->first_component > 4U - element->type.count)
        dx_invalid(w, "the signature's element %s is damaged", element->semantic);
    element->is_builtin = is_builtin(w, stage, element);
    if (is_plain_system_value(element)) {
        if (element->system_value == DX_SV_SAMPLE_INDEX) /* its mere presence runs the shader for each sample */
            dx_builtin(w, SpvStorageClassInput, SpvBuiltInSampleId, dx_type_id(w, dx_type(DX_UINT, 1)),
                       "SV_SampleIndex");
        return;
    }
    if (!element->is_builtin)
        declare_varying(w, element);
    else if (!declare_builtin(w, element))
        return;
    if (is_pixel_input(w, element->signature))
        decorate_interpolation(w, element);
    if (element->signature == &stage->patch)
        decorate(w, element, w->model == SpvExecutionModelMeshEXT ? SpvDecorationPerPrimitiveEXT : SpvDecorationPatch);
    if (element->is_invariant)
        decorate(w, element, SpvDecorationInvariant);
}

/* Direct3D counts the registers of a patch, a primitive or a stream from 0 again, but locations must not meet. */
static uint32_t register_count(const DxSignature *signature, uint32_t stream) {
    uint32_t free = 0;
    list_for_each (const DxElement, element, &signature->elements)
        if (element->stream == stream && element->row < DX_MOST_REGISTERS && element->row >= free)
            free = element->row + 1;
    return free;
}

void dx_declare_signatures(DxStage *stage) {
    DxWriter *w = stage->writer;
    bool is_domain = w->model == SpvExecutionModelTessellationEvaluation;
    stage->inputs.storage = SpvStorageClassInput;
    stage->outputs.storage = SpvStorageClassOutput;
    stage->patch.storage = is_domain ? SpvStorageClassInput : SpvStorageClassOutput;
    stage->patch.first_locations[0] = register_count(is_domain ? &stage->inputs : &stage->outputs, 0);
    uint32_t *firsts = stage->outputs.first_locations;
    for (uint32_t stream = 1; stream < DX_STREAMS; stream++)
        firsts[stream] = firsts[stream - 1] + register_count(&stage->outputs, stream - 1);
    if (w->model == SpvExecutionModelFragment)
        dx_mode(w, SpvExecutionModeOriginUpperLeft, DX_NONE);
    DxSignature *signatures[] = {&stage->inputs, &stage->outputs, &stage->patch};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        list_for_each (DxElement, element, &signatures[i]->elements) {
            element->signature = signatures[i];
            declare_element(stage, element);
        }
}

/* ---- Loads and stores */

/* The type in memory, of the element or of one of its components if they lie in an array. */
static DxType stored_type(const DxElement *element) {
    return element->is_builtin ? dx_system_values[element->system_value].type : element->type;
}

static uint32_t pointer_to(DxWriter *w, const DxElement *element, DxValue vertex, uint32_t component) {
    uint32_t path[3] = {element->variable}, count = 1;
    if (vertex_count(element) && !vertex.id)
        dx_invalid(w, "an access to %s names no vertex", element->semantic);
    if (vertex_count(element))
        path[count++] = vertex.id;
    if (is_in_array(element))
        path[count++] = dx_uint(w, element->array_index + component).id;
    return dx_access(w, element->signature->storage, stored_type(element), count, path);
}

/* A signature may give a built-in another type than SPIR-V does. As a number, true is all ones. */
static DxValue convert(DxWriter *w, DxScalar scalar, DxValue value) {
    DxType type = dx_type(scalar, value.type.count);
    if (value.type.scalar == scalar)
        return value;
    if (value.type.scalar == DX_BOOL)
        return dx_select_or_zero(w, value, dx_constant(w, type, UINT64_MAX));
    if (scalar == DX_BOOL)
        return dx_compare(w, SpvOpINotEqual, value, dx_constant(w, value.type, 0));
    if (dx_bit_width(scalar) == dx_bit_width(value.type.scalar))
        return dx_bitcast(w, scalar, value);
    return dx_op(w, dx_is_float(scalar) ? SpvOpFConvert : SpvOpUConvert, type, 1, &value);
}

static DxValue load_stored(DxWriter *w, const DxElement *element, DxValue vertex) {
    if (is_plain_system_value(element))
        return dx_load_system_value(w, element->system_value);
    DxValue parts[4];
    uint32_t count = is_in_array(element) ? element->type.count : 1;
    for (uint32_t i = 0; i < count; i++)
        parts[i] = dx_load(w, stored_type(element), pointer_to(w, element, vertex, i));
    return dx_construct(w, count, parts);
}

DxValue dx_load_element(DxWriter *w, const DxElement *element, DxValue vertex) {
    DxValue value = load_stored(w, element, vertex);
    if (element->is_builtin && builtin_of(w, element) == SpvBuiltInFragCoord) {
        /* SPIR-V gives 1 / w. */
        DxValue inverse = dx_extract(w, value, 3);
        DxValue clip_w = dx_binary(w, SpvOpFDiv, dx_float(w, inverse.type, 1), inverse);
        value = dx_construct(w, DX_VALUES(dx_slice(w, value, 0, 3), clip_w));
    }
    return convert(w, element->type.scalar, dx_slice(w, value, 0, element->type.count));
}

void dx_store_element(DxWriter *w, const DxElement *element, DxValue vertex, uint32_t mask, DxValue value) {
    DxType type = stored_type(element);
    if (element->signature->storage != SpvStorageClassOutput || mask >> element->type.count ||
        (!is_in_array(element) && mask >> type.count))
        dx_invalid(w, "the shader writes a part of %s that is no output", element->semantic);
    value = convert(w, type.scalar, value);
    if (!is_in_array(element)) {
        dx_store_masked(w, SpvStorageClassOutput, pointer_to(w, element, vertex, 0), type, mask, value);
        return;
    }
    for (uint32_t i = 0, taken = 0; i < element->type.count; i++)
        if (mask >> i & 1) {
            uint32_t pointer = pointer_to(w, element, vertex, i);
            dx_store(w, pointer, dx_extract(w, value, taken++));
        }
}

DxValue dx_interpolate_element(DxWriter *w, const DxElement *element, uint32_t instruction, DxValue where) {
    if (!is_pixel_input(w, element->signature) || element->is_per_vertex)
        dx_invalid(w, "%s is no input that can be interpolated", element->semantic);
    if (!dx_is_float(element->type.scalar) || element->interpolation == DX_INTERPOLATION_CONSTANT)
        return dx_load_element(w, element, (DxValue){0});
    if (element->is_builtin && element->system_value != DX_SV_BARYCENTRICS)
        dx_unsupported(w, "Metal cannot interpolate %s anew; pass its value in a varying too", element->semantic);
    dx_capability(w, SpvCapabilityInterpolationFunction, NULL);
    if (instruction == GlslInterpolateAtOffset) {
        DxValue width = dx_uint(w, 4);
        where = dx_extract_bits(w, width, dx_uint(w, 0), where);
        where = dx_op(w, SpvOpConvertSToF, dx_type(DX_FLOAT, 2), 1, &where);
        where = dx_binary(w, SpvOpFMul, where, dx_float(w, where.type, 1.0F / 16));
    }
    DxValue operands[] = {dx_value(element->variable, stored_type(element)), where};
    DxValue value = dx_glsl(w, instruction, instruction == GlslInterpolateAtCentroid ? 1 : 2, operands);
    return convert(w, element->type.scalar, dx_slice(w, value, 0, element->type.count));
}
