#!/usr/bin/env python3
"""Translates the corpus in ../shared in two ways, and lists the cases whose results differ.

compare_builds.py OLD NEW   two builds of the command give the same MSL, reflection and messages
compare_builds.py SMELT     with no --msl-version, one build gives what it gives for the version that it reports
"""

import argparse
import difflib
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CORPUS_TOOL = Path(__file__).resolve().parent.parent.parent / "shared/tools/corpus.py"
SHOWN_LINES = 12


@dataclass
class Outcome:
    status: int
    messages: str
    msl: str
    reflection: str

    def lines(self) -> list[str]:
        return f"exit {self.status}\n{self.messages}{self.msl}{self.reflection}".splitlines()


def translate(smelt: Path, arguments: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        reflection = Path(folder, "reflection.json")
        done = subprocess.run([smelt, *arguments, "--reflection", reflection], capture_output=True, text=True)
        return Outcome(done.returncode, done.stderr, done.stdout, "" if done.returncode else reflection.read_text())


def without_version(arguments: list[str]) -> list[str]:
    at = arguments.index("--msl-version")
    return arguments[:at] + arguments[at + 2 :]


def difference(arguments: list[str], first: Outcome, second: Outcome) -> str:
    if first == second:
        return ""
    lines = list(difflib.unified_diff(first.lines(), second.lines(), n=0, lineterm=""))[2:]
    return "\n    ".join([" ".join(arguments), *lines[:SHOWN_LINES]])


def compare_builds(old: Path, new: Path, arguments: list[str]) -> str:
    return difference(arguments, translate(old, arguments), translate(new, arguments))


def compare_versions(smelt: Path, arguments: list[str]) -> str:
    automatic = translate(smelt, arguments)
    if automatic.status:
        return f"{' '.join(arguments)}\n    {automatic.messages.strip()}"
    version = str(json.loads(automatic.reflection)["msl_version"])
    return difference(arguments, automatic, translate(smelt, [*arguments, "--msl-version", version]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", type=Path)
    parser.add_argument("second", type=Path, nargs="?")
    programs = parser.parse_args()
    listing = subprocess.run([sys.executable, CORPUS_TOOL, "list"], check=True, stdout=subprocess.PIPE, text=True)
    cases = [line.split() for line in listing.stdout.splitlines()]
    with ThreadPoolExecutor(2) as pool:
        if programs.second:
            results = list(pool.map(lambda case: compare_builds(programs.first, programs.second, case), cases))
        else:
            cases = [case for case in cases if not translate(programs.first, case).status]
            results = list(pool.map(lambda case: compare_versions(programs.first, without_version(case)), cases))
    differences = [result for result in results if result]
    print(*differences, f"{len(differences)} of {len(cases)} cases differ", sep="\n")
    return int(bool(differences))


if __name__ == "__main__":
    sys.exit(main())
