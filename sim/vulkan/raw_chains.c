// Few drivers have OpRawAccessChainNV, through which bytecode reaches its raw and structured buffers. An untyped chain
// into an array of words leads to the same place. The driver's own robustness then checks each word.
#include "audit/definitions.h"
#include "spirv/editor.h"
#include "vulkan/host.h"

enum { TYPE_UNTYPED_POINTER = 4417, UNTYPED_ACCESS_CHAIN = 4419 };
enum { CAPABILITY_UNTYPED_POINTERS = 4473, CAPABILITY_RAW_ACCESS_CHAINS = 5414 };

typedef struct {
    Editor editor;
    Definitions definitions;
    uint32_t arrays[2]; // of 32-bit and of 16-bit words, once they are declared
} Rewriter;

static uint32_t array_of_words(Rewriter *rewriter, uint32_t size) {
    Editor *editor = &rewriter->editor;
    uint32_t *array = &rewriter->arrays[size < sizeof(uint32_t)];
    if (!*array) {
        *array = TYPE(editor, OP_TYPE_RUNTIME_ARRAY, editor_scalar_type(editor, (Scalar){SCALAR_UINT, size}));
        EMIT(&editor->annotations, OP_DECORATE, *array, DECORATION_ARRAY_STRIDE, size);
    }
    return *array;
}

// A structured buffer's element must lie wholly inside. Bytecode's blocks have one member, an array of words.
static uint32_t has_element(Rewriter *rewriter, uint32_t block, uint32_t stride, uint32_t index) {
    Editor *editor = &rewriter->editor;
    const Definitions *definitions = &rewriter->definitions;
    uint32_t uint_type = editor_scalar_type(editor, (Scalar){SCALAR_UINT, 4});
    uint32_t array =
        operand(definition(definitions, operand(definition(definitions, type_of(definitions, block)), 3)), 2);
    uint32_t size = scalar_of_type(definitions, operand(definition(definitions, array), 2)).size;
    uint32_t words = COMPUTE(editor, OP_ARRAY_LENGTH, uint_type, block, 0);
    uint32_t bytes = COMPUTE(editor, OP_I_MUL, uint_type, words, editor_constant(editor, size));
    uint32_t count = COMPUTE(editor, OP_U_DIV, uint_type, bytes, stride);
    return COMPUTE(editor, OP_U_LESS_THAN, editor_type(editor, OP_TYPE_BOOL, NULL, 0), index, count);
}

static void replace_chain(void *context, const uint32_t *chain) {
    enum { RESULT = 2, BASE, STRIDE, INDEX, OFFSET, CHECKS };
    enum { CHECK_ELEMENT = 2, FAR_OUTSIDE = 1 << 30 };
    Rewriter *rewriter = context;
    Editor *editor = &rewriter->editor;
    const uint32_t *pointer = definition(&rewriter->definitions, operand(chain, 1));
    uint32_t size = scalar_of_type(&rewriter->definitions, operand(pointer, 3)).size == 2 ? 2 : 4;
    uint32_t uint_type = editor_scalar_type(editor, (Scalar){SCALAR_UINT, 4});
    uint32_t start = COMPUTE(editor, OP_I_MUL, uint_type, operand(chain, STRIDE), operand(chain, INDEX));
    uint32_t byte = COMPUTE(editor, OP_I_ADD, uint_type, start, operand(chain, OFFSET));
    if (operand(chain, CHECKS) & CHECK_ELEMENT) {
        uint32_t fits = has_element(rewriter, operand(chain, BASE), operand(chain, STRIDE), operand(chain, INDEX));
        byte = COMPUTE(editor, OP_SELECT, uint_type, fits, byte, editor_constant(editor, FAR_OUTSIDE));
    }
    uint32_t word = COMPUTE(editor, OP_U_DIV, uint_type, byte, editor_constant(editor, size));
    uint32_t untyped = TYPE(editor, (Opcode)TYPE_UNTYPED_POINTER, operand(pointer, 2));
    uint32_t array = array_of_words(rewriter, size);
    EMIT(&editor->functions, (Opcode)UNTYPED_ACCESS_CHAIN, untyped, chain[RESULT], array, operand(chain, BASE), word);
}

const SpirvModule *vulkan_without_raw_chains(const Vulkan *vulkan, const SpirvModule *module,
                                             const PipelineShader *shader) {
    if (!spirv_has_capability(module, CAPABILITY_RAW_ACCESS_CHAINS, CAPABILITY_RAW_ACCESS_CHAINS))
        return module;
    if (!vulkan_has_extension(vulkan, "VK_KHR_shader_untyped_pointers"))
        vulkan_give_up("the Vulkan driver lacks untyped pointers, for raw and structured buffers");
    Rewriter rewriter = {editor_open(module), definitions_of(module), {0}};
    const Words *preamble = &rewriter.editor.preamble;
    for (size_t at = 0; at < preamble->count; at += length_of(preamble->words + at))
        if (opcode_of(preamble->words + at) == OP_CAPABILITY && preamble->words[at + 1] == CAPABILITY_RAW_ACCESS_CHAINS)
            preamble->words[at + 1] = CAPABILITY_UNTYPED_POINTERS;
    editor_replace(&rewriter.editor, OP_RAW_ACCESS_CHAIN, replace_chain, &rewriter);
    return editor_close(&rewriter.editor, shader);
}
