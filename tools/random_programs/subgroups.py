"""Subgroup operations on integers.

They stand at the end of main, alone or under one `if`: Vulkan leaves open which lanes meet again after the jumps and
fallthroughs of the random code.
"""

from .datatypes import UINT, Vector
from .expressions import Place
from .shader import Shader
from .statements import indented

LANES = 8  # in a subgroup of `smelt-sim diff`

FOLDS = [f"subgroup{scan}{name}({{v}})" for scan in ("", "Inclusive", "Exclusive") for name in ("Add", "Mul")]
FOLDS += [f"subgroup{scan}{name}({{v}})" for scan in ("", "Inclusive") for name in ("Min", "Max", "And", "Or", "Xor")]
FOLDS += ["subgroupBroadcastFirst({v})", "{T}(subgroupAllEqual({v}))", "{T}(subgroupElect())"]
VOTES = ["subgroupAll({c})", "subgroupAny({c})", "subgroupBallot({c}).x"]
VOTES += [f"subgroupBallot{scan}BitCount(subgroupBallot({{c}}))" for scan in ("", "Inclusive", "Exclusive")]
# These read other lanes, which must all be active.
EXCHANGES = ["subgroupShuffle({v}, hash % 8u)", "subgroupShuffleXor({v}, 3u)", "subgroupBroadcast({v}, 5u)"]
EXCHANGES += ["subgroupQuadBroadcast({v}, 2u)", "subgroupQuadSwapVertical({v})", "subgroupQuadSwapDiagonal({v})"]
EXCHANGES += ["subgroupClusteredAdd({v}, 2u)", "subgroupClusteredMax({v}, 4u)"]


def operation(shader: Shader, templates: list[str]) -> list[str]:
    scalars = [scalar for scalar in shader.types.scalars if scalar.kind in ("int", "uint")]
    type_ = Vector(shader.random.choice(scalars), shader.random.randint(1, 4))
    if shader.random.random() < 0.2:
        type_, templates = Vector(UINT), [f"uint({vote})" for vote in VOTES]
    place, flag = Place(shader.code.name("s"), type_), shader.code.name("c")
    return [
        f"{type_} {place.text} = {shader.value(place)};",
        f"bool {flag} = {shader.code.condition()};",
        f"{place.text} = {shader.random.choice(templates).format(v=place.text, c=flag, T=type_)};",
        *shader.code.digest([place]),
    ]


def subgroup_operations(shader: Shader) -> None:
    kinds = ("vote", "ballot", "arithmetic", "shuffle", "clustered", "quad")
    shader.extensions += [f"GL_KHR_shader_subgroup_{kind}" for kind in kinds]
    shader.extensions += [f"GL_EXT_shader_subgroup_extended_types_int{bits}" for bits in (8, 16, 64)]
    for _ in range(shader.random.randint(3, 6)):
        if shader.random.random() < 0.4:
            shader.after += ["if ((hash & 4u) != 0u) {", *indented(operation(shader, FOLDS)), "}"]
        else:
            shader.after += operation(shader, FOLDS + EXCHANGES)
