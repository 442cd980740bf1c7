// Programs that Metal accepts, each after a line `//--- NAME [OPTIONS]`. None may cause a warning.

//--- vectors
constant float2 corners[3] = {{0, 0}, {1, 0}, float2(0, 1)};
constant float4 grey = 0.5;
constant float3 mixed(corners[1], grey.w);
constant float2x2 turn = {0, 1, -1, 0};
static_assert(sizeof(float3) == 16 && alignof(float3) == 16 && sizeof(packed_float3) == 12, "");
static_assert(sizeof(half3) == 8 && sizeof(bool3) == 4 && sizeof(long3) == 32 && alignof(packed_half3) == 2, "");
static_assert(sizeof(float3x3) == 48 && sizeof(float4x3) == 64 && sizeof(float3x2) == 24, "");
float4 make();
float4 f(device packed_float3& p, constant float3x3& m, volatile device uint2& counts, half3 h) {
    float4 v = float4(p.zy, corners[0]) + make().wzyx + make()[1];
    v.xz = turn * v.ba;
    v.y += m[1][2] + (m * float3(p)).x + mixed.r;
    p[1] = v.x++;
    counts.y = counts.x + 1;
    counts += uint2(v.xy) >> int2(1);
    v.rgb *= m;
    return select(v, float4(float3(h * 2.0), 1), v > 0) * 2;
}

//--- out_of_constant
void f(device packed_int3& packed, device int3& plain, constant int3& a, constant packed_int3& b, constant int& c) {
    packed = a;
    plain = b;
    plain = c;
    plain.xy = a.xy + c;
    packed += max(a, b);
}

//--- swizzles_of_swizzles
void f(thread float4& v) {
    v.xy.x = 1;
    v.zw.yx += float2(1, 2);
}

//--- structs_between_spaces
#include <simd/simd.h>
typedef struct {
    float4 colour;
    matrix_float4x4 transform;
} Light;
struct Scene { Light lights[2]; array<int, 2> counts; };
constant Light sun = {float4(1), float4x4(1)};
constant Light suns[2] = {sun, sun};
float power(const thread Light& light) { return light.colour.x; }
kernel void k(constant Scene& in [[buffer(0)]], device Scene& out [[buffer(1)]]) {
    threadgroup Scene shared, others[2];
    shared = in;
    others[1] = shared;
    Light light = in.counts[0] > 0 ? in.lights[0] : out.lights[1];
    out.lights[0] = power(Light{}) > power(light) ? suns[1] : light;
}

//--- constant_is_const
struct Ball { float radius; float area() constant { return radius * radius; } };
float area(constant Ball* ball) { return ball->area(); }
constexpr constant float table[2] = {1, 2};
float first(constant float* values) { return values[0]; }
float f(constant array<float4x4, 2>& matrices) {
    constant float4& column = matrices[1][2];
    return fmax(0, column.x + first(table));
}

//--- methods --msl-version 10200
struct Random {
    uint state;
    Random(uint seed) : state(seed) { next(); }
    static void scramble(thread uint& word) { word = word * 747796405u + 1u; }
    float next() {
        scramble(state);
        return float(state >> 8) / 16777216;
    }
    uint peek() const { return state; }
    uint peek() const device { return state; }
};
uint f(device Random& stored) {
    Random random(1);
    return random.next() < 0.5 ? Random(2).peek() : stored.peek();
}

//--- subscript_of_a_temporary
template <typename T, size_t N> struct Array {
    T elements[N];
    thread T& operator[](size_t i) thread { return elements[i]; }
    const thread T& operator[](size_t i) const thread { return elements[i]; }
    device T& operator[](size_t i) device { return elements[i]; }
    const constant T& operator[](size_t i) const constant { return elements[i]; }
};
Array<float2, 2> make() { return {{float2(1), float2(2)}}; }
float f() { return make()[1].x; }

//--- conditionals
void g();
void f(bool c, device float& a, device float& b, float3 v, device float* p) {
    (c ? a : b) = 1;
    device float& chosen = c ? a : b;
    chosen = (c ? v * v : v).x + (c ? as_type<float>(1) : vec<float, 2>(1, 2).y);
    c ? g() : g();
    p = c ? p : nullptr;
    *(c ? &a : p) = a < b ? c ? 1.0 : a : b;
}

//--- templates
template <typename T, uint N> T sum(vec<T, N> v) {
    T total = 0;
    for (uint i = 0; i < N; i++)
        total += v[i];
    return total;
}
template <typename T> T ramp(T x) { return fmin(1, x / 6 + 0.5); }
float ramp_of_one() { return ramp(1.0); }
template <typename T> enable_if_t<is_integral<T>::value, T> twice(T x) { return x + x; }
template <typename T> kernel void fill(device T* out [[buffer(0)]], uint i [[thread_position_in_grid]]) {
    threadgroup T scratch[4];
    scratch[0] = twice(sum(vec<T, 3>(numeric_limits<T>::max() / 8)));
    out[i] = scratch[0];
}
template [[host_name("fill_int")]] kernel void fill<int>(device int*, uint);

//--- macros_that_hide_metal
#define INPUT(type, name, slot) device const type* name [[buffer(slot)]]
#define SHARED(name) threadgroup float name[8]
#define MAKE(name) kernel void name(INPUT(float, in, 0), INPUT(int, other, 1)) { SHARED(s); s[0] = in[0] * M_PI_F; }
MAKE(first)
#if __METAL_VERSION__ < 200 || !defined(FLT_MAX)
double unseen;
#endif

//--- skipped_text
#if 0
double unseen;
#endif
/* goto */ // double

//--- slots_from_expressions
enum Slot { SlotVertices, SlotUniforms };
constant int first_texture = 2;
vertex float4 v(constant float4* a [[buffer(SlotVertices)]], constant float4& b [[buffer(SlotUniforms)]],
                texture2d<float> t [[texture(first_texture + 1)]], device float* automatic, uint id [[vertex_id]]) {
    return a[id] + b;
}

//--- function_constants
constant bool textured [[function_constant(0)]];
constant float2 scale [[function_constant(1)]];
constant bool plain = !textured;
constant float2 factor = is_function_constant_defined(scale) ? scale : float2(1);
fragment half4 f(texture2d<half> a [[texture(0), function_constant(textured)]],
                 texture3d<half> b [[texture(0), function_constant(plain)]]) {
    constexpr sampler s(filter::linear, address::repeat);
    return a.sample(s, factor);
}

//--- stages
struct Vertex { float3 position [[attribute(0)]]; ushort2 joints [[attribute(1)]]; };
struct Varyings {
    float4 position [[position, invariant]];
    float size [[point_size]];
    half2 uv [[user(uv)]];
    int id [[flat]];
};
struct Targets { half4 first [[color(0), index(0)]]; half4 second [[color(0), index(1)]]; float z [[depth(less)]]; };
[[vertex]] Varyings v(Vertex in [[stage_in]], ushort instance [[instance_id]]) { return {}; }
fragment Targets f(Varyings in [[stage_in]], bool front [[front_facing]]) {
    if (fwidth(in.uv.x) > 1)
        discard_fragment();
    return {};
}

//--- in_the_style_of_hand_written_code
#define NS_ENUM(type, name) enum name : type name; enum name : type
typedef NS_ENUM(int32_t, Slot) { SlotColour = 3 };
constexpr sampler smooth(address::clamp_to_edge, filter::linear);
constant sampler sharp(filter::nearest);
static constexpr constant uint taps = 3;
constant float weights[taps] = {0.25, 0.5, 0.25};
struct Place { float4 position [[position]]; };
typedef struct { Place place; vector_float2 uv; } Varyings;
union Bits { float value; uint word; };
namespace blur {
struct Filter {
    static constant constexpr float gain = 2;
    float2 step = float2(1, 0);
    float4 operator()(texture2d<float> t, float2 uv) const {
        float4 sum(0);
        int i = -1;
#pragma unroll
        for (float weight : weights)
            sum += gain * weight * t.sample(i ? smooth : sharp, uv + step * i), i++;
        return sum;
    }
};
}
vertex Varyings v(const device packed_float3* points [[buffer(0)]], constant simd::float4x4& m, unsigned id [[vertex_id]]) {
    const float2 corners[] = {{0, 0}, {1, 1}};
    thread Varyings out;
    (&out)->place.position = m * float4(points[id], 1);
    out.uv = corners[id % 2];
    return out;
}
fragment half4 f(const Varyings in [[stage_in]], texture2d<float> colour [[texture(SlotColour)]]) {
    auto blurred = blur::Filter{}(colour, in.uv);
    blurred.rgb = mix(blurred.rgb, saturate(1 - blurred.bgr), step(0.5, blurred.a));
    return static_cast<half4>(pow(max(blurred, 0), 2.2));
}

//--- argument_buffers --msl-version 20000
struct Material { texture2d<float> maps [[id(0)]] [2]; sampler s [[id(2)]]; device float* data [[id(7)]]; };
fragment float4 f(constant Material& m [[buffer(0)]], array<texture2d<float>, 2> more [[texture(126)]]) {
    return m.maps[1].sample(m.s, float2(m.data[0])) + more[0].read(uint2(0));
}

//--- words_of_opencl
struct pipe { int global, local, generic; };
int f(pipe read_only) { return read_only.local; }

//--- mesh --msl-version 30000
struct Payload { array<float4, 2> corners; };
struct Vertex { float4 position [[position]]; float clip [[clip_distance]] [2]; };
struct Primitive { bool culled [[primitive_culled]]; };
float4 corner(const object_data Payload& p) { return p.corners[1]; }
float4 corner(const device Payload& p) { return p.corners[0]; }
[[object]] void o(object_data Payload& p [[payload]], mesh_grid_properties grid) { grid.set_threadgroups_per_grid(1); }
[[mesh]] void m(mesh<Vertex, Primitive, 3, 1, topology::triangle> out, const object_data Payload& p [[payload]]) {
    threadgroup float4x4 shared;
    out.set_vertex(0, Vertex{corner(p)});
    out.set_primitive(0, Primitive{false});
}

//--- ray_queries --msl-version 20400
using namespace raytracing;
kernel void k(instance_acceleration_structure scene [[buffer(0)]], device float4x3& out [[buffer(1)]]) {
    intersection_query<instancing, triangle_data> query(ray(float3(0), float3(1)), scene, 0xff);
    while (query.next())
        if (query.get_candidate_intersection_type() == intersection_type::triangle)
            query.commit_triangle_intersection();
    out = query.get_committed_object_to_world_transform();
    intersector<instancing> simple;
    out[0].x = simple.intersect(ray(), scene).distance;
}

//--- recent_features --msl-version 30200
#pragma METAL fp math_mode(safe)
#pragma METAL fp contract(off)
uint depth_of(uint n) { return n ? depth_of(n - 1) + 1 : 0; }
kernel void k(coherent(device) device atomic_float* total [[buffer(0)]], device bfloat* weights [[buffer(1)]]) {
    auto twice = [](float x) { return 2 * x; };
    atomic_fetch_add_explicit(total, twice(float(weights[depth_of(2)] * 0.5bf)), memory_order_relaxed);
    atomic_thread_fence(mem_flags::mem_device, memory_order_seq_cst, thread_scope_device);
    simdgroup_bfloat8x8 m = make_filled_simdgroup_matrix<bfloat, 8, 8>(0.0bf);
    simdgroup_load(m, weights, 8);
    simdgroup_store(m * m, weights);
    os_log_default.log("%f", 1.0);
}

//--- framebuffer_fetch_on_ios --msl-version 10200 --msl-ios
fragment half4 f(half4 before [[color(0)]]) { return before; }

//--- lenient_vector_constructors
float4 f(float4 v, float a) {
    uint4 short_list = {1, 2, 3};
    float3 shortened = float3(v);
    return float4(v.xy, a) + float4(shortened, short_list.w) + simd::length(v);
}

//--- constant_arguments --msl-version 20200
constant uint first = 0;
constant float unused = pow(3.0f, 0.7f);
template <component C> float4 gathered(texture2d<float> t, sampler s) { return t.gather(s, 0.5, 0, C); }
float f(texture1d<float> line, texture2d<float> image, texture2d<float, access::write> out, depth2d<float> d, sampler s) {
    constexpr level base = level(0);
    out.write(line.read(1u, first) + gathered<component::y>(image, s), uint2(0), 0);
    return d.sample_compare(s, 0.5, 0.5, level(0.0)) + d.sample_compare(s, 0.5, 0.5, base);
}

//--- bfloats
bfloat f(bfloat a, half h, float x, half2 pair) {
    bfloat zero = 0, cast = static_cast<bfloat>(h);
    matrix<bfloat, 2, 2> m(bfloat2(pair), bfloat2(bfloat(x), M_PI_BF));
    return isnan(a) ? bfloat(exp(a)) : zero + cast * m[0][0];
}

//--- ignored_and_loose_attributes
#include <TargetConditionals.h>
static_assert(TARGET_OS_OSX && !TARGET_OS_IPHONE, "");
typedef struct { uint a, b : 4; } __attribute__((packed)) Pair;
struct In { float4 c [[attribute(1)]]; };
struct Out { float4 a [[color(0)]]; float4 b [[color(0) index(1)]]; };
struct Material { thread float weight; [[id(0)]]; array<device float*, 2> tables [[id(1)]]; };
static constant constexpr const bool flipped [[function_constant(0)]];
fragment Out f(In in [[stage_in]], constant Material& m [[user(any)]], constant const long sizes[3]) {
    return {in.c * m.tables[flipped][0], float4(sizes[2])};
}

//--- kernel_templates
struct Block { float scale; };
template <typename T> void expand(device const Block* block, thread T& to) { to = block->scale; }
void expand_twice(device const Block* block, thread float4& to) { to = 2 * block->scale; }
template <typename B, int Slot, void (*expander)(device const B*, thread float4&)>
[[kernel, max_total_threads_per_threadgroup(32 * Slot)]] void rows(device B* in [[buffer(Slot)]], device float4* out) {
    float4 row;
    expander(in, row);
    *out = row;
}
typedef decltype(rows<Block, 1, expand>) Rows;
template [[host_name("once")]] kernel Rows rows<Block, 1, expand>;
template [[host_name("twice")]] [[kernel]] decltype(rows<Block, 2, expand_twice>) rows<Block, 2, expand_twice>;

//--- payloads
template <typename T> struct Two {
    T at[2];
    device T& operator[](int i) device { return at[i]; }
    object_data T& operator[](int i) object_data { return at[i]; }
    T first() const object_data { return at[0]; }
};
struct Payload { Two<uint> counts; device uint* elsewhere; };
void bump(device uint& n) { n++; }
void bump(object_data uint& n) { n++; }
void clear(device uint* n) { *n = 0; }
[[object]] void f(object_data Payload& p [[payload]], device Two<uint>& stored) {
    object_data uint* count = &p.counts[stored[0]];
    bump(*count);
    bump(stored[p.counts.first()]);
    clear(p.elsewhere + 1);
}

//--- visible_functions --msl-version 20300
using Curve = float(float);
[[visible]] float twice(float x) { return 2.0f * x; }
struct Tables { visible_function_table<Curve> curves; };
kernel void call(visible_function_table<Curve> table [[buffer(0)]], constant Tables& more, device float* v) {
    Curve* curve = table.empty() ? twice : table[0];
    v[0] = curve(v[0]) + more.curves[1](v[1]);
}

//--- imageblocks --msl-version 20000 --msl-ios
struct Layers { rgba8unorm<half4> colors [[raster_order_group(0)]] [2]; half depth; };
struct Store { Layers layers [[imageblock_data]]; };
struct Frame { half4 color [[color(0)]]; };
fragment Store blend(Layers layers [[imageblock_data]], ushort2 at [[pixel_position_in_tile]]) {
    half4 front = layers.colors[0];
    layers.colors[1] = front;
    return {layers};
}
kernel void clear(imageblock<Layers, imageblock_layout_explicit> block, ushort2 at [[thread_position_in_threadgroup]]) {
    threadgroup_imageblock Layers* layers = block.data(at);
    layers->depth = 1;
}
kernel void save(imageblock<Frame> block, texture2d<half, access::write> out, ushort2 at [[thread_position_in_grid]]) {
    block.write(block.read(at), at);
    out.write(block.slice<half4>(0), at);
}

//--- indirect_commands --msl-version 20200
struct Scene { command_buffer commands; render_pipeline_state state; constant uint* indices; };
kernel void encode(device Scene& scene, device MTLDrawPrimitivesIndirectArguments& draw) {
    render_command command(scene.commands, draw.vertexStart);
    command.set_render_pipeline_state(scene.state);
    command.set_vertex_buffer(&draw, 0);
    command.draw_indexed_primitives(primitive_type::triangle, 3, scene.indices, 1);
}

//--- intersectors_in_motion
using namespace raytracing;
typedef intersector<instancing, instance_motion, triangle_data, world_space_data> Tracer;
kernel void trace(acceleration_structure<instancing, instance_motion> scene [[buffer(0)]],
                  intersection_function_table<instancing, instance_motion, triangle_data, world_space_data> functions,
                  device MTLAccelerationStructureMotionInstanceDescriptor* instances) {
    float3 payload = 0;
    Tracer::result_type hit = Tracer().intersect(ray(), scene, 0xff, 0.5f, functions, payload);
    instances[hit.instance_id].motionEndTime = hit.triangle_barycentric_coord.x + hit.object_to_world_transform[3].x;
}

//--- idioms_of_template_libraries --msl-version 30200
struct Complex {
    float real;
    template <typename U, typename = enable_if_t<is_arithmetic_v<U> && !is_vector_v<U>>> Complex(U x) thread : real(x) {}
    template <typename U, typename = enable_if_t<is_arithmetic_v<U> && !is_vector_v<U>>> Complex(U x) device : real(x) {}
};
void operator+=(thread Complex& a, Complex b) { a.real += b.real; }
template <int N> struct Table { static constant constexpr float values[2] = {N, 2}; };
template <int N> constant constexpr float Table<N>::values[2];
template <typename T> using Step = void (*)(thread vec<T, 2>*);
template <typename T> void advance(thread vec<T, 2>* v) { auto w = *v; w.x += Table<1>::values[0]; *v = w; }
template <typename T, Step<T> step> Complex apply(vec<T, 2> v) { step(&v); return v.x; }
using Row = array<float, Table<1>::values[0] ? 2 : 4>;
Complex f() { return apply<float, advance<float>>(float2(1)); }

//--- curves_and_levels_of_instances --msl-version 30100
using namespace raytracing;
float f(instance_acceleration_structure scene, device MTLIndirectAccelerationStructureInstanceDescriptor& instance) {
    instance.accelerationStructureID = scene.get_acceleration_structure<>(scene.get_instance_count() - 1);
    intersection_query<instancing, max_levels<3>, curve_data> query(ray(), scene);
    while (query.next())
        query.commit_curve_intersection();
    return bezier(query.get_committed_curve_parameter(), 0.0f, 1.0f, 2.0f) + query.get_committed_instance_id(1);
}

//--- addresses_before_64_bit_integers --msl-version 20100
uint2 f(device int* p) { return as_type<uint2>(reinterpret_cast<ulong>(p)); }

//--- references_to_members_and_pointers
struct Split {
    float whole;
    float rest(float x) { return modf(x, whole); }
};
void skip(const device uint*& words) { words++; }
