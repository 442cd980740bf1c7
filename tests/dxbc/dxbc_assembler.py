"""Assembles DXBC for the tests, from text much like that which fxc prints.

ps_5_0
input TEXCOORD 1 float v2.xy          the signatures: also `output` and `patch`; a system value's number may follow
output COLOR 0 float m1:o0.xyzw       of a geometry shader's second stream
binding texture albedo 3              a name for RDEF: a kind, the name and the register
member float 1 3 0 tint 16            of the cbuffer before: type, rows, columns, elements, name and offset
dcl_resource:texture2d t3, 0x5555     words after a colon set the opcode's controls; a bare number is a bare word
sample:sat:offset=1/-1 o0.xy, -|v2.xyxx|, t3.xyzw, s0
"""

import re
import struct

import support

OPCODES = {
    name.lower(): int(number)
    for number, name in re.findall(r"OPCODE\((\d+), (\w+)", (support.ROOT / "src/bytecode/dxbc/opcodes.h").read_text())
}
STAGES = ["ps", "vs", "gs", "hs", "ds", "cs"]
FILES = {
    **{"r": 0, "v": 1, "o": 2, "x": 3, "s": 6, "t": 7, "cb": 8, "icb": 9, "label": 10, "vPrim": 11, "oDepth": 12},
    **{"null": 13, "rasterizer": 14, "oMask": 15, "m": 16, "vPoint": 22, "vFork": 23, "vicp": 25, "vocp": 26},
    **{"vpc": 27, "vDomain": 28, "u": 30, "g": 31, "vThreadID": 32, "vGroupID": 33, "vThreadIDInGroup": 34},
    **{"vCoverage": 35, "vIndexInGroup": 36, "vGSInstanceID": 37, "vCycleCounter": 40},
}
# Each is the value of the controls, which start at bit 11.
CONTROLS = {
    **{"sat": 4, "z": 0, "nz": 128, "precise": 15 << 8, "rcp": 1, "uint": 2, "ordered": 64},
    **{"buffer": 1, "texture1d": 2, "texture2d": 3, "texture2dms": 4, "texturecube": 6, "texture2darray": 8},
    **{"constant": 1, "linear": 2, "noperspective": 4, "refactoring": 1, "doubles": 2, "threads": 1, "groupshared": 2},
}
BINDING_KINDS = {"cbuffer": 0, "texture": 2, "sampler": 3, "uav": 4}


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}I", *values)


def word(text: str) -> int:
    """A number with a point, an infinity or a NaN is a float."""
    if re.search(r"\.|inf|nan", text):
        return struct.unpack("<I", struct.pack("<f", float(text)))[0]
    return int(text, 0) % 2**32


def split(text: str) -> list[str]:
    """At the commas that are outside parentheses."""
    return [part.strip() for part in re.findall(r"(?:\([^)]*\)|[^,])+", text)]


def mask_of(letters: str) -> int:
    return sum(1 << "xyzw".index(letter) for letter in letters)


def index(text: str) -> tuple[int, list[int]]:
    """Its form, and its words."""
    if text.isdigit():
        return 0, [int(text)]
    register, _, number = text.partition("+")
    return (3, [int(number), *operand(register)]) if number else (2, operand(register))


def operand(text: str, is_mask: bool = False) -> list[int]:
    text = text.strip()
    if re.match(r"-?\d", text):
        return [word(text)]
    modifiers, text = text.startswith("-") + 2 * text.endswith("|"), text.strip("-|")
    if text.startswith("l("):
        rest = [word(part) for part in text[2:-1].split(",")]
        token = 4 << 12 | (1 if len(rest) == 1 else 2)
    elif text.startswith("d("):
        rest = list(struct.unpack("<4I", struct.pack("<2d", *map(float, text[2:-1].split(",")))))
        token = 5 << 12 | 2
    else:
        name, number, brackets, letters = re.fullmatch(r"([a-zA-Z]+)(\d*)(\[.*\])?\.?([xyzw]*)", text).groups("")
        indices = [index(part) for part in [number, *re.findall(r"\[([^]]*)\]", brackets)] if part]
        token, rest = FILES[name] << 12 | len(indices) << 20, []
        for position, (form, more) in enumerate(indices):
            token |= form << (22 + 3 * position)
            rest += more
        if letters and is_mask:
            token |= 2 | mask_of(letters) << 4
        elif letters:
            swizzle = letters.ljust(4, letters[-1])
            token |= 2 | 1 << 2 | sum("xyzw".index(letter) << 2 * i for i, letter in enumerate(swizzle)) << 4
    return [token | 1 << 31, 1 | modifiers << 6, *rest] if modifiers else [token, *rest]


def count_masks(name: str) -> int:
    """How many of the first operands have a mask instead of a swizzle."""
    if name in ("sincos", "udiv", "imul", "umul", "uaddc", "usubb", "swapc") or name.endswith("_s"):
        return 2
    return int(name not in ("if", "switch", "breakc", "continuec", "retc", "callc", "discard"))


def instruction(head: str, operands: str) -> list[int]:
    name, *controls = head.split(":")
    if name == "dcl_immediate_buffer":
        data = [word(part) for part in split(operands)]
        return [OPCODES["customdata"] | 3 << 11, len(data) + 2, *data]
    token, rest = OPCODES[name] if name in OPCODES else int(name), []
    for control in controls:
        if control.startswith("offset="):
            token |= 1 << 31
            rest.append(1 | sum(int(n) % 16 << 9 + 4 * i for i, n in enumerate(control[7:].split("/"))))
        else:
            token |= (CONTROLS[control] if control in CONTROLS else int(control)) << 11
    for position, part in enumerate(split(operands)):
        rest += operand(part, position < count_masks(name))
    return [token | len(rest) + 1 << 24, *rest]


class Part:
    """Records that refer to each other by offset, after a header of known size."""

    def __init__(self, header_words: int) -> None:
        self.start, self.body = 4 * header_words, b""

    def add(self, content: bytes) -> int:
        self.body += content + bytes(-len(content) % 4)
        return self.start + len(self.body) - len(content) - -len(content) % 4

    def name(self, text: str) -> int:
        return self.add(text.encode() + b"\0")


def signature(rows: list[list[str]], has_streams: bool) -> bytes:
    part, elements = Part(2 + (6 + has_streams) * len(rows)), []
    for semantic, number, scalar, register, *system_value in rows:
        stream, row, letters = re.fullmatch(r"(?:m(\d):)?[a-z]+(\d*)\.(\w+)", register).groups()
        elements += [int(stream or 0)] * has_streams
        elements += [part.name(semantic), int(number), int(system_value[0]) if system_value else 0]
        elements += [["", "uint", "int", "float"].index(scalar), int(row or 2**32 - 1), mask_of(letters) * 0x101]
    return words(len(rows), 8, *elements) + part.body


def definitions(rows: list[list[str]]) -> bytes:
    """RDEF as in shader model 4. A matrix is column-major."""
    part, bindings, buffers = Part(7), [], {}
    for kind, *fields in rows:
        if kind == "binding":
            bindings += [part.name(fields[1]), BINDING_KINDS[fields[0]], 0, 0, 0, int(fields[2]), 1, 0]
            continue
        scalar, (height, width, elements) = (
            {"int": 2, "float": 3, "uint": 19, "double": 39}[fields[0]],
            map(int, fields[1:4]),
        )
        layout = part.add(words((3 if height > 1 else 1) | scalar << 16, height | width << 16, elements, 0))
        buffers.setdefault(bindings[-8], []).extend([part.name(fields[4]), int(fields[5]), 0, 0, layout, 0])
    records = [[name, len(members) // 6, part.add(words(*members)), 0, 0, 0] for name, members in buffers.items()]
    buffers_at = part.add(b"".join(words(*record) for record in records))
    return words(len(records), buffers_at, len(bindings) // 8, part.add(words(*bindings)), 0x400, 0, 0) + part.body


def container(parts: dict[str, bytes]) -> bytes:
    offsets, body, start = [], b"", 32 + 4 * len(parts)
    for tag, content in parts.items():
        offsets.append(start + len(body))
        body += tag.encode() + words(len(content)) + content
    return b"DXBC" + bytes(16) + words(1, start + len(body), len(parts), *offsets) + body


def assemble(text: str, **more_parts: bytes) -> bytes:
    version, *lines = (code for line in text.splitlines() if (code := line.partition("//")[0].strip()))
    stage, major, minor = version.split("_")
    signatures, names, program = {"input": [], "output": [], "patch": []}, [], []
    for line in lines:
        head, _, rest = line.partition(" ")
        if head in signatures:
            signatures[head].append(rest.split())
        elif head in ("binding", "member"):
            names.append(line.split())
        else:
            program += instruction(head, rest)
    tags = ["ISGN", "OSG5" if (stage, major) == ("gs", "5") else "OSGN", "PCSG"]
    parts = {tag: signature(rows, tag == "OSG5") for tag, rows in zip(tags, signatures.values(), strict=True)}
    parts["SHEX"] = words(STAGES.index(stage) << 16 | int(major) << 4 | int(minor), len(program) + 2, *program)
    return container(parts | ({"RDEF": definitions(names)} if names else {}) | more_parts)
