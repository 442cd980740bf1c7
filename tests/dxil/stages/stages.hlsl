// Four ways to cover the target, with one pixel shader. Each file beside this one is named for its entry point:
// dxc -T vs_6_0 -E corner -Fo corner.dxil, and likewise hs_6_0, ds_6_0, gs_6_0, as_6_5, ms_6_5 and ps_6_0.
struct Varyings {
    float4 position : SV_Position;
    float2 pixel : PIXEL; // counts pixels, on a target of 2 by 2
    nointerpolation uint numbers[2] : NUMBER;
};

Varyings varyings(float2 pixel, uint first, uint second) {
    Varyings result = {float4(pixel.x - 1, 1 - pixel.y, 0, 1), pixel, first, second};
    return result;
}

Varyings corner(uint id : SV_VertexID) {
    return varyings(float2(id & 1, id >> 1) * 4, 100, 200);
}

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float width : WIDTH;
};

Patch measure(OutputPatch<Varyings, 3> points) {
    Patch patch = {2, 2, 2, 2, points[1].pixel.x};
    return patch;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("measure")]
Varyings enlarge(InputPatch<Varyings, 3> points, uint id : SV_OutputControlPointID) {
    return varyings(points[id].pixel * 2, 0, points[id].numbers[1]);
}

[domain("tri")]
Varyings blend(Patch patch, OutputPatch<Varyings, 3> points, float3 at : SV_DomainLocation) {
    float2 pixel = points[0].pixel * at.x + points[1].pixel * at.y + points[2].pixel * at.z;
    return varyings(pixel, patch.width * 100, points[2].numbers[1]);
}

// Each instance covers one row of pixels with a strip. The two vertices before it make no triangle.
[instance(2)] [maxvertexcount(6)]
void rows(triangle Varyings corners[3], uint row : SV_GSInstanceID, uint primitive : SV_PrimitiveID,
          inout TriangleStream<Varyings> strip) {
    strip.Append(corners[1]);
    strip.Append(corners[2]);
    strip.RestartStrip();
    [loop] for (uint i = 0; i < 4; i++)
        strip.Append(varyings(float2((i & 1) * 2, row + (i >> 1)), corners[i % 3].numbers[0] + 400, 600 + primitive));
}

struct Middle { float2 pixel : PIXEL; };
struct Count { uint number : NUMBER; };

// For stream output: both streams have a register 0.
[maxvertexcount(3)]
void split(line Varyings ends[2], inout PointStream<Middle> middles, inout PointStream<Count> counts) {
    Middle middle = {(ends[0].pixel + ends[1].pixel) / 2};
    middles.Append(middle);
    for (uint i = 0; i < 2; i++) {
        Count count = {ends[i].numbers[i]};
        counts.Append(count);
    }
}

struct Payload { uint numbers[2]; };
groupshared Payload payload;

[numthreads(2, 1, 1)]
void amplify(uint id : SV_GroupIndex) {
    payload.numbers[id] = 300 + 100 * id;
    DispatchMesh(1, 1, 1, payload);
}

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload given, out vertices Varyings corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id] = varyings(float2(id & 1, id >> 1) * 4, given.numbers[0], given.numbers[1]);
    if (id == 0)
        triangles[0] = uint3(0, 1, 2);
}

// The last pixel is discarded, and still helps its neighbor to a derivative.
float shade(Varyings input) : SV_Target {
    clip(2.5 - input.position.x - input.position.y);
    return input.numbers[uint(input.position.x)] + input.pixel.y * 10 + ddx_fine(input.pixel.x);
}
