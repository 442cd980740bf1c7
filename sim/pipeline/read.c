// Reads a pipeline file; docs/pipeline-format.md describes it.
#include "pipeline/read.h"

#include "base/keep.h"

enum { FORMAT_VERSION = 1 };

static void read_constants(PipelineShader *shader, Node list) {
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i), id = node_find(node, "ConstantID");
        node_allow_keys(node, "ConstantID Type Value");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (shader->constants[earlier].id == node_uint(id))
                node_fail(id, "constant %u is given twice", node_uint(id));
        Scalar scalar = read_format(node_find(node, "Type"));
        *KEEP_PUSH(shader->constants, shader->constant_count) =
            (SpecializationConstant){node_uint(id), scalar, node_scalar(node_find(node, "Value"), scalar)};
    }
}

static void read_shaders(Pipeline *pipeline, Node list) {
    if (node_count(list) == 0)
        node_fail(list, "the pipeline needs at least one shader");
    for (size_t i = 0; i < node_count(list); i++) {
        Node node = node_item(list, i), stage = node_find(node, "Stage"), entry = node_find(node, "Entry");
        node_allow_keys(node, "Stage Entry Name SpecializationConstants LocalRootSignature");
        int choice = node_choice_or(stage,
                                    "Compute Vertex Hull Domain Geometry Amplification Mesh Pixel "
                                    "RayGeneration Intersection AnyHit ClosestHit Miss Callable",
                                    -1);
        PipelineShader *shader = choice < STAGE_COUNT
                                     ? &pipeline->shaders[choice]
                                     : add_ray_shader(pipeline, node, (RayStage)(choice - STAGE_COUNT));
        if (shader->present)
            node_fail(stage, "there is already a %s shader", node_text(stage));
        shader->present = true;
        shader->entry = node_present(entry) ? node_text(entry) : NULL;
        Node signature = node_find(node, "LocalRootSignature");
        shader->local_root_signature = node_present(signature) ? node_text(signature) : NULL;
        read_constants(shader, node_find(node, "SpecializationConstants"));
    }
}

static void read_expectation(Pipeline *pipeline, Node node) {
    node_allow_keys(node, "Result Rule Actual Expected ULPT Epsilon ZeroTolerance DenormMode");
    Node rule = node_find(node, "Rule"), expected = node_find(node, "Expected"), epsilon = node_find(node, "Epsilon");
    Expectation result = {
        .name = node_text(node_find(node, "Result")),
        .rule = (Rule)node_choice_or(rule, "BufferExact BufferFloatULP BufferFloatEpsilon", -1),
        .actual = read_buffer_name(pipeline, node_find(node, "Actual")),
        .expected = read_buffer_name(pipeline, expected),
        .epsilon = node_double_or(epsilon, 0),
        .zero_tolerance = node_double_or(node_find(node, "ZeroTolerance"), 0),
        .keeps_denormals = node_choice_or(node_find(node, "DenormMode"), "Preserve Any FTZ", 1) == 0,
    };
    if (result.rule == RULE_ULP)
        result.ulps = node_uint(node_find(node, "ULPT"));
    if (result.rule == RULE_EPSILON && (!node_present(epsilon) || !(result.epsilon >= 0)))
        node_fail(epsilon, "BufferFloatEpsilon needs a value of 0 or more");
    if (result.rule != RULE_EXACT && result.expected->scalar.kind != SCALAR_FLOAT)
        node_fail(rule, "'%s' does not hold floats", result.expected->name);
    if (result.actual->size != result.expected->size || result.actual->array_size != result.expected->array_size)
        node_fail(expected, "'%s' has %zu bytes, but '%s' has %zu", result.expected->name,
                  result.expected->size * result.expected->array_size, result.actual->name,
                  result.actual->size * result.actual->array_size);
    *KEEP_PUSH(pipeline->expectations, pipeline->expectation_count) = result;
}

Pipeline *pipeline_read(const char *path) {
    Node root = node_open(path), version = node_find(root, "Version");
    if (node_uint_or(version, FORMAT_VERSION) > FORMAT_VERSION)
        node_fail(version, "this smelt-sim reads pipelines up to version %d", FORMAT_VERSION);
    node_allow_keys(root, "Version Shaders Buffers Samplers DescriptorSets PushConstants Bindings DispatchParameters "
                          "AccelerationStructures RuntimeSettings Results "
                          "RayTracingPipelineConfig HitGroups ShaderBindingTable");
    Node settings = node_find(root, "RuntimeSettings"), d3d = node_find(settings, "DirectX");
    node_allow_keys(settings, "DirectX");
    node_allow_keys(d3d, "RootParameters");

    Pipeline *pipeline = pipeline_create();
    read_shaders(pipeline, node_find(root, "Shaders"));
    read_buffers(pipeline, node_find(root, "Buffers"));
    read_push_constants(pipeline, node_find(root, "PushConstants"));
    read_structures(pipeline, node_find(root, "AccelerationStructures"));
    read_buffer_addresses(pipeline, node_find(root, "Buffers"));
    read_tracing(pipeline, root);
    read_samplers(pipeline, node_find(root, "Samplers"));
    read_descriptor_sets(pipeline, node_find(root, "DescriptorSets"));
    read_root_parameters(pipeline, node_find(d3d, "RootParameters"));
    read_bindings(pipeline, node_find(root, "Bindings"));
    read_dispatch(pipeline, node_find(root, "DispatchParameters"));
    Node results = node_find(root, "Results");
    for (size_t i = 0; i < node_count(results); i++)
        read_expectation(pipeline, node_item(results, i));
    node_close(root);
    return pipeline;
}
