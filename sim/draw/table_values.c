// Which of a table's values a comparison looks at. The SPIR-V and the command line decide that, and not the MSL, so an
// output that the translation has lost is a difference.
#include "base/keep.h"
#include "base/text.h"
#include "draw/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_unset(const Leaf *leaf, Word word) {
    if (leaf->scalar.size == sizeof(Word))
        return word.u == UNSET_WORD;
    if (leaf->scalar.kind == SCALAR_FLOAT)
        return isnan(word.f);
    return ((word.u ^ UNSET_WORD) & ((1u << 8 * leaf->scalar.size) - 1)) == 0;
}

static bool is_masked(const Request *request, const Leaf *leaf) {
    for (int i = 0; leaf->variable && i < request->argument_count; i++) {
        if (string_starts_with(request->arguments[i], "--mask-stage-output-builtin") && leaf->built_in != ABSENT &&
            interface_built_in_named(request_flag_value(request, i, 0)) == leaf->built_in)
            return true;
        if (string_starts_with(request->arguments[i], "--mask-stage-output-location") && leaf->built_in == ABSENT &&
            strtoul(request_flag_value(request, i, 0), NULL, 0) == leaf->first_location &&
            strtoul(request_flag_value(request, i, 1), NULL, 0) == leaf->component)
            return true;
    }
    return false;
}

// The leaf as Metal should have it: a length of zero if not at all.
static Leaf as_on_metal(const Chain *chain, Leaf leaf) {
    const SpirvModule *emitter = chain->modules[chain->paths[STAGE_MESH] ? STAGE_MESH : STAGE_GEOMETRY];
    if (leaf.built_in == BUILT_IN_OUTER_LEVELS || leaf.built_in == BUILT_IN_INNER_LEVELS) {
        uint32_t levels = (leaf.built_in == BUILT_IN_OUTER_LEVELS ? 3 : 1) + (uint32_t)chain_patch_shape(chain).quads;
        leaf.length = leaf.length < levels ? leaf.length : levels;
        leaf.scalar.size = 2;
    }
    bool lacks_point_size = !chain_option(chain, SMELT_OPTION_ENABLE_POINT_SIZE_BUILTIN) ||
                            (emitter && spirv_mode(emitter, MODE_OUTPUT_POINTS) == ABSENT);
    if ((leaf.built_in == BUILT_IN_POINT_SIZE && lacks_point_size) || is_masked(chain->request, &leaf))
        leaf.length = 0;
    if (leaf.scalar.kind == SCALAR_BOOL)
        leaf.scalar.kind = SCALAR_UINT;
    return leaf;
}

// Before MSL 2.2, a vertex function that writes to a texture, or before 2.1 to a buffer, can return nothing else.
static bool may_drop_outputs(const Chain *chain, const Shader *last) {
    enum { VERSION_WITH_STORES_AND_OUTPUTS = 20200 };
    return chain_option(chain, SMELT_OPTION_DISABLE_RASTERIZATION) ||
           chain_option(chain, SMELT_OPTION_AUTO_DISABLE_RASTERIZATION) ||
           chain_option(chain, SMELT_OPTION_CAPTURE_OUTPUT_TO_BUFFER) ||
           (last->entry->stage == MSL_VERTEX && last->msl_version < VERSION_WITH_STORES_AND_OUTPUTS &&
            smelt_options_get(last->options, SMELT_OPTION_MSL_VERSION));
}

// A function that returns nothing turns rasterisation off. Unless the command line calls for that, it is a fault.
static bool drops_outputs(const Chain *chain) {
    const Shader *last = chain->shaders[chain_last(chain)];
    if (!may_drop_outputs(chain, last))
        return false;
    if (last->stage == STAGE_GEOMETRY || chain_captures(chain))
        return smelt_result_stage_info(last->reflection)->rasterization_disabled;
    return last->entry->stage == MSL_VERTEX && last->entry->result->kind == MSL_VOID &&
           !smelt_options_get(last->options, SMELT_OPTION_CAPTURE_OUTPUT_TO_BUFFER);
}

KeptValue *table_values(const Table *table, const Chain *chain, const uint8_t *vulkan, size_t *count) {
    KeptValue *values = NULL;
    *count = 0;
    for (Part part = KEPT_VERTICES; part < PART_COUNT && !drops_outputs(chain); part++) {
        const Section *section = &table->sections[part];
        Leaves leaves = {0};
        for_each_leaf (leaf, section->leaves)
            *KEEP_PUSH(leaves.items, leaves.count) = as_on_metal(chain, *leaf);
        for (uint32_t item = 0; item < section->groups * section->per_group; item++)
            for_each_leaf (leaf, leaves)
                for (uint32_t i = 0; i < leaf->length; i++) {
                    size_t record = section_record(section, 0, item);
                    size_t offset = record * sizeof(Record) + (leaf->word + i) * sizeof(Word);
                    Word word;
                    memcpy(&word, vulkan + offset, sizeof word);
                    if (!is_unset(leaf, word))
                        *KEEP_PUSH(values, *count) = (KeptValue){
                            section, leaf, item / section->per_group, item % section->per_group, i, record, offset};
                }
    }
    return values;
}

const char *kept_value_name(const KeptValue *value) {
    const Leaf *leaf = value->leaf;
    const char *name = leaf->name[0] ? leaf->name : "output";
    return (leaf->length > 1 && !leaf->wide.size) || leaf->is_array ? keep_format("%s[%u]", name, value->component)
                                                                    : name;
}

const char *kept_value_place(const KeptValue *value) {
    const Section *section = value->section;
    bool has_location =
        value->leaf->variable && value->leaf->variable->storage == STORAGE_OUTPUT && value->leaf->built_in == ABSENT;
    return keep_format("%s%s%s %u", has_location ? keep_format("location %u, ", value->leaf->location) : "",
                       section->item_name ? keep_format("%s %u, ", section->item_name, value->item) : "",
                       section->group_name, value->group);
}
