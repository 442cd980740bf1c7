#!/usr/bin/env python3
"""Measures smelt beside the system's SPIRV-Cross: speed, threads, memory, size, growth, and the cost of the output.

With no modules given, it takes the corpus in ../shared if that is there, and otherwise the examples.
"""

import argparse
import ctypes.util
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from cost import report_cost

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("SMELT_BUILD", ROOT / "build")).resolve()
SHARED = ROOT.parent / "shared"
# Metal stops at 256 nested brackets, so these shapes start lower than their usual size.
SMALLER_SHAPES = {"nested-ifs": 10, "nested-loops": 10}
COMMAND_RUNS = 200
BYTECODE_SUFFIXES = (".dxbc", ".dxil")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def measure(*arguments: str | Path) -> Any:
    return json.loads(output_of(BUILD / "smelt-bench", *arguments))


def corpus_modules(*filters: str) -> list[Path]:
    return [Path(line.split()[0]) for line in output_of(SHARED / "tools/corpus.py", "list", *filters).splitlines()]


def default_sets() -> dict[str, list[Path]]:
    if not SHARED.exists():
        return {"examples": sorted(ROOT.glob("examples/*.spv"))}
    samples = sorted(SHARED.glob("corpus/samples/**/*.spv"))
    return {
        "samples: vertex, fragment and compute": [p for p in samples if re.search(r"(vert|frag|comp)\.spv$", p.name)],
        "Unreal Engine 4 shaders": corpus_modules("--only", "shaders-ue4"),
    }


def library(name: str, package: str) -> str:
    return ctypes.util.find_library(name) or sys.exit(f"lib{name} is missing (Debian: {package})")


def spirv_cross() -> str:
    return library("spirv-cross-c-shared", "libspirv-cross-c-shared-dev")


def report_race(name: str, peer: str, modules: list[Path], *job: str | Path) -> None:
    result = measure(*job, *modules)
    print(f"{name}: {result['common']} of {len(modules)} modules that both translate")
    if not result["common"]:
        return
    for who, accepted, seconds in zip(["smelt", peer], result["accepted"], result["seconds"], strict=True):
        each, rate = 1e6 * seconds / result["common"], result["bytes"] / seconds / 1e6
        print(f"  {who:20} {each:8.1f} us a module {rate:7.1f} MB/s   (translates {accepted})")
    print(f"  smelt is {result['seconds'][1] / result['seconds'][0]:.1f} times as fast")


def report_speed(sets: dict[str, list[Path]]) -> None:
    for name, modules in sets.items():
        report_race(
            name, "SPIRV-Cross", modules, "compare", BUILD / "compat/libspirv-cross-c-shared.so.0", spirv_cross()
        )


def report_bytecode(containers: list[Path]) -> None:
    if dxbc := [path for path in containers if path.suffix == ".dxbc"]:
        report_race("DXBC", "vkd3d + SPIRV-Cross", dxbc, "dxbc", library("vkd3d-shader", "libvkd3d-dev"), spirv_cross())
    for suffix in BYTECODE_SUFFIXES:
        paths = [path for path in containers if path.suffix == suffix]
        rows = [row for row in measure("footprints", *paths)["modules"] if row["output"]] if paths else []
        if rows:
            time, heaps = statistics.mean(row["warm"] for row in rows), [row["heap"] / 1024 for row in rows]
            print(f"{suffix[1:].upper()} alone: {len(rows)} shaders, {1e6 * time:.1f} us each;", end=" ")
            print(f"peak heap: median {statistics.median(heaps):.0f} KB, largest {max(heaps):.0f} KB")


def command_time(program: str | Path, module: Path) -> float:
    """The CPU time of the whole process, start-up included."""
    arguments = [str(program), str(module), "--msl", "--msl-version", "30000", "--output", os.devnull]
    times: list[float] = []
    for _ in range(COMMAND_RUNS):
        _, status, usage = os.wait4(os.posix_spawn(program, arguments, os.environ), 0)
        if status:
            sys.exit(f"{program} cannot translate {module}")
        times.append(usage.ru_utime + usage.ru_stime)
    return statistics.median(times)


def report_command(modules: list[Path]) -> None:
    typical = sorted(modules, key=lambda path: path.stat().st_size)[len(modules) // 2]
    if peer := shutil.which("spirv-cross"):
        ours, theirs = command_time(BUILD / "smelt", typical), command_time(peer, typical)
        print(f"whole command, on the median module: {1e3 * ours:.2f} ms against {1e3 * theirs:.2f} ms")
        print(f"  smelt is {theirs / ours:.1f} times as fast")


def report_footprint(modules: list[Path]) -> None:
    print(f"two threads: {measure('threads', *modules)['gain']:.2f} times the throughput of one")
    heaps = [module["heap"] for module in measure("footprints", *modules)["modules"]]
    print(f"peak heap: median {statistics.median(heaps) / 1024:.0f} KB, largest {max(heaps) / 1024:.0f} KB")
    for name, file in [("a program that only translates SPIR-V", "smelt-smallest"), ("libsmelt.so", "libsmelt.so")]:
        with tempfile.NamedTemporaryFile() as stripped:
            output_of("strip", "-o", stripped.name, BUILD / file)
            print(f"{name}: {Path(stripped.name).stat().st_size / 1024:.0f} KB stripped")


def report_growth() -> None:
    grow = SHARED / "tools/grow.py"
    print("ten times the size, on a 512 KB stack, multiplies the time (in used and in new memory), heap and output by")
    print("  shape               N   used    new   heap output")
    for name, usual, *_ in map(str.split, output_of(grow, "--list").splitlines()):
        size = SMALLER_SHAPES.get(name, int(usual))
        with tempfile.TemporaryDirectory() as folder:
            modules = {n: Path(folder, f"{n}.spv") for n in (size, 10 * size)}
            for n, module in modules.items():
                output_of(grow, name, str(n), module)
            small, large = measure("footprints", *modules.values())["modules"]
        refused = not (small["output"] and large["output"])
        factors = "refused" if refused else " ".join(f"{large[key] / small[key]:6.1f}" for key in small)
        print(f"  {name:14} {size:6} {factors}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*", type=Path, metavar="MODULE", help="SPIR-V, .dxbc or .dxil")
    parts = ["speed", "command", "footprint", "bytecode", "growth", "cost"]
    parser.add_argument("--only", action="append", choices=parts, help="take just these measurements")
    arguments = parser.parse_args()
    wanted = arguments.only or parts

    given = arguments.modules
    containers = [path for path in given if path.suffix in BYTECODE_SUFFIXES]
    if "bytecode" in wanted:
        report_bytecode(containers if given else sorted(SHARED.glob("corpus/bytecode/bgfx/*.dx*")))
    if wanted == ["bytecode"] or (given and given == containers):
        return
    sets = {"given": [path for path in given if path not in containers]} if given else default_sets()
    first = next(iter(sets.values()))
    if "speed" in wanted:
        report_speed(sets)
    if "command" in wanted:
        report_command(first)
    if "footprint" in wanted:
        report_footprint(first)
    if "growth" in wanted and SHARED.exists() and not arguments.modules:
        report_growth()
    if "cost" in wanted:
        report_cost(BUILD, first if given else [path for path in first if ".vert" not in path.suffixes])


if __name__ == "__main__":
    main()
