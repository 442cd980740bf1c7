"""What the tests share: the programs under test, and the front ends that turn test shaders into SPIR-V."""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parent
ROOT = TESTS.parent
BUILD = Path(os.environ.get("SMELT_BUILD", ROOT / "build")).resolve()
SMELT = BUILD / "smelt"
SIM = Path(os.environ.get("SMELT_SIM", BUILD / "smelt-sim"))
# Where tools/install-test-tools puts newer front ends and lavapipe than the system's.
TOOLS = Path(os.environ.get("SPIRV_BIN", ROOT / "build-tools" / "bin"))

RAY_SUFFIXES = (".rgen", ".rmiss", ".rchit", ".rahit", ".rint", ".rcall")
GLSL_SUFFIXES = (".vert", ".tesc", ".tese", ".geom", ".frag", ".comp", ".task", ".mesh", *RAY_SUFFIXES)
SOURCE_SUFFIXES = (*GLSL_SUFFIXES, ".hlsl", ".spvasm")
OLDEST_COMPLETE_GLSLANG = 14

Argument = str | os.PathLike[str]
Process = subprocess.CompletedProcess[str]

for _driver in TOOLS.parent.glob("share/vulkan/icd.d/lvp_icd*.json"):
    os.environ.setdefault("VK_ICD_FILENAMES", str(_driver))


def execute(*command: Argument, **options: Any) -> Process:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=300, **options)


def expect_status(process: Process, status: int = 0) -> Process:
    if process.returncode != status:
        command = " ".join(map(str, process.args))
        raise AssertionError(f"{command}: exit {process.returncode}, not {status}\n{process.stdout}{process.stderr}")
    return process


def tool(name: str) -> str:
    """The path of a front end or SPIR-V tool. The test is skipped if there is none."""
    path = shutil.which(name, path=TOOLS) or shutil.which(name)
    if not path:
        raise unittest.SkipTest(f"{name} is not installed")
    return path


@functools.cache
def front_ends_are_old() -> bool:
    version = re.search(r":(\d+)\.", execute(tool("glslangValidator"), "--version").stdout)
    return not version or int(version[1]) < OLDEST_COMPLETE_GLSLANG


def front_end_command(name: str, flags: Sequence[str]) -> list[str]:
    """HLSL is a compute shader, unless the name has a stage before its suffix, as in blur.frag.hlsl."""
    path = Path(name)
    newest = "vulkan1.3" if path.suffix in (".task", ".mesh", *RAY_SUFFIXES) else "vulkan1.1"
    flags = [*flags] if "--target-env" in flags else ["--target-env", newest, *flags]
    if path.suffix == ".spvasm":
        return [tool("spirv-as"), *flags]
    if path.suffix == ".hlsl":
        inner = Path(path.stem).suffix
        stage = inner[1:] if inner in GLSL_SUFFIXES else "comp"
        automatic = ["--auto-map-bindings", "--auto-map-locations", "-fhlsl_functionality1"]
        flags = ["-D", "-S", stage, "-e", "main", *automatic, *flags]
    return [tool("glslangValidator"), "-V", *flags]


def compile_text(text: str, name: str = "shader.comp", flags: Sequence[str] = ()) -> Path:
    """Returns a SPIR-V file, cached in the build folder, for source in the language of the name's suffix."""
    command = front_end_command(name, flags)
    key = hashlib.sha1("\0".join([text, *command]).encode()).hexdigest()[:12]
    module = BUILD / "test-modules" / f"{name}.{key}.spv"
    if not module.exists():
        module.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=module.parent) as folder:
            Path(folder, name).write_text(text)
            process = execute(*command, "-o", "module.spv", name, cwd=folder)
            if process.returncode and front_ends_are_old():
                raise unittest.SkipTest("needs a newer glslang or spirv-as")
            expect_status(process)
            Path(folder, "module.spv").replace(module)
    return module


def compile_file(source: Path, flags: Sequence[str] = ()) -> Path:
    return compile_text(source.read_text(), source.name, flags)


def compile_stages(flags: Sequence[str] = (), **texts: str) -> dict[str, Path]:
    """The GLSL of a pipeline, by suffix: compile_stages(vert=..., frag=...)."""
    return {suffix: compile_text(text, f"shader.{suffix}", flags) for suffix, text in texts.items()}


def smelt(*arguments: Argument, **options: Any) -> Process:
    return execute(SMELT, *arguments, **options)


def sim(*arguments: Argument, **options: Any) -> Process:
    if not SIM.exists():
        raise unittest.SkipTest("smelt-sim is not built")
    return execute(SIM, *arguments, **options)


@dataclass
class Translation:
    msl: str
    reflection: dict[str, Any]
    warnings: str

    def check(self) -> None:
        """Fails unless the simulator accepts the MSL for the Metal version and platform that reflection names."""
        target = ["--msl-version", str(self.reflection["msl_version"])]
        target += ["--msl-ios"] if self.reflection["platform"] == "ios" else []
        with tempfile.NamedTemporaryFile("w", suffix=".metal") as file:
            file.write(self.msl)
            file.flush()
            expect_status(sim("check", file.name, *target))


def translate(module: Path, *options: Argument) -> Translation:
    with tempfile.TemporaryDirectory() as folder:
        reflection = Path(folder, "reflection.json")
        process = expect_status(smelt(module, *options, "--reflection", reflection))
        return Translation(process.stdout, json.loads(reflection.read_text()), process.stderr)


def require_new_driver() -> None:
    """Skips the test unless a driver was chosen. The system's may be Debian 12's lavapipe, with its gaps and faults."""
    if "VK_ICD_FILENAMES" not in os.environ:
        raise unittest.SkipTest("needs a newer lavapipe")


def expect_agreement(process: Process) -> Process:
    if process.returncode == 3:
        require_new_driver()
    return expect_status(process)


def run(pipeline: str, shader: Path, *options: Argument) -> Process:
    """Fails unless the shader gives the results that the pipeline's YAML text expects."""
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(pipeline)
        file.flush()
        return expect_agreement(sim("run", file.name, shader, *options))


def expect_words(module: Path, inputs: list[int], expected: list[int]) -> None:
    """Fails unless one threadgroup turns the inputs, in the buffer at binding 0, into the expected words."""
    resource = {"Name": "Values", "Kind": "RWStructuredBuffer", "VulkanBinding": {"Binding": 0}}
    pipeline = {
        "Shaders": [{"Stage": "Compute", "Entry": "main"}],
        "Buffers": [
            {"Name": "Values", "Format": "UInt32", "Data": inputs},
            {"Name": "Expected", "Format": "UInt32", "Data": expected},
        ],
        "Results": [{"Result": "Values", "Rule": "BufferExact", "Actual": "Values", "Expected": "Expected"}],
        "DescriptorSets": [{"Resources": [resource]}],
    }
    run(json.dumps(pipeline), module)


def diff(module: Path, *options: Argument) -> Process:
    """Fails unless the MSL in the simulator writes what the SPIR-V writes on Vulkan."""
    return expect_agreement(sim("diff", module, *options))


class TestCase(unittest.TestCase):
    """Gives each test an empty folder."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
