// SPIR-V, with options and edits.
#include "fuzz.h"

enum { MEMORY_CAP = 256 << 20, DECORATIONS = 45, MODES = 40 };

static void edit(SmeltModule *module, uint32_t *seed) {
    size_t count;
    uint32_t id = fuzz_below(seed, smelt_module_words(module, &count)[3] + 1), value = fuzz_below(seed, 40);
    uint32_t member = fuzz_below(seed, 2) ? SMELT_NONE : fuzz_below(seed, 4);
    switch (fuzz_below(seed, 6)) {
    case 0: smelt_module_set_name(module, id, member, value % 2 ? "float" : "a\n*/", NULL); break;
    case 1: smelt_module_set_decoration(module, id, member, fuzz_below(seed, DECORATIONS), value, NULL); break;
    case 2: smelt_module_unset_decoration(module, id, member, fuzz_below(seed, DECORATIONS), NULL); break;
    case 3: smelt_module_set_constant(module, id, value, NULL); break;
    case 4: smelt_module_unset_execution_mode(module, 0, fuzz_below(seed, MODES), NULL); break;
    default:
        smelt_module_set_execution_mode(module, 0, fuzz_below(seed, MODES), (const uint32_t[]){value, id, 1}, NULL);
    }
}

// Gives a flag one of the alternatives that each of its arguments lists, or else a small number.
static void apply_some_flag(SmeltOptions *options, uint32_t *seed) {
    const SmeltFlag *flag = smelt_flag_at(fuzz_below(seed, (uint32_t)smelt_flag_count()));
    if (strstr(flag->arguments, "FILE"))
        return;
    char values[8][48];
    const char *arguments[9] = {flag->name};
    int count = 1;
    for (const char *word = flag->arguments; *word; word += strcspn(word, " "), word += *word == ' ') {
        for (uint32_t skip = fuzz_below(seed, 5); skip && word[strcspn(word, "| ")] == '|'; skip--)
            word += strcspn(word, "|") + 1;
        if (strncmp(word, "KEY", 3) == 0)
            snprintf(values[count - 1], sizeof *values, "%s=%u", strstr(word, "VALUE") ? "planes" : "count",
                     fuzz_below(seed, 4));
        else if (*word >= 'A' && *word <= 'Z' && word[1] < 'a')
            snprintf(values[count - 1], sizeof *values, "%u", fuzz_below(seed, fuzz_below(seed, 2) ? 4 : 40));
        else
            snprintf(values[count - 1], sizeof *values, "%.*s", (int)strcspn(word, "| "), word);
        arguments[count] = values[count - 1];
        count++;
    }
    smelt_options_parse(options, count, arguments, NULL);
}

static void reflect(const SmeltModule *module) {
    SmeltReflection *reflection = smelt_reflect(module, 0, NULL);
    uint64_t size;
    for (size_t i = 0; reflection && i < smelt_reflection_type_count(reflection); i++)
        smelt_type_size(smelt_reflection_type_at(reflection, i), SMELT_NONE, &size, NULL);
    smelt_reflection_destroy(reflection);
}

static void compile(SmeltModule *module, uint32_t seed) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    for (uint32_t left = fuzz_below(&seed, 3); left; left--)
        edit(module, &seed);
    for (uint32_t left = fuzz_below(&seed, 24); left; left--)
        apply_some_flag(options, &seed);
    reflect(module);
    SmeltError error = {0};
    if (!smelt_module_validate(module, &error))
        fuzz_check_refusal(&error);
    SmeltResult *result = smelt_compile(module, options, &error);
    if (!result || !smelt_result_reflection_json(result, &error))
        fuzz_check_refusal(&error);
    smelt_result_destroy(result);
    smelt_options_destroy(options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint32_t seed, *words = fuzz_words(data, size, &seed);
    SmeltError error = {0};
    SmeltModule *module =
        smelt_module_create(words, size / sizeof *words, &(SmeltAllocator){.memory_cap = MEMORY_CAP}, &error);
    if (module)
        compile(module, seed);
    else
        fuzz_check_refusal(&error);
    smelt_module_destroy(module);
    free(words);
    return 0;
}
