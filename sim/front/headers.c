#include "front/headers.h"

static const char target_conditionals[] = "#ifdef __METAL_IOS__\n"
                                          "#define TARGET_OS_IOS 1\n"
                                          "#define TARGET_OS_OSX 0\n"
                                          "#else\n"
                                          "#define TARGET_OS_IOS 0\n"
                                          "#define TARGET_OS_OSX 1\n"
                                          "#endif\n"
                                          "#define TARGET_OS_IPHONE TARGET_OS_IOS\n"
                                          "#define TARGET_OS_MAC 1\n"
                                          "#define TARGET_OS_MACCATALYST 0\n"
                                          "#define TARGET_OS_SIMULATOR 0\n"
                                          "#define TARGET_OS_TV 0\n"
                                          "#define TARGET_OS_VISION 0\n"
                                          "#define TARGET_OS_WATCH 0\n";

const EmbeddedFile standard_headers[] = {
    {"TargetConditionals.h", target_conditionals},
    {"metal_array", ""},
    {"metal_assert", ""},
    {"metal_atomic", ""},
    {"metal_command_buffer", ""},
    {"metal_common", ""},
    {"metal_compute", ""},
    {"metal_curves", ""},
    {"metal_functional", ""},
    {"metal_geometric", ""},
    {"metal_graphics", ""},
    {"metal_imageblocks", ""},
    {"metal_initializer_list", ""},
    {"metal_integer", ""},
    {"metal_interpolate", ""},
    {"metal_limits", ""},
    {"metal_logging", ""},
    {"metal_math", ""},
    {"metal_matrix", ""},
    {"metal_mesh", ""},
    {"metal_numeric", ""},
    {"metal_pack", ""},
    {"metal_pixel", ""},
    {"metal_quadgroup", ""},
    {"metal_raytracing", ""},
    {"metal_relational", ""},
    {"metal_simdgroup", ""},
    {"metal_simdgroup_matrix", ""},
    {"metal_stdlib", ""},
    {"metal_tessellation", ""},
    {"metal_texture", ""},
    {"metal_type_traits", ""},
    {"metal_types", ""},
    {"metal_types.h", ""},
    {"metal_uniform", ""},
    {"metal_utility", ""},
    {"metal_visible_function_table", ""},
    {"simd/matrix_types.h", ""},
    {"simd/packed.h", ""},
    {"simd/simd.h", ""},
    {"simd/vector_types.h", ""},
    {0},
};
