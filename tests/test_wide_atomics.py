"""A 64-bit atomic is refused exactly when something that the host can see depends on its result."""

import support

SHADER = """#version 450
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_image_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(binding = 0) buffer Data {{ uint64_t seen, depth[]; }};
layout(binding = 1, r64ui) uniform u64image2D picture;
shared uint64_t common_value;
uint64_t own_value;
uint64_t old() {{ return {atomic}; }}
void fetch(out uint64_t value) {{ value = old(); }}
void publish(uint64_t value) {{ seen = value; }}
void touch() {{ seen++; }}
void main() {{ {body} }}
"""
ATOMICS = ["atomicMax(depth[3], seen)", "imageAtomicMax(picture, ivec2(3), seen)"]
USES = [
    "seen = old() + 1ul;",
    "uint64_t value; fetch(value); seen = value;",
    "publish(old());",
    "own_value = old(); publish(own_value);",
    "common_value = old();",
    "if (old() > 5ul) touch();",
    "if (old() > 5ul) return; touch();",
    "uint64_t value = 0ul; if (old() > 5ul) value = 1ul; seen = value;",
    "while (old() > 5ul) {}",
    "depth[uint(old())] = 1ul;",
    "atomicMax(depth[0], old());",
    "uint64_t value = 0ul; for (int i = 0; i < 2; i++) { seen = value; value = old(); }",
]


def module(body, atomic=ATOMICS[0]):
    return support.compile_text(SHADER.format(atomic=atomic, body=body))


class WideAtomics(support.TestCase):
    def test_a_result_that_matters_is_refused(self):
        for atomic in ATOMICS:
            for body in USES:
                with self.subTest(f"{atomic}: {body}"):
                    self.assertIn("unused", support.expect_status(support.smelt(module(body, atomic)), 1).stderr)

    def test_an_image_whose_result_is_dropped_later(self):
        translation = support.translate(module("uint64_t value; fetch(value); own_value = value;", ATOMICS[1]))
        self.assertIn("picture.atomic_max(", translation.msl)
        translation.check()

    def test_many_do_not_spend_the_budget(self):
        body = "".join(f"atomicMax(depth[{i}], seen + {i}ul);" for i in range(3000))
        self.assertEqual(support.translate(module(body)).msl.count("atomic_max_explicit"), 3000)
