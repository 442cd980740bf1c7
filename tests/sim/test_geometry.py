"""Geometry shaders and transform feedback: pipelines against Vulkan and against fixed values, and broken MSL."""

import broken

import support

SHADERS = support.TESTS / "shaders" / "emit"
AS_MESH = ("--msl-geometry-as-mesh", "--msl-version", "30000")

VERTEX = """#version 450
layout(location = 0) in vec4 place;
layout(location = 1) in ivec2 offset;
layout(location = 2) in vec3 tint;
layout(location = 3) out vec3 shade;
void main() {
    gl_Position = place;
    shade = tint + vec3(offset, gl_InstanceIndex) / 16;
}
"""

# A quad in one of four layers and viewports. Its second triangle shows the winding and the first vertex of a strip.
GEOMETRY = """#version 450
layout(triangles, invocations = 2) in;
layout(triangle_strip, max_vertices = 4) out;
layout(location = 3) in vec3 shade[];
layout(location = 0) out vec3 smooth_shade;
layout(location = 1) flat out int corner;
void main() {
    for (int i = 0; i < 4; i++) {
        gl_Position = i < 3 ? gl_in[i].gl_Position : gl_in[1].gl_Position + gl_in[2].gl_Position - gl_in[0].gl_Position;
        gl_Layer = gl_PrimitiveIDIn & 3;
        gl_ViewportIndex = 5 * gl_InvocationID + (gl_PrimitiveIDIn & 1);
        gl_PrimitiveID = 50 + gl_PrimitiveIDIn;
        smooth_shade = shade[i % 3];
        corner = i;
        EmitVertex();
    }
}
"""

FRAGMENT = """#version 450
layout(location = 0) in vec3 smooth_shade;
layout(location = 1) flat in int corner;
layout(location = 0) out vec4 color;
layout(location = 1) out ivec4 numbers;
void main() {
    color = vec4(smooth_shade, gl_FrontFacing);
    numbers = ivec4(corner, gl_PrimitiveID, gl_Layer, gl_ViewportIndex);
}
"""

CONTROL = """#version 450
layout(vertices = 3) out;
layout(location = 3) in vec3 shade[];
layout(location = 3) out vec3 shades[];
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    shades[gl_InvocationID] = shade[gl_InvocationID];
    gl_TessLevelOuter[gl_InvocationID] = 1 + gl_InvocationID;
    gl_TessLevelInner[0] = 3;
}
"""

EVALUATION = """#version 450
layout(MODES) in;
layout(location = 3) in vec3 shades[];
layout(location = 3, xfb_offset = 0) out vec3 shade;
void main() {
    gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
    shade = gl_TessCoord * shades[1];
}
"""


def module(name):
    return support.compile_file(SHADERS / name)


def evaluation(modes):
    return support.compile_text(EVALUATION.replace("MODES", modes), "a.tese")


class Pipelines(support.TestCase):
    def diff(self, suffixes, *more):
        support.require_new_driver()
        stages = support.compile_stages(vert=VERTEX, tesc=CONTROL, geom=GEOMETRY, frag=FRAGMENT)
        support.diff(*(stages[suffix] for suffix in suffixes.split()), *more)

    def test_pictures_of_kernels(self):
        self.diff("vert geom frag")

    def test_pictures_of_meshes(self):
        self.diff("vert geom frag", *AS_MESH)

    def test_after_tessellation(self):
        self.diff("vert tesc geom", evaluation("triangles, equal_spacing, ccw"))

    def test_feedback_of_tessellation(self):
        self.diff("", evaluation("quads, fractional_odd_spacing, cw"), "--msl-transform-feedback")


class Feedback(support.TestCase):
    PIPELINE = """
Shaders: [{Stage: Vertex}]
Buffers:
  - {Name: Places, Format: Float32, Stride: 4, Data: [10, 20, 30, 40, 50]}
  - {Name: Motions, Format: Float32, FillSize: 132, FillValue: 7}
  - {Name: Numbers, Format: Int32, FillSize: 160}
  - {Name: Counts, Format: UInt32, Data: [4, 0, 0, 0,  0, 0, 0, 0,  0, 0, 0, 0]}
  - {Name: TwoTriangles, Format: Float32,
     Data: [7,  20, 0, 0, 2,  40, 0, 0, 2,  60, 0, 0, 2,  40, 0, 0, 2,  80, 0, 0, 2,  60, 0, 0, 2,
            7, 7, 7, 7,  7, 7, 7, 7]}
  - {Name: TwoOfThree, Format: UInt32, Data: [100, 0, 96, 0,  3, 0, 0, 0,  2, 0, 0, 0]}
Bindings:
  VertexBuffer: Places
  VertexAttributes: [{Format: Float32}]
  Topology: TriangleStrip
  FeedbackBuffers: [Motions, Places, Numbers]
  FeedbackCounts: Counts
Results:
  - {Result: Contents, Rule: BufferExact, Actual: Motions, Expected: TwoTriangles}
  - {Result: Counts, Rule: BufferExact, Actual: Counts, Expected: TwoOfThree}
"""

    def test_a_strip_stops_at_the_last_whole_triangle(self):
        support.run(self.PIPELINE, module("captured.vert"))
        support.run(self.PIPELINE, module("captured.vert"), "--vulkan")

    def test_mistakes_in_the_pipeline(self):
        with_geometry = self.PIPELINE.replace("{Stage: Vertex}", "{Stage: Vertex}, {Stage: Geometry}")
        captured, plain = module("captured.vert"), support.compile_text(VERTEX, "a.vert")
        for pipeline, shaders, message in [
            (self.PIPELINE, [plain], "declares none"),
            (with_geometry, [captured, module("captured-strips.geom")], "primitives of 3 vertices"),
            (self.PIPELINE.replace("[4, 0", "[136, 0"), [captured], "a multiple of 4 within 'Motions'"),
            (self.PIPELINE.replace("Counts: Counts", "Counts: Places"), [captured], "must have 48 bytes"),
            (
                self.PIPELINE.replace("  Topology", "  Viewports: [{Width: 1, Height: 1}]\n  Topology"),
                [captured],
                "lie",
            ),
        ]:
            with self.subTest(message):
                done = support.sim("run", self.write("pipeline.yaml", pipeline), *shaders)
                self.assertIn(message, support.expect_status(done, 2).stderr)


class BrokenMsl(broken.TestCase):
    def test_the_winding_of_an_emitted_strip(self):
        self.expect_noticed(module("strips.geom"), r"(\.w % 2u) == 0u", r"\1 == 2u", "vertex 1, primitive")

    def test_the_order_in_an_input_strip(self):
        self.expect_noticed(module("adjacency.geom"), r"\(6u - corner\) % 6u", "corner", "gl_Position")

    def test_an_incomplete_strip_in_a_mesh(self):
        self.expect_noticed(module("strips.geom"), r"\.w >= 3u", ".w >= 2u", "vertex 2, primitive", *AS_MESH)

    def test_a_viewport(self):
        pattern = r"(gl_ViewportIndex = )uint\(i\)"
        self.expect_noticed(module("invocations.geom"), pattern, r"\g<1>0u", "gl_ViewportIndex, primitive")

    def test_a_stream_that_stops_early(self):
        self.expect_noticed(module("captured-strips.geom"), r"/ \(corners \* strides\[i\]\)", r"\g<0> / 2u", "written")

    def test_a_gap_that_is_filled(self):
        pattern, option = r"(buffer2 \+ start\w* \+ )8u", "--msl-transform-feedback"
        self.expect_noticed(module("captured.vert"), pattern, r"\g<1>12u", "feedback buffer 2, byte", option)

    def test_an_output_that_is_drawn_and_not_captured(self):
        pattern, option = r"out\.gl_Position = in\.place", "--msl-transform-feedback"
        self.expect_noticed(module("captured.vert"), pattern, r"\g<0>.yxzw", "gl_Position[0]", option)
