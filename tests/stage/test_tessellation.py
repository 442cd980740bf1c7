"""Runs the kernels that feed the tessellator one after the other, as a host does."""

import json
import re
import struct

import support

SHADERS = support.TESTS / "shaders" / "stage"
INPUT, FACTORS, PATCH_OUTPUT, OUTPUT, PARAMETERS = 22, 26, 27, 28, 29
PATCHES, INPUT_POINTS, OUTPUT_POINTS = 2, 3, 2


def pipeline(buffers):
    """Binds each run of bytes at its slot."""
    words = {slot: list(struct.unpack(f"<{len(data) // 4}I", data)) for slot, data in buffers.items()}
    resources = [
        {
            "Name": f"b{slot}",
            "Kind": "RWStructuredBuffer",
            "DirectXBinding": {"Register": slot, "Space": 0},
            "VulkanBinding": {"Binding": slot},
        }
        for slot in buffers
    ]
    return json.dumps(
        {
            "Shaders": [{"Stage": "Compute", "Entry": "main0"}],
            "Buffers": [{"Name": f"b{slot}", "Format": "UInt32", "Data": data} for slot, data in words.items()],
            "DescriptorSets": [{"Resources": resources}],
        }
    )


def dispatch(shader, threads, buffers):
    """Returns the buffers as the kernel leaves them."""
    printed = [argument for slot in buffers for argument in ("--print", f"b{slot}")]
    text = support.run(pipeline(buffers), shader, "--threadgroup-size", f"{threads},1,1", *printed).stdout
    lists = [[int(word) for word in re.findall(r"\d+", data)] for data in re.findall(r"\[([^\]]*)\]", text)]
    return {slot: struct.pack(f"<{len(words)}I", *words) for slot, words in zip(buffers, lists, strict=True)}


class Kernels(support.TestCase):
    def link(self, *flags):
        names = [f"patch.{stage}.spv" for stage in ("vert", "tesc", "tese")]
        for name in names:
            self.write(name, support.compile_file(SHADERS / name.removesuffix(".spv")).read_bytes())
        arguments = ["--out-dir", ".", "--reflection", ".", "--msl-multi-patch-workgroup", *flags]
        support.expect_status(support.smelt(*names, *arguments, cwd=self.folder))

    def info(self, stage):
        return json.loads((self.folder / f"patch.{stage}.json").read_text())["stage_info"]

    def run_both(self, threads):
        vertices = PATCHES * INPUT_POINTS
        records = dispatch(
            self.folder / "patch.vert.metal", vertices, {OUTPUT: bytes(vertices * self.info("vert")["output_stride"])}
        )
        control = self.info("tesc")
        buffers = {
            INPUT: records[OUTPUT],
            FACTORS: bytes(PATCHES * 8),
            PATCH_OUTPUT: bytes(threads // OUTPUT_POINTS * control["patch_output_stride"]),
            OUTPUT: bytes(threads * control["output_stride"]),
            PARAMETERS: struct.pack("<2I", INPUT_POINTS, PATCHES),
        }
        return dispatch(self.folder / "patch.tesc.metal", threads, buffers)

    def expect_patches(self, buffers):
        self.assertEqual(list(struct.iter_unpack("<2f", buffers[PATCH_OUTPUT]))[:PATCHES], [(50, 52), (56, 58)])
        self.assertEqual(list(struct.iter_unpack("<4e", buffers[FACTORS])), [(1, 2, 3, 5)] * PATCHES)

    def test_the_control_kernel_reads_what_the_vertex_kernel_wrote(self):
        self.link("--msl-raw-buffer-tese-input")
        self.assertEqual(self.info("tesc")["input_stride"], 112)
        self.assertEqual(self.info("tese")["input_stride"], self.info("tesc")["output_stride"])
        self.assertEqual(self.info("tese")["control_points"], OUTPUT_POINTS)
        buffers = self.run_both(PATCHES * OUTPUT_POINTS)
        self.assertEqual(
            list(struct.iter_unpack("<7f4x", buffers[OUTPUT])),
            [
                (10, 20, 30, 42, 0, 2, 11),
                (11, 21, 31, 42, 0, 2, 10),
                (13, 23, 33, 45, 1, 5, 14),
                (14, 24, 34, 45, 1, 5, 13),
            ],
        )
        self.expect_patches(buffers)

    def test_surplus_threads_reach_the_barrier_and_change_nothing(self):
        self.link()
        self.expect_patches(self.run_both(32))
