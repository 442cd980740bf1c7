"""The helpers for doubles give the processor's bits on a million seeded operands."""

import re
from pathlib import Path

import support

HELPERS = {path.stem: path.read_text() for path in (support.ROOT / "src/msl/support").glob("*.metal")}
PROGRAM = Path(__file__).with_name("against_cpu.cpp")


def add_helpers(source: str, texts: dict[str, str], user: str = "") -> None:
    """Adds those that the source mentions, each after the ones that it uses."""
    for name in re.findall(r"smelt_(\w+)", source):
        if name in HELPERS and name not in texts and name != user:
            add_helpers(HELPERS[name], texts, name)
            texts[name] = HELPERS[name]


class AgainstTheProcessor(support.TestCase):
    def compare(self, old: str = "", new: str = "") -> support.Process:
        texts: dict[str, str] = {}
        add_helpers(PROGRAM.read_text(), texts)
        self.write("helpers.metal", "\n".join(texts.values()).replace(old, new))
        program = self.folder / "against_cpu"
        # Metal takes a shift's count modulo the width, but no helper may rely on that, or on signed overflow.
        flags = ["-std=c++17", "-O1", "-ffp-contract=off", "-fsanitize=undefined", "-fsanitize-trap=undefined"]
        support.expect_status(
            support.execute(support.tool("clang++-19"), *flags, "-I", self.folder, PROGRAM, "-o", program)
        )
        return support.execute(program)

    def test_every_bit_agrees(self):
        failures, *special_operands = map(int, re.findall(r"\d+", support.expect_status(self.compare()).stdout))
        self.assertEqual(failures, 0)
        self.assertGreater(min(special_operands), 1000)

    def test_a_tie_that_rounds_the_wrong_way_is_noticed(self):
        support.expect_status(self.compare(" + (below & 1ul) > 0x400ul", " >= 0x400ul"), 1)
