// Carries out the calls of textures' methods.
#include "base/keep.h"
#include "runtime/hooks.h"
#include "runtime/memory.h"
#include "runtime/races.h"
#include "runtime/sampling.h"

#include <fenv.h>
#include <math.h>
#include <string.h>

// Handles are numbers with a mark, so that a shader which takes other bytes for a texture is caught.
static const uint64_t first_handle = UINT64_C(0x7e87) << 48;

static Texture *textures;
static size_t texture_count;

uint64_t texture_handle(Texture texture) {
    *KEEP_PUSH(textures, texture_count) = texture;
    return first_handle + 2 * (texture_count - 1); // even, unlike a sampler
}

void texture_declare_as_depth(uint64_t handle) {
    if ((handle - first_handle) / 2 < texture_count)
        textures[(handle - first_handle) / 2].declared_as_depth = true;
}

static uint64_t lod_field(float lod, int lowest) {
    float limit = SIM_LOD_LIMIT, one = SIM_LOD_ONE;
    return (uint64_t)((fminf(fmaxf(lod, -limit), limit) + limit) * one) << lowest;
}

uint64_t sampler_handle(const Sampler *sampler) {
    static const uint64_t modes[] = {
        [ADDRESS_REPEAT] = SIM_REPEAT,           [ADDRESS_MIRROR] = SIM_MIRRORED_REPEAT,
        [ADDRESS_CLAMP] = SIM_CLAMP_TO_EDGE,     [ADDRESS_BORDER] = SIM_CLAMP_TO_BORDER,
        [ADDRESS_MIRROR_ONCE] = SIM_MIRROR_ONCE,
    };
    uint64_t address = 0, mip = sampler->mip_filter == FILTER_LINEAR ? SIM_MIP_LINEAR : SIM_MIP_NEAREST;
    for (int axis = 0; axis < 3; axis++)
        address |= modes[sampler->address_by_axis ? sampler->address_by_axis[axis] : sampler->address] << 3 * axis;
    return UINT64_C(1) << SIM_SAMPLER_VALID | (uint64_t)sampler->mag_filter << SIM_SAMPLER_MAG_LINEAR |
           (uint64_t)sampler->min_filter << SIM_SAMPLER_MIN_LINEAR | mip << SIM_SAMPLER_MIP_FILTER |
           address << SIM_SAMPLER_ADDRESS | (uint64_t)sampler->comparison << SIM_SAMPLER_COMPARE |
           (uint64_t)sampler->border << SIM_SAMPLER_BORDER | lod_field(sampler->min_lod, SIM_SAMPLER_MIN_LOD) |
           lod_field(sampler->max_lod, SIM_SAMPLER_MAX_LOD) | lod_field(sampler->lod_bias, SIM_SAMPLER_LOD_BIAS);
}

uint8_t *texture_texel(const Texture *texture, uint32_t level, uint32_t layer, const uint32_t position[3]) {
    if (level >= texture->extent.levels || layer >= texture->extent.layers)
        return NULL;
    size_t index = layer;
    for (int axis = 2; axis >= 0; axis--) {
        uint32_t size = extent_level_size(&texture->extent, level, axis);
        if (position[axis] >= size)
            return NULL;
        index = index * size + position[axis];
    }
    size_t offset = (extent_level_start(&texture->extent, level) + index) * texel_size(texture->format);
    if (offset < texture->skipped || offset - texture->skipped + texel_size(texture->format) > texture->size)
        return NULL;
    return texture->bytes + (offset - texture->skipped);
}

static uint32_t modify(const TextureAccess *access, uint32_t old) {
    uint32_t operand = access->value[0];
    bool old_is_less = access->is_signed ? (int32_t)old < (int32_t)operand : old < operand;
    switch (access->operation) {
    case SIM_ATOMIC_COMPARE_EXCHANGE: return old == access->comparand ? operand : old;
    case SIM_ATOMIC_ADD: return old + operand;
    case SIM_ATOMIC_SUB: return old - operand;
    case SIM_ATOMIC_AND: return old & operand;
    case SIM_ATOMIC_OR: return old | operand;
    case SIM_ATOMIC_XOR: return old ^ operand;
    case SIM_ATOMIC_MIN: return old_is_less ? old : operand;
    case SIM_ATOMIC_MAX: return old_is_less ? operand : old;
    default: return operand;
    }
}

// What a read gives where Metal leaves the value open.
static Texel unspecified_texel(const Texture *texture, const char *message) {
    lane_doubt(message);
    Texel texel = {0};
    for (int c = 0; c < 4 && running_machine->other_garbage; c++) {
        if (texel_is_integer(texture->format))
            texel.u[c] = lane_garbage() + (unsigned)c;
        else
            texel.f[c] = (float)((int8_t)lane_garbage() + c) / 64;
    }
    return texel;
}

static Texel modify_wide(const TextureAccess *access, Texel old) {
    bool old_is_less = old.u[1] != access->value[1] ? old.u[1] < access->value[1] : old.u[0] < access->value[0];
    return old_is_less == (access->operation == SIM_ATOMIC_WIDE_MIN)
               ? old
               : (Texel){.u = {access->value[0], access->value[1]}};
}

// Reads, writes and atomics. Outside the texture, they change nothing.
static Texel access_texel(const Texture *texture, const TextureAccess *access) {
    uint32_t layer = access->shape == SIM_CUBE ? 6 * access->slice + access->face : access->slice;
    uint8_t *bytes = texture_texel(texture, access->level, layer, access->texel);
    if (!bytes || access->sample >= texture->extent.samples)
        return access->operation == SIM_WRITE ? (Texel){0}
                                              : unspecified_texel(texture, "a texel outside the texture is read");
    if (access->operation != SIM_WRITE)
        memory_before_load(bytes, texel_size(texture->format));
    Texel old = texel_load(texture->format, bytes), next = old;
    if (access->operation == SIM_WRITE)
        memcpy(next.u, access->value, sizeof next.u);
    else if (access->operation == SIM_ATOMIC_WIDE_MIN || access->operation == SIM_ATOMIC_WIDE_MAX)
        next = modify_wide(access, old);
    else
        next.u[0] = modify(access, old.u[0]);
    if (access->operation != SIM_READ && !running_lane->helper) {
        memory_before_store(bytes, texel_size(texture->format));
        texel_store(texture->format, bytes, next);
    }
    return old;
}

// Turns an implicit level of detail into gradients, taken across the quad. Outside fragment functions they are zero.
static void take_derivatives(Frame caller, TextureAccess *access) {
    if (access->lod_source != SIM_LOD_IMPLICIT || !running_machine->has_quads)
        return;
    uint64_t active;
    const float(*coordinates)[3] = lane_exchange(caller, access->coordinate, sizeof access->coordinate, &active);
    uint32_t self = lane_in_simdgroup();
    // One level of detail serves the whole quad, except on a cube, where each lane may see another face.
    uint32_t origin = access->shape == SIM_CUBE ? self : self & ~3u;
    if ((active >> (self & ~3u) & 15) != 15) {
        lane_doubt("a texture is sampled with derivatives, but not by the whole quad");
        running_thread->taint |= TAINT_DERIVATIVE;
        return;
    }
    access->lod_source = SIM_LOD_GRADIENT;
    for (int axis = 0; axis < 3; axis++) {
        access->dx[axis] = coordinates[origin | 1][axis] - coordinates[origin & ~1u][axis];
        access->dy[axis] = coordinates[origin | 2][axis] - coordinates[origin & ~2u][axis];
    }
}

// Unset floats hold a NaN with all bits set. A sample passes it on as arithmetic does, so that it shows in the results.
static bool has_unset_coordinate(const TextureAccess *access) {
    uint32_t axes = access->shape == SIM_CUBE ? 3 : access->shape, bits[3];
    memcpy(bits, access->coordinate, sizeof bits);
    for (uint32_t axis = 0; axis < axes; axis++)
        if ((bits[axis] & INT32_MAX) == INT32_MAX)
            return true;
    return false;
}

static Texel access_through_sampler(Frame caller, const Texture *texture, TextureAccess *access) {
    if (!(access->sampler >> SIM_SAMPLER_VALID & 1))
        lane_fault(FAULT_UNBOUND, "%s", access->sampler ? "this is no sampler" : "the sampler is not bound");
    if (access->operation != SIM_GATHER)
        take_derivatives(caller, access);
    if (has_unset_coordinate(access) && !texel_is_integer(texture->format)) {
        running_thread->taint |= TAINT_COORDINATE;
        return (Texel){.u = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    }
    if (access->operation == SIM_GATHER)
        return sampling_gather(texture, access);
    if (access->operation == SIM_QUERY_LOD)
        return sampling_query_lod(texture, access);
    // The level of detail may be infinite on the way, which is not the shader's doing.
    thread_taint();
    Texel texel = sampling_sample(texture, access);
    feclearexcept(FE_DIVBYZERO);
    return texel;
}

static Texel query_size(const Texture *texture, const TextureAccess *access) {
    const Extent *extent = &texture->extent;
    if (access->level >= extent->levels)
        return unspecified_texel(texture, "the size of a mip level that does not exist is queried");
    Texel size = {.u[3] = extent->layers / (access->shape == SIM_CUBE ? 6 : 1)};
    for (int axis = 0; axis < 3; axis++)
        size.u[axis] = extent_level_size(extent, access->level, axis);
    return size;
}

HOOK(void, hook_texture, "smelt_sim_texture", TextureAccess *access) {
    uint64_t number = (access->texture - first_handle) / 2;
    if (number >= texture_count)
        lane_fault(FAULT_UNBOUND, "%s", access->texture ? "this is no texture" : "the texture is not bound");
    const Texture *texture = &textures[number];
    if (running_machine->checks_depth && texture->declared_as_depth && texture->format != texel_format_named("d32f"))
        lane_fault(FAULT_MISMATCH, "a colour texture is declared as a depth texture");
    memory_settle();

    Texel result;
    switch (access->operation) {
    case SIM_SAMPLE:
    case SIM_GATHER:
    case SIM_QUERY_LOD: result = access_through_sampler(CALLER, texture, access); break;
    case SIM_QUERY_SIZE: result = query_size(texture, access); break;
    case SIM_QUERY_COUNTS: result = (Texel){.u = {texture->extent.levels, texture->extent.samples}}; break;
    case SIM_READ:
    case SIM_WRITE: result = access_texel(texture, access); break;
    default:
        memory_begin_atomic(CALLER);
        result = access_texel(texture, access);
        memory_end_atomic();
    }
    memcpy(access->value, result.u, sizeof result.u);
}
