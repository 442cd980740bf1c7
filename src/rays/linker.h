/* The linker of ray-tracing pipelines. It writes a compute module in which these functions call each other:
 *
 *     the kernel -> run_generation0 -> generation0 -> trace1 -> traverse -> run_anyHit3 -> anyHit3
 *                                                            -> run_closestHit2 -> closestHit2 -> trace2 -> ...
 *
 * `closestHit2` is a copy of a shader's entry point, in which built-ins and payloads are private variables.
 * `run_closestHit2` fills those, and `trace1` chooses it by the handle in its record. Metal has no recursion, so what
 * can trace is copied once for each depth. A function is written only if something calls it. */
#ifndef RAYS_LINKER_H
#define RAYS_LINKER_H

#include "base/map.h"
#include "base/text.h"
#include "rays/link.h"

/* A module, as one or more shaders use it. */
typedef struct RaySource {
    const SpirvModule *module;
    const SmeltRayShader *use;                       /* its constants count */
    uint32_t local_signature;                        /* an index, or SMELT_NONE */
    Map imported, surveys, value_types, entry_names; /* each by id */
} RaySource;

typedef enum RayEffect {
    RAY_TRACES = 1 << 0,
    RAY_TRACES_TO_HITS = 1 << 1, /* with flags that may let a closest-hit shader run */
    RAY_CALLS = 1 << 2,          /* a callable shader */
    RAY_REPORTS = 1 << 3,        /* an intersection */
    RAY_JUDGES = 1 << 4,         /* it ignores an intersection, or terminates the ray */
} RayEffect;

/* What a function and its callees do. */
typedef struct RaySurvey {
    uint32_t effects;
    SpirvWords inputs; /* the variables that the pipeline fills: built-ins, attributes, incoming data and the record */
    bool is_complete;
} RaySurvey;

typedef struct RayShader {
    RaySource *source;
    const SpirvEntryPoint *entry;
    const RaySurvey *survey; /* null if no group has the shader */
    uint32_t index;
    const char *name;
} RayShader;

/* The type in which one kind of data passes between shaders. */
typedef struct RayCarrier {
    Map types;     /* the shaders' own */
    uint32_t type; /* 0 if nothing passes */
    bool is_words; /* the shaders' types differ, so it is an array of words */
    uint32_t word_count;
} RayCarrier;

enum { RAY_PAYLOAD, RAY_CALLABLE_DATA, RAY_ATTRIBUTES, RAY_CARRIER_COUNT };

/* See SPIRV_DECORATION_SCOPE. */
typedef enum RayScope { RAY_SCOPE_SHADER, RAY_SCOPE_TRACE, RAY_SCOPE_CALL } RayScope;

/* The linker's own variables. */
typedef enum RayVariable {
    RAY_VARIABLE_PAYLOAD, /* the first three have the carriers' types */
    RAY_VARIABLE_CALLABLE_DATA,
    RAY_VARIABLE_ATTRIBUTES,
    RAY_VARIABLE_NEAREST_ATTRIBUTES,
    RAY_VARIABLE_RAY,
    RAY_VARIABLE_QUERY,
    RAY_VARIABLE_RECORD,
    RAY_VARIABLE_DISPATCH,
    RAY_VARIABLE_COUNT,
} RayVariable;

/* The members of RAY_VARIABLE_RAY. Those up to RAY_T_MAX are in the order of OpTraceRayKHR's operands. */
typedef enum RayField {
    RAY_FLAGS,
    RAY_CULL_MASK,
    RAY_RECORD_OFFSET,
    RAY_RECORD_STRIDE,
    RAY_MISS_INDEX,
    RAY_ORIGIN,
    RAY_T_MIN,
    RAY_DIRECTION,
    RAY_T_MAX,
    RAY_HIT_T, /* of the hit that the running shader sees, as is the next */
    RAY_HIT_KIND,
    RAY_NEAREST_T, /* of the nearest hit so far, as is the next */
    RAY_NEAREST_KIND,
    RAY_HAS_REPORT, /* the running intersection shader has had a hit accepted */
    RAY_VERDICT,
    RAY_FIELD_COUNT,
} RayField;

enum { RAY_VERDICT_ACCEPT, RAY_VERDICT_IGNORE, RAY_VERDICT_TERMINATE };

enum {
    RAY_FLAG_OPAQUE = 1,
    RAY_FLAG_NO_OPAQUE = 2,
    RAY_FLAG_TERMINATE_ON_FIRST_HIT = 4,
    RAY_FLAG_SKIP_CLOSEST_HIT = 8
};

/* How many traces, and how many calls of callable shaders, are under way. */
typedef struct RayDepth {
    uint32_t traces, calls;
} RayDepth;

enum { RAY_STAGE_COUNT = SpvExecutionModelCallableKHR - SpvExecutionModelRayGenerationKHR + 1 };

typedef struct RayLinker RayLinker;
typedef struct RayFunction RayFunction;

/* A function of the output. Requests with equal fields share one. */
struct RayFunction {
    void (*write)(RayLinker *l, const RayFunction *function);
    RaySource *source;
    const RayShader *shader;
    uint32_t subject, variant; /* what these mean is up to `write` */
    RayDepth depth;
};

struct RayLinker {
    Arena *arena;
    RayShader *shaders;
    uint32_t shader_count;
    uint32_t stage_counts[RAY_STAGE_COUNT]; /* of the shaders that groups have */
    const RayShader *culprit;               /* for messages, or null */
    SpirvRayPipeline *about;
    RayCarrier carriers[RAY_CARRIER_COUNT];
    uint32_t variables[RAY_VARIABLE_COUNT];

    uint32_t bound, work, nesting, nested_calls;
    SpirvWords capabilities, imports, strings, names, decorations, globals, code, interface, scratch;
    Map declared, builtins, function_ids;
    LIST(RayFunction) functions; /* in the order of their requests */
    uint32_t function;           /* the id of the one being written */
    uint32_t void_type, bool_type, uint_type, address_type, float_type, float2_type, float3_type, uint3_type,
        table_type;
};

#define rays_for_each_shader(shader, l) \
    for (const RayShader *shader = (l)->shaders; shader < (l)->shaders + (l)->shader_count; shader++)

static inline uint32_t rays_count_shaders(const RayLinker *l, SpvExecutionModel model) {
    return l->stage_counts[model - SpvExecutionModelRayGenerationKHR];
}

/* A list of words as two arguments: its length, and its address. */
#define RAY_WORDS(...) (uint32_t)COUNT_OF(((const uint32_t[]){__VA_ARGS__})), ((const uint32_t[]){__VA_ARGS__})
#define RAY_NO_WORDS 0, NULL

/* ---- writer.c */

_Noreturn void rays_fail(const RayLinker *l, SmeltErrorKind kind, const char *format, ...) PRINTF_LIKE(3, 4);
/* Counts work, of which there is a limit. */
void rays_spend(RayLinker *l, uint32_t amount);

/* Before each recursion into a type or a constant. Lower `nesting` afterwards. */
void rays_descend(RayLinker *l);

/* Maps to numbers, in which 0 is absent. */
uint32_t rays_recall(const Map *map, MapKey key);
void rays_remember(RayLinker *l, Map *map, MapKey key, uint32_t number);

uint32_t rays_new_id(RayLinker *l);
void rays_push(RayLinker *l, SpirvWords *words, uint32_t count, const uint32_t *more);
void rays_push_string(RayLinker *l, SpirvWords *words, const char *string);
/* An instruction is its opcode, then any pushes, then its end. The first returns its start. */
uint32_t rays_start(RayLinker *l, SpirvWords *section, SpvOp op, uint32_t count, const uint32_t *operands);
void rays_end(RayLinker *l, SpirvWords *section, uint32_t start);
/* A whole instruction. A type or a result of 0 is left out. */
void rays_append(RayLinker *l, SpirvWords *section, SpvOp op, uint32_t type, uint32_t result, uint32_t count,
                 const uint32_t *operands);

/* `member` is SMELT_NONE for the id itself. Returns the id. */
uint32_t rays_name(RayLinker *l, uint32_t id, uint32_t member, const char *name);
/* A type or a constant without decorations; `type` is 0 for a type. Equal arguments give the same id. */
uint32_t rays_declare(RayLinker *l, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands);
uint32_t rays_uint(RayLinker *l, uint32_t number);
uint32_t rays_zero(RayLinker *l, uint32_t type);
uint32_t rays_pointer(RayLinker *l, SpvStorageClass storage, uint32_t target);
uint32_t rays_add_variable(RayLinker *l, SpvStorageClass storage, uint32_t type, const char *name);
void rays_set_scope(RayLinker *l, uint32_t id, RayScope scope);

/* The id of a function, which rays_write_functions will write. */
uint32_t rays_request(RayLinker *l, RayFunction function);
void rays_write_functions(RayLinker *l);
/* Opens the function being written, and its first block. `parameters` holds their types, and gets their ids. */
void rays_open_function(RayLinker *l, const char *name, uint32_t result_type, uint32_t count, uint32_t *parameters);
/* `result` is 0 for none. */
void rays_close_function(RayLinker *l, uint32_t result);

/* An instruction in that function. It has a result unless `type` is 0. */
uint32_t rays_op(RayLinker *l, SpvOp op, uint32_t type, uint32_t count, const uint32_t *operands);
uint32_t rays_load(RayLinker *l, uint32_t type, uint32_t pointer);
void rays_store(RayLinker *l, uint32_t pointer, uint32_t value);
void rays_label(RayLinker *l, uint32_t label);
/* Ends the block with a branch to a new one. */
void rays_continue_in(RayLinker *l, uint32_t label);

typedef struct RayBranch {
    uint32_t otherwise, end;
} RayBranch;

RayBranch rays_if(RayLinker *l, uint32_t condition);
void rays_else(RayLinker *l, RayBranch *branch);
void rays_end_if(RayLinker *l, RayBranch branch);
/* `result` is 0 for none. */
void rays_return(RayLinker *l, uint32_t result);
void rays_return_if(RayLinker *l, uint32_t condition, uint32_t result);

/* ---- import.c */

/* Whether the id is defined outside all functions. */
bool rays_is_global(const RaySource *source, uint32_t id);
/* What a variable holds. */
uint32_t rays_variable_type(const RayLinker *l, const RaySource *source, uint32_t variable);
/* Whether an operand is an id. The cases of an OpSwitch are left to the caller. */
bool rays_is_id(const SpirvInst *inst, uint32_t operand);
/* Such an instruction is left out. */
bool rays_is_debug_info(const RaySource *source, const SpirvInst *inst);
/* The output's id for one that is defined outside all functions. */
uint32_t rays_import(RayLinker *l, RaySource *source, uint32_t id);
/* Gives the output's `copy` the name and the decorations of a value inside a function. */
void rays_import_notes(RayLinker *l, RaySource *source, uint32_t id, uint32_t copy);
/* The capabilities, and what the host sees whether the code uses it or not: resources and specialization constants. */
void rays_import_interface(RayLinker *l, RaySource *source);

/* ---- survey.c */

const RaySurvey *rays_survey(RayLinker *l, RaySource *source, uint32_t function);
/* The pointer to the payload or the data that an instruction passes on, and the type of its target. */
uint32_t rays_outgoing(RayLinker *l, const RaySource *source, const SpirvInst *inst, uint32_t *type);
/* Whether the flags of a trace are a constant that says so, as for a shadow ray. */
bool rays_skips_closest_hit(const RaySource *source, const SpirvInst *trace);
/* The carrier of an incoming storage class, or null. */
RayCarrier *rays_carrier_of(RayLinker *l, uint32_t storage);

/* ---- carriers.c. Types are the source's; with a null source, the type is that of a triangle's barycentrics. */

void rays_widen_carrier(RayLinker *l, RayCarrier *carrier, RaySource *source, uint32_t type);
void rays_settle_carriers(RayLinker *l);
/* `rest` is a value of the carrier with the words that this type does not reach, or 0 for zeros. */
uint32_t rays_pack(RayLinker *l, const RayCarrier *carrier, RaySource *source, uint32_t type, uint32_t value,
                   uint32_t rest);
uint32_t rays_unpack(RayLinker *l, const RayCarrier *carrier, RaySource *source, uint32_t type, uint32_t packed);

/* ---- state.c */

uint32_t rays_variable(RayLinker *l, RayVariable which);
const char *rays_field_name(RayField field);
uint32_t rays_field_type(const RayLinker *l, RayField field);
uint32_t rays_get(RayLinker *l, RayField field);
void rays_set(RayLinker *l, RayField field, uint32_t value);
uint32_t rays_compare(RayLinker *l, uint32_t value, SpvOp comparison, uint32_t number);
/* One of the query's getters that take the choice of an intersection. */
uint32_t rays_ask(RayLinker *l, SpvOp getter, uint32_t type, bool is_committed);
uint32_t rays_is_triangle(RayLinker *l, bool is_committed);
/* A built-in input of the kernel. */
uint32_t rays_load_builtin(RayLinker *l, uint32_t builtin, uint32_t type, const char *name);
uint32_t rays_launch_size(RayLinker *l);
/* The address of a record in one of the dispatch's tables, or past its end 0. */
uint32_t rays_find_record(RayLinker *l, uint32_t table, uint32_t index);

/* ---- copy.c */

uint32_t rays_copy_entry_point(RayLinker *l, const RayShader *shader, RayDepth depth);
/* The depth without the parts on which a function with these effects does not depend. */
RayDepth rays_depth_that_matters(uint32_t effects, RayDepth depth);

/* ---- shaders.c */

SmeltRayHandle rays_handle(const SmeltRayGroup *group);
/* Gives a carrier's variable the value of the shader's own, if it has one. */
void rays_pass_back(RayLinker *l, const RayShader *shader, const RayCarrier *carrier);
/* Runs the shader of this model whose handle starts the record, if there is one. */
void rays_run_record(RayLinker *l, SpvExecutionModel model, uint32_t record, RayDepth depth);
/* The function `Data callN(uint index, Data data)`, which makes `depth` so deep. */
uint32_t rays_call_function(RayLinker *l, RayDepth depth);
uint32_t rays_kernel(RayLinker *l, const RayShader *generation);

/* ---- trace.c */

/* The function that takes OpTraceRayKHR's operands, with a packed payload, and returns that. */
uint32_t rays_trace_function(RayLinker *l, RayDepth depth, bool skips_closest_hit);
/* The function `bool report(float t, uint kind)` of an intersection shader. */
uint32_t rays_report_function(RayLinker *l, const RayShader *shader);

#endif
