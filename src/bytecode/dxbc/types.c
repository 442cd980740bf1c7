/* Registers hold untyped words. This gives a type to what needs one before its value exists: variables, arrays, and
 * loads from memory. Each use votes, and webs that moves connect share their votes.
 *
 *     ld_raw r0.x, l(0), t0;  mov r1.x, r0.x;  mul r1.x, r1.x, l(2.0)   ->   the load is of a float
 *
 * A wrong vote only costs a cast. But a bool drops bits, so it is chosen only where every write is all ones or zero. */
#include "bytecode/dxbc/reader.h"

typedef struct DxbcCopy {
    DxbcWeb *web;
    struct DxbcCopy *next;
} DxbcCopy;

typedef LIST(DxbcWeb *) Webs;

DxScalar dxbc_scalar_of_letter(char letter) {
    switch (letter) {
    case 'F':
    case 'f':
    case 'c':
    case 'r':
    case 'l':
    case 'p':
    case 'g':
    case 'h':
    case 'm': return DX_FLOAT;
    case 'I':
    case 'i':
    case 'o': return DX_INT;
    case 'U':
    case 'u':
    case 'a':
    case 'e':
    case 'D':
    case 'd': return DX_UINT;
    case 'B':
    case 'b': return DX_BOOL;
    default: return DX_VOID;
    }
}

static DxbcWeb *web_at(const DxbcOperand *operand, uint32_t component) {
    return operand->file == DXBC_TEMP && operand->webs[component] ? dxbc_root(operand->webs[component]) : NULL;
}

/* A modifier makes a move a float operation. */
static bool moves_bits(const DxbcInst *inst) {
    if (inst->info->kind != DXBC_KIND_MOVE && inst->info->kind != DXBC_KIND_BITWISE)
        return false;
    for (uint32_t i = inst->result_count; i < inst->operand_count; i++)
        if (inst->operands[i].modifiers)
            return false;
    return !dxbc_saturates(inst);
}

/* ---- Truth values */

static bool is_truth_value(const DxbcOperand *source, uint32_t position) {
    uint32_t component = source->swizzle[position];
    if (source->file == DXBC_IMMEDIATE)
        return source->immediate[component] + 1 <= 1;
    return web_at(source, component) && !web_at(source, component)->holds_number;
}

static void mark_number(Arena *arena, Webs *numbers, DxbcWeb *web) {
    if (!web->holds_number && web->copies)
        list_push(arena, numbers, web);
    web->holds_number = true;
}

static void note_write(Arena *arena, Webs *numbers, const DxbcInst *inst, uint32_t component, DxbcWeb *web) {
    for (uint32_t i = inst->result_count; i < inst->operand_count; i++) {
        const DxbcOperand *source = &inst->operands[i];
        if (inst->info->letters[i] != 'x')
            continue;
        DxbcWeb *from = web_at(source, source->swizzle[component]);
        if (!is_truth_value(source, component))
            mark_number(arena, numbers, web);
        else if (from)
            from->copies = arena_copy(arena, &(DxbcCopy){web, from->copies}, sizeof(DxbcCopy));
    }
}

static void note_result(Arena *arena, Webs *numbers, const DxbcInst *inst, uint32_t index) {
    bool moves = moves_bits(inst), compares = inst->info->letters[index] == 'B';
    for_each_component (component, inst->operands[index].mask) {
        DxbcWeb *web = web_at(&inst->operands[index], component);
        if (web && moves)
            note_write(arena, numbers, inst, component, web);
        else if (web && !compares)
            mark_number(arena, numbers, web);
    }
}

/* Every web is taken for a truth value until a write, or a web that it is made of, shows otherwise. */
static void find_numbers(DxbcReader *r) {
    Arena *arena = r->writer->arena;
    Webs numbers = {0};
    for (const DxbcInst *inst = r->program.insts; inst < r->program.end; inst++)
        for (uint32_t i = 0; i < inst->result_count; i++)
            note_result(arena, &numbers, inst, i);
    for (uint32_t i = 0; i < numbers.count; i++)
        for (const DxbcCopy *copy = numbers.items[i]->copies; copy; copy = copy->next)
            mark_number(arena, &numbers, copy->web);
}

/* ---- Votes */

static DxbcWeb *leader(DxbcWeb *web) {
    for (; web->same_type; web = web->same_type)
        if (web->same_type->same_type)
            web->same_type = web->same_type->same_type;
    return web;
}

static void add_votes(DxbcVotes *votes, DxbcVotes more) {
    votes->floats += more.floats;
    votes->integers += more.integers;
    votes->needs_exact_bits |= more.needs_exact_bits;
}

static DxbcVotes vote_for(DxScalar scalar) {
    return (DxbcVotes){.floats = scalar == DX_FLOAT, .integers = scalar == DX_INT || scalar == DX_UINT};
}

/* As a float, a small integer is a denormal and a negative one a NaN. Metal may keep neither. */
static DxbcVotes vote_of_word(uint32_t word) {
    uint32_t exponent = word >> 23 & 0xff;
    return (DxbcVotes){.needs_exact_bits = (exponent == 0 || exponent == 0xff) && word << 9};
}

static bool is_array(const DxbcOperand *operand) {
    return operand->file == DXBC_INDEXABLE_TEMP || operand->file == DXBC_IMMEDIATE_BUFFER ||
           operand->file == DXBC_GROUPSHARED;
}

static void cast_votes(const DxbcOperand *operand, uint32_t component, DxbcVotes votes) {
    if (web_at(operand, component))
        add_votes(&leader(web_at(operand, component))->votes, votes);
    else if (is_array(operand))
        add_votes(&operand->array->votes, votes);
}

/* What an operand says about the words that are moved to or from it. */
static DxbcVotes votes_of(DxbcReader *r, const DxbcOperand *operand, uint32_t component) {
    if (web_at(operand, component))
        return leader(web_at(operand, component))->votes;
    if (operand->file == DXBC_IMMEDIATE)
        return vote_of_word(operand->immediate[component]);
    if (operand->file == DXBC_CONSTANT_BUFFER) {
        uint32_t row = operand->indices[r->program.version >= 0x51 ? 2 : 1].literal;
        const DxMember *member = dx_member_at(operand->resource, row * DX_ROW_BYTES + 4 * component);
        bool tells = member && !operand->resource->lacks_members && member->type.scalar != DX_DOUBLE;
        return vote_for(tells ? member->type.scalar : DX_VOID);
    }
    const DxElement *element = dxbc_element_at(r, operand, component);
    return vote_for(element ? element->type.scalar : DX_VOID);
}

/* One word moves from `source` to `result`. */
static void connect(DxbcReader *r, const DxbcOperand *result, uint32_t component, const DxbcOperand *source) {
    uint32_t from = source->swizzle[component];
    DxbcWeb *to_web = web_at(result, component), *from_web = web_at(source, from);
    if (!to_web || !from_web) {
        DxbcVotes of_result = votes_of(r, result, component), of_source = votes_of(r, source, from);
        cast_votes(result, component, of_source);
        cast_votes(source, from, of_result);
    } else if (from_web->holds_number && leader(to_web) != leader(from_web)) {
        add_votes(&leader(from_web)->votes, leader(to_web)->votes);
        leader(to_web)->same_type = leader(from_web);
    }
}

static void connect_move(DxbcReader *r, const DxbcInst *inst, const DxbcOperand *result, uint32_t component) {
    const DxbcOperand *end = inst->operands + inst->operand_count;
    if (web_at(result, component) && !web_at(result, component)->holds_number)
        return;
    /* An `and` with a truth value chooses between the other operand and zero. */
    bool chooses =
        inst->info->kind == DXBC_KIND_MOVE ||
        (inst->opcode == DXBC_AND && (is_truth_value(end - 1, component) || is_truth_value(end - 2, component)));
    for (const DxbcOperand *source = dxbc_operand(inst, 'x'); source < end; source++) {
        if (chooses && (inst->opcode != DXBC_AND || !is_truth_value(source, component)))
            connect(r, result, component, source);
        else if (!chooses)
            cast_votes(source, source->swizzle[component], vote_for(DX_UINT));
    }
    if (!chooses)
        cast_votes(result, component, vote_for(DX_UINT));
}

static DxScalar scalar_of_operand(const DxbcInst *inst, uint32_t index) {
    char letter = inst->info->letters[index];
    const DxbcOperand *resource = letter == 'R' || letter == 'w' ? dxbc_operand(inst, 't') : NULL;
    if (resource && (resource->file == DXBC_RESOURCE || resource->file == DXBC_UAV))
        return resource->resource->texel;
    if (letter == 'X' || letter == 'x')
        return moves_bits(inst) ? DX_VOID : DX_FLOAT;
    return dxbc_scalar_of_letter(letter);
}

static void vote_by_use(const DxbcInst *inst, uint32_t index) {
    const DxbcOperand *operand = &inst->operands[index];
    bool is_result = index < inst->result_count;
    uint32_t positions = is_result ? operand->mask : dxbc_read_mask(inst);
    DxbcVotes votes = vote_for(scalar_of_operand(inst, index));
    for_each_component (position, positions) {
        bool tests_number = inst->info->letters[index] == 'b' && !is_truth_value(operand, position);
        cast_votes(operand, is_result ? position : operand->swizzle[position],
                   tests_number ? vote_for(DX_UINT) : votes);
    }
}

static void vote_by_uses(const DxbcInst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const DxbcOperand *operand = &inst->operands[i];
        if (operand->file == DXBC_TEMP || is_array(operand))
            vote_by_use(inst, i);
        for (uint32_t j = 0; j < operand->index_count; j++)
            if (operand->indices[j].relative)
                cast_votes(operand->indices[j].relative, operand->indices[j].relative->swizzle[0], vote_for(DX_UINT));
    }
}

static void vote_by_moves(DxbcReader *r, const DxbcInst *inst) {
    for (uint32_t i = 0; i < inst->result_count; i++)
        for_each_component (component, inst->operands[i].mask)
            connect_move(r, inst, &inst->operands[i], component);
}

static void vote_for_groupshared(DxbcReader *r, const DxbcInst *inst, const DxbcOperand *memory) {
    const DxbcOperand *words = inst->info->kind == DXBC_KIND_STORE ? dxbc_operand(inst, 'w') : inst->operands;
    memory->array->votes.needs_exact_bits |= inst->info->kind == DXBC_KIND_ATOMIC;
    for_each_component (position, inst->operands->mask)
        add_votes(&memory->array->votes, votes_of(r, words, words->swizzle[position]));
}

void dxbc_find_types(DxbcReader *r) {
    find_numbers(r);
    for (const DxbcInst *inst = r->program.insts; inst < r->program.end; inst++)
        if (inst->info->kind <= DXBC_KIND_FLOW)
            vote_by_uses(inst);
    list_for_each (const DxbcPhase, phase, &r->phases) {
        r->phase = phase;
        for (const DxbcInst *inst = phase->first; inst < phase->end; inst++)
            if (moves_bits(inst))
                vote_by_moves(r, inst);
    }
    for (const DxbcInst *inst = r->program.insts; inst < r->program.end; inst++) {
        const DxbcOperand *memory = inst->info->kind < DXBC_KIND_FLOW ? dxbc_operand(inst, 't') : NULL;
        if (memory && memory->file == DXBC_GROUPSHARED)
            vote_for_groupshared(r, inst, memory);
        for (uint32_t i = 0; i < inst->result_count; i++)
            dxbc_plan_variables(r, &inst->operands[i]);
    }
}

DxScalar dxbc_elect(const DxbcVotes *votes) {
    return votes->needs_exact_bits || votes->integers > votes->floats ? DX_UINT : DX_FLOAT;
}

DxScalar dxbc_web_scalar(DxbcWeb *web) {
    web = dxbc_root(web);
    const DxbcVotes *votes = &leader(web)->votes;
    if (web->holds_number)
        return dxbc_elect(votes);
    return votes->floats || votes->integers ? DX_UINT : DX_BOOL;
}

DxScalar dxbc_result_scalar(DxbcReader *r, const DxbcOperand *result) {
    for_each_component (component, result->mask) {
        DxbcVotes votes = is_array(result) ? result->array->votes : votes_of(r, result, component);
        if (dxbc_elect(&votes) == DX_UINT)
            return DX_UINT;
    }
    return DX_FLOAT;
}

bool dxbc_floats_keep(uint32_t word) {
    return !vote_of_word(word).needs_exact_bits;
}
