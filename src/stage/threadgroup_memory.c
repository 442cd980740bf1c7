/* Adds up the threadgroup memory that the entry point declares, and warns if no Apple GPU has that much.
 *
 *     threadgroup float4 tile[3072];   ->   "threadgroup_memory_size": 49152 */
#include "stage/passes.h"
#include "stage/plan.h"

enum { MOST_BYTES = 32 << 10 };

static bool is_shared(const IrInst *inst) {
    return inst->op == IR_VARIABLE && inst->type->space == IR_THREADGROUP;
}

void stage_threadgroup_memory(Shader *shader) {
    Text names = {.arena = &shader->arena};
    uint64_t size = 0;
    ir_for_each (inst, &shader->entry->body) {
        if (!is_shared(inst))
            continue;
        StageExtent extent = stage_extent(shader, ir_stored_type(inst->type));
        size = (size + extent.alignment - 1) / extent.alignment * extent.alignment + extent.size;
        text_format(&names, "%s%s (%u)", names.length ? ", " : "", ir_describe(shader, inst), extent.size);
    }
    shader->info.threadgroup_memory_size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
    if (size > MOST_BYTES)
        ir_warn(shader, "the shader has %u bytes of threadgroup memory, and Apple's GPUs have %d; shrink %s",
                shader->info.threadgroup_memory_size, MOST_BYTES, text_string(&names));
}
