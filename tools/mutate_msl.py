#!/usr/bin/env python3
"""Measures how many faults `smelt-sim diff` catches, by breaking one line of smelt's MSL at a time.

Each line of the standard input is the path of a SPIR-V module, then smelt's options for it. Modules are drawn at
random, and so are the mutations of each. A mutant that the checker refuses is replaced by another. One that `diff`
cannot compare counts as a survivor. The exit status is 1 if too few are caught, or if an unbroken module differs.
"""

import argparse
import collections
import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mutations import KINDS, Mutation, mutations_of

AGREES, DIFFERS = 0, 1


@dataclass
class Tools:
    compiler: str
    simulator: str
    folder: Path

    def diff(self, case: list[str], *more: str) -> subprocess.CompletedProcess[str]:
        return run(self.simulator, "diff", *case, *more)

    def verdicts(self, case: list[str], msl: str, mutations: list[Mutation]) -> Iterator[tuple[Mutation, int]]:
        """The exit status of `diff` for each mutant that is valid MSL."""
        mutant = self.folder / "mutant.metal"
        for mutation in mutations:
            mutant.write_text(mutation.apply(msl))
            done = self.diff(case, "--metal", str(mutant))
            is_refused = done.returncode == DIFFERS and "Metal and Vulkan differ" not in done.stderr
            if not is_refused or run(self.simulator, "check", str(mutant)).returncode == 0:
                yield mutation, done.returncode


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("compiler")
    parser.add_argument("simulator")
    parser.add_argument("--count", type=int, default=500, help="of mutants (500)")
    parser.add_argument("--per-module", type=int, default=4, metavar="N", help="at most this many of each module (4)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", action="append", choices=KINDS, help="only these mutations")
    parser.add_argument("--need", type=float, default=0, metavar="PERCENT", help="how many must be caught")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the survivors there")
    return parser.parse_args()


def report_survivor(case: list[str], mutation: Mutation, status: int, number: int) -> None:
    outcome = "agrees" if status == AGREES else f"exit status {status}"
    print(f"survivor {number} ({mutation.kind}, {outcome}): {shlex.join(case)}, line {mutation.number}")
    print(f"  - {mutation.before.strip()}\n  + {mutation.after.strip()}", flush=True)


def main() -> int:
    args = parse_arguments()
    cases = [shlex.split(line) for line in sys.stdin if line.strip()]
    random.Random(args.seed).shuffle(cases)
    tried: collections.Counter[str] = collections.Counter()
    caught: collections.Counter[str] = collections.Counter()
    seconds, differing = [], 0
    with tempfile.TemporaryDirectory() as folder:
        tools = Tools(args.compiler, args.simulator, Path(folder))
        for index, case in enumerate(cases):
            wanted = min(args.per_module, args.count - tried.total())
            if wanted == 0:
                break
            msl = run(tools.compiler, *case).stdout
            mutations = [mutation for mutation in mutations_of(msl) if mutation.kind in (args.kind or KINDS)]
            if not mutations:
                continue
            start = cpu_seconds()
            unbroken = tools.diff(case)
            seconds.append(cpu_seconds() - start)
            if unbroken.returncode == DIFFERS:
                differing += 1
                print(f"unbroken, but differs: {shlex.join(case)}\n{unbroken.stderr}", flush=True)
                continue
            random.Random(f"{args.seed} {index}").shuffle(mutations)
            for _, (mutation, status) in zip(range(wanted), tools.verdicts(case, msl, mutations), strict=False):
                tried[mutation.kind] += 1
                caught[mutation.kind] += status == DIFFERS
                if status != DIFFERS:
                    report_survivor(case, mutation, status, tried.total())
                if status != DIFFERS and args.keep:
                    args.keep.mkdir(parents=True, exist_ok=True)
                    (args.keep / f"{tried.total()}.metal").write_text(mutation.apply(msl))

    for kind in sorted(tried):
        print(f"{caught[kind]:5} of {tried[kind]:3} {kind}")
    if seconds:
        print(f"an unbroken module takes {statistics.median(seconds):.2f} CPU seconds (median of {len(seconds)})")
    print(f"mutants: {caught.total()} of {tried.total()} caught")
    return int(differing > 0 or not tried or 100 * caught.total() < args.need * tried.total())


if __name__ == "__main__":
    sys.exit(main())
