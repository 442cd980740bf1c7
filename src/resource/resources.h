/* What the `resource` phase finds out. The `bind` phase and reflection read it. */
#ifndef RESOURCE_RESOURCES_H
#define RESOURCE_RESOURCES_H

#include "resource/requests.h"

enum { RESOURCE_DESCRIPTOR_SIZE = sizeof(SmeltDescriptor), RESOURCE_MOST_DESCRIPTORS = 1 << 24 };

/* A variable that the host binds: one in uniform, storage or push-constant memory, or one that holds handles. */
typedef struct Resource {
    SmeltResource info; /* `use` is known after the usage pass */
    SmeltImage image;   /* what `info.image` points to */
    IrInst *variable;   /* where `image_types` makes its handle a device pointer, it is bound as a buffer */

    /* What the caller says of its set and binding, and of that the mapping for this stage. Each may be null. */
    const BindingRequest *request;
    const SmeltBinding *mapping;
    const SmeltSampler *sampler; /* a constexpr sampler */

    uint32_t format;                /* SpvImageFormat: the caller's, else the module's */
    bool raw;                       /* the caller wants this typed buffer as a plain buffer, if its format allows */
    bool is_heap;                   /* it stands for a descriptor heap, whose descriptors have no room for companions */
    bool is_counter;                /* a structured buffer's hidden counter, in a D3D12 layout */
    bool is_fetched;                /* an input attachment that is read from the framebuffer, and so takes no slot */
    bool read_only;                 /* a buffer that is declared so */
    bool has_register_from_binding; /* in a D3D12 layout, for want of anything better */
    bool interlocked;               /* used inside a fragment's critical section */

    bool gives_texels; /* an image that is sampled or read without a comparison; known only where depth matters */
    bool gives_color;  /* and more than the red of those texels is used */

    struct BindView *views[RESOURCE_PART_COUNT]; /* the `bind` phase's; null for a part that is not needed */
} Resource;

/* The public form of a layout. */
typedef struct ResourceLayout {
    SmeltLayout info;
    SmeltMember *members;
    uint32_t number; /* of a struct: dense, below struct_count */
} ResourceLayout;

typedef struct ResourceAuxRequest {
    SmeltAuxKind kind;
    IrInst *variable;
} ResourceAuxRequest;

typedef struct Resources {
    LIST(Resource *) list; /* in module order */
    LIST(ResourceAuxRequest) aux_requests;
    LIST(IrInst *) companions; /* once `companions` has traced them: each names one descriptor of a resource */
    LIST(const SmeltSampler *) conversions; /* see IrTexture */
    uint32_t struct_count;                  /* among the ResourceLayouts */
    bool has_images;
} Resources;

#define resource_for_each(resource, shader)                                                      \
    for (Resource **cursor = (shader)->resources->list.items, *resource;                         \
         cursor && cursor < (shader)->resources->list.items + (shader)->resources->list.count && \
         (resource = *cursor) != NULL;                                                           \
         cursor++)

/* Null for any instruction but a resource's variable. */
static inline Resource *resource_of(const IrInst *inst) {
    return inst->op == IR_VARIABLE ? inst->variable->resource : NULL;
}

static inline bool resource_is_unsized(const Resource *resource) {
    return resource->info.count == 0;
}

/* ---- resources.c */

Resource *resource_add(Shader *shader, IrInst *variable);
/* The resource that a pointer leads to by array indices alone, or null. */
Resource *resource_behind(IrInst *pointer);

/* The pointer to one descriptor of a variable. */
const IrType *resource_element_pointer(Shader *shader, const IrInst *variable);
/* Reflection's name for a shape; `dim` is a SpvDim. */
SmeltTextureType resource_texture_type(uint32_t dim, bool arrayed, bool multisampled);
/* A resource for a message: its name, with its set and binding. */
const char *resource_describe(Shader *shader, const Resource *resource);

/* ---- positions.c */

/* False for a buffer that is always bound whole. */
bool resource_has_range(const Shader *shader, const Resource *resource);

/* ---- layouts.c */

const SmeltLayout *resource_public_layout(Shader *shader, const IrLayout *layout);

/* ---- texel_formats.c */

/* The type of a raw typed buffer's elements; null if the format cannot be read without a texture. */
const IrType *resource_texel_type(Shader *shader, const IrInst *variable, const IrType *texel, SpvImageFormat format);

/* ---- specialize.c: the pass, which the `bind` phase runs again */

void resource_specialize(Shader *shader);

#endif
