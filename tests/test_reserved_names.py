"""The generated table of reserved names agrees with its list, and with the hash that smelt searches it by."""

import re
import sys

import support

sys.path.append(str(support.ROOT / "tools"))

import generate_reserved


def module_with_locals(names):
    """Each local is declared as `uint NAME = N;`, where N is its position."""
    lines = ["OpCapability Shader", "OpMemoryModel Logical GLSL450", 'OpEntryPoint GLCompute %main "main"']
    lines += ["OpExecutionMode %main LocalSize 1 1 1", *(f'OpName %v{i} "{name}"' for i, name in enumerate(names))]
    lines += ["%void = OpTypeVoid", "%fn = OpTypeFunction %void", "%uint = OpTypeInt 32 0"]
    lines += ["%local = OpTypePointer Function %uint", "%shared = OpTypePointer Workgroup %uint"]
    lines += ["%sink = OpVariable %shared Workgroup", *(f"%c{i} = OpConstant %uint {i}" for i in range(len(names)))]
    lines += ["%main = OpFunction %void None %fn", "%entry = OpLabel"]
    lines += [f"%v{i} = OpVariable %local Function" for i in range(len(names))]
    lines += [f"OpStore %v{i} %c{i}\n%x{i} = OpLoad %uint %v{i}\nOpStore %sink %x{i}" for i in range(len(names))]
    return support.compile_text("\n".join([*lines, "OpReturn", "OpFunctionEnd"]), "shader.spvasm")


class ReservedNames(support.TestCase):
    def names_that_survive(self, wishes):
        translation = support.translate(module_with_locals(wishes))
        translation.check()
        given = re.findall(r"uint (\w+) = \d+u;", translation.msl)
        return [wish for wish, name in zip(wishes, given, strict=True) if wish == name]

    def test_the_table_is_up_to_date(self):
        self.assertEqual((generate_reserved.FOLDER / "reserved.gen.h").read_text(), generate_reserved.header())

    def test_locals_keep_only_the_names_of_scopes(self):
        words = dict(generate_reserved.read_words())
        self.assertEqual(self.names_that_survive([*words]), [word for word in words if words[word] == "AS_SCOPE"])

    def test_only_types_are_reserved_with_a_shape(self):
        types = ["int2", "float16", "half4x3", "packed_uchar3", "simdgroup_float8x8"]
        others = ["int5", "float4x", "floatx4", "sin2", "x2x2", "packed_3"]
        self.assertEqual(self.names_that_survive(types + others), others)
