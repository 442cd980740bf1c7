"""A stage may ignore outputs of the stage before, or divide a location into other parts."""

import json
import struct

from test_tessellation import FACTORS, INPUT, OUTPUT, PARAMETERS, PATCH_OUTPUT, dispatch

import support


def declare(direction, *variables):
    """Each variable is its location, its component and the rest of its declaration."""
    return "".join(
        f"layout(location = {at}, component = {first}) {direction} {rest};\n" for at, first, rest in variables
    )


class Linked(support.TestCase):
    def link(self, *flags, **sources):
        for stage, source in sources.items():
            self.write(f"s.{stage}.spv", support.compile_text(f"#version 450\n{source}", f"s.{stage}").read_bytes())
        names = [f"s.{stage}.spv" for stage in sources]
        return support.smelt(*names, "--out-dir", ".", "--reflection", ".", *flags, cwd=self.folder)

    def reflection(self, stage):
        return json.loads((self.folder / f"s.{stage}.json").read_text())


class Components(Linked):
    def pair(self, outputs, writes, inputs, color):
        corner = "vec4 p = vec4(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1, 0.25, 1);"
        corner += "gl_Position = p * vec4(1.7, 1.3, 1, 1);"
        return self.link(
            vert=f"{declare('out', *outputs)}void main() {{ {corner} {writes} }}",
            frag=f"{declare('in', *inputs)}layout(location = 0) out vec4 color;\nvoid main() {{ color = {color}; }}",
        )

    def expect_same_picture(self, *arguments):
        support.expect_status(self.pair(*arguments))
        support.diff(self.folder / "s.vert.spv", self.folder / "s.frag.spv")

    def test_a_vector_is_read_in_halves(self):
        self.expect_same_picture([(0, 0, "vec4 v")], "v = p;", [(0, 0, "vec2 a"), (0, 2, "vec2 b")], "vec4(b, a)")

    def test_only_its_middle_is_read(self):
        self.expect_same_picture([(1, 0, "vec4 v")], "v = p;", [(1, 1, "vec2 a")], "vec4(a, 0, 1)")

    def test_parts_are_read_as_one_vector(self):
        self.expect_same_picture([(0, 0, "float a"), (0, 1, "vec3 b")], "b = p.zyx; a = p.y;", [(0, 0, "vec4 v")], "v")

    def test_the_two_stages_cut_at_different_places(self):
        outputs, inputs = [(0, 0, "vec2 a"), (0, 2, "vec2 b")], [(0, 0, "float c"), (0, 1, "vec2 d"), (0, 3, "float e")]
        self.expect_same_picture(outputs, "a = p.xy; b = p.zx * 0.5;", inputs, "vec4(e, d, c)")

    def test_arrays_of_integers(self):
        inputs = [(2, 1, "flat int a[2]"), (2, 2, "flat ivec2 b[2]")]
        writes = "v[0] = ivec4(1, 2, 3, 4); v[1] = ivec4(5, 6, 7, 8);"
        self.expect_same_picture([(2, 0, "ivec4 v[2]")], writes, inputs, "vec4(a[0], a[1], b[int(gl_FragCoord.x) & 1])")

    def test_a_mesh_writes_parts_of_what_is_read_as_one(self):
        mesh = f"""#extension GL_EXT_mesh_shader : require
            layout(triangles, max_vertices = 3, max_primitives = 1) out;
            {declare("out", (0, 0, "vec2 a[]"), (0, 2, "vec2 b[]"))}
            void main() {{ SetMeshOutputsEXT(3, 1); a[0] = vec2(1); b[0] = vec2(2); }}"""
        fragment = "layout(location = 0) in vec4 v; layout(location = 0) out vec4 color; void main() { color = v; }"
        support.expect_status(self.link(mesh=mesh, frag=fragment))
        varyings = [row for row in self.reflection("mesh")["outputs"] if row.get("location") == 0]
        self.assertEqual([(row["attribute"], row["components"]) for row in varyings], [("user(locn0)", 4)])
        support.expect_status(support.sim("check", self.folder / "s.mesh.metal"))


FOG = "struct Fog { vec3 tint; float density; };\nstruct Pair { float a; vec2 b; float c; };\n"
CONTROL = """layout(vertices = 1) out;
layout(location = 0) out vec4 result[];
void main() {{ result[gl_InvocationID] = {}; }}"""


class Records(Linked):
    def expect_result(self, outputs, writes, inputs, value, expected):
        """Runs both kernels on two patches of one vertex. The second shows that the strides agree."""
        vertex = f"{FOG}{outputs}\nvoid main() {{ float n = gl_VertexIndex; {writes} }}"
        flags = ["--msl-multi-patch-workgroup", "--msl-patch-domain", "triangle"]
        support.expect_status(self.link(*flags, vert=vertex, tesc=f"{FOG}{inputs}\n{CONTROL.format(value)}"))
        stride = self.reflection("vert")["stage_info"]["output_stride"]
        records = dispatch(self.folder / "s.vert.metal", 2, {OUTPUT: bytes(2 * stride)})[OUTPUT]
        buffers = {INPUT: records, OUTPUT: bytes(32), PARAMETERS: struct.pack("<2I", 1, 2)}
        buffers |= {FACTORS: bytes(16), PATCH_OUTPUT: bytes(4)}
        results = dispatch(self.folder / "s.tesc.metal", 2, buffers)[OUTPUT]
        self.assertEqual(struct.unpack_from("<4f", results, 16), expected)

    def test_structs_are_ignored(self):
        self.expect_result(
            "layout(location = 0) out Fog fog; layout(location = 2) out float height;"
            "layout(location = 3) out vec4 unwritten; layout(location = 4) out float width;"
            "layout(location = 5) out Pair pairs[2];",
            "fog.density = 9; pairs[1].c = 9; height = 3 + n; width = 5 + n; gl_Position = vec4(7 + n);",
            "layout(location = 2) in float height[]; layout(location = 3) in vec4 unwritten[];"
            "layout(location = 4) in float width[];",
            "vec4(height[0], width[0], gl_in[0].gl_Position.x, unwritten[0].x)",
            (4, 6, 8, 0),
        )

    def test_a_built_in_follows_an_ignored_struct(self):
        self.expect_result(
            "layout(location = 0) out Fog fog;",
            "fog.density = 9; gl_PointSize = 2 + n;",
            "",
            "vec4(gl_in[0].gl_PointSize)",
            (3, 3, 3, 3),
        )

    def test_one_of_two_arrays_that_share_their_locations_is_ignored(self):
        self.expect_result(
            declare("out", (0, 0, "float a[2]"), (0, 1, "vec2 b[2]")),
            "a[0] = n; a[1] = 2 + n; b[0] = b[1] = vec2(9);",
            declare("in", (0, 0, "float a[][2]")),
            "vec4(a[0][0], a[0][1], a[0][gl_PrimitiveID], 0)",
            (1, 3, 3, 0),
        )

    def test_an_array_is_read_narrower(self):
        self.expect_result(
            declare("out", (0, 0, "vec4 a[2]")),
            "a[0] = vec4(1, 2, 9, 9) + n; a[1] = vec4(3, 4, 9, 9) + n;",
            declare("in", (0, 0, "vec2 a[][2]")),
            "vec4(a[0][0], a[0][1])",
            (2, 3, 4, 5),
        )

    def test_the_evaluation_stage_ignores_structs_of_the_patch_and_of_its_points(self):
        control = f"""{FOG}layout(vertices = 3) out;
            layout(location = 0) patch out Fog fog; layout(location = 2) patch out float height;
            layout(location = 3) out Fog fogs[]; layout(location = 5) out float width[];
            void main() {{ fog.density = height = fogs[gl_InvocationID].density = width[gl_InvocationID] = 1; }}"""
        evaluation = """layout(triangles) in;
            layout(location = 2) patch in float height; layout(location = 5) in float width[];
            void main() { gl_Position = vec4(height, width[1], 0, 1); }"""
        support.expect_status(self.link("--msl-raw-buffer-tese-input", tesc=control, tese=evaluation))
        written, read = self.reflection("tesc"), self.reflection("tese")
        for rows in written["outputs"], read["inputs"]:
            self.assertEqual([row["offset"] for row in rows if row["name"] in ("height", "width")], [32, 32])
        for record in "{}put_stride", "patch_{}put_stride":
            self.assertEqual(written["stage_info"][record.format("out")], read["stage_info"][record.format("in")])
        support.expect_status(support.sim("check", self.folder / "s.tese.metal"))
