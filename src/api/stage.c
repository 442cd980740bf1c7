// The reflection of smelt_stage.h, as structs and as JSON.
#include "api/result.h"
#include "stage/plan.h"

static const SmeltStageVariable *row_at(const StageRows *rows, size_t index) {
    return index < rows->count ? &rows->items[index] : NULL;
}

size_t smelt_result_input_count(const SmeltResult *result) {
    return result->shader.stage->input_rows.count;
}

const SmeltStageVariable *smelt_result_input_at(const SmeltResult *result, size_t index) {
    return row_at(&result->shader.stage->input_rows, index);
}

size_t smelt_result_output_count(const SmeltResult *result) {
    return result->shader.stage->output_rows.count;
}

const SmeltStageVariable *smelt_result_output_at(const SmeltResult *result, size_t index) {
    return row_at(&result->shader.stage->output_rows, index);
}

const SmeltStageInfo *smelt_result_stage_info(const SmeltResult *result) {
    return &result->shader.stage->info;
}

static void write_rows(Json *json, const char *key, const StageRows *rows) {
    static const char *const rates[] = {"vertex", "primitive", "patch"};
    json_open_array(json, key);
    list_for_each (SmeltStageVariable, row, rows) {
        json_open_object(json, NULL);
        json_string(json, "name", row->name);
        json_string(json, "attribute", row->attribute);
        json_string(json, "semantic", row->semantic);
        json_index(json, "spirv_id", row->spirv_id ? row->spirv_id : SMELT_NONE);
        json_string(json, "builtin", row->builtin == SMELT_NONE ? NULL : spirv_builtin_name(row->builtin));
        json_index(json, "location", row->location);
        json_index(json, "component", row->component);
        json_index(json, "slot", row->slot);
        json_index(json, "blend_index", row->blend_index);
        json_index(json, "offset", row->offset);
        json_string(json, "scalar", smelt_scalar_name(row->scalar));
        json_unsigned(json, "components", row->components);
        json_string(json, "rate", rates[row->rate]);
        json_bool(json, "used", row->used);
        json_close_object(json);
    }
    json_close_array(json);
}

static void write_info(Json *json, const SmeltStageInfo *info) {
    static const char *const domains[] = {NULL, "triangle", "quad"};
    static const char *const spacings[] = {NULL, "equal", "fractional_even", "fractional_odd"};
    static const char *const windings[] = {NULL, "clockwise", "counterclockwise"};
    json_open_object(json, "stage_info");
    json_bool(json, "is_kernel", info->is_kernel);
    json_bool(json, "rasterization_disabled", info->rasterization_disabled);
    json_bool(json, "early_fragment_tests", info->early_fragment_tests);
    json_bool(json, "per_sample", info->per_sample);
    json_unsigned(json, "input_stride", info->input_stride);
    json_unsigned(json, "patch_input_stride", info->patch_input_stride);
    json_unsigned(json, "output_stride", info->output_stride);
    json_unsigned(json, "patch_output_stride", info->patch_output_stride);
    json_unsigned(json, "threadgroup_input_stride", info->threadgroup_input_stride);
    json_string(json, "domain", domains[info->domain]);
    json_string(json, "spacing", spacings[info->spacing]);
    json_string(json, "winding", windings[info->winding]);
    json_unsigned(json, "control_points", info->control_points);
    json_unsigned(json, "max_patches_per_threadgroup", info->max_patches_per_threadgroup);
    json_unsigned(json, "max_vertices", info->max_vertices);
    json_unsigned(json, "max_primitives", info->max_primitives);
    json_unsigned(json, "vertices_per_primitive", info->vertices_per_primitive);
    json_unsigned(json, "payload_size", info->payload_size);
    json_close_object(json);
}

void reflect_stage(Json *json, SmeltResult *result) {
    const StagePlan *plan = result->shader.stage;
    write_rows(json, "inputs", &plan->input_rows);
    write_rows(json, "outputs", &plan->output_rows);
    write_info(json, &plan->info);
}
