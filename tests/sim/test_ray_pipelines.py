"""Ray-tracing pipelines, executed: to the values that the specification gives, and against Vulkan's own pipelines."""

import re

import ray_cases

import support

SPHERES = support.ROOT / "examples" / "spheres"
TRAPS = ("any-hit", "reports", "nesting", "tables")

# Some made-up limits make it nest deeper than the pipeline allows. lavapipe goes on then, and the MSL does not.
REPEATING = """
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 2) uniform Settings { uint limit; };
layout(location = 0) rayPayloadInEXT uint hits;
void main() {
    if (++hits < min(limit, 6))
        traceRayEXT(scene, 0, 0xff, 0, 0, 0, gl_WorldRayOriginEXT, 0, gl_WorldRayDirectionEXT, 9, 0);
}
"""

COUNTING = """
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Out { uint counts[]; };
layout(location = 0) rayPayloadEXT uint hits;
void main() {
    hits = 0;
    vec3 direction = vec3(gl_LaunchIDEXT) / vec3(gl_LaunchSizeEXT) - 0.3;
    traceRayEXT(scene, 0, 0xff, 0, 0, 0, vec3(0.1), 0, direction, 9, 0);
    counts[(gl_LaunchIDEXT.z * gl_LaunchSizeEXT.y + gl_LaunchIDEXT.y) * gl_LaunchSizeEXT.x + gl_LaunchIDEXT.x] = hits;
}
"""


class Cases(support.TestCase):
    def run_case(self, case, *options):
        return support.sim("run", self.write("pipeline.yaml", case.pipeline), *case.modules.values(), *options)

    def expect_results(self, name, *options):
        support.expect_status(self.run_case(ray_cases.read(name), *options))

    def test_ignoring_and_ending_leave_nested_functions(self):
        self.expect_results("any-hit")

    def test_repeated_reports_keep_the_nearest(self):
        self.expect_results("reports", "--msl-argument-buffers")

    def test_nested_traces_and_calls_keep_their_own_state(self):
        self.expect_results("nesting", "--d3d-layout", "linear")

    def test_records_follow_offsets_and_strides(self):
        self.expect_results("tables", "--d3d-layout", "root")

    def test_vulkan_gives_the_same_results(self):
        for name in TRAPS:
            with self.subTest(name):
                support.expect_agreement(self.run_case(ray_cases.read(name), "--vulkan"))

    def test_results_must_not_depend_on_the_order_of_candidates(self):
        case = ray_cases.read("any-hit")
        text = (ray_cases.FOLDER / "any-hit.test").read_text()
        common, any_hit = (
            re.search(rf"(?s)#--- {name}\n(.*?)#---", text)[1] for name in ("common.glsl", "filter.rahit")
        )
        nosy = any_hit.replace("decide(x);", "payload.late |= uint(x == 0 && gl_PrimitiveID == 3);\ndecide(x);")
        case.modules["filter.rahit"] = ray_cases.compile_shader(common + nosy, "nosy.rahit")
        self.assertIn("only when rays meet far candidates", support.expect_status(self.run_case(case), 1).stderr)

    def test_mistakes_in_the_file_are_named(self):
        for old, new, message in (
            ("AnyHit: filter,", "AnyHit: shade,", "no any-hit shader named 'shade'"),
            ("AnyHit: filter,", "Type: Procedural,", "Intersection shader exactly if it is Procedural"),
            ("[{ShaderName: filtered}]", "[{ShaderName: sky}]", "no hit group named 'sky'"),
            ("RayGen: {ShaderName: main}", "RayGen: {}", "ShaderName"),
            ("Stage: Miss,", "Stage: Compute,", "only ray-tracing stages"),
            ("Name: sky}\n", "Name: sky}\n  - {Stage: Miss, Name: sky}\n", "give each a Name"),
            ("Name: sky}\n", "Name: sky, Entry: dusk}\n", "miss shader 'dusk' that the files after it lack"),
            ("HitGroups:", "RayTracingPipelineConfig: {MaxTraceRecursionDepth: 32}\nHitGroups:", "from 0 to 31"),
        ):
            with self.subTest(message):
                case = ray_cases.read("any-hit")
                case.pipeline = case.pipeline.replace(old, new)
                self.assertIn(message, support.expect_status(self.run_case(case), 2).stderr)

    def test_the_example_has_the_picture_that_vulkan_gives(self):
        include = f"-I{SPHERES}"
        modules = [support.compile_file(path, ["--target-env", "vulkan1.2", include]) for path in SPHERES.glob("*.r*")]
        small = (
            (SPHERES / "spheres.yaml").read_text().replace("460800", "1152").replace("480", "24").replace("240", "12")
        )
        command = ["run", self.write("small.yaml", small), *sorted(modules), "--print", "Picture"]
        metal = support.expect_status(support.sim(*command, "--png", self.folder / "picture.png"))
        vulkan = support.expect_agreement(support.sim(*command, "--vulkan"))
        ours, theirs = ([*map(int, re.findall(r"\d+", done.stdout))] for done in (metal, vulkan))
        self.assertGreater(len(set(theirs)), 100)
        self.assertLessEqual(max(abs(a - b) for a, b in zip(ours, theirs, strict=True)), 1)
        self.assertEqual((self.folder / "picture.png").read_bytes()[1:4], b"PNG")


class Comparisons(support.TestCase):
    def setUp(self):
        super().setUp()
        self.modules = ray_cases.read("values").modules
        self.arguments = [*self.modules.values()]
        for group in ("ball.rint", "cut.rahit", "round.rchit"), ("flat.rchit", "holes.rahit"), ("flat.rchit",):
            self.arguments += ["--ray-group", ",".join(self.modules[name].name for name in group)]

    def test_every_stage_runs_and_agrees(self):
        msl, report = support.smelt(*self.arguments).stdout, support.diff(*self.arguments).stdout
        for line in (
            "sqrt(square)",
            "place.x > 0.4",
            "normal.y >",
            "is_shadowed = ",
            "color *=",
            "color.yzwx",
            "payload = ",
        ):
            self.assertIn(line, msl)
            self.assertNotIn(line, report)

    def test_broken_msl_is_noticed(self):
        msl = support.expect_status(support.smelt(*self.arguments)).stdout
        for pattern, replacement in (
            (r"(get_committed_geometry_id\(\)) \* [\w.]+", r"\1"),  # the stride of hit records
            (r"(\w+)\.commit_triangle_intersection\(\);", ""),  # what the any-hit shader accepts
        ):
            with self.subTest(pattern):
                broken, count = re.subn(pattern, replacement, msl)
                self.assertGreater(count, 0, msl)
                done = support.sim("diff", *self.arguments, "--metal", self.write("broken.metal", broken))
                if done.returncode == 3:
                    support.require_new_driver()
                self.assertIn("Metal and Vulkan differ", support.expect_status(done, 1).stderr)

    def test_a_trace_that_nests_too_deep_is_no_difference(self):
        modules = ray_cases.compile_shader(COUNTING, "count.rgen"), ray_cases.compile_shader(REPEATING, "again.rchit")
        support.diff(*modules, "--ray-depth", "3")

    def test_groups_are_checked(self):
        sky, main = self.modules["sky.rmiss"], self.modules["main.rgen"]
        for arguments, message in (
            ([sky], "needs a ray generation shader"),
            ([main, sky, "--ray-group", "dusk"], "no input or entry point is called 'dusk'"),
            ([main, sky, "--ray-group", "main"], "names several shaders"),
            ([main, sky, "--ray-group", f"{main},{sky}"], "go together"),
        ):
            self.assertIn(message, support.expect_status(support.sim("diff", *arguments), 2).stderr)
