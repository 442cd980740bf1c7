#!/usr/bin/env python3
"""Writes spirv.h and spirv.hpp in compat/include/spirv_cross from spirv.core.grammar.json, which SPIRV-Headers has."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent.parent / "compat/include/spirv_cross"

PREAMBLE = """\
/* SPIR-V's enumerations under the names that Khronos's {file} gives them; either file can stand in for the other.
 * Generated from the SPIR-V grammar by tools/generate_compat_spirv_h.py. */
/* clang-format off */
#ifndef {guard}
#define {guard}
{opening}
typedef unsigned int {prefix}Id;

#define SPV_VERSION {version:#x}
#define SPV_REVISION {revision}

static const unsigned int {prefix}MagicNumber = {magic};
static const unsigned int {prefix}Version = SPV_VERSION;
static const unsigned int {prefix}Revision = SPV_REVISION;
static const unsigned int {prefix}OpCodeMask = 0xffff;
static const unsigned int {prefix}WordCountShift = 16;
"""

Enum = tuple[str, list[tuple[str, int]]]


def named_values(items: list[dict[str, Any]], name_key: str, value_key: str) -> Iterator[tuple[str, int]]:
    for item in items:
        for name in [item[name_key], *item.get("aliases", [])]:
            yield name, int(str(item[value_key]), 0)


def operand_enums(kind: dict[str, Any]) -> list[Enum]:
    name = kind["kind"]
    values = [(name + row, value) for row, value in named_values(kind["enumerants"], "enumerant", "value")]
    limit = (f"{name}Max", 0x7FFFFFFF)
    if kind["category"] == "ValueEnum":
        return [(name, [*values, limit])]
    shifts = [(f"{row}Shift", value.bit_length() - 1) for row, value in values if value]
    masks = [(f"{row}Mask", value) for row, value in values if value]
    return [(f"{name}Shift", [*shifts, limit]), (f"{name}Mask", [(f"{name}MaskNone", 0), *masks])]


def c_enum(name: str, values: list[tuple[str, int]]) -> str:
    rows = ",\n".join(f"    Spv{row} = {value}" for row, value in values)
    return f"\ntypedef enum Spv{name}_ {{\n{rows}\n}} Spv{name};\n"


def cpp_enum(name: str, values: list[tuple[str, int]]) -> str:
    rows = "".join(f"    {row} = {value},\n" for row, value in values)
    text = f"\nenum {name} {{\n{rows}}};\n"
    if name.endswith("Mask"):
        for sign in "|&^":
            text += f"inline {name} operator{sign}({name} a, {name} b) {{ return {name}(+a {sign} +b); }}\n"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grammar", type=Path)
    grammar = json.loads(parser.parse_args().grammar.read_text())
    enums = [enum for kind in grammar["operand_kinds"] if "enumerants" in kind for enum in operand_enums(kind)]
    enums.append(("Op", [*named_values(grammar["instructions"], "opname", "opcode"), ("OpMax", 0x7FFFFFFF)]))
    facts = {
        "version": grammar["major_version"] << 16 | grammar["minor_version"] << 8,
        "revision": grammar["revision"],
        "magic": grammar["magic_number"],
    }

    text = PREAMBLE.format(file="spirv.h", guard="spirv_H", opening="", prefix="Spv", **facts)
    (FOLDER / "spirv.h").write_text(text + "".join(c_enum(*enum) for enum in enums) + "\n#endif\n")
    text = PREAMBLE.format(file="spirv.hpp", guard="spirv_HPP", opening="\nnamespace spv {\n", prefix="", **facts)
    text += "".join(cpp_enum(*enum) for enum in enums)
    (FOLDER / "spirv.hpp").write_text(text + "\n} // namespace spv\n\n#endif\n")


if __name__ == "__main__":
    main()
