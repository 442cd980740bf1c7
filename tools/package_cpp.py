#!/usr/bin/env python3
"""Writes SPIRV-Cross's C++ API on smelt as source files, for a client that compiles that library with its own build.

standalone: a folder that replaces the client's whole copy of SPIRV-Cross.
overlay:    files that replace only spirv_msl.hpp and spirv_msl.cpp in that copy.
With either, the client's build also compiles the folder's .c files, as C11.
"""

import argparse
import re
import shutil
from pathlib import Path

import amalgamate

COMPAT = amalgamate.ROOT / "compat"
HEADERS = COMPAT / "include/spirv_cross"
METAL = ["msl", "msl_options", "msl_requests", "msl_answers"]

# By the names that clients compile. Those with no sources are empty.
STANDALONE: dict[str, list[str]] = {
    "spirv_cross.cpp": ["module", "decorations", "types", "constants", "entry_points", "resources"],
    "spirv_parser.cpp": ["parser"],
    "spirv_glsl.cpp": ["glsl"],
    "spirv_reflect.cpp": ["reflect"],
    "spirv_msl.cpp": [*METAL, "msl_standalone"],
    "spirv_cfg.cpp": [],
    "spirv_cross_parsed_ir.cpp": [],
    "spirv_cross_util.cpp": [],
}


def joined(sources: list[Path], seen: set[Path]) -> str:
    """The sources as one text, with each private header pasted in where it is first included."""

    def paste(match: re.Match[str], includer: Path) -> str:
        header = (includer.parent / match[1]).resolve()
        return joined([header], seen) if header.exists() else match[0]

    pieces = []
    for path in sources:
        if path not in seen:
            seen.add(path)
            pieces.append(amalgamate.INCLUDE.sub(lambda match: paste(match, path), path.read_text()))  # noqa: B023
    return "\n".join(pieces)


def classes(names: list[str]) -> str:
    return joined([COMPAT / f"cpp/{name}.cpp" for name in names], set())


def write_overlay(folder: Path) -> None:
    shutil.copy(HEADERS / "spirv_msl.hpp", folder)
    (folder / "spirv_msl.cpp").write_text(amalgamate.BANNER + classes([*METAL, "msl_overlay"]))


def write_standalone(folder: Path) -> None:
    shutil.copytree(HEADERS, folder, dirs_exist_ok=True)
    private_names = amalgamate.run_cmake_script("PrefixSymbols.cmake", COMPAT)
    (folder / "smelt_private_names.h").write_text(private_names)
    preamble = amalgamate.BANNER + '#include "smelt_private_names.h"\n\n'
    for name, sources in STANDALONE.items():
        (folder / name).write_text(preamble + classes(sources))
    (folder / "smelt_spvc.c").write_text(preamble + joined(sorted(COMPAT.glob("*.c")), set()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("form", choices=["standalone", "overlay"])
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    amalgamate.write(arguments.folder)
    (write_overlay if arguments.form == "overlay" else write_standalone)(arguments.folder)


if __name__ == "__main__":
    main()
