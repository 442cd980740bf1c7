// The structs of the host API that a shader may fill in for later commands.
#pragma once

#include "vector.h"

namespace metal {

struct __SMELT_SINCE(10100, 10100) MTLDispatchThreadgroupsIndirectArguments {
    uint threadgroupsPerGrid[3];
    __SMELT_COPYABLE(MTLDispatchThreadgroupsIndirectArguments)
};

struct __SMELT_SINCE(20300, 20000) MTLDispatchThreadsIndirectArguments {
    uint threadsPerGrid[3], threadsPerThreadgroup[3];
    __SMELT_COPYABLE(MTLDispatchThreadsIndirectArguments)
};

struct __SMELT_SINCE(10100, 10100) MTLDrawPrimitivesIndirectArguments {
    uint vertexCount, instanceCount, vertexStart, baseInstance;
    __SMELT_COPYABLE(MTLDrawPrimitivesIndirectArguments)
};

struct __SMELT_SINCE(10100, 10100) MTLDrawIndexedPrimitivesIndirectArguments {
    uint indexCount, instanceCount, indexStart, baseVertex, baseInstance;
    __SMELT_COPYABLE(MTLDrawIndexedPrimitivesIndirectArguments)
};

struct __SMELT_SINCE(10200, 10200) MTLDrawPatchIndirectArguments {
    uint patchCount, instanceCount, patchStart, baseInstance;
    __SMELT_COPYABLE(MTLDrawPatchIndirectArguments)
};

struct __SMELT_SINCE(20100, 20100) MTLIndirectCommandBufferExecutionRange {
    uint location, length;
    __SMELT_COPYABLE(MTLIndirectCommandBufferExecutionRange)
};

struct __SMELT_SINCE(30100, 30100) MTLResourceID {
    ulong _impl;
    __SMELT_COPYABLE(MTLResourceID)
};

typedef packed_float3 MTLPackedFloat3;
typedef packed_float3 MTLPackedFloat4x3[4];

enum MTLAccelerationStructureInstanceOptions : uint {
    MTLAccelerationStructureInstanceOptionNone = 0,
    MTLAccelerationStructureInstanceOptionDisableTriangleCulling = 1,
    MTLAccelerationStructureInstanceOptionTriangleFrontFacingWindingCounterClockwise = 2,
    MTLAccelerationStructureInstanceOptionOpaque = 4,
    MTLAccelerationStructureInstanceOptionNonOpaque = 8,
};

enum MTLMotionBorderMode : uint { MTLMotionBorderModeClamp, MTLMotionBorderModeVanish };

struct __SMELT_SINCE(20300, 20300) MTLAccelerationStructureInstanceDescriptor {
    MTLPackedFloat4x3 transformationMatrix;
    MTLAccelerationStructureInstanceOptions options;
    uint mask, intersectionFunctionTableOffset, accelerationStructureIndex;
    __SMELT_COPYABLE(MTLAccelerationStructureInstanceDescriptor)
};

struct __SMELT_SINCE(20400, 20400) MTLAccelerationStructureUserIDInstanceDescriptor {
    MTLPackedFloat4x3 transformationMatrix;
    MTLAccelerationStructureInstanceOptions options;
    uint mask, intersectionFunctionTableOffset, accelerationStructureIndex, userID;
    __SMELT_COPYABLE(MTLAccelerationStructureUserIDInstanceDescriptor)
};

struct __SMELT_SINCE(20400, 20400) MTLAccelerationStructureMotionInstanceDescriptor {
    MTLAccelerationStructureInstanceOptions options;
    uint mask, intersectionFunctionTableOffset, accelerationStructureIndex, userID;
    uint motionTransformsStartIndex, motionTransformsCount;
    MTLMotionBorderMode motionStartBorderMode, motionEndBorderMode;
    float motionStartTime, motionEndTime;
    __SMELT_COPYABLE(MTLAccelerationStructureMotionInstanceDescriptor)
};

struct __SMELT_SINCE(30100, 30100) MTLIndirectAccelerationStructureInstanceDescriptor {
    MTLPackedFloat4x3 transformationMatrix;
    MTLAccelerationStructureInstanceOptions options;
    uint mask, intersectionFunctionTableOffset, userID;
    MTLResourceID accelerationStructureID;
    __SMELT_COPYABLE(MTLIndirectAccelerationStructureInstanceDescriptor)
};

struct __SMELT_SINCE(30100, 30100) MTLIndirectAccelerationStructureMotionInstanceDescriptor {
    MTLAccelerationStructureInstanceOptions options;
    uint mask, intersectionFunctionTableOffset, userID;
    MTLResourceID accelerationStructureID;
    uint motionTransformsStartIndex, motionTransformsCount;
    MTLMotionBorderMode motionStartBorderMode, motionEndBorderMode;
    float motionStartTime, motionEndTime;
    __SMELT_COPYABLE(MTLIndirectAccelerationStructureMotionInstanceDescriptor)
};

} // namespace metal
