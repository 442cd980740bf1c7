// Names the members of constant buffers, from the annotations that reflection attaches to LLVM's structs.
//
//     struct Light { float3 color; };  cbuffer C { Light sun; float2x2 turn; }   ->   sun_color, turn[2]
#include "base/text.h"
#include "bytecode/dxil/translator.h"

enum { TAG_MATRIX = 2, TAG_OFFSET = 3, TAG_NAME = 6, TAG_COMPONENT_TYPE = 7 };

// Structs can share their parts, so a small file can describe more members than fit in memory. The rest go unnamed.
enum { MOST_MEMBERS = 1 << 16 };

typedef struct Namer {
    Translator *t;
    DxResource *resource;
    const Map *annotations;
} Namer;

// Reflection is a module of its own, so a struct of the program finds its annotation by name.
static MapKey key_by_name(const LlvmType *type) {
    return map_key_of_bytes(type->name, strlen(type->name));
}

// The list holds a 0, and then pairs of a value of a struct's type and its annotation.
Map dxil_index_annotations(Translator *t, const LlvmModule *reflection) {
    const LlvmMetadata *structs = llvm_item(llvm_named(reflection, "dx.typeAnnotations"), 0);
    Map annotations = {0};
    for (uint32_t i = 1; llvm_item_number(structs, 0) == 0 && i + 1 < llvm_count(structs); i += 2) {
        const LlvmValue *value = llvm_item_value(structs, i);
        if (value)
            map_set(t->arena, &annotations, map_key(value->type, 0), (void *)llvm_item(structs, i + 1));
        if (value && value->type->name && t->is_library)
            map_set(t->arena, &t->payload_names, key_by_name(value->type), (void *)llvm_item(structs, i + 1));
    }
    return annotations;
}

void dxil_name_payload(Translator *t, const LlvmType *type, uint32_t id) {
    const LlvmMetadata *annotation = type->name ? map_get(&t->payload_names, key_by_name(type)) : NULL;
    for (uint32_t i = 0; annotation && i < type->count; i++) {
        const LlvmMetadata *tags = llvm_item(annotation, i + 1);
        dx_name(t->w, id, i, llvm_item_string(tags, llvm_find_tag(tags, TAG_NAME)));
    }
}

static void add_members(const Namer *namer, const LlvmType *type, const char *prefix, uint32_t offset);

static void add_member(const Namer *namer, const LlvmType *type, const LlvmMetadata *tags, DxMember member) {
    enum { ROW_MAJOR = 1 };
    Translator *t = namer->t;
    uint64_t length = 1;
    bool is_array = type->kind == LLVM_ARRAY;
    for (; type->kind == LLVM_ARRAY && length <= DX_MOST_ROWS; type = type->element)
        length *= type->count;
    length = length > DX_MOST_ROWS ? 0 : length;
    const LlvmMetadata *matrix = llvm_tagged(tags, TAG_MATRIX);
    DxScalar scalar = dxil_component_type(t, llvm_item_number(tags, llvm_find_tag(tags, TAG_COMPONENT_TYPE)));
    uint32_t components = type->kind == LLVM_VECTOR ? type->count : 1;
    if (matrix) {
        bool is_row_major = llvm_item_number(matrix, 2) == ROW_MAJOR;
        components = llvm_item_number(matrix, is_row_major);
        if (type->kind == LLVM_STRUCT) // else its rows or columns are the innermost array
            length *= llvm_item_number(matrix, !is_row_major);
        is_array = length > 1;
    } else if (type->kind == LLVM_STRUCT && !is_array) {
        add_members(namer, type, member.name, member.offset);
        return;
    } else if (type->kind == LLVM_STRUCT) {
        uint64_t bytes = llvm_item_number(map_get(namer->annotations, map_key(type, 0)), 0);
        length *= (bytes + DX_ROW_BYTES - 1) / DX_ROW_BYTES;
        scalar = DX_FLOAT;
        components = 4;
    }
    if (length - 1 >= DX_MOST_ROWS || components - 1 >= 4)
        return;
    member.type = dx_type(scalar, components);
    member.length = is_array ? (uint32_t)length : 0;
    list_push(t->arena, &namer->resource->members, member);
}

// A struct's annotation is its size, then the tags of each member.
static void add_members(const Namer *namer, const LlvmType *type, const char *prefix, uint32_t offset) {
    Translator *t = namer->t;
    const LlvmMetadata *annotation = map_get(namer->annotations, map_key(type, 0));
    for (uint32_t i = 0; annotation && i < type->count && t->members_seen < MOST_MEMBERS; i++) {
        t->members_seen++;
        const LlvmMetadata *tags = llvm_item(annotation, i + 1);
        DxMember member = {llvm_item_string(tags, llvm_find_tag(tags, TAG_NAME)),
                           .offset = offset + llvm_item_number(tags, llvm_find_tag(tags, TAG_OFFSET))};
        // A ConstantBuffer<T> is a struct whose one member is the T, and its name would only repeat the buffer's.
        if (!*prefix && type->count == 1 && type->members[0]->kind == LLVM_STRUCT && !llvm_tagged(tags, TAG_MATRIX))
            member.name = "";
        else if (*prefix && strlen(prefix) < LLVM_LONGEST_NAME)
            member.name = arena_format(t->arena, "%s_%s", prefix, member.name);
        add_member(namer, type->members[i], tags, member);
    }
}

void dxil_name_members(Translator *t, DxResource *resource, const Map *annotations, const LlvmType *type) {
    if (type)
        add_members(&(Namer){t, resource, annotations}, type, "", 0);
}
