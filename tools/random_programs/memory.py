"""Ways for a compute program to reach memory. Each thread writes only elements of its own."""

import re

from .datatypes import FLOAT, INT, UINT, Array, Struct, Type, Vector
from .expressions import Place
from .shader import Shader

MAX_THREADS = 128  # the length of the arrays that no binding bounds

# Views of the same 16 bytes for each thread: a name, the element, and the number of elements in 16 bytes.
VIEWS = [
    ("quads", Vector(UINT, 4), 1),
    ("words", Vector(UINT), 4),
    ("pairs", Vector(INT, 2), 2),
    ("reals", Vector(FLOAT), 4),
]


def expose_views(shader: Shader, spelling: str, thread: str) -> None:
    """`spelling` makes the array of a view from its name, as in "shared_{name}"."""

    def first_word(name: str, element: Vector, count: int) -> Place:
        array = spelling.format(name=name, Name=name.title())
        return Place(f"{array}[{count}u * {thread}]{'.x' * (element.width > 1)}", Vector(element.scalar))

    def overwrite() -> list[str]:
        """Stores through one view, then another, and loads through the first: an optimiser must not keep the value."""
        first = shader.random.choice([view for view in VIEWS if view[1].scalar != FLOAT])
        second = shader.random.choice([view for view in VIEWS if view != first])
        stale, fresh, name = first_word(*first), first_word(*second), shader.code.name("w")
        return [
            f"uint {name} = {shader.number()};",
            f"{stale.text} = {stale.type}({name});",
            f"{fresh.text} = {fresh.type}({name} % 64u + 1u);",
            f"see(uvec4({stale.text}));",
        ]

    # Arbitrary bits are no exact floats, so only `overwrite` uses that view, and only to write.
    for name, element, count in VIEWS:
        if element.scalar != FLOAT:
            array = spelling.format(name=name, Name=name.title())
            shader.expose(Place(f"{array}[{count}u * {thread} + {shader.random.randrange(count)}u]", element))
    shader.code.special.append(overwrite)
    shader.after += overwrite()


def buffers(shader: Shader) -> None:
    source = shader.types.stored()
    target = Struct("Target", (*shader.types.structs[-2:], shader.types.stored()))
    shader.declarations.append(target.declaration())
    shader.block("readonly buffer", f"{shader.types.vector()} first; {source} sources[];")
    shader.block("buffer", f"{shader.types.vector()} unused; Target targets[];")
    shader.expose(Place("sources[id]", source, writable=False), *2 * [Place("targets[id]", target)])


def aliased_buffers(shader: Shader) -> None:
    binding = shader.binding()
    for name, element, _ in VIEWS:
        shader.declarations.append(f"layout({binding}, std430) buffer Bound_{name} {{ {element} {name}[]; }};")
    expose_views(shader, "{name}", "id")


def threadgroup_variable(shader: Shader, threads: int) -> None:
    type_ = shader.types.any()
    shader.declarations.append(f"shared {type_} common_values[{threads}];")
    shader.variable(Place("common_values[gl_LocalInvocationIndex]", type_))


def aliased_threadgroup_blocks(shader: Shader, threads: int) -> None:
    shader.extensions.append("GL_EXT_shared_memory_block")
    shader.needs_spirv_1_4 = True
    for name, element, count in VIEWS:
        shader.declarations.append(f"shared Shared_{name} {{ {element} shared_{name}[{count * threads}]; }};")
    shader.variable(Place("shared_quads[gl_LocalInvocationIndex]", Vector(UINT, 4)))
    expose_views(shader, "shared_{name}", "gl_LocalInvocationIndex")


def physical_pointers(shader: Shader) -> None:
    """Two regions, and a cursor that moves between them and is cast to each view."""
    shader.extensions += ["GL_EXT_buffer_reference", "GL_EXT_buffer_reference_uvec2"]
    record = shader.types.stored()
    for name, element, count in VIEWS:
        shader.declarations.append(
            f"layout(buffer_reference, std430) buffer {name.title()} {{ {element} at[{count * MAX_THREADS}]; }};"
        )
    shader.declarations += [
        f"layout(buffer_reference, {shader.packing()}) buffer Records {{ {record} at[{MAX_THREADS}]; }};",
        "layout(push_constant) uniform Pointers { Quads near, far; Records records; };",
        "Quads cursor;",
    ]
    shader.before.insert(0, "cursor = near;")
    shader.expose(Place("records.at[id]", record), Place("far.at[id]", Vector(UINT, 4)))
    expose_views(shader, "{Name}(cursor).at", "id")

    def move() -> list[str]:
        other = shader.random.choice(["far", "cursor", "Quads(uvec2(far))", "Quads(uint64_t(far))"])
        return [f"cursor = {shader.code.condition()} ? near : {other};"]

    shader.code.special.append(move)


# GLSL cannot choose between two pointers into buffers. So a program writes `lefts[id + side]`, and `select_pointers`
# turns that into a choice between `lefts[id]` and `rights[id]` in its SPIR-V.
RIGHT_SIDE = 1 << 16


def selected_pointers(shader: Shader) -> None:
    def member() -> Type:
        vector = Vector(shader.random.choice([UINT, INT, FLOAT]), shader.random.randint(1, 4))
        return Array(vector, shader.random.randint(1, 3)) if shader.random.random() < 0.3 else vector

    choice, packing = Struct("Choice", tuple(member() for _ in range(3))), shader.packing()
    shader.declarations += [
        choice.declaration(),
        f"layout({shader.binding()}, {packing}) buffer Lefts {{ Choice lefts[]; }} left;",
        f"layout({shader.binding()}, {packing}) buffer Rights {{ Choice rights[]; }} right;",
        "uint side;",
    ]
    shader.before.insert(0, f"side = (id & 1u) * {RIGHT_SIDE}u;")
    places = [Place("left.lefts[id + side]", choice), Place("right.rights[id]", choice)]
    shader.expose(*places)
    shader.after += shader.code.digest(places)
    shader.code.special.append(lambda: [f"side = {shader.code.condition()} ? 0u : {RIGHT_SIDE}u;"])


def select_pointers(assembly: str) -> str:
    """Takes and returns the text of spirv-dis."""

    def operand_of(result: str) -> str:
        found = re.search(rf"(?m)^ *{result} = Op\w+ (%\w+)", assembly)
        assert found
        return found[1]

    choice = operand_of(operand_of("%Lefts"))
    boolean = "" if "%bool = " in assembly else "%bool = OpTypeBool\n"
    declarations = f"""{boolean}%choice_pointer = OpTypePointer StorageBuffer {choice}
        %right_side = OpConstant %uint {RIGHT_SIDE}
    """
    select = r"""\1_is_right = OpUGreaterThanEqual %bool \4 %right_side
        \1_index = OpUMod %uint \4 %right_side
        \1_left = OpAccessChain %choice_pointer %left \3 \1_index
        \1_right = OpAccessChain %choice_pointer %right \3 \1_index
        \1_chosen = OpSelect %choice_pointer \1_is_right \1_right \1_left
        \1 = OpAccessChain \2 \1_chosen"""
    assembly = re.sub(r"(%\w+) = OpAccessChain (%\w+) %left (%\w+) (%\w+)", select, assembly)
    assembly = assembly.replace("%main = OpFunction", declarations + "%main = OpFunction")
    return "OpCapability VariablePointers\n" + assembly
