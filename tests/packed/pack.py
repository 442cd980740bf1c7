#!/usr/bin/env python3
"""Rewrites shaders.zip from tests/shaders. The same shaders and front ends give the same bytes."""

import json
import sys
import zipfile
from pathlib import Path

import packed_shaders

sys.path.append(str(Path(__file__).resolve().parent.parent))
import shader_cases  # noqa: E402
import support  # noqa: E402

SHADERS = support.TESTS / "shaders"


def runs_with_msl() -> list[shader_cases.Run]:
    paths = sorted(path for path in SHADERS.rglob("*") if path.suffix in shader_cases.SUFFIXES)
    runs = [run for path in paths for run in shader_cases.read_runs(path)]
    return [run for run in runs if not run.values("ERROR") and not any("--dump" in flag for flag in run.options)]


def shader_and_options(run: shader_cases.Run) -> tuple[str, list[str]]:
    return run.path.relative_to(SHADERS).as_posix(), [flag.replace(f"{support.ROOT}/", "") for flag in run.options]


def main() -> None:
    files: dict[str, bytes] = {}
    index = []
    for run in runs_with_msl():
        shader, options = shader_and_options(run)
        words = shader_cases.load(run)[0].read_bytes()
        # The runs of one shader may give its front end different flags.
        module = f"{shader}.spv"
        while files.setdefault(module, words) != words:
            module = module.removesuffix(".spv") + ".other.spv"
        index.append([shader, module, options])
    files[packed_shaders.INDEX] = json.dumps(index).encode()
    with zipfile.ZipFile(packed_shaders.ARCHIVE, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    print(f"packed {len(index)} runs of {len(files) - 1} modules")


if __name__ == "__main__":
    main()
