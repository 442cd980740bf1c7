"""The check of operand types: what it refuses, what it lets through, and that it leaves no invalid MSL."""

import re
import sys

import support
from support import expect_status

MODULE = """
OpCapability Shader
OpCapability Int8
OpCapability Float16
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %out %texture %private
OpExecutionMode %main OriginUpperLeft
%file = OpString "water.frag"
OpDecorate %out Location 0
OpDecorate %texture Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%char = OpTypeInt 8 1
%int = OpTypeInt 32 1
%uint = OpTypeInt 32 0
%half = OpTypeFloat 16
%float = OpTypeFloat 32
%bool2 = OpTypeVector %bool 2
%int2 = OpTypeVector %int 2
%float2 = OpTypeVector %float 2
%float3 = OpTypeVector %float 3
%float4 = OpTypeVector %float 4
%float3x2 = OpTypeMatrix %float2 3
%Pair = OpTypeStruct %int %float
%Twin = OpTypeStruct %uint %float
%Image = OpTypeImage %float 2D 0 0 0 1 Unknown
%Sampled = OpTypeSampledImage %Image
%p_sampled = OpTypePointer UniformConstant %Sampled
%p_out = OpTypePointer Output %float4
%p_pair = OpTypePointer Function %Pair
%p_int = OpTypePointer Function %int
%p_private = OpTypePointer Private %Pair
%Main = OpTypeFunction %void
%Helper = OpTypeFunction %float %float2
%yes = OpConstantTrue %bool
%c = OpConstant %char 1
%i = OpConstant %int 1
%u = OpConstant %uint 1
%h = OpConstant %half 1
%f = OpConstant %float 1
%b2 = OpConstantComposite %bool2 %yes %yes
%i2 = OpConstantComposite %int2 %i %i
%f2 = OpConstantComposite %float2 %f %f
%f3 = OpConstantComposite %float3 %f %f %f
%m = OpConstantComposite %float3x2 %f2 %f2 %f2
%twin = OpConstantComposite %Twin %u %f
{constant}
%out = OpVariable %p_out Output
%private = OpVariable %p_private Private
%texture = OpVariable %p_sampled UniformConstant
%helper = OpFunction %float None %Helper
%parameter = OpFunctionParameter %float2
%body = OpLabel
OpReturnValue {returned}
OpFunctionEnd
%main = OpFunction %void None %Main
%start = OpLabel
%pair = OpVariable %p_pair Function
%sampled = OpLoad %Sampled %texture
OpLine %file 12 0
{code}
OpReturn
OpFunctionEnd
"""

# Each has one mistake, and the part of the message that describes it.
ILL_TYPED = [
    ("%x = OpFAdd %float %f %h", "is float16_t, but must be float"),
    ("%x = OpIAdd %float %f %f", "the result is float, but must be 1 to 4 integers"),
    ("%x = OpShiftLeftLogical %int2 %i2 %i", "is int, but must be a vector of 2 integers"),
    ("%x = OpFOrdLessThan %bool %f2 %f2", "is float2, but must be one float"),
    ("%x = OpIEqual %bool %i %c", "is int8_t, but must be int"),
    ("%x = OpDot %float %i2 %i2", "must be a vector of the result's type"),
    ("%x = OpBitcast %int %f2", "with as many bits as the result"),
    ("%x = OpBitcast %int2 %pair", "must be numbers or a physical pointer"),
    ("%x = OpConvertPtrToU %int %pair", "must be a physical pointer"),
    ("%x = OpSelect %float3 %b2 %f3 %f3", "is bool2, but must be a vector of 3 bools"),
    ("%x = OpMatrixTimesVector %float2 %m %f2", "is float2, but must be as high as the first operand is wide"),
    ("%x = OpVectorTimesMatrix %float2 %f2 %m", "the result is float2"),
    ("%x = OpVectorTimesScalar %float2 %f2 %f2", "is float2, but must be float"),
    ("%x = OpTranspose %float3x2 %m", "is float3x2, but must be the result's transpose"),
    ("%x = OpIAddCarry %Pair %i %i", "must be two of the operand's type"),
    ("%x = OpExtInst %float %glsl Determinant %m", "must be a square matrix"),
    ("%x = OpExtInst %float2 %glsl FMix %f2 %f2 %f", "is float, but must be float2"),
    ("%x = OpExtInst %uint %glsl PackHalf2x16 %f3", "must be a vector of 2 floats"),
    ("%x = OpCompositeConstruct %float4 %f2 %f3", "must be as long as its parts together"),
    ("%x = OpCompositeConstruct %Pair %f %f", "is float, but must be int"),
    ("%x = OpCompositeExtract %int %twin 1", "the result is int, but must be float"),
    ("%x = OpCompositeExtract %float %f 0", "part 0 of float, which has no such part"),
    ("%x = OpVectorShuffle %float2 %f2 %f2 0 4", "long enough for the indices"),
    ("%x = OpLoad %float %pair", "is a pointer to the struct"),
    ("OpStore %out %f3", "is float3, but must be float4"),
    ("%x = OpAccessChain %p_int %pair %i", "is a pointer to int, but must be a pointer to float"),
    ("%x = OpAccessChain %p_int %pair %f", "is float, but must be one integer"),
    ("%x = OpSelect %p_pair %yes %pair %private", "not into Private"),
    ("%x = OpPtrEqual %bool %pair %private", "not into Private"),
    ("%x = OpAtomicIAdd %int %pair %u %u %i", "must be a pointer to the result's type"),
    ("%x = OpFunctionCall %float %helper %f3", "is float3, but must be float2"),
    ("%x = OpImageSampleImplicitLod %float4 %sampled %f", "is float, but must be 2 to 4 floats"),
    ("%x = OpImageSampleImplicitLod %int2 %sampled %f2", "must be floats, as the image is"),
    ("%x = OpImageSampleExplicitLod %float4 %sampled %f2 Grad %f2 %f3", "is float3, but must be a vector of 2"),
    ("%x = OpImageSampleImplicitLod %float4 %f2 %f2", "is float2, but must be a sampled image"),
    ("%x = OpImageQuerySizeLod %int %sampled %i", "must be a vector of 2 integers"),
    ("%x = OpGroupNonUniformBallot %int2 %u %yes", "must be a vector of 4 integers"),
    ("OpBranch %next\n%next = OpLabel\n%x = OpPhi %float %i %start", "is int, but must be float"),
    ("OpBranchConditional %i %next %next\n%next = OpLabel", "is int, but must be one bool"),
]

# Invalid by SPIR-V's rules, but harmless. Each gives %x, a float.
TOLERATED = [
    "%same = OpCopyObject %uint %i\n%x = OpConvertUToF %float %same",
    "OpStore %pair %twin\n%loaded = OpLoad %Twin %pair\n%x = OpCompositeExtract %float %loaded 1",
    "%x = OpFConvert %float %c",
    "%texel = OpImageFetch %float4 %sampled %i2 Lod %i\n%x = OpCompositeExtract %float %texel 0",
]


def assemble(code="", constant="", returned="%f"):
    text = MODULE.format(code=code, constant=constant, returned=returned)
    return support.compile_text(text, "types.spvasm", ["--target-env", "vulkan1.2"])


class Rules(support.TestCase):
    def refusal(self, module):
        return expect_status(support.smelt(module), 1).stderr

    def test_each_mistake_is_named_with_its_instruction_and_line(self):
        for code, message in ILL_TYPED:
            with self.subTest(code):
                errors = self.refusal(assemble(code))
                self.assertIn(message, errors)
                opcode = re.search(r"(?:%x = |^(?!.*%x))(Op\w+)", code, re.DOTALL)[1]
                self.assertIn(f"{opcode}, from water.frag:12)", errors)

    def test_constants_and_return_values_are_checked(self):
        self.assertIn("(at OpReturnValue)", self.refusal(assemble(returned="%parameter")))
        for constant in (
            "%x = OpConstantComposite %float2 %f %i",
            "%x = OpSpecConstantOp %int IAdd %i %f",
            "%x = OpTypeArray %int %f",
        ):
            self.assertIn("--no-validate", self.refusal(assemble(constant=constant)))

    def test_harmless_mistakes_give_valid_msl(self):
        expect_status(support.execute(support.tool("spirv-val"), assemble()))
        for code in TOLERATED:
            with self.subTest(code):
                module = assemble(f"{code}\n%all = OpCompositeConstruct %float4 %x %f3\nOpStore %out %all")
                self.assertNotEqual(support.execute(support.tool("spirv-val"), module).returncode, 0)
                support.translate(module).check()

    def test_a_capability_that_widens_the_rules_is_named_as_the_cause(self):
        text = MODULE.format(code="%x = OpAtomicExchange %float2 %private %u %u %f2", constant="", returned="%f")
        module = support.compile_text("OpCapability AtomicFloat16VectorNV" + text, "types.spvasm")
        self.assertIn("the capability AtomicFloat16VectorNV", self.refusal(module))

    def test_the_check_can_be_skipped_and_reflection_skips_it(self):
        module = assemble("%x = OpFAdd %float %f %h")
        expect_status(support.smelt(module, "--no-validate"))
        expect_status(support.smelt(module, "--reflect"))


class Mistyping(support.TestCase):
    def test_a_wrong_type_gives_an_error_or_valid_msl(self):
        if not support.SIM.exists():
            self.skipTest("smelt-sim is not built")
        sources = [
            "host/lit.vert",
            "host/lit.frag",
            "host/scale.comp",
            "host/append.hlsl",
            "api/modules/three_sets.frag",
        ]
        modules = "".join(f"'{support.compile_file(support.TESTS / source)}'\n" for source in sources)
        tool = support.ROOT / "tools/mistype_modules.py"
        programs = ["--smelt", support.SMELT, "--sim", support.SIM, "--spirv-dis", support.tool("spirv-dis")]
        process = expect_status(support.execute(sys.executable, tool, *programs, "--count", "100", input=modules))
        self.assertRegex(process.stdout, r"100 modules: \d\d+ refused, \d+ checked, 0 failed")
