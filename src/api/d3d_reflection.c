// Reflection in the form of Apple's Metal Shader Converter.
#include "api/result.h"
#include "bind/plan.h"
#include "stage/plan.h"

size_t smelt_result_top_level_count(const SmeltResult *result) {
    return result->shader.bindings ? result->shader.bindings->top_level.count : 0;
}

const SmeltTopLevelEntry *smelt_result_top_level_at(const SmeltResult *result, size_t index) {
    return index < smelt_result_top_level_count(result) ? &result->shader.bindings->top_level.items[index] : NULL;
}

static void write_top_level(Json *json, const SmeltResult *result) {
    static const char *const kinds[] = {"SRV", "UAV", "CBV", "Sampler", "Constant", "Table"};
    json_open_array(json, "TopLevelArgumentBuffer");
    for (size_t i = 0; i < smelt_result_top_level_count(result); i++) {
        const SmeltTopLevelEntry *entry = smelt_result_top_level_at(result, i);
        json_open_object(json, NULL);
        json_unsigned(json, "EltOffset", entry->offset);
        json_string(json, "Name", "");
        json_unsigned(json, "Size", entry->size);
        json_unsigned(json, "Slot", entry->shader_register);
        json_unsigned(json, "Space", entry->space);
        json_string(json, "Type", kinds[entry->kind]);
        json_close_object(json);
    }
    json_close_array(json);
}

// For each register of a class, its entry in the linear layout. Of several spaces, the lowest counts.
static void write_indices(Json *json, const SmeltResult *result, const char *key, SmeltTopLevelKind kind) {
    enum { MOST_REGISTERS = 4096, NO_ENTRY = 0xffff };
    uint32_t *entries = arena_array(json->text.arena, uint32_t, MOST_REGISTERS), count = 0;
    bool is_linear = result->shader.options->d3d_layout == SMELT_D3D_LAYOUT_LINEAR;
    for (size_t i = is_linear ? smelt_result_top_level_count(result) : 0; i--;) {
        const SmeltTopLevelEntry *entry = smelt_result_top_level_at(result, i);
        uint32_t first = entry->shader_register,
                 length = entry->kind == kind ? entry->size / RESOURCE_DESCRIPTOR_SIZE : 0;
        for (uint32_t number = first; number - first < length && number < MOST_REGISTERS; number++) {
            while (count <= number)
                entries[count++] = NO_ENTRY;
            entries[number] = (uint32_t)i;
        }
    }
    json_indices(json, key, entries, count);
}

static void write_use(Json *json, const BindView *view) {
    const SmeltAuxBuffer *container = view ? view->slot.info.container : NULL;
    if (!container || view->resource->is_heap || view->resource->info.counter_of)
        return;
    bool is_in_table = container->kind == SMELT_AUX_TABLE;
    json_open_object(json, NULL);
    json_unsigned(json, "bindingIndex", is_in_table ? container->set : view->slot.member);
    json_bool(json, "isInGRS", (is_in_table ? container->slot->container : container)->kind != SMELT_AUX_RAY_RECORD);
    json_unsigned(json, "tableLength", resource_is_unsized(view->resource) ? UINT32_MAX : view->resource->info.count);
    json_unsigned(json, "tableStartIndex",
                  is_in_table ? view->slot.info.offset / RESOURCE_DESCRIPTOR_SIZE : UINT32_MAX);
    json_close_object(json);
}

static void write_used_resources(Json *json, const Shader *shader) {
    json_open_array(json, "UsedResources");
    if (shader->options->d3d_layout)
        resource_for_each (resource, shader) {
            write_use(json, resource->views[RESOURCE_MAIN]);
            write_use(json, resource->views[RESOURCE_SAMPLER]);
        }
    json_close_array(json);
}

static bool has_function_constants(const SmeltResult *result) {
    const SmeltConstant *constant;
    for (size_t i = 0; (constant = smelt_result_constant_at(result, i)) != NULL; i++)
        if (constant->kind == SMELT_CONSTANT_FUNCTION_CONSTANT)
            return true;
    return false;
}

static const char *element_type(SmeltScalar scalar) {
    switch (scalar) {
    case SMELT_SCALAR_FLOAT: return "Float";
    case SMELT_SCALAR_HALF: return "Half";
    case SMELT_SCALAR_INT32: return "Int";
    case SMELT_SCALAR_INT16: return "Short";
    case SMELT_SCALAR_UINT16: return "UShort";
    default: return "UInt";
    }
}

typedef const SmeltStageVariable *StageVariableAt(const SmeltResult *result, size_t index);

static void write_varyings(Json *json, const SmeltResult *result, const char *key, StageVariableAt *at) {
    uint32_t first = result->shader.options->d3d_vertex_attributes ? STAGE_FIRST_D3D_ATTRIBUTE : 0;
    json_open_array(json, key);
    const SmeltStageVariable *variable;
    for (size_t i = 0; (variable = at(result, i)) != NULL; i++) {
        if (variable->builtin != SMELT_NONE)
            continue;
        json_open_object(json, NULL);
        json_unsigned(json, "columnCount", variable->components);
        json_string(json, "elementType", element_type(variable->scalar));
        json_unsigned(json, "index", variable->slot != SMELT_NONE ? variable->slot - first : variable->location);
        json_string(json, "name",
                    variable->semantic ? arena_lower_case(json->text.arena, variable->semantic) : variable->name);
        json_close_object(json);
    }
    json_close_array(json);
}

static uint32_t count_render_targets(const SmeltResult *result) {
    uint32_t count = 0;
    const SmeltStageVariable *output;
    for (size_t i = 0; (output = smelt_result_output_at(result, i)) != NULL; i++)
        if (output->slot != SMELT_NONE && output->slot >= count)
            count = output->slot + 1;
    return count;
}

static void write_state(Json *json, const SmeltResult *result) {
    static const char *const topologies[] = {"Undefined", "Point", "Line", "Triangle"};
    const Shader *shader = &result->shader;
    const SmeltStageInfo *stage = smelt_result_stage_info(result);
    switch (shader->info.stage) {
    case SMELT_STAGE_COMPUTE: json_indices(json, "tg_size", shader->info.workgroup_size, 3); break;
    case SMELT_STAGE_VERTEX:
        write_varyings(json, result, "vertex_inputs", smelt_result_input_at);
        write_varyings(json, result, "vertex_outputs", smelt_result_output_at);
        json_bool(json, "needs_draw_params", false);
        break;
    case SMELT_STAGE_FRAGMENT:
        json_bool(json, "discards",
                  ir_uses(shader, SpvOpKill) || ir_uses(shader, SpvOpTerminateInvocation) ||
                      ir_uses(shader, SpvOpDemoteToHelperInvocation));
        json_unsigned(json, "num_render_targets", count_render_targets(result));
        break;
    case SMELT_STAGE_MESH:
        json_unsigned(json, "max_vertex_output_count", stage->max_vertices);
        json_unsigned(json, "max_primitive_output_count", stage->max_primitives);
        json_string(json, "primitive_topology", topologies[stage->vertices_per_primitive % COUNT_OF(topologies)]);
        /* fall through */
    case SMELT_STAGE_TASK:
        json_indices(json, "num_threads", shader->info.workgroup_size, 3);
        json_unsigned(json, "max_payload_size_in_bytes", stage->payload_size);
        break;
    default: break;
    }
}

static void write_all(Json *json, SmeltResult *result) {
    static const char *const stages[] = {"Invalid", "Vertex",        "Hull", "Domain",  "Fragment",
                                         "Compute", "Amplification", "Mesh", "Geometry"};
    const Shader *shader = &result->shader;
    json_open_object(json, NULL);
    json_string(json, "EntryPoint", shader->info.entry_point);
    json_string(json, "ShaderType", stages[shader->info.stage]);
    json_unsigned(json, "ResourceCount", smelt_result_top_level_count(result));
    json_bool(json, "UsesRayQuery", ir_uses(shader, SpvOpRayQueryInitializeKHR));
    write_top_level(json, result);
    write_indices(json, result, "ShaderResourceViewIndices", SMELT_TOP_LEVEL_SRV);
    write_indices(json, result, "UnorderedAccessViewIndices", SMELT_TOP_LEVEL_UAV);
    write_indices(json, result, "ConstantBufferIndices", SMELT_TOP_LEVEL_CBV);
    write_indices(json, result, "SamplerIndices", SMELT_TOP_LEVEL_SAMPLER);
    write_used_resources(json, shader);
    // The converter lists only constants that come from registers, and smelt makes none of those.
    json_indices(json, "FunctionConstants", NULL, 0);
    json_bool(json, "NeedsFunctionConstants", has_function_constants(result));
    // The converter's manuals show the stage's keys at the top, and its output has them in "state".
    write_state(json, result);
    json_open_object(json, "state");
    write_state(json, result);
    json_close_object(json);
    json_close_object(json);
}

const char *smelt_result_d3d_json(SmeltResult *result, SmeltError *error) {
    return result_json(result, &result->d3d_json, write_all, error);
}
