#include "reference/wrapper.h"

#include "base/keep.h"

enum { SCOPE_DEVICE = 1, SCOPE_WORKGROUP = 2, SCOPE_INVOCATION = 4, SCOPE_QUEUE_FAMILY = 5 };
enum { ACQUIRE_RELEASE_WORKGROUP_MEMORY = 0x108, CAPABILITY_VULKAN_MEMORY_MODEL = 5345 };

static const Scalar uint_scalar = {SCALAR_UINT, sizeof(Word)};

Wrapper wrapper_open(const SpirvModule *module, const Table *table) {
    Wrapper wrapper = {
        .editor = editor_open(module), .table = table, .outputs = STORAGE_OUTPUT, .payload = STORAGE_PAYLOAD};
    Editor *editor = &wrapper.editor;
    wrapper.uint_type = editor_scalar_type(editor, uint_scalar);
    wrapper.old_entry = editor->entry_function;
    if (!table)
        return wrapper;
    uint32_t array = TYPE(editor, OP_TYPE_RUNTIME_ARRAY, wrapper.uint_type);
    uint32_t block = TYPE(editor, OP_TYPE_STRUCT, array);
    wrapper.table_variable = editor_variable(editor, STORAGE_BUFFER, block);
    EMIT(&editor->annotations, OP_DECORATE, array, DECORATION_ARRAY_STRIDE, sizeof(Word));
    EMIT(&editor->annotations, OP_DECORATE, block, DECORATION_BLOCK);
    EMIT(&editor->annotations, OP_MEMBER_DECORATE, block, 0, DECORATION_OFFSET, 0);
    EMIT(&editor->annotations, OP_DECORATE, wrapper.table_variable, DECORATION_SET, table->resource.set);
    EMIT(&editor->annotations, OP_DECORATE, wrapper.table_variable, DECORATION_BINDING, table->resource.binding);
    return wrapper;
}

void wrapper_begin_entry(Wrapper *wrapper) {
    Editor *editor = &wrapper->editor;
    uint32_t void_type = editor_type(editor, OP_TYPE_VOID, NULL, 0);
    editor->entry_function = COMPUTE(editor, OP_FUNCTION, void_type, 0, TYPE(editor, OP_TYPE_FUNCTION, void_type));
    uint32_t label = editor->next_id++;
    EMIT(&editor->functions, OP_LABEL, label);
}

void wrapper_call_old_entry(Wrapper *wrapper) {
    uint32_t void_type = editor_type(&wrapper->editor, OP_TYPE_VOID, NULL, 0);
    COMPUTE(&wrapper->editor, OP_FUNCTION_CALL, void_type, wrapper->old_entry);
}

const SpirvModule *wrapper_close(Wrapper *wrapper, const PipelineShader *shader) {
    editor_emit(&wrapper->editor.functions, OP_RETURN, NULL, 0);
    editor_emit(&wrapper->editor.functions, OP_FUNCTION_END, NULL, 0);
    return editor_close(&wrapper->editor, shader);
}

// ---- Values

static uint32_t convert(Editor *editor, uint32_t value, Scalar from, Scalar to) {
    if (from.size == to.size && from.kind == to.kind)
        return value;
    Opcode resize = to.kind == SCALAR_FLOAT ? OP_F_CONVERT : to.kind == SCALAR_INT ? OP_S_CONVERT : OP_U_CONVERT;
    return COMPUTE(editor, from.size == to.size ? OP_BITCAST : resize, editor_scalar_type(editor, to), value);
}

static uint32_t to_word(Wrapper *wrapper, uint32_t value, Scalar scalar) {
    Editor *editor = &wrapper->editor;
    Scalar wide = {scalar.kind, sizeof(Word)};
    if (scalar.kind == SCALAR_BOOL)
        return COMPUTE(editor, OP_SELECT, wrapper->uint_type, value, editor_constant(editor, 1),
                       editor_constant(editor, 0));
    return convert(editor, convert(editor, value, scalar, wide), wide, uint_scalar);
}

static uint32_t from_word(Wrapper *wrapper, uint32_t word, Scalar scalar) {
    Editor *editor = &wrapper->editor;
    Scalar wide = {scalar.kind, sizeof(Word)};
    if (scalar.kind == SCALAR_BOOL)
        return COMPUTE(editor, OP_I_EQUAL, editor_scalar_type(editor, scalar), word, editor_constant(editor, 1));
    return convert(editor, convert(editor, word, uint_scalar, wide), wide, scalar);
}

static uint32_t leaf_pointer(Wrapper *wrapper, const Leaf *leaf, uint32_t element, uint32_t component) {
    Editor *editor = &wrapper->editor;
    uint32_t operands[MAX_LEAF_DEPTH + 3] = {leaf->variable->id};
    size_t count = 1;
    if (leaf->arrayed)
        operands[count++] = element;
    for (uint32_t i = 0; i < leaf->depth; i++)
        operands[count++] = editor_constant(editor, leaf->path[i]);
    if ((leaf->length > 1 && !leaf->wide.size) || leaf->is_array)
        operands[count++] = editor_constant(editor, component);
    SpirvStorage storage = leaf->variable->storage;
    storage = storage == STORAGE_OUTPUT ? wrapper->outputs : storage == STORAGE_PAYLOAD ? wrapper->payload : storage;
    uint32_t type =
        TYPE(editor, OP_TYPE_POINTER, storage, editor_scalar_type(editor, leaf->wide.size ? leaf->wide : leaf->scalar));
    return editor_compute(editor, OP_ACCESS_CHAIN, type, operands, count);
}

static uint32_t read_both_words(Wrapper *wrapper, const Leaf *leaf, uint32_t pointer) {
    Editor *editor = &wrapper->editor;
    uint32_t value = COMPUTE(editor, OP_LOAD, editor_scalar_type(editor, leaf->wide), pointer);
    return COMPUTE(editor, OP_BITCAST, TYPE(editor, OP_TYPE_VECTOR, wrapper->uint_type, 2), value);
}

static uint32_t with_word(Wrapper *wrapper, const Leaf *leaf, uint32_t pointer, uint32_t component, uint32_t word) {
    Editor *editor = &wrapper->editor;
    uint32_t words = read_both_words(wrapper, leaf, pointer);
    words = COMPUTE(editor, OP_COMPOSITE_INSERT, TYPE(editor, OP_TYPE_VECTOR, wrapper->uint_type, 2), word, words,
                    component);
    return COMPUTE(editor, OP_BITCAST, editor_scalar_type(editor, leaf->wide), words);
}

static uint32_t read_leaf(Wrapper *wrapper, const Leaf *leaf, uint32_t element, uint32_t component) {
    uint32_t pointer = leaf_pointer(wrapper, leaf, element, component);
    uint32_t type = editor_scalar_type(&wrapper->editor, leaf->scalar);
    if (leaf->wide.size)
        return COMPUTE(&wrapper->editor, OP_COMPOSITE_EXTRACT, type, read_both_words(wrapper, leaf, pointer),
                       component);
    return to_word(wrapper, COMPUTE(&wrapper->editor, OP_LOAD, type, pointer), leaf->scalar);
}

static void write_leaf(Wrapper *wrapper, const Leaf *leaf, uint32_t element, uint32_t component, uint32_t word) {
    uint32_t pointer = leaf_pointer(wrapper, leaf, element, component);
    uint32_t value =
        leaf->wide.size ? with_word(wrapper, leaf, pointer, component, word) : from_word(wrapper, word, leaf->scalar);
    EMIT(&wrapper->editor.functions, OP_STORE, pointer, value);
}

void wrapper_built_in(Wrapper *wrapper, uint32_t built_in, ScalarKind kind, uint32_t length, uint32_t *components) {
    Editor *editor = &wrapper->editor;
    const Leaf *leaf = interface_built_in(interface_leaves(editor->module, STORAGE_INPUT), built_in);
    SpirvVariable variable = {.storage = STORAGE_INPUT};
    Leaf added = {.variable = &variable, .scalar = {kind, sizeof(Word)}, .length = length > 1 ? 3 : 1};
    if (!leaf) {
        uint32_t type = editor_scalar_type(editor, added.scalar);
        variable.id = editor_variable(editor, STORAGE_INPUT, length > 1 ? TYPE(editor, OP_TYPE_VECTOR, type, 3) : type);
        EMIT(&editor->annotations, OP_DECORATE, variable.id, DECORATION_BUILT_IN, built_in);
    }
    for (uint32_t i = 0; i < length; i++)
        components[i] = read_leaf(wrapper, leaf ? leaf : &added, 0, i);
}

uint32_t wrapper_index(Wrapper *wrapper, uint32_t built_in) {
    uint32_t value = 0;
    wrapper_built_in(wrapper, built_in, SCALAR_UINT, 1, &value);
    return value;
}

uint32_t wrapper_scale(Wrapper *wrapper, uint32_t a, uint32_t factor, uint32_t b) {
    uint32_t product = COMPUTE(&wrapper->editor, OP_I_MUL, wrapper->uint_type, a, factor);
    return COMPUTE(&wrapper->editor, OP_I_ADD, wrapper->uint_type, product, b);
}

// In a control shader, a barrier orders the outputs without being told to.
void wrapper_barrier(Wrapper *wrapper) {
    Editor *editor = &wrapper->editor;
    bool is_control = editor->module->model == MODEL_CONTROL;
    uint32_t workgroup = editor_constant(editor, SCOPE_WORKGROUP);
    uint32_t scope = is_control ? editor_constant(editor, SCOPE_INVOCATION) : workgroup;
    uint32_t semantics = editor_constant(editor, is_control ? 0 : ACQUIRE_RELEASE_WORKGROUP_MEMORY);
    EMIT(&editor->functions, OP_CONTROL_BARRIER, workgroup, scope, semantics);
}

// ---- The table

uint32_t wrapper_item(Wrapper *wrapper, Part part, uint32_t group, uint32_t item) {
    Editor *editor = &wrapper->editor;
    const Section *section = &wrapper->table->sections[part];
    uint32_t spare = editor_constant(editor, section->groups);
    uint32_t fits = COMPUTE(editor, OP_U_LESS_THAN, editor_type(editor, OP_TYPE_BOOL, NULL, 0), group, spare);
    group = COMPUTE(editor, OP_SELECT, wrapper->uint_type, fits, group, spare);
    item = wrapper_scale(wrapper, group, editor_constant(editor, section->per_group), item);
    return wrapper_scale(wrapper, item, editor_constant(editor, section->span * RECORD_WORDS),
                         editor_constant(editor, section->first * RECORD_WORDS));
}

uint32_t wrapper_take_number(Wrapper *wrapper, Part part) {
    Editor *editor = &wrapper->editor;
    uint32_t zero = editor_constant(editor, 0), one = editor_constant(editor, 1);
    uint32_t spare = wrapper_item(wrapper, part, editor_constant(editor, UINT32_MAX), zero);
    uint32_t counter = wrapper_word_pointer(wrapper, spare, WORD_PRIMITIVE_COUNT);
    bool has_queues =
        spirv_has_capability(editor->module, CAPABILITY_VULKAN_MEMORY_MODEL, CAPABILITY_VULKAN_MEMORY_MODEL);
    uint32_t scope = editor_constant(editor, has_queues ? SCOPE_QUEUE_FAMILY : SCOPE_DEVICE);
    return COMPUTE(editor, OP_ATOMIC_I_ADD, wrapper->uint_type, counter, scope, zero, one);
}

uint32_t wrapper_word_pointer(Wrapper *wrapper, uint32_t item, uint32_t word) {
    Editor *editor = &wrapper->editor;
    uint32_t index = COMPUTE(editor, OP_I_ADD, wrapper->uint_type, item, editor_constant(editor, word));
    uint32_t type = TYPE(editor, OP_TYPE_POINTER, STORAGE_BUFFER, wrapper->uint_type);
    return COMPUTE(editor, OP_ACCESS_CHAIN, type, wrapper->table_variable, editor_constant(editor, 0), index);
}

void wrapper_store_word(Wrapper *wrapper, uint32_t item, uint32_t word, uint32_t value) {
    uint32_t pointer = wrapper_word_pointer(wrapper, item, word);
    EMIT(&wrapper->editor.functions, OP_STORE, pointer, value);
}

void wrapper_mark_unset(Wrapper *wrapper, Leaves leaves, uint32_t element) {
    uint32_t unset = editor_constant(&wrapper->editor, UNSET_WORD);
    for_each_leaf (leaf, leaves)
        for (uint32_t i = 0; leaf->variable && !leaf->variable->initialized && i < leaf->length; i++)
            write_leaf(wrapper, leaf, element, i, unset);
}

void wrapper_save(Wrapper *wrapper, Leaves leaves, uint32_t element, uint32_t item) {
    for_each_leaf (leaf, leaves)
        for (uint32_t i = 0; leaf->variable && i < leaf->length; i++)
            wrapper_store_word(wrapper, item, leaf->word + i, read_leaf(wrapper, leaf, element, i));
}

void wrapper_load(Wrapper *wrapper, Leaves leaves, uint32_t element, uint32_t item) {
    for_each_leaf (leaf, leaves)
        for (uint32_t i = 0; i < leaf->length; i++) {
            uint32_t pointer = wrapper_word_pointer(wrapper, item, leaf->word + i);
            write_leaf(wrapper, leaf, element, i, COMPUTE(&wrapper->editor, OP_LOAD, wrapper->uint_type, pointer));
        }
}

// ---- Transform feedback

void wrapper_copy(Wrapper *wrapper, const Leaf *from, uint32_t component, const Leaf *to) {
    write_leaf(wrapper, to, 0, 0, read_leaf(wrapper, from, 0, component));
}

Leaf wrapper_add_captured(Wrapper *wrapper, Leaf leaf) {
    enum { CAPABILITY_TRANSFORM_FEEDBACK = 53, CAPABILITY_GEOMETRY_STREAMS = 54 };
    Editor *editor = &wrapper->editor;
    SpirvVariable *variable = KEEP(SpirvVariable, 1);
    variable->id = editor_variable(editor, STORAGE_OUTPUT, editor_scalar_type(editor, leaf.scalar));
    variable->storage = STORAGE_OUTPUT;
    const uint32_t decorations[][2] = {
        {DECORATION_LOCATION, leaf.location},
        {DECORATION_COMPONENT, leaf.component},
        {DECORATION_FEEDBACK_BUFFER, leaf.feedback.buffer},
        {DECORATION_FEEDBACK_STRIDE, leaf.feedback.stride},
        {DECORATION_OFFSET, leaf.feedback.offset},
    };
    for (size_t i = 0; i < COUNT_OF(decorations); i++)
        EMIT(&editor->annotations, OP_DECORATE, variable->id, decorations[i][0], decorations[i][1]);
    EMIT(&editor->capabilities, OP_CAPABILITY, CAPABILITY_TRANSFORM_FEEDBACK);
    if (leaf.stream) {
        EMIT(&editor->annotations, OP_DECORATE, variable->id, DECORATION_STREAM, leaf.stream);
        EMIT(&editor->capabilities, OP_CAPABILITY, CAPABILITY_GEOMETRY_STREAMS);
    }
    leaf.variable = variable;
    leaf.length = 1;
    return leaf;
}

// ---- Loops

Loop wrapper_begin_loop(Wrapper *wrapper, uint32_t first, uint32_t end, uint32_t step) {
    Editor *editor = &wrapper->editor;
    Words *code = &editor->functions;
    Loop loop = {.counter = editor_variable(editor, STORAGE_PRIVATE, wrapper->uint_type), .step = step};
    loop.header = editor->next_id++;
    loop.next = editor->next_id++;
    loop.merge = editor->next_id++;
    uint32_t body = editor->next_id++;
    EMIT(code, OP_STORE, loop.counter, first);
    EMIT(code, OP_BRANCH, loop.header);
    EMIT(code, OP_LABEL, loop.header);
    loop.index = COMPUTE(editor, OP_LOAD, wrapper->uint_type, loop.counter);
    uint32_t goes_on = COMPUTE(editor, OP_U_LESS_THAN, editor_type(editor, OP_TYPE_BOOL, NULL, 0), loop.index, end);
    EMIT(code, OP_LOOP_MERGE, loop.merge, loop.next, 0);
    EMIT(code, OP_BRANCH_CONDITIONAL, goes_on, body, loop.merge);
    EMIT(code, OP_LABEL, body);
    return loop;
}

void wrapper_end_loop(Wrapper *wrapper, Loop loop) {
    Words *code = &wrapper->editor.functions;
    EMIT(code, OP_BRANCH, loop.next);
    EMIT(code, OP_LABEL, loop.next);
    uint32_t stepped = COMPUTE(&wrapper->editor, OP_I_ADD, wrapper->uint_type, loop.index, loop.step);
    EMIT(code, OP_STORE, loop.counter, stepped);
    EMIT(code, OP_BRANCH, loop.header);
    EMIT(code, OP_LABEL, loop.merge);
}
