#!/usr/bin/env python3
"""Gives one operand or result of a valid module the wrong type, many times over, and translates each such module.

Each line of the standard input is the path of a valid module, then smelt's options for it.
Each case must give an error, or MSL that smelt-sim accepts. The same seed and modules give the same cases.
The last line is the figure, and the exit status is 1 if any case gave something else.
"""

import argparse
import functools
import json
import random
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

HEADER_WORDS = 5
LINE = re.compile(r"^ *(?:%(\d+) = )?(Op\w+)(.*)$", re.MULTILINE)
ID = re.compile(r"%(\d+)")
# These define no value that an operand could name.
SKIPPED = ("OpLabel", "OpFunction", "OpLine", "OpExtInstImport", "OpString", "OpDecorationGroup")


@dataclass
class Place:
    """A word of a module that names a value or a result type, and the ids that could stand there instead."""

    word: int
    instruction: str
    values: dict[int, list[int]]  # by their types; for a result type, each type stands for itself


@dataclass
class Instruction:
    start: int  # the offset of its first word
    result: int  # 0 if it has none
    name: str
    text: str

    def ids(self) -> list[int]:
        """The result type, if it has one, and then the operands."""
        return [int(number) for number in ID.findall(self.text)]


@dataclass
class Programs:
    smelt: Path
    sim: Path
    disassembler: str
    flags: list[str]


def execute(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)


def read_words(path: Path) -> list[int]:
    return [word for (word,) in struct.iter_unpack("<I", path.read_bytes())]


def instruction_starts(words: list[int]) -> list[int]:
    starts = [HEADER_WORDS]
    while starts[-1] < len(words) and words[starts[-1]] >> 16:  # a module may be padded with zeros
        starts.append(starts[-1] + (words[starts[-1]] >> 16))
    return starts[:-1]


def disassemble(path: Path, words: list[int], disassembler: str) -> list[Instruction]:
    lines = LINE.findall(execute(disassembler, "--raw-id", "--no-header", path).stdout)
    # A string can span lines, but none comes after the types, so the two lists agree from their ends.
    pairs = zip(reversed(instruction_starts(words)), reversed(lines), strict=False)
    return [Instruction(start, int(result or 0), name, text) for start, (result, name, text) in pairs][::-1]


def choose_place(words: list[int], instructions: list[Instruction], rng: random.Random) -> Place | None:
    """The replacements are global or come earlier in the same block, so that only the type is wrong."""
    names = [instruction.name for instruction in instructions]
    code = range(names.index("OpFunction"), len(names)) if "OpFunction" in names else range(0)
    candidates = [index for index in code if names[index] not in SKIPPED and "%" in instructions[index].text]
    if not candidates:
        return None
    chosen = rng.choice(candidates)

    types = {instruction.result for instruction in instructions[: code.start] if instruction.name.startswith("OpType")}
    type_of = {
        instruction.result: words[instruction.start + 1]
        for instruction in instructions
        if instruction.result and instruction.name not in SKIPPED and instruction.result not in types
    }
    block_start = max(index for index in range(code.start, chosen) if names[index] in ("OpLabel", "OpFunction"))
    in_scope = [i.result for i in instructions[: code.start] + instructions[block_start:chosen] if i.result in type_of]

    target = instructions[chosen]
    operands = [number for number in target.ids() if number in type_of]
    if not operands:
        return None
    if target.result and rng.random() < 0.2:
        others = sorted(types - {0, type_of[target.result]})
        return Place(target.start + 1, target.name + target.text, {number: [number] for number in others})
    old = rng.choice(operands)
    values = defaultdict(list)
    for value in in_scope:
        if type_of[value] != type_of[old]:
            values[type_of[value]].append(value)
    return Place(words.index(old, target.start + 1), target.name + target.text, values) if values else None


def translate(programs: Programs, module: Path, options: tuple[str, ...]) -> tuple[str, str]:
    """Returns "refused", "checked" or "failed", and a message."""
    with tempfile.TemporaryDirectory() as folder:
        msl, reflection = Path(folder, "shader.metal"), Path(folder, "shader.json")
        process = execute(programs.smelt, module, *options, *programs.flags, "-o", msl, "--reflection", reflection)
        if process.returncode:
            is_clean = process.returncode == 1 and "error: " in process.stderr and "internal" not in process.stderr
            return "refused" if is_clean else "failed", f"exit {process.returncode}: {process.stderr}"
        target = json.loads(reflection.read_text())
        platform = ["--msl-ios"] if target["platform"] == "ios" else []
        process = execute(programs.sim, "check", msl, "--msl-version", str(target["msl_version"]), *platform)
        return "failed" if process.returncode else "checked", process.stderr


def run_cases(programs: Programs, modules: list[list[str]], seed: int, count: int, keep: Path | None) -> Counter[str]:
    """Each module is its path and then smelt's options for it. One that fails as it is gives no cases."""

    @functools.cache
    def outcome_unchanged(path: Path, options: tuple[str, ...]) -> str:
        return translate(programs, path, options)[0]

    outcomes: Counter[str] = Counter()
    rng = random.Random(seed)
    with tempfile.NamedTemporaryFile(suffix=".spv") as file:
        for _ in range(100 * count):
            if outcomes.total() == count:
                break
            name, *rest = rng.choice(modules)
            path, options = Path(name), tuple(rest)
            words = read_words(path)
            place = choose_place(words, disassemble(path, words, programs.disassembler), rng)
            if not place or execute(programs.smelt, path, *options).returncode:
                continue
            old, new = words[place.word], rng.choice(rng.choice(list(place.values.values())))
            words[place.word] = new
            Path(file.name).write_bytes(struct.pack(f"<{len(words)}I", *words))
            outcome, message = translate(programs, Path(file.name), options)
            if outcome == "failed" and outcome_unchanged(path, options) == "failed":
                continue
            outcomes[outcome] += 1
            if outcome == "failed":
                first_error = next((line for line in message.splitlines() if "error" in line), message)
                print(
                    f"case {outcomes.total()}, {path.name}: %{new} for %{old} in {place.instruction}\n    {first_error}"
                )
                if keep:
                    keep.mkdir(parents=True, exist_ok=True)
                    (keep / f"{seed}-{outcomes.total()}.spv").write_bytes(Path(file.name).read_bytes())
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smelt", type=Path, default=Path("build/smelt"))
    parser.add_argument("--sim", type=Path, default=Path("build/smelt-sim"))
    parser.add_argument("--spirv-dis", default="spirv-dis")
    parser.add_argument("--flags", default="", help="more flags for smelt, as in --flags=--no-validate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the modules that fail")
    args = parser.parse_args()
    programs = Programs(args.smelt, args.sim, args.spirv_dis, args.flags.split())
    modules = [shlex.split(line) for line in sys.stdin if line.strip()]
    outcomes = run_cases(programs, modules, args.seed, args.count, args.keep)
    print(
        f"{outcomes.total()} modules: "
        + ", ".join(f"{outcomes[key]} {key}" for key in ("refused", "checked", "failed"))
    )
    return int(outcomes["failed"] > 0 or outcomes.total() < args.count)


if __name__ == "__main__":
    sys.exit(main())
