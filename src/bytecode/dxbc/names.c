/* Names resources and the members of constant buffers from the part RDEF, which shipped shaders often lack.
 *
 *     struct Light { float3 color; float4x3 frame; } sun;   ->   float3 sun_color; float4 sun_frame[3]; */
#include "base/text.h"
#include "bytecode/dxbc/reader.h"

enum { LONGEST_NAME = 200, MOST_BINDINGS = 4096, MOST_MEMBERS = 1 << 16, MOST_DEPTH = 8, MOST_SLOTS = 128 };

typedef struct Binding {
    const char *name;
    uint32_t first, count;
} Binding;

static uint32_t field(const DxbcNames *names, uint64_t record, uint32_t index) {
    return dx_word_at(&names->part, record + 4ULL * index);
}

static const char *name_of(const DxbcNames *names, uint64_t record) {
    const char *name = dx_string_at(&names->part, field(names, record, 0));
    return strlen(name) <= LONGEST_NAME ? name : "";
}

static MapKey register_key(SmeltRegisterClass register_class, uint32_t space, uint32_t number) {
    return (MapKey){register_class, (uint64_t)space << 32 | number};
}

/* The name of an array of constant buffers may end in an index. */
static MapKey name_key(const char *name) {
    return map_key_of_bytes(name, strcspn(name, "["));
}

static void index_binding(DxbcNames *names, uint64_t record) {
    enum { KIND = 1, FIRST = 5, COUNT = 6, SPACE = 8 };
    static const SmeltRegisterClass classes[] = {SMELT_REGISTER_B, SMELT_REGISTER_T, SMELT_REGISTER_T,
                                                 SMELT_REGISTER_S, SMELT_REGISTER_U, SMELT_REGISTER_T,
                                                 SMELT_REGISTER_U, SMELT_REGISTER_T};
    Arena *arena = names->writer->arena;
    uint32_t kind = field(names, record, KIND);
    SmeltRegisterClass register_class = kind < COUNT_OF(classes) ? classes[kind] : SMELT_REGISTER_U;
    /* Before model 5.1 the program declares each register of an array apart. */
    bool has_ranges = names->version >= 0x51;
    Binding *binding = arena_new(arena, Binding);
    *binding =
        (Binding){name_of(names, record), field(names, record, FIRST), has_ranges ? 1 : field(names, record, COUNT)};
    uint32_t space = has_ranges ? field(names, record, SPACE) : 0;
    for (uint64_t i = 0; i < binding->count && (has_ranges || binding->first + i < MOST_SLOTS); i++)
        map_set(arena, &names->bindings, register_key(register_class, space, binding->first + (uint32_t)i), binding);
}

DxbcNames dxbc_index_names(DxWriter *w, const DxBytes *container) {
    enum { BUFFER_COUNT, BUFFERS, BINDING_COUNT, BINDINGS, VERSION, BUFFER_BYTES = 24, BUFFER_KIND = 5 };
    DxbcNames names = {w, dx_find_part(container, "RDEF"), .budget = MOST_MEMBERS};
    if (!names.part.size)
        return names;
    uint32_t version = field(&names, 0, VERSION);
    names.version = (version >> 8 & 15) << 4 | (version & 15);
    for (uint64_t i = 0; i < field(&names, 0, BINDING_COUNT) && i < MOST_BINDINGS; i++)
        index_binding(&names, field(&names, 0, BINDINGS) + i * (names.version >= 0x51 ? 40 : 32));
    for (uint64_t i = 0; i < field(&names, 0, BUFFER_COUNT) && i < MOST_BINDINGS; i++) {
        uint64_t record = field(&names, 0, BUFFERS) + i * BUFFER_BYTES;
        if (field(&names, record, BUFFER_KIND) == 0)
            map_set(w->arena, &names.buffers, name_key(name_of(&names, record)),
                    arena_copy(w->arena, &record, sizeof record));
    }
    return names;
}

/* ---- Members */

typedef struct Type {
    uint32_t shape, scalar, rows, columns, elements, member_count, members;
} Type;

enum { SCALAR, VECTOR, ROW_MAJOR, COLUMN_MAJOR, STRUCTURE = 5 };

static Type read_type(const DxbcNames *names, uint64_t record) {
    uint32_t kind = field(names, record, 0), size = field(names, record, 1), counts = field(names, record, 2);
    return (Type){kind & 0xffff,   kind >> 16,   size & 0xffff,          size >> 16,
                  counts & 0xffff, counts >> 16, field(names, record, 3)};
}

/* A bool and the types of minimum precision take 32 bits here too. A double stays without a name in a program that
 * has no use for it, as declaring it would raise the Metal version. */
static DxScalar scalar_of(const DxbcNames *names, uint32_t number) {
    enum { SIGNED = 2, SINGLE = 3, DOUBLE = 39, FIRST_MINIMUM_FLOAT = 52, LAST_MINIMUM_FLOAT = 54 };
    if (number == SINGLE || (number >= FIRST_MINIMUM_FLOAT && number <= LAST_MINIMUM_FLOAT))
        return DX_FLOAT;
    if (number == DOUBLE)
        return names->has_doubles ? DX_DOUBLE : DX_VOID;
    return number == SIGNED ? DX_INT : DX_UINT;
}

static void add_member(DxbcNames *names, DxResource *buffer, DxMember member) {
    /* The program declares only as many rows as it reads, and the host need bind no more. */
    uint32_t size = buffer->size ? buffer->size : DX_MOST_ROWS * DX_ROW_BYTES;
    uint32_t room = member.offset < size ? (size - member.offset) / DX_ROW_BYTES : 0;
    if (member.length > room && room)
        member.length = room;
    list_push(names->writer->arena, &buffer->members, member);
}

/* `size` is in bytes, and 0 if it is not known. */
static void add_variable(DxbcNames *names, DxResource *buffer, DxMember member, uint64_t type_record, uint32_t size,
                         uint32_t depth) {
    enum { MEMBER_BYTES = 12, MEMBER_TYPE = 1, MEMBER_OFFSET = 2 };
    Type type = read_type(names, type_record);
    if (type.shape <= COLUMN_MAJOR && type.rows <= 4 && type.columns <= 4) {
        uint32_t vectors = type.shape == COLUMN_MAJOR ? type.columns : type.rows;
        member.type = dx_type(scalar_of(names, type.scalar), type.shape == COLUMN_MAJOR ? type.rows : type.columns);
        member.length = type.elements ? type.elements * vectors : vectors > 1 ? vectors : 0;
        add_member(names, buffer, member);
    } else if (type.shape == STRUCTURE && type.elements) {
        member.type = dx_type(DX_FLOAT, 4);
        member.length = size / DX_ROW_BYTES;
        if (member.length)
            add_member(names, buffer, member);
    } else if (type.shape == STRUCTURE && depth < MOST_DEPTH) {
        for (uint64_t i = 0; i < type.member_count && names->budget; i++) {
            uint64_t record = type.members + i * MEMBER_BYTES;
            const char *outer = strlen(member.name) <= LONGEST_NAME ? member.name : "";
            DxMember inner = {arena_format(names->writer->arena, "%s_%s", outer, name_of(names, record)),
                              .offset = member.offset + field(names, record, MEMBER_OFFSET)};
            names->budget--;
            add_variable(names, buffer, inner, field(names, record, MEMBER_TYPE), 0, depth + 1);
        }
    }
}

static void add_variables(DxbcNames *names, DxResource *buffer, uint64_t record) {
    enum { COUNT = 1, VARIABLES = 2, OFFSET = 1, SIZE = 2, TYPE = 4 };
    for (uint64_t i = 0; i < field(names, record, COUNT) && names->budget; i++) {
        uint64_t variable = field(names, record, VARIABLES) + i * (names->version >= 0x50 ? 40 : 24);
        DxMember member = {name_of(names, variable), .offset = field(names, variable, OFFSET)};
        names->budget--;
        add_variable(names, buffer, member, field(names, variable, TYPE), field(names, variable, SIZE), 0);
    }
}

void dxbc_name_resource(DxbcNames *names, DxResource *resource) {
    const Binding *binding =
        map_get(&names->bindings, register_key(resource->register_class, resource->space, resource->first_register));
    if (!binding)
        return;
    resource->name = binding->name;
    if (binding->count > 1)
        resource->name =
            arena_format(names->writer->arena, "%s[%u]", binding->name, resource->first_register - binding->first);
    const uint64_t *buffer = map_get(&names->buffers, name_key(binding->name));
    if (buffer && resource->shape == DX_CONSTANT_BUFFER)
        add_variables(names, resource, *buffer);
}
