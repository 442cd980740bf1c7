"""Runs the shaders in tests/shaders by the directives in their comments. DEVELOPERS.md describes them."""

import json
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import support

SUFFIXES = (*support.SOURCE_SUFFIXES, ".test")
BYTECODE_SUFFIXES = (".dxil", ".dxbc")
DIRECTIVE = re.compile(r"^[ \t]*(?://|;|#) ([A-Z][A-Z-]+):[ \t]*(.*?)\s*$", re.MULTILINE)
PART = re.compile(r"^(?:#|//)--- +(\S+).*\n", re.MULTILINE)
KNOWN = {
    "FRONT-END",
    "RUN",
    "HAS",
    "LACKS",
    "MATCHES",
    "REFLECTS",
    "WARNING",
    "ERROR",
    "DIFF",
    "NO-EXECUTE",
    "NEW-DRIVER",
}


@dataclass
class Run:
    """One translation of a shader, and what must hold of it."""

    path: Path
    options: list[str]
    directives: list[tuple[str, str]]

    def values(self, name: str) -> list[str]:
        return [value for key, value in self.directives if key == name]


def read_runs(path: Path) -> list[Run]:
    """Directives before the first RUN apply to every run."""
    common: list[tuple[str, str]] = []
    runs: list[Run] = []
    for key, value in DIRECTIVE.findall(path.read_text()):
        if key == "RUN":
            options = shlex.split(value.replace("%DIR", shlex.quote(str(path.parent))))
            runs.append(Run(path, options, [*common]))
        else:
            (runs[-1].directives if runs else common).append((key, value))
    return runs or [Run(path, [], common)]


def holds(expected: Any, actual: Any) -> bool:
    """Objects may have more keys than expected. A list of objects may have more items; other lists must be equal."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(k in actual and holds(v, actual[k]) for k, v in expected.items())
    if isinstance(expected, list) and expected and isinstance(expected[0], dict) and isinstance(actual, list):
        return all(any(holds(wanted, item) for item in actual) for wanted in expected)
    return bool(expected == actual)


def expect_text(run: Run, text: str) -> None:
    faults = [f"missing: {value}" for value in run.values("HAS") if value not in text]
    faults += [f"unwanted: {value}" for value in run.values("LACKS") if value in text]
    faults += [f"no match: {value}" for value in run.values("MATCHES") if not re.search(value, text)]
    if faults:
        raise AssertionError("\n".join([*faults, text]))


def expect_messages(wanted: list[str], messages: str) -> None:
    if any(value not in messages for value in wanted):
        raise AssertionError(f"expected {wanted} in the messages:\n{messages}")


def parts_of(path: Path, suffixes: str | tuple[str, ...]) -> list[tuple[str, str]]:
    """The name and text of those parts of a .test file that have such a suffix."""
    pieces = PART.split(path.read_text())
    return [(name, text) for name, text in zip(pieces[1::2], pieces[2::2], strict=True) if name.endswith(suffixes)]


def bytecode_of(source: Path) -> Path | None:
    """The container beside a shader, if it has one. Tests do not need fxc or dxc, so it is kept compiled."""
    return next((path for path in map(source.with_suffix, BYTECODE_SUFFIXES) if path.exists()), None)


def load(run: Run) -> tuple[Path, str | None]:
    """Returns the SPIR-V file or the container, and the pipeline if the case is a .test file."""
    flags = shlex.split(" ".join(run.values("FRONT-END")))
    bytecode = bytecode_of(run.path)
    if run.path.suffix != ".test":
        return bytecode or support.compile_file(run.path, flags), None
    name, source = parts_of(run.path, support.SOURCE_SUFFIXES)[-1]
    return bytecode or support.compile_text(source, name, flags), parts_of(run.path, ".yaml")[0][1]


def perform(run: Run) -> None:
    if unknown := {key for key, _ in run.directives} - KNOWN:
        raise AssertionError(f"unknown directives: {sorted(unknown)}")
    module, pipeline = load(run)
    if errors := run.values("ERROR"):
        expect_messages(errors, support.expect_status(support.smelt(module, *run.options), 1).stderr)
        return

    translation = support.translate(module, *run.options)
    expect_text(run, translation.msl)
    expect_messages(run.values("WARNING"), translation.warnings)
    for value in run.values("REFLECTS"):
        if not holds(json.loads(value), translation.reflection):
            raise AssertionError(f"reflection lacks {value}:\n{json.dumps(translation.reflection)}")
    if any(option.startswith("--dump") for option in run.options) or "SMELT_TRANSLATE_ONLY" in os.environ:
        return

    translation.check()
    if pipeline and not run.values("NO-EXECUTE"):
        support.run(pipeline, module, *run.options)
    for value in run.values("DIFF"):
        if run.values("NEW-DRIVER"):
            support.require_new_driver()
        support.diff(module, *run.options, *shlex.split(value))
