// Makes up inputs for shaders from what they declare.
#ifndef SIM_DIFF_INVENT_H
#define SIM_DIFF_INVENT_H

#include "base/random.h"
#include "diff/survey.h"

typedef enum {
    INTEGERS_WIDE,  // any bits, with small and extreme values more often
    INTEGERS_SMALL, // 0 to 15
    INTEGERS_FEW,   // 1 to 3
    INTEGERS_BITS,  // 0 or 1
    INTEGERS_ZERO,
} Integers;

// How wild the inputs are. Wild ones find more mistakes; tame ones keep more shaders within what is defined.
typedef struct {
    Integers data;      // in storage buffers and textures
    Integers constants; // in uniform buffers and push constants
    bool positive;      // floats lie between 0 and 1, and not between -2 and 2
    bool near_identity; // matrices are the identity, and a little noise
    bool spread;        // floats in blocks are larger or smaller than usual, by up to 16 times
    bool suggested;     // half of the scalars in blocks hold a value from the survey, or one next to it
    bool fitting;       // integers in uniform buffers are the number of threads, as a count of elements would be
    bool circular;      // chains of pointers lead back to their start, and do not end in null
    bool is_short;      // runtime arrays do not grow with the number of threads
    uint32_t threads;
    const SpirvModule *other; // another form of the shader, whose resources are needed too; or null
    const Survey *survey;     // or null
    uint32_t length;          // of runtime arrays; textures grow with it
} Temper;

enum { UNSIZED_DESCRIPTOR_COUNT = 16 };

// Floats are odd multiples of 1/64: most arithmetic on them is exact, and rounding them meets no ties.
uint64_t invent_scalar(Random *random, Scalar scalar, Integers integers, bool positive);

// Adds a resource for each descriptor that the modules use, and their push constants. Memory that they point to
// is made up as well. Returns null, or why it cannot be done.
const char *invent_resources(Pipeline *pipeline, const SpirvModule *const *modules, size_t count, const Temper *temper,
                             Random *random);

// Adds the data of a shader record that all the modules can read; `*data` stays null if none has a record.
const char *invent_record(Pipeline *pipeline, const SpirvModule *const *modules, size_t count, const Temper *temper,
                          Random *random, const Buffer **data);

// Adds `count` textures of a SPIR-V image type under one name.
Buffer *invent_texture(Pipeline *pipeline, const char *name, const SpirvType *image, bool compared, uint32_t count,
                       const Temper *temper, Random *random);

#endif
