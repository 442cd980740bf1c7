// Writes a new entry function for a module, which moves values between the module's interface and a table.
// Functions that return a number return the id of a value, and all values are 32-bit unsigned integers.
#ifndef SIM_REFERENCE_WRAPPER_H
#define SIM_REFERENCE_WRAPPER_H

#include "draw/table.h"
#include "spirv/editor.h"

typedef struct {
    Editor editor;
    const Table *table;
    uint32_t uint_type, table_variable;
    uint32_t old_entry;
    SpirvStorage outputs, payload; // where those variables are now
} Wrapper;

Wrapper wrapper_open(const SpirvModule *module, const Table *table);
void wrapper_begin_entry(Wrapper *wrapper);
void wrapper_call_old_entry(Wrapper *wrapper);
const SpirvModule *wrapper_close(Wrapper *wrapper, const PipelineShader *shader);

// Reads the `length` components of a built-in input, which the module may or may not have declared.
void wrapper_built_in(Wrapper *wrapper, uint32_t built_in, ScalarKind kind, uint32_t length, uint32_t *components);
uint32_t wrapper_index(Wrapper *wrapper, uint32_t built_in);

// a * factor + b
uint32_t wrapper_scale(Wrapper *wrapper, uint32_t a, uint32_t factor, uint32_t b);
void wrapper_barrier(Wrapper *wrapper);

// The first word of an item in the table. A group past the last goes to the spare one.
uint32_t wrapper_item(Wrapper *wrapper, Part part, uint32_t group, uint32_t item);
// Counts up from 0, in a word of the part's spare group.
uint32_t wrapper_take_number(Wrapper *wrapper, Part part);
uint32_t wrapper_word_pointer(Wrapper *wrapper, uint32_t item, uint32_t word);
void wrapper_store_word(Wrapper *wrapper, uint32_t item, uint32_t word, uint32_t value);

// `element` is the index into arrayed variables. The first function skips those that have an initializer.
void wrapper_mark_unset(Wrapper *wrapper, Leaves leaves, uint32_t element);
void wrapper_save(Wrapper *wrapper, Leaves leaves, uint32_t element, uint32_t item);
void wrapper_load(Wrapper *wrapper, Leaves leaves, uint32_t element, uint32_t item);
// Copies a component of one output to another, which is a scalar.
void wrapper_copy(Wrapper *wrapper, const Leaf *from, uint32_t component, const Leaf *to);

// Adds an output of one scalar, and has transform feedback capture it as the leaf says.
Leaf wrapper_add_captured(Wrapper *wrapper, Leaf leaf);

// for (index = first; index < end; index += step)
typedef struct {
    uint32_t index;
    uint32_t counter, header, next, merge, step;
} Loop;

Loop wrapper_begin_loop(Wrapper *wrapper, uint32_t first, uint32_t end, uint32_t step);
void wrapper_end_loop(Wrapper *wrapper, Loop loop);

#endif
