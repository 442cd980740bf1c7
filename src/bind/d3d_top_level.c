/* The top-level argument buffer of the two D3D12 layouts: a row of descriptors, or the parameters of a root signature.
 */
#include "bind/d3d_top_level.h"

#include <stdlib.h>

/* Adds a member and its entry for reflection. */
static void add_entry(TopLevel *top, IrMember member, SmeltTopLevelEntry entry) {
    uint32_t *size = &top->aux->info.size;
    entry.offset = entry.kind == SMELT_TOP_LEVEL_CONSTANT ? *size : (*size + 7) / 8 * 8;
    if (entry.size > INT32_MAX - entry.offset)
        ir_over_limit(top->shader, "the top-level argument buffer is larger than 2 GiB");
    *size = entry.offset + entry.size;
    ir_add_member(top->shader, top->type, member);
    list_push(&top->shader->arena, &top->entries, entry);
}

static BindSlot slot_of_member(const TopLevel *top, SmeltSlotKind kind, uint32_t member) {
    const SmeltTopLevelEntry *entry = &top->entries.items[member];
    uint32_t stride = kind == SMELT_SLOT_DESCRIPTOR ? RESOURCE_DESCRIPTOR_SIZE : entry->size;
    return (BindSlot){{kind, &top->aux->info, SMELT_NONE, entry->offset, stride, false}, NULL, top->type, member};
}

static IrInst *member_at(const TopLevel *top, uint32_t member) {
    IrBuilder b = bind_builder(top->shader);
    bool is_member = member < top->type->record->members.count;
    return is_member ? ir_member(&b, top->variable, member) : top->static_samplers;
}

/* ---- The linear layout */

static int compare_registers(D3dRegister left, D3dRegister right) {
    if (left.register_class != right.register_class)
        return left.register_class < right.register_class ? -1 : 1;
    if (left.space != right.space)
        return left.space < right.space ? -1 : 1;
    return (left.number > right.number) - (left.number < right.number);
}

/* Of those with one register the longest comes first, and is the one that is declared. */
static int compare_bindings(const void *left_binding, const void *right_binding) {
    const Binding *left = left_binding, *right = right_binding;
    uint32_t left_count = left->view->resource->info.count, right_count = right->view->resource->info.count;
    int order = compare_registers(left->where, right->where);
    if (order == 0 && left_count != right_count)
        return left_count > right_count ? -1 : 1;
    return order ? order : left->order < right->order ? -1 : 1;
}

static void lay_out_linear(TopLevel *top) {
    Shader *shader = top->shader;
    qsort(top->bindings.items, top->bindings.count, sizeof(Binding), compare_bindings);
    list_for_each (Binding, binding, &top->bindings) {
        const SmeltResource *info = &binding->view->resource->info;
        if (!info->count)
            ir_unsupported(shader, "%s is unbounded, which the linear layout cannot hold; use --d3d-layout root",
                           bind_describe_register(shader, binding->view));
        BindRecord record = bind_descriptor_record(binding->view);
        if (binding == top->bindings.items || compare_registers(binding[-1].where, binding->where) != 0) {
            const IrType *type = bind_record_type(shader, &record);
            add_entry(top,
                      (IrMember){.type = info->is_array ? ir_array(shader, type, info->count, IR_ARRAY_PLAIN) : type,
                                 .name = bind_view_name(shader, binding->view)},
                      (SmeltTopLevelEntry){(SmeltTopLevelKind)binding->where.register_class, 0,
                                           info->count * RESOURCE_DESCRIPTOR_SIZE, binding->where.number,
                                           binding->where.space});
        }
        uint32_t index = top->type->record->members.count - 1;
        IrInst *member = member_at(top, index);
        bool is_array = member->type->element->kind == IR_TYPE_ARRAY;
        bind_place_records(shader, &record, member, is_array ? BIND_STEP_ELEMENT : BIND_STEP_OFFSET, 0);
        bind_publish(binding->view, slot_of_member(top, SMELT_SLOT_DESCRIPTOR, index));
    }
}

/* ---- The layout of a root signature */

static void find_place(TopLevel *top, const SmeltRootSignature *signature, Binding *binding) {
    Shader *shader = top->shader;
    const BindView *view = binding->view;
    const Resource *resource = view->resource;
    uint32_t count = resource->info.count ? resource->info.count : 1;
    binding->place = d3d_find_register(signature, shader->info.stage, binding->where, count);
    if (binding->place.parameter == SMELT_NONE)
        ir_unsupported(
            shader, "the root signature has no place for %s%s that this stage can see; add one, or check --d3d-shift",
            count > 1 ? "all of " : "", bind_describe_register(shader, view));
    if (binding->place.entry > RESOURCE_MOST_DESCRIPTORS)
        ir_over_limit(shader, "%s lies more than %u descriptors into its table", bind_describe_register(shader, view),
                      RESOURCE_MOST_DESCRIPTORS);
    if (binding->place.parameter == signature->parameter_count)
        return;

    SmeltRootKind kind = signature->parameters[binding->place.parameter].kind;
    const char *lack = NULL;
    if (view->type->kind != IR_TYPE_POINTER || (kind == SMELT_ROOT_CONSTANTS && !view->type->layout))
        lack = resource->is_counter ? "a counter" : "a texture or typed buffer";
    else if (resource->views[RESOURCE_SIZE] && resource->views[RESOURCE_SIZE]->is_required)
        lack = "a buffer's length";
    else if (resource_is_unsized(resource))
        lack = "an unbounded array";
    else if (kind == SMELT_ROOT_CONSTANTS && view->type->space != IR_CONSTANT_SPACE)
        lack = "a storage buffer";
    if (lack && kind != SMELT_ROOT_TABLE)
        ir_unsupported(shader, "%s is a root parameter, which cannot hold %s; put it in a descriptor table",
                       bind_describe_register(shader, view), lack);
}

/* The signature gives the bias, unless the elements of an array differ: then it comes from their descriptors. */
static void take_static_bias(Shader *shader, const SmeltRootSignature *signature, const Binding *binding) {
    const Resource *resource = binding->view->resource;
    const SmeltStaticSampler *samplers = signature->static_samplers + binding->place.entry;
    bool all_equal = !resource_is_unsized(resource), is_biased = samplers->mip_lod_bias != 0;
    for (uint32_t i = 1; i < resource->info.count; i++) {
        all_equal &= samplers[i].mip_lod_bias == samplers->mip_lod_bias;
        is_biased |= samplers[i].mip_lod_bias != 0;
    }
    BindView *bias = resource->views[RESOURCE_LOD_BIAS];
    if (bias && all_equal) {
        bias->base = ir_float(shader, bias->type, samplers->mip_lod_bias);
        bias->is_buffer = true;
    }
    if (is_biased && !shader->options->d3d_sampler_lod_bias)
        ir_warn(shader,
                "the static sampler %s has a mipLODBias, which most Metal GPUs cannot apply; pass "
                "--d3d-sampler-lod-bias to apply it in the shader",
                bind_describe_register(shader, binding->view));
}

/* `user` is the first view that the parameter serves, or null. */
static void add_root_parameter(TopLevel *top, const SmeltRootParameter *parameter, const BindView *user) {
    static const SmeltTopLevelKind kinds[] = {SMELT_TOP_LEVEL_TABLE, SMELT_TOP_LEVEL_CONSTANT, SMELT_TOP_LEVEL_CBV,
                                              SMELT_TOP_LEVEL_SRV, SMELT_TOP_LEVEL_UAV};
    Shader *shader = top->shader;
    uint32_t position = top->type->record->members.count;
    SmeltTopLevelEntry entry = {kinds[parameter->kind], 0, BIND_CELL_SIZE, parameter->shader_register,
                                parameter->space};
    IrMember member = {.type = ir_basic(shader, IR_ULONG, 1),
                       .name = arena_format(&shader->arena, "unused%u", position)};
    if (parameter->kind == SMELT_ROOT_TABLE) {
        entry.shader_register = entry.space = SMELT_NONE;
        member.name = arena_format(&shader->arena, "table%u", position);
        if (user)
            member.type = ir_pointer(shader, ir_basic(shader, IR_VOID, 1), IR_DEVICE, IR_CONST);
    } else if (parameter->kind == SMELT_ROOT_CONSTANTS) {
        entry.size = 4 * parameter->count;
        member.type = ir_array(shader, ir_basic(shader, IR_UINT, 1), parameter->count, IR_ARRAY_PLAIN);
        member.name = arena_format(&shader->arena, "constants%u", position);
    } else if (user) {
        member = (IrMember){user->type, bind_view_name(shader, user),
                            .attribute.modifier =
                                user->resource->interlocked ? IR_MODIFIER_RASTER_ORDER_GROUP : IR_MODIFIER_NONE};
    }
    add_entry(top, member, entry);
}

static void place_in_table(TopLevel *top, const Binding *binding, BindAux *table) {
    Shader *shader = top->shader;
    IrBuilder b = bind_builder(shader);
    BindRecord record = bind_descriptor_record(binding->view);
    IrInst *descriptors = ir_load(&b, member_at(top, binding->place.parameter));
    bind_place_records(shader, &record, descriptors, BIND_STEP_OFFSET, binding->place.entry);

    uint32_t offset = binding->place.entry * RESOURCE_DESCRIPTOR_SIZE, count = binding->view->resource->info.count;
    uint32_t end = offset + (count ? count : 1) * RESOURCE_DESCRIPTOR_SIZE;
    table->info.size = end > table->info.size ? end : table->info.size;
    bind_publish(binding->view, (BindSlot){.info = {SMELT_SLOT_DESCRIPTOR, &table->info, SMELT_NONE, offset,
                                                    RESOURCE_DESCRIPTOR_SIZE, false}});
}

static void place_in_root(TopLevel *top, const Binding *binding, SmeltRootKind kind) {
    Shader *shader = top->shader;
    BindView *view = binding->view;
    view->is_buffer = kind == SMELT_ROOT_CONSTANTS;
    bind_publish(
        view, slot_of_member(top, view->is_buffer ? SMELT_SLOT_INLINE : SMELT_SLOT_BUFFER, binding->place.parameter));
    IrSpace space = (IrSpace)top->variable->type->space;
    uint32_t qualifiers = top->variable->type->qualifiers;
    const IrType *pointer = ir_pointer(shader, view->type, space, qualifiers);
    if (view->is_buffer) {
        const IrLayout *layout = view->type->layout;
        if (layout->extent > view->slot.info.stride)
            ir_warn(shader, "%s has %u bytes, but the root signature gives it %u", bind_describe_register(shader, view),
                    layout->extent, view->slot.info.stride);
        layout = ir_place_layout(shader, layout, view->slot.info.offset % 8 ? 4 : 8, IR_ANY_ROOM);
        pointer = ir_pointer_to_layout(shader, layout, space, qualifiers);
    }
    IrInst *member = member_at(top, binding->place.parameter);
    IrBuilder b = bind_builder(shader);
    view->base = ir_pointer_cast(&b, pointer, member);
}

void bind_lay_out_root(TopLevel *top, const SmeltRootSignature *signature) {
    Shader *shader = top->shader;
    const BindView *users[D3D_MOST_ROOT_WORDS + 1] = {0};
    BindAux *tables[D3D_MOST_ROOT_WORDS + 1] = {0};
    list_for_each (Binding, binding, &top->bindings) {
        find_place(top, signature, binding);
        if (binding->place.parameter == signature->parameter_count)
            take_static_bias(shader, signature, binding);
        if (!users[binding->place.parameter])
            users[binding->place.parameter] = binding->view;
    }

    const SmeltRootParameter static_samplers = {.kind = SMELT_ROOT_TABLE};
    for (uint32_t i = 0; i < signature->parameter_count + (signature->static_sampler_count != 0); i++) {
        const SmeltRootParameter *parameter =
            i < signature->parameter_count ? &signature->parameters[i] : &static_samplers;
        bool is_in_handle = parameter == &static_samplers && top->static_samplers;
        if (is_in_handle)
            list_push(
                &shader->arena, &top->entries,
                (SmeltTopLevelEntry){.offset = offsetof(SmeltRayHandle, static_samplers), .size = BIND_CELL_SIZE});
        else
            add_root_parameter(top, parameter, users[i]);
        if (parameter == &static_samplers && !is_in_handle)
            top->type->record->members.items[i].name = "staticSamplers";
        if (parameter->kind == SMELT_ROOT_TABLE && users[i]) {
            tables[i] = bind_add_aux(shader, SMELT_AUX_TABLE, i, true);
            tables[i]->slot = slot_of_member(top, SMELT_SLOT_BUFFER, i);
        }
    }
    top->aux->info.size = (top->aux->info.size + 7) / 8 * 8;

    list_for_each (Binding, binding, &top->bindings) {
        if (tables[binding->place.parameter])
            place_in_table(top, binding, tables[binding->place.parameter]);
        else
            place_in_root(top, binding, signature->parameters[binding->place.parameter].kind);
    }
}

/* ---- All layouts */

/* A counter is a texel of the texture in its buffer's descriptor. */
static void make_counter(Shader *shader, Resource *resource) {
    ir_require(shader, 31, 31, "the counter of a buffer in a D3D12 layout");
    const IrType *uint = ir_basic(shader, IR_UINT, 1);
    IrImage image = {.dim = SpvDimBuffer,
                     .sampled = 2,
                     .metal = {.is_chosen = true, .dim = SpvDimBuffer, .access = IR_ACCESS_READ_WRITE}};
    resource->views[RESOURCE_MAIN]->type = ir_image(shader, uint, image);
    bind_view(shader, resource, RESOURCE_COUNTER_TEXEL, uint);
}

static void collect_bindings(TopLevel *top) {
    Shader *shader = top->shader;
    resource_for_each (resource, shader) {
        if (resource->is_counter)
            make_counter(shader, resource);
        for (ResourcePart part = RESOURCE_MAIN; !resource->is_heap && part <= RESOURCE_SAMPLER; part++) {
            BindView *view = resource->views[part];
            if (!view || view->base)
                continue;
            bind_box(shader, view);
            /* A counter sorts behind its buffer. */
            uint32_t order = top->bindings.count | (resource->is_counter ? 1U << 31 : 0);
            list_push(&shader->arena, &top->bindings, (Binding){view, bind_register_of(shader, view), .order = order});
        }
    }
}

/* An entry point can be renamed, and its function keeps the name that it has in the source. */
static const char *function_name(const Shader *shader) {
    const char *name = spirv_notes(shader->module, shader->entry_point->function)->name;
    return name && *name ? name : shader->entry_point->name;
}

/* The one that the caller gave, else that of the bytecode, or the entry point's own in its source; or null. */
static const SmeltRootSignature *choose_signature(Shader *shader) {
    const BindingRequests *requests = &shader->options->binding;
    const SmeltRootSignature *given = requests->root_signature;
    const SpirvModule *module = shader->module;
    if (!given && module->root_signature) {
        SmeltRootSignature own = d3d_parse_blob(&shader->arena, module->root_signature, module->root_signature_size);
        return d3d_adopt_signature(&shader->arena, &own);
    }
    D3dSpan text = !given && requests->source ? requests->source->text : requests->signature_text;
    if (!text.start)
        return given;
    D3dSignatureSource source = d3d_find_signature(&shader->arena, text, function_name(shader));
    if (source.is_of_function) {
        SmeltRootSignature own = d3d_parse_text(&shader->arena, &source);
        return d3d_adopt_signature(&shader->arena, &own);
    }
    if (given)
        ir_warn(shader, "none of the file's [RootSignature] attributes is on %s, so that of another function counts",
                function_name(shader));
    return given;
}

static void declare_top_level(TopLevel *top) {
    Shader *shader = top->shader;
    const IrType *pointer = ir_pointer(shader, top->type, IR_CONSTANT_SPACE, 0);
    if (shader->module->rays) {
        IrInst *cell = bind_in_ray_dispatch(shader, top->aux, pointer);
        IrBuilder b = bind_builder(shader);
        top->variable = ir_load(&b, cell);
        ir_give_name(top->variable, "arguments");
        return;
    }
    top->variable = ir_add_global(shader, pointer, "arguments");
    bind_claim(shader, SMELT_SLOT_BUFFER, SMELT_D3D_TOP_LEVEL_SLOT, 1, top->variable);
    bind_place_aux(shader, top->aux, top->variable, SMELT_D3D_TOP_LEVEL_SLOT, false);
}

void bind_d3d(Shader *shader) {
    TopLevel top = {.shader = shader};
    bind_assign_registers(shader);
    collect_bindings(&top);
    if (shader->module->rays)
        bind_lay_out_records(&top, shader->module->rays);
    bool is_root = shader->options->d3d_layout == SMELT_D3D_LAYOUT_ROOT;
    const SmeltRootSignature *signature = is_root ? choose_signature(shader) : NULL;
    if (is_root && !signature && top.bindings.count)
        fail(shader->arena.failure, SMELT_ERROR_USAGE,
             "--d3d-layout root needs --d3d-root-signature FILE, or HLSL source with a [RootSignature] on its entry "
             "point");
    bind_doubt_registers(shader, signature);
    if (!top.bindings.count && !(signature && (signature->parameter_count || signature->static_sampler_count)))
        return;

    ir_require(shader, 30, 30, "a D3D12 layout");
    top.aux = bind_add_aux(shader, SMELT_AUX_TOP_LEVEL, SMELT_NONE, false);
    top.type = ir_struct(shader, "TopLevelArguments");
    declare_top_level(&top);
    if (signature)
        bind_lay_out_root(&top, signature);
    else
        lay_out_linear(&top);
    list_for_each (SmeltTopLevelEntry, entry, &top.entries)
        list_push(&shader->arena, &shader->bindings->top_level, *entry);
}
