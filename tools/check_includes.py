#!/usr/bin/env python3
"""Checks that the includes in src/ point one way, and that no folder has grown too large."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#include "(\w+/[^"]+)"', re.MULTILINE)
MOST_SOURCES = 25

MODULE = ("base/", "spirv/")
CORE = (*MODULE, "options/", "ir/")
PHASES = ("read", "tidy", "resource", "feature", "stage", "bind", "legalize", "msl")

# What each folder may include besides itself. A folder names only folders above it, so there can be no cycle.
ALLOWED: dict[str, tuple[str, ...]] = {
    "base": (),
    "spirv": ("base/",),
    "reflect": MODULE,
    "validate": MODULE,
    "bytecode": MODULE,
    "d3d": ("base/",),
    "rays": (*MODULE, "d3d/root_signature.h"),
    "options": (*MODULE, "d3d/"),
    "ir": (*MODULE, "options/"),
    "read": (*CORE, "d3d/"),
    "tidy": CORE,
    "resource": CORE,
    "feature": (*CORE, "resource/requests.h"),
    "stage": (*CORE, "resource/requests.h"),
    "bind": (*CORE, "d3d/", "resource/requests.h", "resource/resources.h"),
    "legalize": CORE,
    "msl": CORE,
    "api": (
        *CORE,
        *("bytecode/readers.h", "d3d/", "rays/link.h", "reflect/", "validate/"),
        *(f"{phase}/passes.h" for phase in PHASES),
        *("resource/resources.h", "stage/plan.h", "bind/plan.h"),  # for reflection
    ),
}


def faults(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*.[ch]")):
        folder = path.relative_to(source).parts[0]
        if folder not in ALLOWED:
            yield f"{path}: add the folder {folder} to the table in {Path(__file__).name}"
            continue
        for header in INCLUDE.findall(path.read_text()):
            if not header.startswith((f"{folder}/", *ALLOWED[folder])):
                yield f"{path}: {folder}/ may not include {header}"
    for path in sorted(source.rglob("*")):
        if len(list(path.glob("*.c"))) > MOST_SOURCES:
            yield f"{path}: more than {MOST_SOURCES} source files; split the folder"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "src")) or None)
