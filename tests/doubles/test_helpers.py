"""The helpers for doubles give the processor's bits on a million seeded operands."""

import re
import sys
from pathlib import Path

import support

sys.path.append(str(support.ROOT / "tools"))
from double_helpers import helpers_for

PROGRAM = Path(__file__).with_name("against_cpu.cpp")


class AgainstTheProcessor(support.TestCase):
    def compare(self, old: str = "", new: str = "") -> support.Process:
        self.write("helpers.metal", helpers_for(PROGRAM.read_text()).replace(old, new))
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
