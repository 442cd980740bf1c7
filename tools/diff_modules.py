#!/usr/bin/env python3
"""Runs `smelt-sim diff` on many modules, and counts how they end.

Each line of the standard input is the path of a SPIR-V module, then smelt's options for it.
The exit status is 1 if any module differs or fails, or if too few are compared.
"""

import argparse
import collections
import os
import re
import shlex
import struct
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

EXECUTION_MODELS = {"vert": 0, "tesc": 1, "tese": 2, "geom": 3, "frag": 4, "comp": 5, "task": 5364, "mesh": 5365}
OP_ENTRY_POINT = 15
OP_CAPABILITY = 17
RAY_QUERY = 4472
NOT_COMPARED = 3


@dataclass
class Outcome:
    status: int
    message: str
    report: str = ""

    @property
    def failed(self) -> bool:
        return self.status not in (0, NOT_COMPARED)

    @property
    def kind(self) -> str:
        if self.status == 0:
            return "agree"
        if self.status != NOT_COMPARED:
            return "DIFFER" if "differ" in self.message else "FAIL"
        reason = re.search(r"not compared: ([^:;\n]*)", self.message)
        return "not compared: " + re.sub(r"-?\d+|'.*?'|\S+\.metal", "_", reason[1] if reason else self.message)


def kinds_of(module: Path) -> set[str]:
    """The stage of the first entry point, and "rays" if that is one which Metal has and it can make ray queries."""
    data = module.read_bytes()
    words = struct.unpack(f"<{len(data) // 4}I", data[: len(data) // 4 * 4])
    has_rays = False
    at = 5
    while at + 1 < len(words) and words[at] >> 16:
        has_rays |= words[at] & 0xFFFF == OP_CAPABILITY and words[at + 1] == RAY_QUERY
        if words[at] & 0xFFFF == OP_ENTRY_POINT:
            stages = {name for name, model in EXECUTION_MODELS.items() if model == words[at + 1]}
            return stages | {"rays"} if stages and has_rays else stages
        at += words[at] >> 16
    return set()


def diff(simulator: str, arguments: Iterable[str]) -> Outcome:
    process = subprocess.run([simulator, "diff", *arguments], capture_output=True, text=True, errors="replace")
    return Outcome(process.returncode, process.stderr.strip(), process.stdout)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simulator")
    parser.add_argument(
        "--stage", action="append", choices=[*EXECUTION_MODELS, "rays"], help="only these modules (comp)"
    )
    parser.add_argument("--options", default="", help="added to each run")
    parser.add_argument("--need", type=float, default=0, metavar="PERCENT", help="how many must be compared")
    parser.add_argument("--verbose", action="store_true", help="also show each module that is not compared")
    args = parser.parse_args()

    wanted = set(args.stage or ["comp"])
    lines = [shlex.split(line) for line in sys.stdin if line.strip()]
    cases = [line + shlex.split(args.options) for line in lines if kinds_of(Path(line[0])) & wanted]
    counts: collections.Counter[str] = collections.Counter()
    failed = False
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, outcome in zip(cases, pool.map(lambda case: diff(args.simulator, case), cases), strict=True):
            counts[outcome.kind] += 1
            failed |= outcome.failed
            if outcome.failed or (args.verbose and outcome.status):
                print(shlex.join(case), *outcome.message.splitlines()[:4], sep="\n    ", flush=True)
    for kind, count in counts.most_common():
        print(f"{count:5} {kind}")
    print(f"diff: {counts['agree']} of {len(cases)} agree, {counts['DIFFER']} differ, {counts['FAIL']} fail")
    return int(failed or 100 * counts["agree"] < args.need * len(cases))


if __name__ == "__main__":
    sys.exit(main())
