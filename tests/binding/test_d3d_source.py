"""Registers and root signatures that come from HLSL source. dxc is a stand-in that keeps to the real one's rules."""

import json
import os
import sys

import support
from support import expect_status

# It refuses what dxc refuses, and has glslang preprocess.
STAND_IN = """#!{python} -S
import shutil, subprocess, sys
arguments = sys.argv[1:]
open("calls", "a").write(" ".join(arguments) + "\\n")
for letter in "btus":
    spaces = [arguments[i + 2] for i, flag in enumerate(arguments) if flag == f"-fvk-{{letter}}-shift"]
    if ("all" in spaces and len(spaces) > 1) or (spaces and "-fvk-bind-register" in arguments):
        sys.exit("these shifts do not go together")
if "-P" in arguments:
    flags = [flag for flag in arguments if flag[:2] in ("-D", "-I")] + ["-D__spirv__"]
    output = open(arguments[arguments.index("-Fi") + 1], "w")
    sys.exit(subprocess.call([{glslang!r}, arguments[0], "-E", "-D", "-S", "comp", *flags], stdout=output))
shutil.copy({module!r}, arguments[arguments.index("-Fo") + 1])
"""

IMPLICIT = """
cbuffer Late : register(b1) { uint late; }
uint early;
StructuredBuffer<uint> Fixed : register(t1);
StructuredBuffer<uint> Loose;
RWStructuredBuffer<uint> Sink : register(u0);
[RootSignature("DescriptorTable(CBV(b0, numDescriptors = 4), SRV(t0, numDescriptors = 4), UAV(u0))")]
[numthreads(1, 1, 1)]
void main() { Sink[0] = late * 1000 + early * 100 + Fixed[0] * 10 + Loose[0]; }
"""

IMPLICIT_PIPELINE = """
Shaders: [{ Stage: Compute }]
Buffers:
  - { Name: Late, Format: UInt32, Data: [1] }
  - { Name: Globals, Format: UInt32, Data: [2] }
  - { Name: Fixed, Format: UInt32, Data: [3] }
  - { Name: Loose, Format: UInt32, Data: [4] }
  - { Name: Sink, Format: UInt32, Data: [0] }
  - { Name: Expected, Format: UInt32, Data: [1234] }
DescriptorSets:
  - Resources:
    - { Name: Globals, Kind: ConstantBuffer, DirectXBinding: { Register: 0 } }
    - { Name: Late, Kind: ConstantBuffer, DirectXBinding: { Register: 1 } }
    - { Name: Loose, Kind: StructuredBuffer, DirectXBinding: { Register: 0 } }
    - { Name: Fixed, Kind: StructuredBuffer, DirectXBinding: { Register: 1 } }
    - { Name: Sink, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0 } }
Results:
  - { Result: Sink, Rule: BufferExact, Actual: Sink, Expected: Expected }
"""

# glslang gives HLSL's unbounded arrays a size, so this one is GLSL.
UNBOUNDED = """#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) buffer A { uint words[]; } All[];
layout(binding = 1) buffer B { uint words[]; } Fixed;
layout(binding = 2) buffer C { uint words[]; } One;
void main() { All[One.words[0]].words[0] = Fixed.words[0]; }
"""

FILL = """
RWStructuredBuffer<uint> Sink : register(u0);
[RootSignature(LAYOUT)] [numthreads(1, 1, 1)] void main() { Sink[0] = 1; }
"""

SPACES = """
Buffer<float> A : register(t0), B : register(t0, space1), C : register(t0, space7);
RWBuffer<float> Sink : register(u0);
[numthreads(1, 1, 1)] void main() { Sink[0] = A[0] + B[0] + C[0]; }
"""


def kernel(declarations, value):
    sink = "RWBuffer<float> Sink : register(u0, space9);"
    return f"{declarations}\n{sink}\n[numthreads(1, 1, 1)] void main() {{ Sink[0] = {value}; }}\n"


class Case(support.TestCase):
    def setUp(self):
        super().setUp()
        (self.folder / "bin").mkdir()
        (self.folder / "bin/glslangValidator").symlink_to(support.tool("glslangValidator"))

    def stand_in_for_dxc(self, source):
        module = support.compile_text(source, "module.hlsl")
        script = STAND_IN.format(python=sys.executable, glslang=support.tool("glslangValidator"), module=str(module))
        self.write("bin/dxc", script).chmod(0o755)

    def smelt(self, *arguments, status=0):
        environment = os.environ | {"PATH": str(self.folder / "bin")}
        process = support.smelt(*arguments, "-o", "out.metal", cwd=self.folder, env=environment)
        self.messages = expect_status(process, status).stderr
        return process.stdout

    def resources(self, *arguments):
        return json.loads(self.smelt(*arguments, "--reflection", "-"))["resources"]

    def registers(self, *arguments):
        found = self.resources(*arguments, "--d3d-layout", "linear")
        return {r["name"]: r["register"] + (f",{r['space']}" if r["space"] else "") for r in found if "register" in r}

    def parameters(self, *arguments):
        entries = json.loads(self.smelt(*arguments, "--d3d-reflection", "-"))["TopLevelArgumentBuffer"]
        return [f"{entry['Type']} {entry['Slot']}" for entry in entries]


class Registers(Case):
    def expect(self, declarations, value, expected, *flags):
        found = self.registers(self.write("k.comp.hlsl", kernel(declarations, value)), *flags)
        self.assertEqual(found, expected | {"Sink": "u0,9"})
        self.assertNotIn("from its binding", self.messages)

    def test_implicit_registers_are_executed(self):
        source = self.write("k.comp.hlsl", IMPLICIT)
        flags = ["--d3d-source", source, "--d3d-root-signature", source]
        support.run(IMPLICIT_PIPELINE, support.compile_text(IMPLICIT, "k.hlsl"), *flags)

    def test_global_constants_come_first(self):
        declarations = "cbuffer First { float first; } float loose; cbuffer Fixed : register(b1) { float fixed; }"
        self.expect(declarations, "first + loose + fixed", {"$Global": "b0", "Fixed": "b1", "First": "b2"})

    def test_each_takes_the_first_gap_that_fits(self):
        declarations = "Buffer<float> Unused : register(t0), Wide[3], One, Fixed[2] : register(t2), Next;"
        expected = {"Wide": "t4", "One": "t0", "Fixed": "t2", "Next": "t1"}
        self.expect(declarations, "Next[0] + Wide[2][0] + One[0] + Fixed[1][0]", expected)

    def test_an_unbounded_array_follows_all_others(self):
        module = support.compile_text(UNBOUNDED)
        source = self.write("k.hlsl", "RWStructuredBuffer<uint> All[], Fixed : register(u5), One;")
        signature = self.write("root.txt", "DescriptorTable(UAV(u0, numDescriptors = unbounded))")
        found = self.resources(module, "--d3d-source", source, "--d3d-root-signature", signature)
        self.assertEqual({r["name"]: r["register"] for r in found}, {"All": "u6", "Fixed": "u5", "One": "u0"})

    def test_spaces(self):
        declarations = "Buffer<float> A : register(T1[2], space3), B, C : register(t4);"
        for flags in (["--d3d-auto-binding-space", "5"], ["-X-auto-binding-space", "-X5"]):
            self.stand_in_for_dxc(kernel(declarations, "A[0] + B[0] + C[0]"))
            self.expect(declarations, "A[0] + B[0] + C[0]", {"A": "t3,3", "B": "t0,5", "C": "t4"}, *flags)

    def test_a_space_without_a_number(self):
        module = support.compile_text(kernel("Buffer<float> A, B;", "A[0] + B[0]"), "k.hlsl")
        source = self.write("k.hlsl", kernel("Buffer<float> A : register(space2), B;", ""))
        self.assertEqual(self.registers(module, "--d3d-source", source), {"A": "t0,2", "B": "t0", "Sink": "u0,9"})

    def test_vulkan_attributes_do_not_count(self):
        declarations = """
            [[vk::binding(7, 2)]] Buffer<float> A : register(t3);
            [[vk::binding(8, 2)]] Buffer<float> B;
            struct Push { float gain; };
            [[vk::push_constant]] ConstantBuffer<Push> P : register(b4, space1);"""
        self.expect(declarations, "A[0] + B[0] + P.gain", {"A": "t3", "B": "t0", "P": "b4,1"})

    def test_names_that_are_not_declarations(self):
        declarations = """
            struct Other { float A; };
            cbuffer Gain : register(b2) { float Gain; } // Buffer<float> A : register(t8);
            Buffer<float> A : register(t3);
            float first(Buffer<float> A) { return A[0]; }"""
        self.expect(declarations, "first(A) + Gain", {"A": "t3", "Gain": "b2"})

    def test_macros_includes_and_the_d3d12_side_of_the_source(self):
        self.write("slots.hlsli", "#ifdef __spirv__\n#define SLOT(n)\n#else\n#define SLOT(n) : register(n)\n#endif\n")
        self.stand_in_for_dxc(kernel("Buffer<float> A;", "A[0]"))
        self.expect('#include "slots.hlsli"\nBuffer<float> A SLOT(WHERE);', "A[0]", {"A": "t6"}, "-DWHERE=t6")

    def test_the_callers_register_counts_first(self):
        self.expect("Buffer<float> A, B;", "A[0] + B[0]", {"A": "t1", "B": "t0"}, "--d3d-register", "B", "t0", "0")

    def test_a_name_that_the_source_does_not_settle_gets_a_warning(self):
        module = support.compile_text(kernel("Buffer<float> A : register(t2);", "A[0]"), "k.hlsl")
        two = "namespace x { Buffer<float> A : register(t2); } namespace y { Buffer<float> A; }"
        for text in ("", two, "Buffer<float> A : register(ps, t2);"):
            self.assertEqual(self.registers(module, "--d3d-source", self.write("k.hlsl", kernel(text, "")))["A"], "t2")
            self.assertIn('"A" (t2, space 0) has that register from its binding', self.messages)

    def test_spirv_alone_gets_a_warning_where_it_is_in_doubt(self):
        def messages(declarations, value, *flags):
            self.smelt(support.compile_text(kernel(declarations, value), "k.hlsl"), "--d3d-layout", "linear", *flags)
            return self.messages

        in_one_row = "cbuffer C : register(b0) { float c; } Buffer<float> A : register(t1);", "c + A[0]"
        self.assertIn("would give it a lower one if its source states none", messages(*in_one_row))
        self.assertEqual(messages(*in_one_row, "--d3d-shift", "t", "0", "all"), "")
        signature = self.write("root.txt", "CBV(b0), DescriptorTable(SRV(t1), UAV(u0, space = 9))")
        self.assertEqual(messages(*in_one_row, "--d3d-layout", "root", "--d3d-root-signature", signature), "")
        self.assertEqual(messages("Buffer<float> A : register(t0), B : register(t5);", "A[0] + B[0]"), "")
        self.assertIn('"$Global" (b1, space 0)', messages("Buffer<float> A : register(t0); float g;", "A[0] + g"))


class Counters(Case):
    def module(self, *edits):
        """The module of a shader test, in which the buffer is gone and its counter is left."""
        text = (support.TESTS / "shaders/d3d/counter-without-owner.test").read_text()
        text = text.split("#--- source.spvasm\n")[1].split("#---")[0]
        for old, new in edits:
            self.assertIn(old, text)
            text = text.replace(old, new)
        return support.compile_text(text, "counter.spvasm")

    def test_a_counter_is_known_by_either_name_or_by_its_shape(self):
        for name in ('OpName %counter "Tickets@count"', ""):
            self.smelt(self.module(('OpName %counter "counter.var.Tickets"', name)), "--d3d-layout", "linear", status=1)
            self.assertIn("is the counter of a buffer that the module lacks", self.messages)

    def test_it_takes_its_buffers_turn_among_implicit_registers(self):
        source = self.write("k.hlsl", "RWStructuredBuffer<uint> Unused, Tickets, Sink;")
        self.assertEqual(
            self.registers(self.module(), "--d3d-source", source), {"counter.var.Tickets": "u0", "Sink": "u1"}
        )
        reflection = self.smelt(
            self.module(), "--d3d-source", source, "--d3d-layout", "linear", "--d3d-reflection", "-"
        )
        self.assertEqual([use["bindingIndex"] for use in json.loads(reflection)["UsedResources"]], [0, 1])

    def test_a_counter_of_the_heap_needs_no_buffer(self):
        module = self.module(
            ("counter.var.Tickets", "counter.var.ResourceDescriptorHeap"),
            (
                "%to_counter = OpTypePointer Uniform %Counter",
                "%all = OpTypeRuntimeArray %Counter\n%to_counter = OpTypePointer Uniform %all",
            ),
            ("%counter %zero", "%counter %one %zero"),
        )
        translation = support.translate(module, "--d3d-layout", "linear")
        translation.check()
        self.assertIn("(const device CounterDescriptor*)resourceHeap", translation.msl)


class RootSignatures(Case):
    def test_a_source_has_its_own_with_includes(self):
        self.write(
            "in c/layout.hlsli",
            '#define TEXT(x) #x\n#define AT(n) "CBV(b" TEXT(n) "), "\n#define LAYOUT AT(N) "UAV(u0)"\n',
        )
        source = self.write("in c/fill.comp.hlsl", '#include "layout.hlsli"\n' + FILL)
        for front_end in ("glslang", "dxc"):
            for flags in (["--d3d-layout", "root"], ["--d3d-root-signature", source]):
                with self.subTest(front_end, flags=flags):
                    self.assertEqual(self.parameters(source, "-DN=3", *flags), ["CBV 3", "UAV 0"])
            self.stand_in_for_dxc('#define LAYOUT ""' + FILL)

    def test_each_entry_point_has_its_own(self):
        other = '[RootSignature("CBV(b5), UAV(u0)")] [numthreads(1, 1, 1)] void other() { Sink[0] = 2; }\n'
        plain = "[numthreads(1, 1, 1)] void plain() { Sink[0] = 3; }\n"
        source = self.write("two.comp.hlsl", '#define LAYOUT "UAV(u0)"' + FILL + other + plain)
        for flags in (["--d3d-layout", "root"], ["--d3d-root-signature", source]):
            self.assertEqual(self.parameters(source, *flags), ["UAV 0"])
            self.assertEqual(self.parameters(source, *flags, "--entry", "other"), ["CBV 5", "UAV 0"])
            renaming = ["--rename-entry-point", "other", "new", "comp", "--entry", "new"]
            self.assertEqual(self.parameters(source, *flags, *renaming), ["CBV 5", "UAV 0"])
        self.smelt(source, "--d3d-layout", "root", "--entry", "plain", status=1)
        self.assertIn("needs --d3d-root-signature FILE, or HLSL source with a [RootSignature]", self.messages)
        self.smelt(source, "--d3d-root-signature", source, "--entry", "plain")
        self.assertIn("none of the file's [RootSignature] attributes is on plain", self.messages)

    def test_the_flags_override_the_attribute(self):
        text = '#define LAYOUT "UAV(u0)"\n#define WIDER "CBV(b2)," LAYOUT' + FILL
        source = self.write("fill.comp.hlsl", text)
        self.assertEqual(
            self.parameters(source, "--d3d-root-signature", self.write("s.txt", "SRV(t1), UAV(u0)")), ["SRV 1", "UAV 0"]
        )
        self.stand_in_for_dxc(text)
        self.assertEqual(
            self.parameters(source, "--d3d-layout", "root", "-X-rootsig-define", "-XWIDER"), ["CBV 2", "UAV 0"]
        )

    def test_a_header_of_macros_beside_spirv(self):
        module = support.compile_text('#define LAYOUT ""' + FILL, "fill.hlsl")
        self.write("rs/views.hlsli", '#define VIEWS "UAV(u0)"\n')
        header = '#include "views.hlsli"\n#define PART "CBV(b1),"\n#if WIDE\n#define RS PART \\\n VIEWS\n'
        header += "#else\n#define RS VIEWS\n#endif\n"
        self.write("rs/root.hlsli", header.replace("\n", "\r\n").encode("utf-16"))
        flags = [module, "--d3d-root-signature", "rs/root.hlsli"]
        self.assertEqual(self.parameters(*flags, "-DWIDE=0"), ["UAV 0"])
        self.assertEqual(self.parameters(*flags, "-DWIDE=1", "--depfile", "out.d"), ["CBV 1", "UAV 0"])
        self.assertRegex((self.folder / "out.d").read_text(), r"rs/\S*views.hlsli rs/root.hlsli\n")
        self.smelt(*flags, "-DWIDE=1", "--reflection", "rs/views.hlsli", status=2)
        self.assertIn("is the included file", self.messages)

    def test_without_a_preprocessor_nothing_is_guessed(self):
        module = support.compile_text('#define LAYOUT ""' + FILL, "fill.hlsl")
        self.smelt(module, "--d3d-root-signature", self.write("a.hlsl", '#include "gone.hlsli"' + FILL), status=1)
        self.assertIn("gone.hlsli", self.messages)
        (self.folder / "bin/glslangValidator").unlink()
        self.smelt(module, "--d3d-root-signature", "a.hlsl", status=1)
        self.assertIn("needs a preprocessor", self.messages)
        guarded = self.write("b.hlsli", '#ifndef B\n#define B\n#define RS "UAV(u0)"\n#endif\n')
        self.assertEqual(self.parameters(module, "--d3d-root-signature", guarded), ["UAV 0"])

    def test_an_error_names_the_line_in_the_source(self):
        self.smelt(self.write("bad.comp.hlsl", '#define LAYOUT "UAV(t0)"' + FILL), "--d3d-layout", "root", status=1)
        self.assertIn("bad.comp.hlsl, line 3: expected a register such as u0", self.messages)


class Shifts(Case):
    def shifts_for_dxc(self, *flags):
        self.stand_in_for_dxc(SPACES)
        self.smelt(self.write("k.comp.hlsl", SPACES), *flags)
        words = (self.folder / "calls").read_text().splitlines()[-1].split()
        return sorted(
            " ".join([word[5], *words[i + 1 : i + 3]]) for i, word in enumerate(words) if word.endswith("-shift")
        )

    def test_all_is_spelled_out_beside_one_space(self):
        flags = "--d3d-shift t 10 all --d3d-shift t 20 1 --d3d-shift u 30 all".split()
        for layout in ("none", "linear"):
            self.assertEqual(
                self.shifts_for_dxc(*flags, "--d3d-layout", layout), ["t 10 0", "t 10 7", "t 20 1", "u 30 all"]
            )

    def test_the_later_of_two_counts_and_is_decimal(self):
        self.assertEqual(self.shifts_for_dxc(*"--d3d-shift t 1 all --d3d-shift T 0x10 all".split()), ["t 16 all"])

    def test_the_callers_own_flags_replace_the_default_shifts(self):
        self.assertEqual(self.shifts_for_dxc("-X-fvk-t-shift", "-X5", "-X1"), ["t 5 1"])
        self.assertEqual(self.shifts_for_dxc("-X-fvk-bind-register"), [])

    def test_a_shift_of_zero_overrides_all_in_glslang(self):
        flags = "--d3d-shift t 10 all --d3d-shift t 0 1".split()
        found = {r["name"]: r["binding"] for r in self.resources(self.write("k.comp.hlsl", SPACES), *flags)}
        self.assertEqual(found, {"A": 10, "B": 0, "C": 10, "Sink": 0})
