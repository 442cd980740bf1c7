"""Each pass has a small module, PHASE/PASS.spvasm, and beside it PASS.diff: its IR, with what the pass changes.

After a deliberate change, run the tests with SMELT_UPDATE=1, and review what that does to the .diff files.
"""

import difflib
import os
import re
from pathlib import Path

import shader_cases
import support

HERE = Path(__file__).parent
SOURCE = support.ROOT / "src"


def listed_passes() -> list[tuple[str, str]]:
    """Each pass with its phase, in the order of the compiler's own tables."""
    tables = "".join(path.read_text() for path in SOURCE.glob("*/passes.c"))
    rows = {phase: table for table, phase in re.findall(r"IrPass \w+\[\] = (.*?)IrPhase (\w+)_phase", tables, re.S)}
    phases = re.findall(r"&(\w+)_phase", (SOURCE / "api/compile.c").read_text())
    return [(phase, name) for phase in phases for name in re.findall(r'\{"(\w+)"', rows[phase])]


PASSES = listed_passes()


def renumbered(text: str) -> str:
    """Numbers values as they appear, so that a test does not depend on what else was built."""
    numbers: dict[str, int] = {}
    return re.sub(r"%\d+\b", lambda match: f"%{numbers.setdefault(match[0], len(numbers))}", text)


def change_made_by(index: int) -> str:
    phase, name = PASSES[index]
    [run] = shader_cases.read_runs(HERE / phase / f"{name}.spvasm")
    module, _ = shader_cases.load(run)

    def dump_after(name: str) -> str:
        process = support.expect_status(support.smelt(module, *run.options, "--dump", name))
        assert "a later pass fails" not in process.stderr, process.stderr
        return process.stdout

    before = dump_after(PASSES[index - 1][1]) if index else ""
    if PASSES[index - 1][0] != phase:
        before = before.partition("\n\n")[0]  # without what the earlier phase keeps beside the IR
    old, new = ([line for line in text.splitlines() if line] for text in (before, dump_after(name)))
    lines = list(difflib.unified_diff(old, new, n=len(old), lineterm=""))[3:]
    return renumbered("".join(f"{line}\n" for line in lines))


class Passes(support.TestCase):
    def check(self, index: int) -> None:
        change = change_made_by(index)
        self.assertTrue(change, "the pass changes nothing in its own test")
        expected = HERE.joinpath(*PASSES[index]).with_suffix(".diff")
        if os.environ.get("SMELT_UPDATE"):
            expected.write_text(change)
        self.maxDiff = None
        self.assertEqual(expected.read_text(), change)

    def test_the_manual_lists_the_passes_of_each_phase_in_order(self) -> None:
        manual = (support.ROOT / "docs/architecture.md").read_text()
        for phase in {phase for phase, _ in PASSES}:
            self.assertIn(", ".join(f"`{name}`" for owner, name in PASSES if owner == phase), manual)

    def test_a_folder_cannot_include_a_later_phase(self) -> None:
        self.write("src/tidy/early.c", '#include "ir/ir.h"\n#include "bind/plan.h"\n')
        process = support.execute("python3", support.ROOT / "tools/check_includes.py", self.folder / "src")
        self.assertRegex(support.expect_status(process, 1).stderr, r"\A.*tidy/ may not include bind/plan.h\n\Z")


for _index, (_, _name) in enumerate(PASSES):
    setattr(Passes, f"test_{_name}", lambda self, index=_index: self.check(index))
