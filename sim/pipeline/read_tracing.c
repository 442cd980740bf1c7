// A pipeline file's ray-tracing shaders, HitGroups and ShaderBindingTable.
#include "base/keep.h"
#include "base/text.h"
#include "pipeline/read.h"

typedef struct {
    Pipeline *pipeline;
    Node shaders;
    const char **group_names; // by number
} TracingReader;

PipelineShader *add_ray_shader(Pipeline *pipeline, Node node, RayStage stage) {
    Tracing *tracing = &pipeline->tracing;
    if (tracing->shader_count == MAX_RAY_SHADERS)
        node_fail(node, "there can be at most %d ray-tracing shaders", MAX_RAY_SHADERS);
    *KEEP_PUSH(tracing->stages, tracing->shader_count) = stage;
    return &pipeline->shaders[FIRST_RAY_SHADER + tracing->shader_count - 1];
}

static const char *shader_name(Node shader) {
    Node name = node_find(shader, "Name"), entry = node_find(shader, "Entry");
    return node_present(name) ? node_text(name) : node_present(entry) ? node_text(entry) : "";
}

// Gives ABSENT for an absent name.
static uint32_t find_shader(const TracingReader *reader, Node name, RayStage stage) {
    const Tracing *tracing = &reader->pipeline->tracing;
    uint32_t found = ABSENT;
    for (uint32_t i = 0; node_present(name) && i < tracing->shader_count; i++) {
        if (tracing->stages[i] != stage || !string_equals(shader_name(node_item(reader->shaders, i)), node_text(name)))
            continue;
        if (found != ABSENT)
            node_fail(name, "several %s shaders are called '%s'; give each a Name", ray_stage_name(stage),
                      node_text(name));
        found = i;
    }
    if (node_present(name) && found == ABSENT)
        node_fail(name, "there is no %s shader named '%s'", ray_stage_name(stage), node_text(name));
    return found;
}

static uint32_t find_hit_group(const TracingReader *reader, const char *name) {
    for (uint32_t i = 0; i < reader->pipeline->tracing.group_count; i++)
        if (reader->group_names[i] && string_equals(reader->group_names[i], name))
            return i;
    return ABSENT;
}

static void read_hit_group(const TracingReader *reader, Node node) {
    node_allow_keys(node, "Name Type ClosestHit AnyHit Intersection");
    Tracing *tracing = &reader->pipeline->tracing;
    Node name = node_find(node, "Name"), type = node_find(node, "Type");
    if (find_hit_group(reader, node_text(name)) != ABSENT)
        node_fail(name, "there is already a hit group named '%s'", node_text(name));
    reader->group_names[tracing->group_count] = node_text(name);
    uint32_t *shaders = tracing_add_group(tracing, ABSENT)->shaders;
    shaders[RAY_CLOSEST_HIT] = find_shader(reader, node_find(node, "ClosestHit"), RAY_CLOSEST_HIT);
    shaders[RAY_ANY_HIT] = find_shader(reader, node_find(node, "AnyHit"), RAY_ANY_HIT);
    shaders[RAY_INTERSECTION] = find_shader(reader, node_find(node, "Intersection"), RAY_INTERSECTION);
    bool intersects = shaders[RAY_INTERSECTION] != ABSENT;
    if (node_choice_or(type, "Triangles Procedural", intersects) != intersects)
        node_fail(type, "a group has an Intersection shader exactly if it is Procedural");
}

static uint32_t find_group(const TracingReader *reader, Node name, TableKind table) {
    static const RayStage stages[] = {
        [TABLE_GENERATION] = RAY_GENERATION, [TABLE_MISS] = RAY_MISS, [TABLE_CALLABLE] = RAY_CALLABLE};
    if (!node_present(name) && table != TABLE_GENERATION)
        return ABSENT;
    const char *text = node_text(name);
    if (table == TABLE_HIT) {
        if (find_hit_group(reader, text) == ABSENT)
            node_fail(name, "there is no hit group named '%s'", text);
        return find_hit_group(reader, text);
    }
    uint32_t shader = find_shader(reader, name, stages[table]), group = 0;
    while (reader->pipeline->tracing.groups[group].shaders[stages[table]] != shader)
        group++;
    return group;
}

static const Buffer *read_record_data(Pipeline *pipeline, Node node) {
    const Scalar byte = {SCALAR_HEX, 1};
    Node bytes = node_find(node, "LocalRootData"), name = node_find(node, "Buffer");
    if (node_present(name) && node_present(bytes))
        node_fail(name, "a record takes either a Buffer or LocalRootData");
    if (!node_count(bytes))
        return node_present(name) ? read_buffer_name(pipeline, name) : NULL;
    Buffer *buffer = pipeline_add_buffer(pipeline, "LocalRootData", byte, node_count(bytes), 1);
    for (size_t i = 0; i < buffer->size; i++)
        buffer->bytes[i] = (uint8_t)node_scalar(node_item(bytes, i), byte);
    return buffer;
}

static void read_record(const TracingReader *reader, Node node, TableKind kind) {
    node_allow_keys(node, "ShaderName LocalRootData Buffer");
    ShaderTable *table = &reader->pipeline->tracing.tables[kind];
    ShaderRecord record = {find_group(reader, node_find(node, "ShaderName"), kind),
                           read_record_data(reader->pipeline, node)};
    *KEEP_PUSH(table->records, table->count) = record;
}

static void read_tables(const TracingReader *reader, Node node) {
    static const char *const keys[] = {"RayGen", "Miss", "HitGroup", "Callable"};
    node_allow_keys(node, "RayGen Miss HitGroup Callable");
    read_record(reader, node_find(node, keys[TABLE_GENERATION]), TABLE_GENERATION);
    for (TableKind kind = TABLE_MISS; kind < TABLE_COUNT; kind++)
        for (size_t i = 0; i < node_count(node_find(node, keys[kind])); i++)
            read_record(reader, node_item(node_find(node, keys[kind]), i), kind);
}

static uint32_t read_depth(Node node, uint32_t fallback) {
    if (node_uint_or(node, fallback) > MAX_RAY_DEPTH)
        node_fail(node, "expected a number from 0 to %d", MAX_RAY_DEPTH);
    return node_uint_or(node, fallback);
}

// The sizes are those of the shaders' own types, whatever the file says.
static void read_configuration(Tracing *tracing, Node node) {
    node_allow_keys(node, "MaxTraceRecursionDepth MaxPayloadSizeInBytes MaxAttributeSizeInBytes MaxCallableDepth");
    tracing->depth = read_depth(node_find(node, "MaxTraceRecursionDepth"), 1);
    tracing->callable_depth = read_depth(node_find(node, "MaxCallableDepth"), 0);
}

void read_tracing(Pipeline *pipeline, Node root) {
    Tracing *tracing = &pipeline->tracing;
    Node shaders = node_find(root, "Shaders"), hit_groups = node_find(root, "HitGroups");
    Node tables = node_find(root, "ShaderBindingTable"), configuration = node_find(root, "RayTracingPipelineConfig");
    if (!tracing->shader_count && !node_present(hit_groups) && !node_present(tables) && !node_present(configuration))
        return;
    if (tracing->shader_count != node_count(shaders))
        node_fail(shaders, "a ray-tracing pipeline takes only ray-tracing stages");
    if (!node_present(tables))
        node_fail(tables, "ray-tracing shaders need one");

    TracingReader reader = {pipeline, shaders, KEEP(const char *, tracing->shader_count + node_count(hit_groups))};
    for (uint32_t i = 0; i < tracing->shader_count; i++)
        if (tracing->stages[i] == RAY_GENERATION || tracing->stages[i] >= RAY_MISS)
            tracing_add_group(tracing, i);
    for (size_t i = 0; i < node_count(hit_groups); i++)
        read_hit_group(&reader, node_item(hit_groups, i));
    read_tables(&reader, tables);
    read_configuration(tracing, configuration);
}
