// What ray-tracing shaders hand to each other. Both ends must agree on its type, and only the binding tables pair them.
#ifndef SIM_AUDIT_PAYLOADS_H
#define SIM_AUDIT_PAYLOADS_H

#include "audit/definitions.h"

// The words of a trace, after its acceleration structure; and the one of a call of a callable shader.
enum { TRACE_FLAGS = 2, TRACE_MASK, TRACE_OFFSET, TRACE_STRIDE, TRACE_MISS };
enum { TRACE_ORIGIN = 7, TRACE_NEAREST, TRACE_DIRECTION, TRACE_FARTHEST, CALL_INDEX = 1 };

typedef enum {
    RAY_OPAQUE = 1,
    RAY_NOT_OPAQUE = 2,
    RAY_ENDS_WITH_FIRST_HIT = 4,
    RAY_SKIPS_CLOSEST_HIT = 8,
    RAY_CULLS_BACK = 0x10,
    RAY_CULLS_FRONT = 0x20,
    RAY_CULLS_OPAQUE = 0x40,
    RAY_CULLS_NOT_OPAQUE = 0x80,
    RAY_SKIPS_TRIANGLES = 0x100,
    RAY_SKIPS_BOXES = 0x200,
} RayFlag;

// Each takes the forms of both the KHR and the NV extension.
bool is_trace(const uint32_t *words);
bool is_callable_call(const uint32_t *words);

// A type as the list of its scalars. Both members are 0 where there is no variable.
typedef struct {
    uint32_t hash, size;
} Layout;

// Of what a trace or a call passes.
Layout layout_passed(const SpirvModule *module, const Definitions *definitions, const uint32_t *words);
// Of the payload, or the callable's data, if the shader uses that.
Layout layout_received(const SpirvModule *module);

// Whether a hit shader may read more attributes than a triangle has. Many declare a vec3, and read only x and y.
bool reads_past_barycentrics(const SpirvModule *module);

#endif
