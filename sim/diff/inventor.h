// The state of making up one set of inputs.
#ifndef SIM_DIFF_INVENTOR_H
#define SIM_DIFF_INVENTOR_H

#include "diff/invent.h"

typedef struct {
    const SpirvType *pointer;
    unsigned number; // among those for the pointer type
    Buffer *buffer;
} Pointee;

typedef struct {
    Pipeline *pipeline;
    const Temper *temper;
    Random *random;
    const SpirvVariable **variables; // the used ones of all modules
    size_t variable_count;
    Pointee *pointees;
    unsigned links_followed; // on the way to the buffer that is being filled
    Buffer *plain_memory[2]; // where integers lead that the shader turns into pointers
    uint64_t plain_choices;  // a bit for each offset in a struct, which picks one of the two
    size_t pointee_count;
    bool from_bytecode;
    const char *failure;
} Inventor;

// How many separate buffers or textures an array of descriptors gets.
uint32_t invent_descriptor_count(const SpirvDescriptor *descriptor);

// A scalar for a block, in the manner of the temper. `is_constant` is for uniform buffers and push constants.
uint64_t invent_member(Inventor *inventor, Scalar scalar, bool is_constant);

// A buffer that serves `first` and every other block at its binding.
Buffer *invent_block(Inventor *inventor, const SpirvVariable *first, const char *name, bool is_constant);

#endif
