"""The types of the generated programs."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Scalar:
    name: str
    vector_prefix: str
    kind: str  # "int", "uint", "float" or "bool"
    bits: int


BOOL = Scalar("bool", "bvec", "bool", 32)
INT = Scalar("int", "ivec", "int", 32)
UINT = Scalar("uint", "uvec", "uint", 32)
FLOAT = Scalar("float", "vec", "float", 32)
DOUBLE = Scalar("double", "dvec", "float", 64)
HALF = Scalar("float16_t", "f16vec", "float", 16)
OTHER_WIDTHS = [Scalar(f"{k}{bits}_t", f"{k[0]}{bits}vec", k, bits) for k in ("int", "uint") for bits in (8, 16, 64)]


@dataclass(frozen=True)
class Vector:
    """A scalar is a vector of one."""

    scalar: Scalar
    width: int = 1

    def __str__(self) -> str:
        return self.scalar.name if self.width == 1 else f"{self.scalar.vector_prefix}{self.width}"


@dataclass(frozen=True)
class Matrix:
    columns: int
    rows: int
    scalar: Scalar = FLOAT

    def __str__(self) -> str:
        return f"{'d' * (self.scalar == DOUBLE)}mat{self.columns}x{self.rows}"


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int

    def __str__(self) -> str:
        base, bracket, inner = str(self.element).partition("[")
        return f"{base}[{self.length}]{bracket}{inner}"


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple["Type", ...]

    def __str__(self) -> str:
        return self.name

    def declaration(self) -> str:
        return f"struct {self.name} {{ {' '.join(f'{t} m{i};' for i, t in enumerate(self.members))} }};"


Type = Vector | Matrix | Array | Struct


def scalar_count(type_: Type) -> int:
    if isinstance(type_, Vector):
        return type_.width
    if isinstance(type_, Matrix):
        return type_.columns * type_.rows
    if isinstance(type_, Array):
        return type_.length * scalar_count(type_.element)
    return sum(map(scalar_count, type_.members))


class TypePool:
    """Each program has a few scalar types of its own, so that its values meet."""

    LARGEST = 40

    def __init__(self, random: Random, has_doubles: bool) -> None:
        self.random = random
        self.scalars = [INT, UINT, FLOAT, BOOL, *random.sample([*OTHER_WIDTHS, HALF], random.randint(0, 3))]
        self.scalars += 2 * [DOUBLE] * has_doubles
        self.matrix_scalars = [FLOAT, *[DOUBLE] * has_doubles]
        self.structs: list[Struct] = []
        for index in range(random.randint(1, 3)):
            self.structs.append(Struct(f"S{index}", tuple(self.stored() for _ in range(random.randint(1, 5)))))

    def vector(self) -> Vector:
        return Vector(self.random.choice(self.scalars), self.random.choice([1, 1, 2, 3, 3, 4]))

    def stored(self) -> Type:
        """For buffers, where glslang emits invalid code to copy an aggregate that holds Booleans."""
        type_ = self.any()
        return self.stored() if str(type_).startswith((BOOL.name, BOOL.vector_prefix)) else type_

    def any(self) -> Type:
        roll = self.random.random()
        type_: Type = self.vector()
        if roll < 0.2:
            type_ = Array(self.any(), self.random.randint(1, 3))
        elif roll < 0.35:
            type_ = Matrix(
                self.random.randint(2, 4), self.random.randint(2, 4), self.random.choice(self.matrix_scalars)
            )
        elif roll < 0.55 and self.structs:
            type_ = self.random.choice(self.structs)
        return type_ if scalar_count(type_) <= self.LARGEST else self.vector()
