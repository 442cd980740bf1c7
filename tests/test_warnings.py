"""One cause gives one warning."""

import support


class Warnings(support.TestCase):
    def test_transform_feedback_is_mentioned_once(self):
        module = support.compile_file(support.TESTS / "shaders/errors/transform-feedback.vert")
        self.assertEqual(support.translate(module).warnings.count("transform feedback"), 1)
