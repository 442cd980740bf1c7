"""Source given straight to the command. dxc and slangc are stand-ins that record their arguments."""

import functools
import os
import signal
import subprocess
import sys
from pathlib import Path

import support
from support import expect_status

STAND_IN = """#!{python} -S
import sys
arguments = sys.argv[1:]
def value(*flags):
    return next((arguments[i + 1] for i, argument in enumerate(arguments) if argument in flags), None)
open("calls", "a").write(" ".join(arguments) + "\\n")
if "-DBROKEN" in arguments:
    sys.exit("blur.hlsl:3:1: error: no such thing")
if value("-MF", "-depfile"):
    open(value("-MF", "-depfile"), "w").write("blur.hlsl: blur.hlsl \\\\\\n my headers/common.hlsli\\n")
if not value("-MF"):
    open(value("-Fo", "-o"), "wb").write(open({module!r}, "rb").read())
"""

KERNEL = """#version 450
#extension GL_GOOGLE_include_directive : require
#include "value.h"
layout(binding = 0) buffer Data { uint value; } data;
void main() { data.value = FACTOR * VALUE; }
"""

SAME_REGISTER_NUMBERS = """
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> target : register(u0);
[numthreads(1, 1, 1)] void copy() { target[0] = source[1]; }
"""

RETROARCH = """// A comment may come first.
#version 450
#pragma name Tint
#pragma parameter GAIN "It's the gain (0-2)" 1.0 0.0 2.0 0.1
#include "inc/vertex.inc"
#pragma include_optional "missing.inc"
#pragma stage fragment
layout(location = 0) out vec4 color;
void main() { color = vec4(params.GAIN); }
"""

RETROARCH_VERTEX = """#include "params.inc"
#pragma stage vertex
void main() { gl_Position = vec4(params.GAIN); }"""


class FrontEnds(support.TestCase):
    def setUp(self):
        super().setUp()
        for folder in ("bin", "tmp"):
            (self.folder / folder).mkdir()

    def install(self, name):
        (self.folder / "bin" / name).symlink_to(support.tool(name))

    def stand_in(self, name):
        module = support.compile_file(support.TESTS / "host/append.hlsl")
        self.write(f"bin/{name}", STAND_IN.format(python=sys.executable, module=str(module))).chmod(0o755)

    def smelt(self, *arguments, status=0, **options):
        environment = os.environ | {"PATH": str(self.folder / "bin"), "TMPDIR": str(self.folder / "tmp")}
        process = expect_status(support.smelt(*arguments, cwd=self.folder, env=environment, **options), status)
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        return process

    def read(self, name):
        return Path(self.folder, name).read_text()

    def test_glsl_with_macros_includes_and_a_depfile(self):
        self.install("glslangValidator")
        self.write("a; b.comp", KERNEL)
        self.write("inc/value.h", "#define VALUE 7u\n")
        self.smelt("a; b.comp", "-D", "FACTOR=6u", "-Iinc", "-o", "k.metal", "--depfile", "k.d")
        self.assertIn("42u", self.read("k.metal"))
        self.assertEqual(self.read("k.d"), "k.metal: a;\\ b.comp inc/value.h\n")
        self.assertIn("FACTOR", self.smelt("a; b.comp", "-Iinc", status=1).stderr)

    def test_source_from_a_pipe_needs_its_stage(self):
        self.install("glslangValidator")
        source = "#version 450\nvoid main() {}\n"
        self.assertIn("add --stage", self.smelt("-", input=source, status=1).stderr)
        self.assertIn("kernel void main0(", self.smelt("-", "--stage", "comp", input=source).stdout)

    def test_hlsl_falls_back_on_glslang_and_keeps_register_classes_apart(self):
        self.install("glslangValidator")
        self.write("copy.hlsl", SAME_REGISTER_NUMBERS)
        process = self.smelt("copy.hlsl", "--stage", "comp", "--entry", "copy")
        self.assertIn("warning: dxc is not installed", process.stderr)
        self.assertIn("target [[buffer(0)]]", process.stdout)
        self.assertIn("source [[buffer(1)]]", process.stdout)

    def test_assembly_is_known_by_its_content(self):
        self.install("spirv-as")
        module = support.compile_file(support.TESTS / "host/lit.vert")
        self.write("lit.vert", support.execute(support.tool("spirv-dis"), "--raw-id", module).stdout)
        self.assertEqual(self.smelt("lit.vert").stdout, support.smelt(module).stdout)

    def test_assembly_in_any_encoding(self):
        self.install("spirv-as")
        module = support.compile_file(support.TESTS / "host/lit.vert")
        text = support.execute(support.tool("spirv-dis"), "--raw-id", module).stdout.replace('"camera"', '"é€𝄞"')
        self.smelt(self.write("plain.spvasm", text), "--reflection", "plain.json")
        self.assertIn("é€𝄞", self.read("plain.json"))
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            with self.subTest(encoding):
                marked = self.write("marked.txt", ("\ufeff" + text.replace("\n", "\r\n")).encode(encoding))
                self.smelt(marked, "--reflection", "marked.json")
                self.assertEqual(self.read("marked.json"), self.read("plain.json"))

    def test_glsl_in_utf_16_is_named(self):
        source = self.write("wide.comp", "#version 450\nvoid main() {}\n".encode("utf-16"))
        self.assertIn("saved as UTF-16", self.smelt(source, status=1).stderr)

    def test_glsl_is_known_by_its_version_line(self):
        self.install("glslangValidator")
        for name in ("plain.slang", "plain.hlsl"):
            source = self.write(name, "#version 450\nvoid main() {}\n")
            self.assertIn("kernel void main0(", self.smelt(source, "--stage", "comp").stdout)

    def test_retroarch(self):
        self.install("glslangValidator")
        self.write("crt/tint.slang", "\ufeff" + RETROARCH.replace("\n", "\r\n"))
        self.write("crt/inc/vertex.inc", RETROARCH_VERTEX)
        self.write("crt/inc/params.inc", "layout(push_constant) uniform Push { float GAIN; } params;")
        self.assertIn("vertex main0_out", self.smelt("crt/tint.slang", "--stage", "vert").stdout)
        self.smelt("crt/tint.slang", "--stage", "frag", "-o", "f.metal", "--depfile", "f.d")
        self.assertIn("fragment main0_out", self.read("f.metal"))
        self.assertEqual(self.read("f.d"), "f.metal: crt/tint.slang crt/inc/vertex.inc crt/inc/params.inc\n")

        self.assertIn("add --stage vert or frag", self.smelt("crt/tint.slang", status=1).stderr)
        self.assertIn("starts the stage comp", self.smelt("crt/tint.slang", "--stage", "comp", status=1).stderr)
        for content, message in [("", "crt/tint.slang:9:"), ('#include "params.inc"', "include itself")]:
            self.write("crt/inc/params.inc", content)
            self.assertIn(message, self.smelt("crt/tint.slang", "--stage", "frag", status=1).stderr)

    def test_an_included_file_is_not_overwritten(self):
        self.install("glslangValidator")
        self.write("k.comp", KERNEL)
        self.write("value.h", "#define VALUE 7u\n")
        for outputs in (["-o", "value.h"], ["-o", "k.metal", "--depfile", "./value.h"]):
            self.assertIn("is the included file", self.smelt("k.comp", "-DFACTOR=1", *outputs, status=2).stderr)
        self.assertEqual(self.read("value.h"), "#define VALUE 7u\n")
        self.assertFalse((self.folder / "k.metal").exists())

    def test_an_interrupt_stops_the_front_end_and_leaves_nothing(self):
        # The stand-in reports through a pipe that it has started, and then waits longer than the test does.
        os.mkfifo(self.folder / "started")
        slow = self.write("bin/glslang", "#!/bin/sh\necho >started\nexec sleep 600\n")
        slow.chmod(0o755)
        inputs = [self.write(f"{index}.comp", "#version 450\n") for index in range(6)]
        environment = os.environ | {"TMPDIR": str(self.folder / "tmp")}
        for number, count in [(signal.SIGINT, 1), (signal.SIGTERM, 1), (signal.SIGHUP, 6)]:
            command = [support.SMELT, *inputs[:count], "--out-dir", "out", "-j3", "--front-end", slow]
            heeding = functools.partial(signal.signal, number, signal.SIG_DFL)  # a background job ignores some
            with subprocess.Popen(command, cwd=self.folder, env=environment, preexec_fn=heeding) as process:
                self.read("started")
                process.send_signal(number)
                self.assertEqual(process.wait(timeout=120), -number)
            self.assertEqual(os.listdir(self.folder / "tmp"), [])

    def test_a_missing_program_is_named(self):
        for name, program in [("a.frag", "glslangValidator"), ("a.frag.hlsl", "dxc"), ("a.slang", "slangc")]:
            self.assertIn(f"install {program}", self.smelt(self.write(name, "x"), status=1).stderr)
        self.assertIn("cannot run my-dxc", self.smelt("a.frag.hlsl", "--front-end", "my-dxc", status=1).stderr)

    def test_dxc(self):
        self.stand_in("dxc")
        self.write("blur.hlsl", "x")
        process = self.smelt("blur.hlsl", "--stage", "comp", "-DA=1", "-X", "-HV", "-o", "b.metal", "--depfile", "b.d")
        self.assertEqual(process.stderr, "")
        self.assertRegex(
            self.read("calls").splitlines()[-1],
            r"^blur.hlsl -spirv .*-fvk-use-dx-layout .*-T cs_6_6 -E main -fvk-t-shift 1000 all .*-Fo \S+ -DA=1 -HV$",
        )
        self.assertEqual(self.read("b.d"), "b.metal: blur.hlsl my\\ headers/common.hlsli\n")
        errors = self.smelt("blur.hlsl", "--stage", "comp", "-DBROKEN", status=1).stderr
        self.assertEqual(errors, "blur.hlsl:3:1: error: no such thing\nblur.hlsl: error: dxc could not compile it\n")

    def test_dxc_gets_the_shifts_of_the_d3d_layout(self):
        self.stand_in("dxc")
        self.smelt(self.write("blur.comp.hlsl", "x"), "--d3d-layout", "linear", "--d3d-shift", "u", "1", "0")
        self.assertIn("-E main -fvk-u-shift 1 0 -Fo", self.read("calls"))

    def test_a_d3d_layout_goes_through_dxil_unless_something_asks_for_spirv(self):
        self.stand_in("dxc")

        def last_call(source, *flags):
            self.smelt(self.write("blur.frag.hlsl", source), "--d3d-layout", "linear", *flags)
            return self.read("calls").splitlines()[-1]

        self.assertRegex(last_call("x"), r"hlsl -T ps_6_6 -E main -Fo \S+$")
        self.assertIn("hlsl -auto-binding-space 2 -T", last_call("x", "--d3d-auto-binding-space", "2"))
        self.assertNotIn("-spirv", last_call("[[vk::binding(1)]] x"))
        self.assertIn("-fspv-reflect", last_call("[[vk::push_constant]] x"))
        self.assertIn("-fspv-reflect", last_call("x", "-X", "-spirv"))

    def test_slangc(self):
        self.stand_in("slangc")
        self.write("blur.slang", "x")
        self.smelt("blur.slang", "--entry", "main", "--stage", "comp")
        self.assertRegex(self.read("calls"), r"^blur.slang -target spirv .*-entry main -stage compute -o \S+\n$")
