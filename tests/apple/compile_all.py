#!/usr/bin/env python3
"""`make test-apple`: sends smelt's MSL through Apple's compiler, and writes FOLDER/report.md.

This file and those that it imports must work with Xcode's Python, which is 3.9.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from report import Outcome, write_report
from samples import read_samples

sys.path.append(str(Path(__file__).resolve().parent.parent / "packed"))
from packed_shaders import ROOT, Case, unpack  # noqa: E402

XCRUN = ["xcrun", "-sdk", "macosx"]

# A name for the report, and the command to run.
Trial = tuple[str, list[str]]


def run(trial: Trial) -> Outcome:
    name, command = trial
    try:
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    except OSError as error:
        return Outcome(name, 1, str(error))
    return Outcome(name, done.returncode, done.stdout)


def library_trial(name: str, smelt: Path, modules: list[Path], options: list[str], folder: Path) -> Trial:
    """smelt runs Apple's tools itself, as it does for a user, and leaves the MSL in the folder."""
    outputs = ["--out-dir", str(folder), "-o", str(folder / "shaders.metallib")]
    return name, [str(smelt), *map(str, modules), *options, *outputs]


def shader_trials(smelt: Path, cases: list[Case], folder: Path) -> list[Trial]:
    return [
        library_trial(case.name, smelt, [case.module], case.options, folder / f"shaders/{number}")
        for number, case in enumerate(cases)
    ]


def shared_library_trial(smelt: Path, cases: list[Case], folder: Path) -> Trial:
    """Shows whether helpers, constants and language versions can share a library."""
    wanted = ("arithmetic/", "constants/", "control/", "discard/")
    modules = {case.module.name: case.module for case in cases if case.shader.startswith(wanted) and not case.options}
    options = ["--name-after-file", "--no-link"]
    return library_trial(f"{len(modules)} shaders", smelt, list(modules.values()), options, folder / "library")


def sample_trials(folder: Path) -> list[Trial]:
    (folder / "samples").mkdir()
    trials = []
    for number, sample in enumerate(read_samples()):
        source = folder / f"samples/{number}.metal"
        source.write_text(sample.msl)
        standard = f"-std={'' if sample.major >= 3 else 'macos-'}metal{sample.major}.{sample.minor}"
        command = [*XCRUN, "metal", standard, "-c", str(source), "-o", str(source.with_suffix(".air"))]
        trials.append((sample.name, command))
    return trials


def example_trial() -> Trial:
    return "examples/host.m", [*XCRUN, "clang", "-fobjc-arc", "-Wall", "-fsyntax-only", "-Iinclude", "examples/host.m"]


def first_line(*command: str) -> str:
    outcome = run(("", list(command)))
    return outcome.printed.partition("\n")[0] if outcome.status == 0 else "unknown"


def versions(smelt: Path) -> list[str]:
    return [
        f"{first_line(str(smelt), '--version')}, commit {first_line('git', 'describe', '--always', '--dirty')}",
        f"macOS {platform.mac_ver()[0] or 'unknown'} on {platform.machine()}",
        f"Xcode: {first_line('xcodebuild', '-version')}",
        f"metal: {first_line(*XCRUN, 'metal', '--version')}",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description="Sends smelt's MSL through Apple's compiler.")
    parser.add_argument("smelt", type=Path)
    parser.add_argument("folder", type=Path, help="for the report, the log and the MSL")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="only the shaders and samples with TEXT in their name"
    )
    arguments = parser.parse_args()
    smelt, folder = arguments.smelt.resolve(), arguments.folder.resolve()
    for part in ("modules", "shaders", "samples", "library"):
        shutil.rmtree(folder / part, ignore_errors=True)
    cases = unpack(folder / "modules")

    # If the plainest shader does not get as far as Apple's compiler, smelt has said what to install.
    first = run(library_trial("", smelt, [ROOT / "examples/tonemap.frag.spv"], [], folder / "library"))
    if "needs Apple's Metal compiler" in first.printed:
        print(first.printed, end="", file=sys.stderr)
        return 2

    trials = {
        "Test shaders": shader_trials(smelt, cases, folder),
        "Constructs without precedent": sample_trials(folder),
        "Many shaders in one library": [shared_library_trial(smelt, cases, folder)],
        "The Objective-C example": [example_trial()],
    }
    parts = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool, open(folder / "log.txt", "w") as log:
        for title, every_trial in trials.items():
            wanted = [trial for trial in every_trial if arguments.only in trial[0]]
            print(f"{title}: compiling {len(wanted)}", file=sys.stderr)
            parts[title] = list(pool.map(run, wanted))
            log.writelines(f"== {outcome.name}\n{outcome.printed}\n" for outcome in parts[title] if outcome.printed)

    report = write_report(versions(smelt), parts)
    (folder / "report.md").write_text(report)
    print(f"\n{report}\nThis is in {folder / 'report.md'}, and every message in log.txt beside it.")
    return int(any(outcome.verdict == "refused" for outcomes in parts.values() for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
