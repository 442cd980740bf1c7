"""Inputs and outputs of vertex and fragment shaders. The outputs are written in parts."""

from .datatypes import FLOAT, INT, UINT, Array, Matrix, Struct, Type, Vector
from .expressions import Place
from .shader import Shader
from .statements import vectors_in


def location_count(type_: Type) -> int:
    return len(list(vectors_in(Place("", type_))))


def plain_vector(shader: Shader) -> Vector:
    return Vector(shader.random.choice([FLOAT, INT, UINT]), shader.random.randint(1, 4))


def write_in_parts(shader: Shader, outputs: list[Place]) -> None:
    """Each component is first written once, a few at a time and in any order. Then the random code has them."""
    stores = []
    for vector in (vector for output in outputs for vector in vectors_in(output)):
        assert isinstance(vector.type, Vector)
        lanes = shader.random.sample("xyzw"[: vector.type.width], vector.type.width)
        while lanes:
            count = shader.random.randint(1, len(lanes))
            swizzle = f".{''.join(lanes[:count])}" * (vector.type.width > 1)
            part = Place(vector.text + swizzle, Vector(vector.type.scalar, count))
            stores.append(f"{part.text} = {shader.value(part)};")
            del lanes[:count]
    shader.random.shuffle(stores)
    shader.before += stores
    shader.expose(*2 * outputs)


def vertex_interface(shader: Shader) -> None:
    shader.before.insert(0, "id = uint(gl_VertexIndex);")
    shader.declarations += [
        "layout(location = 0) in vec4 position;",
        "layout(location = 1) in ivec3 attributes;",
        "layout(location = 0) flat out uint result;",
    ]
    shader.expose(Place("attributes", Vector(INT, 3), writable=False))
    varying = Struct("Varying", (plain_vector(shader), plain_vector(shader)))
    shader.declarations.append(varying.declaration())
    choices: list[Type] = [varying, Array(plain_vector(shader), 2), Matrix(2, shader.random.randint(2, 4))]
    outputs, location = [], 1
    for type_ in [plain_vector(shader), *shader.random.sample(choices, 2)]:
        outputs.append(Place(shader.code.name("output"), type_))
        shader.declarations.append(f"layout(location = {location}) flat out {type_} {outputs[-1].text};")
        if isinstance(type_, Vector) and shader.random.random() < 0.5:
            shader.options += ["--msl-shader-output", str(location), "other", "4"]
        location += location_count(type_)
    # Two more share one location.
    scalar, split = plain_vector(shader).scalar, shader.random.randint(1, 3)
    for first, width in (0, split), (split, 4 - split):
        outputs.append(Place(shader.code.name("output"), Vector(scalar, width)))
        layout = f"layout(location = {location}, component = {first})"
        shader.declarations.append(f"{layout} flat out {outputs[-1].type} {outputs[-1].text};")
    write_in_parts(shader, outputs)
    shader.before.append("gl_Position.wy = position.wy;")
    shader.after.append("gl_Position.xz = position.xz;")


def fragment_interface(shader: Shader) -> None:
    shader.before.insert(0, "id = uint(gl_FragCoord.x) % 4u;")
    shader.declarations += ["layout(location = 0) flat in ivec3 varyings;", "layout(location = 0) out uint result;"]
    shader.expose(Place("varyings", Vector(INT, 3), writable=False))
    types: list[Type] = [plain_vector(shader), Array(plain_vector(shader), 2)]
    outputs = [Place(shader.code.name("output"), type_) for type_ in types]
    for location, output in enumerate(outputs, start=1):
        shader.declarations.append(f"layout(location = {location}) out {output.type} {output.text};")
    if shader.random.random() < 0.5:
        shader.options += ["--msl-pad-fragment-output"]
    write_in_parts(shader, outputs)
