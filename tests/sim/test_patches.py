"""Tessellation: whole pipelines against Vulkan and against fixed values, and that `diff` notices a broken stage."""

import json
import random

import broken

import support

VERTEX = """#version 450
layout(location = 0) in vec2 place;
layout(location = 1) in vec2 levels;
layout(location = 0) out vec2 to_control;
layout(location = 1) out float number;
void main() {
    gl_Position = vec4(place, 0.5, 1);
    to_control = levels;
    number = gl_VertexIndex + 0.25 * gl_InstanceIndex;
}
"""

CONTROL = """#version 450
layout(vertices = 4) out;
layout(location = 0) in vec2 to_control[];
layout(location = 1) in float number[];
layout(location = 0) out float own[];
layout(location = 1) patch out float shared_value;
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    own[gl_InvocationID] = number[gl_InvocationID];
    gl_TessLevelOuter[gl_InvocationID] = 1 + abs(to_control[gl_InvocationID].x);
    barrier();
    if (gl_InvocationID == 0) {
        shared_value = own[3] - gl_PrimitiveID;
        gl_TessLevelInner = float[](1 + abs(to_control[0].y), 1 + abs(to_control[1].y));
    }
}
"""

# The bump is far from linear, so a pixel shows which triangle it lies in.
EVALUATION = """#version 450
layout(MODES) in;
layout(location = 0) in float own[];
layout(location = 1) patch in float shared_value;
layout(location = 0) out vec2 value;
void main() {
    vec2 at = gl_TessCoord.xy;
    gl_Position = mix(mix(gl_in[0].gl_Position, gl_in[1].gl_Position, at.x),
                      mix(gl_in[3].gl_Position, gl_in[2].gl_Position, at.x), at.y);
    value = vec2(2 + at.x * at.y + at.x * at.x, own[1] + shared_value + gl_TessLevelOuter[2]);
}
"""

FRAGMENT = """#version 450
layout(location = 0) in vec2 value;
layout(location = 0) out vec4 color;
void main() { color = vec4(value, gl_FrontFacing, gl_PrimitiveID); }
"""


def modules(modes):
    texts = {"vert": VERTEX, "tesc": CONTROL, "tese": EVALUATION.replace("MODES", modes), "frag": FRAGMENT}
    return support.compile_stages(["--target-env", "vulkan1.2"], **texts).values()


def pipeline(vertices, side, **more):
    target = {"Format": "Float32", "Channels": 4, "OutputProps": {"Width": side, "Height": side}}
    return {
        "Shaders": [{"Stage": stage} for stage in ("Vertex", "Hull", "Domain", "Pixel")],
        "Buffers": [
            {"Name": "Vertices", "Format": "Float32", "Stride": 16, "Data": vertices},
            {"Name": "Target", "FillSize": 16 * side * side, **target},
            *more.pop("Buffers", []),
        ],
        "Bindings": {
            "VertexBuffer": "Vertices",
            "VertexAttributes": [{"Format": "Float32", "Channels": 2, "Offset": offset} for offset in (0, 8)],
            "Topology": "PatchList",
            "PatchControlPoints": 4,
            "RenderTarget": "Target",
            **more.pop("Bindings", {}),
        },
        **more,
    }


def tiles(columns, seed):
    """Square patches that fill the target, with levels up to 8."""
    generator = random.Random(seed)
    vertices = []
    for tile in range(columns * columns):
        for x, y in (0, 0), (1, 0), (1, 1), (0, 1):
            place = [2 * (tile % columns + x) / columns - 1, 2 * (tile // columns + y) / columns - 1]
            vertices += place + [generator.choice([0, 1, 2, 3, 4, generator.randrange(56) / 8]) for _ in range(2)]
    return vertices


class Pipelines(support.TestCase):
    def compare(self, modes, *options, **more):
        yaml = self.write("p.yaml", json.dumps(pipeline(tiles(3, len(modes)), 69, **more)))
        support.diff(*modules(modes), "--pipeline", yaml, *options)

    def test_quads_with_a_kernel_for_each_patch(self):
        self.compare("quads, fractional_odd_spacing, cw")

    def test_triangles_from_buffers_with_indices_and_instances(self):
        self.compare(
            "triangles, fractional_even_spacing, ccw",
            "--msl-multi-patch-workgroup",
            "--msl-raw-buffer-tese-input",
            Buffers=[{"Name": "Indices", "Format": "UInt16", "Data": [*range(31, 3, -1)]}],
            Bindings={"IndexBuffer": "Indices"},
            DispatchParameters={"FirstVertex": 4, "FirstInstance": 1, "InstanceCount": 2},
        )

    def test_fixed_values(self):
        """All levels are 2, so each pixel's centre lies on the diagonal from its corner of the patch to the middle."""
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        bump = [2.25, 3.25, 2.25, 2.75]
        expected = {"Name": "Expected", "Format": "Float32", "Data": [v for b in bump for v in (b, 6, 1, 0)]}
        result = {"Result": "Pixels", "Rule": "BufferExact", "Actual": "Target", "Expected": "Expected"}
        yaml = pipeline([v for corner in corners for v in (*corner, 1, 1)], 2, Buffers=[expected], Results=[result])
        support.run(json.dumps(yaml), *modules("quads, equal_spacing, cw"))

    def test_a_missing_stage_is_named(self):
        vertex, _, evaluation, _ = modules("quads, equal_spacing, cw")
        done = support.sim("diff", vertex, evaluation)
        self.assertRegex(support.expect_status(done, 2).stderr, "evaluation shader .* cannot follow a vertex shader")


class BrokenStages(broken.TestCase):
    def setUp(self):
        super().setUp()
        self.vertex, self.control, self.evaluation, _ = modules("quads, equal_spacing, cw")

    def test_the_stages_before_the_rasteriser_agree(self):
        support.diff(self.vertex, self.control, self.evaluation)

    def test_vertex_kernel_without_its_base(self):
        options = "--msl-vertex-for-tessellation", "--msl-vertex-index-type", "uint32"
        self.expect_noticed(self.vertex, r" \+ grid_origin\.x", "", "number", *options)

    def test_control_kernel_without_its_barrier(self):
        self.expect_noticed(self.control, r"threadgroup_barrier.*", "", "a race", "--msl-multi-patch-workgroup")

    def test_control_kernel_with_a_wrong_factor(self):
        self.expect_noticed(self.control, r"inside\[1\]", "inside[0]", "gl_TessLevelInner")

    def test_evaluation_with_a_wrong_control_point(self):
        self.expect_noticed(self.evaluation, r"gl_in\[3\]", "gl_in[2]", "gl_Position")
