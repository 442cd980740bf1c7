"""Seeded graphs of blocks, in shapes that SPIR-V allows and no GLSL gives, take the same paths in MSL.

Each block mixes its number into a hash, which phis carry and which decides each branch.
"""

import random
from dataclasses import dataclass, field

import support

THREADS = 32
GRAPHS = 40
MOST_STEPS = 60

MODULE = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %index
OpExecutionMode %main LocalSize {threads} 1 1
OpDecorate %index BuiltIn LocalInvocationIndex
OpDecorate %words ArrayStride 4
OpDecorate %Out Block
OpMemberDecorate %Out 0 Offset 0
OpDecorate %out DescriptorSet 0
OpDecorate %out Binding 0
%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%graph = OpTypeFunction %uint %uint
%words = OpTypeRuntimeArray %uint
%Out = OpTypeStruct %words
%Out_ptr = OpTypePointer StorageBuffer %Out
%word_ptr = OpTypePointer StorageBuffer %uint
%index_ptr = OpTypePointer Input %uint
%out = OpVariable %Out_ptr StorageBuffer
%index = OpVariable %index_ptr Input
%factor = OpConstant %uint 2654435761
{constants}
%main = OpFunction %void None %fn
%entry = OpLabel
%thread = OpLoad %uint %index
{calls}
OpReturn
OpFunctionEnd
{functions}
"""


@dataclass(eq=False)
class Block:
    number: int
    kind: str = "return"  # or branch, switch, repeat
    targets: list["Block"] = field(default_factory=list)
    merge: str = ""

    def choose(self, value, steps):
        if self.kind == "repeat":
            return self.targets[steps >= MOST_STEPS]
        return self.targets[(value >> 16) % len(self.targets)]


class Graph:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.name = f"g{seed}"
        self.blocks = []
        self.construct(self.new(), [], 3)

    def new(self):
        self.blocks.append(Block(len(self.blocks)))
        return self.blocks[-1]

    def label(self, block):
        return f"%{self.name}_{block.number}"

    def link(self, block, *targets, kind="branch"):
        block.kind, block.targets = kind, list(targets)

    def step(self, block, exits, depth):
        """Makes the block the header of a construct, or leaves it plain. Returns the block that is to branch on."""
        return self.construct(block, exits, depth - 1) if depth and self.random.random() < 0.35 else block

    def construct(self, header, exits, depth):
        merge = self.new()
        header.merge = f"OpSelectionMerge {self.label(merge)} None"
        self.random.choice([self.selection, self.selection, self.loop, self.switch])(header, merge, exits, depth)
        return merge

    def selection(self, header, merge, exits, depth):
        """Its arms branch forward at will, so they may meet anywhere."""
        inner = [self.new() for _ in range(self.random.randint(2, 6))]
        self.link(header, *self.random.sample(inner[:4], 2))
        reached, decided = set(header.targets), list(header.targets)
        for at, block in enumerate(inner):
            if block not in reached:
                continue
            later = inner[at + 1 :]
            targets = [self.random.choice(later + [merge])]
            # Without a merge instruction of its own, a branch may have only one target that is new.
            if self.random.random() < 0.7:
                targets.append(self.random.choice([merge, *exits, *(b for b in decided if b in later)]))
            reached.update(targets)
            self.link(self.step(block, exits, depth), *self.random.sample(targets, len(targets)))

    def loop(self, header, merge, exits, depth):
        body, continuing = self.new(), self.new()
        header.merge = f"OpLoopMerge {self.label(merge)} {self.label(continuing)} None"
        self.link(header, body)
        self.link(self.construct(body, [merge, continuing], depth - 1) if depth else body, continuing)
        self.link(continuing, header, merge, kind="repeat")

    def switch(self, header, merge, exits, depth):
        first, second = self.new(), self.new()
        self.link(header, merge, first, second, kind="switch")
        inner_exits = [merge, *exits[-1:]] if len(exits) == 2 else [merge]
        self.link(self.step(first, inner_exits, depth), self.random.choice([second, merge]))
        self.link(self.step(second, inner_exits, depth), self.random.choice(inner_exits))

    def result(self, value):
        block, steps = self.blocks[0], 0
        while True:
            value, steps = (value + block.number + 1) * 2654435761 % 2**32, steps + 1
            if block.kind == "return":
                return value
            block = block.choose(value, steps)

    def in_order(self, block, seen):
        """The blocks that can be reached, each after those that dominate it."""
        seen.add(block)
        order = []
        for target in block.targets:
            if target not in seen:
                order = self.in_order(target, seen) + order
        return [block, *order]

    def block_text(self, block, blocks):
        me = self.label(block)
        sources = [self.label(source) for source in blocks if block in source.targets]
        sources += [f"%{self.name}_start"] * (block.number == 0)
        targets = [self.label(target) for target in block.targets]
        if block.kind == "return":
            end = f"OpReturnValue {me}_hash"
        elif block.kind == "switch":
            end = f"OpSwitch {me}_choice {targets[0]} 1 {targets[1]} 2 {targets[2]}"
        else:
            end = f"OpBranchConditional {me}_first {' '.join(targets)}" if targets[1:] else f"OpBranch {targets[0]}"
        repeats = block.kind == "repeat"
        first = f"OpULessThan %bool {me}_steps %n{MOST_STEPS}" if repeats else f"OpIEqual %bool {me}_choice %n0"
        return f"""{me} = OpLabel
            {me}_old = OpPhi %uint {" ".join(f"{source}_hash {source}" for source in sources)}
            {me}_before = OpPhi %uint {" ".join(f"{source}_steps {source}" for source in sources)}
            {me}_steps = OpIAdd %uint {me}_before %n1
            {me}_sum = OpIAdd %uint {me}_old %n{block.number + 1}
            {me}_hash = OpIMul %uint {me}_sum %factor
            {me}_high = OpShiftRightLogical %uint {me}_hash %n16
            {me}_choice = OpUMod %uint {me}_high %n{len(targets) or 1}
            {me}_first = {first}
            {block.merge}
            {end}
            """

    def text(self):
        blocks = self.in_order(self.blocks[0], set())
        return f"""%{self.name} = OpFunction %uint None %graph
            %{self.name}_start_hash = OpFunctionParameter %uint
            %{self.name}_start = OpLabel
            %{self.name}_start_steps = OpCopyObject %uint %n0
            OpBranch {self.label(blocks[0])}
            {"".join(self.block_text(block, blocks) for block in blocks)}
            OpFunctionEnd
            """


def assemble(graphs):
    calls = "".join(
        f"%result{i} = OpFunctionCall %uint %{graph.name} %thread\n%at{i} = OpIAdd %uint %thread %n{i * THREADS}\n"
        f"%to{i} = OpAccessChain %word_ptr %out %n0 %at{i}\nOpStore %to{i} %result{i}\n"
        for i, graph in enumerate(graphs)
    )
    constants = "".join(f"%n{i} = OpConstant %uint {i}\n" for i in range(len(graphs) * THREADS))
    functions = "".join(graph.text() for graph in graphs)
    text = MODULE.format(threads=THREADS, constants=constants, calls=calls, functions=functions)
    return support.compile_text(text, "graphs.spvasm")


class Graphs(support.TestCase):
    def expect_paths(self, seeds):
        graphs = [Graph(seed) for seed in seeds]
        module = assemble(graphs)
        support.expect_status(support.execute(support.tool("spirv-val"), module))
        expected = [graph.result(thread) for graph in graphs for thread in range(THREADS)]
        support.expect_words(module, [0] * len(expected), expected)

    def test_each_thread_takes_the_path_that_the_graph_gives_it(self):
        self.expect_paths(range(GRAPHS))
