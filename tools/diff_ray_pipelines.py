#!/usr/bin/env python3
"""Runs `smelt-sim diff` on each folder that holds a ray-tracing pipeline, and counts how they end.

A folder has modules such as a.rgen.spv and b.rchit.spv. Its hit shaders form one group, unless two are of one stage.
The exit status is 1 if any pipeline differs or fails, or if too few are compared.
"""

import argparse
import collections
import re
import shlex
import sys
from pathlib import Path

from diff_modules import diff

HIT_STAGES = ("rchit", "rahit", "rint")
STAGES = ("rgen", "rmiss", *HIT_STAGES, "rcall")


def arguments_for(folder: Path, joins: bool) -> list[str]:
    modules = {stage: sorted(folder.glob(f"*.{stage}.spv")) for stage in STAGES}
    arguments = [str(path) for paths in modules.values() for path in paths]
    members = [path.name for stage in HIT_STAGES for path in modules[stage]]
    if joins and len(members) > 1 and all(len(modules[stage]) <= 1 for stage in HIT_STAGES):
        arguments += ["--ray-group", ",".join(members)]
    return arguments


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simulator")
    parser.add_argument("root", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX")
    parser.add_argument("--apart", action="store_true", help="leave each shader a group of its own")
    parser.add_argument("--options", default="", help="added to each run")
    parser.add_argument("--need", type=float, default=0, metavar="PERCENT", help="how many must be compared")
    args = parser.parse_args()

    folders = sorted({path.parent for path in args.root.rglob("*.rgen.spv") if re.search(args.only, str(path))})
    counts: collections.Counter[str] = collections.Counter()
    lines_run = lines = 0
    for folder in folders:
        outcome = diff(args.simulator, [*arguments_for(folder, not args.apart), *shlex.split(args.options)])
        counts[outcome.kind] += 1
        if coverage := re.search(r"(\d+) of (\d+) lines ran", outcome.report):
            lines_run, lines = lines_run + int(coverage[1]), lines + int(coverage[2])
        if outcome.status:
            print(folder, *outcome.message.splitlines()[:4], sep="\n    ", flush=True)
    print(f"{lines_run} of {lines} lines ran in the pipelines that agree")
    print(f"pipelines: {counts['agree']} of {len(folders)} agree, {counts['DIFFER']} differ, {counts['FAIL']} fail")
    return int(not folders or counts["DIFFER"] + counts["FAIL"] > 0 or 100 * counts["agree"] < args.need * len(folders))


if __name__ == "__main__":
    sys.exit(main())
