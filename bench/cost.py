"""The cost of smelt's MSL over that of SPIRV-Cross's, in instructions after clang -O2: a stand-in for a GPU."""

import functools
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

VERSION = ("--msl-version", "30000")
VARIANTS: dict[str, list[str]] = {"by default": [], "with --no-signed-wrap": ["--no-signed-wrap"]}
DEAREST_SHOWN = 3


def attempt(*command: str | Path, text: str = "") -> str | None:
    process = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return None if process.returncode else process.stdout


@functools.cache
def instructions(simulator: Path, msl: str) -> int | None:
    report = attempt(simulator, "check", "--cost", *VERSION, "-", text=msl)
    return int(report.split()[-2]) if report else None


def costs_of(build: Path, module: Path) -> list[int]:
    """The peer's cost, then that of each variant; or nothing if any text is missing or is not valid MSL."""
    commands = [["spirv-cross"], *([str(build / "smelt"), *flags] for flags in VARIANTS.values())]
    costs = []
    for command in commands:
        msl = attempt(*command, module, "--msl", *VERSION)
        if not msl or not (cost := instructions(build / "smelt-sim", msl)):
            return []
        costs.append(cost)
    return costs


def report_cost(build: Path, modules: list[Path]) -> None:
    with ThreadPoolExecutor(cpu_count()) as pool:
        rows = dict(zip(modules, pool.map(functools.partial(costs_of, build), modules), strict=True))
    rows = {module: costs for module, costs in rows.items() if costs}
    print(
        f"instructions after clang -O2, over SPIRV-Cross's: {len(rows)} of {len(modules)} modules that both translate"
    )
    for column, name in enumerate(VARIANTS if rows else [], 1):
        ratios = {module: costs[column] / costs[0] for module, costs in rows.items()}
        fewer, more = sum(ratio < 1 for ratio in ratios.values()), sum(ratio > 1 for ratio in ratios.values())
        print(f"  {name}: {statistics.geometric_mean(ratios.values()):.3f} in the geometric mean;", end=" ")
        print(f"fewer in {fewer}, more in {more}")
        for module in sorted(ratios, key=ratios.__getitem__, reverse=True)[:DEAREST_SHOWN]:
            print(f"    {ratios[module]:.3f} {Path(*module.parts[-3:])}")
