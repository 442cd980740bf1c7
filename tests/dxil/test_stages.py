"""Draws with each graphics stage, from the DXIL of stages/stages.hlsl."""

import draws
import support

FOLDER = support.TESTS / "dxil" / "stages"


def draw(stages, left, right, bindings=None):
    """`left` and `right` are the numbers that the two columns of pixels must get."""
    files = {stage: FOLDER / f"{entry}.dxil" for stage, entry in stages.items()}
    parameters = {"FirstVertex": 5} if "Vertex" in stages else {}
    draws.expect_pixels(files, [left + 6, right + 6, left + 16, 0], (2, 2), bindings=bindings, **parameters)


class Stages(support.TestCase):
    def test_vertices(self):
        draw({"Vertex": "corner", "Pixel": "shade"}, 100, 200)

    def test_patches(self):
        stages = {"Vertex": "corner", "Hull": "enlarge", "Domain": "blend", "Pixel": "shade"}
        draw(stages, 800, 200, {"Topology": "PatchList", "PatchControlPoints": 3})

    def test_geometry(self):
        draw({"Vertex": "corner", "Geometry": "rows", "Pixel": "shade"}, 500, 600)

    def test_streams(self):
        flags = "--msl-feedback-location 0 0 2 0 0 8 --msl-feedback-location 1 0 1 1 0 4"
        middles, numbers = ("Float32", [2, 0, 2, 2]), ("UInt32", [100, 200, 100, 200])
        draws.expect_streams(FOLDER / "corner.dxil", FOLDER / "split.dxil", flags, middles, numbers)

    def test_meshes(self):
        draw({"Amplification": "amplify", "Mesh": "mesh", "Pixel": "shade"}, 300, 400)
