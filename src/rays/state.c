/* The variables that the linker adds: the state of the ray being traced, and the dispatch arguments with their tables.
 */
#include "rays/linker.h"

#include <stddef.h>

typedef struct Member {
    const char *name;
    uint32_t type, offset; /* the offset is SMELT_NONE outside a buffer */
} Member;

static uint32_t add_struct(RayLinker *l, const char *name, uint32_t count, const Member *members) {
    uint32_t id = rays_name(l, rays_new_id(l), SMELT_NONE, name);
    uint32_t start = rays_start(l, &l->globals, SpvOpTypeStruct, 1, &id);
    for (uint32_t i = 0; i < count; i++) {
        rays_push(l, &l->globals, 1, &members[i].type);
        rays_name(l, id, i, members[i].name);
        if (members[i].offset != SMELT_NONE)
            rays_append(l, &l->decorations, SpvOpMemberDecorate, 0, 0,
                        RAY_WORDS(id, i, SpvDecorationOffset, members[i].offset));
    }
    rays_end(l, &l->globals, start);
    return id;
}

/* ---- The ray */

const char *rays_field_name(RayField field) {
    static const char *const names[RAY_FIELD_COUNT] = {
        "flags", "cullMask", "recordOffset", "recordStride", "missIndex",   "origin",    "tMin",    "direction",
        "tMax",  "hitT",     "hitKind",      "nearestT",     "nearestKind", "hasReport", "verdict",
    };
    return names[field];
}

uint32_t rays_field_type(const RayLinker *l, RayField field) {
    switch (field) {
    case RAY_ORIGIN:
    case RAY_DIRECTION: return l->float3_type;
    case RAY_T_MIN:
    case RAY_T_MAX:
    case RAY_HIT_T:
    case RAY_NEAREST_T: return l->float_type;
    case RAY_HAS_REPORT: return l->bool_type;
    default: return l->uint_type;
    }
}

static uint32_t ray_type(RayLinker *l) {
    Member members[RAY_FIELD_COUNT];
    for (RayField field = 0; field < RAY_FIELD_COUNT; field++)
        members[field] = (Member){rays_field_name(field), rays_field_type(l, field), SMELT_NONE};
    return add_struct(l, "RayState", RAY_FIELD_COUNT, members);
}

static uint32_t field_pointer(RayLinker *l, RayField field) {
    uint32_t pointer = rays_pointer(l, SpvStorageClassPrivate, rays_field_type(l, field));
    uint32_t ray = rays_variable(l, RAY_VARIABLE_RAY);
    return rays_op(l, SpvOpAccessChain, pointer, RAY_WORDS(ray, rays_uint(l, field)));
}

uint32_t rays_get(RayLinker *l, RayField field) {
    return rays_load(l, rays_field_type(l, field), field_pointer(l, field));
}

void rays_set(RayLinker *l, RayField field, uint32_t value) {
    rays_store(l, field_pointer(l, field), value);
}

uint32_t rays_compare(RayLinker *l, uint32_t value, SpvOp comparison, uint32_t number) {
    return rays_op(l, comparison, l->bool_type, RAY_WORDS(value, rays_uint(l, number)));
}

uint32_t rays_ask(RayLinker *l, SpvOp getter, uint32_t type, bool is_committed) {
    uint32_t query = rays_variable(l, RAY_VARIABLE_QUERY);
    return rays_op(l, getter, type, RAY_WORDS(query, rays_uint(l, is_committed)));
}

/* A committed intersection's types start with "none". */
uint32_t rays_is_triangle(RayLinker *l, bool is_committed) {
    uint32_t type = rays_ask(l, SpvOpRayQueryGetIntersectionTypeKHR, l->uint_type, is_committed);
    return rays_compare(l, type, SpvOpIEqual, is_committed);
}

/* ---- The dispatch */

enum { TABLE_ADDRESS, TABLE_SIZE, TABLE_STRIDE };

static uint32_t add_dispatch(RayLinker *l) {
    uint32_t address = l->address_type;
    const Member table[] = {{"address", address, offsetof(SmeltRayTable, address)},
                            {"size", address, offsetof(SmeltRayTable, size)},
                            {"stride", address, offsetof(SmeltRayTable, stride)}};
    uint32_t record = add_struct(l, "RayRecordRange", TABLE_STRIDE, table);
    l->table_type = add_struct(l, "RayTable", COUNT_OF(table), table);
    const Member members[RAY_DISPATCH_MEMBER_COUNT] = {
        {"generation", record, offsetof(SmeltRayDispatch, ray_generation_address)},
        {"miss", l->table_type, offsetof(SmeltRayDispatch, miss)},
        {"hit", l->table_type, offsetof(SmeltRayDispatch, hit)},
        {"callable", l->table_type, offsetof(SmeltRayDispatch, callable)},
        {"size", l->uint3_type, offsetof(SmeltRayDispatch, width)},
        {"topLevel", address, offsetof(SmeltRayDispatch, top_level)},
        {"resourceHeap", address, offsetof(SmeltRayDispatch, resource_heap)},
        {"samplerHeap", address, offsetof(SmeltRayDispatch, sampler_heap)},
    };
    uint32_t block = add_struct(l, "RayDispatch", COUNT_OF(members), members);
    uint32_t variable = rays_add_variable(l, SpvStorageClassUniform, block, "rayDispatch");
    rays_append(l, &l->decorations, SpvOpDecorate, 0, 0, RAY_WORDS(block, SpvDecorationBlock));
    rays_append(l, &l->decorations, SpvOpDecorate, 0, 0,
                RAY_WORDS(variable, SpvDecorationBuiltIn, SPIRV_BUILTIN_RAY_DISPATCH));
    return variable;
}

/* `part` is SMELT_NONE for the whole member. */
static uint32_t load_argument(RayLinker *l, uint32_t type, uint32_t member, uint32_t part) {
    uint32_t path[3] = {rays_variable(l, RAY_VARIABLE_DISPATCH)}, length = 1;
    path[length++] = rays_uint(l, member);
    if (part != SMELT_NONE)
        path[length++] = rays_uint(l, part);
    return rays_load(l, type,
                     rays_op(l, SpvOpAccessChain, rays_pointer(l, SpvStorageClassUniform, type), length, path));
}

uint32_t rays_launch_size(RayLinker *l) {
    return load_argument(l, l->uint3_type, RAY_DISPATCH_SIZE, SMELT_NONE);
}

static void write_find_record(RayLinker *l, const RayFunction *function) {
    (void)function;
    uint32_t address = l->address_type, parameters[] = {l->table_type, l->uint_type}, parts[TABLE_STRIDE + 1];
    rays_open_function(l, "find_record", address, 2, parameters);
    rays_name(l, parameters[0], SMELT_NONE, "table");
    for (uint32_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = rays_op(l, SpvOpCompositeExtract, address, RAY_WORDS(parameters[0], i));
    uint32_t index = rays_op(l, SpvOpUConvert, address, RAY_WORDS(rays_name(l, parameters[1], SMELT_NONE, "index")));
    uint32_t offset = rays_op(l, SpvOpIMul, address, RAY_WORDS(index, parts[TABLE_STRIDE]));
    rays_name(l, offset, SMELT_NONE, "offset");
    uint32_t is_inside = rays_op(l, SpvOpULessThan, l->bool_type, RAY_WORDS(offset, parts[TABLE_SIZE]));
    uint32_t record = rays_op(l, SpvOpIAdd, address, RAY_WORDS(parts[TABLE_ADDRESS], offset));
    rays_close_function(l, rays_op(l, SpvOpSelect, address, RAY_WORDS(is_inside, record, rays_zero(l, address))));
}

uint32_t rays_find_record(RayLinker *l, uint32_t table, uint32_t index) {
    if (table == RAY_DISPATCH_GENERATION)
        return load_argument(l, l->address_type, table, TABLE_ADDRESS);
    uint32_t find = rays_request(l, (RayFunction){.write = write_find_record});
    uint32_t record = rays_op(l, SpvOpFunctionCall, l->address_type,
                              RAY_WORDS(find, load_argument(l, l->table_type, table, SMELT_NONE), index));
    return rays_name(l, record, SMELT_NONE, "record");
}

/* ---- The variables */

uint32_t rays_load_builtin(RayLinker *l, uint32_t builtin, uint32_t type, const char *name) {
    MapKey key = {builtin, type};
    uint32_t variable = rays_recall(&l->builtins, key);
    if (!variable) {
        rays_remember(l, &l->builtins, key, variable = rays_add_variable(l, SpvStorageClassInput, type, name));
        rays_append(l, &l->decorations, SpvOpDecorate, 0, 0, RAY_WORDS(variable, SpvDecorationBuiltIn, builtin));
    }
    return rays_load(l, type, variable);
}

static uint32_t add_private(RayLinker *l, uint32_t type, const char *name, RayScope scope) {
    uint32_t variable = rays_add_variable(l, SpvStorageClassPrivate, type, name);
    rays_set_scope(l, variable, scope);
    return variable;
}

static uint32_t add_variable(RayLinker *l, RayVariable which) {
    const RayCarrier *carriers = l->carriers;
    switch (which) {
    case RAY_VARIABLE_PAYLOAD: return add_private(l, carriers[RAY_PAYLOAD].type, "rayPayload", RAY_SCOPE_TRACE);
    case RAY_VARIABLE_CALLABLE_DATA:
        return add_private(l, carriers[RAY_CALLABLE_DATA].type, "callData", RAY_SCOPE_CALL);
    case RAY_VARIABLE_ATTRIBUTES:
        return add_private(l, carriers[RAY_ATTRIBUTES].type, "hitAttributes", RAY_SCOPE_TRACE);
    case RAY_VARIABLE_NEAREST_ATTRIBUTES:
        return add_private(l, carriers[RAY_ATTRIBUTES].type, "nearestAttributes", RAY_SCOPE_TRACE);
    case RAY_VARIABLE_RAY: return add_private(l, ray_type(l), "rayState", RAY_SCOPE_TRACE);
    case RAY_VARIABLE_QUERY:
        return add_private(l, rays_declare(l, SpvOpTypeRayQueryKHR, 0, RAY_NO_WORDS), "rayQuery", RAY_SCOPE_TRACE);
    case RAY_VARIABLE_RECORD: return add_private(l, l->address_type, "shaderRecord", RAY_SCOPE_SHADER);
    default: return add_dispatch(l);
    }
}

uint32_t rays_variable(RayLinker *l, RayVariable which) {
    if (!l->variables[which])
        l->variables[which] = add_variable(l, which);
    return l->variables[which];
}
