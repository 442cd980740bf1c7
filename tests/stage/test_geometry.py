"""The command links geometry shaders with their neighbours, and refuses what it cannot translate."""

import json
from pathlib import Path

import support

HERE = Path(__file__).parent
POINTS = "layout(points) in; layout(points, max_vertices = 2) out;"


class Pipelines(support.TestCase):
    def link(self, stages: str, *options: str) -> dict[str, support.Translation]:
        names = [f"fur.{stage}" for stage in stages.split()]
        modules = [self.write(f"{name}.spv", support.compile_file(HERE / name).read_bytes()) for name in names]
        process = support.smelt(*modules, "--out-dir", self.folder, "--reflection", self.folder, *options)
        warnings = support.expect_status(process).stderr
        return {
            name[4:]: support.Translation(
                (self.folder / f"{name}.metal").read_text(),
                json.loads((self.folder / f"{name}.json").read_text()),
                warnings,
            )
            for name in names
        }

    def test_stages_are_linked_in_any_order(self) -> None:
        stages = self.link("frag geom vert")
        self.assertTrue(stages["vert"].reflection["stage_info"]["is_kernel"])
        self.assertEqual(stages["geom"].reflection["stage_info"]["input_stride"], 48)
        self.assertEqual(stages["geom"].reflection["geometry"]["draw_function"], "main0_draw")
        self.assertIn("[[user(primitive_id)]]", stages["frag"].msl)
        self.assertNotIn("geometry", stages["frag"].reflection)

    def test_added_functions_follow_the_entry_point(self) -> None:
        geometry = self.link("vert geom frag", "--name-after-file")["geom"]
        self.assertEqual(geometry.reflection["geometry"]["draw_function"], "fur_geom_draw")
        self.assertIn("vertex fur_geom_out fur_geom_draw(", geometry.msl)

    def test_the_fragment_function_serves_both_forms(self) -> None:
        kernels, meshes = self.link("vert geom frag"), self.link("vert geom frag", "--msl-geometry-as-mesh")
        self.assertEqual(kernels["frag"].msl, meshes["frag"].msl)
        self.assertIn("[[object]] void", meshes["vert"].msl)
        self.assertEqual(meshes["vert"].reflection["workgroup_size"], [32, 1, 1])

    def test_tessellation_before_geometry_reads_the_control_stage_buffers(self) -> None:
        stages = self.link("vert tesc tese geom frag")
        infos = [stages[stage].reflection["stage_info"] for stage in ("tesc", "tese", "geom")]
        self.assertEqual([info["output_stride"] for info in infos[:2]], [info["input_stride"] for info in infos[1:]])
        self.assertEqual(stages["tese"].reflection["geometry"]["tessellate_function"], "main0_tessellate")
        self.assertIsNone(stages["tese"].reflection["geometry"]["capture_function"])
        self.assertIn("out.gl_PrimitiveId = patch_index;", stages["tese"].msl)

    def test_feedback_after_tessellation_keeps_the_number_of_the_patch(self) -> None:
        stages = self.link("vert tesc tese frag", "--msl-transform-feedback")
        stages["tese"].check()
        self.assertEqual(stages["tese"].reflection["geometry"]["feedback_stride"], [12, 0, 0, 0])
        self.assertIn("out.gl_PrimitiveId = patch_index;", stages["tese"].msl)
        self.assertIn("[[user(primitive_id)]]", stages["frag"].msl)


class Refusals(support.TestCase):
    def test_each_names_its_cause(self) -> None:
        captured = POINTS + "layout(location = 0, xfb_offset = 0) out vec2 x;"
        for message, declarations, options in [
            ("has no transform feedback", captured, "--msl-geometry-as-mesh"),
            ("--msl-geometry-as-mesh needs MSL 3.0", POINTS, "--msl-geometry-as-mesh --msl-version 20400"),
            ("3 components of location 0, and the shader has 2", captured, "--msl-feedback-location 0 0 3 0 0 16"),
            ("the stride 8, and its outputs take 12", captured, "--msl-feedback-location 0 0 2 0 4 8"),
            ("not aligned", captured, "--msl-feedback-location 0 0 2 0 2 16"),
            ("takes buffers 0 to 4", captured, "--msl-shader-output-buffer-index 3"),
        ]:
            with self.subTest(message):
                module = support.compile_text(f"#version 450\n{declarations} void main() {{}}", "s.geom")
                self.assertIn(message, support.expect_status(support.smelt(module, *options.split()), 1).stderr)

    def test_the_mesh_form_has_no_tessellation(self) -> None:
        module = support.compile_file(HERE / "fur.tese")
        process = support.smelt(module, "--msl-feeds-geometry", "--msl-geometry-as-mesh")
        self.assertIn("has no tessellation", support.expect_status(process, 1).stderr)
