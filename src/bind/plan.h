/* The binding plan: the slots that the host fills, and how the IR reaches each resource through them.
 *
 * A cell is the place that holds one texture, sampler, buffer pointer or word. It is an argument of the entry point, or
 * a member of a struct such as an argument buffer: `spvDescriptorSet0.maps[2]` is a cell.
 *
 * A view tells how one part of one resource finds its cells. For `sampler2D maps[4]` in an argument buffer, the view of
 * the textures says "element i of spvDescriptorSet0.maps", and the view of the samplers "element i of
 * spvDescriptorSet0.mapsSmplr".
 *
 * A binding model (discrete, argument buffers, D3D12) only declares parameters of the entry point and fills in views.
 * The `bindings` pass then turns each use of a resource into a path through its view, and reflection reads the same
 * views. */
#ifndef BIND_PLAN_H
#define BIND_PLAN_H

#include "resource/resources.h"

enum { BIND_CELL_SIZE = 8 };
enum { BIND_BUFFER_SLOTS = 31, BIND_TEXTURE_SLOTS = 128, BIND_SAMPLER_SLOTS = 16 };

typedef struct BindSlot {
    SmeltSlot info;
    const IrInst *parameter; /* what has the slot's name, which is final only after `print` */
    const IrType *record;    /* or else member `member` of this struct */
    uint32_t member;
} BindSlot;

typedef struct BindAux {
    SmeltAuxBuffer info;
    BindSlot slot;
    IrInst *variable; /* if it is a parameter of the entry point */
} BindAux;

typedef enum BindStep {
    BIND_STEP_NONE,    /* `base` serves every element */
    BIND_STEP_ELEMENT, /* base[first + i], where base is an array */
    BIND_STEP_OFFSET,  /* the same, where base is a pointer */
} BindStep;

/* The way from a value at module scope to the cell that holds one part of element i of a resource. */
typedef struct BindView {
    Resource *resource;
    ResourcePart part;
    const IrType *type;          /* of what the cell holds */
    struct BindView *next_alias; /* in its group */
    BindSlot slot;

    bool is_required; /* the code needs it; a size that only bounds accesses may be left without a place */

    IrInst *base; /* null until a model has placed it */
    BindStep step;
    uint32_t first;
    bool has_field; /* the cell is member `field` of a record */
    uint32_t field;
    bool is_buffer; /* `base` is no cell but the value itself, such as the buffer */
    bool is_boxed;  /* the cell points to the header of an acceleration structure, which holds the value */
} BindView;

/* Views that share a slot. */
typedef struct BindGroup {
    BindView *first, *last;
    BindView *longest;
    uint32_t index; /* SMELT_NONE until it is chosen */
    bool automatic;
} BindGroup;

typedef struct BindGroups {
    LIST(BindGroup *) list;
    Map by_binding;
} BindGroups;

/* The arguments of one kind. */
typedef struct BindArguments {
    const IrInst **owners;
    uint32_t next;
} BindArguments;

typedef struct BindPlan {

    LIST(BindAux *) aux_buffers;
    LIST(SmeltTopLevelEntry) top_level;

    BindArguments arguments[SMELT_SLOT_SAMPLER + 1];
    BindAux *ray_dispatch; /* null outside a ray-tracing pipeline */
    Map records;           /* the structs of descriptors, by their fields */
} BindPlan;

/* ---- views.c */

/* The view of a part, which is made on the first call. */
BindView *bind_view(Shader *shader, Resource *resource, ResourcePart part, const IrType *type);
/* Decides the parts of a resource from its final type, and gives each a view that is not yet placed. */
void bind_open_views(Shader *shader, Resource *resource);
SmeltSlotKind bind_slot_kind(const BindView *view);
/* The name of a part of the resource that has this name. */
const char *bind_part_name(Shader *shader, const char *name, ResourcePart part);
/* The name of a view's parameter or member. */
const char *bind_view_name(Shader *shader, const BindView *view);
/* The slot or id that the caller asks for, or SMELT_NONE. */
uint32_t bind_requested_index(const Shader *shader, const BindView *view);
/* A numbered attribute, in a raster order group if the resource is interlocked. */
IrAttribute bind_attribute(Shader *shader, IrAttributeKind kind, uint32_t index, bool interlocked);
/* Makes the view's slot the one that reflection reports for its part. */
void bind_publish(BindView *view, BindSlot slot);
/* Whether a buffer is declared as `void*` because its struct may refer to itself. */
bool bind_hides_type(Shader *shader, const BindView *view);

/* Adds a view to the group with its set, binding and `key`. A key of 0 shares nothing. */
void bind_join(Shader *shader, BindGroups *groups, BindView *view, uint32_t index, uint64_t key);
bool bind_is_interlocked(const BindGroup *group);

/* The parts that take a slot of their own, in the order in which they are numbered. */
extern const ResourcePart bind_bound_parts[6];

/* ---- access.c */

/* The index among all its descriptors of the one that a pointer from resource_behind names; null for 0. */
IrInst *bind_flat_index(IrBuilder *b, IrInst *pointer);
/* A pointer to the cell of a placed view for that element, and what the cell holds. */
IrInst *bind_cell(IrBuilder *b, const BindView *view, IrInst *index);
IrInst *bind_value(IrBuilder *b, const BindView *view, IrInst *index);

/* ---- slots.c */

/* A new parameter of the entry point that holds a value; and the same for a variable that exists. */
IrInst *bind_parameter(Shader *shader, const IrType *value, const char *name);
void bind_make_parameter(IrInst *variable);
/* Takes `count` arguments from `index` on, or with SMELT_NONE the next free ones. Returns the first. */
uint32_t bind_claim(Shader *shader, SmeltSlotKind kind, uint32_t index, uint32_t count, const IrInst *owner);
BindAux *bind_add_aux(Shader *shader, SmeltAuxKind kind, uint32_t set, bool device);
/* Makes an auxiliary buffer the parameter `variable`, at a slot that is claimed already. */
void bind_place_aux(Shader *shader, BindAux *aux, IrInst *variable, uint32_t index, bool automatic);
/* The one auxiliary buffer of a kind that is an array of words. */
BindAux *bind_word_buffer(Shader *shader, SmeltAuxKind kind);
/* Places a view at a word of such a buffer, to which `words` points. */
void bind_place_word(Shader *shader, BindView *view, BindAux *aux, IrInst *words, uint32_t index);

static inline IrBuilder bind_builder(Shader *shader) {
    return ir_at_end(shader, &shader->globals->body);
}

/* ---- records.c: descriptors that are structs */

typedef struct BindRecord {
    BindView *cells[RESOURCE_PART_COUNT]; /* by rising offset */
    uint32_t offsets[RESOURCE_PART_COUNT];
    uint32_t count, size;
} BindRecord;

/* An element of an unsized array: all the parts of a resource, one after another. */
BindRecord bind_packed_record(const Shader *shader, BindView *view);
/* The converter's 24-byte descriptor. */
BindRecord bind_descriptor_record(BindView *view);
/* Its struct; this also tells each view its field. */
const IrType *bind_record_type(Shader *shader, const BindRecord *record);
/* Places its views in the records that `table` points to, cast if need be, from record `first` on. */
void bind_place_records(Shader *shader, const BindRecord *record, IrInst *table, BindStep step, uint32_t first);
/* The struct of an unsized group's longest view, padded for the others. */
const IrType *bind_group_record(Shader *shader, const BindGroup *group, uint32_t *size);
/* Places and publishes a whole unsized group. `slot` describes the first cell of the first record. */
void bind_place_unsized(Shader *shader, const BindGroup *group, IrInst *table, BindStep step, BindSlot slot);
void bind_require_tier_2(Shader *shader, const Resource *resource);
/* What the cell of an acceleration structure's descriptor points to. */
void bind_box(Shader *shader, BindView *view);
/* Once the models have run: completes and publishes the parts that lie in another part's descriptor. */
void bind_finish_descriptor(Shader *shader, Resource *resource);

/* ---- rays.c */

/* The variable with this id, or null if the shader does not use it. */
IrInst *bind_module_variable(const Shader *shader, uint32_t id);
/* Before and after the models. The dispatch arguments give way to a slot that the caller has chosen for another. */
void bind_open_ray_dispatch(Shader *shader);
void bind_close_ray_dispatch(Shader *shader);
/* Places a heap or the top-level buffer in the dispatch arguments, and returns the cell that holds its `pointer`. */
IrInst *bind_in_ray_dispatch(Shader *shader, BindAux *aux, const IrType *pointer);

/* ---- The models. Each places the views that are not placed yet and that it is responsible for. */

void bind_constexpr_samplers(Shader *shader);
void bind_argument_buffers(Shader *shader);
void bind_discrete(Shader *shader);
void bind_heaps(Shader *shader);
void bind_d3d(Shader *shader);

#endif
