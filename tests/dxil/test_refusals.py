"""DXIL that is damaged, too large, or beyond Metal gets a message with the cause."""

from dxil_writer import UINT, VOID, Shader, pipeline

import support


def nested_loops(depth):
    """Each loop runs once, and the innermost stores 7."""
    shader = Shader()
    f = shader.main
    again = f.compute(f.thread_index(), "==", 99)
    for block in range(depth + 1):
        f.jump(block + 1)
    f.store(0, 7)
    for level in range(depth):
        f.branch(again, depth - level, depth + level + 2)
    f.leave()
    return shader


def storing(value_of):
    shader = Shader()
    shader.main.store(0, value_of(shader.main))
    shader.main.leave()
    return shader


class Refusals(support.TestCase):
    def refusal(self, content):
        content = content.container() if isinstance(content, Shader) else content
        return support.expect_status(support.smelt(self.write("shader.dxil", content)), 1).stderr

    def test_loops_nest_up_to_the_limit(self):
        support.run(pipeline([7]), self.write("shader.dxil", nested_loops(64).container()))
        self.assertIn("loops nest more than 64 deep", self.refusal(nested_loops(65)))
        self.assertIn("loops nest more than 64 deep", self.refusal(nested_loops(3000)))

    def test_a_loop_with_two_ways_in(self):
        shader = Shader()
        f = shader.main
        condition = f.compute(f.thread_index(), "<", 3)
        f.branch(condition, 1, 2)
        f.jump(2)
        f.branch(condition, 1, 3)
        f.leave()
        self.assertIn("a loop has several ways in", self.refusal(shader))

    def test_an_unknown_operation_is_named(self):
        message = self.refusal(storing(lambda f: f.operation("readMind.i32", UINT, 9999)))
        self.assertRegex(message, "dx.op.readMind.i32 .*; rewrite the shader")

    def test_too_few_arguments(self):
        self.assertIn("too few arguments", self.refusal(storing(lambda f: f.operation("binary.i32", UINT, 39, 1))))

    def test_a_function_without_a_body(self):
        message = self.refusal(storing(lambda f: f.call(f.shader.function("\1?noise@@YAIXZ", UINT))))
        self.assertIn("calls noise, which has no body", message)

    def test_recursion(self):
        shader = Shader()
        function = shader.function("again", VOID)
        for caller in shader.main, function:
            caller.call(function)
            caller.leave()
        self.assertIn("calls itself", self.refusal(shader))

    def test_stages_that_metal_lacks(self):
        shader = storing(lambda f: 1)
        self.assertIn("declares no primitives", self.refusal(shader.container(version=0x20060)))
        self.assertIn("DXIL library", self.refusal(shader.container(version=0x60063)))

    def test_a_wave_size_must_allow_32(self):
        shader = storing(lambda f: 1)
        shader.properties += [23, [16, 64, 0]]
        support.translate(self.write("shader.dxil", shader.container()))
        shader.properties[-1] = [64, 0, 0]
        self.assertIn("[WaveSize]", self.refusal(shader))

    def test_bitcode_that_ends_early(self):
        whole = storing(lambda f: 1).container()
        size_at = 64
        for size in range(0, len(whole) - size_at - 4, 16):
            cut = whole[:size_at] + size.to_bytes(4, "little") + whole[size_at + 4 :]
            self.assertIn("the DXIL is damaged", self.refusal(cut))
