//--- 4.0 vertex_value<T>
struct Inputs {
    vertex_value<float2> corner [[user(locn0)]];
};

fragment float2 main0(Inputs in [[stage_in]])
{
    return in.corner.get(vertex_index::first) + in.corner.get(vertex_index::third);
}

//--- 2.2 both kinds of barycentric coordinates in one function
struct Inputs {
    float3 perspective [[barycentric_coord]];
    float3 on_screen [[barycentric_coord, center_no_perspective]];
};

fragment float4 main0(Inputs in [[stage_in]])
{
    return float4(in.perspective.xy, in.on_screen.xy);
}

//--- 2.3 barycentric coordinates as an interpolant
struct Inputs {
    interpolant<float3, interpolation::perspective> weights [[barycentric_coord]];
};

fragment float4 main0(Inputs in [[stage_in]])
{
    return float4(in.weights.interpolate_at_centroid(), 1.0);
}

//--- 2.2 thread_index_in_quadgroup in a fragment function
fragment float4 main0(uint lane [[thread_index_in_quadgroup]])
{
    return float4(float(lane));
}

//--- 3.0 set_primitive_count(0) for an empty mesh
struct Vertex {
    float4 position [[position]];
};

[[mesh]] void main0(mesh<Vertex, void, 3, 1, topology::triangle> output)
{
    output.set_primitive_count(0);
}

//--- 3.0 a mesh that is passed to a function
struct Vertex {
    float4 position [[position]];
};

static inline void emit(thread mesh<Vertex, void, 1, 1, topology::point>& output)
{
    output.set_vertex(0u, Vertex{float4(1.0)});
    output.set_index(0u, 0u);
}

[[mesh]] void main0(mesh<Vertex, void, 1, 1, topology::point> output)
{
    emit(output);
    output.set_primitive_count(1u);
}

//--- 1.2 a clip_distance array in a struct that a vertex function reads from a buffer
struct Vertex {
    float4 position [[position]];
    float clip [[clip_distance]] [2];
};

vertex Vertex main0(uint index [[vertex_id]], const device Vertex* records [[buffer(0)]])
{
    Vertex out = {};
    out = records[index];
    return out;
}
