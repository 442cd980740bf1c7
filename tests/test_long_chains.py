"""Chains of `if`s far longer than Metal lets brackets nest give the right values."""

import support

GLSL = """#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Values {{ uint values[]; }};
bool is(uint x, uint wanted) {{ return x == wanted; }}
uint choose(uint x) {{ uint y = 0u; {body} return y; }}
void main() {{ values[gl_LocalInvocationIndex] = choose(values[gl_LocalInvocationIndex]); }}
"""

ASSEMBLY = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %Value Block
OpMemberDecorate %Value 0 Offset 0
OpDecorate %value DescriptorSet 0
OpDecorate %value Binding 0
%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%Value = OpTypeStruct %uint
%Value_ptr = OpTypePointer StorageBuffer %Value
%uint_ptr = OpTypePointer StorageBuffer %uint
%value = OpVariable %Value_ptr StorageBuffer
{constants}
%main = OpFunction %void None %fn
%test0 = OpLabel
%pointer = OpAccessChain %uint_ptr %value %n0
%x = OpLoad %uint %pointer
{body}
OpStore %pointer %y0
OpReturn
OpFunctionEnd
"""

ARMS = 260
INPUTS = [0, 99, 100, 101, 200, 201, ARMS - 1, ARMS]


def chain(arm):
    return " else ".join(arm(i) for i in range(ARMS))


def phi_chain(arms):
    """As optimisers write it: each merge block has a phi, and here each adds one for having been passed."""
    tests = "".join(
        f"%is{i} = OpIEqual %bool %x %n{i}\nOpSelectionMerge %merge{i} None\n"
        f"OpBranchConditional %is{i} %merge{i} %test{i + 1}\n%test{i + 1} = OpLabel\n"
        for i in range(arms)
    )
    merges = f"%y{arms} = OpCopyObject %uint %n0\n" + "".join(
        f"OpBranch %merge{i}\n%merge{i} = OpLabel\n"
        f"%phi{i} = OpPhi %uint %n{i} %test{i} %y{i + 1} %{'test' if i + 1 == arms else 'merge'}{i + 1}\n"
        f"%y{i} = OpIAdd %uint %phi{i} %n1\n"
        for i in reversed(range(arms))
    )
    constants = "".join(f"%n{i} = OpConstant %uint {i}\n" for i in range(arms))
    return support.compile_text(ASSEMBLY.format(constants=constants, body=tests + merges), "chain.spvasm")


class LongChains(support.TestCase):
    def expect(self, body, result):
        support.expect_words(support.compile_text(GLSL.format(body=body)), INPUTS, [result(x) for x in INPUTS])

    def test_plain_arms(self):
        self.expect(chain(lambda i: f"if (x == {i}u) y = {i * 7 + 1}u;"), lambda x: x * 7 + 1 if x < ARMS else 0)

    def test_arms_that_all_return_behind_conditions_that_take_statements(self):
        body = chain(lambda i: f"if (is(x, y++)) return {i}u + y;") + " else return 5u;"
        self.expect(body, lambda x: 2 * x + 1 if x < ARMS else 5)

    def test_arms_that_leave_a_loop_or_go_on_with_it(self):
        arms = chain(lambda i: f"if (x == {i}u) {{ y += 1u; {'break' if i % 2 else 'continue'}; }}")
        body = f"for (uint n = 0u; n < 3u; n++) {{ {arms} y += 10u; }}"
        self.expect(body, lambda x: 30 if x == ARMS else 1 if x % 2 else 3)

    def test_nesting_in_the_first_arm_with_work_on_the_way_out(self):
        opening = "".join(f"if (x > {i}u) {{ " for i in range(ARMS))
        self.expect(opening + "y += 2u; } else y += 1000u; " * ARMS, lambda x: 2 * x + (1000 if x < ARMS else 0))

    def test_conditional_expressions(self):
        body = "y = " + "".join(f"x == {i}u ? x + {i}u : " for i in range(ARMS)) + "9u;"
        self.expect(body, lambda x: 2 * x if x < ARMS else 9)

    def test_a_phi_in_each_merge_block(self):
        support.expect_words(phi_chain(ARMS), [250], [250 + 251])

    def test_a_chain_that_no_stack_could_follow(self):
        self.assertIn("== 19999u", support.translate(phi_chain(20000)).msl)
