"""Draws of three vertices, or of one mesh, that must give known values. The tests of DXBC and of DXIL share them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import support


def expect_pixels(
    stages: Mapping[str, Path],
    pixels: Sequence[float],
    size: tuple[int, int],
    options: Sequence[str] = (),
    bindings: Mapping[str, Any] | None = None,
    **parameters: int,
) -> None:
    """`pixels` has all channels of a target of that width and height. `parameters` are DispatchParameters."""
    count, extent = size[0] * size[1], {"OutputProps": {"Width": size[0], "Height": size[1]}}
    channels = len(pixels) // count
    close = {"Rule": "BufferFloatEpsilon", "Epsilon": 0.001}
    pipeline = {
        "Shaders": [{"Stage": stage} for stage in stages],
        "Buffers": [
            {"Name": "Target", "Format": "Float32", "Channels": channels, "FillSize": 4 * len(pixels), **extent},
            {"Name": "Depth", "Format": "Depth32", "FillSize": 4 * count, **extent},
            {"Name": "Expected", "Format": "Float32", "Data": pixels},
        ],
        "Bindings": {"RenderTarget": "Target", "DepthBuffer": "Depth", **(bindings or {})},
        "DispatchParameters": {"VertexCount": 3, **parameters} if "Vertex" in stages else parameters,
        "Results": [{"Result": "Pixels", **close, "Actual": "Target", "Expected": "Expected"}],
    }
    support.run(json.dumps(pipeline), *stages.values(), *options)


def expect_streams(vertex: Path, geometry: Path, flags: str, *streams: tuple[str, Sequence[float]]) -> None:
    """Draws a strip of two lines. Each feedback buffer must get the values of its stream, in a Format of 32 bits."""
    names = [f"Stream{number}" for number in range(len(streams))]
    buffers, results = [], []
    for name, (scalar, values) in zip(names, streams, strict=True):
        buffers.append({"Name": name, "Format": scalar, "FillSize": 4 * len(values)})
        buffers.append({"Name": f"Expected{name}", "Format": scalar, "Data": values})
        results.append({"Result": name, "Rule": "BufferExact", "Actual": name, "Expected": f"Expected{name}"})
    pipeline = {
        "Shaders": [{"Stage": "Vertex"}, {"Stage": "Geometry"}],
        "Buffers": buffers,
        "Bindings": {"Topology": "LineStrip", "FeedbackBuffers": names},
        "DispatchParameters": {"VertexCount": 3},
        "Results": results,
    }
    support.run(json.dumps(pipeline), vertex, geometry, *flags.split())
