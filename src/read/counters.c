/* Finds the hidden counters of HLSL's structured buffers, and their buffers: by decoration, else by name. */
#include "d3d/declarations.h"
#include "read/reader.h"

static MapKey id_key(uint32_t id) {
    return (MapKey){id, 0};
}

static MapKey name_key(const char *name) {
    return map_key_of_bytes(name, strlen(name));
}

static void index_decorations(Reader *reader) {
    list_for_each (uint32_t, id, &reader->module->variables) {
        uint32_t counter = spirv_decoration(spirv_notes(reader->module, *id), SpvDecorationCounterBuffer, 0);
        if (counter)
            map_set(&reader->shader->arena, &reader->counter_owners, id_key(counter), id);
    }
    reader->has_indexed_counters = true;
}

/* A name that two variables have, as in two namespaces, gives id 0. Any view of the heap will do, though. */
static void index_names(Reader *reader) {
    static const uint32_t no_id = 0;
    list_for_each (uint32_t, id, &reader->module->variables) {
        const char *name = spirv_notes(reader->module, *id)->name;
        if (!name || !*name)
            continue;
        bool is_taken = map_get(&reader->variables_by_name, name_key(name)) && !strstr(name, "ResourceDescriptorHeap");
        map_set(&reader->shader->arena, &reader->variables_by_name, name_key(name), is_taken ? (void *)&no_id : id);
    }
}

static uint32_t find_by_name(Reader *reader, const char *name) {
    if (!reader->variables_by_name.count)
        index_names(reader);
    const uint32_t *id = map_get(&reader->variables_by_name, name_key(name));
    return id ? *id : 0;
}

/* Every writable buffer that HLSL can declare is an array, so a lone integer is a counter even without its name. */
static bool has_shape_of_counter(const Reader *reader, const IrType *pointer) {
    enum { DXC_GENERATOR = 14 };
    const IrType *block = ir_innermost(pointer->element);
    bool is_hlsl =
        reader->module->source_language == SpvSourceLanguageHLSL || reader->module->generator >> 16 == DXC_GENERATOR;
    return is_hlsl && !(pointer->qualifiers & IR_CONST) && block->kind == IR_TYPE_STRUCT &&
           block->record->members.count == 1 && block->record->members.items[0].type->kind == IR_TYPE_INT;
}

void read_counter(Reader *reader, IrInst *inst) {
    IrVariable *variable = inst->variable;
    if (!reader->has_indexed_counters)
        index_decorations(reader);
    const uint32_t *decorated = map_get(&reader->counter_owners, id_key(variable->id));
    const char *name = variable->notes->name, *counted = name ? d3d_counted_name(&reader->shader->arena, name) : NULL;
    if (decorated)
        variable->counter_of = *decorated;
    else if (counted && find_by_name(reader, name))
        variable->counter_of = find_by_name(reader, counted);
    variable->is_counter = decorated || counted || has_shape_of_counter(reader, inst->type);
}
