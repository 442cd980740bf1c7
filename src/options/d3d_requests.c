// The setters of smelt_d3d.h.
#include "base/guard.h"
#include "d3d/root_signature.h"
#include "options/options.h"

bool smelt_options_set_d3d_shift(SmeltOptions *options, SmeltRegisterClass register_class, uint32_t shift,
                                 uint32_t space, SmeltError *error) {
    if ((unsigned)register_class > SMELT_REGISTER_S)
        return guard_usage_error(error, "%u is not a register class", (unsigned)register_class);
    GUARD(&options->arena, error);
    list_push(&options->arena, &options->binding.shifts, (RegisterShift){register_class, shift, space});
    return true;
}

bool smelt_options_set_d3d_register(SmeltOptions *options, const SmeltRegister *placement, SmeltError *error) {
    if (placement->struct_size < sizeof *placement || (unsigned)placement->register_class > SMELT_REGISTER_S)
        return guard_usage_error(error, "a SmeltRegister lacks its struct_size, or has an unknown class");
    GUARD(&options->arena, error);
    SmeltRegister copy = *placement;
    copy.name = placement->name ? arena_string(&options->arena, placement->name) : NULL;
    list_push(&options->arena, &options->binding.registers, copy);
    return true;
}

bool smelt_options_add_d3d_heap(SmeltOptions *options, uint32_t set, uint32_t binding, SmeltError *error) {
    GUARD(&options->arena, error);
    binding_edit_request(options, set, binding)->heap = true;
    return true;
}

bool smelt_options_set_root_signature(SmeltOptions *options, const SmeltRootSignature *signature, SmeltError *error) {
    if (signature->struct_size < sizeof *signature)
        return guard_usage_error(error, "a SmeltRootSignature must start with its size");
    GUARD(&options->arena, error);
    options->binding.root_signature = d3d_adopt_signature(&options->arena, signature);
    options->binding.signature_text = (D3dSpan){0};
    return true;
}

bool smelt_options_parse_root_signature(SmeltOptions *options, const void *bytes, size_t size, SmeltError *error) {
    GUARD(&options->arena, error);
    Arena *arena = &options->arena;
    SmeltRootSignature signature;
    D3dSpan kept = {0};
    if (d3d_is_blob(bytes, size)) {
        signature = d3d_parse_blob(arena, bytes, size);
    } else {
        D3dSpan text = d3d_decode(arena, size ? arena_copy(arena, bytes, size) : "", size);
        D3dSignatureSource source =
            d3d_find_signature(arena, text, options->entry_point ? options->entry_point : "main");
        signature = d3d_parse_text(arena, &source);
        kept = source.attribute_count > 1 ? text : kept;
    }
    options->binding.root_signature = d3d_adopt_signature(arena, &signature);
    options->binding.signature_text = kept;
    return true;
}

bool smelt_options_set_d3d_source(SmeltOptions *options, const void *bytes, size_t size, SmeltError *error) {
    GUARD(&options->arena, error);
    options->binding.source = d3d_read_source(&options->arena, bytes, size);
    return true;
}

const SmeltRootSignature *smelt_options_root_signature(const SmeltOptions *options) {
    return options ? options->binding.root_signature : NULL;
}
