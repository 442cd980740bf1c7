// Vulkan clamps the layer of a sample to its array. lavapipe first converts it to an integer, and for cubes multiplies
// that by six, so that a huge layer overflows and ends up at the wrong end. Here the shader brings it near the array.
#include "audit/definitions.h"
#include "base/keep.h"
#include "vulkan/host.h"

#include <string.h>

enum { ID_BOUND_WORD = 3, TYPE_SAMPLED_IMAGE = 27 };
enum { F_ORD_LESS_THAN = 184, F_ORD_GREATER_THAN = 186 };
enum { SAMPLED_IMAGE = 3, COORDINATE = 4 };

static const float beyond_any_array = 65536;

typedef struct {
    Definitions definitions;
    Words all;
    uint32_t bool_type, float_type, least, greatest;
} Rewriter;

static uint32_t new_id(Rewriter *rewriter) {
    return rewriter->all.words[ID_BOUND_WORD]++;
}

// Which component of an instruction's coordinate is a layer in a 32-bit float, or 0 if none is.
static uint32_t layer_component(const Definitions *definitions, const uint32_t *words) {
    enum { DIMENSION = 3, ARRAYED = 5, CUBE = 3 };
    if (opcode_of(words) < OP_FIRST_SAMPLE || opcode_of(words) > OP_LAST_GATHER)
        return 0;
    const uint32_t *sampled = definition(definitions, type_of(definitions, operand(words, SAMPLED_IMAGE)));
    const uint32_t *image = definition(definitions, operand(sampled, 2));
    Scalar scalar = scalar_of_type(definitions, type_of(definitions, operand(words, COORDINATE)));
    if (opcode_of(sampled) != TYPE_SAMPLED_IMAGE || !operand(image, ARRAYED) || scalar.kind != SCALAR_FLOAT ||
        scalar.size != sizeof(float))
        return 0;
    return operand(image, DIMENSION) == CUBE ? 3 : operand(image, DIMENSION) + 1;
}

static uint32_t declare_constant(Rewriter *rewriter, float value) {
    uint32_t id = new_id(rewriter), bits = 0;
    memcpy(&bits, &value, sizeof bits);
    EMIT(&rewriter->all, OP_CONSTANT, rewriter->float_type, id, bits);
    return id;
}

static void declare(Rewriter *rewriter) {
    if (!rewriter->bool_type) {
        rewriter->bool_type = new_id(rewriter);
        EMIT(&rewriter->all, OP_TYPE_BOOL, rewriter->bool_type);
    }
    rewriter->least = declare_constant(rewriter, -beyond_any_array);
    rewriter->greatest = declare_constant(rewriter, beyond_any_array);
}

static uint32_t limit(Rewriter *rewriter, uint32_t value, uint32_t comparison, uint32_t bound) {
    uint32_t is_beyond = new_id(rewriter), limited = new_id(rewriter);
    EMIT(&rewriter->all, (Opcode)comparison, rewriter->bool_type, is_beyond, value, bound);
    EMIT(&rewriter->all, OP_SELECT, rewriter->float_type, limited, is_beyond, bound, value);
    return limited;
}

static void copy_sample(Rewriter *rewriter, const uint32_t *words, uint32_t component) {
    Words *all = &rewriter->all;
    uint32_t layer = new_id(rewriter), coordinate = new_id(rewriter);
    EMIT(all, OP_COMPOSITE_EXTRACT, rewriter->float_type, layer, words[COORDINATE], component);
    layer = limit(rewriter, layer, F_ORD_LESS_THAN, rewriter->least);
    layer = limit(rewriter, layer, F_ORD_GREATER_THAN, rewriter->greatest);
    EMIT(all, OP_COMPOSITE_INSERT, type_of(&rewriter->definitions, words[COORDINATE]), coordinate, layer,
         words[COORDINATE], component);
    words_copy(all, words);
    all->words[all->count - length_of(words) + COORDINATE] = coordinate;
}

// The editor is not used, as it would give unset variables a value.
const SpirvModule *module_with_near_layers(const SpirvModule *module, const PipelineShader *shader) {
    Rewriter rewriter = {.definitions = definitions_of(module), .all = words_of_header(module)};
    const Definitions *definitions = &rewriter.definitions;
    for_each_instruction_of (words, module) {
        if (opcode_of(words) == OP_TYPE_BOOL)
            rewriter.bool_type = operand(words, 1);
        if (layer_component(definitions, words))
            rewriter.float_type = operand(definition(definitions, type_of(definitions, words[COORDINATE])), 2);
    }
    if (!rewriter.float_type)
        return module;
    for_each_instruction_of (words, module) {
        uint32_t component = layer_component(definitions, words);
        if (opcode_of(words) == OP_FUNCTION && !rewriter.least)
            declare(&rewriter);
        if (component)
            copy_sample(&rewriter, words, component);
        else
            words_copy(&rewriter.all, words);
    }
    return words_read(rewriter.all, shader);
}
