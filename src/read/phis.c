/* A phi is a variable: each predecessor stores to it, and the block loads it on entry. */
#include "read/blocks.h"

typedef struct PhiStore {
    struct PhiStore *next;
    IrInst *variable;
    uint32_t value;
} PhiStore;

static bool is_debug_line(uint32_t opcode) {
    return opcode == SpvOpLine || opcode == SpvOpNoLine || opcode == SpvOpExtInst;
}

void read_find_phis(Reader *reader, Block *block) {
    Arena *arena = &reader->shader->arena;
    for (uint32_t at = block->offset;;) {
        uint32_t opcode = reader->module->words[at] & 0xffff;
        if (opcode != SpvOpPhi && !is_debug_line(opcode))
            return;
        SpirvInst phi = spirv_inst_at(reader->module, at);
        at = phi.next_offset;
        if (opcode != SpvOpPhi)
            continue;
        const IrType *type = read_type(reader, phi.type);
        IrInst *variable = ir_local(&reader->locals, type, spirv_notes(reader->module, phi.result)->name, NULL);
        variable->flags |= IR_PHI;
        list_push(arena, &block->phis, (Phi){phi.result, variable});
        for (uint32_t i = 0; i + 1 < phi.operand_count; i += 2) {
            MapKey edge = map_key(block, phi.operands[i + 1]);
            PhiStore store = {map_get(&reader->phi_edges, edge), variable, phi.operands[i]};
            map_set(arena, &reader->phi_edges, edge, arena_copy(arena, &store, sizeof store));
        }
    }
}

void read_store_phis(Reader *reader, IrBuilder *b, const Block *from, const Block *to) {
    IrBuilder front = *b; /* the list is in reverse */
    for (const PhiStore *store = to->phis.count ? map_get(&reader->phi_edges, map_key(to, from->label)) : NULL; store;
         store = store->next) {
        IrInst *value = read_coerce(&front, store->variable->type->element, read_value(reader, store->value));
        IrInst *stored = ir_store(&front, store->variable, value);
        if (value->next != stored)
            front.before = stored;
    }
}
