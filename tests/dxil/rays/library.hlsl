// optimised.dxil: dxc -T lib_6_5
// handles.dxil: dxc -T lib_6_6 -Qstrip_reflect
// unoptimised.dxil: dxc -T lib_6_5 -Od
RaytracingAccelerationStructure Scenes[2] : register(t0);
RWStructuredBuffer<float> Out : register(u0);
StructuredBuffer<float> Gains[2][2] : register(t2);
cbuffer Settings : register(b0) { uint Chosen; float Reach; }

struct Payload { float2x2 turn; float log[3]; bool was_filtered; int3x2 grid; };
struct Shadow { uint is_lit; };
struct Ball { float3 normal; uint tag; };
struct Gain { float value; };

static uint calls = 10;
static float reach = 2 * Reach;

[noinline] void note(inout Payload payload, uint at, float value) { payload.log[at] = value + reach - 9; }

[shader("raygeneration")]
void generate() {
    uint x = DispatchRaysIndex().x;
    RayDesc ray = {float3(10 * x + 1, 1, 0), 0.5, float3(0, 0, 1), reach};
    Payload payload = {1, 2, 3, 4, 0, 0, 0, false, 1, 2, 3, 4, 5, 6};
    calls++;
    TraceRay(Scenes[Chosen], x == 1 ? RAY_FLAG_FORCE_NON_OPAQUE : 0, 0xff, 0, 1, 0, ray, payload);
    uint first = 6 * (x + DispatchRaysDimensions().x * DispatchRaysIndex().y);
    for (uint i = 0; i < 3; i++)
        Out[first + i] = payload.log[i];
    Out[first + 3] = payload.turn[0][1] + 10 * payload.grid[2][Chosen - 1];
    Out[first + 4] = payload.was_filtered;
    Out[first + 5] = calls;
}

[shader("anyhit")]
void filter(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    if (PrimitiveIndex() == 0)
        IgnoreHit();
    payload.was_filtered = true;
    if (RayFlags() & RAY_FLAG_FORCE_NON_OPAQUE)
        AcceptHitAndEndSearch();
}

[shader("closesthit")]
void flat(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    RayDesc ray = {WorldRayOrigin(), 0, -WorldRayDirection(), 1};
    Shadow shadow = {0};
    calls += 5;
    TraceRay(Scenes[1], RAY_FLAG_SKIP_CLOSEST_HIT_SHADER | RAY_FLAG_FORCE_OPAQUE, 0xff, 0, 1, 1, ray, shadow);
    note(payload, 0, RayTCurrent() + hit.barycentrics.x + 10 * shadow.is_lit);
    note(payload, 1, 100 * InstanceID() + 10 * InstanceIndex() + PrimitiveIndex() + GeometryIndex() + RayTMin());
    note(payload, 2, ObjectToWorld3x4()[0][3] + WorldToObject4x3()[1][1] + 1000 * HitKind() + calls);
    payload.turn = transpose(payload.turn);
}

[shader("intersection")]
void intersect() {
    for (uint i = 0; i < 3; i++) {
        Ball ball = {ObjectRayOrigin() + ObjectRayDirection(), i};
        if (!ReportHit(i < 2 ? 4 - i : RayTCurrent() + 0.5, 7 + i, ball))
            return;
    }
}

[shader("closesthit")]
void round_hit(inout Payload payload, Ball ball) {
    Gain gain = {RayTCurrent()};
    CallShader(ball.tag, gain);
    payload.log[0] = gain.value;
    payload.log[1] = dot(ball.normal, float3(1, 10, 100));
    payload.log[2] = HitKind();
    payload.grid[Chosen + 1] += payload.grid[0].yx;
}

[shader("miss")]
void sky(inout Payload payload) { payload.log[Chosen] = -RayTCurrent(); }

[shader("miss")]
void light(inout Shadow shadow) { shadow.is_lit = ++calls == 11; }

[shader("callable")]
void amplify(inout Gain gain) { gain.value *= Gains[Chosen][Chosen - 1][0]; }

[shader("compute")]
[numthreads(1, 1, 1)]
void left_out() { Out[0] = 0; }
