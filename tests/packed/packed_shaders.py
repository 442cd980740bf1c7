"""The test shaders as SPIR-V, for machines that have no glslang. `make pack-shaders` rewrites the archive.

This file must work with Xcode's Python, which is 3.9.
"""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path

ARCHIVE = Path(__file__).resolve().with_name("shaders.zip")
ROOT = ARCHIVE.parents[2]
INDEX = "index.json"


@dataclass
class Case:
    """A run of a test shader that gives MSL. Paths in the options start at the repository's root."""

    shader: str
    module: Path
    options: list[str]

    @property
    def name(self) -> str:
        return " ".join([self.shader, *self.options])


def unpack(folder: Path) -> list[Case]:
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    index = json.loads((folder / INDEX).read_text())
    return [Case(shader, folder / module, options) for shader, module, options in index]
