/* Passes payloads, callable data and hit attributes between shaders.
 *
 * If all the shaders agree on a type, that type passes. Otherwise any shader may get what another declared, so the data
 * travels as words, one for each scalar and two for a wide one. Types that start alike then agree as far as they do:
 *
 *     struct { vec3 color; bool done; }   ->   uint[4]   ->   vec3 */
#include "rays/linker.h"

enum { MOST_WORDS = 4096 };

/* A walk over the scalars of a type. */
typedef struct Walk {
    RayLinker *l;
    RaySource *source;
    uint32_t words; /* the variable that is filled, or the value that is read */
    uint32_t next;  /* the index of a word */
} Walk;

static uint32_t part_count(const RayLinker *l, const RaySource *source, const SpirvInst *type) {
    switch (type->opcode) {
    case SpvOpTypeStruct: return type->operand_count;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix: return type->operands[1];
    case SpvOpTypeArray: {
        uint64_t length;
        if (!spirv_constant_value(source->module, type->operands[1], &length))
            break;
        return length < MOST_WORDS ? (uint32_t)length : MOST_WORDS + 1;
    }
    default: break;
    }
    rays_fail(l, SMELT_ERROR_INVALID, "%s cannot pass between shaders", spirv_op_name(type->opcode));
}

static uint32_t part_type(const SpirvInst *type, uint32_t index) {
    return type->operands[type->opcode == SpvOpTypeStruct ? index : 0];
}

/* 0 for anything but a scalar. */
static uint32_t scalar_width(const SpirvInst *type) {
    switch (type->opcode) {
    case SpvOpTypeBool: return 1;
    case SpvOpTypeInt:
    case SpvOpTypeFloat: return type->operands[0] ? type->operands[0] : 1;
    case SpvOpTypePointer: return type->operands[0] == SpvStorageClassPhysicalStorageBuffer ? 64 : 0;
    default: return 0;
    }
}

/* The count stops soon after it passes the limit. This also bounds the depth of the other walks. */
static uint32_t count_words(RayLinker *l, const RaySource *source, uint32_t id) {
    SpirvInst type = spirv_definition(source->module, id);
    rays_spend(l, 1);
    if (scalar_width(&type))
        return scalar_width(&type) > 32 ? 2 : 1;
    uint32_t count = 0;
    rays_descend(l);
    for (uint32_t i = 0, parts = part_count(l, source, &type); i < parts && count <= MOST_WORDS; i++)
        count += count_words(l, source, part_type(&type, i));
    l->nesting--;
    return count;
}

void rays_widen_carrier(RayLinker *l, RayCarrier *carrier, RaySource *source, uint32_t type) {
    uint32_t own = source ? rays_import(l, source, type) : l->float2_type;
    if (rays_recall(&carrier->types, (MapKey){own, 0}))
        return;
    rays_remember(l, &carrier->types, (MapKey){own, 0}, true);
    uint32_t count = source ? count_words(l, source, type) : 2;
    carrier->word_count = count > carrier->word_count ? count : carrier->word_count;
    carrier->is_words = carrier->type != 0;
    carrier->type = own;
}

void rays_settle_carriers(RayLinker *l) {
    static const char *const names[] = {"payloads", "callable data", "hit attributes"};
    if (l->carriers[RAY_ATTRIBUTES].type)
        rays_widen_carrier(l, &l->carriers[RAY_ATTRIBUTES], NULL, 0);
    for (uint32_t i = 0; i < RAY_CARRIER_COUNT; i++) {
        RayCarrier *carrier = &l->carriers[i];
        if (!carrier->is_words)
            continue;
        if (carrier->word_count > MOST_WORDS)
            rays_fail(l, SMELT_ERROR_LIMIT, "%s of different types may have at most %d words; give them one type",
                      names[i], MOST_WORDS);
        uint32_t length = rays_uint(l, carrier->word_count ? carrier->word_count : 1);
        carrier->type = rays_declare(l, SpvOpTypeArray, 0, RAY_WORDS(l->uint_type, length));
    }
}

static uint32_t unsigned_type(RayLinker *l, uint32_t width) {
    return rays_declare(l, SpvOpTypeInt, 0, RAY_WORDS(width, 0));
}

static uint32_t pair_type(RayLinker *l) {
    return rays_declare(l, SpvOpTypeVector, 0, RAY_WORDS(l->uint_type, 2));
}

static uint32_t cast(RayLinker *l, uint32_t to, uint32_t from, uint32_t value) {
    return to == from ? value : rays_op(l, SpvOpBitcast, to, 1, &value);
}

static uint32_t fixed_part_count(const Walk *walk, const SpirvInst *type) {
    if (type->opcode == SpvOpTypeArray &&
        spirv_definition(walk->source->module, type->operands[1]).opcode != SpvOpConstant)
        rays_fail(walk->l, SMELT_ERROR_UNSUPPORTED,
                  "an array whose length is a specialization constant passes between shaders whose types differ; give "
                  "it a fixed length");
    return part_count(walk->l, walk->source, type);
}

/* ---- To words */

static void put_word(Walk *walk, uint32_t word) {
    RayLinker *l = walk->l;
    uint32_t index = rays_uint(l, walk->next++), pointer = rays_pointer(l, SpvStorageClassFunction, l->uint_type);
    rays_store(l, rays_op(l, SpvOpAccessChain, pointer, RAY_WORDS(walk->words, index)), word);
}

static void put(Walk *walk, uint32_t id, uint32_t value) {
    RayLinker *l = walk->l;
    SpirvInst type = spirv_definition(walk->source->module, id);
    uint32_t width = scalar_width(&type), own = rays_import(l, walk->source, id);
    if (type.opcode == SpvOpTypeBool) {
        uint32_t one = rays_uint(l, 1);
        put_word(walk, rays_op(l, SpvOpSelect, l->uint_type, RAY_WORDS(value, one, rays_uint(l, 0))));
    } else if (width > 32) {
        uint32_t pair = cast(l, pair_type(l), own, value);
        for (uint32_t i = 0; i < 2; i++)
            put_word(walk, rays_op(l, SpvOpCompositeExtract, l->uint_type, RAY_WORDS(pair, i)));
    } else if (width) {
        uint32_t bits = cast(l, unsigned_type(l, width), own, value);
        put_word(walk, width == 32 ? bits : rays_op(l, SpvOpUConvert, l->uint_type, 1, &bits));
    }
    for (uint32_t i = 0, count = width ? 0 : fixed_part_count(walk, &type); i < count; i++) {
        uint32_t part = part_type(&type, i);
        put(walk, part, rays_op(l, SpvOpCompositeExtract, rays_import(l, walk->source, part), RAY_WORDS(value, i)));
    }
}

static const char *function_name(RayLinker *l, const char *verb, const RayFunction *function) {
    static const char *const carriers[] = {"payload", "data", "attributes"};
    const char *name =
        function->source ? spirv_notes(function->source->module, function->subject)->name : "barycentrics";
    return arena_format(l->arena, "%s_%s", verb, name && *name ? name : carriers[function->variant]);
}

static uint32_t value_type(RayLinker *l, const RayFunction *function) {
    return function->source ? rays_import(l, function->source, function->subject) : l->float2_type;
}

static void write_pack(RayLinker *l, const RayFunction *function) {
    uint32_t carrier = l->carriers[function->variant].type, parameters[] = {value_type(l, function), carrier};
    rays_open_function(l, function_name(l, "pack", function), carrier, 2, parameters);
    uint32_t value = rays_name(l, parameters[0], SMELT_NONE, "value");
    uint32_t pointer = rays_pointer(l, SpvStorageClassFunction, carrier);
    Walk walk = {l, function->source, rays_op(l, SpvOpVariable, pointer, RAY_WORDS(SpvStorageClassFunction)), 0};
    rays_store(l, rays_name(l, walk.words, SMELT_NONE, "words"), rays_name(l, parameters[1], SMELT_NONE, "rest"));
    if (function->source)
        put(&walk, function->subject, value);
    for (uint32_t i = 0; !function->source && i < 2; i++)
        put_word(&walk,
                 cast(l, l->uint_type, 0, rays_op(l, SpvOpCompositeExtract, l->float_type, RAY_WORDS(value, i))));
    rays_close_function(l, rays_load(l, carrier, walk.words));
}

/* ---- From words */

static uint32_t take_word(Walk *walk) {
    return rays_op(walk->l, SpvOpCompositeExtract, walk->l->uint_type, RAY_WORDS(walk->words, walk->next++));
}

static uint32_t take(Walk *walk, uint32_t id) {
    RayLinker *l = walk->l;
    SpirvInst type = spirv_definition(walk->source->module, id);
    uint32_t width = scalar_width(&type), own = rays_import(l, walk->source, id);
    if (!width) {
        SpirvWords parts = {0};
        for (uint32_t i = 0, count = fixed_part_count(walk, &type); i < count; i++)
            rays_push(l, &parts, RAY_WORDS(take(walk, part_type(&type, i))));
        return rays_op(l, SpvOpCompositeConstruct, own, parts.count, parts.items);
    }
    uint32_t word = take_word(walk);
    if (type.opcode == SpvOpTypeBool)
        return rays_op(l, SpvOpINotEqual, own, RAY_WORDS(word, rays_uint(l, 0)));
    uint32_t bits = width > 32 ? pair_type(l) : unsigned_type(l, width);
    if (width > 32)
        word = rays_op(l, SpvOpCompositeConstruct, bits, RAY_WORDS(word, take_word(walk)));
    else if (width < 32)
        word = rays_op(l, SpvOpUConvert, bits, 1, &word);
    return cast(l, own, bits, word);
}

static void write_unpack(RayLinker *l, const RayFunction *function) {
    uint32_t words = l->carriers[function->variant].type;
    rays_open_function(l, function_name(l, "unpack", function), value_type(l, function), 1, &words);
    Walk walk = {l, function->source, rays_name(l, words, SMELT_NONE, "words"), 0};
    rays_close_function(l, take(&walk, function->subject));
}

/* ---- Both. The first module that asks for a type lends its description to all that have the type. */

static uint32_t request(RayLinker *l, const RayCarrier *carrier, RayFunction function) {
    function.variant = (uint32_t)(carrier - l->carriers);
    MapKey key = {value_type(l, &function), 1 + 2 * function.variant + (function.write == write_pack)};
    uint32_t id = rays_recall(&l->function_ids, key);
    if (!id)
        rays_remember(l, &l->function_ids, key, id = rays_request(l, function));
    return id;
}

uint32_t rays_pack(RayLinker *l, const RayCarrier *carrier, RaySource *source, uint32_t type, uint32_t value,
                   uint32_t rest) {
    if (!carrier->is_words)
        return value;
    uint32_t pack = request(l, carrier, (RayFunction){write_pack, source, .subject = type});
    rest = rest ? rest : rays_zero(l, carrier->type);
    return rays_op(l, SpvOpFunctionCall, carrier->type, RAY_WORDS(pack, value, rest));
}

uint32_t rays_unpack(RayLinker *l, const RayCarrier *carrier, RaySource *source, uint32_t type, uint32_t packed) {
    if (!carrier->is_words)
        return packed;
    uint32_t unpack = request(l, carrier, (RayFunction){write_unpack, source, .subject = type});
    return rays_op(l, SpvOpFunctionCall, rays_import(l, source, type), RAY_WORDS(unpack, packed));
}
