#!/usr/bin/env python3
"""Puts random programs through `smelt-sim diff`: half as glslang emits them, and half after `spirv-opt -O`.

The programs are well-defined, so each must be compared and must agree. A seed always gives the same program.
glslang and SPIRV-Tools are taken from $SPIRV_BIN or the PATH.
"""

import argparse
import collections
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from random_programs.memory import select_pointers
from random_programs.program import FEATURES, Program, generate


def tool(name: str) -> str:
    return shutil.which(name, path=os.environ.get("SPIRV_BIN")) or name


def execute(*command: str | Path) -> str | None:
    """Returns the command and the start of its output, if it fails."""
    process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if process.returncode == 0:
        return None
    return "\n    ".join([shlex.join(map(str, command)), *process.stdout.splitlines()[:4]])


def build(program: Program, source: Path, module: Path, environment: str) -> str | None:
    failure = execute(tool("glslangValidator"), "-V", "--target-env", environment, "-o", module, source)
    if not failure and "selected-pointers" in program.features:
        assembly = module.with_suffix(".spvasm")
        assembly.write_text(select_pointers(subprocess.check_output([tool("spirv-dis"), module], text=True)))
        failure = execute(tool("spirv-as"), "--target-env", environment, "-o", module, assembly)
    # spirv-opt validates too.
    passes = ["-O"] if program.is_optimized else []
    return failure or execute(tool("spirv-opt"), *passes, "--scalar-block-layout", "-o", module, module)


def try_seed(seed: int, args: argparse.Namespace, folder: Path) -> tuple[str, str | None]:
    """Returns the outcome and what went wrong. The files of a program that agrees are removed."""
    program = generate(seed, FEATURES.keys() - args.without)
    source, module = folder / f"{seed}.{program.stage}", folder / f"{seed}.spv"
    source.write_text(program.text)
    # SPIR-V 1.4 brings OpCopyLogical, which glslang gets wrong for some structs.
    environments = ["vulkan1.2"] * (program.needs_spirv_1_4 or seed % 2) + ["vulkan1.1"] * (not program.needs_spirv_1_4)
    for environment in environments:
        if not (failure := build(program, source, module, environment)):
            break
    else:
        return "have no valid SPIR-V", failure
    if failure := execute(args.simulator, "diff", module, *program.options, *shlex.split(args.options)):
        return "fail", failure
    for path in folder.glob(f"{seed}.*"):
        path.unlink()
    return "agree", None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simulator", nargs="?", default="build/smelt-sim")
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--options", default="", help="for smelt, after the random ones")
    parser.add_argument("--without", nargs="+", default=[], choices=FEATURES, help="features to leave out")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where to leave the programs that fail")
    parser.add_argument("--show", type=int, metavar="SEED", help="only print this program")
    args = parser.parse_args()
    if args.show is not None:
        print(generate(args.show, FEATURES.keys() - args.without).text, end="")
        return 0

    counts: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        seeds = range(args.first, args.first + args.count)
        for outcome, failure in pool.map(lambda seed: try_seed(seed, args, folder), seeds):
            counts[outcome] += 1
            if failure:
                print(failure, flush=True)
    print(f"{args.count} programs:", ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    return int(counts["fail"] > 0 or counts["agree"] == 0)


if __name__ == "__main__":
    sys.exit(main())
