"""Expressions that are defined for all inputs.

Integers wrap. Floats stay multiples of 1/64 within +-8, so that one product and a few sums of them are exact.
"""

from dataclasses import dataclass, field
from random import Random

from .datatypes import BOOL, DOUBLE, FLOAT, INT, UINT, Array, Matrix, Struct, Type, TypePool, Vector

# These need the digits or the range of a double. A root is no multiple of 1/64, but is never near one that it misses.
DOUBLE_TEMPLATES = [
    "fract({a} * 1073741824.0 + {b})",
    "fract(fma({a}, {T}(4294967296.0), {b}) * 0.25) * 4.0",  # lavapipe would fold a `mod` of constants in float
    "ldexp(ldexp({a}, {I}(-600)) * ldexp({b}, {I}(-300)), {I}(900))",
    "sqrt(abs({a}))",
    "trunc({a} / 0.25) * sign({b}) + ceil({c})",
]


@dataclass(frozen=True)
class Place:
    text: str
    type: Type
    writable: bool = True


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: tuple[tuple[str, Type], ...]  # each with "in" or "inout"


def part_count(type_: Type) -> int:
    if isinstance(type_, Struct):
        return len(type_.members)
    if isinstance(type_, Array):
        return type_.length
    return type_.columns if isinstance(type_, Matrix) else type_.width


def part(place: Place, index: int, subscript: str = "") -> Place:
    """A member, element, column or component. A subscript replaces the index, except in a struct."""
    whole = place.type
    if isinstance(whole, Struct):
        return Place(f"{place.text}.m{index}", whole.members[index], place.writable)
    inner: Type
    if isinstance(whole, Array):
        inner = whole.element
    else:
        inner = Vector(whole.scalar, whole.rows) if isinstance(whole, Matrix) else Vector(whole.scalar)
    return Place(f"{place.text}[{subscript or index}]", inner, place.writable)


def convert(text: str, source: Vector, target: Vector) -> str:
    """Between vectors of one width."""
    if source == target:
        return text
    if source.scalar.kind == "float" and target.scalar.kind in ("int", "uint"):
        return f"{target}({Vector(INT, source.width)}({Vector(FLOAT, source.width)}({text}) * 64.0))"
    if target.scalar.kind == "float" and source.scalar.kind in ("int", "uint"):
        return f"{target}({Vector(FLOAT, source.width)}({Vector(INT, source.width)}({text}) & 255) / 32.0 - 4.0)"
    return f"{target}({text})"


@dataclass
class Expressions:
    random: Random
    types: TypePool
    places: list[Place] = field(default_factory=list)  # the variables in scope
    functions: list[Function] = field(default_factory=list)
    calls_left: int = 0

    def step(self, place: Place, depth: int) -> Place:
        count = part_count(place.type)
        dynamic = depth > 0 and not isinstance(place.type, Struct) and self.random.random() < 0.4
        subscript = f"{self.value(Vector(UINT), depth - 1)} % {count}u" if dynamic else ""
        return part(place, self.random.randrange(count), subscript)

    def place(self, depth: int, writable: bool = False, stop: float = 0.0) -> Place:
        """A vector or scalar inside some variable; at each level there is a chance to stop early."""
        place = self.random.choice([p for p in self.places if p.writable or not writable])
        while not isinstance(place.type, Vector) and self.random.random() >= stop:
            place = self.step(place, depth)
        if isinstance(place.type, Vector) and place.type.width > 1 and self.random.random() < 0.25:
            place = self.step(place, depth)
        return place

    def place_of(self, type_: Type, writable: bool = False) -> Place | None:
        candidates = (self.place(0, writable, stop=0.3) for _ in range(30))
        return next((place for place in candidates if place.type == type_), None)

    def literal(self, type_: Vector) -> str:
        def lane() -> str:
            scalar = type_.scalar
            if scalar.kind == "bool":
                return self.random.choice(["true", "false"])
            if scalar.kind == "float":
                return str(self.random.randint(-32, 32) / 8)
            sign = 1 << (scalar.bits - 1)
            bits = self.random.choice([0, 1, 2, 7, sign, sign - 1, 2 * sign - 1, self.random.getrandbits(scalar.bits)])
            return f"{bits:#x}u{'l' if scalar.bits == 64 else ''}"

        return f"{type_}({', '.join(lane() for _ in range(type_.width))})"

    def load(self, type_: Vector, depth: int) -> str:
        place = self.place(depth)
        assert isinstance(place.type, Vector)
        text, source = place.text, Vector(place.type.scalar, type_.width)
        if place.type.width == 1 and type_.width > 1:
            text = f"{source}({text})"
        elif place.type.width != type_.width or (type_.width > 1 and self.random.random() < 0.3):
            text += "." + "".join(self.random.choices("xyzw"[: place.type.width], k=type_.width))
        return convert(text, source, type_)

    def call(self, function: Function, depth: int) -> str | None:
        arguments = []
        for direction, type_ in function.parameters:
            place = self.place_of(type_, writable=True) if direction == "inout" else None
            if direction == "inout" and not place:
                return None
            arguments.append(place.text if place else self.value(type_, depth - 1))
        self.calls_left -= 1
        return f"{function.name}({', '.join(arguments)})"

    def fill(self, template: str, type_: Vector, depth: int, **operands: Vector) -> str:
        """{T} is the type, {I} ints as wide, {a} to {c} values of it, {m} a mask, and other operands are as given."""
        operands = {"a": type_, "b": type_, "c": type_, "m": Vector(BOOL, type_.width), **operands}
        values = {name: self.value(t, depth - 1) for name, t in operands.items() if f"{{{name}}}" in template}
        return template.format(T=type_, I=Vector(INT, type_.width), bits=type_.scalar.bits, **values)

    def integer(self, type_: Vector, depth: int) -> str:
        templates = [f"({{a}} {operator} {{b}})" for operator in "++--**&|^"]
        templates += [f"({{a}} {operator} (({{b}} & {{T}}(63)) + {{T}}(1)))" for operator in "/%"]
        templates += [f"({{a}} {operator} ({{b}} & {{T}}({{bits}} - 1)))" for operator in ("<<", ">>", ">>")]
        templates += ["(~{a})", "(-({a}))", "min({a}, {b})", "max({a}, {b})", "mix({a}, {b}, {m})"]
        templates += ["clamp({a}, {T}(3), {T}(100))"]
        if type_.scalar.kind == "int":
            templates += ["abs({a})", "sign({a})"]
        if type_.scalar.bits == 32:
            offset = self.random.randrange(32)
            field = f"{offset}, {self.random.randint(1, 32 - offset)}"
            templates += ["{T}(bitCount({a}))", "{T}(findLSB({a}))", "bitfieldReverse({a})"]
            # lavapipe gets findMSB wrong where it can see that the operand was converted from a float.
            templates += ["{T}(findMSB({a} ^ {T}(opaque)))"]
            templates += [f"bitfieldExtract({{a}}, {field})", f"bitfieldInsert({{a}}, {{b}}, {field})"]
        return self.fill(self.random.choice(templates), type_, depth)

    def floating(self, type_: Vector, depth: int) -> str:
        if type_.scalar not in (FLOAT, DOUBLE):
            return f"{type_}({self.floating(Vector(FLOAT, type_.width), depth)})"
        other = Vector(type_.scalar, self.random.randint(2, 4))
        templates = [
            "{a} * {b} + {c}",
            "{a} - ({b} - {c})",
            "-({a})",
            "min({a}, {b})",
            "abs({a})",
            "mix({a}, {b}, {m})",
        ]
        templates += ["mod({a}, 2.0)", "fract({a})", "step({a}, {b})", "{T}(dot({v}, {w}))"]
        if type_.scalar == DOUBLE:
            # lavapipe rounds a double's ties toward zero.
            templates += [*DOUBLE_TEMPLATES, "roundEven({a} + 0.0078125)"]
        else:
            templates += ["roundEven({a})"]
        if type_.width > 1 and self.random.random() < 0.3:
            left, right = Matrix(other.width, type_.width, type_.scalar), Matrix(type_.width, other.width, type_.scalar)
            on_left = self.random.random() < 0.5
            matrix = self.value(left if on_left else right, depth - 1)
            templates = [f"{matrix} * {{v}}" if on_left else f"{{v}} * {matrix}"]
        exact = self.fill(self.random.choice(templates), type_, depth, v=other, w=other)
        return f"clamp(floor(({exact}) * 16.0) / 16.0, -8.0, 8.0)"

    def boolean(self, type_: Vector, depth: int) -> str:
        compared = Vector(self.random.choice([s for s in self.types.scalars if s != BOOL]), type_.width)
        if type_.width > 1:
            names = ["lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "equal", "notEqual"]
            templates = [f"{name}({{x}}, {{y}})" for name in names] + ["not({a})", "mix({a}, {b}, {m})"]
        else:
            templates = [f"({{x}} {operator} {{y}})" for operator in ("<", "<=", ">", ">=", "==", "!=")]
            templates += ["({a} && {b})", "({a} || {b})", "({a} ^^ {b})", "(!{a})", "any({v})", "all({v})"]
        mask = Vector(BOOL, self.random.randint(2, 4))
        return self.fill(self.random.choice(templates), type_, depth, x=compared, y=compared, v=mask)

    def vector(self, type_: Vector, depth: int) -> str:
        roll = self.random.random()
        if depth <= 0 or roll < 0.2:
            return self.literal(type_) if self.random.random() < 0.2 else self.load(type_, depth)
        if roll < 0.3:
            source = Vector(self.random.choice(self.types.scalars), type_.width)
            return convert(self.value(source, depth - 1), source, type_)
        if roll < 0.36 and type_.width > 1:
            first = self.random.randint(1, type_.width - 1)
            halves = {"x": Vector(type_.scalar, first), "y": Vector(type_.scalar, type_.width - first)}
            return self.fill("{T}({x}, {y})", type_, depth, **halves)
        by_kind = {"bool": self.boolean, "float": self.floating}
        return by_kind.get(type_.scalar.kind, self.integer)(type_, depth)

    def aggregate(self, type_: Type, depth: int) -> str:
        place = self.place_of(type_) if self.random.random() < 0.8 else None
        if place:
            return place.text
        if isinstance(type_, Matrix) and depth > 0 and self.random.random() < 0.3:
            return f"transpose({self.value(Matrix(type_.rows, type_.columns, type_.scalar), depth - 1)})"
        parts = (part(Place("", type_), index).type for index in range(part_count(type_)))
        return f"{type_}({', '.join(self.value(inner, 0) for inner in parts)})"

    def value(self, type_: Type, depth: int) -> str:
        roll = self.random.random() if depth > 0 else 1
        if roll < 0.06:
            condition = self.value(Vector(BOOL), depth - 1)
            return f"({condition} ? {self.value(type_, depth - 1)} : {self.value(type_, depth - 1)})"
        if roll < 0.2 and self.functions and self.calls_left > 0:
            function = self.random.choice(self.functions)
            result = function.result
            convertible = isinstance(result, Vector) and isinstance(type_, Vector) and result.width == type_.width
            call = self.call(function, depth) if convertible or result == type_ else None
            if call:
                return (
                    convert(call, result, type_) if isinstance(result, Vector) and isinstance(type_, Vector) else call
                )
        return self.vector(type_, depth) if isinstance(type_, Vector) else self.aggregate(type_, depth)
