#!/usr/bin/env python3
"""Runs the corpus in ../shared, and fails if a case fails that tests/known-failures.txt does not list."""

import argparse
import collections
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("SMELT_BUILD", ROOT / "build")).resolve()
CORPUS_TOOL = ROOT.parent / "shared/tools/corpus.py"
KNOWN_FAILURES = ROOT / "tests/known-failures.txt"
HEADER = "# Corpus cases that may fail, as JOB CASE. `tools/check_corpus.py --update` writes this file.\n"

SMELT, SIM = str(BUILD / "smelt"), str(BUILD / "smelt-sim")
JOBS = {
    "translate": [SMELT, "--check", SIM],
    "interface": [SMELT],
    "calibrate": [SIM],
    "reject": [SIM],
    "verdicts": [SIM],
    "run": [SIM],
}


def run_job(job: str) -> list[tuple[str, str]]:
    """Returns each failing case, as the list of known failures spells it, with the reason."""
    command = [sys.executable, str(CORPUS_TOOL), job, *JOBS[job], "--need", "0"]
    *lines, summary = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    print(summary, flush=True)
    failures = [line.removeprefix("FAIL ").partition(": ") for line in lines if line.startswith("FAIL ")]
    return [(f"{job} {case}", reason) for case, _, reason in failures]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--job", action="append", choices=JOBS, help="run only these")
    parser.add_argument("--update", action="store_true", help="make the list match what fails now")
    arguments = parser.parse_args()
    jobs = arguments.job or list(JOBS)

    listed = [line for line in KNOWN_FAILURES.read_text().splitlines() if not line.startswith("#")]
    failures = [failure for job in jobs for failure in run_job(job)]
    if arguments.update:
        kept = [line for line in listed if line.split()[0] not in jobs]
        KNOWN_FAILURES.write_text(HEADER + "".join(f"{line}\n" for line in sorted(kept + [c for c, _ in failures])))
        return 0

    # One input can be several cases, so the list counts.
    allowed = collections.Counter(line for line in listed if line.split()[0] in jobs)
    failing = collections.Counter(case for case, _ in failures)
    new = failing - allowed
    for case, reason in failures:
        if case in new:
            print(f"FAIL {case}: {reason}")
    for case in allowed - failing:
        print(f"passes now, so take it off the list: {case}")
    return int(bool(new))


if __name__ == "__main__":
    sys.exit(main())
