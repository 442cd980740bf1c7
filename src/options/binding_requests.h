// What the caller asks of resource binding, beyond the table of options. Zeroed, it asks nothing.
#ifndef SMELT_OPTIONS_BINDING_REQUESTS_H
#define SMELT_OPTIONS_BINDING_REQUESTS_H

#include "base/list.h"
#include "base/map.h"
#include "d3d/declarations.h"
#include "smelt_binding.h"
#include "smelt_d3d.h"

enum { OPTIONS_LAST_STAGE = SMELT_STAGE_GEOMETRY };

// Everything that is asked of one set and binding.
typedef struct BindingRequest {
    const SmeltBinding *mappings[OPTIONS_LAST_STAGE + 1]; // by stage
    const SmeltSampler *sampler;
    bool dynamic, is_inline, raw, heap;
    uint32_t dynamic_index;
    uint32_t format;
} BindingRequest;

typedef struct RegisterShift {
    SmeltRegisterClass register_class;
    uint32_t shift, space;
} RegisterShift;

typedef struct BindingRequests {
    Map by_binding;     // (set, binding) to BindingRequest
    Map samplers_by_id; // (id, 0) to SmeltSampler
    LIST(const BindingRequest *) all;
    uint32_t discrete_sets, device_sets; // a bit for each set that can be an argument buffer

    LIST(RegisterShift) shifts;
    LIST(SmeltRegister) registers;
    const SmeltRootSignature *root_signature;
    D3dSpan signature_text;  // kept if it has a signature for each of several entry points
    const D3dSource *source; // or null
} BindingRequests;

enum { MAX_ARGUMENT_BUFFERS = 8 };

// Null if nothing is asked.
static inline const BindingRequest *binding_request(const BindingRequests *requests, uint32_t set, uint32_t binding) {
    return map_get(&requests->by_binding, (MapKey){set, binding});
}

static inline const SmeltBinding *binding_mapping(const BindingRequest *request, SmeltStage stage) {
    return request ? request->mappings[stage] : NULL;
}

// The request for a binding, which is added if there is none. It may fail in the options' arena.
BindingRequest *binding_edit_request(SmeltOptions *options, uint32_t set, uint32_t binding);

#endif
