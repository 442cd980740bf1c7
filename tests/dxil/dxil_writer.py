"""Writes DXIL compute shaders, for the inputs that no HLSL compiler would make on request.

A shader has one RWStructuredBuffer<uint> at u0. The bitcode uses no abbreviations.
"""

import struct
from dataclasses import dataclass, field

VOID, BOOL, BYTE, UINT = ("void",), ("int", 1), ("int", 8), ("int", 32)
USHORT, ULONG, FLOAT = ("int", 16), ("int", 64), ("float",)
HANDLE = ("struct", ("pointer", BYTE))
BINARY = {
    "+": 0,
    "-": 1,
    "*": 2,
    "/": 3,
    "signed /": 4,
    "%": 5,
    "signed %": 6,
    "<<": 7,
    ">>": 8,
    "&": 10,
    "|": 11,
    "^": 12,
}
COMPARE = {"==": 32, "!=": 33, "<": 36}
CASTS = {"trunc": 0, "zext": 1, "sext": 2, "fptoui": 3, "fptosi": 4, "bitcast": 11}
THREADS = 8


@dataclass(eq=False)
class Value:
    type: tuple
    number: int = 0


class Bits:
    def __init__(self):
        self.digits = []  # lowest bit first

    def fixed(self, number, width):
        self.digits += format(number, f"0{width}b")[::-1]

    def variable(self, number, width):
        more = 1 << (width - 1)
        while number >= more:
            self.fixed(number % more | more, width)
            number //= more
        self.fixed(number, width)

    def align(self):
        self.digits += "0" * (-len(self.digits) % 32)

    def block(self, kind, entries):
        """An entry is a list of a code and numbers, or a tuple of an inner block's kind and entries."""
        self.fixed(1, 2)
        self.variable(kind, 8)
        self.variable(2, 4)
        self.align()
        self.fixed(0, 32)
        start = len(self.digits)
        for entry in entries:
            if isinstance(entry, tuple):
                self.block(*entry)
                continue
            self.fixed(3, 2)
            for number in [entry[0], len(entry) - 1, *entry[1:]]:
                self.variable(number, 6)
        self.fixed(0, 2)
        self.align()
        self.digits[start - 32 : start] = format((len(self.digits) - start) // 32, "032b")[::-1]

    def bytes(self):
        return int("".join(reversed(self.digits)), 2).to_bytes(len(self.digits) // 8, "little")


def signed(number):
    return -number * 2 + 1 if number < 0 else number * 2


@dataclass(eq=False)
class Function(Value):
    """Blocks are numbered in the order of their terminators. An operand may be a Python int."""

    shader: "Shader" = None
    name: str = ""
    arguments: list = field(default_factory=list)
    body: list = field(default_factory=list)  # of each instruction, its value and how to make its record

    def add(self, type, record):
        self.body.append((Value(type), record))
        return self.body[-1][0]

    def operands(self, *values):
        return [self.shader.constant(value) if isinstance(value, int) else value for value in values]

    def compute(self, x, symbol, y):
        x, y = self.operands(x, y)
        if symbol in COMPARE:
            return self.add(BOOL, lambda at: [28, at - x.number, at - y.number, COMPARE[symbol]])
        return self.add(x.type, lambda at: [2, at - x.number, at - y.number, BINARY[symbol]])

    def cast(self, how, value, type):
        (value,) = self.operands(value)
        return self.add(type, lambda at: [3, at - value.number, self.shader.type(type), CASTS[how]])

    def part(self, whole, index):
        return self.add(whole.type[1 + index], lambda at: [26, at - whole.number, index])

    def phi(self, sources):
        """`sources` maps blocks to values, and may be filled later."""
        return self.add(
            UINT,
            lambda at: [
                16,
                self.shader.type(UINT),
                *(n for block, value in sources.items() for n in (signed(at - value.number), block)),
            ],
        )

    def call(self, callee, *arguments):
        values = self.operands(callee, *arguments)
        return self.add(callee.type[1], lambda at: [34, 0, 0, *(at - value.number for value in values)])

    def operation(self, name, result, *arguments):
        values = self.operands(*arguments)
        return self.call(self.shader.function(f"dx.op.{name}", result, *(value.type for value in values)), *values)

    def thread_index(self):
        return self.operation("flattenedThreadIdInGroup.i32", UINT, 96)

    def wave_sum(self, value):
        return self.operation(
            "waveActiveOp.i32", UINT, 119, value, self.shader.constant(0, BYTE), self.shader.constant(1, BYTE)
        )

    def store(self, index, value):
        one, no = self.shader.constant(1, BYTE), self.shader.constant(0, BOOL)
        handle = self.operation("createHandle", HANDLE, 57, one, 0, 0, no)
        self.operation("bufferStore.i32", VOID, 69, handle, index, 0, value, 0, 0, 0, one)

    def jump(self, block):
        self.add(VOID, lambda at: [11, block])

    def branch(self, condition, if_true, if_false):
        self.add(VOID, lambda at: [11, if_true, if_false, at - condition.number])

    def switch(self, selector, default, cases):
        pairs = [(self.shader.constant(number), block) for number, block in enumerate(cases)]
        self.add(
            VOID,
            lambda at: [
                12,
                self.shader.type(UINT),
                at - selector.number,
                default,
                *(n for value, block in pairs for n in (value.number, block)),
            ],
        )

    def leave(self):
        self.add(VOID, lambda at: [10])

    def records(self, first_number):
        at = first_number
        for value in [*self.arguments, *(value for value, _ in self.body)]:
            value.number = at
            at += value.type != VOID
        return [record(value.number) for value, record in self.body]


class Shader:
    def __init__(self):
        self.types, self.type_records = {}, []
        self.constants, self.functions = {}, {}
        self.properties = [4, [THREADS, 1, 1]]
        self.main = self.function("main", VOID)

    def type(self, type):
        if type not in self.types:
            kind, *parts = type
            parts = parts if kind == "int" else [self.type(part) for part in parts]
            records = {
                "void": [2],
                "float": [3],
                "int": [7, *parts],
                "pointer": [8, *parts, 0],
                "struct": [18, 0, *parts],
                "function": [21, 0, *parts],
            }
            self.types[type] = len(self.type_records)
            self.type_records.append(records[kind])
        return self.types[type]

    def constant(self, number, type=UINT):
        return self.constants.setdefault((type, number), Value(type))

    def function(self, name, result, *parameters):
        """It is a declaration until it gets instructions."""
        if name not in self.functions:
            arguments = [Value(type) for type in parameters]
            self.functions[name] = Function(
                ("function", result, *parameters), shader=self, name=name, arguments=arguments
            )
        return self.functions[name]

    def metadata(self, item, records):
        """Appends the records of a tree of lists, strings, numbers and values, and returns its number plus 1."""
        if item is None:
            return 0
        if isinstance(item, list):
            records.append([3, *(self.metadata(part, records) for part in item)])
        elif isinstance(item, str):
            records.append([1, *item.encode()])
        else:
            value = self.constant(item) if isinstance(item, int) else item
            value.number = value.number or self.number_of(value)
            records.append([2, self.type(value.type), value.number])
        return len(records)

    def number_of(self, value):
        return [*self.functions.values(), *self.constants.values()].index(value)

    def bitcode(self):
        buffer = [0, None, "Out", 0, 0, 1, 12, 0, 0, 0, [1, 4]]
        named = {
            "dx.resources": [None, [buffer], None, None],
            "dx.entryPoints": [self.main, "main", None, None, self.properties],
        }
        metadata = []
        for name, number in [(name, self.metadata(tree, metadata)) for name, tree in named.items()]:
            metadata += [[4, *name.encode()], [10, number - 1]]
        functions, values = self.functions.values(), [*self.functions.values(), *self.constants.values()]
        for number, value in enumerate(values):
            value.number = number
        declarations = [[8, self.type(function.type), 0, int(not function.body)] for function in functions]
        constants = [
            record for type, number in self.constants for record in ([1, self.type(type)], [4, signed(number)])
        ]
        symbols = [[1, function.number, *function.name.encode()] for function in functions]
        bodies = [(12, function.records(len(values))) for function in functions if function.body]
        bits = Bits()
        bits.fixed(0xDEC04342, 32)
        bits.block(
            8, [[1, 1], (17, self.type_records), *declarations, (11, constants), (15, metadata), (14, symbols), *bodies]
        )
        return bits.bytes()

    def container(self, version=0x50060):
        code = self.bitcode()
        program = struct.pack("<2I4s3I", version, 6 + len(code) // 4, b"DXIL", 0x100, 16, len(code)) + code
        return struct.pack("<4s16x4I4sI", b"DXBC", 1, 44 + len(program), 1, 36, b"DXIL", len(program)) + program


def pipeline(expected):
    return f"""
Shaders: [{{ Stage: Compute, Entry: main }}]
Buffers:
  - {{ Name: Out, Format: UInt32, Stride: 4, FillSize: {4 * len(expected)} }}
  - {{ Name: Expected, Format: UInt32, Stride: 4, Data: {expected} }}
Results: [{{ Result: Out, Rule: BufferExact, Actual: Out, Expected: Expected }}]
DescriptorSets:
  - Resources: [{{ Name: Out, Kind: RWStructuredBuffer, DirectXBinding: {{ Register: 0, Space: 0 }} }}]
"""
