"""Pipeline files: the forms that people save, the messages for mistakes, and the rules of Results."""

import support

KERNEL = """
kernel void copy(const device uint *from [[buffer(0)]], device uint *to [[buffer(1)]],
                 uint i [[thread_position_in_grid]]) { to[i] = from[i]; }
"""

PIPELINE = """\
Shaders:
  - Stage: Compute
    Entry: main
DispatchParameters:
  DispatchGroupCount: [2, 1, 1]
Buffers:
  - Name: In
    Format: Hex32
    Data: [0xAB, 10]
  - Name: Out
    Format: Hex32
    FillSize: 8
  - Name: Want
    Format: Hex32
    Data: [171, 0xa]
Results:
  - Result: Copy
    Rule: BufferExact
    Actual: Out
    Expected: Want
DescriptorSets:
  - Resources:
    - { Name: In, Kind: StructuredBuffer, VulkanBinding: { Binding: 0 } }
    - { Name: Out, Kind: RWStructuredBuffer, VulkanBinding: { Binding: 1 } }
"""


class Pipelines(support.TestCase):
    def run_pipeline(self, content, *options):
        return support.sim("run", self.write("p.yaml", content), self.write("copy.metal", KERNEL), *options)

    def test_saved_forms(self):
        untidy = (
            "# a comment\n---\n" + PIPELINE.replace("[0xAB, 10]", "\n      - 0XaB  # first\n      - '010'") + "...\n"
        )
        forms = {
            "CRLF and a byte-order mark": b"\xef\xbb\xbf" + untidy.replace("\n", "\r\n").encode(),
            "UTF-16": PIPELINE.encode("utf-16"),
            "stray commas": PIPELINE.replace("[171, 0xa]", "[171,, 0xa,]"),
        }
        for form, content in forms.items():
            with self.subTest(form):
                done = support.expect_status(self.run_pipeline(content, "--print", "Out"))
                self.assertEqual(done.stdout, "- Name: Out\n  Data: [ 0xAB, 0xA ]\n")

    def test_mistakes_name_their_line_and_key(self):
        mistakes = [
            ("FillSize: 8", "FilSize: 8", "12: error: FilSize: unknown key"),
            ("FillSize: 8", "FillSize: 8\n    FillSize: 4", "13: error: FillSize: the key is given twice"),
            ("FillSize: 8", "FillSize: 6", "12: error: FillSize: 6 bytes is no whole number"),
            ("[0xAB, 10]", "[0xAB, ten]", "9: error: Data: 'ten' is not an unsigned integer of 32 bits"),
            ("[0xAB, 10]", "[0x1AB000000, 1]", "9: error: Data: '0x1AB000000' is not"),
            ("[0xAB, 10]", "[0xAB 10]", "9: error: Data: '0xAB 10' is not"),
            ("    Format: Hex32\n    Fill", "    Fill", "10: error: Format: a value is required"),
            ("    Rule", "\tRule", "18: error: Rule: found"),
            ("BufferExact", "Exact", "18: error: Rule: 'Exact' is not one of: BufferExact"),
            ("Actual: Out", "Actual: Oot", "19: error: Actual: there is no buffer named 'Oot'"),
            ("[171, 0xa]", "[171]", "20: error: Expected: 'Want' has 4 bytes, but 'Out' has 8"),
            ("Kind: StructuredBuffer", "Kind: Texture2D", "23: error: Name: 'In' needs OutputProps"),
            ("[0xAB, 10]", "[" * 100000 + "]" * 100000, "9: error: lists and mappings nest more than 64 deep"),
            ("FillSize: 8", "FillSize: 8\n    Addresses: [{ Offset: 4, Buffer: In }]", "13: error: Offset: an address"),
            ("Shaders:", "Version: 2\nShaders:", "1: error: Version: this smelt-sim reads pipelines up to version 1"),
        ]
        for before, after, message in mistakes:
            with self.subTest(after):
                done = support.expect_status(self.run_pipeline(PIPELINE.replace(before, after)), 2)
                self.assertIn(f"p.yaml:{message}", done.stderr)

    def test_a_failure_shows_expected_beside_actual(self):
        done = support.expect_status(self.run_pipeline(PIPELINE.replace("0xa]", "0xb]")), 1)
        self.assertIn("result 'Copy': Out[1]: expected 0xB, actual 0xA", done.stderr)
        self.assertIn("1 of 2 elements differ", done.stderr)

    def test_float_rules(self):
        ulp, epsilon = "BufferFloatULP, ULPT: 1", "BufferFloatEpsilon, Epsilon: 0.5"
        cases = [
            (True, "Float32", "1", "0x1.000002p0", ulp),
            (False, "Float32", "1", "0x1.000004p0", ulp),
            (True, "Float32", "nan, 0, 1e-40", "-.NaN, -0.0, 0", ulp),
            (False, "Float32", "1e-40", "0", ulp + ", DenormMode: Preserve"),
            (False, "Float32", "1", "nan", ulp),
            (True, "Float32", "0", "1e-5", ulp + ", ZeroTolerance: 1e-4"),
            (True, "Float16", "0x3c00, 0.5", "0x3c01, 0x3800", ulp),
            (True, "Float16", "0", "0x8001", ulp),
            (False, "Float16", "0x0001", "0x8001", ulp),
            (True, "Float64", "1, inf", "1.4999, inf", epsilon),
            (False, "Float32", "1", "1.5", epsilon),
            (False, "Float32", "0", "-0.0", "BufferExact"),
        ]
        buffers, results = "", ""
        for i, (_, format_, expected, actual, rule) in enumerate(cases):
            buffers += f"  - {{ Name: E{i}, Format: {format_}, Data: [{expected}] }}\n"
            buffers += f"  - {{ Name: A{i}, Format: {format_}, Data: [{actual}] }}\n"
            results += f"  - {{ Result: R{i}, Actual: A{i}, Expected: E{i}, Rule: {rule} }}\n"
        done = self.run_pipeline(PIPELINE.replace("Results:\n", f"{buffers}Results:\n{results}"))
        self.assertEqual([f"'R{i}'" not in done.stderr for i in range(len(cases))], [c[0] for c in cases], done.stderr)
