#!/usr/bin/env python3
"""Builds a fuzz target with libFuzzer and the sanitizers in build-fuzz/, and runs it.

Once a finding is fixed, move its file to tests/fuzz/findings/, where the tests replay it.
"""

import argparse
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))

import seeds
import support


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Further arguments go to libFuzzer.")
    targets = ["module", "bytecode", "rays", "spvc", "formats", "root_signature", "pipeline", "prepass"]
    parser.add_argument("target", choices=targets)
    parser.add_argument("--minutes", type=float, default=5)
    arguments, rest = parser.parse_known_args()

    build, target = support.ROOT / "build-fuzz", arguments.target
    flags = ["-DCMAKE_C_COMPILER=clang-19", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS=-O1"]
    flags.append("-DSMELT_SANITIZE=address,undefined,fuzzer-no-link")
    subprocess.run(["cmake", "-S", support.ROOT, "-B", build, *flags], check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["cmake", "--build", build, "-j", "2", "--target", f"fuzz_{target}"], check=True)
    seeds.write(target, build / "inputs" / target)
    limits = [f"-max_total_time={arguments.minutes * 60:.0f}", "-timeout=10", "-max_len=16384", "-close_fd_mask=2"]
    command = [str(build / "tests" / f"fuzz_{target}"), f"-artifact_prefix={build / target}-", *limits, *rest]
    return subprocess.run([*command, build / "inputs" / target]).returncode


if __name__ == "__main__":
    sys.exit(main())
