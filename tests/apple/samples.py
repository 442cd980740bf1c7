"""Reads samples/, which has one small program for each construct that the docs list as without precedent.

A line `//--- VERSION DESCRIPTION` starts each. One without an #include gets the usual head. Only the construct is
unusual in a sample, so a refusal points at it, whereas a test shader may hold several.
"""

import re
from dataclasses import dataclass
from pathlib import Path

START = re.compile(r"^//--- (\d)\.(\d) (.+)\n", re.MULTILINE)
HEAD = "#include <metal_stdlib>\n\nusing namespace metal;\n\n"


@dataclass
class Sample:
    name: str
    major: int
    minor: int
    msl: str


def read_samples() -> list[Sample]:
    samples = []
    for path in sorted(Path(__file__).with_name("samples").glob("*.metal")):
        pieces = START.split(path.read_text())
        for at in range(1, len(pieces), 4):
            major, minor, name, text = pieces[at : at + 4]
            samples.append(Sample(name, int(major), int(minor), text if "#include" in text else HEAD + text))
    return samples
