"""The smelt command: flags, help, the forms that SPIR-V comes in, and how outputs are written."""

import json
import os
import re
import stat
import struct
import subprocess

import support
from support import expect_status, smelt


class CommandTest(support.TestCase):
    def setUp(self):
        super().setUp()
        self.module = support.compile_file(support.TESTS / "host/lit.frag")
        self.bytes = self.module.read_bytes()
        self.words = struct.unpack(f"<{len(self.bytes) // 4}I", self.bytes)

    def msl(self, *arguments, **options):
        return expect_status(smelt(*arguments, **options)).stdout

    def expect_error(self, status, message, *arguments):
        process = expect_status(smelt(*arguments), status)
        self.assertIn(message, process.stderr)
        self.assertEqual(process.stdout, "")


class Flags(CommandTest):
    def test_wrong_usage_says_what_to_do(self):
        for message, *arguments in [
            ("did you mean --msl-version?", "--msl-verison", "20000"),
            ("did you mean --msl-argument-buffers?", "--argument-buffers"),
            ("--help-all", "--zzzzzzzz"),
            ("HLSL back end", "--hlsl-enable-compat"),
            ("GLSL back end", "--es"),
            ("GLSL back end", "--version", "450"),
            ("20100 for Metal 2.1", "--msl-version", "21"),
            ("--msl-ios takes no value", "--msl-ios=1"),
            ("none|linear|root, not 'flat'", "--d3d-layout", "flat"),
            ("not '-1'", "--msl-device-index", "-1"),
            ("filter takes nearest|linear", "--constexpr-sampler", "0", "0", "filter=cubic"),
            ("--output takes FILE", "-o"),
            ("need --out-dir", "second.spv"),
            ("--depfile needs an output", "--depfile", "x.d"),
            ("is the input", "-o", self.module),
        ]:
            with self.subTest(arguments):
                self.expect_error(2, message, self.module, *arguments)
        self.expect_error(2, "no input")

    def test_the_last_of_a_repeated_flag_wins(self):
        translation = support.translate(self.module, "--msl-version", "30000", "--msl-version=020100")
        self.assertEqual(translation.reflection["msl_version"], 20100)

    def test_renames(self):
        renames = ["--rename-entry-point", "main", "shade", "frag", "--rename-interface-variable", "in", "0", "st"]
        msl = self.msl(self.module, *renames, "--entry", "shade")
        self.assertIn(" shade(", msl)
        self.assertIn("st [[user(locn0)]]", msl)
        self.expect_error(
            1, "no vert entry point named 'main'", self.module, "--rename-entry-point", "main", "x", "vert"
        )

    def test_frozen_constants_and_mapped_bindings_reach_the_msl(self):
        translation = support.translate(
            self.module, "--freeze-constant", "3", "2.5", "--map-binding", "2", "0", "texture=9,sampler=7"
        )
        self.assertEqual([(c["kind"], c["value"]) for c in translation.reflection["constants"]], [("frozen", 2.5)])
        self.assertIn("albedo [[texture(9)]]", translation.msl)
        self.assertIn("albedoSmplr [[sampler(7)]]", translation.msl)

    def test_reflection_is_json_whatever_bytes_the_names_hold(self):
        module = self.write("names.spv", self.bytes.replace(b"gain", b'"\xff\n\\'))
        self.assertEqual(support.translate(module).reflection["constants"][0]["name"], '"\ufffd\n\\')

    def test_help(self):
        self.assertLess(len(self.msl("--help").splitlines()), 30)
        self.assertRegex(self.msl("--version"), r"^smelt \d+\.\d+\.\d+\n$")
        self.assertIn("--msl-raw-buffer-tese-input", self.msl("--help=tessellation"))
        self.assertIn(r"\-\-msl\-ios", self.msl("--help=man"))
        flags = re.findall(r"^  (--\S+)", self.msl("--help-all"), re.MULTILINE)
        self.assertEqual(len(flags), len(set(flags)))

    def test_the_reference_page_lists_the_flags_as_they_are(self):
        page = (support.ROOT / "docs/command.md").read_text()
        self.assertTrue(page.endswith(self.msl("--help=markdown")), "run `make docs`")


class Inputs(CommandTest):
    def test_every_form_gives_the_same_text(self):
        hex_words = ",".join(f"{word:#010x}" for word in self.words)
        signed_bytes = ",".join(str(byte) for (byte,) in struct.iter_unpack("b", self.bytes))
        signed_words = ",".join(str(word) for (word,) in struct.iter_unpack("<i", self.bytes))
        self.assertIn("-", signed_bytes)
        forms = {
            "big-endian": struct.pack(f">{len(self.words)}I", *self.words),
            "padded": self.bytes + bytes(13),
            "newline": self.bytes + b"\n",
            "crlf": self.bytes + b"\r\n",
            "glslang -x": f"\t// 1116.0.0\r\n\t{hex_words}\r\n",
            "glslang --vn": f"// 1116.0.0\n#pragma once\nconst uint32_t lit2[] = {{\n{hex_words}\n}};\n",
            "glslc -mfmt=c": f"\ufeff{{{hex_words}}}\n",
            "signed bytes": f"const char code[] = {{{signed_bytes}}};",
            "signed words": f"int[] code = {{{signed_words}}};",
            "casts": f"{{{', '.join(f'(char) {byte:#x}' for byte in self.bytes)}}}",
            "brackets": f"const CODE: [u32; {len(self.words)}] = [{hex_words}];",
            "utf-16": hex_words.encode("utf-16"),
            "xxd -i": f"unsigned char a[] = {{ /* bytes */ {', '.join(map(hex, self.bytes))} }};\nint n = 4;\n",
        }
        expected = self.msl(self.module)
        for name, content in forms.items():
            with self.subTest(name):
                self.assertEqual(self.msl(self.write("input", content)), expected)
        with self.module.open("rb") as file:
            self.assertEqual(self.msl("-", stdin=file), expected)

    def test_other_things_are_named(self):
        container = b"DXBC" + bytes(24) + struct.pack("<II", 1, 36)
        for message, content in [
            ("empty", b""),
            ("truncated", self.bytes[:3]),
            ("truncated", self.bytes[:20]),
            ("truncated", self.bytes[:-4]),
            ("truncated", self.bytes[: len(self.bytes) // 2 + 1]),
            ("text-mode transfer", self.bytes.replace(b"\n", b"\r\n")),
            ("text-mode transfer", self.bytes.decode("latin-1").encode("utf-16")),
            ("on line 2, where '300' is not a number", b"{3, 2, 35, 7,\n 0, 300, 1, 0}"),
            ("where '-129' is not a number", b"{3, 2, 35, 7, -129}"),
            ("where 'VERSION' is not a number", b"{0x07230203, VERSION, 0}"),
            ("Direct3D shader is damaged", container + b"SHEX"),
            ("LLVM bitcode", b"BC\xc0\xde" + bytes(60)),
            ("Direct3D 9", b"\x00\x03\xff\xff" + bytes(60)),
            ("Metal library", b"MTLB" + bytes(60)),
            ("MSL already", b"#include <metal_stdlib>\n"),
            ("not SPIR-V", b"hello\n"),
        ]:
            with self.subTest(message):
                self.expect_error(1, message, self.write("input.spv", content))
        self.expect_error(1, "this is a folder", self.folder)
        self.expect_error(1, "missing.spv: error: cannot read", self.folder / "missing.spv")


class Outputs(CommandTest):
    def test_a_failure_leaves_the_old_files(self):
        output = self.write("out.metal", "old")
        expect_status(smelt(self.write("bad.spv", self.bytes[:-4]), "-o", output), 1)
        self.expect_error(1, "cannot write", self.module, "-o", output, "--reflection", self.folder / "no/such.json")
        self.assertEqual(output.read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["bad.spv", "out.metal"])

    def test_links_and_permissions_survive(self):
        target, link = self.write("target.metal", "old"), self.folder / "link.metal"
        target.chmod(0o640)
        link.symlink_to(target)
        self.msl(self.module, "--output", link)
        self.assertTrue(link.is_symlink())
        self.assertEqual((target.read_text(), stat.S_IMODE(target.stat().st_mode)), (self.msl(self.module), 0o640))

    def test_a_pipe_is_written_to(self):
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
            self.msl(self.module, "-o", pipe)
            self.assertEqual(reader.read(), self.msl(self.module))
        self.assertTrue(pipe.is_fifo())

    def test_a_full_device_is_an_error(self):
        with open("/dev/full", "w") as full:
            process = subprocess.run([support.SMELT, self.module], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertIn("cannot write standard output", expect_status(process, 1).stderr)

    def test_many_inputs(self):
        names = [f"in/{folder}/{index}.frag.spv" for folder in ("a", "b c") for index in range(4)]
        for name in names:
            self.write(name, self.bytes)
        bad = ["in/a/x.spv", "in/a/y.spv"]
        self.write(bad[0], b"")
        arguments = ["--out-dir", "out", "-j4", "--reflection", "json", "--depfile", "all.d"]
        process = expect_status(smelt(bad[0], *names, bad[1], *arguments, cwd=self.folder), 1)
        self.assertRegex(process.stderr, r"^in/a/x.spv: error.*\nin/a/y.spv: error.*\nsmelt: 2 of 10 inputs failed\n$")
        self.assertEqual({path.read_text() for path in self.folder.glob("out/*/*")}, {self.msl(self.module)})
        self.assertEqual(json.loads((self.folder / "json/b c/3.frag.json").read_text())["stage"], "frag")
        rules = (self.folder / "all.d").read_text().splitlines()
        self.assertEqual(len(rules), 8)
        self.assertEqual(rules[-1], r"out/b\ c/3.frag.metal json/b\ c/3.frag.json: in/b\ c/3.frag.spv")

    def test_two_inputs_may_not_share_an_output(self):
        inputs = self.write("a.spv", self.bytes), self.write("a.spvasm", "")
        self.expect_error(2, "two outputs would both be", *inputs, "--out-dir", self.folder)


class Pairs(support.TestCase):
    def translate(self, inputs, *flags):
        vertex = "#version 450\nlayout(location = 0) out vec4 uv;\nvoid main() { uv = gl_Position = vec4(1); }"
        fragment = f"#version 450\n{inputs}\nlayout(location = 0) out vec4 c;\nvoid main() {{ c = vec4(a.x + b.x); }}"
        self.write("s.vert.spv", support.compile_text(vertex, "s.vert").read_bytes())
        self.write("s.frag.spv", support.compile_text(fragment, "s.frag").read_bytes())
        return smelt("s.frag.spv", "s.vert.spv", "--out-dir", ".", *flags, cwd=self.folder)

    def varyings(self, stage):
        return re.findall(r"(\w+) \w+ \[\[user\((locn\d)\)", (self.folder / f"s.{stage}.metal").read_text())

    def test_widths_and_unwritten_outputs_are_matched(self):
        inputs = "layout(location = 0) in vec2 a; layout(location = 1) in vec3 b;"
        expect_status(self.translate(inputs))
        self.assertEqual(self.varyings("vert"), [("float4", "locn0"), ("float3", "locn1")])
        self.assertEqual(self.varyings("frag"), self.varyings("vert"))
        expect_status(self.translate(inputs, "--no-link"))
        self.assertEqual(self.varyings("vert"), [("float4", "locn0")])

    def test_a_varying_that_cannot_match_is_named(self):
        process = expect_status(self.translate("layout(location = 0) flat in ivec4 a; const vec2 b = vec2(0);"), 1)
        self.assertRegex(process.stderr, "cannot link with s.vert.spv: the input a ")
        self.assertEqual(list(self.folder.glob("*.metal")), [])
