// The simulated device's copies of a pipeline's memory, and the slots through which a shader reaches them.
#ifndef SIM_HOST_DEVICE_H
#define SIM_HOST_DEVICE_H

#include "front/module.h"
#include "pipeline/pipeline.h"
#include "runtime/races.h"

typedef struct {
    const Pipeline *pipeline;
    uint8_t ***copies;      // by buffer index, then by array element
    bool shader_biases_lod; // so samplers are made without their bias, as on a GPU that lacks it
} Device;

// Ends the previous device. Each `generation` puts memory at other addresses.
Device device_create(const Pipeline *pipeline, unsigned generation);

// One element of a buffer, uploaded on first use. A shorter array repeats.
void *device_buffer(Device *device, const Buffer *buffer, uint32_t element);

// The handle of a resource's texture. A typed buffer is folded into rows of `row_length` texels, unless that is 0.
uint64_t device_texture(Device *device, const Resource *resource, uint32_t element, uint32_t row_length);

// Updates the pipeline's buffers.
void device_download(const Device *device);

// The Taint and the Origin of each byte that the latest device holds, laid out as pipeline_save does.
const uint8_t *device_taints(void);
const Origin *device_origins(void);

enum { BUFFER_SLOTS = 31, TEXTURE_SLOTS = 128, SAMPLER_SLOTS = 16 };

// What a Metal host has set on its command encoder for one stage.
typedef struct {
    void *buffers[BUFFER_SLOTS];
    uint64_t textures[TEXTURE_SLOTS];
    uint64_t samplers[SAMPLER_SLOTS];
} Slots;

typedef enum { SLOT_NONE, SLOT_BUFFER, SLOT_TEXTURE, SLOT_SAMPLER } SlotKind;

// The kind of slot that a value of this type fills, or an array of such values.
SlotKind slot_kind(const MslType *type);

// The slot of an entry point's parameter, which Metal chooses if no attribute does. Returns SLOT_NONE for a
// parameter that is no resource.
SlotKind parameter_slot(const MslEntry *entry, size_t parameter, uint32_t *slot);

// The thunk's arguments, with those that are resources filled in and the others null.
void **slots_arguments(const Slots *slots, const MslEntry *entry);

// A member of an argument buffer, as an argument encoder sees it.
typedef struct {
    uint32_t id;
    size_t offset;
    const MslType *type; // of one element
    uint32_t count;      // of consecutive ids
} EncodedMember;

// Lists the members of an argument buffer's struct in order, nested structs flattened.
size_t encoded_members(const MslType *structure, EncodedMember **members);

#endif
