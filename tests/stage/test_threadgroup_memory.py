"""Reflection gives the size of threadgroup memory, and a warning names the variables that overfill it."""

import support

HERE = support.TESTS / "stage"


class ThreadgroupMemory(support.TestCase):
    def test_a_kernel_past_the_limit(self) -> None:
        translation = support.translate(support.compile_file(HERE / "threadgroup-over-limit.comp"))
        self.assertEqual(translation.reflection["threadgroup_memory_size"], 49152)
        self.assertIn('Apple\'s GPUs have 32768; shrink "tile" (49152)', translation.warnings)

    def test_the_outputs_of_a_mesh_shader_count(self) -> None:
        translation = support.translate(support.compile_file(HERE / "mesh-large.mesh"))
        self.assertGreaterEqual(translation.reflection["threadgroup_memory_size"], 36872)
        self.assertIn('"cache" (24576)', translation.warnings)
        self.assertIn('"data" (8192)', translation.warnings)

    def test_exactly_the_limit_is_silent_and_unused_variables_do_not_count(self) -> None:
        source = "#version 450\nshared vec4 full[2048], idle[9];\nvoid main() { full[0] = full[1]; }"
        translation = support.translate(support.compile_text(source))
        self.assertEqual((translation.reflection["threadgroup_memory_size"], translation.warnings), (32768, ""))
        translation.check()

    def test_a_payload_past_its_limit(self) -> None:
        source = """#version 460
            #extension GL_EXT_mesh_shader : require
            taskPayloadSharedEXT vec4 cargo[1025];
            void main() { cargo[0] = vec4(1); EmitMeshTasksEXT(1, 1, 1); }"""
        translation = support.translate(support.compile_text(source, "large.task"))
        self.assertIn('the payload "cargo" has 16400 bytes, and Metal allows 16384', translation.warnings)
