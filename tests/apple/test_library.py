"""Many shaders in one Metal library. Apple's tools are stand-ins that record what they are given."""

import json
import os
import re
import shutil

import stand_ins

import support
from support import expect_status

KERNEL = """#version 450
#extension GL_EXT_debug_printf : enable
layout(binding = 0) buffer Data {{ float value; }} data;
float twice(float x) {{ return x + x; }}
void main() {{ {} }}
"""
PLAIN = KERNEL.format("data.value = mod(twice(data.value), 3.0);")
VERTEX = "#version 450\nlayout(location = 0) out {0} tint;\nvoid main() {{ gl_Position = vec4(1); tint = {0}(1); }}"
FRAGMENT = """#version 450
layout(location = 0) in {0} tint;
layout(location = 0) out float color;
void main() {{ color = tint.y; }}
"""

ENTRY_POINTS = """
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %a "main"
OpEntryPoint Fragment %b "main"
OpEntryPoint GLCompute %c "{}"
OpExecutionMode %a LocalSize 1 1 1
OpExecutionMode %b OriginUpperLeft
OpExecutionMode %c LocalSize 8 1 1
%void = OpTypeVoid
%type = OpTypeFunction %void
""" + "".join(f"%{f} = OpFunction %void None %type\n%{f}1 = OpLabel\nOpReturn\nOpFunctionEnd\n" for f in "abc")


def function_name(msl):
    return re.search(r"^(?:kernel|vertex|fragment) \w+ (\w+)\(", msl, re.MULTILINE)[1]


class LibraryTest(support.TestCase):
    def setUp(self):
        super().setUp()
        (self.folder / "tmp").mkdir()
        stand_ins.install(self.folder / "bin", "xcrun")

    def module(self, name, source=PLAIN):
        """Writes NAME.spv, and returns that path."""
        language = "module.spvasm" if "OpCapability" in source else os.path.basename(name)
        self.write(f"{name}.spv", support.compile_text(source, language).read_bytes())
        return f"{name}.spv"

    def smelt(self, *arguments, status=0, **variables):
        environment = {"PATH": str(self.folder / "bin"), "TMPDIR": str(self.folder / "tmp"), **variables}
        process = expect_status(support.smelt(*arguments, cwd=self.folder, env=os.environ | environment), status)
        self.assertEqual(os.listdir(self.folder / "tmp"), [])
        return process.stderr

    def read(self, name):
        return (self.folder / name).read_text()

    def library(self, *arguments, **variables):
        """What `metal` was given for each function of the library, by the function's name."""
        self.smelt(*arguments, "-o", "all.metallib", **variables)
        return {function_name(air["msl"]): air for air in json.loads(self.read("all.metallib"))}

    def expect_failure(self, messages, *arguments, status=1, **variables):
        self.write("all.metallib", "old")
        printed = self.smelt(*arguments, "-o", "all.metallib", status=status, **variables)
        for message in messages:
            self.assertIn(message, printed)
        self.assertEqual(self.read("all.metallib"), "old")


class Tools(LibraryTest):
    def test_sources_become_one_library(self):
        (self.folder / "bin/glslangValidator").symlink_to(support.tool("glslangValidator"))
        for name, source in [("a.vert", VERTEX.format("vec2")), ("b.frag", FRAGMENT.format("vec2")), ("c.comp", PLAIN)]:
            self.write(name, source)
        library = self.library("a.vert", "b.frag", "c.comp", "--reflection", "all.json", "--depfile", "all.d")
        self.assertEqual(list(library), ["a_vert", "b_frag", "c_comp"])
        self.assertEqual([shader["entry_point"] for shader in json.loads(self.read("all.json"))], list(library))
        self.assertEqual(self.read("all.d"), "all.metallib all.json: a.vert b.frag c.comp\n")

    def test_language_and_platform(self):
        for options, sdk, *flags in [
            ("", "macosx", "-std=macos-metal1.2", "-mmacosx-version-min=10.12"),
            ("--msl-version 20400", "macosx", "-std=macos-metal2.4", "-mmacosx-version-min=12.0"),
            ("--msl-version 20100 --msl-ios", "iphoneos", "-std=ios-metal2.1", "-mios-version-min=12.0"),
            ("--msl-version 30100 --msl-ios", "iphoneos", "-std=metal3.1", "-mios-version-min=17.0"),
            ("--msl-version 40000", "macosx", "-std=metal4.0", "-mmacosx-version-min=26.0"),
        ]:
            with self.subTest(options):
                air = self.library(self.module("a.comp"), *options.split())["main0"]
                self.assertEqual((air["sdk"], air["flags"]), (sdk, [*flags, "-ffast-math", "-Wno-unused"]))

    def test_each_function_has_its_own_flags_and_all_one_system(self):
        library = self.library(
            self.module("nan.comp", KERNEL.format("data.value = float(isnan(data.value));")),
            self.module("print.comp", KERNEL.format('debugPrintfEXT("%f", data.value);')),
            self.module("fixed.vert", "#version 450\ninvariant gl_Position;\nvoid main() { gl_Position = vec4(1); }"),
            "--metal-flag=-DA=b c",
        )
        common = {"-mmacosx-version-min=15.0", "-Wno-unused", "-DA=b c"}
        for name, *flags in [
            ("nan_comp", "-std=macos-metal1.2", "-fno-fast-math"),
            ("print_comp", "-std=metal3.2", "-ffast-math", "-fmetal-enable-logging"),
            ("fixed_vert", "-std=macos-metal2.1", "-ffast-math", "-fpreserve-invariance"),
        ]:
            self.assertEqual(set(library[name]["flags"]), {*common, *flags})
            self.assertEqual(library[name]["flags"][-1], "-DA=b c")

    def test_safe_math_also_forbids_contraction(self):
        flags = self.library(self.module("a.comp"), "--msl-safe-math")["main0"]["flags"]
        self.assertEqual(flags[2:4], ["-fno-fast-math", "-ffp-contract=off"])

    def test_tools_on_path_serve_where_xcrun_is_absent_or_fails(self):
        stand_ins.install(self.folder / "bin", "metal", "metallib")
        self.assertIsNone(self.library(self.module("a.comp"), XCRUN_SAYS="no Xcode")["main0"]["sdk"])
        (self.folder / "bin/xcrun").unlink()
        self.assertIsNone(self.library(self.module("a.comp"))["main0"]["sdk"])
        (self.folder / "bin/metallib").unlink()
        self.expect_failure(["`metallib` could not be started"], self.module("a.comp"))

    def test_missing_tools_say_what_to_install(self):
        advice = ["install Xcode", "-downloadComponent MetalToolchain", "Metal Developer Tools", "--out-dir"]
        says = 'xcrun: error: unable to find utility "metal"'
        self.expect_failure([says, *advice], self.module("a.comp"), XCRUN_SAYS=says)
        (self.folder / "bin/xcrun").unlink()
        self.expect_failure(advice, self.module("a.comp"))

    def test_apples_messages_are_shown(self):
        inputs = [self.module("a.comp"), self.module("b.comp")]
        refusal = ["b_comp.metal:1:1: error: no such thing", "b.comp.spv: error: Apple's `metal` failed", "--out-dir"]
        self.expect_failure(refusal, *inputs, METAL_REFUSES="b_comp")
        self.expect_failure(["kept/b.comp.metal:1:1: error"], *inputs, "--out-dir", "kept", METAL_REFUSES="b_comp")
        self.assertEqual(function_name(self.read("kept/b.comp.metal")), "b_comp")
        self.expect_failure(["LLVM ERROR", "`metallib` failed"], *inputs, METALLIB_SAYS="LLVM ERROR")
        self.assertIn("warning: no such thing", self.smelt(*inputs, "-o", "all.metallib", METAL_WARNS="a_comp"))

    def test_one_bad_input_means_no_library(self):
        self.expect_failure(["missing.spv: error: cannot read"], self.module("a.comp"), "missing.spv")

    def test_wrong_usage(self):
        module = self.module("a.comp")
        for message, *arguments in [
            ("write no MSL", "--reflect"),
            ("write no MSL", "--dump", "discard"),
            ("give only one", "--all-entry-points", "--entry", "main"),
            ("is the input", "--reflection", module),
            ("two outputs", "--reflection", "all.metallib"),
        ]:
            with self.subTest(arguments):
                self.expect_failure([message], module, *arguments, status=2)
        self.assertIn("needs -o NAME.metallib", self.smelt(module, "--metal-flag", "-g", status=2))
        self.assertIn("needs --out-dir", self.smelt(module, "--all-entry-points", status=2))

    def test_smelt_add_shaders(self):
        cmake = shutil.which("cmake") or self.skipTest("cmake is not installed")
        self.write(
            "CMakeLists.txt",
            f"""cmake_minimum_required(VERSION 3.16)
            project(user NONE)
            add_executable(smelt::cli IMPORTED)
            set_target_properties(smelt::cli PROPERTIES IMPORTED_LOCATION "{support.SMELT}")
            include("{support.ROOT}/cmake/SmeltAddShaders.cmake")
            smelt_add_shaders(one SOURCES {self.module("a.comp")} {self.module("in/b.comp")} LIBRARY all REFLECTION)
            smelt_add_shaders(each SOURCES a.comp.spv in/b.comp.spv OPTIONS --name-after-file)""",
        )
        environment = os.environ | {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        for arguments in [("-S", ".", "-B", "build"), ("--build", "build")]:
            expect_status(support.execute(cmake, *arguments, cwd=self.folder, env=environment))
        self.assertEqual(len(json.loads(self.read("build/one/all.metallib"))), 2)
        self.assertEqual(json.loads(self.read("build/one/all.json"))[1]["entry_point"], "b_comp")
        self.assertEqual(function_name(self.read("build/each/b.comp.metal")), "b_comp")


class Names(LibraryTest):
    def test_any_file_name_gives_msl_that_checks(self):
        inputs = [self.module(name) for name in ("3d (old)-é.comp", "smelt_modulo.comp")]
        self.write("kernel.cso", self.folder.joinpath(inputs[0]).read_bytes())
        library = self.library(*inputs, "kernel.cso", "--reflection", "all.json")
        self.assertEqual(list(library), ["_3d_old_comp", "my_smelt_modulo_comp", "kernel0"])
        for air, reflection in zip(library.values(), json.loads(self.read("all.json")), strict=True):
            support.Translation(air["msl"], reflection, "").check()

    def test_only_the_entry_point_is_visible_to_the_linker(self):
        helpers = [path.read_text() for path in support.ROOT.glob("src/msl/support/*.metal")]
        msl = self.library(self.module("a.comp"))["main0"]["msl"]
        self.assertIn(" twice(", msl)
        text = re.sub(r"(inline\)\))\n", r"\1 ", "\n".join([msl, *helpers]))  # an attribute has a line of its own
        functions = re.findall(r"^(?!template|/)[\w\[].*\(", text, re.MULTILINE)
        self.assertEqual([line for line in functions if "static " not in line], ["kernel void main0("])

    def test_clashes_name_the_way_out(self):
        first, second = (self.module(name, ENTRY_POINTS.format("blur")) for name in ("a", "b"))
        clash = "b.spv: error: the library has a function blur already, from a.spv; add --name-after-file"
        self.expect_failure([clash], first, second, "--entry", "blur")
        self.assertEqual(list(self.library(first, second, "--entry=blur", "--name-after-file")), ["a_blur", "b_blur"])
        for names in [("x/a.comp", "y/a.comp"), ("a-b.comp", "a_b.comp")]:
            self.expect_failure(["rename one of the files"], *map(self.module, names))
        for name in ("main_comp", "main comp"):
            module = self.module("c", ENTRY_POINTS.format(name))
            self.expect_failure(["--rename-entry-point"], module, "--all-entry-points")

    def test_all_entry_points_in_a_library(self):
        module = self.module("a", ENTRY_POINTS.format("blur"))
        for options, *names in [
            ([], "main_comp", "main_frag", "blur"),
            (["--stage", "comp"], "main0", "blur"),
            (["--name-after-file"], "a_comp", "a_frag", "a_blur"),
            (["--rename-entry-point", "main", "paint", "frag"], "main0", "paint", "blur"),
            ([self.module("b.comp")], "a_comp", "a_frag", "blur", "b_comp"),
        ]:
            with self.subTest(options):
                self.assertEqual(list(self.library(module, "--all-entry-points", *options)), names)
        self.expect_failure(["no mesh entry point"], module, "--all-entry-points", "--stage", "mesh")

    def test_all_entry_points_in_a_folder(self):
        module = self.module("a", ENTRY_POINTS.format("../blur"))
        self.smelt(module, "--all-entry-points", "--out-dir", "out", "--reflection", "json", "--depfile", "a.d")
        self.assertEqual(
            sorted(os.listdir(self.folder / "out")), ["a.___blur.metal", "a.main_comp.metal", "a.main_frag.metal"]
        )
        self.assertEqual(json.loads(self.read("json/a.___blur.json"))["workgroup_size"], [8, 1, 1])
        self.assertEqual(self.read("a.d").count(".metal "), 3)

    def test_an_entry_point_that_fails_is_named_and_the_others_are_written(self):
        source = ENTRY_POINTS.format("trace").replace("GLCompute %c", "RayGenerationKHR %c")
        module = self.module("a", source.replace("OpExecutionMode %c LocalSize 8 1 1", ""))
        self.assertIn("entry point trace:", self.smelt(module, "--all-entry-points", "--out-dir", "out", status=1))
        self.assertEqual(len(os.listdir(self.folder / "out")), 2)

    def test_an_output_that_is_named_after_an_entry_point_spares_includes(self):
        (self.folder / "bin/glslangValidator").symlink_to(support.tool("glslangValidator"))
        self.write("a.comp.main.metal", "void main() {}\n")
        self.write(
            "a.comp", '#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include "a.comp.main.metal"\n'
        )
        self.assertIn("is the included file", self.smelt("a.comp", "--all-entry-points", "--out-dir", ".", status=2))


class Pipelines(LibraryTest):
    def stages(self, vertex, fragment, width):
        return [self.module(vertex, VERTEX.format("vec2")), self.module(fragment, FRAGMENT.format(width))]

    def test_one_pipeline_beside_kernels_is_linked(self):
        inputs = [*self.stages("a.vert", "b.frag", "vec4"), self.module("c.comp")]
        self.assertIn("float4 tint", self.library(*inputs)["a_vert"]["msl"])
        self.assertIn("float2 tint", self.library(*inputs, "--no-link")["a_vert"]["msl"])

    def test_several_pipelines_are_linked_by_name(self):
        inputs = [*self.stages("sky.vert", "sky.frag", "vec4"), *self.stages("sea.vert", "sea.frag", "vec3")]
        library = self.library(*inputs[::2], *inputs[1::2], *self.stages("lone.vert", "other.frag", "vec4"))
        for name, declaration in [
            ("sky_vert", "float4 tint"),
            ("sea_vert", "float3 tint"),
            ("lone_vert", "float2 tint"),
        ]:
            self.assertIn(declaration, library[name]["msl"])
