"""Runs each fuzz target once on its seeds and on past findings."""

import seeds
import support


class Replay(support.TestCase):
    def replay(self, target):
        if target in ("pipeline", "prepass") and not (support.BUILD / "smelt-sim").exists():
            self.skipTest("smelt-sim is not built")
        process = support.execute(support.BUILD / "tests" / f"fuzz_{target}", *seeds.write(target, self.folder))
        self.assertEqual(process.returncode, 0, process.stderr[-3000:])

    def test_module(self):
        self.replay("module")

    def test_bytecode(self):
        self.replay("bytecode")

    def test_rays(self):
        self.replay("rays")

    def test_spvc(self):
        self.replay("spvc")

    def test_formats(self):
        self.replay("formats")

    def test_root_signature(self):
        self.replay("root_signature")

    def test_pipeline(self):
        self.replay("pipeline")

    def test_prepass(self):
        self.replay("prepass")
