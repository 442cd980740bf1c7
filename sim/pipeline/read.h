// The parts of the pipeline reader.
#ifndef SIM_PIPELINE_READ_H
#define SIM_PIPELINE_READ_H

#include "pipeline/node.h"
#include "pipeline/pipeline.h"

Scalar read_format(Node node);
void read_buffers(Pipeline *pipeline, Node list);
// Afterwards, as an address may be that of a later buffer or of an acceleration structure.
void read_buffer_addresses(const Pipeline *pipeline, Node list);
void read_push_constants(Pipeline *pipeline, Node list);

// The buffer that a node names.
Buffer *read_buffer_name(const Pipeline *pipeline, Node name);

// Insists that the buffer which `name` names has a pixel format, and a size to match its extent.
void require_texture(const Buffer *buffer, Node name);

void read_bindings(Pipeline *pipeline, Node node);
void read_dispatch(Pipeline *pipeline, Node node);

void read_structures(Pipeline *pipeline, Node node);
PipelineShader *add_ray_shader(Pipeline *pipeline, Node node, RayStage stage);
void read_tracing(Pipeline *pipeline, Node root);
void read_samplers(Pipeline *pipeline, Node list);
void read_descriptor_sets(Pipeline *pipeline, Node list);
void read_root_parameters(Pipeline *pipeline, Node list);

#endif
