"""Random DXBC with its results. It reuses a few registers for numbers, floats and truth values under nested control
flow, which is where the reader's webs and types could go wrong."""

import random
import struct
from collections.abc import Callable

ONES = 2**32 - 1
REGISTERS = 3  # r0 to r2. The later ones count loops.
CONSTANTS = [0, 0, ONES, ONES, 1, 2, 3, 0x3F800000]
OPERATIONS: dict[str, Callable[..., int]] = {
    "mov": lambda a: a,
    "not": lambda a: a ^ ONES,
    "utof": lambda a: struct.unpack("<I", struct.pack("<f", a))[0],
    "iadd": lambda a, b: (a + b) & ONES,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "ult": lambda a, b: ONES * (a < b),
    "ine": lambda a, b: ONES * (a != b),
    "movc": lambda a, b, c: b if a else c,
}

State = dict[str, list[int]]
# Runs a statement, and tells how it was left: "break", "continue", or None.
Action = Callable[[State], str | None]


def in_order(actions: list[Action]) -> Action:
    return lambda state: next((left for action in actions if (left := action(state))), None)


class Generator:
    def __init__(self, seed: int, has_subroutines: bool) -> None:
        self.random, self.lines, self.subroutines = random.Random(seed), [], []
        self.has_subroutines, self.counters = has_subroutines, REGISTERS

    def source(self, width: int = 4) -> tuple[str, Callable[[State], list[int]]]:
        if self.random.random() < 0.2:
            values = self.random.choices(CONSTANTS, k=4)
            return f"l({', '.join(map(str, values))})", lambda state: values
        name = self.random.choice([*(f"r{n}" for n in range(REGISTERS)), "r0", "cb0[0]"])
        swizzle = self.random.choices(range(4), k=width)
        return f"{name}.{''.join('xyzw'[c] for c in swizzle)}", lambda state: [state[name][c] for c in swizzle]

    def assignment(self) -> Action:
        name, register = self.random.choice(list(OPERATIONS)), f"r{self.random.randrange(REGISTERS)}"
        mask = sorted(self.random.sample(range(4), self.random.choice([1, 1, 2, 4])))
        texts, readers = zip(*(self.source() for _ in range(OPERATIONS[name].__code__.co_argcount)), strict=True)
        self.lines.append(f"{name} {register}.{''.join('xyzw'[c] for c in mask)}, {', '.join(texts)}")

        def run(state: State) -> None:
            values = [read(state) for read in readers]
            for c in mask:
                state[register][c] = OPERATIONS[name](*(value[c] for value in values))

        return run

    def test(self, opcode: str) -> Callable[[State], bool]:
        (text, read), wanted = self.source(1), self.random.random() < 0.5
        self.lines.append(f"{opcode}:{'nz' if wanted else 'z'} {text}")
        return lambda state: bool(read(state)[0]) == wanted

    def branch(self, depth: int, jumps: list[str]) -> Action:
        holds, then, otherwise = self.test("if"), self.block(depth, jumps), in_order([])
        if self.random.random() < 0.5:
            self.lines.append("else")
            otherwise = self.block(depth, jumps)
        self.lines.append("endif")
        return lambda state: (then if holds(state) else otherwise)(state)

    def loop(self, depth: int) -> Action:
        counter, count = f"r{self.counters}", self.random.randrange(4)
        self.counters += 1
        self.lines += [f"mov {counter}.x, l(0)", "loop", f"uge {counter}.y, {counter}.x, l({count})"]
        self.lines += [f"breakc:nz {counter}.y", f"iadd {counter}.x, {counter}.x, l(1)"]
        body = self.block(depth, ["break", "continue"])
        self.lines.append("endloop")

        def run(state: State) -> None:
            any(body(state) == "break" for _ in range(count))

        return run

    def switch(self, depth: int, jumps: list[str]) -> Action:
        text, read = self.source(1)
        self.lines.append(f"switch {text}")
        cases = {}
        for values in self.random.sample([[0], [ONES, 1], ["default"], [2]], 3):
            self.lines += ["default" if value == "default" else f"case l({value})" for value in values]
            cases |= dict.fromkeys(values, self.block(depth, [*jumps, "break"]))
            self.lines.append("break")
        self.lines.append("endswitch")

        def run(state: State) -> str | None:
            left = cases.get(read(state)[0], cases.get("default", in_order([])))(state)
            return None if left == "break" else left

        return run

    def call(self, depth: int) -> Action:
        caller, self.lines = self.lines, []
        body = self.block(depth, [])
        label = f"label{len(self.subroutines)}"
        self.subroutines.append([f"label {label}", *self.lines, "ret"])
        self.lines = [*caller, f"call {label}"]
        return body

    def statement(self, depth: int, jumps: list[str]) -> Action:
        kind = self.random.randrange(14) if depth else 13
        if kind < 2:
            return self.branch(depth - 1, jumps)
        if kind < 4:
            return self.loop(depth - 1) if kind == 2 else self.switch(depth - 1, jumps)
        if kind == 4 and self.has_subroutines:
            return self.call(depth - 1)
        if kind in (5, 6) and jumps:
            jump = self.random.choice(jumps)
            holds = self.test(f"{jump}c")
            return lambda state: jump if holds(state) else None
        return self.assignment()

    def block(self, depth: int, jumps: list[str]) -> Action:
        actions = [self.statement(depth, jumps) for _ in range(self.random.randint(1, 4))]
        if jumps and self.random.random() < 0.15:
            jump = self.random.choice(jumps)
            self.lines += [jump, "mov r0.xyzw, l(9)"]  # which nothing reaches
            actions.append(lambda state: jump)
        return in_order(actions)


def program(seed: int, has_subroutines: bool, rounds: int = 30) -> str:
    generator = Generator(seed, has_subroutines)
    state = {f"r{n}": [0] * 4 for n in range(REGISTERS)} | {"cb0[0]": [0, ONES, 2, 0x40200000]}
    generator.lines += ["cs_5_0", "dcl_global_flags:refactoring", "dcl_thread_group 1, 1, 1", "dcl_uav_raw u0"]
    generator.lines += ["dcl_constant_buffer cb0[1]", f"bind b0 ConstantBuffer Format: UInt32, Data: {state['cb0[0]']}"]
    for _ in range(rounds):
        generator.block(3, [])(state)
        register = f"r{generator.random.randrange(REGISTERS)}"
        generator.lines.append(f"expect {register}.xyzw, {', '.join(map(str, state[register]))}")
    return "\n".join([*generator.lines, "ret", *(line for lines in generator.subroutines for line in lines)])
