"""The LOD bias and clamp of descriptors where the level is implicit. tests/shaders/d3d has the explicit levels."""

import support

VERTEX = "#version 450\nlayout(location = 0) in vec4 corner;\nvoid main() { gl_Position = corner; }\n"

# A pixel is two texels wide, which is level 1. Level n holds 10 n.
FRAGMENT = """#version 450
layout(binding = 0) uniform sampler2D soft;
layout(binding = 1) uniform sampler2D streamed;
layout(binding = 2) uniform samplerCube plain_cube;
layout(binding = 3) uniform samplerCube soft_cube;
layout(location = 0) out vec2 result;
void main() {
    vec2 at = gl_FragCoord.xy / 2;
    vec3 direction = vec3(at * 2 - 1, 1.5);
    result = RESULT;
}
"""

LEVELS = [0] * 16 + [10] * 4 + [20]


def pipeline(expected):
    size = "Format: Float32, Channels: 1, OutputProps: {Width: 4, Height: 4, Depth: 1, MipLevels: 3"
    return f"""
Shaders: [{{Stage: Vertex}}, {{Stage: Pixel}}]
Buffers:
  - {{Name: Corners, Format: Float32, Stride: 16, Data: [-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1]}}
  - {{Name: Mips, {size}}}, Data: {LEVELS}}}
  - {{Name: Cube, {size}, ArraySlices: 6}}, FillSize: {6 * 4 * len(LEVELS)}}}
  - {{Name: Target, Format: Float32, Channels: 2, FillSize: 8, OutputProps: {{Width: 1, Height: 1, Depth: 1}}}}
  - {{Name: Expected, Format: Float32, Data: {expected}}}
Samplers:
  - {{Name: plain, MipFilter: Linear}}
  - {{Name: soft, MipFilter: Linear, MipLODBias: 0.5}}
Bindings:
  VertexBuffer: Corners
  VertexAttributes: [{{Format: Float32, Channels: 4}}]
  RenderTarget: Target
DescriptorSets:
  - Resources:
    - {{Name: Mips, Kind: SampledTexture2D, Sampler: soft, VulkanBinding: {{Binding: 0}}}}
    - {{Name: Mips, Kind: SampledTexture2D, Sampler: plain, MinLODClamp: 1.75, VulkanBinding: {{Binding: 1}}}}
    - {{Name: Cube, Kind: SampledTextureCube, Sampler: plain, VulkanBinding: {{Binding: 2}}}}
    - {{Name: Cube, Kind: SampledTextureCube, Sampler: soft, VulkanBinding: {{Binding: 3}}}}
Results:
  - {{Result: Pixel, Rule: BufferFloatEpsilon, Epsilon: 0.05, Actual: Target, Expected: Expected}}
"""


class ImplicitLevels(support.TestCase):
    def expect(self, expression, expected):
        fragment = support.compile_text(FRAGMENT.replace("RESULT", expression), "lod.frag")
        flags = ["--d3d-layout", "linear", "--d3d-sampler-lod-bias", "--d3d-min-lod-clamp"]
        support.run(pipeline(expected), support.compile_text(VERTEX, "lod.vert"), fragment, *flags)

    def test_samples(self):
        self.expect("vec2(texture(soft, at).x, texture(soft, at, -1.0).x)", [15, 5])

    def test_the_clamp(self):
        self.expect("vec2(texture(streamed, at).x, texture(streamed, at, 1.0).x)", [17.5, 20])

    def test_queries(self):
        self.expect("textureQueryLod(soft, at) + 10 * textureQueryLod(streamed, at)", [19, 11.5])

    def test_queries_of_a_cube(self):
        self.expect("textureQueryLod(soft_cube, direction) - textureQueryLod(plain_cube, direction)", [0.5, 0.5])
