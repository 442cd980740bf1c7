/* Reads the parts that list a stage's inputs and outputs. Each has a count, the offset of its elements, and then
 * their names. */
#include "bytecode/stage.h"

/* The later forms of an element put a stream before the six words of the first, and a precision after them. */
typedef struct Form {
    const char *tag;
    bool has_stream, has_precision;
} Form;

static bool equals_ignoring_case(const char *text, const char *upper_case) {
    for (; *upper_case; text++, upper_case++)
        if ((*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text) != *upper_case)
            return false;
    return !*text;
}

/* The outputs of a pixel shader are often told only by their names. */
static DxSystemValue pixel_output(const DxElement *element) {
    static const struct {
        const char *name;
        DxSystemValue value;
    } names[] = {{"SV_DEPTH", DX_SV_DEPTH},
                 {"DEPTH", DX_SV_DEPTH},
                 {"SV_DEPTHGREATEREQUAL", DX_SV_DEPTH_GREATER_EQUAL},
                 {"SV_DEPTHLESSEQUAL", DX_SV_DEPTH_LESS_EQUAL},
                 {"SV_COVERAGE", DX_SV_COVERAGE},
                 {"SV_STENCILREF", DX_SV_STENCIL_REF}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (equals_ignoring_case(element->semantic, names[i].name))
            return names[i].value;
    return DX_SV_TARGET;
}

static DxSystemValue system_value_of(uint32_t number) {
    static const uint8_t values[] = {
        [1] = DX_SV_POSITION,
        [2] = DX_SV_CLIP_DISTANCE,
        [3] = DX_SV_CULL_DISTANCE,
        [4] = DX_SV_RENDER_TARGET_ARRAY_INDEX,
        [5] = DX_SV_VIEWPORT_ARRAY_INDEX,
        [6] = DX_SV_VERTEX_ID,
        [7] = DX_SV_PRIMITIVE_ID,
        [8] = DX_SV_INSTANCE_ID,
        [9] = DX_SV_IS_FRONT_FACE,
        [10] = DX_SV_SAMPLE_INDEX,
        [11] = DX_SV_TESS_FACTOR, /* of a quad */
        [12] = DX_SV_INSIDE_TESS_FACTOR,
        [13] = DX_SV_TESS_FACTOR, /* of a triangle */
        [14] = DX_SV_INSIDE_TESS_FACTOR,
        [15] = DX_SV_TESS_FACTOR, /* of a line */
        [16] = DX_SV_TESS_FACTOR,
        [23] = DX_SV_BARYCENTRICS,
        [24] = DX_SV_SHADING_RATE,
        [25] = DX_SV_CULL_PRIMITIVE,
    };
    return number < COUNT_OF(values) ? (DxSystemValue)values[number] : DX_SV_NONE;
}

static DxElement read_element(const DxWriter *w, const DxBytes *part, const Form *form, uint64_t at) {
    static const uint8_t scalars[] = {DX_FLOAT, DX_UINT, DX_INT, DX_FLOAT, DX_UINT16, DX_INT16, DX_HALF};
    DxElement element = {.stream = form->has_stream ? dx_word_at(part, at) : 0};
    at += form->has_stream ? 4 : 0;
    element.semantic = dx_string_at(part, dx_word_at(part, at));
    element.semantic_index = dx_word_at(part, at + 4);
    element.system_value = system_value_of(dx_word_at(part, at + 8));
    element.row = dx_word_at(part, at + 16);
    uint32_t scalar = dx_word_at(part, at + 12), mask = dx_word_at(part, at + 20) & 15, end = 4;
    if (scalar >= COUNT_OF(scalars) || !mask)
        dx_invalid(w, "the signature gives %s no type or no components", element.semantic);
    while (!(mask >> element.first_component & 1))
        element.first_component++;
    while (!(mask >> (end - 1) & 1))
        end--;
    element.type = dx_type(scalars[scalar], end - element.first_component);
    return element;
}

static void read_signature(DxWriter *w, DxSignature *signature, const DxBytes *container, const Form forms[3]) {
    for (const Form *form = forms; form < forms + 3 && form->tag; form++) {
        DxBytes part = dx_find_part(container, form->tag);
        if (!part.bytes)
            continue;
        uint64_t count = dx_word_at(&part, 0), size = 4ULL * (6U + form->has_stream + form->has_precision);
        if (count > DX_MOST_ELEMENTS)
            dx_over_limit(w, "a signature has more than %u elements", DX_MOST_ELEMENTS);
        for (uint64_t i = 0; i < count; i++)
            list_push(w->arena, &signature->elements, read_element(w, &part, form, dx_word_at(&part, 4) + i * size));
        return;
    }
}

void dx_read_signatures(DxStage *stage, const DxBytes *container) {
    static const Form inputs[3] = {{"ISG1", true, true}, {"ISGN", false, false}};
    static const Form outputs[3] = {{"OSG1", true, true}, {"OSG5", true, false}, {"OSGN", false, false}};
    static const Form patch[3] = {{"PSG1", true, true}, {"PCSG", false, false}};
    read_signature(stage->writer, &stage->inputs, container, inputs);
    read_signature(stage->writer, &stage->outputs, container, outputs);
    read_signature(stage->writer, &stage->patch, container, patch);
    if (stage->writer->model == SpvExecutionModelFragment)
        list_for_each (DxElement, element, &stage->outputs.elements)
            element->system_value = pixel_output(element);
}
