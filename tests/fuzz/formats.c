// The command's readers of hex lists, and its guesses at what a file is.
#include "../../cli/formats.h"
#include "../../cli/encoding.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes content = {0}, complaint = {0};
    bytes_add(&content, data, size);
    describe_reencoded_binary(&content);
    make_plain_utf_8(&content);
    describe_foreign_format(&content);
    starts_with_glsl_version(&content);
    is_spirv_assembly(&content);
    if (is_spirv_binary(&content) || decode_number_list(&content, &complaint)) {
        size_t untrimmed = content.size;
        if (!trim_spirv_binary(&content) && (content.size > untrimmed || content.size % 4))
            abort();
    }
    bytes_free(&content);
    bytes_free(&complaint);
    return 0;
}
