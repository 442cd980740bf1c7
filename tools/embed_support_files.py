#!/usr/bin/env python3
"""Writes the table that src/msl/support.h declares, as cmake/EmbedSupportFiles.cmake does, for tools/plain.mk.

usage: embed_support_files.py OUTPUT.c HELPER.metal...
"""

import json
import re
import sys
from pathlib import Path


def quoted(text: str) -> str:
    return json.dumps(text).replace("??", "?\\?")  # would start a trigraph


def main() -> None:
    output, *paths = map(Path, sys.argv[1:])
    helpers = {path.stem: path.read_text() for path in paths}
    lines = ['#include "msl/support.h"', "const MslSupportFile msl_support_files[] = {"]
    for name, text in sorted(helpers.items()):
        mentioned = dict.fromkeys(re.findall(r"smelt_([a-z0-9_]+)", text))
        uses = [other for other in mentioned if other in helpers and other != name]
        names = " ".join(f'"{word}\\0"' for word in [name, *uses, ""])
        lines.append(f"    {{{names} {quoted(text)}}},")
    lines += ["};", f"const size_t msl_support_file_count = {len(helpers)};", ""]
    output.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
