"""Reads the cases in rays/: a description, then shaders and a pipeline, each after a line such as `#--- sky.rmiss`."""

import re
from dataclasses import dataclass
from pathlib import Path

import support

FOLDER = Path(__file__).parent / "rays"
PREAMBLE = "#version 460\n#extension GL_EXT_ray_tracing : require\n"


@dataclass
class Case:
    modules: dict[str, Path]
    pipeline: str


def compile_shader(text: str, name: str, *flags: str) -> Path:
    return support.compile_text(PREAMBLE + text, name, ["--target-env", "vulkan1.2", *flags])


def read(name: str, *flags: str) -> Case:
    """Each shader starts with the part common.glsl, if there is one."""
    pieces = re.split(r"(?m)^#--- (\S+)\n", (FOLDER / f"{name}.test").read_text())
    parts = dict(zip(pieces[1::2], pieces[2::2], strict=True))
    common, pipeline = parts.pop("common.glsl", ""), parts.pop("pipeline.yaml", "")
    return Case({name: compile_shader(common + text, name, *flags) for name, text in parts.items()}, pipeline)
