"""The inputs that each fuzz target starts from: our own shaders, and whatever once made it fail."""

import contextlib
import struct
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

import shader_cases
import support

sys.path.append(str(support.TESTS / "dxbc"))

import dxbc_kernels

ROOT_SIGNATURE = b"""#define RS "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | 0), CBV(b0, space = 1), " \\
    "RootConstants(num32BitConstants = 3, b1), StaticSampler(s0, filter = FILTER_ANISOTROPIC, maxLOD = 2.5f), " \\
    "DescriptorTable(SRV(t0, numDescriptors = unbounded), UAV(u0, offset = 4), visibility = SHADER_VISIBILITY_PIXEL)"
"""
# Version 1.1, with a table of one range and three root constants.
ROOT_BLOB = struct.pack("<23I", 2, 2, 24, 0, 0, 0, 0, 0, 48, 1, 0, 80, 1, 56, 0, 4, 0, 0, 0, 0xFFFFFFFF, 1, 0, 3)

PIPELINE = b"""Shaders:
  - { Stage: Compute, Entry: main, SpecializationConstants: [{ ConstantID: 1, Type: Int32, Value: -2 }] }
DispatchParameters: { DispatchGroupCount: [2, 1, 1] }
Buffers:
  - { Name: Out, Format: Hex32, Stride: 4, FillSize: 8 }
  - { Name: Want, Format: Float32, Channels: 1, Data: [1.5, nan], OutputProps: { Width: 2, Height: 1, Depth: 1 } }
Samplers: [{ Name: Linear, MinFilter: Linear, Address: Repeat }]
Results: [{ Result: Same, Rule: BufferFloatULP, ULPT: 1, Actual: Out, Expected: Want }]
DescriptorSets:
  - Resources:
      - { Name: Out, Kind: RWBuffer, DirectXBinding: { Register: 0, Space: 0 }, VulkanBinding: { Binding: 0 } }
      - { Name: Want, Kind: Texture2D, VulkanBinding: { Binding: 1 } }
"""


def modules(folder: str) -> Iterator[bytes]:
    for path in sorted(support.TESTS.glob(f"{folder}/**/*")):
        if path.suffix in shader_cases.SUFFIXES and not shader_cases.bytecode_of(path):
            with contextlib.suppress(unittest.SkipTest):
                yield shader_cases.load(shader_cases.read_runs(path)[0])[0].read_bytes()


def with_seeds(module: bytes, count: int) -> Iterator[bytes]:
    """The reserved word of the header chooses options and edits."""
    return (module[:16] + struct.pack("<I", seed * 0x9E3779B1 % 2**32) + module[20:] for seed in range(count))


def ray_pipelines() -> Iterator[bytes]:
    """A ray generation shader with each other shader, and with all. rays.c tells how the modules are joined."""
    paths = sorted(support.TESTS.glob("rays/*.r*"), key=lambda path: path.suffix != ".rgen")
    first, *others = (support.compile_file(path).read_bytes() for path in paths)
    others = [struct.pack("<I", 5 << 16) + module[4:] for module in others]
    yield from (first + rest for rest in [*others, b"".join(others)])
    yield from modules("shaders/rays")


def inputs(target: str) -> Iterator[bytes]:
    if target == "root_signature":
        yield from [ROOT_SIGNATURE, ROOT_BLOB]
        yield (
            b"DXBC"
            + bytes(16)
            + struct.pack("<4I4sI", 1, 44 + len(ROOT_BLOB), 1, 36, b"RTS0", len(ROOT_BLOB))
            + ROOT_BLOB
        )
    elif target == "bytecode":
        yield from dxbc_kernels.all_containers()
        for suffix in shader_cases.BYTECODE_SUFFIXES:
            yield from (path.read_bytes() for path in sorted(support.TESTS.glob(f"**/*{suffix}")))
    elif target == "rays":
        for pipeline in ray_pipelines():
            yield from with_seeds(pipeline, 6)
    elif target == "pipeline":
        yield PIPELINE
        for path in sorted(support.TESTS.glob("shaders/**/*.test")):
            yield shader_cases.parts_of(path, ".yaml")[-1][1].encode()
    elif target == "prepass":
        yield from (path.read_bytes() for path in sorted(support.TESTS.glob("**/*.metal")))
        yield from (path.read_bytes() for path in sorted(support.ROOT.glob("src/msl/support/*.metal")))
    elif target == "formats":
        module = next(modules("host"))
        yield from [module, b"/* bytes */ a[] = {" + ", ".join(map(hex, module)).encode() + b"};"]
        yield b"// words\n" + ",".join(hex(word) for (word,) in struct.iter_unpack("<I", module)).encode()
    else:
        for module in [*modules("host"), *modules("shaders")]:
            yield from with_seeds(module, 3)
    yield from (path.read_bytes() for path in sorted(support.TESTS.glob(f"fuzz/findings/{target}-*")))


def write(target: str, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for index, content in enumerate(inputs(target)):
        paths.append(folder / f"seed-{index}")
        paths[-1].write_bytes(content)
    return paths
