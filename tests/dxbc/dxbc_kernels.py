"""Compute shaders in DXBC assembly that state their own results.

`expect r0.xy, 1, 2.5` stores those components to the next words of u0, and wants those values there. `expect` and the
lines below, which give what the host binds, are taken out before the rest is assembled.

    bind t1 Texture2D Format: Float32, Data: [1], ...     a buffer of the pipeline, or a sampler
    after u1 Format: UInt32, Data: [3]                    what it must hold in the end; also u1.counter
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dxbc_assembler import assemble, split, word

FOLDER = Path(__file__).resolve().parent


@dataclass
class Kernel:
    container: bytes
    pipeline: str


def resource(register: str, kind: str) -> str:
    """A register is as `t3`, or `t3_space1`."""
    number, _, space = register.lstrip("tubs").partition("_space")
    counter = ", HasCounter: true" if kind == "Counted" else ""
    place = f"DirectXBinding: {{Register: {number}, Space: {space or 0}}}"
    return f"{{Name: {register}, Kind: {'RWStructuredBuffer' if counter else kind}{counter}, {place}}}"


def result(name: str) -> str:
    return f"{{Result: {name}, Rule: BufferExact, Actual: {name}, Expected: want_{name.replace('.', '_')}}}"


def build(text: str) -> Kernel:
    code, expected = [], []
    buffers, samplers, resources, results = [], [], [resource("u0", "RWByteAddressBuffer")], [result("u0")]
    for line in text.splitlines():
        head, _, rest = line.partition("//")[0].strip().partition(" ")
        if head == "expect":
            source, *values = split(rest)
            output = "u0[0]" if "cs_5_1" in code else "u0"
            code.append(f"store_raw {output}.{'xyzw'[: len(values)]}, l({4 * len(expected)}), {source}")
            expected += map(word, values)
        elif head == "bind":
            register, kind, keys = rest.split(maxsplit=2)
            (samplers if kind == "Sampler" else buffers).append(f"{{Name: {register}, {keys}}}")
            resources.append(resource(register, kind))
        elif head == "after":
            name, keys = rest.split(maxsplit=1)
            buffers.append(f"{{Name: want_{name.replace('.', '_')}, {keys}}}")
            results.append(result(name))
        else:
            code.append(line)
    buffers.append(f"{{Name: u0, Format: Hex32, FillSize: {4 * len(expected)}, FillValue: 0xdeadbeef}}")
    buffers.append(f"{{Name: want_u0, Format: Hex32, Data: {json.dumps(expected)}}}")
    lists = {"Buffers": buffers, "Samplers": samplers, "Results": results}
    pipeline = "Shaders: [{Stage: Compute}]\n" + "".join(f"{key}: [{', '.join(rows)}]\n" for key, rows in lists.items())
    return Kernel(assemble("\n".join(code)), f"{pipeline}DescriptorSets: [{{Resources: [{', '.join(resources)}]}}]\n")


def load(name: str) -> Kernel:
    return build((FOLDER / f"{name}.asm").read_text())


def all_containers() -> Iterator[bytes]:
    """Also those of other stages, which have no `expect`."""
    return (load(path.stem).container for path in sorted(FOLDER.glob("*.asm")))
