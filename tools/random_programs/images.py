"""Integer images of each shape, read and written at exact texels."""

from .datatypes import UINT, Vector
from .shader import Shader

# The number of coordinates of each shape.
SHAPES = {"1D": 1, "1DArray": 2, "2D": 2, "2DArray": 3, "3D": 3, "Buffer": 1}


def texel_of(number: str, shape: str) -> str:
    """Counts through the texels of an image whose size is in `size`."""
    coordinates = [f"{number} % size.x", f"{number} / size.x % size.y", f"{number} / size.x / size.y % size.z"]
    count = SHAPES[shape]
    return f"{'int' if count == 1 else f'ivec{count}'}({', '.join(coordinates[:count])})"


def size_of(query: str, shape: str) -> str:
    return f"uvec3 size = uvec3({query}{', 1' * (3 - SHAPES[shape])});"


def sampled_image(shader: Shader) -> None:
    shape = shader.random.choice(list(SHAPES))
    level = "" if shape == "Buffer" else ", 0"
    shader.declarations += [
        f"layout({shader.binding()}) uniform usampler{shape} picture;",
        f"uvec4 fetch(usampler{shape} from, uint n) {{",
        f"    {size_of(f'textureSize(from{level})', shape)}",
        f"    return texelFetch(from, {texel_of('n', shape)}{level});",
        "}",
    ]
    # The width of a texel buffer that Metal holds as a 2D texture is not that of the buffer.
    shader.options += ["--msl-texture-buffer-native"] * (shape == "Buffer")
    shader.code.special.append(lambda: [f"see(fetch(picture, {shader.number()}));"])


def storage_image(shader: Shader) -> None:
    """A thread owns the texel with its number, if there is one."""
    shape = shader.random.choice(list(SHAPES))
    layout = shader.random.choice(["r32ui", "rg32ui", "rgba32ui", "rgba16ui", "rgba8ui"])
    texel = texel_of("id", shape)
    operations = [f"see(imageLoad(canvas, {texel}));", f"imageStore(canvas, {texel}, v & 255u);"]
    if layout == "r32ui":
        name = shader.random.choice(["Add", "Min", "Max", "And", "Or", "Xor", "Exchange"])
        operations.append(f"see(uvec4(imageAtomic{name}(canvas, {texel}, v.x)));")
    shader.declarations.append(f"layout({shader.binding()}, {layout}) uniform uimage{shape} canvas;")
    for index, operation in enumerate(operations):
        shader.declarations += [
            f"void touch{index}(uvec4 v) {{",
            f"    {size_of('imageSize(canvas)', shape)}",
            f"    if (id < size.x * size.y * size.z) {operation}",
            "}",
        ]
    shader.options += ["--msl-texture-buffer-native"] * (shape == "Buffer")

    def touch() -> list[str]:
        chosen = shader.random.choices(range(len(operations)), k=2)
        return [f"touch{index}({shader.code.scope.value(Vector(UINT, 4), 1)});" for index in chosen]

    shader.code.special.append(touch)
