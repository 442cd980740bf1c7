#!/usr/bin/env python3
"""Writes the library as two files, smelt.c and smelt.h, that build with no flags or include paths."""

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^#include "([^"]+)".*\n', re.MULTILINE)
GUARD = re.compile(r"^#ifndef (\w+)\n#define \1\n", re.MULTILINE)
DEFINE = re.compile(r"^#define (\w+)", re.MULTILINE)
DIRECTIVE = re.compile(r"^#(?:\\\n|.)*", re.MULTILINE)
TOKEN = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|\w+|\S""")

BANNER = f"/* Generated from smelt's sources.\n\n{(ROOT / 'LICENSE').read_text()}*/\n\n"
PREAMBLE = """\
#include "smelt.h"

// After a longjmp, a function reads only its failure and its `error` argument, which it never assigns.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

"""


def resolve(name: str, includer: Path) -> Path:
    return next(
        path for folder in (includer.parent, ROOT / "src", ROOT / "include") if (path := folder / name).exists()
    )


def included_headers(path: Path, found: set[Path]) -> set[Path]:
    for name in INCLUDE.findall(path.read_text()):
        if (header := resolve(name, path)) not in found:
            found.add(header)
            included_headers(header, found)
    return found


def declared_names(text: str) -> Iterator[str]:
    """The functions, objects, types, tags and enumerators that the text names at file scope."""
    tokens = [token for token in TOKEN.findall(DIRECTIVE.sub("", text)) if not token.startswith(("//", "/*"))]
    nesting: list[str] = []
    for index, token in enumerate(tokens[:-1]):
        before, after = tokens[max(index - 2, 0) : index], tokens[index + 1]
        if token in ("{", "(", "["):
            nesting.append("enum" if "enum" in before else token)
        elif token in ("}", ")", "]"):
            nesting.pop()
        elif token.isidentifier() and token not in ("void", "struct", "enum", "union") and not token.startswith("_"):
            is_declarator = not nesting and after in "([=;,{" and tokens[index + 1 : index + 3] != ["(", "*"]
            is_enumerator = nesting == ["enum"] and before[-1] in "{,"
            is_function_pointer = nesting == ["("] and before == ["(", "*"]
            if is_declarator or is_enumerator or is_function_pointer or before[-1:] == ["struct"]:
                yield token


def rename(text: str, names: set[str], suffix: str) -> str:
    """Members are left alone, where they are used and where a struct declares them."""
    pieces, position, previous, in_struct = [], 0, ["", ""], [False]
    for match in TOKEN.finditer(text):
        token = match[0]
        if token == "{":
            in_struct.append("struct" in previous or "union" in previous)
        elif token == "}":
            in_struct.pop()
        is_member = previous[1] in (".", "->") or (in_struct[-1] and token.islower())
        if token in names and not is_member:
            pieces.append(text[position : match.end()] + suffix)
            position = match.end()
        previous = [previous[1], token]
    return "".join(pieces) + text[position:]


class Amalgamation:
    def __init__(self) -> None:
        self.seen: set[Path] = set()

    def expand(self, text: str, path: Path) -> str:
        return INCLUDE.sub(lambda match: self.include(resolve(match[1], path)), text)

    def include(self, path: Path) -> str:
        """A file without a guard is a table, which is wanted every time."""
        text = path.read_text()
        guard = GUARD.search(text)
        if not guard:
            return self.expand(text, path)
        if path in self.seen:
            return ""
        # What precedes the guard may include this very file, which must then come first.
        head = self.expand(text[: guard.start()], path)
        if path in self.seen:
            return head
        self.seen.add(path)
        return head + self.expand(text[guard.start() :], path)


def run_cmake_script(script: str, folder: Path) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "output")
        subprocess.run(["cmake", f"-DFOLDER={folder}", f"-DOUTPUT={output}", "-P", ROOT / "cmake" / script], check=True)
        return output.read_text()


def library_source(amalgamation: Amalgamation) -> Iterator[str]:
    """Names that are private to a file get its name as a suffix, where another file has them too."""
    headers = [*ROOT.glob("src/**/*.h"), *ROOT.glob("include/*.h")]
    sources = sorted(ROOT.glob("src/**/*.c"))
    names = {path: set(declared_names(path.read_text())) for path in [*headers, *sources]}
    taken = {name for path in headers for name in names[path]}

    yield PREAMBLE + run_cmake_script("PrefixSymbols.cmake", ROOT / "src")
    for path in sources:
        text, relative = path.read_text(), path.relative_to(ROOT / "src")
        shared = {name for header in included_headers(path, set()) for name in names.get(header, [])}
        private = names[path] - shared - set(DEFINE.findall(text))
        renamed = rename(text, private & taken, "_in_" + re.sub(r"\W", "_", str(relative.with_suffix(""))))
        taken |= private
        yield f"\n// ---- {relative.as_posix()}\n\n{amalgamation.expand(renamed, path)}"
        yield from (f"#undef {macro}\n" for macro in dict.fromkeys(DEFINE.findall(text)))
    yield amalgamation.expand(run_cmake_script("EmbedSupportFiles.cmake", ROOT / "src/msl/support"), sources[0])


def write(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    amalgamation = Amalgamation()
    (folder / "smelt.h").write_text(BANNER + amalgamation.include(ROOT / "include/smelt.h"))
    (folder / "smelt.c").write_text(BANNER + "".join(library_source(amalgamation)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write(parser.parse_args().folder)


if __name__ == "__main__":
    main()
