// Each record takes a group at random, among those that fit every trace or call that can select it. So over a few sets
// of inputs all groups run, and a wrong index finds another group, or at least other data.
#include "rays/tables.h"

#include "audit/payloads.h"
#include "base/keep.h"
#include "rays/invent.h"

enum { INDEXED_RECORDS = 32, DATA_PER_GROUP = 3, RECORD_ARRAY_LENGTH = 16, RECORDS_PER_NULL = 8 };

// A trace, or a call of a callable shader. Its operands are ABSENT unless they are constants.
typedef struct {
    bool traces;
    uint32_t flags, offset, stride, index;
    Layout layout;
} Caller;

typedef struct {
    Tracing *tracing;
    Random *random;
    Caller *callers;
    size_t caller_count;
    Layout *received;    // by shader
    bool *needs_boxes;   // likewise
    const Buffer **data; // a few for each group
} TableMaker;

static uint32_t constant_at(const Definitions *definitions, const uint32_t *words, uint32_t at) {
    const uint32_t *value = definition(definitions, operand(words, at));
    return opcode_of(value) == OP_CONSTANT ? operand(value, 3) : ABSENT;
}

static void add_callers(TableMaker *maker, const SpirvModule *module) {
    Definitions definitions = definitions_of(module);
    for_each_instruction_of (words, module) {
        if (!is_trace(words) && !is_callable_call(words))
            continue;
        *KEEP_PUSH(maker->callers, maker->caller_count) = (Caller){
            .traces = is_trace(words),
            .flags = constant_at(&definitions, words, TRACE_FLAGS),
            .offset = constant_at(&definitions, words, TRACE_OFFSET),
            .stride = constant_at(&definitions, words, TRACE_STRIDE),
            .index = constant_at(&definitions, words, is_trace(words) ? TRACE_MISS : CALL_INDEX),
            .layout = layout_passed(module, &definitions, words),
        };
    }
}

typedef enum { NEVER, PERHAPS, SURELY } Selection;

// A hit record is counted from its instance's first.
static Selection selects(const Caller *caller, TableKind table, uint32_t record) {
    if (table == TABLE_GENERATION || caller->traces == (table == TABLE_CALLABLE))
        return NEVER;
    if (table != TABLE_HIT)
        return caller->index == ABSENT ? PERHAPS : caller->index == record ? SURELY : NEVER;
    if (caller->offset == ABSENT || caller->stride == ABSENT)
        return PERHAPS;
    for (uint32_t geometry = 0; geometry < TRACED_GEOMETRIES; geometry++)
        if (caller->offset % RAY_OFFSETS + geometry * (caller->stride % RAY_OFFSETS) == record)
            return SURELY;
    return NEVER;
}

static bool skips(const Caller *caller, RayStage stage) {
    uint32_t flag = stage == RAY_CLOSEST_HIT ? RAY_SKIPS_CLOSEST_HIT : stage == RAY_ANY_HIT ? RAY_OPAQUE : 0;
    return caller->flags != ABSENT && caller->flags & flag;
}

// How surely the group, in that record, would get a payload of another type than it expects.
static Selection misfit(const TableMaker *maker, const RayGroup *group, uint32_t record) {
    Selection worst = NEVER;
    for (const Caller *caller = maker->callers; caller != END_OF(maker->callers, maker->caller_count); caller++) {
        Selection selection = selects(caller, group->table, record);
        for (RayStage stage = 0; stage < RAY_STAGE_COUNT && selection > worst; stage++) {
            if (group->shaders[stage] == ABSENT || skips(caller, stage))
                continue;
            Layout received = maker->received[group->shaders[stage]];
            if (received.size && received.hash != caller->layout.hash)
                worst = selection;
        }
    }
    return worst;
}

// A triangle has no attributes but its two barycentric coordinates.
static bool suits_geometry(const TableMaker *maker, const RayGroup *group, bool has_boxes) {
    if (has_boxes || group->shaders[RAY_INTERSECTION] != ABSENT)
        return has_boxes && group->shaders[RAY_INTERSECTION] != ABSENT;
    for (RayStage stage = RAY_ANY_HIT; stage <= RAY_CLOSEST_HIT; stage++)
        if (group->shaders[stage] != ABSENT && maker->needs_boxes[group->shaders[stage]])
            return false;
    return true;
}

// Where no group fits all callers, the best follow in their order, as in an application's table.
static uint32_t choose_group(const TableMaker *maker, TableKind table, uint32_t record, bool has_boxes) {
    const Tracing *tracing = maker->tracing;
    uint32_t *best = KEEP(uint32_t, tracing->group_count), count = 0;
    Selection least = SURELY;
    for (uint32_t i = 0; i < tracing->group_count; i++) {
        const RayGroup *group = &tracing->groups[i];
        if (group->table != table || !suits_geometry(maker, group, has_boxes))
            continue;
        Selection risk = misfit(maker, group, record);
        if (risk < least) {
            least = risk;
            count = 0;
        }
        if (risk == least)
            best[count++] = i;
    }
    return count ? best[(least == NEVER ? random_next(maker->random) : record) % count] : ABSENT;
}

static void add_records(const TableMaker *maker, TableKind kind, uint32_t count, bool has_boxes) {
    ShaderTable *table = &maker->tracing->tables[kind];
    for (uint32_t i = 0; i < count; i++) {
        bool is_null = kind == TABLE_HIT && random_next(maker->random) % RECORDS_PER_NULL == 0;
        ShaderRecord record = {.group = is_null ? ABSENT : choose_group(maker, kind, i, has_boxes)};
        if (record.group != ABSENT)
            record.data = maker->data[(size_t)record.group * DATA_PER_GROUP + table->count % DATA_PER_GROUP];
        *KEEP_PUSH(table->records, table->count) = record;
    }
}

const char *invent_tables(Pipeline *pipeline, const SpirvModule *const *modules, const Temper *temper, Random *random) {
    Tracing *tracing = &pipeline->tracing;
    TableMaker maker = {
        .tracing = tracing,
        .random = random,
        .received = KEEP(Layout, tracing->shader_count),
        .needs_boxes = KEEP(bool, tracing->shader_count),
        .data = KEEP(const Buffer *, tracing->group_count *DATA_PER_GROUP),
    };
    for (size_t i = 0; i < tracing->shader_count; i++) {
        add_callers(&maker, modules[i]);
        maker.received[i] = layout_received(modules[i]);
        maker.needs_boxes[i] = reads_past_barycentrics(modules[i]);
    }
    Temper brief = *temper;
    brief.length = RECORD_ARRAY_LENGTH;
    const char *failure = NULL;
    for (size_t i = 0; i < tracing->group_count * DATA_PER_GROUP && !failure; i++) {
        const SpirvModule *members[RAY_STAGE_COUNT];
        size_t count = 0;
        for (RayStage stage = 0; stage < RAY_STAGE_COUNT; stage++)
            if (tracing->groups[i / DATA_PER_GROUP].shaders[stage] != ABSENT)
                members[count++] = modules[tracing->groups[i / DATA_PER_GROUP].shaders[stage]];
        failure = invent_record(pipeline, members, count, &brief, random, &maker.data[i]);
    }

    add_records(&maker, TABLE_GENERATION, 1, false);
    add_records(&maker, TABLE_MISS, INDEXED_RECORDS, false);
    add_records(&maker, TABLE_CALLABLE, INDEXED_RECORDS, false);
    for (uint32_t instance = 0; instance < INVENTED_INSTANCES; instance++)
        add_records(&maker, TABLE_HIT, RECORDS_PER_INSTANCE, traced_instance_has_boxes(tracing, instance));
    return failure;
}
