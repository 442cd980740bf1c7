// The reflection JSON that docs/reflection.md describes. Keys may be added; none may change or go.
#include "api/result.h"
#include "base/guard.h"

enum { REFLECTION_FORMAT_VERSION = 1 };

static float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// A half's exponent and fraction, moved into a float, are too small by the difference of the two biases.
static float float_of_half(uint32_t half) {
    uint32_t beyond_range = (half & 0x7c00) == 0x7c00 ? 0x7f800000 : 0;
    return float_of_bits((half & 0x8000) << 16 | (half & 0x7fff) << 13 | beyond_range) * 0x1p112f;
}

static void reflect_constant_value(Json *json, const SmeltConstant *constant) {
    uint64_t bits = constant->bits;
    switch (constant->type) {
    case SMELT_SCALAR_BOOL: json_bool(json, "value", bits != 0); break;
    case SMELT_SCALAR_INT8: json_signed(json, "value", (int8_t)bits); break;
    case SMELT_SCALAR_INT16: json_signed(json, "value", (int16_t)bits); break;
    case SMELT_SCALAR_INT32: json_signed(json, "value", (int32_t)bits); break;
    case SMELT_SCALAR_INT64: json_signed(json, "value", (int64_t)bits); break;
    case SMELT_SCALAR_HALF: json_float(json, "value", float_of_half((uint32_t)bits)); break;
    case SMELT_SCALAR_BFLOAT: json_float(json, "value", float_of_bits((uint32_t)bits << 16)); break;
    case SMELT_SCALAR_FLOAT: json_float(json, "value", float_of_bits((uint32_t)bits)); break;
    default: json_unsigned(json, "value", bits); break;
    }
}

static void reflect_constants(Json *json, const SmeltResult *result) {
    static const char *const kinds[] = {
        [SMELT_CONSTANT_FUNCTION_CONSTANT] = "function_constant",
        [SMELT_CONSTANT_MACRO] = "macro",
        [SMELT_CONSTANT_FROZEN] = "frozen",
    };
    json_open_array(json, "constants");
    for (size_t i = 0; i < smelt_result_constant_count(result); i++) {
        const SmeltConstant *constant = smelt_result_constant_at(result, i);
        json_open_object(json, NULL);
        json_string(json, "name", constant->name);
        json_unsigned(json, "spirv_id", constant->spirv_id);
        json_unsigned(json, "constant_id", constant->constant_id);
        json_string(json, "kind", kinds[constant->kind]);
        json_string(json, "type", smelt_scalar_name(constant->type));
        reflect_constant_value(json, constant);
        json_close_object(json);
    }
    json_close_array(json);
}

static void reflect_all(Json *json, SmeltResult *result) {
    const SmeltShaderInfo *info = smelt_result_info(result);
    json_open_object(json, NULL);
    json_unsigned(json, "format_version", REFLECTION_FORMAT_VERSION);
    json_string(json, "entry_point", info->entry_point);
    json_string(json, "spirv_entry_point", info->spirv_entry_point);
    json_string(json, "stage", smelt_stage_name(info->stage));
    json_unsigned(json, "msl_version", info->msl_version);
    json_string(json, "platform", info->ios ? "ios" : "macos");
    json_bool(json, "fast_math", info->fast_math);
    json_unsigned(json, "fast_math_mask", info->fast_math_mask);
    json_bool(json, "preserve_invariance", info->preserve_invariance);
    json_indices(json, "workgroup_size", info->workgroup_size, 3);
    json_indices(json, "workgroup_size_constant_id", info->workgroup_size_constant_id, 3);
    json_unsigned(json, "threadgroup_memory_size", info->threadgroup_memory_size);
    reflect_constants(json, result);
    reflect_bindings(json, result);
    reflect_stage(json, result);
    reflect_rays(json, result);
    reflect_geometry(json, result);
    json_close_object(json);
}

static bool fill_cache(SmeltResult *result, const char **cache, void (*write)(Json *json, SmeltResult *result),
                       SmeltError *error) {
    GUARD(&result->shader.arena, error);
    Json json = {.text.arena = &result->shader.arena};
    write(&json, result);
    *cache = json_finish(&json);
    return true;
}

const char *result_json(SmeltResult *result, const char **cache, void (*write)(Json *json, SmeltResult *result),
                        SmeltError *error) {
    return *cache || fill_cache(result, cache, write, error) ? *cache : NULL;
}

const char *smelt_result_reflection_json(SmeltResult *result, SmeltError *error) {
    return result_json(result, &result->reflection_json, reflect_all, error);
}
