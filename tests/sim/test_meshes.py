"""Task and mesh shaders: whole pipelines against Vulkan and fixed values, and that `diff` notices a broken stage."""

import broken

import support

HEAD = """#version 460
#extension GL_EXT_mesh_shader : require
struct Payload { float depth; uvec2 tags[2]; };
taskPayloadSharedEXT Payload payload;
"""

TASK = """
layout(local_size_x = 2) in;
void main() {
    payload.tags[gl_LocalInvocationIndex] = uvec2(10 + gl_WorkGroupID.x, 20 + gl_LocalInvocationIndex);
    payload.depth = 0.25;
    EmitMeshTasksEXT(1, 2, 1);
}
"""

# Each mesh covers its half of the target with two triangles, and culls a third that would cover all of it.
MESH = """
layout(local_size_x = 2) in;
layout(triangles, max_vertices = 7, max_primitives = 3) out;
layout(location = 0) out float across[];
layout(location = 1) perprimitiveEXT out uint tag[];
void main() {
    uint i = gl_LocalInvocationIndex;
    SetMeshOutputsEXT(7, 3);
    for (uint v = i; v < 7; v += 2) {
        vec2 corner = v < 4 ? vec2(2.0 * (v % 2) - 1, float(v / 2) - gl_WorkGroupID.y) : 9 * vec2(v == 5, v == 6) - 2;
        gl_MeshVerticesEXT[v].gl_Position = vec4(corner, payload.depth, 1);
        across[v] = corner.x;
    }
    for (uint p = i; p < 3; p += 2) {
        gl_PrimitiveTriangleIndicesEXT[p] = p < 2 ? p + uvec3(0, 1, 2) : uvec3(4, 5, 6);
        gl_MeshPrimitivesEXT[p].gl_CullPrimitiveEXT = false;
        if (p == 2) // lavapipe crashes if the comparison itself is stored
            gl_MeshPrimitivesEXT[p].gl_CullPrimitiveEXT = true;
        tag[p] = payload.tags[i].y + gl_WorkGroupID.y * payload.tags[0].x;
    }
}
"""

FRAGMENT = """#version 460
#extension GL_EXT_mesh_shader : require
layout(location = 0) in float across;
layout(location = 1) perprimitiveEXT flat in uint tag;
layout(location = 0) out float color;
void main() { color = tag + across; }
"""

# Each line has a layer of its own.
LINES = """
layout(local_size_x = 1) in;
layout(lines, max_vertices = 3, max_primitives = 2) out;
layout(location = 0) out float across[];
layout(location = 1) perprimitiveEXT out uint tag[];
void main() {
    SetMeshOutputsEXT(3, 2);
    for (uint v = 0; v < 3; v++) {
        gl_MeshVerticesEXT[v].gl_Position = vec4(0.83 * v - 0.9, 0.37 * v * v - 0.8, payload.depth * payload.depth, 1);
        across[v] = v;
    }
    for (uint p = 0; p < 2; p++) {
        gl_PrimitiveLineIndicesEXT[p] = uvec2(p, 2);
        gl_MeshPrimitivesEXT[p].gl_Layer = int(2 - p);
        tag[p] = payload.tags[p].x;
    }
}
"""

PIPELINE = """
Shaders: [{Stage: Amplification}, {Stage: Mesh}, {Stage: Pixel}]
Buffers:
  - {Name: Target, Format: Float32, FillSize: 16, OutputProps: {Width: 2, Height: 2}}
  - {Name: Expected, Format: Float32, Data: [19.5, 21.5, 29.5, 31.5]}
Bindings: {RenderTarget: Target}
Results: [{Result: Pixels, Rule: BufferFloatEpsilon, Epsilon: 0.0001, Actual: Target, Expected: Expected}]
"""


class Meshes(broken.TestCase):
    def setUp(self):
        super().setUp()
        self.task = support.compile_text(HEAD + TASK, "m.task")
        self.mesh = support.compile_text(HEAD + MESH, "m.mesh")
        self.fragment = support.compile_text(FRAGMENT, "m.frag", ["--target-env", "vulkan1.3"])

    def test_fixed_values(self):
        support.run(PIPELINE, self.task, self.mesh, self.fragment)

    def test_the_pipeline_agrees(self):
        support.diff(self.task, self.mesh, self.fragment)

    def test_lines_in_layers_agree(self):
        support.diff(support.compile_text(HEAD + LINES, "l.mesh"), self.fragment)

    def test_too_many_meshes_end_at_once(self):
        task = support.compile_text(HEAD + TASK.replace("(1, 2, 1)", "(65535, 65535, 65535)"), "m.task")
        done = support.sim("run", self.write("p.yaml", PIPELINE), task, self.mesh, self.fragment)
        self.assertIn("too many meshes", support.expect_status(done, 1).stderr)

    def test_task_with_a_wrong_payload(self):
        self.expect_noticed(self.task, r"20u \+", "21u +", "payload.tags")

    def test_task_that_starts_too_few_meshes(self):
        self.expect_noticed(self.task, r"uint3\(1u, 2u, 1u\)", "uint3(1u)", "mesh 1", partners=[self.mesh])

    def test_mesh_with_a_wrong_index(self):
        self.expect_noticed(self.mesh, r"(set_index\(.*)\.z\)", r"\1.y)", "gl_PrimitiveTriangleIndicesEXT[2]")

    def test_mesh_that_culls_nothing(self):
        pattern = r"out_primitive\.gl_CullPrimitiveEXT = .*"
        self.expect_noticed(self.mesh, pattern, "", "color 0.r", partners=[self.fragment])

    def test_mesh_without_the_barrier_before_its_outputs_are_handed_over(self):
        self.expect_noticed(self.mesh, r"threadgroup_barrier.*", "", "a race")

    def test_a_vertex_outside_the_mesh_is_a_fault(self):
        self.expect_noticed(self.mesh, r"set_vertex\(", "set_vertex(1u + ", "vertex 7 is outside the mesh")
