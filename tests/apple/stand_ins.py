"""Stand-ins for Apple's xcrun, metal and metallib, which exist only for macOS and Windows.

They compile nothing. Their "AIR" is JSON with the flags and the source that `metal` was given, and their "library" a
list of those. `metal` refuses a source that holds the text in $METAL_REFUSES, and warns of that in $METAL_WARNS.
"""

import json
import os
import sys


def install(folder, *names):
    """Makes this file runnable under each of the names."""
    folder.mkdir(exist_ok=True)
    with open(__file__) as source:
        text = f"#!{sys.executable} -S\n{source.read()}"
    for name in names:
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)


def read(path):
    with open(path) as file:
        return file.read()


def metal(arguments, sdk):
    *flags, compile_only, source, _, output = arguments
    assert compile_only == "-c" and source.endswith(".metal")
    text = read(source)
    for variable, severity in [("METAL_WARNS", "warning"), ("METAL_REFUSES", "error")]:
        word = os.environ.get(variable)
        if word and word in " ".join([text, *flags]):
            print(f"{source}:1:1: {severity}: {os.environ.get('METAL_SAYS', f'no such thing as {word}')}")
            if severity == "error":
                sys.exit(1)
    with open(output, "w") as air:
        json.dump({"sdk": sdk, "flags": flags, "msl": text}, air)


def metallib(arguments):
    *airs, _, output = arguments
    if "METALLIB_SAYS" in os.environ:
        sys.exit(os.environ["METALLIB_SAYS"])
    with open(output, "w") as library:
        json.dump([json.loads(read(air)) for air in airs], library)


def main():
    tool, arguments, sdk = os.path.basename(sys.argv[0]), sys.argv[1:], None
    if tool == "xcrun":
        if "XCRUN_SAYS" in os.environ:
            sys.exit(os.environ["XCRUN_SAYS"])
        _, sdk, tool, *arguments = arguments
    if arguments == ["--version"]:
        print(f"A stand-in for {tool}")
    elif tool == "metal":
        metal(arguments, sdk)
    elif tool == "metallib":
        metallib(arguments)


if __name__ == "__main__":
    main()
