// Root signatures in each of their forms, and the layout that follows from one.
#include "check.h"

static const char text[] =
    "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED | allow_stream_output),\n"
    "RootConstants(b0, num32BitConstants = +3), CBV(b1, space=2, visibility=SHADER_VISIBILITY_PIXEL),\n"
    "DescriptorTable(SRV(t0, numDescriptors=2), UAV(u0, offset=5), /* all the rest */\n"
    "                SRV(t0, space=1, numDescriptors=unbounded, flags=DESCRIPTORS_VOLATILE | DATA_VOLATILE)),\n"
    "UAV(u7, flags=00), DescriptorTable(Sampler(s0)),\n"
    "StaticSampler(s1, filter=FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, addressU=TEXTURE_ADDRESS_CLAMP, "
    "mipLODBias=-1.5e0f),\n"
    "StaticSampler(s2, space=+0, comparisonFunc=COMPARISON_NONE, flags=UINT_BORDER_COLOR)";

typedef struct Blob {
    uint8_t bytes[512];
    size_t size;
} Blob;

static void put(Blob *blob, size_t count, const uint32_t *words) {
    for (size_t i = 0; i < 4 * count; i++)
        blob->bytes[blob->size++] = (uint8_t)(words[i / 4] >> 8 * (i % 4));
}

#define PUT(blob, ...) put(blob, sizeof((uint32_t[]){__VA_ARGS__}) / 4, (uint32_t[]){__VA_ARGS__})

// The same signature. Version 1.1 has a word of flags in each root descriptor and range, and version 1.2
// in each static sampler.
static Blob serialize(uint32_t version, bool in_container) {
    enum { DXBC = 0x43425844, RTS0 = 0x30535452, MINUS_ONE_AND_A_HALF = -0x40400000 };
    uint32_t extra = version > 1, sampler_size = version == 3 ? 56 : 52, range = 4 * (5 + extra);
    uint32_t constants = 84, cbv = constants + 12, table = cbv + 8 + 4 * extra, uav = table + 8 + 3 * range;
    uint32_t samplers = uav + 8 + 4 * extra, statics = samplers + 8 + range;
    Blob blob = {0};
    if (in_container)
        PUT(&blob, DXBC, 0, 0, 0, 0, 1, statics + 44 + 2 * sampler_size, 1, 36, RTS0, statics + 2 * sampler_size);
    PUT(&blob, version, 5, 24, 2, statics, 0x440);
    PUT(&blob, 1, 0, constants, 2, 5, cbv, 0, 0, table, 4, 0, uav, 0, 0, samplers);
    PUT(&blob, 0, 0, 3);
    put(&blob, 2 + extra, (uint32_t[]){1, 2, 0});
    const uint32_t ranges[][6] = {
        {0, 2, 0, 0, 0, ~0U}, {1, 1, 0, 0, 0, 5}, {0, ~0U, 0, 1, 3, ~0U}, {3, 1, 0, 0, 0, ~0U}};
    PUT(&blob, 3, table + 8);
    for (size_t i = 0; i < 4; i++) {
        if (i == 3) {
            put(&blob, 2 + extra, (uint32_t[]){7, 0, 0});
            PUT(&blob, 1, samplers + 8);
        }
        put(&blob, 4 + extra, ranges[i]);
        PUT(&blob, ranges[i][5]);
    }
    put(&blob, sampler_size / 4,
        (uint32_t[]){0x95, 3, 1, 1, (uint32_t)MINUS_ONE_AND_A_HALF, 16, 4, 2, 0, 0x7f7fffff, 1, 0, 0, 0});
    put(&blob, sampler_size / 4, (uint32_t[]){0x55, 1, 1, 1, 0, 16, 0, 2, 0, 0x7f7fffff, 2, 0, 0, 1});
    return blob;
}

static void check_signature(const SmeltRootSignature *signature) {
    CHECK(signature->flags == 0x440 && signature->parameter_count == 5 && signature->static_sampler_count == 2);
    const SmeltRootParameter *cbv = &signature->parameters[1];
    CHECK(cbv->kind == SMELT_ROOT_CBV && cbv->shader_register == 1 && cbv->space == 2);
    CHECK(cbv->visibility == SMELT_VISIBILITY_PIXEL);
    const SmeltRootRange *ranges = signature->parameters[2].ranges;
    CHECK(ranges[0].offset == 0 && ranges[1].offset == 5 && ranges[1].register_class == SMELT_REGISTER_U);
    CHECK(ranges[2].offset == 6 && ranges[2].count == SMELT_NONE && ranges[2].space == 1);
    const SmeltStaticSampler *sampler = signature->static_samplers;
    CHECK(sampler->filter == 0x95 && sampler->address[0] == 3 && sampler->address[1] == 1);
    CHECK(sampler->mip_lod_bias == -1.5F && sampler->max_lod > 3e38F && sampler->shader_register == 1);
    CHECK(sampler[1].filter == 0x55 && sampler[1].comparison == 0 && sampler[1].shader_register == 2);
}

static void check_form(const SmeltModule *module, const void *bytes, size_t size) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    SmeltError error;
    check_that(smelt_options_parse_root_signature(options, bytes, size, &error), error.message, __FILE__, __LINE__);
    check_signature(smelt_options_root_signature(options));

    smelt_options_set(options, SMELT_OPTION_D3D_LAYOUT, SMELT_D3D_LAYOUT_ROOT);
    SmeltResult *result = test_compile(module, options);
    const uint32_t offsets[] = {0, 16, 24, 32, 40, 48};
    CHECK(smelt_result_top_level_count(result) == 6);
    for (size_t i = 0; i < 6; i++)
        CHECK(smelt_result_top_level_at(result, i)->offset == offsets[i]);
    const SmeltSlot *slot = smelt_result_resource_at(result, 0)->slot;
    CHECK(slot->kind == SMELT_SLOT_BUFFER && slot->offset == 32 && slot->container->slot->index == 2);
    const char *json = smelt_result_d3d_json(result, NULL);
    CHECK_HAS(json, "\"tg_size\": [4, 2, 1]");
    CHECK_HAS(json, "\"EltOffset\": 48");
    CHECK_HAS(json, "\"Type\": \"Constant\"");
    smelt_result_destroy(result);
    smelt_options_destroy(options);
}

// Each prefix and each changed byte gives a signature or an error. The sanitizers watch the exact allocation.
static void check_damage(const void *original, size_t size) {
    for (size_t at = 1; at < size; at++) {
        SmeltOptions *options = smelt_options_create(NULL, NULL);
        for (size_t length = at; length; length = length == at ? size : 0) {
            uint8_t *bytes = malloc(length);
            CHECK(bytes);
            memcpy(bytes, original, length);
            if (length > at)
                bytes[at] ^= (uint8_t)(1U << at % 8);
            SmeltError error;
            CHECK(smelt_options_parse_root_signature(options, bytes, length, &error) || *error.message);
            free(bytes);
        }
        smelt_options_destroy(options);
    }
}

static void check_error(const char *source, const char *message) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    SmeltError error;
    CHECK(!smelt_options_parse_root_signature(options, source, strlen(source), &error));
    CHECK_HAS(error.message, message);
    CHECK(!smelt_options_root_signature(options));
    smelt_options_destroy(options);
}

// Each of these texts stands for RootConstants(...), CBV(b1), SRV(t0).
static void check_saved_form(const char *source, size_t size) {
    SmeltOptions *options = smelt_options_create(NULL, NULL);
    CHECK(smelt_options_parse_root_signature(options, source, size, NULL));
    const SmeltRootSignature *signature = smelt_options_root_signature(options);
    CHECK(signature->parameter_count == 3);
    CHECK(signature->parameters[0].kind == SMELT_ROOT_CONSTANTS && signature->parameters[2].kind == SMELT_ROOT_SRV);
    smelt_options_destroy(options);
    check_damage(source, size);
}

static void check_saved_forms(void) {
    static const char macros[] = "#include \"common.hlsli\"\n"
                                 "#define LIGHTS 4\n"
                                 "#define Camera \"CBV(b1)\"\n"
                                 "#define Main \"RootConstants(b0, num32BitConstants=1), \" \\\r\n  Camera Tail\n"
                                 "#define Tail \", SRV(t0)\"\n"
                                 "Texture2D map;\n";
    static const char attribute[] = "#define Other \"UAV(u0)\"\n"
                                    "#define Views \"CBV(b1), SRV(t0)\"\n"
                                    "[RootSignature(\"RootConstants(b0, num32BitConstants=1),\"\n Views)]\n";
    check_saved_form(macros, sizeof macros);
    check_saved_form(attribute, sizeof attribute);
    char utf16[2 * sizeof attribute] = "\xff\xfe";
    for (size_t i = 0; attribute[i]; i++)
        utf16[2 + 2 * i] = attribute[i];
    check_saved_form(utf16, sizeof utf16);
    char big_endian[sizeof utf16];
    for (size_t i = 0; i < sizeof utf16; i++)
        big_endian[i] = utf16[i ^ 1];
    check_saved_form(big_endian, sizeof big_endian);

    static const char *const others[] = {
        // Strings join within a token, and may have escapes and continued lines.
        "\"RootConstants\" \"(b\" \"0, num32Bit\\\nConstants=1),\\n\\tCBV(b1), SRV(t0)\"",
        "#define RS RootConstants(b0, num32BitConstants=1), \\\n CBV(b1), SRV(t0)\nTexture2D map;",
        "[RootSignature(\"RootConstants(b0, num32BitConstants=1),\"\n#line 7 \"a.hlsl\"\n\"CBV(b1), SRV(t0)\")]",
        "[RootSignature(\"UAV(u0)\")] void other() {}\n"
        "[RootSignature(\"\")] [RootSignature(\"RootConstants(b0, num32BitConstants=1), CBV(b1), SRV(t0)\")]\n"
        "[numthreads(1, 1, 1)] void main() {}",
    };
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        check_saved_form(others[i], strlen(others[i]));

    check_error("#define S Common \", CBV(b0)\"", "column 11: expected a string, or a macro that this file defines");
    check_error("#if A\n#define S \"CBV(b0)\"\n#else\n#define S \"CBV(b1)\"\n#endif", "needs a preprocessor");
    check_error("#if A\n[RootSignature(\"\")]\n#else\n[RootSignature(\"CBV(b1)\")]\n#endif\nvoid main();",
                "needs a preprocessor");
    check_error("[RootSignature(\"CBV(b0)\"\n#if A\n\", CBV(b1)\"\n#endif\n)]", "line 2, column 1: expected a string");
    check_error("#line 40 \"a.hlsl\"\n\n[RootSignature(\"CBV(t0)\")]", "a.hlsl, line 41: expected a register");
    check_error("Texture2D map;", "holds no root signature");
    check_error("#define A B B\n#define B A A\n", "expand to too much text");
}

int main(void) {
    SmeltModule *module = test_module("shaders/binding/root-parameters.hlsl");
    check_form(module, text, sizeof text);
    check_damage(text, sizeof text - 1);
    for (uint32_t form = 0; form < 6; form++) {
        Blob blob = serialize(1 + form % 3, form >= 3);
        check_form(module, blob.bytes, blob.size);
        check_damage(blob.bytes, blob.size);
    }
    smelt_module_destroy(module);

    check_saved_forms();
    check_error("CBV(b0),\n  SRV(b1)", "line 2, column 7: expected a register such as t0, found 'b1'");
    check_error("#define S \"CBV(b0)\" \\\n  \"UAV(u0)\"", "line 2, column 4: expected ','");
    check_error("CBV(b0, space=-1)", "expected a 32-bit number, found '-'");
    check_error("RootFlags(1)", "0 or the name of a flag");
    check_error("RootConstants(b0)", "num32BitConstants");
    check_error("CBV(b0, visibility=PIXEL)", "SHADER_VISIBILITY_ALL");
    check_error("DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))", "follows an unbounded range");
    check_error("DescriptorTable(SRV(t0), Sampler(s0))", "mixes samplers");
    check_error("RootConstants(b0, num32BitConstants=64), CBV(b1)", "64 words");
    return 0;
}
