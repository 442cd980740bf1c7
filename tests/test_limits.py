"""What smelt refuses as too large or malformed, and how it chooses among entry points."""

import struct

import support

HEAD = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
{more}
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%main = OpFunction %void None %fn
%entry = OpLabel
"""


def nested_switches(depth):
    body = "switch (x) { case 1u: x -= 3u; " * depth + "}" * depth
    return support.compile_text(f"#version 450\nlayout(binding = 0) buffer B {{ uint x; }};\nvoid main() {{ {body} }}")


def assembled(body, more=""):
    return support.compile_text(HEAD.format(more=more) + body + "\nOpFunctionEnd\n", "shader.spvasm")


def selection(blocks):
    """An `if` whose arms start at %a0 and %b0."""
    header = "OpSelectionMerge %merge None\nOpBranchConditional %true %a0 %b0\n"
    return assembled(
        f"{header}{blocks}\n%merge = OpLabel\nOpReturn", "%bool = OpTypeBool\n%true = OpConstantTrue %bool"
    )


def ladder(rungs):
    """Each block of one arm may go on in the other arm."""
    rails = "".join(
        f"%a{i} = OpLabel\nOpBranch %a{i + 1}\n%b{i} = OpLabel\nOpBranchConditional %true %a{i + 1} %b{i + 1}\n"
        for i in range(rungs)
    )
    return selection(f"{rails}%a{rungs} = OpLabel\nOpBranch %merge\n%b{rungs} = OpLabel\nOpBranch %merge")


class Limits(support.TestCase):
    def refusal(self, module, *options):
        return support.expect_status(support.smelt(module, *options), 1).stderr

    def test_nesting_up_to_the_limit_compiles(self):
        support.translate(nested_switches(100)).check()

    def test_deeper_nesting_is_refused(self):
        self.assertIn("nests more than 200 deep", self.refusal(nested_switches(101)))
        self.assertIn("nests more than 200 deep", self.refusal(nested_switches(300)))

    def test_recursion_is_refused(self):
        self.assertIn("calls itself", self.refusal(assembled("%result = OpFunctionCall %void %main\nOpReturn")))

    def test_a_loop_without_a_merge_is_refused(self):
        self.assertIn("not structured", self.refusal(assembled("OpBranch %again\n%again = OpLabel\nOpBranch %again")))

    def test_a_circle_through_both_arms_is_refused(self):
        circle = selection("%a0 = OpLabel\nOpBranch %b0\n%b0 = OpLabel\nOpBranch %a0")
        self.assertIn("not structured", self.refusal(circle))

    def test_each_place_where_two_arms_meet_counts_as_nesting(self):
        support.translate(ladder(50)).check()
        self.assertIn("nests more than 200 deep", self.refusal(ladder(300)))

    def test_a_chain_of_offsets_that_every_store_retraces_is_refused(self):
        chain = "".join(f"%p{i + 1} = OpPtrAccessChain %ptr %p{i} %one\nOpStore %p{i + 1} %one\n" for i in range(2000))
        types = "%uint = OpTypeInt 32 0\n%one = OpConstant %uint 1\n%ptr = OpTypePointer Function %uint"
        module = assembled(f"%p0 = OpVariable %ptr Function\n{chain}OpReturn", types)
        self.assertIn("grows too much", self.refusal(module))

    def test_a_long_file_name_on_many_lines_is_refused(self):
        module = assembled("OpLine %file 1 1\n" * 1000 + "OpReturn", f'%file = OpString "{"a" * 100000}"')
        self.assertIn("grows too much", self.refusal(module, "--emit-line-directives"))

    def test_a_block_without_an_end_is_refused(self):
        self.assertIn("does not end with a branch", self.refusal(assembled("%next = OpLabel\nOpReturn")))

    def test_a_huge_id_bound_is_refused(self):
        words = bytearray(assembled("OpReturn").read_bytes())
        struct.pack_into("<I", words, 12, 0xFFFFFFFF)
        path = self.folder / "huge.spv"
        path.write_bytes(words)
        self.assertIn("id bound 4294967295", self.refusal(path))

    def test_the_first_entry_point_is_the_default(self):
        module = assembled("OpReturn", 'OpEntryPoint GLCompute %main "other"')
        first = support.translate(module)
        self.assertIn("kernel void main0(", first.msl)
        self.assertIn('"other" (comp)', first.warnings)
        self.assertIn("kernel void other(", support.translate(module, "--entry", "other").msl)
        self.assertIn('from "main" (comp), "other" (comp)', self.refusal(module, "--entry", "third"))
