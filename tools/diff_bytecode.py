#!/usr/bin/env python3
"""Holds smelt's readers of Direct3D bytecode against a second source, with `smelt-sim diff --against`.

The folder has shaders as NAME.dxbc, and some also as NAME.dxil. With `dxil`, each DXIL file is compared against its
DXBC twin. With `vkd3d`, each DXBC file that has such a twin is compared against the SPIR-V that vkd3d-compiler makes
of it. With `spirv`, each NAME.STAGE.dxil is compared against the NAME.STAGE.spv that dxc made of the same source.
The exit status is 1 if any differs or fails, or if too few are compared.
"""

import argparse
import collections
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from diff_modules import NOT_COMPARED, Outcome, diff


def twins(folder: Path, comparison: str) -> list[Path]:
    """The shaders that come in both forms, each as the form that is not DXIL."""
    patterns = [f"*.{stage}.spv" for stage in ("comp", "vert", "geom", "frag")] if comparison == "spirv" else ["*.dxbc"]
    return sorted(path for pattern in patterns for path in folder.glob(pattern) if path.with_suffix(".dxil").exists())


def against_vkd3d(simulator: str, dxbc: Path, options: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "vkd3d.spv")
        command = ["vkd3d-compiler", "-x", "dxbc-tpf", "-b", "spirv-binary", "-o", str(module), str(dxbc)]
        done = subprocess.run(command, capture_output=True)
        # It goes on after an instruction that it does not know, and only says so.
        if done.returncode or done.stderr:
            return Outcome(NOT_COMPARED, "not compared: vkd3d cannot translate it")
        return diff(simulator, [str(dxbc), "--against", str(module), *options])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simulator")
    parser.add_argument("comparison", choices=["dxil", "vkd3d", "spirv"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, metavar="N", help="only this many, always the same")
    parser.add_argument("--options", default="", help="added to each run")
    parser.add_argument("--need", type=float, default=0, metavar="PERCENT", help="how many must be compared")
    args = parser.parse_args()

    shaders = twins(args.folder, args.comparison)
    random.Random(1).shuffle(shaders)
    options = shlex.split(args.options)
    counts: collections.Counter[str] = collections.Counter()
    for twin in shaders[: args.sample]:
        if args.comparison == "vkd3d":
            outcome = against_vkd3d(args.simulator, twin, options)
        else:
            outcome = diff(args.simulator, [str(twin.with_suffix(".dxil")), "--against", str(twin), *options])
        counts[outcome.kind] += 1
        if outcome.status:
            print(twin.stem, *outcome.message.splitlines()[:4], sep="\n    ", flush=True)
    for kind, count in counts.most_common():
        print(f"{count:5} {kind}")
    print(f"bytecode: {counts['agree']} of {counts.total()} agree, {counts['DIFFER']} differ, {counts['FAIL']} fail")
    too_few = not counts or 100 * counts["agree"] < args.need * counts.total()
    return int(too_few or counts["DIFFER"] + counts["FAIL"] > 0)


if __name__ == "__main__":
    sys.exit(main())
