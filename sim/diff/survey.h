// What a module's code suggests about inputs that would reach more of it.
#ifndef SIM_DIFF_SURVEY_H
#define SIM_DIFF_SURVEY_H

#include "spirv/module.h"

// A zeroed survey is an empty one.
typedef struct {
    // 0, 1, and the constants that something is compared with or switches on.
    double *floats;
    size_t float_count;
    int64_t *integers;
    size_t integer_count;

    SpecializationConstant *constants; // with their defaults
    size_t constant_count;
    uint32_t *disguised; // the ids of those that are integers, and that the code reinterprets as floats
    size_t disguised_count;
    bool divides_constants;
    bool casts_rays;

    // The code makes pointers of 64-bit integers, or of pairs of 32-bit ones. The first scalar behind such a pointer.
    bool converts_integers, converts_pairs;
    Scalar pointee;
    bool mixes_pointees; // some lead to floats, and some to integers
} Survey;

void survey_add(Survey *survey, const SpirvModule *module);

#endif
