// Writes the SPIR-V that smelt makes of a container, for spirv-val. usage: write_spirv CONTAINER OUTPUT
#include "../api/check.h"

int main(int argc, char **argv) {
    static char bytes[1 << 20];
    CHECK(argc == 3);
    FILE *input = fopen(argv[1], "rb"), *output = fopen(argv[2], "wb");
    CHECK(input && output);
    SmeltError error = {0};
    size_t count = fread(bytes, 1, sizeof bytes, input);
    SmeltModule *module = smelt_module_create_from_bytecode(bytes, count, NULL, NULL, &error);
    check_that(module != NULL, error.message, argv[1], 0);
    const uint32_t *words = smelt_module_words(module, &count);
    CHECK(fwrite(words, sizeof *words, count, output) == count);
    smelt_module_destroy(module);
    return fclose(input) || fclose(output);
}
