#include "formats.h"

#include "smelt.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 20, OP_ENTRY_POINT = 15, OP_FUNCTION = 54, OP_FUNCTION_END = 56 };

#define LITTLE_ENDIAN_MAGIC "\x03\x02\x23\x07"
#define BIG_ENDIAN_MAGIC "\x07\x23\x02\x03"
#define HAS_PREFIX(content, literal) has_at(content, 0, literal, sizeof(literal) - 1)

static bool has_at(const Bytes *content, size_t at, const char *part, size_t size) {
    return at <= content->size && content->size - at >= size && memcmp(content->data + at, part, size) == 0;
}

static uint32_t word_at(const Bytes *content, size_t at, bool big_endian) {
    uint32_t word = 0;
    for (size_t i = 0; i < 4; i++)
        word = word << 8 | (unsigned char)content->data[at + (big_endian ? i : 3 - i)];
    return word;
}

bool is_spirv_binary(const Bytes *content) {
    return HAS_PREFIX(content, LITTLE_ENDIAN_MAGIC) || HAS_PREFIX(content, BIG_ENDIAN_MAGIC);
}

bool is_shader_binary(const Bytes *content) {
    return is_spirv_binary(content) || smelt_is_bytecode(content->data, content->size);
}

typedef enum Framing { FRAMING_WHOLE, FRAMING_TRUNCATED, FRAMING_BROKEN } Framing;

// Follows the instruction lengths up to the padding, and stores where the last instruction ends.
static Framing measure_module(const Bytes *content, size_t *size) {
    size_t padding = content->size;
    while (padding && (!content->data[padding - 1] || strchr("\n\r\t \x1a", content->data[padding - 1])))
        padding--;

    bool big_endian = HAS_PREFIX(content, BIG_ENDIAN_MAGIC), function_due = false;
    for (*size = HEADER_SIZE; *size < padding;) {
        if (content->size - *size < 4)
            return FRAMING_TRUNCATED;
        uint32_t first = word_at(content, *size, big_endian), opcode = first & 0xffff;
        if (first >> 16 == 0)
            return FRAMING_BROKEN;
        *size += 4 * (size_t)(first >> 16);
        if (opcode == OP_ENTRY_POINT || opcode == OP_FUNCTION || opcode == OP_FUNCTION_END)
            function_due = opcode != OP_FUNCTION_END;
    }
    return *size > content->size || *size == HEADER_SIZE || function_due ? FRAMING_TRUNCATED : FRAMING_WHOLE;
}

// A text-mode transfer puts a carriage return before every line feed, and 10 is a common number in a module.
static bool had_line_ends_converted(const Bytes *content) {
    size_t converted = 0;
    for (size_t i = 1; i < content->size; i++) {
        if (content->data[i] == '\n' && content->data[i - 1] != '\r')
            return false;
        converted += content->data[i] == '\n';
    }
    return converted > 1;
}

const char *trim_spirv_binary(Bytes *content) {
    size_t size;
    Framing framing = measure_module(content, &size);
    if (framing == FRAMING_WHOLE) {
        content->size = size;
        return NULL;
    }
    if (had_line_ends_converted(content))
        return "this SPIR-V module went through a text-mode transfer, which put a carriage return before each line "
               "feed; write or copy it again in binary mode (for git, add `*.spv binary` to .gitattributes)";
    if (framing == FRAMING_TRUNCATED)
        return "this SPIR-V module is truncated; build or copy it again";
    return "this SPIR-V module is damaged: an instruction has length 0; build or copy it again";
}

const char *describe_reencoded_binary(const Bytes *content) {
    if (HAS_PREFIX(content, "\xff\xfe\x03\x00\x02\x00\x23\x00") || HAS_PREFIX(content, "\xef\xbb\xbf\x03\x02\x23"))
        return "this SPIR-V module went through a text-mode transfer that re-encoded it, as PowerShell's `>` does; "
               "let the compiler write the file itself";
    return NULL;
}

bool is_spirv_assembly(const Bytes *content) {
    const char *at = content->data;
    for (at += strspn(at, " \t\r\n"); *at == ';'; at += strspn(at, " \t\r\n"))
        at += strcspn(at, "\n");
    return starts_with(at, "OpCapability");
}

static const char *skip_space_and_comments(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

bool starts_with_glsl_version(const Bytes *content) {
    const char *at = skip_space_and_comments(content->data);
    return *at == '#' && starts_with(at + 1 + strspn(at + 1, " \t"), "version");
}

// Skips a cast such as `(char)`, which a byte above 127 needs in C++ and Java.
static const char *skip_cast(const char *at) {
    if (*at != '(' || !isalpha((unsigned char)at[1]))
        return at;
    const char *end = at + 1;
    while (isalnum((unsigned char)*end) || *end == '_' || *end == ' ')
        end++;
    return *end == ')' ? skip_space_and_comments(end + 1) : at;
}

// Reads numbers for as long as they spell the start of a module, or all of one. Returns where it stopped.
// The first number, which is part or all of the magic number, tells bytes from words. Either may be signed.
static const char *read_numbers(const char *at, Bytes *module) {
    for (size_t width = 0; module->size < 4 || is_shader_binary(module); at += *at == ',') {
        at = skip_cast(skip_space_and_comments(at));
        if (!isdigit((unsigned char)at[*at == '-']))
            break;
        char *end;
        long long number = strtoll(at, &end, 0);
        if (!width)
            width = number > UINT8_MAX ? 4 : 1;
        long long limit = 1LL << (8 * width);
        if (number >= limit || number < -limit / 2)
            break;
        for (size_t i = 0; i < width; i++)
            bytes_add(module, &(unsigned char){(unsigned char)((unsigned long long)number >> (8 * i))}, 1);
        at = skip_space_and_comments(end + strspn(end, "uUlL"));
    }
    return at;
}

static void complain_if_broken_off(const char *text, const char *stop, const Bytes *module, Bytes *complaint) {
    size_t size;
    if (strchr("}];", *stop) || measure_module(module, &size) == FRAMING_WHOLE)
        return;
    unsigned line = 1;
    for (; text < stop; text++)
        line += *text == '\n';
    size_t length = 1 + strcspn(stop + 1, ",}]\r\n");
    bytes_print(complaint, "this list of SPIR-V breaks off on line %u, where '%.*s' is not a number that fits in it",
                line, length < 20 ? (int)length : 20, stop);
}

bool decode_number_list(Bytes *content, Bytes *complaint) {
    Bytes module = {0};
    // The list is the whole text, or follows an opening brace or bracket.
    for (const char *at = content->data; at; at = at ? at + 1 : NULL) {
        module.size = 0;
        const char *stop = read_numbers(at, &module);
        if (is_shader_binary(&module)) {
            if (is_spirv_binary(&module))
                complain_if_broken_off(content->data, stop, &module, complaint);
            bytes_free(content);
            *content = module;
            return true;
        }
        at = strpbrk(stop, "{[");
    }
    bytes_free(&module);
    return false;
}

const char *describe_foreign_format(const Bytes *content) {
    if (content->size == 0)
        return "the file is empty; check the step that writes it";
    if (content->size < 4 && memcmp(content->data, LITTLE_ENDIAN_MAGIC, content->size) == 0)
        return "this SPIR-V module is truncated; build or copy it again";
    if (HAS_PREFIX(content, "BC\xc0\xde"))
        return "this is bare LLVM bitcode; for DXIL, give smelt the whole container that `dxc -Fo` writes";
    if (content->size >= 4 && word_at(content, 0, false) >> 17 == 0x7fff && content->data[1] >= 1 &&
        content->data[1] <= 3)
        return "this is Direct3D 9 bytecode, of a shader model below 4; compile the HLSL for model 4.0 or later";
    if (HAS_PREFIX(content, "MTLB"))
        return "this is a compiled Metal library, not SPIR-V; Metal loads it as it is";
    if (strstr(content->data, "#include <metal_stdlib>") && !strstr(content->data, "__METAL"))
        return "this is MSL already; give smelt the SPIR-V or the source that it came from";
    return NULL;
}
