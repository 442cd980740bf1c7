"""The ways in which tools/mutate_msl.py breaks one line of smelt's MSL. Each yields the changed lines."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

NUMBER = r"(?<![\w.])\d+(?:\.\d+)?(?![\d.e])"
# A name with its members and subscripts, or a number; but not the start of a call.
OPERAND = r"(?<![\w.\]\)])[\w.]+(?:\[[\w.]+\][\w.]*)*(?![\w.\[(<])"
OTHER_OPERATOR = {
    "+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "+=": "-=", "-=": "+=", "*=": "+=", "/=": "*=",
    "<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "==",
    "&&": "||", "||": "&&", "&": "|", "|": "&", "^": "|", "<<": ">>", ">>": "<<",
}  # fmt: skip
ORDERED_FUNCTIONS = "pow|powr|cross|reflect|refract|step|smoothstep|mix|smelt_mix|atan2|fmod|select|float[234]"


@dataclass
class Line:
    text: str
    in_function: bool
    matrices: frozenset[str]  # the names that the file declares as matrices


def replace(text: str, match: re.Match[str], group: int, new: str) -> str:
    return text[: match.start(group)] + new + text[match.end(group) :]


def swap(text: str, match: re.Match[str], first: int, second: int) -> str:
    return replace(replace(text, match, second, match[first]), match, first, match[second])


def swapped_operands(line: Line) -> Iterator[str]:
    """Only where the order matters: not for sums, nor for products without a matrix."""
    for match in re.finditer(rf"(?=({OPERAND}) (-|/|%|<|>|<=|>=|<<|>>|\*) ({OPERAND}))", line.text):
        names = {re.sub(r"\[.*?\]$", "", match[side]).split(".")[-1] for side in (1, 3)}
        if line.in_function and (match[2] != "*" or names & line.matrices):
            yield swap(line.text, match, 1, 3)
    for match in re.finditer(rf"\b(?:{ORDERED_FUNCTIONS})\(({OPERAND}), ({OPERAND})[,)]", line.text):
        yield swap(line.text, match, 1, 2)


def changed_operator(line: Line) -> Iterator[str]:
    for match in re.finditer(r"(?<= )[-+*/%<>=!&|^]{1,2}(?= )", line.text):
        if line.in_function and match[0] in OTHER_OPERATOR:
            yield replace(line.text, match, 0, OTHER_OPERATOR[match[0]])


def changed_bound(line: Line) -> Iterator[str]:
    """One more in a comparison, or in the limit of a min, max or clamp."""
    for match in re.finditer(rf"(?: [<>]=? | [=!]= |\b(?:min|max|clamp)\([^;]*?, )({NUMBER})", line.text):
        value = float(match[1]) + 1 if "." in match[1] else int(match[1]) + 1
        if line.in_function:
            yield replace(line.text, match, 1, str(value))


def changed_swizzle(line: Line) -> Iterator[str]:
    for match in re.finditer(r"(?<=[\w\])]\.)[xyzw]{1,4}\b", line.text):
        lanes = match[0]
        other = lanes[1] + lanes[0] + lanes[2:] if len(lanes) > 1 else "y" if lanes == "x" else "x"
        yield replace(line.text, match, 0, other)


def changed_offset(line: Line) -> Iterator[str]:
    """A constant subscript moves by one; padding grows; a packed vector loses its packing."""
    for match in re.finditer(r"(?<=[\w\])])\[(\d+)u?\]", line.text):
        index = int(match[1])
        if "padding" in line.text and not line.in_function:
            yield replace(line.text, match, 1, str(index + 16))
        elif line.in_function and not re.match(r"\s*(\w+ )+\w+$", line.text[: match.start()]):
            yield replace(line.text, match, 1, str(index - 1 if index else 1))
    if not line.in_function and "packed_" in line.text:
        yield line.text.replace("packed_", "", 1)


def changed_slot(line: Line) -> Iterator[str]:
    for match in re.finditer(r"\[\[(?:buffer\(|texture\(|sampler\(|attribute\(|color\(|user\(locn)(\d+)", line.text):
        yield replace(line.text, match, 1, str(int(match[1]) + 1))


def dropped_store(line: Line) -> Iterator[str]:
    is_store = re.match(r"\s*([\w.*(][^ ]*(\[.*\][\w.]*)?|[*(].*?) [-+*/|&^]?= .*;$|.*\.write\(.*;$", line.text)
    if line.in_function and is_store:
        yield ""


def dropped_initializer(line: Line) -> Iterator[str]:
    match = re.match(r"(\s*[\w<>]+ \w+(?:\[\w+\])*) = .*;$", line.text)
    if line.in_function and match:
        yield match[1] + ";"


def dropped_barrier(line: Line) -> Iterator[str]:
    if re.match(r"\s*(threadgroup|simdgroup)_barrier\(", line.text):
        yield ""


KINDS: dict[str, Callable[[Line], Iterator[str]]] = {
    "operands": swapped_operands,
    "operator": changed_operator,
    "bound": changed_bound,
    "swizzle": changed_swizzle,
    "offset": changed_offset,
    "slot": changed_slot,
    "store": dropped_store,
    "initializer": dropped_initializer,
    "barrier": dropped_barrier,
}


@dataclass
class Mutation:
    kind: str
    number: int  # of the line, from 1
    before: str
    after: str

    def apply(self, msl: str) -> str:
        lines = msl.split("\n")
        lines[self.number - 1] = self.after
        return "\n".join(lines)


def mutations_of(msl: str) -> list[Mutation]:
    """smelt puts the braces of a function, and only those, on lines of their own at the margin."""
    matrices = frozenset(re.findall(r"\b(?:float|half)\dx\d&? (\w+)", msl))
    found = []
    in_function = False
    for number, text in enumerate(msl.split("\n"), 1):
        in_function = text == "{" or (in_function and text != "}")
        if text.lstrip().startswith(("//", "#")):
            continue
        for kind, mutate in KINDS.items():
            changed = dict.fromkeys(mutate(Line(text, in_function, matrices)))
            found += [Mutation(kind, number, text, after) for after in changed if after != text]
    return found
