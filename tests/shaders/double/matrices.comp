#version 450
// DIFF:
// RUN:
// HAS: dproduct3x3_3(
// RUN: --msl-version 30200 --msl-argument-buffers --robust-buffer-access
// RUN: --doubles-as-float
// LACKS: dproduct
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 2) in;
struct Frame { float weight; dmat2x3 axes; double bias[2]; };
layout(binding = 0, std140) uniform Constants { dmat3 turn; layout(row_major) dmat4x2 flatten; Frame frame; dmat4 big; };
layout(binding = 1, scalar) coherent buffer Tight { int tag; dvec3 point; dmat3x2 pairs; layout(row_major) dmat2x3 rows; } tight[2];
struct Results { dmat2 two; dmat3 three; dmat4 four; dmat2x3 tall; dvec4 vectors[3]; dvec3 sizes; mat2 narrow; };
layout(binding = 2, std430) buffer Out { Results results[]; };
layout(binding = 3, scalar, row_major) buffer Frames { Frame frames[]; };

const dmat2 shear = dmat2(1.0, 0.1lf, 0.0, 1.0);
shared dmat2 common_matrix[2];

dmat3 doubled(dmat3 m) { return m + m; }

void main() {
    uint lane = gl_LocalInvocationIndex, id = gl_GlobalInvocationID.x + 6u * (gl_WorkGroupID.y + 2u * gl_WorkGroupID.z);
    dmat3 m = turn / 3.0 + dmat3(4.0);
    m[lane] = m[lane].zxy + dvec3(0.0, 3.0, 3.0);
    m[2][lane] = tight[0].point.y;
    common_matrix[lane] = tight[1].pairs * tight[0].rows + shear * 9.0;
    barrier();
    results[id].two = inverse(common_matrix[1u - lane]);
    results[id].three = inverse(m) * transpose(turn) - matrixCompMult(m, -turn);
    results[id].four = inverse(big + dmat4(9.0));
    results[id].tall = lane == 0u ? outerProduct(tight[0].point, frame.axes[1].xy) : tight[1].rows;
    results[id].vectors[0] = dvec4(m * tight[1].point, doubled(m)[lane].x);
    results[id].vectors[1] = tight[0].point.xy * flatten;
    results[id].vectors[2] = dvec4(flatten * big[lane], flatten[2]);
    results[id].sizes = dvec3(determinant(shear * common_matrix[0]), determinant(m), determinant(big));
    results[id].narrow = mat2(common_matrix[0]);
    frames[id] = frame;
    frames[id].axes[1] *= frame.bias[lane];
}
