"""Puts a program together from a random choice of features, and picks the options to translate it with."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from . import images, memory, stages, subgroups
from .datatypes import INT, Vector
from .expressions import Place
from .shader import Shader

# The chance that a program has each feature.
FEATURES = {
    "stages": 0.2,
    "aliased-buffers": 0.5,
    "aliased-blocks": 0.2,
    "physical-pointers": 0.3,
    "selected-pointers": 0.25,
    "images": 0.35,
    "subgroups": 0.3,
    "doubles": 0.4,
    "options": 0.8,
}

THREAD_NUMBER = (
    "gl_GlobalInvocationID.x + gl_WorkGroupSize.x * gl_NumWorkGroups.x"
    " * (gl_WorkGroupID.y + gl_NumWorkGroups.y * gl_WorkGroupID.z)"
)

# Without a version, smelt picks the lowest that works, which the checker then tests.
VERSIONS = ["", "", "--msl-version 30100", "--msl-version 30200", "--msl-version 40000"]
# None of these may change what a well-defined program computes.
OPTIONS = [
    "--bound-loops",
    "--force-temporary",
    "--force-zero-initialized-variables",
    "--robust-buffer-access",
    "--msl-argument-buffers --msl-argument-buffer-tier 1",
    "--msl-ballot-with-simd-or",
    "--msl-force-native-arrays",
    "--msl-guard-loop-breaks",
    "--msl-invariant-float-math",
    "--msl-ios --msl-ios-use-simdgroup-functions",
    "--msl-no-threadgroup-bool-as-short",
    "--msl-texture-1d-as-2d",
    "--msl-zero-local-arrays",
]


@dataclass(frozen=True)
class Program:
    text: str
    stage: str
    features: list[str]
    options: list[str]
    needs_spirv_1_4: bool
    is_optimized: bool  # by spirv-opt, before smelt sees it


def compute_interface(shader: Shader, features: list[str]) -> None:
    threads = subgroups.LANES if "subgroups" in features else 2
    shader.declarations += [
        f"layout(local_size_x = {threads}) in;",
        f"layout({shader.binding()}) buffer Hashes {{ uint hashes[]; }};",
    ]
    memory.buffers(shader)
    if "aliased-buffers" in features:
        memory.aliased_buffers(shader)
    if "physical-pointers" in features:
        memory.physical_pointers(shader)
    if "selected-pointers" in features:
        memory.selected_pointers(shader)
    # GLSL allows no plain shared variable beside shared blocks.
    (memory.aliased_threadgroup_blocks if "aliased-blocks" in features else memory.threadgroup_variable)(
        shader, threads
    )
    if "images" in features:
        images.storage_image(shader)
    if "subgroups" in features:
        subgroups.subgroup_operations(shader)
    shader.before.insert(0, f"id = {THREAD_NUMBER};")


def generate(seed: int, allowed: Collection[str] = FEATURES) -> Program:
    random = Random(seed)
    features = [name for name, chance in FEATURES.items() if random.random() < chance and name in allowed]
    shader = Shader(random, random.choice(["vert", "frag"]) if "stages" in features else "comp", "doubles" in features)

    settings = random.choice(shader.types.structs)
    shader.block("uniform", f"{shader.types.vector()} before; {settings} settings; int opaque;")
    shader.expose(Place("settings", settings, writable=False), Place("opaque", Vector(INT), writable=False))
    if shader.stage == "comp":
        compute_interface(shader, features)
    else:
        features = [name for name in features if name in ("stages", "images", "doubles", "options")]
        (stages.vertex_interface if shader.stage == "vert" else stages.fragment_interface)(shader)
    if "images" in features:
        images.sampled_image(shader)
    private = Place("private_value", shader.types.any())
    shader.declarations.append(f"{private.type} {private.text};")
    shader.variable(private)

    text = shader.text("hashes[id]" if shader.stage == "comp" else "result")
    chosen = [random.choice(VERSIONS), *random.sample(OPTIONS, random.randint(0, 3))] if "options" in features else []
    options = [*shader.options, *" ".join(chosen).split()]
    return Program(text, shader.stage, features, options, shader.needs_spirv_1_4, random.random() < 0.5)
