#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_control_flow_attributes2 : require
// Each hint stands right before its loop, whatever form that takes.
// FRONT-END: --target-env vulkan1.2
// MATCHES: #pragma clang loop unroll\(full\)\s+for \(uint i = 0u; i < 32u
// MATCHES: #pragma clang loop unroll\(disable\)\s+while \(
// MATCHES: #pragma clang loop unroll_count\(4\)\s+do \{
// MATCHES: ;\s+for \(uint j
// DIFF:
layout(binding = 0) buffer Data { float v[64]; };

void main() {
    float kept[32];
    [[unroll]] for (uint i = 0u; i < 32u; i++)
        kept[i] = v[i] * v[i + 32u];
    uint n = 1u;
    [[dont_unroll]] while (n < 32u) {
        v[n] = kept[n];
        n *= 2u;
    }
    [[min_iterations(2), partial_count(4)]] do {
        n /= 2u;
        v[n + 32u] = kept[n];
    } while (n > 0u);
    [[dependency_length(2)]] for (uint j = 0u; j < 2u; j++)
        v[j] += 1.0;
}
