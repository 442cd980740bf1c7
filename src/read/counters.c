/* Finds the hidden counters of HLSL's structured buffers: by decoration, else by DXC's and glslang's names. */
#include "read/reader.h"

static MapKey id_key(uint32_t id) {
    return (MapKey){id, 0};
}

static void index_decorations(Reader *reader) {
    list_for_each (uint32_t, id, &reader->module->variables) {
        uint32_t counter = spirv_decoration(spirv_notes(reader->module, *id), SpvDecorationCounterBuffer, 0);
        if (counter)
            map_set(&reader->shader->arena, &reader->counter_owners, id_key(counter), id);
    }
    reader->has_indexed_counters = true;
}

static void index_names(Reader *reader) {
    list_for_each (uint32_t, id, &reader->module->variables) {
        const char *name = spirv_notes(reader->module, *id)->name;
        if (name && *name)
            map_set(&reader->shader->arena, &reader->variables_by_name, map_key_of_bytes(name, strlen(name)), id);
    }
}

static const uint32_t *find_by_name(Reader *reader, const char *name) {
    static const char prefix[] = "counter.var.", suffix[] = "@count";
    size_t length = strlen(name), prefix_length = sizeof prefix - 1, suffix_length = sizeof suffix - 1;
    if (strncmp(name, prefix, prefix_length) == 0) {
        name += prefix_length;
        length -= prefix_length;
    } else if (length > suffix_length && strcmp(name + length - suffix_length, suffix) == 0) {
        length -= suffix_length;
    } else {
        return NULL;
    }
    if (!reader->variables_by_name.count)
        index_names(reader);
    return map_get(&reader->variables_by_name, map_key_of_bytes(name, length));
}

uint32_t read_counter_owner(Reader *reader, const IrVariable *variable) {
    if (variable->storage != SpvStorageClassStorageBuffer)
        return 0;
    if (!reader->has_indexed_counters)
        index_decorations(reader);
    const uint32_t *owner = map_get(&reader->counter_owners, id_key(variable->id));
    if (!owner && variable->notes->name)
        owner = find_by_name(reader, variable->notes->name);
    return owner ? *owner : 0;
}
