// SmeltDraw. The topology is a VkPrimitiveTopology.
struct smelt_draw {
    uint topology, vertex_count, primitive_count, instance_count;
    uint base_vertex, base_instance, invocations, patch_count;
};
