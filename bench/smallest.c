// The least that a program can link of smelt to translate SPIR-V. bench/run.py takes its size.
#include "smelt.h"

#include <stdio.h>

int main(void) {
    enum { MOST_WORDS = 1 << 16 };
    static uint32_t words[MOST_WORDS];
    SmeltError error;
    SmeltModule *module = smelt_module_create(words, fread(words, sizeof *words, MOST_WORDS, stdin), NULL, &error);
    SmeltResult *result = module ? smelt_compile(module, NULL, &error) : NULL;
    puts(result ? smelt_result_msl(result) : error.message);
    smelt_result_destroy(result);
    smelt_module_destroy(module);
    return 0;
}
