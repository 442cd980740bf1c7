#include "spirv/module.h"

#include "base/keep.h"
#include "spirv/reader.h"

#include <string.h>

enum { MAGIC = 0x07230203, HEADER_WORDS = 5, MAX_BOUND = 1 << 22, MAX_MEMBERS = 16384, BUILT_IN_WORKGROUP_SIZE = 25 };

static const SpirvDecorations undecorated = {
    "",     ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT,
    ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, .row_major = false,
};

static void require(const Reader *reader, bool condition) {
    if (!condition)
        stop(EXIT_FAILED, "%s: malformed SPIR-V at word %td", reader->path, reader->words - reader->module->words);
}

uint32_t reader_word(const Reader *reader, uint32_t at) {
    require(reader, at < reader->count);
    return reader->words[at];
}

static const char *string(const Reader *reader, uint32_t at) {
    require(reader, at < reader->count && memchr(reader->words + at, 0, (reader->count - at) * sizeof(uint32_t)));
    return (const char *)(reader->words + at);
}

Id *reader_id(const Reader *reader, uint32_t at) {
    require(reader, reader_word(reader, at) < reader->bound);
    Id **entry = &reader->ids[reader_word(reader, at)];
    if (!*entry) {
        *entry = KEEP(Id, 1);
        (*entry)->type.decorations = undecorated;
    }
    return *entry;
}

// Names and decorations come before the struct, so its list of members grows on demand.
static SpirvMember *member(const Reader *reader, Id *structure, uint32_t index) {
    require(reader, index < MAX_MEMBERS);
    while (structure->member_capacity <= index)
        KEEP_PUSH(structure->type.members, structure->member_capacity)->decorations = undecorated;
    return &structure->type.members[index];
}

static void decorate(const Reader *reader, SpirvDecorations *decorations, uint32_t at) {
    switch (reader_word(reader, at)) {
    case 1: decorations->constant_id = reader_word(reader, at + 1); break;
    case 2: decorations->block = true; break;
    case 3: decorations->buffer_block = true; break;
    case 4: decorations->row_major = true; break;
    case 6: decorations->array_stride = reader_word(reader, at + 1); break;
    case 7: decorations->matrix_stride = reader_word(reader, at + 1); break;
    case 11: decorations->built_in = reader_word(reader, at + 1); break;
    case 14: decorations->flat = true; break;
    case 15: decorations->patch = true; break;
    case 24: decorations->non_writable = true; break;
    case 29: decorations->stream = reader_word(reader, at + 1); break;
    case 30: decorations->location = reader_word(reader, at + 1); break;
    case 31: decorations->component = reader_word(reader, at + 1); break;
    case 32: decorations->index = reader_word(reader, at + 1); break;
    case 33: decorations->binding = reader_word(reader, at + 1); break;
    case 34: decorations->set = reader_word(reader, at + 1); break;
    case 35: decorations->offset = reader_word(reader, at + 1); break;
    case 36: decorations->feedback_buffer = reader_word(reader, at + 1); break;
    case 37: decorations->feedback_stride = reader_word(reader, at + 1); break;
    case 43: decorations->input_attachment = reader_word(reader, at + 1); break;
    case 5271: decorations->per_primitive = true; break;
    default: break;
    }
}

static void read_image_type(const Reader *reader, SpirvType *type) {
    static const Shape shapes[] = {SHAPE_1D, SHAPE_2D, SHAPE_3D, SHAPE_CUBE, SHAPE_2D, SHAPE_BUFFER, SHAPE_2D};
    uint32_t dimension = reader_word(reader, 3);
    require(reader, dimension < COUNT_OF(shapes));
    type->shape = shapes[dimension];
    type->subpass = dimension == COUNT_OF(shapes) - 1;
    type->depth = reader_word(reader, 4) == 1;
    type->arrayed = reader_word(reader, 5);
    type->multisampled = reader_word(reader, 6);
    type->storage = reader_word(reader, 7) == 2 && !type->subpass;
    type->format = reader_word(reader, 8);
}

static void read_type(const Reader *reader, uint32_t opcode) {
    static const SpirvKind kinds[] = {SPIRV_SCALAR, SPIRV_SCALAR,  SPIRV_SCALAR,   SPIRV_VECTOR, SPIRV_MATRIX,
                                      SPIRV_IMAGE,  SPIRV_SAMPLER, SPIRV_COMBINED, SPIRV_ARRAY,  SPIRV_ARRAY,
                                      SPIRV_STRUCT, SPIRV_OTHER,   SPIRV_POINTER};
    Id *result = reader_id(reader, 1);
    SpirvType *type = &result->type;
    require(reader, !result->defined);
    type->kind = kinds[opcode - OP_TYPE_BOOL];
    if (opcode == OP_TYPE_BOOL) {
        type->scalar = (Scalar){SCALAR_BOOL, 4};
    } else if (type->kind == SPIRV_SCALAR) {
        uint32_t bits = reader_word(reader, 2);
        require(reader, bits == 8 || bits == 16 || bits == 32 || bits == 64);
        type->scalar = (Scalar){opcode == OP_TYPE_FLOAT  ? SCALAR_FLOAT
                                : reader_word(reader, 3) ? SCALAR_INT
                                                         : SCALAR_UINT,
                                bits / 8};
    } else if (type->kind == SPIRV_STRUCT) {
        for (type->count = 0; type->count + 2 < reader->count; type->count++)
            member(reader, result, type->count)->type = &reader_id(reader, type->count + 2)->type;
    } else if (type->kind != SPIRV_SAMPLER && type->kind != SPIRV_OTHER) {
        type->element = &reader_id(reader, opcode == OP_TYPE_POINTER ? 3 : 2)->type;
        type->scalar = type->element->scalar;
        require(reader, type->element != type);
    }
    if (opcode == OP_TYPE_VECTOR || opcode == OP_TYPE_MATRIX)
        type->count = reader_word(reader, 3);
    if (opcode == OP_TYPE_ARRAY)
        type->count = reader_id(reader, 3)->value[0] ? reader_id(reader, 3)->value[0] : 1;
    if (opcode == OP_TYPE_IMAGE)
        read_image_type(reader, type);
    result->defined = true;
}

// Enough arithmetic for the sizes of arrays and threadgroups.
static uint32_t evaluate(const Reader *reader) {
    uint32_t operation = reader_word(reader, 3), a = reader_id(reader, 4)->value[0];
    if (operation == OP_COMPOSITE_EXTRACT)
        return reader_id(reader, 4)->value[reader_word(reader, 5) % 3];
    if (operation == OP_SELECT)
        return reader_id(reader, a ? 5 : 6)->value[0];
    uint32_t b = operation >= OP_IADD && reader->count > 5 ? reader_id(reader, 5)->value[0] : 0;
    switch (operation) {
    case OP_IADD: return a + b;
    case OP_ISUB: return a - b;
    case OP_IMUL: return a * b;
    case OP_UDIV:
    case OP_SDIV: return b ? a / b : 0;
    case OP_UMOD:
    case OP_SREM:
    case OP_SMOD: return b ? a % b : 0;
    case OP_SHIFT_RIGHT: return a >> b % 32;
    case OP_SHIFT_LEFT: return a << b % 32;
    default: return a;
    }
}

static void read_constant(Reader *reader, uint32_t opcode) {
    Id *result = reader_id(reader, 2);
    result->constant = true;
    if (opcode == OP_CONSTANT_COMPOSITE || opcode == OP_SPEC_CONSTANT_COMPOSITE)
        for (uint32_t i = 0; i < 3 && 3 + i < reader->count; i++)
            result->value[i] = reader_id(reader, 3 + i)->value[0];
    else if (opcode == OP_CONSTANT || opcode == OP_SPEC_CONSTANT)
        result->value[0] = reader_word(reader, 3);
    else if (opcode == OP_SPEC_CONSTANT_OP)
        result->value[0] = evaluate(reader);
    else
        result->value[0] = opcode == OP_CONSTANT_TRUE || opcode == OP_SPEC_CONSTANT_TRUE;

    for (size_t i = 0; i < reader->shader->constant_count; i++)
        if (reader->shader->constants[i].id == result->type.decorations.constant_id)
            result->value[0] = (uint32_t)reader->shader->constants[i].bits;
    if (result->type.decorations.built_in == BUILT_IN_WORKGROUP_SIZE)
        reader->size_constant = result;
}

static void read_variable(const Reader *reader) {
    if (reader_word(reader, 3) == STORAGE_FUNCTION)
        return;
    require(reader, reader_id(reader, 1)->type.kind == SPIRV_POINTER);
    SpirvVariable *variable = reader_id(reader, 2)->variable = KEEP(SpirvVariable, 1);
    variable->id = reader_word(reader, 2);
    variable->in_interface = reader_id(reader, 2)->in_interface;
    variable->storage = (SpirvStorage)reader_word(reader, 3);
    variable->type = reader_id(reader, 1)->type.element;
    variable->initialized = reader->count > 4;
    variable->decorations = reader_id(reader, 2)->type.decorations;
    *KEEP_PUSH(reader->module->variables, reader->module->variable_count) = variable;
}

static void read_execution_mode(Reader *reader) {
    if (reader_word(reader, 1) != reader->entry_id)
        return;
    *KEEP_PUSH(reader->module->modes, reader->module->mode_count) =
        (SpirvSetting){reader_word(reader, 2), reader->count > 3 ? reader_word(reader, 3) : 0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (reader_word(reader, 2) == MODE_LOCAL_SIZE)
            reader->module->group_size[axis] = reader_word(reader, 3 + axis);
        if (reader_word(reader, 2) == MODE_LOCAL_SIZE_ID)
            reader->size_ids[axis] = reader_id(reader, 3 + axis);
    }
}

static void read_instruction(Reader *reader, uint32_t opcode) {
    SpirvModule *module = reader->module;
    switch (opcode) {
    case OP_CAPABILITY: *KEEP_PUSH(module->capabilities, module->capability_count) = reader_word(reader, 1); break;
    case OP_ENTRY_POINT:
        if (module->entry || (reader->shader->entry && strcmp(reader->shader->entry, string(reader, 3)) != 0))
            break;
        module->model = reader_word(reader, 1);
        module->entry = string(reader, 3);
        reader->entry_id = reader_word(reader, 2);
        for (uint32_t at = 4 + (uint32_t)(strlen(module->entry) / sizeof(uint32_t)); at < reader->count; at++)
            reader_id(reader, at)->in_interface = true;
        break;
    case OP_EXECUTION_MODE:
    case OP_EXECUTION_MODE_ID: read_execution_mode(reader); break;
    case OP_NAME: reader_id(reader, 1)->type.decorations.name = string(reader, 2); break;
    case OP_MEMBER_NAME:
        member(reader, reader_id(reader, 1), reader_word(reader, 2))->decorations.name = string(reader, 3);
        break;
    case OP_DECORATE: decorate(reader, &reader_id(reader, 1)->type.decorations, 2); break;
    case OP_MEMBER_DECORATE:
        decorate(reader, &member(reader, reader_id(reader, 1), reader_word(reader, 2))->decorations, 3);
        break;
    case OP_TYPE_ACCELERATION_STRUCTURE: reader_id(reader, 1)->type.kind = SPIRV_ACCELERATION_STRUCTURE; break;
    case OP_VARIABLE: read_variable(reader); break;
    default:
        if (opcode >= OP_TYPE_BOOL && opcode <= OP_TYPE_POINTER)
            read_type(reader, opcode);
        else if (opcode >= OP_CONSTANT_TRUE && opcode <= OP_SPEC_CONSTANT_OP)
            read_constant(reader, opcode);
        else
            reader_follow_use(reader, opcode);
    }
}

bool spirv_is_module(const void *bytes, size_t size) {
    uint32_t first = 0;
    memcpy(&first, bytes, size < sizeof first ? size : sizeof first);
    return first == MAGIC || first == __builtin_bswap32(MAGIC);
}

const SpirvModule *spirv_read(const char *path, const void *bytes, size_t size, const PipelineShader *shader) {
    if (!spirv_is_module(bytes, size) || size < HEADER_WORDS * sizeof(uint32_t))
        stop(EXIT_USAGE, "%s is not a SPIR-V module", path);
    size_t count = size / sizeof(uint32_t);
    uint32_t *words = memcpy(KEEP(uint32_t, count), bytes, count * sizeof *words);
    for (size_t i = words[0] == MAGIC ? 0 : count; i--;)
        words[i] = __builtin_bswap32(words[i]);

    SpirvModule *module = KEEP(SpirvModule, 1);
    *module = (SpirvModule){.words = words, .word_count = count, .group_size = {1, 1, 1}};
    Reader reader = {.path = path, .shader = shader, .module = module, .bound = words[3], .words = words};
    require(&reader, reader.bound <= MAX_BOUND);
    reader.ids = KEEP(Id *, reader.bound);
    for (size_t at = HEADER_WORDS; at < count; at += reader.count) {
        reader.words = words + at;
        reader.count = words[at] >> 16;
        require(&reader, reader.count && reader.count <= count - at);
        read_instruction(&reader, words[at] & 0xffff);
    }
    reader_follow_calls(&reader);
    if (!module->entry)
        stop(EXIT_FAILED, "%s has no entry point %s", path, shader->entry ? shader->entry : "at all");
    for (int axis = 0; axis < 3; axis++) {
        if (reader.size_constant)
            module->group_size[axis] = reader.size_constant->value[axis];
        else if (reader.size_ids[axis])
            module->group_size[axis] = reader.size_ids[axis]->value[0];
    }
    return module;
}
