// What a missing #include leaves undeclared. The whole library is always precompiled, so this is checked at each use.
#include "base/text.h"
#include "check/walk.h"

#include <string.h>

#define MATRIX_HEADERS "metal_matrix metal_raytracing simd/simd.h simd/matrix_types.h"
#define GEOMETRIC_HEADERS "metal_geometric " MATRIX_HEADERS
#define MATH_HEADERS "metal_math " GEOMETRIC_HEADERS
#define RELATIONAL_HEADERS "metal_relational metal_simdgroup metal_quadgroup " MATH_HEADERS
#define GRAPHICS_HEADERS "metal_graphics metal_mesh metal_raytracing"

// For each file of sim/metal, the header that declares its contents, and then those that include that header. What
// other files hold is always declared.
static const struct {
    const char *file, *headers;
} providers[] = {
    {"array.h", "metal_array metal_texture"},
    {"atomic.h", "metal_atomic"},
    {"commands.h", "metal_command_buffer"},
    {"common.h", "metal_common"},
    {"compute.h", "metal_compute metal_atomic"},
    {"curves.h", "metal_curves"},
    {"fragment.h", GRAPHICS_HEADERS},
    {"function_table.h", "metal_visible_function_table metal_raytracing"},
    {"geometric.h", GEOMETRIC_HEADERS},
    {"imageblock.h", "metal_imageblocks metal_texture"},
    {"integer.h", "metal_integer"},
    {"intersector.h", "metal_raytracing"},
    {"limits.h", "metal_limits " RELATIONAL_HEADERS},
    {"logging.h", "metal_logging"},
    {"math.h", MATH_HEADERS},
    {"matrix.h", MATRIX_HEADERS},
    {"pack.h", "metal_pack"},
    {"pixel.h", "metal_pixel"},
    {"rasterization_rate.h", GRAPHICS_HEADERS},
    {"raytracing.h", "metal_raytracing"},
    {"relational.h", RELATIONAL_HEADERS},
    {"sampler.h", "metal_texture"},
    {"simd_matrices.h", "simd/simd.h simd/matrix_types.h"},
    {"simdgroup.h", "metal_simdgroup metal_quadgroup"},
    {"simdgroup_matrix.h", "metal_simdgroup_matrix"},
    {"texture.h", "metal_texture"},
    {"texture_access.h", "metal_texture"},
};

// After clang's preprocessor an #include has become a line marker with the header's path.
static const char *included_header(Arena *arena, const char *directive) {
    const char *name = strstr(directive, "metal_");
    for (const char *later = name; later; later = strstr(later + 1, "metal_"))
        name = later;
    name = strstr(directive, "simd/") ? strstr(directive, "simd/") : name;
    bool names_a_file = string_starts_with(directive, "include") || string_starts_with(directive, "import") ||
                        (directive[0] >= '0' && directive[0] <= '9');
    return name && names_a_file ? arena_string(arena, name, strcspn(name, ">\"")) : NULL;
}

const char *included_headers(const MslSource *source) {
    Text headers = text_new(source->arena);
    for (size_t i = 0; i < source->directive_count; i++) {
        const char *header = included_header(source->arena, source->directives[i].text);
        if (header && !string_is_one_of(header, headers.bytes))
            text_format(&headers, "%s ", header);
    }
    return headers.bytes;
}

static bool includes_one_of(const Walk *walk, const char *headers) {
    for (const char *at = walk->headers; *at; at = strchr(at, ' ') + 1)
        if (string_is_one_of(arena_string(walk->arena, at, strcspn(at, " ")), headers))
            return true;
    return false;
}

void check_included(Walk *walk, CXCursor use, CXCursor declaration) {
    const char *file = cursor_library_file(walk->arena, declaration);
    bool has_stdlib = string_is_one_of("metal_stdlib", walk->headers);
    if (has_stdlib && !string_equals(file, "simd_matrices.h"))
        return;
    // Clang declares a builtin in whichever file uses it first.
    if (string_starts_with(cursor_name(walk->arena, declaration), "__builtin_"))
        return;
    for (size_t i = 0; i < COUNT_OF(providers); i++)
        if (string_equals(file, providers[i].file) && !includes_one_of(walk, providers[i].headers))
            REPORT(walk, use, "'%s' is undeclared without #include <%.*s>%s", cursor_name(walk->arena, declaration),
                   (int)strcspn(providers[i].headers, " "), providers[i].headers,
                   string_equals(file, "simd_matrices.h") ? "" : " or <metal_stdlib>");
}
