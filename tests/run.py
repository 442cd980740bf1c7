#!/usr/bin/env python3
"""Runs the tests in parallel, against the programs in $SMELT_BUILD (by default build/).

The tests are the unittest files tests/**/test_*.py, the C programs tests/api/*.c and the shaders in tests/shaders.
"""

import argparse
import collections
import functools
import importlib.util
import multiprocessing
import os
import re
import shutil
import sys
import tempfile
import time
import traceback
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import shader_cases
import support


@dataclass
class Outcome:
    name: str
    status: str  # passed, failed or skipped
    detail: str = ""
    seconds: float = 0.0


# What one worker does in one go.
Job = Callable[[], list[Outcome]]
jobs: list[Job] = []


def run_function(name: str, function: Callable[[], None]) -> list[Outcome]:
    try:
        function()
    except unittest.SkipTest as reason:
        return [Outcome(name, "skipped", str(reason))]
    except AssertionError as fault:
        return [Outcome(name, "failed", str(fault))]
    except Exception:
        return [Outcome(name, "failed", traceback.format_exc())]
    return [Outcome(name, "passed")]


def run_unit_tests(tests: list[unittest.TestCase]) -> list[Outcome]:
    result = unittest.TestResult()
    unittest.TestSuite(tests).run(result)
    outcomes = [Outcome(test.id(), "failed", detail) for test, detail in result.failures + result.errors]
    outcomes += [Outcome(test.id(), "skipped", reason) for test, reason in result.skipped]
    reported = {outcome.name.split()[0] for outcome in outcomes}  # a subtest's name starts with its test's
    ran = tests if result.testsRun else []
    return outcomes + [Outcome(test.id(), "passed") for test in ran if test.id() not in reported]


def run_program(source: Path) -> None:
    """The program finds the SPIR-V of each shader that it names in its working folder; see tests/api/check.h."""
    program = support.BUILD / "tests" / f"test_{source.stem}"
    if not program.exists():
        raise AssertionError(f"{program} is missing: build the target smelt_tests")
    with tempfile.TemporaryDirectory() as folder:
        for name in set(re.findall(r'"([\w./-]+)"', source.read_text())):
            shader = support.TESTS / name
            is_container = shader.suffix in shader_cases.BYTECODE_SUFFIXES
            if (is_container or shader.suffix in support.SOURCE_SUFFIXES) and shader.is_file():
                module = Path(folder, f"{name}.spv")
                module.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(shader if is_container else shader_cases.load(shader_cases.read_runs(shader)[0])[0], module)
        support.expect_status(support.execute(program, cwd=folder))


def name_of(path: Path) -> str:
    return path.relative_to(support.TESTS).as_posix()


def unit_test_jobs(wanted: re.Pattern[str]) -> Iterator[Job]:
    for path in sorted(support.TESTS.rglob("test_*.py")):
        sys.path.append(str(path.parent))
        spec = importlib.util.spec_from_file_location(name_of(path).removesuffix(".py"), path)
        assert spec and spec.loader
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        for suite in unittest.defaultTestLoader.loadTestsFromModule(module):
            assert isinstance(suite, unittest.TestSuite)
            tests = [test for test in suite if isinstance(test, unittest.TestCase) and wanted.search(test.id())]
            shares_setup = tests and "setUpClass" in vars(type(tests[0]))
            for group in [tests] if shares_setup else [[test] for test in tests]:
                yield functools.partial(run_unit_tests, group)


def function_jobs(wanted: re.Pattern[str]) -> Iterator[Job]:
    functions = [(name_of(path), functools.partial(run_program, path)) for path in support.TESTS.glob("api/*.c")]
    for path in support.TESTS.glob("shaders/**/*"):
        for run in shader_cases.read_runs(path) if path.suffix in shader_cases.SUFFIXES else []:
            functions.append((" ".join([name_of(path), *run.options]), functools.partial(shader_cases.perform, run)))
    for name, function in sorted(functions, key=lambda pair: pair[0]):
        if wanted.search(name):
            yield functools.partial(run_function, name, function)


def run_job(index: int) -> list[Outcome]:
    start = time.monotonic()
    outcomes = jobs[index]()
    for outcome in outcomes:
        outcome.seconds = (time.monotonic() - start) / len(outcomes)
    return outcomes


def report(outcome: Outcome, arguments: argparse.Namespace) -> None:
    if outcome.status == "failed":
        print(f"FAIL {outcome.name}")
        for line in outcome.detail.splitlines()[: arguments.lines]:
            print(f"    {line}")
    elif outcome.status == "skipped":
        print(f"SKIP {outcome.name}: {outcome.detail}")
    elif arguments.verbose:
        print(f"pass {outcome.name} ({outcome.seconds:.2f} s)")
    sys.stdout.flush()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="REGEX", help="run only the tests whose names match one")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("-v", "--verbose", action="store_true", help="list the tests that pass, with their times")
    parser.add_argument("--lines", type=int, default=60, help="how much of each failure to show")
    arguments = parser.parse_args()

    wanted = re.compile("|".join(pattern.removeprefix("tests/").removesuffix(".py") for pattern in arguments.patterns))
    jobs.extend([*unit_test_jobs(wanted), *function_jobs(wanted)])
    counts: collections.Counter[str] = collections.Counter()
    with multiprocessing.get_context("fork").Pool(arguments.jobs) as pool:
        for outcomes in pool.imap_unordered(run_job, range(len(jobs))):
            for outcome in outcomes:
                counts[outcome.status] += 1
                report(outcome, arguments)
    print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
    return int(counts["failed"] > 0 or not jobs)


if __name__ == "__main__":
    sys.exit(main())
