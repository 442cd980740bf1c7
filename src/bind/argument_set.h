/* One descriptor set on its way to being an argument buffer. */
#ifndef BIND_ARGUMENT_SET_H
#define BIND_ARGUMENT_SET_H

#include "bind/plan.h"

/* A member before its place is known. */
typedef struct Entry {
    BindGroup *group;   /* or null for a buffer of words */
    ResourcePart words; /* RESOURCE_SIZE or RESOURCE_SWIZZLE */
    uint32_t id, id_count, order;
    BindSlot slot;
} Entry;

typedef struct Set {
    Shader *shader;
    uint32_t number;
    LIST(Resource *) resources;
    LIST(Entry) entries;
    BindAux *aux;
    const IrType *type;
    uint32_t size, alignment, next_id;
} Set;

static inline bool is_inline(const BindGroup *group) {
    const Resource *resource = group->longest->resource;
    return resource->request && resource->request->is_inline && resource->info.kind == SMELT_RESOURCE_UNIFORM_BUFFER;
}

static inline bool is_unsized(const Entry *entry) {
    return entry->group && resource_is_unsized(entry->group->longest->resource);
}

static inline uint32_t mapped_buffer(const Set *set, uint32_t binding) {
    const BindingRequest *request = binding_request(&set->shader->options->binding, set->number, binding);
    const SmeltBinding *mapping = binding_mapping(request, set->shader->info.stage);
    return mapping ? mapping->buffer : SMELT_NONE;
}

/* unsized_arrays.c: gives unsized arrays a length, or takes them out of the set, until at most one is left. */
void bind_fit_unsized_arrays(Set *set);

/* The id that the caller asks for, or SMELT_NONE. The view may be null. */
uint32_t bind_requested_id(const Shader *shader, const BindView *view);
/* Fills in the entries from the resources, by rising id. */
void bind_choose_ids(Set *set);

#endif
