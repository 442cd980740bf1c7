// The hosts of the binding models: each sets slots and fills memory as a Metal application would.
#ifndef SIM_HOST_BIND_H
#define SIM_HOST_BIND_H

#include "host/device.h"
#include "host/shader.h"

// The thunk's arguments for a shader's resources, under whichever model the shader uses. The others are null.
void **bind_shader(Device *device, const Shader *shader);

// For a Metal file: slot n is the resource with binding n.
void bind_by_number(Device *device, const Shader *shader, Slots *slots);

// For discrete slots, argument buffers and the linear D3D12 layout: as smelt's reflection says.
void bind_by_reflection(Device *device, const Shader *shader, Slots *slots);

// For the root D3D12 layout: from the root signature alone.
void bind_by_root_signature(Device *device, const Shader *shader, Slots *slots);

// For the kernel of a ray-tracing pipeline, after its resources.
void bind_rays(Device *device, const Shader *shader, Slots *slots);

// ---- Both D3D12 layouts

// Gives smelt the pipeline's registers, and a root signature for them, where the command line gives none.
void d3d_complete_options(const Request *request, const SpirvModule *spirv, const Pipeline *pipeline);

// The register class of a resource, or of its sampler.
SmeltRegisterClass d3d_class(const Resource *resource, bool sampler);

SmeltDescriptor d3d_descriptor(Device *device, const Resource *resource, uint32_t element, bool sampler);

// A buffer with the hit-group offset of each instance of an acceleration structure.
void *hit_group_offsets(const Resource *resource, uint32_t element);

// Binds the two heaps, with the resources that have a HeapIndex.
void d3d_bind_heaps(Device *device, Slots *slots);

#endif
