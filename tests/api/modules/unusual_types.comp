#version 460
// FRONT-END: --target-env vulkan1.3
#extension GL_ARM_tensors : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_ray_query : require
#extension GL_NV_cooperative_vector : require
layout(binding = 0) uniform tensorARM<float, 2> grid;
layout(binding = 1) buffer Weights {
    uint width;
    floate4m3_t small;
    fe5m2vec2 pair;
    bfloat16_t bias;
    bf16vec4 rows[];
} weights;
struct Tiles {
    coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseAccumulator> sum;
    coopvecNV<float, 4> row;
};
void main() {
    Tiles tiles;
    tiles.sum[0] = tiles.row[0];
    weights.width = tensorSizeARM(grid, 0);
    weights.rows[0].x = weights.bias;
}
