//--- 2.4 a ray query's methods that accept a hit or end the search
kernel void main0(raytracing::acceleration_structure<raytracing::instancing> scene [[buffer(0)]], device float3* out [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scene, 255u, raytracing::intersection_params());
    if (query.next())
        query.commit_triangle_intersection();
    if (query.next())
        query.commit_bounding_box_intersection(out[0].x);
    query.abort();
}

//--- 2.4 a ray query's methods that give the ray
kernel void main0(raytracing::acceleration_structure<raytracing::instancing> scene [[buffer(0)]], device float3* out [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scene, 255u, raytracing::intersection_params());
    out[0] = query.get_world_space_ray_origin() + query.get_world_space_ray_direction() * query.get_ray_min_distance();
}

//--- 2.4 a ray query's methods that describe the candidate
kernel void main0(raytracing::acceleration_structure<raytracing::instancing> scene [[buffer(0)]], device float3* out [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scene, 255u, raytracing::intersection_params());
    query.next();
    out[0].x = float(uint(query.get_candidate_intersection_type()));
    out[0].y = query.get_candidate_triangle_distance();
    out[0].z = float(query.is_candidate_non_opaque_bounding_box());
    out[1] = float3(query.get_candidate_instance_id(), query.get_candidate_user_instance_id(), 0u);
    out[2] = float3(query.get_candidate_geometry_id(), query.get_candidate_primitive_id(), 0u);
    out[3] = float3(query.get_candidate_triangle_barycentric_coord(), float(query.is_candidate_triangle_front_facing()));
    out[4] = query.get_candidate_ray_origin() + query.get_candidate_ray_direction();
    out[5] = query.get_candidate_object_to_world_transform()[3] + query.get_candidate_world_to_object_transform()[3];
}

//--- 2.4 a ray query's methods that describe the committed hit
kernel void main0(raytracing::acceleration_structure<raytracing::instancing> scene [[buffer(0)]], device float3* out [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scene, 255u, raytracing::intersection_params());
    query.next();
    out[0].x = query.get_committed_distance();
    out[1] = float3(query.get_committed_instance_id(), query.get_committed_user_instance_id(), 0u);
    out[2] = float3(query.get_committed_geometry_id(), query.get_committed_primitive_id(), 0u);
    out[3] = float3(query.get_committed_triangle_barycentric_coord(), float(query.is_committed_triangle_front_facing()));
    out[4] = query.get_committed_ray_origin() + query.get_committed_ray_direction();
    out[5] = query.get_committed_object_to_world_transform()[3] + query.get_committed_world_to_object_transform()[3];
}

//--- 2.4 the getters of intersection_params
kernel void main0(raytracing::acceleration_structure<raytracing::instancing> scene [[buffer(0)]], device float3* out [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scene, 255u, raytracing::intersection_params());
    raytracing::intersection_params params = query.get_intersection_params();
    out[0].x = float(params.should_accept_any_intersection());
    out[0].y = float(params.get_forced_opacity() == raytracing::forced_opacity::opaque);
    out[1].x = float(params.get_triangle_cull_mode() == raytracing::triangle_cull_mode::back);
    out[1].y = float(params.get_opacity_cull_mode() == raytracing::opacity_cull_mode::opaque);
    out[1].z = float(params.get_geometry_cull_mode() == raytracing::geometry_cull_mode::triangle);
}

//--- 3.0 a ray query's primitive data
kernel void main0(raytracing::acceleration_structure<raytracing::instancing> scene [[buffer(0)]], device float3* out [[buffer(1)]])
{
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(0.0), float3(1.0), 0.0, 9.0), scene, 255u, raytracing::intersection_params());
    query.next();
    out[0] = float3(static_cast<const device packed_float3*>(query.get_candidate_primitive_data())[0u]);
    out[1] = float3(static_cast<const device packed_float3*>(query.get_committed_primitive_data())[2u]);
}

//--- 3.0 an address in a constant buffer, read as a pointer
struct RayDispatch {
    ulong topLevel;
};

struct TopLevelArguments {
    device float* out;
};

kernel void main0(constant RayDispatch& rayDispatch [[buffer(3)]])
{
    constant TopLevelArguments* arguments = *(constant TopLevelArguments* constant*)&rayDispatch.topLevel;
    arguments->out[0] = 1.0;
}
