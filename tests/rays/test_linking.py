"""The command links ray-tracing shaders into one kernel. tests/sim executes such kernels."""

import json
import os
import re
import shutil
from pathlib import Path

import support
from support import expect_status

HERE = Path(__file__).parent
NAMES = ["scene.rgen", "sky.rmiss", "shadow.rmiss", "lit.rchit", "cutout.rahit", "sphere.rint", "tint.rcall"]
HEADER = "#version 460\n#extension GL_EXT_ray_tracing : require\n"


def members(group):
    return [group[key] for key in ("general", "closest_hit", "any_hit", "intersection")]


class Linking(support.TestCase):
    def setUp(self):
        super().setUp()
        for name in [*NAMES, "mirror.rchit"]:
            shutil.copy(support.compile_file(HERE / name), self.folder / f"{name}.spv")
        self.all = [f"{name}.spv" for name in NAMES]

    def add(self, name, text):
        shutil.copy(support.compile_text(text, name), self.folder / f"{name}.spv")
        return f"{name}.spv"

    def smelt(self, *arguments, status=0, **options):
        return expect_status(support.smelt(*arguments, cwd=self.folder, **options), status)

    def link(self, *arguments):
        process = self.smelt(*arguments, "--reflection", "r.json")
        return support.Translation(process.stdout, json.loads((self.folder / "r.json").read_text()), process.stderr)

    def refusal(self, *arguments):
        return self.smelt(*arguments, status=1).stderr


class Groups(Linking):
    def test_each_shader_is_a_group_in_the_order_given(self):
        kernel = self.link(*reversed(self.all))
        kernel.check()
        self.assertEqual((kernel.reflection["stage"], kernel.reflection["entry_point"]), ("comp", "main0"))
        self.assertEqual(kernel.warnings, "")
        groups = kernel.reflection["ray_pipeline"]["groups"]
        self.assertEqual([g["kind"] for g in groups], ["callable", "hit", "hit", "hit", "miss", "miss", "generation"])
        self.assertEqual([[m for m in members(g) if m is not None] for g in groups], [[i] for i in range(7)])
        self.assertEqual(len({tuple(g["handle"]) for g in groups} - {(0, 0, 0, 0)}), 7)

    def test_stated_groups_come_first(self):
        stated = ["--ray-group", "cutout.rahit.spv,lit.rchit.spv,sphere.rint.spv", "--ray-group=lit.rchit.spv"]
        groups = self.link(*self.all, *stated).reflection["ray_pipeline"]["groups"]
        self.assertEqual([members(g) for g in groups[:2]], [[None, 3, 4, 5], [None, 3, None, None]])
        self.assertEqual([g["general"] for g in groups[2:]], [0, 1, 2, 6])
        self.assertEqual([g["handle"] for g in groups[:2]], [[6 << 32 | 5, 4, 0, 0], [0, 4, 0, 0]])

    def test_a_wrong_group_is_refused(self):
        for group, message in [
            ("nothing", "names no shader"),
            ("main", "names several shaders"),
            ("sky.rmiss.spv,lit.rchit.spv", "a group is one shader, or"),
            ("lit.rchit.spv,lit.rchit.spv", "at most one of each"),
        ]:
            self.assertIn(message, self.refusal(*self.all, "--ray-group", group))

    def test_a_lone_stage_is_refused_with_the_command_that_would_work(self):
        for module in self.all[1:]:
            self.assertIn(f"`smelt RAYS.rgen {module} -o rays.metal`", self.refusal(module))

    def test_the_record_chooses_among_generation_shaders(self):
        other = self.add("other.rgen", (HERE / "scene.rgen").read_text().replace("- 0.5", "- 0.125"))
        kernel = self.link("scene.rgen.spv", other, "sky.rmiss.spv")
        kernel.check()
        self.assertIn("- 0.5", kernel.msl)
        self.assertIn("- 0.125", kernel.msl)


class Depths(Linking):
    def depth(self, *arguments):
        kernel = self.link("scene.rgen.spv", *arguments)
        depth = kernel.reflection["ray_pipeline"]["max_recursion_depth"]
        self.assertEqual(max(map(int, re.findall(r" trace(\d+)", kernel.msl))), depth)
        return depth, "--ray-depth" in kernel.warnings

    def test_only_a_guess_gets_a_warning(self):
        self.assertEqual(self.depth("sky.rmiss.spv"), (1, False))
        self.assertEqual(self.depth("lit.rchit.spv"), (2, False))
        self.assertEqual(self.depth("lit.rchit.spv", "mirror.rchit.spv"), (4, True))
        self.assertEqual(self.depth("mirror.rchit.spv", "--ray-depth", "31"), (31, False))
        self.assertIn("at most 31", self.refusal("scene.rgen.spv", "--ray-depth", "32"))

    def test_only_what_traces_is_copied_for_each_depth(self):
        msl = self.link(*self.all, "mirror.rchit.spv", "--ray-depth", "5").msl
        self.assertEqual(msl.count("reflect("), 4)  # in the last copy, nothing needs it
        self.assertEqual(msl.count("float3(1.0, 0.5, 0.25)"), 1)
        self.assertEqual(msl.count(".next()"), 1)

    def test_a_shadow_ray_gets_no_copy_of_the_closest_hit_shaders(self):
        self.assertEqual(self.link(*self.all).msl.count("void lit_rchit"), 1)

    def test_callable_shaders_nest(self):
        data = "layout(location = 0) callableDataInEXT vec3 data;"
        again = self.add("again.rcall", HEADER + data + "void main() { executeCallableEXT(0, 0); }")
        self.assertIn("--ray-callable-depth", self.link(*self.all, again).warnings)
        kernel = self.link(*self.all, again, "--ray-callable-depth", "3")
        self.assertEqual((kernel.warnings, " call3(" in kernel.msl, " call4(" in kernel.msl), ("", True, False))


class Bindings(Linking):
    def slots(self, kernel, binding, descriptor_set=0):
        resources = kernel.reflection["resources"]
        return [r["slot"] for r in resources if (r["set"], r["binding"]) == (descriptor_set, binding)]

    def aux(self, kernel, kind):
        return next(buffer for buffer in kernel.reflection["aux_buffers"] if buffer["kind"] == kind)

    def test_one_set_and_binding_is_one_slot_in_every_model(self):
        for model in ["--msl", "--msl-argument-buffers", "--msl-decoration-binding", "--d3d-layout=linear"]:
            with self.subTest(model):
                kernel = self.link(*self.all, model)
                kernel.check()
                self.assertIn("texture2d<float, access::read_write>", kernel.msl)
                self.assertEqual([len(self.slots(kernel, binding)) for binding in range(3)], [1, 1, 2])
                pushed = [r["slot"] for r in kernel.reflection["resources"] if r["kind"] == "push_constants"]
                for views in (self.slots(kernel, 2), pushed):
                    self.assertEqual(*[(slot["index"], slot.get("offset")) for slot in views])

    def test_shaders_share_a_specialization_constant(self):
        kernel = self.link(*self.all)
        self.assertEqual([c["constant_id"] for c in kernel.reflection["constants"]], [0, 1])
        self.assertEqual(kernel.msl.count("[[function_constant(0)]]"), 1)

    def test_the_dispatch_arguments_give_way(self):
        def index(*flags):
            return self.aux(self.link(*self.all, *flags), "ray_dispatch")["slot"]["index"]

        self.assertEqual([index(), index("--msl-argument-buffers"), index("--ray-dispatch-buffer-index=9")], [3, 3, 9])
        self.assertNotIn(index("--msl-decoration-binding", "--ray-dispatch-buffer-index=2"), (0, 2))

    def test_the_top_level_buffer_is_reached_through_the_dispatch_arguments(self):
        kernel = self.link(*self.all, "--d3d-layout=linear")
        slot = self.aux(kernel, "top_level")["slot"]
        self.assertEqual((slot["container"], slot["offset"]), (0, 104))
        self.assertEqual(kernel.msl.count("[[buffer("), 1)

    def test_a_local_root_signature_puts_registers_in_the_record(self):
        hit = self.add(
            "local.rchit",
            HEADER
            + """layout(set = 1, binding = 0) uniform Inline { vec3 tint; };
            layout(set = 1, binding = 1) uniform Pointed { vec3 bias; };
            layout(set = 1, binding = 2) uniform texture2D map;
            layout(set = 1, binding = 3) uniform sampler how;
            layout(set = 0, binding = 2) uniform Camera { vec4 eye; };
            layout(location = 0) rayPayloadInEXT vec3 color;
            void main() { color = textureLod(sampler2D(map, how), eye.xy, 0.0).rgb * tint + bias; }""",
        )
        self.write(
            "local.txt",
            "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 3, b0, space = 1), CBV(b1, space = 1),"
            "DescriptorTable(SRV(t1, space = 1, numDescriptors = 2)), StaticSampler(s3, space = 1)",
        )
        flags = ["scene.rgen.spv", hit, "--ray-local-root-signature", hit, "local.txt"]
        kernel = self.link(*flags, "--d3d-layout=linear", "--d3d-reflection", "d3d.json")
        kernel.check()
        buffers = kernel.reflection["aux_buffers"]

        def path(slot):
            container = buffers[slot["container"]]
            outer = path(container["slot"]) if container["kind"] == "table" else [container["kind"]]
            return [*outer, slot["offset"]]

        self.assertEqual(
            [path(self.slots(kernel, binding, 1)[0]) for binding in range(4)],
            [["ray_record", 32], ["ray_record", 48], ["ray_record", 56, 24], ["ray_record", 16, 0]],
        )
        self.assertEqual({path(slot)[0] for slot in self.slots(kernel, 2)}, {"top_level"})
        used = json.loads((self.folder / "d3d.json").read_text())["UsedResources"]
        self.assertEqual(sum(not use["isInGRS"] for use in used), 4)
        self.assertIn("needs --d3d-layout", self.refusal(*flags))


class Files(Linking):
    def test_sources_are_compiled_and_all_are_in_the_depfile(self):
        path = os.pathsep.join([str(Path(support.tool("glslangValidator")).parent), os.environ["PATH"]])
        sources = [HERE / "sky.rmiss", HERE / "scene.rgen"]
        self.smelt(*sources, "-o", "rays.metal", "--depfile", "rays.d", env=os.environ | {"PATH": path})
        self.assertIn("void run_sky_rmiss(", (self.folder / "rays.metal").read_text())
        self.assertEqual((self.folder / "rays.d").read_text().split(), ["rays.metal:", *map(str, sources)])

    def test_each_folder_is_a_pipeline(self):
        inputs = ["a/sky.rmiss.spv", "b/scene.rgen.spv", "a/scene.rgen.spv", "b/shadow.rmiss.spv"]
        for name in inputs:
            self.write(name, (self.folder / Path(name).name).read_bytes())
        kernel = self.add("other.comp", "#version 450\nvoid main() {}")
        self.smelt(*inputs, kernel, "--out-dir", "out")
        out = self.folder / "out"
        outputs = {path.relative_to(out).as_posix(): path.read_text() for path in out.rglob("*.metal")}
        self.assertEqual(sorted(outputs), ["a/scene.rgen.metal", "b/scene.rgen.metal", "other.comp.metal"])
        self.assertEqual(["sky_rmiss" in outputs[f"{folder}/scene.rgen.metal"] for folder in "ab"], [True, False])

    def test_another_stage_cannot_share_the_output(self):
        kernel = self.add("other.comp", "#version 450\nvoid main() {}")
        self.assertIn("need --out-dir", self.smelt("scene.rgen.spv", kernel, "-o", "rays.metal", status=2).stderr)

    def test_nothing_is_written_if_a_shader_is_missing(self):
        for output in (["-o", "out"], ["--out-dir", "out"]):
            self.assertIn("is not linked", self.refusal("scene.rgen.spv", "gone.rmiss.spv", *output))
            self.assertFalse((self.folder / "out").exists())
