#version 460
#extension GL_EXT_multiview : require
#extension GL_EXT_device_group : require
// RUN:
// DIFF:
// HAS: [[vertex_id]]
// HAS: [[base_instance]]
// HAS: spvDrawIndex [[buffer(19)]]
// LACKS: spvViewMask
// LACKS: point_size
// RUN: --msl-base-index-zero --msl-device-index 7 --msl-default-point-size 3
// HAS: vertex_id - base_vertex
// HAS: instance_id - base_instance
// HAS: gl_DeviceIndex = 7;
// HAS: out.gl_PointSize = 3.0
// RUN: --msl-multiview
// DIFF:
// HAS: spvViewMask[0] + (instance_id - base_instance) % spvViewMask[1]
// HAS: (instance_id - base_instance) / spvViewMask[1] + base_instance
// HAS: [[render_target_array_index]]
// RUN: --msl-multiview --msl-multiview-no-layered-rendering
// HAS: spvViewMask [[buffer(24)]]
// LACKS: render_target_array_index
// RUN: --msl-multiview --msl-view-index-from-device-index --msl-device-index 2
// HAS: gl_ViewIndex = 2;
// RUN: --msl-ios --msl-ios-no-base-vertex-instance
// ERROR: --msl-ios-no-base-vertex-instance rules out
// RUN: --msl-vertex-for-tessellation --msl-vertex-index-type uint16
// DIFF:
// HAS: kernel void main0(
// HAS: ushort* spvIndices [[buffer(21)]]
// HAS: [[grid_origin]]
// RUN: --msl-vertex-for-tessellation --msl-multiview
// ERROR: --msl-multiview-no-layered-rendering

void main() {
    gl_Position = vec4(gl_VertexIndex + gl_BaseVertex, gl_InstanceIndex + gl_BaseInstance, gl_DrawID,
                       gl_ViewIndex + gl_DeviceIndex);
}
