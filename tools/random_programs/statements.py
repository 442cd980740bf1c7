"""Statements and functions. Every loop is counted."""

from collections.abc import Callable, Iterator
from random import Random

from .datatypes import BOOL, UINT, Type, TypePool, Vector
from .expressions import Expressions, Function, Place, convert, part, part_count


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


def vectors_in(place: Place) -> Iterator[Place]:
    if isinstance(place.type, Vector):
        yield place
    else:
        for index in range(part_count(place.type)):
            yield from vectors_in(part(place, index))


class Statements:
    def __init__(self, random: Random, has_doubles: bool) -> None:
        self.random = random
        self.types = TypePool(self.random, has_doubles)
        self.scope = Expressions(self.random, self.types)
        self.name_count = 0
        self.statements_left = 0
        self.result: Type | None = None  # of the function being written
        self.special: list[Callable[[], list[str]]] = []  # the statements that a program's resources bring along

    def name(self, stem: str) -> str:
        self.name_count += 1
        return f"{stem}{self.name_count}"

    def condition(self) -> str:
        return self.scope.value(Vector(BOOL), self.random.randint(1, 2))

    def declaration(self) -> list[str]:
        type_, name = self.types.any(), self.name("v")
        line = f"{type_} {name} = {self.scope.value(type_, 2)};"
        self.scope.places.append(Place(name, type_))
        return [line]

    def assignment(self) -> list[str]:
        target = self.scope.place(1, writable=True, stop=0.25)
        text, type_, operator = target.text, target.type, "="
        if isinstance(type_, Vector) and type_.width > 1 and self.random.random() < 0.25:
            lanes = self.random.sample("xyzw"[: type_.width], self.random.randint(1, type_.width))
            text, type_ = f"{text}.{''.join(lanes)}", Vector(type_.scalar, len(lanes))
        if isinstance(type_, Vector) and type_.scalar.kind in ("int", "uint"):
            operator = self.random.choice(["=", "=", "+=", "^=", "*="])
        return [f"{text} {operator} {self.scope.value(type_, self.random.randint(1, 3))};"]

    def swap(self) -> list[str]:
        first = self.scope.place(0, writable=True, stop=0.25)
        second, name = self.scope.place_of(first.type, writable=True) or first, self.name("t")
        return [f"{first.type} {name} = {first.text};", f"{first.text} = {second.text};", f"{second.text} = {name};"]

    def call(self) -> list[str]:
        possible = self.scope.functions and self.scope.calls_left > 0
        call = self.scope.call(self.random.choice(self.scope.functions), 2) if possible else None
        return [f"{call};"] if call else self.assignment()

    def digest(self, places: list[Place]) -> list[str]:
        """Folds the variables into the thread's hash, so that no value goes unseen."""
        lines = []
        for place in places:
            vectors = list(vectors_in(place))
            for vector in self.random.sample(vectors, min(len(vectors), 3)):
                assert isinstance(vector.type, Vector)
                lanes = convert(vector.text, vector.type, Vector(UINT, vector.type.width))
                lines.append(f"see(uvec4({lanes}{', 0u' * (4 - vector.type.width)}));")
        return lines

    def jump(self, exits: list[str]) -> str:
        leave = f"return {self.scope.value(self.result, 1)}" if self.result else "return"
        return f"{self.random.choice([*exits, *exits, leave])};"

    def block(self, depth: int, exits: list[str], may_jump: bool = False) -> list[str]:
        outer = len(self.scope.places)
        lines = [f"hash = hash * 33u + {self.random.randrange(1000)}u;"]
        for _ in range(self.random.randint(1, 3) if depth else 6):
            lines += self.statement(depth, exits)
        lines += self.digest(self.scope.places[outer:])
        if may_jump and self.random.random() < (0.4 if exits else 0.15):
            lines.append(self.jump(exits))
        del self.scope.places[outer:]
        return indented(lines)

    def branch(self, depth: int, exits: list[str]) -> list[str]:
        lines = [f"if ({self.condition()}) {{", *self.block(depth + 1, exits, may_jump=True)]
        if self.random.random() < 0.5:
            lines += ["} else {", *self.block(depth + 1, exits, may_jump=True)]
        return [*lines, "}"]

    def loop(self, depth: int) -> list[str]:
        i, limit = self.name("i"), self.random.randint(1, 4)
        also = f" && {self.condition()}" if self.random.random() < 0.3 else ""
        step = f", {self.assignment()[0][:-1]}" if self.random.random() < 0.3 else ""
        self.scope.places.append(Place(i, Vector(UINT), writable=False))
        body = self.block(depth + 1, ["break", "continue"], may_jump=self.random.random() < 0.2)
        self.scope.places.pop()
        start = f"uint {i} = 0u;"
        forms = [
            [f"for ({start} {i} < {limit}u{also}; {i}++{step}) {{", *body, "}"],
            [start, f"while ({i}++ < {limit}u{also}) {{", *body, "}"],
            [start, "do {", *body, f"}} while (++{i} < {limit}u{also});"],
            [start, "for (;;) {", f"    if (++{i} > {limit}u) break;", *body, "}"],
        ]
        return self.random.choice(forms)

    def switch(self, depth: int, exits: list[str]) -> list[str]:
        labels = [f"case {value}:" for value in self.random.sample(range(-2, 4), self.random.randint(1, 4))]
        if self.random.random() < 0.7:
            labels.insert(self.random.randint(0, len(labels)), "default:")
        lines = [f"switch (int({self.scope.value(Vector(UINT), 1)} % 6u) - 2) {{"]
        for label in labels:
            lines.append(label)
            if label == labels[-1] or self.random.random() < 0.8:
                body = self.block(depth + 1, ["break", *exits], may_jump=True)
                lines += ["{", *body, "} break;" if self.random.random() < 0.5 else "}"]
        return [*lines, "}"]

    def statement(self, depth: int, exits: list[str]) -> list[str]:
        self.statements_left -= 1
        roll = self.random.random()
        if self.statements_left > 0 and depth < 4 and roll < 0.45:
            if roll < 0.22:
                return self.branch(depth, exits)
            return self.loop(depth) if roll < 0.36 else self.switch(depth, exits)
        if self.special and roll > 0.85:
            return self.random.choice(self.special)()
        return self.random.choice([self.declaration, self.assignment, self.assignment, self.swap, self.call])()

    def function(self) -> list[str]:
        directions = self.random.choices(["in", "inout"], k=self.random.randint(0, 3))
        parameters = tuple((d, self.scope.place(0, writable=True, stop=0.3).type) for d in directions)
        function = Function(self.name("f"), self.types.any(), parameters)
        names = [self.name("p") for _ in parameters]
        outer = len(self.scope.places)
        self.scope.places += [Place(name, type_) for name, (_, type_) in zip(names, parameters, strict=True)]
        self.result, self.statements_left, self.scope.calls_left = function.result, 6, 2
        body = [*self.block(1, []), f"    return {self.scope.value(function.result, 2)};"]
        del self.scope.places[outer:]
        self.scope.functions.append(function)
        listed = ", ".join(f"{d} {type_} {name}" for name, (d, type_) in zip(names, parameters, strict=True))
        return [f"{function.result} {function.name}({listed}) {{", *body, "}"]

    def functions(self) -> list[str]:
        """A few functions, and then `work`, which calls them."""
        lines = [line for _ in range(self.random.randint(0, 3)) for line in self.function()]
        self.result, self.statements_left, self.scope.calls_left = None, 16, 4
        return [*lines, "void work() {", *self.block(0, []), "}"]
