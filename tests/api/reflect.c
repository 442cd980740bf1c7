// smelt_reflect.h: types, sizes, variables and their uses.
#include "check.h"
#include "spirv.h"

static SmeltReflection *reflect(const SmeltModule *module, size_t entry_point) {
    SmeltError error;
    SmeltReflection *reflection = smelt_reflect(module, entry_point, &error);
    check_that(reflection != NULL, error.message, __FILE__, __LINE__);
    return reflection;
}

static const SmeltVariable *named(const SmeltReflection *reflection, const char *name) {
    const SmeltVariable *variable;
    for (size_t i = 0; (variable = smelt_reflection_variable_at(reflection, i)) != NULL; i++)
        if (strcmp(variable->name, name) == 0)
            break;
    check_that(variable != NULL, name, __FILE__, __LINE__);
    CHECK(smelt_reflection_find_variable(reflection, variable->spirv_id) == variable);
    return variable;
}

static uint64_t size_of(const SmeltType *type, uint32_t member) {
    uint64_t size = 0;
    SmeltError error;
    check_that(smelt_type_size(type, member, &size, &error), error.message, __FILE__, __LINE__);
    return size;
}

static void variables_have_kinds_and_bindings(const SmeltReflection *reflection) {
    static const struct {
        const char *name;
        SmeltVariableKind kind;
        uint32_t set, binding;
        bool used;
    } expected[] = {
        {"scenes", SMELT_VARIABLE_UNIFORM_BUFFER, 0, 1, true},
        {"history", SMELT_VARIABLE_STORAGE_BUFFER, 1, 0, false},
        {"shadows", SMELT_VARIABLE_COMBINED_SAMPLER, 1, 1, false},
        {"counts", SMELT_VARIABLE_STORAGE_IMAGE, 1, 2, true},
        {"samples", SMELT_VARIABLE_SAMPLED_IMAGE, 1, 3, false},
        {"spare", SMELT_VARIABLE_SAMPLER, 1, 4, false},
        {"earlier", SMELT_VARIABLE_INPUT_ATTACHMENT, 1, 5, false},
        {"push", SMELT_VARIABLE_PUSH_CONSTANTS, SMELT_NONE, SMELT_NONE, true},
        {"nearest", SMELT_VARIABLE_INPUT, SMELT_NONE, SMELT_NONE, true},
        {"color", SMELT_VARIABLE_OUTPUT, SMELT_NONE, SMELT_NONE, true},
        {"gl_FragCoord", SMELT_VARIABLE_BUILTIN, SMELT_NONE, SMELT_NONE, true},
    };
    CHECK(smelt_reflection_variable_count(reflection) == sizeof expected / sizeof *expected);
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        const SmeltVariable *variable = named(reflection, expected[i].name);
        CHECK(variable->kind == expected[i].kind && variable->used == expected[i].used && variable->in_interface);
        CHECK(variable->set == expected[i].set && variable->binding == expected[i].binding);
        CHECK(smelt_reflection_find_type(reflection, variable->pointer_type_id)->inner == variable->type);
        CHECK(!smelt_reflection_find_type(reflection, variable->spirv_id));
    }
    CHECK(named(reflection, "nearest")->location == 3);
    CHECK(named(reflection, "gl_FragCoord")->builtin == SpvBuiltInFragCoord);
    CHECK(!smelt_reflection_find_variable(reflection, 0) && !smelt_reflection_find_variable(reflection, SMELT_NONE));
}

static void blocks_have_their_layout(const SmeltReflection *reflection) {
    const SmeltType *arrays = named(reflection, "scenes")->type, *scene = arrays->without_arrays;
    CHECK(arrays->length == 4 && arrays->inner->length == 2 && arrays->inner->inner == scene);
    CHECK(strcmp(scene->name, "Scene") == 0 && scene->member_count == 4 && !smelt_type_member_at(scene, 4));

    const SmeltTypeMember *skew = smelt_type_member_at(scene, 1), *weights = smelt_type_member_at(scene, 2);
    CHECK(strcmp(skew->name, "skew") == 0 && skew->offset == 16 && skew->row_major && skew->matrix_stride == 16);
    CHECK(skew->type->scalar == SMELT_SCALAR_FLOAT && skew->type->columns == 2 && skew->type->rows == 3);
    CHECK(size_of(scene, 1) == 48);
    CHECK(weights->type->length == 6 && weights->type->stride == 16 && size_of(scene, 2) == 96);
    CHECK(size_of(scene, 3) == 48 && size_of(scene, SMELT_NONE) == smelt_type_member_at(scene, 3)->offset + 48);

    const SmeltType *log = named(reflection, "history")->type, *entries = smelt_type_member_at(log, 1)->type;
    CHECK(entries->kind == SMELT_TYPE_ARRAY && entries->length == 0 && size_of(log, SMELT_NONE) == 4);

    const SmeltType *push = named(reflection, "push")->type, *pointer = smelt_type_member_at(push, 0)->type;
    CHECK(pointer->kind == SMELT_TYPE_POINTER && pointer->storage_class == SpvStorageClassPhysicalStorageBuffer);
    CHECK(smelt_type_member_at(pointer->inner, 0)->type == pointer && size_of(push, SMELT_NONE) == 8);
}

static void a_size_needs_a_layout(const SmeltReflection *reflection) {
    const SmeltType *light = named(reflection, "nearest")->type;
    uint64_t size = 7;
    SmeltError error;
    CHECK(!smelt_type_size(light, SMELT_NONE, &size, &error) && error.kind == SMELT_ERROR_INVALID);
    CHECK_HAS(error.message, "no Offset");
    CHECK(!smelt_type_size(light, 1, &size, &error));
    CHECK_HAS(error.message, "no ArrayStride");
    CHECK(!smelt_type_size(light, 2, &size, &error) && error.kind == SMELT_ERROR_USAGE);
    CHECK(!smelt_type_size(named(reflection, "spare")->type, SMELT_NONE, &size, NULL) && size == 7);
}

static void images_have_their_shape(const SmeltReflection *reflection) {
    const SmeltType *shadows = named(reflection, "shadows")->type, *counts = named(reflection, "counts")->type;
    CHECK(shadows->kind == SMELT_TYPE_COMBINED_SAMPLER && shadows->inner->kind == SMELT_TYPE_IMAGE);
    CHECK(shadows->dimension == SpvDim2D && shadows->depth && shadows->arrayed && !shadows->storage);
    CHECK(counts->dimension == SpvDim3D && counts->format == SpvImageFormatR32ui && counts->storage);
    CHECK(counts->inner->scalar == SMELT_SCALAR_UINT32 && named(reflection, "samples")->type->multisampled);
}

static void members_come_in_the_order_of_first_use(const SmeltReflection *reflection) {
    const SmeltVariable *scenes = named(reflection, "scenes");
    CHECK(smelt_variable_used_member_at(scenes, 0) == 3 && smelt_variable_used_member_at(scenes, 1) == 0);
    CHECK(smelt_variable_used_member_at(scenes, 2) == SMELT_NONE && !scenes->used_whole);
    CHECK(named(reflection, "nearest")->used_whole);
}

static void edits_show_only_in_later_reflections(SmeltModule *module, const SmeltReflection *before) {
    uint32_t taps = smelt_module_spec_constant_at(module, 0), constant_id = 0;
    CHECK(smelt_module_decoration(module, taps, SMELT_NONE, SpvDecorationSpecId, &constant_id) && constant_id == 2);
    CHECK(smelt_module_set_constant(module, taps, 1, NULL));
    uint32_t id = named(before, "scenes")->spirv_id;
    CHECK(smelt_module_set_decoration(module, id, SMELT_NONE, SpvDecorationBinding, 9, NULL));
    CHECK(smelt_module_set_name(module, id, SMELT_NONE, "renamed", NULL));

    SmeltReflection *after = reflect(module, 0);
    CHECK(named(before, "scenes")->binding == 1 && named(after, "renamed")->binding == 9);
    CHECK(size_of(named(after, "renamed")->type->without_arrays, 2) == 32);
    smelt_reflection_destroy(after);
}

static void each_entry_point_has_its_own_variables(void) {
    SmeltModule *module = test_module("api/modules/two_entry_points.spvasm");
    SmeltReflection *first = reflect(module, 0), *second = reflect(module, 1);
    CHECK(named(first, "a")->used && named(first, "a")->in_interface && !named(first, "a")->used_whole);
    CHECK(!named(first, "b")->used && !named(first, "b")->in_interface);
    CHECK(!named(second, "a")->used && named(second, "b")->used_whole);
    CHECK(size_of(named(first, "a")->type, SMELT_NONE) == 12); // its members are out of order

    CHECK(smelt_reflection_type_count(first) == 7 && !smelt_reflection_type_at(first, 7));
    CHECK(smelt_reflection_type_at(first, 0)->kind == SMELT_TYPE_VOID);
    CHECK(smelt_module_capability_at(module, 1) == SpvCapabilityInt64);
    CHECK(smelt_module_capability_at(module, 2) == SMELT_NONE && !smelt_module_extension_at(module, 1));
    CHECK_HAS(smelt_module_extension_at(module, 0), "SPV_KHR_storage_buffer_storage_class");

    SmeltError error;
    CHECK(!smelt_reflect(module, 2, &error) && error.kind == SMELT_ERROR_USAGE);
    smelt_reflection_destroy(NULL);
    smelt_reflection_destroy(first);
    smelt_reflection_destroy(second);
    smelt_module_destroy(module);
}

static void a_struct_cannot_contain_itself(void) {
    enum { ENTRY_POINT = 4 << 16 | SpvOpEntryPoint, STRUCT = 3 << 16 | SpvOpTypeStruct };
    const uint32_t words[] = {SpvMagicNumber, 0x10000, 0, 4, 0, ENTRY_POINT, 0, 3, 0, STRUCT, 1, 1};
    SmeltModule *module = smelt_module_create(words, sizeof words / sizeof *words, NULL, NULL);
    SmeltReflection *reflection = reflect(module, 0);
    const SmeltType *member = smelt_type_member_at(smelt_reflection_find_type(reflection, 1), 0)->type;
    CHECK(member->kind == SMELT_TYPE_OTHER && member->spirv_id == 0 && member->without_arrays == member);
    smelt_reflection_destroy(reflection);
    smelt_module_destroy(module);
}

int main(void) {
    SmeltModule *module = test_module("api/modules/declarations.frag");
    SmeltReflection *reflection = reflect(module, 0);
    variables_have_kinds_and_bindings(reflection);
    blocks_have_their_layout(reflection);
    a_size_needs_a_layout(reflection);
    images_have_their_shape(reflection);
    members_come_in_the_order_of_first_use(reflection);
    edits_show_only_in_later_reflections(module, reflection);
    smelt_reflection_destroy(reflection);
    smelt_module_destroy(module);
    each_entry_point_has_its_own_variables();
    a_struct_cannot_contain_itself();
    return 0;
}
