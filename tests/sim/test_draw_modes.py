"""Indices, lines, points, views, layers, clip distances and framebuffer fetch: each agrees, and a fault in it shows."""

import json
import random

import broken

import support

VERTEX = """#version 450
#extension GL_EXT_multiview : require
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 value;
out float gl_ClipDistance[1];
void main() {
    gl_Position = position;
    gl_PointSize = 3;
    gl_ClipDistance[0] = 0.25 - position.x;
    value = vec2(position.y + gl_VertexIndex, 10 * gl_ViewIndex + gl_InstanceIndex);
}
"""

FRAGMENT = """#version 450
#extension GL_EXT_multiview : require
layout(location = 0) in vec2 value;
layout(location = 0) out vec4 color;
void main() { color = vec4(value, gl_ViewIndex, gl_FragCoord.z); }
"""

LAYERED = """#version 450
#extension GL_ARB_shader_viewport_layer_array : require
layout(location = 0) in vec4 position;
layout(location = 0) out vec2 value;
void main() {
    gl_Position = position;
    gl_Layer = gl_InstanceIndex + 1;
    value = position.xy;
}
"""

FETCHING = """#version 450
layout(binding = 0, input_attachment_index = 0) uniform subpassInput below;
layout(binding = 1, input_attachment_index = 2) uniform subpassInput other;
layout(location = 0) in vec2 value;
layout(location = 0) out vec4 color;
void main() { color = 0.5 * subpassLoad(below) + subpassLoad(other) * value.x; }
"""


def pipeline(topology, vertices, indices, side, expected=None, layers=1, **parameters):
    extent = {"Width": side, "Height": side, "ArraySlices": layers}
    size = 16 * side * side * layers
    buffers = [
        {"Name": "Vertices", "Format": "Float32", "Stride": 16, "Data": vertices},
        {"Name": "Indices", "Format": "UInt32", "Data": indices},
        {"Name": "Target", "Format": "Float32", "Channels": 4, "FillSize": size, "OutputProps": extent},
        {"Name": "Expected", "Format": "Float32", "Data": expected or [0]},
    ]
    result = {"Result": "R", "Rule": "BufferFloatEpsilon", "Epsilon": 1e-5, "Actual": "Target", "Expected": "Expected"}
    return json.dumps(
        {
            "Shaders": [{"Stage": "Vertex"}, {"Stage": "Pixel"}],
            "Buffers": buffers,
            "Bindings": {
                "VertexBuffer": "Vertices",
                "VertexAttributes": [{"Format": "Float32", "Channels": 4}],
                "IndexBuffer": "Indices",
                "Topology": topology,
                "RenderTarget": "Target",
            },
            "DispatchParameters": parameters,
            "Results": [result] if expected else [],
        }
    )


class Modes(broken.TestCase):
    def setUp(self):
        super().setUp()
        self.vertex = support.compile_text(VERTEX, "v.vert")
        self.fragment = support.compile_text(FRAGMENT, "v.frag")

    def test_an_indexed_line_goes_to_the_layer_of_its_view(self):
        """The line runs along the upper row, from vertex 1 to vertex 2, and the clip distance ends it halfway."""
        vertices = [9, 9, 9, 9, -0.75, 0.5, 0.25, 1, 1.75, 0.5, 0.25, 1]
        expected = [0] * 16 + [v for view in (1, 2) for v in (1.6, 10 * view, view, 0.25, *[0] * 12)]
        yaml = pipeline("LineList", vertices, [0, 1], 2, expected, 3, FirstVertex=1, FirstView=1, ViewCount=2)
        support.run(yaml, self.vertex, self.fragment)

    def test_lines_and_points_agree(self):
        generator = random.Random(1)
        vertices = []
        for _ in range(12):
            w = generator.uniform(1, 2)
            vertices += [w * generator.uniform(-0.9, 0.9), w * generator.uniform(-0.9, 0.9), w * generator.random(), w]
        for topology in "LineStrip", "PointList":
            with self.subTest(topology):
                yaml = self.write("p.yaml", pipeline(topology, vertices, generator.sample(range(12), 12), 48))
                support.diff(self.vertex, self.fragment, "--pipeline", yaml)

    def test_views_agree_in_layers_and_in_passes(self):
        support.diff(self.vertex, self.fragment, "--msl-multiview")
        support.diff(self.vertex, self.fragment, "--msl-multiview", "--msl-multiview-no-layered-rendering")

    def test_a_view_in_the_wrong_layer(self):
        self.expect_noticed(self.vertex, r" - spvViewMask\[0\]", "", "the layer of the view", "--msl-multiview")

    def test_a_fragment_that_ignores_the_first_view(self):
        self.expect_noticed(self.fragment, r"spvViewMask\[0\]", "0u", "color 0.b", "--msl-multiview")

    def test_a_clip_distance_that_clips_nothing(self):
        self.expect_noticed(self.vertex, r"0\.25 - ", "9.25 - ", "color 0", partners=[self.fragment])

    def test_a_wrong_layer(self):
        layered = support.compile_text(LAYERED, "l.vert")
        support.diff(layered, self.fragment)
        self.expect_noticed(layered, r"\+ 1u", "+ 0u", "of layer", partners=[self.fragment])

    def test_framebuffer_fetch(self):
        fetching = support.compile_text(FETCHING, "f.frag")
        support.diff(self.vertex, fetching, "--msl-framebuffer-fetch")
        self.expect_noticed(fetching, r"color\(2\)", "color(1)", "color 0", "--msl-framebuffer-fetch")
