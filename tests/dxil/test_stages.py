"""Draws with each graphics stage, from the DXIL of stages/stages.hlsl."""

import support

FOLDER = support.TESTS / "dxil" / "stages"


def draw(stages, left, right, bindings=""):
    """`left` and `right` are the numbers that the two columns of pixels must get."""
    pipeline = f"""
Shaders: [{", ".join(f"{{ Stage: {stage}, Entry: {entry} }}" for stage, entry in stages.items())}]
Buffers:
  - {{ Name: Target, Format: Float32, FillSize: 16, OutputProps: {{ Width: 2, Height: 2 }} }}
  - {{ Name: Expected, Format: Float32, Data: [{left + 6}, {right + 6}, {left + 16}, 0] }}
Bindings: {{ RenderTarget: Target{bindings} }}
{"DispatchParameters: { VertexCount: 3, FirstVertex: 5 }" if "Vertex" in stages else ""}
Results: [{{ Result: Pixels, Rule: BufferFloatEpsilon, Epsilon: 0.001, Actual: Target, Expected: Expected }}]
"""
    support.run(pipeline, *(FOLDER / f"{entry}.dxil" for entry in stages.values()))


class Stages(support.TestCase):
    def test_vertices(self):
        draw({"Vertex": "corner", "Pixel": "shade"}, 100, 200)

    def test_patches(self):
        stages = {"Vertex": "corner", "Hull": "enlarge", "Domain": "blend", "Pixel": "shade"}
        draw(stages, 800, 200, ", Topology: PatchList, PatchControlPoints: 3")

    def test_geometry(self):
        draw({"Vertex": "corner", "Geometry": "rows", "Pixel": "shade"}, 500, 600)

    def test_streams(self):
        pipeline = """
Shaders: [{ Stage: Vertex }, { Stage: Geometry }]
Buffers:
  - { Name: Middles, Format: Float32, FillSize: 16 }
  - { Name: Counts, Format: UInt32, FillSize: 16 }
  - { Name: Halfway, Format: Float32, Data: [2, 0, 2, 2] }
  - { Name: Numbers, Format: UInt32, Data: [100, 200, 100, 200] }
Bindings: { Topology: LineStrip, FeedbackBuffers: [Middles, Counts] }
DispatchParameters: { VertexCount: 3 }
Results:
  - { Result: First, Rule: BufferExact, Actual: Middles, Expected: Halfway }
  - { Result: Second, Rule: BufferExact, Actual: Counts, Expected: Numbers }
"""
        outputs = "--msl-feedback-location 0 0 2 0 0 8 --msl-feedback-location 1 0 1 1 0 4"
        support.run(pipeline, FOLDER / "corner.dxil", FOLDER / "split.dxil", *outputs.split())

    def test_meshes(self):
        draw({"Amplification": "amplify", "Mesh": "mesh", "Pixel": "shade"}, 300, 400)
