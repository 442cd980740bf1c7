// Metadata: the trees of strings and constants in which DXIL keeps its entry point, signatures and resources.
#include "bytecode/dxil/llvm/reader.h"
#include <string.h>

enum {
    METADATA_STRING = 1,
    METADATA_VALUE = 2,
    METADATA_NODE = 3,
    METADATA_NAME_OF_NEXT = 4,
    METADATA_DISTINCT_NODE = 5,
    METADATA_KIND = 6,
    METADATA_NAMED_NODE = 10,
};

// A list may mention metadata that comes later, and fills it in then.
static LlvmMetadata *metadata_at(LlvmReader *reader, uint64_t number) {
    LlvmMetadata *metadata = map_get(&reader->metadata, map_key(reader, number));
    if (!metadata) {
        metadata = arena_new(reader->arena, LlvmMetadata);
        map_set(reader->arena, &reader->metadata, map_key(reader, number), metadata);
    }
    return metadata;
}

// Where an item can be null, that is 0 and the others count from 1.
static void take_items(LlvmReader *reader, LlvmMetadata *list, bool can_be_null) {
    list->count = llvm_left(reader);
    list->items = arena_array(reader->arena, const LlvmMetadata *, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        uint64_t number = llvm_take(reader);
        list->items[i] = can_be_null && !number ? NULL : metadata_at(reader, number - can_be_null);
    }
}

void llvm_read_metadata(LlvmReader *reader, BitBlock *block) {
    const char *name = "";
    while (llvm_next_record(reader, block)) {
        switch (reader->record.code) {
        case METADATA_STRING: metadata_at(reader, reader->metadata_count++)->string = llvm_take_string(reader); break;
        case METADATA_VALUE:
            llvm_take(reader); // its type
            metadata_at(reader, reader->metadata_count++)->value = llvm_value(reader, llvm_take(reader));
            break;
        case METADATA_NODE:
        case METADATA_DISTINCT_NODE: take_items(reader, metadata_at(reader, reader->metadata_count++), true); break;
        case METADATA_NAME_OF_NEXT: name = llvm_take_string(reader); break;
        case METADATA_NAMED_NODE: {
            LlvmMetadata *list = arena_new(reader->arena, LlvmMetadata);
            take_items(reader, list, false);
            list_push(reader->arena, &reader->module.named, (LlvmNamedMetadata){name, list});
            break;
        }
        case METADATA_KIND: {
            uint64_t kind = llvm_take(reader);
            if (strcmp(llvm_take_string(reader), "dx.precise") == 0)
                reader->precise_kind = kind + 1;
            break;
        }
        default: reader->metadata_count++; break; // debug information
        }
    }
}

const LlvmMetadata *llvm_named(const LlvmModule *module, const char *name) {
    list_for_each (const LlvmNamedMetadata, named, &module->named)
        if (strcmp(named->name, name) == 0)
            return named->list;
    return NULL;
}

const LlvmMetadata *llvm_item(const LlvmMetadata *list, uint32_t index) {
    return index < llvm_count(list) ? list->items[index] : NULL;
}

const LlvmValue *llvm_item_value(const LlvmMetadata *list, uint32_t index) {
    const LlvmMetadata *item = llvm_item(list, index);
    return item ? item->value : NULL;
}

uint32_t llvm_item_number(const LlvmMetadata *list, uint32_t index) {
    const LlvmValue *value = llvm_item_value(list, index);
    return value && value->op == LLVM_NUMBER ? (uint32_t)value->bits : 0;
}

const char *llvm_item_string(const LlvmMetadata *list, uint32_t index) {
    const LlvmMetadata *item = llvm_item(list, index);
    return item && item->string ? item->string : "";
}

uint32_t llvm_find_tag(const LlvmMetadata *list, uint32_t tag) {
    enum { MOST_TAGS = 32 }; // more than DXIL has; many can share one list, so a longer search could be quadratic
    for (uint32_t i = 0; i + 1 < llvm_count(list) && i < 2 * MOST_TAGS; i += 2)
        if (llvm_item_number(list, i) == tag)
            return i + 1;
    return UINT32_MAX;
}
