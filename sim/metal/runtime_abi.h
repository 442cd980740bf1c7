// What a running shader and the simulator pass to each other. Both Metal's library and C include this file.
#pragma once

// A sampler is its state in 64 bits, whether the host or the shader made it. These are the fields' lowest bits.
enum {
    SIM_SAMPLER_VALID = 0,
    SIM_SAMPLER_PIXEL_COORDINATES = 1,
    SIM_SAMPLER_MAG_LINEAR = 2,
    SIM_SAMPLER_MIN_LINEAR = 3,
    SIM_SAMPLER_MIP_FILTER = 4, // 2 bits
    SIM_SAMPLER_ADDRESS = 6,    // 3 bits for each axis
    SIM_SAMPLER_COMPARE = 15,   // 3 bits: passes if less, equal, greater
    SIM_SAMPLER_BORDER = 18,    // 2 bits
    SIM_SAMPLER_REDUCTION = 20, // 2 bits
    SIM_SAMPLER_MIN_LOD = 22,   // each of these three is a level of detail
    SIM_SAMPLER_MAX_LOD = 36,
    SIM_SAMPLER_LOD_BIAS = 50,
};

// A level of detail in a sampler is fixed-point, and offset to be unsigned.
enum { SIM_LOD_BITS = 14, SIM_LOD_ONE = 256, SIM_LOD_LIMIT = 31 };

enum { SIM_MIP_NONE, SIM_MIP_NEAREST, SIM_MIP_LINEAR };
enum { SIM_CLAMP_TO_EDGE, SIM_REPEAT, SIM_MIRRORED_REPEAT, SIM_CLAMP_TO_ZERO, SIM_CLAMP_TO_BORDER, SIM_MIRROR_ONCE };
enum { SIM_TRANSPARENT_BLACK, SIM_OPAQUE_BLACK, SIM_OPAQUE_WHITE };
enum { SIM_WEIGHTED_AVERAGE, SIM_MINIMUM, SIM_MAXIMUM };

enum SimTextureOperation {
    SIM_SAMPLE,
    SIM_GATHER,
    SIM_QUERY_LOD,  // gives the clamped level, then the unclamped one
    SIM_QUERY_SIZE, // gives width, height, depth and array size
    SIM_QUERY_COUNTS, // gives levels and samples
    SIM_READ,
    SIM_WRITE,
    SIM_ATOMIC_EXCHANGE,
    SIM_ATOMIC_COMPARE_EXCHANGE,
    SIM_ATOMIC_ADD,
    SIM_ATOMIC_SUB,
    SIM_ATOMIC_AND,
    SIM_ATOMIC_OR,
    SIM_ATOMIC_XOR,
    SIM_ATOMIC_MIN,
    SIM_ATOMIC_MAX,
    SIM_ATOMIC_WIDE_MIN, // of 64 bits, whose low and high half are the first two lanes
    SIM_ATOMIC_WIDE_MAX,
};

enum { SIM_1D = 1, SIM_2D, SIM_3D, SIM_CUBE };
enum { SIM_LOD_IMPLICIT, SIM_LOD_LEVEL, SIM_LOD_GRADIENT };

// One call of a texture's method. What the method does not take is zero.
struct SimTextureAccess {
    unsigned long texture, sampler;
    unsigned operation, shape, is_signed;
    float coordinate[3];
    unsigned texel[3], face, slice, level, sample;
    unsigned lod_source;
    float lod; // the level, or the bias
    float min_lod, dx[3], dy[3];
    int offset[3];
    unsigned component, compares;
    float reference;
    unsigned comparand;
    unsigned value[4]; // the bits of 32-bit lanes: the operand, and then the result
};
