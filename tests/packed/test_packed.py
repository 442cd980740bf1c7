"""The archive of test shaders may lag behind tests/shaders, but not far, so that it need not change with each test."""

import pack
import packed_shaders

import support


class Archive(support.TestCase):
    def test_it_has_nearly_all_runs(self):
        packed = {case.name for case in packed_shaders.unpack(self.folder)}
        runs = {" ".join([shader, *options]) for shader, options in map(pack.shader_and_options, pack.runs_with_msl())}
        self.assertLess(len(runs ^ packed), len(runs) / 10, "run `make pack-shaders`")
