// Root signatures, as text and as blobs; and the declarations in HLSL source.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    SmeltError error = {0};
    if (!smelt_options_parse_root_signature(options, data, size, &error))
        fuzz_check_refusal(&error);
    else if (!smelt_options_root_signature(options))
        abort();
    if (!smelt_options_set_d3d_source(options, data, size, &error))
        fuzz_check_refusal(&error);
    smelt_options_destroy(options);
    return 0;
}
