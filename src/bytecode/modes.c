/* The execution modes of tessellation and geometry shaders, and the streams of the latter. */
#include "bytecode/stage.h"

/* The numbers count from 1. */
static void add_choice(DxWriter *w, uint32_t number, uint32_t count, const uint32_t *modes, const char *what) {
    if (number > count)
        dx_invalid(w, "%u is no %s of tessellation", number, what);
    if (number && modes[number - 1] != SMELT_NONE)
        dx_mode(w, (SpvExecutionMode)modes[number - 1], DX_NONE);
}

void dx_set_tessellation(DxWriter *w, uint32_t domain, uint32_t partitioning, uint32_t output_primitive) {
    dx_capability(w, SpvCapabilityTessellation, NULL);
    add_choice(w, domain, DX_WORDS(SpvExecutionModeIsolines, SpvExecutionModeTriangles, SpvExecutionModeQuads),
               "domain");
    /* The second is `pow2`, which Direct3D's tessellator treats as `integer`: the shader rounds its own factors. */
    add_choice(w, partitioning,
               DX_WORDS(SpvExecutionModeSpacingEqual, SpvExecutionModeSpacingEqual,
                        SpvExecutionModeSpacingFractionalOdd, SpvExecutionModeSpacingFractionalEven),
               "partitioning");
    add_choice(
        w, output_primitive,
        DX_WORDS(SpvExecutionModePointMode, SMELT_NONE, SpvExecutionModeVertexOrderCw, SpvExecutionModeVertexOrderCcw),
        "output primitive");
}

uint32_t dx_set_geometry(DxWriter *w, uint32_t input_primitive, uint32_t output_topology, uint32_t most_vertices,
                         uint32_t instances) {
    enum { POINT_LIST = 1, LINE_STRIP = 3 };
    static const struct {
        SpvExecutionMode mode;
        uint32_t vertices;
    } inputs[] = {[1] = {SpvExecutionModeInputPoints, 1},
                  [2] = {SpvExecutionModeInputLines, 2},
                  [3] = {SpvExecutionModeTriangles, 3},
                  [6] = {SpvExecutionModeInputLinesAdjacency, 4},
                  [7] = {SpvExecutionModeInputTrianglesAdjacency, 6}};
    if (input_primitive >= COUNT_OF(inputs) || !inputs[input_primitive].vertices)
        dx_unsupported(
            w, "this geometry shader takes patches, as only Direct3D allows; give it points, lines or triangles");
    dx_capability(w, SpvCapabilityGeometry, NULL);
    dx_mode(w, inputs[input_primitive].mode, DX_NONE);
    dx_mode(w,
            output_topology <= POINT_LIST   ? SpvExecutionModeOutputPoints
            : output_topology <= LINE_STRIP ? SpvExecutionModeOutputLineStrip
                                            : SpvExecutionModeOutputTriangleStrip,
            DX_NONE);
    dx_mode(w, SpvExecutionModeOutputVertices, DX_WORDS(most_vertices ? most_vertices : 1));
    dx_mode(w, SpvExecutionModeInvocations, DX_WORDS(instances ? instances : 1));
    return inputs[input_primitive].vertices;
}

void dx_emit_or_cut(DxWriter *w, uint32_t stream, bool emits, bool cuts) {
    if (w->model != SpvExecutionModelGeometry || stream >= DX_STREAMS)
        dx_invalid(w, "only a geometry shader emits vertices, and it has %d streams", DX_STREAMS);
    uint32_t id = dx_uint(w, stream).id;
    if (stream)
        dx_capability(w, SpvCapabilityGeometryStreams, NULL);
    if (emits)
        dx_emit(w, stream ? SpvOpEmitStreamVertex : SpvOpEmitVertex, 0, stream != 0, &id);
    if (cuts)
        dx_emit(w, stream ? SpvOpEndStreamPrimitive : SpvOpEndPrimitive, 0, stream != 0, &id);
}
