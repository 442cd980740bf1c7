"""The DXBC reader: shaders that run to known values, what the container tells, and what is refused."""

import re
import struct

import dxbc_kernels
import random_dxbc
from dxbc_assembler import assemble, container

import draws
import support

WRITE_SPIRV = support.BUILD / "tests" / "write_spirv"
EMPTY_KERNEL = "cs_5_0\ndcl_global_flags:refactoring\ndcl_thread_group 1, 1, 1\ndcl_uav_raw u0\n"


class DxbcTest(support.TestCase):
    def file(self, name):
        """The one that the test has written, or else that of NAME.asm."""
        path = self.folder / f"{name}.dxbc"
        return path if path.exists() else self.write(path.name, dxbc_kernels.load(name).container)

    def run_kernel(self, kernel, *options):
        support.run(kernel.pipeline, self.write("kernel.dxbc", kernel.container), *options)


class Kernels(DxbcTest):
    def test_floats(self):
        self.run_kernel(dxbc_kernels.load("floats"))

    def test_doubles(self):
        self.run_kernel(dxbc_kernels.load("doubles"))
        self.assertIn("smelt_double2 pair;", support.translate(self.folder / "kernel.dxbc").msl)

    def test_integers(self):
        self.run_kernel(dxbc_kernels.load("integers"))

    def test_memory(self):
        self.run_kernel(dxbc_kernels.load("memory"))

    def test_memory_in_the_linear_layout(self):
        self.run_kernel(dxbc_kernels.load("memory"), "--d3d-layout", "linear")

    def test_textures(self):
        self.run_kernel(dxbc_kernels.load("textures"))

    def test_spaces(self):
        self.run_kernel(dxbc_kernels.load("spaces"))

    def test_b0_t0_and_u0_stay_apart_in_argument_buffers(self):
        self.run_kernel(dxbc_kernels.load("memory"), "--msl-argument-buffers", "--msl-argument-buffer-tier", "1")

    def test_random_programs(self):
        for seed in range(3):
            with self.subTest(seed):
                self.run_kernel(dxbc_kernels.build(random_dxbc.program(seed, has_subroutines=seed == 2)))

    def test_a_wrong_value_would_show(self):
        kernel = dxbc_kernels.build(EMPTY_KERNEL + "expect l(1), 2")
        with self.assertRaisesRegex(AssertionError, "exit 1"):
            self.run_kernel(kernel)


class Drawing(DxbcTest):
    def draw(self, stages, pixels, **more):
        draws.expect_pixels({stage: self.file(name) for stage, name in stages.items()}, pixels, (2, 1), **more)

    def test_varyings_ids_and_discard(self):
        for options in [(), ("--msl-base-index-zero", "--d3d-link-by-semantic")]:
            stages = {"Vertex": "corners.vs", "Pixel": "show.ps"}
            self.draw(stages, [1, 123, 20, 2, 0, 0, 0, 0], options=options, FirstVertex=5, FirstInstance=3)

    def test_the_samples_of_the_render_target(self):
        code = "sample_info o0.x, rasterizer.x\nsample_pos o0.yz, rasterizer.xxyx, l(0)\nmov o0.w, l(5.0)"
        self.write("samples.dxbc", assemble(f"ps_4_1\noutput SV_Target 0 float o0.xyzw\n{code}"))
        self.draw({"Vertex": "corners.vs", "Pixel": "samples"}, [1, 0, 0, 5] * 2)

    def test_hull_phases(self):
        stages = {"Vertex": "patch.vs", "Hull": "patch.hs", "Domain": "patch.ds", "Pixel": "patch.ps"}
        self.draw(stages, [35, 1, 3, 2] * 2, bindings={"Topology": "PatchList", "PatchControlPoints": 3})

    def test_stream_output(self):
        # The second stream's locations follow the two of the first.
        flags = "--msl-feedback-location 1 0 2 0 0 8 --msl-feedback-location 3 0 1 1 0 4"
        ids, sums = ("UInt32", [0, 0, 0, 1, 1, 0, 1, 1]), ("Float32", [9, 1])
        draws.expect_streams(self.file("corners.vs"), self.file("split.gs"), flags, ids, sums)


class WhatTheContainerTells(DxbcTest):
    def test_names_and_registers(self):
        translation = support.translate(self.file("memory"))
        self.assertRegex(translation.msl, r"uint2 where;[^}]*float scale;\s*float3 frame\[2\];")
        registers = {row["name"]: row["register"] for row in translation.reflection["resources"]}
        self.assertLessEqual({"Scene": "b0", "Words": "t0", "srv1": "t1", "uav1": "u1"}.items(), registers.items())

    def test_an_embedded_root_signature(self):
        # One root UAV, u0. It has no size, so the access to it is not checked.
        signature = struct.pack("<11I", 1, 1, 24, 0, 0, 0, 4, 0, 36, 0, 0)
        shader = self.write("a.dxbc", assemble(EMPTY_KERNEL + "store_raw u0.x, l(0), l(1)", RTS0=signature))
        translation = support.translate(shader, "--d3d-layout", "root")
        self.assertEqual(translation.warnings, "")
        self.assertNotIn("if (", translation.msl)

    def test_the_checks_of_bounds_can_be_dropped(self):
        for name, check in [("memory", "<= spvBufferSizeConstants["), ("textures", "load_texel")]:
            self.assertIn(check, support.translate(self.file(name)).msl)
            self.assertNotIn(check, support.translate(self.file(name), "--no-bounds-checks").msl)

    def test_it_is_known_by_content_also_as_a_header(self):
        content = dxbc_kernels.load("spaces").container
        header = f"#if 0\nmov r0.x, cb0[1].x\n#endif\nconst BYTE g_main[] =\n{{ {', '.join(map(str, content))} }};"
        expected = support.translate(self.file("spaces")).msl
        for name, text in [("a.spv", content), ("a.hlsl", content + bytes(3)), ("a.h", header)]:
            self.assertEqual(support.translate(self.write(name, text)).msl, expected)

    def test_registers_get_types_from_their_uses(self):
        code = """dcl_resource_raw t0
            ld_raw r0.xy, l(0), t0.xyxx
            lt r0.z, r0.x, r0.y
            if:nz r0.z
              mov r1.xy, r0.yxyy
              lt r0.z, r0.x, l(1.0)
            else
              mov r1.xy, l(2.0, 0.0, 0.0, 0.0)
            endif
            and r1.xy, r1.xyxx, r0.z
            mul r1.xy, r1.xyxx, r1.xyxx
            store_raw u0.xy, l(0), r1.xyxx"""
        msl = support.translate(self.write("a.dxbc", assemble(EMPTY_KERNEL + code))).msl
        self.assertRegex(msl, r"float2 r1_xy\b")
        self.assertRegex(msl, r"bool r0_z\b")
        self.assertNotIn("as_type", msl)

    def test_the_spirv_is_valid(self):
        if support.front_ends_are_old():
            self.skipTest("needs a newer spirv-val")
        for number, content in enumerate(dxbc_kernels.all_containers()):
            module = self.folder / f"{number}.spv"
            support.expect_status(support.execute(WRITE_SPIRV, self.write("a.dxbc", content), module))
            support.expect_status(support.execute(support.tool("spirv-val"), "--target-env", "vulkan1.3", module))

    def test_a_program_that_reads_no_container_links_no_reader(self):
        message = b"this DXBC program has more than"
        self.assertIn(message, WRITE_SPIRV.read_bytes())
        self.assertNotIn(message, (support.BUILD / "tests" / "test_threads").read_bytes())

    def test_the_committed_container_is_that_of_its_source(self):
        self.assertEqual((dxbc_kernels.FOLDER / "memory.dxbc").read_bytes(), dxbc_kernels.load("memory").container)


class Refusals(DxbcTest):
    def refuse(self, content, message):
        process = support.expect_status(support.smelt(self.write("a.dxbc", content)), 1)
        self.assertIn(message, process.stderr)

    def test_each_names_its_cause(self):
        for code, message in [
            ("300", "opcode 300 is not in shader model 5.1"),
            ("fcall 0", "FCALL; instead of class linkage"),
            ("mov r0.x, vCycleCounter.x", "no cycle counter"),
            ("ld_raw r0.x, l(0), t5.x", "not declared"),
            ("ld_uav_typed r0.x, l(0), r0.x", "must be a resource"),
            ("mov r4096.x, l(0)", "not one of Direct3D's 4096"),
            ("loop\nendif", "misplaced ENDIF"),
            ("break", "misplaced BREAK"),
            ("if:nz r0.x", "misplaced IF"),
            ("loop\n" * 65, "deeper than Direct3D's 64"),
            ("call label1", "label 1, which it lacks"),
            ("call label1\nret\nlabel label1\ncall label1", "calls itself"),
            ("dcl_indexable_temp 0, 65537, 4", "more than 65536 elements"),
            ("dcl_constant_buffer cb0[4097]", "64 KiB"),
            ("add r0.x, r0.x", "damaged"),
        ]:
            with self.subTest(message):
                self.refuse(dxbc_kernels.build(EMPTY_KERNEL + code).container, message)
        self.refuse(assemble("ps_3_0"), "not 3.0")
        self.refuse(container({"RTS0": bytes(24)}), "holds no shader")
        self.refuse(assemble(EMPTY_KERNEL)[:-1], "truncated")

    def test_output_grows_as_the_input_does(self):
        """Many values that live across many branches are the worst case for finding webs."""

        def length(count):
            code = [f"iadd r{n}.xyzw, vThreadID.xyzx, l({n})" for n in range(count)]
            code += ["if:nz vThreadID.x", "store_raw u0.x, l(0), l(1)", "endif"] * count
            code += [f"store_raw u0.x, l(0), r{n}.xyzw" for n in range(count)]
            msl = support.translate(self.write("a.dxbc", assemble(EMPTY_KERNEL + "\n".join(code)))).msl
            return len(re.findall(";", msl))

        self.assertLess(length(2000), 20 * length(200))
