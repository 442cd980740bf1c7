#include "diff/specialize.h"

#include "base/keep.h"
#include "host/bytecode.h"

#include <stdlib.h>
#include <string.h>

// A float may also be given as its bits.
static uint64_t parse_value(const FrozenConstant *frozen, Scalar scalar) {
    bool as_bits = string_starts_with(frozen->text, "0x");
    bool is_number = frozen->text[0] != 't' && frozen->text[0] != 'f';
    uint64_t bits = 0;
    if (scalar.kind == SCALAR_FLOAT && !as_bits && is_number)
        return scalar_from_double(scalar, strtod(frozen->text, NULL));
    if (!scalar_parse(as_bits ? (Scalar){SCALAR_HEX, scalar.size} : scalar, frozen->text, &bits))
        stop(EXIT_USAGE, "--freeze-constant: '%s' is no value for constant %u", frozen->text, frozen->id);
    return bits;
}

PipelineShader workload_wanted(const Request *request, const char *path) {
    PipelineShader wanted = {.present = true, .entry = smelt_options_entry_point(request->options, &(SmeltStage){0})};
    size_t size = 0;
    const char *bytes = keep_shader_file(request, path, &size);
    Survey survey = {0};
    survey_add(&survey, spirv_read(path, bytes, size, &wanted));
    for (size_t i = 0; i < survey.constant_count; i++) {
        SpecializationConstant constant = survey.constants[i];
        const FrozenConstant *last = NULL;
        for (size_t f = 0; f < request->frozen_count; f++)
            last = request->frozen[f].id == constant.id ? &request->frozen[f] : last;
        if (!last)
            continue;
        constant.bits = parse_value(last, constant.scalar);
        *KEEP_PUSH(wanted.constants, wanted.constant_count) = constant;
    }
    return wanted;
}

static bool sets_group_size(const SpirvModule *module, SpecializationConstant constant) {
    PipelineShader shader = {true, module->entry, &constant, 1, NULL};
    size_t size = module->word_count * sizeof(uint32_t);
    const SpirvModule *usual = spirv_read("the module", module->words, size, &shader);
    constant.bits = !constant.bits;
    const SpirvModule *other = spirv_read("the module", module->words, size, &shader);
    return memcmp(other->group_size, usual->group_size, sizeof usual->group_size) != 0;
}

// The others are built into the MSL or into the size of the dispatch, in one stage at least.
static bool is_free(const Workload *workload, const SpecializationConstant *candidate) {
    uint32_t id = candidate->id;
    bool found = false;
    for_each_shader (place, workload) {
        const Shader *shader = workload->shaders[place];
        if (shader && sets_group_size(workload->modules[place], *candidate))
            return false;
        const SmeltConstant *constant;
        for (size_t i = 0; shader && (constant = smelt_result_constant_at(shader->reflection, i)); i++) {
            if (constant->constant_id == id && constant->kind != SMELT_CONSTANT_FUNCTION_CONSTANT)
                return false;
            found |= constant->constant_id == id;
        }
    }
    return found;
}

// Booleans are all flipped, and then drawn. Integers count on from their default, as those that select a mode do.
static uint64_t other_value(const SpecializationConstant *constant, size_t set, const Survey *survey, Random *random) {
    Scalar scalar = constant->scalar;
    if (scalar.kind == SCALAR_BOOL)
        return set == 0 ? !constant->bits : random_next(random) % 2;
    // The bits of a small integer are a denormal, which counts as zero.
    for (size_t i = 0; i < survey->disguised_count; i++)
        if (survey->disguised[i] == constant->id && scalar.size > 1)
            scalar.kind = SCALAR_FLOAT;
    if (scalar.kind == SCALAR_FLOAT)
        return invent_scalar(random, scalar, INTEGERS_SMALL, true);
    uint64_t value = constant->bits + set + 1;
    if (set == MAX_SPECIALIZATIONS - 1)
        value = constant->bits ? constant->bits / 2 : (uint64_t)survey->integers[survey->integer_count - 1] % 16;
    return value || !survey->divides_constants ? value : constant->bits;
}

Specializations specializations_of(const Workload *workload, const Survey *survey, Random *random) {
    Specializations choices = {0};
    size_t free_count = 0;
    for (size_t i = 0; workload->size_count && i < survey->constant_count; i++) {
        SpecializationConstant constant = survey->constants[i];
        if (!is_free(workload, &constant))
            continue;
        bool is_lone_flag = free_count++ == 0 && constant.scalar.kind == SCALAR_BOOL;
        choices.count = is_lone_flag ? 1 : MAX_SPECIALIZATIONS;
        for (size_t set = 0; set < MAX_SPECIALIZATIONS; set++) {
            constant.bits = other_value(&survey->constants[i], set, survey, random);
            *KEEP_PUSH(choices.sets[set].constants, choices.sets[set].count) = constant;
        }
    }
    return choices;
}

const Specialization *specialization_for(const Specializations *choices, unsigned candidate) {
    size_t turn = candidate % (choices->count + 1);
    return turn ? &choices->sets[turn - 1] : NULL;
}

void specialize_pipeline(Pipeline *pipeline, const Workload *workload, const Specialization *specialization) {
    for_each_shader (place, workload) {
        const PipelineShader *wanted = workload->shaders[place]->wanted;
        PipelineShader shader = {.present = true, .entry = workload->references[place]->entry};
        for (size_t i = 0; i < wanted->constant_count; i++)
            *KEEP_PUSH(shader.constants, shader.constant_count) = wanted->constants[i];
        for (size_t i = 0; specialization && i < specialization->count; i++)
            *KEEP_PUSH(shader.constants, shader.constant_count) = specialization->constants[i];
        pipeline->shaders[place] = shader;
    }
}
