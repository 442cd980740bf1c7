// Each new entry function marks the outputs as unset, calls the old one, and stores the outputs in the table.
#include "reference/wrap.h"

#include "base/keep.h"
#include "reference/emitted.h"
#include "reference/wrapper.h"

enum { CAPABILITY_MULTIVIEW = 4439 };

static Leaves leaves_of(const Wrapper *wrapper, Part part) {
    return wrapper->table->sections[part].leaves;
}

static uint32_t index_from(Wrapper *wrapper, uint32_t built_in, uint32_t first) {
    uint32_t index = wrapper_index(wrapper, built_in);
    return COMPUTE(&wrapper->editor, OP_I_SUB, wrapper->uint_type, index, editor_constant(&wrapper->editor, first));
}

static void wrap_vertex(Wrapper *wrapper, const Chain *chain, const Drawing *drawing) {
    Editor *editor = &wrapper->editor;
    Leaves outputs = leaves_of(wrapper, KEPT_VERTICES);
    wrapper_begin_entry(wrapper);
    wrapper_mark_unset(wrapper, outputs, 0);
    wrapper_call_old_entry(wrapper);

    uint32_t group = index_from(wrapper, BUILT_IN_INSTANCE_INDEX, drawing->first_instance), view = 0;
    if (drawing->view_count) {
        EMIT(&editor->capabilities, OP_CAPABILITY, CAPABILITY_MULTIVIEW);
        view = index_from(wrapper, BUILT_IN_VIEW_INDEX, drawing->first_view);
        group = wrapper_scale(wrapper, group, editor_constant(editor, drawing->view_count), view);
    }
    uint32_t item =
        wrapper_item(wrapper, KEPT_VERTICES, group, index_from(wrapper, BUILT_IN_VERTEX_INDEX, drawing->first_vertex));
    wrapper_save(wrapper, outputs, 0, item);
    if (scene_views_are_instances(chain, drawing))
        wrapper_store_word(wrapper, item, WORD_LAYER, view);
}

static void wrap_control(Wrapper *wrapper) {
    Leaves points = leaves_of(wrapper, KEPT_VERTICES), constants = leaves_of(wrapper, KEPT_PATCHES);
    wrapper_begin_entry(wrapper);
    uint32_t patch = wrapper_index(wrapper, BUILT_IN_PRIMITIVE_ID),
             point = wrapper_index(wrapper, BUILT_IN_INVOCATION_ID);
    wrapper_mark_unset(wrapper, points, point);
    wrapper_mark_unset(wrapper, constants, 0);
    wrapper_barrier(wrapper);
    wrapper_call_old_entry(wrapper);
    wrapper_barrier(wrapper);
    wrapper_save(wrapper, points, point, wrapper_item(wrapper, KEPT_VERTICES, patch, point));
    wrapper_save(wrapper, constants, 0,
                 wrapper_item(wrapper, KEPT_PATCHES, patch, editor_constant(&wrapper->editor, 0)));
}

// Vertices come in any order, so each takes the next free record and says where it lies. The spare record counts them.
static void wrap_evaluation(Wrapper *wrapper) {
    Editor *editor = &wrapper->editor;
    Leaves outputs = leaves_of(wrapper, KEPT_VERTICES);
    wrapper_begin_entry(wrapper);
    wrapper_mark_unset(wrapper, outputs, 0);
    wrapper_call_old_entry(wrapper);

    uint32_t number = wrapper_take_number(wrapper, KEPT_VERTICES);
    uint32_t item = wrapper_item(wrapper, KEPT_VERTICES, number, editor_constant(editor, 0)), at[2];
    wrapper_save(wrapper, outputs, 0, item);
    wrapper_built_in(wrapper, BUILT_IN_TESS_COORD, SCALAR_FLOAT, 2, at);
    wrapper_store_word(wrapper, item, WORD_TESS_COORD, at[0]);
    wrapper_store_word(wrapper, item, WORD_TESS_COORD + 1, at[1]);
    wrapper_store_word(wrapper, item, WORD_PATCH, wrapper_index(wrapper, BUILT_IN_PRIMITIVE_ID));
}

// ---- Tasks and meshes

static uint32_t threadgroup_number(Wrapper *wrapper) {
    uint32_t at[3], count[3];
    wrapper_built_in(wrapper, BUILT_IN_GROUP_ID, SCALAR_UINT, 3, at);
    wrapper_built_in(wrapper, BUILT_IN_GROUP_COUNT, SCALAR_UINT, 3, count);
    return wrapper_scale(wrapper, wrapper_scale(wrapper, at[2], count[1], at[1]), count[0], at[0]);
}

// Emitting ends the shader, so the payload is stored just before. No mesh is started.
static void store_task(void *context, const uint32_t *emit) {
    Wrapper *wrapper = context;
    uint32_t zero = editor_constant(&wrapper->editor, 0);
    wrapper_barrier(wrapper);
    uint32_t item = wrapper_item(wrapper, KEPT_THREADGROUPS, threadgroup_number(wrapper), zero);
    wrapper_save(wrapper, leaves_of(wrapper, KEPT_THREADGROUPS), 0, item);
    for (uint32_t axis = 0; axis < 3; axis++)
        wrapper_store_word(wrapper, item, WORD_MESH_GRID + axis, emit[1 + axis]);
    EMIT(&wrapper->editor.functions, OP_EMIT_MESH_TASKS, zero, zero, zero);
}

static void wrap_task(Wrapper *wrapper) {
    editor_replace(&wrapper->editor, OP_EMIT_MESH_TASKS, store_task, wrapper);
    wrapper_begin_entry(wrapper);
    wrapper_mark_unset(wrapper, leaves_of(wrapper, KEPT_THREADGROUPS), 0);
    wrapper_barrier(wrapper);
    wrapper_call_old_entry(wrapper);
}

typedef struct {
    Editor *editor;
    uint32_t vertices, primitives; // variables
} MeshCounts;

static void store_counts(void *context, const uint32_t *set_outputs) {
    const MeshCounts *counts = context;
    EMIT(&counts->editor->functions, OP_STORE, counts->vertices, set_outputs[1]);
    EMIT(&counts->editor->functions, OP_STORE, counts->primitives, set_outputs[2]);
}

// The threads share out the first `count` items. Without a `group` they mark them as unset, and else store them.
static void visit_mesh_items(Wrapper *wrapper, Part part, uint32_t thread, uint32_t count, uint32_t group) {
    const uint32_t *size = wrapper->editor.module->group_size;
    Loop loop =
        wrapper_begin_loop(wrapper, thread, count, editor_constant(&wrapper->editor, size[0] * size[1] * size[2]));
    if (group)
        wrapper_save(wrapper, leaves_of(wrapper, part), loop.index, wrapper_item(wrapper, part, group, loop.index));
    else
        wrapper_mark_unset(wrapper, leaves_of(wrapper, part), loop.index);
    wrapper_end_loop(wrapper, loop);
}

static void load_payload(Wrapper *wrapper) {
    uint32_t zero = editor_constant(&wrapper->editor, 0);
    if (wrapper->payload == STORAGE_PRIVATE)
        wrapper_load(wrapper, leaves_of(wrapper, GIVEN_PAYLOADS), 0, wrapper_item(wrapper, GIVEN_PAYLOADS, zero, zero));
}

// A mesh shader may not read its outputs, so they move to workgroup memory. Without primitives, no vertex counts.
static void wrap_mesh(Wrapper *wrapper) {
    Editor *editor = &wrapper->editor;
    wrapper->outputs = STORAGE_WORKGROUP;
    editor_move_variables(editor, STORAGE_OUTPUT, STORAGE_WORKGROUP);
    MeshCounts counts = {.editor = editor};
    counts.vertices = editor_variable(editor, STORAGE_WORKGROUP, wrapper->uint_type);
    counts.primitives = editor_variable(editor, STORAGE_WORKGROUP, wrapper->uint_type);
    editor_replace(editor, OP_SET_MESH_OUTPUTS, store_counts, &counts);

    wrapper_begin_entry(wrapper);
    load_payload(wrapper);
    uint32_t zero = editor_constant(editor, 0), thread = wrapper_index(wrapper, BUILT_IN_LOCAL_INDEX);
    store_counts(&counts, (uint32_t[]){0, zero, zero});
    for (Part part = KEPT_VERTICES; part <= KEPT_PRIMITIVES; part++)
        if (wrapper->table->sections[part].groups)
            visit_mesh_items(wrapper, part, thread, editor_constant(editor, wrapper->table->sections[part].per_group),
                             0);
    wrapper_barrier(wrapper);
    wrapper_call_old_entry(wrapper);
    wrapper_barrier(wrapper);

    uint32_t group = threadgroup_number(wrapper);
    uint32_t primitives = COMPUTE(editor, OP_LOAD, wrapper->uint_type, counts.primitives);
    uint32_t vertices = COMPUTE(editor, OP_LOAD, wrapper->uint_type, counts.vertices);
    uint32_t is_empty = COMPUTE(editor, OP_I_EQUAL, editor_type(editor, OP_TYPE_BOOL, NULL, 0), primitives, zero);
    wrapper_store_word(wrapper, wrapper_item(wrapper, KEPT_THREADGROUPS, group, zero), WORD_PRIMITIVE_COUNT,
                       primitives);
    visit_mesh_items(wrapper, KEPT_VERTICES, thread,
                     COMPUTE(editor, OP_SELECT, wrapper->uint_type, is_empty, zero, vertices), group);
    visit_mesh_items(wrapper, KEPT_PRIMITIVES, thread, primitives, group);
}

// Mesa heeds how the members of a fragment's input are interpolated only if the struct is a block.
static const SpirvModule *with_zeros(const SpirvModule *module, const PipelineShader *shader) {
    Editor editor = editor_open(module);
    for (size_t i = 0; i < module->variable_count && module->model == MODEL_FRAGMENT; i++)
        if (module->variables[i]->storage == STORAGE_INPUT && module->variables[i]->type->kind == SPIRV_STRUCT)
            editor_make_block(&editor, module->variables[i]->id);
    return editor_close(&editor, shader);
}

const SpirvModule *wrap_module(const Chain *chain, Stage stage, const Scene *scene) {
    const PipelineShader *shader = &scene->pipeline->shaders[stage];
    bool keeps = stage == chain_last(chain) && stage != STAGE_FRAGMENT && !scene->pipeline->drawing.feedback_counts;
    bool takes_payload = stage == STAGE_MESH && scene->table && scene->table->sections[GIVEN_PAYLOADS].groups;
    if (!keeps && !takes_payload)
        return with_zeros(chain->modules[stage], shader);

    Wrapper wrapper = wrapper_open(chain->modules[stage], scene->table);
    if (takes_payload) {
        wrapper.payload = STORAGE_PRIVATE;
        editor_move_variables(&wrapper.editor, STORAGE_PAYLOAD, STORAGE_PRIVATE);
    }
    if (!keeps) {
        wrapper_begin_entry(&wrapper);
        load_payload(&wrapper);
        wrapper_call_old_entry(&wrapper);
    } else if (stage == STAGE_VERTEX) {
        wrap_vertex(&wrapper, chain, &scene->pipeline->drawing);
    } else if (stage == STAGE_CONTROL) {
        wrap_control(&wrapper);
    } else if (stage == STAGE_EVALUATION) {
        wrap_evaluation(&wrapper);
    } else if (stage == STAGE_GEOMETRY) {
        emitted_wrap(&wrapper, chain_option(chain, SMELT_OPTION_RASTERIZED_STREAM));
    } else if (stage == STAGE_TASK) {
        wrap_task(&wrapper);
    } else {
        wrap_mesh(&wrapper);
    }
    return wrapper_close(&wrapper, shader);
}
