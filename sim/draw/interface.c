#include "draw/interface.h"

#include "base/keep.h"
#include "base/text.h"

enum { MAX_PAYLOAD_WORDS = 16384 };

typedef struct {
    Leaves leaves;
    uint32_t location;        // counts on from one leaf to the next
    uint32_t feedback_offset; // likewise; ABSENT within what is not captured
    uint32_t payload_word;
} Flattener;

uint32_t interface_built_in_named(const char *name) {
    static const char *const names[] = {[BUILT_IN_POSITION] = "Position",
                                        [BUILT_IN_POINT_SIZE] = "PointSize",
                                        [BUILT_IN_CLIP_DISTANCE] = "ClipDistance",
                                        [BUILT_IN_CULL_DISTANCE] = "CullDistance"};
    for (uint32_t built_in = 0; built_in < COUNT_OF(names); built_in++)
        if (names[built_in] && string_equals(names[built_in], name))
            return built_in;
    return ABSENT;
}

uint32_t interface_word(uint32_t built_in, uint32_t location, uint32_t component) {
    switch (built_in) {
    case BUILT_IN_POSITION: return WORD_POSITION;
    case BUILT_IN_POINT_SIZE: return WORD_POINT_SIZE;
    case BUILT_IN_CLIP_DISTANCE: return WORD_CLIP;
    case BUILT_IN_CULL_DISTANCE: return WORD_CULL;
    case BUILT_IN_PRIMITIVE_ID: return WORD_PRIMITIVE_ID;
    case BUILT_IN_LAYER: return WORD_LAYER;
    case BUILT_IN_VIEWPORT: return WORD_VIEWPORT;
    case BUILT_IN_OUTER_LEVELS: return WORD_OUTER_LEVELS;
    case BUILT_IN_INNER_LEVELS: return WORD_INNER_LEVELS;
    case BUILT_IN_POINT_INDICES:
    case BUILT_IN_LINE_INDICES:
    case BUILT_IN_TRIANGLE_INDICES: return WORD_INDICES;
    case BUILT_IN_CULL_PRIMITIVE: return WORD_CULLED;
    case ABSENT: return location < MAX_LOCATIONS && component < 4 ? WORD_VARYINGS + 4 * location + component : ABSENT;
    default: return ABSENT;
    }
}

static void add_leaf(Flattener *flattener, Leaf leaf) {
    bool fits = false;
    if (leaf.variable->storage == STORAGE_PAYLOAD) {
        leaf.word = WORD_VARYINGS + flattener->payload_word;
        flattener->payload_word += leaf.length;
        fits = flattener->payload_word <= MAX_PAYLOAD_WORDS;
    } else {
        leaf.location = leaf.built_in == ABSENT ? flattener->location++ : ABSENT;
        leaf.word = interface_word(leaf.built_in, leaf.location, leaf.component);
        fits = leaf.built_in == ABSENT
                   ? leaf.word != ABSENT && leaf.length <= 4 - leaf.component
                   : leaf.length <= (leaf.word == WORD_CLIP || leaf.word == WORD_CULL ? MAX_DISTANCES : 4);
    }
    if (!fits)
        stop(EXIT_UNDECIDED, "the Vulkan driver lacks a place for '%s'", leaf.name);
    leaf.feedback.offset = leaf.feedback.buffer < MAX_STREAMS ? flattener->feedback_offset : ABSENT;
    if (leaf.feedback.offset != ABSENT)
        flattener->feedback_offset += leaf.length * leaf.scalar.size;
    *KEEP_PUSH(flattener->leaves.items, flattener->leaves.count) = leaf;
}

// Each component is a leaf, and they fill one location after another.
static void add_wide_leaves(Flattener *flattener, Leaf whole) {
    uint32_t location = flattener->location;
    if (flattener->feedback_offset != ABSENT)
        flattener->feedback_offset = (flattener->feedback_offset + 7) / 8 * 8;
    for (uint32_t i = 0, word = whole.component; i < whole.length; i++, word += 2) {
        Leaf leaf = whole;
        leaf.wide = whole.scalar;
        leaf.scalar = (Scalar){SCALAR_UINT, sizeof(Word)};
        leaf.length = 2;
        leaf.component = word % 4;
        if (whole.length > 1) {
            leaf.path[leaf.depth++] = i;
            leaf.name = keep_format("%s.%c", whole.name, "xyzw"[i % 4]);
        }
        flattener->location = location + word / 4;
        add_leaf(flattener, leaf);
    }
}

static Rate rate_of(const SpirvDecorations *decorations, Rate otherwise) {
    switch (decorations->built_in) {
    case BUILT_IN_OUTER_LEVELS:
    case BUILT_IN_INNER_LEVELS: return RATE_PATCH;
    case BUILT_IN_PRIMITIVE_ID:
    case BUILT_IN_POINT_INDICES:
    case BUILT_IN_LINE_INDICES:
    case BUILT_IN_TRIANGLE_INDICES:
    case BUILT_IN_CULL_PRIMITIVE: return RATE_PRIMITIVE;
    default: return decorations->patch ? RATE_PATCH : decorations->per_primitive ? RATE_PRIMITIVE : otherwise;
    }
}

static void apply_decorations(Flattener *flattener, Leaf *leaf, const SpirvDecorations *decorations) {
    if (decorations->location != ABSENT)
        flattener->location = decorations->location;
    if (decorations->component != ABSENT)
        leaf->component = decorations->component;
    if (decorations->built_in != ABSENT)
        leaf->built_in = decorations->built_in;
    if (decorations->index != ABSENT)
        leaf->blend_index = decorations->index;
    if (decorations->stream != ABSENT)
        leaf->stream = decorations->stream;
    if (decorations->feedback_buffer != ABSENT)
        leaf->feedback.buffer = decorations->feedback_buffer;
    if (decorations->feedback_stride != ABSENT)
        leaf->feedback.stride = decorations->feedback_stride;
    leaf->rate = rate_of(decorations, leaf->rate);
}

static void flatten(Flattener *flattener, Leaf leaf, const SpirvType *type) { // NOLINT(misc-no-recursion)
    if (type->kind == SPIRV_SCALAR || type->kind == SPIRV_VECTOR ||
        (type->kind == SPIRV_ARRAY && leaf.built_in != ABSENT)) {
        leaf.scalar = type->scalar;
        leaf.length = type->kind == SPIRV_SCALAR ? 1 : type->count;
        leaf.is_array = type->kind == SPIRV_ARRAY;
        (leaf.scalar.size > sizeof(Word) ? add_wide_leaves : add_leaf)(flattener, leaf);
        return;
    }
    if (leaf.depth == MAX_LEAF_DEPTH - 1)
        stop(EXIT_UNDECIDED, "the rasteriser lacks inputs and outputs as deeply nested as '%s'", leaf.name);
    for (uint32_t i = 0; i < type->count; i++) {
        Leaf part = leaf;
        part.path[part.depth++] = i;
        if (type->kind == SPIRV_STRUCT) {
            const SpirvDecorations *member = &type->members[i].decorations;
            part.name = keep_format("%s%s%s", leaf.name, leaf.name[0] ? "." : "", member->name);
            apply_decorations(flattener, &part, member);
            if (type->decorations.block) {
                part.first_location = flattener->location;
                flattener->feedback_offset = member->offset;
            }
        } else {
            // Each block of an array goes to a buffer of its own.
            if (type->element->decorations.block && part.feedback.buffer != ABSENT)
                part.feedback.buffer += i;
            part.name = keep_format("%s[%u]", leaf.name, i);
        }
        flatten(flattener, part, type->kind == SPIRV_STRUCT ? type->members[i].type : type->element);
    }
}

// Whether the variable has an element for each vertex of a patch or an input primitive, or for each vertex or primitive
// of a mesh.
static bool is_arrayed(const SpirvModule *module, const SpirvVariable *variable) {
    const SpirvType *inner = variable->type;
    while (inner->kind == SPIRV_ARRAY)
        inner = inner->element;
    if (inner == variable->type || variable->storage == STORAGE_PAYLOAD ||
        rate_of(&variable->decorations, RATE_VERTEX) == RATE_PATCH ||
        (inner->kind == SPIRV_STRUCT && inner->count && inner->members[0].decorations.patch))
        return false;
    return module->model == MODEL_CONTROL || (module->model == MODEL_GEOMETRY && variable->storage == STORAGE_INPUT) ||
           module->model == (variable->storage == STORAGE_INPUT ? MODEL_EVALUATION : MODEL_MESH);
}

Leaves interface_leaves(const SpirvModule *module, SpirvStorage storage) {
    Flattener flattener = {0};
    for (size_t i = 0; i < module->variable_count; i++) {
        const SpirvVariable *variable = module->variables[i];
        if (variable->storage != storage || !variable->in_interface)
            continue;
        Leaf leaf = {.name = variable->decorations.name,
                     .variable = variable,
                     .arrayed = is_arrayed(module, variable),
                     .built_in = ABSENT,
                     .feedback.buffer = ABSENT};
        flattener.feedback_offset = variable->decorations.offset;
        flattener.location = MAX_LOCATIONS;
        apply_decorations(&flattener, &leaf, &variable->decorations);
        leaf.first_location = flattener.location;
        flatten(&flattener, leaf, leaf.arrayed ? variable->type->element : variable->type);
    }
    return flattener.leaves;
}

Leaves leaves_of_rate(Leaves leaves, Rate rate) {
    Leaves chosen = {0};
    for_each_leaf (leaf, leaves)
        if (leaf->rate == rate && leaf->word != ABSENT)
            *KEEP_PUSH(chosen.items, chosen.count) = *leaf;
    return chosen;
}

const Leaf *interface_built_in(Leaves leaves, uint32_t built_in) {
    for_each_leaf (leaf, leaves)
        if (leaf->built_in == built_in)
            return leaf;
    return NULL;
}
