/* Samplers that the caller describes are declared at program scope, and take no slot. One serves a whole array. */
#include "bind/plan.h"

static void put_argument(Text *text, const char *key, const char *value) {
    text_format(text, "%s%s::%s", text->length ? ", " : "", key, value);
}

static void put_addresses(Shader *shader, Text *text, const SmeltSampler *sampler) {
    static const char *const axes[] = {"s_address", "t_address", "r_address"};
    static const char *const modes[] = {"clamp_to_zero", "clamp_to_edge", "clamp_to_border", "repeat",
                                        "mirrored_repeat"};
    static const char *const borders[] = {"transparent_black", "opaque_black", "opaque_white"};
    const uint32_t *address = sampler->address;
    bool all_equal = address[0] == address[1] && address[1] == address[2], has_border = false;
    for (int axis = 0; axis < (all_equal ? 1 : 3); axis++) {
        if (address[axis] != SMELT_ADDRESS_CLAMP_TO_EDGE)
            put_argument(text, all_equal ? "address" : axes[axis], modes[address[axis]]);
        has_border |= address[axis] == SMELT_ADDRESS_CLAMP_TO_BORDER;
    }
    if (has_border) {
        ir_require(shader, 12, 23, "a sampler that clamps to its border");
        put_argument(text, "border_color", borders[sampler->border_color]);
    }
}

static const char *arguments_of(Shader *shader, const SmeltSampler *sampler) {
    static const char *const filters[] = {"nearest", "linear"}, *const mip_filters[] = {"none", "nearest", "linear"};
    static const char *const comparisons[] = {"never",         "less",  "less_equal", "greater",
                                              "greater_equal", "equal", "not_equal",  "always"};
    Text text = {.arena = &shader->arena};
    if (sampler->min_filter == sampler->mag_filter) {
        put_argument(&text, "filter", filters[sampler->min_filter]);
    } else {
        put_argument(&text, "min_filter", filters[sampler->min_filter]);
        put_argument(&text, "mag_filter", filters[sampler->mag_filter]);
    }
    if (sampler->mip_filter != SMELT_MIP_FILTER_NONE)
        put_argument(&text, "mip_filter", mip_filters[sampler->mip_filter]);
    if (sampler->pixel_coordinates)
        put_argument(&text, "coord", "pixel");
    put_addresses(shader, &text, sampler);
    if (sampler->compare)
        put_argument(&text, "compare_func", comparisons[sampler->compare_function]);
    if (sampler->max_anisotropy || sampler->clamp_lod)
        ir_require(shader, 20, 12, "a constexpr sampler with anisotropy or a clamp of its level");
    if (sampler->max_anisotropy)
        text_format(&text, ", max_anisotropy(%u)", sampler->max_anisotropy);
    if (sampler->clamp_lod) {
        text_put(&text, ", lod_clamp(");
        text_float(&text, sampler->min_lod);
        text_put(&text, ", ");
        text_float(&text, sampler->max_lod);
        text_char(&text, ')');
    }
    return text_string(&text);
}

void bind_constexpr_samplers(Shader *shader) {
    resource_for_each (resource, shader) {
        if (!resource->sampler)
            continue;
        BindView *view =
            resource->views[resource->info.kind == SMELT_RESOURCE_SAMPLER ? RESOURCE_MAIN : RESOURCE_SAMPLER];
        const IrType *pointer = ir_pointer(shader, ir_sampler(shader), IR_THREAD, IR_CONST);
        view->base = ir_add_global(shader, pointer, bind_view_name(shader, view));
        view->base->variable->home = IR_HOME_PROGRAM;
        view->base->variable->sampler_arguments = arguments_of(shader, resource->sampler);
    }
}
