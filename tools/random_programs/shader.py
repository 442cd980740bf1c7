"""A shader under construction. Each feature adds its own declarations, variables and statements to it."""

from random import Random

from .datatypes import UINT, Vector
from .expressions import Place
from .statements import Statements, indented

# Every value that a program computes ends up in its hash.
HASH = [
    "uint id, hash;",
    "void see(uvec4 v) { hash = (((hash * 31u + v.x) * 31u + v.y) * 31u + v.z) * 31u + v.w; }",
]


class Shader:
    def __init__(self, random: Random, stage: str, has_doubles: bool) -> None:
        self.random = random
        self.stage = stage  # as a file's suffix
        self.code = Statements(random, has_doubles)
        self.types = self.code.types
        self.extensions = ["GL_EXT_shader_explicit_arithmetic_types", "GL_EXT_scalar_block_layout"]
        self.declarations = [*HASH, *(struct.declaration() for struct in self.types.structs)]
        self.before = ["hash = 0u;"]  # the statements of main, around its call of the random code
        self.after: list[str] = []
        self.options: list[str] = []  # for smelt
        self.needs_spirv_1_4 = False
        self.binding_count = 0

    def binding(self) -> str:
        self.binding_count += 1
        return f"binding = {self.binding_count - 1}"

    def packing(self) -> str:
        return self.random.choice(["std140", "std430", "scalar"])

    def block(self, storage: str, members: str) -> None:
        order = self.random.choice(["column_major", "row_major"])
        layout = f"layout({self.binding()}, {self.packing()}, {order})"
        self.declarations.append(f"{layout} {storage} B{self.binding_count} {{ {members} }};")

    def expose(self, *places: Place) -> None:
        """Lets the random code use these variables."""
        self.code.scope.places += places

    def variable(self, place: Place) -> None:
        """Gives a variable that lies in no buffer its first value, and adds its last to the hash."""
        self.before.append(f"{place.text} = {self.value(place)};")
        self.after += self.code.digest([place])
        self.expose(place)

    def value(self, place: Place) -> str:
        return self.code.scope.value(place.type, 1)

    def number(self) -> str:
        return self.code.scope.value(Vector(UINT), 1)

    def text(self, hash_output: str) -> str:
        functions = self.code.functions()
        main = [*self.before, "work();", *self.after, f"{hash_output} = hash;"]
        header = ["#version 460", *(f"#extension {name} : require" for name in self.extensions)]
        return "\n".join([*header, *self.declarations, *functions, "void main() {", *indented(main), "}", ""])
