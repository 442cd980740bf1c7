/* The facts that passes promise each other. A pass's row says which it needs, gives and breaks.
 *
 * Where a fact shows in the IR itself, the verifier checks it after each pass for as long as it is said to hold. */
#ifndef IR_FACTS_H
#define IR_FACTS_H

#include <stdint.h>

// clang-format off
#define IR_EACH_FACT(X) \
    /* read */ \
    X(TYPED, "loads, stores, calls and returns agree with the types of their operands") \
    /* tidy */ \
    X(ORDERED, "positions rise in tree order") \
    X(VARIABLE_USES, "each private variable's loads and stores are counted, and the control flow is listed") \
    X(LOOP_STEPS, "a loop's continuing region holds the updates of its counters") \
    X(ARRAY_FORMS, "each array variable has its final form") \
    X(NO_SHARED_INITIALIZERS, "no threadgroup variable has an initializer") \
    X(NO_WORKGROUP_BLOCKS, "no threadgroup variable has an explicit layout") \
    X(NO_IDLE_WIDE_RESULTS, "a 64-bit atomic has a result only if something depends on it") \
    /* resource */ \
    X(RESOURCES, "the resources are listed") \
    X(NO_HEAPS, "no descriptor heap is used without a type") \
    X(NAMED_DESCRIPTORS, "each use of an array of descriptors names its variable") \
    X(RESOURCE_USES, "the use of each resource is known") \
    X(IMAGE_TYPES, "each image variable has its Metal type") \
    /* feature */ \
    X(NO_RAW_CHAINS, "no raw access chain is left") \
    X(INDICES_CLAMPED, "the module's own indices are clamped, if the options ask for that") \
    X(RANGES_CHECKED, "its accesses to buffers are checked against the bound range, if the options ask for that") \
    X(NO_TEXEL_POINTERS, "no pointer to a texel is left") \
    X(NO_IMAGE_OPS, "no image instruction is left") \
    X(NO_HELPER_INPUT, "the HelperInvocation built-in is gone") \
    X(QUADS_IN_ORDER, "each derivative group is one of Metal's quads") \
    X(NO_COMPUTE_DERIVATIVES, "only a fragment shader takes derivatives") \
    X(NO_SUBGROUP_OPS, "no subgroup instruction is left") \
    X(NO_RAY_OPS, "no ray query instruction is left") \
    X(NO_DEBUG_PRINTF, "no debug printf is left") \
    /* stage */ \
    X(STAGE_KIND, "the kind of Metal function is chosen") \
    X(STAGE_VARIABLES, "each stage variable is taken apart into its leaves") \
    X(NO_OUTPUT_INITIALIZERS, "no output has an initializer") \
    X(STAGE_USES, "the accesses to stage variables are listed") \
    X(INPUT_RECORDS, "each input has its slot") \
    X(OUTPUT_RECORDS, "each output has its slot") \
    X(NO_VARYINGS, "no output variable is left, and no input but built-ins") \
    X(CAPTURES, "the outputs that transform feedback writes are listed") \
    X(NO_EMITS, "a geometry shader writes its vertices and primitives") \
    X(NO_MESH_OPS, "a mesh shader hands its outputs over") \
    X(NO_TASK_OPS, "the task payload is a parameter, and no task instruction is left") \
    X(NO_BUILTIN_INPUTS, "no built-in input variable is used") \
    X(SURPLUS_THREADS_LEAVE, "threads with no work leave a tessellation or geometry kernel before anything else runs") \
    /* bind */ \
    X(COMPANIONS_TRACED, "each companion names one descriptor of a resource") \
    X(SLOTS, "each view is placed") \
    X(NO_COUNTERS, "no D3D12 counter is used as a buffer") \
    X(NO_COMPANIONS, "each use of a resource goes through its view") \
    /* legalize */ \
    X(NO_COOPERATIVE_MATRIX_OPS, "no cooperative matrix instruction is left") \
    X(NO_BARRIERS, "no SPIR-V barrier is left") \
    X(NO_DISCARDS, "no kill, demotion or helper query is left") \
    X(NO_POINTER_OPS, "no pointer is converted or compared by a SPIR-V instruction") \
    X(NO_ATOMICS, "no SPIR-V atomic is left") \
    X(STORED_TYPES, "paths, loads and stores work on the types that lie in memory") \
    X(ALIASES_MARKED, "memory that is reached as several types is reached through marked ones") \
    X(CONSTANT_KINDS, "each specialization constant is frozen, a macro or a function constant") \
    X(NO_DOUBLE_OPS, "doubles are only moved, chosen and handed to helpers") \
    X(PRINTABLE, "each instruction is one that the printer knows") \
    X(NO_GLOBALS, "no function uses a global variable that Metal cannot declare at program scope") \
    X(C_JUMPS, "each jump is one that C has") \
    /* msl */ \
    X(PRINTED, "the MSL is printed, and names are final")
// clang-format on

#define IR_FACT_NUMBER(name, meaning) IR_FACT_##name,
typedef enum IrFact { IR_EACH_FACT(IR_FACT_NUMBER) IR_FACT_COUNT } IrFact;

/* A set of facts, as in FACT(ORDERED) | FACT(TYPED). */
typedef uint64_t IrFacts;
#define FACT(name) (UINT64_C(1) << IR_FACT_##name)

/* The name and the meaning of the first fact in a set that is not empty. */
const char *ir_describe_fact(IrFacts facts);

#endif
