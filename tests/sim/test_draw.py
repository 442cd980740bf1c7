"""Drawing: the rasteriser's rules on MSL alone, then `diff` of vertex and fragment shaders, and that it can fail."""

import struct

import support

KNOT = support.ROOT / "examples" / "knot"
PRELUDE = "#include <metal_stdlib>\nusing namespace metal;\n"

VERTEX_MSL = """
struct In { float4 position [[attribute(0)]]; float value [[attribute(1)]]; };
struct Out {
    float4 position [[position]];
    float smooth, linear, first;
    float clip [[clip_distance]];
};
vertex Out v(In in [[stage_in]], uint instance [[instance_id]]) {
    return {in.position, in.value, in.value, in.value + 10 * instance, CLIP};
}
"""

FRAGMENT_MSL = """
struct Varyings { float4 position [[position]]; float smooth, linear [[center_no_perspective]]; float first [[flat]]; };
fragment float f(Varyings in [[stage_in]], bool front [[front_facing]], device atomic_uint* count [[buffer(0)]]) {
    BODY
}
"""

# Two triangles that fill the target, the first counter-clockwise. On the right w is 3 and the value 1.
QUAD = [-1, -1, 0, 1, 0, 3, -3, 0, 3, 1, 3, 3, 0, 3, 1, -1, 1, 0, 1, 0, 3, 3, 0, 3, 1, -1, -1, 0, 1, 0]


def pipeline(expected, vertices=QUAD, count=0, instances=1, depth=False):
    """A target of 4 by 2 floats, and a counter."""
    return f"""
Shaders: [{{Stage: Vertex}}, {{Stage: Pixel}}]
Buffers:
  - {{Name: Vertices, Format: Float32, Stride: 20, Data: {vertices}}}
  - {{Name: Target, Format: Float32, Channels: 1, FillSize: 32, OutputProps: {{Width: 4, Height: 2, Depth: 1}}}}
  - {{Name: Depth, Format: Depth32, FillSize: 32, OutputProps: {{Width: 4, Height: 2, Depth: 1}}}}
  - {{Name: Expected, Format: Float32, Data: {expected}}}
  - {{Name: Count, Format: UInt32, Data: [0]}}
  - {{Name: ExpectedCount, Format: UInt32, Data: [{count}]}}
Bindings:
  VertexBuffer: Vertices
  VertexAttributes: [{{Format: Float32, Channels: 4}}, {{Format: Float32, Offset: 16}}]
  RenderTarget: Target
  {"DepthBuffer: Depth" if depth else ""}
DispatchParameters: {{InstanceCount: {instances}}}
DescriptorSets:
  - Resources: [{{Name: Count, Kind: RWStructuredBuffer, VulkanBinding: {{Binding: 0}}}}]
Results:
  - {{Result: Pixels, Rule: BufferFloatEpsilon, Epsilon: 0.00001, Actual: Target, Expected: Expected}}
  - {{Result: Stores, Rule: BufferExact, Actual: Count, Expected: ExpectedCount}}
"""


COUNT = "atomic_fetch_add_explicit(count, 1, memory_order_relaxed);"


class Rasteriser(support.TestCase):
    def draw(self, yaml, body, clip="1", fragment=FRAGMENT_MSL):
        return support.sim(
            "run",
            self.write("p.yaml", yaml),
            self.write("v.metal", PRELUDE + VERTEX_MSL.replace("CLIP", clip)),
            self.write("f.metal", PRELUDE + fragment.replace("BODY", body)),
        )

    def test_perspective_and_linear_interpolation(self):
        shares = [1 / 8, 3 / 8, 5 / 8, 7 / 8]
        expected = [s / 3 / (1 - s + s / 3) for s in shares] + shares
        support.expect_status(self.draw(pipeline(expected), "return in.position.y < 1 ? in.smooth : in.linear;"))

    def test_facing_flat_values_and_instances(self):
        yaml = pipeline([-10, -10, -10, 10, -10, 10, 10, 10], count=16, instances=2)
        support.expect_status(self.draw(yaml, COUNT + "return front ? in.first : -in.first;"))

    def test_a_shared_edge_through_pixel_centres_is_drawn_once(self):
        left = [-0.25, -3, 0, 1, 0, -0.25, 3, 0, 1, 0, -9, 0, 0, 1, 0]
        right = [-0.25, -3, 0, 1, 1, 9, 0, 0, 1, 1, -0.25, 3, 0, 1, 1]
        yaml = pipeline([1, 2, 2, 2] * 2, right + left, count=8)
        support.expect_status(self.draw(yaml, COUNT + "return in.first + 1;"))

    def test_helpers_give_derivatives_and_store_nothing(self):
        yaml = pipeline([0, 0, 0, 0.25, 0, 0.25, 0, 0.25], QUAD[:15], count=3)
        body = "if (in.position.x == 2.5) discard_fragment();" + COUNT + "return dfdx(in.linear);"
        support.expect_status(self.draw(yaml, body))

    def test_interpolants_and_values_of_vertices(self):
        fragment = """
            struct In { interpolant<float, interpolation::no_perspective> linear; vertex_value<float> first; };
            fragment float f(In in [[stage_in]]) {
                return in.linear.interpolate_at_offset(float2(0, 0.5)) + in.first.get(vertex_index::third);
            }"""
        yaml = pipeline([0, 0.25, 0.5, 1.75, 0, 1.25, 1.5, 1.75])
        support.expect_status(self.draw(yaml, "", fragment=fragment))

    def test_clip_distance(self):
        support.expect_status(self.draw(pipeline([0, 0, 0, 1] * 2), "return 1;", clip="in.value - 0.5f"))

    def test_depth_test_and_depth_clipping(self):
        def triangle(left_z, right_z, value):
            return [-1, -3, left_z, 1, value, 3, 0, right_z, 1, value, -1, 3, left_z, 1, value]

        vertices = triangle(0.5, 0.5, 1) + triangle(0.75, 0.75, 2) + triangle(-0.25, 1.75, 3)
        support.expect_status(self.draw(pipeline([1, 3, 3, 1] * 2, vertices, depth=True), "return in.first;"))

    def test_stages_that_do_not_link(self):
        for member, message in [("half smooth", "is a half, but"), ("float other", "'other' is not written")]:
            with self.subTest(member):
                done = self.draw(
                    pipeline([0] * 8), "return 0;", fragment=FRAGMENT_MSL.replace("float smooth,", member + "; float")
                )
                self.assertIn(message, support.expect_status(done, 1).stderr)

    def test_a_fault_names_its_line_and_pixel(self):
        done = self.draw(pipeline([0] * 8), "return ((device float*)count)[uint(in.position.x) / 3];")
        self.assertRegex(support.expect_status(done, 1).stderr, r"f\.metal:6: error: .* outside .*\(pixel 3, 0\)")


VERTEX = """#version 450
layout(binding = 0) uniform Camera { mat4 transform; };
layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec2 a;
layout(location = 1) out vec2 b;
layout(location = 2) out float c;
void main() {
    gl_Position = transform * vec4(position, 1);
    a = uv;
    b = position.xy + gl_InstanceIndex;
    c = position.z;
}
"""

FRAGMENT = """#version 450
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 a;
layout(location = 1) in vec2 b;
layout(location = 2) flat in float c;
layout(location = 0) out vec4 color;
layout(location = 2) out ivec2 facing;
void main() {
    color = texture(image, 4 * a, b.y) + vec4(b, c, dFdy(b.x));
    facing = ivec2(gl_FrontFacing, gl_FragCoord.y);
}
"""

DISCARDING = """#version 450
layout(binding = 0) buffer Marks { uint marks[96]; };
void main() {
    if (gl_FragCoord.x > 4) discard;
    marks[int(gl_FragCoord.y) * 6 + int(gl_FragCoord.x) % 6 + int(gl_FragCoord.x) / 6 * 48] = 77u;
}
"""


def swap(text, first, second):
    assert first in text and second in text
    return second.join(piece.replace(second, first) for piece in text.split(first))


class Diff(support.TestCase):
    def setUp(self):
        super().setUp()
        self.vertex = support.compile_text(VERTEX, "a.vert")
        self.fragment = support.compile_text(FRAGMENT, "a.frag")

    def expect_difference(self, module, msl, mention):
        done = support.sim("diff", module, "--metal", self.write("wrong.metal", msl))
        self.assertIn(mention, support.expect_status(done, 1).stderr)

    def test_each_stage_alone_and_the_pair_agree(self):
        support.diff(self.vertex)
        support.diff(self.fragment)
        support.diff(self.vertex, self.fragment, "--png", self.folder / "pair.png")
        png = (self.folder / "pair.png").read_bytes()
        width, height = struct.unpack(">II", png[16:24])
        self.assertEqual(png[1:4], b"PNG")
        self.assertGreater(width, 4 * height)

    def test_swapped_varyings(self):
        for module, mention in (self.vertex, "location 0"), (self.fragment, "color 0"):
            self.expect_difference(module, swap(support.translate(module).msl, "locn0", "locn1"), mention)

    def test_flat_removed(self):
        msl = support.translate(self.fragment).msl
        self.expect_difference(self.fragment, msl.replace("flat", "center_perspective"), "color 0.b")

    def test_transposed_matrix(self):
        vertex = """
            struct In { float3 position [[attribute(0)]]; float2 uv [[attribute(2)]]; };
            struct Out { float4 p [[position]]; float2 a [[user(locn0)]], b [[user(locn1)]]; float c [[user(locn2)]]; };
            vertex Out main0(In in [[stage_in]], constant float4x4& m [[buffer(0)]], uint i [[instance_id]]) {
                return {m * float4(in.position, 1), in.uv, in.position.xy + i, in.position.z};
            }"""
        support.diff(self.vertex, "--metal", self.write("right.metal", PRELUDE + vertex))
        self.expect_difference(self.vertex, PRELUDE + vertex.replace("{m *", "{transpose(m) *"), "gl_Position")

    def test_outputs_may_be_dropped_only_on_request(self):
        source = (
            "#version 450\nlayout(binding = 0) buffer B { int n; };\nvoid main() { n = 99; gl_Position = vec4(1); }"
        )
        module = support.compile_text(source, "d.vert")
        self.expect_difference(module, PRELUDE + "vertex void main0(device int& n [[buffer(0)]]) { n = 99; }", "gl_Pos")
        support.diff(module, "--msl-disable-rasterization")
        support.diff(module, "--msl-version", "20000")

    def test_store_after_discard(self):
        module = support.compile_text(DISCARDING, "b.frag")
        store = "marks[int(p.y) * 6 + int(p.x) % 6 + int(p.x) / 6 * 48] = 77;"
        discard = "if (p.x > 4) discard_fragment();"
        head = PRELUDE + "fragment void main0(device uint* marks [[buffer(0)]], float4 p [[position]])"
        support.diff(module)
        support.diff(module, "--metal", self.write("right.metal", f"{head} {{ {discard} {store} }}"))
        self.expect_difference(module, f"{head} {{ {store} {discard} }}", "Metal 77")

    def test_meaningless_draws_are_not_compared(self):
        head = "#version 450\nlayout(location = 0) in float x;\nlayout(location = 0) out float y;\n"
        for body, reason in ("y = x; if (x < 9) discard;", "no pixel is drawn"), ("y = sqrt(x - 9);", "NaN"):
            with self.subTest(body):
                done = support.sim("diff", support.compile_text(f"{head}void main() {{ {body} }}", "c.frag"))
                self.assertIn(reason, support.expect_status(done, 3).stderr)

    def test_the_example(self):
        modules = [support.compile_file(KNOT / name) for name in ("knot.vert", "knot.frag")]
        small = (
            (KNOT / "knot.yaml").read_text().replace("1048576", "65536").replace("262144", "16384").replace("256", "64")
        )
        support.diff(*modules, "--pipeline", self.write("small.yaml", small))
