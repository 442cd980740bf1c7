// Finds out which variables an entry point uses, and which take part in depth comparisons.
#include "base/keep.h"
#include "spirv/reader.h"

enum { IMAGE_OPERAND_LOD = 2 };

static void mention(const Reader *reader, Id *id) {
    if (reader->function)
        *KEEP_PUSH(reader->function->mentions, reader->function->mention_count) = id;
}

static void mark_used(const Reader *reader, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++)
        if (reader_word(reader, at) < reader->bound && reader_id(reader, at)->variable)
            mention(reader, reader_id(reader, at));
}

static void note_call(Reader *reader) {
    mention(reader, reader_id(reader, 3));
    for (uint32_t at = 4; at < reader->count; at++)
        if (reader_id(reader, at)->variable)
            *KEEP_PUSH(reader->arguments, reader->argument_count) =
                (Argument){reader_id(reader, at)->variable, reader_id(reader, 3), at - 4};
}

static void note_level(const Reader *reader, uint32_t at) {
    const SpirvVariable *image = reader_id(reader, 3)->variable;
    const Id *level = reader_id(reader, at);
    SpirvDescriptor descriptor;
    if (image && image->type && spirv_descriptor(image, &descriptor) && descriptor.type->shape == SHAPE_1D)
        reader->module->names_1d_level |= !level->constant || level->value[0] != 0;
}

static void note_first_index(const Reader *reader) {
    SpirvVariable *variable = reader_id(reader, 3)->variable;
    if (!variable || variable->id != reader_word(reader, 3) || reader->count < 5)
        return;
    const Id *index = reader_id(reader, 4);
    if (index->constant && index->value[0] >= variable->least_length)
        variable->least_length = index->value[0] + 1;
}

void reader_follow_use(Reader *reader, uint32_t opcode) {
    if (opcode == OP_ACCESS_CHAIN || opcode == OP_IN_BOUNDS_ACCESS_CHAIN)
        note_first_index(reader);
    reader->module->asks_subgroup |=
        (opcode >= OP_GROUP_NON_UNIFORM_ELECT && opcode <= OP_GROUP_NON_UNIFORM_LOGICAL_XOR) ||
        (opcode >= OP_SUBGROUP_BALLOT && opcode <= OP_SUBGROUP_READ_INVOCATION);
    switch (opcode) {
    case OP_SAMPLED_IMAGE: reader_id(reader, 2)->sampler = reader_id(reader, 4)->variable; // fall through
    case OP_IMAGE_TEXEL_POINTER:
    case OP_LOAD:
    case OP_ACCESS_CHAIN:
    case OP_IN_BOUNDS_ACCESS_CHAIN:
    case OP_PTR_ACCESS_CHAIN:
    case OP_RAW_ACCESS_CHAIN:
    case OP_ARRAY_LENGTH:
    case OP_IMAGE:
    case OP_COPY_OBJECT:
        reader_id(reader, 2)->variable = reader_id(reader, 3)->variable;
        mark_used(reader, 3, 4);
        break;
    case OP_STORE:
    case OP_COPY_MEMORY: mark_used(reader, 1, 3); break;
    case OP_FUNCTION: reader->function = reader_id(reader, 2); break;
    case OP_FUNCTION_PARAMETER:
        reader_id(reader, 2)->variable = KEEP(SpirvVariable, 1); // stands for whatever is passed
        if (reader->function)
            *KEEP_PUSH(reader->function->parameters, reader->function->parameter_count) = reader_id(reader, 2);
        break;
    case OP_FUNCTION_CALL: note_call(reader); // fall through
    case OP_SELECT:
    case OP_PHI: mark_used(reader, 3, reader->count); break;
    case OP_EXT_INST: mark_used(reader, 5, reader->count); break;
    case OP_IMAGE_QUERY_SIZE_LOD: note_level(reader, 4); break;
    case OP_IMAGE_FETCH:
        if (reader->count > 6 && reader_word(reader, 5) & IMAGE_OPERAND_LOD)
            note_level(reader, 6);
        break;
    case OP_SAMPLE_DREF_IMPLICIT:
    case OP_SAMPLE_DREF_EXPLICIT:
    case OP_SAMPLE_PROJ_DREF_IMPLICIT:
    case OP_SAMPLE_PROJ_DREF_EXPLICIT:
    case OP_DREF_GATHER:
    case OP_SPARSE_SAMPLE_DREF_IMPLICIT:
    case OP_SPARSE_SAMPLE_DREF_EXPLICIT:
    case OP_SPARSE_DREF_GATHER:
        if (reader_id(reader, 3)->variable)
            reader_id(reader, 3)->variable->compared = true;
        if (reader_id(reader, 3)->sampler)
            reader_id(reader, 3)->sampler->compared = true;
        break;
    default: break;
    }
}

static void mark_reached(Id *entry) {
    Id **pending = NULL;
    size_t count = 0;
    *KEEP_PUSH(pending, count) = entry;
    for (size_t next = 0; next < count; next++) {
        const Id *id = pending[next];
        if (id->variable)
            id->variable->used = true;
        for (size_t i = 0; i < id->mention_count; i++) {
            if (!id->mentions[i]->reached)
                *KEEP_PUSH(pending, count) = id->mentions[i];
            id->mentions[i]->reached = true;
        }
    }
}

void reader_follow_calls(const Reader *reader) {
    if (reader->entry_id < reader->bound && reader->ids[reader->entry_id])
        mark_reached(reader->ids[reader->entry_id]);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < reader->argument_count; i++) {
            const Argument *argument = &reader->arguments[i];
            if (argument->variable->compared || argument->position >= argument->function->parameter_count)
                continue;
            const SpirvVariable *parameter = argument->function->parameters[argument->position]->variable;
            argument->variable->compared = parameter && parameter->compared;
            changed |= argument->variable->compared;
        }
    }
}
