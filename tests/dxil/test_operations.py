"""Operations at the edges where Direct3D and Metal differ, and those that dxc seldom or never emits."""

import math
import struct

from dxil_writer import BOOL, BYTE, FLOAT, UINT, ULONG, USHORT, Shader, pipeline

import support

ALL_ONES = 2**32 - 1
COUNT_BITS, FIRST_LOW, FIRST_HIGH, FIRST_SIGNED_HIGH = 31, 32, 33, 34


class Operations(support.TestCase):
    def setUp(self):
        super().setUp()
        self.shader = Shader()
        self.f = self.shader.main
        self.zero = self.f.compute(self.f.thread_index(), ">>", 8)  # hides constants from smelt
        self.expected = []

    def number(self, value, type=UINT):
        if type == FLOAT:
            return self.f.cast("bitcast", self.number(*struct.unpack("<I", struct.pack("<f", value))), FLOAT)
        zero = self.zero if type == UINT else self.f.cast("zext" if type == ULONG else "trunc", self.zero, type)
        return self.f.compute(zero, "|", self.shader.constant(value, type))

    def operation(self, opcode, result, *arguments):
        name = ".".join(str(part) for value in self.f.operands(*arguments) for part in value.type)
        return self.f.operation(f"{opcode}.{name}", result, opcode, *arguments)

    def expect(self, value, expected):
        self.f.store(len(self.expected), self.f.cast("zext", value, UINT) if value.type == BOOL else value)
        self.expected.append(expected % 2**32)

    def check(self):
        self.f.leave()
        support.run(pipeline(self.expected), self.write("shader.dxil", self.shader.container()))

    def test_division_and_shifts_are_always_defined(self):
        for x, symbol, y, expected in [
            (7, "/", 0, ALL_ONES),
            (7, "%", 0, ALL_ONES),
            (-7, "signed /", 2, -3),
            (-7, "signed %", 2, -1),
            (-(2**31), "signed /", -1, -(2**31)),
            (1, "<<", 33, 2),
            (8, ">>", 66, 2),
        ]:
            self.expect(self.f.compute(self.number(x), symbol, self.number(y)), expected)
        self.check()

    def test_floats_become_the_nearest_integer_in_range(self):
        for how, x, expected in [
            ("fptoui", -3.5, 0),
            ("fptoui", 1e20, ALL_ONES),
            ("fptoui", math.nan, 0),
            ("fptosi", -3.5, -3),
            ("fptosi", -math.inf, -(2**31)),
            ("fptosi", 3e9, 2**31 - 1),
        ]:
            self.expect(self.f.cast(how, self.number(x, FLOAT), UINT), expected)
        self.expect(self.f.cast("sext", self.f.compute(self.zero, "==", 0), UINT), -1)
        self.expect(self.f.cast("sext", self.number(-2, USHORT), UINT), -2)
        self.expect(self.f.cast("zext", self.number(-2, USHORT), UINT), 0xFFFE)
        self.check()

    def test_classes_of_floats(self):
        nan, infinite, finite, normal = 8, 9, 10, 11
        for x, classes in [(math.nan, {nan}), (-math.inf, {infinite}), (1e-40, {finite}), (-2.0, {finite, normal})]:
            for opcode in nan, infinite, finite, normal:
                self.expect(self.operation(opcode, BOOL, self.number(x, FLOAT)), opcode in classes)
        self.check()

    def test_bit_searches_of_each_width(self):
        for width, type in (16, USHORT), (32, UINT), (64, ULONG):
            for x in 0, -1, 6, -7, 5 << (width - 4), -(1 << (width - 3)):
                digits = format(x % 2**width, f"0{width}b")
                value = self.number(x, type)
                self.expect(self.operation(COUNT_BITS, UINT, value), digits.count("1"))
                self.expect(self.operation(FIRST_LOW, UINT, value), digits[::-1].find("1"))
                self.expect(self.operation(FIRST_HIGH, UINT, value), digits.find("1"))
                self.expect(self.operation(FIRST_SIGNED_HIGH, UINT, value), digits.find("0" if x < 0 else "1"))
        self.check()

    def test_operations_with_two_results(self):
        signed_product, product, quotient, carry, borrow = range(41, 46)
        for opcode, x, y, expected in [
            (signed_product, -2, 3, (-1, -6)),
            (product, -2, 3, (2, -6)),
            (quotient, 7, 2, (3, 1)),
            (carry, -1, 2, (1, 1)),
            (borrow, 1, 2, (-1, 1)),
        ]:
            pair = ("struct", UINT, BOOL if opcode >= carry else UINT)
            result = self.operation(opcode, pair, self.number(x), self.number(y))
            for index in 0, 1:
                self.expect(self.f.part(result, index), expected[index])
        self.check()

    def test_bytes_in_a_word(self):
        signed_dot, dot, unpack, pack = 163, 164, 219, 220
        word = self.number(0x7F80FF02)
        self.expect(self.operation(signed_dot, UINT, 1, word, 0x01010203), 1 + 127 - 128 - 2 + 6)
        self.expect(self.operation(dot, UINT, 1, word, 0x01010203), 1 + 127 + 128 + 510 + 6)
        for mode, expected in enumerate([(2, 255, 128, 127), (2, -1, -128, 127)]):
            parts = self.operation(unpack, ("struct", *[UINT] * 4), self.shader.constant(mode, BYTE), word)
            for index in range(4):
                self.expect(self.f.part(parts, index), expected[index])
        numbers = [self.number(x) for x in (300, -300, 200, -5)]
        for mode, expected in enumerate([0xFBC8D42C, 0x00C800FF, 0xFB7F807F]):
            self.expect(self.operation(pack, UINT, self.shader.constant(mode, BYTE), *numbers), expected)
        self.check()

    def test_phis_that_swap(self):
        f = self.f
        firsts, seconds, counts = {0: self.number(3)}, {0: self.number(5)}, {0: self.zero}
        f.jump(1)
        first, second, count = f.phi(firsts), f.phi(seconds), f.phi(counts)
        firsts[1], seconds[1], counts[1] = second, first, f.compute(count, "+", 1)
        f.branch(f.compute(count, "<", 3), 1, 2)
        for value, expected in (first, 5), (second, 3), (count, 3), (counts[1], 4):
            self.expect(value, expected)
        self.check()
